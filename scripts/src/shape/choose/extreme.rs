//! The largest inputs, each with one pattern of values.

use testkit::{Form, Rng};

use super::{Chooser, Pairs, Place, Question, Traits, collisions, spell, window};
use crate::shape::Tape;
use crate::shape::syntax::{Edges, Kind, Shape};

/// How many test cases "many large" and "many tiny" are, where the input does not state a count.
const UNCOUNTED_LARGE: i64 = 10;
const UNCOUNTED_TINY: i64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    Random,
    Least,
    Greatest,
    Equal,
    Rising,
    Falling,
    /// The least and the greatest by turns, and ranges as wide as they go.
    Alternating,
    /// Keys that collide in the hash tables of GCC's C++ library, and in Python's dict.
    SameBucket,
    SameProbes,
    /// Two long runs of these letters or alternatives, by their places. Numbers are random.
    TwoRuns(u8, u8),
    /// One long run of the least number and one of the greatest.
    LowThenHigh,
    HighThenLow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cases {
    OneHuge,
    /// As many as there may be, sharing any sum equally.
    ManyLarge,
    ManyTiny,
    /// For sizes that share a bound: the first gets it all, the last does, or each gets as much.
    Tall,
    Wide,
    Square,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extreme {
    /// It serves as a file's name too.
    pub name: &'static str,
    pub(in crate::shape) pattern: Pattern,
    pub(in crate::shape) cases: Cases,
    pub(in crate::shape) form: Form,
    pub(in crate::shape) prefix: &'static str,
}

impl Extreme {
    pub fn full_name(&self) -> String {
        match self.pattern {
            Pattern::TwoRuns(first, second) => {
                format!("{}-{}-{}", self.name, first + 1, second + 1)
            }
            _ => format!("{}{}", self.prefix, self.name),
        }
    }

    pub(in crate::shape) fn two_runs(first: u8, second: u8) -> Extreme {
        extreme("runs", Pattern::TwoRuns(first, second), Cases::OneHuge, Form::Path)
    }
}

const fn extreme(name: &'static str, pattern: Pattern, cases: Cases, form: Form) -> Extreme {
    Extreme { name, pattern, cases, form, prefix: "" }
}

pub const COLLIDING: [Extreme; 2] = [
    extreme("collides-in-cpp", Pattern::SameBucket, Cases::OneHuge, Form::Random),
    extreme("collides-in-python", Pattern::SameProbes, Cases::OneHuge, Form::Random),
];

pub const HALVES: [Extreme; 2] = [
    extreme("low-then-high", Pattern::LowThenHigh, Cases::OneHuge, Form::Path),
    extreme("high-then-low", Pattern::HighThenLow, Cases::OneHuge, Form::Star),
];
/// A range of up to so many values is treated as letters are.
pub const FEW_VALUES: i64 = 4;

/// These are stored by `generate`, so they never change.
pub const EXTREMES: [Extreme; 12] = [
    extreme("random", Pattern::Random, Cases::OneHuge, Form::Random),
    extreme("all-greatest", Pattern::Greatest, Cases::OneHuge, Form::Path),
    extreme("all-least", Pattern::Least, Cases::OneHuge, Form::Star),
    extreme("all-equal", Pattern::Equal, Cases::OneHuge, Form::Binary),
    extreme("rising", Pattern::Rising, Cases::OneHuge, Form::Path),
    extreme("falling", Pattern::Falling, Cases::OneHuge, Form::Star),
    extreme("alternating", Pattern::Alternating, Cases::OneHuge, Form::Caterpillar),
    extreme("path", Pattern::Random, Cases::OneHuge, Form::Path),
    extreme("star", Pattern::Random, Cases::OneHuge, Form::Star),
    extreme("caterpillar", Pattern::Random, Cases::OneHuge, Form::Caterpillar),
    extreme("many-large", Pattern::Random, Cases::ManyLarge, Form::Random),
    extreme("many-tiny", Pattern::Random, Cases::ManyTiny, Form::Random),
];

impl Pattern {
    /// `bounds_others` says that a later range begins at this value.
    fn value(
        self,
        rng: &mut Rng,
        (low, high): (i64, i64),
        place: Place,
        bounds_others: bool,
    ) -> i64 {
        let along = |step: i64| {
            let span = i128::from(high) - i128::from(low);
            (i128::from(low) + span * i128::from(step) / i128::from((place.count - 1).max(1)))
                as i64
        };
        match self {
            Pattern::Random => rng.range(low..=high),
            Pattern::Least => low,
            Pattern::SameBucket => {
                collisions::same_bucket(place.index, place.count, high).clamp(low, high)
            }
            Pattern::SameProbes => {
                collisions::same_probes(place.index, place.count, high).clamp(low, high)
            }
            Pattern::TwoRuns(first, second) => {
                let chosen = if 2 * place.index < place.count { first } else { second };
                low.saturating_add(chosen.into()).min(high)
            }
            Pattern::LowThenHigh if place.count > 1 && 2 * place.index < place.count => low,
            Pattern::HighThenLow if place.count > 1 && 2 * place.index >= place.count => low,
            Pattern::Equal => low.midpoint(high),
            Pattern::Alternating if bounds_others => low,
            Pattern::Alternating if place.index % 2 == 1 => low,
            Pattern::Rising if place.count > 1 => along(place.index),
            Pattern::Falling if place.count > 1 => along(place.count - 1 - place.index),
            _ => high,
        }
    }
}

pub struct ExtremeChooser<'a> {
    shape: &'a Shape,
    extreme: Extreme,
    /// No size goes further than this past its least.
    ceiling: i64,
    /// The last word that followed the pattern. Each row of a grid is the same.
    row: Tape,
}

impl<'a> ExtremeChooser<'a> {
    pub fn new(shape: &'a Shape, extreme: Extreme, ceiling: i64) -> ExtremeChooser<'a> {
        ExtremeChooser { shape, extreme, ceiling, row: Tape::new() }
    }

    fn pattern(&self, question: Question) -> Pattern {
        if question.scattered { Pattern::Random } else { self.extreme.pattern }
    }
}

impl Chooser for ExtremeChooser<'_> {
    fn traits(&self) -> Traits {
        let repeats_itself = self.extreme.pattern != Pattern::Random;
        Traits { repeats_itself, has_equal_rounds: true, ..Traits::default() }
    }

    fn size(&mut self, rng: &mut Rng, question: Question) -> i64 {
        let slot = self.shape.slot(question.slot);
        let (low, high) = question.bounds;
        let is_first = self.shape.own_sizes().all(|other| other >= question.slot);
        let at_most = |more: i64| high.min(low.saturating_add(more));
        question.eased(match (self.extreme.cases, slot.counts_cases) {
            (Cases::OneHuge | Cases::Tall | Cases::Wide | Cases::Square, true) => {
                low.max(1).min(high)
            }
            (Cases::Tall, false) if !is_first => low,
            (Cases::Wide, false) if is_first => low,
            (Cases::Square, false) => self.ceiling.clamp(low, high),
            (Cases::ManyLarge, true) if slot.kind == Kind::Length => at_most(UNCOUNTED_LARGE - 1),
            (Cases::ManyTiny, true) if slot.kind == Kind::Length => at_most(UNCOUNTED_TINY - 1),
            (Cases::ManyTiny, false) => rng.range(low..=at_most(1)),
            _ => at_most(self.ceiling),
        })
    }

    fn value(&mut self, rng: &mut Rng, question: Question) -> i64 {
        let slot = self.shape.slot(question.slot);
        let pattern = match self.pattern(question) {
            Pattern::TwoRuns(..)
                if !slot.is_letter()
                    && question.bounds.1.abs_diff(question.bounds.0) >= FEW_VALUES as u64 =>
            {
                if question.place.count > 1 {
                    Pattern::Random
                } else {
                    Pattern::Greatest
                }
            }
            pattern => pattern,
        };
        let is_alternating = pattern == Pattern::Alternating && !slot.is_letter();
        let bounds_others = is_alternating
            && self.shape.slots.iter().any(|other| other.low.mentions(question.slot));
        let stays_wide = is_alternating && !slot.low.slots().is_empty();
        let place = if stays_wide { Place::default() } else { question.place };
        pattern.value(rng, question.bounds, place, bounds_others)
    }

    fn distinct(&mut self, rng: &mut Rng, question: Question) -> Vec<i64> {
        let ((low, high), pattern) = match self.extreme.pattern {
            Pattern::Least => (window(question, question.bounds.0, 0), Pattern::Rising),
            Pattern::Greatest => (window(question, question.bounds.1, 0), Pattern::Falling),
            _ => (question.bounds, self.pattern(question)),
        };
        let mut values = rng.distinct(question.place.count as usize, low..=high);
        match pattern {
            Pattern::Rising => values.sort_unstable(),
            Pattern::Falling => values.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
        values
    }

    fn alternative(&mut self, rng: &mut Rng, question: Question) -> i64 {
        match self.pattern(question) {
            Pattern::Least => 0,
            Pattern::Greatest => question.bounds.1,
            runs @ Pattern::TwoRuns(..) => runs.value(rng, question.bounds, question.place, false),
            _ => rng.range(0..=question.bounds.1),
        }
    }

    fn edges(&mut self, rng: &mut Rng, edges: &Edges, n: usize, m: usize) -> Pairs {
        let pairs = rng.graph_around(self.extreme.form, n, m, edges.kind);
        if self.extreme.form != Form::Random {
            return pairs;
        }
        let names = rng.permutation(n);
        pairs.into_iter().map(|(from, to)| (names[from - 1], names[to - 1])).collect()
    }

    fn spreads_single_letters(&mut self, _: &mut Rng) -> bool {
        self.extreme.pattern != Pattern::Random
    }

    fn word(&mut self, rng: &mut Rng, question: Question, tape: &mut Tape) {
        if self.pattern(question) == Pattern::Random {
            return spell(self, rng, question, tape);
        }
        let is_same_slot = self.row.first().is_some_and(|cell| cell.slot == question.slot);
        if !is_same_slot || self.row.len() != question.place.count as usize {
            let mut row = Tape::new();
            spell(self, rng, question, &mut row);
            self.row = row;
        }
        tape.extend_from_slice(&self.row);
    }
}
