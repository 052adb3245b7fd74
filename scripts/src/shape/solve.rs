//! Meeting a line's condition by changing its values, one at a time.

use std::collections::HashMap;

use testkit::Rng;

use super::Cell;
use super::condition::{Comparison, Relation};
use super::expression::Query;
use super::stride::Stride;
use super::syntax::{Rule, Shape};
use super::values::{SlotId, Values};

const PASSES: usize = 3;

pub struct Solver<'a> {
    pub shape: &'a Shape,
    pub rule: &'a Rule,
    /// The line's.
    pub cells: &'a mut [Cell],
    pub values: &'a mut Values,
    /// For each slot that is a single value, the range that it had.
    pub ranges: &'a [(i64, i64)],
    pub rng: &'a mut Rng,
}

/// One slot's values on the line.
struct Members {
    slot: SlotId,
    /// Where each is among the cells.
    places: Vec<usize>,
    /// For a distinct list, which member has each value.
    holders: HashMap<i64, usize>,
    stride: Stride,
}

impl Solver<'_> {
    /// Returns how many values it has tried to change. The condition may still not hold.
    pub fn solve(&mut self) -> usize {
        if self.nudge() {
            return 1;
        }
        let comparisons = self.rule.condition.comparisons();
        let mut work = 0;
        for _ in 0..PASSES {
            let before = self.gap();
            for &slot in self.rule.movable.iter().rev() {
                if self.gap() > 0 {
                    work += self.improve_slot(slot, &comparisons);
                }
            }
            if self.gap() == 0 || self.gap() >= before {
                break;
            }
        }
        work
    }

    /// Tries the neighbours of the last single value. That is all that `!=` needs, and it is quick.
    fn nudge(&mut self) -> bool {
        let Some(&id) =
            self.rule.movable.last().filter(|&&id| self.shape.slot(id).length.is_none())
        else {
            return false;
        };
        let Some(cell) = self.cells.iter_mut().rfind(|cell| cell.slot == id) else { return false };
        let (low, high) = self.ranges[usize::from(id)];
        let step = self.shape.slot(id).spacing(self.values).step;
        for value in [cell.value.checked_sub(step), cell.value.checked_add(step)] {
            let Some(value) = value.filter(|it| (low..=high).contains(it)) else { continue };
            self.values.set(id, value);
            if self.rule.condition.holds(self.values) {
                cell.value = value;
                return true;
            }
        }
        self.values.set(id, cell.value);
        false
    }

    fn gap(&self) -> u128 {
        self.rule.condition.gap(self.values)
    }

    fn improve_slot(&mut self, id: SlotId, comparisons: &[&Comparison]) -> usize {
        let slot = self.shape.slot(id);
        let places: Vec<usize> =
            (0..self.cells.len()).filter(|&it| self.cells[it].slot == id).collect();
        let mut holders = HashMap::new();
        if slot.distinct {
            holders.extend(
                places.iter().enumerate().map(|(member, &it)| (self.cells[it].value, member)),
            );
        }

        let mut members = Members { slot: id, places, holders, stride: slot.spacing(self.values) };
        let (order, letters) = self.worth_changing(&mut members, comparisons);
        let mut work = 0;
        for member in order {
            if self.gap() == 0 {
                break;
            }
            self.improve(&mut members, member, comparisons, &letters);
            work += 1;
        }
        if let (true, Some(&first)) = (slot.sorted, members.places.first()) {
            self.cells[first..first + members.places.len()].sort_by_key(|cell| cell.value);
            self.values.keep(id, self.cells);
        }
        work
    }

    /// The members that the condition depends on, and the letters that it counts.
    fn worth_changing(
        &mut self,
        members: &mut Members,
        comparisons: &[&Comparison],
    ) -> (Vec<usize>, Vec<i64>) {
        let count = members.places.len();
        let mut order: Vec<usize> = Vec::new();
        let mut letters: Vec<i64> = Vec::new();
        let mut takes_all = self.shape.slot(members.slot).length.is_none();
        for comparison in comparisons {
            for lookup in comparison.difference.lookups() {
                match &lookup.query {
                    _ if lookup.element != members.slot => continue,
                    Query::At(place) => {
                        order.push((place.value(self.values) as usize).wrapping_sub(1));
                        continue;
                    }
                    Query::Sum => self.spread(members, comparison),
                    Query::Count(counted) => letters.push(self.rng.pick(counted)),
                }
                takes_all = true;
            }
        }
        order.retain(|&member| member < count);
        if takes_all {
            let named = order.len();
            order.extend(0..count);
            self.rng.shuffle(&mut order[named..]);
        }
        (order, letters)
    }

    /// Moves a sum toward what it must be. Each element gives the same part of the room that it has,
    /// since one at a time would leave most of them at a bound.
    fn spread(&mut self, members: &mut Members, comparison: &Comparison) {
        let is_plain = members.holders.is_empty()
            && comparison.relation != Relation::NotZero
            && comparison.difference.moduli().is_empty();
        if !is_plain || members.places.len() < 2 || comparison.gap(self.values) == 0 {
            return;
        }
        let Some(change) = self.change_needed(members, 0, comparison) else { return };
        let mut rooms: Vec<i128> = Vec::new();
        for member in 0..members.places.len() {
            let (low, high) = self.range(members, member);
            let end = if change < 0 { low } else { high };
            rooms.push(i128::from(end) - i128::from(self.value(members, member)));
        }
        let share = (change as f64 / rooms.iter().sum::<i128>() as f64).clamp(0.0, 1.0);
        for (member, room) in rooms.into_iter().enumerate() {
            let step = i128::from(members.stride.step);
            let moved =
                ((room as f64 * share) as i128).clamp(room.min(0), room.max(0)) / step * step;
            let value = i128::from(self.value(members, member)) + moved;
            self.set(members, member, value as i64);
        }
    }

    /// Gives one member the best of a few likely values.
    fn improve(
        &mut self,
        members: &mut Members,
        member: usize,
        comparisons: &[&Comparison],
        letters: &[i64],
    ) {
        let old = self.value(members, member);
        let (low, high) = self.range(members, member);
        // A letter that stands once is past the range.
        if old > high || low > high {
            return;
        }
        let step = i128::from(members.stride.step);
        let mut candidates: Vec<i128> = Vec::new();
        let numeric = if letters.is_empty() { comparisons } else { &[] };
        for comparison in numeric {
            let Some(change) = self.change_needed(members, member, comparison) else { continue };
            let root = change.saturating_add(old.into());
            candidates.push(root);
            let moduli = comparison.difference.moduli();
            for distance in moduli.iter().map(|it| it.exact(self.values)).chain([step]) {
                candidates.extend([root.saturating_sub(distance), root.saturating_add(distance)]);
            }
        }
        let others = [self.rng.range(low..=high), low, high];
        candidates.extend(others.iter().chain(letters).map(|&it| i128::from(it)));
        let mut best = (self.gap(), old);
        for candidate in candidates {
            let value = members.stride.round_down(candidate.clamp(low.into(), high.into()) as i64);
            self.set(members, member, value);
            let gap = self.gap();
            self.set(members, member, old);
            if gap < best.0 && value >= low {
                best = (gap, value);
            }
            if best.0 == 0 {
                break;
            }
        }
        self.set(members, member, best.1);
    }

    /// What must be added to a member to make the sides equal, if they change evenly with it.
    fn change_needed(
        &mut self,
        members: &Members,
        member: usize,
        comparison: &Comparison,
    ) -> Option<i128> {
        let old = self.value(members, member);
        let step = members.stride.step;
        let difference = comparison.difference.exact(self.values);
        self.values.replace(members.slot, member, old.saturating_add(step));
        let slope = comparison.difference.exact(self.values).saturating_sub(difference);
        self.values.replace(members.slot, member, old);
        difference.checked_div(slope)?.checked_mul((-step).into())
    }

    fn value(&self, members: &Members, member: usize) -> i64 {
        self.cells[members.places[member]].value
    }

    fn range(&mut self, members: &Members, member: usize) -> (i64, i64) {
        let slot = self.shape.slot(members.slot);
        if slot.length.is_none() {
            return self.ranges[usize::from(members.slot)];
        }
        // An element's slot comes right after that of its index.
        self.values.set(members.slot - 1, member as i64 + 1);
        slot.bounds(self.values)
    }

    /// In a distinct list, a member that had the value gets this one's old value.
    fn set(&mut self, members: &mut Members, member: usize, value: i64) {
        let old = self.value(members, member);
        let mut write = |member: usize, value: i64| {
            self.cells[members.places[member]].value = value;
            self.values.replace(members.slot, member, value);
        };
        write(member, value);
        if members.holders.remove(&old).is_some()
            && let Some(other) = members.holders.insert(value, member)
        {
            write(other, old);
            members.holders.insert(old, other);
        }
    }
}
