//! Finds the snapshot folder that belongs to each root.

use std::io;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

use crate::input::{Entry, Root};
use crate::output::Mirror;
use crate::printable::shown;

pub const EXTENSION: &str = "snap";

/// Where the snapshots of a run are.
pub struct Layout {
    pub mirror: Mirror,
    pub(super) homes: Vec<Home>,
    is_chosen: bool,
}

/// One root's place among the snapshots.
pub(super) struct Home {
    pub root: Root,
    /// The whole corpus's snapshot folder.
    pub top: PathBuf,
    /// The folder, at or below `top`, that stands for the root's.
    pub folder: PathBuf,
    /// The parent of `top`, which `input_file` headers start from.
    pub project: PathBuf,
    /// The root's folder, as such a header gives it.
    from_project: PathBuf,
}

impl Layout {
    /// `chosen` is the folder given with `--snapshots`.
    pub fn new(roots: &[Root], chosen: Option<&Path>) -> Result<Self> {
        let homes: Result<Vec<_>> = roots.iter().map(|root| Home::new(root, chosen)).collect();
        let homes = homes?;
        let folders = homes.iter().map(|home| home.folder.clone()).collect();
        let mirror = Mirror::new(folders, EXTENSION);
        Ok(Self {
            mirror,
            homes,
            is_chosen: chosen.is_some(),
        })
    }

    /// The case file, other than `entry`, that a snapshot with this `input_file` header locks. With
    /// `--snapshots`, names depend on the folder given, so two runs can want the same one.
    pub fn other_owner(&self, entry: &Entry, input_file: Option<&str>) -> Option<PathBuf> {
        let named = self.homes[entry.root]
            .project
            .join(input_file.filter(|_| self.is_chosen)?);
        let named = named.canonicalize().ok()?;
        (named != entry.path().canonicalize().ok()?).then_some(named)
    }

    /// What the header of this case file's snapshot calls it.
    pub fn input_file(&self, entry: &Entry) -> PathBuf {
        self.homes[entry.root].from_project.join(entry.relative())
    }
}

impl Home {
    fn new(root: &Root, chosen: Option<&Path>) -> Result<Self> {
        let cases = absolute(root.folder())?;
        let is_corpus = |folder: &&Path| folder.ends_with(Root::DEFAULT);
        let corpus = cases.ancestors().find(is_corpus);
        let beside_corpus = corpus.map(|corpus| corpus.with_file_name("snapshots"));
        let top = chosen.map(absolute).transpose()?.or(beside_corpus);
        let top = top.with_context(|| {
            format!(
                "{} is in no folder named `corpus`, so its snapshots have no place\n\
                 help: give them one with --snapshots DIR, or keep the cases in `corpus`",
                shown(&root.path)
            )
        })?;
        let project = top.parent().unwrap_or(&top).to_owned();
        let below = cases.strip_prefix(corpus.unwrap_or(&cases))?;

        // Messages name snapshots in the way that the user named the cases.
        let top = match chosen {
            Some(chosen) => chosen.to_owned(),
            None if root.path.is_relative() => relative(&top, &std::env::current_dir()?),
            None => top,
        };
        Ok(Self {
            root: root.clone(),
            folder: top.join(below),
            top,
            from_project: relative(&cases, &project),
            project,
        })
    }
}

/// The absolute path with no `..` in it. Links keep their names, so that `corpus` may be one.
fn absolute(path: &Path) -> io::Result<PathBuf> {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path))?.components() {
        whole.push(part);
        if part == Component::ParentDir {
            whole = whole.canonicalize()?;
        }
    }
    Ok(whole)
}

/// `.` and not an empty path for `from` itself, since an empty path names no folder.
fn relative(path: &Path, from: &Path) -> PathBuf {
    match pathdiff::diff_paths(path, from) {
        Some(steps) if steps.as_os_str().is_empty() => ".".into(),
        steps => steps.unwrap_or_else(|| path.to_owned()),
    }
}
