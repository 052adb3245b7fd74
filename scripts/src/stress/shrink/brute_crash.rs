//! Whether a brute crashed because an input was too large for it, or because it is wrong.

use std::time::Duration;

use super::driver::{Driver, Goal};
use super::structure;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::inputs::maker::Maker;
use crate::shape::{Draft, SeedScale};
use crate::stress::run::tester::{Doubting, Stage, Subject, Tested};

const SHRINKING_TIME: Duration = Duration::from_secs(2);
/// Any brute must answer these.
const TINY_SEEDS: u64 = 8;
const SEEDS: u64 = 2000;
const LARGER_INPUTS: usize = 8;

/// Size is the cause if the brute answers tiny inputs, and none that is as large as the smallest
/// one on which it crashes. Otherwise the crash is returned.
pub fn excuse_crash(
    subject: &dyn Subject,
    input: &[u8],
    crash: Error,
    cancel: &Cancel,
) -> Result<()> {
    let source = subject.source();
    let Some(shape) = source.generating_shape() else { return Err(crash) };
    let brief = cancel.after(SHRINKING_TIME);
    let mut driver = Driver::new(subject.start(false, &brief)?, Goal::BruteCrash, &brief);
    _ = structure::shrink(source, input, &mut driver);
    let smallest = driver.best.as_ref().map_or(input, |best| &best.input);
    let Ok(crashing) = shape.read(smallest) else { return Err(crash) };

    let mut maker = Maker::new(source, cancel)?;
    let mut tester = subject.start(false, cancel)?;
    let mut larger_tried = 0;
    // That a crash needs a large number is evidence in itself.
    for seed in (1..=SEEDS).filter(|&seed| !SeedScale::of(seed).large_values) {
        let Draft { text, tape } = shape.small(seed, 0)?;
        let is_larger = shape.covers(&tape, &crashing);
        if seed > TINY_SEEDS && (!is_larger || larger_tried >= LARGER_INPUTS) {
            continue;
        }
        let Some(offered) = maker.offer(&text)? else { continue };
        larger_tried += usize::from(is_larger);
        let doubting = if is_larger { Doubting::Always } else { Doubting::Never };
        match tester.test_at(offered, Stage { doubting, ..Stage::FULL })? {
            Tested::Judged(_) if is_larger => {
                return Err(crash.during("though it answers larger inputs"));
            }
            Tested::Unanswered(_) if seed <= TINY_SEEDS => return Err(crash),
            _ => {}
        }
    }
    Ok(())
}
