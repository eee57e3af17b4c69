//! `solve judge`: judge text in, the judge's answer out.

use anyhow::Result;
use solve_core::read_judge_input;

use crate::input::{Reader, Source};
use crate::report::{Console, Count, diagnostic};

pub fn run(console: &mut Console) -> Result<()> {
    let mut reader = Reader::default();
    let (source, readable) = Source::standard_input(&mut reader);
    match readable.and_then(|()| read_judge_input(source.text())) {
        Ok(puzzles) => {
            let mut out = Vec::new();
            for puzzle in puzzles {
                puzzle.solve().state.write(&mut out);
            }
            console.print(&out)
        }
        Err(error) => {
            console.count(Count::Error);
            console.note(&diagnostic::full(&source, &error))
        }
    }
}
