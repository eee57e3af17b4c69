//! Makes cases of a judge's input, which expect what its answer file holds.

use solve_core::{read_judge_answers, read_judge_input};

use super::{Case, Expect, Name};
use crate::diagnostic::Diagnostic;
use crate::input::Source;

/// How many times its own size judge text takes in memory, as puzzles, answers and a case file.
pub const JUDGE_TEXT_COST: usize = 12;

/// The cases of `input`. If there are several, they are named `case-1` and so on.
pub fn from_judge_text(input: &Source<'_>) -> Result<impl Iterator<Item = Case>, Diagnostic> {
    let puzzles = read_judge_input(input.whole_text()?)?;
    let (mut text, mut states) = ("", Vec::new());
    if let Some(answer) = input.answer {
        text = answer.whole_text().map_err(Diagnostic::in_answer)?;
        states = read_judge_answers(text, &puzzles)
            .map_err(|error| Diagnostic::from(error).in_answer())?;
    }
    let mut next = 0;
    let mut rows = text.split(['\n', '\r']).filter_map(move |line| {
        let span = next..next + line.len();
        next = span.end + 1;
        (!line.trim().is_empty()).then_some(span)
    });
    let mut expects = states.into_iter().map(move |state| {
        let rows = rows.by_ref().take(state.rows()).collect();
        Expect::JudgeAnswer(Box::new(state), rows)
    });

    let is_many = puzzles.len() > 1;
    Ok(puzzles
        .into_iter()
        .zip(1..)
        .map(move |(puzzle, number)| Case {
            name: is_many.then(|| Name {
                text: format!("case-{number}"),
                span: 0..0,
            }),
            description: None,
            kind: puzzle.start().kind(),
            puzzle: Ok(puzzle),
            places: Default::default(),
            expect: expects.next(),
        }))
}
