//! Whether a failure comes every time.

use std::time::Duration;

use super::run::programs::Programs;
use super::run::tester::Counterexample;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::judging::referee::Referee;
use crate::judging::verdict::cause::Hint;

/// The runs and the time for noticing that it does not, and then for counting how often it does.
const STAGES: [(u64, Duration); 2] =
    [(6, Duration::from_millis(300)), (1000, Duration::from_secs(2))];

/// Nothing, if it failed in every run.
pub fn failure_rate(
    programs: &Programs,
    found: &Counterexample,
    cancel: &Cancel,
) -> Result<Option<Hint>> {
    if programs.checked.is_some() {
        return Ok(None);
    }
    let (input, answer) = found.open()?;
    let rules = &programs.rules;
    let rules = if found.answer.is_some() { rules } else { &rules.on_limits_alone() };
    let mut failures = 1;
    let mut runs = 1;
    for (most_runs, time) in STAGES {
        let mut referee = Referee::new(&programs.solution, rules, &cancel.after(time))?;
        while runs < most_runs {
            match referee.judge(&input, &answer) {
                Err(Error::OutOfTime | Error::Interrupted) => break,
                outcome => failures += u64::from(!outcome?.passed()),
            }
            runs += 1;
        }
        if failures == runs {
            return Ok(None);
        }
    }
    Ok(Some(Hint::Flaky { failures, runs }))
}
