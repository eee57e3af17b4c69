//! What holds for any text at all.

use proptest::prelude::*;
use solve_core::{
    Board, Cube, Direction, Error, ErrorKind, Kind, Move, Moves, Puzzle, read_judge_answers,
    read_judge_input,
};

use crate::board::boards;
use crate::reference::print;
use crate::samples::published;
use crate::seeded;

fn span_is_sound<T>(text: &str, result: Result<T, Error>) {
    if let Err(error) = result {
        assert!(text.get(error.span()).is_some(), "{error:?} in {text:?}");
        assert!(!error.message().contains(char::is_control), "{error:?}");
    }
}

fn parse_every_way(text: &str) {
    span_is_sound(text, text.parse::<Board>());
    span_is_sound(text, text.parse::<Cube>());
    span_is_sound(text, text.parse::<Moves>());
    span_is_sound(text, text.parse::<Move>());
    span_is_sound(text, text.parse::<Direction>());
    span_is_sound(text, read_judge_input(text));
    span_is_sound(
        text,
        read_judge_answers(text, &[Puzzle::random(Kind::Cube, 0, 0)]),
    );
    span_is_sound(
        text,
        Puzzle::new(Puzzle::random(Kind::Board, 0, 0).start(), text),
    );
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_text_makes_a_parser_panic(text in "(?s).{0,90}|[0-9RUwx()\\[\\],:'’/ \n\r\u{a0}\u{2003}é]{0,200}") {
        parse_every_way(&text);
    }

    #[test]
    fn no_damaged_sample_makes_a_parser_panic(
        sample in 0..5usize,
        edits in prop::collection::vec((0..300usize, 0..9usize, "[0-9R’é \n\u{2003}]{0,3}"), 1..4),
    ) {
        let mut text = published().swap_remove(sample).0;
        for (at, length, new) in edits {
            text.replace_range(text.floor_char_boundary(at)..text.floor_char_boundary(at + length), &new);
        }
        parse_every_way(&text);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_white_space_separates_cells(
        tiles in boards(),
        gaps in prop::collection::vec("[ \t\u{b}\u{c}\u{a0}\u{2003}\u{3000}]{1,3}| {60,70}", 7),
        end in "\n|\r\n|\r|\n \n",
    ) {
        let clean = print(&tiles);
        let mut gaps = gaps.iter().cycle();
        let messy: String = format!(" {clean}").chars().map(|c| match c {
            ' ' => gaps.next().unwrap().clone(),
            '\n' => format!("{end}{}", gaps.next().unwrap()),
            _ => c.to_string(),
        }).collect();
        prop_assert_eq!(messy.parse::<Board>().unwrap().to_string(), clean);
    }
}

#[test]
fn quoted_text_is_short_and_visible() {
    let shown = |word: &str, quoted: &str| {
        let error = word.parse::<Board>().unwrap_err();
        assert_eq!(
            error.message(),
            format!("tile `{quoted}` is not a whole number")
        );
    };
    shown("a\"\\\u{200b}", "a\"\\\\u{200b}");
    shown(&"é".repeat(40), &"é".repeat(40));
    shown(&"é".repeat(41), &("é".repeat(40) + "…"));
}

#[test]
fn errors_have_the_kind_of_their_fault() {
    use ErrorKind::*;
    let board = |text: &str| text.parse::<Board>().unwrap_err();
    let cube = |text: &str| text.parse::<Cube>().unwrap_err();
    let moves = |text: &str| text.parse::<Moves>().unwrap_err();
    let judge = |text: &str| read_judge_input(text).unwrap_err();
    let rows = "0 0 0 0 0 0 0 2\n".repeat(8);
    let errors = [
        (board("2"), InvalidShape),
        (board("2 2\n2"), InvalidShape),
        (board("2 3"), InvalidTile),
        (board("562949953421312"), LimitExceeded),
        (cube("1 2 3 4"), InvalidShape),
        (cube("1 0 3"), InvalidSticker),
        (moves("Q"), UnknownMove),
        (moves("r"), AmbiguousMove),
        (moves("(R"), InvalidNotation),
        (moves("R 2"), InvalidNotation),
        (moves("R1000000001"), LimitExceeded),
        (moves(&"(".repeat(65)), LimitExceeded),
        (judge("0"), InvalidJudgeText),
        (judge(&format!("{rows}Q")), InvalidDirection),
        (judge(&format!("{rows}L\nR")), InvalidJudgeText),
    ];
    for (error, kind) in errors {
        assert_eq!(error.kind(), kind, "{error}");
    }
}
