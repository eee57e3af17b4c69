//! One file's way from text to outcomes.

use anyhow::Result;

use super::{Task, ordered};
use crate::case::{self, Names, Outcome, Section, Settings};
use crate::diagnostic::Diagnostic;
use crate::input::{Entry, Source};
use crate::report::{Event, Report};

/// A file that has been read, and how its cases are to be taken.
#[derive(Clone, Copy)]
pub struct CaseFile<'a> {
    pub entry: &'a Entry,
    pub source: &'a Source<'a>,
    /// Refuses the cases outside their judge's constraints.
    pub strict: bool,
}

impl<'a> CaseFile<'a> {
    pub fn new(entry: &'a Entry, source: &'a Source<'a>) -> Self {
        Self {
            entry,
            source,
            strict: false,
        }
    }

    /// Reports each outcome, and then gives it to `visit`.
    pub fn solve<T>(
        &self,
        task: &mut Task<'_, Report<T>>,
        mut visit: impl FnMut(Outcome, &mut Report<T>) -> Result<()>,
    ) -> Result<()> {
        let mut failures = 0;
        self.outcomes(task, |outcome, report| {
            report.add(Event::case(self.source, &outcome, &mut failures));
            visit(outcome, report)
        })
    }

    /// Gives `visit` each outcome, in order. There is at least one. A small file is done on this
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
        let (strict, mut settings) = (self.strict, Settings::default());
        if let Some(top) = Settings::section(text) {
            task.reserve(top.cost(text))?;
            settings = Settings::read(text, &top);
        }
        let evaluate = |section: &Section, outcomes: &mut Vec<Outcome>| {
            case::parse(text, section, settings, |parsed| {
                outcomes.push(parsed.map_or_else(Outcome::from, |case| case.evaluate(strict)));
            });
        };
        let (mut names, mut is_empty) = (Names::default(), true);
        let mut deliver = |outcomes: Vec<Outcome>, task: &mut Task<'_, R>| {
            for mut outcome in outcomes {
                is_empty = false;
                names.refuse_duplicate(&mut outcome, self.source);
                visit(outcome, &mut task.results)?;
            }
            task.flush()
        };

        if task.room().is_some() {
            let mut outcomes = Vec::new();
            for section in case::split(text) {
                task.reserve(section.cost(text))?;
                evaluate(&section, &mut outcomes);
            }
            deliver(outcomes, task)?;
        } else {
            let work = |section: &Section, part: &mut Task<'_, Vec<Outcome>>| {
                part.reserve(section.cost(text))?;
                evaluate(section, &mut part.results);
                Ok(())
            };
            ordered(case::split(text), Vec::new, work, |outcomes| {
                deliver(outcomes, task)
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
