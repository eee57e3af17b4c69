//! Finding the slip behind a program's cubes.
//!
//! The answers to single moves show the program's table for each turn. If those tables give all
//! its other answers too, the slip is the first kind that accounts for every wrong table.

use std::array;

use super::turn::{self, Family, TURNS, Turn, clockwise};
use super::{Case, STICKERS, Slip, Table, general_slips, turn_families};
use crate::mistake::place::grouped;
use crate::{Cube, Diagnosis};

/// A case and what a program printed for it.
pub(crate) struct Answered {
    case: Case,
    printed: Cube,
}

impl Answered {
    /// `None` if no known mistake prints such tokens.
    pub fn new(case: Case, tokens: &[String]) -> Option<Self> {
        let tokens: &[String; STICKERS] = tokens.try_into().ok()?;
        let mut printed = case.cube;
        for (code, token) in printed.0.iter_mut().zip(tokens) {
            let &[digit @ b'1'..=b'9'] = token.as_bytes() else {
                return None;
            };
            *code = digit;
        }
        Some(Self { case, printed })
    }
}

pub(crate) fn diagnose(answers: &[Answered]) -> Option<Diagnosis> {
    let fits = |slip: &Slip| {
        answers
            .iter()
            .all(|answer| slip.answer(&answer.case) == answer.printed)
    };
    let general = general_slips().filter(fits).map(|slip| Diagnosis {
        kind: slip.kind,
        place: slip.place(),
    });
    let mut found = general.chain(in_the_turns(answers));
    found.next().filter(|_| found.next().is_none())
}

fn in_the_turns(answers: &[Answered]) -> Option<Diagnosis> {
    let tables: Option<Vec<Table>> = (0..TURNS).map(|number| observed(number, answers)).collect();
    let tables = tables?;
    for Answered { case, printed } in answers {
        let turned = |cube: Cube, &number: &usize| cube.permuted(&tables[number]);
        if case.turns.iter().fold(case.cube, turned) != *printed {
            return None;
        }
    }
    turn_families().find_map(|family| {
        let wrong = (0..TURNS).filter(|&number| tables[number] != *turn::right(number));
        let place = |number| Some((number, explain(family, number, &tables)?));
        let places: Vec<_> = wrong.map(place).collect::<Option<_>>()?;
        (!places.is_empty()).then(|| Diagnosis {
            kind: &family.kind,
            place: grouped(&places, name_turns),
        })
    })
}

/// The table that the program uses for a turn: the right one if no answer to that turn alone says
/// otherwise. `None` if the answers leave a sticker with no source or several.
fn observed(number: usize, answers: &[Answered]) -> Option<Table> {
    let own: Vec<_> = answers
        .iter()
        .filter(|answer| answer.case.turns == [number])
        .collect();
    let mut table = *turn::right(number);
    if own.iter().all(|answer| answer.printed == answer.case.right) {
        return Some(table);
    }
    for at in 0..STICKERS {
        let fits = |&source: &usize| {
            own.iter()
                .all(|answer| answer.case.cube.0[source] == answer.printed.0[at])
        };
        let mut sources = (0..STICKERS).filter(fits);
        table.0[at] = sources.next().filter(|_| sources.next().is_none())? as u8;
    }
    Some(table)
}

/// The detail of the slip of this kind that gives a turn's table. The slip may be in the turn
/// itself, or in a quarter turn of the same face that it is built from.
fn explain(family: &Family, number: usize, tables: &[Table]) -> Option<String> {
    let own = |number: usize| {
        let mut variants = (family.variants)(&Turn::all()[number]).into_iter();
        let (detail, _) = variants.find(|(_, table)| *table == tables[number])?;
        Some(detail.text())
    };
    let [one, half, back] = array::from_fn(|suffix| clockwise(number) + suffix);
    let is_built_from = |&base: &usize| {
        let quarter = &tables[base];
        match number {
            _ if number == base || quarter == turn::right(base) => false,
            _ if number == half => tables[number] == quarter.power(2),
            _ => {
                tables[number] == quarter.power(3)
                    || tables[number].then(quarter) == Table::IDENTITY
            }
        }
    };
    // Two quarter turns can each be built from the other, and then the clockwise one is blamed.
    let built = |base| Some(base).filter(is_built_from).and_then(own);
    built(one).or_else(|| own(number)).or_else(|| built(back))
}

fn name_turns(numbers: &[usize]) -> String {
    let has_suffix = |suffix| numbers.iter().copied().eq((suffix..TURNS).step_by(3));
    match numbers.len() {
        TURNS => "every turn".to_owned(),
        _ if has_suffix(1) => "every turn with a 2".to_owned(),
        _ if has_suffix(2) => "every turn with a prime".to_owned(),
        _ => numbers
            .iter()
            .map(|&number| turn::name(number))
            .collect::<Vec<_>>()
            .join(" "),
    }
}
