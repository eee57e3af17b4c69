//! The shipped corpus must expose every plausible wrong solution, on the cases that a judge could set.

use crate::project::{Project, shipped};
use crate::reference::{Stickers, Tiles, map_lines, print, slide, slide_line, turn};

/// Each exported case's input tokens and answer.
fn exported(puzzle: &str) -> Vec<(Vec<String>, String)> {
    let project = Project::new();
    project
        .solve_with(
            &format!("export {puzzle} --no-counts --out ."),
            &[&shipped("corpus")],
        )
        .exits(0);
    let files = project.files("");
    let case = |stem: &str| {
        let input = project.read(format!("{stem}.in"));
        (
            input.split_whitespace().map(str::to_owned).collect(),
            project.read(format!("{stem}.ans")),
        )
    };
    files
        .iter()
        .filter_map(|file| file.strip_suffix(".in"))
        .map(case)
        .collect()
}

fn packed(line: &[u64]) -> Vec<u64> {
    line.iter().copied().filter(|&tile| tile != 0).collect()
}

/// Merges neighbours for which `merges` holds, given the place and both tiles, from the wall.
fn merge_if(line: &[u64], merges: impl Fn(usize, u64, u64) -> bool) -> Vec<u64> {
    let mut line = line.to_vec();
    for at in 1..line.len() {
        if line[at - 1] != 0 && line[at] != 0 && merges(at, line[at - 1], line[at]) {
            (line[at - 1], line[at]) = (line[at - 1] * 2, 0);
        }
    }
    line
}

fn right(line: &[u64]) -> Vec<u64> {
    slide_line(line).0
}

fn reversed(line: &[u64]) -> Vec<u64> {
    line.iter().rev().copied().collect()
}

/// Pushes tiles on a stack, merging with its top up to `times` times each.
fn stacked(line: &[u64], times: usize) -> Vec<u64> {
    let mut stack = Vec::new();
    for mut tile in packed(line) {
        for _ in 0..times {
            tile += stack.pop_if(|top| *top == tile).unwrap_or(0);
        }
        stack.push(tile);
    }
    stack
}

/// Wrong ways to slide one line. A short result is filled up with zeros.
type LineMistake = (&'static str, fn(&[u64]) -> Vec<u64>);

const LINE_MISTAKES: [LineMistake; 20] = [
    ("does nothing", |line| line.to_vec()),
    ("never merges", packed),
    ("goes the other way", |line| {
        reversed(&right(&reversed(line)))
    }),
    ("merges from the far end", |line| {
        reversed(&packed(&right(&reversed(line))))
    }),
    ("lets a new tile merge with the next", |line| {
        stacked(line, 1)
    }),
    ("merges in a cascade", |line| stacked(line, 8)),
    ("presses twice", |line| right(&right(line))),
    ("merges before sliding", |line| {
        packed(&merge_if(line, |_, a, b| a == b))
    }),
    ("leaves the gap after a merge", |line| {
        merge_if(&packed(line), |_, a, b| a == b)
    }),
    ("merges only the first pair", |line| {
        let first = packed(line).windows(2).position(|pair| pair[0] == pair[1]);
        packed(&merge_if(&packed(line), |at, _, _| Some(at - 1) == first))
    }),
    ("misses the last pair", |line| {
        packed(&merge_if(&packed(line), |at, a, b| a == b && at < 7))
    }),
    ("merges only at even places", |line| {
        packed(&merge_if(&packed(line), |at, a, b| a == b && at % 2 == 1))
    }),
    ("stops merging at 2048", |line| {
        packed(&merge_if(&packed(line), |_, a, b| a == b && a < 2048))
    }),
    ("compares 16 bits", |line| {
        packed(&merge_if(&packed(line), |_, a, b| a as u16 == b as u16))
    }),
    ("overflows a signed int", |line| {
        right(line).iter().map(|&tile| tile as i32 as u64).collect()
    }),
    ("swallows a whole run", |line| {
        let tiles = packed(line);
        tiles
            .chunk_by(|a, b| a == b)
            .map(|run| run[0] * run.len().min(2) as u64)
            .collect()
    }),
    ("merges past another tile", |line| {
        let mut tiles = packed(line);
        for at in 2..tiles.len() {
            if tiles[at] == tiles[at - 2] && tiles[at] != tiles[at - 1] {
                tiles.swap(at - 1, at);
            }
        }
        right(&tiles)
    }),
    ("leaves the far cell alone", |line| {
        [right(&line[..7]), vec![line[7]]].concat()
    }),
    ("leaves the wall cell alone", |line| {
        [vec![line[0]], right(&line[1..])].concat()
    }),
    ("slides at most six cells", |line| {
        if packed(&line[..7]).is_empty() {
            vec![0, line[7]]
        } else {
            right(line)
        }
    }),
];

#[test]
fn wrong_board_solutions_are_exposed() {
    let cases = exported("board").into_iter().map(|(tokens, answer)| {
        let tiles = tokens[..64]
            .chunks(8)
            .map(|row| row.iter().map(|t| t.parse().unwrap()).collect());
        (
            tiles.collect::<Tiles>(),
            tokens[64].parse::<char>().unwrap(),
            answer,
        )
    });
    let cases: Vec<_> = cases.collect();
    assert!(
        cases
            .iter()
            .all(|(board, key, answer)| print(slide(board, *key).0) == *answer)
    );

    // Each mistake is made in one direction alone, which is the hardest to catch.
    for only in ['U', 'D', 'L', 'R'] {
        let assert_exposed = |name: &str, solve: &dyn Fn(&Tiles) -> Tiles| {
            let mut own = cases.iter().filter(|case| case.1 == only);
            assert!(
                own.any(|(board, _, answer)| print(solve(board)) != *answer),
                "{only}: {name}"
            );
        };
        for (name, mistake) in LINE_MISTAKES {
            assert_exposed(name, &|board| {
                map_lines(board, only, |line| {
                    [mistake(line), vec![0; 8]].concat()[..8].to_vec()
                })
            });
        }
        for skipped in 0..8 {
            assert_exposed("skips a line", &|board| {
                let mut lines = 0..;
                map_lines(board, only, |line| {
                    if lines.next() == Some(skipped) {
                        line.to_vec()
                    } else {
                        right(line)
                    }
                })
            });
        }
        assert_exposed("keeps its merged flags from line to line", &|board| {
            let mut merged = [false; 8];
            map_lines(board, only, |line| {
                let mut result: Vec<u64> = Vec::new();
                for tile in packed(line) {
                    match result.len().checked_sub(1) {
                        Some(top) if result[top] == tile && !merged[top] => {
                            (result[top], merged[top]) = (2 * tile, true)
                        }
                        _ => result.push(tile),
                    }
                }
                result.resize(8, 0);
                result
            })
        });
        assert_exposed("merges with the last tile of the line before", &|board| {
            let mut last = 0;
            map_lines(board, only, |line| {
                let mut line = right(line);
                line[0] *= if line[0] == last { 2 } else { 1 };
                last = packed(&line).pop().unwrap_or(0);
                line
            })
        });
        for other in ['U', 'D', 'L', 'R']
            .into_iter()
            .filter(|&other| other != only)
        {
            assert_exposed("takes it for another key", &|board| slide(board, other).0);
        }
    }
}

/// A face and a number of clockwise quarters.
type Turn = (&'static str, i64);

const FACES: [&str; 6] = ["D", "U", "L", "F", "R", "B"];

fn after(cube: &Stickers, turns: &[Turn]) -> Stickers {
    let mut cube = cube.clone();
    turns
        .iter()
        .for_each(|&(face, count)| turn(&mut cube, face, count));
    cube
}

/// Wrong ways to read the list of moves.
type ListMistake = (&'static str, fn(&[Turn]) -> Vec<Turn>);

const LIST_MISTAKES: [ListMistake; 8] = [
    ("makes only the first move", |turns| turns[..1].to_vec()),
    ("drops the last of several", |turns| {
        turns[..1.max(turns.len() - 1)].to_vec()
    }),
    ("stops at 19 moves", |turns| {
        turns.iter().take(19).copied().collect()
    }),
    ("reads 49 characters", |turns| {
        let mut room = 50;
        let fits = |turn: &Turn| {
            room -= if turn.1 == 1 { 2 } else { 3 };
            room >= 0
        };
        turns.iter().copied().take_while(fits).collect()
    }),
    ("goes from right to left", |turns| {
        turns.iter().rev().copied().collect()
    }),
    ("skips a repeated move", |turns| {
        turns.chunk_by(|a, b| a == b).map(|run| run[0]).collect()
    }),
    ("keeps the last suffix", |turns| {
        let mut last = 1;
        let sticky = |&(face, count): &Turn| {
            last = if count == 1 { last } else { count };
            (face, last)
        };
        turns.iter().map(sticky).collect()
    }),
    ("starts each move from the input", |turns| {
        turns[turns.len() - 1..].to_vec()
    }),
];

#[test]
fn wrong_cube_solutions_are_exposed() {
    let cases = exported("cube").into_iter().map(|(tokens, answer)| {
        let read = |token: &String| {
            let face = FACES
                .into_iter()
                .find(|face| token.starts_with(face))
                .unwrap();
            (
                face,
                ["", "2", "'"]
                    .iter()
                    .position(|&suffix| suffix == &token[1..])
                    .unwrap() as i64
                    + 1,
            )
        };
        let cube: Stickers = tokens[..54].concat().chars().collect();
        (
            cube,
            tokens[54..].iter().map(read).collect::<Vec<Turn>>(),
            answer,
        )
    });
    let cases: Vec<_> = cases.collect();
    let is_exposed = |solve: &dyn Fn(&Stickers, &[Turn]) -> Stickers| {
        cases
            .iter()
            .any(|(cube, turns, answer)| print(solve(cube, turns).chunks(3)) != *answer)
    };
    assert!(!is_exposed(&after));
    for (name, mistake) in LIST_MISTAKES {
        assert!(
            is_exposed(&|cube, turns| after(cube, &mistake(turns))),
            "{name}"
        );
    }

    // Each mistake is made in one of the 18 turns alone.
    let all: Vec<Turn> = FACES
        .into_iter()
        .flat_map(|face| [1, 2, 3].map(|count| (face, count)))
        .collect();
    for &only in &all {
        let assert_exposed = |name: &str, mistake: &dyn Fn(&Stickers, &mut Stickers)| {
            let step = |before: Stickers, &turn: &Turn| {
                let mut cube = after(&before, &[turn]);
                if turn == only {
                    mistake(&before, &mut cube);
                }
                cube
            };
            assert!(
                is_exposed(&|cube, turns| turns.iter().fold(cube.clone(), step)),
                "{only:?}: {name}"
            );
        };
        for &other in all.iter().filter(|&&other| other != only) {
            assert_exposed("makes another turn", &|before, cube| {
                *cube = after(before, &[other])
            });
        }
        let start = 9 * FACES.iter().position(|&face| face == only.0).unwrap();
        let own = start..start + 9;
        for count in (0..4).filter(|&count| count != only.1) {
            let other = |before: &Stickers| after(before, &[(only.0, count)]);
            assert_exposed("turns the face by another amount", &|before, cube| {
                cube[own.clone()].copy_from_slice(&other(before)[own.clone()]);
            });
            assert_exposed("turns the ring by another amount", &|before, cube| {
                let face = cube[own.clone()].to_vec();
                *cube = other(before);
                cube[own.clone()].copy_from_slice(&face);
            });
        }
        assert_exposed("mirrors the face", &|_, cube| {
            cube[own.clone()].chunks_mut(3).for_each(<[char]>::reverse)
        });

        let places: Stickers = ('0'..).take(54).collect();
        let turned = after(&places, &[only]);
        let moved: Vec<usize> = (0..54).filter(|&at| turned[at] != places[at]).collect();
        for &at in &moved {
            assert_exposed("forgets one sticker", &|before, cube| cube[at] = before[at]);
        }
        for strip in moved
            .chunk_by(|a, b| a / 9 == b / 9)
            .filter(|strip| strip.len() == 3)
        {
            assert_exposed("reverses one strip", &|_, cube| {
                cube.swap(strip[0], strip[2])
            });
        }
    }
}
