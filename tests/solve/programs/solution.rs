//! Solutions that `sh` cannot express. The first argument picks what to do before answering, and
//! `$SOLVE judge` gives the answer.

use std::env;
use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Read, Seek};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::Command;

fn main() {
    let args: Vec<String> = env::args().collect();
    let amount = || args[2].parse::<usize>().unwrap();
    match args[1].as_str() {
        "spin" => while cpu_milliseconds() < amount() {},
        "recurse" => recurse(amount() << 10),
        "vfork" => vfork_holding(amount() << 20),
        "stat" => read_by_size(),
        other => panic!("no such solution: {other}"),
    }
    let error = Command::new(env::var_os("SOLVE").unwrap())
        .arg("judge")
        .exec();
    panic!("{error}");
}

/// This process's user and system time, which Linux gives in hundredths of a second.
fn cpu_milliseconds() -> usize {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
    let times = fields.skip(11).take(2);
    times.map(|time| time.parse::<usize>().unwrap() * 10).sum()
}

fn recurse(kilobytes: usize) {
    let frame = [1_u8; 1024];
    black_box(&frame);
    if kilobytes > 0 {
        recurse(kilobytes - 1);
    }
    black_box(&frame);
}

/// The standard library starts a program by `vfork`, and the child searches `PATH` before `exec`.
fn vfork_holding(bytes: usize) {
    let memory = vec![1_u8; bytes];
    for _ in 0..20 {
        Command::new("nowhere").status().unwrap_err();
    }
    black_box(memory);
}

/// Takes the length of the input from `fstat`, as fast readers do.
fn read_by_size() {
    let mut input = File::from(io::stdin().as_fd().try_clone_to_owned().unwrap());
    let metadata = input.metadata().unwrap();
    let length = input.read_to_end(&mut Vec::new()).unwrap();
    assert!(metadata.is_file() && metadata.len() == length as u64);
    input.rewind().unwrap();
}
