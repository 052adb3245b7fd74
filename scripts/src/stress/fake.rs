//! Programs that are only a function, for testing search and shrinking with no process.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::run::tester::{Counterexample, Judged, NoAnswer, Stage, Subject, Tested, Tester};
use super::schedule::clock::Clock;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::scratch::Spool;
use crate::inputs::candidate::Origin;
use crate::inputs::input_source::InputSource;
use crate::judging::compare::Comparison;
use crate::judging::limits::Limits;
use crate::judging::rules::{Judging, Rules};
use crate::judging::verdict::cause::Cause;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::helper::Objection;
pub use crate::shape::tests::numbers;

/// What a fake makes of an input. An error is the brute's.
pub type Behaviour = Result<Outcome, NoAnswer>;

impl<F: FnMut(&[u8]) -> Behaviour> Tester for F {
    fn test_at(&mut self, input: &Spool, _: Stage) -> Result<Tested> {
        Ok(tested(self(&input.bytes()?)))
    }
}

impl Tester for Fake {
    fn test_at(&mut self, input: &Spool, stage: Stage) -> Result<Tested> {
        let input = numbers(&input.bytes()?);
        let mut oracle_time = Duration::ZERO;
        if stage.oracle.is_some() {
            oracle_time = (self.brute_time)(&input);
            let limit = stage.oracle_time.unwrap_or(Duration::MAX);
            self.clock.advance(oracle_time.min(limit));
            if oracle_time > limit {
                self.log.lock().unwrap().push((input, stage, false));
                return Ok(tested(no_answer(true)));
            }
        }
        let mut tested = tested((self.program)(&input, stage));
        if let Tested::Judged(judged) = &mut tested {
            judged.oracle_time = oracle_time;
            judged.outcome.unchecked = stage.oracle.is_none();
            judged.answer = stage.oracle.map(|_| format!("{:?}", input.last()).into_bytes());
            self.clock.advance(judged.outcome.usage.cpu + RUN_TIME);
        }
        self.log.lock().unwrap().push((input, stage, matches!(tested, Tested::Judged(_))));
        Ok(tested)
    }
}

fn tested(behaviour: Behaviour) -> Tested {
    match behaviour {
        Ok(outcome) => Tested::Judged(Box::new(Judged::new(outcome, None))),
        Err(no_answer) => Tested::Unanswered(no_answer),
    }
}

#[derive(Clone)]
pub struct Fake {
    source: InputSource,
    rules: Rules,
    program: Arc<Function>,
    pub brute_time: fn(&[i64]) -> Duration,
    pub clock: FakeClock,
    pub log: Arc<Mutex<Vec<Run>>>,
}

/// An input's numbers, its stage, and whether the solution was judged.
pub type Run = (Vec<i64>, Stage, bool);

/// What a run of the solution takes, besides its CPU time.
const RUN_TIME: Duration = Duration::from_millis(2);

/// It moves only when a fake program runs.
#[derive(Clone, Default)]
pub struct FakeClock(Arc<Mutex<Duration>>);

impl FakeClock {
    fn advance(&self, time: Duration) {
        *self.0.lock().unwrap() += time;
    }
}

impl Clock for FakeClock {
    fn now(&self) -> Duration {
        *self.0.lock().unwrap()
    }
}

/// It is given an input's numbers.
type Function = dyn Fn(&[i64], Stage) -> Behaviour + Send + Sync;

impl Fake {
    pub fn new(shape: &str, program: impl Fn(&[i64]) -> Behaviour + Send + Sync + 'static) -> Fake {
        Fake::staged(shape, move |input, _| program(input))
    }

    pub fn staged(
        shape: &str,
        program: impl Fn(&[i64], Stage) -> Behaviour + Send + Sync + 'static,
    ) -> Fake {
        let rules = Rules {
            limits: Limits::DEFAULT,
            judging: Judging::Compared(Comparison::LINES),
            raw: false,
            helper_time: Limits::DEFAULT.time,
            channels: Default::default(),
            protocol: Default::default(),
            showing: Default::default(),
            package: None,
            output_range: None,
            learnt_range: None,
        };
        let shape = Some(Arc::new(crate::shape::tests::shape(shape)));
        let source = InputSource { shape, ..InputSource::under(&rules) };
        Fake {
            source,
            rules,
            program: Arc::new(program),
            brute_time: |_| Duration::ZERO,
            clock: FakeClock::default(),
            log: Arc::default(),
        }
    }
}

impl Subject for Fake {
    fn source(&self) -> &InputSource {
        &self.source
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn oracles(&self) -> usize {
        1
    }

    fn start(&self, _: bool, _: &Cancel) -> Result<Box<dyn Tester + '_>> {
        Ok(Box::new(self.clone()))
    }

    fn time_start_up(&self, tiny: &[u8], _: &Cancel) -> Result<Duration> {
        Ok((self.brute_time)(&numbers(tiny)))
    }
}

pub fn ending_with(cause: Option<Cause>) -> Outcome {
    Outcome { cause, ..Outcome::default() }
}

pub fn wrong_if(is_wrong: bool) -> Behaviour {
    let objection = Objection { layout_only: false, message: None };
    Ok(ending_with(is_wrong.then_some(Cause::Rejected(objection))))
}

pub fn no_answer(was_too_much: bool) -> Behaviour {
    Err(NoAnswer::of_helper(Error::new("no answer", ""), was_too_much))
}

pub fn wrong_answer(input: &str) -> Counterexample {
    let outcome = wrong_if(true).ok().unwrap();
    Counterexample { origin: Origin::Given, input: input.into(), answer: None, outcome }
}
