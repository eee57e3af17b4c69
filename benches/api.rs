//! The core crate through its API, on one thread. There are far more inputs than a branch predictor
//! could learn.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result};
use kewb::CubieCube;
use kewb::scramble::scramble_from_str;
use solve_core::{Board, Cube, Direction, Kind, Puzzle, State};
use tools_2048::{Game, GameMove};

use crate::inputs::twenty_moves;
use crate::race::{Lap, race};

const INPUTS: usize = 50_000;

/// The time that `work` takes for each input.
fn each<T, R>(
    inputs: impl IntoIterator<Item = T>,
    mut work: impl FnMut(T) -> Result<R>,
) -> Result<Lap> {
    let (started, mut count) = (Instant::now(), 0);
    for input in inputs {
        black_box(work(black_box(input))?);
        count += 1;
    }
    let seconds = started.elapsed().as_secs_f64();
    Ok(Lap {
        seconds,
        peak_bytes: None,
    }
    .per(count))
}

pub fn run(seed: u64) -> Result<()> {
    let strings: Vec<String> = twenty_moves(seed).take(INPUTS).collect();
    let ours = || each(&strings, |text| Ok(Cube::SOLVED.apply(&text.parse()?)));
    let kewb = || {
        each(&strings, |text| {
            Ok(CubieCube::default().apply_moves(&scramble_from_str(text)?))
        })
    };
    race(
        21,
        ("parse and apply 20 moves", ours),
        ("`kewb`", kewb),
        Some(0.33),
    )?;

    let mut boards = Vec::new();
    for index in 0..INPUTS as u64 {
        let puzzle = Puzzle::random(Kind::Board, seed, index);
        boards.push((
            puzzle.start(),
            "UDLR".find(&puzzle.moves()).context("no key")?,
        ));
    }
    let board = |state: &State| Ok(state.to_string().parse::<Board>()?);
    let game = |state: &State| {
        let tile = |row, column| {
            state
                .cell(row, column)
                .and_then(|cell| cell.tile())
                .unwrap_or(0)
        };
        let tiles = std::array::from_fn(|row| std::array::from_fn(|column| tile(row, column)));
        Ok(Game::<8>::from_existing(&tiles, 0)?)
    };
    // It offers no plain move: each also adds a tile, and slides the board all four ways ready for
    // the next. So only a quarter of its time is counted.
    let keys = [
        GameMove::Up,
        GameMove::Down,
        GameMove::Left,
        GameMove::Right,
    ];
    let peer = || Ok(moves(&boards, game, |game, key| game.make_move(keys[key]))?.per(4));
    let slide = || {
        moves(&boards, board, |board, key| {
            board.slide(Direction::ALL[key])
        })
    };
    race(
        21,
        ("one 8×8 move", slide),
        ("`tools-2048`, a quarter", peer),
        Some(0.1),
    )?;
    let play = || {
        moves(&boards, board, |board, key| {
            board.play(&[Direction::ALL[key]])
        })
    };
    race(
        21,
        ("the same, with its score", play),
        ("`tools-2048`, a quarter", peer),
        None,
    )
}

/// The time for a move. Boards are set up off the clock, a few at a time, so that they are in the
/// cache when they are moved.
fn moves<B, R>(
    boards: &[(State, usize)],
    set_up: impl Fn(&State) -> Result<B>,
    press: impl Fn(&mut B, usize) -> R,
) -> Result<Lap> {
    let mut seconds = 0.0;
    for some in boards.chunks(100) {
        let ready: Result<Vec<_>> = some
            .iter()
            .map(|(state, key)| Ok((set_up(state)?, *key)))
            .collect();
        seconds += each(&mut ready?, |(board, key)| Ok(press(board, *key)))?.seconds;
    }
    Ok(Lap {
        seconds,
        peak_bytes: None,
    }
    .per(boards.len() / 100))
}
