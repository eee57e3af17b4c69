//! The search for a small set of cases that exposes given mistakes.
//!
//! It starts from a set that does, drops the case that matters least, and changes the others a
//! little at a time until they make up for it. Effort is counted in wrong rules run and not in
//! time, so that the result is the same everywhere.

use super::{Case, Mistake};
use crate::rng::Rng;

/// The effort that [`Audit::fill`](super::Audit::fill) spends on dropping one case.
pub(super) const SHORT: usize = 400_000;

/// How many changes are tried on one case before the next has its turn.
const CHANGES: usize = 300;

/// As few cases as can be found that expose `mistakes`, given `cases` that do.
pub(super) fn fewer(mut cases: Vec<Case>, mistakes: &[&Mistake], effort: usize) -> Vec<Case> {
    let rng = &mut Rng::new(0, 0);
    while let Some(shorter) = one_fewer(&cases, mistakes, effort, rng) {
        cases = shorter;
    }
    cases
}

fn one_fewer(
    cases: &[Case],
    mistakes: &[&Mistake],
    mut effort: usize,
    rng: &mut Rng,
) -> Option<Vec<Case>> {
    let least = (0..cases.len()).min_by_key(|&at| left_to(at, cases, mistakes).len())?;
    let mut is_done = left_to(least, cases, mistakes).is_empty();
    let mut cases = cases.to_vec();
    cases.remove(least);
    let mut turns = (0..cases.len()).cycle();
    while !is_done {
        let at = turns.next().filter(|_| effort > 0)?;
        let wanted = left_to(at, &cases, mistakes);
        effort = effort.saturating_sub(mistakes.len());
        is_done = improve(&mut cases[at], &wanted, &mut effort, rng);
    }
    Some(cases)
}

/// The mistakes that no case exposes, other than perhaps the one at `at`.
fn left_to<'a>(at: usize, cases: &[Case], mistakes: &[&'a Mistake]) -> Vec<&'a Mistake> {
    let others = || cases[..at].iter().chain(&cases[at + 1..]);
    let is_left = |mistake: &&Mistake| !others().any(|case| mistake.is_exposed_by(case));
    mistakes.iter().copied().filter(is_left).collect()
}

/// Changes `case` to expose more of `wanted`. Returns whether it exposes them all.
fn improve(case: &mut Case, wanted: &[&Mistake], effort: &mut usize, rng: &mut Rng) -> bool {
    let misses = |case: &Case, most: usize| {
        let missed = wanted.iter().filter(|mistake| !mistake.is_exposed_by(case));
        missed.take(most + 1).count()
    };
    let mut fewest = misses(case, wanted.len());
    for _ in 0..CHANGES {
        if fewest == 0 || *effort == 0 {
            break;
        }
        *effort = effort.saturating_sub(wanted.len());
        let varied = case.varied(rng);
        let missed = misses(&varied, fewest);
        // A change that is no worse is kept, because it may open the way to a better one.
        if missed <= fewest {
            (*case, fewest) = (varied, missed);
        }
    }
    fewest == 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Kind, Puzzle};

    /// The search that made the stored cases. Run it when the catalogue outgrows them:
    /// `cargo test --release -p solve-core --lib -- --ignored --nocapture`.
    #[test]
    #[ignore = "prints new contents for the two strong.txt files"]
    fn new_strong_cases() {
        let rng = &mut Rng::new(1, 0);
        for (kind, count) in [(Kind::Board, 16), (Kind::Cube, 8)] {
            let all: Vec<_> = Mistake::all(kind).iter().collect();
            let mut random = (0..).filter_map(|index| Case::new(&Puzzle::random(kind, 1, index)));
            // A board keeps its key through the search, so each key starts with its share.
            let start = |at: usize| random.find(|case| case.uses(at % 4));
            let mut cases: Vec<Case> = (0..count).filter_map(start).collect();
            let is_done = (0..count).cycle().take(20_000).any(|at| {
                let (wanted, mut effort) = (left_to(at, &cases, &all), usize::MAX);
                improve(&mut cases[at], &wanted, &mut effort, rng)
            });
            if is_done {
                cases = fewer(cases, &all, 100 * SHORT);
            }
            for case in &cases {
                match case {
                    Case::Board(case) => println!("{kind}: {case}"),
                    Case::Cube(case) => println!("{kind}: {case}"),
                }
            }
            let missed = all
                .iter()
                .filter(|m| !cases.iter().any(|c| m.is_exposed_by(c)));
            let missed: Vec<_> = missed.map(|m| (m.kind().name, m.place())).collect();
            assert!(is_done, "{missed:#?}");
        }
    }
}
