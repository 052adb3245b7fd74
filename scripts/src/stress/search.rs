//! One search, from timing the brute to running again what the solution did not finish.

use std::sync::Arc;
use std::time::Duration;

use super::corpus::Corpus;
use super::decide::Meaning;
use super::engine::{Engine, Stop};
use super::evidence::{Evidence, Lack};
use super::run::tester::{Builds, Counterexample, Stage};
use super::schedule::sequence::Sequence;
use super::schedule::tuning::SLOW_START;
use super::schedule::{Plan, Schedule};
use crate::base::error::Result;
use crate::base::os::Usage;
use crate::inputs::candidate::{Candidate, Origin};
use crate::judging::verdict::outcome::Outcome;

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
    /// Why it is no pass, if nothing failed.
    pub lack: Option<Lack>,
    /// A broken limit on a large input. It is reported only if nothing else fails.
    pub too_slow: Option<Counterexample>,
    /// Each of the largest inputs that passed, by its name.
    pub largest: Vec<(String, Usage)>,
    /// How many compared inputs were traced, and the solution's lines that none of them ran.
    pub unreached: Option<(u64, Vec<usize>)>,
}

/// Ctrl-C ends the search early, with no error.
pub fn search(mut engine: Engine, plan: Plan) -> Result<Search> {
    let start_up = time_start_up(engine)?;
    if start_up > SLOW_START {
        engine.builds.fast = None;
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
    search.refuse_unexplained_crash(engine)?;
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
    if !requests.is_empty() {
        search.try_list(engine, Sequence::new(requests, engine.clock), &mut |_, _| {})?;
    }
    Ok(())
}

impl Search {
    /// Runs a list of inputs on the ordinary builds, and takes in what they show. `each` hears every outcome.
    pub fn try_list(
        &mut self,
        engine: Engine,
        sequence: Sequence,
        each: &mut (dyn FnMut(&str, &Outcome) + Send),
    ) -> Result<()> {
        let Search { evidence, corpus, largest, .. } = self;
        let mut note = |candidate: &Arc<Candidate>, stage: Stage, meaning: &Meaning| {
            let name = if let Origin::Planned(planned) = &candidate.origin {
                Some(&planned.name)
            } else {
                None
            };
            let outcome = match meaning {
                Meaning::Passed(judged) => {
                    evidence.note_pass(candidate, judged);
                    corpus.keep_pass(candidate, judged, stage.oracle);
                    largest.extend(name.map(|name| (name.clone(), judged.outcome.usage)));
                    &judged.outcome
                }
                Meaning::Failed(found) => &found.outcome,
                _ => return,
            };
            name.into_iter().for_each(|name| each(name, outcome));
        };
        let mut sequence = sequence.heard_by(&mut note);
        let builds = Builds { fast: None, ..engine.builds };
        let ending =
            Engine { builds, upgrade: None, progress: None, ..engine }.run(&mut sequence)?;
        self.inputs += ending.inputs;
        self.take_stop(ending.stop);
        Ok(())
    }

    pub fn refuse_unexplained_crash(&self, engine: Engine) -> Result<()> {
        let cancel = &engine.workers.cancel;
        if self.failure.is_some() || cancel.check().is_err() {
            return Ok(());
        }
        let crash =
            self.corpus.unexplained_crash(engine.builds.ordinary, engine.guidance, cancel)?;
        crash.map_or(Ok(()), Err)
    }

    /// Takes in what ended some inputs after the search.
    pub fn take_stop(&mut self, stop: Option<Stop>) {
        match stop {
            Some(Stop::Failed(found, _)) if found.outcome.verdict().is_for_resources() => {
                self.too_slow = Some(*found)
            }
            Some(Stop::Failed(found, stage)) => {
                self.failure = Some(*found);
                self.oracle = stage.oracle;
            }
            _ => {}
        }
    }
}
