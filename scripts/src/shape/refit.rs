//! Applying one edit to a tape, and bringing the counts, indices and bounds after it into line.

use std::collections::HashSet;

use testkit::Rng;

use super::expression::Expr;
use super::graphs::{self, Edge};
use super::solve::Solver;
use super::stride::Stride;
use super::syntax::{
    Block, Count, Edges, Item, Kind, Line, List, Shape, Slot, Spelling, Statement,
};
use super::values::{SlotId, Values};
use super::{Cell, Tape, spelling};

/// Lowers a size by `width`, and takes that many of the things that it counts.
#[derive(Clone, Copy)]
pub struct Cut {
    /// The size's place on the tape.
    pub cell: usize,
    /// How many of the things come before those that go.
    pub start: i64,
    pub width: i64,
    pub fate: Fate,
}

/// What becomes of references to the things that go.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// Edges go with their vertices, and indices move to what is near.
    Deleted,
    /// The same, but numbers that look like indices are only kept within their bounds.
    DeletedInPlace,
    /// Each vertex merges with a neighbour that stays.
    Contracted,
    MergedInto(i64),
}

impl Cut {
    fn takes(&self, number: i64) -> bool {
        number > self.start && number - self.start <= self.width
    }

    /// A thing's new number, counting from 1.
    fn renumber(&self, number: i64) -> i64 {
        match self.fate {
            Fate::MergedInto(other) if self.takes(number) && !self.takes(other) => {
                self.renumber(other)
            }
            _ if self.takes(number) => self.start.max(1),
            _ if number > self.start => number - self.width,
            _ => number,
        }
    }
}

impl Shape {
    /// The result has the shape's outline, but only the reader can say that it fits.
    pub fn refit(&self, tape: &[Cell], cut: Option<Cut>) -> Option<Tape> {
        let values = self.values();
        let old = values.clone();
        let new = values;
        let written_at = vec![0; self.slots.len()];
        let mut refitter = Refitter {
            shape: self,
            tape,
            at: 0,
            cut,
            old,
            new,
            written_at,
            ranges: vec![(0, 0); self.slots.len()],
            rng: Rng::from_seed(0),
            out: Vec::new(),
            skipping: false,
        };
        refitter.block(&self.body)?;
        Some(refitter.out)
    }
}

struct Refitter<'a> {
    shape: &'a Shape,
    tape: &'a [Cell],
    at: usize,
    cut: Option<Cut>,
    old: Values,
    new: Values,
    /// Where in `out` each slot was last written.
    written_at: Vec<usize>,
    /// For solving conditions: the range that each single value had last.
    ranges: Vec<(i64, i64)>,
    rng: Rng,
    out: Tape,
    /// What is being read now does not stay.
    skipping: bool,
}

impl Refitter<'_> {
    fn block(&mut self, block: &Block) -> Option<()> {
        for statement in block {
            match statement {
                Statement::Line(line) => self.line(line)?,
                Statement::Repeat { count, body, .. } => {
                    self.rounds(count, |refitter| refitter.block(body))?
                }
                Statement::Either { alternatives, .. } => {
                    let taken = self.cell()?;
                    self.block(alternatives.get(taken as usize)?)?;
                }
                Statement::Graph(edges) => match self.cut {
                    Some(cut) if !self.skipping && self.has_changed(&edges.vertices) => {
                        self.cut_vertices(edges, cut)?
                    }
                    _ => self.rounds(&edges.count, |refitter| refitter.line(&edges.line))?,
                },
            }
        }
        Some(())
    }

    fn line(&mut self, line: &Line) -> Option<()> {
        let start = self.out.len();
        for item in &line.items {
            let read_from = self.at;
            let written_from = self.out.len();
            match item {
                Item::Glue | Item::Literal(_) => {}
                Item::Single(_) => _ = self.cell()?,
                Item::List(list) => self.list(list)?,
                Item::Words(words) => {
                    self.rounds(&words.count, |refitter| refitter.list(&words.word))?
                }
            }
            let Some(element) = item.element() else { continue };
            self.shape.end_list(element, &self.tape[read_from..self.at], &mut self.old);
            if !self.skipping {
                let cells = &mut self.out[written_from..];
                let letters = self.shape.slot(element).once();
                if !letters.is_empty() {
                    // A letter that was cut away comes back as near to its old place as it can.
                    let old = &self.tape[read_from..self.at];
                    let first = letters.start;
                    let place = |rank: i64| {
                        old.iter().position(|it| it.slot == element && it.value == first + rank)
                    };
                    let missing = spelling::drop_repeats(cells, element, letters.clone());
                    spelling::place_once(cells, element, letters, missing, |rank| {
                        place(rank).unwrap_or(0)
                    });
                }
                self.shape.end_list(element, cells, &mut self.new);
            }
        }
        if let Some(rule) =
            line.rule.as_ref().filter(|it| !self.skipping && !it.condition.holds(&self.new))
        {
            let Refitter { shape, out, new, ranges, rng, .. } = self;
            Solver { shape, rule, cells: &mut out[start..], values: new, ranges, rng }.solve();
        }
        Some(())
    }

    fn list(&mut self, list: &List) -> Option<()> {
        let slot = self.shape.slot(list.element);
        let mut originals: Vec<i64> = Vec::new();
        self.rounds(&list.count, |refitter| {
            let original = refitter.cell()?;
            if slot.distinct && !refitter.skipping {
                originals.push(original);
            }
            Some(())
        })?;
        if self.skipping {
            return Some(());
        }
        let start = self.out.len().checked_sub(list.count.value.value(&self.new) as usize)?;
        let cells = &mut self.out[start..];
        restore_order(slot, cells, &originals, &self.new);
        if slot.spelling == Spelling::Balanced {
            spelling::balance(cells);
        }
        Some(())
    }

    /// For the repeat that has just ended, whose rounds were written from `start` on.
    fn restore_columns(&mut self, index: SlotId, start: usize) {
        for (id, slot) in (0..).zip(&self.shape.slots) {
            if slot.column != Some(index) || slot.is_size {
                continue;
            }
            let mut column: Tape =
                self.out[start..].iter().filter(|it| it.slot == id).copied().collect();
            let values: Vec<i64> = column.iter().map(|cell| cell.value).collect();
            restore_order(slot, &mut column, &values, &self.new);
            for (cell, restored) in
                self.out[start..].iter_mut().filter(|it| it.slot == id).zip(column)
            {
                *cell = restored;
            }
        }
    }

    fn rounds(
        &mut self,
        count: &Count,
        mut round: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        if count.implied.is_some() {
            self.cell()?;
        }
        let before = count.value.value(&self.old);
        let was_skipping = self.skipping;
        let after = if was_skipping { 0 } else { count.value.value(&self.new) };
        if after > before || after < 0 {
            return None;
        }
        let start = match self.cut {
            Some(cut) if count.value.mentions(self.tape[cut.cell].slot) => {
                // A count of n-1 is about the things from the second on, and one of 2*n has two each.
                let fewer = (self.tape[cut.cell].value - before).max(0);
                let each = ((before - after) / cut.width).max(1);
                (cut.start - fewer).saturating_mul(each).clamp(0, after)
            }
            _ => after,
        };
        let written_from = self.out.len();
        for index in 0..before {
            self.skipping = was_skipping || (start..start + before - after).contains(&index);
            self.old.set(count.index, index + 1);
            let gone = if index < start { 0 } else { before - after };
            self.new.set(count.index, index + 1 - gone);
            round(self)?;
        }
        self.skipping = was_skipping;
        self.restore_columns(count.index, written_from);
        Some(())
    }

    /// Returns the old value.
    fn cell(&mut self) -> Option<i64> {
        let cell = *self.tape.get(self.at)?;
        self.at += 1;
        if !self.skipping {
            let slot = self.shape.slot(cell.slot);
            let (low, high) = slot.bounds(&self.new);
            let stride = slot.stride(&self.new).unwrap_or(Stride::EVERY);
            let value = match self.cut {
                Some(cut) if cut.cell == self.at - 1 => {
                    let size = stride.round_down(cell.value - cut.width);
                    self.cut = Some(Cut { width: cell.value - size, ..cut });
                    Some(size).filter(|&it| it >= low)?
                }
                Some(cut)
                    if cut.fate != Fate::DeletedInPlace
                        && !slot.is_size
                        && self.has_changed(&slot.high) =>
                {
                    let from_zero = i64::from(low == 0);
                    cut.renumber(cell.value.saturating_add(from_zero)) - from_zero
                }
                _ => cell.value,
            };
            let mut value =
                if slot.once().contains(&value) { value } else { value.min(high).max(low) };
            if !slot.is_size {
                value = slot.with_parity(stride.round_down(value), high);
            }
            // A size cannot grow, since there is nothing to fill it with.
            self.ranges[usize::from(cell.slot)] = (low, if slot.is_size { value } else { high });
            self.new.set(cell.slot, value);
            self.written_at[usize::from(cell.slot)] = self.out.len();
            self.out.push(Cell { value, ..cell });
        }
        self.old.set(cell.slot, cell.value);
        Some(cell.value)
    }

    fn has_changed(&self, expression: &Expr) -> bool {
        expression.value(&self.old) != expression.value(&self.new)
    }

    /// Takes vertices out of a graph, and then counts its edges again.
    fn cut_vertices(&mut self, edges: &Edges, cut: Cut) -> Option<()> {
        let first = self.at;
        let count = edges.count.value.value(&self.old);
        let mut pairs: Vec<Edge> = Vec::new();
        self.skipping = true;
        self.rounds(&edges.count, |refitter| {
            refitter.line(&edges.line)?;
            pairs.push(edges.last(&refitter.old));
            Some(())
        })?;
        self.at = first;
        let survivors = surviving_edges(&pairs, edges, cut);
        let mut kept = 0;
        for (index, survivor) in (1..=count).zip(survivors) {
            self.skipping = survivor.is_none();
            kept += i64::from(survivor.is_some());
            self.old.set(edges.count.index, index);
            self.new.set(edges.count.index, kept);
            self.line(&edges.line)?;
            if let Some((from, to)) = survivor {
                self.overwrite_ends(edges, [from, to]);
                if edges.line.rule.as_ref().is_some_and(|rule| !rule.condition.holds(&self.new)) {
                    self.overwrite_ends(edges, [to, from]);
                }
            }
        }
        self.skipping = false;
        match edges.count.value {
            Expr::Slot(slot)
                if self.shape.slot(slot).count_uses == 1
                    && self.shape.slot(slot).kind == Kind::Integer
                    && !edges.vertices.mentions(slot) =>
            {
                self.overwrite(slot, kept);
                Some(())
            }
            _ => (edges.count.value.value(&self.new) == kept).then_some(()),
        }
    }

    /// The `vertices` count from 1.
    fn overwrite_ends(&mut self, edges: &Edges, vertices: [i64; 2]) {
        for (slot, vertex) in edges.ends.into_iter().zip(vertices) {
            self.overwrite(slot, vertex - 1 + edges.first);
        }
    }

    fn overwrite(&mut self, slot: SlotId, value: i64) {
        self.new.set(slot, value);
        self.out[self.written_at[usize::from(slot)]].value = value;
    }
}

/// Each edge with its new ends, if it stays.
fn surviving_edges(pairs: &[Edge], edges: &Edges, cut: Cut) -> Vec<Option<Edge>> {
    // For each vertex that goes: its group, and the vertex that stays which the group has joined.
    let place = |vertex: i64| cut.takes(vertex).then(|| (vertex - cut.start - 1) as usize);
    let places = pairs.iter().flat_map(|pair| [place(pair.0), place(pair.1)]);
    let size = places.flatten().max().map_or(0, |last| last + 1);
    let size = if cut.fate == Fate::Contracted { size.min(super::MAX_CELLS) } else { 0 };
    let mut leaders: Vec<usize> = (0..size).collect();
    let mut homes: Vec<Option<i64>> = vec![None; size];
    let group = |leaders: &mut [usize], vertex: i64| {
        place(vertex).filter(|&it| it < size).map(|it| graphs::leader(leaders, it))
    };
    for &(from, to) in pairs {
        if let (Some(from), Some(to)) = (group(&mut leaders, from), group(&mut leaders, to)) {
            leaders[from] = to;
        }
    }
    for (gone, other) in pairs.iter().flat_map(|&(from, to)| [(from, to), (to, from)]) {
        if let (Some(group), false) = (group(&mut leaders, gone), cut.takes(other)) {
            homes[group].get_or_insert(other);
        }
    }
    let mut home = |vertex: i64| match cut.fate {
        _ if !cut.takes(vertex) => Some(vertex),
        Fate::MergedInto(other) => Some(other),
        _ => homes[group(&mut leaders, vertex)?],
    };
    let mut seen: HashSet<Edge> = HashSet::new();
    let mut survivors: Vec<Option<Edge>> = Vec::new();
    for &(from, to) in pairs {
        let moved = home(from).zip(home(to)).filter(|moved| moved.0 != moved.1 || from == to);
        let moved = moved
            .filter(|&moved| !edges.kind.simple || seen.insert(graphs::key(moved, edges.kind)));
        survivors.push(moved.map(|(from, to)| (cut.renumber(from), cut.renumber(to))));
    }
    survivors
}

/// Makes the cells distinct and sorted again, as far as the slot asks for that.
fn restore_order(slot: &Slot, cells: &mut [Cell], originals: &[i64], values: &Values) {
    // Where values have collided, each takes its rank. That keeps a permutation one.
    if slot.distinct
        && cells.iter().map(|cell| cell.value).collect::<HashSet<i64>>().len() < cells.len()
    {
        let mut order: Vec<usize> = (0..cells.len()).collect();
        order.sort_by_key(|&place| originals.get(place));
        let stride = slot.spacing(values);
        let least = stride.unit_above(slot.low.value(values));
        for (rank, place) in (0..).zip(order) {
            cells[place].value = stride.value(least.saturating_add(rank));
        }
    }
    if slot.sorted {
        cells.sort_by_key(|cell| cell.value);
    }
}
