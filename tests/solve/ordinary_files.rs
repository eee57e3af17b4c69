//! Files as people save and type them give the clean file's result.

use crate::project::{BOARD, Project, named};
use crate::samples::published;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

fn variants(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    vec![
        format!("\u{feff}{text}").into(),
        utf16(&crlf, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        crlf.into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\t").into(),
        text.replace(' ', "\u{a0}").into(),
        text.replace('\n', "  \n    ").into(),
        text.replace('\n', "\n\u{a0}\u{a0}").into(),
        format!("\n{}", text.replace('\n', "\n\n")).into(),
        text.trim_end().into(),
        text.replace('\'', "’").into(),
        text.replace("\"L\"", "“left”").into(),
    ]
}

#[test]
fn case_files() {
    let cube = format!(
        "moves = \"R U'\"\ncube = \"\"\"\n{}\"\"\"\n",
        "1 2 3\n456\nw y G\n".repeat(6)
    );
    let project = Project::new();
    for clean in [BOARD.to_owned(), named("a", BOARD) + &named("b", &cube)] {
        project.write("a.toml", &clean);
        let expected = project.solve("a.toml").exits(0).out;
        for variant in variants(&clean) {
            project.write("a.toml", variant);
            assert_eq!(project.solve("a.toml").exits(0).out, expected);
        }
    }
}

#[test]
fn judge_text() {
    let project = Project::new();
    for (input, output) in published() {
        for variant in variants(&input) {
            assert_eq!(project.pipe(variant, "judge").exits(0).out, output);
        }
    }
}

#[test]
fn array_grids() {
    let result = |grid: &str| {
        Project::with(&[("a.toml", grid)])
            .solve("a.toml")
            .exits(0)
            .out
    };
    let board = |grid: &str| result(&format!("direction = \"L\"\nboard = {grid}"));
    for grid in ["[[1_024, 0x400], [+2, 0],]", "[\"1024 1024\", [\"2\", 0]]"] {
        assert_eq!(board(grid), board("\"1024 1024\\n2 0\""));
    }
    let cube = |rows: &str| result(&format!("moves = \"F\"\ncube = [{}]", rows.repeat(9)));
    for rows in ["471, \"w y g\",", "[\"4\", 7, 1], [\"wyg\"],"] {
        assert_eq!(cube(rows), cube("[4, 7, 1], [\"w\", \"y\", \"g\"],"));
    }
}

#[test]
fn cube_notation() {
    let result = |moves: &str| {
        let case = format!("cube = \"solved\"\nmoves = \"\"\"{moves}\"\"\"");
        Project::with(&[("a.toml", &case)])
            .solve("a.toml")
            .exits(0)
            .out
    };
    let same = [
        ("R’ U‘ F′ Lʼ D´ B`", "R' U' F' L' D' B'"),
        ("RUR'U'", "R U R' U'"),
        ("F'2 R2' U3", "F2 R2 U'"),
        ("(R U)2 (F D)'", "R U R U D' F'"),
        ("[R, U] [F: D]", "R U R' U' F D F'"),
        ("R, U // F\nD", "R U D"),
        ("Rw M y E z S'", "R U D' F B'"),
        ("x", "R M' L'"),
        ("(R U)999999999", "(R U)54"),
    ];
    for (text, plain) in same {
        assert_eq!(result(text), result(plain), "{text}");
    }
}

#[test]
fn file_names_and_snapshots() {
    let project = Project::with(&[("corpus/큐브/größe 1.TOML", BOARD)]);
    project.solve("bless").exits(0);
    let snapshot = "snapshots/큐브/größe 1.snap";
    let clean = project.read(snapshot);
    let crlf = clean.replace('\n', "\r\n");
    for variant in [clean.trim_end().to_owned(), format!("{clean}\n"), crlf] {
        project.write(snapshot, &variant);
        project.solve("check").exits(0);
        project.solve("bless").exits(0);
        assert_eq!(project.read(snapshot), variant);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn file_names_that_are_not_unicode() {
    use std::os::unix::ffi::OsStrExt;

    let project = Project::new();
    for name in [b"corpus/\xfe.toml", b"corpus/\xff.toml"] {
        project.write(std::ffi::OsStr::from_bytes(name), BOARD);
    }
    assert_eq!(
        project.solve("--format json").exits(0).column("status"),
        "ok ok"
    );
    project.solve("bless --prune").exits(0);
    project
        .solve("check")
        .exits(0)
        .says("2 snapshots up to date");
}
