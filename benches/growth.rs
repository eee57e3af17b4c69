//! Each feature on an input and on one ten times as large. A ratio near 1 is linear growth.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::inputs::Lab;
use crate::race::{Lap, race, run, run_for};

/// How much longer each unit of the larger input may take.
const TARGET: f64 = 1.25;

/// Times `lap` on what `set_up` makes for `size` units, beside the same for a tenth of them.
fn grow(
    (work, unit): (&str, &str),
    size: usize,
    set_up: impl Fn(usize) -> Result<PathBuf>,
    lap: impl Fn(&Path) -> Result<Lap>,
) -> Result<()> {
    let (large, small) = (set_up(size)?, set_up(size / 10)?);
    race(
        3,
        (&format!("{work}, {size} {unit}s, a {unit}"), || {
            Ok(lap(&large)?.per(size))
        }),
        (&format!("{} {unit}s", size / 10), || {
            Ok(lap(&small)?.per(size / 10))
        }),
        Some(TARGET),
    )
}

pub fn all(lab: &Lab) -> Result<()> {
    let solve = |line: &'static str| move |home: &Path| run(&mut lab.solve(home, line));
    let files = |count: usize| lab.locked_files(count);
    grow(("`solve`", "file"), 100_000, files, solve(""))?;
    grow(
        ("`--format junit`", "file"),
        100_000,
        files,
        solve("--format junit"),
    )?;
    grow(
        ("`--out`, nothing changed", "file"),
        100_000,
        files,
        solve("--out out"),
    )?;
    let packed = |count: usize| lab.corpus(count, 1000, 1);
    for line in ["audit board", "audit cube"] {
        let audit = |home: &Path| run_for(0..=1, &mut lab.solve(home, line));
        grow((&format!("`{line}`"), "case"), 100_000, packed, audit)?;
    }
    renames(lab)?;
    expects(lab)?;
    solutions(lab)?;

    let turns = |count: usize| {
        let text = format!("cube = \"solved\"\nmoves = \"(R U F' D2){}\"\n", count / 4);
        lab.folder(&format!("show-{count}"), |home| {
            Ok(fs::write(home.join("a.toml"), text)?)
        })
    };
    grow(
        ("`show --format html`", "move"),
        1000,
        turns,
        solve("show a.toml --format html"),
    )?;
    grow(
        ("`show --format svg`", "move"),
        1000,
        turns,
        solve("show a.toml --format svg"),
    )
}

/// Every case file is moved, and `bless` follows.
fn renames(lab: &Lab) -> Result<()> {
    let set_up = |count: usize| {
        lab.folder(&format!("renames-{count}"), |home| {
            let line = format!(
                "gen cube --count {count} --seed {} --out corpus/a",
                lab.seed
            );
            run(&mut lab.solve(home, &line))?;
            run(&mut lab.solve(home, "bless")).map(drop)
        })
    };
    let after_rename = |home: &Path, line: &str, code: i32| {
        let (from, to) = match home.join("snapshots/a").exists() {
            true => (home.join("corpus/a"), home.join("corpus/b")),
            false => (home.join("corpus/b"), home.join("corpus/a")),
        };
        if from.exists() {
            fs::rename(from, to)?;
        }
        run_for(code..=code, &mut lab.solve(home, line))
    };
    grow(("`check`, all renamed", "file"), 100_000, set_up, |home| {
        after_rename(home, "check", 1)
    })?;
    grow(("`bless`, all renamed", "file"), 100_000, set_up, |home| {
        after_rename(home, "bless", 0)
    })
}

/// One file of up to 16 MiB, in which every `expect` is wrong.
fn expects(lab: &Lab) -> Result<()> {
    let set_up = |count: usize| {
        lab.folder(&format!("expects-{count}"), |home| {
            fs::create_dir(home.join("corpus"))?;
            let rows = "16 16  4  4  2  0  0  2\n".repeat(8);
            let mut file = BufWriter::new(File::create(home.join("wrong.toml"))?);
            for name in 0..count {
                let grids = format!("board = '''\n{rows}'''\nexpect = '''\n{rows}'''");
                writeln!(file, "[[case]]\nname = '{name}'\ndirection = 'L'\n{grids}")?;
            }
            Ok(file.flush()?)
        })
    };
    grow(("`bless --expect`", "case"), 36_000, set_up, |home| {
        fs::copy(home.join("wrong.toml"), home.join("corpus/a.toml"))?;
        run(&mut lab.solve(home, "bless --expect"))
    })
}

/// Right solutions, each on 20 cases.
fn solutions(lab: &Lab) -> Result<()> {
    let solution = lab.c_solution()?;
    let set_up = |count: usize| {
        lab.folder(&format!("solutions-{count}"), |home| {
            fs::create_dir(home.join("class"))?;
            (0..count).try_for_each(|name| {
                Ok(fs::copy(&solution, home.join(format!("class/{name}"))).map(drop)?)
            })
        })
    };
    grow(("`test --each`", "solution"), 100, set_up, |home| {
        let mut command = lab.solve(home, "test board --random 20 --seed 1 --each");
        for file in fs::read_dir(home.join("class"))? {
            command.arg(file?.path());
        }
        run(command.args(["--", "{}"]))
    })
}
