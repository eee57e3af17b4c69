//! Names each input file's counterpart in another tree of the same shape.

use std::collections::HashMap;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use crate::input::{Entry, Root, Snag};
use crate::printable::shown;

/// The one naming function, for snapshots, `.out` files and imported cases alike.
pub struct Mirror {
    /// For each root, the folder that stands for it.
    folders: Vec<PathBuf>,
    extension: &'static str,
}

impl Mirror {
    pub fn new(folders: Vec<PathBuf>, extension: &'static str) -> Self {
        Self { folders, extension }
    }

    /// Mirrors every root in the same folder.
    pub fn into_folder(folder: &Path, roots: &[Root], extension: &'static str) -> Self {
        Self::new(vec![folder.to_owned(); roots.len()], extension)
    }

    pub fn path(&self, entry: &Entry) -> PathBuf {
        let folder = self.folders[entry.root].as_os_str().as_encoded_bytes();
        let relative = entry.relative().as_os_str().as_encoded_bytes();
        // On bytes, since `Path`'s own methods parse the whole path again at each step.
        let dot = memchr::memrchr(b'.', relative).filter(|&dot| dot > 0);
        let stem = &relative[..dot.unwrap_or(relative.len())];
        let slash: &[u8] = if folder.ends_with(b"/") { b"" } else { b"/" };
        OsString::from_vec([folder, slash, stem, b".", self.extension.as_bytes()].concat()).into()
    }

    /// Marks each entry whose counterpart is already an earlier entry's.
    pub fn guard<'a>(
        &'a self,
        entries: impl Iterator<Item = Entry> + 'a,
        usual_extension: &'a str,
    ) -> impl Iterator<Item = Entry> + 'a {
        let mut taken: HashMap<PathBuf, PathBuf> = HashMap::new();
        entries.map(move |mut entry| {
            // Under one root, only `a.TOML` can take the name that `a.toml` wants, and capitals
            // sort first. So a tidy corpus needs no record of its files, however many they are.
            let name = entry.path().as_os_str().as_encoded_bytes();
            let may_take = self.folders.len() > 1 || !name.ends_with(usual_extension.as_bytes());
            if entry.is_file() && (may_take || !taken.is_empty()) {
                let path = self.path(&entry);
                if let Some(first) = taken.get(&path) {
                    entry.snag = Some(Snag::Clash(first.clone()));
                } else if may_take {
                    taken.insert(path, entry.path().to_owned());
                }
            }
            entry
        })
    }
}

/// Says that two inputs, already printable, want the same output.
pub fn clash(first: &str, second: &str, output: &Path) -> String {
    format!(
        "{first} and {second} would share the name {}; rename one of them",
        shown(output)
    )
}
