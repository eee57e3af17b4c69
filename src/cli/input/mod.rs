//! Finding files, reading them, and placing a byte in them by line and column.

mod read;
mod root;
mod source;
mod walk;

pub use read::{MAX_TEXT, Reader};
pub use root::{Root, has_extension};
pub use source::Source;
pub use walk::{Entry, Snag, walk};

/// How case files' names end, in any letter case.
pub const CASE_EXTENSION: &str = "toml";
