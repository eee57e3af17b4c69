//! Draws the core's list of steps. One file to a format, and none of them knows a puzzle.

pub mod markdown;
pub mod svg;
pub mod text;

use solve_core::{Cell, Change, Panel, Step};

use crate::printable::one_line;

/// A case to be drawn. Its title and description are each one printable line.
pub struct Story {
    title: String,
    description: Option<String>,
    steps: Vec<Step>,
}

impl Story {
    pub fn new(title: &str, description: Option<&str>, steps: Vec<Step>) -> Self {
        Self {
            title: one_line(title),
            description: description.map(one_line).filter(|text| !text.is_empty()),
            steps,
        }
    }

    /// The changes that happen anywhere in the story, each with its word, for a legend.
    fn legend(&self) -> impl Iterator<Item = (Change, &'static str)> {
        let happens = |change: &Change| self.steps.iter().any(|step| step.changes.contains(change));
        let all = [(Change::Moved, "moved"), (Change::Merged, "merged")];
        all.into_iter().filter(move |(change, _)| happens(change))
    }

    /// The longest cell's length, so that every step can be drawn to one scale.
    fn cell_width(&self) -> usize {
        let cells = self
            .steps
            .iter()
            .flat_map(|step| step.state.cells().flatten());
        cells.map(|cell| cell.as_str().len()).max().unwrap_or(1)
    }
}

/// `Start`, or `3. R'`, with the score if there is one. `name` dresses the move's name.
fn heading(index: usize, step: &Step, name: impl Fn(&str) -> String) -> String {
    match (&step.name, step.score) {
        (None, _) => "Start".to_owned(),
        (Some(turn), None) => format!("{index}. {}", name(turn)),
        (Some(turn), Some(score)) => format!("{index}. {}, score {score}", name(turn)),
    }
}

/// A cell in its place in the drawing.
struct Spot {
    panel: Panel,
    /// Within the panel.
    row: usize,
    column: usize,
    cell: Cell,
    change: Change,
}

fn spots(step: &Step) -> impl Iterator<Item = Spot> {
    let (side, panels) = (step.state.columns(), step.state.panels());
    let cells = step.state.cells().flatten().zip(&step.changes).enumerate();
    cells.map(move |(index, (cell, &change))| Spot {
        panel: panels[index / (side * side)],
        row: index / side % side,
        column: index % side,
        cell,
        change,
    })
}

/// How many panels a step's drawing is across and down.
fn extent(step: &Step) -> (usize, usize) {
    let panels = step.state.panels().iter();
    panels.fold((0, 0), |(x, y), panel| {
        (x.max(panel.across + 1), y.max(panel.down + 1))
    })
}
