//! Judging one solution on one input.

use std::sync::RwLock;

use crate::base::cancel::Cancel;
use crate::base::error::{Context, Error, Result};
use crate::base::os::{self, Runner};
use crate::base::scratch::Spool;
use crate::judging::compare::excerpt::Excerpt;
use crate::judging::compare::output_range::first_stray;
use crate::judging::compare::{Comparison, compare, nearest_passing};
use crate::judging::interactive;
use crate::judging::limits::Limits;
use crate::judging::rules::{Judging, Rules};
use crate::judging::verdict::Verdict;
use crate::judging::verdict::cause::{Cause, Hint, Part};
use crate::judging::verdict::clues;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::helper::Helper;
use crate::programs::{Program, channels};
use crate::repo::role::Role;

pub struct Referee {
    rules: Rules,
    cancel: Cancel,
    program: Program,
    limits: Limits,
    solution: Runner,
    checker: Option<Helper>,
}

impl Referee {
    pub fn new(program: &Program, rules: &Rules, cancel: &Cancel) -> Result<Referee> {
        let start = |checker: &Program| Helper::new(checker, rules.helper_options(), cancel);
        let limits = rules.limits.for_program(program);
        let launch = program.launch_within(rules.limits.memory);
        Ok(Referee {
            rules: rules.clone(),
            cancel: cancel.clone(),
            program: program.clone(),
            limits,
            solution: Runner::new(&launch, limits.caps(), cancel)?,
            checker: rules.judging.checker().map(start).transpose()?,
        })
    }

    /// The `rules` may have another time limit, or leave the output unchecked. No program starts anew.
    pub fn switch_to(&mut self, rules: Rules) {
        self.limits = rules.limits.for_program(&self.program);
        self.solution.set_times(self.limits.caps());
        self.rules = rules;
    }

    pub fn judge(&mut self, input: &Spool, answer: &Spool) -> Result<Outcome> {
        let mut outcome = self.run_once(input, answer)?;
        if self.rules.showing.everything {
            outcome.keep_whole(Part::Input, input)?;
            if answer.size()? > 0 && outcome.verdict() != Verdict::Accepted {
                outcome.keep_whole(Part::Answer, answer)?;
            }
        }
        if !outcome.passed() {
            self.program.check_still_built()?;
            self.explain_failure([input, answer], &mut outcome)?;
            outcome.evidence.insert(0, Excerpt::start(Part::Input, input, 20)?);
            outcome.hints.extend(clues::flaw_in(Part::Input, input)?);
            if let Judging::Compared(_) = self.rules.judging {
                outcome.hints.extend(clues::flaw_in(Part::Answer, answer)?);
            }
            if let Some(Cause::Differs(_)) = outcome.cause {
                outcome.hints.extend(self.rules.package.clone());
            }
        }
        Ok(outcome)
    }

    /// What the solution printed in its last run.
    pub fn output(&self) -> &Spool {
        &self.solution.stdout
    }

    pub fn stderr(&self) -> Result<String> {
        const MOST_BYTES: u64 = 4 << 20;
        let bytes = self.solution.with_users_paths(&self.solution.stderr.tail(MOST_BYTES)?);
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Whether the checker accepts the last output, if this is its ANSWER. Nothing, if it fails.
    pub fn ruling_with(&mut self, input: &Spool, answer: &[u8]) -> Result<Option<bool>> {
        let Some(checker) = &mut self.checker else { return Ok(None) };
        match checker.check([input, &self.solution.stdout, &Spool::holding(answer)?]) {
            Err(Error::Failed(_)) => Ok(None),
            ruling => Ok(Some(ruling?.is_none())),
        }
    }

    /// Whether the checker ran out of time or memory in its last run.
    pub fn was_too_much_for_checker(&self) -> bool {
        self.rules.judging.checker().is_some()
            && self.checker.as_ref().is_some_and(|checker| checker.was_too_much)
    }

    /// A full stack and a bad pointer end alike, and a full stack has also filled the memory. Only
    /// the stack's fault goes away, or comes later, when the run is repeated with a larger one.
    pub fn explain_failure(
        &self,
        [input, answer]: [&Spool; 2],
        outcome: &mut Outcome,
    ) -> Result<()> {
        const CLEARLY_MORE: u64 = 4 << 20;
        let limits = self.rules.limits;
        let peak = outcome.usage.peak_bytes;
        let is_unexplained =
            matches!(outcome.cause, Some(Cause::Crashed { .. } | Cause::OverMemory { .. }));
        if is_unexplained && outcome.ending.is_memory_fault() && peak > limits.stack / 2 {
            let mut roomier = self.rules.clone();
            roomier.limits.stack *= 2;
            let again =
                Referee::new(&self.program, &roomier, &self.cancel)?.run_once(input, answer)?;
            if !again.ending.is_memory_fault() || again.usage.peak_bytes > peak + CLEARLY_MORE {
                outcome.cause = Some(Cause::StackOverflow);
            }
        }
        let may_be_stack =
            outcome.ending.is_memory_fault() || outcome.cause == Some(Cause::StackOverflow);
        if may_be_stack && os::largest_stack() < limits.stack {
            outcome.hints.push(Hint::SmallStack { bytes: os::largest_stack() });
        }
        if let (Some(Cause::OverTime { .. }), true) = (&outcome.cause, self.program.has_faster_tool)
            && clues::is_large(input)?
        {
            outcome.hints.push(Hint::TryPyPy);
        }
        if self.program.role == Role::Solution && !self.rules.judging.is_interactive() {
            outcome.hints.extend(clues::unnamed_files(&self.program, &self.rules.channels));
        }
        Ok(())
    }

    fn run_once(&mut self, input: &Spool, answer: &Spool) -> Result<Outcome> {
        let Judging::Interactive { interactor, .. } = &self.rules.judging else {
            return self.judge_output(input, answer);
        };
        let log = Spool::new()?;
        let files = [input, &log, answer];
        let mut outcome =
            interactive::judge(&self.program, interactor, &self.rules, files, &self.cancel)?;
        if let (true, Some(checker)) = (outcome.passed(), &mut self.checker) {
            outcome.cause = checker.check([input, &log, answer])?.map(Cause::Rejected);
        }
        Ok(outcome)
    }

    fn judge_output(&mut self, input: &Spool, answer: &Spool) -> Result<Outcome> {
        let wanted = &self.rules.channels;
        let role = self.program.role;
        let run = channels::run(&mut self.solution, role, wanted, Some(input.path()), &[])?;
        let output = &self.solution.stdout;
        let limits = self.limits;
        let judging = &self.rules.judging;
        let stderr = if run.succeeded() { String::new() } else { self.solution.stderr_tail()? };
        let has_one_answer = run.timed_out && matches!(judging, Judging::Compared(_));
        let answer_bytes = has_one_answer.then(|| answer.size()).transpose()?;
        let mut outcome = Outcome::new(limits.fault_in(&run, &stderr, answer_bytes), &run, limits);
        match (judging, &mut self.checker) {
            _ if !outcome.passed() => {}
            (Judging::Compared(comparison), _) => {
                compare_into(&mut outcome, answer, output, *comparison)?
            }
            (Judging::Checked(_), Some(checker)) => {
                outcome.cause = checker.check([input, output, answer])?.map(Cause::Rejected);
            }
            _ => outcome.unchecked = true,
        }
        if let Some(range) = self.rules.output_range.or(self.rules.learnt_range)
            && role == Role::Solution
            && outcome.passed()
        {
            let stray = first_stray(output.reader(), range).cannot("read", output.path())?;
            let is_stated = self.rules.output_range.is_some();
            outcome.cause =
                stray.map(if is_stated { Cause::OutOfRange } else { Cause::UnlikeAnswers });
            outcome.unchecked &= outcome.passed();
        }
        let is_shown = outcome.unchecked || !outcome.passed();
        let wants_file = wanted.output.file().is_some();
        if is_shown && wants_file && !channels::has_output_file(&self.solution, wanted) {
            outcome.hints.push(Hint::NoOutputFile(wanted.clone()));
        }
        if self.rules.showing.everything {
            outcome.keep_whole(Part::Output, output)?;
            outcome.keep_whole(Part::Stderr, &self.solution.stderr)?;
        }
        if outcome.evidence.is_empty() && is_shown {
            let most_lines = if outcome.unchecked { 20 } else { 5 };
            if judging.needs_answers() || answer.size()? > 0 {
                outcome.evidence.push(Excerpt::start(Part::Answer, answer, most_lines)?);
            }
            outcome.evidence.push(Excerpt::start(Part::Output, output, most_lines)?);
        }
        if !outcome.passed() {
            outcome.quote_stderr(&self.solution)?;
        }
        Ok(outcome)
    }
}

fn compare_into(
    outcome: &mut Outcome,
    answer: &Spool,
    output: &Spool,
    comparison: Comparison,
) -> Result<()> {
    let wanted = || answer.reader();
    let got = || output.reader();
    let Some(found) = compare(wanted, got, comparison).cannot("read", answer.path())? else {
        return Ok(());
    };

    outcome.evidence.push(Excerpt::around(Part::Answer, answer, found.in_answer)?);
    outcome.evidence.push(Excerpt::around(Part::Output, output, found.in_output)?);
    outcome.cause = Some(Cause::Differs(Box::new(found)));
    let looser = nearest_passing(wanted, got, comparison).cannot("read", answer.path())?;
    outcome.hints.extend(looser.map(|looser| Hint::Looser(comparison, looser)));
    Ok(())
}

static MACHINE: RwLock<()> = RwLock::new(());

/// Does `work`, but not while a near miss is run alone.
pub fn beside_others<T>(work: impl FnOnce() -> T) -> T {
    let _shared = MACHINE.read();
    work()
}

/// Runs `attempt` beside other workers' attempts, and once more alone if it is a near miss.
pub fn retry_near_miss_alone(
    crowded: bool,
    mut attempt: impl FnMut() -> Result<Outcome>,
) -> Result<Outcome> {
    let outcome = beside_others(&mut attempt)?;
    if !(crowded && outcome.near_miss) {
        return Ok(outcome);
    }
    let _alone = MACHINE.write();
    attempt()
}
