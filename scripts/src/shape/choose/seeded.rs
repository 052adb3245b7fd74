//! A seed's own input: small, with values that often collide. Its bytes never change.

use testkit::Rng;

use super::{Chooser, Pairs, Question, Traits, window};
use crate::shape::syntax::{Edges, Shape, Slot};

/// How much a seed's input asks of a brute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeedScale {
    /// How far a size may go past its least.
    pub size: i64,
    /// Whether other numbers may go to their bounds.
    pub large_values: bool,
}

impl SeedScale {
    /// Any brute should manage the seeds up to this one.
    pub const LAST_TINY_SEED: u64 = 15;
    /// What a brute that tries every permutation still manages.
    const USUAL_SIZE: i64 = 7;

    /// Seeds start tiny and grow.
    pub fn of(seed: u64) -> SeedScale {
        let mut rng = Rng::from_seed(!seed);
        let size = match seed {
            0..=SeedScale::LAST_TINY_SEED => rng.range(1..=2),
            16..=60 => rng.range(1..=4),
            1000.. if rng.chance(0.05) => rng.range(8..=40),
            _ => rng.range(2..=SeedScale::USUAL_SIZE),
        };
        SeedScale { size, large_values: seed > SeedScale::LAST_TINY_SEED && rng.chance(0.35) }
    }
}

/// How one slot's values are drawn throughout one small input.
#[derive(Clone, Copy)]
pub enum Distribution {
    /// Within this distance of the value nearest zero.
    NearZero(i64),
    /// Within a few steps of one place.
    Around(i64),
    Uniform,
    Bounds,
    /// Often the last value, or its neighbour.
    Sticky,
}

impl Distribution {
    fn choose(
        rng: &mut Rng,
        slot: &Slot,
        scale: SeedScale,
        (low, high): (i64, i64),
    ) -> Distribution {
        let is_narrow = high.abs_diff(low) <= 2 * scale.size as u64 || slot.is_letter();
        let near_zero = Distribution::NearZero(rng.pick(&[
            1,
            2,
            scale.size + 1,
            scale.size + 1,
            3 * scale.size,
        ]));
        // A range that depends on other numbers may be narrow now, and wide next time.
        match (scale.large_values, is_narrow) {
            (false, false) => near_zero,
            (false, true) => {
                rng.pick(&[near_zero, Distribution::NearZero(26), Distribution::NearZero(26)])
            }
            (true, _) => {
                let around = Distribution::Around(rng.range(low..=high));
                rng.pick(&[
                    near_zero,
                    around,
                    Distribution::Around(high),
                    Distribution::Uniform,
                    Distribution::Uniform,
                    Distribution::Bounds,
                    Distribution::Sticky,
                ])
            }
        }
    }

    pub fn draw(self, rng: &mut Rng, (low, high): (i64, i64), last: i64) -> i64 {
        let near = |rng: &mut Rng, centre: i64, distance: i64| {
            let centre = centre.clamp(low, high);
            let least = centre.saturating_sub(distance).max(low);
            rng.range(least..=centre.saturating_add(distance).min(high))
        };
        match self {
            Distribution::NearZero(distance) => near(rng, 0, distance),
            Distribution::Around(centre) => near(rng, centre, 2),
            Distribution::Bounds => {
                let centre = rng.pick(&[low, high, high, 0]);
                let distance = rng.range(0..=1);
                near(rng, centre, distance)
            }
            Distribution::Sticky if rng.chance(0.6) => near(rng, last, 1),
            Distribution::Uniform | Distribution::Sticky => rng.range(low..=high),
        }
    }
}

pub struct SeededChooser<'a> {
    shape: &'a Shape,
    scale: SeedScale,
    distributions: Vec<Option<Distribution>>,
}

impl<'a> SeededChooser<'a> {
    pub fn new(shape: &'a Shape, scale: SeedScale) -> SeededChooser<'a> {
        SeededChooser { shape, scale, distributions: vec![None; shape.slots.len()] }
    }

    fn distribution(&mut self, rng: &mut Rng, question: Question) -> Distribution {
        let slot = self.shape.slot(question.slot);
        *self.distributions[usize::from(question.slot)]
            .get_or_insert_with(|| Distribution::choose(rng, slot, self.scale, question.bounds))
    }
}

impl Chooser for SeededChooser<'_> {
    fn traits(&self) -> Traits {
        Traits { spends_sums_early: true, ..Traits::default() }
    }

    fn size(&mut self, rng: &mut Rng, question: Question) -> i64 {
        let slot = self.shape.slot(question.slot);
        let more = match slot.counts_cases {
            true => rng.pick(&[0, 1, 3]),
            // Edges and queries need to outnumber what they are about.
            false if slot.previous.is_some() && rng.chance(0.25) => 2 * self.scale.size,
            false => self.scale.size,
        };
        let (low, high) = question.bounds;
        let most = high.min(low.saturating_add(more));
        rng.range(low..=most).max(rng.range(low..=most))
    }

    fn value(&mut self, rng: &mut Rng, question: Question) -> i64 {
        let distribution = match (question.scattered, self.scale.large_values) {
            (false, _) => self.distribution(rng, question),
            (true, true) => Distribution::Uniform,
            (true, false) => Distribution::NearZero(4 * self.scale.size + question.place.count),
        };
        distribution.draw(rng, question.bounds, question.last)
    }

    fn distinct(&mut self, rng: &mut Rng, question: Question) -> Vec<i64> {
        let (low, high) = match self.distribution(rng, question) {
            _ if question.scattered => question.bounds,
            Distribution::NearZero(spare) => window(question, 0, spare),
            Distribution::Around(centre) => window(question, centre, 2),
            _ => question.bounds,
        };
        rng.distinct(question.place.count as usize, low..=high)
    }

    fn alternative(&mut self, rng: &mut Rng, question: Question) -> i64 {
        rng.range(0..=question.bounds.1)
    }

    fn edges(&mut self, rng: &mut Rng, edges: &Edges, n: usize, m: usize) -> Pairs {
        rng.graph(n, m, edges.kind)
    }

    fn spreads_single_letters(&mut self, _: &mut Rng) -> bool {
        false
    }
}
