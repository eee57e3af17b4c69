//! The `serde` feature.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};
use solve_core::{Board, Cube, Direction, Face, JudgeForm, Kind, Move, Moves, Puzzle};

/// The value as JSON, which must read back as the same value.
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) -> Value {
    let json = to_value(&value).unwrap();
    assert_eq!(from_value::<T>(json.clone()).unwrap(), value);
    json
}

#[test]
fn values_have_their_documented_form() {
    let puzzle = Puzzle::new(Kind::Board.read("2 2\n0 4").unwrap(), "left up").unwrap();
    assert_eq!(
        round_trip(puzzle.solve()),
        json!({"state": {"board": "8 0\n0 0\n"}, "play": {"score": 12, "moved": true}})
    );
    assert_eq!(
        round_trip(puzzle),
        json!({"start": {"board": "2 2\n0 4\n"}, "moves": "L U"})
    );
    let moves: Moves = "[R, U]2".parse().unwrap();
    let words = (
        Kind::Cube,
        Direction::Left,
        Face::U,
        Move::FACE_TURNS[2],
        moves,
        JudgeForm::Bare,
    );
    assert_eq!(
        round_trip(words),
        json!(["cube", "Left", "U", "U'", "[R, U]2", "bare"])
    );
}

#[test]
fn random_puzzles_and_their_steps_read_back() {
    for kind in Kind::ALL {
        for puzzle in (0..20).map(|index| Puzzle::random(kind, 5, index)) {
            assert_eq!(round_trip(puzzle.steps())[0]["changes"][0], "still");
            assert_eq!(round_trip(puzzle.clone())["moves"], puzzle.moves());
        }
    }
}

#[test]
fn invalid_values_are_refused() {
    fn error<T: DeserializeOwned + Debug>(json: Value) -> String {
        from_value::<T>(json).unwrap_err().to_string()
    }
    assert_eq!(
        error::<Board>(json!("2 3\n0 0")),
        "tile `3` is not a power of two"
    );
    assert_eq!(
        error::<Cube>(json!("123")),
        "the cube has 1 row, expected 18"
    );
    assert_eq!(error::<Moves>(json!("(R")), "`(` is never closed");
    let mixed = json!({"start": {"board": "2 2\n0 0"}, "moves": "F"});
    assert_eq!(error::<Puzzle>(mixed), "unknown direction `F`");
}
