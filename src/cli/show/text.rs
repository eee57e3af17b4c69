//! The steps as text. Marks show what changed, and on a terminal so does colour.

use solve_core::{Change, Step};

use super::{Story, extent, heading, spots};
use crate::report::style::{CALM, NOTABLE, STRONG, paint};

pub fn draw(story: &Story) -> String {
    let mut text = paint(STRONG, &story.title) + "\n";
    for line in story
        .description
        .iter()
        .chain(&legend(story, str::to_owned))
    {
        text.extend([line, "\n"]);
    }
    let width = story.cell_width();
    for (index, step) in story.steps.iter().enumerate() {
        let heading = paint(STRONG, heading(index, step, str::to_owned));
        text += &format!("\n{heading}\n{}", figure(step, width, true));
    }
    text
}

/// What the marks mean. `sample` dresses each marked sample.
pub(super) fn legend(story: &Story, sample: impl Fn(&str) -> String) -> Option<String> {
    let entry = |(change, word)| format!("{} {word}", sample(&mark("x", change)));
    let entries: Vec<String> = story.legend().map(entry).collect();
    (!entries.is_empty()).then(|| format!("Marks: {}.", entries.join(", ")))
}

/// One state, with `width` characters to a cell.
pub(super) fn figure(step: &Step, width: usize, in_colour: bool) -> String {
    let (side, width) = (step.state.columns(), width + 2);
    let (across, down) = extent(step);
    let has_labels = step
        .state
        .panels()
        .iter()
        .any(|panel| panel.label.is_some());
    // A panel has a row for its label, if any, and a column of air after it.
    let (tall, wide) = (side + usize::from(has_labels), side + 1);
    let mut rows = vec![vec![" ".repeat(width); across * wide]; down * tall];
    for spot in spots(step) {
        let (top, left) = (spot.panel.down * tall, spot.panel.across * wide);
        if let Some(label) = spot.panel.label {
            rows[top][left..left + side].fill("-".repeat(width));
            rows[top][left + side / 2] = format!("{label:^width$}");
        }
        let cell = if spot.cell.tile() == Some(0) {
            "."
        } else {
            spot.cell.as_str()
        };
        let marked = format!("{:>width$}", mark(cell, spot.change));
        rows[top + tall - side + spot.row][left + spot.column] = match spot.change {
            Change::Moved if in_colour => paint(CALM, marked),
            Change::Merged if in_colour => paint(NOTABLE, marked),
            _ => marked,
        };
    }
    rows.iter()
        .map(|row| row.concat().trim_end().to_owned() + "\n")
        .collect()
}

fn mark(cell: &str, change: Change) -> String {
    match change {
        Change::Still => format!(" {cell} "),
        Change::Moved => format!("({cell})"),
        Change::Merged => format!("[{cell}]"),
    }
}
