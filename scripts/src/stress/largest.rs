//! Trying a shape's extreme inputs against the limits, and against the brute if it can answer.

use std::sync::Arc;

use super::decide::Meaning;
use super::engine::Engine;
use super::run::tester::{Stage, Subject};
use super::schedule::clock::{Clock, WallClock};
use super::schedule::sequence::Sequence;
use super::search::Search;
use crate::base::error::{Error, Result};
use crate::base::parallel::Workers;
use crate::inputs::candidate::{Candidate, Origin, Request};
use crate::inputs::plan;
use crate::judging::verdict::outcome::Outcome;
use crate::shape::Guidance;

/// One input at a time, so that each has the machine to itself. Limits are judged on the `plain`
/// build, and the `checked` one only looks for overflow. `each` hears every outcome of the first.
pub fn try_extremes(
    plain: &dyn Subject,
    checked: Option<&dyn Subject>,
    workers: &Workers,
    mut each: impl FnMut(&str, &Outcome) + Send,
) -> Result<Search> {
    let clock = WallClock::start();
    let guidance = Guidance::default();
    let mut tried: Vec<Request> = Vec::new();
    let mut show = |candidate: &Arc<Candidate>, meaning: &Meaning| {
        let outcome = match meaning {
            Meaning::Passed(judged) => &judged.outcome,
            Meaning::Failed(found) => &found.outcome,
            _ => return,
        };
        if let Origin::Planned(planned) = &candidate.origin {
            each(&planned.name, outcome);
        }
        tried.push(candidate.request());
    };
    let extremes = plan::all_extremes(plain.source()).into_iter().map(Request::Planned);
    let mut sequence = Sequence::at_stage(Stage::FULL, extremes, &clock);
    sequence.listener = Some(&mut show);
    let mut failure =
        Engine::new(plain, &guidance, &workers.only_one(), &clock).run(&mut sequence)?.failure();
    let runs = tried.len() as u64;
    if let (None, Some(checked)) = (&failure, checked) {
        let mut sequence = Sequence::at_stage(Stage::CHECKED, tried, &clock);
        failure = Engine::new(checked, &guidance, workers, &clock).run(&mut sequence)?.failure();
    }
    if failure.is_none() {
        workers.cancel.check()?;
    }
    if runs == 0 {
        let cause = "none of its extreme inputs could be made, or the validator rejects them all";
        let next = "Write a generator for large inputs.";
        return Err(Error::new(cause, next).at(&plain.source().source()));
    }
    Ok(Search { runs, inputs: runs, elapsed: clock.now(), failure, ..Search::default() })
}
