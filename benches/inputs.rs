//! Makes the inputs from a seed, and the peers, each the first time that it is needed.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use solve_core::{Kind, Puzzle};

use crate::race::run;

pub struct Lab {
    pub project: PathBuf,
    pub work: PathBuf,
    pub seed: u64,
}

impl Lab {
    pub fn new(project: PathBuf, work: &Path, seed: u64) -> Result<Self> {
        let work = std::path::absolute(work.join(format!("seed-{seed}")))?;
        fs::create_dir_all(&work)?;
        Ok(Self {
            project,
            work,
            seed,
        })
    }

    /// `solve` with the arguments in `line`, to be run in `folder`.
    pub fn solve(&self, folder: &Path, line: &str) -> Command {
        let mut command = Command::new(self.project.join("target/release/solve"));
        command.current_dir(folder).args(line.split_whitespace());
        command
    }

    /// The folder `name`, filled by `fill` unless an earlier run finished doing so.
    pub fn folder(&self, name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let folder = self.work.join(name);
        if !folder.join("done").exists() {
            self.clear(&folder)?;
            fill(&folder)?;
            fs::write(folder.join("done"), "")?;
        }
        Ok(folder)
    }

    /// Makes `folder` an empty folder.
    pub fn clear(&self, folder: &Path) -> Result<()> {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        Ok(fs::create_dir_all(folder)?)
    }

    /// A corpus of boards and cubes, half and half, spread over `folders` folders.
    pub fn corpus(&self, cases: usize, per_file: usize, folders: usize) -> Result<PathBuf> {
        self.folder(&format!("{cases}-by-{per_file}-in-{folders}"), |home| {
            for folder in 0..folders {
                for kind in Kind::ALL.map(Kind::name) {
                    let (count, seed) = (cases / folders / 2, self.seed * 10_000 + folder as u64);
                    let options = format!("--count {count} --seed {seed} --per-file {per_file}");
                    run(&mut self
                        .solve(home, &format!("gen {kind} {options} --out corpus/{folder}")))?;
                }
            }
            Ok(())
        })
    }

    /// A corpus of one-case files, 1,000 to a folder.
    pub fn files(&self, count: usize) -> Result<PathBuf> {
        self.corpus(count, 1, count.div_ceil(1000))
    }

    /// The same, with its snapshots.
    pub fn locked_files(&self, count: usize) -> Result<PathBuf> {
        let home = self.files(count)?;
        run(&mut self.solve(&home, "bless"))?;
        Ok(home)
    }

    /// One-case files whose grids are arrays.
    pub fn array_files(&self, count: usize) -> Result<PathBuf> {
        self.folder("arrays", |home| {
            for index in 0..count {
                let kind = Kind::ALL[index % 2];
                let puzzle = Puzzle::random(kind, self.seed, index as u64);
                let grid = puzzle.start().to_string();
                let rows: Vec<_> = grid
                    .lines()
                    .map(|row| format!("[{}]", row.replace(' ', ", ")))
                    .collect();
                let (moves, rows) = (puzzle.moves(), rows.join(", "));
                let text = format!(
                    "{} = \"{moves}\"\n{} = [{rows}]\n",
                    kind.moves_name(),
                    kind.name()
                );
                let folder = home.join(format!("corpus/{}", index / 1000));
                fs::create_dir_all(&folder)?;
                fs::write(folder.join(format!("{index}.toml")), text)?;
            }
            Ok(())
        })
    }

    /// One file of about as many boards as fit in 16 MiB.
    pub fn big_file(&self) -> Result<PathBuf> {
        let line = format!(
            "gen board --count 33000 --per-file 33000 --seed {} --out corpus",
            self.seed
        );
        self.folder("big-file", |home| {
            run(&mut self.solve(home, &line)).map(drop)
        })
    }

    /// One cube with `count` moves.
    pub fn long_moves(&self, count: usize) -> Result<PathBuf> {
        self.folder("long-moves", |home| {
            fs::create_dir(home.join("corpus"))?;
            // Streamed, to keep this process small.
            let mut file = BufWriter::new(File::create(home.join("corpus/long.toml"))?);
            write!(file, "cube = \"solved\"\nmoves = \"")?;
            for moves in twenty_moves(self.seed).take(count / 20) {
                write!(file, "{moves} ")?;
            }
            writeln!(file, "\"")?;
            Ok(file.flush()?)
        })
    }

    /// The minimal C solution of the board problem, compiled.
    pub fn c_solution(&self) -> Result<PathBuf> {
        let (source, program) = (
            self.project.join("benches/board.c"),
            self.work.join("board"),
        );
        run(Command::new("cc")
            .args(["-O2", "-o"])
            .arg(&program)
            .arg(source))?;
        Ok(program)
    }

    /// online-judge-tools, from PyPI.
    pub fn oj(&self) -> Result<PathBuf> {
        let home = self.folder("oj", |home| {
            run(Command::new("python3").args(["-m", "venv"]).arg(home))?;
            let packages = ["install", "online-judge-tools", "setuptools"];
            run(Command::new(home.join("bin/pip")).args(packages)).map(drop)
        })?;
        Ok(home.join("bin/oj"))
    }
}

/// Endless random strings of 20 face turns.
pub fn twenty_moves(seed: u64) -> impl Iterator<Item = String> {
    let all = (0..).map(move |index| Puzzle::random(Kind::Cube, seed, index).moves());
    all.filter(|moves| moves.split(' ').count() == 20)
}
