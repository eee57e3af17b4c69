//! Smaller boards to try in place of one that a solution gets wrong.

use super::judge::LARGEST_EXPONENT;
use super::{Board, BoardPuzzle, Direction, Place};

impl BoardPuzzle {
    /// Each has fewer tiles, or as many with smaller values.
    pub fn smaller(&self) -> Vec<Self> {
        let (board, key) = (&self.board, self.directions[0]);
        let lines = |key: Direction| (0..board.size()).map(move |line| tiles(board, key, line));
        let all: Vec<Tile> = lines(key).flatten().collect();

        // One line alone: along the key, and across it for solutions that mix up the axes.
        let mut smaller: Vec<Vec<Tile>> = lines(key).collect();
        smaller.extend(lines(across(key)));
        smaller.retain(|line| line.len() < all.len());
        for at in 0..all.len() {
            smaller.push([&all[..at], &all[at + 1..]].concat());
        }
        // Taking one tile from a run shifts all its pairs, which can hide the fault. So also take
        // two neighbours at once, or merge them.
        for (at, pair) in all.windows(2).enumerate() {
            let (before, after) = (&all[..at], &all[at + 2..]);
            smaller.push([before, after].concat());
            if pair[0].1 == pair[1].1 && pair[0].1 < LARGEST_EXPONENT {
                smaller.push([before, &[(pair[0].0, pair[0].1 + 1)], after].concat());
            }
        }
        smaller.extend(lowered(&all));

        let mut puzzles = Vec::new();
        for tiles in smaller {
            let mut puzzle = self.clone();
            puzzle.board = Board::empty(board.size());
            for ((row, column), exponent) in tiles {
                puzzle.board.cells[row][column] = exponent;
            }
            if !puzzles.contains(&puzzle) {
                puzzles.push(puzzle);
            }
        }
        puzzles
    }
}

/// A place and an exponent.
type Tile = (Place, u8);

fn tiles(board: &Board, key: Direction, line: usize) -> Vec<Tile> {
    board.tiles(key, line).collect()
}

fn across(key: Direction) -> Direction {
    match key {
        Direction::Up | Direction::Down => Direction::Left,
        Direction::Left | Direction::Right => Direction::Up,
    }
}

/// For each value, the tiles with that one and all above it lowered together, so that equal tiles
/// stay equal: as far as the next value down allows, and by one step.
fn lowered(tiles: &[Tile]) -> Vec<Vec<Tile>> {
    let mut values: Vec<u8> = tiles.iter().map(|tile| tile.1).chain([0]).collect();
    values.sort_unstable();
    values.dedup();
    let mut lowered = Vec::new();
    for pair in values.windows(2) {
        let (below, value) = (pair[0], pair[1]);
        for by in [value - below - 1, 1] {
            if by > 0 && by < value {
                let lower = |&(place, k): &Tile| (place, if k >= value { k - by } else { k });
                lowered.push(tiles.iter().map(lower).collect());
            }
        }
    }
    lowered
}
