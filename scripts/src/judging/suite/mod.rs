//! Judging one solution on the stored cases.

pub mod checking;
pub mod last_results;
pub mod oracle;
pub mod overflow;

use std::ops::ControlFlow;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::invocation::command_line;
use crate::base::parallel::Workers;
use crate::judging::referee::{Referee, retry_near_miss_alone};
use crate::judging::rules::Rules;
use crate::judging::setup::Setup;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::repo::cases::{self, Case};
use crate::repo::checks::Checks;

/// The cases that `wanted` names, or all of them. Having none is an error.
pub fn stored_cases(setup: &Setup, wanted: &[String]) -> Result<Vec<Case>> {
    let target = &setup.target;
    let found = cases::of(target, setup.settings.rules.judging.needs_answers())?;
    if found.is_empty() {
        let add = command_line(&["add", &target.name]);
        let next =
            format!("Add one with `{add}`, or name a folder of NAME.in and NAME.out with --data.");
        return Err(Error::new("there are no cases here", next).at(&target.data));
    }
    cases::select(found, wanted)
}

/// Hands each outcome to `take` in the cases' order, until it breaks.
pub fn run(
    solution: &Program,
    rules: &Rules,
    cases: &[Case],
    workers: &Workers,
    take: impl FnMut(&Case, Outcome) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let crowded = workers.count.min(cases.len()) > 1;
    let new_worker = |cancel: &Cancel| {
        let mut usual = Referee::new(solution, rules, cancel)?;
        let cancel = cancel.clone();
        Ok(move |case: &Case| {
            let (input, answer) = case.open(rules.raw)?;
            let other = own_rules(case, rules).map(|own| Referee::new(solution, &own, &cancel));
            let mut other = other.transpose()?;
            let referee = other.as_mut().unwrap_or(&mut usual);
            let mut outcome = retry_near_miss_alone(crowded, || referee.judge(&input, &answer));
            // Such a case is there for its size, and its output is of no interest.
            if let Ok(outcome) = &mut outcome
                && outcome.passed()
                && case.limits_only
                && rules.judging.needs_answers()
            {
                outcome.evidence.clear();
            }
            outcome.map_err(|error| error.during(&format!("on {}", case.name)))
        })
    };
    workers.in_order(cases, new_worker, take)
}

/// Nothing, if they are the usual ones.
fn own_rules(case: &Case, rules: &Rules) -> Option<Rules> {
    let Checks { output_range, learnt_range, .. } = case.checks;
    if !case.limits_only && output_range.or(learnt_range).is_none() {
        return None;
    }
    let own = if case.limits_only { rules.on_limits_alone() } else { rules.clone() };
    Some(Rules { output_range: own.output_range.or(output_range), learnt_range, ..own })
}

pub fn first_failure(
    solution: &Program,
    rules: &Rules,
    cases: &[Case],
    workers: &Workers,
) -> Result<Option<(Case, Outcome)>> {
    find(solution, rules, cases, workers, |_, outcome| !outcome.passed())
}

/// The first case whose outcome is `wanted`.
pub fn find(
    solution: &Program,
    rules: &Rules,
    cases: &[Case],
    workers: &Workers,
    mut wanted: impl FnMut(&Case, &Outcome) -> bool,
) -> Result<Option<(Case, Outcome)>> {
    let mut found = None;
    run(solution, rules, cases, workers, |case, outcome| {
        found = wanted(case, &outcome).then(|| (case.clone(), outcome));
        Ok(if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(found)
}
