//! The hidden file in an output folder that says what `solve` wrote there.
//!
//! After a heading, each line is an output's path, a digest of its bytes, and its origin: the kind
//! of output, its case file and its case's name. Tabs part the fields, paths start from the folder,
//! and all is percent-encoded. A line is appended before its file is written, so a run that is
//! killed leaves no file unaccounted for. A run that ends drops the lines that no longer hold.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::iter;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};
use xxhash_rust::xxh3::xxh3_64;

use super::{Existing, Outputs};
use crate::input::{absolute, read_start};
use crate::platform::files;
use crate::printable::shown;

const NAME: &str = ".solve-outputs";

/// Its name inside a Kattis problem package, where no file may be hidden.
const NAME_IN_PACKAGE: &str = "_solve-outputs";

const HEADING: &str = "# What `solve` wrote here. It replaces or deletes nothing else.";
const ENCODED: &AsciiSet = &CONTROLS.add(b'%');

/// One output as it was written.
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

    fn output_and_digest(&self) -> &str {
        &self.0[..self.field(0).len() + 1 + self.field(1).len()]
    }

    pub fn kind(&self) -> &str {
        self.field(2)
    }

    pub fn case_file(&self) -> PathBuf {
        self.path(3)
    }

    /// Empty for an output of a whole file, or of a case with no name.
    pub fn case(&self) -> String {
        percent_decode_str(self.field(4)).decode_utf8_lossy().into()
    }

    /// The kind, the case file and the case, as one key.
    pub fn origin(&self) -> &str {
        self.0.splitn(3, '\t').nth(2).unwrap_or_default()
    }
}

/// One folder's record. Its lines stay on disk and digests stand for them, since there can be
/// millions.
pub struct Record {
    path: PathBuf,
    /// For each stored line, its first field, its first two, and all of it.
    stored: HashSet<u64>,
    /// The outputs that this run has dealt with, and the one line, if any, that now holds for each.
    settled: HashMap<u64, Option<u64>>,
    needs_tidying: bool,
    appending: Option<File>,
}

/// What the record says about a file.
pub enum Recorded {
    AsItIs,
    WithOtherBytes,
    NotAtAll,
}

impl Record {
    pub fn load(folder: &Path) -> Result<Self> {
        let is_in_package = absolute(folder)?
            .ancestors()
            .any(|above| above.join("problem.yaml").exists());
        let [hidden, visible] = [NAME, NAME_IN_PACKAGE].map(|name| folder.join(name));
        // The folder may have become part of a package since the last run.
        if is_in_package && !visible.exists() && is_record(&hidden).unwrap_or(false) {
            fs::rename(&hidden, &visible)
                .with_context(|| format!("cannot rename {}", shown(&hidden)))?;
        }
        let mut record = Self {
            path: if is_in_package || visible.exists() {
                visible
            } else {
                hidden
            },
            stored: HashSet::new(),
            settled: HashMap::new(),
            needs_tidying: false,
            appending: None,
        };
        for line in record.lines()? {
            let line = line?;
            record.needs_tidying |= !record.stored.insert(key(line.field(0)));
            record
                .stored
                .extend([key(line.output_and_digest()), key(&line.0)]);
        }
        Ok(record)
    }

    /// The stored lines. After a killed run, there can be several about one output.
    pub fn lines(&self) -> Result<impl Iterator<Item = Result<Line>> + use<>> {
        let name = shown(&self.path).into_owned();
        let mut lines = None;
        if self.path.exists() {
            ensure!(
                is_record(&self.path).with_context(|| format!("cannot read {name}"))?,
                "{name} is in the way, and is no record of `solve`; move it"
            );
            lines = Some(BufReader::new(File::open(&self.path)?).split(b'\n'));
        }
        let line = move |bytes: io::Result<Vec<u8>>| match bytes.map(String::from_utf8) {
            Ok(line) => Some(Ok(Line(line.ok().filter(|line| is_whole(line))?))),
            Err(error) => Some(Err(error).with_context(|| format!("cannot read {name}"))),
        };
        Ok(lines.into_iter().flatten().filter_map(line))
    }

    /// What is recorded about the output of `line`, whose bytes have this digest.
    pub fn look_up(&self, line: &Line, digest: u128) -> Recorded {
        let output = line.field(0);
        if self
            .stored
            .contains(&key(&format!("{output}\t{digest:032x}")))
        {
            Recorded::AsItIs
        } else if self.stored.contains(&key(output)) {
            Recorded::WithOtherBytes
        } else {
            Recorded::NotAtAll
        }
    }

    /// Stores the line at once, before its file is written.
    pub fn announce(&mut self, line: &Line) -> io::Result<()> {
        if self.stored.contains(&key(&line.0)) {
            return Ok(());
        }
        let file = match &mut self.appending {
            Some(file) => file,
            closed => {
                fs::create_dir_all(self.path.parent().unwrap_or(&self.path))?;
                let mut file = File::options()
                    .read(true)
                    .append(true)
                    .create(true)
                    .open(&self.path)?;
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
        self.needs_tidying = true;
        file.write_all(format!("{}\n", line.0).as_bytes())
    }

    /// Makes an announced line the only one about its output.
    pub fn confirm(&mut self, line: &Line) {
        self.settled.insert(key(line.field(0)), Some(key(&line.0)));
    }

    /// Drops every line about the output of `line`.
    pub fn forget(&mut self, line: &Line) {
        self.settled.insert(key(line.field(0)), None);
        self.needs_tidying = true;
    }

    pub fn is_settled(&self, line: &Line) -> bool {
        self.settled.contains_key(&key(line.field(0)))
    }

    /// Writes the lines that still hold anew, in order.
    pub fn save(self, outputs: &Outputs) -> Result<()> {
        if !self.needs_tidying {
            return Ok(());
        }
        drop(self.stored);
        let mut bytes = fs::read(&self.path)?;
        // Another run in the same folder may have replaced the file that this one appended to.
        if let Some(mut own) = self.appending
            && own.metadata()?.len() != bytes.len() as u64
        {
            own.rewind()?;
            own.read_to_end(&mut bytes)?;
        }
        let text = String::from_utf8_lossy(&bytes);
        let holds = |line: &&str| {
            let settled = self
                .settled
                .get(&key(line.split('\t').next().unwrap_or_default()));
            is_whole(line) && settled.is_none_or(|&only| only == Some(key(line)))
        };
        let mut lines: Vec<&str> = text.lines().filter(holds).collect();
        lines.sort_unstable();
        lines.dedup();
        let mut content = super::buffer();
        iter::once(HEADING)
            .chain(lines)
            .try_for_each(|line| writeln!(content, "{line}"))?;
        let mut content = content.into_inner()?;
        content.rewind()?;
        outputs
            .write(&self.path, content, &Existing::Ours)
            .map(drop)
    }
}

fn is_record(path: &Path) -> io::Result<bool> {
    let start = read_start(path, HEADING.len())?;
    Ok(path.is_file() && HEADING.as_bytes().starts_with(&start))
}

fn is_whole(line: &str) -> bool {
    line.matches('\t').count() == 4
}

fn key(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}
