//! `solve new`, `import`, `export` and `gen`.

use insta::assert_snapshot;

use crate::project::{BOARD, Project, shipped};
use crate::samples::published;

#[test]
fn a_new_user_gets_from_nothing_to_a_checked_corpus() {
    let project = Project::new();
    for puzzle in ["board", "cube"] {
        project
            .solve(&format!("new {puzzle} corpus/{puzzle}.toml"))
            .exits(0);
    }
    // The commented `expect` is right, for whoever uncomments it.
    let board = project.read("corpus/board.toml");
    let (case, expect) = board.split_at(board.find("# expect").unwrap());
    project.write(
        "corpus/board.toml",
        format!("{case}{}", expect.replace("# ", "")),
    );
    project.solve("check").exits(1).says("solve bless");
    project.solve("bless").exits(0);
    project.solve("check").exits(0);
    project
        .solve("new board corpus/x")
        .exits(2)
        .says("end its name in .toml");
}

#[test]
fn new_gen_and_import_overwrite_no_case_file_without_force() {
    let commands = [
        ("new board a.toml", "a.toml"),
        ("import a.in --out .", "a.toml"),
        ("gen cube --seed 1 --count 1 --out .", "cube-1-000001.toml"),
    ];
    for (line, file) in commands {
        let project = Project::with(&[("a.in", &published()[0].0), (file, "mine")]);
        project
            .solve(line)
            .exits(2)
            .says(&format!("{file} already exists; --force replaces it"));
        assert_eq!(project.read(file), "mine");
        project.solve(&format!("{line} --force")).exits(0);
        project.solve(file).exits(0);
        assert_eq!(project.files("").len(), 2);
    }
}

#[test]
fn an_imported_export_is_exported_the_same() {
    for (puzzle, form) in [("board", ""), ("cube", ""), ("cube", "--no-counts")] {
        let project = Project::new();
        project
            .solve_with(
                &format!("export {puzzle} {form} --out first"),
                &[&shipped("corpus")],
            )
            .exits(0);
        project.solve("import first --out corpus").exits(0);
        project
            .solve(&format!("export {puzzle} {form} --out second"))
            .exits(0);
        assert!(project.files("first").len() > 40 && project.contents("first").is_ascii());
        assert_eq!(project.contents("first"), project.contents("second"));
        assert_eq!(
            project.contents("corpus").matches("expect =").count() * 2,
            project.files("first").len()
        );
    }
}

#[test]
fn export_writes_the_published_text() {
    let project = Project::new();
    let names = ["board-1", "board-2", "cube-1", "cube-2", "cube-3"];
    for (name, (input, output)) in names.into_iter().zip(published()) {
        let (puzzle, number) = name.split_once('-').unwrap();
        let file = shipped(&format!("corpus/{puzzle}/samples/sample-{number}.toml"));
        project
            .solve_with(&format!("export {puzzle} --out {puzzle}"), &[&file])
            .exits(0);
        assert_eq!(
            project.read(format!("{puzzle}/sample-{number}.in")),
            input.replace('’', "'")
        );
        assert_eq!(
            project.read(format!("{puzzle}/sample-{number}.ans")),
            output
        );
    }
}

#[test]
fn an_export_of_nothing_is_an_error() {
    let project = Project::with(&[("corpus/small.toml", BOARD)]);
    project
        .solve("export board --out out")
        .exits(2)
        .says("no board case is within");
}

#[test]
fn export_replaces_other_data_only_with_force() {
    for mine in ["out/board-1-000001.in", "out/board-1-000001.ans"] {
        let project = Project::with(&[(mine, "mine")]);
        project
            .solve("gen board --count 2 --seed 1 --out corpus")
            .exits(0);
        project
            .solve("export board --out out")
            .exits(2)
            .says("--force");
        assert_eq!(
            (project.files("out").len(), project.read(mine)),
            (3, "mine".into())
        );
        project.solve("export board --out out --force").exits(0);
        project
            .solve("export board --out out")
            .exits(0)
            .says("4 files unchanged");
    }
}

#[test]
fn import_takes_a_named_answer_with_its_input_and_keeps_standard_input_apart() {
    let (input, output) = &published()[0];
    let project = Project::with(&[("stdin.in", input), ("stdin.ans", output)]);
    project.solve("import stdin.ans stdin.in --out a").exits(0);
    assert!(project.read("a/stdin.toml").contains("expect ="));
    project
        .pipe(input, "import - stdin.in --out b --force")
        .exits(2)
        .says("would share the name");
}

#[test]
#[cfg(unix)]
fn import_takes_trees_both_forms_and_standard_input() {
    let samples = published();
    let (board, cube, curly) = (&samples[0], &samples[2], &samples[3]);
    let two = format!("2\n{}{}", &cube.0[2..], &curly.0[2..]);
    let project = Project::with(&[
        ("data/sample/1.in", &board.0),
        ("data/sample/1.ans", &board.1),
        ("data/secret/two \"x\".IN", &two),
        ("data/secret/two \"x\".out", &(cube.1.clone() + &curly.1)),
        ("data/secret/testdata.yaml", "ignored"),
        ("bare.txt", &cube.0[2..].replace("\n1\nF", "\nF")),
    ]);
    project
        .pipe(&samples[1].0, "import data - bare.txt --out corpus")
        .exits(0)
        .says("5 cases in 4 files");
    assert_snapshot!(project.contents("corpus"));
    project.solve("").exits(0);
}

#[test]
fn import_reports_bad_files_and_takes_the_rest() {
    let (input, output) = &published()[0];
    let project = Project::with(&[
        ("data/disagrees.in", input),
        ("data/disagrees.ans", &output.replace("16", "8")),
        ("data/fine.in", input),
        ("data/invalid.in", "1 2"),
        ("data/short.in", input),
        ("data/short.ans", "4 0 4 8 0 32 64 128\n"),
    ]);
    assert_snapshot!(project.solve("import data --out corpus"));
    assert_eq!(
        project.solve("--format json").column("status"),
        "mismatch ok"
    );
}

#[test]
fn a_seed_gives_the_same_files_at_any_number_of_threads() {
    let project = Project::new();
    for jobs in [1, 5] {
        project
            .solve(&format!(
                "gen board --count 200 --seed 9 --per-file 3 -j{jobs} --out {jobs}"
            ))
            .exits(0);
    }
    assert_eq!(project.contents("1"), project.contents("5"));
    project
        .solve("1 --strict -q")
        .exits(0)
        .says("200 cases in 67 files");

    project
        .solve("gen board --count 3 --per-file 2 --seed 42 --out locked")
        .exits(0);
    project
        .solve("gen cube --count 1 --seed 42 --out locked")
        .exits(0);
    assert_snapshot!(project.contents("locked"));
}

#[test]
fn a_picked_seed_is_printed() {
    let project = Project::new();
    let said = project.solve("gen cube --count 2 --out a").exits(0).err;
    let seed = said
        .lines()
        .next()
        .unwrap()
        .strip_prefix("picked ")
        .unwrap();
    project
        .solve(&format!("gen cube --count 2 {seed} --out b"))
        .exits(0);
    assert_eq!(project.contents("a"), project.contents("b"));
}

#[test]
fn gen_writes_no_file_that_could_not_be_read_back() {
    let project = Project::new();
    let line = "gen board --count 999999999 --per-file 999999999 --seed 1 --out corpus";
    project.solve(line).exits(2).says("--per-file is too large");
    assert!(project.files("").is_empty());
}
