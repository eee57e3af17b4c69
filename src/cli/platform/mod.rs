//! The only code that knows the operating system.

pub mod files;
pub mod process;
