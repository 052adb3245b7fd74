//! After a clean search: changing the inputs whose runs have shown something new.
//!
//! The search's sample is traced first. Then each input is an edit that may make a comparison come
//! out equal, or a random change to an input that reached new code, had the largest answer, or was
//! the slowest.

mod feedback;

use std::sync::Arc;
use std::time::Duration;

use testkit::Rng;

use self::feedback::Feedback;
use super::decide::Meaning;
use super::engine::{Engine, Stop, Strategy};
use super::run::tester::{Builds, Judged, Stage};
use super::schedule::tuning::{
    LARGE_SIZE, LATEST_PARENTS, LEARNING_ORACLE_TIME, LEARNING_OVERTIME, NUDGE_SHARE,
    REPEATS_IN_A_ROW, SLOWER_RUN, SMALL_INPUT,
};
use super::search::Search;
use crate::base::error::Result;
use crate::inputs::candidate::{Candidate, Origin, Request, Signal};
use crate::programs::unreached::Coverage;
use crate::shape::Draft;

/// The signals take these turns. One that has nothing to offer loses its turn.
const TURNS: [Signal; 4] =
    [Signal::ComparedValue, Signal::NewCode, Signal::LargerNumber, Signal::SlowerRun];

struct Learning<'a> {
    engine: Engine<'a>,
    search: &'a mut Search,
    /// The inputs that the search has compared already.
    sample: Vec<Request>,
    /// For an input that is new.
    stage: Stage,
    began: Duration,
    time: Duration,
    rng: Rng,
    feedback: Feedback,
    coverage: Coverage,
    /// The small inputs that reached new code.
    novel: Vec<Arc<Candidate>>,
    /// The small input whose right output had the number furthest from zero.
    largest: Option<(u64, Arc<Candidate>)>,
    least_cpu: Duration,
    /// Turns that gave no new input, since the last that did.
    idle_turns: u64,
}

/// Returns what the traces of right outputs have covered, if it got through the sample.
pub fn learn(engine: Engine, search: &mut Search, time: Duration) -> Result<Option<Coverage>> {
    let stage = Stage {
        oracle: search.corpus.compared.best_oracle(),
        oracle_time: Some(2 * search.start_up + LEARNING_ORACLE_TIME),
        is_traced: true,
        ..Stage::FULL
    };
    let sample = search.corpus.sample.clone();
    let sampled = sample.len() as u64;
    let mut learning = Learning {
        engine,
        search,
        sample,
        stage,
        began: engine.clock.now(),
        time,
        rng: Rng::from_seed(0),
        feedback: Feedback::default(),
        coverage: Coverage::default(),
        novel: Vec::new(),
        largest: None,
        least_cpu: Duration::MAX,
        idle_turns: 0,
    };
    let ending = engine.run(&mut learning)?;
    let coverage = learning.coverage;
    search.inputs += ending.inputs.saturating_sub(sampled);
    if let Some(Stop::Diverged(origin)) = ending.stop {
        search.diverged_on = Some(origin);
        let builds = Builds { fast: None, ..engine.builds };
        return learn(Engine { builds, ..engine }, search, time);
    }
    search.take_stop(ending.stop);
    search.refuse_unexplained_crash(engine)?;
    Ok((ending.inputs >= sampled).then_some(coverage))
}

impl Learning<'_> {
    fn is_sampled(&self, index: u64) -> bool {
        index < self.sample.len() as u64
    }

    fn draft_for(&mut self, signal: Signal) -> Option<Draft> {
        let shape = self.engine.builds.ordinary.source().generating_shape()?;
        let parent = match signal {
            Signal::ComparedValue => {
                let lead = self.feedback.next_lead(&mut self.rng)?;
                return shape.edited(&lead.parent.tape, lead.edit, &mut self.rng);
            }
            Signal::NewCode => {
                // The later ones were harder to reach.
                let recent = self.rng.pick(&LATEST_PARENTS);
                self.novel
                    .iter()
                    .nth_back(self.rng.range(0..recent.min(self.novel.len()).max(1)))?
            }
            Signal::LargerNumber => &self.largest.as_ref()?.1,
            Signal::SlowerRun => {
                let (cpu, slowest) = self.search.corpus.slowest.as_ref()?;
                (*cpu > self.least_cpu.saturating_add(SLOWER_RUN)).then_some(slowest)?
            }
        };
        if self.rng.chance(NUDGE_SHARE) {
            shape.nudged(&parent.tape, &mut self.rng)
        } else {
            shape.changed(&parent.tape, &mut self.rng, self.engine.guidance)
        }
    }

    /// Its output is as sure to be right as any in this search.
    fn take_in(&mut self, candidate: &Arc<Candidate>, judged: &Judged, is_sampled: bool) {
        let is_small = candidate.extent.size <= SMALL_INPUT;
        self.least_cpu = self.least_cpu.min(judged.outcome.usage.cpu);
        if is_small && let Some((least, most)) = judged.printed {
            let size = least.unsigned_abs().max(most.unsigned_abs());
            if self.largest.as_ref().is_none_or(|(other, _)| size >= *other) {
                self.largest = Some((size, candidate.clone()));
            }
        }
        let Some(trace) = &judged.trace else { return };
        self.coverage.add(trace);
        if self.feedback.take_in(trace)
            && is_small
            && let Some(shape) = self.engine.builds.ordinary.source().generating_shape()
        {
            self.feedback.add_leads(shape, candidate, trace, &mut self.rng);
            self.novel.push(candidate.clone());
            if !is_sampled && !judged.outcome.unchecked {
                self.search.corpus.novel.insert(0, candidate.request());
            }
        }
    }
}

impl Strategy for Learning<'_> {
    fn ends_at(&mut self, index: u64) -> bool {
        let is_tracing = self.coverage.traces > 0;
        let is_pressed = is_tracing && (self.is_sampled(index) || self.feedback.has_urgent_lead());
        let time = if is_pressed { LEARNING_OVERTIME * self.time } else { self.time };
        self.engine.clock.now() >= self.began + time || self.idle_turns >= REPEATS_IN_A_ROW
    }

    fn request(&mut self, index: u64) -> Option<Request> {
        if self.is_sampled(index) {
            return Some(self.sample[index as usize].clone());
        }
        self.idle_turns += 1;
        let shape = self.engine.builds.ordinary.source().generating_shape()?;
        let is_urgent = !index.is_multiple_of(3) && self.feedback.has_urgent_lead();
        let signal = TURNS[if is_urgent { 0 } else { index as usize % TURNS.len() }];
        let candidate = Candidate::drafted(Origin::Learnt(signal), shape, self.draft_for(signal)?);
        let is_repeat = self.search.evidence.has_passed(&candidate);
        // The search may have passed a lead's input, and not traced it.
        if candidate.extent.size > LARGE_SIZE || (is_repeat && signal != Signal::ComparedValue) {
            return None;
        }
        self.idle_turns = 0;
        Some(Request::Kept(Arc::new(candidate)))
    }

    fn next_stage(
        &mut self,
        index: u64,
        candidate: &Arc<Candidate>,
        asked: usize,
    ) -> Option<Stage> {
        match asked {
            0 if self.is_sampled(index) => Some(Stage { is_traced: true, ..Stage::ALONE }),
            0 if candidate.origin == Origin::Learnt(Signal::SlowerRun) => Some(Stage::ALONE),
            0 => {
                let is_climbing = candidate.origin == Origin::Learnt(Signal::LargerNumber);
                Some(Stage { is_traced: !is_climbing, ..self.stage })
            }
            1 => Some(Stage::ALONE),
            _ => None,
        }
    }

    fn learn(
        &mut self,
        index: u64,
        candidate: &Arc<Candidate>,
        stage: Stage,
        meaning: &Meaning,
    ) -> Result<()> {
        let is_sampled = self.is_sampled(index);
        let Search { evidence, corpus, .. } = &mut self.search;
        match meaning {
            Meaning::Passed(judged) => {
                if !is_sampled {
                    evidence.note_pass(candidate, judged);
                    corpus.keep_pass(candidate, judged, stage.oracle);
                }
                if stage.is_traced || stage.oracle.is_some() {
                    self.take_in(candidate, judged, is_sampled);
                }
            }
            Meaning::OracleCrashed(error) => corpus.keep_crash(candidate, stage.oracle, error),
            Meaning::BothCrashed(error) => corpus.keep_shared_crash(candidate, error),
            _ => {}
        }
        Ok(())
    }
}
