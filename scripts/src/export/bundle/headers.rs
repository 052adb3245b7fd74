//! A C or C++ source with its own headers in the places where they are included.

use std::path::{Path, PathBuf};

use super::{Layout, tidy};
use crate::base::error::{Error, Result};
use crate::base::files::{self, MAX_TEXT_BYTES};
use crate::base::os::files::real_path;
use crate::source::gather::SourceFile;
use crate::source::gather::includes::{self, IncludePath, Line};
use crate::source::language::Language;
use crate::source::submission::Submission;

const LEVEL: &str = "__INCLUDE_LEVEL__";

struct Joiner<'a> {
    /// Those that the compiler read. An `#include` of any other was under a false condition.
    headers: &'a [SourceFile],
    search: IncludePath,
    source: &'a Path,
    layout: Layout,
    /// Headers by index: those that are being copied, and the guarded ones that are certainly in.
    open: Vec<usize>,
    settled: Vec<usize>,
    /// Those whose `#pragma once` has become a guard, which each later copy needs too.
    wrapped: Vec<usize>,
    text: Vec<u8>,
}

pub fn join(
    submission: &Submission,
    language: &Language,
    read: &[PathBuf],
    layout: Layout,
) -> Result<Vec<u8>> {
    let mut headers = Vec::new();
    for path in read {
        headers.push(match submission.source_files.found.iter().find(|it| it.path == *path) {
            Some(gathered) => gathered.clone(),
            None => SourceFile { path: path.clone(), bytes: files::read_text(path)? },
        });
    }
    let mut joiner = Joiner {
        headers: &headers,
        search: IncludePath::of(language),
        source: &submission.source,
        layout,
        open: Vec::new(),
        settled: Vec::new(),
        wrapped: Vec::new(),
        text: Vec::new(),
    };
    joiner.copy(Path::new(""), &includes::lines(&submission.text), 0)?;
    Ok(joiner.text)
}

impl Joiner<'_> {
    /// `conditions` counts the `#if`s around it. A guard's own has been taken off.
    fn copy(&mut self, file: &Path, lines: &[Line], mut conditions: i32) -> Result<()> {
        // The last condition. A header that it asks for is left to the judge to have or to lack.
        let mut condition = "";
        for line in lines {
            conditions += line.nesting();
            if line.nesting() != 0 || line.directive.0.starts_with("el") {
                condition = &line.directive.1;
            }
            let candidates = match is_asked_for(line, condition) {
                true => Vec::new(),
                false => self.search.candidates(line, file),
            };
            match candidates.iter().find_map(|path| self.index_of(path)) {
                Some(index) => self.include(index, conditions)?,
                None if is_pragma_once(line) => {}
                // It would be 0 in every part of one file.
                None if line.directive.1.contains(LEVEL) && !self.open.is_empty() => {
                    let level = self.open.len().to_string();
                    self.text
                        .extend(String::from_utf8_lossy(line.bytes).replace(LEVEL, &level).bytes());
                }
                None => self.text.extend(line.bytes),
            }
        }
        Ok(())
    }

    /// Two paths may lead to one file.
    fn index_of(&self, path: &Path) -> Option<usize> {
        let real = |path: &Path| real_path(self.source.with_file_name(path)).ok();
        let wanted = real(path)?;
        self.headers.iter().position(|header| real(&header.path).as_ref() == Some(&wanted))
    }

    fn include(&mut self, index: usize, conditions: i32) -> Result<()> {
        let header = &self.headers[index];
        let full = self.source.with_file_name(&header.path);
        let bytes = match self.layout {
            Layout::AsWritten => header.bytes.clone(),
            Layout::Compact => compact(&header.bytes),
        };
        let lines = includes::lines(&bytes);
        let has_pragma = lines.iter().any(is_pragma_once);
        let has_guard = has_guard(&lines);
        if (has_pragma || has_guard)
            && (self.settled.contains(&index) || self.open.contains(&index))
        {
            return Ok(());
        }
        if self.open.contains(&index) || self.text.len() as u64 > MAX_TEXT_BYTES {
            let source = files::name(self.source);
            let cause = format!("it includes itself, or is included too often, from {source}");
            return Err(Error::new(cause, "Give it a `#pragma once`.").at(&full));
        }
        if conditions == 0 {
            self.settled.push(index);
        }
        let needs_guard = has_pragma && (conditions > 0 || self.wrapped.contains(&index));
        if needs_guard {
            self.wrapped.push(index);
            let guard = format!("BUNDLED_HEADER_{index}");
            self.text.extend(format!("#ifndef {guard}\n#define {guard}\n").bytes());
        }
        self.open.push(index);
        self.copy(&header.path, &lines, conditions - i32::from(has_guard))?;
        self.open.pop();
        self.text.extend(if needs_guard { "#endif\n" } else { "" }.bytes());
        Ok(())
    }
}

/// Without indentation, empty lines and lines that are only a comment. A header with a notice
/// keeps all its comments.
fn compact(header: &[u8]) -> Vec<u8> {
    let has_notice = tidy::is_notice(&String::from_utf8_lossy(header));
    let mut text = Vec::new();
    let mut is_continued = false;
    for line in includes::lines(header) {
        let continues = line.bytes.trim_ascii_end().ends_with(b"\\");
        let rest = line.bytes.trim_ascii_start();
        if is_continued || !line.starts_in_code {
            text.extend(line.bytes);
        } else if has_notice || continues || !rest.starts_with(b"//") {
            text.extend(rest);
        }
        is_continued = continues;
    }
    text
}

/// Whether the condition has a `__has_include` for the header that this line includes.
fn is_asked_for(line: &Line, condition: &str) -> bool {
    let Some(name) = line.included().or(line.angled()) else { return false };
    let bare = condition.replace([' ', '\t', '<', '>', '"'], "");
    bare.contains(&format!("__has_include({name})"))
}

fn is_pragma_once(line: &Line) -> bool {
    line.directive.0 == "pragma" && line.directive.1.starts_with("once")
}

/// Whether all its directives lie within one `#ifndef X` and `#define X`.
fn has_guard(lines: &[Line]) -> bool {
    let is_directive = |line: &&Line| !line.directive.0.is_empty() && !is_pragma_once(line);
    let directives: Vec<&Line> = lines.iter().filter(is_directive).collect();
    let [test, definition, inner @ .., _] = &directives[..] else { return false };
    let mut depth = 1;
    for line in inner {
        depth += line.nesting();
        if depth == 0 || (depth == 1 && line.directive.0.starts_with("el")) {
            return false;
        }
    }
    let name = definition.directive.1.split_whitespace().next().unwrap_or_default();
    let last = lines.iter().rfind(|line| !line.bytes.trim_ascii().is_empty());
    definition.directive.0 == "define"
        && is_test_for_absence(test, name)
        && last.is_some_and(|line| line.directive.0 == "endif")
}

/// Whether the line is `#ifndef NAME` or `#if !defined(NAME)`.
fn is_test_for_absence(line: &Line, name: &str) -> bool {
    let (word, rest) = &line.directive;
    let test = rest.split('/').next().unwrap_or_default().replace([' ', '\t', '(', ')'], "");
    (word == "ifndef" && test == name) || (word == "if" && test == format!("!defined{name}"))
}
