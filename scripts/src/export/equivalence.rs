//! Holding a solution's translation to the solution itself, on inputs that have no answer.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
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
use crate::judging::verdict::cause::{Cause, Hint, Panic};
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::programs::builder::{BuildOptions, Profile};
use crate::programs::helper::{Helper, HelperOptions};
use crate::repo::cases::Case;
use crate::repo::role::Role;
use crate::shape::Guidance;
use crate::source::submission::Submission;
use crate::stress::{
    Engine, Judged, Meaning, NoAnswer, Sequence, Stage, Subject, Tested, Tester, WallClock,
};

const RANDOM_INPUTS: u64 = 100;
const RANDOM_TIME: Duration = Duration::from_secs(2);

pub struct Equivalence<'a> {
    pub setup: &'a Setup<'a>,
    /// The one file that all the programs were made from.
    pub source: &'a Submission,
    pub native: &'a Program,
    pub translation: &'a Program,
    /// For a 32-bit `usize`: the translation with overflow checks, which says where it panics.
    pub probe: Option<&'a Program>,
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
    /// The translation's. It passed if only the probe saw a fault.
    pub outcome: Outcome,
    /// Where the probe stops, and the solution does not.
    pub fault: Option<Panic>,
}

/// The solution as the oracle of its translation.
struct Pair<'a> {
    equivalence: &'a Equivalence<'a>,
    source: InputSource,
    /// What the translation is judged by.
    strict: Rules,
    /// The places where the solution overflows too, and so wraps on purpose.
    excused: Mutex<HashSet<String>>,
}

/// One worker's runners.
struct Comparer<'a> {
    pair: &'a Pair<'a>,
    original: Helper,
    translated: Referee,
}

/// What the runs have shown so far.
#[derive(Default)]
struct Findings {
    agreement: Agreement,
    /// By the place where only the probe has overflowed. The output may have been right by luck.
    suspects: BTreeMap<String, Difference>,
}

impl Difference {
    /// The probe's panic comes as a hint.
    fn new(input_name: String, mut outcome: Outcome) -> Difference {
        let fault = match outcome.hints.pop_if(|hint| matches!(hint, Hint::Overflow(_))) {
            Some(Hint::Overflow(panic)) => Some(panic),
            _ => None,
        };
        Difference { input_name, outcome, fault }
    }
}

impl Findings {
    fn note(&mut self, candidate: &Candidate, meaning: &Meaning) {
        let Meaning::Passed(judged) = meaning else {
            self.agreement.skipped += usize::from(meaning.lacks_an_answer());
            return;
        };
        match &candidate.origin {
            Origin::Stored(_) => {}
            origin if origin.is_extreme() => self.agreement.extreme += 1,
            _ => self.agreement.random += 1,
        }
        let difference = Difference::new(candidate.origin.to_string(), judged.outcome.clone());
        if let Some(panic) = difference.fault.as_ref().filter(|panic| panic.is_overflow()) {
            self.suspects.entry(place_of(panic)).or_insert(difference);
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
        if let Some((case, mut outcome)) = failure {
            let (input, answer) = case.open(self.rules.raw)?;
            pair.probe(&input, &answer, &mut outcome)?;
            return Ok(Err(Difference::new(case.name, outcome)));
        }
        let mut stored = Vec::new();
        for case in cases.iter().filter(|case| self.probe.is_some() || !has_answer(case)) {
            let text = case.open(self.rules.raw)?.0.bytes()?;
            stored.push(Request::Kept(Arc::new(Candidate::of_text(
                Origin::Stored(case.name.clone()),
                text,
            ))));
        }
        let mut findings = Findings::default();
        let mut found = pair.first_difference(stored, None, &mut findings)?;
        if found.is_none() && !cases.is_empty() {
            // A helper's failure ends the comparison, and is no fault of the translation's.
            match pair.try_made_inputs(cases, arguments, &mut findings) {
                Err(error @ Error::Failed(_)) => findings.agreement.trouble = Some(error),
                other => found = other?,
            }
        }
        let Findings { agreement, mut suspects } = findings;
        suspects.retain(|place, _| !pair.excused().contains(place));
        Ok(found.or(suspects.into_values().next()).map_or(Ok(agreement), Err))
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
        Pair { equivalence, source: InputSource::under(&strict), strict, excused: Mutex::default() }
    }

    fn try_made_inputs(
        &mut self,
        cases: &[Case],
        arguments: &[OsString],
        findings: &mut Findings,
    ) -> Result<Option<Difference>> {
        let Some((source, plan)) = self.equivalence.plan(cases, arguments)? else {
            return Ok(None);
        };
        self.source = source;
        let optional = (plan.len() - RANDOM_INPUTS as usize, RANDOM_TIME);
        let requests = plan.into_iter().map(Request::Planned).collect();
        self.first_difference(requests, Some(optional), findings)
    }

    fn first_difference(
        &self,
        requests: Vec<Request>,
        optional: Option<(usize, Duration)>,
        findings: &mut Findings,
    ) -> Result<Option<Difference>> {
        let workers = self.equivalence.setup.workers;
        let clock = WallClock::start();
        let mut note = |candidate: &Arc<Candidate>, _: Stage, meaning: &Meaning| {
            findings.note(candidate, meaning)
        };
        let mut sequence = Sequence::at_stage(Stage::FULL, requests, &clock).heard_by(&mut note);
        sequence.optional = optional;
        sequence.runs_unanswered = false;
        let ending = Engine::new(self, &Guidance::default(), workers, &clock).run(&mut sequence)?;
        workers.cancel.check()?;
        Ok(ending.failure().map(|found| Difference::new(found.origin.to_string(), found.outcome)))
    }

    fn excused(&self) -> MutexGuard<'_, HashSet<String>> {
        self.excused.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a hint if the probe stops where the solution, with overflow checks, has never stopped.
    fn probe(&self, input: &Spool, answer: &Spool, outcome: &mut Outcome) -> Result<()> {
        let Equivalence { setup, source, probe: Some(probe), rules, .. } = *self.equivalence else {
            return Ok(());
        };
        let roomy = rules.on_limits_alone().with_helper_limits();
        let Some(Cause::Panicked(panic)) = self.run(probe, &roomy, input, answer)?.cause else {
            return Ok(());
        };
        if !self.excused().contains(&place_of(&panic)) {
            let options =
                BuildOptions { profile: Profile::Debug, as_on_judge: true, ..setup.settings.build };
            let mut checked = setup.builder.require(source, Role::Solution, options)?;
            checked.launch.environment.clear();
            if let Some(Cause::Panicked(own)) = self.run(&checked, &roomy, input, answer)?.cause {
                self.excused().insert(place_of(&own));
            }
        }
        if !self.excused().contains(&place_of(&panic)) {
            outcome.hints.push(Hint::Overflow(panic));
        }
        Ok(())
    }

    fn run(
        &self,
        program: &Program,
        rules: &Rules,
        input: &Spool,
        answer: &Spool,
    ) -> Result<Outcome> {
        Referee::new(program, rules, &self.equivalence.setup.workers.cancel)?.judge(input, answer)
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
        let mut outcome =
            retry_near_miss_alone(is_crowded, || self.translated.judge(input, answer))?;
        if !outcome.passed() {
            let own = Rules { limits: rules.limits, ..self.pair.strict.clone() };
            if !self.pair.run(native, &own, input, answer)?.passed() {
                return unanswered(Error::new("the solution varies", "Run stress on it."));
            }
        }
        self.pair.probe(input, answer, &mut outcome)?;
        Ok(Tested::Judged(Box::new(Judged::new(outcome, None))))
    }
}

/// Its line and column, since the two builds give the source different names.
fn place_of(panic: &Panic) -> String {
    let in_std = panic.place.split_once("library/").map(|parts| parts.1);
    in_std.or(panic.place.split_once(".rs:").map(|parts| parts.1)).unwrap_or(&panic.place).into()
}
