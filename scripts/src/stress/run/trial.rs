//! The oracles and the solution, facing one input after another.

use std::time::Duration;

use super::programs::{Oracle, Programs};
use super::tester::{Doubting, Judged, NoAnswer, Reason, Stage, Subject, Tested, Tester};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::scratch::Spool;
use crate::inputs::input_source::InputSource;
use crate::judging::checked::Excuse;
use crate::judging::compare::output_range::integer_range;
use crate::judging::doubt::Unsound;
use crate::judging::referee::{Referee, beside_others, retry_near_miss_alone};
use crate::judging::rules::{Judging, Rules};
use crate::judging::verdict::cause::Cause;
use crate::programs::Program;
use crate::programs::helper::Helper;
use crate::programs::trace::Trace;
use crate::stress::schedule::tuning::TRACE_TIME;

/// A checker that has no brute is tried with other answers on this many outputs.
const LONE_RULINGS: u32 = 3;
const MOST_TRACE_BYTES: u64 = 1 << 20;

/// Each program is started when it is first asked.
struct Trial<'a> {
    programs: &'a Programs,
    cancel: Cancel,
    oracles: Vec<Helper>,
    referee: Referee,
    tracer: Option<Helper>,
    no_answer: Spool,
    crowded: bool,
    /// How often a checker has ruled with no answer.
    lone_rulings: u32,
}

impl Tester for Trial<'_> {
    fn test_at(&mut self, input: &Spool, stage: Stage) -> Result<Tested> {
        let programs = self.programs;
        if let Some(checked) = &programs.checked {
            let excuse = if stage.is_right { Excuse::RightOutput } else { Excuse::Known };
            let time = stage.solution_time.unwrap_or(programs.rules.helper_time);
            let fault = checked.fault_on(input, &programs.rules, time, excuse, &self.cancel)?;
            return Ok(Tested::Judged(Box::new(Judged::new(fault.unwrap_or_default(), None))));
        }
        let mut answer = None;
        let mut doubt = None;
        let mut oracle_time = Duration::ZERO;
        if let Some(number) = stage.oracle
            && let Some(Oracle { program, doubt: own }) = programs.oracles.get(number)
        {
            doubt = own.as_ref();
            let time = stage.oracle_time.unwrap_or(programs.brute_time);
            let oracle = &mut self.oracles[number];
            oracle.set_time(time + program.overhead.time);
            match beside_others(|| oracle.produce(Some(input.path()), &[])) {
                Err(error @ Error::Failed(_)) => {
                    let was_too_much = oracle.was_too_much;
                    return Ok(Tested::Unanswered(NoAnswer::of_helper(error, was_too_much)));
                }
                answered => answered?,
            }
            oracle_time = oracle.usage.cpu;
            answer = Some(oracle.output());
        }
        let judges_output = stage.oracle.is_some();
        let mut rules =
            if judges_output { programs.rules.clone() } else { programs.rules.on_limits_alone() };
        rules.limits.time = rules.limits.time.min(stage.solution_time.unwrap_or(Duration::MAX));
        let referee = &mut self.referee;
        referee.switch_to(rules);
        let has_oracle = answer.is_some();
        let answer = answer.unwrap_or(&self.no_answer);
        let is_final = self.crowded && stage.solution_time.is_none();
        let judged = retry_near_miss_alone(is_final, || referee.judge(input, answer));
        let is_lone =
            judges_output && !has_oracle && matches!(programs.rules.judging, Judging::Checked(_));
        let outcome = match judged {
            // A checker may be as slow as a brute.
            Err(error @ Error::Failed(_)) if referee.was_too_much_for_checker() => {
                return Ok(Tested::Unanswered(NoAnswer { error, reason: Reason::TooMuch }));
            }
            Err(error @ Error::Failed(_)) if is_lone => {
                refuse_if_answer_matters(programs, referee, input, None)?;
                return Err(error);
            }
            judged => judged?,
        };
        let rests_on_answer = outcome.cause.as_ref().is_some_and(Cause::rests_on_the_answer);
        if is_lone && (rests_on_answer || (outcome.passed() && self.lone_rulings < LONE_RULINGS)) {
            self.lone_rulings += 1;
            refuse_if_answer_matters(programs, referee, input, Some(outcome.passed()))?;
        }
        let is_doubted = match stage.doubting {
            Doubting::Never => false,
            Doubting::OnDifference => rests_on_answer,
            Doubting::Always => true,
        };
        if is_doubted && let Some(doubt) = doubt {
            if answer.size()? == 0 {
                doubt.refuse_if_silent(&self.cancel)?;
            }
            if let Some(Unsound { error, slow_at }) =
                doubt.examine(input, oracle_time, &self.cancel)?
            {
                return Ok(Tested::Unanswered(NoAnswer {
                    error,
                    reason: Reason::Unsound(slow_at),
                }));
            }
        }
        let is_ruled_on = match outcome.cause {
            // The output equals the oracle's, so that is no answer either.
            Some(Cause::OutOfRange(_)) => false,
            // A checker or an interactor that has ruled without an answer gets an empty one.
            Some(Cause::Rejected(_)) => true,
            _ => has_oracle || programs.rules.judging.is_interactive(),
        };
        let answer = if is_ruled_on { Some(answer.bytes()?) } else { None };
        let printed = match &answer {
            _ if !outcome.passed() => None,
            Some(answer) => integer_range(answer),
            None => integer_range(&referee.output().bytes()?),
        };
        let trace = if stage.is_traced && outcome.passed() { self.trace(input)? } else { None };
        Ok(Tested::Judged(Box::new(Judged { outcome, answer, oracle_time, printed, trace })))
    }
}

impl Trial<'_> {
    /// The traced build only guides the search. How it ends says nothing about the solution.
    fn trace(&mut self, input: &Spool) -> Result<Option<Trace>> {
        let Some(tracer) = &mut self.tracer else { return Ok(None) };
        tracer.set_time(TRACE_TIME);
        match tracer.consult(Some(input.path()), &[]) {
            Ok(_) | Err(Error::Failed(_)) => {}
            Err(stopped) => return Err(stopped),
        }
        let stderr = tracer.runner.stderr.tail(MOST_TRACE_BYTES)?;
        Ok(Trace::in_stderr(&String::from_utf8_lossy(&stderr)))
    }
}

/// A checker with no brute has given this `ruling` with an empty ANSWER. It must not change with another.
fn refuse_if_answer_matters(
    programs: &Programs,
    referee: &mut Referee,
    input: &Spool,
    ruling: Option<bool>,
) -> Result<()> {
    let Some(checker) = programs.rules.judging.checker() else { return Ok(()) };
    let others = match ruling {
        Some(true) if programs.is_without_brute => Vec::new(),
        Some(true) => vec![b"-987654321\n".to_vec(), b"987654321987654321\n".to_vec()],
        _ => vec![referee.output().bytes()?],
    };
    for other in others {
        let again = referee.ruling_with(input, &other)?;
        if (again == Some(true)) != (ruling == Some(true)) {
            let cause = "the checker uses the ANSWER, and there is no brute to give one";
            let next = "Write a brute for this problem. If the checker can do without an answer, add --no-brute.";
            return Err(Error::new(cause, next).at(&checker.source));
        }
    }
    Ok(())
}

impl Subject for Programs {
    fn source(&self) -> &InputSource {
        &self.source
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn oracles(&self) -> usize {
        self.oracles.len()
    }

    fn start(&self, crowded: bool, cancel: &Cancel) -> Result<Box<dyn Tester + '_>> {
        let start = |program: &Program| Helper::new(program, self.rules.helper_options(), cancel);
        Ok(Box::new(Trial {
            programs: self,
            cancel: cancel.clone(),
            oracles: self.oracles.iter().map(|it| start(&it.program)).collect::<Result<_>>()?,
            referee: Referee::new(&self.solution, &self.rules, cancel)?,
            tracer: self.traced.as_ref().map(start).transpose()?,
            no_answer: Spool::new()?,
            crowded,
            lone_rulings: 0,
        }))
    }

    fn time_start_up(&self, tiny: &[u8], cancel: &Cancel) -> Result<Duration> {
        let Some(program) = self.brute() else { return Ok(Duration::ZERO) };
        let mut brute = Helper::new(program, self.rules.helper_options(), cancel)?;
        let tiny = Spool::holding(tiny)?;
        if program.launch.host.is_some() {
            // A host does not charge the whole of its first run.
            _ = brute.produce(Some(tiny.path()), &[]);
        }
        match brute.produce(Some(tiny.path()), &[]) {
            Ok(()) => Ok(brute.usage.wall),
            // The search reports a crash, with its seed.
            Err(Error::Failed(_)) if !brute.was_too_much => Ok(Duration::ZERO),
            Err(error) => Err(error.during("on a tiny input")),
        }
    }
}
