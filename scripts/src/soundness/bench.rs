//! Timing several programs on the same cases, taking turns so that noise falls on all alike.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::base::error::Result;
use crate::base::parallel::Workers;
use crate::base::scratch::Spool;
use crate::inputs::input_source::InputSource;
use crate::inputs::maker::Maker;
use crate::judging::rules::{Judging, Rules};
use crate::judging::setup::Setup;
use crate::judging::suite;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::programs::helper::Helper;
use crate::repo::cases::Case;
use crate::repo::role::Role;
use crate::source::language::RUST;
use crate::source::submission::Submission;

#[derive(Default)]
pub struct Timing {
    /// Each round's CPU time over all the cases, in rising order.
    rounds: Vec<Duration>,
    pub peak_bytes: u64,
    /// The case that ended this program's turns, or on which the solution broke its own limits.
    pub failure: Option<(String, Outcome)>,
}

impl Timing {
    pub fn median(&self) -> Option<Duration> {
        self.rounds.get(self.rounds.len() / 2).copied()
    }

    /// The range of the middle half of the rounds.
    pub fn spread(&self) -> Duration {
        let quarter = self.rounds.len() / 4;
        let middle = &self.rounds[quarter..self.rounds.len() - quarter];
        middle.first().zip(middle.last()).map_or(Duration::ZERO, |(low, high)| *high - *low)
    }

    /// Whether it failed for a reason other than being too slow or too large.
    pub fn disagrees(&self) -> bool {
        self.failure.as_ref().is_some_and(|(_, outcome)| !outcome.verdict().is_for_resources())
    }

    /// Runs one round. Unless `judged`, a wrong output is timed like a right one.
    fn add_round(
        &mut self,
        program: &Program,
        rules: &Rules,
        cases: &[Case],
        judged: bool,
        workers: &Workers,
    ) -> Result<()> {
        if self.failure.is_some() {
            return Ok(());
        }
        let mut total = Duration::ZERO;
        suite::run(program, rules, cases, &workers.only_one(), |case, outcome| {
            total += outcome.usage.cpu;
            self.peak_bytes = self.peak_bytes.max(outcome.usage.peak_bytes);
            if judged && !outcome.passed() {
                self.failure = Some((case.name.clone(), outcome));
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        self.rounds.push(total);
        if self.failure.is_some() {
            self.rounds.clear();
        }
        self.rounds.sort();
        Ok(())
    }
}

/// Each program's timing, then what an empty program takes on the same inputs.
/// `progress` hears each round and program.
pub fn measure(
    setup: &Setup,
    programs: &[Program],
    cases: &[Case],
    rounds: u64,
    progress: impl Fn(u64, &Program),
) -> Result<(Vec<Timing>, Duration)> {
    let strict = setup.rules()?;
    let rules = strict.with_helper_limits();
    let unjudged = rules.judged_by(Judging::Unchecked);
    let empty = empty_program(setup);
    let mut start_up = Timing::default();
    let mut timings: Vec<Timing> = programs.iter().map(|_| Timing::default()).collect();
    for round in 1..=rounds {
        for (program, timing) in programs.iter().zip(&mut timings) {
            progress(round, program);
            timing.add_round(program, &rules, cases, true, setup.workers)?;
        }
        if let Some(empty) = &empty {
            start_up.add_round(empty, &unjudged, cases, false, setup.workers)?;
        }
    }
    // Every program is timed in a helper's room, but the solution is judged as `test` judges it.
    if timings[0].failure.is_none() {
        let failure =
            suite::first_failure(&programs[0], &strict, cases, &setup.workers.only_one())?;
        timings[0].failure = failure.map(|(case, outcome)| (case.name, outcome));
    }
    Ok((timings, start_up.median().unwrap_or_default()))
}

/// Without rustc there is none, and the other times still stand.
fn empty_program(setup: &Setup) -> Option<Program> {
    let text = b"fn main() {}".to_vec();
    let empty = Submission::alone("empty.rs".as_ref(), Some(RUST), text);
    setup.builder.require(&empty, Role::Solution, setup.helper_build()).ok()
}

/// A generated input with the solution's output as its answer, and the two files, which must
/// outlive the case.
pub fn generated_case(
    setup: &Setup,
    solution: &Program,
    seed: u64,
    arguments: &[OsString],
) -> Result<(Case, [Spool; 2])> {
    let rules = setup.rules()?;
    let cancel = &setup.workers.cancel;
    let source = InputSource { validator: None, ..InputSource::of(setup, arguments)? };
    let input = Maker::new(&source, cancel)?.seeded(seed)?.copy()?;
    let mut solution = Helper::new(solution, rules.helper_options(), cancel)?;
    if !rules.judging.is_interactive() {
        solution.produce(Some(input.path()), &[])?;
    }
    let answer = solution.output().copy()?;
    let case = Case {
        name: format!("seed {seed}"),
        input: input.path().into(),
        answer: Some(answer.path().into()),
        limits_only: false,
        checks: Default::default(),
    };
    Ok((case, [input, answer]))
}
