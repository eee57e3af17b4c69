//! `solve test`: judges someone's solution, and shrinks the first case that it gets wrong.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Serialize;
use solve_core::Puzzle;

use super::generate::seed_or_pick;
use crate::args::{Format, Test};
use crate::batch::{JudgeCase, judge_cases, ordered};
use crate::case::{Draft, to_toml};
use crate::input::{CASE_EXTENSION, Root, walk};
use crate::output::NewCaseFile;
use crate::printable::shown;
use crate::report::{Console, Count, Report, counted};
use crate::trial::{Limits, Solution, Trial, Verdict, Wrong, shrink};

pub fn run(args: &Test, console: &mut Console) -> Result<()> {
    // These workers hand supervisors' pipes to each other, so they must share descriptors.
    args.judged.cases.pace.apply_with(console, || ())?;
    let save = args
        .save
        .as_ref()
        .map(|path| NewCaseFile::at(path, args.force))
        .transpose()?;
    let limits = Limits {
        time: args.time_limit,
        memory_kb: args.memory_limit,
    };
    let solution = Solution::new(&args.program, limits);

    let mut scoreboard = Scoreboard::default();
    ordered(
        cases(args, console)?,
        |case, (): &mut (), report: &mut Report<(JudgeCase, Trial)>| {
            let trial = solution.try_on(&case.puzzle, &case.input)?;
            report.tally.add(Count::Trials, 1);
            report
                .tally
                .add(Count::Rejected, (trial.verdict != Verdict::Accepted).into());
            report.found.push((case, trial));
            Ok(())
        },
        |report| {
            let mut found = console.emit(report)?.into_iter();
            found.try_for_each(|(case, trial)| {
                scoreboard.record(case, trial, args.format, console)
            })?;
            // Cut short, the run must not pass for one in which all was well.
            console
                .stop_if_unread()
                .inspect_err(|_| console.count(Count::Unwritten))
        },
    )?;

    if let Some((label, wrong)) = scoreboard.first_wrong.take() {
        let (wrong, is_done) = shrink(&solution, args.judged.form(), wrong)?;
        let how = if is_done {
            ""
        } else {
            ", as far as time allowed,"
        };
        let details = wrong.trial.details(&wrong.puzzle, &wrong.input);
        let text = format!("\n{label} shrinks{how} to this case, which is still wrong\n{details}");
        match args.format {
            Format::Text => console.print_styled(&text)?,
            Format::Json => console.note(text.trim_end())?,
        }
        if let (Some(file), Some(path)) = (&save, &args.save) {
            file.write(&to_toml([draft(wrong.puzzle, &label)])?)?;
            console.note(&format!("saved it as {}", shown(path)))?;
        }
    } else if save.is_some() {
        console.note("nothing to save: no answer was wrong")?;
    }
    console.conclude(&scoreboard.summary(console))
}

/// The corpus's cases, then the random ones.
fn cases(args: &Test, console: &mut Console) -> Result<impl Iterator<Item = JudgeCase> + use<>> {
    let (kind, form, paths) = (
        args.judged.puzzle,
        args.judged.form(),
        &args.judged.cases.paths,
    );
    let mut listed = Vec::new();
    let has_corpus =
        || Root::of_cases(&[]).is_ok_and(|roots| walk(&roots, CASE_EXTENSION).next().is_some());
    if args.random.is_none() || !paths.is_empty() || has_corpus() {
        judge_cases(&Root::of_cases(paths)?, kind, form, console, |cases, _| {
            listed.extend(cases);
            Ok(())
        })?;
    }
    let random = args.random.unwrap_or(0);
    let total = random.saturating_add(listed.len() as u64);
    ensure!(
        total > 0,
        "no {} case is within the judge's constraints ({} skipped)\n\
         help: `solve --strict` says why, and --random N needs no case file",
        kind.name(),
        console.tally().get(Count::Skipped)
    );
    let seed = if random > 0 {
        seed_or_pick(args.seed, console)?
    } else {
        0
    };
    console.track(Count::Trials, move || total);

    Ok(listed
        .into_iter()
        .chain((0..random).filter_map(move |index| {
            let puzzle = Puzzle::random(kind, seed, index);
            Some(JudgeCase {
                file: None,
                relative: PathBuf::new(),
                name: Some(format!("random {} of seed {seed}", index + 1)),
                input: puzzle.judge_input(form).ok()?,
                puzzle,
            })
        })))
}

fn draft(puzzle: Puzzle, label: &str) -> Draft {
    Draft {
        name: String::new(),
        description: format!("Shrunk from a wrong answer to {label}"),
        expect: Some(puzzle.solve().state),
        puzzle,
    }
}

#[derive(Default)]
struct Scoreboard {
    verdicts: BTreeMap<Verdict, u64>,
    slowest: (Duration, String),
    first_wrong: Option<(String, Wrong)>,
}

/// A line of `--format json`.
#[derive(Serialize)]
struct Line<'a> {
    file: Option<Cow<'a, str>>,
    name: Option<&'a str>,
    verdict: &'static str,
    time_ms: u128,
    memory_kb: u64,
}

impl Scoreboard {
    fn record(
        &mut self,
        case: JudgeCase,
        trial: Trial,
        format: Format,
        console: &Console,
    ) -> Result<()> {
        let (label, failed) = (case.label(), trial.verdict != Verdict::Accepted);
        let is_first_failure = failed && self.verdicts.keys().all(|&v| v == Verdict::Accepted);
        *self.verdicts.entry(trial.verdict).or_default() += 1;
        if trial.run.time > self.slowest.0 {
            self.slowest = (trial.run.time, label.clone());
        }

        match format {
            _ if console.quiet && !failed => {}
            Format::Text if is_first_failure => {
                let details = trial.details(&case.puzzle, &case.input);
                console.print_styled(&format!("{}{details}\n", trial.line(&label)))?;
            }
            Format::Text => console.print_styled(&trial.line(&label))?,
            Format::Json => console.print_json(&Line {
                file: case.file.as_deref().map(Path::to_string_lossy),
                name: case.name.as_deref(),
                verdict: trial.verdict.code(),
                time_ms: trial.run.time.as_millis(),
                memory_kb: trial.run.memory_kb,
            })?,
        }
        if trial.verdict == Verdict::WrongAnswer && self.first_wrong.is_none() {
            let JudgeCase { puzzle, input, .. } = case;
            self.first_wrong = Some((
                label,
                Wrong {
                    puzzle,
                    input,
                    trial,
                },
            ));
        }
        Ok(())
    }

    fn summary(&self, console: &Console) -> String {
        let tally = console.tally();
        let verdicts = self
            .verdicts
            .iter()
            .map(|(verdict, n)| format!("{n} {}", verdict.code()));
        let faulty = tally.get(Count::Error) + tally.get(Count::Mismatch);
        let others = [
            (tally.get(Count::Skipped), "skipped"),
            (faulty, "faulty and not run"),
        ];
        let others = others
            .iter()
            .filter(|(n, _)| *n > 0)
            .map(|(n, what)| format!("; {n} {what}"));
        format!(
            "{}: {}{}; slowest: {} ms, {}",
            counted(tally.get(Count::Trials), "case"),
            verdicts.collect::<Vec<_>>().join(", "),
            others.collect::<String>(),
            self.slowest.0.as_millis(),
            self.slowest.1
        )
    }
}
