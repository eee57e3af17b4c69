//! The samples published with Baekjoon 23796 and with SudoKube on Coding Ninjas.

/// Each sample as judge input and judge output.
pub fn published() -> Vec<(String, String)> {
    let rows = |text: &str| text.replace(" / ", "\n") + "\n";
    let unchanged = rows(
        "16 2 4 8 0 0 0 0 / 2 0 0 0 0 0 0 0 / 4 0 0 0 0 0 0 0 / 8 0 0 0 0 0 0 0 / \
         8 0 0 0 0 0 0 0 / 4 0 0 0 0 0 0 0 / 2 0 0 0 0 0 0 0 / 16 32 8192 16384 32768 65536 0 0",
    );
    let cube = |start: &str, moves: &str, end: &str| {
        let count = moves.split(' ').count();
        (format!("1\n{}{count}\n{moves}\n", faces(start)), faces(end))
    };
    vec![
        (
            rows(
                "4 0 0 8 0 0 0 0 / 0 0 0 0 0 0 0 0 / 0 0 2 2 0 0 0 0 / 2 0 2 8 0 0 0 0 / \
                 0 0 0 0 0 16 32 64 / 0 0 2 8 0 16 32 64 / 0 0 0 0 0 128 256 512 / \
                 2 0 2 0 0 1024 2048 4096 / U",
            ),
            rows("4 0 4 8 0 32 64 128 / 4 0 4 2 0 128 256 512 / 0 0 0 16 0 1024 2048 4096")
                + &"0 0 0 0 0 0 0 0\n".repeat(5),
        ),
        (format!("{unchanged}L\n"), unchanged),
        cube(
            "471287635 583316942 524378519 614948257 791196628 863725394",
            "F",
            "617287635 583316984 524377511 296541784 991496228 863725394",
        ),
        cube(
            "471287635 583316942 524378519 614948257 863725394 791196628",
            "F F F2 L L’ B",
            "471287535 354316942 324878519 614948257 865723396 617299861",
        ),
        cube(
            "471287635 583316942 524378519 614948257 791196628 863725394",
            "D F2 R' U",
            "245389576 435218876 913371397 167846416 163995484 522725928",
        ),
    ]
}

fn faces(groups: &str) -> String {
    let digits: Vec<char> = groups.chars().filter(|&c| c != ' ').collect();
    crate::reference::print(digits.chunks(3))
}
