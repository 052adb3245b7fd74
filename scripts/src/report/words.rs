//! Causes and hints, in words.

use std::path::Path;

use crate::base::error::Error;
use crate::base::files;
use crate::base::text::{clip, count, visible};
use crate::judging::compare::output_range::Stray;
use crate::judging::compare::{Comparison, Difference, Gap, Mismatch, SHOWN_BYTES, Spacing};
use crate::judging::limits::OUTPUT_LIMIT;
use crate::judging::suite::oracle::{Distrust, Ground};
use crate::judging::verdict::cause::{Cause, Hint, Panic, Part};
use crate::judging::verdict::outcome::Outcome;
use crate::source::header::terms::{Channels, Protocol};
use crate::source::header::units::{show_memory_limit, show_time_limit};

/// Why it failed, in one line. It is empty for a pass.
pub fn reason(outcome: &Outcome) -> String {
    outcome.cause.as_ref().map(cause).unwrap_or_default()
}

/// "WA on sample/1: line 1: expected 3, got 4".
pub fn verdict_on(case: &str, outcome: &Outcome) -> String {
    format!("{} on {case}: {}", outcome.verdict().code(), reason(outcome))
}

/// The error that keeps a program's answers out of the cases.
pub fn distrust(Distrust { source, noun, ground }: &Distrust) -> Error {
    let gets = |case: &str, outcome| format!("the {noun} gets {}", verdict_on(case, outcome));
    let error = match ground {
        Ground::Template => Error::new(
            format!("the {noun} is still the template's, so its answers are for another problem"),
            format!("Write a {noun} for this problem. Nothing was saved."),
        ),
        Ground::FailsCase(case, outcome) => Error::new(
            gets(case, outcome),
            format!("Fix the {noun} before it judges the solution, or that case if it is wrong."),
        ),
        Ground::FailsItself(outcome) => Error::new(
            gets("a second run, against its own answer", outcome),
            format!("Make the {noun} steady, or name a --checker if many answers are right."),
        ),
    };
    error.at(source)
}

fn cause(cause: &Cause) -> String {
    let flood = |place: &str| format!("wrote more than {} MB to {place}", OUTPUT_LIMIT >> 20);
    let wrapped = cause.wrapped_operator();
    match cause {
        Cause::FloodedStdout => flood("stdout"),
        Cause::FloodedStderrOrFile => flood("stderr or a file"),
        Cause::Runaway => "stopped while printing far more than the answer".into(),
        Cause::StackOverflow => "stack overflow: the recursion is too deep".into(),
        Cause::OverMemory { limit } => {
            format!("over the memory limit of {}", show_memory_limit(*limit))
        }
        Cause::AllocationRefused { limit } => {
            format!("asked for far more memory than {}", show_memory_limit(*limit))
        }
        Cause::OverTime { limit } => format!("over the time limit of {}", show_time_limit(*limit)),
        Cause::Stalled { waited } => {
            format!("still sleeping or waiting after {:.1} s", waited.as_secs_f64())
        }
        Cause::Starved { waited, cpu } => format!(
            "the machine was busy: in {:.1} s it got only {} of CPU time. Close other programs, and run it again",
            waited.as_secs_f64(),
            super::millis(*cpu)
        ),
        Cause::UnsetMemory => "it reads memory that it never set: its output changes with what lies there. Give each local variable and array a first value".into(),
        Cause::Panicked(it) if wrapped.is_some() => format!("{}. If it is meant to wrap around, write {}", panic(it), wrapping_method(wrapped)),
        Cause::Caught { what, place: Some(place) } if wrapped.is_some() => format!("{place}: {}. If it is meant to wrap around, use an unsigned type", clip(what, 300)),
        Cause::Caught { what, place: None } => clip(what, 300),
        Cause::Caught { what, place: Some(place) } => format!("{place}: {}", clip(what, 300)),
        Cause::Panicked(it) => panic(it),
        Cause::Crashed { ending, last_stderr_line: None, .. } => ending.to_string(),
        Cause::Crashed { ending, last_stderr_line: Some(line), .. } => {
            format!("{ending}: {}", clip(line, 120))
        }
        Cause::Differs(it) => difference(it),
        Cause::Rejected(objection) => objection.words().into(),
        Cause::UnlikeAnswers(Stray { line, token, range: (_, high) }) => {
            let rule = match token.starts_with('-') {
                true => "is negative, unlike the brute's answers".to_owned(),
                false => format!("is not below {}, the brute's modulus", high.saturating_add(1)),
            };
            let token = clip(token, SHOWN_BYTES);
            format!("line {line}: {token} {rule}. If it is right, give the shape an `output` range")
        }
        Cause::OutOfRange(Stray { line, token, range: (low, high) }) => {
            format!(
                "line {line}: {} is outside the shape's output range, {low}..{high}",
                clip(token, SHOWN_BYTES)
            )
        }
    }
}

fn wrapping_method(operator: Option<char>) -> &'static str {
    match operator {
        Some('+') => "wrapping_add, and wrapping_mul for a product",
        Some('-') => "wrapping_sub, and wrapping_mul for a product",
        _ => "wrapping_mul",
    }
}

fn difference(Difference { line, mismatch, .. }: &Difference) -> String {
    let token = |token: &[u8]| clip(&visible(token), SHOWN_BYTES);
    let byte =
        |byte: &Option<u8>| byte.map_or("the end".into(), |it| format!("'{}'", visible([it])));
    let what = match mismatch {
        Mismatch::NoOutput(wanted) => return format!("no output; expected {}", token(wanted)),
        Mismatch::Missing(wanted) => format!("missing {}; the output ends early", token(wanted)),
        Mismatch::Extra(got) => format!("extra {} after the answer ends", token(got)),
        Mismatch::LongTokens(common) => format!("a long token differs at byte {}", common + 1),
        Mismatch::Tokens([wanted, got]) => {
            format!("expected {}, got {}", token(wanted), token(got))
        }
        Mismatch::Bytes([wanted, got]) => format!("expected {}, got {}", byte(wanted), byte(got)),
        Mismatch::Gaps([wanted, got]) => gaps(wanted, got),
    };
    format!("line {line}: {what}")
}

fn gaps(wanted: &Gap, got: &Gap) -> String {
    let describe = |gap: &Gap| match (wanted.breaks == got.breaks, gap.breaks) {
        (false, breaks @ 1..) => count(breaks, "line break"),
        _ => count(gap.blanks, "blank"),
    };
    match (describe(wanted), describe(got)) {
        (wanted, got) if wanted == got => "other blanks, such as a tab for a space".into(),
        (wanted, got) => format!("expected {wanted}, got {got}"),
    }
}

fn panic(panic: &Panic) -> String {
    clip(format!("panicked at {} {}", panic.place, panic.message).trim_end(), 200)
}

pub fn hint(hint: &Hint) -> String {
    let noun = |part: Part| if part == Part::Answer { "answer" } else { title(part) };
    let fixed = match *hint {
        Hint::Empty(part) => return format!("the {} is empty. Is it meant to be?", noun(part)),
        Hint::Lookalike { part, line, found } => {
            let part = noun(part);
            let code = found as u32;
            let shown = visible(found.to_string());
            return format!(
                "line {line} of the {part} has U+{code:04X} ({shown}), which is not ASCII. \
                 If it was pasted from a web page, retype it."
            );
        }
        Hint::Overflow(ref it) => return format!("with --debug it overflows: {}", panic(it)),
        Hint::Checked(ref it) => return format!("a checked build says: {}", cause(it)),
        Hint::TryPyPy => {
            "this ran under CPython, and PyPy is often several times faster. If your judge has it, make this the first line: #!/usr/bin/env pypy3"
        }
        Hint::SumOfSizes => {
            "this input has many large cases. If the statement limits the sum of their sizes, say so in the shape with `sum`."
        }
        Hint::PartOfMany { first, last, count } => {
            let shown = if first == last {
                "only that case".to_owned()
            } else {
                format!("cases {first} to {last}")
            };
            return format!("test case {last} of {count} is wrong. The input above has {shown}.");
        }
        Hint::SmallStack { bytes } => {
            let most = show_memory_limit(bytes);
            return format!(
                "this shell allows only {most} of stack (ulimit -Hs). A judge may give more."
            );
        }
        Hint::Flaky { failures, runs } => {
            return format!(
                "it failed {failures} of {runs} runs on this input. Look for randomness, hash order, \
                 timing or uninitialised memory."
            );
        }
        Hint::NoOutputFile(ref channels) => {
            let input = channels.input.file().unwrap_or("stdin");
            let output = channels.output.file().unwrap_or("stdout");
            return format!(
                "it wrote no {output}. This problem reads {input} and writes {output}."
            );
        }
        Hint::UnnamedFiles(ref channels) => return unnamed_files(channels),
        Hint::Package { ref settings, protocol } => return package(settings, protocol),
        Hint::Looser(strict, loose) => return looser(strict, loose),
        Hint::Deadlock => {
            "both sides were waiting. Flush the output after each message, and read by lines, not to \
             the end of input."
        }
        Hint::ExportHeap => {
            "the export's heap must fit the memory limit, untouched pages and freed blocks included."
        }
        Hint::ExportStack => "local variables and the heap together outgrew the memory limit.",
        Hint::ExportSpeed => {
            "the C is slower than the Rust, most of all on 64-bit arithmetic and floats."
        }
        Hint::ExportDiffers => {
            "in the export, hash order differs, threads do not wait for each other, and sin or exp may round otherwise."
        }
    };
    fixed.to_owned()
}

fn unnamed_files(Channels { input, output }: &Channels) -> String {
    let mut lines = Vec::from_iter(input.file().map(|name| format!("`Input file: {name}`")));
    lines.extend(output.file().map(|name| format!("`Output file: {name}`")));
    format!(
        "it seems to use files. If the problem does, put {} in the header.",
        lines.join(" and ")
    )
}

fn package(settings: &Path, protocol: Protocol) -> String {
    let flags = match protocol {
        Protocol::Kattis => {
            "--float for a float_tolerance, or --checker FILE --protocol kattis for an output validator. Kattis's default is --compare tokens --ignore-case"
        }
        Protocol::Testlib => {
            "--checker FILE for its checker, which is usually check.cpp, or --float for a tolerance"
        }
    };
    format!(
        "{} may allow other outputs, and judge does not read it. Use {flags}.",
        files::shown(settings)
    )
}

fn looser(strict: Comparison, loose: Comparison) -> String {
    let mut differences = Vec::new();
    let mut lines = Vec::new();
    let mut flags = Vec::new();
    let mode = if loose.spacing == Spacing::Tokens { "tokens" } else { "lines" };
    if loose.spacing != strict.spacing {
        differences.push("layout");
        flags.push(format!("--compare {mode}"));
    }
    if loose.ignore_case != strict.ignore_case {
        differences.push("case");
        flags.push("--ignore-case".to_owned());
    }
    if !differences.is_empty() {
        let case = if loose.ignore_case { ", ignore case" } else { "" };
        lines.push(format!("`Compare: {mode}{case}`"));
    }
    if let Some(error) = loose.tolerance
        && strict.tolerance.is_none()
    {
        differences.push("rounding");
        lines.push(format!("`Tolerance: {error:e}`"));
        flags.push(format!("--float {error:e}"));
    }
    let differences = differences.join(" and ");
    let lines = lines.join(" and ");
    let flags = flags.join(" ");
    format!(
        "it differs only in {differences}. If the judge allows that, put {lines} in the header, or use {flags}."
    )
}

/// The heading above an excerpt.
pub fn title(part: Part) -> &'static str {
    match part {
        Part::Input => "input",
        Part::Answer => "expected",
        Part::Output => "got",
        Part::Stderr => "stderr",
        Part::Exchange => "exchange",
    }
}

pub fn unanswered(cases: usize) -> String {
    let verb = if cases == 1 { "has" } else { "have" };
    format!("{} {verb} no answer, so only the limits are checked there.", count(cases, "case"))
}
