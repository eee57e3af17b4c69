//! The core crate through its API, on one thread. There are far more inputs than a branch predictor
//! could learn.

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use kewb::CubieCube;
use kewb::scramble::scramble_from_str;
use solve_core::{Board, Cube, Direction, Kind, Puzzle};
use tools_2048::Game;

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
        Some(0.5),
    )?;

    // `tools-2048` offers no plain move. What both sides can do alike is what it does to start a game:
    // check the tiles, and work out the result and the score of each of the four keys.
    let boards: Vec<Tiles> = (0..INPUTS as u64).map(|index| tiles(seed, index)).collect();
    let ours = || {
        each(&boards, |tiles| {
            let start = Board::from_rows(tiles)?;
            Ok(Direction::ALL.map(|key| {
                let mut board = start.clone();
                (board.play(&[key]), board)
            }))
        })
    };
    let peer = || each(&boards, |tiles| Ok(Game::from_existing(tiles, 0)?));
    race(
        21,
        ("make an 8×8 board, and score its four moves", ours),
        ("`tools-2048`", peer),
        Some(0.5),
    )
}

type Tiles = [[u64; 8]; 8];

fn tiles(seed: u64, index: u64) -> Tiles {
    let state = Puzzle::random(Kind::Board, seed, index).start();
    let tile = |row, column| state.cell(row, column).and_then(|cell| cell.tile());
    std::array::from_fn(|row| std::array::from_fn(|column| tile(row, column).unwrap_or(0)))
}
