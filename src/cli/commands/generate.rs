//! `solve gen`: writes random cases.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result, ensure};
use solve_core::Puzzle;

use crate::args::Gen;
use crate::batch::ordered;
use crate::case::{Draft, to_toml};
use crate::input::Reader;
use crate::output::{Existing, Writer};
use crate::report::{Console, Count, Report};

pub fn run(args: &Gen, console: &mut Console) -> Result<()> {
    args.pace.apply(console)?;
    let (kind, seed) = (args.puzzle, seed_or_pick(args.seed, console)?);
    let (writer, existing) = (Writer::default(), Existing::case_file(args.to.force));
    let files = args.count.div_ceil(args.per_file);
    // Wide enough to sort in order, and seldom different for another count.
    let digits = files.to_string().len().max(6);

    let write = |file: u64, reader: &mut Reader, report: &mut Report| {
        let path = args
            .to
            .out
            .join(format!("{}-{seed}-{:0digits$}.toml", kind.name(), file + 1));
        let first = file * args.per_file;
        let cases = args.per_file.min(args.count - first);
        let drafts = (first..first + cases).map(|index| Draft {
            name: format!("case-{}", index + 1),
            description: format!("Random {} {} of seed {seed}", kind.name(), index + 1),
            puzzle: Puzzle::random(kind, seed, index),
            expect: None,
        });
        let text = to_toml(drafts).context("--per-file is too large")?;
        writer.put(&path, text.as_bytes(), existing, reader, report)?;
        // Where one file exists most will, and one message says enough.
        ensure!(
            report.tally.get(Count::Unwritten) == 0,
            "stopped, and overwrote nothing"
        );
        report.tally.add(Count::Files, 1);
        report.tally.add(Count::Ok, cases);
        Ok(())
    };
    console.track(Count::Files, move || files);
    ordered(0..files, write, |report| console.emit(report).map(drop))?;
    console.summarise()
}

/// The given seed, or a fresh one, which is printed so that the run can be repeated.
pub fn seed_or_pick(given: Option<u64>, console: &Console) -> Result<u64> {
    if let Some(seed) = given {
        return Ok(seed);
    }
    // Short enough to type again.
    let seed = RandomState::new().hash_one(()) % 1_000_000_000;
    console.note(&format!("picked --seed {seed}"))?;
    Ok(seed)
}
