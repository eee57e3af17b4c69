//! Counts what happened in a run, for its summary and its exit code.

/// Something that is counted.
#[derive(Clone, Copy)]
pub enum Count {
    Files,
    Ok,
    Mismatch,
    Error,
    /// Cases that no judge would set.
    Skipped,
    SkippedLinks,
    /// Snapshots that hold the present result.
    Matching,
    Changed,
    Missing,
    Stale,
    /// Stale snapshots that `bless` was not told to delete.
    Kept,
    Pruned,
    Written,
    Unchanged,
    Unwritten,
    /// Runs of someone's solution.
    Trials,
    Rejected,
}

const COUNTS: usize = Count::Rejected as usize + 1;

#[derive(Default)]
pub struct Tally([u64; COUNTS]);

impl Tally {
    pub fn add(&mut self, count: Count, number: u64) {
        self.0[count as usize] += number;
    }

    pub fn get(&self, count: Count) -> u64 {
        self.0[count as usize]
    }

    pub fn merge(&mut self, other: &Self) {
        for (total, more) in self.0.iter_mut().zip(other.0) {
            *total += more;
        }
    }

    pub fn cases(&self) -> u64 {
        self.get(Count::Ok) + self.get(Count::Mismatch) + self.get(Count::Error)
    }

    pub fn exit_code(&self) -> u8 {
        use Count::{Changed, Error, Mismatch, Missing, Rejected, Stale};
        let failures = [Mismatch, Error, Changed, Missing, Stale, Rejected];
        if self.get(Count::Unwritten) > 0 {
            return 2;
        }
        failures.iter().any(|&count| self.get(count) > 0).into()
    }

    /// `3 cases in 2 files: 2 ok, 1 error`, and whatever else was counted.
    pub fn summary(&self) -> String {
        let groups: [&[(Count, &str, &str)]; 3] = [
            &[
                (Count::Ok, "ok", "ok"),
                (Count::Mismatch, "mismatch", "mismatches"),
                (Count::Error, "error", "errors"),
            ],
            &[
                (Count::Skipped, "case skipped", "cases skipped"),
                (Count::SkippedLinks, "link skipped", "links skipped"),
            ],
            &[
                (
                    Count::Matching,
                    "snapshot up to date",
                    "snapshots up to date",
                ),
                (Count::Changed, "snapshot changed", "snapshots changed"),
                (Count::Missing, "snapshot missing", "snapshots missing"),
                (Count::Stale, "snapshot stale", "snapshots stale"),
                (Count::Written, "file written", "files written"),
                (Count::Unchanged, "file unchanged", "files unchanged"),
                (Count::Unwritten, "file not written", "files not written"),
                (
                    Count::Pruned,
                    "stale snapshot deleted",
                    "stale snapshots deleted",
                ),
                (Count::Kept, "stale snapshot kept", "stale snapshots kept"),
            ],
        ];
        let phrase = |&(count, one, many): &(Count, &str, &str)| match self.get(count) {
            0 => None,
            1 => Some(format!("1 {one}")),
            number => Some(format!("{number} {many}")),
        };
        let groups = groups.map(|group| group.iter().filter_map(phrase).collect::<Vec<_>>());
        let groups: Vec<_> = groups
            .iter()
            .filter(|g| !g.is_empty())
            .map(|g| g.join(", "))
            .collect();
        let cases = counted(self.cases(), "case");
        let files = counted(self.get(Count::Files), "file");
        format!("{cases} in {files}: {}", groups.join("; "))
    }
}

/// `1 case`, `2 cases`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
