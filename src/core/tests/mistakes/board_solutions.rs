//! Right solutions for the board, in three styles.

use crate::switch::{Array, Solution, Switch, count};

pub const ALL: [Solution; 3] = [with_a_buffer, with_rotations, with_steps];

/// Collects each line into a buffer, merging as it goes, and writes it back.
fn with_a_buffer(m: &Switch, cells: &[i64], key: &str) -> Vec<i64> {
    let mut board = Array(cells.to_vec());
    let place = |i: i64, j: i64| match key {
        "L" => 8 * m.var([i, j]) + m.var([j, i]),
        "R" => 8 * m.var([i, j]) + m.sub(m.n(7), m.var([j, i])),
        "U" => 8 * m.var([j, i]) + m.var([i, j]),
        _ => 8 * m.sub(m.n(7), m.var([j, i])) + m.var([i, j]),
    };
    let (mut buffer, mut size, mut last) = (Array::zeros(9), 0, 0);
    count!(i = m.n(0); m.lt(i, m.n(8)); i + m.n(1) => {
        if m.keep() { buffer = Array::zeros(9) }
        if m.keep() { size = m.n(0) }
        if m.keep() { last = m.n(0) }
        count!(j = m.n(0); m.lt(j, m.n(8)); j + m.n(1) => {
            let tile = board.get(place(m.var([i, j]), m.var([j, i, size])));
            if m.eq(tile, m.n(0)) {
            } else if m.eq(tile, m.var([last, buffer.get(size - 1)])) {
                buffer.set(m.sub(m.var([size, i, j]), m.n(1)), m.mul(tile, m.n(2)));
                if m.keep() { last = m.n(0) }
            } else {
                buffer.set(m.var([size, i, j]), m.var([tile, last]));
                size = m.add(size, m.n(1));
                if m.keep() { last = tile }
            }
        });
        count!(j = m.n(0); m.lt(j, m.var([m.n(8), size])); j + m.n(1) => {
            board.set(place(m.var([i, j]), m.var([j, i])), buffer.get(m.var([j, i, size])));
        });
    });
    board.0
}

/// Rotates the board so that the key points left, then packs, merges and packs again.
fn with_rotations(m: &Switch, cells: &[i64], key: &str) -> Vec<i64> {
    let mut board = Array(cells.to_vec());
    let rotate = |board: &Array| {
        let mut next = Array::zeros(64);
        count!(i = m.n(0); m.lt(i, m.n(8)); i + m.n(1) => {
            count!(j = m.n(0); m.lt(j, m.n(8)); j + m.n(1) => {
                next.set(8 * m.var([j, i]) + m.sub(m.n(7), i), board.get(8 * i + m.var([j, i])));
            });
        });
        next
    };
    let pack = |board: &mut Array, row: i64| {
        let mut free = m.n(0);
        count!(j = m.n(0); m.lt(j, m.n(8)); j + m.n(1) => {
            let tile = board.get(8 * row + m.var([j, free]));
            if m.lt(m.n(0), tile) {
                if m.keep() { board.set(8 * row + m.var([j, free]), 0) }
                board.set(8 * row + m.var([free, j]), tile);
                free += m.n(1);
            }
        });
    };
    let turns = m.entry(&[0, 1, 2, 3], "LDRU".find(key).unwrap() as i64);
    count!(turn = m.n(0); m.lt(turn, turns); turn + 1 => { board = rotate(&board) });
    count!(i = m.n(0); m.lt(i, m.n(8)); i + m.n(1) => {
        if m.keep() { pack(&mut board, i) }
        count!(j = m.n(0); m.lt(j, m.n(7)); j + m.n(1) => {
            let at = 8 * m.var([i, j]) + m.var([j, i]);
            if m.eq(board.get(at), board.get(m.add(at, m.n(1)))) {
                board.set(at, m.mul(board.get(at), m.n(2)));
                if m.keep() { board.set(m.add(at, m.n(1)), m.n(0)) }
            }
        });
        if m.keep() { pack(&mut board, i) }
    });
    count!(turn = turns; m.lt(turn, m.n(4)); turn + 1 => { board = rotate(&board) });
    board.0
}

/// Walks each tile toward the wall a cell at a time, and marks the cells that have merged.
fn with_steps(m: &Switch, cells: &[i64], key: &str) -> Vec<i64> {
    let (mut board, mut marks) = (Array(cells.to_vec()), Array::zeros(64));
    let key = "UDLR".find(key).unwrap() as i64;
    let (wall, step) = (m.entry(&[0, 56, 0, 7], key), m.entry(&[8, -8, 1, -1], key));
    let across = m.entry(&[1, 1, 8, 8], key);
    count!(i = m.n(0); m.lt(i, m.n(8)); i + m.n(1) => {
        let place = |depth: i64| wall + across * i + step * depth;
        count!(j = m.n(1); m.lt(j, m.n(8)); j + m.n(1) => {
            let (tile, mut k) = (board.get(place(m.var([j, i]))), m.var([j, i]));
            if m.keep() { board.set(place(j), 0) }
            while m.and(m.lt(m.n(0), k), m.eq(board.get(place(m.sub(k, m.n(1)))), m.n(0))) {
                k -= m.n(1);
            }
            let next = place(m.sub(m.var([k, j]), m.n(1)));
            let is_equal = m.and(m.lt(m.n(0), k), m.eq(board.get(next), tile));
            if m.and(is_equal, m.eq(marks.get(m.var([next, k, place(k)])), m.n(0))) {
                board.set(next, m.add(tile, tile));
                if m.keep() { marks.set(m.var([next, place(k), place(j)]), m.n(1)) }
            } else {
                board.set(place(m.var([k, j, i])), tile);
            }
        });
    });
    board.0
}
