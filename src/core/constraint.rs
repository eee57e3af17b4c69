//! Why a valid puzzle is not one that its judge would set.

use std::fmt;

/// How a valid puzzle lies outside its judge's constraints. It displays as the reason.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstraintError {
    /// The start state is not one that the judge would set, for this reason.
    Start(String),
    /// The moves are not ones that the judge would set, for this reason.
    Moves(String),
}

impl fmt::Display for ConstraintError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Start(reason) | Self::Moves(reason)) = self;
        f.write_str(reason)
    }
}

impl std::error::Error for ConstraintError {}
