//! One search, from timing the brute to running again what the solution did not finish.

use std::sync::Arc;
use std::time::Duration;

use super::corpus::Corpus;
use super::decide::Meaning;
use super::engine::{Engine, Stop};
use super::evidence::Evidence;
use super::run::tester::{Builds, Counterexample, Stage};
use super::schedule::sequence::Sequence;
use super::schedule::tuning::SLOW_START;
use super::schedule::{Plan, Schedule};
use crate::base::error::Result;
use crate::inputs::candidate::{Candidate, Origin};
use crate::inputs::maker::Maker;

#[derive(Default)]
pub struct Search {
    pub first_seed: u64,
    /// The seeds, up to and including the failure's, so that it does not depend on the number of jobs.
    pub runs: u64,
    pub inputs: u64,
    pub elapsed: Duration,
    pub failure: Option<Counterexample>,
    /// Which oracle answered the failing input.
    pub oracle: Option<usize>,
    /// How long the brute takes on a tiny input.
    pub start_up: Duration,
    /// Whether the fast builds ran the inputs.
    pub was_fast: bool,
    /// The input on which the fast builds were given up.
    pub diverged_on: Option<Origin>,
    pub from_shape: bool,
    pub evidence: Evidence,
    pub corpus: Corpus,
    /// Its time ran out before it had shown much.
    pub is_too_short: bool,
}

/// Ctrl-C ends the search early, with no error.
pub fn search(mut engine: Engine, mut plan: Plan) -> Result<Search> {
    let start_up = time_start_up(engine)?;
    if start_up > SLOW_START {
        engine.builds.fast = None;
        plan.order.lead = 0;
    }
    let mut search = explore(engine, &plan, start_up)?;
    if let Some(origin) = search.diverged_on {
        // The passes so far are worth nothing now.
        engine = Engine { builds: Builds { fast: None, ..engine.builds }, upgrade: None, ..engine };
        search = explore(engine, &plan, time_start_up(engine)?)?;
        search.diverged_on = Some(origin);
    }
    search.elapsed = engine.clock.now();
    if search.failure.is_none() {
        finish_unfinished(engine, &mut search)?;
    }
    let source = engine.builds.ordinary.source();
    if let (None, Some(shape)) = (&search.failure, source.generating_shape())
        && engine.workers.cancel.check().is_ok()
    {
        let mut maker = Maker::new(source, &engine.workers.cancel)?;
        if let Some(crash) = search.corpus.unexplained_crash(shape, &mut maker, engine.guidance)? {
            return Err(crash);
        }
    }
    Ok(search)
}

/// A brute may build a table first, and that says nothing of how far it reaches.
fn time_start_up(engine: Engine) -> Result<Duration> {
    let subject = engine.builds.fast.unwrap_or(engine.builds.ordinary);
    let source = subject.source();
    let Some(shape) = source.generating_shape() else { return Ok(Duration::ZERO) };
    let accepted = engine.guidance.parents.iter().min_by_key(|tape| shape.extent(tape).weight());
    let tiny = match (accepted, &source.validator) {
        (Some(tape), Some(_)) => shape.print(tape),
        _ => shape.small(1, 0)?.text,
    };
    subject.time_start_up(&tiny, &engine.workers.cancel)
}

fn explore(engine: Engine, plan: &Plan, start_up: Duration) -> Result<Search> {
    let subject = engine.builds.ordinary;
    let mut schedule = Schedule::new(plan, subject, start_up, engine.clock);
    let ending = engine.run(&mut schedule)?;
    let mut search = Search {
        first_seed: plan.order.first_seed,
        runs: schedule.seeds,
        inputs: ending.inputs,
        start_up,
        was_fast: engine.builds.fast.is_some(),
        from_shape: subject.source().generating_shape().is_some(),
        is_too_short: schedule.evidence.is_too_little() && schedule.seeds < plan.order.seeds,
        evidence: schedule.evidence,
        corpus: schedule.corpus,
        ..Search::default()
    };
    match ending.stop {
        Some(Stop::Failed(found, stage)) => {
            search.runs = found.origin.name().map_or(0, |name| name.seed - search.first_seed + 1);
            search.failure = Some(*found);
            search.oracle = stage.oracle;
        }
        Some(Stop::Diverged(origin)) => search.diverged_on = Some(origin),
        None => {}
    }
    Ok(search)
}

/// Gives the solution its real limits on each input that outlasted its short allowance.
fn finish_unfinished(engine: Engine, search: &mut Search) -> Result<()> {
    let mut requests = Vec::new();
    for (kept, stage) in &search.corpus.unfinished {
        requests.push((kept.request.clone(), Stage { oracle: stage.oracle, ..Stage::FULL }));
    }
    if requests.is_empty() {
        return Ok(());
    }
    let evidence = &mut search.evidence;
    let mut count = |candidate: &Arc<Candidate>, meaning: &Meaning| {
        if let Meaning::Passed(judged) = meaning {
            evidence.note_pass(candidate, judged);
        }
    };
    let mut sequence = Sequence::new(requests, engine.clock);
    sequence.listener = Some(&mut count);
    let builds = Builds { fast: None, ..engine.builds };
    let ending = Engine { builds, upgrade: None, progress: None, ..engine }.run(&mut sequence)?;
    search.inputs += ending.inputs;
    if let Some(Stop::Failed(found, stage)) = ending.stop {
        search.failure = Some(*found);
        search.oracle = stage.oracle;
    }
    Ok(())
}
