//! The steps as text. Marks show what changed, and on a terminal so does colour.

use solve_core::{Change, Step};

use super::{Walkthrough, extent, places};
use crate::report::style::{CALM, NOTABLE, STRONG, paint};

/// The whole walkthrough, with the styles of a terminal.
pub fn draw(walkthrough: &Walkthrough) -> String {
    let mut text = paint(STRONG, &walkthrough.title) + "\n";
    let moves = walkthrough.moves();
    if !moves.is_empty() {
        text += &format!("Moves: {}\n", moves.replace('\n', "\n       "));
    }
    text.extend(legend(walkthrough, str::to_owned).map(|legend| legend + "\n"));
    for (index, figure) in figures(walkthrough, true).enumerate() {
        // On the heading's line, so that all below it still reads back as a grid.
        let captions = walkthrough
            .captions(index)
            .map(|line| format!("  // {line}"));
        let heading = paint(STRONG, walkthrough.heading(index, str::to_owned));
        text += &format!("\n{heading}{}\n{figure}", String::from_iter(captions));
    }
    text
}

/// What the marks mean. `sample` formats each marked sample.
pub(super) fn legend(walkthrough: &Walkthrough, sample: impl Fn(&str) -> String) -> Option<String> {
    let entry = |(change, word)| format!("{} {word}", sample(&mark("x", change)));
    let entries: Vec<String> = walkthrough.changes().map(entry).collect();
    (!entries.is_empty()).then(|| format!("Marks: {}.", entries.join(", ")))
}

/// Each step's state, all to one scale.
pub(super) fn figures(walkthrough: &Walkthrough, in_colour: bool) -> impl Iterator<Item = String> {
    let steps = walkthrough.steps().iter().map(|traced| &traced.step);
    let cells = steps.clone().flat_map(|step| step.state.cells().flatten());
    let longest = cells.map(|cell| cell.as_str().len()).max().unwrap_or(1);
    steps.map(move |step| figure(step, longest + 2, in_colour))
}

/// One state, with `width` characters to a cell.
fn figure(step: &Step, width: usize, in_colour: bool) -> String {
    let state = &step.state;
    let (side, (across, down)) = (state.columns(), extent(state));
    let has_labels = state.panels().iter().any(|panel| panel.label.is_some());
    // A panel has a row for its label, if any, and a column of air after it.
    let (tall, wide) = (side + usize::from(has_labels), side + 1);
    let mut rows = vec![vec![" ".repeat(width); across * wide]; down * tall];
    let cells = state.cells().flatten().zip(&step.changes);
    for (place, (cell, &change)) in places(state).zip(cells) {
        let (top, left) = (place.panel.down * tall, place.panel.across * wide);
        if let Some(label) = place.panel.label {
            rows[top][left..left + side].fill("-".repeat(width));
            rows[top][left + side / 2] = format!("{label:^width$}");
        }
        let cell = match cell.tile() {
            Some(0) => ".",
            _ => cell.as_str(),
        };
        let marked = format!("{:>width$}", mark(cell, change));
        rows[top + tall - side + place.row][left + place.column] = match change {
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
