//! A shape's largest inputs.

use testkit::Rng;

use super::choose::extreme::{
    COLLIDING, Cases, EXTREMES, Extreme, ExtremeChooser, FEW_VALUES, HALVES, Pattern,
};
use super::make::{Draft, MAX_STEPS, Steps};
use crate::shape::MAX_CELLS;
use crate::shape::syntax::{Kind, Shape};
use crate::shape::values::SlotId;

/// Fewer keys than this are quick in any table.
const MANY_KEYS: u64 = 10_000;

impl Shape {
    /// Those that this shape has a use for.
    pub fn extremes(&self) -> Vec<Extreme> {
        let has_graph = self.slots.iter().any(|slot| slot.kind == Kind::Vertex);
        let has_cases = self.slots.iter().any(|slot| slot.counts_cases);
        let is_useful = |it: &Extreme| match it.cases {
            Cases::OneHuge => has_graph || it.pattern != Pattern::Random || *it == EXTREMES[0],
            _ => has_cases,
        };
        EXTREMES.into_iter().filter(is_useful).collect()
    }

    /// The largest such input that could be made, if any fits.
    pub fn extreme(&self, extreme: Extreme) -> Option<Draft> {
        let mut ceiling =
            if extreme.cases == Cases::Square { self.side_of_square() } else { MAX_CELLS as i64 };
        let mut steps = 0;
        while ceiling > 0 && steps <= 2 * MAX_STEPS {
            let mut own_steps = Steps { taken: 0, most: MAX_STEPS };
            let mut rng = Rng::from_seed(ceiling as u64);
            match self.walk(
                &mut ExtremeChooser::new(self, extreme, ceiling),
                &mut rng,
                &mut own_steps,
            ) {
                Ok(draft) => return Some(draft),
                Err(_) => ceiling /= 2,
            }
            steps += own_steps.taken;
        }
        None
    }

    /// Two long runs, for each pair of a few letters, alternatives or values. Letters among `words` come first.
    fn two_runs(&self, words: &[Vec<u8>]) -> Vec<Extreme> {
        let greatest = self.with_sizes(|_, (_, high)| high);
        let mut places: Vec<u8> = Vec::new();
        let mut has_numbers = false;
        let mut most = 0;
        for slot in self.slots.iter().filter(|slot| !slot.is_size && !slot.within.is_empty()) {
            let (low, high) = slot.bounds(&greatest);
            let span = high.saturating_sub(low);
            match slot.kind {
                Kind::Letter { .. } | Kind::Choice => most = most.max(span),
                Kind::Integer if span < FEW_VALUES => most = most.max(span),
                Kind::Integer => has_numbers = true,
                _ => {}
            }
            let named = words.iter().flatten().filter_map(|&letter| slot.place_of(letter));
            places.extend(named.filter(|&place| place <= span).map(|place| place as u8));
        }
        let most = most.min(u8::MAX.into()) as u8;
        places.extend([0, most, 1, 2].map(|place| place.min(most)));
        let mut chosen: Vec<u8> = Vec::new();
        for place in places {
            if !chosen.contains(&place) && chosen.len() < FEW_VALUES as usize {
                chosen.push(place);
            }
        }
        let mut found = if has_numbers { HALVES.to_vec() } else { Vec::new() };
        for (rank, &second) in chosen.iter().enumerate() {
            for &first in &chosen[..rank] {
                found.extend([Extreme::two_runs(first, second), Extreme::two_runs(second, first)]);
            }
        }
        found
    }

    /// Those that are never stored. `words` are those of the programs.
    pub fn further_extremes(&self, words: &[Vec<u8>]) -> Vec<Extreme> {
        let mut found = self.two_runs(words);
        let mut add = |prefix: &'static str, cases: Cases, extremes: &[Extreme]| {
            found.extend(extremes.iter().map(|it| Extreme { prefix, cases, ..*it }));
        };
        if self.slots.iter().any(|slot| slot.counts_cases) {
            add("many-", Cases::ManyLarge, &EXTREMES[1..7]);
        }
        if !self.has_room_for(i64::MAX) && self.own_sizes().count() > 1 {
            add("tall-", Cases::Tall, &EXTREMES[..3]);
            add("wide-", Cases::Wide, &EXTREMES[..3]);
            add("square-", Cases::Square, &EXTREMES[..3]);
        }
        let is_key = |id: SlotId| {
            let slot = self.slot(id);
            slot.kind == Kind::Integer
                && !slot.is_size
                && !slot.within.is_empty()
                && self.allowed(id) > MANY_KEYS
        };
        if (0..self.slots.len() as SlotId).any(is_key)
            && self.own_sizes().any(|id| self.allowed(id) > MANY_KEYS)
        {
            add("", Cases::OneHuge, &COLLIDING);
        }
        found
    }

    /// The sizes of one test case.
    pub(super) fn own_sizes(&self) -> impl Iterator<Item = SlotId> {
        (0..self.slots.len() as SlotId)
            .filter(|&id| self.slot(id).is_size && !self.slot(id).counts_cases)
    }

    /// Whether all sizes can be `size`, or their greatest, at once.
    fn has_room_for(&self, size: i64) -> bool {
        let values = self.with_sizes(|id, (low, high)| {
            if self.slot(id).counts_cases { low.max(1) } else { size.clamp(low, high) }
        });
        let is_reached = |id: SlotId| values.get(id) >= size.min(self.slot(id).high.value(&values));
        self.own_sizes().all(is_reached) && self.cells(&values) <= MAX_CELLS as i64 / 2
    }

    fn side_of_square(&self) -> i64 {
        let mut side: i64 = 0;
        for bit in (0..=MAX_CELLS.ilog2()).rev() {
            side |= i64::from(self.has_room_for(side | (1 << bit))) << bit;
        }
        side.max(1)
    }
}
