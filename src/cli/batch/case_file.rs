//! One file's way from text to outcomes.

use anyhow::Result;

use super::{Selection, Task, ordered};
use crate::case::{self, Names, Outcome, Section, Settings};
use crate::diagnostic::Diagnostic;
use crate::input::{Content, Entry, Source};
use crate::report::{Event, Report};

/// The results of a large judge input are handed over this many at a time.
const JUDGE_CASES_AT_ONCE: usize = 512;

/// A file that has been read, and how its cases are to be taken.
#[derive(Clone, Copy)]
pub struct CaseFile<'a> {
    pub entry: &'a Entry,
    pub source: &'a Source<'a>,
    /// Refuses the cases outside their judge's constraints.
    pub strict: bool,
    /// Leaves out the cases that it does not pick.
    pub selection: Option<&'a Selection>,
}

impl<'a> CaseFile<'a> {
    pub fn new(entry: &'a Entry, source: &'a Source<'a>) -> Self {
        Self {
            entry,
            source,
            strict: false,
            selection: None,
        }
    }

    /// Reports the file and each outcome, and gives those to `visit`.
    pub fn solve<T>(
        &self,
        task: &mut Task<'_, Report<T>>,
        mut visit: impl FnMut(Outcome, &mut Report<T>) -> Result<()>,
    ) -> Result<()> {
        let mut failures = 0;
        self.outcomes(task, |outcome, report| {
            report.add(Event::case(self.source, &outcome, &mut failures));
            visit(outcome, report)
        })?;
        if let Content::JudgeText(None) = self.entry.content {
            task.results.add(Event::NoAnswer);
        }
        task.results.add(Event::File);
        Ok(())
    }

    /// Gives `visit` each outcome, in order. A small file is done on this
    /// thread. A large one is spread over all, and only a few of its outcomes exist at a time.
    pub fn outcomes<R>(
        &self,
        task: &mut Task<'_, R>,
        mut visit: impl FnMut(Outcome, &mut R) -> Result<()>,
    ) -> Result<()> {
        let text = match self.source.whole_text() {
            Ok(text) => text,
            Err(error) => return visit(error.into(), &mut task.results),
        };
        let mut picker = self
            .selection
            .filter(|selection| !selection.is_everything())
            .map(Selection::picker);
        let mut visit = |outcome: Outcome, results: &mut R| match &mut picker {
            Some(picker) => picker
                .pick(outcome)
                .try_for_each(|picked| visit(picked, results)),
            None => visit(outcome, results),
        };
        if let Content::JudgeText(_) = self.entry.content {
            task.reserve(case::JUDGE_TEXT_COST * text.len())?;
            let cases = match case::from_judge_text(self.source) {
                Ok(cases) => cases,
                Err(error) => return visit(error.into(), &mut task.results),
            };
            return cases.zip(1..).try_for_each(|(case, number)| {
                visit(case.evaluate(self.strict), &mut task.results)?;
                if number % JUDGE_CASES_AT_ONCE == 0 {
                    task.flush()
                } else {
                    Ok(())
                }
            });
        }

        let (strict, mut settings) = (self.strict, Settings::default());
        if let Some(top) = Settings::section(text) {
            task.reserve(top.cost(text))?;
            settings = Settings::read(text, &top);
        }
        let evaluate = |section: &Section, take: &mut dyn FnMut(Outcome)| {
            case::parse(text, section, settings, |parsed| {
                take(parsed.map_or_else(Outcome::from, |case| case.evaluate(strict)));
            });
        };
        let (mut names, mut is_empty) = (Names::default(), true);
        let mut deliver = |mut outcome: Outcome, results: &mut R| {
            is_empty = false;
            names.refuse_duplicate(&mut outcome, self.source);
            visit(outcome, results)
        };

        if task.room().is_some() {
            let mut sections = Vec::new();
            for section in case::split(text) {
                task.reserve(section.cost(text))?;
                sections.push(section);
            }
            for section in &sections {
                let mut end = Ok(());
                evaluate(section, &mut |outcome| {
                    if end.is_ok() {
                        end = deliver(outcome, &mut task.results);
                    }
                });
                end?;
            }
        } else {
            let work = |section: &Section, part: &mut Task<'_, Vec<Outcome>>| {
                // Twice, since the list of outcomes grows by doubling.
                part.reserve(section.cost(text) + 2 * size_of::<Outcome>())?;
                evaluate(section, &mut |outcome| part.results.push(outcome));
                Ok(())
            };
            ordered(case::split(text), Vec::new, work, |outcomes| {
                for outcome in outcomes {
                    deliver(outcome, &mut task.results)?;
                }
                task.flush()
            })?;
        }

        if is_empty {
            let help = "`solve new board FILE` or `solve new cube FILE` writes one to start from";
            let error = Diagnostic::new(0..0, "the file holds no case", help);
            visit(error.into(), &mut task.results)?;
        }
        Ok(())
    }
}
