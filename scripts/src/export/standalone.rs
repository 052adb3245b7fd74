//! Proving that one file compiles as its judge would compile it.

use super::bundle::{self, Pruning};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::judging::setup::Setup;
use crate::programs::Program;
use crate::programs::builder::{BuildOptions, arguments};
use crate::programs::packages::{Package, Provenance};
use crate::repo::role::Role;
use crate::sites::crates::JudgeCrates;
use crate::source::language::{Language, RUST};
use crate::source::submission::Submission;
use crate::syntax::Code;

pub struct Bundle {
    pub submission: Submission,
    pub program: Program,
}

pub enum Refusal {
    /// The judge lacks these crates.
    Lacks(Vec<Package>),
    /// The compiler's words, with the real files' names.
    DoesNotCompile(String),
}

/// `native` is the solution as `test` builds it. The bundle gets only the `crates`.
pub fn compile_alone(
    setup: &Setup,
    native: &Program,
    crates: JudgeCrates,
) -> Result<Result<Bundle, Refusal>> {
    let options = BuildOptions { as_on_judge: true, judge_crates: crates, ..setup.settings.build };
    let mut refusal = Refusal::Lacks(Vec::new());
    // Pruning goes by names, and so can miss what only a macro names.
    for pruning in [Pruning::Items, Pruning::Modules, Pruning::Nothing] {
        let submission = bundle::of(&setup.submission, native, pruning, options.site)?;
        match setup.builder.build(&submission, Role::Solution, options)? {
            Ok(program) => return is_alone(&program).map(|()| Ok(Bundle { submission, program })),
            Err(complaint) if pruning == Pruning::Modules => {
                refusal = refusal_of(&submission, &complaint, native, crates);
            }
            Err(_) => {}
        }
    }
    Ok(Err(refusal))
}

fn refusal_of(
    bundle: &Submission,
    complaint: &str,
    native: &Program,
    crates: JudgeCrates,
) -> Refusal {
    let mut lacking = native.crates.from(Provenance::Registry);
    let roots = Code::of(bundle.flat.text()).roots().0;
    lacking.retain(|it| !crates.may_have(&it.name) && roots.contains(it.crate_name.as_str()));
    if !lacking.is_empty() {
        return Refusal::Lacks(lacking.into_iter().cloned().collect());
    }
    let name = arguments::names(bundle, bundle.language.unwrap_or(RUST)).0;
    Refusal::DoesNotCompile(bundle.flat.relocate(complaint, &name))
}

/// A file that a macro names is not found for the bundle.
fn is_alone(program: &Program) -> Result<()> {
    let has_crates = Language::of(&program.source).is_some_and(Language::has_crates);
    match program.outside_files().first() {
        Some(file) if has_crates => {
            let cause = format!("it reads {}, which a judge will not have", files::shown(file));
            Err(Error::new(cause, "Name that file with a plain string, or paste its text in.")
                .at(&program.source))
        }
        _ => Ok(()),
    }
}
