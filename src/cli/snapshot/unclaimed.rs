//! Accounts for the snapshots that the walk of the cases did not lead to.

use std::collections::{BTreeMap, HashSet};
use std::io::ErrorKind::NotFound;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::layout::{EXTENSION, Layout, Named, real, with_real_parent};
use super::owner::{Header, pending};
use crate::input::{CASE_EXTENSION, Entry, Presence, Presences, Root, absolute};
use crate::output::{Claims, Existing};
use crate::printable::{printable, shown};

/// A snapshot of ours that no case file leads to.
pub struct Stale {
    pub path: PathBuf,
    /// The case file that its header names.
    pub input_file: String,
    pub reason: String,
    /// Whether it is where `bless` wrote it, for a case file that was surely deleted.
    pub is_gone: bool,
    /// The snapshot folder that it is in or below.
    pub top: PathBuf,
    /// insta's proposal for it.
    pub pending: Option<PathBuf>,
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

/// What a search of the snapshot folders found.
#[derive(Default)]
pub struct Unclaimed {
    /// Case files that are hidden or behind a link, and have a snapshot all the same.
    pub unwalked: Vec<(Entry, PathBuf)>,
    /// By their real paths, since roots or links can lead to one snapshot twice.
    stale: BTreeMap<PathBuf, Stale>,
    /// The files that case files reach through links.
    linked: HashSet<PathBuf>,
    presences: Presences,
}

impl Unclaimed {
    pub fn find(layouts: &[Layout<'_>], claims: &mut Claims) -> Result<Self> {
        let mut found = Self::default();
        for (index, layout) in layouts.iter().enumerate() {
            for path in found.snapshots(layout, claims)? {
                let header =
                    Header::read(&path).with_context(|| format!("cannot read {}", shown(&path)))?;
                if let Some(file) = unwalked_case(layout, &path, &header) {
                    let mut entry = Entry::at(file, index);
                    claims.claim_for(&mut entry, &path);
                    found.linked.insert(real(&path));
                    found.unwalked.push((entry, path));
                } else if let Some(stale) = found.as_stale(layout, path, header) {
                    found.add(stale)?;
                }
            }
        }
        found
            .stale
            .retain(|real, stale| !claims.holds(&stale.path) && !found.linked.contains(real));
        Ok(found)
    }

    /// The stale snapshots, in path order.
    pub fn stale(self) -> Vec<Stale> {
        self.stale.into_values().collect()
    }

    fn add(&mut self, stale: Stale) -> Result<()> {
        let key = with_real_parent(&absolute(&stale.path)?);
        if self
            .stale
            .get(&key)
            .is_none_or(|first| stale.is_gone && !first.is_gone)
        {
            self.stale.insert(key, stale);
        }
        Ok(())
    }

    /// The unclaimed `.snap` files that stand for files under the root, hidden and linked ones too.
    fn snapshots(&mut self, layout: &Layout<'_>, claims: &Claims) -> Result<Vec<PathBuf>> {
        if !(layout.root.is_folder && layout.folder.is_dir()) {
            return Ok(Vec::new());
        }
        let (mut unclaimed, mut link_depth) = (Vec::new(), None);
        for entry in WalkDir::new(&layout.folder).min_depth(1).follow_links(true) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(&layout.folder);
                    match error.io_error() {
                        Some(cause) if cause.kind() != NotFound => {
                            bail!(
                                "cannot look for stale snapshots in {}: {cause}",
                                shown(path)
                            )
                        }
                        // Snapshots on a drive that is not mounted would otherwise go unchecked.
                        Some(_) if path.is_symlink() => self.add(broken_link(layout, path))?,
                        // A loop of links, or a file that has just gone.
                        _ => {}
                    }
                    continue;
                }
            };
            link_depth = link_depth.filter(|&depth| depth < entry.depth());
            link_depth = link_depth.or(entry.path_is_symlink().then(|| entry.depth()));
            if !entry.file_type().is_file() || entry.path().extension() != Some(EXTENSION.as_ref())
            {
                continue;
            }
            if !claims.holds(entry.path()) {
                unclaimed.push(entry.into_path());
            } else if link_depth.is_some() {
                self.linked.insert(real(entry.path()));
            }
        }
        unclaimed.sort();
        Ok(unclaimed)
    }

    /// `None` if the snapshot is another test's or corpus's, or is someone's copy.
    fn as_stale(&mut self, layout: &Layout<'_>, path: PathBuf, header: Header) -> Option<Stale> {
        let input_file = header.input_file?;
        // Another test that reads TOML files names its snapshots after itself too.
        if header.has_source && Path::new(&input_file).file_stem() != path.file_stem() {
            return None;
        }
        let file = match layout.named(&path, &input_file) {
            Named::Ours(file) => Some(file),
            Named::Theirs(_) => return None,
            Named::Lost => None,
        };
        let is_in_place = file
            .as_ref()
            .is_some_and(|file| layout.place_in_corpus(file) == path);
        let is_plain = || !path.is_symlink() && Root::folder_at(&layout.folder).reaches(&path);
        let presence = file
            .as_ref()
            .map(|file| self.presences.of(file, &layout.corpus));
        let is_gone = is_in_place && matches!(presence, Some(Presence::Gone));
        let what = match presence {
            _ if !is_in_place && !is_plain() => return None,
            None => "is not in this corpus, and cannot be found",
            _ if is_gone => "is gone",
            Some(Presence::Gone) => "is gone, and the snapshot has been moved",
            Some(Presence::Unknown) => "is gone or out of reach",
            Some(Presence::Present) => "has its snapshot under another name",
        };
        Some(Stale {
            reason: format!("{} {what}", printable(&input_file)),
            is_gone,
            top: layout.top.clone(),
            pending: file.and_then(|file| pending(layout, &path, &file)),
            input_file,
            path,
        })
    }
}

fn broken_link(layout: &Layout<'_>, path: &Path) -> Stale {
    Stale {
        path: path.to_owned(),
        input_file: String::new(),
        reason: "it is a broken link".to_owned(),
        is_gone: false,
        top: layout.top.clone(),
        pending: None,
    }
}

/// The case file that a snapshot stands for, if there is one where the walk does not go.
fn unwalked_case(layout: &Layout<'_>, snapshot: &Path, header: &Header) -> Option<PathBuf> {
    let case = layout
        .root
        .path
        .join(snapshot.strip_prefix(&layout.folder).ok()?);
    let spelt = header
        .input_file
        .as_ref()
        .and_then(|file| Path::new(file).extension());
    let extensions = spelt.into_iter().chain([CASE_EXTENSION.as_ref()]);
    let mut files = extensions.map(|extension| case.with_extension(extension));
    files.find(|file| {
        file.symlink_metadata().is_ok() && !file.is_dir() && !layout.root.reaches(file)
    })
}
