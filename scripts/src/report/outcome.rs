//! Verdicts on cases, and the explanation of a failure.

use std::io::{self, IsTerminal, Write};

use super::console::{Console, Ink};
use super::{Fields, cpu_millis, json_cpu, json_kib, json_millis, megabytes, millis, words};
use crate::base::files;
use crate::base::json::Json;
use crate::base::os::habits;
use crate::base::text::visible;
use crate::judging::compare::{Comparison, Spacing};
use crate::judging::interactive;
use crate::judging::rules::Judging;
use crate::judging::setup::Setup;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::cause::{Hint, Part};
use crate::judging::verdict::outcome::{Outcome, Whole};
use crate::programs::Program;
use crate::programs::builder::Profile;
use crate::repo::role::Role;
use crate::source::header::units::{show_memory_limit, show_time_limit};

/// The problem and everything that it is judged by.
pub fn heading(console: Console, setup: &Setup) {
    let rules = &setup.settings.rules;
    let time = show_time_limit(rules.limits.time);
    let mut terms = format!("  {time}, {}", show_memory_limit(rules.limits.memory));
    match &rules.judging {
        Judging::Compared(Comparison::LINES) if setup.settings.site.is_none() => {}
        Judging::Checked(_) => {}
        Judging::Compared(Comparison { spacing, ignore_case, tolerance, .. }) => {
            terms += match spacing {
                Spacing::Exact => ", exact",
                Spacing::Lines => ", by lines",
                Spacing::Tokens => ", by tokens",
            };
            terms += if *ignore_case { ", ignore case" } else { "" };
            terms.extend(tolerance.map(|error| format!(", tolerance {error:e}")));
        }
        Judging::Unchecked => terms += ", any output: it is not checked",
        Judging::Interactive { interactor, .. } => {
            terms += &format!(", judged by {}", files::name(interactor));
        }
    }
    if let Some(checker) = rules.judging.checker() {
        terms += &format!(", judged by {}", files::name(checker));
    }
    terms.extend(rules.channels.input.file().map(|name| format!(", reads {name}")));
    terms.extend(rules.channels.output.file().map(|name| format!(", writes {name}")));
    console.line(&[(Ink::Bold, &setup.target.name), (Ink::Dim, &terms)]);
}

pub fn debug_warning(setup: &Setup) {
    let is_c = setup.submission.language.is_some_and(|it| it.has_headers());
    if is_c && setup.settings.build.profile == Profile::Debug && !habits::HAS_SANITISERS {
        super::console::warn(
            "MinGW has no sanitisers, so --debug catches only overflow, and bad indices of arrays and standard containers",
        );
    }
}

/// A verdict in its colour and column, then `rest`.
pub fn verdict_line(console: Console, verdict: Verdict, rest: &[(Ink, &str)]) {
    let ink = match verdict {
        Verdict::Accepted => Ink::Green,
        Verdict::Ran => Ink::Yellow,
        _ => Ink::Red,
    };
    let code = format!("  {:<4}", verdict.code());
    console.line(&[&[(ink, code.as_str())], rest].concat());
}

pub fn case(console: Console, problem: &str, case: &str, name_width: usize, outcome: &Outcome) {
    let usage = outcome.usage;
    let name = format!("{case}{}", " ".repeat(name_width.saturating_sub(case.chars().count())));
    let cost = format!("{:>10}{:>10}   ", cpu_millis(usage.cpu), megabytes(usage.peak_bytes));
    let rest =
        [(Ink::Plain, name.as_str()), (Ink::Dim, &cost), (Ink::Plain, &words::reason(outcome))];
    verdict_line(console, outcome.verdict(), &rest);
    let mut fields = vec![
        ("problem", problem.into()),
        ("case", case.into()),
        ("verdict", outcome.verdict().code().into()),
        ("cpu_ms", json_cpu(usage.cpu)),
        ("wall_ms", json_millis(usage.wall)),
        ("memory_kib", json_kib(usage.peak_bytes)),
    ];
    fields.extend(json_reasons(outcome));
    for Whole { part, text, .. } in &outcome.whole {
        let key = if *part == Part::Output { "output" } else { words::title(*part) };
        fields.push((key, String::from_utf8_lossy(text).as_ref().into()));
    }
    console.json(fields);
}

/// The fields that only a failure has.
pub fn json_reasons(outcome: &Outcome) -> Fields {
    let hints =
        Json::List(outcome.hints.iter().map(|hint| words::hint(hint).as_str().into()).collect());
    let reasons = vec![("message", words::reason(outcome).as_str().into()), ("hints", hints)];
    if outcome.passed() { Vec::new() } else { reasons }
}

pub fn compile_error(console: Console, problem: &str, complaint: &str) {
    let text = format!("{problem} does not compile");
    verdict_line(console, Verdict::CompileError, &[(Ink::Plain, &text)]);
    console.quote(complaint);
    let blank = ["cpu_ms", "wall_ms", "memory_kib", "seed", "saved"].map(|key| (key, Json::Null));
    let fields = [("problem", problem.into()), ("case", Json::Null), ("verdict", "CE".into())];
    console.json(fields.into_iter().chain(blank).chain([("message", complaint.into())]));
}

/// Which case failed, how, and the evidence.
pub fn failure(console: Console, case: &str, outcome: &Outcome) {
    let reason = format!("   {}", words::reason(outcome));
    verdict_line(console, outcome.verdict(), &[(Ink::Bold, case), (Ink::Plain, &reason)]);
    explanation(console, outcome);
}

/// The input, both outputs, stderr and any hints.
pub fn explanation(console: Console, outcome: &Outcome) {
    let numbers =
        outcome.evidence.iter().flat_map(|excerpt| &excerpt.lines).filter_map(|l| l.number);
    let width = numbers.max().unwrap_or(0).to_string().len();
    for excerpt in &outcome.evidence {
        let remark = if excerpt.lines.is_empty() { " (empty)" } else { "" };
        console
            .line(&[(Ink::Cyan, &format!("  {}", words::title(excerpt.part))), (Ink::Dim, remark)]);
        for line in &excerpt.lines {
            let number = line.number.map(|number| number.to_string()).unwrap_or_default();
            let gutter = format!("  {} {number:>width$} | ", if line.marked { '>' } else { ' ' });
            let ink = if line.marked { Ink::Bold } else { Ink::Plain };
            console.line(&[(Ink::Dim, &gutter), (ink, &line.text)]);
        }
    }
    for each in &outcome.hints {
        hint(console, each);
    }
}

pub fn hint(console: Console, hint: &Hint) {
    console.line(&[(Ink::Yellow, "  hint: "), (Ink::Plain, &words::hint(hint))]);
}

pub fn whole(console: Console, parts: &[Whole]) {
    for Whole { part, text, left_out } in parts {
        if text.is_empty() && *part == Part::Stderr {
            continue;
        }
        let remark = if text.is_empty() { " (empty)" } else { "" };
        console.line(&[(Ink::Cyan, &format!("  {}", words::title(*part))), (Ink::Dim, remark)]);
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let line = visible(line.strip_suffix(b"\n").unwrap_or(line));
            console.line(&[(Ink::Dim, "      | "), (Ink::Plain, &line)]);
        }
        if *left_out > 0 {
            console.line(&[(Ink::Dim, &format!("      ... and {left_out} more bytes"))]);
        }
    }
}

/// One side of an exchange, as it speaks.
pub fn spoken(speaker: Role, bytes: &[u8]) {
    let ink = if speaker == Role::Solution { Ink::Cyan } else { Ink::Yellow };
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let line = visible(line.strip_suffix(b"\n").unwrap_or(line));
        Console::Stdout.line(&[(ink, interactive::label(speaker)), (Ink::Plain, &line)]);
    }
}

/// Unless `all`, it leaves out those about unused library code, which every template gets.
pub fn warnings(console: Console, program: &Program, all: bool) {
    const HARMLESS: [&str; 5] =
        ["is never used", "are never used", "never constructed", "unused import", "unused macro"];
    let said = program.warnings();
    // rustc ends each with an empty line, and then counts them.
    let mut blocks: Vec<&str> = said.split("\n\n").map(str::trim_end).collect();
    blocks.retain(|block| {
        let headline = block.lines().next().unwrap_or_default();
        let is_harmless = HARMLESS.iter().any(|words| headline.contains(words));
        block.contains("warning") && !headline.ends_with("emitted") && (all || !is_harmless)
    });
    if blocks.is_empty() {
        return;
    }
    console.line(&[(Ink::Cyan, "  compiler warnings")]);
    let text = blocks.join("\n");
    if all { text.lines().for_each(|line| console.quote(line)) } else { console.quote(&text) }
}

/// The line that `run` ends with.
pub fn usage(console: Console, outcome: &Outcome) {
    let usage = outcome.usage;
    let cpu = cpu_millis(usage.cpu);
    let wall = millis(usage.wall);
    let cost = format!("{cpu} CPU, {wall} wall, {}", megabytes(usage.peak_bytes));
    let reason = format!("   {}", words::reason(outcome));
    match outcome.passed() {
        true => console.line(&[(Ink::Dim, &cost)]),
        false => {
            verdict_line(console, outcome.verdict(), &[(Ink::Dim, &cost), (Ink::Plain, &reason)])
        }
    }
}

/// For `run`, whose output is the program's own.
pub fn pass_on(part: Part, bytes: &[u8]) -> io::Result<()> {
    // The console of Windows takes nothing but UTF-8.
    let is_console =
        if part == Part::Stderr { io::stderr().is_terminal() } else { io::stdout().is_terminal() };
    let text = (is_console && habits::CONSOLE_NEEDS_UTF8).then(|| String::from_utf8_lossy(bytes));
    let bytes = text.as_ref().map_or(bytes, |text| text.as_bytes());
    if part == Part::Stderr {
        return io::stderr().write_all(bytes);
    }
    io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
}
