//! The real binary in temporary projects, one file to a feature, and the shipped corpus.

mod check_and_bless;
mod convert;
mod corpus;
mod docs;
mod faults;
mod histories;
mod judge;
mod limits;
mod ordinary_files;
mod output_folders;
mod project;
mod reader;
#[path = "../../src/core/tests/core/reference.rs"]
mod reference;
mod refusals;
mod run;
#[path = "../../src/core/tests/core/samples.rs"]
mod samples;
mod show;
mod snapshot_owners;
mod solutions;
mod version_1;
mod walk;
mod wrong_solutions;
