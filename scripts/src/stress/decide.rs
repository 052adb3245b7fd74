//! The one function that says what a run means.

use super::run::tester::{Counterexample, Judged, NoAnswer, Reason, Stage, Tested};
use super::schedule::tuning::SMALL_INPUT;
use crate::base::error::Error;
use crate::inputs::candidate::Candidate;
use crate::shape::Extent;

pub enum Meaning {
    Passed(Box<Judged>),
    Failed(Box<Counterexample>),
    /// The solution broke a limit that is not its real one, so this run shows nothing.
    Unfinished,
    /// The oracle ran out of time or memory.
    BeyondOracle(Error),
    OracleCrashed(Error),
    /// The outputs differ, but the oracle is past its reach. It may have been slow on a smaller input.
    OracleUnsound(Error, Option<Extent>),
    /// The solution crashed just as the oracle did, so the input may not be legal.
    BothCrashed(Error),
}

impl Meaning {
    /// If so, the solution has not been judged, and the input goes on to its next stage.
    pub fn lacks_an_answer(&self) -> bool {
        matches!(
            self,
            Meaning::BeyondOracle(_) | Meaning::OracleCrashed(_) | Meaning::OracleUnsound(..)
        )
    }
}

/// `crash` is that of an oracle on this input, at an earlier stage.
pub fn decide(
    candidate: &Candidate,
    stage: Stage,
    tested: Tested,
    crash: Option<&Error>,
) -> Meaning {
    let judged = match tested {
        Tested::Unanswered(NoAnswer { error, reason }) => {
            return match reason {
                Reason::TooMuch => Meaning::BeyondOracle(error),
                Reason::Crashed => Meaning::OracleCrashed(error),
                Reason::Unsound(slow_at) => Meaning::OracleUnsound(error, slow_at),
            };
        }
        Tested::Judged(judged) if judged.outcome.passed() => return Meaning::Passed(judged),
        Tested::Judged(judged) if stage.cuts_short(&judged.outcome) => return Meaning::Unfinished,
        Tested::Judged(judged) => judged,
    };
    let found = judged.into_counterexample(candidate.origin.clone(), candidate.text.clone());
    let is_small = !candidate.tape.is_empty() && candidate.extent.size <= SMALL_INPUT;
    match crash {
        Some(crash) if is_small && !candidate.origin.is_extreme() && found.crashes_like(crash) => {
            Meaning::BothCrashed(crash.clone())
        }
        _ => Meaning::Failed(Box::new(found)),
    }
}
