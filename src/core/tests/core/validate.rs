//! The strict check of a judge's input.

use proptest::prelude::*;
use solve_core::{JudgeForm, Kind, Puzzle, read_judge_input, validate_judge_input};

use crate::seeded;

const FORMS: [JudgeForm; 2] = [JudgeForm::Counted, JudgeForm::Bare];

/// The definition: the text is what the lenient reader's one puzzle is written as.
fn is_exact(text: &str, form: JudgeForm) -> bool {
    read_judge_input(text).is_ok_and(|puzzles| match &puzzles[..] {
        [puzzle] => puzzle.judge_input(form).is_ok_and(|input| input == text),
        _ => false,
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn an_input_is_valid_only_if_it_is_exactly_what_export_writes(
        (kind, form, seed) in (0..2usize, 0..2usize, 0..99u64),
        (from_end, at, length) in (any::<bool>(), 0..150usize, 0..3usize),
        new in "[0-9RUL' \n\r\t\u{a0}’]{0,2}",
    ) {
        let form = FORMS[form];
        let mut text = Puzzle::random(Kind::ALL[kind], seed, 0).judge_input(form).unwrap();
        prop_assert_eq!(validate_judge_input(&text, form), Ok(()));
        let at = if from_end { text.len() - at % 40 } else { at.min(text.len()) };
        text.replace_range(at..text.len().min(at + length), &new);
        let verdict = validate_judge_input(&text, form);
        prop_assert_eq!(verdict.is_ok(), is_exact(&text, form), "{:?}: {:?}", text, verdict);
        prop_assert!(verdict.err().is_none_or(|error| text.get(error.span()).is_some()));
    }
}

#[test]
fn each_fault_is_named_at_its_place() {
    let board = "2 4 0 0 0 0 0 0\n".repeat(8) + "L\n";
    let cube = format!("1\n{}2\nR U'\n", "1 2 3\n4 5 6\n7 8 9\n".repeat(6));
    // The input, a text in it, what replaces that, the message, and the line at fault.
    let table = [
        (&board, "\n", "\r\n", "the line ends with CRLF, not LF", 1),
        (&board, "4", "04", "tile `04` has a leading zero", 1),
        (&board, " ", "  ", "doubled space", 1),
        (&board, "\n", " \n", "trailing space", 1),
        (&board, "\n", "\n\n", "blank line", 2),
        (&board, "2", "\u{feff}2", "unexpected byte-order mark", 1),
        (
            &board,
            "4",
            "2147483648",
            "tile `2147483648` is 2^31, over 2^30",
            1,
        ),
        (&board, "L", "left", "the key `left` must be written `L`", 9),
        (&board, "L\n", "L", "the last newline is missing", 9),
        (
            &board,
            "L\n",
            "L\nL\n",
            "unexpected text after the end of the input",
            10,
        ),
        (&cube, "1\n", "2\n", "T is `2`, not 1", 1),
        (
            &cube,
            "1 2",
            "2 2",
            "this is a seventh 2: a cube has six of each digit",
            17,
        ),
        (&cube, "2\nR", "21\nR", "Q is `21`, not from 1 to 20", 20),
        (
            &cube,
            "2\nR",
            "3\nR",
            "the line has 2 moves, expected 3",
            21,
        ),
        (&cube, "R", "M", "`M` is not one of the 18 face turns", 21),
        (&cube, "'", "’", "`U’` has a curly prime: write `U'`", 21),
    ];
    for (valid, old, new, message, line) in table {
        let text = valid.replacen(old, new, 1);
        let error = validate_judge_input(&text, JudgeForm::Counted).unwrap_err();
        let found = text[..error.span().start].matches('\n').count() + 1;
        assert_eq!((error.message(), found), (message, line));
    }
    assert!(validate_judge_input(&cube, JudgeForm::Bare).is_err());
    assert!(validate_judge_input("", JudgeForm::Counted).is_err());
}
