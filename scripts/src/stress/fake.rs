//! Programs that are only a function, for testing search and shrinking with no process.

use std::sync::Arc;

use super::tester::{Counterexample, Judged, NoAnswer, Origin, Stage, Subject, Tested, Tester};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::scratch::Spool;
use crate::inputs::input_source::InputSource;
use crate::judging::cause::Cause;
use crate::judging::compare::Comparison;
use crate::judging::limits::Limits;
use crate::judging::outcome::Outcome;
use crate::judging::rules::{Judging, Rules};
use crate::programs::helper::Objection;
pub use crate::shape::tests::numbers;

/// What a fake makes of an input. An error is the brute's.
pub type Behaviour = Result<Outcome, NoAnswer>;

impl<F: FnMut(&[u8]) -> Behaviour> Tester for F {
    fn test_at(&mut self, input: &Spool, _: Stage) -> Result<Tested<'_>> {
        Ok(tested(self(&input.bytes()?)))
    }
}

impl Tester for Fake {
    fn test_at(&mut self, input: &Spool, stage: Stage) -> Result<Tested<'_>> {
        Ok(tested((self.program)(&numbers(&input.bytes()?), stage)))
    }
}

fn tested(behaviour: Behaviour) -> Tested<'static> {
    match behaviour {
        Ok(outcome) => Tested::Judged(Judged { outcome, answer: None }),
        Err(no_answer) => Tested::Unanswered(no_answer),
    }
}

#[derive(Clone)]
pub struct Fake {
    source: InputSource,
    rules: Rules,
    program: Arc<Function>,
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
        };
        let shape = Some(Arc::new(crate::shape::tests::shape(shape)));
        let source = InputSource { shape, ..InputSource::under(&rules) };
        Fake { source, rules, program: Arc::new(program) }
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

    fn start(&self, _: bool, _: &Cancel) -> Result<Box<dyn Tester>> {
        Ok(Box::new(self.clone()))
    }

    fn on_limits_alone(&self) -> Box<dyn Subject> {
        Box::new(self.clone())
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
    Err(NoAnswer { error: Error::new("no answer", ""), was_too_much })
}

pub fn wrong_answer(input: &str) -> Counterexample {
    let outcome = wrong_if(true).ok().unwrap();
    Counterexample { origin: Origin::Given, input: input.into(), answer: None, outcome }
}
