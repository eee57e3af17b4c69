//! Puts outcomes into words, and gets those to the user.

mod console;
pub mod diagnostic;
pub mod diff;
pub mod json;
pub mod style;
mod tally;
pub mod text;

pub use console::{ClosedPipe, Console};
pub use tally::{Count, Tally, counted};

/// What a worker has to say about a stretch of files. `T` is whatever the command wants back.
pub struct Report<T = ()> {
    /// For standard output.
    pub out: Vec<u8>,
    /// For standard error, each with the length of `out` that it comes after.
    pub notes: Vec<(usize, String)>,
    pub tally: Tally,
    pub found: Vec<T>,
}

impl<T> Default for Report<T> {
    fn default() -> Self {
        Self {
            out: Vec::new(),
            notes: Vec::new(),
            tally: Tally::default(),
            found: Vec::new(),
        }
    }
}

impl<T> Report<T> {
    /// Says why a file was not written. The run goes on, and ends with exit code 2.
    pub fn unwritten(&mut self, why: &str) {
        self.note(Count::Unwritten, diagnostic::line(why));
    }

    /// Counts one thing, and says something about it.
    pub fn note(&mut self, count: Count, text: String) {
        self.tally.add(count, 1);
        self.notes.push((self.out.len(), text));
    }
}
