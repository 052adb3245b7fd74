//! `judge stress`: look for a failing input among the stored ones, random ones and the largest.

use std::sync::Arc;
use std::time::Duration;

use super::Status;
use super::options::Options;
use super::session::{Conclusion, Session};
use crate::base::error::{Error, Result};
use crate::inputs::input_source::InputSource;
use crate::judging::checked::CheckedBuild;
use crate::judging::rules::Judging;
use crate::judging::setup::Setup;
use crate::judging::suite::{self, checking, oracle};
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::repo::cases::{self, Case};
use crate::repo::group::Group;
use crate::repo::helper_file::HelperFile;
use crate::repo::role::Role;
use crate::report::summary::TargetResult;
use crate::report::{evidence, outcome, stress as report, words};
use crate::source::scan::bare::have_same_code;
use crate::stress::{self, Oracle, Programs, SearchFlags, Searched};

/// For a larger stored case that fails, the search may find a smaller one.
const SMALL_CASE_BYTES: u64 = 1 << 10;

pub fn run(options: &Options) -> Result<Status> {
    let session = Session::new(options)?;
    session.for_each_target(|setup| {
        outcome::heading(session.console, setup);
        let has_shape = setup.shape_file().usable().is_some();
        let from_extremes = options.largest
            && options.generator_arguments.is_empty()
            && (has_shape || setup.helper(Role::Generator)?.own().is_none());
        let mut helpers = vec![Role::Validator, Role::Checker, Role::Interactor];
        helpers.extend((!from_extremes).then_some(Role::Generator));
        helpers.extend((!options.no_brute).then_some(Role::Brute));
        session.prebuild(setup, &helpers)?;
        let source = match from_extremes {
            true => InputSource::of_shape(setup),
            false => InputSource::of(setup, &options.generator_arguments),
        };
        let Some(solution) = session.solution(setup)? else {
            return Ok(TargetResult::COMPILE_ERROR);
        };
        session.console.progress("building the helpers");
        stress(&session, setup, source?, solution)
    })
}

fn stress(
    session: &Session,
    setup: &Setup,
    source: InputSource,
    solution: Program,
) -> Result<TargetResult> {
    let Options { seed, runs, duration, size, only, largest, .. } = *session.options;
    let console = session.console;
    source.refuse_arguments(&source.arguments)?;
    let checked = CheckedBuild::of(setup, &solution)?.map(Arc::new);
    let rules = setup.rules()?;
    let mut cases = cases::of(&setup.target, false)?;
    let is_one_input = only.is_some_and(|(_, seed)| seed.is_some());
    cases.retain(|case| {
        !is_one_input
            && (case.answer.is_some() || case.limits_only || !rules.judging.needs_answers())
    });
    let mut stored = suite::first_failure(&solution, &rules, &cases, setup.workers)?;
    let (found_by_checks, others): (Vec<Case>, Vec<Case>) =
        cases.into_iter().partition(|case| case.checks.build);
    if stored.is_none() {
        stored = checking::first_fault(setup, checked.as_deref(), &rules, &found_by_checks)?;
    }
    let fails_stored = |(case, outcome): &(Case, Outcome)| {
        let rerun = session.rerun(&setup.target, &case.name);
        report::stored_failure(console, &setup.target.name, case, outcome, &rerun);
        Ok(TargetResult::Failed(outcome.verdict(), Some(rerun)))
    };
    if let Some(failure) = stored.as_ref().filter(|failure| says_enough(failure)) {
        return fails_stored(failure);
    }

    let searched = vetted_programs(session, setup, source, solution).and_then(|programs| {
        if largest {
            let mut show = |name: &str, outcome: &Outcome| report::extreme(console, name, outcome);
            return stress::stress_largest(setup, programs, checked.as_ref(), &mut show);
        }
        let flags = SearchFlags { seed, runs, duration, size, only };
        let progress =
            |runs: u64, elapsed: Duration| console.progress(&report::pace(runs, elapsed));
        stress::stress(setup, programs, checked.as_ref(), flags, &progress)
    });
    let has_failure = searched.as_ref().is_ok_and(|it| it.search.failure.is_some());
    if !has_failure && searched.is_ok() && stored.is_none() && setup.workers.cancel.check().is_ok()
    {
        stored = checking::first_fault(setup, checked.as_deref(), &rules, &others)?;
    }
    if !has_failure && let Some(failure) = &stored {
        return fails_stored(failure);
    }
    let Searched { search, ordinary, fast } = searched?;
    if has_failure {
        return Conclusion { session, setup, programs: &ordinary }.conclude(
            &search,
            fast.as_ref(),
            None,
        );
    }
    evidence::show(console, setup, &search, &ordinary, largest);
    setup.workers.cancel.check()?;
    match search.lack {
        Some(lack) => Err(evidence::refusal(lack, &search, &ordinary)),
        None if largest => Ok(TargetResult::passed_with(search.evidence.alone.count as usize)),
        None => Ok(TargetResult::Passed(None)),
    }
}

/// If not, a search for a smaller input or for a wrong answer comes first.
fn says_enough((case, outcome): &(Case, Outcome)) -> bool {
    let is_small = case.input.metadata().is_ok_and(|file| file.len() <= SMALL_CASE_BYTES);
    case.group() == Some(Group::Sample) || (is_small && !outcome.verdict().is_for_resources())
}

/// The ordinary builds, with the independent oracles that have passed a quick look.
fn vetted_programs(
    session: &Session,
    setup: &Setup,
    source: InputSource,
    solution: Program,
) -> Result<Programs> {
    let Options { largest, no_brute, .. } = *session.options;
    let origin = source.source();
    let is_compared = matches!(setup.settings.rules.judging, Judging::Compared(_));
    let can_do_without = largest && is_compared;
    let no_brute = no_brute || (can_do_without && setup.helper(Role::Brute)?.usable().is_none());
    let vetted = Programs::ordinary(setup, source.clone(), solution.clone(), no_brute)
        .and_then(|programs| with_oracles(session, setup, programs));
    let programs = match vetted {
        Err(error @ Error::Failed(_)) if can_do_without => {
            report::left_out(&error);
            Programs::ordinary(setup, source, solution, true)
        }
        programs => programs,
    }?;
    if HelperFile::at(&setup.target, &origin).is_leftover() {
        let cause = "it is still the template's, so its inputs are for another problem";
        return Err(Error::new(cause, "Make it give this problem's inputs.").at(&origin));
    }
    Ok(programs)
}

fn with_oracles(session: &Session, setup: &Setup, mut programs: Programs) -> Result<Programs> {
    let Some(brute) = programs.oracles.first().cloned() else { return Ok(programs) };
    let path = &brute.program.source;
    if HelperFile::at(&setup.target, path).is_leftover() {
        let ground = oracle::Ground::Template;
        return Err(words::distrust(&oracle::Distrust {
            source: path.clone(),
            noun: "brute",
            ground,
        }));
    }
    if session.options.largest
        && let Some(doubt) = &brute.doubt
    {
        doubt.refuse_if_silent(&setup.workers.cancel)?;
    }
    let is_copy = have_same_code(path, &setup.target.solution);
    match is_copy {
        true => programs.oracles.clear(),
        false => Conclusion { session, setup, programs: &programs }.vet_brute()?,
    }
    let has_use_for_more =
        is_copy || (programs.source.generating_shape().is_some() && !session.options.largest);
    if has_use_for_more && setup.target.problem.is_some() {
        add_alternatives(setup, &mut programs)?;
    }
    if programs.oracles.is_empty() {
        let cause = "the brute has the same code as the solution, so comparing them shows nothing";
        let next = "Write a brute that works in another way. --no-brute looks only for crashes and broken limits.";
        return Err(Error::new(cause, next).at(path));
    }
    Ok(programs)
}

fn add_alternatives(setup: &Setup, programs: &mut Programs) -> Result<()> {
    let mut sources = setup.independent_approaches()?;
    sources.retain(|(_, role)| *role == Role::Alternative);
    let built =
        setup.workers.map(&sources, |(source, role), _| Ok(setup.build_helper(source, *role)))?;
    for program in built {
        let vetted = program.and_then(|program| {
            let distrust = oracle::Oracle::new(setup, &programs.rules, &program)?.glance()?;
            distrust.map_or(Ok(program), |it| Err(words::distrust(&it)))
        });
        match vetted {
            Err(error @ Error::Failed(_)) => report::left_out(&error),
            other => programs.oracles.push(Oracle::new(setup, &programs.rules, other?)?),
        }
    }
    Ok(())
}
