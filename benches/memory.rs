//! Peak memory on files at the size limit, valid and broken, in every command that reads them.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use solve_core::{Kind, Puzzle};

use crate::inputs::Lab;
use crate::race::run_for;

const SIZE: usize = 15 << 20;
const FILES: usize = 4;
const TARGET_MIB: u64 = 256;

/// What a file is filled with: its start, a part to repeat, and its end. In the part, `§` stands for
/// a number that counts up.
type Filling = (&'static str, [String; 3]);

fn fillings(seed: u64) -> Vec<Filling> {
    const CUBE: &str = "cube = \"solved\"\nmoves = \"R\"\n";
    let board = Puzzle::random(Kind::Board, seed, 0).start().aligned();
    let ordinary =
        format!("[[case]]\nname = \"§\"\ndirection = \"L\"\nboard = \"\"\"\n{board}\"\"\"\n");
    let dotted = format!(
        "[[case]]\n{}",
        String::from_iter((0..600).map(|key| format!("k{key}{}=1\n", ".a".repeat(75))))
    );
    let all = [
        ("ordinary cases", ["", &ordinary, ""]),
        (
            "tiny cases",
            ["case=[", "{name=\"§\",cube=\"solved\",moves=\"\"},", "]"],
        ),
        ("names alone", ["case=[", "{name=\"§\"},", "]"]),
        ("empty inline tables", ["case=[", "{},", "]"]),
        (
            "`[[case]]` lines and a curly quote",
            ["", "[[case]]\n", "“"],
        ),
        ("blank lines", [CUBE, "\n", ""]),
        ("one array", ["direction=\"L\"\nboard=[[", "0,", "]]"]),
        ("dotted keys", ["", &dotted, ""]),
        (
            "one string of keys, in curly quotes",
            ["board=[[2,2],[0,0]]\ndirection=\u{a0}“", "LR", "”"],
        ),
        (
            "one name",
            ["cube=\"solved\"\nmoves=\"\"\nname=\"", "\u{80}", "\""],
        ),
    ];
    all.map(|(name, parts)| (name, parts.map(str::to_owned)))
        .into()
}

/// Streamed, since the kernel counts this process's peak into its children's.
fn fill(path: &Path, [start, part, end]: &[String; 3]) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    let mut length = file.write(start.as_bytes())?;
    for number in 0u32.. {
        let part = part.replace('§', &format!("{number:x}"));
        file.write_all(part.as_bytes())?;
        length += part.len();
        if length >= SIZE {
            break;
        }
    }
    file.write_all(end.as_bytes())?;
    Ok(file.flush()?)
}

pub fn run(lab: &Lab) -> Result<()> {
    println!("| {FILES} files of 15 MiB | Highest peak | In | Target |\n| --- | --- | --- | --- |");
    let row = |name: &str, home: &Path, lines: &[&str]| -> Result<()> {
        let mut highest = (0, String::new());
        for line in lines {
            let mut command = lab.solve(home, line);

            if *line == "judge" {
                command.stdin(File::open(home.join("data/0.in"))?);
            }
            let peak = run_for(0..=2, &mut command)?.peak_bytes.unwrap_or(0) >> 20;
            highest = highest.max((peak, (*line).to_owned()));
        }
        let verdict = if highest.0 <= TARGET_MIB {
            "met"
        } else {
            "missed"
        };
        println!(
            "| {name} | {} MiB | `solve {}` | {TARGET_MIB} MiB, {verdict} |",
            highest.0, highest.1
        );
        Ok(())
    };

    for (index, (name, parts)) in fillings(lab.seed).iter().enumerate() {
        let home = lab.folder(&format!("memory-{index}"), |home| {
            fs::create_dir(home.join("corpus"))?;
            (0..FILES).try_for_each(|file| fill(&home.join(format!("corpus/{file}.toml")), parts))
        })?;
        lab.clear(&home.join("snapshots"))?;
        let commands = [
            "-j8",
            "-j1024",
            "-j8 --format json --out out",
            "-j1024 --format junit",
            "bless -j8 --expect",
            "export board -j8 --out out",
            "test cube -j8 -- true",
            "show corpus/0.toml --case 1",
        ];
        row(name, &home, &commands)?;
        // Snapshots as Windows checks them out, and with one line changed at the end.
        if home.join("snapshots/0.snap").exists() {
            crate::race::run(
                std::process::Command::new("sh")
                    .current_dir(&home)
                    .args(["-c", "sed -i 's/$/\\r/; $s/^/x/' snapshots/*"]),
            )?;
            row(
                "the same, beside changed snapshots",
                &home,
                &["check -j1024 --format junit", "bless -j8"],
            )?;
        }
        lab.clear(&home.join("out"))?;
    }

    let case = "123\n456\n789\n".repeat(6) + "1\nR\n";
    let judge_text = [
        format!("{}\n", (SIZE - 7).div_ceil(case.len())),
        case,
        String::new(),
    ];
    let home = lab.folder("memory-judge", |home| {
        fs::create_dir(home.join("data"))?;
        (0..FILES).try_for_each(|file| fill(&home.join(format!("data/{file}.in")), &judge_text))
    })?;
    row(
        "judge text",
        &home,
        &["judge", "import data -j8 --out corpus"],
    )
}
