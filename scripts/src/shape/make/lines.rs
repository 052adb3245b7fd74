//! Making one line of an input, so that it meets its condition.

use super::{Drafter, MOST_DRAWS, Made, NEVER_MET};
use crate::shape::Mistake;
use crate::shape::condition::Relation;
use crate::shape::solve::Solver;
use crate::shape::syntax::{Item, Line, Rule};
use crate::shape::values::SlotId;

/// Solving tends to give the value that only just fits, so fresh draws get their chances first.
const DRAWS_BEFORE_SOLVING: i64 = 2;
const DRAWS_BEFORE_SCATTERING: i64 = 5;
/// What solving for one value costs, against drawing one.
const STEPS_TO_SOLVE: usize = 4;

/// The ends of the edge that a line is about.
#[derive(Clone, Copy)]
pub struct Ends {
    pub slots: [SlotId; 2],
    pub vertices: [i64; 2],
}

impl Drafter<'_> {
    pub(super) fn line(&mut self, line: &Line, mut ends: Option<Ends>) -> Made<()> {
        let Some(rule) = &line.rule else { return self.items(&line.items, ends) };
        let start = self.tape.len();
        let totals = self.totals.clone();
        let was_scattered = self.scattered;
        let mut met = Ok(false);
        while matches!(met, Ok(false)) && self.redraws < MOST_DRAWS {
            if self.redraws > 0 {
                self.tape.truncate(start);
                self.totals.clone_from(&totals);
            }
            met = self.items(&line.items, ends).and_then(|()| self.meet(rule, start, &totals));
            self.redraws += 1;
            self.scattered |= self.redraws >= DRAWS_BEFORE_SCATTERING;
            if let (Ok(false), Some(ends)) = (&met, &mut ends) {
                self.other_ends(ends, rule);
            }
        }
        self.scattered = was_scattered;
        self.redraws = 0;
        if met? {
            return Ok(());
        }
        Err(Mistake::new(rule.place.start, "no values were found that meet this", NEVER_MET))
    }

    fn items(&mut self, items: &[Item], ends: Option<Ends>) -> Made<()> {
        for item in items {
            let start = self.tape.len();
            match item {
                Item::Glue | Item::Literal(_) => {}
                Item::Single(slot) => match ends.filter(|it| it.slots.contains(slot)) {
                    Some(Ends { slots, vertices }) => {
                        self.put(*slot, vertices[usize::from(slots[1] == *slot)])?
                    }
                    None => self.number(*slot)?,
                },
                Item::List(list) => self.list(list)?,
                Item::Words(words) if words.distinct => {
                    self.distinct_rounds(&words.count, |drafter| drafter.list(&words.word))?
                }
                Item::Words(words) => {
                    self.rounds(&words.count, |drafter, _| drafter.list(&words.word))?
                }
            }
            if let Some(element) = item.element() {
                self.place_once(element, start);
                self.shape.end_list(element, &self.tape[start..], &mut self.values);
            }
        }
        Ok(())
    }

    /// Whether the line that begins at `start` meets the rule, as drawn or once it is solved for.
    /// The sums had these `totals` before it.
    fn meet(&mut self, rule: &Rule, start: usize, totals: &[i128]) -> Made<bool> {
        if rule.condition.holds(&self.values) {
            return Ok(true);
        } else if rule.movable.is_empty() || self.prefers_drawing(rule) {
            return Ok(false);
        }
        let Drafter { shape, values, ranges, rng, tape, .. } = self;
        let work = Solver { shape, rule, cells: &mut tape[start..], values, ranges, rng }.solve();
        self.totals.copy_from_slice(totals);
        for cell in &self.tape[start..] {
            self.values.set(cell.slot, cell.value);
            self.shape.charge(cell.slot, &self.values, &mut self.totals);
        }
        self.spend(rule.movable[0], STEPS_TO_SOLVE * work)?;
        Ok(rule.condition.holds(&self.values))
    }

    fn prefers_drawing(&self, rule: &Rule) -> bool {
        let has_equality =
            || rule.condition.necessary().iter().any(|it| it.relation == Relation::Zero);
        !self.traits.repeats_itself && self.redraws < DRAWS_BEFORE_SOLVING && !has_equality()
    }

    /// An edge that breaks a condition on its ends is turned round, and at last drawn anew.
    fn other_ends(&mut self, ends: &mut Ends, rule: &Rule) {
        let comparisons = rule.condition.comparisons();
        if !comparisons.iter().any(|it| ends.slots.iter().any(|&end| it.difference.mentions(end))) {
            return;
        }
        ends.vertices.reverse();
        if self.redraws > 2 * DRAWS_BEFORE_SCATTERING {
            let (low, high) = self.shape.slot(ends.slots[0]).bounds(&self.values);
            ends.vertices = [0, 1].map(|_| self.rng.range(low..=high));
        }
    }
}
