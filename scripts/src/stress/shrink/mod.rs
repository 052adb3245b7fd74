//! Making a failing input small while it keeps its verdict.

mod brute_crash;
mod draws;
mod driver;
mod replay;
mod structure;

pub use brute_crash::excuse_crash;

use std::time::Duration;
use std::{panic, thread};

use self::driver::{Driver, Goal, Probe};
use self::replay::Replayer;
use super::run::tester::{Builds, Counterexample, Stage, Subject, Tested};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::os::{self, interrupt};
use crate::base::scratch::Spool;
use crate::inputs::candidate::Origin;
use crate::inputs::input_source::InputSource;
use crate::inputs::maker::Maker;
use crate::inputs::name::InputName;

pub const EDITING_TIME: Duration = Duration::from_secs(5);
const FURTHER_SEEDS_TIME: Duration = Duration::from_secs(2);
/// How many further seeds are tried for a generator that does not use `testkit`.
const FURTHER_SEEDS: u64 = 1000;
/// How long a signal waits for the best so far to be confirmed.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    EditedStructure,
    EditedDraws,
    FurtherSeeds,
}

/// Why shrinking ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    NothingSmaller,
    OutOfTime,
    Interrupted,
    Failed,
}

pub struct Effort {
    pub method: Method,
    pub stop: Stop,
    /// What ended it, or else what a helper failed with on the way.
    pub trouble: Option<Error>,
}

/// The smallest failure found within `budget`, or until a signal, which is then postponed.
/// `progress` hears each new size.
pub fn minimise(
    builds: Builds,
    found: &Counterexample,
    budget: Option<Duration>,
    cancel: &Cancel,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<(Counterexample, Effort)> {
    // On one core, the programs hand over without waking another.
    let work = || {
        os::pin_here();
        edit(builds.fast.unwrap_or(builds.ordinary), found, budget, cancel, progress)
    };
    let joined = thread::scope(|scope| scope.spawn(work).join());
    let (mut candidates, mut effort) = joined.unwrap_or_else(|it| panic::resume_unwind(it))?;
    let mut cancel = cancel.clone();
    if interrupt::postpone() {
        effort.stop = Stop::Interrupted;
        cancel = cancel.after(GRACE);
    }
    let mut smallest = None;
    candidates.retain(|it| it.input != found.input);
    // The fast builds may fail a little sooner, as at the limit of Python's recursion.
    while let (None, Some(best)) = (&smallest, candidates.pop()) {
        smallest = confirm(builds.ordinary, Stage::FULL, &best, &cancel)
            .or_else(|| confirm(builds.ordinary, Stage::ALONE, &best, &cancel));
    }
    if interrupt::postpone() {
        effort.stop = Stop::Interrupted;
    }
    Ok((smallest.unwrap_or(found.clone()), effort))
}

/// A smaller failure that is like it, for a look at why it fails.
pub fn smaller(
    subject: &dyn Subject,
    found: &Counterexample,
    time: Duration,
    cancel: &Cancel,
) -> Result<Counterexample> {
    let (mut candidates, _) = edit(subject, found, Some(time), cancel, &|_| {})?;
    Ok(candidates.pop().unwrap_or(found.clone()))
}

/// However it stops, it returns the best so far, after some that came before it.
fn edit(
    subject: &dyn Subject,
    found: &Counterexample,
    budget: Option<Duration>,
    cancel: &Cancel,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<(Vec<Counterexample>, Effort)> {
    let cancel = cancel.after(budget.unwrap_or(EDITING_TIME));
    let source = subject.source();
    let start = |cancel: &Cancel| -> Result<Driver> {
        let mut driver = Driver::new(subject.start(false, cancel)?, Goal::Like(found), cancel);
        driver.progress = progress;
        Ok(driver)
    };
    let finish = |driver: Driver, method: Method, ended: Result<()>| {
        let (stop, trouble) = match ended {
            Ok(()) => (Stop::NothingSmaller, driver.trouble),
            Err(error @ Error::Failed(_)) => (Stop::Failed, Some(error)),
            Err(_) => (Stop::OutOfTime, driver.trouble),
        };
        Ok((
            driver.earlier.into_iter().chain(driver.best).collect(),
            Effort { method, stop, trouble },
        ))
    };
    let (&Origin::Named(InputName { seed, .. }), None) = (&found.origin, &source.shape) else {
        let mut driver = start(&cancel)?;
        if !found.needs_answer() {
            driver.stage = Stage::ALONE;
        }
        let ended = structure::shrink(source, &found.input, &mut driver);
        return finish(driver, Method::EditedStructure, ended);
    };
    let mut replayer = Replayer::new(source, seed, &cancel)?;
    if let Some(recorded) = replayer.draws_of_the_seed()? {
        let mut driver = start(&cancel)?;
        let ended = draws::shrink(recorded, &mut replayer, &mut driver);
        return finish(driver, Method::EditedDraws, ended);
    }
    let mut driver = start(&cancel.after(budget.unwrap_or(FURTHER_SEEDS_TIME)))?;
    let ended = try_further_seeds(source, seed, found.input.len(), &mut driver);
    finish(driver, Method::FurtherSeeds, ended)
}

fn try_further_seeds(
    source: &InputSource,
    seed: u64,
    mut shortest: usize,
    driver: &mut Driver,
) -> Result<()> {
    let mut maker = Maker::new(source, &driver.cancel)?;
    for step in 1..=FURTHER_SEEDS {
        driver.cancel.check()?;
        let Ok(input) = maker.seeded(seed.wrapping_add(step)) else { continue };
        let size = input.size()? as usize;
        if size < shortest && driver.probe(input)? == Probe::Fails {
            shortest = size;
        }
    }
    Ok(())
}

/// The smaller failure as the ordinary builds see it, if they see it alike.
fn confirm(
    ordinary: &dyn Subject,
    stage: Stage,
    small: &Counterexample,
    cancel: &Cancel,
) -> Option<Counterexample> {
    let input = Spool::holding(&small.input).ok()?;
    let mut tester = ordinary.start(false, cancel).ok()?;
    let judged = tester.test_at(&input, stage).and_then(Tested::judged).ok()?;
    judged.failure(small.origin.clone(), &input).ok()?.filter(|again| small.is_like(&again.outcome))
}

/// The first part of `input` that fails in any way, if one is found before it is cancelled.
pub fn failing_part(
    subject: &dyn Subject,
    input: &[u8],
    cancel: &Cancel,
) -> Result<Option<Counterexample>> {
    let mut driver = Driver::new(subject.start(false, cancel)?, Goal::AnyFailure, cancel);
    _ = structure::shrink(subject.source(), input, &mut driver);
    Ok(driver.best)
}
