//! The hidden file in an output folder that says what `solve` wrote there.
//!
//! After a heading, each line is an output's path, a digest of its bytes, and its origin: the kind
//! of output, its case file and its case's name. Tabs part the fields, paths start from the folder,
//! and all is percent-encoded. A line is appended before its file is written, so a run that is
//! killed leaves no file unaccounted for. A run that ends drops the lines that no longer hold.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

use super::{Existing, Outputs};
use crate::platform::files;
use crate::printable::shown;

const NAME: &str = ".solve-outputs";
const HEADING: &str = "# What `solve` wrote here. It replaces or deletes nothing else.";
const ENCODED: &AsciiSet = &CONTROLS.add(b'%');

/// One output as it was written.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line(String);

impl Line {
    pub fn new(output: &Path, digest: u128, kind: &str, file: &Path, case: Option<&str>) -> Self {
        let (output, file) = (files::slashed(output), files::slashed(file));
        let [output, file] = [&output, &file].map(|path| path.as_os_str().as_encoded_bytes());
        let case = case.unwrap_or_default().as_bytes();
        let [output, file, case] = [output, file, case].map(|bytes| percent_encode(bytes, ENCODED));
        Self(format!("{output}\t{digest:032x}\t{kind}\t{file}\t{case}"))
    }

    fn field(&self, index: usize) -> &str {
        self.0.split('\t').nth(index).unwrap_or_default()
    }

    fn path(&self, index: usize) -> PathBuf {
        files::path_from_bytes(percent_decode_str(self.field(index)).collect())
    }

    /// `None` for a path that leads out of the folder, which no run has written.
    pub fn output(&self) -> Option<PathBuf> {
        let is_plain = |part: Component<'_>| matches!(part, Component::Normal(_));
        Some(self.path(0)).filter(|path| path.components().all(is_plain))
    }

    pub fn has_digest(&self, digest: u128) -> bool {
        u128::from_str_radix(self.field(1), 16) == Ok(digest)
    }

    pub fn kind(&self) -> &str {
        self.field(2)
    }

    pub fn case_file(&self) -> PathBuf {
        self.path(3)
    }

    /// The kind, the case file and the case, as one key.
    pub fn origin(&self) -> &str {
        self.0.splitn(3, '\t').nth(2).unwrap_or_default()
    }
}

/// The lines of one folder's record, in order.
pub struct Record {
    path: PathBuf,
    lines: BTreeSet<Line>,
    dropped: BTreeSet<Line>,
    is_changed: bool,
    appending: Option<File>,
}

impl Record {
    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(NAME);
        Ok(Self {
            lines: read(&path)?,
            path,
            dropped: BTreeSet::new(),
            is_changed: false,
            appending: None,
        })
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter()
    }

    /// The lines about the same output as `line`. After a killed run there can be several.
    pub fn like(&self, line: &Line) -> impl Iterator<Item = &Line> {
        let output = line.field(0);
        let after = self
            .lines
            .range((Bound::Excluded(Line(output.to_owned())), Bound::Unbounded));
        after.take_while(move |other| other.field(0) == output)
    }

    /// Stores the line at once, before its file is written.
    pub fn announce(&mut self, line: &Line) -> io::Result<()> {
        let file = match &mut self.appending {
            Some(file) => file,
            closed => {
                fs::create_dir_all(self.path.parent().unwrap_or(&self.path))?;
                let mut file = File::options().append(true).create(true).open(&self.path)?;
                // The break ends a line that a killed run may have left unfinished.
                let start = if file.metadata()?.len() == 0 {
                    HEADING
                } else {
                    ""
                };
                file.write_all(format!("{start}\n").as_bytes())?;
                closed.insert(file)
            }
        };
        self.is_changed = true;
        file.write_all(format!("{}\n", line.0).as_bytes())
    }

    /// Makes `line` the only one about its output.
    pub fn confirm(&mut self, line: Line) {
        let older: Vec<Line> = self
            .like(&line)
            .filter(|&old| *old != line)
            .cloned()
            .collect();
        older.into_iter().for_each(|old| self.forget(old));
        self.is_changed |= self.lines.insert(line);
    }

    pub fn forget(&mut self, line: Line) {
        self.lines.remove(&line);
        self.dropped.insert(line);
        self.is_changed = true;
    }

    /// Writes the record anew, if it has changed.
    pub fn save(mut self, outputs: &Outputs) -> Result<()> {
        if self.is_changed {
            self.appending = None;
            // Another run may have written to the folder meanwhile.
            let stored = read(&self.path)?
                .into_iter()
                .filter(|line| !self.dropped.contains(line));
            self.lines.extend(stored);
            let mut text = format!("{HEADING}\n");
            self.lines
                .into_iter()
                .for_each(|line| text.extend([&line.0, "\n"]));
            outputs.write(&self.path, text.as_bytes(), &Existing::Ours)?;
        }
        Ok(())
    }
}

fn read(path: &Path) -> Result<BTreeSet<Line>> {
    let mut bytes = Vec::new();
    if path.exists() {
        ensure!(path.is_file(), "{} is in the way; move it", shown(path));
        File::open(path)
            .and_then(|mut file| file.read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", shown(path)))?;
    }
    let text = String::from_utf8_lossy(&bytes);
    ensure!(
        text.is_empty() || text.lines().any(|line| line.ends_with(HEADING)),
        "{} is in the way, and is no record of `solve`; move it",
        shown(path)
    );
    let is_whole = |line: &&str| line.matches('\t').count() == 4;
    let lines = text
        .lines()
        .filter(is_whole)
        .map(|line| Line(line.to_owned()));
    Ok(lines.collect())
}
