//! Making one input after another, from a started [`InputSource`].

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use testkit::Rng;

use super::candidate::{Candidate, Origin, Request};
use super::input_source::InputSource;
use super::name::InputName;
use super::plan::Planned;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::scratch::Spool;
use crate::programs::Program;
use crate::programs::helper::Helper;
use crate::shape::{Draft, Extreme, Family, Guidance, Shape};

/// How many of a shape's inputs a validator may reject, for one seed.
const VARIANTS: u64 = 200;

/// In a search, the tries for a new input, and then the steps of growing one from an accepted one.
const FRESH_TRIES: u64 = 2;
const GROWING_STEPS: usize = 4;
/// The validator may be as plain as a brute, so it gets little time on an input of this size.
const LARGE_BYTES: usize = 10_000;
const SHORT_TIME: Duration = Duration::from_millis(700);

/// How programs ask for the time in whole seconds.
const CLOCKS: [&str; 4] = ["time(", "as_secs(", "date +", "currentTimeMillis"];

pub struct Maker {
    source: InputSource,
    generator: Option<Helper>,
    validator: Option<Helper>,
    /// It has failed on an input of twice as many bytes.
    most_bytes: usize,
    /// An extreme input has been too much for it, even with its whole time.
    is_validator_outrun: bool,
    /// How many inputs the validator has rejected.
    pub rejected: u64,
    /// Holds what no generator printed.
    own: Spool,
    /// The last input is the one that the generator printed.
    is_generated: bool,
    extremes_made: HashSet<u128>,
    cancel: Cancel,
}

pub struct Made<'a> {
    pub input: &'a Spool,
    /// A shape with little room has several extremes that are one input.
    pub is_repeat: bool,
}

impl Maker {
    pub fn new(source: &InputSource, cancel: &Cancel) -> Result<Maker> {
        let start = |program: &Program| Helper::new(program, source.options.clone(), cancel);
        Ok(Maker {
            source: source.clone(),
            generator: source.generator.as_ref().map(start).transpose()?,
            validator: source.validator.as_ref().map(start).transpose()?,
            most_bytes: usize::MAX,
            is_validator_outrun: false,
            rejected: 0,
            own: Spool::new()?,
            is_generated: false,
            extremes_made: HashSet::new(),
            cancel: cancel.clone(),
        })
    }

    /// Makes an input, and leaves it in [`Maker::last`]. Nothing, if none is accepted.
    pub fn make(
        &mut self,
        request: &Request,
        guidance: &Guidance,
    ) -> Result<Option<Arc<Candidate>>> {
        let origin = request.origin();
        let shape = self.source.shape.clone();
        let candidate = match (request, &shape) {
            (Request::Kept(candidate), _) if matches!(origin, Origin::Learnt(_)) => {
                return Ok(self.accepts_in_time(&candidate.text)?.then(|| candidate.clone()));
            }
            (Request::Kept(candidate), _) => {
                self.hold(&candidate.text)?;
                return Ok(Some(candidate.clone()));
            }
            (Request::Planned(Planned { extreme: Some(extreme), .. }), Some(shape)) => {
                let Some(made) = extreme_candidate(origin, shape, *extreme) else {
                    return Ok(None);
                };
                self.accepts_extreme(&made.text)?.then_some(made)
            }
            (Request::Named(name), Some(shape)) if self.generator.is_none() => {
                let draft = self.named(shape, *name, guidance)?;
                draft.map(|draft| Candidate::drafted(origin, shape, draft))
            }
            (Request::Named(name), _) => {
                Some(Candidate::of_text(origin, self.seeded(name.seed)?.bytes()?))
            }
            (Request::Planned(planned), _) => {
                let text = self.generate(planned.seed, &planned.arguments)?.bytes()?;
                Some(Candidate::of_text(origin, text))
            }
        };
        Ok(candidate.map(Arc::new))
    }

    /// Whether its own generator and validator give that input too. It is then the last one.
    pub fn repeats(&mut self, candidate: &Candidate) -> Result<bool> {
        match (&self.generator, candidate.origin.name()) {
            (Some(_), Some(name)) => Ok(self.seeded(name.seed)?.bytes()? == candidate.text),
            _ => Ok(self.offer(&candidate.text)?.is_some()),
        }
    }

    /// The next input of a plan. Nothing, for an extreme that cannot be had.
    pub fn planned(&mut self, planned: &Planned) -> Result<Option<Made<'_>>> {
        self.cancel.check()?;
        let made = self.make(&Request::Planned(planned.clone()), &Guidance::default())?;
        let Some(candidate) = made else { return Ok(None) };
        let is_repeat = planned.extreme.is_some() && !self.extremes_made.insert(candidate.digest);
        Ok(Some(Made { input: self.last(), is_repeat }))
    }

    /// Stored cases can be checked only if the generator gives one input for each seed.
    pub fn refuse_if_unseeded(&mut self, recipe: &[Planned]) -> Result<()> {
        let (Some(generator), Some(first)) = (&self.generator, recipe.first()) else {
            return Ok(());
        };
        let source = generator.source.clone();
        let earlier = self.generate(first.seed, &first.arguments)?.bytes()?;
        // One that takes its seed from the clock repeats itself within a second.
        let text = files::read(&source)?;
        if CLOCKS.iter().any(|clock| String::from_utf8_lossy(&text).contains(clock)) {
            thread::sleep(Duration::from_secs(1));
        }
        if self.generate(first.seed, &first.arguments)?.bytes()? == earlier {
            return Ok(());
        }
        let cause = "the generator ignores its seed: it gives different inputs for the same one";
        let next = "Take all of its random numbers from the seed, which is its first argument.";
        Err(Error::new(cause, next).at(&source))
    }

    fn named(
        &mut self,
        shape: &Shape,
        name: InputName,
        guidance: &Guidance,
    ) -> Result<Option<Draft>> {
        let is_asked_for = name.family == Family::Seed && guidance.first_seed == Some(name.seed);
        for variant in 0..if is_asked_for { VARIANTS } else { FRESH_TRIES } {
            let Some(draft) = shape.varied(name.family, name.seed, variant, guidance) else {
                break;
            };
            if self.accepts_in_time(&draft.text)? {
                return Ok(Some(draft));
            } else if draft.text.len() > LARGE_BYTES {
                break;
            }
        }
        if self.validator.is_none() || name.family == Family::Seed || guidance.size.is_some() {
            return Ok(None);
        }
        let Some(draft) = self.grow(shape, name, guidance)? else { return Ok(None) };
        self.hold(&draft.text)?;
        Ok(Some(draft))
    }

    /// Changes an accepted input step by step, and keeps each step that is accepted too.
    fn grow(
        &mut self,
        shape: &Shape,
        name: InputName,
        guidance: &Guidance,
    ) -> Result<Option<Draft>> {
        let mut rng = Rng::from_seed(!name.seed ^ ((name.family as u64) << 56));
        let Some(parent) = guidance.parents.get(rng.range(0..guidance.parents.len().max(1))) else {
            return Ok(None);
        };
        let mut grown: Option<Draft> = None;
        for _ in 0..GROWING_STEPS {
            let tape = grown.as_ref().map_or(parent, |draft| &draft.tape);
            let Some(draft) = shape.changed(tape, &mut rng, guidance) else {
                continue;
            };
            if self.accepts_in_time(&draft.text)? && grown.replace(draft).is_some() {
                break;
            }
        }
        Ok(grown)
    }

    /// One that is too much for the validator is not known to be legal.
    fn accepts_extreme(&mut self, text: &[u8]) -> Result<bool> {
        if self.is_validator_outrun {
            return Ok(false);
        }
        let accepted = self.offer(text).map(|it| it.is_some());
        self.is_validator_outrun =
            text.len() > LARGE_BYTES && self.validator.as_ref().is_some_and(|it| it.was_too_much);
        if self.is_validator_outrun { Ok(false) } else { accepted }
    }

    fn accepts_in_time(&mut self, text: &[u8]) -> Result<bool> {
        if text.len() <= LARGE_BYTES || self.validator.is_none() {
            return Ok(self.offer(text)?.is_some());
        } else if text.len() > self.most_bytes {
            return Ok(false);
        }
        self.hold(text)?;
        let Some(validator) = &mut self.validator else { return Ok(true) };
        validator.set_time(SHORT_TIME);
        let ruling = validator.consult(Some(self.own.path()), &[]);
        validator.set_time(self.source.options.time);
        match ruling {
            Err(Error::Failed(_)) => self.most_bytes = text.len() / 2,
            Ok(Some(_)) => self.rejected += 1,
            accepted => return accepted.map(|_| true),
        }
        Ok(false)
    }

    pub fn seeded(&mut self, seed: u64) -> Result<&Spool> {
        self.generate(seed, &self.source.arguments.clone())
    }

    fn generate(&mut self, seed: u64, arguments: &[OsString]) -> Result<&Spool> {
        let Some(generator) = &mut self.generator else {
            return self.draw_from_shape(seed, arguments);
        };
        let words = with_seed(arguments, seed);
        let words: Vec<&OsStr> = words.iter().map(AsRef::as_ref).collect();
        generator.produce(None, &words)?;
        self.is_generated = true;
        let input = generator.output();
        let mut objection = None;
        if let Some(shape) = &self.source.shape {
            objection = shape.validate(&input.bytes()?).err().map(|it| ("shape", it.to_string()));
        }
        if let (None, Some(validator)) = (&objection, &mut self.validator) {
            let ruling = validator.consult(Some(input.path()), &[])?;
            objection = ruling.map(|it| ("validator", it.words().to_owned()));
        }
        if let Some((judge, words)) = objection {
            let cause = format!("the generator made an input that the {judge} rejects: {words}");
            let next = format!("Fix the generator, or the {judge} if the input is legal.");
            let error = Error::new(cause, next).at(&generator.source);
            return Err(error.quoting(String::from_utf8_lossy(&input.slice(0, 400)?)));
        }
        Ok(self.last())
    }

    fn draw_from_shape(&mut self, seed: u64, arguments: &[OsString]) -> Result<&Spool> {
        let Some(shape) = self.source.shape.clone() else { return Ok(&self.own) };
        self.source.refuse_arguments(arguments)?;
        for variant in 0..VARIANTS {
            if self.offer(&shape.small(seed, variant)?.text)?.is_some() {
                return Ok(&self.own);
            }
        }
        let cause = format!("the validator rejects {VARIANTS} of its inputs in a row");
        let next = "Make the shape say more of the rule, or write a generator.";
        Err(Error::new(cause, next).at(&shape.origin))
    }

    /// Takes a text that fits the shape, unless the validator rejects it.
    pub fn offer(&mut self, text: &[u8]) -> Result<Option<&Spool>> {
        self.hold(text)?;
        let Some(validator) = &mut self.validator else { return Ok(Some(&self.own)) };
        let objection = validator.consult(Some(self.own.path()), &[])?;
        self.rejected += u64::from(objection.is_some());
        Ok(objection.is_none().then_some(&self.own))
    }

    fn hold(&mut self, text: &[u8]) -> Result<()> {
        self.is_generated = false;
        self.own.set(text)
    }

    pub fn last(&self) -> &Spool {
        match &self.generator {
            Some(generator) if self.is_generated => generator.output(),
            _ => &self.own,
        }
    }
}

/// Its tape may take hundreds of megabytes, so the workers make one at a time.
fn extreme_candidate(origin: Origin, shape: &Shape, extreme: Extreme) -> Option<Candidate> {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    Some(Candidate::drafted(origin, shape, shape.extreme(extreme)?))
}

/// The seed comes first, unless `{seed}` says where. testlib reads its first arguments as sizes.
fn with_seed(arguments: &[OsString], seed: u64) -> Vec<OsString> {
    const MARK: &str = "{seed}";
    let mut words = arguments.to_vec();
    for word in &mut words {
        if let Some(text) = word.to_str() {
            *word = text.replace(MARK, &seed.to_string()).into();
        }
    }
    if words == arguments {
        words.insert(0, seed.to_string().into());
    }
    words
}
