//! Collecting what a shape's varied inputs are made from.

use std::path::Path;
use std::time::{Duration, Instant};

use testkit::Rng;

use super::input_source::{InputSource, fitted};
use super::maker::Maker;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::scratch::Spool;
use crate::judging::setup::Setup;
use crate::repo::cases;
use crate::repo::group::Group;
use crate::shape::{Family, Guidance, Shape};
use crate::source::scan::constants;

const MOST_PARENTS: usize = 32;
const LARGEST_PARENT_BYTES: u64 = 4 << 10;
/// A validator that accepts this many inputs in a row needs no parents.
const EASY_TRIES: u64 = 6;
/// The tries when some input is known to be valid, and when none is.
const USUAL_TRIES: u64 = 100;
const MOST_TRIES: u64 = 3000;

/// The constants of the solution and the `brute`, and the small stored cases, samples first.
pub fn collect(setup: &Setup, shape: &Shape, brute: Option<&Path>) -> Result<Guidance> {
    let mut text = setup.submission.text.clone();
    text.extend(brute.and_then(|path| files::read(path).ok()).unwrap_or_default());
    // A ready executable has no constants to read.
    let text = if text.contains(&0) { "".into() } else { String::from_utf8_lossy(&text) };
    let mut guidance = Guidance {
        numbers: constants::numbers_in(&text),
        words: constants::words_in(&text),
        ..Guidance::default()
    };
    let mut stored = cases::of(&setup.target, false)?;
    // Saving a failure must not change the input that its name stands for.
    stored.retain(|case| !case.is_found_by_stress() && case.group() != Some(Group::Stress));
    stored
        .retain(|case| case.input.metadata().is_ok_and(|file| file.len() <= LARGEST_PARENT_BYTES));
    stored.sort_by_key(|case| case.group() != Some(Group::Sample));
    for case in stored.iter().take(MOST_PARENTS) {
        let text = fitted(shape, Spool::stored(&case.input, false)?.bytes()?);
        guidance.parents.extend(text.and_then(|text| shape.read(&text)));
    }
    Ok(guidance)
}

/// Adds inputs that the validator accepts, for others to be grown from. Returns how many it rejected.
pub fn add_accepted(
    source: &InputSource,
    guidance: &mut Guidance,
    time: Option<Duration>,
    cancel: &Cancel,
) -> Result<u64> {
    let (Some(shape), Some(_)) = (source.generating_shape(), &source.validator) else {
        return Ok(0);
    };
    let started = Instant::now();
    let mut maker = Maker::new(source, cancel)?;
    let mut rng = Rng::from_seed(0);
    let small = Guidance { size: None, ..guidance.clone() };
    let parents = &mut guidance.parents;
    for tries in 0..MOST_TRIES {
        let share = if parents.is_empty() { 1 } else { 4 };
        let is_late = time.is_some_and(|time| started.elapsed() > time / share);
        let is_easy = tries >= EASY_TRIES && maker.rejected == 0;
        let has_enough =
            parents.len() >= MOST_PARENTS || (tries >= USUAL_TRIES && !parents.is_empty());
        if is_late || is_easy || has_enough {
            break;
        }
        let families =
            [Family::Seed, Family::Related, Family::Special, Family::Corner, Family::Related];
        let draft = match rng.pick(&families) {
            _ if tries % 2 == 1 && !parents.is_empty() => {
                shape.changed(&rng.pick(parents), &mut rng, &small)
            }
            family => shape.varied(family, tries + 1, 0, &small),
        };
        let Some(draft) = draft.filter(|draft| !parents.contains(&draft.tape)) else { continue };
        if maker.offer(&draft.text)?.is_some() {
            parents.push(draft.tape);
        }
    }
    if parents.is_empty() {
        let cause = format!("the validator rejects {} of its inputs in a row", maker.rejected);
        let next =
            "Add a sample, from which others can be grown. Or make the shape say more of the rule.";
        return Err(Error::new(cause, next).at(&shape.origin));
    }
    Ok(maker.rejected)
}
