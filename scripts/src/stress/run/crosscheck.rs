//! Running inputs on the fast builds, and holding those to what the ordinary builds do.

use std::sync::Arc;
use std::time::Duration;

use super::tester::{Builds, Reason, Stage, Subject, Tested, Tester};
use crate::base::error::{Error, Result};
use crate::base::os::Usage;
use crate::base::parallel::Workers;
use crate::inputs::candidate::{Candidate, Request};
use crate::inputs::maker::Maker;
use crate::judging::limits::Limits;
use crate::shape::{Family, Guidance};
use crate::stress::schedule::clock::Clock;
use crate::stress::schedule::tuning::{
    CHECK_INTERVAL, CHECK_SHARE, FIRST_CHECKED, FREE_CHECKS, RECURRENCES, START_UP_BYTES,
};

/// The fast builds do not behave as the ordinary ones do.
pub struct Diverged;

/// One set of builds, started.
struct Started<'a> {
    maker: Maker,
    tester: Box<dyn Tester + 'a>,
}

impl<'a> Started<'a> {
    fn new(subject: &'a dyn Subject, workers: &Workers) -> Result<Started<'a>> {
        let maker = Maker::new(subject.source(), &workers.cancel)?;
        Ok(Started { maker, tester: subject.start(workers.count > 1, &workers.cancel)? })
    }

    /// On the input that it made last.
    fn test(&mut self, stage: Stage) -> Result<Tested> {
        self.tester.test_at(self.maker.last(), stage)
    }
}

pub struct Crosscheck<'a> {
    ordinary: Started<'a>,
    fast: Option<Started<'a>>,
    workers: &'a Workers,
    clock: &'a dyn Clock,
    from_shape: bool,
    limits: Limits,
    /// How many of the next runs are repeated in any case.
    checks_due: u64,
    /// The most by which an ordinary run has exceeded the forked one.
    start_up: Usage,
    /// The time that the ordinary builds have taken.
    checking: Duration,
}

impl<'a> Crosscheck<'a> {
    pub fn new(builds: Builds<'a>, workers: &'a Workers, clock: &'a dyn Clock) -> Result<Self> {
        Ok(Crosscheck {
            ordinary: Started::new(builds.ordinary, workers)?,
            fast: builds.fast.map(|fast| Started::new(fast, workers)).transpose()?,
            workers,
            clock,
            from_shape: builds.ordinary.source().generating_shape().is_some(),
            limits: builds.ordinary.rules().limits,
            checks_due: 1,
            start_up: Usage::default(),
            checking: Duration::ZERO,
        })
    }

    /// New builds must earn their trust anew.
    pub fn switch_to(&mut self, faster: &'a dyn Subject) -> Result<()> {
        self.fast = Some(Started::new(faster, self.workers)?);
        self.checks_due = FIRST_CHECKED;
        Ok(())
    }

    fn maker(&mut self) -> &mut Maker {
        &mut self.fast.as_mut().unwrap_or(&mut self.ordinary).maker
    }

    /// How many inputs the validator has rejected since this was last asked.
    pub fn take_rejected(&mut self) -> u64 {
        std::mem::take(&mut self.maker().rejected)
    }

    /// Makes the input that [`Crosscheck::test`] then runs.
    pub fn make(
        &mut self,
        request: &Request,
        guidance: &Guidance,
    ) -> Result<Result<Option<Arc<Candidate>>, Diverged>> {
        match self.maker().make(request, guidance) {
            // The ordinary builds show whether a helper's failure is its own.
            Err(Error::Failed(_)) if self.fast.is_some() => {
                self.ordinary.maker.make(request, guidance).map(|_| Err(Diverged))
            }
            made => made.map(Ok),
        }
    }

    /// `index` is the input's place in the search.
    pub fn test(
        &mut self,
        candidate: &Candidate,
        stage: Stage,
        index: u64,
    ) -> Result<Result<Tested, Diverged>> {
        let Some(fast) = &mut self.fast else { return self.ordinary.test(stage).map(Ok) };
        let forked = match fast.test(stage) {
            Ok(tested) if !self.needs_repeating(&tested, candidate, stage, index) => {
                return Ok(Ok(tested));
            }
            Ok(Tested::Judged(judged)) => Some(judged),
            // The ordinary builds show whether a helper's failure is its own.
            Ok(Tested::Unanswered(_)) | Err(Error::Failed(_)) => None,
            Err(stopped) => return Err(stopped),
        };
        let began = self.clock.now();
        if !self.ordinary.maker.repeats(candidate)? {
            return Ok(Err(Diverged));
        }
        // They start more slowly, so they get no short time limit.
        let full = Stage { oracle: stage.oracle, ..Stage::FULL };
        let plain = match self.ordinary.test(full)? {
            Tested::Judged(plain) if plain.outcome.passed() => plain,
            other => return Ok(Ok(other)),
        };
        self.checking += self.clock.now() - began;
        let Some(forked) = forked else { return Ok(Err(Diverged)) };
        if forked.answer.as_ref().zip(plain.answer.as_ref()).is_some_and(|(a, b)| a != b) {
            return Ok(Err(Diverged));
        }
        note_start_up(&mut self.start_up, plain.outcome.usage, forked.outcome.usage);
        self.checks_due = self.checks_due.saturating_sub(1);
        if forked.outcome.passed() {
            return Ok(Ok(Tested::Judged(forked)));
        } else if forked.outcome.near_miss {
            return Ok(Ok(Tested::Judged(plain)));
        }
        // Either the fast build is to blame for its failure, or the solution fails at random.
        for _ in 0..RECURRENCES {
            if let Some(fast) = &mut self.fast
                && fast.test(full)?.judged()?.outcome.passed()
            {
                return Ok(Ok(Tested::Judged(forked)));
            }
        }
        Ok(Err(Diverged))
    }

    fn needs_repeating(
        &self,
        forked: &Tested,
        candidate: &Candidate,
        stage: Stage,
        index: u64,
    ) -> bool {
        let outcome = match forked {
            Tested::Judged(judged) => &judged.outcome,
            Tested::Unanswered(_) if !self.from_shape => return true,
            // Seeds are small, so a crash on one is worth a repeat. Others are often due to size.
            Tested::Unanswered(no_answer) => {
                let is_seed =
                    candidate.origin.name().is_some_and(|name| name.family == Family::Seed);
                return is_seed && no_answer.reason == Reason::Crashed;
            }
        };
        if !outcome.passed() {
            return !stage.cuts_short(outcome);
        }
        let is_planned = index < FIRST_CHECKED || index.is_multiple_of(CHECK_INTERVAL);
        let is_affordable =
            !self.from_shape || self.checking < FREE_CHECKS + self.clock.now() / CHECK_SHARE;
        self.checks_due > 0 || (is_planned && is_affordable) || self.is_near_a_limit(outcome.usage)
    }

    fn is_near_a_limit(&self, forked: Usage) -> bool {
        forked.peak_bytes + self.start_up.peak_bytes + START_UP_BYTES > self.limits.memory
            || forked.cpu + self.start_up.cpu > self.limits.time * 3 / 4
    }
}

fn note_start_up(most: &mut Usage, ordinary: Usage, forked: Usage) {
    most.cpu = most.cpu.max(ordinary.cpu.saturating_sub(forked.cpu));
    most.peak_bytes = most.peak_bytes.max(ordinary.peak_bytes.saturating_sub(forked.peak_bytes));
}
