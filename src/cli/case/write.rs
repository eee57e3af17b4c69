//! Words cases as a tidy case file.

use anyhow::{Result, ensure};
use solve_core::{Kind, Puzzle, State};

use crate::input::MAX_TEXT;

/// A case to be written.
pub struct Draft {
    /// A case with a name goes under `[[case]]`. One without must be alone in its file.
    pub name: Option<String>,
    pub description: String,
    pub puzzle: Puzzle,
    pub expect: Option<State>,
}

/// The text of a case file, a case at a time.
#[derive(Default)]
pub struct CaseWriter {
    pub text: String,
}

impl CaseWriter {
    /// An error says that the text is now too large to be read back.
    pub fn push(&mut self, draft: &Draft) -> Result<()> {
        let (text, start) = (&mut self.text, draft.puzzle.start());
        if let Some(name) = &draft.name {
            *text += if text.is_empty() {
                "[[case]]\n"
            } else {
                "\n[[case]]\n"
            };
            push_string(text, "name", name);
        }
        push_string(text, "description", &draft.description);
        push_string(text, start.kind().moves_name(), &draft.puzzle.moves());
        push_grid(text, start.kind().name(), &start);
        if let Some(expect) = &draft.expect {
            push_grid(text, "expect", expect);
        }
        ensure!(
            text.len() <= MAX_TEXT,
            "the case file would be larger than the limit of 16 MiB"
        );
        Ok(())
    }
}

pub fn to_toml(drafts: impl IntoIterator<Item = Draft>) -> Result<String> {
    let mut writer = CaseWriter::default();
    drafts
        .into_iter()
        .try_for_each(|draft| writer.push(&draft))?;
    Ok(writer.text)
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
