//! Pairs missing snapshots with stale ones, where a case file was renamed.

use std::collections::{HashMap, VecDeque};
use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Stale, format};
use crate::batch::Spool;
use crate::input;

/// The case files that had no snapshot, in path order.
pub struct Missing {
    /// Each case file, its snapshot, and the digest of its results.
    files: Vec<(PathBuf, PathBuf, u128)>,
    bodies: Spool<String>,
}

/// A case file that had no snapshot.
pub struct New<'a> {
    pub file: &'a Path,
    pub snapshot: &'a Path,
    /// The stale snapshot that was its own before a rename.
    pub old: Option<&'a Stale>,
    /// The old results and the new, if they differ.
    pub bodies: Option<(&'a str, &'a str)>,
}

impl Missing {
    pub fn new() -> Self {
        Self {
            files: Vec::new(),
            bodies: Spool::new(),
        }
    }

    pub fn push(&mut self, file: PathBuf, snapshot: PathBuf, body: &String) -> Result<()> {
        self.files.push((file, snapshot, format::digest(body)));
        self.bodies.push(body)
    }

    /// Gives `visit` each of the files, and returns the stale snapshots that are none of theirs.
    pub fn pair(
        mut self,
        stale: Vec<Stale>,
        mut visit: impl FnMut(New<'_>) -> Result<()>,
    ) -> Result<Vec<Stale>> {
        let wanted = Vec::from_iter(
            self.files
                .iter()
                .map(|(_, path, digest)| (*digest, name(path))),
        );
        let offer = |stale: &Stale| {
            Some((
                format::digest(&body(stale.is_gone.then_some(&stale.path)?)?),
                name(&stale.path),
            ))
        };
        let offered = Vec::from_iter(stale.iter().filter(|_| !wanted.is_empty()).map(offer));
        let mut pairing = Pairing {
            partners: vec![None; wanted.len()],
            is_taken: vec![false; stale.len()],
            wanted,
            offered,
        };
        pairing.pair_by(|(digest, name)| (*digest, name.clone()));
        pairing.pair_by(|(digest, _)| *digest);
        pairing.pair_by(|(_, name)| name.clone());
        pairing.prefer_names();

        let files = self.files.iter().zip(&pairing.partners);
        for (((file, snapshot, digest), partner), new) in files.zip(self.bodies.items()?) {
            let differs = partner.filter(|&partner| {
                pairing.offered[partner]
                    .as_ref()
                    .is_some_and(|offer| offer.0 != *digest)
            });
            let old = differs.and_then(|partner| body(&stale[partner].path));
            let new = new?;
            visit(New {
                file,
                snapshot,
                old: partner.map(|partner| &stale[partner]),
                bodies: old.as_deref().map(|old| (old, &*new)),
            })?;
        }
        let left = stale
            .into_iter()
            .zip(pairing.is_taken)
            .filter(|(_, is_taken)| !is_taken);
        Ok(left.map(|(stale, _)| stale).collect())
    }
}

/// The digest of a snapshot's results, and its file name.
type Traits = (u128, OsString);

/// Missing snapshots and stale ones, by their indices. A stale one that may still be needed offers nothing.
struct Pairing {
    wanted: Vec<Traits>,
    offered: Vec<Option<Traits>>,
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairing {
    /// Pairs those that are left and have the same key, in order.
    fn pair_by<K: Eq + Hash>(&mut self, key: impl Fn(&Traits) -> K) {
        let mut free: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (index, offer) in self.offered.iter().enumerate() {
            if let Some(offer) = offer.as_ref().filter(|_| !self.is_taken[index]) {
                free.entry(key(offer)).or_default().push_back(index);
            }
        }
        for (wanted, partner) in self.wanted.iter().zip(&mut self.partners) {
            if partner.is_none() {
                *partner = free.get_mut(&key(wanted)).and_then(VecDeque::pop_front);
                if let Some(index) = *partner {
                    self.is_taken[index] = true;
                }
            }
        }
    }

    /// Many cases have the same results, so those alone must not hide a change from a stale snapshot
    /// that has the same name and would be left over.
    fn prefer_names(&mut self) {
        let offers = self.offered.iter().zip(&self.is_taken);
        let left = offers.filter_map(|(offer, &is_taken)| offer.as_ref().filter(|_| !is_taken));
        let mut left: HashMap<&OsString, usize> =
            left.fold(HashMap::new(), |mut counts, (_, name)| {
                *counts.entry(name).or_default() += 1;
                counts
            });
        for ((_, name), partner) in self.wanted.iter().zip(&mut self.partners) {
            if let Some(index) = *partner
                && self.offered[index]
                    .as_ref()
                    .is_some_and(|offer| offer.1 != *name)
                && let Some(count @ 1..) = left.get_mut(name)
            {
                (*count, *partner, self.is_taken[index]) = (*count - 1, None, false);
            }
        }
        self.pair_by(|(_, name)| name.clone());
    }
}

fn name(snapshot: &Path) -> OsString {
    snapshot.file_name().unwrap_or_default().to_owned()
}

/// The body of the snapshot at `path`, if it is one that insta takes.
fn body(path: &Path) -> Option<String> {
    let mut text = String::from_utf8(input::read(path, format::MAX_SNAPSHOT).ok()?).ok()?;
    let parts = format::parse(&text).ok().filter(|parts| parts.has_yaml)?;
    text.drain(..text.len() - parts.body.len());
    Some(text)
}
