//! Finds the snapshots whose case files are gone.

use std::collections::{BTreeMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::format::{MAX_SNAPSHOT, input_file};
use super::layout::{EXTENSION, Home, Layout};
use crate::batch::NoCase;
use crate::input::{CASE_EXTENSION, Reader, Source, has_extension};
use crate::printable::shown;

/// A snapshot that no case file maps to, and whose own case file is gone.
pub struct Stale {
    pub path: PathBuf,
    /// The case file that its header names.
    pub input_file: String,
    /// The snapshot folder that it is in or below.
    pub top: PathBuf,
}

impl Stale {
    /// Finds those that stand for files under the roots, in path order, while `work` runs.
    pub fn find_during(layout: &Layout, work: impl FnOnce() -> Result<()>) -> Result<Vec<Self>> {
        std::thread::scope(|scope| {
            let search = std::thread::Builder::new().spawn_scoped(scope, || Self::find(layout))?;
            let worked = work();
            let stale = search
                .join()
                .ok()
                .context("the search for stale snapshots failed")?;
            match (worked, stale) {
                // A folder whose last case is gone still has its snapshots to answer for.
                (Err(error), Ok(stale)) if error.is::<NoCase>() && !stale.is_empty() => Ok(stale),
                (worked, stale) => worked.and(stale),
            }
        })
    }

    fn find(layout: &Layout) -> Result<Vec<Self>> {
        let mut found = BTreeMap::new();
        for home in &layout.homes {
            if home.root.is_folder && home.folder.is_dir() {
                let context =
                    || format!("cannot look for stale snapshots in {}", shown(&home.folder));
                for path in unmapped(home).with_context(context)? {
                    if let Some(input_file) = lost_input(&path, &home.project) {
                        found.insert(path, (input_file, home.top.clone()));
                    }
                }
            }
        }
        let stale = |(path, (input_file, top))| Self {
            path,
            input_file,
            top,
        };
        Ok(found.into_iter().map(stale).collect())
    }
}

/// The snapshots that no case file maps to. Listing both trees costs far less than asking after
/// each file.
fn unmapped(home: &Home) -> Result<Vec<PathBuf>> {
    let mut unmapped = Vec::new();
    // For each folder on the way down, the stems of the case files in its counterpart.
    let mut stems: Vec<HashSet<OsString>> = Vec::new();
    let walk = WalkDir::new(&home.folder).into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden()) {
        let entry = entry?;
        stems.truncate(entry.depth());
        if entry.depth() == 0 || entry.file_type().is_dir() {
            stems.push(case_stems(&home.root.path.join(entry.relative_path())));
        } else if let Some((stem, extension)) = split(entry.file_name())
            && extension == EXTENSION
            && entry.file_type().is_file()
            && !stems.last().is_some_and(|stems| stems.contains(stem))
        {
            unmapped.push(entry.into_path());
        }
    }
    Ok(unmapped)
}

/// Empty for a folder that cannot be listed. Each snapshot's header then decides.
fn case_stems(folder: &Path) -> HashSet<OsString> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_dir()));
    let names = files.map(|entry| entry.file_name());
    let cases = names.filter(|name| has_extension(name.as_ref(), CASE_EXTENSION));
    cases
        .filter_map(|name| Some(split(&name)?.0.to_owned()))
        .collect()
}

fn split(name: &OsStr) -> Option<(&OsStr, &OsStr)> {
    Path::new(name).file_stem().zip(Path::new(name).extension())
}

/// The snapshot's `input_file`, if it has one and that is surely gone.
fn lost_input(snapshot: &Path, project: &Path) -> Option<String> {
    let mut reader = Reader::default();
    let (source, _) = Source::decode(snapshot, reader.read(snapshot, MAX_SNAPSHOT));
    let input_file = input_file(source.text())?;
    let fault = project.join(&input_file).symlink_metadata().err()?;
    matches!(fault.kind(), NotFound | NotADirectory).then_some(input_file)
}
