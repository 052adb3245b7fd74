//! Short, printable pieces of inputs and outputs, which explain a failure.

use crate::base::error::Result;
use crate::base::scratch::Spool;
use crate::base::text::{clip, visible};
use crate::judging::compare::Position;
use crate::judging::verdict::cause::Part;

const WIDTH: usize = 100;
/// How far an excerpt reads into its file, or to either side of a position.
const REACH: u64 = 8 << 10;

#[derive(Clone, Debug)]
pub struct Excerpt {
    pub part: Part,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub number: Option<u64>,
    pub text: String,
    /// It holds the first difference.
    pub marked: bool,
}

impl Line {
    fn plain(text: String) -> Line {
        Line { number: None, text, marked: false }
    }
}

impl Excerpt {
    pub fn start(part: Part, text: &Spool, most_lines: usize) -> Result<Excerpt> {
        let bytes = text.slice(0, REACH)?;
        let size = text.size()?;
        let mut all = bytes.split_inclusive(|&byte| byte == b'\n').map(printable);
        let mut lines: Vec<Line> = all.by_ref().take(most_lines).map(Line::plain).collect();
        if all.next().is_some() || size > REACH {
            lines.push(Line::plain(format!("... ({size} bytes in all)")));
        }
        Ok(Excerpt { part, lines })
    }

    pub fn end(part: Part, text: &[u8], most_lines: usize) -> Excerpt {
        let mut all = text.split_inclusive(|&byte| byte == b'\n').rev().map(printable);
        let mut lines: Vec<Line> = all.by_ref().take(most_lines).map(Line::plain).collect();
        lines.extend(all.next().map(|_| Line::plain("...".to_owned())));
        lines.reverse();
        Excerpt { part, lines }
    }

    /// The line at `focus`, cut to the part that matters, with two neighbours on each side.
    pub fn around(part: Part, text: &Spool, focus: Position) -> Result<Excerpt> {
        let reach_back = focus.offset.min(REACH);
        let before = text.slice(focus.offset - reach_back, reach_back)?;
        let after = text.slice(focus.offset, REACH)?;
        if before.is_empty() && after.is_empty() {
            return Ok(Excerpt { part, lines: Vec::new() });
        }
        let mut earlier: Vec<&[u8]> = before.split(|&byte| byte == b'\n').collect();
        let mut later = after.split_inclusive(|&byte| byte == b'\n');
        let left = earlier.pop().unwrap_or_default();
        let right = later.next().unwrap_or_default();
        if reach_back < focus.offset && !earlier.is_empty() {
            earlier.remove(0); // Its beginning is out of reach.
        }
        let mut cut = left.len().saturating_sub(WIDTH / 2);
        cut += left[cut..].iter().take_while(|&&byte| cut > 0 && byte & 0xc0 == 0x80).count();
        let dots: &[u8] = if cut > 0 { b"..." } else { b"" };
        let focused = [dots, &left[cut..], right].concat();
        let earlier = &earlier[earlier.len().saturating_sub(2)..];
        let texts = earlier.iter().copied().chain([&focused[..]]).chain(later.take(2));
        let lines = (focus.breaks + 1 - earlier.len() as u64..).zip(texts).map(|(number, text)| {
            Line { number: Some(number), text: printable(text), marked: number == focus.breaks + 1 }
        });
        Ok(Excerpt { part, lines: lines.collect() })
    }
}

/// Clips before it escapes, so that escapes cannot push the difference out of sight.
fn printable(line: &[u8]) -> String {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    let shown = match str::from_utf8(line) {
        Ok(text) => visible(clip(text, WIDTH)),
        Err(_) if line.len() > WIDTH => visible(&line[..WIDTH]) + "...",
        Err(_) => visible(line),
    };
    let trimmed = shown.trim_end_matches(' ');
    format!("{trimmed}{}", "\u{b7}".repeat(shown.len() - trimmed.len()))
}
