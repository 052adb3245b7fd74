//! Choosing all of an input's sizes together, so that it keeps within a budget.

use testkit::Rng;

use super::{Family, Guidance, any_length};
use crate::shape::MAX_CELLS;
use crate::shape::syntax::{Kind, Shape, Slot};
use crate::shape::values::{SlotId, Values};

/// The budget of numbers and letters for a small input, and for the ladder's two highest rungs.
const SMALL_CELLS: i64 = 3000;
const LARGE_CELLS: i64 = 700_000;
const HUGE_CELLS: i64 = 5_000_000;
/// From this seed on, the high rungs come less often, since a fast search would do little else.
const THINNED_FROM: u64 = 128;

pub struct Sizes {
    aims: Vec<i64>,
    /// A size that is drawn anew in each round may be anything up to its aim.
    varies: bool,
    /// About how many numbers and letters the input will have.
    pub cells: usize,
}

impl Sizes {
    pub fn plan(
        shape: &Shape,
        family: Family,
        seed: u64,
        guidance: &Guidance,
        rng: &mut Rng,
    ) -> Sizes {
        let mut planner =
            Planner { shape, aims: vec![0; shape.slots.len()], focus: None, budget: SMALL_CELLS };
        match guidance.size {
            Some(size) => planner.aim_at(size),
            None if family == Family::Ladder => planner.climb(rng, seed),
            None => planner.stay_small(rng, family, &guidance.numbers),
        }
        let cells = planner.fit();
        let varies = guidance.size.is_none() && rng.chance(0.7);
        Sizes { aims: planner.aims, varies, cells: cells.clamp(0, MAX_CELLS as i64) as usize }
    }

    /// For an input whose sizes come from elsewhere.
    pub fn inherited(shape: &Shape, cells: usize) -> Sizes {
        Sizes { aims: vec![2; shape.slots.len()], varies: true, cells }
    }

    pub fn largest(&self) -> i64 {
        self.aims.iter().copied().max().unwrap_or(0)
    }

    pub fn draw(&self, rng: &mut Rng, id: SlotId, slot: &Slot, (low, high): (i64, i64)) -> i64 {
        let aim = self.aims[usize::from(id)].clamp(low, high);
        let is_drawn_often = slot.within.iter().any(|count| !count.slots().is_empty());
        if self.varies && is_drawn_often {
            rng.range(low..=aim).max(rng.range(low..=aim))
        } else {
            aim
        }
    }
}

struct Planner<'a> {
    shape: &'a Shape,
    aims: Vec<i64>,
    /// The size that gives way last.
    focus: Option<usize>,
    budget: i64,
}

impl Planner<'_> {
    fn sizes(&self) -> Vec<usize> {
        (0..self.aims.len()).filter(|&id| self.shape.slots[id].is_size).collect()
    }

    /// Calls `aim` for each size in turn, with its range and the size before it.
    fn each_size(&mut self, mut aim: impl FnMut(usize, (i64, i64), Option<i64>) -> i64) -> Values {
        let mut previous = None;
        let aims = &mut self.aims;
        self.shape.with_sizes(|id, (low, high)| {
            let value = aim(id.into(), (low, high), previous).clamp(low, high);
            aims[usize::from(id)] = value;
            previous = if self.shape.slot(id).counts_cases { None } else { Some(value) };
            value
        })
    }

    fn aim_at(&mut self, size: i64) {
        let slots = &self.shape.slots;
        let has_stated_size =
            |id: usize| slots[id + 1..].iter().any(|it| it.is_size && it.kind == Kind::Integer);
        self.each_size(
            |id, _, _| if slots[id].counts_cases && has_stated_size(id) { 1 } else { size },
        );
        self.focus = self.sizes().into_iter().find(|&id| !slots[id].counts_cases);
        self.budget = MAX_CELLS as i64 / 2;
    }

    fn stay_small(&mut self, rng: &mut Rng, family: Family, constants: &[i64]) {
        let slots = &self.shape.slots;
        let room = match family {
            Family::Related => rng.pick(&[2, 3, 4, 5, 6, 7, 9, 12]),
            _ => rng.pick(&[0, 1, 1, 2, 3, 4, 7]),
        };
        self.each_size(|id, (low, high), previous| {
            let usual = low.saturating_add(rng.range(0..=room).max(rng.range(0..=room)));
            // One run then tries many cases, or many queries.
            let many = rng.range(10..=80);
            match (previous, family) {
                _ if slots[id].counts_cases && rng.chance(0.5) => many,
                (_, Family::Special) if !constants.is_empty() && rng.chance(0.15) => {
                    Some(rng.pick(constants).saturating_add(rng.range(-1..=1)))
                        .filter(|&it| it <= 300)
                        .unwrap_or(usual)
                }
                (_, Family::Corner) if high <= 100 && rng.chance(0.15) => high,
                (_, Family::Corner) if rng.chance(0.35) => low,
                (Some(_), _) if rng.chance(0.15) => many,
                (Some(size), _) if rng.chance(0.4) => {
                    size.saturating_add(rng.pick(&[-1, 0, 0, 1, 2, size]))
                }
                _ => usual,
            }
        });
    }

    fn climb(&mut self, rng: &mut Rng, seed: u64) {
        let rung;
        (rung, self.budget) = rung_of(rng, seed);
        let sizes = self.sizes();
        let focus = (!sizes.is_empty() && rng.chance(0.6)).then(|| rng.pick(&sizes));
        let others_are_tiny = rng.chance(0.5);
        let is_top = self.budget >= LARGE_CELLS;
        let slots = &self.shape.slots;
        self.each_size(|id, (low, high), previous| match (focus, previous) {
            (None, _) if slots[id].counts_cases && rng.chance(0.6) => 1,
            (None, Some(size)) if rng.chance(0.5) => size.saturating_add(rng.pick(&[-1, -1, 0, 1])),
            (Some(other), _) if other != id && others_are_tiny => {
                low.saturating_add(rng.range(0..=3))
            }
            (Some(other), _) if other != id => any_length(rng, rung.min(high)),
            // A low bound would otherwise get most of the rungs.
            _ if rung > high && !is_top && rng.chance(0.7) => rng.range(low..=high),
            _ if rung <= low => low.saturating_add(rung),
            _ => rung,
        });
        self.focus = focus;
    }

    /// Lowers the sizes until the input is within its budget, and returns how large it then is.
    fn fit(&mut self) -> i64 {
        let mut lows = vec![0; self.aims.len()];
        loop {
            let aims = self.aims.clone();
            let values = self.each_size(|id, (low, _), _| {
                lows[id] = low;
                aims[id]
            });
            let cells = self.shape.cells(&values);
            let mut lowerable = self.sizes();
            lowerable.retain(|&id| self.aims[id] > lows[id].max(1));
            let largest =
                lowerable.into_iter().max_by_key(|&id| (Some(id) != self.focus, self.aims[id]));
            let id = match largest {
                Some(id) if cells > self.budget => id,
                _ => return cells,
            };
            let factor = if cells / 8 > self.budget { 2 } else { 8 };
            self.aims[id] -= ((self.aims[id] - lows[id].max(0)) / factor).max(1);
        }
    }
}

/// A size and its budget. Each rung is about eight times as high as the last, and half as frequent.
fn rung_of(rng: &mut Rng, seed: u64) -> (i64, i64) {
    let mut level = seed.trailing_zeros();
    if seed > THINNED_FROM && level > 2 {
        level = level.saturating_sub(3).max(2);
    }
    let (least, most) = match level {
        0 => (8, 40),
        1 => (40, 300),
        2 => (300, 2100),
        3 => (2100, 20_000),
        4 if seed % 64 == 48 => (20_000, 140_000),
        4..=6 => return (LARGE_CELLS, LARGE_CELLS),
        _ => return (HUGE_CELLS, HUGE_CELLS),
    };
    let mut size: i64 = rng.range(least..=most);
    if rng.chance(0.3) {
        let base = rng.pick(&[2, 2, 2, 10]);
        size = Some(i64::pow(base, size.ilog(base))).filter(|&it| it >= least).unwrap_or(size)
            + rng.range(-1..=1);
    }
    (size, (SMALL_CELLS + 6 * size).min(LARGE_CELLS - 1))
}
