//! Steps, random cases and smaller cases.

use solve_core::{Change, Kind, Puzzle, State, Step};

fn puzzle(kind: Kind, start: &str, moves: &str) -> Puzzle {
    Puzzle::new(kind.read(start).unwrap(), moves).unwrap()
}

/// `.` for still, `m` for moved and `+` for merged.
fn marks(step: &Step) -> String {
    let mark = |change: &Change| match change {
        Change::Still => '.',
        Change::Moved => 'm',
        Change::Merged => '+',
    };
    step.changes.iter().map(mark).collect()
}

#[test]
fn board_steps_mark_what_moved_and_merged() {
    let steps = puzzle(Kind::Board, "2 2 4\n4 0 2\n0 0 2", "L D")
        .steps()
        .unwrap();
    let seen: Vec<_> = steps
        .iter()
        .map(|s| (s.name.as_deref(), marks(s), s.score))
        .collect();
    let expected = [
        (None, ".........".into(), Some(0)),
        (Some("Left"), "+m..m.m..".into(), Some(4)),
        (Some("Down"), "...+m..m.".into(), Some(12)),
    ];
    assert_eq!(seen, expected);
    assert_eq!(steps[2].state.to_string(), "0 0 0\n8 4 0\n2 2 0\n");
}

#[test]
fn cube_steps_mark_the_stickers_that_moved() {
    let steps = puzzle(Kind::Cube, "solved", "U'").steps().unwrap();
    assert_eq!(marks(&steps[0]), ".".repeat(54));
    assert_eq!(
        marks(&steps[1]),
        format!(".........mmmm.mmmm{}", "mmm......".repeat(4))
    );
    let net: Vec<_> = steps[0]
        .state
        .panels()
        .iter()
        .map(|p| (p.label.unwrap(), p.across, p.down))
        .collect();
    assert_eq!(
        net,
        [
            ('D', 1, 2),
            ('U', 1, 0),
            ('L', 0, 1),
            ('F', 1, 1),
            ('R', 2, 1),
            ('B', 3, 1)
        ]
    );
}

#[test]
fn steps_stop_at_the_limit() {
    for (kind, start) in [(Kind::Board, "2 0\n0 0"), (Kind::Cube, "solved")] {
        let steps = |count: usize| puzzle(kind, start, &"R".repeat(count)).steps();
        assert_eq!(steps(1000).map(|steps| steps.len()), Some(1001));
        assert_eq!(steps(1001), None);
    }
}

#[test]
fn states_print_plain_and_aligned() {
    let state = Kind::Board.read("2 1024\n16 0").unwrap();
    assert_eq!(state.aligned(), " 2 1024\n16    0\n");
    let mut out = b"before\n".to_vec();
    state.write(&mut out);
    assert_eq!(out, b"before\n2 1024\n16 0\n");
    assert_eq!(
        (state.panels().len(), state.rows(), state.columns()),
        (1, 2, 2)
    );

    let mut widest = vec![vec![0u64; 16]; 16];
    (widest[0][0], widest[15][15]) = (1 << 47, 1 << 47);
    let state = Kind::Board.read(&crate::reference::print(&widest)).unwrap();
    assert_eq!(Kind::Board.read(&state.aligned()), Ok(state));
    let names = Kind::ALL.map(|kind| (kind.name(), kind.moves_name()));
    assert_eq!(names, [("board", "direction"), ("cube", "moves")]);
}

fn tiles(state: &State) -> Vec<u64> {
    state
        .cells()
        .flatten()
        .filter_map(|cell| cell.tile())
        .filter(|&tile| tile != 0)
        .collect()
}

#[test]
fn random_cases_are_valid_and_their_steps_end_at_the_answer() {
    for kind in Kind::ALL {
        for index in 0..200 {
            let puzzle = Puzzle::random(kind, 1, index);
            assert_eq!(puzzle.check_constraints(), Ok(()));
            assert_eq!(
                Puzzle::new(puzzle.start(), &puzzle.moves()).as_ref(),
                Ok(&puzzle)
            );
            assert_eq!(
                puzzle.steps().unwrap().pop().unwrap().state,
                puzzle.solve().state
            );
            assert_ne!(puzzle, Puzzle::random(kind, 2, index));
            assert_ne!(puzzle, Puzzle::random(kind, 1, index + 1));
        }
    }
}

#[test]
fn random_boards_merge_often_and_reach_the_largest_tile() {
    let boards: Vec<_> = (0..200)
        .map(|index| Puzzle::random(Kind::Board, 3, index))
        .collect();
    let merges = |p: &Puzzle| tiles(&p.start()).len() - tiles(&p.solve().state).len();
    assert!(boards.iter().map(merges).sum::<usize>() > 10 * boards.len());
    let reach_the_top = boards
        .iter()
        .filter(|p| tiles(&p.solve().state).contains(&(1 << 31)));
    assert!(reach_the_top.count() > boards.len() / 4);
}

/// Users rely on a seed giving the same cases in every version.
#[test]
fn seeds_keep_their_cases() {
    let digest = |kind: Kind| {
        let cases = (0..300).map(|index| Puzzle::random(kind, 42, index));
        let text: String = cases.map(|p| p.start().to_string() + &p.moves()).collect();
        text.bytes().fold(0u64, |hash, byte| {
            hash.wrapping_mul(31).wrapping_add(byte.into())
        })
    };
    assert_eq!(
        Kind::ALL.map(digest),
        [5575009113019299850, 874284071077428904]
    );
}

#[test]
fn smaller_cases_are_smaller_and_within_the_constraints() {
    let size = |p: &Puzzle| {
        let tiles = tiles(&p.start());
        (
            p.moves().split(' ').count(),
            tiles.len(),
            tiles.iter().sum::<u64>(),
        )
    };
    for kind in Kind::ALL {
        for index in 0..20 {
            let puzzle = Puzzle::random(kind, 4, index);
            for smaller in puzzle.smaller() {
                assert_eq!(smaller.check_constraints(), Ok(()));
                assert!(size(&smaller) < size(&puzzle));
            }
        }
    }
}

#[test]
fn boards_shrink_by_lines_tiles_and_values() {
    let smaller = |start: &str, key: &str| -> Vec<String> {
        let all = puzzle(Kind::Board, start, key).smaller();
        all.iter()
            .map(|p| p.start().to_string().trim().replace('\n', " / "))
            .collect()
    };
    let expected = [
        "8 8 / 0 0",
        "0 0 / 0 64",
        "8 0 / 0 0",
        "0 8 / 0 64",  // one line
        "8 0 / 0 64",  // one tile less
        "16 0 / 0 64", // a pair merged
        "2 2 / 0 16",
        "4 4 / 0 32",
        "8 8 / 0 16",
        "8 8 / 0 32", // lower values
    ];
    assert_eq!(smaller("8 8\n0 64", "L"), expected);
    assert_eq!(
        smaller("2 2\n0 0", "U"),
        ["2 0 / 0 0", "0 2 / 0 0", "0 0 / 0 0", "4 0 / 0 0"]
    );
    assert_eq!(
        smaller("2 4\n0 0", "L"),
        ["0 0 / 0 0", "2 0 / 0 0", "0 4 / 0 0", "2 2 / 0 0"]
    );
    assert!(smaller("0 0\n0 0", "U").is_empty());
}

#[test]
fn cubes_shrink_to_one_move_or_by_one_move() {
    let smaller = puzzle(Kind::Cube, "solved", "R U F").smaller();
    let moves: Vec<_> = smaller.iter().map(Puzzle::moves).collect();
    assert_eq!(moves, ["R", "U", "F", "U F", "R F", "R U"]);
    assert_eq!(smaller[1].start(), smaller[0].solve().state);
    assert_eq!(smaller[3].smaller().len(), 4);
    assert!(smaller[0].smaller().is_empty());
}
