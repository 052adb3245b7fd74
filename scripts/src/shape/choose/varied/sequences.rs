//! The order of the values in a list or a column, and lists that resemble earlier ones.

use std::collections::HashSet;

use testkit::Rng;

use super::{VariedChooser, weighted};
use crate::shape::choose::{Place, Question};
use crate::shape::syntax::{Kind, List};
use crate::shape::values::SlotId;

#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    Free,
    Runs,
    /// Two or three long runs.
    Blocks,
    Periodic,
    Mirrored,
    Rising,
    Falling,
    /// Each is a small step from the last.
    Stepping,
    /// All are equal but one.
    Outlier,
    Unlike,
}

impl Arrangement {
    pub fn choose(rng: &mut Rng) -> Arrangement {
        use Arrangement::*;
        let arrangements = [
            (46, Free),
            (6, Blocks),
            (10, Runs),
            (7, Periodic),
            (4, Mirrored),
            (6, Rising),
            (5, Falling),
            (5, Stepping),
            (5, Outlier),
            (6, Unlike),
        ];
        weighted(rng, &arrangements)
    }

    /// `values` holds at least two fresh draws, which this puts in order.
    fn apply(self, rng: &mut Rng, values: &mut [i64], (low, high): (i64, i64)) {
        let count = values.len();
        match self {
            Arrangement::Free => {}
            Arrangement::Runs => {
                let length = rng.pick(&[2, 4, count.isqrt() + 1, count / 2 + 1]);
                for place in 1..count {
                    if rng.range(0..length) > 0 {
                        values[place] = values[place - 1];
                    }
                }
            }
            Arrangement::Blocks => {
                let mut kinds = values.to_vec();
                kinds.dedup();
                kinds.truncate(rng.range(2..=3));
                for (place, value) in values.iter_mut().enumerate() {
                    *value = kinds[place * kinds.len() / count];
                }
            }
            Arrangement::Periodic => {
                let period = rng.range(1..=count.div_ceil(2).min(5));
                for place in period..count {
                    values[place] = values[place - period];
                }
            }
            Arrangement::Mirrored => {
                for place in 0..count / 2 {
                    values[count - 1 - place] = values[place];
                }
            }
            Arrangement::Rising => values.sort_unstable(),
            Arrangement::Falling => values.sort_unstable_by(|a, b| b.cmp(a)),
            Arrangement::Stepping => {
                let steps: &[i64] =
                    rng.pick(&[&[1][..], &[-1], &[2], &[0, 1], &[-1, 1], &[-1, 0, 1]]);
                for place in 1..count {
                    let next = values[place - 1].saturating_add(rng.pick(steps));
                    values[place] = if next > high {
                        low
                    } else if next < low {
                        high
                    } else {
                        next
                    };
                }
            }
            Arrangement::Outlier => {
                let odd = rng.pick(&[values[1], values[1], low, high]);
                values.fill(values[0]);
                values[any_place(rng, count)] = odd;
            }
            Arrangement::Unlike => make_distinct(rng, values, (low, high)),
        }
    }
}

/// The ends are likelier than the other places.
pub fn any_place(rng: &mut Rng, count: usize) -> usize {
    let inner = rng.range(0..count);
    rng.pick(&[0, count - 1, inner, inner])
}

/// Moves each repeat to a free value near it, as far as the range allows.
fn make_distinct(rng: &mut Rng, values: &mut [i64], (low, high): (i64, i64)) {
    let span = high.abs_diff(low).min(values.len() as u64 - 1) as i64;
    let first = values[0].saturating_sub(span / 2).clamp(low, high - span);
    let mut spare: Vec<i64> = (first..=first + span).collect();
    rng.shuffle(&mut spare);
    let mut seen: HashSet<i64> = HashSet::new();
    for value in values {
        while !seen.insert(*value) {
            let Some(other) = spare.pop() else { return };
            *value = other;
        }
    }
}

/// A slip of the kind that a nearly equal list has.
pub fn edit(rng: &mut Rng, values: &mut Vec<i64>, other: i64) {
    if values.is_empty() {
        return;
    }
    let place = any_place(rng, values.len());
    match rng.range(0..5) {
        0 => values[place] = other,
        1 => values[place] = values[place].saturating_add(rng.pick(&[1, -1])),
        2 => {
            let far = rng.range(0..values.len());
            values.swap(place, rng.pick(&[far, place.saturating_sub(1)]));
        }
        3 => values.insert(place + rng.range(0..=1), other),
        _ => _ = values.remove(place),
    }
}

pub fn rearrange(rng: &mut Rng, values: &mut [i64]) {
    match rng.range(0..6) {
        0 | 1 => values.reverse(),
        2 | 3 => rng.shuffle(values),
        4 => values.rotate_left(rng.range(0..=values.len())),
        _ => values.sort_unstable(),
    }
}

impl VariedChooser<'_> {
    /// Perhaps picks an earlier list, or words of the programs, for this one to resemble.
    pub(super) fn pick_template(&mut self, rng: &mut Rng, list: &List) {
        self.template = self.known_words(rng, list.element);
        if self.template.is_some() || self.lists.is_empty() || !rng.chance(self.copying) {
            return;
        }
        let (source, values) = &self.lists[self.lists.len() - 1 - any_place(rng, self.lists.len())];
        let mut values = match (&self.shape.slot(*source).kind, &self.shape.slot(list.element).kind)
        {
            (Kind::Letter { alphabet: from }, Kind::Letter { alphabet: to }) => {
                let place = |value: &i64| to.iter().position(|it| *it == from[*value as usize]);
                values.iter().map(|value| place(value).map_or(-1, |it| it as i64)).collect()
            }
            (from, to) if from == to => values.clone(),
            _ => return,
        };
        if rng.chance(0.35) {
            rearrange(rng, &mut values);
        }
        self.template = Some(values);
    }

    fn known_words(&self, rng: &mut Rng, element: SlotId) -> Option<Vec<i64>> {
        let Kind::Letter { alphabet } = &self.shape.slot(element).kind else { return None };
        if !rng.chance(if self.family == super::Family::Special { 0.6 } else { 0.05 }) {
            return None;
        }
        let mut words: Vec<Vec<i64>> = Vec::new();
        for word in &self.guidance.words {
            let places =
                word.iter().map(|letter| Some(alphabet.iter().position(|it| it == letter)? as i64));
            words.extend(places.collect::<Option<Vec<i64>>>());
        }
        words.iter().any(|word| word.len() > 1).then(|| {
            let mut joined: Vec<i64> = Vec::new();
            for _ in 0..rng.pick(&[1, 1, 2, 3, 5]) {
                let word = rng.pick(&words);
                let place =
                    if rng.chance(0.3) { rng.range(0..=joined.len()) } else { joined.len() };
                let kept = if rng.chance(0.2) { rng.range(1..=word.len()) } else { word.len() };
                joined.splice(place..place, word[..kept].iter().copied());
            }
            joined
        })
    }

    /// Makes `values` distinct, and puts them in the slot's order.
    pub(in crate::shape::choose) fn arrange_distinct(
        &mut self,
        rng: &mut Rng,
        question: Question,
        mut values: Vec<i64>,
    ) -> Vec<i64> {
        let Question { slot: id, bounds, .. } = question;
        make_distinct(rng, &mut values, bounds);
        match self.strategy(rng, id, bounds).arrangement {
            arrangement @ (Arrangement::Rising | Arrangement::Falling) => {
                arrangement.apply(rng, &mut values, bounds)
            }
            // Nearly in order.
            Arrangement::Outlier | Arrangement::Stepping => {
                values.sort_unstable();
                let places = [0, 1].map(|_| any_place(rng, values.len()));
                values.swap(places[0], places[1]);
            }
            _ => {}
        }
        values
    }

    /// The next value of the slot's list or column, if that was planned as a whole.
    pub(super) fn scripted(
        &mut self,
        rng: &mut Rng,
        id: SlotId,
        bounds: (i64, i64),
        place: Place,
    ) -> Option<i64> {
        if place.index == 0 {
            let mut script = self.script(rng, id, bounds, place.count as usize);
            script.reverse();
            self.tracks[usize::from(id)].script = script;
        }
        self.tracks[usize::from(id)].script.pop()
    }

    fn script(&mut self, rng: &mut Rng, id: SlotId, bounds: (i64, i64), count: usize) -> Vec<i64> {
        let arrangement = self.strategy(rng, id, bounds).arrangement;
        let template = self.template.take().filter(|it| !it.is_empty());
        if template.is_none() && (arrangement == Arrangement::Free || count < 2) {
            return Vec::new();
        }
        let mut values: Vec<i64> = (0..count).map(|_| self.fresh(rng, id, bounds)).collect();
        let slip = self.fresh(rng, id, bounds);
        let Some(mut template) = template else {
            arrangement.apply(rng, &mut values, bounds);
            if rng.chance(0.25) {
                edit(rng, &mut values, slip);
            }
            return values;
        };
        if rng.chance(0.35) {
            edit(rng, &mut template, slip);
        }
        if template.len() < count && rng.chance(0.25) {
            template = template.repeat(count.div_ceil(template.len().max(1)));
        }
        // The shorter of the two becomes a prefix, a suffix or a middle part of the other.
        let start = any_place(rng, template.len().abs_diff(count) + 1);
        if template.len() >= count {
            return template[start..start + count].to_vec();
        }
        values[start..start + template.len()].copy_from_slice(&template);
        values
    }
}
