//! Looking ahead: which values of a slot leave the rest of the shape possible.

use super::condition::{Comparison, Relation};
use super::expression::{Expr, Operator};
use super::syntax::{
    Block, Count, Edges, Item, Kind, Line, List, Requirement, Rule, Shape, Slot, Spelling,
    Statement,
};
use super::values::{SlotId, Values};

/// Past this many slots that have no value yet, a requirement is taken on trust.
pub const MAX_UNKNOWN: usize = 6;

/// Where a statement stands.
#[derive(Clone, Default)]
struct Surroundings {
    counts: Vec<Expr>,
    /// An alternative need not be taken, so it limits no slot before this one.
    first_slot: SlotId,
}

impl Shape {
    /// Works out the sizes and the requirements, once the shape is parsed.
    pub(super) fn analyse(&mut self) {
        let body = std::mem::take(&mut self.body);
        self.analyse_block(&body, &Surroundings::default());
        for id in (0..self.slots.len()).rev() {
            if self.slots[id].is_size {
                for needed in self.slots[id].low.slots() {
                    let needed = &mut self.slots[usize::from(needed)];
                    needed.is_size = !needed.is_letter();
                }
            }
        }
        self.mark_case_counts(&body);
        self.body = body;
        let mut sums = std::mem::take(&mut self.sums);
        for sum in &mut sums {
            for charge in &mut sum.charges {
                let mut least = i128::MAX;
                let unknown = self.closure([&charge.term]);
                let unknown = &unknown[..unknown.len().min(MAX_UNKNOWN)];
                self.any_corner(unknown, &mut self.values(), &mut |values| {
                    least = least.min(charge.term.exact(values));
                    false
                });
                charge.least = least.clamp(0, i64::MAX.into());
                let mut total = Expr::Number(charge.least as i64);
                let counts = self.slot(charge.slot).within.clone();
                for count in &counts {
                    total = total.with(Operator::Multiply, count);
                }
                self.require(&total, &charge.bound, &Surroundings::default());
                let first_slot = charge.term.slots().into_iter().min().unwrap_or(0);
                let around = Surroundings { counts: vec![], first_slot };
                self.require(&charge.term, &Expr::Slot(sum.allowance), &around);
            }
        }
        self.sums = sums;
    }

    fn analyse_block(&mut self, block: &Block, around: &Surroundings) {
        for statement in block {
            match statement {
                Statement::Line(line) => self.analyse_line(line, around),
                Statement::Repeat { count, distinct, body, .. } => {
                    let inner = self.analyse_count(count, around);
                    if let Some(kinds) = self.different_rounds(body, count.index)
                        && *distinct
                    {
                        self.require(&count.value, &kinds, around);
                    }
                    self.analyse_block(body, &inner);
                }
                Statement::Either { choice, alternatives } => {
                    for alternative in alternatives {
                        let inner = Surroundings { counts: vec![], first_slot: *choice };
                        self.analyse_block(alternative, &inner);
                    }
                }
                Statement::Graph(edges) => {
                    let inner = self.analyse_count(&edges.count, around);
                    self.analyse_graph(edges, around);
                    self.analyse_line(&edges.line, &inner);
                }
            }
        }
    }

    fn analyse_line(&mut self, line: &Line, around: &Surroundings) {
        for item in &line.items {
            match item {
                Item::Glue | Item::Literal(_) => {}
                Item::Single(slot) => {
                    self.require_room(*slot, around);
                    self.analyse_column(*slot, around);
                }
                Item::List(list) => self.analyse_list(list, around),
                Item::Words(words) => {
                    let inner = self.analyse_count(&words.count, around);
                    self.analyse_list(&words.word, &inner);
                    if words.distinct {
                        let word = &words.word;
                        let longest =
                            word.count.implied.map_or(&word.count.value, |it| &self.slot(it).high);
                        let kinds = self.width(word.element).with(Operator::Power, longest);
                        self.require(&words.count.value, &kinds, around);
                    }
                }
            }
            if let Some(slot) = item.element().map(|it| self.slot(it))
                && let (Spelling::Once, Some(length)) = (slot.spelling, slot.length.clone())
            {
                self.require(&Expr::Number(slot.once().count() as i64), &length, around);
            }
        }
        if let Some(rule) = &line.rule {
            for comparison in rule.condition.necessary() {
                self.analyse_comparison(comparison, rule, around);
            }
        }
    }

    fn analyse_list(&mut self, list: &List, around: &Surroundings) {
        let inner = self.analyse_count(&list.count, around);
        self.require_room(list.element, &inner);
        if self.slot(list.element).distinct {
            self.require(&list.count.value, &self.width(list.element), around);
        }
    }

    /// A distinct column needs as many values as there are rounds, if each round has one.
    fn analyse_column(&mut self, id: SlotId, around: &Surroundings) {
        let slot = self.slot(id);
        let Some(index) = slot.column.filter(|&index| slot.distinct && index >= around.first_slot)
        else {
            return;
        };
        let width = self.width(id);
        if width.slots().iter().all(|&it| it < index) {
            self.require(&self.slot(index).high.clone(), &width, around);
        }
    }

    /// It limits the values before its line, and those on it that cannot be solved for.
    fn analyse_comparison(&mut self, comparison: &Comparison, rule: &Rule, around: &Surroundings) {
        let difference = &comparison.difference;
        // The ends of a range say nothing about remainders, or about two elements of one list.
        if !difference.moduli().is_empty() || difference.lookups().len() > 1 {
            return;
        }
        let known = self.requirements.len();
        let zero = Expr::Number(0);
        if comparison.relation == Relation::NotZero {
            self.require(
                &Expr::Number(1),
                &difference.with(Operator::Power, &Expr::Number(2)),
                around,
            );
        } else {
            self.require(difference, &zero, around);
        }
        if comparison.relation == Relation::Zero {
            self.require(&zero, difference, around);
        }
        // In a repeat, drawing again is quicker than narrowing.
        if around.counts.is_empty() {
            return;
        }
        for &id in &rule.movable {
            self.slots[usize::from(id)].requirements.retain(|&number| number < known);
        }
    }

    fn analyse_count(&mut self, count: &Count, around: &Surroundings) -> Surroundings {
        for slot in count.value.slots() {
            let slot = &mut self.slots[usize::from(slot)];
            slot.is_size = !slot.is_letter();
            slot.count_uses += 1;
        }
        if let Some(length) = count.implied {
            self.require_room(length, around);
        }
        self.require(&Expr::Number(0), &count.value, around);
        let mut inner = around.clone();
        inner.counts.push(count.value.clone());
        inner
    }

    fn analyse_graph(&mut self, edges: &Edges, around: &Surroundings) {
        let Edges { vertices, count, kind, .. } = edges;
        for slot in vertices.slots() {
            self.slots[usize::from(slot)].is_size = true;
        }
        let in_tree = vertices.plus(-1).with(Operator::Max, &Expr::Number(0));
        let ordered_pairs = vertices.with(Operator::Multiply, &in_tree);
        if kind.connected {
            self.require(&in_tree, &count.value, around);
        }
        let most = match (kind.acyclic, kind.directed, kind.simple) {
            (true, false, _) => in_tree,
            (false, true, true) => ordered_pairs,
            (_, _, true) => ordered_pairs.with(Operator::Divide, &Expr::Number(2)),
            (true, true, false) => in_tree.with(Operator::Multiply, &Expr::Number(i64::MAX)),
            (false, _, false) => return,
        };
        self.require(&count.value, &most, around);
    }

    /// How many values the slot can take.
    fn width(&self, slot: SlotId) -> Expr {
        let slot = self.slot(slot);
        let span = slot.high.with(Operator::Subtract, &slot.low);
        match &slot.step {
            Some(step) => span.with(Operator::Divide, step).plus(1),
            None => span.plus(1),
        }
    }

    /// How many different rounds there are, if the block is plain enough to tell.
    fn different_rounds(&self, body: &Block, first_inside: SlotId) -> Option<Expr> {
        let mut total = Expr::Number(1);
        for statement in body {
            let Statement::Line(line) = statement else { return None };
            for item in &line.items {
                let kinds = match item {
                    Item::Glue | Item::Literal(_) => continue,
                    Item::Words(_) => return None,
                    Item::Single(slot) => self.width(*slot),
                    Item::List(list) => {
                        self.width(list.element).with(Operator::Power, &list.count.value)
                    }
                };
                total = total.with(Operator::Multiply, &kinds);
            }
        }
        total.slots().iter().all(|&slot| slot < first_inside).then_some(total)
    }

    fn mark_case_counts(&mut self, block: &Block) {
        for statement in block {
            let Statement::Repeat {
                count: Count { value: value @ Expr::Slot(id), implied, index },
                ..
            } = statement
            else {
                continue;
            };
            let is_inside = |slot: &&Slot| {
                slot.place.start > self.slot(*index).place.start
                    && (implied.is_some() || slot.within.contains(value))
            };
            let holds_sizes = self.slots.iter().filter(is_inside).any(|slot| slot.is_size);
            let bounds_others =
                self.slots.iter().any(|slot| slot.kind != Kind::Index && slot.high.mentions(*id));
            let slot = &mut self.slots[usize::from(*id)];
            slot.counts_cases =
                implied.is_some() || (holds_sizes && !bounds_others && slot.count_uses == 1);
        }
    }

    fn require_room(&mut self, slot: SlotId, around: &Surroundings) {
        let low = self.slot(slot).low.clone();
        let high = self.slot(slot).high.clone();
        self.require(&low, &high, around);
    }

    fn require(&mut self, low: &Expr, high: &Expr, around: &Surroundings) {
        if matches!((low, high), (Expr::Number(low), Expr::Number(high)) if low <= high) {
            return;
        }
        let slots = self.closure(around.counts.iter().chain([low, high]));
        // One element says nothing about its whole list.
        let is_limited = |id: &SlotId| {
            *id >= around.first_slot && !self.is_looked_into(*id, &slots, [low, high])
        };
        let limited: Vec<SlotId> = slots.iter().copied().filter(is_limited).collect();
        for slot in limited {
            self.slots[usize::from(slot)].requirements.push(self.requirements.len());
        }
        let within = around.counts.clone();
        self.requirements.push(Requirement { low: low.clone(), high: high.clone(), within, slots });
    }

    /// Whether the `sides` of a requirement, or the bounds of its `slots`, look into the element's list.
    fn is_looked_into(&self, element: SlotId, slots: &[SlotId], sides: [&Expr; 2]) -> bool {
        let bounds = slots.iter().flat_map(|&id| [&self.slot(id).low, &self.slot(id).high]);
        bounds.chain(sides).flat_map(Expr::lookups).any(|lookup| lookup.element == element)
    }

    pub(super) fn closure<'a>(
        &self,
        expressions: impl IntoIterator<Item = &'a Expr>,
    ) -> Vec<SlotId> {
        let mut pending: Vec<SlotId> = expressions.into_iter().flat_map(Expr::slots).collect();
        let mut found = Vec::new();
        while let Some(id) = pending.pop() {
            if !found.contains(&id) && self.slot(id).kind != Kind::Allowance {
                found.push(id);
                pending.extend([self.slot(id).low.slots(), self.slot(id).high.slots()].concat());
            }
        }
        found.sort_unstable();
        found
    }

    /// Tries the `unknown` slots at both ends of their ranges, which is where a bound that only
    /// rises or falls with them is at its easiest.
    pub(super) fn any_corner(
        &self,
        unknown: &[SlotId],
        values: &mut Values,
        is_good: &mut dyn FnMut(&Values) -> bool,
    ) -> bool {
        let [slot, rest @ ..] = unknown else { return is_good(values) };
        let (low, high) = self.slot(*slot).bounds(values);
        values.forget(*slot);
        [low, high.max(low)].into_iter().any(|end| {
            values.set(*slot, end);
            self.any_corner(rest, values, is_good)
        })
    }

    /// The slot's bounds, less the ends that leave a later part of the shape impossible.
    #[inline(always)]
    pub(super) fn narrowed(&self, slot: SlotId, values: &mut Values) -> (i64, i64) {
        let (mut low, mut high) = self.slot(slot).bounds(values);
        for &number in &self.slot(slot).requirements {
            let requirement = &self.requirements[number];
            let unknown = &requirement.slots[requirement.slots.partition_point(|&it| it <= slot)..];
            if low >= high || unknown.len() > MAX_UNKNOWN {
                continue;
            }
            let mut allows = |value: i64| {
                values.set(slot, value);
                self.any_corner(unknown, values, &mut |values| {
                    requirement.low.exact(values) <= requirement.high.exact(values)
                        || requirement.within.iter().any(|count| count.value(values) == 0)
                })
            };
            match (allows(low), allows(high)) {
                (true, false) => high = last_allowed(low, high, allows),
                (false, true) => low = last_allowed(high, low, allows),
                _ => {}
            }
        }
        (low, high)
    }
}

/// Bisects from a value that is allowed toward one that is not.
fn last_allowed(mut good: i64, mut bad: i64, mut allows: impl FnMut(i64) -> bool) -> i64 {
    while good.abs_diff(bad) > 1 {
        let middle = good.midpoint(bad);
        if allows(middle) { good = middle } else { bad = middle }
    }
    good
}
