//! The small types that are written as one word.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use solve_core::{ConstraintError, Direction, Error, ErrorKind, Face, Kind, Move};

use crate::assert_refusals;

fn assert_names<T>(values: &[T], names: &str)
where
    T: FromStr<Err = Error> + Display + Debug + PartialEq,
{
    let printed: Vec<_> = values.iter().map(T::to_string).collect();
    assert_eq!(printed.join(" "), names);
    for (value, name) in values.iter().zip(printed) {
        assert_eq!(format!(" {name}\n").parse().as_ref(), Ok(value));
    }
}

#[test]
fn names_are_printed_and_read_back() {
    assert_names(&Kind::ALL, "board cube");
    assert_names(&Direction::ALL, "Up Down Left Right");
    assert_names(&Face::ALL, "D U L F R B");
    assert_names(
        &Move::FACE_TURNS,
        "U U2 U' D D2 D' L L2 L' R R2 R' F F2 F' B B2 B'",
    );
    assert_eq!("l".parse(), Ok(Direction::Left));
    assert_eq!("Rw’3".parse::<Move>().unwrap().to_string(), "Rw3'");
}

#[test]
fn anything_but_one_name_is_refused() {
    assert_refusals(
        str::parse::<Kind>,
        &[("cubes", "unknown puzzle `cubes`", "cubes")],
    );
    assert_refusals(str::parse::<Face>, &[("UD", "unknown face `UD`", "UD")]);
    assert_eq!(
        "".parse::<Face>().unwrap_err().kind(),
        ErrorKind::UnknownName
    );
    assert_refusals(
        str::parse::<Direction>,
        &[
            ("LU", "expected one direction, found `LU`", "LU"),
            ("west", "unknown direction `west`", "west"),
        ],
    );
    assert_refusals(
        str::parse::<Move>,
        &[
            ("", "expected one move, found ``", ""),
            ("R U", "expected one move, found `R U`", "R U"),
            ("(R)", "expected one move, found `(R)`", "(R)"),
            (" Q", "unknown move `Q`", "Q"),
        ],
    );
}

#[test]
fn a_constraint_error_displays_as_its_reason() {
    for variant in [ConstraintError::Start, ConstraintError::Moves] {
        let error: Box<dyn std::error::Error> = variant("the reason".into()).into();
        assert_eq!(error.to_string(), "the reason");
    }
}
