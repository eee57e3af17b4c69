//! Runs a solution with one token changed.
//!
//! A solution passes its constants, operators, variables and statements through a [`Switch`]. Each
//! such call in the source is one site, and a mutant is a site with one of its alternatives.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::panic::{self, AssertUnwindSafe, Location};

/// A solution takes the cells and the line of moves, and returns the cells that it prints.
pub type Solution = fn(&Switch, &[i64], &str) -> Vec<i64>;

/// A line, a column and an entry of a table, with the number of an alternative.
pub type Mutant = (u32, u32, usize, usize);

/// A mutant that passes this many sites in one run is taken to hang.
const FUEL: u32 = 30_000;

#[derive(Default)]
pub struct Switch {
    mutant: Option<Mutant>,
    /// Filled in only when there is no mutant.
    seen: RefCell<BTreeSet<Mutant>>,
    steps: Cell<u32>,
}

impl Switch {
    pub fn new(mutant: Mutant) -> Self {
        Self {
            mutant: Some(mutant),
            ..Self::default()
        }
    }

    /// What the solution prints, or `None` if it hangs.
    pub fn run(&self, solution: Solution, cells: &[i64], moves: &str) -> Option<Vec<i64>> {
        self.steps.set(0);
        panic::catch_unwind(AssertUnwindSafe(|| solution(self, cells, moves))).ok()
    }

    /// The mutants of every site that was passed.
    pub fn mutants(self) -> BTreeSet<Mutant> {
        self.seen.into_inner()
    }

    /// 0 for the token as written, or else which of its `count` alternatives to use, from 1.
    #[track_caller]
    fn choice(&self, entry: usize, count: usize) -> usize {
        let site = Location::caller();
        if self.steps.replace(self.steps.get() + 1) > FUEL {
            // Unlike a panic, this prints nothing.
            panic::resume_unwind(Box::new(()));
        }
        match self.mutant {
            Some((line, column, at, choice))
                if line == site.line() && column == site.column() && at == entry =>
            {
                choice
            }
            Some(_) => 0,
            None => {
                let mutants = (1..=count).map(|choice| (site.line(), site.column(), entry, choice));
                self.seen.borrow_mut().extend(mutants);
                0
            }
        }
    }

    /// A constant.
    #[track_caller]
    pub fn n(&self, value: i64) -> i64 {
        [value, value + 1, value - 1, value + 2, value / 2][self.choice(0, 4)]
    }

    /// An entry of a constant table, or 0 outside it.
    #[track_caller]
    pub fn entry(&self, table: &[i64], at: i64) -> i64 {
        let Some(&value) = table.get(at as usize) else {
            return 0;
        };
        [value, value + 1, value - 1, value + 10][self.choice(at as usize, 3)]
    }

    /// The first variable, which a mutant confuses with another.
    #[track_caller]
    pub fn var<const N: usize>(&self, values: [i64; N]) -> i64 {
        values[self.choice(0, N - 1)]
    }

    /// Whether the statement that this guards is there.
    #[track_caller]
    pub fn keep(&self) -> bool {
        self.choice(0, 1) == 0
    }

    #[track_caller]
    pub fn lt(&self, a: i64, b: i64) -> bool {
        [a < b, a <= b, a > b, a != b, a == b][self.choice(0, 4)]
    }

    #[track_caller]
    pub fn eq(&self, a: i64, b: i64) -> bool {
        [a == b, a != b, a <= b, a >= b, true, false][self.choice(0, 5)]
    }

    #[track_caller]
    pub fn and(&self, a: bool, b: bool) -> bool {
        [a && b, a || b, a, b][self.choice(0, 3)]
    }

    #[track_caller]
    pub fn add(&self, a: i64, b: i64) -> i64 {
        [a.wrapping_add(b), a.wrapping_sub(b), a.wrapping_mul(b), a][self.choice(0, 3)]
    }

    #[track_caller]
    pub fn sub(&self, a: i64, b: i64) -> i64 {
        [a.wrapping_sub(b), a.wrapping_add(b), b, a][self.choice(0, 3)]
    }

    #[track_caller]
    pub fn mul(&self, a: i64, b: i64) -> i64 {
        [a.wrapping_mul(b), a.wrapping_add(b), a][self.choice(0, 2)]
    }
}

/// An array as forgiving as a global one in C: outside it, a read gives 0 and a write is lost. A
/// wrong index is then harder to catch than if it crashed.
#[derive(Clone)]
pub struct Array(pub Vec<i64>);

impl Array {
    pub fn zeros(length: usize) -> Self {
        Self(vec![0; length])
    }

    pub fn get(&self, at: i64) -> i64 {
        self.0.get(at as usize).copied().unwrap_or(0)
    }

    pub fn set(&mut self, at: i64, value: i64) {
        if let Some(cell) = self.0.get_mut(at as usize) {
            *cell = value;
        }
    }
}

/// The `for` loop of C.
macro_rules! count {
    ($i:ident = $from:expr; $test:expr; $next:expr => $body:block) => {
        let mut $i = $from;
        while $test {
            $body
            $i = $next;
        }
    };
}

pub(crate) use count;
