//! Runs one solution on all the cases, and keeps what stands out.

use std::fmt;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use enum_map::EnumMap;

use super::investigate::{Evidence, Failure};
use super::{Solution, TestCase, TestCases, Trial, Verdict};
use crate::batch::{Spool, Task, ordered};
use crate::report::{Detail, Event, Reporter};

/// This many failures with one verdict get a line each.
pub const LISTED_FAILURES: u64 = 10;

/// What came of a solution's runs.
pub struct Session<'a> {
    /// The file under test, when there are several.
    file: Option<&'a str>,
    pub verdicts: EnumMap<Verdict, u64>,
    pub slowest: (Duration, String),
    pub first_failure: Option<(TestCase, Failure)>,
    pub evidence: Evidence,
    /// The runs from the first failure on. Their records wait until the mistake is known.
    waiting: Spool<(TestCase, Trial)>,
}

/// Ends the runs early, and is no error.
#[derive(Debug)]
struct FailedFast;

impl fmt::Display for FailedFast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("stopped at the first failure")
    }
}

impl<'a> Session<'a> {
    pub fn run(
        solution: &Solution<'_>,
        file: Option<&'a str>,
        cases: &mut TestCases,
        fail_fast: bool,
        reporter: &mut Reporter,
    ) -> Result<Self> {
        let mut session = Self {
            file,
            verdicts: EnumMap::default(),
            slowest: (Duration::ZERO, String::new()),
            first_failure: None,
            evidence: Evidence::default(),
            waiting: Spool::new(),
        };
        let work = |case: &Result<TestCase>, task: &mut Task<'_, Vec<(TestCase, Trial)>>| {
            let case = case.as_ref().map_err(|error| anyhow!("{error:#}"))?;
            task.results
                .push((case.clone(), solution.try_on(&case.puzzle)?));
            Ok(())
        };
        let end = ordered(cases.items()?, Vec::new, work, |trials| {
            for (case, trial) in trials {
                session.record(case, trial, reporter)?;
                if fail_fast && session.first_failure.is_some() {
                    bail!(FailedFast);
                }
            }
            Ok(())
        });
        match end {
            Err(error) if !error.is::<FailedFast>() => Err(error),
            _ => Ok(session),
        }
    }

    fn record(&mut self, case: TestCase, trial: Trial, reporter: &mut Reporter) -> Result<()> {
        self.verdicts[trial.verdict] += 1;
        let is_first_failure = trial.verdict != Verdict::Accepted && self.first_failure.is_none();
        let detail = match trial.verdict {
            _ if self.file.is_some() => Detail::Nothing,
            _ if is_first_failure => Detail::Full,
            Verdict::Accepted => Detail::Line,
            verdict if self.verdicts[verdict] <= LISTED_FAILURES => Detail::Line,
            _ => Detail::Nothing,
        };
        reporter.add(Event::Trial {
            case: &case,
            trial: &trial,
            detail,
        })?;
        if trial.run.time >= self.slowest.0 {
            self.slowest = (trial.run.time, case.label());
        }
        self.evidence.add(&case.puzzle, &trial);
        if is_first_failure {
            let (puzzle, trial) = (case.puzzle.clone(), trial.clone());
            self.first_failure = Some((case.clone(), Failure { puzzle, trial }));
        }
        match self.first_failure {
            Some(_) => self.waiting.push(&(case, trial)),
            None => reporter.add(Event::TrialRecord {
                solution: self.file,
                case: &case,
                trial: &trial,
                mistake: None,
            }),
        }
    }

    /// Gives out the records that waited to learn the `mistake`.
    pub fn finish(&mut self, mistake: Option<&str>, reporter: &mut Reporter) -> Result<()> {
        self.waiting.items()?.try_for_each(|run| {
            let (ref case, ref trial) = run?;
            reporter.add(Event::TrialRecord {
                solution: self.file,
                case,
                trial,
                mistake,
            })
        })
    }
}
