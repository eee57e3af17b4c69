//! The catalogue, the audit, the fill and the probes.

use std::collections::HashSet;

use solve_core::{Audit, Kind, Mistake, Puzzle, probes, strong_cases};

use crate::{cells, random, right};

fn audit_of(kind: Kind, puzzles: &[Puzzle]) -> Audit {
    let mut audit = Audit::new(kind);
    puzzles.iter().for_each(|puzzle| audit.add(puzzle));
    audit
}

fn names(mistakes: &[&Mistake]) -> Vec<(&'static str, String)> {
    mistakes
        .iter()
        .map(|mistake| (mistake.kind().name, mistake.place()))
        .collect()
}

#[test]
fn each_kind_stands_together_and_is_in_the_manual() {
    let manual = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/mistakes.md"
    ));
    let mut seen = HashSet::new();
    for kind in Kind::ALL {
        for group in Mistake::all(kind).chunk_by(|a, b| a.kind() == b.kind()) {
            let (name, advice) = (group[0].kind().name, group[0].kind().advice);
            assert!(seen.insert(name), "{name}");
            let places: HashSet<String> = group.iter().map(|mistake| mistake.place()).collect();
            assert_eq!(places.len(), group.len(), "{name}: {places:?}");
            assert!(advice.ends_with('.') && !advice.contains(". "), "{advice}");
            // The published crate comes without the manual.
            if let Ok(manual) = &manual {
                let row = format!("| {name} | {} | {advice} |", group.len());
                assert!(manual.contains(&row), "{row}");
            }
        }
    }
}

/// This also shows that no mistake is the same as the right rules.
#[test]
fn a_few_strong_cases_expose_everything() {
    for (kind, most) in [(Kind::Board, 16), (Kind::Cube, 8)] {
        let cases = strong_cases(kind);
        assert!(cases.len() <= most);
        assert!(cases.iter().all(|case| case.check_constraints().is_ok()));
        assert_eq!(names(&audit_of(kind, &cases).missed()), []);
        assert!(audit_of(kind, &cases).fill().is_empty());
        let (filled, exposed): (Vec<_>, Vec<_>) = Audit::new(kind).fill().into_iter().unzip();
        assert_eq!(filled, cases);
        assert_eq!(exposed.concat().len(), Mistake::all(kind).len());
    }
}

#[test]
fn a_mistake_is_missed_just_when_its_answer_is_right() {
    for (kind, step) in [(Kind::Board, 1), (Kind::Cube, 7)] {
        for puzzle in random(kind, 5, 2) {
            let missed = audit_of(kind, std::slice::from_ref(&puzzle)).missed();
            let missed: HashSet<_> = missed.into_iter().map(std::ptr::from_ref).collect();
            let right = Some(right(&puzzle));
            for mistake in Mistake::all(kind).iter().step_by(step) {
                let is_missed = missed.contains(&std::ptr::from_ref(mistake));
                assert_eq!(is_missed, mistake.answer(&puzzle) == right, "{mistake:?}");
            }
        }
    }
}

#[test]
fn cases_that_the_judge_would_not_set_are_ignored() {
    let (board, cube) = (
        Puzzle::random(Kind::Board, 0, 0),
        Puzzle::random(Kind::Cube, 0, 0),
    );
    let outside = [
        Puzzle::new(board.start(), "L U"),
        Puzzle::new(Kind::Board.read("2 2\n0 4").unwrap(), "L"),
        Puzzle::new(cube.start(), "M"),
        Puzzle::new(cube.start(), ""),
        Puzzle::new(cube.start(), "(R U)11"),
        Puzzle::new(Kind::Cube.read("solved").unwrap(), "R"),
    ];
    let outside = outside.map(Result::unwrap);
    for (kind, other) in [(Kind::Board, cube), (Kind::Cube, board)] {
        let (all, puzzles) = (Mistake::all(kind), [&outside[..], &[other]].concat());
        assert_eq!(audit_of(kind, &puzzles).missed().len(), all.len());
        assert!(puzzles.iter().all(|puzzle| all[0].answer(puzzle).is_none()));
    }
}

#[test]
fn a_fill_adds_few_cases_and_says_what_each_exposes() {
    for (kind, count, most) in [(Kind::Board, 300, 6), (Kind::Cube, 12, 3)] {
        let mut audit = audit_of(kind, &random(kind, 6, count));
        let filled = audit.fill();
        assert!((1..=most).contains(&filled.len()), "{}", filled.len());
        for (puzzle, exposed) in filled {
            let before = audit.missed().len();
            audit.add(&puzzle);
            assert_eq!(before - audit.missed().len(), exposed.len());
            let right = right(&puzzle);
            assert!(
                exposed
                    .iter()
                    .all(|mistake| mistake.answer(&puzzle).unwrap() != right)
            );
        }
        assert!(audit.missed().is_empty());
    }
}

#[test]
fn probes_make_one_move_each_and_expose_every_mistake_in_one() {
    for (kind, moves) in [(Kind::Board, 4), (Kind::Cube, 18)] {
        let probes = probes(kind);
        assert!(probes.len() <= 40);
        assert!(probes.iter().all(|probe| probe.check_constraints().is_ok()));
        let made: HashSet<String> = probes.iter().map(Puzzle::moves).collect();
        assert!(made.len() == moves && made.iter().all(|word| !word.contains(' ')));
        for mistake in audit_of(kind, &probes).missed() {
            let place = mistake.place();
            let first = place.split(',').next().unwrap();
            assert!(kind == Kind::Cube && !made.contains(first), "{mistake:?}");
        }
    }
}

#[test]
fn the_two_probes_of_a_turn_tell_all_stickers_apart() {
    for pair in probes(Kind::Cube).chunks(2) {
        assert_eq!(pair[0].moves(), pair[1].moves());
        let digits: HashSet<_> = cells(&pair[0]).into_iter().zip(cells(&pair[1])).collect();
        assert_eq!(digits.len(), 54);
    }
}
