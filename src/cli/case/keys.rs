//! The keys of a case.

use solve_core::Kind;

/// The key of a file's list of cases.
pub const LIST: &str = "case";

/// A key that a case may have.
#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Start(Kind),
    Moves(Kind),
    Name,
    Description,
    Expect,
    ExpectError,
    LowerCase,
}

impl Key {
    pub fn all() -> impl Iterator<Item = Self> {
        let puzzles = Kind::ALL.map(|kind| [Self::Start(kind), Self::Moves(kind)]);
        let common = [
            Self::Name,
            Self::Description,
            Self::Expect,
            Self::ExpectError,
            Self::LowerCase,
        ];
        puzzles.into_iter().flatten().chain(common)
    }

    /// The key that `text` is, in any letter case.
    pub fn find(text: &str) -> Option<Self> {
        Self::all().find(|key| key.name().eq_ignore_ascii_case(text))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Start(kind) => kind.name(),
            Self::Moves(kind) => kind.moves_name(),
            Self::Name => "name",
            Self::Description => "description",
            Self::Expect => "expect",
            Self::ExpectError => "expect_error",
            Self::LowerCase => "lower_case",
        }
    }

    /// The one puzzle that has this key, unless all do.
    pub fn puzzle(self) -> Option<Kind> {
        match self {
            Self::Start(kind) | Self::Moves(kind) => Some(kind),
            Self::LowerCase => Some(Kind::Cube),
            Self::Name | Self::Description | Self::Expect | Self::ExpectError => None,
        }
    }
}
