//! `solve test`: judges someone's solution, and shrinks the first case that it gets wrong.

use std::time::Duration;

use anyhow::{Result, ensure};
use solve_core::Puzzle;

use super::generate::seed_or_pick;
use crate::args::Test;
use crate::batch::{JudgeCase, Task, ensure_cases, judge_cases, ordered};
use crate::case::{Draft, to_toml};
use crate::input::{CASE_EXTENSION, Root, walk};
use crate::output::NewCaseFile;
use crate::printable::shown;
use crate::report::{Count, Event, Reporter};
use crate::trial::{Limits, Solution, Trial, Verdict, Wrong, shrink};

pub fn run(args: &Test, reporter: &mut Reporter) -> Result<()> {
    let (kind, form, paths) = (
        args.judged.puzzle,
        args.judged.form(),
        &args.judged.cases.paths,
    );
    let save = args
        .save
        .as_ref()
        .map(|path| NewCaseFile::at(path, args.force))
        .transpose()?;
    let limits = Limits {
        time: args.time_limit,
        memory_kb: args.memory_limit,
    };
    let mut session = Session {
        solution: Solution::new(&args.program, limits),
        slowest: (Duration::ZERO, String::new()),
        has_failed: false,
        first_wrong: None,
    };

    let has_corpus =
        || Root::of_cases(&[]).is_ok_and(|roots| walk(&roots, CASE_EXTENSION).next().is_some());
    if args.random.is_none() || !paths.is_empty() || has_corpus() {
        let roots = Root::of_cases(paths)?;
        judge_cases(&roots, (kind, form), reporter, |cases, reporter| {
            session.run(cases.len() as u64, cases.into_iter(), reporter)
        })?;
        ensure_cases(&roots, reporter)?;
    }
    if let Some(count) = args.random {
        let seed = seed_or_pick(args.seed, reporter)?;
        let cases = (0..count).filter_map(|index| {
            let puzzle = Puzzle::random(kind, seed, index);
            Some(JudgeCase {
                file: None,
                name: Some(format!("random {} of seed {seed}", index + 1)),
                input: puzzle.judge_input(form).ok()?,
                puzzle,
            })
        });
        session.run(count, cases, reporter)?;
    }
    ensure!(
        reporter.count(Count::Trials) > 0,
        "no {} case is within the judge's constraints ({} skipped)\n\
         help: `solve --strict` says why, and --random N needs no case file",
        kind.name(),
        reporter.count(Count::SkippedCases)
    );

    if let Some((label, wrong)) = session.first_wrong {
        let (wrong, is_done) = shrink(&session.solution, form, wrong)?;
        let how = if is_done {
            ""
        } else {
            ", as far as time allowed,"
        };
        let details = wrong.trial.details(&wrong.puzzle, &wrong.input);
        reporter.print_prose(&format!(
            "\n{label} shrinks{how} to this case, which is still wrong\n{details}"
        ))?;
        if let Some(file) = &save {
            file.write(&to_toml([draft(wrong.puzzle, &label)])?)?;
            reporter.note(&format!("saved it as {}", shown(&file.path)))?;
        }
    } else if save.is_some() {
        reporter.note("nothing to save: no answer was wrong")?;
    }
    let (time, label) = session.slowest;
    reporter.summarise_verdicts(&format!("slowest: {} ms, {label}", time.as_millis()))
}

fn draft(puzzle: Puzzle, label: &str) -> Draft {
    Draft {
        name: String::new(),
        description: format!("Shrunk from a wrong answer to {label}"),
        expect: Some(puzzle.solve().state),
        puzzle,
    }
}

/// A solution, and what stands out among its runs so far.
struct Session<'a> {
    solution: Solution<'a>,
    slowest: (Duration, String),
    has_failed: bool,
    first_wrong: Option<(String, Wrong)>,
}

impl Session<'_> {
    fn run(
        &mut self,
        count: u64,
        cases: impl Iterator<Item = JudgeCase>,
        reporter: &mut Reporter,
    ) -> Result<()> {
        let total = count.saturating_add(reporter.count(Count::Trials));
        reporter.track(Count::Trials, move || total);
        let work = |case: &JudgeCase, task: &mut Task<'_, Vec<(JudgeCase, Trial)>>| {
            let trial = self.solution.try_on(&case.puzzle, &case.input)?;
            task.results.push((case.clone(), trial));
            Ok(())
        };
        ordered(cases, Vec::new, work, |trials| {
            for (case, trial) in trials {
                let in_full = trial.verdict != Verdict::Accepted && !self.has_failed;
                self.has_failed |= in_full;
                reporter.add(Event::Trial {
                    case: &case,
                    trial: &trial,
                    in_full,
                })?;
                if trial.run.time >= self.slowest.0 {
                    self.slowest = (trial.run.time, case.label());
                }
                if trial.verdict == Verdict::WrongAnswer && self.first_wrong.is_none() {
                    let (label, JudgeCase { puzzle, input, .. }) = (case.label(), case);
                    self.first_wrong = Some((
                        label,
                        Wrong {
                            puzzle,
                            input,
                            trial,
                        },
                    ));
                }
            }
            Ok(())
        })
    }
}
