//! A valid input with a few changes. It may keep a structure that no shape states.

use testkit::Rng;

use super::Cell;
use super::choose::replay::ReplayChooser;
use super::choose::varied::sequences::{any_place, edit, rearrange};
use super::choose::varied::{Guidance, is_number};
use super::make::{Draft, Steps};
use super::syntax::{Kind, Shape, Slot};
use super::values::SlotId;

/// How often a varied or a changed input is begun anew, before there is said to be none.
pub const ATTEMPTS: u64 = 12;

/// The most that some of an input's numbers may be.
#[derive(Clone, Copy)]
pub enum Cap {
    Sizes(i64),
    Integers(i64),
}

impl Cap {
    pub fn binds(self, slot: &Slot) -> bool {
        slot.is_size || (matches!(self, Cap::Integers(_)) && slot.kind == Kind::Integer)
    }
}

impl Shape {
    /// A smaller input that is like it. Nothing, if it is within the cap already.
    pub fn capped(&self, tape: &[Cell], cap: Cap) -> Option<Draft> {
        let (Cap::Sizes(most) | Cap::Integers(most)) = cap;
        let guidance = Guidance::default();
        let mut rng = Rng::from_seed(0);
        let mut replay = ReplayChooser::new(self, tape, &guidance, &mut rng);
        let mut is_smaller = false;
        for (script, slot) in replay.scripts.iter_mut().zip(&self.slots) {
            let least = slot.low.value(&self.with_sizes(|_, (low, _)| low));
            for value in script {
                if cap.binds(slot) && *value > most.max(least) {
                    *value = most.max(least);
                    is_smaller = true;
                }
            }
        }
        if is_smaller { self.play(replay, &mut rng) } else { None }
    }

    pub fn changed(&self, parent: &[Cell], rng: &mut Rng, guidance: &Guidance) -> Option<Draft> {
        (0..ATTEMPTS).find_map(|_| {
            let mut replay = ReplayChooser::new(self, parent, guidance, rng);
            for _ in 0..rng.pick(&[1, 1, 2, 3, 5]) {
                // A slot is picked by turns as one of the slots, and by how many values it has.
                let mut slots: Vec<SlotId> = parent.iter().map(|cell| cell.slot).collect();
                if rng.chance(0.5) {
                    slots.sort_unstable();
                    slots.dedup();
                }
                let id = *slots.get(rng.range(0..slots.len().max(1)))?;
                self.change(&mut replay, rng, id);
            }
            self.play(replay, rng).filter(|draft| draft.tape != parent)
        })
    }

    fn play(&self, mut replay: ReplayChooser, rng: &mut Rng) -> Option<Draft> {
        let mut steps = Steps { taken: 0, most: replay.fallback.most_steps() };
        self.walk(&mut replay, rng, &mut steps).ok()
    }

    fn change(&self, replay: &mut ReplayChooser, rng: &mut Rng, id: SlotId) {
        let slot = self.slot(id);
        let bounds = slot.bounds(&self.with_sizes(|_, (_, high)| high));
        let other = replay.filler(rng, id, (bounds.0.min(bounds.1), bounds.1));
        let values = &mut replay.scripts[usize::from(id)];
        if values.is_empty() {
            return;
        }
        let place = any_place(rng, values.len());
        let old = values[place];
        match rng.range(0..8) {
            _ if slot.is_size => {
                values[place] =
                    old.saturating_add(rng.pick(&[-2, -1, -1, 1, 1, 2, 3, 5, old.min(20)]))
            }
            0 | 1 => rearrange(rng, values),
            2 => {
                for value in values.iter_mut() {
                    *value = if *value == old {
                        other
                    } else if *value == other {
                        old
                    } else {
                        *value
                    };
                }
            }
            3 if is_number(slot) => {
                let room = bounds.1
                    / values.iter().map(|it| it.saturating_abs()).max().unwrap_or(1).max(1);
                let factor = rng.pick(&[2, 10, room]).min(room).max(1);
                let shift =
                    if factor == 1 || rng.chance(0.3) { other.saturating_sub(old) } else { 0 };
                for value in values.iter_mut() {
                    *value = if shift == 0 {
                        value.saturating_mul(factor)
                    } else {
                        value.saturating_add(shift)
                    };
                }
            }
            4 => values[place] = other,
            _ => edit(rng, values, other),
        }
    }
}
