//! The words that may follow an item, such as `step`, `sorted` and `once`.

use super::Parser;
use super::cursor::Parsed;
use crate::shape::expression::Expr;
use crate::shape::syntax::{Kind, List, Spelling};
use crate::shape::values::SlotId;

const STEP: &str = "It follows a range of integers, and reads like: c:100..1e6 step 100";
const ONCE: &str = "It reads like: s[n]:\".#\" once \"SG\"";
const BALANCED: &str = "It reads like: s[2..100]:\"()[]\" balanced";

impl Parser<'_> {
    pub(super) fn single_rules(&mut self, id: SlotId) -> Parsed<()> {
        self.parity(id);
        loop {
            let mut start = self.cursor;
            start.skip_blanks();
            if self.new_modifier("step") {
                self.step(id)?;
            } else if self.are_words_names || !self.order(id) {
                break;
            } else if self.indices.is_empty() {
                let advice = "Put it in a repeat, or use an array such as a[n]:1..9 distinct.";
                return start.fail("one value has no others to be compared with", advice);
            } else {
                self.slot(id).column = self.indices.last().copied();
            }
        }
        self.slot(id).place.end = self.cursor.at;
        Ok(())
    }

    pub(super) fn list_rules(&mut self, list: &List) -> Parsed<()> {
        let id = list.element;
        let start = self.cursor;
        let mut spellings = 0;
        if self.sees_new_word("even") || self.sees_new_word("odd") {
            self.parity(id);
        }
        loop {
            if self.new_modifier("step") {
                self.step(id)?;
            } else if self.new_modifier("once") {
                spellings += 1;
                self.once(id)?;
            } else if self.new_modifier("balanced") {
                spellings += 1;
                self.balanced(list)?;
            } else if !self.order(id) {
                break;
            }
        }
        let slot = self.shape.slot(id);
        if spellings > 0 && (spellings > 1 || slot.distinct || slot.sorted) {
            let advice = "Keep one of them. A `where` may be able to say the other.";
            return start.fail("`once` and `balanced` go with no other such word", advice);
        }
        self.slot(id).place.end = self.cursor.at;
        Ok(())
    }

    fn parity(&mut self, id: SlotId) {
        for (word, parity) in [("even", 0), ("odd", 1)] {
            if self.shape.slot(id).kind == Kind::Integer && self.modifier(word) {
                self.slot(id).parity = Some(parity);
            }
        }
    }

    fn order(&mut self, id: SlotId) -> bool {
        if self.modifier("distinct") {
            self.slot(id).distinct = true;
        } else if self.modifier("sorted") {
            self.slot(id).sorted = true;
        } else {
            return false;
        }
        true
    }

    fn step(&mut self, id: SlotId) -> Parsed<()> {
        self.cursor.skip_blanks();
        let start = self.cursor;
        let step = self.expression()?;
        let slot = self.slot(id);
        if slot.kind != Kind::Integer || slot.parity.is_some() {
            return start.fail("only an integer without `odd` or `even` can have a step", STEP);
        } else if matches!(step, Expr::Number(..=0)) || step.mentions(id) {
            return start.fail("a step must be 1 or more, and known before the value", STEP);
        }
        slot.step = Some(step);
        Ok(())
    }

    fn once(&mut self, id: SlotId) -> Parsed<()> {
        self.cursor.skip_blanks();
        let start = self.cursor;
        let Some(once) = self.cursor.alphabet()? else {
            return start.fail("expected letters in quotes here", ONCE);
        };
        let slot = self.slot(id);
        let mut alphabet = slot.alphabet().to_vec();
        alphabet.retain(|letter| !once.contains(letter));
        if alphabet.is_empty() || once.contains(&b' ') {
            return start.fail(
                "`once` takes no space, and follows a word that has other letters too",
                ONCE,
            );
        }
        slot.high = Expr::Number(alphabet.len() as i64 - 1);
        alphabet.extend(once);
        slot.kind = Kind::Letter { alphabet };
        slot.spelling = Spelling::Once;
        Ok(())
    }

    fn balanced(&mut self, list: &List) -> Parsed<()> {
        let letters = self.shape.slot(list.element).alphabet().len();
        if letters == 0 || letters % 2 == 1 {
            let cause = "`balanced` needs pairs of letters: each opening one, then its closing one";
            return self.cursor.fail(cause, BALANCED);
        }
        self.slot(list.element).spelling = Spelling::Balanced;
        if let Expr::Slot(length) = list.count.value {
            self.slot(length).counts_brackets = true;
        }
        Ok(())
    }

    /// Takes a word after an item, but not the blank that parts it from the next.
    fn modifier(&mut self, word: &str) -> bool {
        let start = self.cursor;
        let found = self.cursor.keyword(word);
        if found {
            self.cursor = start;
            self.cursor.skip_blanks();
            self.cursor.name();
        }
        found
    }

    fn new_modifier(&mut self, word: &str) -> bool {
        self.sees_new_word(word) && self.modifier(word)
    }

    /// For the words that stored shapes may have as the names of an edge's ends.
    pub(super) fn sees_new_word(&self, word: &str) -> bool {
        let mut ahead = self.cursor;
        !self.are_words_names && ahead.keyword(word)
    }
}
