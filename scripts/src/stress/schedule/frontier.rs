//! How far one program reaches in the time that it is given, for each size and each value apart.

use super::tuning::{CLOSE_SIZES, CLOSE_VALUES, HARMLESS_VALUES, NO_CHANCE, SMALL_VALUE};
use crate::shape::{Extent, Shape};

#[derive(Clone)]
pub struct Frontier {
    is_size: Vec<bool>,
    /// The most of each slot, and the most in all, that it has answered.
    answered: Extent,
    too_much: Vec<Extent>,
    /// The share of the inputs like one failure that are still tried.
    retry_chance: f64,
}

/// One measure in which an input goes past all that was answered.
struct Excess {
    /// Nothing, for the size of the whole input.
    slot: Option<usize>,
    answered: u64,
    asked: u64,
}

impl Frontier {
    /// A generator's inputs have no shape, and so no measures.
    pub fn new(shape: Option<&Shape>, retry_chance: f64) -> Frontier {
        let slots = shape.map_or(&[][..], |shape| &shape.slots);
        let is_size = slots.iter().map(|slot| slot.is_size).collect();
        let answered = Extent { size: 0, slots: vec![0; slots.len()] };
        Frontier { is_size, answered, too_much: Vec::new(), retry_chance }
    }

    pub fn note_answer(&mut self, extent: &Extent) {
        self.answered.widen_to(extent);
    }

    /// Forgets what was answered near or past an input that is too much. A slot of 0 has no part in that.
    pub fn draw_back_from(&mut self, slow: &Extent) {
        for (answered, &most) in self.answered.slots.iter_mut().zip(&slow.slots) {
            if most > 0 {
                *answered = (*answered).min(most / 2);
            }
        }
    }

    pub fn note_too_much(&mut self, extent: &Extent) {
        if self.is_exceeded_by(extent) {
            self.too_much.push(extent.clone());
        }
    }

    pub fn is_exceeded_by(&self, extent: &Extent) -> bool {
        !self.excesses(extent).is_empty()
    }

    /// How often such an input is worth trying. Measured times vary, so one failure only makes the
    /// inputs like it rarer.
    pub fn chance_for(&self, extent: &Extent) -> f64 {
        let mut chance = 1.0;
        for failed in &self.too_much {
            if self.speaks_against(failed, extent) {
                chance *= self.retry_chance;
            }
            if chance < NO_CHANCE {
                return 0.0;
            }
        }
        chance
    }

    /// A failure speaks only against the inputs that share all of its excesses. So one that has
    /// some of them is tried, and shows which of them matters.
    fn speaks_against(&self, failed: &Extent, extent: &Extent) -> bool {
        let excesses = self.excesses(failed);
        let is_shared = |excess: &Excess| {
            excess.slot.map_or(extent.size, |slot| extent.slots[slot]) > self.next_step(excess)
        };
        !excesses.is_empty() && excesses.iter().all(is_shared)
    }

    /// Halfway to the failure, on a scale of ratios.
    fn next_step(&self, excess: &Excess) -> u64 {
        let is_size = excess.slot.is_none_or(|slot| self.is_size[slot]);
        let closeness =
            if is_size || excess.asked <= SMALL_VALUE { CLOSE_SIZES } else { CLOSE_VALUES };
        let good = excess.answered.max(1) as f64;
        let bad = excess.asked as f64;
        if bad <= good * closeness + 1.0 { excess.answered } else { (good * bad).sqrt() as u64 }
    }

    fn excesses(&self, extent: &Extent) -> Vec<Excess> {
        let mut found = Vec::new();
        for (slot, (&asked, &answered)) in extent.slots.iter().zip(&self.answered.slots).enumerate()
        {
            if asked > answered {
                found.push(Excess { slot: Some(slot), answered, asked });
            }
        }
        let is_clear = |it: &Excess| {
            it.slot.is_some_and(|slot| self.is_size[slot])
                || it.asked / HARMLESS_VALUES > it.answered
        };
        if found.iter().any(is_clear) {
            found.retain(is_clear);
        }
        if found.is_empty() && extent.size > self.answered.size {
            found.push(Excess { slot: None, answered: self.answered.size, asked: extent.size });
        }
        found
    }
}
