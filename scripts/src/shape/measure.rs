//! How large an input is, and how large a shape lets one be.

use super::Cell;
use super::syntax::{Block, Count, Item, Kind, Line, Shape, Statement};
use super::values::{SlotId, Values};

/// What an input asks of a program.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extent {
    /// Its numbers and letters.
    pub size: u64,
    /// For each slot, how far from zero its values go. It is 0 for letters and vertices.
    pub slots: Vec<u64>,
}

impl Extent {
    pub fn widen_to(&mut self, other: &Extent) {
        self.size = self.size.max(other.size);
        self.slots.resize(self.slots.len().max(other.slots.len()), 0);
        for (most, value) in self.slots.iter_mut().zip(&other.slots) {
            *most = (*most).max(*value);
        }
    }

    /// Whether it is at least as large as the `other` in every slot.
    pub fn includes(&self, other: &Extent) -> bool {
        self.slots.iter().zip(&other.slots).all(|(own, other)| own >= other)
    }

    pub fn divided_by(&self, factor: u64) -> Extent {
        Extent {
            size: self.size / factor,
            slots: self.slots.iter().map(|it| it / factor).collect(),
        }
    }

    /// It grows with the number of values, and less so with their digits.
    pub fn weight(&self) -> u32 {
        let bits = |value: &u64| (value | 1).ilog2();
        3 * bits(&self.size) + self.slots.iter().map(bits).sum::<u32>()
    }
}

impl Shape {
    pub fn extent(&self, tape: &[Cell]) -> Extent {
        let mut extent = Extent { size: 0, slots: vec![0; self.slots.len()] };
        for cell in tape {
            let kind = &self.slot(cell.slot).kind;
            extent.size += u64::from(!matches!(kind, Kind::Length | Kind::Choice));
            if matches!(kind, Kind::Integer | Kind::Real { .. } | Kind::Length) {
                let most = &mut extent.slots[usize::from(cell.slot)];
                *most = cell.value.unsigned_abs().max(*most);
            }
        }
        extent
    }

    /// Whether one input is at least as large as another in every way that could fill a table: in
    /// each slot's count of values, their magnitudes in order, and the distance between them.
    pub fn covers(&self, tape: &[Cell], other: &[Cell]) -> bool {
        let measures = self.magnitudes(tape).into_iter().zip(self.magnitudes(other));
        for (own, other) in measures {
            if own.len() < other.len() || own.iter().zip(&other).any(|(own, other)| own < other) {
                return false;
            }
        }
        true
    }

    /// For each slot, the distance between its values, and then theirs from zero, the furthest first.
    fn magnitudes(&self, tape: &[Cell]) -> Vec<Vec<u64>> {
        let mut values: Vec<Vec<i64>> = vec![Vec::new(); self.slots.len()];
        for cell in tape {
            let is_number =
                !matches!(self.slot(cell.slot).kind, Kind::Letter { .. } | Kind::Choice);
            values[usize::from(cell.slot)].push(if is_number { cell.value } else { 0 });
        }
        let mut slots = Vec::new();
        for values in values {
            let mut magnitudes: Vec<u64> = values.iter().map(|it| it.unsigned_abs()).collect();
            magnitudes.sort_unstable_by(|a, b| b.cmp(a));
            let ends = values.iter().min().zip(values.iter().max());
            magnitudes.insert(0, ends.map_or(0, |(least, most)| most.abs_diff(*least)));
            slots.push(magnitudes);
        }
        slots
    }

    /// Whether it is only a count and that many rounds.
    pub fn is_list_of_cases(&self) -> bool {
        matches!(&self.body[..], [Statement::Line(line), Statement::Repeat { .. }] if line.items.len() == 1)
    }

    /// Whether it has test cases with sizes of their own, and no bound on their sum.
    pub fn has_unbounded_cases(&self) -> bool {
        self.sums.is_empty() && self.slots.iter().any(|slot| slot.counts_cases)
    }

    /// About how far from zero a slot's values may go.
    pub fn allowed(&self, wanted: SlotId) -> u64 {
        let mut most = 0;
        // A size may grow with those before it, or have to share a sum with them.
        for others_are_least in [false, true] {
            let values = self.with_sizes(
                |id, (low, high)| if others_are_least && id != wanted { low } else { high },
            );
            let least = self.slot(wanted).low.value(&values);
            most = most.max(values.get(wanted).unsigned_abs()).max(least.unsigned_abs());
        }
        most
    }

    /// A value for each slot: what `choose` takes from a size's range, and the greatest for the rest.
    pub(super) fn with_sizes(&self, mut choose: impl FnMut(SlotId, (i64, i64)) -> i64) -> Values {
        let mut values = self.values();
        for (id, slot) in (0..).zip(&self.slots) {
            for sum in &self.sums {
                values.set(sum.allowance, sum.charges[0].bound.value(&values));
            }
            let (low, high) = self.narrowed(id, &mut values);
            let value = if slot.is_size { choose(id, (low, high.max(low))) } else { high };
            values.set(id, value);
        }
        values
    }

    /// About how many values an input with these sizes takes to make.
    pub(super) fn cells(&self, values: &Values) -> i64 {
        cells_of_block(&self.body, values)
    }
}

fn cells_of_block(block: &Block, values: &Values) -> i64 {
    let times = |count: &Count, each: i64| count.value.value(values).max(0).saturating_mul(each);
    let of_line = |line: &Line| {
        let of_item = |item: &Item| match item {
            Item::List(list) => times(&list.count, 1),
            Item::Words(words) => times(&words.count, times(&words.word.count, 1).max(1)),
            _ => 1,
        };
        line.items.iter().map(of_item).fold(0, i64::saturating_add)
    };
    let mut total: i64 = 0;
    for statement in block {
        total = total.saturating_add(match statement {
            Statement::Line(line) => of_line(line),
            Statement::Repeat { count, body, .. } => {
                times(count, cells_of_block(body, values).max(1))
            }
            Statement::Either { alternatives, .. } => {
                alternatives.iter().map(|it| cells_of_block(it, values)).max().unwrap_or(0)
            }
            Statement::Graph(edges) => {
                times(&edges.count, of_line(&edges.line)).max(edges.vertices.value(values))
            }
        });
    }
    total
}
