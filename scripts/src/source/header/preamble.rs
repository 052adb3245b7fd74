//! Finding the comments of a source file, and where its code begins.

use crate::source::scan::pieces::{Piece, pieces};

/// Statements that may stand before or inside a header without ending it. Those of the first kind
/// run to a semicolon, and the others to the end of a line that leaves no bracket open.
const TO_SEMICOLON: [&str; 7] =
    ["use ", "pub use ", "using ", "extern crate ", "mod ", "typedef ", "package "];
const TO_LINE_END: [&str; 3] = ["import ", "from ", "#"];

const BLOCKS: [(&str, &str); 3] = [("/*", "*/"), ("\"\"\"", "\"\"\""), ("'''", "'''")];

pub struct Comment<'a> {
    pub line: usize,
    pub text: &'a str,
    pub is_before_code: bool,
}

/// Each line of a comment or a docstring that has its lines to itself or follows an import.
pub fn comments(text: &str) -> Vec<Comment<'_>> {
    let mut found = Vec::new();
    let mut block_end: Option<&str> = None;
    let mut statement = Statement::default();
    let mut is_before_code = true;
    for (number, line) in (1..).zip(text.lines()) {
        let mut rest = line;
        // A line may hold several comments, and code before or between them.
        loop {
            rest = rest.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            let unprefixed = rest.trim_start_matches(['r', 'R', 'u', 'U']);
            let opened = BLOCKS.iter().find(|(open, _)| unprefixed.starts_with(open));
            if let (None, Some((open, close))) = (block_end, opened) {
                block_end = Some(close);
                rest = &unprefixed[open.len()..];
            }
            if let Some(close) = block_end {
                let (text, after) = rest.split_once(close).unzip();
                found.push(Comment { line: number, text: text.unwrap_or(rest), is_before_code });
                let Some(after) = after else { break };
                block_end = None;
                rest = after;
            } else if rest.starts_with("//") || is_hash_comment(rest) {
                found.push(Comment { line: number, text: rest, is_before_code });
                break;
            } else if is_before_code && !rest.is_empty() {
                let (code, remark) = rest.split_at(start_of_remark(rest));
                is_before_code = statement.take_line(code.trim_end());
                rest = remark;
            } else {
                break;
            }
        }
    }
    found
}

/// Where the comment after some code begins, or else its end.
fn start_of_remark(code: &str) -> usize {
    let mut length = 0;
    for piece in pieces(code, "//") {
        match piece {
            Piece::Comment(_) => break,
            Piece::Other('#') if !code.starts_with('#') && is_hash_comment(&code[length..]) => {
                break;
            }
            Piece::Other(c) => length += c.len_utf8(),
            Piece::Literal(literal) => length += literal.len(),
        }
    }
    length
}

/// An import, attribute or directive that may span lines.
#[derive(Default)]
struct Statement {
    is_open: bool,
    needs_semicolon: bool,
    brackets: usize,
}

impl Statement {
    /// Returns whether the line is part of such a statement.
    fn take_line(&mut self, line: &str) -> bool {
        if !self.is_open {
            let starts_with_any = |words: &[&str]| words.iter().any(|word| line.starts_with(word));
            self.needs_semicolon = starts_with_any(&TO_SEMICOLON);
            let is_inline_module = line.starts_with("mod ") && !line.ends_with(';');
            if is_inline_module || !(self.needs_semicolon || starts_with_any(&TO_LINE_END)) {
                return false;
            }
        }
        self.brackets += line.matches(['(', '[']).count();
        self.brackets = self.brackets.saturating_sub(line.matches([')', ']']).count());
        self.is_open = match self.needs_semicolon {
            true => !line.contains(';'),
            false => self.brackets > 0 || line.ends_with('\\'),
        };
        true
    }
}

/// Tells Python's comments from C's directives and Rust's attributes.
fn is_hash_comment(line: &str) -> bool {
    let code = ["!", "[", "define", "include", "pragma", "if"];
    line.strip_prefix('#').is_some_and(|rest| !code.iter().any(|word| rest.starts_with(word)))
}
