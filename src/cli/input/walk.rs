//! Finds the files under the roots, in path order.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use smallvec::SmallVec;
use walkdir::cursor::Cursor;

use super::root::{Root, has_extension};

/// A file that the walk came to.
pub struct Entry {
    /// Inline if short. Memory that one thread allocates is slow for another to read and free.
    path: SmallVec<[u8; 96]>,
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
    pub fn path(&self) -> &Path {
        Path::new(OsStr::from_bytes(&self.path))
    }

    /// Whether this is a case file, readable or not, as opposed to a folder.
    pub fn is_file(&self) -> bool {
        !matches!(self.snag, Some(Snag::LinkToFolder | Snag::Unlisted(_)))
    }

    /// The path below the root's folder.
    pub fn relative(&self) -> &Path {
        let below = self.path.get(self.relative..).unwrap_or_default();
        Path::new(OsStr::from_bytes(below.strip_prefix(b"/").unwrap_or(below)))
    }
}

/// Each root that is a file, and every file with `extension` under each that is a folder.
pub fn walk<'a>(roots: &'a [Root], extension: &'a str) -> impl Iterator<Item = Entry> + 'a {
    roots.iter().enumerate().flat_map(move |(index, root)| {
        let relative = root.folder().as_os_str().len();
        let entry = move |path: &Path, snag: Option<Snag>| Entry {
            path: SmallVec::from_slice(path.as_os_str().as_bytes()),
            root: index,
            relative,
            snag,
        };
        let alone = (!root.is_folder).then(|| entry(&root.path, inspect(&root.path)));
        let sorted = || {
            Cursor::builder()
                .min_depth(1)
                .sort_by_file_name()
                .build(&root.path)
        };
        let mut cursor = root.is_folder.then(sorted);
        let below = std::iter::from_fn(move || next_below(cursor.as_mut()?, extension, entry));
        alone.into_iter().chain(below)
    })
}

fn next_below(
    cursor: &mut Cursor,
    extension: &str,
    entry: impl Fn(&Path, Option<Snag>) -> Entry,
) -> Option<Entry> {
    loop {
        let found = match cursor.next()? {
            Ok(found) => found.into_dir_entry(),
            Err(error) => {
                let cause = error
                    .io_error()
                    .map_or(error.to_string(), |e| e.to_string());
                return Some(entry(
                    error.path().unwrap_or(Path::new("")),
                    Some(Snag::Unlisted(cause)),
                ));
            }
        };
        let (path, kind, is_hidden) = (found.path(), found.file_type(), found.is_hidden());
        if kind.is_dir() && is_hidden {
            cursor.skip_current_dir();
        } else if !kind.is_dir() && !is_hidden {
            // The listing tells a plain file, which saves a system call on nearly every entry.
            let snag = if kind.is_file() { None } else { inspect(path) };
            if has_extension(path, extension) || matches!(snag, Some(Snag::LinkToFolder)) {
                return Some(entry(path, snag));
            }
        }
    }
}

fn inspect(path: &Path) -> Option<Snag> {
    match path.metadata() {
        Ok(target) if target.is_file() => None,
        Ok(target) if target.is_dir() => Some(Snag::LinkToFolder),
        Ok(_) => Some(Snag::Unreadable("it is not a regular file".to_owned())),
        Err(error) => Some(Snag::Unreadable(format!("its link is broken: {error}"))),
    }
}
