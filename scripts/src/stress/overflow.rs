//! Running again, with checks for overflow, the inputs that nothing could answer.

use std::time::{Duration, Instant};

use super::coverage::Coverage;
use super::tester::{Counterexample, Origin, Stage, Subject, Tested};
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::inputs::maker::Maker;
use crate::inputs::name::InputName;
use crate::judging::cause::Cause;
use crate::shape::Guidance;

/// For the heaviest inputs first. These many are tried however long they take.
const TIME: Duration = Duration::from_millis(400);
const LEAST_INPUTS: usize = 3;

pub fn find_overflow(
    checked: &dyn Subject,
    coverage: &Coverage,
    guidance: &Guidance,
    cancel: &Cancel,
) -> Result<Option<Counterexample>> {
    let mut maker = Maker::new(checked.source(), cancel)?;
    let mut tester = checked.start(false, cancel)?;
    let mut first_among = |names: &[(u32, InputName)],
                           is_wanted: &dyn Fn(&Counterexample) -> bool|
     -> Result<Option<Counterexample>> {
        let started = Instant::now();
        for (tried, (_, name)) in names.iter().enumerate() {
            if tried >= LEAST_INPUTS && started.elapsed() > TIME {
                break;
            } else if maker.named(*name, guidance)?.is_none() {
                continue;
            }
            let Tested::Judged(judged) = tester.test_at(maker.last(), Stage::Alone)? else {
                continue;
            };
            if let Some(found) =
                judged.failure(Origin::Named(*name), maker.last())?.filter(is_wanted)
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    };
    let is_overflow = |found: &Counterexample| match &found.outcome.cause {
        Some(Cause::Panicked(panic)) => panic.is_overflow(),
        other => matches!(other, Some(Cause::Caught { .. })),
    };
    let Some(found) = first_among(&coverage.alone.heaviest, &is_overflow)? else { return Ok(None) };
    // Where the same line overflows on an input that had the right output, it is meant to, as in a hash.
    let harmless =
        first_among(&coverage.compared.heaviest, &|other| found.is_like(&other.outcome))?;
    Ok(Some(found).filter(|_| harmless.is_none()))
}
