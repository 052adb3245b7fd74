//! Making an array or a word.

use super::{Drafter, IMPOSSIBLE, Made};
use super::{MOST_DRAWS, NEVER_MET};
use crate::shape::Mistake;
use crate::shape::choose::Place;
use crate::shape::spelling;
use crate::shape::syntax::{List, Rule, Spelling};
use crate::shape::values::SlotId;

impl Drafter<'_> {
    pub(super) fn list(&mut self, list: &List) -> Made<()> {
        let slot = self.shape.slot(list.element);
        let has_fixed_range =
            !slot.low.mentions(list.count.index) && !slot.high.mentions(list.count.index);
        let mut distinct: Vec<i64> = Vec::new();
        self.chooser.begin_list(self.rng, list);
        if slot.is_letter() && !slot.distinct {
            self.word(list)?;
        } else {
            self.rounds(&list.count, |drafter, index| {
                if !(slot.distinct && has_fixed_range) {
                    return drafter.number(list.element);
                }
                if index == 0 {
                    let bounds = slot.bounds(&drafter.values);
                    distinct =
                        drafter.distinct_values(list.element, drafter.place().count, bounds)?;
                }
                drafter.put(list.element, distinct[index])
            })?;
        }
        let start = self.tape.len() - list.count.value.value(&self.values) as usize;
        if slot.sorted {
            self.tape[start..].sort_unstable_by_key(|cell| cell.value);
        } else if slot.spelling == Spelling::Balanced {
            spelling::balance(&mut self.tape[start..]);
        }
        if let Some(rule) = &slot.each {
            self.meet_for_each(list, rule, start)?;
        }
        self.chooser.end_list(list.element, &self.tape[start..]);
        Ok(())
    }

    /// An element that breaks the rule is drawn again. If all must differ, it changes places with another.
    fn meet_for_each(&mut self, list: &List, rule: &Rule, start: usize) -> Made<()> {
        let slot = self.shape.slot(list.element);
        let count = self.tape.len() - start;
        let holds = |drafter: &mut Self, place: usize, value: i64| {
            drafter.values.set(list.count.index, place as i64 + 1);
            drafter.values.set(list.element, value);
            rule.condition.holds(&drafter.values)
        };
        for place in 0..count {
            let mut draws = 0;
            while !holds(self, place, self.tape[start + place].value) {
                draws += 1;
                if draws > MOST_DRAWS {
                    return Err(Mistake::new(
                        rule.place.start,
                        "no values were found that meet this",
                        NEVER_MET,
                    ));
                } else if slot.distinct {
                    let other = self.rng.range(0..count);
                    if holds(self, other, self.tape[start + place].value) {
                        self.tape.swap(start + place, start + other);
                    }
                } else {
                    let (low, high) = slot.bounds(&self.values);
                    let stride = slot.spacing(&self.values);
                    let (least, most) = stride.units((low, high));
                    let reach = self.rng.pick(&[draws, i64::MAX]);
                    let old = stride.unit_above(self.tape[start + place].value).clamp(least, most);
                    let unit = self.rng.range(
                        old.saturating_sub(reach).max(least)..=old.saturating_add(reach).min(most),
                    );
                    self.tape[start + place].value = stride.value(unit);
                }
            }
        }
        Ok(())
    }

    /// Letters are the most numerous values, and have no sums or requirements to look after.
    fn word(&mut self, list: &List) -> Made<()> {
        let slot = list.element;
        if let Some(length) = list.count.implied {
            self.number(length)?;
        }
        let count = self.checked_count(&list.count)?;
        let bounds = self.shape.slot(slot).bounds(&self.values);
        self.spend(list.count.index, 2 * count as usize)?;
        let question = self.question(slot, bounds, Place { index: 0, count });
        self.chooser.word(self.rng, question, &mut self.tape);
        if count > 0 {
            self.values.set(slot, self.tape[self.tape.len() - 1].value);
        }
        self.spend(slot, 0)
    }

    /// Puts the letters that stand once among the cells from `start` on.
    pub(super) fn place_once(&mut self, element: SlotId, start: usize) {
        let letters = self.shape.slot(element).once();
        let count = self.tape.len() - start;
        if letters.is_empty() || count == 0 {
            return;
        }
        let are_far_apart = self.chooser.spreads_single_letters(self.rng);
        let cells = &mut self.tape[start..];
        let missing: Vec<i64> = match self.traits.copies_letters {
            true => spelling::drop_repeats(cells, element, letters.clone()),
            false => letters.clone().collect(),
        };
        spelling::place_once(cells, element, letters, missing, |rank| match rank {
            0 if are_far_apart => 0,
            1 if are_far_apart => count - 1,
            _ => self.rng.range(0..count),
        });
    }

    pub(super) fn distinct_values(
        &mut self,
        id: SlotId,
        count: i64,
        bounds: (i64, i64),
    ) -> Made<Vec<i64>> {
        let stride = self.shape.slot(id).spacing(&self.values);
        let (low, high) = stride.units(bounds);
        if low > high || high.abs_diff(low) < count as u64 - 1 {
            let cause = format!("{}..{} does not hold {count} distinct values", bounds.0, bounds.1);
            return self.fail(id, cause, IMPOSSIBLE);
        }
        let question = self.question(id, (low, high), Place { index: 0, count });
        let units = self.chooser.distinct(self.rng, question);
        Ok(units.into_iter().map(|unit| stride.value(unit)).collect())
    }
}
