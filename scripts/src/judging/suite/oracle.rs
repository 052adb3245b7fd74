//! Whether a program has earned the right to give answers.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::base::scratch::Spool;
use crate::judging::doubt::Doubt;
use crate::judging::referee::Referee;
use crate::judging::rules::Rules;
use crate::judging::setup::Setup;
use crate::judging::suite;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::repo::cases::{self, Case};
use crate::repo::group::Group;
use crate::repo::helper_file::HelperFile;

const SMALL_INPUT_BYTES: u64 = 1 << 10;
const GLANCE_TIME: Duration = Duration::from_secs(1);

pub struct Distrust {
    pub source: PathBuf,
    pub noun: &'static str,
    pub ground: Ground,
}

pub enum Ground {
    /// It solves the template's toy problem.
    Template,
    FailsCase(String, Box<Outcome>),
    /// Its own answer does not pass: it differs from run to run, or the checker rejects it.
    FailsItself(Box<Outcome>),
}

pub struct Oracle<'a> {
    setup: &'a Setup<'a>,
    rules: &'a Rules,
    program: &'a Program,
    file: HelperFile,
    /// Samples first, and then from the smallest input up.
    cases: Vec<Case>,
}

impl<'a> Oracle<'a> {
    pub fn new(setup: &'a Setup, rules: &'a Rules, program: &'a Program) -> Result<Oracle<'a>> {
        let mut cases = cases::of(&setup.target, false)?;
        cases.retain(|case| case.answer.is_some());
        cases.sort_by_cached_key(|case| (case.group() != Some(Group::Sample), input_bytes(case)));
        let file = HelperFile::at(&setup.target, &program.source);
        Ok(Oracle { setup, rules, program, file, cases })
    }

    /// Leaves out a group whose answers are about to be replaced.
    pub fn without(mut self, group: Group) -> Oracle<'a> {
        self.cases.retain(|case| case.group() != Some(group));
        self
    }

    /// A quick try of the stored cases, which is enough before a search.
    pub fn glance(&self) -> Result<Option<Distrust>> {
        let brief = self.rules.with_brief_time();
        self.try_cases(&brief, &mut self.cases.clone(), 2, Some(GLANCE_TIME))
    }

    /// What must hold before an answer is stored: it is not the template, and it passes the stored
    /// cases that it can finish. The slow ones share one helper's time.
    pub fn examine(&self) -> Result<Option<Distrust>> {
        if self.file.own().is_none() {
            return Ok(Some(self.distrust(Ground::Template)));
        }
        let mut open = self.cases.clone();
        if let Some(distrust) = self.try_cases(&self.rules.with_brief_time(), &mut open, 8, None)? {
            return Ok(Some(distrust));
        }
        let patient = self.rules.with_helper_limits();
        self.try_cases(&patient, &mut open, usize::MAX, Some(self.rules.helper_time))
    }

    /// Whether its answer to one input can be believed. One that is `to_be_stored` needs more.
    pub fn vouch_for(
        &self,
        case: Option<&(Spool, Spool)>,
        to_be_stored: bool,
    ) -> Result<Option<Distrust>> {
        if (to_be_stored || self.file.is_leftover())
            && let Some(distrust) = self.examine()?
        {
            return Ok(Some(distrust));
        }
        let Some((input, answer)) = case else { return Ok(None) };
        let patient = self.rules.with_helper_limits();
        let outcome = Referee::new(self.program, &patient, &self.setup.workers.cancel)?
            .judge(input, answer)?;
        let is_wrong = !outcome.passed() && !outcome.verdict().is_for_resources();
        Ok(is_wrong.then(|| self.distrust(Ground::FailsItself(Box::new(outcome)))))
    }

    /// Leaves in `open` the cases that it did not finish. It gives up after `patience` of those in
    /// a row, or after `time`.
    fn try_cases(
        &self,
        rules: &Rules,
        open: &mut Vec<Case>,
        patience: usize,
        time: Option<Duration>,
    ) -> Result<Option<Distrust>> {
        let mut workers = self.setup.workers.clone();
        if let Some(time) = time {
            workers.cancel = workers.cancel.after(time);
        }
        let mut unfinished = Vec::new();
        let mut tried = 0;
        let mut in_a_row = 0;
        let mut wrong = None;
        let ran = suite::run(self.program, rules, open, &workers, |case, outcome| {
            tried += 1;
            in_a_row = if outcome.verdict().is_for_resources() { in_a_row + 1 } else { 0 };
            if in_a_row > 0 {
                unfinished.push(case.clone());
            } else if !outcome.passed() && !self.is_excused(case, &outcome)? {
                wrong =
                    Some(self.distrust(Ground::FailsCase(case.name.clone(), Box::new(outcome))));
            }
            let is_done = wrong.is_some() || in_a_row >= patience;
            Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        match ran {
            Err(Error::OutOfTime) => {}
            other => other?,
        }
        open.splice(..tried, unfinished);
        Ok(wrong)
    }

    /// Samples aside, a crash may only show that the input is too large for a brute or, if the
    /// solution crashes too, that it is malformed. A wrong answer may show the first of these too.
    fn is_excused(&self, case: &Case, outcome: &Outcome) -> Result<bool> {
        if outcome.verdict() == Verdict::WrongAnswer && self.setup.shape_file().own().is_some() {
            let input = case.open(self.rules.raw)?.0;
            let doubt = Doubt::of(self.setup, self.rules, self.program)?;
            let unsound = doubt.examine(&input, outcome.usage.cpu, &self.setup.workers.cancel)?;
            return Ok(unsound.is_some());
        }
        if outcome.verdict() != Verdict::RuntimeError || case.group() == Some(Group::Sample) {
            return Ok(false);
        }
        if input_bytes(case) > SMALL_INPUT_BYTES {
            return Ok(true);
        }
        let Ok(solution) = self.setup.solution()? else { return Ok(false) };
        let only = std::slice::from_ref(case);
        let failure = suite::first_failure(&solution, self.rules, only, self.setup.workers)?;
        Ok(failure.is_some_and(|(_, outcome)| outcome.verdict() == Verdict::RuntimeError))
    }

    fn distrust(&self, ground: Ground) -> Distrust {
        let noun = self.program.role.duties().noun;
        Distrust { source: self.program.source.clone(), noun, ground }
    }
}

fn input_bytes(case: &Case) -> u64 {
    case.input.metadata().map_or(0, |file| file.len())
}
