//! Keeping a corpus: one case, standard input, judges' files and renames.

use insta::assert_snapshot;

use crate::project::{BOARD, BOARD_RESULT, CUBE, Project, SOLVE, named};
use crate::samples::published;

#[test]
fn a_maintainers_day() {
    let (project, mut log) = (Project::new(), String::new());
    let mut run = |line: &str, code: i32| {
        log += &format!("$ solve {line}\n{}\n", project.solve(line).exits(code))
    };
    let cases = |turn: &str, tile: &str| {
        let board = format!(
            "{}expect = [[4, 0], [0, 0]] # checked\n",
            BOARD.replace('2', tile)
        );
        named("pair", &board) + &named("one turn", &CUBE.replace('R', turn))
    };

    project.write("corpus/old/many.toml", cases("R", "2"));
    project.write("corpus/old/one.toml", BOARD);
    run("check", 1);
    run("bless", 0);

    project.write("corpus/old/many.toml", cases("U", "2"));
    run("check", 1);
    run("bless", 0);

    project.rename("corpus/old", "corpus/new");
    project.write("corpus/new/one.toml", BOARD.replace('L', "R"));
    run("check", 1);
    run("bless", 0);

    project.write("corpus/new/many.toml", cases("U", "16"));
    run("bless", 1);
    assert_eq!(project.read("corpus/new/many.toml"), cases("U", "16"));
    run("bless --expect", 0);
    assert_eq!(
        project.read("corpus/new/many.toml"),
        cases("U", "16").replace("[[4, 0]", "[[32, 0]")
    );

    project.remove("corpus/new/one.toml");
    run("check", 1);
    run("bless --prune", 0);
    run("check", 0);
    assert_eq!(project.files("snapshots"), ["new/many.snap"]);
    assert_snapshot!(log);
}

#[test]
fn a_rename_is_told_by_results_first_and_then_by_name() {
    let right = BOARD.replace('L', "R");
    let project = Project::with(&[
        ("corpus/x/a.toml", BOARD),
        ("corpus/x/b.toml", BOARD),
        ("corpus/x/c.toml", &right),
    ]);
    project.solve("bless").exits(0);
    project.rename("corpus/x/b.toml", "corpus/y/b.toml");
    project.rename("corpus/x/a.toml", "corpus/z/other.toml");
    project.remove("corpus/x/c.toml");
    project.write("corpus/w/a.toml", CUBE);
    let checked = project.solve("check --format json").exits(1);
    assert_eq!(checked.column("status"), "missing renamed renamed stale");
    assert_eq!(
        checked.column("from"),
        "null snapshots/x/b.snap snapshots/x/a.snap null"
    );
    project.solve("bless").exits(0).says("2 snapshots moved");
    assert_eq!(
        project.files("snapshots"),
        ["w/a.snap", "x/c.snap", "y/b.snap", "z/other.snap"]
    );
}

#[test]
fn every_changed_case_is_named_and_the_first_few_are_drawn() {
    let fill = |names: std::ops::Range<usize>, case: &str| {
        String::from_iter(names.map(|n| named(&format!("n{n}"), case)))
    };
    let project = Project::with(&[("corpus/a.toml", &fill(0..40, BOARD))]);
    project.solve("bless").exits(0);
    project.write(
        "snapshots/a.snap",
        project.read("snapshots/a.snap").replace('\n', "\r\n"),
    );
    project.write(
        "corpus/a.toml",
        fill(1..9, BOARD) + &fill(9..41, &BOARD.replace('L', "R")),
    );
    let out = project
        .solve("check")
        .exits(1)
        .says("added case n40\n  removed case n0\n")
        .out;
    assert_eq!(
        (
            out.matches("changed case").count(),
            out.matches("cells differ").count()
        ),
        (31, 10)
    );
    assert_eq!(
        project.solve("check --format json").json()[0]["cases"]
            .as_array()
            .unwrap()
            .len(),
        33
    );
    assert_eq!(
        project
            .solve("bless")
            .exits(0)
            .out
            .matches("changed case")
            .count(),
        31
    );

    project.write(
        "corpus/a.toml",
        fill(9..41, &BOARD.replace('L', "R")) + &fill(1..9, BOARD),
    );
    project.solve("check").exits(1).says("their order");
}

#[test]
fn case_picks_by_name_in_a_run_a_test_and_an_export() {
    let project = Project::new();
    project
        .solve("gen cube --count 3 --per-file 3 --seed 1 --out corpus")
        .exits(0);
    project.write(
        "corpus/bad.toml",
        named("-it's", "cube = \"solved\"\nmoves = R\n"),
    );
    let picked = "--case case-3 --case case-1";
    assert_eq!(
        project
            .solve(&format!("{picked} --format json"))
            .exits(0)
            .column("name"),
        "case-1 case-3"
    );
    let tested = project.solve_with(
        &format!("test cube {picked} --time-limit 60 --format json --"),
        &[SOLVE, "judge"],
    );
    assert_eq!(tested.exits(0).column("name"), "case-1 case-3");
    project
        .solve("export cube --out data --case case-2")
        .exits(0);
    project
        .solve("export cube --out data --case case-1 --prune")
        .exits(0);
    assert_eq!(project.files("data").len(), 4);
    for command in ["", "export cube --out data", "test cube --random 1"] {
        let program = if command.starts_with("test") {
            "-- true"
        } else {
            ""
        };
        let line = format!("{command} --case case-1 --case Case-22 {program}");
        project
            .solve(&line)
            .exits(2)
            .says("the nearest are `case-2`, ");
    }
    project
        .solve("")
        .exits(1)
        .says(r"solve corpus/bad.toml --case='-it'\''s'");
    project
        .solve("corpus/bad.toml --case=-it's")
        .exits(1)
        .says("1 case in 1 file: 1 error");
}

#[test]
fn gen_writes_to_standard_output_and_a_dash_reads_it() {
    let project = Project::new();
    project
        .solve("gen cube --count 3000 --per-file 3000 --seed 1 --out .")
        .exits(0);
    let file = project.read("cube-1-000001.toml");
    for line in [
        "gen cube --count 3000 --seed 1",
        "gen cube --count 3000 --seed 1 --out -",
    ] {
        assert!(project.solve(line).exits(0).out == file);
    }
    let piped = project.pipe(&file, "- -j9").exits(0).out;
    assert!(
        piped.replacen("<stdin>", "cube-1-000001.toml", 1)
            == project.solve("cube-1-000001.toml --out -").out
    );
    project.pipe(BOARD, "show -").exits(0);
    project.pipe(BOARD, "- --out out").exits(0);
    assert_eq!(project.read("out/stdin.out"), BOARD_RESULT);
    project
        .pipe(BOARD, "bless -")
        .exits(2)
        .says("can have no snapshot");
    project.solve("export cube . --out -").exits(2);
    assert!(!project.path("-").exists());
}

#[test]
fn a_judges_input_is_a_case_that_expects_its_answer() {
    let (input, answer) = &published()[4];
    let project = Project::with(&[("in/1.in", input), ("out/1.out", answer), ("2.IN", input)]);
    project
        .solve("in/1.in 2.IN --strict")
        .exits(0)
        .says(answer)
        .says("2 ok");
    project.solve("show in/1.in").exits(0);
    project
        .solve_with("test cube in/1.in --time-limit 60 --", &[SOLVE, "judge"])
        .exits(0)
        .says("1 AC");
    project
        .solve("check in/1.in")
        .exits(2)
        .says("can have no snapshot");

    project.write("out/1.out", answer.replace("8 7 6", "8 7 7"));
    let line = &project
        .solve("in/1.in --format json")
        .exits(1)
        .says("out/1.out:6:1")
        .json()[0];
    assert_eq!(
        [&line["file"], &line["error"]["file"]],
        ["in/1.in", "out/1.out"]
    );
}

#[test]
fn a_rename_never_hides_a_change() {
    let turned = |moves: &str| CUBE.replace('R', moves);
    let project = Project::with(&[("corpus/gone.toml", &turned("R4"))]);
    for number in 0..12 {
        project.write(format!("corpus/x/{number}.toml"), CUBE);
    }
    project.solve("bless").exits(0);
    project.remove("corpus/gone.toml");
    project.rename("corpus/x", "corpus/y");
    for number in 0..12 {
        project.write(format!("corpus/y/{number}.toml"), turned("U4"));
    }
    let said = project
        .solve("bless -q")
        .exits(0)
        .says("12 snapshots moved and changed, 1 stale");
    assert_eq!(said.out.matches(".snap, and changed").count(), 12);
}

#[test]
fn a_picked_case_comes_with_the_faults_of_its_file() {
    let (picked, other) = (named("a", CUBE), named("b", CUBE));
    let project = Project::with(&[
        ("corpus/a.toml", &format!("expect = 'solved'\n{picked}")),
        ("corpus/b.toml", &format!("lower_case = 'wdie'\n{other}")),
    ]);
    for command in ["", "export cube --out x"] {
        let said = project
            .solve(&format!("{command} --case a"))
            .exits(1)
            .says("outside every");
        assert!(!said.err.contains("wdie"));
    }
}
