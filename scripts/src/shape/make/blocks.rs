//! Making an input's repeats, alternatives and graphs.

use std::collections::HashSet;

use super::lines::Ends;
use super::{Drafter, IMPOSSIBLE, Made, TOO_LARGE};
use crate::shape::choose::Place;
use crate::shape::syntax::{Block, Count, Edges, Statement};
use crate::shape::values::SlotId;
use crate::shape::{MAX_CELLS, Tape, graphs};

impl Drafter<'_> {
    pub(super) fn block(&mut self, block: &Block) -> Made<()> {
        for statement in block {
            match statement {
                Statement::Line(line) => self.line(line, None)?,
                Statement::Repeat { count, distinct: false, body, .. } => {
                    self.rounds(count, |drafter, index| drafter.round(count, index, body))?
                }
                Statement::Repeat { count, body, .. } => {
                    self.distinct_rounds(count, |drafter| drafter.block(body))?
                }
                Statement::Either { choice, alternatives } => self.either(*choice, alternatives)?,
                Statement::Graph(edges) => self.graph(edges)?,
            }
        }
        Ok(())
    }

    fn round(&mut self, count: &Count, index: usize, body: &Block) -> Made<()> {
        self.chooser.begin_round(self.rng, count.index, index);
        self.block(body)
    }

    pub(super) fn distinct_rounds(
        &mut self,
        count: &Count,
        round: impl Fn(&mut Self) -> Made<()>,
    ) -> Made<()> {
        let mut seen: HashSet<Tape> = HashSet::new();
        self.rounds(count, |drafter, _| {
            let start = drafter.tape.len();
            let totals = drafter.totals.clone();
            for _ in 0..50 + 20 * seen.len() {
                round(drafter)?;
                if seen.insert(drafter.tape[start..].to_vec()) {
                    return Ok(());
                }
                drafter.tape.truncate(start);
                drafter.totals = totals.clone();
                drafter.scattered = true;
            }
            drafter.fail(count.index, "there are not that many distinct rounds", IMPOSSIBLE)
        })?;
        self.scattered = false;
        Ok(())
    }

    fn either(&mut self, choice: SlotId, alternatives: &[Block]) -> Made<()> {
        let start = self.tape.len();
        let totals = self.totals.clone();
        let depth = self.places.len();
        let question = self.question(choice, (0, alternatives.len() as i64 - 1), self.place());
        let first = self.chooser.alternative(self.rng, question) as usize;
        let mut made = Ok(());
        for taken in (first..alternatives.len()).chain(0..first) {
            made = self.put(choice, taken as i64).and_then(|()| self.block(&alternatives[taken]));
            if made.is_ok() {
                break;
            }
            self.tape.truncate(start);
            self.places.truncate(depth);
            self.totals.clone_from(&totals);
        }
        made
    }

    fn graph(&mut self, edges: &Edges) -> Made<()> {
        let n = edges.vertices.value(&self.values);
        let m = self.checked_count(&edges.count)?;
        if n > MAX_CELLS as i64 {
            let cause = format!("it has more than {MAX_CELLS} vertices");
            return self.fail(edges.count.index, cause, TOO_LARGE);
        } else if !graphs::can_exist(n, m, edges.kind) {
            let cause = format!("no such graph has {n} vertices and {m} edges");
            return self.fail(edges.count.index, cause, IMPOSSIBLE);
        }
        self.spend(edges.count.index, (n + m) as usize)?;
        let pairs = self.chooser.edges(self.rng, edges, n as usize, m as usize);
        self.rounds(&edges.count, |drafter, index| {
            let (from, to) = pairs[index];
            let vertices = [from, to].map(|vertex| vertex as i64 - 1 + edges.first);
            drafter.line(&edges.line, Some(Ends { slots: edges.ends, vertices }))
        })
    }

    pub(super) fn rounds(
        &mut self,
        count: &Count,
        mut round: impl FnMut(&mut Self, usize) -> Made<()>,
    ) -> Made<()> {
        if let Some(length) = count.implied {
            self.number(length)?;
        }
        let total = self.checked_count(count)?;
        if !self.columns.is_empty() {
            self.columns.retain(|&id, _| self.shape.slot(id).column != Some(count.index));
        }
        for index in 0..total {
            self.spend(count.index, 1)?;
            self.values.set(count.index, index + 1);
            self.places.push(Place { index, count: total });
            round(self, index as usize)?;
            self.places.pop();
        }
        Ok(())
    }

    /// It gives up at once on an input that is bound to be too large.
    pub(super) fn checked_count(&self, count: &Count) -> Made<i64> {
        let total = count.value.value(&self.values);
        let rounds_to_come = self.places.last().map_or(1, |place| place.count - place.index);
        let is_alike_each_round =
            self.places.len() == 1 && self.traits.has_equal_rounds && self.shape.sums.is_empty();
        if total < 0 {
            self.fail(count.index, format!("its count is {total}"), IMPOSSIBLE)
        } else if total.saturating_mul(if is_alike_each_round { rounds_to_come } else { 1 })
            > MAX_CELLS as i64
        {
            self.fail(count.index, format!("it holds more than {MAX_CELLS} values"), TOO_LARGE)
        } else {
            Ok(total)
        }
    }
}
