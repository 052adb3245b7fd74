//! What a checker, an interactor or a validator said: a ruling's reason, or signs of its own failure.

use std::path::Path;

use crate::base::error::Result;
use crate::base::os::Runner;
use crate::base::scratch::Spool;
use crate::base::text;

/// How much is read from each end of a long message.
const END_BYTES: u64 = 2048;
/// The most that is kept of a line, and of each line of many.
const WIDTH: usize = 300;
const SHARED_WIDTH: usize = 120;

/// The end of a helper's stderr.
pub struct Remarks(pub String);

impl Remarks {
    /// testlib's `_pc(n)` exits with n, even when that is 0, so only its words tell.
    pub fn give_part_marks(&self, code: i32) -> bool {
        const TESTLIB_POINTS: i32 = 7;
        let says = |opening: &str| self.0.lines().any(|line| line.starts_with(opening));
        says("partially correct") || (code == TESTLIB_POINTS && says("points"))
    }

    /// A panic or an uncaught exception ends with an exit code, which must not pass for a ruling.
    pub fn show_a_crash(&self) -> bool {
        let signs = ["Traceback (most recent call last)", " panicked at ", "Exception in thread"];
        let openings = ["SyntaxError: ", "IndentationError: ", "TabError: ", "goroutine "];
        let has_opening = |line: &str| openings.iter().any(|it| line.starts_with(it));
        signs.iter().any(|sign| self.0.contains(sign)) || self.0.lines().any(has_opening)
    }

    /// Assertions are a usual way to write a validator.
    pub fn show_a_failed_assertion(&self) -> bool {
        self.0.contains("AssertionError") || self.0.lines().any(|it| it.starts_with("assertion"))
    }

    /// C names the assertion that failed. Rust may give only a message, and the line of the `source`.
    pub fn name_an_assertion_in(&self, source: &Path) -> bool {
        let panicking_line = || {
            let (_, place) = self.0.split_once(" panicked at ")?;
            let number: usize = place.split(':').nth(1)?.parse().ok()?;
            let text = std::fs::read_to_string(source).ok()?;
            Some(text.lines().nth(number.checked_sub(1)?)?.to_owned())
        };
        let is_unwrap = self.0.contains("unwrap()") || self.0.contains("index out of bounds");
        self.0.contains(": Assertion `")
            || (!is_unwrap && panicking_line().is_some_and(|line| line.contains("assert")))
    }

    /// It ran out of stack or of memory.
    pub fn show_a_lack_of_room(&self) -> bool {
        let signs = [
            "has overflowed its stack",
            "StackOverflowError",
            "RecursionError",
            "MemoryError",
            "memory allocation of ",
            "std::bad_alloc",
        ];
        signs.iter().any(|sign| self.0.contains(sign))
    }

    /// A shell may go on after such a mistake, so that no exit code of the `script` means anything.
    pub fn show_a_broken_script(&self, script: &Path) -> bool {
        let signs = ["syntax error", "unexpected eof", "not found", "unbound variable", "not set"];
        let opening = format!("{}: ", script.display());
        let mut complaints = self.0.lines().filter_map(|line| line.strip_prefix(&opening));
        complaints.any(|it| signs.iter().any(|sign| it.to_lowercase().contains(sign)))
    }

    /// Shells and their tools exit with 2 for trouble of their own, and then say who they are.
    pub fn come_from_a_tool(&self, script: &Path) -> bool {
        let tools = ["awk", "gawk", "mawk", "cmp", "diff", "expr", "grep", "sed", "sort", "usage"];
        let mut speakers = self.0.lines().filter_map(|line| Some(line.split_once(": ")?.0));
        speakers.any(|it| tools.contains(&it) || Path::new(it) == script)
    }
}

/// A message as one line. A reason may come first or last, so a long one keeps both its ends.
pub fn reason_in(message: &Spool, author: &Runner) -> Result<Option<String>> {
    let mut bytes = message.slice(0, 2 * END_BYTES)?;
    if message.size()? > 2 * END_BYTES {
        bytes = [&bytes[..END_BYTES as usize], b"\n", &message.tail(END_BYTES)?].concat();
    }
    let bytes = author.with_users_paths(&bytes);
    let text = String::from_utf8_lossy(&bytes);
    let mut lines: Vec<&str> = text.lines().map(str::trim).filter(|it| !it.is_empty()).collect();
    if let Some(assertion) = failed_python_assertion(&lines) {
        return Ok(Some(text::clip(&assertion, WIDTH)));
    }
    if lines.len() > 5 {
        lines.splice(2..lines.len() - 3, ["..."]);
    }
    let width = if lines.len() > 2 { SHARED_WIDTH } else { WIDTH };
    let clipped: Vec<String> = lines.iter().map(|line| text::clip(line, width)).collect();
    Ok(Some(clipped.join(" ")).filter(|line| !line.is_empty()))
}

/// The innermost statement of a traceback, with its line and its message. The rest is paths and marks.
fn failed_python_assertion(lines: &[&str]) -> Option<String> {
    let message = lines.last()?.strip_prefix("AssertionError")?;
    let frame = lines.iter().rposition(|line| line.starts_with("File \""))?;
    let (_, place) = lines[frame].rsplit_once(", line ")?;
    let (number, _) = place.split_once(',')?;
    let statement = lines.get(frame + 1).filter(|line| line.starts_with("assert"))?;
    Some(format!("`{statement}` on its line {number} failed{message}"))
}
