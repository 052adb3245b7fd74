//! `judge check`: prove that a problem's data and programs are sound.

use super::Status;
use super::options::Options;
use super::session::Session;
use crate::base::error::Result;
use crate::judging::setup::Setup;
use crate::judging::suite;
use crate::repo::cases::count_unanswered;
use crate::report::console::Console;
use crate::report::summary::{Caveat, TargetResult};
use crate::report::{check as report, outcome};
use crate::soundness::check::{self, CLAIMS};

pub fn run(options: &Options) -> Result<Status> {
    let session = Session::new(options)?;
    session.for_each_target(|setup| check(session.console, setup))
}

fn check(console: Console, setup: &Setup) -> Result<TargetResult> {
    let rules = setup.rules()?;
    let cases = suite::stored_cases(setup, &[])?;
    outcome::heading(console, setup);
    let mut faults = Vec::new();
    let mut lacks = Vec::new();
    for claim in CLAIMS {
        console.progress("checking");
        match check::prove(setup, &rules, &cases, claim)? {
            Ok(proof) => {
                report::proof(console, claim, &cases, rules.judging.best_verdict(), &proof);
                faults.extend(proof.faults);
            }
            Err(lack) => lacks.push(lack),
        }
    }
    report::conclusion(console, &setup.target, &faults, &lacks, count_unanswered(&cases));
    Ok(match (faults.is_empty(), lacks.is_empty()) {
        (false, _) => TargetResult::Broken,
        (true, false) => TargetResult::Passed(Some(Caveat::Incomplete)),
        (true, true) => TargetResult::passed_with(count_unanswered(&cases)),
    })
}
