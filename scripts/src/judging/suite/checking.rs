//! Running stored cases that have passed on the solution's checked build.

use std::time::Duration;

use crate::base::error::Result;
use crate::judging::checked::{CheckedBuild, Excuse};
use crate::judging::rules::Rules;
use crate::judging::setup::Setup;
use crate::judging::verdict::outcome::Outcome;
use crate::repo::cases::Case;

/// A checked run is slow, so only so many cases of up to so many bytes get one.
const MOST_SMALL_CASES: usize = 20;
const SMALL_BYTES: u64 = 16 << 10;
const SMALL_TIME: Duration = Duration::from_secs(1);

/// Those that a checked build has found, and the first small ones.
pub fn due<'a>(checked: &CheckedBuild, cases: &'a [Case]) -> Vec<&'a Case> {
    let mut due: Vec<&Case> = cases.iter().filter(|case| case.checks.build).collect();
    if checked.sees_more_than_overflow() {
        let is_small = |case: &&Case| {
            !case.checks.build && case.input.metadata().is_ok_and(|it| it.len() <= SMALL_BYTES)
        };
        due.extend(cases.iter().filter(is_small).take(MOST_SMALL_CASES));
    }
    due
}

pub fn fault_on(
    setup: &Setup,
    checked: &CheckedBuild,
    rules: &Rules,
    case: &Case,
) -> Result<Option<Outcome>> {
    let (excuse, time) = match case.checks.build {
        true => (Excuse::Lines(&case.checks.may_wrap), rules.helper_time),
        false => (Excuse::RightOutput, SMALL_TIME),
    };
    let fault =
        checked.fault_on(&case.open(rules.raw)?.0, rules, time, excuse, &setup.workers.cancel);
    fault.map_err(|error| error.during(&format!("on {}", case.name)))
}

pub fn first_fault(
    setup: &Setup,
    checked: Option<&CheckedBuild>,
    rules: &Rules,
    cases: &[Case],
) -> Result<Option<(Case, Outcome)>> {
    let Some(checked) = checked else { return Ok(None) };
    for case in due(checked, cases) {
        if let Some(outcome) = fault_on(setup, checked, rules, case)? {
            return Ok(Some((case.clone(), outcome)));
        }
    }
    Ok(None)
}
