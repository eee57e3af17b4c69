//! `solve gen`: writes random cases.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result, ensure};
use solve_core::Puzzle;

use crate::args::Gen;
use crate::batch::{Task, ordered};
use crate::case::{Draft, to_toml};
use crate::output::Outputs;
use crate::report::{Count, Event, Report, Reporter};

/// The most bytes that a random case takes in its file.
const CASE_SIZE: usize = 1024;

pub fn run(args: &Gen, reporter: &mut Reporter) -> Result<()> {
    let (kind, seed) = (args.puzzle, seed_or_pick(args.seed, reporter)?);
    let drafts = |first: u64, cases: u64| {
        (first..first + cases).map(move |index| Draft {
            name: (cases > 1).then(|| format!("case-{}", index + 1)),
            description: format!("Random {} {} of seed {seed}", kind.name(), index + 1),
            puzzle: Puzzle::random(kind, seed, index),
            expect: None,
        })
    };
    let Some(out) = args.out.as_ref().filter(|out| *out != "-") else {
        ensure!(args.per_file == 1, "--per-file needs a folder for --out");
        let text =
            to_toml(drafts(0, args.count)).context("--count is too large without --out DIR")?;
        return reporter.print(text.as_bytes());
    };
    let outputs = Outputs::new(args.force);
    let files = args.count.div_ceil(args.per_file);
    // Wide enough to sort in order, and seldom different for another count.
    let digits = files.to_string().len().max(6);

    let write = |&file: &u64, task: &mut Task<'_, Report>| {
        let path = out.join(format!("{}-{seed}-{:0digits$}.toml", kind.name(), file + 1));
        let first = file * args.per_file;
        let cases = args.per_file.min(args.count - first);
        task.reserve(
            usize::try_from(cases).map_or(usize::MAX, |cases| cases.saturating_mul(CASE_SIZE)),
        )?;
        let text = to_toml(drafts(first, cases)).context("--per-file is too large")?;
        let change = outputs.write_case_file(&path, &text)?;
        task.results.add(Event::Output(&path, &change));
        task.results.add(Event::File);
        task.results.add(Event::ValidCases(cases));
        Ok(())
    };
    reporter.track(Count::Files, move || files);
    ordered(0..files, reporter.new_report(), write, |report| {
        reporter.emit(report).map(drop)
    })?;
    reporter.summarise()
}

/// The given seed, or a fresh one, which is printed so that the run can be repeated.
pub fn seed_or_pick(given: Option<u64>, reporter: &mut Reporter) -> Result<u64> {
    if let Some(seed) = given {
        return Ok(seed);
    }
    // Short enough to type again.
    let seed = RandomState::new().hash_one(()) % 1_000_000_000;
    reporter.note(&format!("picked --seed {seed}"))?;
    Ok(seed)
}
