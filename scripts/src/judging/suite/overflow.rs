//! The usual build wraps around in silence and crashes with no line, so a failure is tried again with checks on.

use std::time::Duration;

use crate::base::error::Result;
use crate::base::scratch::Spool;
use crate::judging::checked::{CheckedBuild, Excuse};
use crate::judging::referee::Referee;
use crate::judging::rules::Rules;
use crate::judging::setup::Setup;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::cause::{Cause, Hint};
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::programs::builder::{BuildOptions, Profile};
use crate::repo::role::Role;

/// Unoptimised, a longer run may cost more than an optimised build does.
const SHORT_RUN: Duration = Duration::from_millis(15);

/// The solution, if its language has such checks.
pub fn with_checks(setup: &Setup, profile: Profile) -> Result<Option<Program>> {
    if setup.submission.language.is_none_or(|it| it.overflow_checks.is_none()) {
        return Ok(None);
    }
    let options = BuildOptions { profile, ..setup.settings.build };
    let mut checked = setup.builder.build(&setup.submission, Role::Solution, options)?.ok();
    if let Some(checked) = &mut checked {
        checked.launch.environment.clear(); // No backtrace is wanted, and one takes time.
    }
    Ok(checked)
}

pub fn hint(
    setup: &Setup,
    rules: &Rules,
    (input, answer): &(Spool, Spool),
    outcome: &Outcome,
) -> Result<Option<Hint>> {
    let suspect = matches!(outcome.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError);
    if !suspect || setup.settings.build.profile != Profile::Release {
        return Ok(None);
    }
    if outcome.ending.is_memory_fault()
        && let Ok(plain) = setup.solution()?
        && let Some(checked) = CheckedBuild::of(setup, &plain)?
        && checked.sees_more_than_overflow()
    {
        let fault = checked.fault_on(
            input,
            rules,
            rules.limits.wall(),
            Excuse::RightOutput,
            &setup.workers.cancel,
        )?;
        return Ok(fault.and_then(|it| it.cause).map(|cause| Hint::Checked(Box::new(cause))));
    }
    let quick = (outcome.usage.cpu < SHORT_RUN).then_some(Profile::Overflow);
    for profile in quick.into_iter().chain([Profile::Debug]) {
        let Some(checked) = with_checks(setup, profile)? else { break };
        let again = Referee::new(&checked, rules, &setup.workers.cancel)?.judge(input, answer)?;
        match again.cause {
            Some(Cause::Panicked(panic)) => {
                return Ok(panic.is_overflow().then_some(Hint::Overflow(panic)));
            }
            // Unoptimised code needs more time and stack, and may not have got that far.
            _ if again.verdict() == Verdict::RuntimeError || again.verdict().is_for_resources() => {
            }
            _ => break,
        }
    }
    Ok(None)
}
