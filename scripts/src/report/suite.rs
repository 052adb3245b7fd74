//! The lines of a run over stored cases, and its summary.

use super::console::{Console, Ink};
use super::outcome;
use super::summary::TargetResult;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::outcome::Outcome;
use crate::repo::cases::Case;

/// Among this many first failures, one that has a hint is preferred for showing in full.
const CANDIDATES: usize = 3;

pub struct Tally<'a> {
    console: Console,
    /// Cases that pass get no line.
    pub is_quiet: bool,
    problem: &'a str,
    cases: &'a [Case],
    name_width: usize,
    done: usize,
    failed: usize,
    unchecked: usize,
    was_verbose: bool,
    candidates: Vec<(String, Outcome)>,
}

impl<'a> Tally<'a> {
    pub fn begin(console: Console, problem: &'a str, cases: &'a [Case]) -> Tally<'a> {
        let longest = cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0);
        console.progress(&format!("0 of {} cases", cases.len()));
        let name_width = longest.min(40);
        Tally {
            console,
            problem,
            cases,
            is_quiet: false,
            name_width,
            done: 0,
            failed: 0,
            unchecked: 0,
            was_verbose: false,
            candidates: Vec::new(),
        }
    }

    /// People get a case's line before its hints are ready. JSON has those on the same line.
    pub fn announce(&self, case: &str, outcome: &Outcome) {
        if self.console != Console::Json && self.shows(outcome) {
            outcome::case(self.console, self.problem, case, self.name_width, outcome);
        }
    }

    pub fn add(&mut self, case: &str, mut outcome: Outcome) {
        if self.console == Console::Json && self.shows(&outcome) {
            outcome::case(self.console, self.problem, case, self.name_width, &outcome);
        }
        self.unchecked += usize::from(outcome.verdict() == Verdict::Ran);
        self.was_verbose = !outcome.whole.is_empty();
        if self.was_verbose {
            outcome::whole(self.console, &std::mem::take(&mut outcome.whole));
        } else if outcome.unchecked && self.shows(&outcome) {
            outcome::explanation(self.console, &outcome);
        }
        self.done += 1;
        self.console.progress(&format!("{} of {} cases", self.done, self.cases.len()));
        if !outcome.passed() {
            self.failed += 1;
            if self.candidates.len() < CANDIDATES {
                self.candidates.push((case.to_owned(), outcome));
            }
        }
    }

    /// A case that had passed fails on a checked build.
    pub fn overturn(&mut self, case: &str, outcome: Outcome, was_unchecked: bool) {
        self.console.say("  On a build with checks:");
        self.announce(case, &outcome);
        self.done -= 1;
        self.unchecked -= usize::from(was_unchecked);
        self.add(case, outcome);
    }

    fn shows(&self, outcome: &Outcome) -> bool {
        !self.is_quiet || !outcome.passed()
    }

    fn chosen_failure(&self) -> Option<&(String, Outcome)> {
        let hinted = self.candidates.iter().find(|(_, outcome)| !outcome.hints.is_empty());
        hinted.or(self.candidates.first())
    }

    /// Shows one failure in full.
    pub fn explain(&self) {
        let Some((name, outcome)) = self.chosen_failure() else { return };
        if self.cases.last().is_some_and(|last| last.name == *name) && !self.was_verbose {
            outcome::explanation(self.console, outcome);
        } else {
            self.console.say("");
            outcome::failure(self.console, name, outcome);
        }
    }

    /// `rerun` gives the command for a case.
    pub fn finish(self, rerun: impl Fn(&str) -> String) -> TargetResult {
        let console = self.console;
        let (ink, verb) = match self.unchecked {
            0 => (Ink::Green, "passed".to_owned()),
            all if all + self.failed == self.done => {
                (Ink::Yellow, "ran within the limits. No output was checked".to_owned())
            }
            some => (Ink::Green, format!("passed, {some} of them on limits alone")),
        };
        let summary = format!("  {} of {} {verb}.", self.done - self.failed, self.done);
        let Some((name, outcome)) = self.chosen_failure() else {
            console.line(&[(ink, &summary)]);
            return TargetResult::passed_with(self.unchecked);
        };
        let command = rerun(name);
        console.line(&[(Ink::Red, &summary), (Ink::Plain, &format!(" Rerun: {command}"))]);
        TargetResult::Failed(outcome.verdict(), Some(command))
    }
}
