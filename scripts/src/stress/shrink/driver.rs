//! What both shrinkers share: trying a candidate, keeping the best, and knowing when to stop.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::scratch::Spool;
use crate::inputs::candidate::Origin;
use crate::judging::verdict::outcome::Outcome;
use crate::stress::run::tester::{Counterexample, Doubting, Judged, Reason, Stage, Tested, Tester};

const MOST_EARLIER: usize = 16;

/// What came of running an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Probe {
    Fails,
    Passes,
    /// The brute did not finish.
    TooSlow,
}

/// Which inputs count as failing.
#[derive(Clone, Copy)]
pub enum Goal<'a> {
    Like(&'a Counterexample),
    /// The first failure of any kind ends the work.
    AnyFailure,
    BruteCrash,
}

impl Goal<'_> {
    fn failure_in(self, judged: Judged, input: &Spool) -> Result<Option<Counterexample>> {
        match self {
            // A run that is only just too slow would make a case that fails now and then.
            Goal::Like(original)
                if original.is_like(&judged.outcome) && !judged.outcome.near_miss =>
            {
                judged.failure(original.origin.clone(), input)
            }
            Goal::AnyFailure => judged.failure(Origin::Given, input),
            _ => Ok(None),
        }
    }
}

pub struct Driver<'a> {
    tester: Box<dyn Tester + 'a>,
    pub cancel: Cancel,
    goal: Goal<'a>,
    pub stage: Stage,
    /// Hears the size of each failure that is kept.
    pub progress: &'a (dyn Fn(usize) + Sync),
    pub best: Option<Counterexample>,
    /// The latest of those that were the best before a shorter one came.
    pub earlier: Vec<Counterexample>,
    /// The first failure of a helper, which ruled out an input that might have been smaller.
    pub trouble: Option<Error>,
    pub runs: usize,
    improvements: usize,
    tried: HashSet<u64>,
}

impl<'a> Driver<'a> {
    pub fn new(tester: Box<dyn Tester + 'a>, goal: Goal<'a>, cancel: &Cancel) -> Driver<'a> {
        Driver {
            tester,
            cancel: cancel.child(),
            goal,
            // Only the last of a shrinker's failures is examined.
            stage: match goal {
                Goal::Like(_) => Stage { doubting: Doubting::Never, ..Stage::FULL },
                _ => Stage::FULL,
            },
            progress: &|_| {},
            best: None,
            earlier: Vec::new(),
            trouble: None,
            runs: 0,
            improvements: 0,
            tried: HashSet::new(),
        }
    }

    /// Whether this is the first time that it is asked about `candidate`.
    pub fn is_new(&mut self, candidate: impl Hash) -> bool {
        self.tried.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(candidate))
    }

    /// Runs an input that is simpler than the best, and keeps it if it meets the goal.
    pub fn probe(&mut self, input: &Spool) -> Result<Probe> {
        self.runs += 1;
        let failure = match (self.tester.test_at(input, self.stage), self.goal) {
            (Ok(Tested::Unanswered(it)), _) if it.reason != Reason::Crashed => {
                return Ok(Probe::TooSlow);
            }
            (Ok(Tested::Unanswered(it)), Goal::BruteCrash) => {
                self.trouble = Some(it.error);
                let outcome = Outcome::default();
                Some(Counterexample {
                    origin: Origin::Given,
                    input: input.bytes()?,
                    answer: None,
                    outcome,
                })
            }
            (Ok(Tested::Unanswered(it)), _) => {
                self.trouble.get_or_insert(it.error);
                return Ok(Probe::TooSlow);
            }
            (Ok(Tested::Judged(judged)), goal) => goal.failure_in(*judged, input)?,
            (Err(error @ Error::Failed(_)), _) => {
                self.trouble.get_or_insert(error);
                None
            }
            (Err(stopped), _) => return Err(stopped),
        };
        let Some(failure) = failure else { return Ok(Probe::Passes) };
        (self.progress)(failure.input.len());
        let length = failure.input.len();
        self.earlier.extend(self.best.replace(failure).filter(|it| it.input.len() > length));
        if self.earlier.len() > MOST_EARLIER {
            self.earlier.remove(0);
        }
        self.improvements += 1;
        if let Goal::AnyFailure = self.goal {
            self.cancel.request();
        }
        Ok(Probe::Fails)
    }
}

/// One way to edit the best input.
pub type Pass<S> = fn(&mut S) -> Result<()>;

/// Repeats the `passes` while any of them helps. The `last_resort` is tried only when none does.
pub fn settle<'a, S: AsRef<Driver<'a>>>(
    shrinker: &mut S,
    passes: &[Pass<S>],
    last_resort: Pass<S>,
) -> Result<()> {
    loop {
        let before = shrinker.as_ref().improvements;
        for pass in passes {
            pass(shrinker)?;
        }

        if shrinker.as_ref().improvements == before {
            last_resort(shrinker)?;
        }
        if shrinker.as_ref().improvements == before {
            return Ok(());
        }
    }
}
