//! What `stress` and `shrink` do with a failure: vouch for it, shrink it, show it and save it.

use std::path::PathBuf;
use std::time::Duration;

use super::Session;
use crate::base::error::{Error, Result};
use crate::base::os::interrupt;
use crate::inputs::candidate::Origin;
use crate::judging::setup::Setup;
use crate::judging::suite::oracle::{Distrust, Oracle};
use crate::judging::suite::overflow;
use crate::judging::verdict::cause::{Cause, Hint};
use crate::repo::cases;
use crate::repo::checks::Checks;
use crate::repo::role::Role;
use crate::report::summary::TargetResult;
use crate::report::{outcome, stress as report, words};
use crate::shape::Shape;
use crate::stress::{self, Counterexample, Effort, Method, Programs, Search, Stop};

const LARGE_BYTES: usize = 20_000;

pub struct Conclusion<'a> {
    pub session: &'a Session<'a>,
    pub setup: &'a Setup<'a>,
    /// The ordinary builds.
    pub programs: &'a Programs,
}

impl Conclusion<'_> {
    /// A quick look at the brute, before it judges anything.
    pub fn vet_brute(&self) -> Result<()> {
        let Some(brute) = self.programs.brute() else { return Ok(()) };
        refuse_if(Oracle::new(self.setup, &self.programs.rules, brute)?.glance()?)
    }

    /// Reports a search, and deals with its failure. `whole_bytes` is what that was part of.
    pub fn conclude(
        &self,
        search: &Search,
        fast: Option<&Programs>,
        whole_bytes: Option<usize>,
    ) -> Result<TargetResult> {
        let Some(found) = &search.failure else {
            let best = self.programs.rules.judging.best_verdict();
            report::clean_json(
                self.session.console,
                &self.setup.target.name,
                search,
                best,
                Vec::new(),
            );
            return Ok(TargetResult::Passed(None));
        };
        let handled = self.handle(search, found, fast, whole_bytes.unwrap_or(found.input.len()));
        interrupt::stop_postponing();
        handled
    }

    /// Shows and saves whole test cases of a stored input, which can be made no smaller.
    pub fn show_part(&self, part: Counterexample, whole_bytes: usize) -> Result<()> {
        let console = self.session.console;
        let search = Search { runs: 1, failure: Some(part.clone()), ..Search::default() };
        report::searched(console, &search, part.outcome.verdict());
        let effort =
            Effort { method: Method::EditedStructure, stop: Stop::NothingSmaller, trouble: None };
        report::shrunk(console, whole_bytes, &part, Some(&effort));
        let saved = (!self.session.options.no_save).then(|| self.save(&part)).transpose()?;
        report::failure_json(
            console,
            &self.setup.target.name,
            &search,
            &part,
            saved.as_ref().map(|it| &*it.0),
            false,
        );
        Ok(())
    }

    /// A signal cuts the work short, but never loses the failure.
    fn handle(
        &self,
        search: &Search,
        found: &Counterexample,
        fast: Option<&Programs>,
        whole_bytes: usize,
    ) -> Result<TargetResult> {
        let console = self.session.console;
        let mut hurried = interrupt::postpone();
        let is_vouched_for = self.vouch_for(found)?;
        hurried |= interrupt::postpone();
        report::searched(console, search, found.outcome.verdict());
        let (mut small, effort) =
            if hurried { (found.clone(), None) } else { self.refine(found, fast)? };
        report::shrunk(console, whole_bytes, &small, effort.as_ref());
        hurried |= effort.is_some_and(|effort| effort.stop == Stop::Interrupted);
        if !hurried && !self.programs.checks_overflow && self.programs.checked.is_none() {
            self.look_for_overflow(&mut small)?;
        }
        if self.may_lack_a_sum(&small) {
            outcome::hint(console, &Hint::SumOfSizes);
            small.outcome.hints.push(Hint::SumOfSizes);
        }
        outcome::warnings(console, &self.programs.solution, false);
        let mut kept = None;
        let legal = self.known_to_be_legal(found, &small, whole_bytes)?;
        let is_doubtful = legal.is_none_or(|legal| legal.input != small.input);
        if is_doubtful {
            report::doubtful(console, &self.setup.target.name, legal.is_some());
        }
        match (legal, is_vouched_for) {
            _ if self.session.options.no_save => {}
            (None, _) => {}
            (Some(legal), true) => kept = Some(self.save(legal)?),
            (_, false) => report::not_saved(),
        }
        let (saved, rerun) = kept.unzip();
        report::failure_json(
            console,
            &self.setup.target.name,
            search,
            &small,
            saved.as_deref(),
            is_doubtful,
        );
        Ok(TargetResult::Failed(small.outcome.verdict(), rerun))
    }

    /// The smallest failure that may be stored. A generator may know a rule that the shape does not.
    fn known_to_be_legal<'b>(
        &self,
        found: &'b Counterexample,
        small: &'b Counterexample,
        whole_bytes: usize,
    ) -> Result<Option<&'b Counterexample>> {
        let source = &self.programs.source;
        let has_generator =
            source.generator.is_some() || self.setup.helper(Role::Generator)?.own().is_some();
        if !has_generator || source.shape.is_none() || source.validator.is_some() {
            return Ok(Some(small));
        }
        let is_whole = found.origin == Origin::Given && found.input.len() == whole_bytes;
        Ok((source.generator.is_some() || is_whole).then_some(found))
    }

    /// Statements often bound the total size of their cases, and a shape is often written without that.
    fn may_lack_a_sum(&self, small: &Counterexample) -> bool {
        let is_large =
            small.outcome.verdict().is_for_resources() && small.input.len() > LARGE_BYTES;
        is_large && self.programs.source.generating_shape().is_some_and(Shape::has_unbounded_cases)
    }

    /// Returns false if a signal came first.
    fn vouch_for(&self, found: &Counterexample) -> Result<bool> {
        let Some(brute) = self.programs.brute() else { return Ok(true) };
        let oracle = Oracle::new(self.setup, &self.programs.rules, brute)?;
        self.session.console.progress("trying the brute on the stored cases");
        let case = found.answer.is_some().then(|| found.open()).transpose()?;
        match oracle.vouch_for(case.as_ref(), !self.session.options.no_save) {
            Err(Error::Interrupted) => Ok(false),
            distrust => refuse_if(distrust?).map(|()| true),
        }
    }

    /// The failure, made as small as it can be.
    fn refine(
        &self,
        found: &Counterexample,
        fast: Option<&Programs>,
    ) -> Result<(Counterexample, Option<Effort>)> {
        let cancel = &self.setup.workers.cancel;
        let mut budget = self.session.options.shrink_time;
        // A large input that breaks a limit does so by being large.
        let is_large = found.origin.is_extreme()
            || (found.origin.name().is_some() && found.input.len() > LARGE_BYTES);
        if is_large && found.outcome.verdict().is_for_resources() {
            budget = budget.or(Some(Duration::ZERO));
        }
        let rate = stress::failure_rate(self.programs, found, cancel)?;
        // A failure that comes at random says nothing about which edits keep it.
        if rate.is_some() || budget == Some(Duration::ZERO) {
            let mut unchanged = found.clone();
            unchanged.outcome.hints.extend(rate);
            interrupt::postpone();
            return Ok((unchanged, None));
        }
        let console = self.session.console;
        let progress = |bytes: usize| report::shrinking(console, bytes);
        progress(found.input.len());
        let builds = self.programs.with_fast(fast);
        let (smallest, effort) = stress::minimise(builds, found, budget, cancel, &progress)?;
        Ok((smallest, Some(effort)))
    }

    /// The hint is a courtesy. An interruption here must not cost the case.
    fn look_for_overflow(&self, small: &mut Counterexample) -> Result<()> {
        let hint = overflow::hint(self.setup, &self.programs.rules, &small.open()?, &small.outcome);
        interrupt::postpone();
        if let Ok(Some(hint)) = hint {
            outcome::hint(self.session.console, &hint);
            small.outcome.hints.push(hint);
        }
        Ok(())
    }

    /// Returns its path, and the command that runs it.
    fn save(&self, small: &Counterexample) -> Result<(PathBuf, String)> {
        let target = &self.setup.target;
        let rules = &self.programs.rules;
        let mut checks = Checks::default();
        match &small.outcome.cause {
            Some(Cause::UnlikeAnswers(_)) => checks.learnt_range = rules.learnt_range,
            // A problem's own shape is there for `test` too.
            Some(Cause::OutOfRange(_)) if self.setup.shape_file().is_named() => {
                checks.output_range = rules.output_range
            }
            Some(cause) if cause.needs_checks() => {
                checks.build = true;
                checks
                    .may_wrap
                    .extend(self.programs.checked.iter().flat_map(|it| it.excused_lines()));
            }
            _ => {}
        }
        let (path, is_new) =
            cases::save_failure(target, &small.input, small.answer.as_deref(), &checks)?;
        let mut rerun = self.session.rerun(target, &cases::name_of(&target.data, &path));
        // Such as a `debug_assert!`, which no other build has.
        let is_debug_only = self.programs.checks_overflow
            && !checks.build
            && small.outcome.cause.as_ref().is_some_and(Cause::is_failed_check);
        if is_debug_only && !self.session.options.overrides.debug {
            rerun += " --debug";
        }
        report::saved(self.session.console, &path, is_new, &rerun);
        Ok((path, rerun))
    }
}

fn refuse_if(distrust: Option<Distrust>) -> Result<()> {
    distrust.map_or(Ok(()), |distrust| Err(words::distrust(&distrust)))
}
