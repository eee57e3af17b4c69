//! A temporary folder to run `solve` in.

use std::fmt;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const SOLVE: &str = env!("CARGO_BIN_EXE_solve");

/// A case whose result is `4 0 / 0 0`.
pub const BOARD: &str = "direction = \"L\"\nboard = \"\"\"\n2 2\n0 0\n\"\"\"\n";
pub const BOARD_RESULT: &str = "4 0\n0 0\nscore 4, moved\n";
pub const CUBE: &str = "moves = \"R\"\ncube = \"solved\"\n";

pub const RECORD: &str = ".solve-outputs";

/// `case` as one of many.
pub fn named(name: &str, case: &str) -> String {
    format!("[[case]]\nname = {}\n{case}", Value::from(name))
}

/// A path in this repository.
pub fn shipped(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self::new();
        for (path, text) in files {
            project.write(path, text);
        }
        project
    }

    /// A project in which each of `files` is a small board, and is locked.
    pub fn blessed(files: &[&str]) -> Self {
        let project = Self::new();
        for file in files {
            project.write(file, BOARD);
        }
        project.solve("bless").exits(0);
        project
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.path(path)).unwrap();
    }

    pub fn rename(&self, from: &str, to: &str) {
        fs::create_dir_all(self.path(to).parent().unwrap()).unwrap();
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    #[cfg(unix)]
    pub fn link(&self, path: &str, target: &str) {
        std::os::unix::fs::symlink(target, self.path(path)).unwrap();
    }

    /// The files below `folder` in order, hidden ones too, but not the record of an output folder.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let all = walkdir::WalkDir::new(self.path(folder)).sort_by_file_name();
        let files = all
            .into_iter()
            .flatten()
            .filter(|e| !e.file_type().is_dir() && e.file_name() != RECORD);
        files
            .map(|e| e.relative_path().display().to_string().replace('\\', "/"))
            .collect()
    }

    /// The text of every file below `folder`, each under its name.
    pub fn contents(&self, folder: &str) -> String {
        let text = |file: &String| format!("==> {file}\n{}", self.read(format!("{folder}/{file}")));
        self.files(folder).iter().map(text).collect()
    }

    /// `program`, to be run here with no setting that would force colour.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .env("SOLVE", SOLVE);
        command
    }

    /// Runs `solve` with the words of `line`.
    pub fn solve(&self, line: &str) -> Output {
        self.solve_with(line, &[])
    }

    /// The same, with more arguments that may hold spaces.
    pub fn solve_with(&self, line: &str, more: &[&str]) -> Output {
        Output::of(
            self.command(SOLVE).args(line.split_whitespace()).args(more),
            b"",
        )
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, line: &str) -> Output {
        Output::of(
            self.command(SOLVE).args(line.split_whitespace()),
            input.as_ref(),
        )
    }

    /// Runs a shell script, in which `$SOLVE` is the binary.
    pub fn sh(&self, script: &str) -> Output {
        Output::of(self.command("sh").args(["-c", script]), b"")
    }
}

pub struct Output {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Output {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let piped = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        // It may refuse the input before it has read it all.
        let _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        Self {
            code: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self}");
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no {text:?} in {self}"
        );
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// One field of each JSON line, with spaces between.
    pub fn column(&self, field: &str) -> String {
        let text = |line: &Value| {
            line[field]
                .as_str()
                .map_or(line[field].to_string(), str::to_owned)
        };
        self.json().iter().map(text).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "exit {}", self.code.unwrap_or(-1))?;
        for (name, text) in [("stdout", &self.out), ("stderr", &self.err)] {
            if !text.is_empty() {
                write!(f, "--- {name}\n{text}")?;
            }
        }
        Ok(())
    }
}

/// Waits for something that another process is about to do.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// What `solve test` said, with its times and sizes blanked.
pub fn steady(text: &str) -> String {
    let blank = |line: &str| match (line.split_once(" MB  "), line.split_once("slowest")) {
        (Some((_, label)), _) => format!("{} [time and memory] {label}\n", &line[..3]),
        (_, Some((tally, _))) => format!("{tally}[slowest]\n"),
        _ => format!("{line}\n"),
    };
    text.lines().map(blank).collect()
}

/// Property tests try the same inputs on every run. They do not shrink, since each try is slow.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2048),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}
