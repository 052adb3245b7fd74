//! Choosing an input's numbers and letters.

use super::{Drafter, IMPOSSIBLE, Made};
use crate::shape::choose::{Place, Question};
use crate::shape::values::SlotId;

impl Drafter<'_> {
    pub(super) fn number(&mut self, id: SlotId) -> Made<()> {
        self.share_sums();
        let slot = self.shape.slot(id);
        let last = self.values.get(id);
        let (low, high) = self.shape.narrowed(id, &mut self.values);
        // Narrowing tries values out, but a chooser goes by the one that was drawn.
        self.values.set(id, last);
        if low > high {
            let cause = format!("its range is {low}..{high}, which is empty");
            return self.fail(id, cause, IMPOSSIBLE);
        }
        self.ranges[usize::from(id)] = (low, high);
        let value = match slot.column {
            Some(_) => self.column_value(id, (low, high))?,
            None => self.choose(id, (low, high), self.place())?,
        };
        self.put(id, value)
    }

    /// A value that keeps to the slot's step or parity.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        id: SlotId,
        (low, high): (i64, i64),
        place: Place,
    ) -> Made<i64> {
        let slot = self.shape.slot(id);
        let Some(stride) = slot.stride(&self.values) else {
            return Ok(slot.with_parity(self.draw(id, (low, high), place), high));
        };
        let (least, most) = stride.units((low, high));
        if least > most {
            let cause = format!("{low}..{high} holds no value for a step of {}", stride.step);
            return self.fail(id, cause, IMPOSSIBLE);
        }
        // Other values are drawn as steps, or a small input would have little but the least of them.
        let unit = if slot.is_size || self.traits.ignores_steps {
            stride.unit_above(self.draw(id, (low, high), place)).clamp(least, most)
        } else {
            self.draw(id, (least, most), place)
        };
        Ok(stride.value(unit))
    }

    fn draw(&mut self, id: SlotId, bounds: (i64, i64), place: Place) -> i64 {
        let question = self.question(id, bounds, place);
        match self.shape.slot(id).is_size {
            true => self.chooser.size(self.rng, question),
            false => self.chooser.value(self.rng, question),
        }
    }

    pub(super) fn question(&self, slot: SlotId, bounds: (i64, i64), place: Place) -> Question {
        let last = self.values.get(slot);
        Question { slot, bounds, place, last, scattered: self.scattered, redraws: self.redraws }
    }

    pub(super) fn place(&self) -> Place {
        self.places.last().copied().unwrap_or_default()
    }

    /// Sets what each sum allows the next value, so that the rounds to come get their part.
    fn share_sums(&mut self) {
        for (sum, total) in self.shape.sums.iter().zip(&self.totals) {
            let charge = &sum.charges[0];
            let mut rounds_to_come: i128 = 0;
            for place in self.places.iter().take(self.shape.slot(charge.slot).within.len()) {
                rounds_to_come = rounds_to_come.saturating_mul(place.count.into())
                    + i128::from(place.count - 1 - place.index);
            }
            let left = charge.bound.exact(&self.values).saturating_sub(*total);
            let allowance = match self.traits.spends_sums_early {
                true => left.saturating_sub(rounds_to_come.saturating_mul(charge.least)),
                false => left / (rounds_to_come + 1),
            };
            self.values.set(sum.allowance, allowance.clamp(0, i64::MAX.into()) as i64);
        }
    }
}
