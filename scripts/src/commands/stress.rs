//! `judge stress`: look for a failing input among small random ones, or among a shape's extremes.

use std::time::Duration;

use super::Status;
use super::options::Options;
use super::session::{Conclusion, Session};
use crate::base::error::{Error, Result};
use crate::inputs::input_source::InputSource;
use crate::judging::setup::Setup;
use crate::judging::suite::oracle::Oracle;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::repo::helper_file::HelperFile;
use crate::repo::role::Role;
use crate::report::summary::TargetResult;
use crate::report::{evidence, outcome, stress as report, words};
use crate::stress::{self, Programs, SearchFlags, Searched, Subject};

pub fn run(options: &Options) -> Result<Status> {
    let session = Session::new(options)?;
    session.for_each_target(|setup| {
        outcome::heading(session.console, setup);
        let mut helpers = vec![Role::Validator, Role::Checker, Role::Interactor];
        helpers.extend((!options.largest).then_some(Role::Generator));
        helpers.extend((!options.no_brute).then_some(Role::Brute));
        session.prebuild(setup, &helpers)?;
        let source = if options.largest {
            InputSource::of_shape(setup)
        } else {
            InputSource::of(setup, &options.generator_arguments)
        };
        let Some(solution) = session.solution(setup)? else {
            return Ok(TargetResult::COMPILE_ERROR);
        };
        session.console.progress("building the helpers");
        if options.largest {
            extremes(&session, setup, source?, solution)
        } else {
            search(&session, setup, source?, solution)
        }
    })
}

fn search(
    session: &Session,
    setup: &Setup,
    source: InputSource,
    solution: Program,
) -> Result<TargetResult> {
    let Options { seed, runs, duration, size, only, .. } = *session.options;
    let console = session.console;
    let programs = vetted_programs(session, setup, source, solution)?;
    let flags = SearchFlags { seed, runs, duration, size, only };
    let progress = |runs: u64, elapsed: Duration| console.progress(&report::pace(runs, elapsed));
    let Searched { search, ordinary, fast } = stress::stress(setup, programs, flags, &progress)?;
    if search.failure.is_none() {
        if search.inputs == 0 {
            setup.workers.cancel.check()?;
        }
        evidence::refuse_if_empty(&search, &ordinary, size.is_some())?;
        report::searched(console, &search, ordinary.rules.judging.best_verdict());
        evidence::show(console, &search, &ordinary, &setup.submission);
    }
    Conclusion { session, setup, programs: &ordinary }.conclude(&search, fast.as_ref(), None)
}

/// The ordinary builds, with the oracles that have passed a quick look.
fn vetted_programs(
    session: &Session,
    setup: &Setup,
    source: InputSource,
    solution: Program,
) -> Result<Programs> {
    source.refuse_arguments(&source.arguments)?;
    let mut programs = Programs::ordinary(setup, source, solution, session.options.no_brute)?;
    let mut helpers = Vec::from_iter(programs.brute.as_ref().map(|brute| brute.source.clone()));
    helpers.push(programs.source.source());
    for helper in helpers.iter().filter(|it| HelperFile::at(&setup.target, it).is_leftover()) {
        report::leftover(helper);
    }
    Conclusion { session, setup, programs: &programs }.vet_brute()?;
    if programs.brute.is_none()
        || programs.source.generating_shape().is_none()
        || setup.target.problem.is_none()
    {
        return Ok(programs);
    }
    let mut sources = setup.independent_approaches()?;
    sources.retain(|(_, role)| *role == Role::Alternative);
    let built =
        setup.workers.map(&sources, |(source, role), _| Ok(setup.build_helper(source, *role)))?;
    for program in built {
        let vetted = program.and_then(|program| {
            let distrust = Oracle::new(setup, &programs.rules, &program)?.glance()?;
            distrust.map_or(Ok(program), |it| Err(words::distrust(&it)))
        });
        match vetted {
            Err(error @ Error::Failed(_)) => report::left_out(&error),
            other => programs.alternatives.push(other?),
        }
    }
    Ok(programs)
}

fn extremes(
    session: &Session,
    setup: &Setup,
    source: InputSource,
    solution: Program,
) -> Result<TargetResult> {
    let checked =
        Programs::ordinary(setup, source.clone(), solution.clone(), true)?.without_brute();
    let mut plain =
        Programs { solution: solution.clone(), checks_overflow: false, ..checked.clone() };
    if !session.options.no_brute && setup.helper(Role::Brute)?.usable().is_some() {
        let compared = Programs::ordinary(setup, source, solution, false).and_then(|programs| {
            Conclusion { session, setup, programs: &programs }.vet_brute().map(|()| programs)
        });
        match compared {
            Err(error @ Error::Failed(_)) => report::left_out(&error),
            programs => plain = programs?,
        }
        plain.brute_time = plain.brute_time.max(plain.rules.limits.time / 2);
    }
    let mut tried = Vec::new();
    let mut answered = 0;
    let show = |name: &str, outcome: &Outcome| {
        report::extreme(session.console, name, outcome);
        tried.push((name.to_owned(), outcome.usage));
        answered += usize::from(outcome.verdict() == Verdict::Accepted);
    };
    let careful = checked.checks_overflow.then_some(&checked as &dyn Subject);
    let search = stress::try_extremes(&plain, careful, setup.workers, show)?;
    let Some(failure) = &search.failure else {
        report::headroom(
            session.console,
            &setup.target.name,
            &search,
            &tried,
            answered,
            plain.rules.limits,
        );
        return Ok(TargetResult::passed_with(tried.len() - answered));
    };
    let is_crash = failure.outcome.verdict() == Verdict::RuntimeError;
    let programs = if is_crash && failure.answer.is_none() { &checked } else { &plain };
    Conclusion { session, setup, programs }.conclude(&search, None, None)
}
