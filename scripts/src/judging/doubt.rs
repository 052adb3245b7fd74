//! Whether an oracle's answer to one input can be believed, before it is held against a solution.

use std::time::Duration;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::scratch::Spool;
use crate::judging::checked::{CheckedBuild, Excuse};
use crate::judging::rules::{Judging, Rules};
use crate::judging::setup::Setup;
use crate::judging::verdict::cause::Cause;
use crate::programs::Program;
use crate::programs::helper::{Helper, HelperOptions};
use crate::shape::{Cap, Extent, Shape};
use crate::source::language::Language;
use crate::source::scan::constants;

/// The last sizes at which 2^n, 3^n, n! and 2^(n*m) fit 32 bits. A brute is slowest just there.
const CAPS: [Cap; 6] = [
    Cap::Sizes(30),
    Cap::Sizes(19),
    Cap::Sizes(12),
    Cap::Sizes(7),
    Cap::Sizes(5),
    Cap::Integers(30),
];
/// A smaller input is far slower if it takes this many times as long, and this much more.
const SLOWER: (u32, Duration) = (5, Duration::from_millis(100));
/// The same, for the time that the checked build gets.
const CHECKED: (u32, Duration) = (10, Duration::from_secs(2));
/// A fault that shows on one of these seeds is not due to size.
const TINY_SEEDS: u64 = 12;

pub struct Doubt {
    oracle: Program,
    checked: Option<CheckedBuild>,
    shape: Option<Shape>,
    /// The bound of one of its loops may wrap around, and no check would say so.
    may_skip_its_work: bool,
    rules: Rules,
}

/// The input is past those that the oracle can answer, though it printed something.
pub struct Unsound {
    pub error: Error,
    /// The smaller input on which it was far slower, if that is how it showed.
    pub slow_at: Option<Extent>,
}

impl Doubt {
    pub fn of(setup: &Setup, rules: &Rules, oracle: &Program) -> Result<Doubt> {
        let checked = CheckedBuild::of(setup, oracle)?;
        let may_skip_its_work = match Language::of(&oracle.source) {
            Some(language) if language.wraps_integers => {
                let text = String::from_utf8_lossy(&files::read_text(&oracle.source)?).into_owned();
                constants::has_power(&text) || (checked.is_none() && text.contains("*="))
            }
            language => language.is_none(),
        };
        let shape = setup.shape_in(setup.shape_file().own()).unwrap_or(None);
        let rules = rules.judged_by(Judging::Unchecked).with_helper_limits();
        Ok(Doubt { oracle: oracle.clone(), checked, shape, may_skip_its_work, rules })
    }

    /// The oracle has answered `input` in `time`. A fault that is not due to size is an error.
    pub fn examine(
        &self,
        input: &Spool,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Option<Unsound>> {
        if let Some(unsound) = self.slower_on_less(input, time, cancel)? {
            return Ok(Some(unsound));
        }
        let Some(checked) = &self.checked else { return Ok(None) };
        let time = CHECKED.0 * time + CHECKED.1;
        let fault_on = |input: &Spool, excuse: Excuse| -> Result<Option<Cause>> {
            Ok(checked.fault_on(input, &self.rules, time, excuse, cancel)?.and_then(|it| it.cause))
        };
        'again: loop {
            let excused = checked.excused_lines().len();
            let Some(cause) = fault_on(input, Excuse::Known)? else { return Ok(None) };
            for tiny in self.tiny_inputs() {
                let tiny = Spool::holding(&tiny)?;
                match fault_on(&tiny, Excuse::Known)? {
                    // Tiny values overflow in a product only by being multiplied again and again, as in a hash.
                    Some(own) if own.wrapped_operator() == Some('*') => {
                        fault_on(&tiny, Excuse::RightOutput)?;
                        continue 'again;
                    }
                    Some(own) if own.is_like(&cause) => return Err(self.stopped_by(&cause)),
                    _ => {}
                }
            }
            // Otherwise another worker has just excused a line, which may be this one.
            if checked.excused_lines().len() == excused {
                return Ok(Some(Unsound { error: self.stopped_by(&cause), slow_at: None }));
            }
        }
    }

    /// An oracle that prints nothing on any small input has not been written yet.
    pub fn refuse_if_silent(&self, cancel: &Cancel) -> Result<()> {
        let Some(shape) = &self.shape else { return Ok(()) };
        let mut oracle = self.start(CHECKED.1, cancel)?;
        for seed in (1..=TINY_SEEDS).map(|number| number * number) {
            match oracle.produce(Some(Spool::holding(&shape.small(seed, 0)?.text)?.path()), &[]) {
                Ok(()) if oracle.output().size()? == 0 => {}
                Ok(()) | Err(Error::Failed(_)) => return Ok(()),
                Err(stopped) => return Err(stopped),
            }
        }
        let noun = self.oracle.role.duties().noun;
        let cause = format!("the {noun} prints nothing on any small input");
        Err(Error::new(cause, format!("Write a {noun} for this problem.")).at(&self.oracle.source))
    }

    fn start(&self, time: Duration, cancel: &Cancel) -> Result<Helper> {
        Helper::new(&self.oracle, HelperOptions { time, ..self.rules.helper_options() }, cancel)
    }

    fn tiny_inputs(&self) -> Vec<Vec<u8>> {
        let Some(shape) = &self.shape else { return Vec::new() };
        (1..=TINY_SEEDS).filter_map(|seed| Some(shape.small(seed, 0).ok()?.text)).collect()
    }

    fn stopped_by(&self, cause: &Cause) -> Error {
        let noun = self.oracle.role.duties().noun;
        let place =
            cause.place().map(|it| format!(" at {}:{}", it.file, it.line)).unwrap_or_default();
        let what = match cause {
            Cause::Caught { what, .. } => what,
            Cause::Panicked(panic) => &panic.message,
            _ => "it reads memory that it never set",
        };
        let next = format!("Fix the {noun}; this says nothing about the solution.");
        let error = Error::new(format!("the {noun} fails a check{place}: {what}"), next);
        match cause.wrapped_operator() {
            Some(_) => {
                error.or_try("If it is meant to wrap around, use wrapping_mul or an unsigned type.")
            }
            None => error,
        }
        .at(&self.oracle.source)
    }

    /// A loop up to `1 << n` ends at once when that wraps, so the oracle is slower on a smaller input.
    fn slower_on_less(
        &self,
        input: &Spool,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Option<Unsound>> {
        let shape = match &self.shape {
            Some(shape) if self.may_skip_its_work => shape,
            _ => return Ok(None),
        };
        let Ok(tape) = shape.read(&input.bytes()?) else { return Ok(None) };
        let mut oracle = self.start(SLOWER.0 * time + SLOWER.1, cancel)?;
        for cap in CAPS {
            let Some(smaller) = shape.capped(&tape, cap) else { continue };
            match oracle.produce(Some(Spool::holding(&smaller.text)?.path()), &[]) {
                Err(Error::Failed(_)) if oracle.was_too_much => {}
                Ok(()) | Err(Error::Failed(_)) => continue,
                Err(stopped) => return Err(stopped),
            }
            let mut slow_at = shape.extent(&smaller.tape);
            for (most, slot) in slow_at.slots.iter_mut().zip(&shape.slots) {
                if !cap.binds(slot) {
                    *most = 0;
                }
            }
            let noun = self.oracle.role.duties().noun;
            let cause = format!(
                "the {noun} answers this input at once, though a smaller one is too much for it"
            );
            let next = "A bound such as 1 << n may have wrapped around. Give it smaller inputs.";
            let error = Error::new(cause, next).at(&self.oracle.source);
            return Ok(Some(Unsound { error, slow_at: Some(slow_at) }));
        }
        Ok(None)
    }
}
