//! Which files a run comes to.

use insta::assert_snapshot;

use crate::project::{BOARD, Project};

#[test]
fn hidden_files_links_loops_and_pipes() {
    let project = Project::new();
    let files = [
        "a.toml",
        "B.ToMl",
        "deep/er/c.toml",
        "d.toml/e.toml",
        ".f.toml",
        ".git/g.toml",
        "h.txt",
        "../far/i.toml",
    ];
    for file in files {
        project.write(format!("corpus/{file}"), BOARD);
    }
    project.link("corpus/link.toml", "../far/i.toml");
    project.link("corpus/far", "../far");
    project.link("corpus/deep/loop", "..");
    project.link("corpus/dangling.toml", "nowhere");
    project.link("corpus/dangling.txt", "nowhere");
    project.link("corpus/zero.toml", "/dev/zero");
    project.sh("mkfifo corpus/pipe.toml").exits(0);
    assert_snapshot!(project.solve("--format json"));

    let files = |line: &str| {
        project
            .solve(&format!("--format json {line}"))
            .column("file")
    };
    assert_eq!(files("corpus/far"), "corpus/far/i.toml");
    assert_eq!(
        files("corpus/.git corpus/.f.toml"),
        "corpus/.f.toml corpus/.git/g.toml"
    );
    project
        .solve("corpus/pipe.toml corpus/dangling.toml")
        .exits(1)
        .says("2 errors");
    project.link("self.toml", "self.toml");
    project
        .solve("self.toml")
        .exits(1)
        .says("its link is broken");
}

#[test]
fn overlapping_paths_give_each_file_once() {
    let project = Project::with(&[
        ("a/x/1.toml", BOARD),
        ("a/.h/2.toml", BOARD),
        ("b.toml", BOARD),
    ]);
    let output = project
        .solve("--format json b.toml a/x/1.toml a/x a a/.h b.toml")
        .exits(0);
    assert_eq!(output.column("file"), "a/x/1.toml a/.h/2.toml b.toml");
}

#[test]
fn many_folders_need_few_open_files() {
    let project = Project::new();
    for folder in 0..600 {
        project.write(format!("corpus/{folder}/a.toml"), BOARD);
    }
    project
        .sh("ulimit -n 32; $SOLVE -j2 --out out")
        .exits(0)
        .says("600 files written");
}
