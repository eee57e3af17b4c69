//! Puts a trial into words.

use solve_core::Puzzle;

use super::{Trial, Verdict};
use crate::printable::printable;
use crate::report::diff::{self, Cells};
use crate::report::style::{BAD, GOOD, paint};

/// How many of the last lines of standard error are shown.
const ERROR_LINES: usize = 10;

impl Trial {
    /// The verdict, the time, the memory and the case.
    pub fn line(&self, label: &str) -> String {
        let style = if self.verdict == Verdict::Accepted {
            GOOD
        } else {
            BAD
        };
        let verdict = paint(style, format!("{:3}", self.verdict.code()));
        let (time, memory) = (
            self.run.time.as_millis(),
            self.run.memory_kb as f64 / 1024.0,
        );
        let fault = self.run.fault.as_ref();
        let fault = fault.map_or(String::new(), |fault| format!(": {fault}"));
        format!("{verdict} {time:5} ms {memory:6.1} MB  {label}{fault}")
    }

    /// The input, the right answer beside the program's, and the end of its standard error.
    pub fn details(&self, puzzle: &Puzzle, input: &str) -> String {
        let (answer, run) = (puzzle.solve().state, &self.run);
        let mut text = format!("input:\n{input}output: ");
        let wanted = answer.rows() * answer.columns();
        if run.token_count != wanted {
            text += &format!("{} values, expected {wanted}; ", run.token_count);
        }
        let rows = run.tokens.chunks(answer.columns()).take(answer.rows() + 2);
        let actual: Cells = rows
            .map(|row| row.iter().map(|token| visible(token)).collect())
            .collect();
        text += &diff::grids(("expected", &diff::cells_of(&answer)), ("actual", &actual));

        let lines: Vec<&str> = run.error_tail.lines().collect();
        if !lines.is_empty() {
            text += "the end of its standard error:\n";
        }
        for line in &lines[lines.len().saturating_sub(ERROR_LINES)..] {
            text += &format!("  {}\n", printable(&line.replace('\t', "    ")));
        }
        text
    }
}

/// No right token holds more than ASCII, so anything else, such as a byte-order mark, is spelt out.
fn visible(token: &str) -> String {
    token.escape_default().to_string()
}
