//! `judge bench`: time a problem's approaches on the same inputs.

use super::Status;
use super::options::Options;
use super::session::Session;
use crate::base::error::Result;
use crate::judging::setup::Setup;
use crate::judging::suite;
use crate::repo::cases::count_unanswered;
use crate::repo::role::Role;
use crate::report::summary::TargetResult;
use crate::report::{bench as report, notices};
use crate::soundness::bench;

const DEFAULT_ROUNDS: u64 = 5;

pub fn run(options: &Options) -> Result<Status> {
    let session = Session::new(options)?;
    session.for_each_target(|setup| bench(&session, setup))
}

fn bench(session: &Session, setup: &Setup) -> Result<TargetResult> {
    let options = session.options;
    let console = session.console;
    let target = &setup.target;
    let Some(solution) = session.solution(setup)? else { return Ok(TargetResult::COMPILE_ERROR) };
    let mut others = setup.other_approaches()?;
    others.splice(..0, target.mains().into_iter().take(1).map(|main| (main, Role::Alternative)));
    others.retain(|(source, _)| *source != target.solution);
    let programs = [vec![solution], setup.build_approaches(&others)?].concat();
    let arguments = &options.generator_arguments;
    let seed = options.seed.or((!arguments.is_empty()).then_some(1));
    let generated = seed.map(|seed| bench::generated_case(setup, &programs[0], seed, arguments));
    let generated = generated.transpose()?;
    let cases = match &generated {
        Some((case, _files)) => vec![case.clone()],
        None => suite::stored_cases(setup, &options.cases)?,
    };

    let rounds = options.runs.unwrap_or(DEFAULT_ROUNDS);
    report::heading(console, &target.name, cases.len(), rounds);
    let (timings, start_up) =
        bench::measure(setup, &programs, &cases, rounds, |round, program| {
            let name = target.name_within(&program.source);
            console.progress(&format!("round {round} of {rounds}: {name}"));
        })?;
    let failed = timings
        .iter()
        .enumerate()
        .find(|(index, it)| it.disagrees() || (*index == 0 && it.failure.is_some()));
    let verdict = failed.and_then(|(_, timing)| Some(timing.failure.as_ref()?.1.verdict()));
    let names = programs.iter().map(|program| target.name_within(&program.source));
    let best = setup.settings.rules.judging.best_verdict();
    report::table(console, &target.name, &Vec::from_iter(names.zip(timings)), start_up, best);
    notices::unanswered(console, count_unanswered(&cases));
    Ok(match verdict {
        Some(verdict) => TargetResult::Failed(verdict, None),
        None => TargetResult::passed_with(count_unanswered(&cases)),
    })
}
