//! Trying inputs in their order on every core, for the earliest one that fails.

use std::collections::HashSet;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::coverage::Coverage;
use super::crosscheck::{Crosscheck, Finding};
use super::order::Order;
use super::stages::try_stages;
use super::tester::{Builds, Counterexample, Stage, Subject};
use super::triage::{Bill, Triage};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::parallel::{self, Workers};
use crate::base::{hash, os};
use crate::inputs::name::InputName;
use crate::shape::{Guidance, Shape};

/// How many of the first inputs are checked for repeats.
const SAMPLED_RUNS: u64 = 200;
/// Most bugs show sooner. A search that lasts longer gets faster builds, if its runs are so short
/// that starting them is what counts.
const FIRST_TRY: Duration = Duration::from_millis(250);
const SHORT_RUNS_A_WORKER: u64 = 30;
/// Fewer inputs than this show little.
const FEW_INPUTS: u64 = 50;

const LOOK_INTERVAL: Duration = Duration::from_millis(50);

/// Makes faster builds, if there are any, unless it is cancelled first.
pub type Upgrade<'a> = &'a (dyn Fn(&Cancel) -> Result<Option<Box<dyn Subject>>> + Sync);

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub builds: Builds<'a>,
    pub upgrade: Option<Upgrade<'a>>,
    pub order: &'a Order,
    pub guidance: &'a Guidance,
    /// The user has asked for these very inputs, however slow they are.
    pub is_insisted_on: bool,
    pub time: Option<Duration>,
    pub workers: &'a Workers,
}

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
    /// The input on which the fast builds were given up.
    pub diverged_on: Option<InputName>,
    pub few_distinct: Option<FewDistinct>,
    /// Only a shape's inputs have it.
    pub coverage: Option<Coverage>,
    /// Its time ran out before it had shown much.
    pub is_too_short: bool,
}

/// Too few of the first inputs differ.
pub struct FewDistinct {
    pub distinct: u64,
    pub sampled: u64,
}

/// What the workers know together.
#[derive(Default)]
struct State {
    next: u64,
    /// No run from this index on is started. Runs before it always finish.
    end: u64,
    passed: u64,
    /// How many seeds have had an input tried.
    seeds: u64,

    /// The earliest run that ended the search, by its index.
    earliest: Option<(u64, Result<(Finding, Stage)>)>,
    /// A digest of each of the first inputs.
    sampled: Vec<u128>,
}

struct Sweep<'a> {
    plan: &'a Plan<'a>,
    started: Instant,
    upgraded: OnceLock<Box<dyn Subject>>,
    /// Held while the faster builds are made. One worker then waits, or they would hardly get a core.
    spare_core: Mutex<()>,
    state: Mutex<State>,
    /// Only a shape's inputs need it.
    triage: Option<Mutex<Triage>>,
}

/// Calls `progress` now and then with the runs so far. Ctrl-C ends the search early, not badly.
pub fn search(plan: &Plan, progress: impl Fn(u64, Duration)) -> Result<Search> {
    let started = Instant::now();
    let first = Sweep::new(plan, started).run(&progress)?;
    if first.diverged_on.is_none() {
        return Ok(first);
    }
    // The passes so far are worth nothing now.
    let plain = Plan { builds: Builds { fast: None, ..plan.builds }, upgrade: None, ..*plan };
    let second = Sweep::new(&plain, started).run(&progress)?;
    Ok(Search { diverged_on: first.diverged_on, ..second })
}

impl<'a> Sweep<'a> {
    fn new(plan: &'a Plan<'a>, started: Instant) -> Sweep<'a> {
        let subject = plan.builds.ordinary;
        let triage =
            |shape: &Shape| Triage::new(subject, shape, plan.time.is_some(), plan.is_insisted_on);
        let triage = subject.source().generating_shape().map(triage).map(Mutex::new);
        let state = State { end: plan.order.end(), ..State::default() };
        Sweep {
            plan,
            started,
            upgraded: OnceLock::new(),
            spare_core: Mutex::new(()),
            state: Mutex::new(state),
            triage,
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self, progress: impl Fn(u64, Duration)) -> Result<Search> {
        let workers = self.plan.workers;
        let (working, all_done) = mpsc::channel::<()>();
        thread::scope(|scope| {
            for (worker, working) in std::iter::repeat_n(working, workers.count).enumerate() {
                scope.spawn(move || {
                    if let Err(error) = self.work(worker) {
                        self.stop_at(0, Err(error));
                    }
                    drop(working);
                });
            }
            let mut upgrade = self.plan.upgrade;
            let building = workers.cancel.child();
            while all_done.recv_timeout(LOOK_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let passed = self.state().passed;
                if self.is_over() {
                    building.request();
                }
                progress(passed, self.started.elapsed());
                if let Some(upgrade) = upgrade.take_if(|_| self.has_short_runs(passed)) {
                    let building = building.clone();
                    scope.spawn(move || {
                        let _core = self.spare_core.lock();
                        if let Ok(Some(faster)) = upgrade(&building) {
                            _ = self.upgraded.set(faster);
                        }
                    });
                }
            }
            building.request();
        });
        self.result()
    }

    fn has_short_runs(&self, passed: u64) -> bool {
        let tries = self.started.elapsed().div_duration_f64(FIRST_TRY) as u64;
        let at_once = self.plan.workers.count.min(parallel::cores()) as u64;
        tries > 0 && passed > tries * SHORT_RUNS_A_WORKER * at_once
    }

    fn result(&self) -> Result<Search> {
        let mut state = self.state();
        let order = self.plan.order;
        let mut search = Search {
            first_seed: order.first_seed,
            runs: state.seeds,
            inputs: state.passed,
            elapsed: self.started.elapsed(),
            coverage: self.triage(Triage::finish),
            ..Search::default()
        };
        match state.earliest.take() {
            Some((_, Err(error @ Error::Failed(_)))) => return Err(error),
            Some((index, Ok((Finding::Diverges, _)))) => search.diverged_on = order.name_at(index),
            Some((index, Ok((Finding::Fails(found), stage)))) => {
                let runs = order.name_at(index).map_or(0, |name| name.seed - order.first_seed + 1);
                let inputs = index.min(state.passed) + 1;
                return Ok(Search {
                    runs,
                    inputs,
                    failure: Some(*found),
                    oracle: stage.oracle(),
                    ..search
                });
            }
            _ => {}
        }
        let sampled = state.sampled.len() as u64;
        let distinct = HashSet::<&u128>::from_iter(&state.sampled).len() as u64;
        if sampled > 1 && (distinct * 20 <= sampled || distinct == 1) {
            search.few_distinct = Some(FewDistinct { distinct, sampled });
        }
        let shown = match &search.coverage {
            Some(it) if it.compared.count > 0 => it.compared.count + it.repeats,
            other => state.passed + other.as_ref().map_or(0, |it| it.repeats),
        };
        search.is_too_short = shown < FEW_INPUTS && state.next < order.end();
        Ok(search)
    }

    fn work(&self, worker: usize) -> Result<()> {
        let Plan { builds, workers, order, .. } = *self.plan;
        // With cores to spare, the system knows better where there is room.
        if workers.count >= parallel::cores() {
            os::pin_to_core(worker);
        }
        let mut programs = Crosscheck::new(builds, &workers.cancel)?;
        let mut is_upgraded = false;
        while let Some(index) = self.next_index() {
            if let Some(faster) = self.upgraded.get().filter(|_| !is_upgraded) {
                programs.switch_to(faster.as_ref(), &workers.cancel)?;
                is_upgraded = true;
            }
            let Some(name) = order.name_at(index) else { continue };
            match workers.cancel.check().and_then(|()| self.try_input(index, name, &mut programs)) {
                Ok(Some(ending @ (Finding::Fails(_) | Finding::Diverges, _))) => {
                    self.stop_at(index, Ok(ending))
                }
                Ok(passed) => {
                    let mut state = self.state();
                    state.passed += u64::from(passed.is_some());
                    state.seeds = state.seeds.max(name.seed - order.first_seed + 1);
                }
                Err(error) => self.stop_at(index, Err(error.during(&format!("on {name}")))),
            }
            if worker == 1 && workers.count >= parallel::cores() {
                drop(self.spare_core.lock());
            }
            // A run is never cut short, since it may be on its way to a TLE.
            if self.is_over() {
                break;
            }
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        let state = self.state();
        state.next >= state.end || self.plan.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    fn next_index(&self) -> Option<u64> {
        let mut state = self.state();
        let index = Some(state.next).filter(|&next| next < state.end)?;
        state.next += 1;
        Some(index)
    }

    /// Nothing, if the solution was not run to its end.
    fn try_input(
        &self,
        index: u64,
        name: InputName,
        programs: &mut Crosscheck,
    ) -> Result<Option<(Finding, Stage)>> {
        if self.triage(|it| it.is_worth_making(name)) == Some(false) {
            return Ok(None);
        }
        let began = Instant::now();
        let guidance = self.plan.guidance;
        let extent = match programs.maker().named(name, guidance) {
            Ok(extent) => extent,
            Err(error) => {
                return programs.blame(error, name, guidance).map(|it| Some((it, Stage::Alone)));
            }
        };
        let Some(triage) = &self.triage else {
            return self
                .try_generated(index, name, programs)
                .map(|it| Some((it, Stage::Patient(0))));
        };
        self.triage(|it| it.coverage.rejected += std::mem::take(&mut programs.maker().rejected));
        let mut bill = Bill::default();
        let tried = match &extent {
            Some(extent) => try_stages(triage, index, name, extent, programs, &mut bill),
            None => Ok(None),
        };
        self.triage(|it| it.settle(bill, extent.as_ref(), began.elapsed()));
        tried
    }

    fn try_generated(
        &self,
        index: u64,
        name: InputName,
        programs: &mut Crosscheck,
    ) -> Result<Finding> {
        if index < SAMPLED_RUNS {
            let input = programs.maker().last();
            let digest = hash::digest([input.slice(0, 4096)?, input.tail(4096)?]);
            self.state().sampled.push(digest);
        }
        match programs.judge(name, Stage::Patient(0), index)? {
            Finding::Unanswered(no_answer) => Err(no_answer.error),
            finding => Ok(finding),
        }
    }

    /// Nothing, if the inputs come from a generator.
    fn triage<T>(&self, work: impl FnOnce(&mut Triage) -> T) -> Option<T> {
        self.triage.as_ref().map(|it| work(&mut it.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    fn stop_at(&self, index: u64, found: Result<(Finding, Stage)>) {
        // An interrupted run says nothing, and must not hide a failure that another has found.
        let rank = if matches!(found, Ok(_) | Err(Error::Failed(_))) { index } else { u64::MAX };
        let mut state = self.state();
        state.end = state.end.min(index);
        if state.earliest.as_ref().is_none_or(|other| rank < other.0) {
            state.earliest = Some((rank, found));
        }
    }
}
