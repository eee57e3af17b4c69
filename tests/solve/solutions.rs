//! `solve test`. The solutions are shell scripts, most of them built on `solve judge`.

use std::os::unix::process::CommandExt;
use std::process::Stdio;

use insta::assert_snapshot;
use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::Pid;

use crate::project::{BOARD, CUBE, Output, Project, SOLVE, eventually, shipped, steady};

/// So generous that a busy machine causes no time-out.
const PATIENT: &str = "--time-limit 60";

fn test(project: &Project, options: &str, script: &str) -> Output {
    project.solve_with(&format!("test {options} -- sh -c"), &[script])
}

fn verdict(options: &str, script: &str) -> String {
    let options = format!("board --random 1 --seed 1 --format json {options}");
    test(&Project::new(), &options, script).column("verdict")
}

#[test]
fn a_right_solution_is_accepted() {
    for options in ["board", "cube", "cube --no-counts"] {
        let options = format!("test {options} {PATIENT} --random 3 --format json");
        let output =
            Project::new().solve_with(&options, &[&shipped("corpus"), "--", SOLVE, "judge"]);
        let lines = output.exits(0).says("skipped").says("picked --seed").json();
        assert!(lines.len() > 30 && lines.iter().all(|line| line["verdict"] == "AC"));
        let fields: Vec<_> = lines[0].as_object().unwrap().keys().collect();
        assert_eq!(fields, ["file", "memory_kb", "name", "time_ms", "verdict"]);
    }
}

#[test]
fn each_verdict() {
    assert_eq!(verdict(PATIENT, "$SOLVE judge | tr ' \\n' '\\r\\t'"), "AC");
    assert_eq!(verdict(PATIENT, "$SOLVE judge; echo 0"), "WA");
    assert_eq!(verdict(PATIENT, "true"), "WA");
    assert_eq!(verdict(PATIENT, "$SOLVE judge; exit 3"), "RE");
    assert_eq!(verdict(PATIENT, "kill -SEGV $$"), "RE");
    assert_eq!(verdict("--time-limit 50ms", "sleep 600"), "TLE");
    assert_eq!(
        verdict("--time-limit 0.05", "exec >&- 2>&-; while :; do :; done"),
        "TLE"
    );
    assert_eq!(verdict(PATIENT, "yes"), "OLE");
}

#[test]
#[cfg(target_os = "linux")]
fn a_runaway_allocation_is_stopped_even_in_a_child() {
    let options = format!("{PATIENT} --memory-limit 32MB");
    assert_eq!(
        verdict(&options, "(x=x; while :; do x=$x$x; done); sleep 600"),
        "MLE"
    );
}

#[test]
fn memory_that_forks_share_counts_once() {
    let forks = "(sleep 0.2; :) & ".repeat(30);
    let script = format!("x=$(head -c 4000000 /dev/zero | tr '\\0' x); {forks} wait; $SOLVE judge");
    assert_eq!(
        verdict(&format!("{PATIENT} --memory-limit 80"), &script),
        "AC"
    );
}

#[test]
fn a_flood_on_standard_error_blocks_nothing() {
    assert_eq!(
        verdict(PATIENT, "yes | head -c 20000000 >&2; $SOLVE judge"),
        "AC"
    );
}

#[test]
fn peak_memory_is_each_runs_own() {
    let project = Project::new();
    // The first run is greedy, and so is `solve`, which has read a large file.
    project.write(
        "corpus/big.toml",
        format!("{BOARD}{}", "\n".repeat(1 << 20)),
    );
    let script = "mkdir first && { x=x; while [ ${#x} -lt 30000000 ]; do x=$x$x; done; }; exit 1";
    let options = format!("board {PATIENT} -j1 --random 2 --memory-limit 24 --format json");
    assert_eq!(test(&project, &options, script).column("verdict"), "MLE RE");
}

/// A solution that starts a child, and one in a session of its own, notes their numbers, and waits.
const LINGERING: &str = "sleep 600 & echo $$ $! >> pids; \
    if command -v setsid; then (setsid sleep 600 & echo $! >> pids); fi; touch ready";

fn survivors(project: &Project) -> usize {
    let is_alive = |pid: &&str| kill(Pid::from_raw(pid.parse().unwrap()), None).is_ok();
    project
        .read("pids")
        .split_whitespace()
        .filter(is_alive)
        .count()
}

#[test]
fn no_process_survives_its_run() {
    for (limit, ending, verdict) in [("1", "wait", "TLE"), ("60", "$SOLVE judge", "AC")] {
        let project = Project::new();
        let options = format!("board --random 1 --format json --time-limit {limit}");
        let output = test(
            &project,
            &options,
            &format!("{{ {LINGERING}; }} >&2; {ending}"),
        );
        assert_eq!(
            (output.column("verdict").as_str(), survivors(&project)),
            (verdict, 0)
        );
    }
}

#[test]
fn no_process_survives_ctrl_c_or_a_kill() {
    for signal in [Signal::SIGINT, Signal::SIGKILL] {
        let project = Project::new();
        let mut command = project.command(SOLVE);
        command.args("test board --random 1 --time-limit 600 -- sh -c".split(' '));
        command
            .arg(format!("{LINGERING}; wait"))
            .stderr(Stdio::null());
        let mut child = command.process_group(0).spawn().unwrap();
        eventually(|| project.path("ready").exists());
        assert!(survivors(&project) >= 2);
        killpg(Pid::from_raw(child.id().cast_signed()), signal).unwrap();
        assert!(!child.wait().unwrap().success());
        eventually(|| survivors(&project) == 0);
    }
}

#[test]
fn a_wrong_turn_shrinks_to_that_one_move() {
    let project = Project::new();
    let script = "echo thinking >&2; sed \"s/B'/B/g\" | $SOLVE judge";
    let options = format!("cube {PATIENT} --random 6 --seed 1 --save corpus/found.toml");
    assert_snapshot!(steady(&test(&project, &options, script).to_string()));
    assert!(
        project
            .read("corpus/found.toml")
            .contains("moves = \"B'\"\n")
    );
    assert!(project.read("corpus/found.toml").contains("expect = "));
    project.solve("--strict").exits(0);
    test(&project, &options, script)
        .exits(2)
        .says("already exists");
}

#[test]
fn merging_twice_shrinks_to_three_tiles() {
    // Pressing the key twice lets a merged tile merge again.
    let script = "sed 's/[UDLR]/&&/' | $SOLVE judge";
    for seed in 1..=3 {
        let project = Project::new();
        let options = format!("board {PATIENT} -q --random 2 --seed {seed} --save found.toml");
        test(&project, &options, script).exits(1);
        let saved = project.read("found.toml");
        let board = saved.split("\"\"\"").nth(1).unwrap();
        let mut tiles: Vec<_> = board
            .split_whitespace()
            .filter(|&tile| tile != "0")
            .collect();
        tiles.sort_unstable();
        assert_eq!(tiles, ["2", "2", "4"], "{saved}");
    }
}

#[test]
fn what_cannot_be_run_is_one_error() {
    let project = Project::with(&[
        ("corpus/a.toml", BOARD),
        ("corpus/b.toml", CUBE),
        ("a.out", ""),
    ]);
    let lines = [
        "board --random 50 --seed 1 -- ./nowhere",
        "board --random 50 --seed 1 -- a.out",
        "board -- true",
        "board --time-limit 0 -- true",
        "board --memory-limit lots -- true",
    ];
    assert_snapshot!(
        lines
            .map(|line| project.solve(&format!("test {line}")).exits(2).to_string())
            .concat()
    );
}

#[test]
fn a_faulty_case_is_reported_and_not_run() {
    let project = Project::with(&[
        ("corpus/a.toml", &BOARD.replace("2 2", "2 3")),
        ("corpus/b.toml", &CUBE.replace('R', "Q")),
    ]);
    let output = test(
        &project,
        &format!("board {PATIENT} --random 2 -q"),
        "$SOLVE judge",
    );
    assert_eq!(
        output
            .exits(1)
            .says("2 cases: 2 AC; 1 faulty and not run; slowest")
            .out,
        ""
    );
}
