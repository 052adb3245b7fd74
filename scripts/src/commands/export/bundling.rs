//! The part of `judge export` that makes one file of several, and tries it.

use crate::base::error::Result;
use crate::export::standalone::{self, Bundle};
use crate::judging::rules::Rules;
use crate::judging::setup::Setup;
use crate::judging::suite;
use crate::programs::Program;
use crate::programs::packages::Provenance;
use crate::repo::cases::Case;
use crate::report::bundle as report;
use crate::sites::Site;
use crate::sites::crates::JudgeCrates;

/// The one file, once it has passed every case. Otherwise nothing, and the reason has been reported.
pub fn bundle(
    setup: &Setup,
    native: &Program,
    crates: JudgeCrates,
    rules: &Rules,
    cases: &[Case],
) -> Result<Option<Bundle>> {
    let Bundle { submission, program, note } =
        match standalone::compile_alone(setup, native, crates)? {
            Ok(bundle) => bundle,
            Err(refusal) => {
                let takes_it = |site: &&Site| site.c_choice.is_none() && site.crates == crates;
                report::not_alone(&refusal, setup.settings.site.filter(takes_it));
                return Ok(None);
            }
        };
    if program.launch.built_in != native.launch.built_in {
        if let Some((case, outcome)) = suite::first_failure(&program, rules, cases, setup.workers)?
        {
            report::bundle_fails(&case.name, &outcome);
            return Ok(None);
        }
        if let Some(note) = &note {
            report::adapted(note);
        }
        if !native.borrowings().is_empty() {
            report::bundle_passes(&native.borrowings(), cases.len(), rules.judging.best_verdict());
        }
    }
    report::left_to_the_judge(&program.crates.from(Provenance::Registry), setup.settings.site);
    Ok(Some(Bundle { submission, program, note }))
}
