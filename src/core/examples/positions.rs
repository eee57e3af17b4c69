//! Counts the cube's positions by the fewest face turns that reach them, up to five.

use std::collections::HashSet;

use solve_core::{Cube, Move};

/// The number of positions at each depth from 1 to `deepest`, by breadth-first search.
fn positions_by_depth(deepest: usize) -> Vec<usize> {
    let mut seen = HashSet::from([Cube::SOLVED]);
    let mut frontier = vec![Cube::SOLVED];
    let mut counts = Vec::new();
    for _ in 0..deepest {
        frontier = frontier
            .iter()
            .flat_map(|cube| Move::FACE_TURNS.map(|turn| cube.turn(turn)))
            .filter(|&cube| seen.insert(cube))
            .collect();
        counts.push(frontier.len());
    }
    counts
}

fn main() {
    for (depth, count) in (1..).zip(positions_by_depth(5)) {
        println!("depth {depth}: {count}");
    }
}

#[test]
fn the_counts_are_the_published_ones() {
    assert_eq!(positions_by_depth(4), [18, 243, 3_240, 43_239]);
}
