//! The expressions in a shape's text.

use super::cursor::{Cursor, Parsed};
use super::names::{OWN_ELEMENT, Scope, Sort};
use crate::shape::expression::{Expr, Operator, Query};
use crate::shape::syntax::Slot;
use crate::shape::values::{SlotId, Values};

const MAX_NESTING: usize = 16;

const REAL: &str = "A real number reads like x:-9.99..9.99.";

const ARITHMETIC: &str =
    "A bound reads like 2e5, n-1 or min(n, 10^9), with spaces only within parentheses.";
const NAMES: &str = "It may use `index`, and the integers and arrays named before it.";
const LISTS: &str =
    "They read like len(s), sum(a), a[i] and count(s, \"ab\"). Only `where` compares letters.";

impl Cursor<'_> {
    /// One end of a range, as a whole number of steps, with how many decimals a step is.
    pub fn bound(&mut self, scope: &Scope) -> Parsed<(Expr, u8)> {
        let mut ahead = *self;
        let sign = if ahead.eat("-") { -1 } else { 1 };
        if let Some((digits, decimals @ 1..)) = ahead.number()? {
            *self = ahead;
            return Ok((Expr::Number(sign * digits), decimals));
        }
        Ok((self.expression(scope)?, 0))
    }

    pub fn expression(&mut self, scope: &Scope) -> Parsed<Expr> {
        const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];
        let start = *self;
        let mut total = self.product(scope)?;
        while let Some((_, operator)) = SUMS.into_iter().find(|(sign, _)| self.eat(sign)) {
            total = total.with(operator, &self.product(scope)?);
        }
        if matches!(total, Expr::Binary(..)) && total.slots().is_empty() {
            let exact = total.exact(&Values::zeros(0));
            let Ok(value) = exact.try_into() else { return start.too_large() };
            total = Expr::Number(value);
        }
        Ok(total)
    }

    fn product(&mut self, scope: &Scope) -> Parsed<Expr> {
        const PRODUCTS: [(&str, Operator); 3] =
            [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
        let mut total = self.signed_power(scope)?;
        while let Some((_, operator)) = PRODUCTS.into_iter().find(|(sign, _)| self.eat(sign)) {
            if self.open > 0 {
                self.skip_blanks();
            }
            let start = *self;
            let right = self.signed_power(scope)?;
            if operator != Operator::Multiply && right == Expr::Number(0) {
                return start.fail("this divides by zero", ARITHMETIC);
            }
            total = total.with(operator, &right);
        }
        Ok(total)
    }

    fn signed_power(&mut self, scope: &Scope) -> Parsed<Expr> {
        let is_negative = self.eat("-");
        let mut value = self.atom(scope)?;
        if self.eat("^") {
            value = value.with(Operator::Power, &self.atom(scope)?);
        }
        Ok(if is_negative { Expr::Number(0).with(Operator::Subtract, &value) } else { value })
    }

    fn atom(&mut self, scope: &Scope) -> Parsed<Expr> {
        if self.eat("(") {
            return self.enclosed(")", |cursor| cursor.expression(scope));
        }
        let start = *self;
        let Some(name) = self.name() else {
            return match self.number()? {
                Some((value, 0)) => Ok(Expr::Number(value)),
                Some(_) => start.fail("a decimal can only be a whole bound", REAL),
                None => start.fail("expected a number or a name here", ARITHMETIC),
            };
        };
        if self.rest().starts_with('[') {
            let element = scope.list(name, Sort::Integers).or_else(|it| start.fail(it, LISTS))?;
            return self.subscript(element, scope);
        }
        if ["min", "max", "len", "sum", "count"].contains(&name) && self.rest().starts_with('(') {
            self.at += 1;
            return self.enclosed(")", |cursor| cursor.arguments(name, scope));
        }
        scope.integer(name).map(Expr::Slot).or_else(|cause| start.fail(cause, NAMES))
    }

    /// From the opening bracket on.
    pub fn subscript(&mut self, element: SlotId, scope: &Scope) -> Parsed<Expr> {
        if scope.array == Some(element) && self.eat(OWN_ELEMENT) {
            return Ok(Expr::Slot(element));
        }
        self.at += 1;
        let place = self.enclosed("]", |cursor| cursor.expression(scope))?;
        Ok(scope.lookup(element, Query::At(place)))
    }

    fn arguments(&mut self, function: &str, scope: &Scope) -> Parsed<Expr> {
        let sort = match function {
            "min" => return self.fold(Operator::Min, scope),
            "max" => return self.fold(Operator::Max, scope),
            "len" => Sort::Any,
            "sum" => Sort::Integers,
            _ => Sort::Letters,
        };
        self.skip_blanks();
        let start = *self;
        let Some(name) = self.name() else { return start.fail("expected a name here", LISTS) };
        let element = scope.list(name, sort).or_else(|cause| start.fail(cause, LISTS))?;
        match sort {
            Sort::Any => Ok(scope.shape.slot(element).length.clone().unwrap_or(Expr::Number(0))),
            Sort::Integers => Ok(scope.lookup(element, Query::Sum)),
            Sort::Letters => {
                self.expect(",", LISTS)?;
                let letters = self.letters_of(scope.shape.slot(element))?;
                Ok(scope.lookup(element, Query::Count(letters)))
            }
        }
    }

    fn fold(&mut self, operator: Operator, scope: &Scope) -> Parsed<Expr> {
        let mut value = self.expression(scope)?;
        while self.eat(",") {
            value = value.with(operator, &self.expression(scope)?);
        }
        Ok(value)
    }

    /// Quoted letters, as their places in the slot's alphabet.
    pub fn letters_of(&mut self, slot: &Slot) -> Parsed<Vec<i64>> {
        self.skip_blanks();
        let start = *self;
        let Some(letters) = self.alphabet()? else {
            return start.fail("expected letters in quotes here", LISTS);
        };
        let places: Option<Vec<i64>> = letters.iter().map(|&it| slot.place_of(it)).collect();
        let advice = "Add it to the alphabet, or take it out here.";
        places.map_or_else(|| start.fail("a letter here is not in the alphabet", advice), Ok)
    }

    /// What stands between a bracket that has been taken and its `closing` one.
    pub fn enclosed<T>(
        &mut self,
        closing: &str,
        inner: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        self.open += 1;
        if self.open > MAX_NESTING {
            return self.fail(format!("parentheses nest more than {MAX_NESTING} deep"), ARITHMETIC);
        }
        let value = inner(self)?;
        self.expect(closing, ARITHMETIC)?;
        self.open -= 1;
        Ok(value)
    }
}
