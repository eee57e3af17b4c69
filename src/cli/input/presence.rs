//! Tells a case file that was deleted from one that is only out of reach.

use std::collections::HashMap;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};

use super::{Root, is_case_file, walk};
use crate::printable::shown;

/// Whether a case file is still there.
#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Present,
    Gone,
    /// It was not found, but its corpus or linked folder has no case at all, or cannot be read. A
    /// drive that is not mounted looks like that.
    Unknown,
}

impl Presence {
    /// Why the output of a case file whose presence is unknown is not deleted.
    pub fn doubt(file: &Path) -> String {
        format!("belongs to {}, which may only be out of reach", shown(file))
    }
}

/// Answers for many files, and searches each folder for a case only once.
#[derive(Default)]
pub struct Presences {
    has_case: HashMap<PathBuf, bool>,
}

impl Presences {
    /// What became of `file`, which lay under the folder `corpus`.
    pub fn of(&mut self, file: &Path, corpus: &Path) -> Presence {
        match file.symlink_metadata().map_err(|error| error.kind()) {
            Ok(_) => return Presence::Present,
            Err(NotFound | NotADirectory) => {}
            Err(_) => return Presence::Unknown,
        }
        let mut between = file.ancestors().take_while(|&folder| folder != corpus);
        let folder = between.find(|folder| folder.is_symlink()).unwrap_or(corpus);
        let has_case = self.has_case.entry(folder.to_owned()).or_insert_with(|| {
            let root = [Root::folder_at(folder)];
            walk(&root, is_case_file).any(|entry| entry.obstacle.is_none())
        });
        match has_case {
            true => Presence::Gone,
            false => Presence::Unknown,
        }
    }
}
