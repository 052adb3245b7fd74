//! Making a single value that is sorted or distinct across the rounds of its repeat.

use std::collections::HashSet;

use super::{Drafter, IMPOSSIBLE, Made};
use crate::shape::choose::Place;
use crate::shape::narrow::MAX_UNKNOWN;
use crate::shape::values::SlotId;

const MOST_DRAWS: usize = 100;

/// It is planned as a whole, like an array. Where its range changes from round to round, a value
/// may have to leave the plan.
#[derive(Default)]
pub struct Column {
    plan: Vec<i64>,
    /// Each round that has had a value, with that value.
    given: Vec<(i64, i64)>,
    taken: HashSet<i64>,
}

impl Drafter<'_> {
    pub(super) fn column_value(&mut self, id: SlotId, (mut low, high): (i64, i64)) -> Made<i64> {
        let slot = self.shape.slot(id);
        let round = self.place().index;
        let mut column = match self.columns.remove(&id) {
            Some(column) => column,
            None => Column { plan: self.plan(id, (low, high))?, ..Column::default() },
        };
        let withdrawn = column.given.pop_if(|(last, _)| *last == round);
        if let Some((_, value)) = withdrawn {
            column.taken.remove(&value);
        }
        if let (true, Some(&(_, last))) = (slot.sorted, column.given.last()) {
            low = low.max(last.saturating_add(slot.distinct.into()));
        }
        let stride = slot.spacing(&self.values);
        let (least, most) = stride.units((low, high));
        let mut unit = stride.unit_above(column.plan[round as usize]);
        if withdrawn.is_some() && self.scattered && least <= most {
            unit = if slot.sorted {
                least.saturating_add(self.redraws / 8)
            } else {
                self.rng.range(least..=most)
            };
        }
        for _ in (0..MOST_DRAWS + column.given.len()).take_while(|_| least <= most) {
            let value = stride.value(unit.clamp(least, most));
            if slot.sorted || column.taken.insert(value) {
                column.given.push((round, value));
                self.columns.insert(id, column);
                return Ok(value);
            }
            unit = self.rng.range(least..=most);
            self.spend(id, 1)?;
        }
        self.fail(id, "no value is left for it in one of the rounds", IMPOSSIBLE)
    }

    fn plan(&mut self, id: SlotId, now: (i64, i64)) -> Made<Vec<i64>> {
        let slot = self.shape.slot(id);
        let count = self.place().count;
        let bounds = self.widest_range(id).unwrap_or(now);
        let planned =
            if slot.distinct { self.distinct_values(id, count, bounds).ok() } else { None };
        let mut plan = planned.unwrap_or_default();
        for index in plan.len() as i64..count {
            plan.push(self.choose(id, bounds, Place { index, count })?);
        }
        if slot.sorted {
            plan.sort_unstable();
        }
        self.spend(id, plan.len()).map(|()| plan)
    }

    /// Nothing, if the range is the same in every round.
    fn widest_range(&self, id: SlotId) -> Option<(i64, i64)> {
        let slot = self.shape.slot(id);
        let mut changing = self.shape.closure([&slot.low, &slot.high]);
        changing.retain(|&other| Some(other) >= slot.column);
        changing.truncate(MAX_UNKNOWN);
        let mut widest = slot.bounds(&self.values);
        self.shape.any_corner(&changing, &mut self.values.clone(), &mut |values| {
            let (low, high) = slot.bounds(values);
            widest = (widest.0.min(low), widest.1.max(high));
            false
        });
        (!changing.is_empty()).then_some(widest)
    }
}
