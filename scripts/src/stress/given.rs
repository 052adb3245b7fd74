//! Finding the failure in an input that the user gives.

use std::time::Duration;

use super::run::programs::Programs;
use super::run::tester::{Counterexample, Judged, Stage, Subject};
use super::shrink;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::scratch::Spool;
use crate::inputs::candidate::Origin;
use crate::judging::referee::Referee;

/// A failure on the input or, if the brute cannot answer that, on a part of it.
/// The `answer` that is stored for it is the last resort.
pub fn failure_within(
    programs: &Programs,
    input: &Spool,
    answer: Option<&Spool>,
    time: Duration,
    cancel: &Cancel,
) -> Result<Option<Counterexample>> {
    let failure = |programs: &Programs| -> Result<Option<Counterexample>> {
        programs
            .start(false, cancel)?
            .test_at(input, Stage::FULL)?
            .judged()?
            .failure(Origin::Given, input)
    };
    if let Some(crash) = failure(&programs.without_brute())? {
        return Ok(Some(crash));
    }
    match failure(programs) {
        Err(Error::Failed(_)) => {}
        answered => return answered,
    }
    if let Some(part) = shrink::failing_part(programs, &input.bytes()?, &cancel.after(time))? {
        return Ok(Some(part));
    }
    let Some(answer) = answer else {
        let patient = Programs { brute_time: programs.rules.helper_time, ..programs.clone() };
        let occasion = "on the whole input, and no part of it fails";
        return failure(&patient).map_err(|error| error.during(occasion));
    };
    let outcome =
        Referee::new(&programs.solution, &programs.rules, cancel)?.judge(input, answer)?;
    Judged::new(outcome, Some(answer.bytes()?)).failure(Origin::Given, input)
}
