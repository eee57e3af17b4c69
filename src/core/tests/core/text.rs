//! What holds for any text at all.

use proptest::prelude::*;
use solve_core::{
    Board, Cube, Error, Kind, Moves, Puzzle, quote, read_judge_answers, read_judge_input,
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
    assert_eq!(quote("a\"\\\n"), "`a\"\\\\n`");
    assert_eq!(quote(&"é".repeat(40)), format!("`{}`", "é".repeat(40)));
    assert_eq!(quote(&"é".repeat(41)), format!("`{}…`", "é".repeat(40)));
}
