//! Accounts for the snapshots that the walk of the cases did not lead to.

use std::collections::BTreeMap;
use std::io::ErrorKind::NotFound;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::format::{self, Author, MAX_HEADER};
use super::layout::{EXTENSION, Layout, Named, real, with_real_parent};
use crate::input::{CASE_EXTENSION, Entry, Presence, Presences, Root, absolute, read_start};
use crate::output::{Claims, Existing};
use crate::printable::{printable, shown};

/// A snapshot of ours that no case file leads to.
pub struct Stale {
    pub path: PathBuf,
    /// The case file that its header names.
    pub input_file: String,
    pub reason: String,
    /// Whether that case file was surely deleted from this corpus.
    pub is_gone: bool,
    /// The snapshot folder that it is in or below.
    pub top: PathBuf,
}

impl Stale {
    /// What this means for deleting the snapshot.
    pub fn existing(&self) -> Existing {
        match self.is_gone {
            true => Existing::Ours,
            false => Existing::Protected(format!("may still be needed, since {}", self.reason)),
        }
    }
}

/// What a search of the snapshot folders found, in path order.
#[derive(Default)]
pub struct Unclaimed {
    /// Case files that are hidden or behind a link, and have a snapshot all the same.
    pub unwalked: Vec<(Entry, PathBuf)>,
    pub stale: Vec<Stale>,
}

impl Unclaimed {
    pub fn find(layouts: &[Layout<'_>], claims: &mut Claims) -> Result<Self> {
        let (mut unwalked, mut presences) = (Vec::new(), Presences::default());
        // By their real paths, since roots or links can lead to one snapshot twice.
        let mut stale: BTreeMap<PathBuf, Stale> = BTreeMap::new();
        for (index, layout) in layouts.iter().enumerate() {
            for path in snapshots(layout, claims)? {
                let start = read_start(&path, MAX_HEADER);
                let start = start.with_context(|| format!("cannot read {}", shown(&path)))?;
                let start = format::start(&start);
                let author = Author::of(&start);
                let input_file = format::parse(start.trim_start())
                    .ok()
                    .and_then(|parts| parts.input_file);
                if let Some(file) = unwalked_case(layout, &path, input_file.as_deref()) {
                    let mut entry = Entry::at(file, index);
                    claims.claim_for(&mut entry, &path);
                    unwalked.push((entry, path));
                } else if let Some(input_file) =
                    input_file.filter(|file| is_ours(&path, file, &author))
                    && let Some(found) = stale_snapshot(layout, path, input_file, &mut presences)
                {
                    let key = with_real_parent(&absolute(&found.path)?);
                    if stale
                        .get(&key)
                        .is_none_or(|first| found.is_gone && !first.is_gone)
                    {
                        stale.insert(key, found);
                    }
                }
            }
        }
        let stale = stale
            .into_values()
            .filter(|stale| !claims.holds(&stale.path));
        Ok(Self {
            unwalked,
            stale: stale.collect(),
        })
    }
}

/// The unclaimed `.snap` files that stand for files under the root, hidden and linked ones too.
fn snapshots(layout: &Layout<'_>, claims: &Claims) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    if layout.root.is_folder && layout.folder.is_dir() {
        for entry in WalkDir::new(&layout.folder).follow_links(true) {
            match entry {
                Ok(entry) => {
                    let is_snapshot = entry.file_type().is_file()
                        && entry.path().extension() == Some(EXTENSION.as_ref());
                    if is_snapshot && !claims.holds(entry.path()) {
                        found.push(entry.into_path());
                    }
                }
                // A loop of links or a dangling link holds no snapshot.
                Err(error)
                    if error
                        .io_error()
                        .is_none_or(|error| error.kind() == NotFound) => {}
                Err(error) => {
                    let folder = shown(error.path().unwrap_or(&layout.folder)).into_owned();
                    let cause = error.into_io_error().map(|cause| cause.to_string());
                    anyhow::bail!(
                        "cannot look for stale snapshots in {folder}: {}",
                        cause.unwrap_or_default()
                    );
                }
            }
        }
    }
    found.sort();
    Ok(found)
}

/// The case file that a snapshot stands for, if there is one where the walk does not go.
fn unwalked_case(
    layout: &Layout<'_>,
    snapshot: &Path,
    input_file: Option<&str>,
) -> Option<PathBuf> {
    let case = layout
        .root
        .path
        .join(snapshot.strip_prefix(&layout.folder).ok()?);
    let spelt = input_file.and_then(|file| Path::new(file).extension());
    let spelt = spelt.filter(|extension| extension.eq_ignore_ascii_case(CASE_EXTENSION));
    let extensions = spelt.into_iter().chain([CASE_EXTENSION.as_ref()]);
    let mut files = extensions.map(|extension| case.with_extension(extension));
    files.find(|file| file.is_file() && !layout.root.reaches(file))
}

/// Another test that reads TOML files names its snapshots after itself, and not after those alone.
fn is_ours(snapshot: &Path, input_file: &str, author: &Author) -> bool {
    match author {
        Author::Solve => true,
        Author::Insta => Path::new(input_file).file_stem() == snapshot.file_stem(),
        Author::OtherTest | Author::Unknown => false,
    }
}

/// `None` if the snapshot is another corpus's, or is in use through a link, or is someone's copy.
fn stale_snapshot(
    layout: &Layout<'_>,
    path: PathBuf,
    input_file: String,
    presences: &mut Presences,
) -> Option<Stale> {
    let named = layout.named(&path, &input_file);
    let own_place = match &named {
        Named::Ours(file) => Some(
            layout
                .top
                .join(file.strip_prefix(&layout.corpus).ok()?)
                .with_extension(EXTENSION),
        ),
        Named::Theirs(_) | Named::Lost => None,
    };
    // What is hidden or linked counts only in the very place where `bless` would have written it.
    let folder = Root {
        path: layout.folder.clone(),
        is_folder: true,
    };
    if (path.is_symlink() || !folder.reaches(&path)) && own_place.as_ref() != Some(&path) {
        return None;
    }
    let (what, is_gone) = match named {
        Named::Theirs(_) => return None,
        Named::Lost => ("is not in this corpus, and cannot be found", false),
        Named::Ours(file) => match presences.of(&file, &layout.corpus) {
            Presence::Gone => ("is gone", true),
            Presence::Unknown => ("is gone or out of reach", false),
            Presence::Present if real(&own_place?) == real(&path) => return None,
            Presence::Present => ("has its snapshot under another name", false),
        },
    };
    Some(Stale {
        path,
        reason: format!("{} {what}", printable(&input_file)),
        input_file,
        is_gone,
        top: layout.top.clone(),
    })
}
