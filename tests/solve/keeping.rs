//! Keeping a corpus: one case, standard input, judges' files, renames and `bless --expect`.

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

/// The file after `bless --expect`, for a board whose answer is `1024 0 / 8 0`.
fn mended(expect: &str, save: impl Fn(String) -> Vec<u8>) -> Vec<u8> {
    let project = Project::new();
    project.write("corpus/a.toml", save(with_expect(expect)));
    project
        .solve("bless --expect")
        .exits(0)
        .says("rewrote expect: corpus/a.toml:4");
    std::fs::read(project.path("corpus/a.toml")).unwrap()
}

fn with_expect(expect: &str) -> String {
    format!("# é\nboard = [[512, 512], [4, 4]]\ndirection   = 'L'\nExpect =  {expect}  # so\n")
}

#[test]
fn expect_is_rewritten_in_the_form_that_it_had() {
    let forms = [
        ("[[4, 0], [0, 2]]", "[[1024, 0], [8, 0]]"),
        (
            "[\n  [16, 0], # top\n  [ 0, 2],\n]",
            "[\n  [1024, 0], # top\n  [   8, 0],\n]",
        ),
        ("[\"4 0\", [0x10, '2']]", "[\"1024 0\", [8, '0']]"),
        ("\"16\\t0\\n0 2\"", "\"1024\\t0\\n8 0\""),
        ("'''\n  4 0\n  0 2\n  '''", "'''\n 1024 0\n    8 0\n  '''"),
        ("'''\n16 0\n0 2\n'''", "'''\n1024 0\n8 0\n'''"),
        (
            "'''\n|    . |    4 |\n|    2 |    2 |\n'''",
            "'''\n| 1024 |    . |\n|    8 |    . |\n'''",
        ),
        ("[[0, 0, 0], [0, 0, 0], [0, 0, 0]]", "[[1024, 0], [8, 0]]"),
        (
            "[ # why\n  [0, 0, 0], # top\n  [0, 0, 0], [0, 0, 0]]",
            "[\n  # why\n  # top\n  [1024, 0],\n  [8, 0],\n]",
        ),
        (
            "'''\n│    2 │      │\n│      │ 4    │\n'''",
            "'''\n│ 1024 │      │\n│    8 │      │\n'''",
        ),
        (
            "'''\n|  2   |  .   |\n|  .   |  2   |\n'''",
            "'''\n|  1024|  .   |\n|  8   |  .   |\n'''",
        ),
        (
            "'''\n0 0 0\n0 0 0\n0 0 0'''",
            "\"\"\"\n1024 0\n   8 0\n\"\"\"",
        ),
    ];
    for (old, new) in forms {
        assert_eq!(
            String::from_utf8(mended(old, String::into_bytes)).unwrap(),
            with_expect(new)
        );
    }
    let savings: [fn(String) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for (save, (old, new)) in savings
        .into_iter()
        .flat_map(|save| [(save, forms[1]), (save, forms[8])])
    {
        assert_eq!(mended(old, save), save(with_expect(new)));
    }
}

#[test]
fn a_cubes_expect_keeps_its_form_and_nothing_else_is_touched() {
    let rows = |faces: &str| String::from_iter(faces.split(' ').map(|row| format!("{row}\n")));
    let solved = rows("DDD DDD DDD UUU UUU UUU LLL LLL LLL FFF FFF FFF RRR RRR RRR BBB BBB BBB");
    let turned = rows("DDD DDD DDD UUU UUU UUU FFF LLL LLL RRR FFF FFF BBB RRR RRR LLL BBB BBB");
    let letters = [
        "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB",
        "UUUUUUUUUBBBRRRRRRRRRFFFFFFDDDDDDDDDFFFLLLLLLLLLBBBBBB",
    ];
    let file = |rows: &str, letters: &str, word: &str| {
        let case =
            |name: &str, more: &str| named(name, &format!("{}{more}\n", CUBE.replace('R', "U")));
        case("rows", &format!("expect = '''\n{rows}'''"))
            + &case("letters", &format!("expect = '{letters}'"))
            + &case("word", &format!("expect = {word}"))
            + &case("none", "")
            + &case("not refused", "expect_error = 'x'")
            + &case("broken", "expect = 1")
    };
    let project = Project::with(&[("corpus/a.toml", &file(&solved, letters[0], "'solved'"))]);
    project
        .solve("bless --expect")
        .exits(1)
        .says("3 expects rewritten");
    let spaced = crate::reference::print(turned.lines().map(|row| Vec::from_iter(row.chars())));
    assert_eq!(
        project.read("corpus/a.toml"),
        file(&turned, letters[1], &format!("\"\"\"\n{spaced}\"\"\""))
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

#[test]
fn expect_is_rewritten_in_a_locked_case_that_is_hidden() {
    let case = |tile: &str| format!("{}expect = [[4, 0], [0, 0]]\n", BOARD.replace('2', tile));
    let project = Project::with(&[("corpus/a.toml", BOARD), ("corpus/.b.toml", &case("2"))]);
    project.solve("bless corpus corpus/.b.toml").exits(0);
    project.write("corpus/.b.toml", case("4"));
    project
        .solve("bless --expect")
        .exits(0)
        .says("1 expect rewritten");
}

#[test]
fn a_read_only_case_file_is_not_rewritten() {
    let case = format!("{BOARD}expect = [[8, 0], [0, 0]]\n");
    let project = Project::with(&[("corpus/a.toml", &case), ("corpus/b.toml", &case)]);
    project.sh("chmod 444 corpus/a.toml").exits(0);
    let said = project
        .solve("bless --expect")
        .exits(2)
        .says("read-only")
        .says("1 expect rewritten");
    assert!(!said.out.contains("a.toml"));
    assert_eq!(project.read("corpus/a.toml"), case);
}

#[test]
fn an_expect_with_a_huge_indent_is_rewritten() {
    let indented = |rows: [&str; 2]| {
        rows.map(|row| format!("{}{row}\n", " ".repeat(70_000)))
            .concat()
    };
    let new = mended(
        &format!("'''\n{}'''", indented(["   4 0", "   0 2"])),
        String::into_bytes,
    );
    assert!(
        String::from_utf8(new)
            .unwrap()
            .contains(&indented(["1024 0", "   8 0"]))
    );
}
