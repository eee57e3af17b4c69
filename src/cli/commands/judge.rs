//! `solve judge`: judge text in, the judge's answer out.

use anyhow::Result;

use crate::case::JudgeInput;
use crate::input::{STANDARD_INPUT, Source, read_standard_input};
use crate::report::{Event, Reporter};

pub fn run(reporter: &mut Reporter) -> Result<()> {
    let bytes = read_standard_input();
    let source = Source::decode(STANDARD_INPUT.as_ref(), &bytes);
    match JudgeInput::read(&source).and_then(|input| input.cases(None)) {
        Ok(cases) => {
            let mut out = Vec::new();
            for case in cases {
                if let Some(solved) = case.evaluate(false).solved() {
                    solved.answer.state.write(&mut out);
                }
            }
            reporter.print(&out)
        }
        Err(error) => reporter.add(Event::case(&source, &error.into(), &mut 0)),
    }
}
