//! How one run was judged, with what is needed to explain it.

use crate::base::error::Result;
use crate::base::os::{Ending, Run, Runner, Usage};
use crate::base::scratch::Spool;
use crate::judging::compare::excerpt::Excerpt;
use crate::judging::limits::{Limits, OUTPUT_LIMIT};
use crate::judging::verdict::Verdict;
use crate::judging::verdict::cause::{Cause, Hint, Part, SANITISER};

#[derive(Clone, Default)]
pub struct Outcome {
    /// A run that passed has none.
    pub cause: Option<Cause>,
    /// Its output was not judged, so it cannot be called right.
    pub unchecked: bool,
    pub ending: Ending,
    pub usage: Usage,
    /// A TLE that might not recur on an idle machine.
    pub near_miss: bool,
    pub evidence: Vec<Excerpt>,
    /// Only if everything is to be shown, in the order of the parts.
    pub whole: Vec<Whole>,
    pub hints: Vec<Hint>,
}

#[derive(Clone)]
pub struct Whole {
    pub part: Part,
    pub text: Vec<u8>,
    /// How many bytes were past the most that is kept.
    pub left_out: u64,
}

impl Outcome {
    pub fn keep_whole(&mut self, part: Part, text: &Spool) -> Result<()> {
        let left_out = text.size()?.saturating_sub(OUTPUT_LIMIT);
        self.whole.push(Whole { part, text: text.slice(0, OUTPUT_LIMIT)?, left_out });
        self.whole.sort_by_key(|whole| whole.part as u8);
        Ok(())
    }

    pub fn new(cause: Option<Cause>, run: &Run, limits: Limits) -> Outcome {
        let too_slow = cause.as_ref().is_some_and(|cause| cause.verdict() == Verdict::TimeLimit);
        let near_miss = too_slow && limits.is_near_miss(run);
        Outcome { cause, ending: run.ending, usage: run.usage, near_miss, ..Outcome::default() }
    }

    pub fn verdict(&self) -> Verdict {
        let best = if self.unchecked { Verdict::Ran } else { Verdict::Accepted };
        self.cause.as_ref().map_or(best, Cause::verdict)
    }

    pub fn passed(&self) -> bool {
        self.cause.is_none()
    }

    /// Adds the end of what a program wrote to stderr, if it wrote anything.
    pub fn quote_stderr(&mut self, runner: &Runner) -> Result<()> {
        let words = runner.stderr_bytes()?;
        // A sanitiser's report says what matters at its start, and ends in a map of memory.
        if let Some(at) = words.windows(SANITISER.len()).position(|it| it == SANITISER.as_bytes()) {
            let report = Spool::holding(&words[at..])?;
            self.evidence.push(Excerpt::start(Part::Stderr, &report, 8)?);
        } else if !words.is_empty() {
            self.evidence.push(Excerpt::end(Part::Stderr, words.trim_ascii_start(), 12));
        }
        Ok(())
    }
}
