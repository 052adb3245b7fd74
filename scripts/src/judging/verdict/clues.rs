//! Signs that a failure comes from how the problem is set up, and not from the solution.

use std::path::Path;

use crate::base::error::Result;
use crate::base::files;
use crate::base::scratch::Spool;
use crate::base::text::mimics_ascii;
use crate::judging::verdict::cause::{Hint, Part};
use crate::programs::Program;
use crate::source::header::terms::{Channel, Channels, Protocol};
use crate::source::language::{Language, PROGRAM};
use crate::source::scan::bare;

/// The files that hold a package's settings, which are not read.
const PACKAGES: [(&str, Protocol); 2] =
    [("problem.yaml", Protocol::Kattis), ("problem.xml", Protocol::Testlib)];

/// The settings of the Kattis or Polygon package that the cases lie in.
pub fn package_around(data: &Path) -> Option<Hint> {
    for folder in data.ancestors().take(5) {
        for (name, protocol) in PACKAGES {
            if folder.join(name).is_file() {
                return Some(Hint::Package { settings: folder.join(name), protocol });
            }
        }
    }
    None
}

/// The files that a program names for its input and output, and that its header does not.
pub fn unnamed_files(program: &Program, channels: &Channels) -> Option<Hint> {
    let language = Language::of(&program.source)?;
    let tokens = bare::tokens(language, &files::read_text(&program.source).ok()?);
    let mut named = channels.clone();
    for token in tokens.iter().filter(|token| token.starts_with(['"', '\''])) {
        let name = token.trim_matches(['"', '\'']);
        let side = match name.split_once('.') {
            Some((_, "in") | ("in" | "input", "txt")) => &mut named.input,
            Some((_, "out") | ("out" | "output", "txt")) => &mut named.output,
            _ => continue,
        };
        if *side == Channel::Standard && is_in_build(program, name) {
            *side = Channel::parse(name).unwrap_or_default();
        }
    }
    (named != *channels).then_some(Hint::UnnamedFiles(named))
}

/// A name under `#ifndef ONLINE_JUDGE` is not.
fn is_in_build(program: &Program, name: &str) -> bool {
    let built =
        program.launch.built_in.as_ref().and_then(|folder| files::read(&folder.join(PROGRAM)).ok());
    built.is_none_or(|bytes| String::from_utf8_lossy(&bytes).contains(name))
}

/// Signs that the case, not the solution, is what went wrong.
pub fn flaw_in(part: Part, text: &Spool) -> Result<Option<Hint>> {
    let start = text.slice(0, 64 << 10)?;
    if start.is_empty() {
        return Ok(Some(Hint::Empty(part)));
    }
    for (line, words) in (1..).zip(String::from_utf8_lossy(&start).lines()) {
        if let Some(found) = words.chars().find(|&c| mimics_ascii(c)) {
            return Ok(Some(Hint::Lookalike { part, line, found }));
        }
    }
    Ok(None)
}

/// Whether it is long, or has a number that may count a million steps.
pub fn is_large(input: &Spool) -> Result<bool> {
    const LONG_BYTES: u64 = 1000;
    let start = input.slice(0, LONG_BYTES)?;
    let has_large_number = start.windows(6).any(|digits| digits.iter().all(u8::is_ascii_digit));
    Ok(has_large_number || start.len() as u64 == LONG_BYTES)
}
