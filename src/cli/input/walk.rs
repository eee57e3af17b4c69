//! Finds the files under the roots, in path order.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::root::{Root, has_extension, is_hidden};

/// A file that the walk came to.
pub struct Entry {
    pub path: PathBuf,
    /// The index of the root that it is under.
    pub root: usize,
    /// Where the part of `path` below the root's folder starts.
    relative: usize,
    pub snag: Option<Snag>,
}

/// Why an entry is not to be read.
pub enum Snag {
    LinkToFolder,
    Unreadable(String),
    /// A folder that cannot be listed. It has no counterpart in any other tree.
    Unlisted(String),
    /// Its output would have the same name as that of this earlier file.
    Clash(PathBuf),
}

impl Entry {
    /// Whether this is a case file, readable or not, as opposed to a folder.
    pub fn is_file(&self) -> bool {
        !matches!(self.snag, Some(Snag::LinkToFolder | Snag::Unlisted(_)))
    }

    /// The path below the root's folder.
    pub fn relative(&self) -> &Path {
        let bytes = self.path.as_os_str().as_bytes();
        let below = bytes.get(self.relative..).unwrap_or_default();
        Path::new(OsStr::from_bytes(below.strip_prefix(b"/").unwrap_or(below)))
    }
}

/// Each root that is a file, and every file with `extension` under each that is a folder.
pub fn walk<'a>(roots: &'a [Root], extension: &'a str) -> impl Iterator<Item = Entry> + 'a {
    roots.iter().enumerate().flat_map(move |(index, root)| {
        let entry = move |path: PathBuf, snag: Option<Snag>| Entry {
            path,
            root: index,
            relative: root.folder().as_os_str().len(),
            snag,
        };
        let alone = (!root.is_folder).then(|| entry(root.path.clone(), inspect(&root.path)));
        let below = root.is_folder.then(|| {
            let sorted = WalkDir::new(&root.path).sort_by_file_name().into_iter();
            sorted.filter_entry(|found| found.depth() == 0 || !is_hidden(found.file_name()))
        });
        let below = below
            .into_iter()
            .flatten()
            .filter_map(move |found| match found {
                Ok(found) => classify(found, extension).map(|(path, snag)| entry(path, snag)),
                Err(error) => {
                    let cause = error
                        .io_error()
                        .map_or(error.to_string(), |e| e.to_string());
                    let path = error.path().unwrap_or(&root.path).to_owned();
                    Some(entry(path, Some(Snag::Unlisted(cause))))
                }
            });
        alone.into_iter().chain(below)
    })
}

fn classify(found: DirEntry, extension: &str) -> Option<(PathBuf, Option<Snag>)> {
    let kind = found.file_type();
    if kind.is_dir() || found.depth() == 0 {
        return None;
    }
    // The listing tells a plain file, which saves a system call on nearly every entry.
    let snag = if kind.is_file() {
        None
    } else {
        inspect(found.path())
    };
    let wanted = has_extension(found.path(), extension) || matches!(snag, Some(Snag::LinkToFolder));
    wanted.then(|| (found.into_path(), snag))
}

fn inspect(path: &Path) -> Option<Snag> {
    match path.metadata() {
        Ok(target) if target.is_file() => None,
        Ok(target) if target.is_dir() => Some(Snag::LinkToFolder),
        Ok(_) => Some(Snag::Unreadable("it is not a regular file".to_owned())),
        Err(error) => Some(Snag::Unreadable(format!("its link is broken: {error}"))),
    }
}
