//! What a search has shown, and whether that is enough for a pass.

use std::collections::HashSet;

use super::run::tester::{Judged, Subject};
use super::schedule::tuning::{ENOUGH_INPUTS, FEWEST_INPUTS, MOST_DIGESTS, REPEATS_IN_A_ROW};
use crate::inputs::candidate::Candidate;
use crate::judging::rules::Judging;
use crate::shape::Extent;

#[derive(Default)]
pub struct Evidence {
    pub compared: Tried,
    /// Those that nothing could answer, on which the solution ran alone.
    pub alone: Tried,
    pub rejected: u64,
    /// Inputs that nothing was run on, for want of time.
    pub passed_over: u64,
    /// The least and the greatest integer in a right output.
    pub printed: Option<(i64, i64)>,
    /// Inputs that had passed before, since the last new one that counts.
    repeats: u64,
    passed: HashSet<u128>,
    first_answer: Option<Vec<u8>>,
    answers_differ: bool,
    from_shape: bool,
    judges_outputs: bool,
    /// An output passes by being like the answer.
    compares_texts: bool,
}

#[derive(Default)]
pub struct Tried {
    pub count: u64,
    pub distinct: u64,
    /// The most of each slot, and the most in all.
    pub reached: Extent,
}

/// Why a search in which nothing failed is no pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    NoInput,
    NothingCompared,
    TooFew,
    RepeatedInputs,
    BlankAnswers,
    EqualAnswers,
}

impl Evidence {
    pub fn about(subject: &dyn Subject) -> Evidence {
        let judging = &subject.rules().judging;
        Evidence {
            from_shape: subject.source().generating_shape().is_some(),
            judges_outputs: !matches!(judging, Judging::Unchecked),
            compares_texts: matches!(judging, Judging::Compared(_)),
            ..Evidence::default()
        }
    }

    pub fn has_passed(&self, candidate: &Candidate) -> bool {
        self.passed.contains(&candidate.digest)
    }

    /// Returns whether it has passed before.
    pub fn note_input(&mut self, candidate: &Candidate) -> bool {
        let is_repeat = self.has_passed(candidate);
        self.repeats += u64::from(is_repeat);
        is_repeat
    }

    pub fn note_pass(&mut self, candidate: &Candidate, judged: &Judged) {
        let is_new = self.passed.len() >= MOST_DIGESTS || self.passed.insert(candidate.digest);
        let is_compared = !judged.outcome.unchecked;
        let tried = if is_compared { &mut self.compared } else { &mut self.alone };
        tried.count += 1;
        tried.distinct += u64::from(is_new);
        tried.reached.widen_to(&candidate.extent);
        if is_new && is_compared == self.judges_outputs {
            self.repeats = 0;
        }
        if is_compared && let Some((low, high)) = judged.printed {
            let (least, most) = self.printed.unwrap_or((low, high));
            self.printed = Some((least.min(low), most.max(high)));
        }
        if !self.answers_differ
            && let Some(answer) = &judged.answer
        {
            let first = self.first_answer.get_or_insert_with(|| answer.clone());
            // Inputs of many cases have the same line more or less often.
            let first_line = first.split(|&byte| byte == b'\n').next().unwrap_or_default();
            let is_repeated = |text: &[u8]| {
                text.trim_ascii_end().split(|&byte| byte == b'\n').all(|line| line == first_line)
            };
            self.answers_differ = answer != first && !(is_repeated(first) && is_repeated(answer));
        }
    }

    /// The inputs that speak for the solution.
    pub fn counted(&self) -> &Tried {
        if self.judges_outputs { &self.compared } else { &self.alone }
    }

    /// Whether it has had enough inputs, or all that there are within the oracles' reach.
    pub fn has_enough(&self) -> bool {
        let distinct = self.counted().distinct;
        distinct >= ENOUGH_INPUTS
            || self.has_tried_all()
            || (self.repeats >= REPEATS_IN_A_ROW && distinct >= FEWEST_INPUTS)
    }

    fn has_tried_all(&self) -> bool {
        let is_whole = self.passed_over == 0 && self.counted().distinct == self.passed.len() as u64;
        self.from_shape && is_whole && self.repeats >= REPEATS_IN_A_ROW
    }

    /// `is_counted` says that the user has named the number of seeds, and that they were all tried.
    pub fn lack(&self, is_counted: bool) -> Option<Lack> {
        let Tried { count, distinct, .. } = *self.counted();
        let is_blank = self.first_answer.as_ref().is_some_and(|it| it.trim_ascii().is_empty());
        let are_equal = self.compares_texts && !self.answers_differ;
        if count == 0 {
            let was_run = self.alone.count + self.passed_over > 0;
            Some(if was_run { Lack::NothingCompared } else { Lack::NoInput })
        } else if are_equal && is_blank {
            Some(Lack::BlankAnswers)
        } else if is_counted || self.has_tried_all() {
            None
        } else if !self.from_shape && distinct == 1 && count > 1 {
            Some(Lack::RepeatedInputs)
        } else if !self.has_enough() {
            Some(Lack::TooFew)
        } else {
            are_equal.then_some(Lack::EqualAnswers)
        }
    }
}
