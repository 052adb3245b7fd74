//! From a shape's text to its statements and slots.

mod arithmetic;
mod conditions;
mod cursor;
mod edges;
mod items;
mod modifiers;
mod names;
mod sums;

use std::path::Path;

use self::cursor::{Cursor, Parsed};
use super::MAX_CELLS;
use super::expression::Expr;
use super::syntax::{Block, Count, Ending, Kind, Shape, Statement};
use super::values::SlotId;
use crate::base::error::{Error, Result};
use crate::source::header::units::to_ascii;

const MAX_BYTES: usize = 4096;
const MAX_DEPTH: usize = 8;
const ITEM: &str = "An item reads like n:1..2e5, a[n]:1..1e9, s[n]:\"a-z\" or \"ADD\".";
const REPEAT: &str = "It reads like: repeat m { l:1..n r:l..n }";
const UNTIL: &str = "It reads like: until \"0 0\" { n:1..8 k:1..n }, or until end { n:1..8 }";
const EITHER: &str = "It reads like: either { 1 i:1..n | 2 l:1..n r:l..n }";
const OUTPUT: &str = "It reads like: output 0..998244352";
const SUM: &str = "It stands outside all blocks, and reads like: sum n <= 2e5";

impl Shape {
    /// It also makes sure that some input fits.
    pub fn parse(text: &str, origin: &Path) -> Result<Shape> {
        if text.len() > MAX_BYTES {
            let cause = format!("it is longer than {MAX_BYTES} bytes");
            let next = "Describe the input's lines, or write a generator.";
            return Err(Error::new(cause, next).at(origin));
        }
        let text = text.lines().map(to_ascii).collect::<Vec<String>>().join("\n");
        let shape = Shape { origin: origin.into(), text: text.clone(), ..Shape::default() };
        let mut parser = Parser { cursor: Cursor::new(&text), shape, ..Parser::default() };
        let parsed = parser.whole();
        let mut shape = parser.shape;
        shape.body = parsed.map_err(|mistake| shape.error(mistake))?;
        shape.analyse();
        shape.small(1, 0)?;
        Ok(shape)
    }
}

#[derive(Default)]
struct Parser<'a> {
    cursor: Cursor<'a>,
    shape: Shape,
    last_name: Option<SlotId>,
    /// The count and the index of each repeat or array that is open.
    counts: Vec<Expr>,
    indices: Vec<SlotId>,
    depth: usize,
    /// On an edge's line, `step`, `where` and the like are being read as the names of its ends.
    are_words_names: bool,
    /// Where each `sum` begins. They are read last, since they may name what comes later.
    sums: Vec<Cursor<'a>>,
}

impl Parser<'_> {
    fn whole(&mut self) -> Parsed<Block> {
        let body = self.statements()?;
        if !self.cursor.rest().is_empty() {
            return self.cursor.fail("no block is open here", EITHER);
        }
        for start in std::mem::take(&mut self.sums) {
            self.sum(start)?;
        }
        Ok(body)
    }

    /// Up to the end of a block or of an alternative. Its names are out of scope afterwards.
    fn statements(&mut self) -> Parsed<Block> {
        let outer_name = self.last_name;
        let mut block = Vec::new();
        self.depth += 1;
        if self.depth > MAX_DEPTH + 1 {
            let cause = format!("blocks nest more than {MAX_DEPTH} deep");
            return self.cursor.fail(cause, "Flatten it, or write a generator.");
        }
        loop {
            self.cursor.skip_blanks();
            if self.cursor.eat("\n") || self.cursor.eat(";") {
                continue;
            } else if self.at_end_of_line() {
                break;
            } else if self.cursor.keyword("sum") {
                if self.depth > 1 {
                    return self.cursor.fail("a sum cannot be inside a block", SUM);
                }
                self.sums.push(self.cursor);
                self.cursor.take_while(|c| !['\n', ';', '#'].contains(&c));
            } else if self.cursor.keyword("output") {
                self.output()?;
            } else {
                block.push(self.statement()?);
            }
        }
        if block.is_empty() {
            return self.cursor.fail("expected at least one line of input here", ITEM);
        }
        self.last_name = outer_name;
        self.depth -= 1;
        Ok(block)
    }

    fn output(&mut self) -> Parsed<()> {
        if self.depth > 1 || self.shape.output.is_some() {
            return self.cursor.fail("`output` stands once, outside all blocks", OUTPUT);
        }
        let start = self.cursor;
        let low = self.expression()?;
        self.cursor.expect("..", OUTPUT)?;
        let high = self.expression()?;
        self.cursor.skip_blanks();
        match (low, high) {
            _ if !self.at_end_of_line() => {
                self.cursor.fail("expected the end of the line here", OUTPUT)
            }
            (Expr::Number(low), Expr::Number(high)) if low <= high => {
                self.shape.output = Some((low, high));
                Ok(())
            }
            _ => start.fail("expected two numbers here, the smaller first", OUTPUT),
        }
    }

    fn at_end_of_line(&self) -> bool {
        self.cursor.rest().is_empty() || self.cursor.rest().starts_with(['\n', ';', '}', '|'])
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let start = self.cursor.at;
        if self.cursor.keyword("repeat") {
            let count = self.expression()?;
            let count = self.count(start, count, None);
            let distinct = self.cursor.keyword("distinct");
            let body = self.rounds(&count, REPEAT, Parser::statements)?;
            Ok(Statement::Repeat { count, distinct, ending: Ending::Counted, body })
        } else if self.cursor.keyword("until") {
            let ending = match self.cursor.quoted()? {
                Some(line) => Ending::Line(line.into()),
                None if self.cursor.keyword("end") => Ending::EndOfInput,
                None => {
                    return self.cursor.fail("expected the last line in quotes, or `end`", UNTIL);
                }
            };
            let count = self.implied_count(start, Expr::Number(1), Expr::Number(MAX_CELLS as i64));
            let body = self.rounds(&count, UNTIL, Parser::statements)?;
            Ok(Statement::Repeat { count, distinct: false, ending, body })
        } else if self.cursor.keyword("either") {
            let choice =
                self.add_slot(start, Kind::Choice, Expr::Number(0), Expr::Number(i64::MAX));
            self.open_block(EITHER)?;
            let mut alternatives = vec![self.statements()?];
            while self.cursor.eat("|") {
                alternatives.push(self.statements()?);
            }
            self.cursor.expect("}", EITHER).map(|()| Statement::Either { choice, alternatives })
        } else if self.cursor.keyword("tree") {
            self.tree(start).map(Statement::Graph)
        } else if self.cursor.keyword("graph") {
            self.graph(start).map(Statement::Graph)
        } else if self.cursor.keyword("grid") {
            self.grid(start).map(Statement::Line)
        } else if self.cursor.keyword("blank") {
            self.end_line(Vec::new(), self.shape.slots.len() as SlotId).map(Statement::Line)
        } else {
            self.line(None).map(Statement::Line)
        }
    }

    fn skip_line_ends(&mut self) {
        self.cursor.skip_blanks();
        while self.cursor.eat("\n") || self.cursor.eat(";") {
            self.cursor.skip_blanks();
        }
    }

    fn open_block(&mut self, advice: &'static str) -> Parsed<()> {
        self.skip_line_ends();
        self.cursor.expect("{", advice)
    }

    /// A block in braces that `count` repeats.
    fn rounds<T>(
        &mut self,
        count: &Count,
        advice: &'static str,
        body: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        self.open_block(advice)?;
        let body = self.inside(count, body)?;
        self.cursor.expect("}", advice).map(|()| body)
    }

    fn inside<T>(&mut self, count: &Count, body: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        // Nobody chooses an implied count for what it holds, so it stands for one round.
        let rounds = if count.implied.is_some() { Expr::Number(1) } else { count.value.clone() };
        self.counts.push(rounds);
        self.indices.push(count.index);
        let body = body(self);
        self.counts.pop();
        self.indices.pop();
        body
    }
}
