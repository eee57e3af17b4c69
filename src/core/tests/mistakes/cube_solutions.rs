//! Right solutions for the cube, in three styles.

use crate::switch::{Array, Solution, Switch, count};

pub const ALL: [Solution; 3] = [with_cycles, with_strips, with_tables];

/// For each of D U L F R B, three cycles of four stickers around it.
#[rustfmt::skip]
const RINGS: [i64; 72] = [
    33, 42, 51, 24,  34, 43, 52, 25,  35, 44, 53, 26,
    27, 18, 45, 36,  28, 19, 46, 37,  29, 20, 47, 38,
     9, 27,  0, 53,  12, 30,  3, 50,  15, 33,  6, 47,
    15, 36,  2, 26,  16, 39,  1, 23,  17, 42,  0, 20,
    29, 11, 51,  2,  32, 14, 48,  5,  35, 17, 45,  8,
     9, 24,  8, 38,  10, 21,  7, 41,  11, 18,  6, 44,
];

fn face_of(letter: u8) -> i64 {
    b"DULFRB"
        .iter()
        .position(|&known| known == letter)
        .unwrap_or(0) as i64
}

/// Each move as a face and a number of clockwise quarters, read word by word.
fn read_words(m: &Switch, moves: &str) -> Vec<(i64, i64)> {
    let words: Vec<&[u8]> = moves.split(' ').map(str::as_bytes).collect();
    let (mut turns, mut quarters) = (Vec::new(), 1);
    count!(i = m.n(0); m.lt(i, m.sub(words.len() as i64, m.n(0))); i + m.n(1) => {
        if let Some(word) = words.get(m.var([i, 0]) as usize) {
            let suffix = word.get(m.n(1) as usize).map_or(0, |&byte| byte.into());
            if m.keep() { quarters = m.n(1) }
            if m.eq(suffix, b'2'.into()) { quarters = m.n(2) }
            if m.eq(suffix, b'\''.into()) { quarters = m.n(3) }
            turns.push((face_of(word[0]), quarters));
        }
    });
    turns
}

/// Passes stickers along cycles from a table.
fn with_cycles(m: &Switch, cells: &[i64], moves: &str) -> Vec<i64> {
    let mut cube = Array(cells.to_vec());
    let mut cycle = |[a, b, c, d]: [i64; 4]| {
        let saved = cube.get(m.var([d, a, c]));
        if m.keep() {
            cube.set(d, cube.get(m.var([c, b, a])))
        }
        if m.keep() {
            cube.set(m.var([c, b, d]), cube.get(b))
        }
        if m.keep() {
            cube.set(b, cube.get(a))
        }
        if m.keep() {
            cube.set(a, m.var([saved, cube.get(d)]))
        }
    };
    for (face, quarters) in read_words(m, moves) {
        count!(quarter = m.n(0); m.lt(quarter, quarters); quarter + 1 => {
            count!(i = m.n(0); m.lt(i, m.n(3)); i + m.n(1) => {
                cycle([0, 1, 2, 3].map(|k| m.entry(&RINGS, 12 * face + 4 * i + k)));
            });
            count!(i = m.n(0); m.lt(i, m.n(2)); i + m.n(1) => {
                let own = |k| m.entry(&[0, 2, 8, 6, 1, 5, 7, 3], 4 * i + k);
                cycle([0, 1, 2, 3].map(|k| m.add(m.mul(face, m.n(9)), own(k))));
            });
        });
    }
    cube.0
}

/// Copies the cube, and writes each strip of each face by its own assignment.
#[rustfmt::skip]
fn with_strips(m: &Switch, cells: &[i64], moves: &str) -> Vec<i64> {
    let [d, u, l, f, r, b] = [0, 1, 2, 3, 4, 5];
    let at = |face: i64, row: i64, column: i64| 9 * face + 3 * row + column;
    let mut cube = Array(cells.to_vec());
    for (face, quarters) in read_words(m, moves) {
        for _ in 0..quarters {
            let old = cube.clone();
            let mut copy = |to, from| cube.set(to, old.get(from));
            count!(i = m.n(0); m.lt(i, m.n(3)); i + 1 => {
                let k = m.sub(m.n(2), i);
                for j in 0..3 {
                    copy(at(face, m.var([j, i, k]), m.var([k, i, j])), at(face, m.var([i, k, j]), j));
                }
                let ring = match face {
                    0 => [at(f, m.n(2), i), at(m.n(r), 2, m.var([i, k])), at(b, m.n(2), i), at(l, 2, i)],
                    1 => [at(f, m.n(0), i), at(l, 0, m.var([i, k])), at(m.n(b), 0, i), at(r, m.n(0), i)],
                    2 => [at(u, i, m.n(0)), at(f, i, 0), at(m.n(d), i, 0), at(b, m.var([k, i]), m.n(2))],
                    3 => [at(u, m.n(2), i), at(r, i, 0), at(d, 0, m.var([k, i])), at(m.n(l), k, m.n(2))],
                    4 => [at(f, i, m.n(2)), at(m.n(u), i, 2), at(b, m.var([k, i]), m.n(0)), at(d, i, 2)],
                    _ => [at(u, m.n(0), i), at(l, m.var([k, i]), 0), at(d, m.n(2), k), at(m.n(r), i, 2)],
                };
                let ring = Array(ring.to_vec());
                for side in 0..4 {
                    let next = m.entry(&[1, 2, 3, 0].repeat(6), 4 * face + side);
                    copy(ring.get(next), ring.get(side));
                }
            });
        }
    }
    cube.0
}

/// Scans the line a character at a time, and looks up each sticker's source in a table for each
/// face. A prime uses the table backwards.
fn with_tables(m: &Switch, cells: &[i64], moves: &str) -> Vec<i64> {
    let mut sources: Vec<i64> = (0..6 * 54).map(|at| at % 54).collect();
    for face in 0..6 {
        let own = [0, 2, 8, 6, 1, 5, 7, 3].map(|at| 9 * face as i64 + at);
        for cycle in RINGS[12 * face..][..12].chunks(4).chain(own.chunks(4)) {
            for k in 0..4 {
                sources[54 * face + cycle[(k + 1) % 4] as usize] = cycle[k];
            }
        }
    }
    let text = Array(moves.bytes().map(i64::from).collect());
    let mut cube = Array(cells.to_vec());
    count!(i = m.n(0); m.lt(i, m.sub(moves.len() as i64, m.n(0))); i + m.n(1) => {
        let (letter, suffix) = (text.get(i), text.get(m.add(i, m.n(1))));
        let times = if m.eq(suffix, b'2'.into()) { m.n(2) } else { m.n(1) };
        let is_prime = m.eq(suffix, b'\''.into());
        for _ in (0..times).filter(|_| letter >= b'A'.into()) {
            let old = cube.clone();
            let first = 54 * face_of(letter as u8);
            for to in m.n(0)..m.n(54) {
                let from = m.entry(&sources, first + to);
                if is_prime { cube.set(from, old.get(to)) } else { cube.set(to, old.get(from)) }
            }
        }
    });
    cube.0
}
