//! `judge run`: one run on the caller's own stdin, stdout and stderr.

use std::io::{self, IsTerminal};

use super::Status;
use super::options::Options;
use super::session::Session;
use crate::base::error::Result;
use crate::base::os::habits::END_OF_INPUT;
use crate::judging::passthrough;
use crate::repo::cases;
use crate::repo::role::Role;
use crate::report::{notices, outcome as report};

pub fn run(options: &Options) -> Result<Status> {
    let session = Session::on_stderr(options)?;
    let target = session.only_target()?;
    let role = Role::of_file(&target.solution);
    let setup = session.set_up(target, role)?;
    let program = match setup.role {
        Role::Solution => session.solution(&setup)?,
        role => Some(setup.builder.require(&setup.submission, role, setup.options_for(role))?),
    };
    let Some(program) = program else { return Ok(Status::Failed) };
    let case = cases::only_one(&setup.target, &options.cases)?;
    if case.is_none() && role != Role::Generator && io::stdin().is_terminal() {
        notices::prompt(&format!(
            "Type or paste the input. To end it, press {END_OF_INPUT} on an empty line."
        ));
    }
    // With neither flag, the user plays the interactor.
    let has_partner = case.is_some() || setup.helper(Role::Interactor)?.is_named();
    let is_exchange = role == Role::Solution && setup.settings.rules.judging.is_interactive();
    let outcome;
    if has_partner && is_exchange {
        outcome = passthrough::converse(&setup, &program, case.as_ref(), report::spoken)?;
        report::case(session.console, &setup.target.name, "exchange", 0, &outcome);
    } else {
        let arguments = &options.generator_arguments;
        outcome = passthrough::run(&setup, &program, case.as_ref(), arguments, report::pass_on)?;
        report::usage(session.console, &outcome);
    }
    report::explanation(session.console, &outcome);
    if !outcome.passed() {
        report::warnings(session.console, &program, false);
    }
    Ok(Status::passed_if(outcome.passed()))
}
