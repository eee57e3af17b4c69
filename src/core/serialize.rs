//! Serde for the types that are checked when built. They go through their text, so that
//! deserializing makes every check that parsing does.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Board, Cube, Direction, Face, Kind, Move, Moves, Puzzle, State};

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

as_text!(Board, Cube, Direction, Face, Kind, Move, Moves);

/// The arguments of [`Puzzle::new`].
#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
struct PuzzleFields {
    start: State,
    moves: String,
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (start, moves) = (self.start(), self.moves());
        PuzzleFields { start, moves }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let PuzzleFields { start, moves } = PuzzleFields::deserialize(deserializer)?;
        Self::new(start, &moves).map_err(de::Error::custom)
    }
}
