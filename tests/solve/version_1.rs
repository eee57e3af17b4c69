//! Case files and snapshots as version 1 of both formats stored them. They must open unchanged.

use crate::corpus::cargo_test;
use crate::project::{Project, shipped};

#[test]
fn its_files_pass_and_need_no_rewriting() {
    let project = Project::new();
    let stored = shipped("tests/version-1");
    for file in project.files(&stored) {
        project.write(&file, project.read(format!("{stored}/{file}")));
    }
    let before = project.contents(".");
    project.solve("corpus/").exits(0);
    project
        .solve("check")
        .exits(0)
        .says("7 snapshots up to date");
    project.solve("bless --prune").exits(0);
    cargo_test(&project, "no").exits(0);
    assert_eq!(project.contents("."), before);
}
