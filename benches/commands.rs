//! Every command, through the real binary.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::inputs::Lab;
use crate::race::{Lap, race, run, run_for};

const FILES: usize = 100_000;
const MILLION: usize = 1_000_000;

/// ripgrep reading every file of `trees`. It finds nothing, which is its exit code 1.
fn rg(home: &Path, trees: &[&str]) -> Result<Lap> {
    run_for(
        1..=1,
        Command::new("rg")
            .current_dir(home)
            .args(["-uu", "-c", "zzzz"])
            .args(trees),
    )
}

pub fn batch(lab: &Lab) -> Result<()> {
    let (usual, big) = (lab.files(FILES)?, lab.big_file()?);
    let beside_rg = [
        ("`solve`, 100 files", lab.files(100)?, "", None),
        ("`solve`, 100,000 files", usual.clone(), "", Some(0.8)),
        (
            "`solve --format json`, the same",
            usual.clone(),
            "--format json",
            None,
        ),
        (
            "`solve`, the same in one folder",
            lab.corpus(FILES, 1, 1)?,
            "",
            None,
        ),
        (
            "`solve`, the same with array grids",
            lab.array_files(FILES)?,
            "",
            Some(1.2),
        ),
        (
            "`solve`, one string of 5,000,000 moves",
            lab.long_moves(5 * MILLION)?,
            "",
            None,
        ),
    ];
    for (work, home, line, target) in beside_rg {
        let ours = || run(&mut lab.solve(&home, line));
        race(
            11,
            (work, ours),
            ("`rg`", || rg(&home, &["corpus"])),
            target,
        )?;
    }

    let per_case =
        |home: &Path, line: &str, cases: usize| Ok(run(&mut lab.solve(home, line))?.per(cases));
    let packed = lab.corpus(MILLION, 1000, 10)?;
    race(
        11,
        ("`solve`, 1,000,000 cases, 1,000 to a file, a case", || {
            per_case(&packed, "", MILLION)
        }),
        ("100,000 files, a case", || per_case(&usual, "", FILES)),
        Some(0.25),
    )?;
    let mut one_core = Command::new("taskset");
    one_core
        .current_dir(&big)
        .args(["-c", "0"])
        .arg(lab.solve(&big, "").get_program());
    race(
        21,
        ("`solve`, one 16 MiB file", || run(&mut lab.solve(&big, ""))),
        ("the same on one core", || run(&mut one_core)),
        Some(0.555),
    )
}

pub fn snapshots(lab: &Lab) -> Result<()> {
    for (work, count) in [
        ("`check`, 10,000 files", FILES / 10),
        ("`check`, 100,000 files", FILES),
    ] {
        let home = lab.locked_files(count)?;
        let both = || rg(&home, &["corpus", "snapshots"]);
        race(
            11,
            (work, || run(&mut lab.solve(&home, "check"))),
            ("`rg`, both trees", both),
            Some(0.8),
        )?;
    }
    let home = lab.files(FILES)?;
    for (work, line) in [
        ("`bless`, nothing changed", "bless"),
        ("`--out`, nothing changed", "--out out"),
    ] {
        let check = || run(&mut lab.solve(&home, "check"));
        race(
            11,
            (work, || run(&mut lab.solve(&home, line))),
            ("`check`", check),
            Some(1.2),
        )?;
    }
    Ok(())
}

pub fn judge(lab: &Lab) -> Result<()> {
    let (solution, oj) = (lab.c_solution()?, lab.oj()?);
    let home = lab.folder("judged", |home| {
        run(&mut lab.solve(
            home,
            &format!("gen board --count 500 --seed {} --out corpus", lab.seed),
        ))?;
        run(&mut lab.solve(home, "export board --layout oj --out test")).map(drop)
    })?;
    let mut theirs = Command::new(oj);
    // Its check for updates would time the network.
    let cache = home.join("cache/online-judge-tools");
    fs::create_dir_all(&cache)?;
    let known = r#"{"time": 9999999999, "version": "0"}"#;
    let versions =
        format!(r#"{{"online-judge-tools": {known}, "online-judge-api-client": {known}}}"#);
    fs::write(cache.join("pypi.json"), versions)?;
    theirs.env("XDG_CACHE_HOME", home.join("cache"));
    theirs
        .current_dir(&home)
        .args(["test", "-j2", "-c"])
        .arg(&solution);
    race(
        5,
        ("`test`, a C solution, 500 cases", || {
            run(lab.solve(&home, "test board -j2 --").arg(&solution))
        }),
        ("`oj test -j2`", || run(&mut theirs)),
        Some(0.125),
    )
}

/// The commands that create files, beside `cp` creating as many.
pub fn convert(lab: &Lab) -> Result<()> {
    let home = lab.folder("convert", |home| {
        run(&mut lab.solve(
            home,
            &format!("gen cube --count 10000 --seed {} --out corpus", lab.seed),
        ))?;
        run(&mut lab.solve(home, "export cube --out data")).map(drop)
    })?;
    // Deleting slows the next creations on some file systems, so each lap has a folder of its own.
    let (scratch, laps) = (home.join("scratch"), std::cell::Cell::new(0));
    lab.clear(&scratch)?;
    let fresh = || scratch.join(laps.replace(laps.get() + 1).to_string());
    let rows = [
        (
            "`gen`, 10,000 files",
            "gen cube --count 10000 --seed 1 --out",
            "corpus",
        ),
        ("`import`, 10,000 pairs", "import data --out", "corpus"),
        ("`export`, 10,000 pairs", "export cube --out", "data"),
        (
            "`bless`, 10,000 new snapshots",
            "bless --snapshots",
            "corpus",
        ),
    ];
    for (work, line, like) in rows {
        let copy = || {
            run(Command::new("cp")
                .arg("-r")
                .arg(home.join(like))
                .arg(fresh()))
        };
        race(
            3,
            (work, || run(lab.solve(&home, line).arg(fresh()))),
            ("`cp -r` of as many files", copy),
            None,
        )?;
    }
    lab.clear(&scratch)
}

/// The insta test, as `cargo test` builds it, on corpora that stand in for the project's.
pub fn insta(lab: &Lab) -> Result<()> {
    let test = |home: &Path, files: usize| {
        let mut cargo = crate::cargo(&lab.project);
        cargo.args([
            "test",
            "--locked",
            "--test",
            "solve",
            "corpus_matches_its_snapshots",
        ]);
        let lap = run(cargo.env("INSTA_WORKSPACE_ROOT", home))?;
        Ok(Lap {
            peak_bytes: None,
            ..lap.per(files)
        })
    };
    let large = lab.locked_files(FILES)?;
    race(
        3,
        ("the insta test, 100,000 files, a file", || {
            test(&large, FILES)
        }),
        ("`check`, a file", || {
            Ok(run(&mut lab.solve(&large, "check"))?.per(FILES))
        }),
        None,
    )
}
