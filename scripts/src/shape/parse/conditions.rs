//! The text of a `where`.

use super::Parser;
use super::cursor::{Cursor, Parsed};
use super::names::{OWN_ELEMENT, Scope};
use crate::shape::Mistake;
use crate::shape::condition::{Comparison, Condition, Relation};
use crate::shape::expression::{Expr, Operator};
use crate::shape::syntax::{Item, Kind, List, Rule, Spelling};
use crate::shape::values::SlotId;

const WHERE: &str = "It ends its line, and reads like: where u != v and (u < 3 or s[1] == \"a\")";
/// A sign that begins another comes after it.
const RELATIONS: [&str; 6] = ["==", "!=", "<=", ">=", "<", ">"];

impl Parser<'_> {
    /// The line began with slot `first`, and its `where` at `start`.
    pub(super) fn rule(
        &mut self,
        start: usize,
        first: SlotId,
        each: Option<&List>,
    ) -> Parsed<Rule> {
        let mut cursor = self.cursor;
        cursor.open = 1;
        let mut scope = self.scope();
        if let Some(list) = each {
            scope.index = Some(list.count.index);
            scope.array = Some(list.element);
        }
        let condition = cursor.condition(&scope)?;
        cursor.open = 0;
        cursor.skip_blanks();
        self.cursor = cursor;
        if !self.at_end_of_line() || cursor.rest().starts_with("||") {
            return cursor.fail("expected `and`, `or` or the end of the line here", WHERE);
        }
        self.shape.has_conditions = true;
        let mut movable: Vec<SlotId> = Vec::new();
        for comparison in condition.comparisons() {
            self.note_lookups(&comparison.difference);
            movable.extend(comparison.difference.slots());
        }
        movable.retain(|&id| id >= first && self.is_movable(id));
        movable.sort_unstable();
        movable.dedup();
        let text = cursor.text[start..cursor.at].split(" #").next().unwrap_or_default();
        Ok(Rule { place: start..start + text.len(), condition, movable })
    }

    /// The line's last item, if the condition that comes next is about each of its elements. In a
    /// repeat, `index` is the round.
    pub(super) fn array_named_with_index<'a>(&self, items: &'a [Item]) -> Option<&'a List> {
        let Some(Item::List(list)) = items.last() else { return None };
        let slot = self.shape.slot(list.element);
        let text = self.cursor.rest().split([';', '\n']).next()?;
        let is_named = text.contains(&slot.name.replace("[]", OWN_ELEMENT));
        (self.indices.is_empty() && slot.kind == Kind::Integer && is_named).then_some(list)
    }

    pub(super) fn rule_for_each(&mut self, start: usize, list: &List) -> Parsed<Rule> {
        let rule = self.rule(start, list.element, Some(list))?;
        if self.shape.slot(list.element).is_looked_up {
            let cause = "a condition on a[index] can use no other part of that array";
            return Err(Mistake::new(start, cause, "Take that out, and add a validator."));
        }
        Ok(rule)
    }

    fn is_movable(&self, id: SlotId) -> bool {
        let slot = self.shape.slot(id);
        let is_needed = self.shape.slots[usize::from(id)..].iter().any(|later| {
            let mut parts = [&later.low, &later.high].into_iter().chain(&later.step);
            parts.any(|part| part.mentions(id))
        });
        matches!(slot.kind, Kind::Integer | Kind::Letter { .. })
            && slot.column.is_none()
            && slot.spelling != Spelling::Balanced
            && !is_needed
    }
}

impl Cursor<'_> {
    fn condition(&mut self, scope: &Scope) -> Parsed<Condition> {
        let mut options = vec![self.conjunction(scope)?];
        while self.keyword("or") {
            options.push(self.conjunction(scope)?);
        }
        Ok(if options.len() == 1 { options.remove(0) } else { Condition::Any(options) })
    }

    fn conjunction(&mut self, scope: &Scope) -> Parsed<Condition> {
        let mut parts = self.group(scope)?;
        while self.keyword("and") {
            parts.extend(self.group(scope)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Condition::All(parts) })
    }

    /// A parenthesis opens a condition or a number. If neither fits, the one that got further is blamed.
    fn group(&mut self, scope: &Scope) -> Parsed<Vec<Condition>> {
        let mut ahead = *self;
        if !ahead.eat("(") {
            return self.comparisons(scope);
        }
        match ahead.enclosed(")", |cursor| cursor.condition(scope)) {
            Ok(inner) => {
                *self = ahead;
                Ok(vec![inner])
            }
            Err(first) => {
                self.comparisons(scope).map_err(|it| if it.at < first.at { first } else { it })
            }
        }
    }

    /// One, or a chain such as `1 <= l < r`.
    fn comparisons(&mut self, scope: &Scope) -> Parsed<Vec<Condition>> {
        let letter = self.letter(scope)?;
        let mut left = match &letter {
            Some((_, value)) => value.clone(),
            None => self.expression(scope)?,
        };
        let mut chain = Vec::new();
        while let Some(sign) = RELATIONS.into_iter().find(|sign| self.eat(sign)) {
            let right = match letter {
                Some((slot, _)) => self.letter_like(slot, scope)?,
                None => self.expression(scope)?,
            };
            chain.push(Condition::Compare(compare(&left, sign, &right)));
            left = right;
        }
        if chain.is_empty() {
            return self.fail("expected one of == != < <= > >= here", WHERE);
        }
        Ok(chain)
    }

    /// A single letter's name, or a letter of a word, if that comes next.
    fn letter(&mut self, scope: &Scope) -> Parsed<Option<(SlotId, Expr)>> {
        let mut ahead = *self;
        ahead.skip_blanks();
        let name = ahead.name().unwrap_or_default();
        let is_of_word = ahead.rest().starts_with('[');
        let found = scope.find(&format!("{name}{}", if is_of_word { "[]" } else { "" }));
        let found = found.filter(|&id| scope.shape.slot(id).is_letter());
        let slot = match found {
            Some(slot) if !ahead.rest().starts_with('(') => slot,
            _ => return Ok(None),
        };
        let value = if is_of_word { ahead.subscript(slot, scope)? } else { Expr::Slot(slot) };
        *self = ahead;
        Ok(Some((slot, value)))
    }

    /// What a letter of `slot` is compared with.
    fn letter_like(&mut self, slot: SlotId, scope: &Scope) -> Parsed<Expr> {
        self.skip_blanks();
        let start = *self;
        let slot = scope.shape.slot(slot);
        match self.letter(scope)? {
            Some((other, value)) if scope.shape.slot(other).kind == slot.kind => return Ok(value),
            None if self.rest().starts_with(['"', '\'']) => {
                if let [place] = self.letters_of(slot)?[..] {
                    return Ok(Expr::Number(place));
                }
            }
            _ => {}
        }
        start.fail("expected one letter in quotes here, or one from the same alphabet", WHERE)
    }
}

fn compare(left: &Expr, sign: &str, right: &Expr) -> Comparison {
    let (lesser, greater) = if sign.starts_with('>') { (right, left) } else { (left, right) };
    let difference = lesser.with(Operator::Subtract, greater);
    match sign {
        "==" => Comparison { difference, relation: Relation::Zero },
        "!=" => Comparison { difference, relation: Relation::NotZero },
        "<" | ">" => Comparison { difference: difference.plus(1), relation: Relation::AtMostZero },
        _ => Comparison { difference, relation: Relation::AtMostZero },
    }
}
