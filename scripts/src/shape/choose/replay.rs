//! Plays a tape again, slot by slot. It gives a legal input however the tape was edited.

use testkit::Rng;

use super::varied::sizes::Sizes;
use super::varied::{Family, Guidance, VariedChooser};
use super::{Chooser, Pairs, Question, Traits};
use crate::shape::Cell;
use crate::shape::syntax::{Edges, Kind, List, Shape};
use crate::shape::values::SlotId;

pub struct ReplayChooser<'a> {
    shape: &'a Shape,
    /// Each slot's values on the tape.
    original: Vec<Vec<i64>>,
    /// The same, to be edited and then played.
    pub scripts: Vec<Vec<i64>>,
    played: Vec<usize>,
    /// It answers what the tape does not.
    pub fallback: VariedChooser<'a>,
}

impl<'a> ReplayChooser<'a> {
    pub fn new(shape: &'a Shape, tape: &[Cell], guidance: &'a Guidance, rng: &mut Rng) -> Self {
        let mut original = vec![Vec::new(); shape.slots.len()];
        for cell in tape {
            original[usize::from(cell.slot)].push(cell.value);
        }
        let sizes = Sizes::inherited(shape, 4 * tape.len());
        let fallback = VariedChooser::new(shape, Family::Changed, sizes, guidance, rng);
        let played = vec![0; shape.slots.len()];
        ReplayChooser { shape, scripts: original.clone(), original, played, fallback }
    }

    fn play(&mut self, id: SlotId) -> Option<i64> {
        let id = usize::from(id);
        self.played[id] += 1;
        self.scripts[id].get(self.played[id] - 1).copied()
    }

    /// The tape's next value. When those run out, or do not fit, one that is like them.
    fn next(&mut self, rng: &mut Rng, question: Question) -> i64 {
        let Question { slot: id, bounds: (low, high), .. } = question;
        if self.original[usize::from(id)].is_empty() {
            return self.fallback.next(rng, question);
        }
        let slot = self.shape.slot(id);
        let value = match self.play(id) {
            Some(letter) if slot.once().contains(&letter) => letter,
            Some(value) if slot.is_size || (low..=high).contains(&value) => value.clamp(low, high),
            _ => self.filler(rng, id, (low, high)).clamp(low, high),
        };
        self.fallback.remember(id, value);
        value
    }

    /// A value that is like the tape's own.
    pub fn filler(&mut self, rng: &mut Rng, id: SlotId, bounds: (i64, i64)) -> i64 {
        let slot = self.shape.slot(id);
        let mut value = bounds.0;
        for _ in 0..6 {
            let fresh = self.fallback.fresh(rng, id, bounds);
            let uniform = rng.range(bounds.0..=bounds.1);
            let known = &self.original[usize::from(id)];
            let own = rng.pick(known);
            let Kind::Letter { .. } = slot.kind else {
                // Sums and differences keep a common factor.
                let other = rng.pick(known);
                let mut choices = vec![
                    own,
                    own.saturating_add(other),
                    own.saturating_sub(other).saturating_abs(),
                ];
                if self.fallback.strays {
                    choices.extend([own.saturating_add(1), fresh, fresh]);
                }
                return if slot.is_size { own } else { rng.pick(&choices) };
            };
            // A letter that the parent has once, such as a maze's start, may have to stay single.
            value = rng.pick(&[own, uniform]);
            if known.iter().filter(|&&it| it == value).count() != 1 {
                break;
            }
        }
        value
    }
}

impl Chooser for ReplayChooser<'_> {
    fn traits(&self) -> Traits {
        Traits { repeats_itself: true, ignores_steps: true, ..self.fallback.traits() }
    }

    fn size(&mut self, rng: &mut Rng, question: Question) -> i64 {
        question.eased(self.value(rng, question))
    }

    fn value(&mut self, rng: &mut Rng, question: Question) -> i64 {
        self.fallback.stray(rng, question).unwrap_or_else(|| self.next(rng, question))
    }

    fn distinct(&mut self, rng: &mut Rng, mut question: Question) -> Vec<i64> {
        if question.scattered {
            return self.fallback.distinct(rng, question);
        }
        let mut values = Vec::new();
        for index in 0..question.place.count {
            question.place.index = index;
            values.push(self.next(rng, question));
        }
        self.fallback.arrange_distinct(rng, question, values)
    }

    fn alternative(&mut self, rng: &mut Rng, question: Question) -> i64 {
        self.value(rng, question)
    }

    /// Past the tape's edges, each joins what would be a tree's next vertex.
    fn edges(&mut self, rng: &mut Rng, edges: &Edges, n: usize, m: usize) -> Pairs {
        let is_vertex = |vertex: &i64| (1..=n as i64).contains(vertex);
        let mut pairs = Pairs::new();
        for index in 0..m {
            let [from, to] =
                edges.ends.map(|end| Some(self.play(end)?.saturating_add(1 - edges.first)));
            pairs.push(match (from.filter(is_vertex), to.filter(is_vertex)) {
                (Some(from), Some(to)) => (from as usize, to as usize),
                _ if index + 2 <= n => (rng.range(1..=index + 1), index + 2),
                _ => (rng.range(1..=n), rng.range(1..=n)),
            });
        }
        pairs
    }

    fn spreads_single_letters(&mut self, rng: &mut Rng) -> bool {
        self.fallback.spreads_single_letters(rng)
    }

    fn begin_round(&mut self, rng: &mut Rng, count: SlotId, index: usize) {
        self.fallback.begin_round(rng, count, index);
    }

    fn begin_list(&mut self, rng: &mut Rng, list: &List) {
        self.fallback.begin_list(rng, list);
    }

    fn end_list(&mut self, element: SlotId, cells: &[Cell]) {
        self.fallback.end_list(element, cells);
    }
}
