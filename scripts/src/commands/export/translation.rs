//! The part of `judge export` that makes C, and tries it.

use std::thread;

use crate::base::error::Result;
use crate::base::files;
use crate::base::os::Ending;
use crate::commands::session::Session;
use crate::export::equivalence::Equivalence;
use crate::export::standalone::Bundle;
use crate::export::to_c::{self, Host};
use crate::judging::rules::Rules;
use crate::judging::setup::Setup;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::cause::Hint;
use crate::judging::verdict::outcome::Outcome;
use crate::repo::cases::Case;
use crate::report::translation as report;

/// The C, once it has done as the Rust does. Otherwise nothing, and the reason has been reported.
pub fn translate(
    session: &Session,
    setup: &Setup,
    bundle: &Bundle,
    rules: &Rules,
    cases: &[Case],
) -> Result<Option<String>> {
    let builder = setup.builder;
    let std = to_c::find_std(builder)?;
    let host = host_for(setup);
    session.console.progress("translating");
    let c = to_c::translate(builder, &std, &bundle.submission, setup.settings.build, &host)?;
    if !c.fits() {
        report::is_too_large(c.text.len(), to_c::MAX_BYTES, &c.parts);
        return Ok(None);
    }
    let (translation, bits) = to_c::compile_c(builder, &c.text)?;
    session.console.progress("comparing the C with the Rust");
    let stack_bytes = host.stack_bytes();
    let equivalence = Equivalence {
        setup,
        native: &bundle.program,
        translation: &translation,
        rules,
        stack_bytes,
    };
    match equivalence.compare(cases, &session.options.generator_arguments)? {
        Ok(agreement) => {
            report::passes(cases.len(), rules.judging.best_verdict(), bits, &agreement)
        }
        Err(mut difference) => {
            difference.outcome.hints.push(likely_cause(&difference.outcome));
            report::differs(&difference);
            return Ok(None);
        }
    }
    if c.wants_stack {
        report::stack_is_asked_for(stack_bytes);
    }
    Ok(Some(c.text))
}

/// Builds for WebAssembly while the solution is built as usual. A failure is reported later.
pub fn prebuild(setup: &Setup) {
    let host = host_for(setup);
    thread::scope(|scope| {
        if setup.workers.count > 1 && setup.submission.source_files.found.is_empty() {
            scope.spawn(|| {
                to_c::prebuild(setup.builder, &setup.submission, setup.settings.build, &host)
            });
        }
        _ = setup.solution();
    });
}

fn host_for(Setup { target, settings, .. }: &Setup) -> Host {
    let origin = match &target.problem {
        Some((_, id)) => format!("problems/{id}/{}", target.name_within(&target.solution)),
        None => files::name(&target.solution),
    };
    let Rules { limits, judging, channels, .. } = &settings.rules;
    Host::new(origin, limits.memory, judging.is_interactive(), channels.clone())
}

fn likely_cause(outcome: &Outcome) -> Hint {
    match (outcome.verdict(), outcome.ending) {
        (Verdict::MemoryLimit, _) | (_, Ending::Exited(to_c::EXIT_OUT_OF_MEMORY)) => {
            Hint::ExportHeap
        }
        (Verdict::TimeLimit, _) => Hint::ExportSpeed,
        (_, Ending::Exited(to_c::EXIT_STACK_OVERFLOW)) => Hint::ExportStack,
        _ => Hint::ExportDiffers,
    }
}
