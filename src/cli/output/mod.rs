//! Naming the files that a command writes, and writing them.

mod case_file;
mod mirror;
mod write;

pub use case_file::NewCaseFile;
pub use mirror::{Mirror, clash};
pub use write::{Existing, Writer};
