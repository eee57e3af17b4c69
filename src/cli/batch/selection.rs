//! The cases that `--case` picks.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail};

use crate::case::Outcome;
use crate::printable::{printable, quote};

/// A message offers this many names.
const NEAREST: usize = 5;

/// Only this much of a name counts toward how near it is.
const COMPARED: usize = 64;

/// Some names, and how near the cases so far have come to each. With no name, it picks every case.
#[derive(Default)]
pub struct Selection(Vec<(String, Mutex<Nearest>)>);

/// Names by their distance from the wanted one. `None` once that has been found.
type Nearest = Option<BTreeSet<(usize, String)>>;

impl Selection {
    pub fn new(names: &[String]) -> Self {
        Self(
            names
                .iter()
                .map(|name| (name.clone(), Mutex::new(Some(BTreeSet::new()))))
                .collect(),
        )
    }

    pub fn is_everything(&self) -> bool {
        self.0.is_empty()
    }

    /// Starts on a file's outcomes.
    pub fn picker(&self) -> Picker<'_> {
        Picker {
            selection: self,
            fault: None,
            has_picked: false,
        }
    }

    /// A name is also picked by the way in which messages print it.
    pub fn picks(&self, name: Option<&str>) -> bool {
        let Some(name) = name.filter(|_| !self.is_everything()) else {
            return self.is_everything();
        };
        let mut is_picked = false;
        for (wanted, nearest) in &self.0 {
            let mut nearest = lock(nearest);
            if wanted == name || *wanted == printable(name) {
                (is_picked, *nearest) = (true, None);
            } else if let Some(nearest) = &mut *nearest {
                let [a, b] = [wanted, name]
                    .map(|text| text[..text.floor_char_boundary(COMPARED)].to_lowercase());
                nearest.insert((strsim::levenshtein(&a, &b), quote(name)));
                if nearest.len() > NEAREST {
                    nearest.pop_last();
                }
            }
        }
        is_picked
    }

    /// Refuses a run in which a name picked nothing.
    pub fn ensure_found(&self) -> Result<()> {
        for (wanted, nearest) in &self.0 {
            let Some(nearest) = &*lock(nearest) else {
                continue;
            };
            let names = Vec::from_iter(nearest.iter().map(|(_, name)| name.as_str())).join(", ");
            match names.is_empty() {
                true => bail!(
                    "no case is named {}; none has a name, so leave --case out",
                    quote(wanted)
                ),
                false => bail!(
                    "no case is named {}; the nearest are {names}",
                    quote(wanted)
                ),
            }
        }
        Ok(())
    }
}

/// Picks among one file's outcomes. A fault that belongs to no case may bear on the picked ones, so
/// it comes with them.
pub struct Picker<'a> {
    selection: &'a Selection,
    /// The first such fault, while no case has been picked.
    fault: Option<Outcome>,
    has_picked: bool,
}

impl Picker<'_> {
    /// What is to be reported, now that `outcome` has come.
    pub fn pick(&mut self, outcome: Outcome) -> impl Iterator<Item = Outcome> + use<> {
        let is_in_no_case = outcome.is_in_no_case();
        let (mut fault, mut picked) = (None, None);
        if self.selection.picks(outcome.name()) || (is_in_no_case && self.has_picked) {
            (fault, picked, self.has_picked) = (self.fault.take(), Some(outcome), true);
        } else if is_in_no_case {
            self.fault.get_or_insert(outcome);
        }
        fault.into_iter().chain(picked)
    }
}

fn lock(nearest: &Mutex<Nearest>) -> MutexGuard<'_, Nearest> {
    nearest.lock().unwrap_or_else(PoisonError::into_inner)
}
