//! Running seeds on the fast builds, and holding those to what the ordinary builds do.

use std::time::{Duration, Instant};

use super::tester::{Builds, Counterexample, NoAnswer, Origin, Stage, Subject, Tested, Tester};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::os::Usage;
use crate::base::scratch::Spool;
use crate::inputs::maker::Maker;
use crate::inputs::name::InputName;
use crate::judging::limits::Limits;
use crate::judging::verdict::Verdict;
use crate::shape::{Family, Guidance};

const FIRST_CHECKED: u64 = 8;
/// A prime, so that it does not keep to the seeds of one residue that a generator may switch on.
const CHECK_INTERVAL: u64 = 197;
/// An interpreter starts slowly. With a shape, the repeats get this long, and a tenth of the search.
const FREE_CHECKS: Duration = Duration::from_millis(60);
const CHECK_SHARE: u32 = 10;
/// Room for what an ordinary start adds to a forked run's memory, beyond what was measured.
const START_UP_BYTES: u64 = 4 << 20;
/// A failure of the fast builds alone is put down to them if it recurs this often.
const RECURRENCES: usize = 3;

pub enum Finding {
    /// With the solution's CPU time.
    Passes(Duration),
    Fails(Box<Counterexample>),
    Unanswered(NoAnswer),
    TooMuch,
    /// The fast builds do not behave as the ordinary ones do.
    Diverges,
}

impl Finding {
    /// The memory limit is often left at its default, so only a seed's own input is held to it.
    pub fn is_too_much(&self, name: InputName) -> bool {
        match self {
            Finding::Fails(found) => {
                name.family != Family::Seed && found.outcome.verdict() == Verdict::MemoryLimit
            }
            other => matches!(other, Finding::TooMuch),
        }
    }
}

/// One set of builds, started.
struct Started {
    maker: Maker,
    tester: Box<dyn Tester>,
}

impl Started {
    fn new(subject: &dyn Subject, cancel: &Cancel) -> Result<Started> {
        let maker = Maker::new(subject.source(), cancel)?;
        Ok(Started { maker, tester: subject.start(true, cancel)? })
    }

    /// On the input that it made last.
    fn run(&mut self, stage: Stage) -> Result<(&Spool, Tested<'_>)> {
        let input = self.maker.last();
        Ok((input, self.tester.test_at(input, stage)?))
    }
}

fn finding(name: InputName, input: &Spool, tested: Tested) -> Result<Finding> {
    match tested {
        Tested::TooMuch => Ok(Finding::TooMuch),
        Tested::Unanswered(no_answer) => Ok(Finding::Unanswered(no_answer)),
        Tested::Judged(judged) => {
            let passes = Finding::Passes(judged.outcome.usage.cpu);
            let failure = judged.failure(Origin::Named(name), input)?;
            Ok(failure.map_or(passes, |failure| Finding::Fails(Box::new(failure))))
        }
    }
}

pub struct Crosscheck {
    ordinary: Started,
    fast: Option<Started>,
    from_shape: bool,
    limits: Limits,
    /// How many of the next runs are repeated in any case.
    checks_due: u64,
    /// The most by which an ordinary run has exceeded the forked one.
    start_up: Usage,
    started: Instant,
    /// The time that the ordinary builds have taken.
    checking: Duration,
}

impl Crosscheck {
    pub fn new(builds: Builds, cancel: &Cancel) -> Result<Crosscheck> {
        Ok(Crosscheck {
            ordinary: Started::new(builds.ordinary, cancel)?,
            fast: builds.fast.map(|fast| Started::new(fast, cancel)).transpose()?,
            from_shape: builds.ordinary.source().generating_shape().is_some(),
            limits: builds.ordinary.rules().limits,
            checks_due: 1,
            start_up: Usage::default(),
            started: Instant::now(),
            checking: Duration::ZERO,
        })
    }

    /// New builds must earn their trust anew.
    pub fn switch_to(&mut self, faster: &dyn Subject, cancel: &Cancel) -> Result<()> {
        self.fast = Some(Started::new(faster, cancel)?);
        self.checks_due = FIRST_CHECKED;
        Ok(())
    }

    /// It makes the input that [`Crosscheck::judge`] then runs.
    pub fn maker(&mut self) -> &mut Maker {
        &mut self.fast.as_mut().unwrap_or(&mut self.ordinary).maker
    }

    /// After a failure to make an input, the ordinary builds show whether it is the helper's own.
    pub fn blame(&mut self, error: Error, name: InputName, guidance: &Guidance) -> Result<Finding> {
        if self.fast.is_none() || !matches!(error, Error::Failed(_)) {
            return Err(error);
        }
        self.ordinary.maker.named(name, guidance).map(|_| Finding::Diverges)
    }

    /// `index` is the input's place in the search.
    pub fn judge(&mut self, name: InputName, stage: Stage, index: u64) -> Result<Finding> {
        let Some(fast) = &mut self.fast else {
            let (input, tested) = self.ordinary.run(stage)?;
            return finding(name, input, tested);
        };
        let is_planned = index < FIRST_CHECKED || index.is_multiple_of(CHECK_INTERVAL);
        let is_affordable =
            !self.from_shape || self.checking < FREE_CHECKS + self.started.elapsed() / CHECK_SHARE;
        let is_due = self.checks_due > 0 || (is_planned && is_affordable);
        let quick_input = fast.maker.last();
        let mut quick = None;
        match fast.tester.test_at(quick_input, stage) {
            Ok(Tested::Judged(judged)) => {
                let is_close = is_near_a_limit(judged.outcome.usage, self.start_up, self.limits);
                if judged.outcome.passed() && !is_due && !is_close {
                    return Ok(Finding::Passes(judged.outcome.usage.cpu));
                }
                quick = Some(judged);
            }
            Ok(Tested::TooMuch) => return Ok(Finding::TooMuch),
            // Only a seed's own input can end the search this way, so only that is worth a repeat.
            Ok(Tested::Unanswered(it))
                if self.from_shape && (it.was_too_much || name.family != Family::Seed) =>
            {
                return Ok(Finding::Unanswered(it));
            }
            // The ordinary builds show whether a helper's failure is its own.
            Ok(_) | Err(Error::Failed(_)) => {}
            Err(stopped) => return Err(stopped),
        }
        let began = Instant::now();
        if !self.from_shape {
            self.ordinary.maker.seeded(name.seed)?;
        } else if self.ordinary.maker.offer(&quick_input.bytes()?)?.is_none() {
            return Ok(Finding::Diverges);
        }
        let (input, plain) = match self.ordinary.run(stage.with_patience())? {
            (input, Tested::Judged(plain)) if plain.outcome.passed() => (input, plain),
            (input, tested) => return finding(name, input, tested),
        };
        self.checking += began.elapsed();
        let Some(quick) = quick else { return Ok(Finding::Diverges) };
        let answers = quick.answer.zip(plain.answer);
        if !quick_input.equals(input)? || !answers.map_or(Ok(true), |(a, b)| a.equals(b))? {
            return Ok(Finding::Diverges);
        }
        note_start_up(&mut self.start_up, plain.outcome.usage, quick.outcome.usage);
        self.checks_due = self.checks_due.saturating_sub(1);
        if quick.outcome.passed() || quick.outcome.near_miss {
            return Ok(Finding::Passes(quick.outcome.usage.cpu));
        }
        let once = finding(name, quick_input, Tested::Judged(quick))?;
        // Either the fast build is to blame for its failure, or the solution fails at random.
        for _ in 0..RECURRENCES {
            if fast.run(stage.with_patience())?.1.judged()?.outcome.passed() {
                return Ok(once);
            }
        }
        Ok(Finding::Diverges)
    }
}

fn note_start_up(most: &mut Usage, ordinary: Usage, forked: Usage) {
    most.cpu = most.cpu.max(ordinary.cpu.saturating_sub(forked.cpu));
    most.peak_bytes = most.peak_bytes.max(ordinary.peak_bytes.saturating_sub(forked.peak_bytes));
}

fn is_near_a_limit(forked: Usage, start_up: Usage, limits: Limits) -> bool {
    forked.peak_bytes + start_up.peak_bytes + START_UP_BYTES > limits.memory
        || forked.cpu + start_up.cpu > limits.time * 3 / 4
}
