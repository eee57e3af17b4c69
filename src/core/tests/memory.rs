//! Memory stays in proportion to the input. The count of allocated bytes is shared by the whole
//! process, so this is the only test in its binary.

use peak_alloc::PeakAlloc;
use solve_core::{Kind, Moves, Puzzle, read_judge_answers, read_judge_input};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const SIZE: usize = 1 << 18;

/// Checks that `work` holds at most `times` bytes for each byte of a text of [`SIZE`].
#[track_caller]
fn within<T>(times: usize, work: impl FnOnce() -> T) -> T {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let result = work();
    let peak = HEAP.peak_usage() - before;
    assert!(peak <= times * SIZE + SIZE / 4, "took {peak} bytes");
    result
}

#[test]
fn memory_is_a_small_multiple_of_the_text() {
    let lines = "1\n".repeat(SIZE / 2);
    assert!(within(0, || read_judge_input(&lines)).is_err());
    assert!(within(0, || read_judge_answers(&lines, &[])).is_err());

    let case = "123\n".repeat(18) + "0\n";
    let cases = SIZE / case.len();
    let input = format!("{cases}\n{}", case.repeat(cases));
    let puzzles = within(4, || read_judge_input(&input)).unwrap();
    let output = "123\n".repeat(18 * cases);
    within(4, || read_judge_answers(&output, &puzzles)).unwrap();

    let (board, keys) = (Kind::Board.read("2 4\n8 8").unwrap(), "L".repeat(SIZE));
    let puzzle = within(2, || Puzzle::new(board, &keys)).unwrap();
    within(3, || puzzle.moves());
    assert!(!within(0, || puzzle.smaller()).is_empty());

    let never_made = format!("({})0", "R".repeat(SIZE));
    let moves: Moves = within(1, || never_made.parse()).unwrap();
    assert_eq!(within(0, || moves.written_out()), Some(Vec::new()));
    // Each `R` becomes the three bytes `R' `.
    let moves: Moves = "R".repeat(SIZE).parse().unwrap();
    within(6, || moves.inverse());
}
