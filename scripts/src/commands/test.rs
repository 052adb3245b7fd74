//! `judge test`: compile, run every stored case, compare.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use super::Status;
use super::options::Options;
use super::session::Session;
use crate::base::error::{Error, Result};
use crate::base::watch::{self, Followed};
use crate::judging::checked::{self, CheckedBuild};
use crate::judging::part;
use crate::judging::rules::{Judging, Rules};
use crate::judging::setup::Setup;
use crate::judging::suite;
use crate::judging::suite::checking;
use crate::judging::suite::last_results::{LastResults, ProblemStatus};
use crate::judging::suite::overflow;
use crate::judging::verdict::cause::Cause;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::repo::Repository;
use crate::repo::cases::{self, Case};
use crate::repo::role::Role;
use crate::repo::target::{Found, Target};
use crate::repo::template::Template;
use crate::report::console::{self, Console};
use crate::report::suite::Tally;
use crate::report::summary::{self, TargetResult};
use crate::report::{notices, outcome as report};

/// How many of a run's failures are tried again with overflow checks.
const OVERFLOW_TRIES: usize = 3;

/// The time for finding the wrong test case in an input of more than so many lines.
const PART_TIME: Duration = Duration::from_secs(3);
const SHOWN_LINES: usize = 19;

/// Each target and case that failed last time. Those run first.
type Failing = HashSet<(String, String)>;

pub fn run(options: &Options) -> Result<Status> {
    let session = Session::new(options)?;
    let mut failing = Failing::new();
    if !options.watch {
        return round(&session, &mut failing);
    }
    let targets = session.targets()?.into_iter().flat_map(|(_, target)| target);
    let mut watched: Vec<PathBuf> = targets.flat_map(|target| target.places()).collect();
    watched.extend(options.overrides.helpers.values().cloned());
    let followed = Followed::default();
    watch::on_each_change(&watched, &followed, |cancel| {
        session.console.clear_screen();
        match Session::watched(options, cancel, &followed).and_then(|it| round(&it, &mut failing)) {
            Err(Error::Interrupted | Error::Cancelled) => return,
            Err(error) => console::complain(&error),
            Ok(_) => {}
        }
        notices::watching(session.console);
    })
}

fn round(session: &Session, failing: &mut Failing) -> Result<Status> {
    let options = session.options;
    let results = LastResults::under(
        options.judging_words.iter().chain(&options.overrides.shape).cloned().collect(),
    );
    let mut targets = session.targets()?;
    if options.pending {
        targets = pending_among(targets, &results, session.console);
    }
    session.for_each_of(targets, |setup| {
        let cases = suite::stored_cases(setup, &options.cases);
        let tested = cases.and_then(|cases| {
            Ok((
                checked::built_alongside(setup, |built| {
                    test(session, setup, cases.clone(), failing, built)
                })?,
                cases,
            ))
        });
        match &tested {
            _ if !options.cases.is_empty() => {}
            Ok((result, cases)) => {
                let judging = &setup.settings.rules.judging;
                let has_answers =
                    judging.is_interactive() || cases.iter().any(|case| !case.limits_only);
                let status = match Status::of(result) {
                    Status::Passed if has_answers && !matches!(judging, Judging::Unchecked) => {
                        ProblemStatus::Passing
                    }
                    Status::Passed => ProblemStatus::Ran,
                    _ => ProblemStatus::Failing,
                };
                results.remember(setup, cases, status)
            }
            Err(Error::Failed(_)) => results.forget(&setup.target),
            Err(_) => {}
        }
        Ok(tested?.0)
    })
}

/// A target whose status cannot be told stays, so that its error is shown.
fn pending_among(targets: Vec<Found>, results: &LastResults, console: Console) -> Vec<Found> {
    let template = Template::of(Repository::nearest().ok().as_ref().map(|it| it.root.as_path()));
    let status_of = |target: &Target| {
        let cases = cases::of(target, false).ok()?;
        Some(results.status(target, &target.solution_text().ok()?, &cases, &template))
    };
    let mut pending = Vec::new();
    let mut passing = 0;
    let mut unstarted = 0;
    for found in targets {
        match found.1.as_ref().ok().and_then(status_of) {
            Some(ProblemStatus::Passing | ProblemStatus::Ran) => passing += 1,
            Some(ProblemStatus::Unstarted) => unstarted += 1,
            _ => pending.push(found),
        }
    }
    summary::skipped(console, passing, unstarted);
    pending
}

fn test(
    session: &Session,
    setup: &Setup,
    mut cases: Vec<Case>,
    failing: &mut Failing,
    await_checked_build: &dyn Fn(),
) -> Result<TargetResult> {
    let name = &setup.target.name;
    let verbose = session.options.verbose;

    session.prebuild(setup, &[Role::Checker, Role::Interactor])?;
    let mut rules = setup.rules()?;
    rules.showing.everything = verbose;
    cases.sort_by_cached_key(|case| !failing.contains(&(name.clone(), case.name.clone())));
    report::heading(session.console, setup);
    let Some(solution) = session.solution(setup)? else { return Ok(TargetResult::COMPILE_ERROR) };
    let mut tally = Tally::begin(session.console, name, &cases);
    tally.is_quiet = session.options.quiet;
    let mut failed: Vec<String> = Vec::new();
    let checked = CheckedBuild::of(setup, &solution)?;
    let due = checked.as_ref().map_or(Vec::new(), |checked| checking::due(checked, &cases));
    let fault_on = |case: &Case| match &checked {
        Some(checked) => {
            await_checked_build();
            checking::fault_on(setup, checked, &rules, case)
        }
        None => Ok(None),
    };
    // People get the usual verdicts first. JSON has one line for each case.
    let checks_at_once = verbose || session.console == Console::Json;
    let mut to_check: Vec<(Case, bool)> = Vec::new();
    let mut take = |case: &Case, mut outcome: Outcome| {
        if outcome.passed() && due.iter().any(|it| it.input == case.input) {
            match checks_at_once || case.checks.build {
                true => outcome = fault_on(case)?.unwrap_or(outcome),
                false => to_check.push((case.clone(), outcome.unchecked)),
            }
        }
        tally.announce(&case.name, &outcome);
        if !outcome.passed() {
            if failed.len() < OVERFLOW_TRIES {
                let hint = overflow::hint(setup, &rules, &case.open(rules.raw)?, &outcome)?;
                outcome.hints.extend(hint);
            }
            if failed.is_empty() {
                show_only_the_wrong_part(setup, &solution, &rules, case, &mut outcome)?;
            }
            failed.push(case.name.clone());
        }
        tally.add(&case.name, outcome);
        Ok(ControlFlow::Continue(()))
    };
    // Whole outputs are held until they are printed, so then no case runs ahead.
    for batch in cases.chunks(if verbose { 1 } else { cases.len() }) {
        suite::run(&solution, &rules, batch, setup.workers, &mut take)?;
    }
    for (case, was_unchecked) in to_check {
        session.console.progress("running a checked build");
        if let Some(outcome) = fault_on(&case)? {
            tally.overturn(&case.name, outcome, was_unchecked);
            failed.push(case.name);
            break;
        }
    }
    tally.explain();
    if verbose || !failed.is_empty() {
        report::warnings(session.console, &solution, verbose);
    }
    let result = tally.finish(|case| session.rerun(&setup.target, case));
    notices::needs_export(session.console, name, &solution);
    failing.retain(|(target, _)| target != name);
    failing.extend(failed.iter().map(|case| (name.clone(), case.clone())));
    Ok(result)
}

/// For an input that is too long to be shown whole.
fn show_only_the_wrong_part(
    setup: &Setup,
    solution: &Program,
    rules: &Rules,
    case: &Case,
    outcome: &mut Outcome,
) -> Result<()> {
    let is_cut = outcome.evidence.first().is_some_and(|input| input.lines.len() > SHOWN_LINES);
    if !is_cut || !matches!(outcome.cause, Some(Cause::Differs(_))) {
        return Ok(());
    }
    let shape = setup.shape_in(setup.shape_file().own()).unwrap_or(None);
    let (input, answer) = case.open(rules.raw)?;
    let cancel = &setup.workers.cancel;
    if let Some(mut part) =
        part::failing_part(solution, rules, shape.as_ref(), [&input, &answer], PART_TIME, cancel)?
    {
        outcome.evidence = part.outcome.evidence;
        outcome.hints.extend(part.outcome.hints.pop());
    }
    Ok(())
}
