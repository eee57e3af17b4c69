//! Reduces a case while the solution still gets it wrong.

use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;
use solve_core::{JudgeForm, Puzzle};

use super::{Solution, Trial, Verdict};

/// No new run starts after this long.
const BUDGET: Duration = Duration::from_secs(15);

/// A case that the solution gets wrong.
pub struct Wrong {
    pub puzzle: Puzzle,
    pub input: String,
    pub trial: Trial,
}

/// The smallest wrong case found, and whether the search ended before its time ran out.
pub fn shrink(solution: &Solution<'_>, form: JudgeForm, mut wrong: Wrong) -> Result<(Wrong, bool)> {
    let deadline = Instant::now() + BUDGET;
    let attempt = |puzzle: &Puzzle| {
        let input = puzzle.judge_input(form).ok()?;
        let trial = solution.try_on(puzzle, &input);
        let is_wrong = trial
            .as_ref()
            .map_or(true, |trial| trial.verdict == Verdict::WrongAnswer);
        let puzzle = puzzle.clone();
        is_wrong.then(|| {
            trial.map(|trial| Wrong {
                puzzle,
                input,
                trial,
            })
        })
    };
    'smaller: loop {
        // The first in the list wins, so the result is the same on any number of threads.
        for some in wrong.puzzle.smaller().chunks(rayon::current_num_threads()) {
            if Instant::now() > deadline {
                return Ok((wrong, false));
            }
            if let Some(found) = some.par_iter().find_map_first(attempt) {
                wrong = found?;
                continue 'smaller;
            }
        }
        return Ok((wrong, true));
    }
}
