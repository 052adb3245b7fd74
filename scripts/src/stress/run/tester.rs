//! Where search and shrinking meet the programs: one function from an input to its result.

use std::time::Duration;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::scratch::Spool;
use crate::inputs::candidate::Origin;
use crate::inputs::input_source::InputSource;
use crate::judging::rules::Rules;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::cause::Cause;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::trace::Trace;
use crate::shape::Extent;

pub trait Tester {
    fn test_at(&mut self, input: &Spool, stage: Stage) -> Result<Tested>;
}

/// Who is asked about an input, and for how long.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    /// Oracle 0 is the brute, and the programs in `alt/` follow. With none, only limits are judged.
    pub oracle: Option<usize>,
    /// With none, the oracle has its usual time.
    pub oracle_time: Option<Duration>,
    /// The solution's short allowance. With none, it has its real limits.
    pub solution_time: Option<Duration>,
    pub doubting: Doubting,
    /// The usual build's output is known to be right, so an overflow does no harm.
    pub is_right: bool,
    /// If it passes, the traced build runs it too.
    pub is_traced: bool,
}

/// When the oracle's answer is examined before it is believed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubting {
    Never,
    OnDifference,
    Always,
}

impl Stage {
    pub const FULL: Stage = Stage {
        oracle: Some(0),
        oracle_time: None,
        solution_time: None,
        doubting: Doubting::OnDifference,
        is_right: false,
        is_traced: false,
    };
    pub const ALONE: Stage = Stage { oracle: None, ..Stage::FULL };

    /// Whether a failure may be due to this stage, and not to the solution.
    pub fn cuts_short(self, outcome: &Outcome) -> bool {
        let verdict = outcome.verdict();
        self.solution_time.is_some()
            && (verdict.is_for_resources() || verdict == Verdict::OutputLimit)
    }
}

pub enum Tested {
    Judged(Box<Judged>),
    /// The oracle gave no answer, so the solution was not judged.
    Unanswered(NoAnswer),
}

pub struct Judged {
    pub outcome: Outcome,
    /// What it was judged by. On limits alone there is none.
    pub answer: Option<Vec<u8>>,
    /// The CPU time that the answer took.
    pub oracle_time: Duration,
    /// The least and the greatest integer in an output that passed.
    pub printed: Option<(i64, i64)>,
    pub trace: Option<Trace>,
}

pub struct NoAnswer {
    pub error: Error,
    pub reason: Reason,
}

#[derive(Clone, PartialEq)]
pub enum Reason {
    /// It ran out of time or memory.
    TooMuch,
    Crashed,
    /// What it printed cannot be believed. It may have been far slower on this smaller input.
    Unsound(Option<Extent>),
}

impl NoAnswer {
    pub fn of_helper(error: Error, was_too_much: bool) -> NoAnswer {
        NoAnswer { error, reason: if was_too_much { Reason::TooMuch } else { Reason::Crashed } }
    }
}

/// One set of builds of a problem's programs.
pub trait Subject: Send + Sync {
    fn source(&self) -> &InputSource;

    fn rules(&self) -> &Rules;

    /// How many programs may give answers.
    fn oracles(&self) -> usize;

    /// If it is `crowded` by other testers, a near miss is run again alone.
    fn start(&self, crowded: bool, cancel: &Cancel) -> Result<Box<dyn Tester + '_>>;

    /// How long the brute takes on a tiny input.
    fn time_start_up(&self, _tiny: &[u8], _cancel: &Cancel) -> Result<Duration> {
        Ok(Duration::ZERO)
    }
}

#[derive(Clone, Copy)]
pub struct Builds<'a> {
    /// Built as `test` builds them. They have the last word.
    pub ordinary: &'a dyn Subject,
    /// Started to fork, if that is possible.
    pub fast: Option<&'a dyn Subject>,
}

impl Tested {
    /// For an input that the brute must answer.
    pub fn judged(self) -> Result<Judged> {
        match self {
            Tested::Judged(judged) => Ok(*judged),
            Tested::Unanswered(no_answer) => Err(no_answer.error),
        }
    }
}

impl Judged {
    pub fn new(outcome: Outcome, answer: Option<Vec<u8>>) -> Judged {
        Judged { outcome, answer, oracle_time: Duration::ZERO, printed: None, trace: None }
    }

    /// Nothing, if it passed.
    pub fn failure(self, origin: Origin, input: &Spool) -> Result<Option<Counterexample>> {
        if self.outcome.passed() {
            return Ok(None);
        }
        Ok(Some(self.into_counterexample(origin, input.bytes()?)))
    }

    pub fn into_counterexample(self, origin: Origin, input: Vec<u8>) -> Counterexample {
        Counterexample { origin, input, answer: self.answer, outcome: self.outcome }
    }
}

#[derive(Clone)]
pub struct Counterexample {
    pub origin: Origin,
    pub input: Vec<u8>,
    /// Without one, it can be judged on limits alone.
    pub answer: Option<Vec<u8>>,
    pub outcome: Outcome,
}

impl Counterexample {
    /// The input and the answer.
    pub fn open(&self) -> Result<(Spool, Spool)> {
        let answer = self.answer.as_deref().unwrap_or_default();
        Ok((Spool::holding(&self.input)?, Spool::holding(answer)?))
    }

    pub fn is_like(&self, other: &Outcome) -> bool {
        self.outcome.cause.as_ref().zip(other.cause.as_ref()).is_some_and(|(a, b)| a.is_like(b))
    }

    /// Whether it ends with the same last words as that failure of a helper.
    pub fn crashes_like(&self, helper: &Error) -> bool {
        let words = match &self.outcome.cause {
            Some(Cause::Crashed { last_stderr_line: Some(line), .. }) => line,
            Some(Cause::Panicked(panic)) => &panic.message,
            _ => return false,
        };
        matches!(helper, Error::Failed(details) if details.quoted.lines().any(|line| line.trim() == words))
    }

    /// If not, it crashed or broke a limit, which shows without one.
    pub fn needs_answer(&self) -> bool {
        self.outcome.cause.as_ref().is_some_and(Cause::rests_on_the_answer)
    }
}
