//! Running again, with checks for overflow, the inputs that nothing could answer.

use std::time::Duration;

use super::corpus::{Corpus, Heaviest};
use super::engine::Engine;
use super::run::tester::{Counterexample, Stage};
use super::schedule::sequence::Sequence;
use super::schedule::tuning::{CHECKED_TIME, LEAST_CHECKED};
use crate::base::error::Result;

/// The `engine` has the checked build, which gets `time` for each input.
pub fn find_overflow(
    engine: Engine,
    corpus: &Corpus,
    time: Duration,
) -> Result<Option<Counterexample>> {
    let first_among = |inputs: &Heaviest| -> Result<Option<Counterexample>> {
        let stage = Stage { solution_time: Some(time), ..Stage::CHECKED };
        let mut sequence = Sequence::at_stage(stage, inputs.requests(), engine.clock);
        sequence.optional = Some((LEAST_CHECKED, CHECKED_TIME));
        Ok(engine.run(&mut sequence)?.failure())
    };
    let Some(found) = first_among(&corpus.unanswered)? else { return Ok(None) };
    // Where the same line overflows on an input that had the right output, it is meant to, as in a hash.
    let is_meant =
        first_among(&corpus.compared)?.is_some_and(|other| found.is_like(&other.outcome));
    Ok(if is_meant { None } else { Some(found) })
}
