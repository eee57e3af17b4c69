//! Shows how two grids, or two texts, differ.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};
use solve_core::State;

use super::counted;
use super::style::{BAD, CALM, GOOD, paint};
use crate::printable::printable;

/// A grid's cells as printable text.
pub type Cells = Vec<Vec<String>>;

pub fn cells_of(state: &State) -> Cells {
    let row = |row| Iterator::map(row, |cell: solve_core::Cell| cell.to_string()).collect();
    state.cells().map(row).collect()
}

pub fn states(right: (&str, &State), other: (&str, &State)) -> String {
    grids((right.0, &cells_of(right.1)), (other.0, &cells_of(other.1)))
}

/// Two titled grids side by side, with the cells that differ in brackets.
pub fn grids(right: (&str, &Cells), other: (&str, &Cells)) -> String {
    let cell = |grid: &'_ Cells, row: usize, column: usize| grid.get(row)?.get(column).cloned();
    let differs = |row, column| cell(right.1, row, column) != cell(other.1, row, column);
    let both = || right.1.iter().chain(other.1);
    let rows = right.1.len().max(other.1.len());
    let columns = both().map(Vec::len).max().unwrap_or(0);
    let width_of = |column: usize| {
        both()
            .filter_map(move |row| row.get(column))
            .map(|c| c.chars().count())
    };
    let widths: Vec<usize> = (0..columns)
        .map(|c| width_of(c).max().unwrap_or(0) + 2)
        .collect();
    let side = widths.iter().sum::<usize>().max(right.0.len() + 1);

    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let mut wrong = places.filter(|&(row, column)| differs(row, column));
    let mut text = match wrong.next() {
        Some((row, column)) => {
            let number = counted(1 + wrong.count() as u64, "cell");
            format!(
                "{number} in [brackets], the first at row {}, column {}\n",
                row + 1,
                column + 1
            )
        }
        None => "no cell differs\n".to_owned(),
    };
    text += &format!("{:side$} | {}\n", right.0, other.0);
    for row in 0..rows {
        let [left, right] = [(right.1, GOOD), (other.1, BAD)].map(|(grid, style)| {
            let draw = |(column, &width): (usize, &usize)| match cell(grid, row, column) {
                Some(cell) if differs(row, column) => {
                    paint(style, format!("{:>width$}", format!("[{cell}]")))
                }
                cell => format!("{:>width$}", cell.unwrap_or_default() + " "),
            };
            widths.iter().enumerate().map(draw).collect::<String>()
        });
        let gap = " ".repeat(side - widths.iter().sum::<usize>());
        text += format!("{left}{gap} | {right}").trim_end();
        text.push('\n');
    }
    text
}

/// A unified diff, cut short where it is long.
pub fn texts(old: &str, new: &str) -> String {
    const MOST_LINES: usize = 60;
    const LONGEST_LINE: usize = 300;
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let diff = TextDiff::configure()
        .timeout(Duration::from_secs(1))
        .diff_slices(&old, &new);
    let mut lines = Vec::new();
    for hunk in diff.unified_diff().iter_hunks() {
        // The heading above a hunk says which case of a file it is in.
        let first = hunk
            .iter_changes()
            .find(|change| change.tag() != ChangeTag::Equal);
        let at = first.and_then(|change| change.old_index().or(change.new_index()));
        let heading = new
            .iter()
            .take(at.unwrap_or(0))
            .rfind(|line| line.starts_with("## "));
        let heading = heading.map_or(String::new(), |line| format!(" {line}"));
        lines.push(paint(CALM, format!("{}{heading}", hunk.header())));
        lines.extend(hunk.iter_changes().take(MOST_LINES).map(|change| {
            let line: String = change.value().chars().take(LONGEST_LINE).collect();
            let line = format!("{}{}", change.tag(), printable(&line));
            match change.tag() {
                ChangeTag::Equal => line,
                ChangeTag::Delete => paint(BAD, line),
                ChangeTag::Insert => paint(GOOD, line),
            }
        }));
        if lines.len() > MOST_LINES {
            lines.truncate(MOST_LINES);
            lines.push("…".to_owned());
            break;
        }
    }
    lines.join("\n") + "\n"
}
