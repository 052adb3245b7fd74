//! Holding a solution's translation to the solution itself, on inputs that have no answer.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::scratch::Spool;
use crate::inputs::candidate::{Candidate, Origin, Request};
use crate::inputs::input_source::InputSource;
use crate::inputs::plan::{self, Planned};
use crate::judging::compare::Comparison;
use crate::judging::referee::{Referee, retry_near_miss_alone};
use crate::judging::rules::{Judging, Rules};
use crate::judging::setup::Setup;
use crate::judging::suite;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::programs::helper::{Helper, HelperOptions};
use crate::repo::cases::Case;
use crate::repo::role::Role;
use crate::shape::Guidance;
use crate::stress::{
    Engine, Judged, Meaning, NoAnswer, Sequence, Stage, Subject, Tested, Tester, WallClock,
};

const RANDOM_INPUTS: u64 = 100;
const RANDOM_TIME: Duration = Duration::from_secs(2);

pub struct Equivalence<'a> {
    pub setup: &'a Setup<'a>,
    pub native: &'a Program,
    pub translation: &'a Program,
    pub rules: &'a Rules,
    /// What the translation gets on its judge.
    pub stack_bytes: u64,
}

/// What the two agreed on, besides the stored cases.
#[derive(Default)]
pub struct Agreement {
    pub random: usize,
    pub extreme: usize,
    /// Inputs that the solution itself fails on.
    pub skipped: usize,
    /// Why the shape or the generator gave no more.
    pub trouble: Option<Error>,
}

pub struct Difference {
    pub input_name: String,
    /// The translation's.
    pub outcome: Outcome,
}

/// The solution as the oracle of its translation.
struct Pair<'a> {
    equivalence: &'a Equivalence<'a>,
    source: InputSource,
    /// What the translation is judged by.
    strict: Rules,
}

/// One worker's runners.
struct Comparer<'a> {
    pair: &'a Pair<'a>,
    original: Helper,
    translated: Referee,
}

impl Agreement {
    fn note(&mut self, candidate: &Candidate, meaning: &Meaning) {
        match (meaning, &candidate.origin) {
            (Meaning::Passed(_), Origin::Stored(_)) => {}
            (Meaning::Passed(_), origin) if origin.is_extreme() => self.extreme += 1,
            (Meaning::Passed(_), _) => self.random += 1,
            _ => self.skipped += usize::from(meaning.lacks_an_answer()),
        }
    }
}

impl Equivalence<'_> {
    /// `arguments` are for the generator.
    pub fn compare(
        &self,
        cases: &[Case],
        arguments: &[OsString],
    ) -> Result<Result<Agreement, Difference>> {
        let mut pair = Pair::new(self);
        let has_answer =
            |case: &Case| !case.limits_only && !matches!(self.rules.judging, Judging::Unchecked);
        let answered: Vec<Case> = cases.iter().filter(|case| has_answer(case)).cloned().collect();
        let failure =
            suite::first_failure(self.translation, &pair.strict, &answered, self.setup.workers)?;
        if let Some((case, outcome)) = failure {
            return Ok(Err(Difference { input_name: case.name, outcome }));
        }
        let mut stored = Vec::new();
        for case in cases.iter().filter(|case| !has_answer(case)) {
            let text = case.open(self.rules.raw)?.0.bytes()?;
            stored.push(Request::Kept(Arc::new(Candidate::of_text(
                Origin::Stored(case.name.clone()),
                text,
            ))));
        }
        let mut agreement = Agreement::default();
        let mut found = pair.first_difference(stored, None, &mut agreement)?;
        if found.is_none() && !cases.is_empty() {
            // A helper's failure ends the comparison, and is no fault of the translation's.
            match pair.try_made_inputs(cases, arguments, &mut agreement) {
                Err(error @ Error::Failed(_)) => agreement.trouble = Some(error),
                other => found = other?,
            }
        }
        Ok(found.map_or(Ok(agreement), Err))
    }

    /// The problem's own shape or generator, with the inputs to ask it for.
    fn plan(
        &self,
        cases: &[Case],
        arguments: &[OsString],
    ) -> Result<Option<(InputSource, Vec<Planned>)>> {
        let generator = self.setup.helper(Role::Generator)?;
        if generator.own().is_none() && self.setup.shape_file().own().is_none() {
            return Ok(None);
        }
        let source = InputSource::of(self.setup, arguments)?;
        let mut plan = plan::extremes(&source);
        if source.generator.is_some() {
            let is_stored =
                |it: &Planned| cases.iter().any(|case| case.name == format!("stress/{}", it.name));
            plan.extend(plan::recipe(&source)?.into_iter().filter(|it| !is_stored(it)));
        }
        for seed in 1..=RANDOM_INPUTS {
            plan.push(Planned::seed(format!("seed {seed}"), seed, arguments));
        }
        Ok(Some((source, plan)))
    }
}

impl<'a> Pair<'a> {
    fn new(equivalence: &'a Equivalence<'a>) -> Pair<'a> {
        let mut strict = equivalence.rules.clone();
        strict.limits.stack = equivalence.stack_bytes;
        if let Judging::Unchecked = strict.judging {
            // Nothing can tell a right output, so it must be the solution's.
            strict.judging =
                Judging::Compared(Comparison { tolerance: Some(1e-9), ..Comparison::LINES });
        }
        Pair { equivalence, source: InputSource::under(&strict), strict }
    }

    fn try_made_inputs(
        &mut self,
        cases: &[Case],
        arguments: &[OsString],
        agreement: &mut Agreement,
    ) -> Result<Option<Difference>> {
        let Some((source, plan)) = self.equivalence.plan(cases, arguments)? else {
            return Ok(None);
        };
        self.source = source;
        let optional = (plan.len() - RANDOM_INPUTS as usize, RANDOM_TIME);
        let requests = plan.into_iter().map(Request::Planned).collect();
        self.first_difference(requests, Some(optional), agreement)
    }

    fn first_difference(
        &self,
        requests: Vec<Request>,
        optional: Option<(usize, Duration)>,
        agreement: &mut Agreement,
    ) -> Result<Option<Difference>> {
        let workers = self.equivalence.setup.workers;
        let clock = WallClock::start();
        let mut note = |candidate: &Arc<Candidate>, _: Stage, meaning: &Meaning| {
            agreement.note(candidate, meaning)
        };
        let mut sequence = Sequence::at_stage(Stage::FULL, requests, &clock).heard_by(&mut note);
        sequence.optional = optional;
        sequence.runs_unanswered = false;
        let ending = Engine::new(self, &Guidance::default(), workers, &clock).run(&mut sequence)?;
        workers.cancel.check()?;
        Ok(ending.failure().map(|found| Difference {
            input_name: found.origin.to_string(),
            outcome: found.outcome,
        }))
    }
}

impl Subject for Pair<'_> {
    fn source(&self) -> &InputSource {
        &self.source
    }

    fn rules(&self) -> &Rules {
        &self.strict
    }

    fn oracles(&self) -> usize {
        1
    }

    fn start(&self, _: bool, cancel: &Cancel) -> Result<Box<dyn Tester + '_>> {
        let Equivalence { native, translation, rules, .. } = *self.equivalence;
        let options = HelperOptions { time: rules.limits.time, ..rules.helper_options() };
        let original = Helper::new(native, options, cancel)?;
        let translated = Referee::new(translation, &self.strict, cancel)?;
        Ok(Box::new(Comparer { pair: self, original, translated }))
    }
}

impl Tester for Comparer<'_> {
    /// An input on which the solution itself fails or varies has no answer.
    fn test_at(&mut self, input: &Spool, _: Stage) -> Result<Tested> {
        let Equivalence { native, rules, setup, .. } = *self.pair.equivalence;
        let unanswered = |error: Error| Ok(Tested::Unanswered(NoAnswer::of_helper(error, false)));
        if !rules.judging.is_interactive() {
            match self.original.produce(Some(input.path()), &[]) {
                Err(error @ Error::Failed(_)) => return unanswered(error),
                other => other?,
            }
        }
        let answer = self.original.output();
        let is_crowded = setup.workers.count > 1;
        let outcome = retry_near_miss_alone(is_crowded, || self.translated.judge(input, answer))?;
        if !outcome.passed() {
            let own = Rules { limits: rules.limits, ..self.pair.strict.clone() };
            if !Referee::new(native, &own, &setup.workers.cancel)?.judge(input, answer)?.passed() {
                return unanswered(Error::new("the solution varies", "Run stress on it."));
            }
        }
        Ok(Tested::Judged(Box::new(Judged::new(outcome, None))))
    }
}
