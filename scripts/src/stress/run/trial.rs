//! The oracles and the solution, facing one input after another.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::time::Duration;

use super::programs::Programs;
use super::tester::{Judged, NoAnswer, Stage, Subject, Tested, Tester};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::scratch::Spool;
use crate::inputs::input_source::InputSource;
use crate::judging::referee::{Referee, beside_others, retry_near_miss_alone};
use crate::judging::rules::Rules;
use crate::judging::verdict::cause::Cause;
use crate::programs::helper::{Helper, HelperOptions};

/// Each program is started when it is first asked, once for each time limit that it gets.
struct Trial {
    programs: Programs,
    cancel: Cancel,
    oracles: HashMap<(usize, Duration), Helper>,
    /// By whether they judge the output, and by the solution's short allowance.
    referees: HashMap<(bool, Option<Duration>), Referee>,
    no_answer: Spool,
    crowded: bool,
}

impl Tester for Trial {
    fn test_at(&mut self, input: &Spool, stage: Stage) -> Result<Tested> {
        let programs = &self.programs;
        let mut answer = None;
        let mut oracle_time = Duration::ZERO;
        if let Some(number) = stage.oracle
            && let Some(program) = programs.oracle(number)
        {
            let time = stage.oracle_time.unwrap_or(programs.brute_time) + program.overhead.time;
            let oracle = match self.oracles.entry((number, time)) {
                Entry::Occupied(started) => started.into_mut(),
                Entry::Vacant(place) => {
                    let options = HelperOptions { time, ..programs.rules.helper_options() };
                    place.insert(Helper::new(program, options, &self.cancel)?)
                }
            };
            match beside_others(|| oracle.produce(Some(input.path()), &[])) {
                Err(error @ Error::Failed(_)) => {
                    let was_too_much = oracle.was_too_much;
                    return Ok(Tested::Unanswered(NoAnswer { error, was_too_much }));
                }
                answered => answered?,
            }
            oracle_time = oracle.usage.cpu;
            answer = Some(oracle.output());
        }
        let judges_output = stage.oracle.is_some();
        let referee = match self.referees.entry((judges_output, stage.solution_time)) {
            Entry::Occupied(started) => started.into_mut(),
            Entry::Vacant(place) => {
                let mut rules = if judges_output {
                    programs.rules.clone()
                } else {
                    programs.rules.on_limits_alone()
                };
                rules.limits.time =
                    rules.limits.time.min(stage.solution_time.unwrap_or(Duration::MAX));
                place.insert(Referee::new(&programs.solution, &rules, &self.cancel)?)
            }
        };
        let has_oracle = answer.is_some();
        let answer = answer.unwrap_or(&self.no_answer);
        let is_final = self.crowded && stage.solution_time.is_none() && !stage.only_checks;
        let outcome = match retry_near_miss_alone(is_final, || referee.judge(input, answer)) {
            // A checker may be as slow as a brute.
            Err(error @ Error::Failed(_)) if referee.was_too_much_for_checker() => {
                return Ok(Tested::Unanswered(NoAnswer { error, was_too_much: true }));
            }
            judged => judged?,
        };
        let is_ruled_on = match outcome.cause {
            // The output equals the oracle's, so that is no answer either.
            Some(Cause::OutOfRange(_)) => false,
            // A checker or an interactor that has ruled without an answer gets an empty one.
            Some(Cause::Rejected(_)) => true,
            _ => has_oracle || programs.rules.judging.is_interactive(),
        };
        let answer = if is_ruled_on { Some(answer.bytes()?) } else { None };
        Ok(Tested::Judged(Box::new(Judged { outcome, answer, oracle_time })))
    }
}

impl Subject for Programs {
    fn source(&self) -> &InputSource {
        &self.source
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn oracles(&self) -> usize {
        self.brute.iter().chain(&self.alternatives).count()
    }

    fn start(&self, crowded: bool, cancel: &Cancel) -> Result<Box<dyn Tester + '_>> {
        Ok(Box::new(Trial {
            programs: self.clone(),
            cancel: cancel.clone(),
            oracles: HashMap::new(),
            referees: HashMap::new(),
            no_answer: Spool::new()?,
            crowded,
        }))
    }

    fn time_start_up(&self, tiny: &[u8], cancel: &Cancel) -> Result<Duration> {
        let Some(program) = &self.brute else { return Ok(Duration::ZERO) };
        let mut brute = Helper::new(program, self.rules.helper_options(), cancel)?;
        match brute.produce(Some(Spool::holding(tiny)?.path()), &[]) {
            Ok(()) => Ok(brute.usage.wall),
            // The search reports a crash, with its seed.
            Err(Error::Failed(_)) if !brute.was_too_much => Ok(Duration::ZERO),
            Err(error) => Err(error.during("on a tiny input")),
        }
    }
}
