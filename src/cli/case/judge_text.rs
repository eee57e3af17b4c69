//! Makes cases of a judge's input and answers.

use solve_core::{Puzzle, read_judge_answers, read_judge_input};

use super::{Case, Expect, Name};
use crate::diagnostic::Diagnostic;
use crate::input::Source;

/// The puzzles of a judge's input.
pub struct JudgeInput(Vec<Puzzle>);

impl JudgeInput {
    pub fn read(input: &Source<'_>) -> Result<Self, Diagnostic> {
        Ok(Self(read_judge_input(input.whole_text()?)?))
    }

    /// The puzzles as cases, which expect what `answers` holds. Errors and spans point into that.
    pub fn cases(
        self,
        answers: Option<&Source<'_>>,
    ) -> Result<impl Iterator<Item = Case>, Diagnostic> {
        let text = answers.map(Source::whole_text).transpose()?;
        let states = text
            .map(|text| read_judge_answers(text, &self.0))
            .transpose()?;
        let mut next = 0;
        let lines = text.unwrap_or_default().split(['\n', '\r']);
        let mut rows = lines.filter_map(move |line| {
            let span = next..next + line.len();
            next = span.end + 1;
            (!line.trim().is_empty()).then_some(span)
        });
        let mut expects = states.into_iter().flatten().map(move |state| {
            let rows = rows.by_ref().take(state.rows()).collect();
            (Expect::JudgeAnswer(Box::new(state), rows), 0..0)
        });

        let is_many = self.0.len() > 1;
        Ok(self
            .0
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
                start_key: 0..0,
                moves_key: 0..0,
                expect: expects.next(),
            }))
    }
}
