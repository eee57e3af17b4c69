//! Words cases as a tidy case file.

use anyhow::{Result, ensure};
use solve_core::{Kind, Puzzle, State};

use crate::input::MAX_TEXT;

/// A case to be written.
pub struct Draft {
    /// Used only when the file holds many.
    pub name: String,
    pub description: String,
    pub puzzle: Puzzle,
    pub expect: Option<State>,
}

/// One case at the top level, or several as `[[case]]` tables. It stops with an error once the text
/// is too large to be read back.
pub fn to_toml(drafts: impl IntoIterator<Item = Draft>) -> Result<String> {
    let mut text = String::new();
    let mut drafts = drafts.into_iter().peekable();
    while let Some(draft) = drafts.next() {
        if !text.is_empty() || drafts.peek().is_some() {
            text += if text.is_empty() {
                "[[case]]\n"
            } else {
                "\n[[case]]\n"
            };
            push_string(&mut text, "name", &draft.name);
        }
        let start = draft.puzzle.start();
        push_string(&mut text, "description", &draft.description);
        push_string(&mut text, start.kind().moves_name(), &draft.puzzle.moves());
        push_grid(&mut text, start.kind().name(), &start);
        if let Some(expect) = &draft.expect {
            push_grid(&mut text, "expect", expect);
        }
        ensure!(
            text.len() <= MAX_TEXT,
            "the case file would be larger than the limit of 16 MiB"
        );
    }
    Ok(text)
}

fn push_string(text: &mut String, key: &str, value: &str) {
    text.extend([key, " = ", &toml::Value::from(value).to_string(), "\n"]);
}

/// A grid holds only digits, letters and spaces, so it needs no escapes.
fn push_grid(text: &mut String, key: &str, state: &State) {
    text.extend([key, " = \"\"\"\n", &state.aligned(), "\"\"\"\n"]);
}

/// A small valid case file, with comments that say how to edit it.
pub fn template(kind: Kind) -> &'static str {
    match kind {
        Kind::Board => include_str!("templates/board.toml"),
        Kind::Cube => include_str!("templates/cube.toml"),
    }
}
