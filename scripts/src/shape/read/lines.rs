//! Reading one line of an input: its tokens, arrays and words, and its condition.

use std::collections::HashSet;
use std::io::BufRead;

use super::{Read, Reader, Wanted};
use crate::shape::expression::{Expr, Query};
use crate::shape::syntax::{Item, Line, List, Rule, Spelling, Words};
use crate::shape::values::SlotId;
use crate::shape::{Cell, MAX_CELLS, spelling};

impl Reader<'_> {
    pub(super) fn line(&mut self, line: &Line) -> Read<()> {
        self.unspaced_at = self.at;
        let items = &line.items;
        for (place, item) in items.iter().enumerate() {
            let first = self.tape.len();
            let offset = self.at;
            match item {
                Item::Glue => self.unspaced_at = self.at,
                Item::Literal(token) => {
                    self.space(self.last)?;
                    let after = self.rest().strip_prefix(token.as_bytes());
                    let is_glued = matches!(items.get(place + 1), Some(Item::Glue));
                    if !after.is_some_and(|after| {
                        is_glued || after.first().is_none_or(u8::is_ascii_whitespace)
                    }) {
                        return self.expected(self.last, &format!("{token:?}"));
                    }
                    self.at += token.len();
                }
                Item::Single(slot) => self.space(*slot).and_then(|()| self.cell(*slot))?,
                Item::List(list) => self.list(list)?,
                Item::Words(words) => self
                    .words(words, line.items.last().is_some_and(|last| std::ptr::eq(last, item)))?,
            }
            if let Some(element) = item.element() {
                self.check_once(element, offset)?;
                self.shape.end_list(element, &self.tape[first..], &mut self.values);
            }
        }
        if items.is_empty() && !self.is_at(b'\n') {
            return self
                .break_rule(&(0..0), format!("expected an empty line, found {}", self.found()));
        }
        let is_absent = line.is_absent(&self.values);
        if let Some(rule) = line.rule.as_ref()
            && (is_absent || self.is_at(b'\n'))
        {
            self.check_rule(rule)?;
        }
        if is_absent { Ok(()) } else { self.end_line() }
    }

    /// Unless they end the line, they end where no word begins.
    fn words(&mut self, words: &Words, ends_line: bool) -> Read<()> {
        let slot = self.shape.slot(words.word.element);
        let has_more = |reader: &Self| match reader.rest() {
            [] | [b'\n', ..] => false,
            [b' ', next, ..] | [next, ..] => ends_line || slot.place_of(*next).is_some(),
        };
        let mut seen: HashSet<&[u8]> = HashSet::new();
        self.rounds(&words.count, has_more, |reader| {
            reader.row = reader.values.get(words.count.index);
            if words.is_grid && reader.row > 1 {
                reader.end_line()?;
                reader.unspaced_at = reader.at;
            }
            let start = reader.at;
            reader.list(&words.word)?;
            let word = &reader.text[start..reader.at];
            let word = if words.is_grid { word } else { word.trim_ascii_start() };
            if words.distinct && !seen.insert(word) {
                let what = if words.is_grid { "row" } else { "word" };
                return reader.fail(
                    words.word.element,
                    format!("{what} {} repeats an earlier one", reader.row),
                );
            }
            Ok(())
        })
    }

    fn list(&mut self, list: &List) -> Read<()> {
        let slot = self.shape.slot(list.element);
        let first = self.tape.len() + usize::from(list.count.implied.is_some());
        if slot.distinct || slot.sorted || !self.plain_word(list)? {
            self.elements(list)?;
        }
        if slot.spelling == Spelling::Balanced
            && let Some((place, flaw)) = spelling::imbalance(&self.tape[first..])
        {
            self.values.set(list.count.index, place as i64 + 1);
            return self.fault_of(list.element, flaw);
        }
        Ok(())
    }

    fn elements(&mut self, list: &List) -> Read<()> {
        let slot = self.shape.slot(list.element);
        let start = self.at;
        let has_more = |reader: &Self| match reader.rest() {
            [] | [b'\n', ..] => false,
            [b' ', ..] => reader.at == start || !slot.is_letter() || slot.place_of(b' ').is_some(),
            _ => true,
        };
        let mut seen: HashSet<i64> = HashSet::new();
        let mut previous: Option<i64> = None;
        self.rounds(&list.count, has_more, |reader| {
            if !slot.is_letter() || previous.is_none() {
                reader.space(list.element)?;
            }
            reader.cell(list.element)?;
            if let Some(rule) = &slot.each {
                reader.check_rule(rule)?;
            }
            let value = reader.values.get(list.element);
            if slot.distinct && !seen.insert(value) {
                return reader.fault_of(list.element, "repeats an earlier one");
            } else if slot.sorted && previous > Some(value) {
                return reader.fault_of(list.element, "is less than the one before");
            }
            previous = Some(value);
            Ok(())
        })
    }

    /// Takes a long word that fills its line in one go, several times as fast as letter by letter.
    /// If anything is amiss it takes nothing, and returns false.
    fn plain_word(&mut self, list: &List) -> Read<bool> {
        const LONG: usize = 64;
        const ABSENT: u8 = u8::MAX;
        let slot = list.element;
        let rules = self.shape.slot(slot);
        if !rules.is_letter() || self.at > self.unspaced_at {
            return Ok(false);
        }
        let mut places = [ABSENT; 256];
        for (place, &letter) in (0..).zip(rules.alphabet()) {
            places[usize::from(letter)] = place;
        }
        let rest = self.rest();
        let mut length: usize = 0;
        while length < rest.len() && places[usize::from(rest[length])] != ABSENT {
            length += 1;
        }
        let is_whole =
            list.count.implied.is_some() || list.count.value.value(&self.values) == length as i64;
        let fills_line = rest.get(length) == Some(&b'\n');
        if length < LONG || !is_whole || !fills_line || self.cells() + length > MAX_CELLS {
            return Ok(false);
        }
        if let Some(implied) = list.count.implied {
            self.put(implied, length as i64, 0)?;
        }
        if self.wanted == Wanted::Tape || rules.is_looked_up || rules.spelling == Spelling::Balanced
        {
            let cell =
                |&byte: &u8| Cell { value: places[usize::from(byte)].into(), slot, decimals: 0 };
            self.tape.extend(rest[..length].iter().map(cell));
        } else {
            self.letters_left_out += length;
        }
        self.at += length;
        self.last = slot;
        Ok(true)
    }

    /// The slot's word, words or grid began at `offset`.
    fn check_once(&mut self, id: SlotId, offset: usize) -> Read<()> {
        let slot = self.shape.slot(id);
        let text = &self.text[offset..self.at];
        for place in slot.once() {
            let letter = slot.alphabet()[place as usize];
            let flaw = match find(text, letter) {
                None => "is missing",
                Some(first) => {
                    let Some(second) = find(&text[first + 1..], letter) else { continue };
                    self.at = offset + first + 1 + second;
                    "is there twice"
                }
            };
            let cause = format!("\"{}\" {flaw}, and must stand exactly once", char::from(letter));
            return self.break_rule(&slot.place, cause);
        }
        Ok(())
    }

    fn check_rule(&self, rule: &Rule) -> Read<()> {
        if rule.condition.holds(&self.values) {
            return Ok(());
        }
        let mut facts: Vec<String> = Vec::new();
        for comparison in rule.condition.comparisons() {
            for fact in comparison.difference.parts().into_iter().filter_map(|it| self.fact(it)) {
                if !facts.contains(&fact) {
                    facts.push(fact);
                }
            }
        }
        let with = if facts.is_empty() { "" } else { ", with " };
        self.break_rule(
            &rule.place,
            format!("the condition does not hold{with}{}", facts.join(", ")),
        )
    }

    /// `u = 3`, or `sum(a) = 7`.
    fn fact(&self, part: &Expr) -> Option<String> {
        let value = part.exact(&self.values);
        let (id, query) = match part {
            Expr::Slot(id) => (*id, None),
            Expr::Lookup(lookup) => (lookup.element, Some(&lookup.query)),
            _ => return None,
        };
        let slot = self.shape.slot(id);
        let name = slot.name.trim_end_matches("[]");
        let shown = match slot.alphabet().get(value as usize) {
            Some(&letter) => format!("\"{}\"", char::from(letter)),
            None => value.to_string(),
        };
        Some(match query {
            None if name.is_empty() => format!("index = {value}"),
            None => format!("{} = {shown}", self.name(id)),
            Some(Query::Sum) => format!("sum({name}) = {value}"),
            Some(Query::At(place)) => format!("{name}[{}] = {shown}", place.value(&self.values)),
            Some(Query::Count(_)) => format!("a count of {value} in {name}"),
        })
    }

    fn end_line(&mut self) -> Read<()> {
        if !self.is_at(b'\n') {
            return self.expected(self.last, "the end of the line");
        }
        self.at += 1;
        Ok(())
    }
}

/// The place of the first such byte. `skip_until` looks at many bytes at a time, unlike `position`.
fn find(text: &[u8], byte: u8) -> Option<usize> {
    let passed = (&text[..]).skip_until(byte).ok()?;
    passed.checked_sub(1).filter(|&last| text[last] == byte)
}
