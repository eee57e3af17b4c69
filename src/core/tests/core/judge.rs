use solve_core::{ConstraintError, JudgeForm, Kind, Puzzle, read_judge_answers, read_judge_input};

use crate::assert_refusals;
use crate::samples::published;

fn answer(input: &str) -> String {
    let puzzles = read_judge_input(input).expect(input);
    puzzles
        .iter()
        .map(|p| p.solve().state.to_string())
        .collect()
}

/// 18 rows with six of each digit.
fn rows() -> String {
    "1 2 3\n4 5 6\n7 8 9\n".repeat(6)
}

#[test]
fn published_samples_give_their_published_answers() {
    for (input, output) in published() {
        assert_eq!(answer(&input), output);
        let puzzles = read_judge_input(&input).unwrap();
        assert_eq!(
            read_judge_answers(&output, &puzzles),
            Ok(vec![puzzles[0].solve().state])
        );
        assert_eq!(
            puzzles[0].judge_input(JudgeForm::Counted),
            Ok(input.replace('’', "'"))
        );
    }
}

#[test]
fn both_cube_forms_are_read() {
    let (rows, tight) = (rows(), rows().replace(' ', ""));
    let expected = answer(&format!("1\n{rows}2\nR U\n"));
    assert_eq!(answer(&format!("{rows}R U")), expected);
    assert_eq!(answer(&format!("{tight}R U")), expected);
    assert_eq!(answer(&format!("001\n{tight}2\nR U")), expected);
    assert_eq!(
        answer(&format!("3\n{rows}0\n\n{rows}2\nR U\n{rows}0\n")),
        format!("{rows}{expected}{rows}")
    );
    assert_eq!(answer(&format!("1\n{rows}0\n// none")), rows);
    assert_eq!(
        answer(&format!("123\n{}", format!("{tight}2\nRU\n").repeat(123))),
        expected.repeat(123)
    );
    let puzzle = &read_judge_input(&format!("{tight}(RU’)2'")).unwrap()[0];
    assert_eq!(
        puzzle.judge_input(JudgeForm::Bare),
        Ok(format!("{rows}U R' U R'\n"))
    );
}

#[test]
fn bad_judge_input_is_refused() {
    let (rows, board) = (rows(), "0 0 0 0 0 0 0 2\n".repeat(7));
    let short = &rows[6..];
    let moves = "expected the line of moves after 18 rows";
    assert_refusals(
        read_judge_input,
        &[
            (" \n", "the judge text is empty", ""),
            (
                "2 2\n0 0\nL",
                "the first line has 2 values, which fits no puzzle",
                "2 2",
            ),
            (
                &format!("{board}L"),
                "the board has 7 rows, expected 8",
                "0 0 0 0 0 0 0 2",
            ),
            (
                &format!("{board}0 0 0 0 0 0 0 4\n"),
                "the direction is missing",
                "",
            ),
            (
                &format!("{board}0 0 0 0 0 0 0 4\nQ"),
                "unknown direction `Q`",
                "Q",
            ),
            (
                &format!("{board}0 0 0 0 0 0 0 4\nL\nR"),
                "unexpected text after the direction",
                "R",
            ),
            ("0", "T is 0, so there is no case", "0"),
            (
                "many",
                "expected the number of cases T, found `many`",
                "many",
            ),
            (
                &format!("2\n{rows}1\nR"),
                "T is 2, but the number of cases is 1",
                "2",
            ),
            (
                &format!("1\n{rows}1\nR\nU"),
                "T is 1, but more text follows that many cases",
                "U",
            ),
            (
                &format!("1\n{rows}3\nR U"),
                "Q is 3, but the number of moves is 2",
                "3",
            ),
            (
                &format!("1\n{rows}0\nR U"),
                "Q is 0, but the number of moves is 2",
                "0",
            ),
            (
                &format!("1\n{rows}R U"),
                "expected the number of moves Q, found `R U`",
                "R U",
            ),
            (
                &format!("1\n{rows}"),
                "expected the number of moves Q, found the end of the text",
                "",
            ),
            (&format!("1\n{rows}2\nR Q"), "unknown move `Q`", "Q"),
            (
                &format!("1\n{short}10\nR U"),
                "the cube has 17 rows, expected 18",
                "7 8 9",
            ),
            (
                &format!("1\n1 0 3\n{short}1\nR"),
                "invalid sticker `0`",
                "0",
            ),
            (
                &format!("{}R' U", short.replace(' ', "")),
                "the cube has 17 rows, expected 18",
                "789",
            ),
            (
                &format!("{}R", "U U U\n".repeat(17)),
                "row 18 has 1 sticker, expected 3",
                "R",
            ),
            (&rows, moves, ""),
            (&format!("{}2\nR U", rows.replace(' ', "")), moves, "2"),
            (&format!("{rows}1\nR"), moves, "1"),
            (
                &format!("{rows}R\nU"),
                "unexpected text after the line of moves",
                "U",
            ),
        ],
    );
}

#[test]
fn bad_answers_are_refused() {
    let puzzles = [Puzzle::new(Kind::Board.read("2 2\n0 0").unwrap(), "L").unwrap()];
    assert_refusals(
        |text| read_judge_answers(text, &puzzles),
        &[
            ("4 0\n", "the answer has 1 row, expected 2", ""),
            ("4 0\n0 0\n2 2", "the answer has 3 rows, expected 2", "2 2"),
            ("\n4 0\n0 3", "tile `3` is not a power of two", "3"),
        ],
    );
    assert_eq!(
        read_judge_answers("4 0\n", &puzzles).unwrap_err().span(),
        3..3
    );
}

#[test]
fn puzzles_outside_the_judges_constraints_give_the_reason() {
    let check = |kind: Kind, start: &str, moves: &str| {
        let puzzle = Puzzle::new(kind.read(start).unwrap(), moves).unwrap();
        assert_eq!(
            puzzle.judge_input(JudgeForm::Counted).err(),
            puzzle.check_constraints().err()
        );
        puzzle.check_constraints().err()
    };
    let start = |reason: &str| Some(ConstraintError::Start(reason.into()));
    let moves = |reason: &str| Some(ConstraintError::Moves(reason.into()));
    let board = |tile: u64| format!("{tile} 0 0 0 0 0 0 0\n").repeat(8);

    assert_eq!(check(Kind::Board, &board(1 << 30), "L"), None);
    assert_eq!(
        check(Kind::Board, &board(1 << 31), "L"),
        start("a tile is 2^31, over 2^30")
    );
    assert_eq!(
        check(Kind::Board, "2 2\n0 0", "L"),
        start("the board is 2×2, not 8×8")
    );
    assert_eq!(
        check(Kind::Board, &board(2), "LU"),
        moves("there are 2 keys, not one")
    );

    assert_eq!(check(Kind::Cube, &rows(), "(R U')9 B2' F2"), None);
    let uneven = rows().replacen('9', "W", 1);
    assert_eq!(
        check(Kind::Cube, &uneven, "R"),
        start("the cube has 5 of the digit 9, not six of each")
    );
    for text in ["", "(R)21", "(R)1001"] {
        assert_eq!(
            check(Kind::Cube, &rows(), text),
            moves("there must be 1 to 20 moves")
        );
    }
    for text in ["Uw", "M'", "x2", "R3", "R0"] {
        let reason = format!("`{text}` is not one of the 18 face turns");
        assert_eq!(check(Kind::Cube, &rows(), text), moves(&reason));
    }
}
