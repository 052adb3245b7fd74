//! `judge shrink`: make a failing input from anywhere small, by its shape.

use std::path::PathBuf;
use std::time::Instant;

use super::Status;
use super::options::Options;
use super::session::{Conclusion, Session};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::scratch::Spool;
use crate::inputs::input_source::{self, InputSource};
use crate::judging::rules::Judging;
use crate::repo::cases;
use crate::repo::role::Role;
use crate::repo::target::Target;
use crate::report::{outcome, stress as report};
use crate::stress::{self, Programs, Search};

pub fn run(options: &Options) -> Result<Status> {
    let session = Session::new(options)?;
    let setup = session.set_up(session.only_target()?, Role::Solution)?;
    let (path, mut input, answer) = named_input(options, &setup.target)?;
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
    let programs =
        Programs::ordinary(&setup, source, solution, no_brute)?.stopping_at_overflow(&setup)?;
    let fast = programs.forking(&setup)?;
    let conclusion = Conclusion { session: &session, setup: &setup, programs: &programs };
    conclusion.vet_brute()?;

    session.console.progress("looking for the failure");
    let started = Instant::now();
    let time = options.shrink_time.unwrap_or(stress::EDITING_TIME);
    let failure =
        stress::failure_within(&programs, &input, answer.as_ref(), time, &setup.workers.cancel)?;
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
