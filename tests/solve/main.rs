//! The real binary in temporary projects, one file to a feature, and the shipped corpus.

mod check_and_bless;
mod convert;
mod corpus;
mod docs;
mod faults;
mod judge;
mod limits;
mod ordinary_files;
mod project;
#[path = "../../src/core/tests/core/reference.rs"]
mod reference;
mod refusals;
mod run;
#[path = "../../src/core/tests/core/samples.rs"]
mod samples;
mod show;
mod solutions;
mod walk;
mod wrong_solutions;
