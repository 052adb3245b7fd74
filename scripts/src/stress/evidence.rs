//! What a search has shown.

use std::collections::HashSet;

use super::run::tester::Judged;
use super::schedule::tuning::{ENOUGH_INPUTS, MOST_DIGESTS};
use crate::inputs::candidate::Candidate;
use crate::shape::Extent;

#[derive(Default)]
pub struct Evidence {
    pub compared: Tried,
    /// Those that nothing could answer, on which the solution ran alone.
    pub alone: Tried,
    /// Inputs that had passed before.
    pub repeats: u64,
    pub rejected: u64,
    /// Inputs that nothing was run on, for want of time.
    pub passed_over: u64,
    passed: HashSet<u128>,
}

#[derive(Default)]
pub struct Tried {
    pub count: u64,
    /// The most of each slot, and the most in all.
    pub reached: Extent,
}

impl Evidence {
    /// Returns whether it has passed before.
    pub fn note_input(&mut self, candidate: &Candidate) -> bool {
        let is_repeat = self.passed.contains(&candidate.digest);
        self.repeats += u64::from(is_repeat);
        is_repeat
    }

    pub fn note_pass(&mut self, candidate: &Candidate, judged: &Judged) {
        if self.passed.len() < MOST_DIGESTS {
            self.passed.insert(candidate.digest);
        }
        let tried = if judged.outcome.unchecked { &mut self.alone } else { &mut self.compared };
        tried.count += 1;
        tried.reached.widen_to(&candidate.extent);
    }

    pub fn distinct(&self) -> u64 {
        self.passed.len() as u64
    }

    pub fn is_too_little(&self) -> bool {
        let tried = if self.compared.count > 0 { &self.compared } else { &self.alone };
        tried.count + self.repeats < ENOUGH_INPUTS
    }
}
