//! The one loop: take an input, run it, decide what the run means, and learn from it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use super::decide::{Meaning, decide};
use super::run::crosscheck::{Crosscheck, Diverged};
use super::run::tester::{Builds, Counterexample, Stage, Subject};
use super::schedule::clock::Clock;
use super::schedule::tuning::{FIRST_TRY, SHORT_RUNS_A_WORKER};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::os;
use crate::base::parallel::{self, Workers};
use crate::inputs::candidate::{Candidate, Origin, Request};
use crate::shape::Guidance;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// Which inputs are run, and by whom. An input is known by its `index`, its place in the order.
pub trait Strategy: Send {
    /// Whether no input from this one on is to be begun.
    fn ends_at(&mut self, index: u64) -> bool;

    /// Nothing, if there is no input at that place.
    fn request(&mut self, index: u64) -> Option<Request>;

    /// Who is asked next, after `asked` stages have given no answer.
    fn next_stage(&mut self, index: u64, candidate: &Arc<Candidate>, asked: usize)
    -> Option<Stage>;

    /// An error ends the work.
    fn learn(
        &mut self,
        index: u64,
        candidate: &Arc<Candidate>,
        stage: Stage,
        meaning: &Meaning,
    ) -> Result<()>;

    /// The validator `rejected` so many inputs while this one was made.
    fn finish(&mut self, _index: u64, _rejected: u64) {}
}

/// Makes faster builds, if there are any, unless it is cancelled first.
pub type Upgrade<'a> = &'a (dyn Fn(&Cancel) -> Result<Option<Box<dyn Subject>>> + Sync);

#[derive(Clone, Copy)]
pub struct Engine<'a> {
    pub builds: Builds<'a>,
    pub guidance: &'a Guidance,
    pub workers: &'a Workers,
    pub clock: &'a dyn Clock,
    pub upgrade: Option<Upgrade<'a>>,
    /// Hears now and then how many inputs have passed, and in what time.
    pub progress: Option<&'a (dyn Fn(u64, Duration) + Sync)>,
}

/// Why the loop ended before its inputs did.
pub enum Stop {
    Failed(Box<Counterexample>, Stage),
    /// On this input the fast builds did not behave as the ordinary ones do.
    Diverged(Origin),
}

pub struct Ending {
    /// Those that passed and any that failed. It does not count inputs after that one, so that it
    /// depends little on the number of jobs.
    pub inputs: u64,
    pub stop: Option<Stop>,
}

impl Ending {
    pub fn failure(self) -> Option<Counterexample> {
        if let Some(Stop::Failed(found, _)) = self.stop { Some(*found) } else { None }
    }
}

/// What the workers know together.
struct State<'a> {
    strategy: &'a mut dyn Strategy,
    next: u64,
    /// No input from this index on is begun. Those before it are always finished.
    end: u64,
    passed: u64,
    /// The earliest input that ended the loop, by its index.
    earliest: Option<(u64, Result<Stop>)>,
}

struct Running<'a> {
    engine: Engine<'a>,
    state: Mutex<State<'a>>,
    upgraded: OnceLock<Box<dyn Subject>>,
    /// Held while the faster builds are made. One worker then waits, or they would hardly get a core.
    spare_core: Mutex<()>,
}

impl<'a> Engine<'a> {
    /// On one set of builds, with no progress shown.
    pub fn new(
        subject: &'a dyn Subject,
        guidance: &'a Guidance,
        workers: &'a Workers,
        clock: &'a dyn Clock,
    ) -> Self {
        let builds = Builds { ordinary: subject, fast: None };
        Engine { builds, guidance, workers, clock, upgrade: None, progress: None }
    }

    /// Runs inputs on every worker, up to the earliest that fails. Ctrl-C ends it early, with no error.
    pub fn run(self, strategy: &mut dyn Strategy) -> Result<Ending> {
        let state = State { strategy, next: 0, end: u64::MAX, passed: 0, earliest: None };
        let running = Running {
            engine: self,
            state: Mutex::new(state),
            upgraded: OnceLock::new(),
            spare_core: Mutex::new(()),
        };
        running.work_and_watch();
        let mut state = running.state();
        match state.earliest.take() {
            Some((_, Err(error @ Error::Failed(_)))) => Err(error),
            Some((index, Ok(stop))) => {
                Ok(Ending { inputs: index.min(state.passed) + 1, stop: Some(stop) })
            }
            _ => Ok(Ending { inputs: state.passed, stop: None }),
        }
    }
}

impl State<'_> {
    fn is_over(&mut self) -> bool {
        self.next >= self.end || self.strategy.ends_at(self.next)
    }
}

impl<'a> Running<'a> {
    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work_and_watch(&self) {
        let Engine { workers, clock, mut upgrade, progress, .. } = self.engine;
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
            let building = workers.cancel.child();
            while all_done.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let passed = self.state().passed;
                if self.state().is_over() {
                    building.request();
                }
                if let Some(progress) = progress {
                    progress(passed, clock.now());
                }
                if self.has_short_runs(passed)
                    && let Some(upgrade) = upgrade.take()
                {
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
    }

    fn has_short_runs(&self, passed: u64) -> bool {
        let tries = self.engine.clock.now().div_duration_f64(FIRST_TRY) as u64;
        let at_once = self.engine.workers.count.min(parallel::cores()) as u64;
        tries > 0 && passed > tries * SHORT_RUNS_A_WORKER * at_once
    }

    /// A run is never cut short at the end of the time, since it may be on its way to a TLE.
    fn work(&self, worker: usize) -> Result<()> {
        let Engine { builds, workers, clock, .. } = self.engine;
        // With cores to spare, the system knows better where there is room.
        let fills_the_cores = workers.count >= parallel::cores();
        if fills_the_cores {
            os::pin_to_core(worker);
        }
        let mut programs = Crosscheck::new(builds, workers, clock)?;
        let mut is_upgraded = false;
        while let Some((index, request)) = self.next_request() {
            if !is_upgraded && let Some(faster) = self.upgraded.get() {
                programs.switch_to(faster.as_ref())?;
                is_upgraded = true;
            }
            let tried = workers
                .cancel
                .check()
                .and_then(|()| self.try_input(index, &request, &mut programs));
            self.state().strategy.finish(index, programs.take_rejected());
            match tried {
                Ok(None) => {}
                Ok(Some(stop)) => self.stop_at(index, Ok(stop)),
                Err(error) => {
                    self.stop_at(index, Err(error.during(&format!("on {}", request.origin()))))
                }
            }
            if worker == 1 && fills_the_cores {
                drop(self.spare_core.lock());
            }
        }
        Ok(())
    }

    fn next_request(&self) -> Option<(u64, Request)> {
        let mut state = self.state();
        while !state.is_over() {
            let index = state.next;
            state.next += 1;
            if let Some(request) = state.strategy.request(index) {
                return Some((index, request));
            }
        }
        None
    }

    fn try_input(
        &self,
        index: u64,
        request: &Request,
        programs: &mut Crosscheck,
    ) -> Result<Option<Stop>> {
        let candidate = match programs.make(request, self.engine.guidance)? {
            Ok(Some(candidate)) => candidate,
            Ok(None) => return Ok(None),
            Err(Diverged) => return Ok(Some(Stop::Diverged(request.origin()))),
        };
        let mut crash: Option<Error> = None;
        for asked in 0.. {
            let Some(stage) = self.state().strategy.next_stage(index, &candidate, asked) else {
                break;
            };
            let Ok(tested) = programs.test(&candidate, stage, index)? else {
                return Ok(Some(Stop::Diverged(request.origin())));
            };
            let meaning = decide(&candidate, stage, tested, crash.as_ref());
            let mut state = self.state();
            state.strategy.learn(index, &candidate, stage, &meaning)?;
            state.passed += u64::from(matches!(meaning, Meaning::Passed(_)));
            match meaning {
                Meaning::Failed(found) => return Ok(Some(Stop::Failed(found, stage))),
                Meaning::OracleCrashed(error) => crash = Some(error),
                other if other.lacks_an_answer() => {}
                _ => break,
            }
        }
        Ok(None)
    }

    fn stop_at(&self, index: u64, stop: Result<Stop>) {
        // An interrupted run says nothing, and must not hide a failure that another has found.
        let rank = if matches!(stop, Ok(_) | Err(Error::Failed(_))) { index } else { u64::MAX };
        let mut state = self.state();
        state.end = state.end.min(index);
        if state.earliest.as_ref().is_none_or(|other| rank < other.0) {
            state.earliest = Some((rank, stop));
        }
    }
}
