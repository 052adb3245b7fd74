//! The choosers. One walk over a shape makes every input, and asks a chooser for each size and value.

mod collisions;
pub mod extreme;
pub mod replay;
pub mod seeded;
pub mod varied;

use testkit::Rng;

use super::syntax::{Edges, List};
use super::values::SlotId;
use super::{Cell, Tape};

/// Edges, between vertices that are numbered from 1.
pub type Pairs = Vec<(usize, usize)>;

/// Where a value stands in its list, or among the rounds of its repeat.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub index: i64,
    pub count: i64,
}

/// What the walk knows of the value that it asks for.
#[derive(Clone, Copy)]
pub struct Question {
    pub slot: SlotId,
    pub bounds: (i64, i64),
    pub place: Place,
    /// The value that the slot had last.
    pub last: i64,
    /// The chooser's usual values have repeated or broken a condition, so they must vary more.
    pub scattered: bool,
    /// How often this line has been drawn without meeting its condition.
    pub redraws: i64,
}

impl Question {
    /// A size that is aimed at one value must go down when that breaks its line's condition.
    fn eased(self, size: i64) -> i64 {
        size.saturating_sub(self.redraws).max(self.bounds.0)
    }
}

/// What the walk must allow for in a chooser.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    /// The first test cases may use up a sum, and leave the others only their least.
    pub spends_sums_early: bool,
    /// Asking again gives the same answer, so a condition must be solved for.
    pub repeats_itself: bool,
    /// Its numbers are values. Those of other choosers count a slot's steps.
    pub ignores_steps: bool,
    /// Each round is as large as the first.
    pub has_equal_rounds: bool,
    /// Its words may already have the letters that must stand once.
    pub copies_letters: bool,
}

pub trait Chooser {
    fn traits(&self) -> Traits;

    fn size(&mut self, rng: &mut Rng, question: Question) -> i64;

    fn value(&mut self, rng: &mut Rng, question: Question) -> i64;

    /// As many different values as the question's place counts. The bounds hold enough.
    fn distinct(&mut self, rng: &mut Rng, question: Question) -> Vec<i64>;

    /// Which of a shape's alternatives to try first.
    fn alternative(&mut self, rng: &mut Rng, question: Question) -> i64;

    /// Such a graph, with `n` vertices and `m` edges, exists.
    fn edges(&mut self, rng: &mut Rng, edges: &Edges, n: usize, m: usize) -> Pairs;

    /// Whether the letters that stand once, such as a maze's start and goal, go to the two ends.
    fn spreads_single_letters(&mut self, rng: &mut Rng) -> bool;

    /// Adds as many letters as the question's place counts.
    fn word(&mut self, rng: &mut Rng, question: Question, tape: &mut Tape) {
        spell(self, rng, question, tape);
    }

    fn begin_round(&mut self, _rng: &mut Rng, _count: SlotId, _index: usize) {}

    fn begin_list(&mut self, _rng: &mut Rng, _list: &List) {}

    fn end_list(&mut self, _element: SlotId, _cells: &[Cell]) {}
}

/// Asks for a word's letters one by one.
fn spell<C: Chooser + ?Sized>(
    chooser: &mut C,
    rng: &mut Rng,
    mut question: Question,
    tape: &mut Tape,
) {
    for index in 0..question.place.count {
        question.place.index = index;
        question.last = chooser.value(rng, question);
        tape.push(Cell { value: question.last, slot: question.slot, decimals: 0 });
    }
}

/// A part of the bounds that is `spare` wider than the question needs, as near `centre` as it fits.
fn window(question: Question, centre: i64, spare: i64) -> (i64, i64) {
    let (low, high) = question.bounds;
    let width = high.abs_diff(low).min((question.place.count - 1 + spare) as u64) as i64;
    let first = centre.saturating_sub(width / 2).clamp(low, high - width);
    (first, first + width)
}
