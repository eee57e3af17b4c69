//! The rules written the obvious way, sharing nothing with the crate under test.

/// A board's tiles, row by row.
pub type Tiles = Vec<Vec<u64>>;

/// One line pushed toward its start, and the score.
pub fn slide_line(line: &[u64]) -> (Vec<u64>, u64) {
    let mut tiles = line.iter().copied().filter(|&tile| tile != 0).peekable();
    let (mut result, mut score) = (Vec::new(), 0);
    while let Some(tile) = tiles.next() {
        if tiles.next_if_eq(&tile).is_some() {
            result.push(2 * tile);
            score += 2 * tile;
        } else {
            result.push(tile);
        }
    }
    result.resize(line.len(), 0);
    (result, score)
}

/// The board with each line, read from the wall that `key` names, passed through `change`.
pub fn map_lines(board: &Tiles, key: char, mut change: impl FnMut(&[u64]) -> Vec<u64>) -> Tiles {
    let last = board.len() - 1;
    let mut result = board.clone();
    for i in 0..=last {
        let place = |j: usize| match key {
            'L' => (i, j),
            'R' => (i, last - j),
            'U' => (j, i),
            _ => (last - j, i),
        };
        let line: Vec<u64> = (0..=last).map(place).map(|(r, c)| board[r][c]).collect();
        for (j, tile) in change(&line).into_iter().enumerate() {
            result[place(j).0][place(j).1] = tile;
        }
    }
    result
}

/// The board after one key, and the score.
pub fn slide(board: &Tiles, key: char) -> (Tiles, u64) {
    let mut total = 0;
    let result = map_lines(board, key, |line| {
        let (line, score) = slide_line(line);
        total += score;
        line
    });
    (result, total)
}

/// A cube's 54 stickers in the order in which they are written.
pub type Stickers = Vec<char>;

const D: usize = 0;
const U: usize = 9;
const L: usize = 18;
const F: usize = 27;
const R: usize = 36;
const B: usize = 45;

/// A clockwise quarter turn of the layer `depth` (0, 1 or 2) behind the face R, U or F.
fn turn_layer(cube: &mut Stickers, axis: char, depth: usize) {
    let (near, far) = (depth, 2 - depth);
    let at = |face: usize, row: usize, column: usize| face + 3 * row + column;
    for i in 0..3 {
        let ring = match axis {
            'R' => [
                at(F, i, far),
                at(U, i, far),
                at(B, 2 - i, near),
                at(D, i, far),
            ],
            'U' => [
                at(F, near, i),
                at(L, near, i),
                at(B, near, i),
                at(R, near, i),
            ],
            _ => [
                at(U, far, i),
                at(R, i, near),
                at(D, near, 2 - i),
                at(L, 2 - i, far),
            ],
        };
        cycle(cube, ring);
    }
    let (front, back) = match axis {
        'R' => (R, L),
        'U' => (U, D),
        _ => (F, B),
    };
    if depth == 0 {
        cycle(cube, [0, 2, 8, 6].map(|i| front + i));
        cycle(cube, [1, 5, 7, 3].map(|i| front + i));
    }
    if depth == 2 {
        cycle(cube, [6, 8, 2, 0].map(|i| back + i));
        cycle(cube, [3, 7, 5, 1].map(|i| back + i));
    }
}

/// Moves the sticker at each place on to the next place.
fn cycle(cube: &mut Stickers, [a, b, c, d]: [usize; 4]) {
    (cube[b], cube[c], cube[d], cube[a]) = (cube[a], cube[b], cube[c], cube[d]);
}

/// Each move as an axis, the layers behind it, and clockwise quarters about that axis.
pub const MOVES: [(&str, char, &[usize], i64); 18] = [
    ("R", 'R', &[0], 1),
    ("L", 'R', &[2], -1),
    ("U", 'U', &[0], 1),
    ("D", 'U', &[2], -1),
    ("F", 'F', &[0], 1),
    ("B", 'F', &[2], -1),
    ("Rw", 'R', &[0, 1], 1),
    ("Lw", 'R', &[1, 2], -1),
    ("Uw", 'U', &[0, 1], 1),
    ("Dw", 'U', &[1, 2], -1),
    ("Fw", 'F', &[0, 1], 1),
    ("Bw", 'F', &[1, 2], -1),
    ("M", 'R', &[1], -1),
    ("E", 'U', &[1], -1),
    ("S", 'F', &[1], 1),
    ("x", 'R', &[0, 1, 2], 1),
    ("y", 'U', &[0, 1, 2], 1),
    ("z", 'F', &[0, 1, 2], 1),
];

/// Makes the move called `name` `count` times, or undoes it if `count` is negative.
pub fn turn(cube: &mut Stickers, name: &str, count: i64) {
    let (_, axis, layers, sense) = MOVES.into_iter().find(|known| known.0 == name).unwrap();
    for _ in 0..(count * sense).rem_euclid(4) {
        for &depth in layers {
            turn_layer(cube, axis, depth);
        }
    }
}

/// Rows of cells as the judges print them.
pub fn print<T: ToString>(rows: impl IntoIterator<Item = impl AsRef<[T]>>) -> String {
    let line = |row: &[T]| row.iter().map(T::to_string).collect::<Vec<_>>().join(" ") + "\n";
    rows.into_iter().map(|row| line(row.as_ref())).collect()
}
