//! A puzzle move by move, as data for anything that draws it.

use crate::State;

/// The most moves that [`Puzzle::steps`](crate::Puzzle::steps) writes out.
pub const MAX_STEPS: usize = 1000;

/// The state after one move, or the start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Step {
    /// The move that led here. `None` at the start.
    pub name: Option<String>,
    /// The state after it.
    pub state: State,
    /// What the move did to each cell of `state`, row by row.
    pub changes: Vec<Change>,
    /// The score so far, in a puzzle that keeps one.
    pub score: Option<u64>,
}

impl Step {
    pub(crate) fn start(state: State, score: Option<u64>) -> Self {
        Self {
            name: None,
            changes: vec![Change::Still; state.rows() * state.columns()],
            state,
            score,
        }
    }
}

/// What a move did to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Change {
    /// Nothing arrived here.
    Still,
    /// This tile or sticker came from another place.
    Moved,
    /// This tile was made by a merge.
    Merged,
}

/// Where a square part of a state lies in a drawing: a whole board, or a face in the cube's net.
/// A state's rows fill its panels in order, as many to each as the state has columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Panel {
    /// The panel's name, where there are several.
    pub label: Option<char>,
    /// How many panels' widths from the left.
    pub across: usize,
    /// How many panels' heights from the top.
    pub down: usize,
}
