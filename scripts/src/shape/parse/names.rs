//! Making slots, and finding them by their names.

use super::Parser;
use super::cursor::Parsed;
use crate::shape::expression::{Expr, Lookup, Query};
use crate::shape::syntax::{Count, Kind, Shape, Slot, Spelling};
use crate::shape::values::SlotId;

pub const OWN_ELEMENT: &str = "[index]";

/// The names that an expression may use.
pub struct Scope<'a> {
    pub shape: &'a Shape,
    pub last_name: Option<SlotId>,
    pub index: Option<SlotId>,
    /// The array whose element at `index` is the one in hand.
    pub array: Option<SlotId>,
    /// There a word stands for its length, and an array for each of its elements.
    pub is_in_sum: bool,
}

/// What a list must hold.
#[derive(Clone, Copy)]
pub enum Sort {
    Any,
    Integers,
    Letters,
}

impl Scope<'_> {
    /// The latest slot of that name.
    pub fn find(&self, name: &str) -> Option<SlotId> {
        let mut latest = self.last_name;
        while let Some(id) = latest.filter(|&id| self.shape.slot(id).name != name) {
            latest = self.shape.slot(id).previous;
        }
        latest
    }

    pub fn integer(&self, name: &str) -> Result<SlotId, String> {
        if name == "index" {
            return self.index.ok_or("`index` is outside every array and repeat".into());
        }
        let is_integer =
            |id: &SlotId| matches!(self.shape.slot(*id).kind, Kind::Integer | Kind::Vertex);
        let single = self.find(name);
        let list = self.find(&format!("{name}[]"));
        let mut found = single.filter(is_integer);
        if self.is_in_sum {
            found = found.or(list.filter(is_integer)).or(self.find(&format!("|{name}|")));
        }
        found.ok_or_else(|| match single.or(list) {
            None => format!("{name} has not been named yet, or only inside another block"),
            Some(_) => format!("{name} is not a single integer"),
        })
    }

    /// The slot of its elements.
    pub fn list(&self, name: &str, sort: Sort) -> Result<SlotId, String> {
        let list = self.find(&format!("{name}[]"));
        let is_of = |kind: fn(&Kind) -> bool| list.filter(|&id| kind(&self.shape.slot(id).kind));
        let (found, wanted) = match sort {
            Sort::Any => (list, "word or array"),
            Sort::Integers => (is_of(|kind| *kind == Kind::Integer), "array of integers"),
            Sort::Letters => {
                let word = is_of(|kind| matches!(kind, Kind::Letter { .. }));
                (word.max(self.find(&format!("{name}[][]"))), "word or grid")
            }
        };
        found.ok_or_else(|| {
            format!("no {wanted} is named {name} before this, in this block or around it")
        })
    }

    pub fn lookup(&self, element: SlotId, query: Query) -> Expr {
        let length = self.shape.slot(element).length.clone().unwrap_or(Expr::Number(0));
        Expr::Lookup(Box::new(Lookup { element, length, query }))
    }
}

impl Parser<'_> {
    pub(super) fn scope(&self) -> Scope<'_> {
        let index = self.indices.last().copied();
        Scope {
            shape: &self.shape,
            last_name: self.last_name,
            index,
            array: None,
            is_in_sum: false,
        }
    }

    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        let mut cursor = self.cursor;
        let value = cursor.expression(&self.scope())?;
        self.cursor = cursor;
        self.note_lookups(&value);
        Ok(value)
    }

    pub(super) fn note_lookups(&mut self, expression: &Expr) {
        for lookup in expression.lookups() {
            self.slot(lookup.element).is_looked_up = true;
        }
    }

    pub(super) fn slot(&mut self, id: SlotId) -> &mut Slot {
        &mut self.shape.slots[usize::from(id)]
    }

    pub(super) fn declare(&mut self, id: SlotId, name: &str) {
        let slot = &mut self.shape.slots[usize::from(id)];
        slot.name = name.into();
        slot.previous = self.last_name.replace(id);
    }

    pub(super) fn add_slot(&mut self, start: usize, kind: Kind, low: Expr, high: Expr) -> SlotId {
        self.shape.slots.push(Slot {
            name: String::new(),
            place: start..self.cursor.at,
            kind,
            low,
            high,
            parity: None,
            step: None,
            distinct: false,
            sorted: false,
            column: None,
            spelling: Spelling::Free,
            each: None,
            length: None,
            is_looked_up: false,
            counts_brackets: false,
            previous: None,
            within: self.counts.clone(),
            count_uses: 0,
            is_size: false,
            counts_cases: false,
            requirements: Vec::new(),
        });
        (self.shape.slots.len() - 1) as SlotId
    }

    pub(super) fn count(&mut self, start: usize, value: Expr, implied: Option<SlotId>) -> Count {
        let index = self.add_slot(start, Kind::Index, Expr::Number(1), value.clone());
        Count { value, implied, index }
    }

    pub(super) fn implied_count(&mut self, start: usize, least: Expr, most: Expr) -> Count {
        let length = self.add_slot(start, Kind::Length, least, most);
        self.count(start, Expr::Slot(length), Some(length))
    }
}
