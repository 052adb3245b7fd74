//! The last lines of a command on several targets.

use super::console::{Console, Ink};
use crate::base::text::count;
use crate::judging::verdict::Verdict;

/// How a command went on one target.
pub enum TargetResult {
    Passed(Option<Caveat>),
    /// With a narrower command that shows it again, if there is one.
    Failed(Verdict, Option<String>),
    /// `check` has found a fault.
    Broken,
    NotJudged,
}

/// Why a pass shows less than it might.
#[derive(Clone, Copy, PartialEq)]
pub enum Caveat {
    UncheckedCases,
    Incomplete,
}

impl TargetResult {
    pub const COMPILE_ERROR: TargetResult = TargetResult::Failed(Verdict::CompileError, None);

    /// `unchecked` cases had no answer.
    pub fn passed_with(unchecked: usize) -> TargetResult {
        TargetResult::Passed((unchecked > 0).then_some(Caveat::UncheckedCases))
    }
}

/// `rerun` gives the command for one target.
pub fn show(console: Console, results: &[(String, TargetResult)], rerun: impl Fn(&str) -> String) {
    if results.is_empty() {
        return console.say("There is nothing to test.");
    }
    let mut caveats = Vec::new();
    let mut unjudged = Vec::new();
    let mut failures = Vec::new();
    for (name, result) in results {
        match result {
            TargetResult::Passed(caveat) => caveats.push(*caveat),
            TargetResult::Failed(verdict, command) => {
                failures.push((verdict.code(), name, command.clone().unwrap_or(rerun(name))));
            }
            TargetResult::Broken => failures.push(("broken", name, rerun(name))),
            TargetResult::NotJudged => unjudged.push(("error", name, rerun(name))),
        }
    }
    let mut counts = format!("{}: {} passed", count(results.len(), "problem"), caveats.len());
    for (caveat, words) in [
        (Caveat::UncheckedCases, "with cases that have no answer"),
        (Caveat::Incomplete, "incomplete"),
    ] {
        if let some @ 1.. = caveats.iter().filter(|it| **it == Some(caveat)).count() {
            counts += &format!(" ({some} {words})");
        }
    }
    for (some, words) in [(failures.len(), "failed"), (unjudged.len(), "could not be judged")] {
        if some > 0 {
            counts += &format!(", {some} {words}");
        }
    }
    let rows = [unjudged, failures].concat();
    console.line(&[(if rows.is_empty() { Ink::Green } else { Ink::Red }, &format!("{counts}."))]);
    let width = rows.iter().map(|(_, name, _)| name.chars().count()).max().unwrap_or(0);
    for (code, name, command) in &rows {
        let code = format!("  {code:<7}");
        console.line(&[
            (Ink::Red, &code),
            (Ink::Bold, &format!("{name:width$}  ")),
            (Ink::Plain, command),
        ]);
    }
}

pub fn skipped(console: Console, passing: usize, unstarted: usize) {
    let words =
        format!("Skipped {passing} that passed and have not changed, and {unstarted} not started.");
    console.line(&[(Ink::Dim, &words)]);
}
