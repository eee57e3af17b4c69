//! A folder of results or exports, whose record tells the files that `solve` wrote from all others.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::record::{Line, Record, Recorded};
use super::{Change, Claims, Existing, ExportNames, Outputs};
use crate::input::{Presence, Presences, Root, absolute, relative};
use crate::platform::files;
use crate::printable::{path_text, shown};
use crate::report::{Event, Report, Reporter};

/// The case file that an output comes from, and the case if it comes from only one.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub file: &'a Path,
    /// The index of the file's root.
    pub root: usize,
    pub case: Option<&'a str>,
}

/// The folder given with `--out`, for one run.
pub struct OutputFolder<'a> {
    path: &'a Path,
    /// The same, absolute.
    whole: PathBuf,
    /// What this run writes. Other kinds may share the folder, and are none of its business.
    kind: &'static str,
    /// Each root, with the way to its folder from this one.
    roots: Vec<(&'a Root, PathBuf)>,
    outputs: Outputs,
    state: Mutex<State>,
}

struct State {
    record: Record,
    /// The origins that this run came to, each with the folder that its outputs went to, as digests.
    origins: HashMap<u64, u64>,
}

impl<'a> OutputFolder<'a> {
    pub fn open(
        path: &'a Path,
        kind: &'static str,
        roots: &'a [Root],
        force: bool,
    ) -> Result<Self> {
        let here = absolute(path)?;
        let place = |root: &'a Root| Ok((root, relative(&absolute(root.folder())?, &here)));
        Ok(Self {
            path,
            kind,
            roots: roots.iter().map(place).collect::<Result<_>>()?,
            whole: here,
            outputs: Outputs::new(force),
            state: Mutex::new(State {
                record: Record::load(path)?,
                origins: HashMap::new(),
            }),
        })
    }

    /// Writes all of the files or none, so that no half of a pair lands beside someone else's.
    pub fn write<T>(
        &self,
        origin: Origin<'_>,
        files: &mut [(&Path, impl Read + Seek)],
        report: &mut Report<T>,
    ) -> Result<()> {
        let case_file = self.case_file(origin);
        let mut plans = Vec::new();
        for (path, content) in files.iter_mut() {
            content.rewind()?;
            let (new, below) = (digest(&mut *content)?, path.strip_prefix(self.path)?);
            let line = Line::new(below, new, self.kind, &case_file, origin.case);
            self.state()
                .origins
                .insert(xxh3_64(line.origin().as_bytes()), folder_digest(path));
            let existing = self.existing(path, &line, Some(new));
            if let Some(refusal) = self.outputs.refusal(path, &existing) {
                report.add(Event::Output(path, &refusal));
                return Ok(());
            }
            plans.push((line, existing));
        }
        for ((path, content), (line, existing)) in files.iter_mut().zip(plans) {
            let announced = self.state().record.announce(&line);
            announced.with_context(|| format!("cannot write {}", shown(path)))?;
            content.rewind()?;
            let change = self.outputs.write(path, content, &existing)?;
            match change {
                Change::Refused(_) => self.state().record.forget(&line),
                _ => self.state().record.confirm(&line),
            }
            report.add(Event::Output(path, &change));
        }
        Ok(())
    }

    /// Reports the outputs whose case is gone, or with `prune` deletes them, and saves the record.
    /// `is_known` says whether the run came to every case of a case file that is still there.
    pub fn finish(
        self,
        claims: Claims,
        is_known: impl Fn(&Path) -> bool,
        prune: bool,
        reporter: &mut Reporter,
    ) -> Result<()> {
        let mut presences = Presences::default();
        let files = self.roots.iter().filter(|(root, _)| !root.is_folder);
        let file_roots = files.map(|(root, way)| (way.join(root.relative(&root.path)), *root));
        let file_roots: HashMap<PathBuf, &Root> = file_roots.collect();
        let mut folder_roots = self.roots.clone();
        folder_roots.retain(|(root, _)| root.is_folder);
        // A recorded case file as this run would name it, if the run's walk would come to it.
        let locate = |recorded: &Path| match file_roots.get(recorded) {
            Some(&root) => Some((root, root.path.clone())),
            None => folder_roots.iter().find_map(|(root, way)| {
                let file = root.path.join(recorded.strip_prefix(way).ok()?);
                root.reaches(&file).then_some((*root, file))
            }),
        };
        let stale = |folder: &Self, line: &Line, path: &Path| {
            let Some((root, file)) = locate(&line.case_file()) else {
                // Its case is outside this run. If even that one's folder cannot be found, this folder
                // or the corpus has been moved.
                let file = follow(&folder.whole, &line.case_file());
                return (!file.parent()?.exists())
                    .then(|| Existing::Protected(Presence::doubt(&file)));
            };
            let origin = xxh3_64(line.origin().as_bytes());
            let written_to = folder.state().origins.get(&origin).copied();
            // A run from another PATH puts a case's output in another folder, and both hold. Under
            // another name in the same folder, as `a.ans` beside a new `a.out`, the old one does not.
            let is_replaced = written_to.map(|digest| digest == folder_digest(path));
            match presences.of(&file, root.folder()) {
                Presence::Present if !is_replaced.unwrap_or_else(|| is_known(&file)) => None,
                Presence::Present | Presence::Gone => Some(folder.existing(path, line, None)),
                Presence::Unknown => Some(Existing::Protected(Presence::doubt(&file))),
            }
        };
        self.sweep(claims, stale, prune, reporter)
    }

    /// The same for a run over one case. Of its file's outputs, those that the run did not write are
    /// stale if `is_stale` says so of their case's name, which is empty if it has none. Those of
    /// another case file are stale if that is gone.
    pub fn finish_case(
        self,
        origin: Origin<'_>,
        is_stale: impl Fn(&str) -> bool,
        prune: bool,
        reporter: &mut Reporter,
    ) -> Result<()> {
        let case_file = self.case_file(origin);
        let stale = |folder: &Self, line: &Line, path: &Path| {
            let file = follow(&folder.whole, &line.case_file());
            if line.case_file() == case_file {
                is_stale(&line.case()).then(|| folder.existing(path, line, None))
            } else if file.symlink_metadata().is_ok() || file.ends_with(Root::PIPED) {
                None
            } else if file.parent()?.exists() {
                Some(folder.existing(path, line, None))
            } else {
                Some(Existing::Protected(Presence::doubt(&file)))
            }
        };
        self.sweep(Claims::default(), stale, prune, reporter)
    }

    /// The path for the main output of a run over one case. It has the stem that the case had before,
    /// in any format, or else one that no earlier run gave to a case whose file is still there.
    pub fn name_case(&self, origin: Origin<'_>, extension: &str) -> Result<PathBuf> {
        let (case_file, case) = (self.case_file(origin), origin.case.unwrap_or_default());
        let (mut claims, mut own) = (Claims::default(), None);
        let lines = self.state().record.lines()?;
        for line in lines {
            let line = line?;
            let Some(output) = line.output().filter(|output| output.iter().count() == 1) else {
                continue;
            };
            let path = self
                .path
                .join(output)
                .with_extension(extension.trim_start_matches('.'));
            if line.case_file() == case_file && line.case() == case {
                if line.kind() == self.kind {
                    return Ok(path);
                }
                own = Some(path);
            } else if follow(&self.whole, &line.case_file()).exists() {
                // Its other formats, or a killed run, may have claimed the name already.
                let _ = claims.claim(&path, "another case");
            }
        }
        let file = self.roots[origin.root].0.relative(origin.file);
        let identity = format!("{}\n{case}", path_text(&case_file));
        let mut names = ExportNames::new(self.path, true);
        let own = own.filter(|own| !claims.is_taken(own));
        Ok(own.unwrap_or_else(|| names.file(file, origin.case, extension, &identity, &mut claims)))
    }

    /// Deals with the stale outputs, and saves the record. For each output that is stale, `stale`
    /// says what is in its place.
    fn sweep(
        self,
        claims: Claims,
        mut stale: impl FnMut(&Self, &Line, &Path) -> Option<Existing>,
        prune: bool,
        reporter: &mut Reporter,
    ) -> Result<()> {
        let mut reported = HashSet::new();
        let lines = self.state().record.lines()?;
        for line in lines {
            let line = line?;
            if line.kind() != self.kind || self.state().record.is_settled(&line) {
                continue;
            }
            let path = line.output().map(|output| self.path.join(output));
            let Some(path) = path.filter(|path| !claims.holds(path)) else {
                continue;
            };
            let Some(existing) = stale(&self, &line, &path) else {
                continue;
            };
            let change = match (path.symlink_metadata(), prune) {
                (Err(_), _) => None,
                (Ok(_), false) => Some(Change::Kept),
                (Ok(_), true) => Some(self.outputs.delete(&path, self.path, &existing)?),
            };
            if matches!(change, None | Some(Change::Deleted)) {
                self.state().record.forget(&line);
            }
            if let Some(change) = change
                && reported.insert(xxh3_64(path.as_os_str().as_encoded_bytes()))
            {
                reporter.add(Event::Output(&path, &change))?;
            }
        }
        drop(claims);
        let state = self
            .state
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        state.record.save(&self.outputs)
    }

    /// The way from this folder to the case file, as the record has it.
    fn case_file(&self, origin: Origin<'_>) -> PathBuf {
        let (root, way) = &self.roots[origin.root];
        way.join(root.relative(origin.file))
    }

    /// Whether the file at `path` is as a run wrote it there.
    pub fn has_written(&self, path: &Path) -> bool {
        let line = |below| Line::new(below, 0, self.kind, Path::new(""), None);
        let line = path.strip_prefix(self.path).map(line);
        line.is_ok_and(|line| self.existing(path, &line, None) == Existing::Ours)
    }

    /// What is at `path`, the output of `line`. `new` is the digest of what is to be written.
    fn existing(&self, path: &Path, line: &Line, new: Option<u128>) -> Existing {
        let read = |file: std::fs::File| match file.metadata()?.is_file() {
            true => digest(file),
            false => Err(io::ErrorKind::InvalidInput.into()),
        };
        let found = match files::open(path).and_then(read) {
            Ok(found) if Some(found) == new => return Existing::Same,
            Ok(found) => found,
            Err(_) if path.symlink_metadata().is_err() => return Existing::Nothing,
            Err(error) => return Existing::Protected(format!("cannot be read: {error}")),
        };
        let why = match self.state().record.look_up(line, found) {
            Recorded::AsItIs => return Existing::Ours,
            Recorded::WithOtherBytes => "was edited since `solve` wrote it",
            Recorded::NotAtAll => "is not a file that `solve` wrote",
        };
        Existing::Protected(why.to_owned())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where a recorded `way` leads. Its `..` undoes a name in `folder`, even if that is a link's.
fn follow(folder: &Path, way: &Path) -> PathBuf {
    let ups = way.iter().take_while(|&part| part == "..").count();
    let above = folder.ancestors().nth(ups).unwrap_or(folder);
    above.join(PathBuf::from_iter(way.iter().skip(ups)))
}

fn folder_digest(file: &Path) -> u64 {
    xxh3_64(file.parent().unwrap_or(file).as_os_str().as_encoded_bytes())
}

fn digest(mut content: impl Read) -> io::Result<u128> {
    let mut hasher = Xxh3Default::new();
    io::copy(&mut content, &mut hasher)?;
    Ok(hasher.digest128())
}
