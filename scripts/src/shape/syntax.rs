//! A parsed shape.

use std::ops::Range;
use std::path::PathBuf;

use testkit::Graph;

use super::condition::Condition;
use super::expression::Expr;
use super::stride::Stride;
use super::values::{SlotId, Values};
use super::{Cell, Mistake};
use crate::base::error::Error;

pub type Block = Vec<Statement>;

#[derive(Default)]
pub struct Shape {
    /// Its file, or the flag that gave it.
    pub origin: PathBuf,
    pub(super) text: String,
    pub(super) body: Block,
    pub slots: Vec<Slot>,
    pub(super) requirements: Vec<Requirement>,
    pub(super) sums: Vec<Sum>,
    pub(super) has_conditions: bool,
    /// The least and the greatest integer that a solution may print.
    pub output: Option<(i64, i64)>,
}

/// One kind of number: a name in the text, or something that the text implies.
pub struct Slot {
    pub name: String,
    pub place: Range<usize>,
    pub kind: Kind,
    pub low: Expr,
    pub high: Expr,
    /// What it must leave when it is divided by 2.
    pub parity: Option<i64>,
    /// It is its lower bound plus a multiple of this.
    pub step: Option<Expr>,
    /// These two hold within its list, or across the rounds of its `column`.
    pub distinct: bool,
    pub sorted: bool,
    /// For a single value that is distinct or sorted, the index of the repeat around it.
    pub column: Option<SlotId>,
    pub spelling: Spelling,
    /// A condition on each element of its array, which names it as `a[index]`.
    pub each: Option<Rule>,
    /// How many values its array, word or grid has.
    pub length: Option<Expr>,
    /// An expression looks into its list.
    pub is_looked_up: bool,
    /// It is the length of a bracket sequence, so only even values are worth drawing.
    pub counts_brackets: bool,
    /// The slot whose name was the last in scope here.
    pub previous: Option<SlotId>,
    /// The counts of the repeats around it.
    pub within: Vec<Expr>,
    /// How many counts mention it.
    pub count_uses: usize,
    /// It decides how large the input is.
    pub is_size: bool,
    /// It only counts test cases, each with sizes of its own.
    pub counts_cases: bool,
    /// The requirements that limit it, by their places in the shape's list.
    pub requirements: Vec<usize>,
}

impl Slot {
    #[inline]
    pub fn bounds(&self, values: &Values) -> (i64, i64) {
        (self.low.value(values), self.high.value(values))
    }

    /// The values that are worth drawing, if those are not all in its range.
    #[inline(always)]
    pub fn stride(&self, values: &Values) -> Option<Stride> {
        match &self.step {
            Some(step) => Some(Stride::new(self.low.value(values), step.value(values))),
            None => self.counts_brackets.then(|| Stride::new(0, 2)),
        }
    }

    /// The same, with `odd` and `even` taken as steps too.
    pub fn spacing(&self, values: &Values) -> Stride {
        let of_parity = self.parity.map(|parity| Stride::new(parity, 2));
        self.stride(values).or(of_parity).unwrap_or(Stride::EVERY)
    }

    /// It is empty for a number. Letters that stand once come last, and are past `high`.
    pub fn alphabet(&self) -> &[u8] {
        if let Kind::Letter { alphabet } = &self.kind { alphabet } else { &[] }
    }

    pub fn counts_from_zero(&self) -> bool {
        self.low == Expr::Number(0)
    }

    pub fn is_letter(&self) -> bool {
        !self.alphabet().is_empty()
    }

    pub fn place_of(&self, letter: u8) -> Option<i64> {
        self.alphabet().iter().position(|&it| it == letter).map(|place| place as i64)
    }

    /// The places in the alphabet of the letters that stand exactly once.
    pub fn once(&self) -> Range<i64> {
        match (self.spelling, &self.high) {
            (Spelling::Once, Expr::Number(high)) => high + 1..self.alphabet().len() as i64,
            _ => 0..0,
        }
    }

    /// The value, or a neighbour no greater than `high` that has the right parity.
    #[inline]
    pub fn with_parity(&self, value: i64, high: i64) -> i64 {
        match self.parity {
            Some(parity) if value & 1 != parity && value < high => value + 1,
            Some(parity) if value & 1 != parity => value.saturating_sub(1),
            _ => value,
        }
    }
}

/// What holds for the letters of a word together.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Free,
    Once,
    /// The alphabet is pairs of brackets.
    Balanced,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Integer,
    /// Its bounds count steps of one in the last decimal.
    Real {
        decimals: u8,
    },
    Letter {
        alphabet: Vec<u8>,
    },
    /// One end of an edge.
    Vertex,
    /// A count that is on the tape, but not in the text.
    Length,
    /// Which alternative was taken.
    Choice,
    /// The place in an array or a repeat, from 1. It is not on the tape.
    Index,
    /// How much of a sum is still to be had. It is not on the tape.
    Allowance,
}

pub enum Statement {
    Line(Line),
    Repeat { count: Count, distinct: bool, ending: Ending, body: Block },
    Either { choice: SlotId, alternatives: Vec<Block> },
    Graph(Edges),
}

/// With no items, it is an empty line.
#[derive(Default)]
pub struct Line {
    pub items: Vec<Item>,
    pub rule: Option<Rule>,
}

impl Line {
    /// A grid is held as a line whose words are parted by line ends. With no rows, it is no line.
    pub fn is_absent(&self, values: &Values) -> bool {
        matches!(&self.items[..], [Item::Words(words)] if words.is_grid && words.count.value.value(values) == 0)
    }
}

/// A line's `where`.
pub struct Rule {
    pub place: Range<usize>,
    pub condition: Condition,
    /// The line's slots that can be changed to meet it, since nothing else on the line depends on them.
    pub movable: Vec<SlotId>,
}

pub struct Edges {
    pub vertices: Expr,
    pub count: Count,
    pub kind: Graph,
    pub ends: [SlotId; 2],
    /// The number of the first vertex.
    pub first: i64,
    pub line: Line,
}

impl Edges {
    /// The edge that was read last, with vertices from 1.
    pub fn last(&self, values: &Values) -> (i64, i64) {
        let [from, to] = self.ends.map(|end| values.get(end).saturating_add(1 - self.first));
        (from, to)
    }
}

/// What follows the last round of a repeat.
#[derive(PartialEq)]
pub enum Ending {
    Counted,
    Line(String),
    EndOfInput,
}

pub enum Item {
    /// No space comes before the next item.
    Glue,
    Literal(String),
    Single(SlotId),
    /// An array, or a word.
    List(List),
    Words(Words),
}

impl Item {
    /// The slot of its elements, if it has several.
    pub fn element(&self) -> Option<SlotId> {
        match self {
            Item::List(list) | Item::Words(Words { word: list, .. }) => Some(list.element),
            _ => None,
        }
    }
}

pub struct Words {
    pub count: Count,
    pub word: List,
    pub is_grid: bool,
    /// No two words are alike.
    pub distinct: bool,
}

pub struct List {
    pub element: SlotId,
    pub count: Count,
}

pub struct Count {
    pub value: Expr,
    /// Where the text does not say it, the tape holds it in this slot, before what it counts.
    pub implied: Option<SlotId>,
    pub index: SlotId,
}

pub struct Sum {
    pub place: Range<usize>,
    pub allowance: SlotId,
    pub charges: Vec<Charge>,
}

/// What is added to a sum each time that a slot gets a value.
pub struct Charge {
    pub slot: SlotId,
    pub term: Expr,
    pub bound: Expr,
    /// The least that the term can be.
    pub least: i128,
}

impl Shape {
    #[inline]
    pub fn slot(&self, id: SlotId) -> &Slot {
        &self.slots[usize::from(id)]
    }

    pub(super) fn values(&self) -> Values {
        Values::zeros(self.slots.len())
    }

    /// Makes a list that has just ended known to the expressions after it.
    pub(super) fn end_list(&self, element: SlotId, cells: &[Cell], values: &mut Values) {
        if self.slot(element).is_looked_up {
            values.keep(element, cells);
        }
    }

    /// It quotes the line, and points at the place.
    pub(super) fn error(&self, Mistake { at, cause, advice }: Mistake) -> Error {
        let start = self.text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let number = self.text[..at].matches('\n').count() + 1;
        let column = self.text[start..at].chars().count();
        let skipped = column.saturating_sub(100);
        let line: String =
            self.text[start..].lines().next().unwrap_or_default().chars().skip(skipped).collect();
        let quoted = format!("{}\n{}^", line.replace('\t', " "), " ".repeat(column - skipped));
        Error::new(format!("line {number}: {cause}"), advice).at(&self.origin).quoting(quoted)
    }
}

/// `low <= high` must hold, unless one of the counts around it is zero.
pub struct Requirement {
    pub low: Expr,
    pub high: Expr,
    pub within: Vec<Expr>,
    /// Every slot that it depends on, directly or through their bounds, in order.
    pub slots: Vec<SlotId>,
}
