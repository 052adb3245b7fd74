//! The part of `judge export` that makes C, and tries it.

use std::thread;

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::os::Ending;
use crate::commands::session::Session;
use crate::export::equivalence::{Agreement, Difference, Equivalence};
use crate::export::standalone::Bundle;
use crate::export::to_c::{self, Host, Purpose, Std, Translation, WordSize};
use crate::judging::rules::Rules;
use crate::judging::setup::Setup;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::cause::Hint;
use crate::judging::verdict::outcome::Outcome;
use crate::repo::cases::Case;
use crate::report::export::refused;
use crate::report::translation::{self as report, Narrowing};

struct Translator<'a> {
    session: &'a Session<'a>,
    setup: &'a Setup<'a>,
    bundle: &'a Bundle,
    rules: &'a Rules,
    cases: &'a [Case],
}

/// How the C of one word size has done.
enum Attempt {
    Passes { c: Translation, bits: u32, agreement: Agreement },
    TooLarge(Translation),
    Differs(Box<Difference>),
}

/// The C, once it has done as the Rust does. Otherwise nothing, and the reason has been reported.
pub fn translate(
    session: &Session,
    setup: &Setup,
    bundle: &Bundle,
    rules: &Rules,
    cases: &[Case],
) -> Result<Option<String>> {
    Translator { session, setup, bundle, rules, cases }.translate()
}

/// Builds for WebAssembly while the solution is built as usual. A failure is reported later.
pub fn prebuild(setup: &Setup) {
    let host = host_for(setup).with(WordSize::Bits64, Purpose::Submission);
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

impl Translator<'_> {
    fn translate(&self) -> Result<Option<String>> {
        let builder = self.setup.builder;
        let narrow = || to_c::find_std(builder, WordSize::Bits32);
        let (std, narrowing) = match to_c::find_std(builder, WordSize::Bits64) {
            Ok(Some(std)) => {
                let attempt = self.attempt(&std, WordSize::Bits64)?;
                let Some(excess) = excess_of(&attempt) else {
                    return Ok(self.conclude(attempt, None));
                };
                report::trying_32_bits(&excess);
                match narrow()? {
                    Some(std) => (std, Narrowing::OverLimit),
                    None => return Ok(self.conclude(attempt, None)),
                }
            }
            Ok(None) => (narrow()?.ok_or_else(report::no_std)?, Narrowing::NoSource),
            Err(error @ Error::Failed(_)) => {
                let Some(std) = to_c::installed_std(builder, WordSize::Bits32)? else {
                    return Err(error);
                };
                report::cannot_build_std(&error);
                (std, Narrowing::NotBuilt)
            }
            Err(other) => return Err(other),
        };
        let attempt = self.attempt(&std, WordSize::Bits32);
        if narrowing == Narrowing::NoSource && !matches!(attempt, Ok(Attempt::Passes { .. })) {
            report::how_to_get_64_bits();
        }
        Ok(self.conclude(attempt?, Some(narrowing)))
    }

    fn attempt(&self, std: &Std, word_size: WordSize) -> Result<Attempt> {
        let Translator { session, setup, bundle, rules, cases } = *self;
        let source = &bundle.submission;
        let host = host_for(self.setup);
        let mut purposes = vec![Purpose::Submission];
        if word_size == WordSize::Bits32 && !cases.is_empty() {
            purposes.push(Purpose::Probe);
        }
        session.console.progress("translating");
        let mut built = setup.workers.map(&purposes, |&purpose, cancel| {
            let builder = setup.builder.stopped_by(cancel);
            let host = host.with(word_size, purpose);
            let c = to_c::translate(&builder, std, source, setup.settings.build, &host)?;
            let is_of_use = c.fits() || purpose == Purpose::Probe;
            let compiled = is_of_use.then(|| to_c::compile_c(&builder, &c.text, purpose));
            Ok((compiled.transpose()?, c))
        })?;
        let (compiled, c) = built.remove(0);
        let Some((translation, bits)) = compiled else { return Ok(Attempt::TooLarge(c)) };
        session.console.progress("comparing the C with the Rust");
        let equivalence = Equivalence {
            setup,
            source,
            native: &bundle.program,
            translation: &translation,
            probe: built.first().and_then(|(compiled, _)| compiled.as_ref()).map(|it| &it.0),
            rules,
            stack_bytes: host.stack_bytes(),
        };
        Ok(match equivalence.compare(cases, &session.options.generator_arguments)? {
            Ok(agreement) => Attempt::Passes { c, bits, agreement },
            Err(difference) => Attempt::Differs(Box::new(difference)),
        })
    }

    /// `narrowing` is why `usize` has 32 bits, if it has.
    fn conclude(&self, attempt: Attempt, narrowing: Option<Narrowing>) -> Option<String> {
        match attempt {
            Attempt::Passes { c, bits, agreement } => {
                let best = self.rules.judging.best_verdict();
                report::passes(self.cases.len(), best, bits, narrowing, &agreement);
                if let Some(narrowing) = narrowing {
                    report::has_32_bits(
                        narrowing,
                        &self.setup.target.name,
                        &agreement,
                        self.cases.len(),
                    );
                }
                if c.wants_stack {
                    report::stack_is_asked_for(host_for(self.setup).stack_bytes());
                }
                return Some(c.text);
            }
            Attempt::TooLarge(c) => report::is_too_large(c.text.len(), to_c::MAX_BYTES, &c.parts),
            Attempt::Differs(mut difference) => {
                let source = &self.bundle.submission;
                let fault =
                    difference.fault.as_ref().map(|it| to_c::trace(&it.place, &it.message, source));
                if fault.is_none() {
                    let hint = likely_cause(&difference.outcome, narrowing.is_some());
                    difference.outcome.hints.push(hint);
                }
                report::differs(&difference, fault);
            }
        }
        refused();
        None
    }
}

/// The limit that it breaks, if 32 bits might bring it within that.
fn excess_of(attempt: &Attempt) -> Option<String> {
    match attempt {
        Attempt::Passes { .. } => None,
        Attempt::TooLarge(c) => Some(format!("takes {} bytes", c.text.len())),
        Attempt::Differs(difference) => {
            let need = match likely_cause(&difference.outcome, false) {
                Hint::ExportSpeed => "time",
                Hint::ExportHeap | Hint::ExportStack => "memory",
                _ => return None,
            };
            Some(format!("needs too much {need} on {}", difference.input_name))
        }
    }
}

fn likely_cause(outcome: &Outcome, is_narrow: bool) -> Hint {
    match (outcome.verdict(), outcome.ending) {
        (Verdict::MemoryLimit, _) | (_, Ending::Exited(to_c::EXIT_OUT_OF_MEMORY)) => {
            Hint::ExportHeap
        }
        (Verdict::TimeLimit, _) => Hint::ExportSpeed,
        (_, Ending::Exited(to_c::EXIT_STACK_OVERFLOW)) => Hint::ExportStack,
        _ if is_narrow => Hint::ExportWordSize,
        _ => Hint::ExportDiffers,
    }
}
