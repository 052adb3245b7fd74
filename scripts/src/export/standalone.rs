//! Proving that one file compiles as its judge would compile it.

use std::path::PathBuf;

use super::adapt;
use super::bundle::{self, Pruning};
use super::editions::{self, Change};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::judging::setup::Setup;
use crate::programs::Program;
use crate::programs::builder::{self, BuildOptions, arguments};
use crate::programs::packages::{Package, Provenance};
use crate::repo::role::Role;
use crate::sites::crates::JudgeCrates;
use crate::source::gather::python;
use crate::source::language::{Bundling, Language, RUST};
use crate::source::submission::Submission;
use crate::syntax::Code;

pub struct Bundle {
    pub submission: Submission,
    pub program: Program,
    /// What was changed for the judge's sake.
    pub note: Option<String>,
}

pub enum Refusal {
    /// The judge lacks these crates.
    Lacks(Vec<Package>),
    /// The compiler's words, with the real files' names.
    DoesNotCompile(String),
    /// No edition of the judge's keeps a library's meaning.
    Changes(Change),
    /// This line of this file imports this Python module.
    Imports(PathBuf, usize, String),
}

/// `native` is the solution as `test` builds it. The bundle gets only the `crates`.
pub fn compile_alone(
    setup: &Setup,
    native: &Program,
    crates: JudgeCrates,
) -> Result<Result<Bundle, Refusal>> {
    let options = BuildOptions { as_on_judge: true, judge_crates: crates, ..setup.settings.build };
    if let Some(refusal) = foreign_import(&setup.submission, options) {
        return Ok(Err(refusal));
    }
    let compiled = compile_with(setup, native, options)?;
    if let Err(Refusal::Changes(change)) = &compiled
        && options.edition.is_none()
    {
        let own = BuildOptions { edition: Some(change.own_edition), ..options };
        if !own.dialects(RUST).is_empty()
            && let Ok(bundle) = compile_with(setup, native, own)?
        {
            return Ok(Ok(bundle));
        }
    }
    Ok(compiled)
}

fn compile_with(
    setup: &Setup,
    native: &Program,
    options: BuildOptions,
) -> Result<Result<Bundle, Refusal>> {
    let builder = setup.builder;
    let mut refusal = Refusal::Lacks(Vec::new());
    // Pruning goes by names, and so can miss what only a macro names.
    for pruning in [Pruning::Items, Pruning::Modules, Pruning::Nothing] {
        let mut submission = bundle::of(&setup.submission, native, pruning, options.site)?;
        let language = submission.language.unwrap_or(RUST);
        let (text, note) = adapt::adapted(&submission.text, language, options.site).unzip();
        if let Some(text) = text {
            submission = Submission::alone(&submission.source, submission.language, text);
        }
        let program = match builder.build(&submission, Role::Solution, options)? {
            Ok(program) => program,
            Err(complaint) if !language.has_crates() => {
                return Ok(Err(Refusal::DoesNotCompile(complaint)));
            }
            Err(complaint) => {
                if pruning == Pruning::Modules {
                    refusal = refusal_of(&submission, &complaint, native, options.judge_crates);
                }
                continue;
            }
        };
        is_alone(&program)?;
        if language.has_editions {
            let used = BuildOptions { dialect: program.dialect, ..options };
            let edition = builder::edition(&builder.tool(RUST, Role::Solution)?, used)?;
            let options = BuildOptions { dialect: None, ..options };
            if let Some(change) =
                editions::first_change(builder, &submission, native, options, edition)?
            {
                return Ok(Err(Refusal::Changes(change)));
            }
        }
        return Ok(Ok(Bundle { submission, program, note }));
    }
    Ok(Err(refusal))
}

/// A run shows only the imports that it reaches, so the texts are read too.
fn foreign_import(submission: &Submission, options: BuildOptions) -> Option<Refusal> {
    if submission.language?.bundling != Bundling::Imports {
        return None;
    }
    let own = &submission.source_files;
    let mut texts = vec![(submission.source.clone(), &submission.text)];
    texts.extend(own.found.iter().map(|file| (submission.folder().join(&file.path), &file.bytes)));
    let packages = options.site.map_or("", |site| site.packages);
    texts.into_iter().find_map(|(file, text)| {
        let (line, module) = python::foreign_import(text, own, packages)?;
        Some(Refusal::Imports(file, line, module))
    })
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
