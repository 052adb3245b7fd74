//! Every flag: its names, its help, and how it fills in the options.

use std::ffi::OsStr;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::base::files;
use crate::commands::options::{Format, Options};
use crate::inputs::name;
use crate::programs::builder::EDITIONS;
use crate::repo::role::Role;
use crate::source::header::terms::{Channel, Compare, Mode, Protocol};
use crate::source::header::units;
use crate::source::language::Language;

type Parsed<T> = Result<T, String>;
type Setter = fn(&mut Options, &OsStr) -> Parsed<()>;

pub struct Flag {
    /// The long name comes first.
    pub names: &'static [&'static str],
    /// What the value is called, or its choices joined by `|`. Empty for a switch.
    pub value: &'static str,
    pub help: &'static str,
    pub set: Setter,
}

impl Flag {
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    pub fn bears_on_verdicts(&self) -> bool {
        VERDICT_FLAGS.into_iter().flatten().any(|flag| flag.name() == self.name())
    }
}

const fn flag(
    names: &'static [&'static str],
    value: &'static str,
    help: &'static str,
    set: Setter,
) -> Flag {
    Flag { names, value, help, set }
}

pub type Flags = &'static [Flag];

pub const VERDICT_FLAGS: [Flags; 6] = [DATA, LIMITS, COMPARING, FILES, JUDGING, BUILD];

#[rustfmt::skip]
mod groups {
    use super::*;

    pub const LIMITS: Flags = &[
        flag(&["--time"], "TIME", "CPU time limit, such as 500ms",
            |o, v| put(&mut o.overrides.time, units::time_limit(text(v)?))),
        flag(&["--memory"], "SIZE", "Memory limit, such as 64M",
            |o, v| put(&mut o.overrides.memory, units::memory_limit(text(v)?))),
    ];
    pub const BUILD: Flags = &[
        flag(&["--debug"], "", "Build with checks for overflow and overruns",
            |o, _| on(&mut o.overrides.debug)),
        flag(&["--edition"], "YEAR", "Rust edition, 2015 to 2024 (default: the judge's, else 2021)",
            |o, v| put(&mut o.overrides.edition, edition(v))),
        flag(&["--rustc"], "FILE", "The compiler for solutions (or set JUDGE_RUSTC)",
            |o, v| put(&mut o.rustc, Ok(v.into()))),
        flag(&["--raw"], "", "Use inputs and answers as they are, without normalising",
            |o, _| on(&mut o.overrides.raw)),
    ];
    pub const JUDGING: Flags = &[
        flag(&["--exact"], "", "Compare byte for byte",
            |o, _| compare(o, Compare::by(Mode::Exact), None)),
        flag(&[Role::Checker.duties().flag], "FILE", "Judge outputs with this program",
            |o, v| name_helper(o, Role::Checker, v)),
        INTERACTOR,
        PROTOCOL,
        HELPER_TIME,
    ];
    pub const INTERACTOR: Flag =
        flag(&[Role::Interactor.duties().flag], "FILE", "Talk to the solution with this program",
            |o, v| name_helper(o, Role::Interactor, v));
    pub const PROTOCOL: Flag =
        flag(&["--protocol"], "testlib|kattis", "How checkers, interactors and validators are called",
            |o, v| put(&mut o.overrides.protocol, Protocol::parse(text(v)?)));
    pub const HELPER_TIME: Flag =
        flag(&["--helper-time"], "TIME", "Time for a brute or other helper (default 5s or more)",
            |o, v| put(&mut o.overrides.helper_time, units::time_limit(text(v)?)));
    pub const VERBOSE: Flag =
        flag(&["--verbose", "-v"], "", "Show each case's whole input, output and stderr, and all warnings",
            |o, _| on(&mut o.verbose));
    pub const ONE_CASE: Flag =
        flag(&["--case"], "NAME", "Take this stored case as the input",
            |o, v| text(v).map(|name| o.cases.push(name.to_owned())));
    pub const COMPARING: Flags = &[
        flag(&["--compare"], "lines|tokens|exact|any", "How to compare (default: as the Source's judge does)",
            |o, v| compare(o, Compare::parse(text(v)?)?, None)),
        flag(&["--ignore-case"], "", "Let Yes match YES",
            |o, _| compare(o, Compare { mode: None, ignore_case: true }, None)),
        flag(&["--float"], "ERROR", "Allow real numbers this absolute or relative error",
            |o, v| compare(o, Compare::default(), Some(units::tolerance(text(v)?)?))),
    ];
    pub const FILES: Flags = &[
        flag(&["--input-file"], "NAME", "The solution reads this file, not stdin",
            |o, v| put(&mut o.overrides.input, Channel::parse(text(v)?))),
        flag(&["--output-file"], "NAME", "The solution writes this file, not stdout",
            |o, v| put(&mut o.overrides.output, Channel::parse(text(v)?))),
    ];
    pub const DATA: Flags = &[
        flag(&["--data"], "DIR", "The folder of cases",
            |o, v| put(&mut o.data, path(v))),
    ];
    pub const CASE: Flag =
        flag(&["--case"], "NAME", "Only this case or group; may be repeated",
            |o, v| text(v).map(|name| o.cases.push(name.to_owned())));
    pub const JOBS: Flag =
        flag(&["--jobs", "-j"], "N", "Runs at once (default: one a core)",
            |o, v| put(&mut o.jobs, number(v, 1..=256)));
    pub const JSON: Flag =
        flag(&["--json"], "", "Print one JSON object a line",
            |o, _| on(&mut o.json));
    pub const QUIET: Flag =
        flag(&["--quiet", "-q"], "", "Show only failures, and the summary",
            |o, _| on(&mut o.quiet));
    pub const PENDING: Flag =
        flag(&["--pending"], "", "Only the problems that are untested, failing or changed",
            |o, _| on(&mut o.pending));
    pub const WATCH: Flag =
        flag(&["--watch", "-w"], "", "Run again on each save, failing cases first",
            |o, _| on(&mut o.watch));
    pub const GENERATOR: Flag =
        flag(&[Role::Generator.duties().flag], "FILE", "The generator (default: gen.* beside the solution)",
            |o, v| name_helper(o, Role::Generator, v));
    pub const BRUTE: Flag =
        flag(&[Role::Brute.duties().flag], "FILE", "The brute (default: brute.* beside the solution)",
            |o, v| name_helper(o, Role::Brute, v));
    pub const VALIDATOR: Flag =
        flag(&[Role::Validator.duties().flag], "FILE", "The validator (default: validator.*, if there is one)",
            |o, v| name_helper(o, Role::Validator, v));
    pub const STRESS: Flags = &[
        flag(&["--runs"], "N", "Stop after this many seeds",
            |o, v| put(&mut o.runs, number(v, 1..=u64::MAX))),
        flag(&["--for"], "TIME", "Stop after this long (default 3s, without --runs)",
            |o, v| put(&mut o.duration, units::duration(text(v)?))),
        flag(&["--seed"], "S", "The first seed (default 1)",
            |o, v| put(&mut o.seed, number(v, 0..=u64::MAX))),
        SIZE,
        flag(&["--only"], "NAME", "Try one input, such as ladder-12, or one kind, such as ladder",
            |o, v| put(&mut o.only, name::parse(text(v)?))),
        flag(&["--largest"], "", "Try only the largest inputs, and all of them",
            |o, _| on(&mut o.largest)),
    ];
    pub const ONE_SEED: Flag =
        flag(&["--seed"], "S", "Which input (default 1; the first seeds give the smallest)",
            |o, v| put(&mut o.seed, number(v, 0..=u64::MAX)));
    pub const SIZE: Flag =
        flag(&["--size"], "N", "Aim the shape's sizes at N",
            |o, v| put(&mut o.size, number(v, 0..=i64::MAX)));
    pub const SHAPE: Flag =
        flag(&["--shape"], "TEXT", "The input's description (default: a problem's shape.txt)",
            |o, v| put(&mut o.overrides.shape, text(v).map(str::to_owned)));
    pub const INPUT: Flag =
        flag(&["--input"], "FILE", "The input",
            |o, v| put(&mut o.input, path(v)));
    pub const FAILURES: Flags = &[
        flag(&["--no-brute"], "", "Judge only limits, crashes, overflow and the checker",
            |o, _| on(&mut o.no_brute)),
        flag(&["--shrink"], "TIME", "Time for shrinking (default 5s; 0 for none)",
            |o, v| put(&mut o.shrink_time, units::duration(text(v)?))),
        flag(&["--no-save"], "", "Show a failure without storing it",
            |o, _| on(&mut o.no_save)),
    ];
    pub const BENCH: Flags = &[
        flag(&["--runs"], "N", "Rounds (default 5)",
            |o, v| put(&mut o.runs, number(v, 1..=10_000))),
        flag(&["--seed"], "S", "Time one generated input, not the stored cases",
            |o, v| put(&mut o.seed, number(v, 0..=u64::MAX))),
    ];
    pub const NEW: Flags = &[
        flag(&["--url"], "URL", "The statement's address",
            |o, v| put(&mut o.url, text(v).map(str::to_owned))),
        flag(&["--interactive"], "", "Start with a solution that reads by lines, and an interactor",
            |o, _| on(&mut o.interactive)),
        flag(&["--title"], "TEXT", "The header's first line",
            |o, v| put(&mut o.title, text(v).map(str::to_owned))),
    ];
    pub const LANG: Flag =
        flag(&["--lang"], "rs|c|cpp|py|java", "The language (or set JUDGE_LANG; default: Rust)",
            |o, v| put(&mut o.language, Language::parse(text(v)?)));
    pub const ATTEMPT: Flags = &[
        flag(&["--name"], "NAME", "The file's name, without its ending (default: mine)",
            |o, v| put(&mut o.name, text(v).map(str::to_owned))),
    ];
    pub const ADD: Flags = &[
        flag(&["--name"], "NAME", "The case's name, such as full-board or sample/2",
            |o, v| put(&mut o.name, text(v).map(str::to_owned))),
        flag(&["--input"], "FILE", "The input (default: stdin)",
            |o, v| put(&mut o.input, path(v))),
        flag(&["--answer"], "FILE", "The answer (default: pasted, else the brute's)",
            |o, v| put(&mut o.answer, path(v))),
    ];
    pub const IMPORT: Flags = &[
        flag(&["--port"], "P", "The port to listen on (default 10043)",
            |o, v| put(&mut o.port, number(v, 0..=u16::MAX))),
        flag(&["--once"], "", "Stop after one problem, or one whole contest",
            |o, _| on(&mut o.once)),
        flag(&["--folders"], "", "Put each contest in a folder of its own, as problems/abc300/a",
            |o, _| on(&mut o.folders)),
    ];
    pub const EXPORT: Flags = &[
        flag(&["--to"], "rust|c", "The language (default: C if the Source's judge has no Rust)",
            |o, v| put(&mut o.format, format(v))),
        flag(&["--output", "-o"], "FILE", "Write to a file",
            |o, v| put(&mut o.output, path(v))),
        flag(&["--force"], "", "Let -o replace a file that is not an export",
            |o, _| on(&mut o.force)),
        flag(&["--no-test"], "", "Run no cases; it must still compile",
            |o, _| on(&mut o.no_test)),
        flag(&["--copy"], "", "Put it on the clipboard",
            |o, _| on(&mut o.copy)),
    ];
}
pub use groups::*;

fn put<T>(slot: &mut Option<T>, value: Parsed<T>) -> Parsed<()> {
    value.map(|value| *slot = Some(value))
}

fn name_helper(options: &mut Options, role: Role, value: &OsStr) -> Parsed<()> {
    options.overrides.helpers.insert(role, path(value)?);
    Ok(())
}

fn on(switch: &mut bool) -> Parsed<()> {
    *switch = true;
    Ok(())
}

fn compare(options: &mut Options, more: Compare, tolerance: Option<f64>) -> Parsed<()> {
    let flags = &mut options.overrides;
    if flags.compare.mode.zip(more.mode).is_some_and(|(earlier, mode)| earlier != mode)
        || flags.tolerance.zip(tolerance).is_some_and(|(earlier, error)| earlier != error)
    {
        return Err("it contradicts an earlier flag".into());
    }
    flags.compare.mode = flags.compare.mode.or(more.mode);
    flags.compare.ignore_case |= more.ignore_case;
    flags.tolerance = flags.tolerance.or(tolerance);
    let is_loosened = flags.compare.ignore_case || flags.tolerance.is_some();
    if is_loosened && matches!(flags.compare.mode, Some(Mode::Exact | Mode::Any)) {
        let cause = "--float and --ignore-case go only with lines or tokens, not exact or any";
        return Err(cause.into());
    }
    Ok(())
}

fn text(value: &OsStr) -> Parsed<&str> {
    value.to_str().ok_or_else(|| "the value is not UTF-8".to_owned())
}

fn path(value: &OsStr) -> Parsed<PathBuf> {
    match files::absolute(Path::new(value)) {
        Ok(path) if !value.is_empty() => Ok(path),
        _ => Err("the value is not a path".to_owned()),
    }
}

fn number<T: FromStr + PartialOrd + Display>(value: &OsStr, range: RangeInclusive<T>) -> Parsed<T> {
    let number = text(value)?.replace('_', "").parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!("{value:?} is not a whole number from {} to {}", range.start(), range.end())
    })
}

fn edition(value: &OsStr) -> Parsed<u16> {
    let known = EDITIONS.iter().map(|edition| edition.0).find(|year| *value == *year.to_string());
    known.ok_or_else(|| format!("{value:?} is not 2015, 2018, 2021 or 2024"))
}

fn format(value: &OsStr) -> Parsed<Format> {
    match text(value)?.to_ascii_lowercase().as_str() {
        "rust" => Ok(Format::Rust),
        "c" => Ok(Format::C),
        _ => Err(format!("{value:?} is not rust or c")),
    }
}
