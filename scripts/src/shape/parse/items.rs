//! The items of one line: tokens, numbers, arrays and words.

use super::cursor::Parsed;
use super::{ITEM, Parser};
use crate::shape::Mistake;
use crate::shape::expression::{Expr, Operator};
use crate::shape::syntax::{Count, Item, Kind, Line, List, Words};
use crate::shape::values::SlotId;

const WORDS: &str = "They read like w[n][1..10]:\"a-z\" and grid h w \".#\". For a table of numbers, write: repeat n { a[m]:1..9 }";

impl Parser<'_> {
    /// On the line of an edge, there are `vertices`: the first and the last.
    pub(super) fn line(&mut self, vertices: Option<&[Expr; 2]>) -> Parsed<Line> {
        let first = self.shape.slots.len() as SlotId;
        let mut items = Vec::new();
        while !self.at_end_of_line() && (items.is_empty() || !self.sees_new_word("where")) {
            items.push(self.item(vertices)?);
            if self.cursor.eat("~") {
                items.push(Item::Glue);
                if self.at_end_of_line() || self.sees_new_word("where") {
                    return self.cursor.fail("expected an item after `~`", ITEM);
                }
                continue;
            }
            let end = self.cursor.at;
            self.cursor.skip_blanks();
            if self.cursor.at == end && !self.at_end_of_line() {
                return self.cursor.fail("expected a space or the end of the line here", ITEM);
            }
        }
        self.end_line(items, first)
    }

    /// The line began with slot `first`, and may have a condition.
    pub(super) fn end_line(&mut self, items: Vec<Item>, first: SlotId) -> Parsed<Line> {
        self.cursor.skip_blanks();
        let start = self.cursor.at;
        let mut rule = None;
        if self.cursor.keyword("where") {
            match self.array_named_with_index(&items) {
                Some(list) => self.slot(list.element).each = Some(self.rule_for_each(start, list)?),
                None => rule = Some(self.rule(start, first, None)?),
            }
        }
        if !self.at_end_of_line() {
            return self.cursor.fail("expected the end of the line here", ITEM);
        }
        Ok(Line { items, rule })
    }

    fn item(&mut self, vertices: Option<&[Expr; 2]>) -> Parsed<Item> {
        let start = self.cursor;
        if let Some(text) = self.cursor.quoted()? {
            return Ok(Item::Literal(text.into()));
        }
        let Some(name) = self.cursor.name() else {
            let token = self.cursor.take_while(|c| c.is_ascii_digit() || c == '-');
            return match token.parse::<i64>() {
                Ok(_) if !self.cursor.rest().starts_with('.') => Ok(Item::Literal(token.into())),
                _ => start.fail("expected a name or a token here", ITEM),
            };
        };
        if name == "index" {
            return start
                .fail("`index` is the place in an array or a repeat", "Choose another name.");
        }
        if self.cursor.eat("[") {
            return self.list(start.at, name);
        }
        let slot = match vertices {
            Some([first, last]) if !self.cursor.rest().starts_with(':') => {
                self.add_slot(start.at, Kind::Vertex, first.clone(), last.clone())
            }
            _ if ["repeat", "until", "either", "tree", "graph", "grid", "blank"]
                .contains(&name)
                && !self.cursor.rest().starts_with(':') =>
            {
                return start
                    .fail("a block stands for whole lines", "End the line before it with `;`.");
            }
            _ => {
                self.cursor.expect(":", ITEM)?;
                self.range(start.at)?
            }
        };
        self.declare(slot, name);
        if self.shape.slot(slot).kind != Kind::Vertex {
            self.single_rules(slot)?;
        }
        Ok(Item::Single(slot))
    }

    /// From after the opening bracket.
    fn list(&mut self, start: usize, name: &str) -> Parsed<Item> {
        let count = self.bracketed_count(start)?;
        if self.cursor.eat("[") {
            let word = self.inside(&count, |parser| {
                let length = parser.bracketed_count(start)?;
                parser.cursor.expect(":", ITEM)?;
                parser.elements(start, length)
            })?;
            return self.words(start, name, Words { count, word, is_grid: false, distinct: false });
        }
        self.cursor.expect(":", ITEM)?;
        let list = self.elements(start, count)?;
        self.declare(list.element, &format!("{name}[]"));
        if let Some(length) = list.count.implied {
            self.declare(length, &format!("|{name}|"));
        }
        self.list_rules(&list)?;
        Ok(Item::List(list))
    }

    /// From after the word `grid`.
    pub(super) fn grid(&mut self, start: usize) -> Parsed<Line> {
        let first = self.shape.slots.len() as SlotId;
        let height = self.expression()?;
        let count = self.count(start, height, None);
        let mut name = "grid";
        let word = self.inside(&count, |parser| {
            parser.cursor.skip_blanks();
            let width = parser.expression()?;
            let width = parser.count(start, width, None);
            parser.cursor.skip_blanks();
            if let Some(own) = parser.cursor.name() {
                name = own;
                parser.cursor.expect(":", WORDS)?;
            }
            if !parser.cursor.rest().trim_start().starts_with(['"', '\'']) {
                return parser.cursor.fail("expected letters in quotes here", WORDS);
            }
            parser.elements(start, width)
        })?;
        let grid =
            self.words(start, name, Words { count, word, is_grid: true, distinct: false })?;
        self.end_line(vec![grid], first)
    }

    fn words(&mut self, start: usize, name: &str, mut words: Words) -> Parsed<Item> {
        let element = words.word.element;
        let slot = self.shape.slot(element);
        if !slot.is_letter() || (!words.is_grid && slot.alphabet().contains(&b' ')) {
            return Err(Mistake::new(
                start,
                "two counts need letters, and no space among them",
                WORDS,
            ));
        }
        self.declare(element, &format!("{name}[][]"));
        if let Some(length) = words.word.count.implied {
            self.declare(length, &format!("|{name}|"));
        }
        self.list_rules(&words.word)?;
        let slot = self.slot(element);
        slot.length = Some(words.count.value.with(Operator::Multiply, &words.word.count.value));
        words.distinct = std::mem::take(&mut slot.distinct);
        if slot.sorted {
            return Err(Mistake::new(
                start,
                "several words cannot be `sorted`",
                "Take it out, and add a validator.",
            ));
        }
        Ok(Item::Words(words))
    }

    fn bracketed_count(&mut self, start: usize) -> Parsed<Count> {
        let mut count = self.expression().map(|count| self.count(start, count, None))?;
        if self.cursor.eat("..") {
            let most = self.expression()?;
            count = self.implied_count(start, count.value, most);
        }
        self.cursor.expect("]", ITEM).map(|()| count)
    }

    fn elements(&mut self, start: usize, count: Count) -> Parsed<List> {
        let element = self.inside(&count, |parser| parser.range(start))?;
        self.slot(element).length = Some(count.value.clone());
        Ok(List { element, count })
    }

    /// A range of numbers, or an alphabet.
    fn range(&mut self, start: usize) -> Parsed<SlotId> {
        self.cursor.skip_blanks();
        if let Some(alphabet) = self.cursor.alphabet()? {
            let last = Expr::Number(alphabet.len() as i64 - 1);
            return Ok(self.add_slot(start, Kind::Letter { alphabet }, Expr::Number(0), last));
        }
        let mut cursor = self.cursor;
        let scope = self.scope();
        let low = cursor.bound(&scope)?;
        cursor.expect("..", ITEM)?;
        let high = cursor.bound(&scope)?;
        let decimals = low.1.max(high.1);
        let [low, high] = [low, high].map(|(end, own)| match decimals - own {
            0 => end,
            more => end.with(Operator::Multiply, &Expr::Number(10i64.pow(more.into()))),
        });
        if [&low, &high].iter().any(|end| matches!(end, Expr::Binary(..)) && end.slots().is_empty())
        {
            return self.cursor.too_large();
        }
        self.cursor = cursor;
        self.note_lookups(&low);
        self.note_lookups(&high);
        let kind = if decimals == 0 { Kind::Integer } else { Kind::Real { decimals } };
        Ok(self.add_slot(start, kind, low, high))
    }
}
