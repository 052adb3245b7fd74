//! A program's checked build: the faults that the usual build passes over, line by line.

mod wrapping;

use std::path::Path;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::scratch::Spool;
use crate::judging::compare::excerpt::Excerpt;
use crate::judging::limits::Limits;
use crate::judging::referee::Referee;
use crate::judging::rules::{Judging, Rules};
use crate::judging::setup::Setup;
use crate::judging::verdict::cause::{self, Cause, Part, Place};
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::programs::builder::{BuildOptions, Builder, Fill, Profile, STACK_TRACES};
use crate::repo::role::Role;
use crate::source::language::Checks;
use crate::source::submission::Submission;

/// Each is a build of its own.
const MOST_REWRITES: usize = 12;
/// A checked build takes several times the stack.
const STACK_FACTOR: u64 = 4;
/// How often an output must follow the filling of unset memory. One that is random seldom does.
const FILL_TRIALS: usize = 4;
/// The address sanitiser says these of a program that only needs more room than it has there.
const LACK_OF_ROOM: [&str; 5] = ["stack-overflow", "allocator", "out", "requested", "failed"];

/// Which overflows are no fault, in a run.
#[derive(Clone, Copy)]
pub enum Excuse<'a> {
    /// Those on lines that have been excused before.
    Known,
    /// All, since the output is known to be right. Their lines stay excused.
    RightOutput,
    /// Also those on lines with one of these texts.
    Lines(&'a [String]),
}

pub struct CheckedBuild {
    builder: Builder,
    /// The usual build.
    plain: Program,
    original: Submission,
    options: BuildOptions,
    checks: Checks,
    state: Mutex<State>,
}

struct State {
    /// With each excused overflow rewritten, if the build would stop there.
    submission: Submission,
    /// Nothing before the first use, and then nothing inside if it cannot be built.
    built: Option<Option<Program>>,
    /// The text of each line that may wrap.
    excused: Vec<String>,
    rewrites: usize,
}

impl CheckedBuild {
    /// Nothing is built yet. Nothing is returned, if the language has no checks.
    pub fn of(setup: &Setup, plain: &Program) -> Result<Option<CheckedBuild>> {
        let (original, options) = setup.source_and_options(plain)?;
        let checks = match original.language {
            Some(it) if !it.checks.flags.is_empty() && options.profile == Profile::Release => {
                it.checks
            }
            _ => return Ok(None),
        };
        let state =
            State { submission: original.clone(), built: None, excused: Vec::new(), rewrites: 0 };
        let builder = setup.builder.clone();
        let plain = plain.clone();
        Ok(Some(CheckedBuild {
            builder,
            plain,
            original,
            options,
            checks,
            state: Mutex::new(state),
        }))
    }

    /// Whether it can find a fault in a run whose output is right.
    pub fn sees_more_than_overflow(&self) -> bool {
        self.checks.survives_overflow
    }

    pub fn excused_lines(&self) -> Vec<String> {
        self.state().excused.clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Builds it, the first time.
    pub fn program(&self) -> Result<Option<Program>> {
        let mut state = self.state();
        if state.built.is_none() {
            state.built = Some(self.build(&state.submission, Fill::Pattern)?);
        }
        Ok(state.built.clone().flatten())
    }

    fn build(&self, submission: &Submission, fill: Fill) -> Result<Option<Program>> {
        let options = BuildOptions { profile: Profile::Checked(fill), ..self.options };
        let built = self.builder.build(submission, self.plain.role, options)?;
        Ok(built.ok())
    }

    /// The first fault on this input. A run that does not finish in `time` has none.
    pub fn fault_on(
        &self,
        input: &Spool,
        rules: &Rules,
        time: Duration,
        excuse: Excuse,
        cancel: &Cancel,
    ) -> Result<Option<Outcome>> {
        let limits = Limits {
            time,
            stack: STACK_FACTOR * rules.limits.stack,
            ..rules.with_helper_limits().limits
        };
        let roomy = Rules { limits, output_range: None, learnt_range: None, ..rules.clone() };
        let run = Run { input, rules: &roomy, cancel };
        let mut has_traces = false;
        'again: loop {
            let Some(mut program) = self.program()? else { return Ok(None) };
            if has_traces {
                program.launch.environment.push((STACK_TRACES.0, STACK_TRACES.1.into()));
            }
            let (outcome, referee) = run.alone(&program)?;
            let mut causes = cause::caught_in(&referee.stderr()?);
            if causes.is_empty() {
                causes.extend(outcome.cause.clone().filter(Cause::needs_checks));
            }
            for cause in causes {
                // With no place, it may be the sanitiser that could not start.
                let Some(place) = cause.place() else { continue };
                if matches!(&cause, Cause::Caught { what, .. } if LACK_OF_ROOM.contains(&what.as_str()))
                {
                    continue;
                }
                let line = self.text_at(&place);
                if line.is_none() && !has_traces && self.checks.survives_overflow {
                    has_traces = true;
                    continue 'again;
                }
                let line = line.unwrap_or(format!("{}:{}", place.file, place.line));
                let operator = match cause.wrapped_operator() {
                    Some(operator) if self.excuses(line, excuse) => operator,
                    _ => return run.failure(outcome, cause).map(Some),
                };
                if self.checks.survives_overflow {
                    continue;
                } else if self.rewrite(&program, &place, operator)? {
                    continue 'again;
                } else if matches!(excuse, Excuse::RightOutput) {
                    return Ok(None);
                }
                return Err(self.cannot_see_past(&place));
            }
            let is_filled = self.checks.fills.is_some();
            if outcome.passed()
                && is_filled
                && self.reads_unset_memory(run, &program, referee.output())?
            {
                return run.failure(outcome, Cause::UnsetMemory).map(Some);
            }
            return Ok(None);
        }
    }

    fn excuses(&self, line: String, excuse: Excuse) -> bool {
        let excused = &mut self.state().excused;
        if excused.contains(&line) {
            return true;
        }
        let is_excused = match excuse {
            Excuse::Known => false,
            Excuse::RightOutput => true,
            Excuse::Lines(lines) => lines.contains(&line),
        };
        if is_excused {
            excused.push(line);
        }
        is_excused
    }

    /// Nothing, if it is not in one of the user's files.
    fn text_at(&self, place: &Place) -> Option<String> {
        let text = text_of(&mut self.original.clone(), place)?.clone();
        let text = String::from_utf8_lossy(&text);
        Some(text.lines().nth(place.line.checked_sub(1)?)?.trim().to_owned())
    }

    /// Makes the operation at which `stopped` did so wrap around. Returns whether to run it again.
    fn rewrite(&self, stopped: &Program, place: &Place, operator: char) -> Result<bool> {
        let mut state = self.state();
        let is_current =
            matches!(&state.built, Some(Some(it)) if it.launch.built_in == stopped.launch.built_in);
        if !is_current {
            return Ok(true);
        } else if state.rewrites >= MOST_REWRITES {
            return Ok(false);
        }
        let mut changed = state.submission.clone();
        if state.rewrites == 0 {
            changed.text.extend(wrapping::SUPPORT.as_bytes());
        }
        let mut built = None;
        if let Some(text) = text_of(&mut changed, place)
            && let Some(rewritten) =
                wrapping::rewritten(&String::from_utf8_lossy(text), place, operator)
        {
            *text = rewritten.into_bytes();
            built = self.build(&changed, Fill::Pattern)?;
        }
        if built.is_none() {
            state.rewrites = MOST_REWRITES;
            return Ok(false);
        }
        state.rewrites += 1;
        state.submission = changed;
        state.built = Some(built);
        Ok(true)
    }

    fn cannot_see_past(&self, place: &Place) -> Error {
        let Place { file, line, .. } = place;
        let cause =
            format!("{file}:{line} wraps around with no harm, but it hides any overflow after it");
        let next = "Write wrapping_add, wrapping_sub or wrapping_mul there, and run this again.";
        Error::new(cause, next).at(&self.plain.source)
    }

    /// Whether the `patterned` build's `output` is not the usual build's, and would be with zeros.
    fn reads_unset_memory(&self, run: Run, patterned: &Program, output: &Spool) -> Result<bool> {
        if run.rules.judging.is_interactive() {
            return Ok(false);
        }
        let (outcome, plain) = run.alone(&self.plain)?;
        if !outcome.passed() || plain.output().equals(output)? {
            return Ok(false);
        }
        let usual = plain.output();
        if run.agrees(patterned, usual)? || !run.agrees(&self.plain, usual)? {
            return Ok(false);
        }
        let Some(zeroed) = self.build(&self.original, Fill::Zeros)? else { return Ok(false) };
        for _ in 0..FILL_TRIALS {
            if run.agrees(patterned, usual)? || !run.agrees(&zeroed, usual)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Fills the cache with the solution's checked build during `work`, which is given a way to wait for it.
pub fn built_alongside<T>(setup: &Setup, work: impl FnOnce(&dyn Fn()) -> T) -> T {
    let is_due = setup.submission.language.is_some_and(|it| it.checks.survives_overflow)
        && setup.settings.build.profile == Profile::Release;
    if !is_due || setup.workers.count == 1 {
        return work(&|| {});
    }
    let builder = setup.builder.stopped_by(&setup.workers.cancel.child());
    let options = BuildOptions { profile: Profile::Checked(Fill::Pattern), ..setup.settings.build };
    let once = Once::new();
    let build = || once.call_once(|| _ = builder.build(&setup.submission, Role::Solution, options));
    thread::scope(|scope| {
        scope.spawn(build);
        let result = work(&build);
        builder.cancel.request();
        result
    })
}

/// The text of the user's file that holds `place`.
fn text_of<'a>(submission: &'a mut Submission, place: &Place) -> Option<&'a mut Vec<u8>> {
    let name = files::name(place.file.as_ref());
    if place.file.starts_with('/') {
        return None;
    } else if name == files::name(&submission.source) {
        return Some(&mut submission.text);
    }
    let mut others = submission.source_files.found.iter_mut();
    let ends_alike = |path: &Path| {
        files::with_slashes(place.file.as_ref())
            .ends_with(files::with_slashes(path).trim_start_matches("../"))
    };
    others.find(|file| ends_alike(&file.path)).map(|file| &mut file.bytes)
}

/// One input, for any build of the program.
#[derive(Clone, Copy)]
struct Run<'a> {
    input: &'a Spool,
    rules: &'a Rules,
    cancel: &'a Cancel,
}

impl Run<'_> {
    fn alone(self, program: &Program) -> Result<(Outcome, Referee)> {
        let mut referee = Referee::new(program, &self.rules.on_limits_alone(), self.cancel)?;
        Ok((referee.judge(self.input, &Spool::new()?)?, referee))
    }

    /// Whether its output is as good as `usual`. If nothing can tell, it must be the same.
    fn agrees(self, program: &Program, usual: &Spool) -> Result<bool> {
        let mut referee = Referee::new(program, self.rules, self.cancel)?;
        let has_passed = match referee.judge(self.input, usual) {
            Err(Error::Failed(_)) => false,
            outcome => outcome?.passed(),
        };
        let is_unchecked = matches!(self.rules.judging, Judging::Unchecked);
        Ok(has_passed && (!is_unchecked || referee.output().equals(usual)?))
    }

    fn failure(self, outcome: Outcome, cause: Cause) -> Result<Outcome> {
        let evidence = vec![Excerpt::start(Part::Input, self.input, 20)?];
        Ok(Outcome { cause: Some(cause), usage: outcome.usage, evidence, ..Outcome::default() })
    }
}
