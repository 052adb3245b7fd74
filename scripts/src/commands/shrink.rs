//! `judge shrink`: make a failing input from anywhere small, by its shape.

use std::path::PathBuf;
use std::time::Instant;

use super::Status;
use super::options::Options;
use super::session::{Conclusion, Session};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::scratch::Spool;
use crate::inputs::candidate::Origin;
use crate::inputs::input_source::{self, InputSource};
use crate::judging::part::{self, FailingPart};
use crate::judging::rules::Judging;
use crate::judging::setup::Setup;
use crate::programs::Program;
use crate::repo::cases;
use crate::repo::role::Role;
use crate::repo::target::Target;
use crate::report::{outcome, stress as report};
use crate::shape::Shape;
use crate::stress::{self, Counterexample, Programs, Search};

pub fn run(options: &Options) -> Result<Status> {
    let session = Session::new(options)?;
    let setup = session.set_up(session.only_target()?, Role::Solution)?;
    let (path, mut input, answer) = named_input(options, &setup.target)?;
    let has_shape = setup.shape_file().usable().is_some();
    if !has_shape
        && let Some(answer) = &answer
        && let Some(solution) = setup.solution()?.ok()
        && let Some(status) = by_stored_answer(&session, &setup, &solution, None, [&input, answer])?
    {
        return Ok(status);
    }
    let source = InputSource::of_shape(&setup)?;
    if let Some(shape) = &source.shape {
        let text = input_source::fitted(shape, input.bytes()?).map_err(|violation| {
            let cause = format!("the shape rejects it, at {violation}");
            let next =
                violation.advice.unwrap_or("Correct the shape, or the input if it is not legal.");
            Error::new(cause, next).at(&path)
        })?;
        input = Spool::holding(&text)?;
    }
    outcome::heading(session.console, &setup);
    let Some(solution) = session.solution(&setup)? else { return Ok(Status::Failed) };
    let no_brute = options.no_brute || setup.helper(Role::Brute)?.usable().is_none();
    let programs = Programs::ordinary(&setup, source, solution.clone(), no_brute)?
        .stopping_at_overflow(&setup)?;
    let fast = programs.forking(&setup)?;
    let conclusion = Conclusion { session: &session, setup: &setup, programs: &programs };
    conclusion.vet_brute()?;

    session.console.progress("looking for the failure");
    let started = Instant::now();
    let time = options.shrink_time.unwrap_or(stress::EDITING_TIME);
    let cancel = &setup.workers.cancel;
    let failure = stress::failure_within(&programs, &input, answer.as_ref(), time, cancel)?;
    if let (None, true, Some(answer)) =
        (&failure, programs.oracles.is_empty() && !options.no_brute, &answer)
        && let Some(result) = by_stored_answer(
            &session,
            &setup,
            &solution,
            programs.source.shape.as_deref(),
            [&input, answer],
        )?
    {
        return Ok(result);
    }
    let search = Search { runs: 1, elapsed: started.elapsed(), failure, ..Search::default() };
    if search.failure.is_none() {
        let is_compared = matches!(setup.settings.rules.judging, Judging::Compared(_));
        if is_compared && !options.no_brute && programs.oracles.is_empty() {
            let occasion = "the solution neither crashes nor breaks a limit on this input";
            return Err(setup.missing(Role::Brute).during(occasion));
        }
        report::nothing_to_shrink(session.console, programs.rules.judging.best_verdict());
    }
    let result = conclusion.conclude(&search, fast.as_ref(), Some(input.size()? as usize))?;
    Ok(Status::of(&result))
}

/// With no brute, an input of many test cases can still be cut to the one that is wrong.
fn by_stored_answer(
    session: &Session,
    setup: &Setup,
    solution: &Program,
    shape: Option<&Shape>,
    case: [&Spool; 2],
) -> Result<Option<Status>> {
    let rules = setup.rules()?;
    let time = session.options.shrink_time.unwrap_or(2 * stress::EDITING_TIME);
    let found = part::failing_part(solution, &rules, shape, case, time, &setup.workers.cancel)?;
    let Some(FailingPart { input, answer, outcome }) = found else { return Ok(None) };
    let small = Counterexample { origin: Origin::Given, input, answer: Some(answer), outcome };
    let programs = Programs::new(setup, InputSource::under(&rules), solution.clone(), rules);
    Conclusion { session, setup, programs: &programs }
        .show_part(small, case[0].size()? as usize)?;
    Ok(Some(Status::Failed))
}

/// Its file, its text, and any answer that is stored for it.
fn named_input(options: &Options, target: &Target) -> Result<(PathBuf, Spool, Option<Spool>)> {
    let next = "Name it with --input FILE or --case NAME.";
    match (options.input.clone(), cases::only_one(target, &options.cases)?) {
        (Some(path), None) if path.is_file() => {
            Ok((path.clone(), Spool::stored(&path, false)?, None))
        }
        (Some(path), None) => Ok((path.clone(), Spool::holding(&files::read_text(&path)?)?, None)),
        (None, Some(case)) => {
            let (input, answer) = case.open(false)?;
            Ok((case.input, input, case.answer.map(|_| answer)))
        }
        _ => Err(Error::new("shrink takes one input", next)),
    }
}
