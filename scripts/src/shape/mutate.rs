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

/// A new value for one place of a tape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edit {
    pub place: usize,
    pub value: i64,
}

impl Shape {
    /// The edits that would make a program see `wanted`, where it has seen `seen` and that is one of
    /// the input's values. It may have taken 1 from a number, or the first letter from a letter.
    pub fn substitutions(&self, tape: &[Cell], seen: i64, wanted: i64) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (place, &Cell { value, slot, .. }) in tape.iter().enumerate() {
            let slot = self.slot(slot);
            let letter = slot.alphabet().get(value as usize);
            let new = match letter {
                Some(&letter) if i64::from(letter) == seen => {
                    u8::try_from(wanted).ok().and_then(|letter| slot.place_of(letter))
                }
                _ if value == seen => Some(wanted),
                None if value.checked_sub(1) == Some(seen) => wanted.checked_add(1),
                _ => None,
            };
            edits.extend(new.map(|value| Edit { place, value }));
        }
        self.within_bounds(tape, edits)
    }

    /// The edits that would change a sum or a difference of its numbers by `change`.
    pub fn shifts(&self, tape: &[Cell], change: i64) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (place, &Cell { value, slot, .. }) in tape.iter().enumerate() {
            if is_number(self.slot(slot)) && !self.slot(slot).is_size {
                let both = [value.saturating_add(change), value.saturating_sub(change)];
                edits.extend(both.map(|value| Edit { place, value }));
            }
        }
        self.within_bounds(tape, edits)
    }

    fn within_bounds(&self, tape: &[Cell], mut edits: Vec<Edit>) -> Vec<Edit> {
        let least = self.with_sizes(|_, (low, _)| low);
        let most = self.with_sizes(|_, (_, high)| high);
        edits.retain(|edit| {
            let slot = self.slot(tape[edit.place].slot);
            let [(a, b), (c, d)] = [&least, &most].map(|values| slot.bounds(values));
            (a.min(c)..=b.max(d)).contains(&edit.value)
        });
        edits
    }

    /// The nearest legal input to the edited one.
    pub fn edited(&self, tape: &[Cell], edit: Edit, rng: &mut Rng) -> Option<Draft> {
        let mut tape = tape.to_vec();
        tape[edit.place].value = edit.value;
        let guidance = Guidance::default();
        self.play(ReplayChooser::new(self, &tape, &guidance, rng), rng)
    }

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

    /// The input with two values swapped, or with one drawn anew. Most of what it had survives that.
    pub fn nudged(&self, tape: &[Cell], rng: &mut Rng) -> Option<Draft> {
        let mut tape = tape.to_vec();
        let [first, second] = [0; 2].map(|_| rng.range(0..tape.len().max(1)));
        let id = tape.get(first)?.slot;
        let slot = self.slot(id);
        if id == tape[second].slot && (slot.distinct || rng.chance(0.3)) {
            tape.swap(first, second);
        } else if !slot.is_size {
            let (low, high) = slot.bounds(&self.with_sizes(|_, (_, high)| high));
            tape[first].value = rng.range(low.min(high)..=high);
        }
        let guidance = Guidance::default();
        self.play(ReplayChooser::new(self, &tape, &guidance, rng), rng)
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
