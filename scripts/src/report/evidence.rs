//! What a clean search has shown, and what it has not.

use super::console::{self, Console, Ink};
use super::{Fields, stress};
use crate::base::error::Error;
use crate::base::json::Json;
use crate::base::text::count;
use crate::judging::limits::Limits;
use crate::judging::setup::Setup;
use crate::judging::verdict::Verdict;
use crate::shape::{Kind, MAX_CELLS, Shape};
use crate::stress::{Evidence, Lack, Programs, Search};

/// Why a search in which nothing failed is no pass.
pub fn refusal(lack: Lack, search: &Search, programs: &Programs) -> Error {
    let tried = search.evidence.counted();
    let inputs = count(tried.distinct, "different input");
    let source = programs.source.source();
    let brute = programs.brute().map_or(&source, |brute| &brute.source);
    let (cause, next, path) = match lack {
        Lack::NoInput => (
            format!("no input could be made; the validator rejected {}", search.evidence.rejected),
            "Add a sample, try other flags, or write a generator.",
            &source,
        ),
        Lack::NothingCompared => (
            "the brute answered no input of this size".to_owned(),
            "Lower --size, start from --seed 1, or give it longer with --helper-time.",
            brute,
        ),
        Lack::TooFew => (
            format!("nothing failed, but only {inputs} passed, which is too few for AC"),
            "Search for longer with --for 60s, use a faster brute, or name a count with --runs.",
            &source,
        ),
        Lack::RepeatedInputs => (
            format!("the generator made the same input {} times", tried.count),
            "Make it use its seed, the first argument.",
            &source,
        ),
        Lack::BlankAnswers => (
            "the solution and the brute print nothing on every input, so comparing them shows nothing".to_owned(),
            "Check that both print their answers, and that the inputs are this problem's.",
            brute,
        ),
        Lack::EqualAnswers => (
            format!("all {inputs} have the same answer, so comparing them shows little"),
            "Add a sample with another answer, narrow the shape, or write a generator. To accept it, name a count with --runs.",
            &source,
        ),
    };
    Error::new(cause, next).at(path)
}

/// The summary of a run in which nothing failed.
pub fn show(
    console: Console,
    setup: &Setup,
    search: &Search,
    programs: &Programs,
    only_largest: bool,
) {
    let Evidence { compared, alone, .. } = &search.evidence;
    let is_earned = search.lack.is_none() && !(only_largest && alone.count > 0);
    let verdict = if is_earned { programs.rules.judging.best_verdict() } else { Verdict::Ran };
    if only_largest {
        let all = count(search.largest.len(), "input");
        console.say(&format!("  Outputs were checked on {} of {all}.", compared.count));
    } else {
        stress::searched(console, search, verdict);
        show_reach(console, search, programs);
    }
    let mut more = headroom(console, search, programs.rules.limits);
    more.extend(unreached(console, search));
    if let Some(Error::Failed(details)) = search.lack.map(|lack| refusal(lack, search, programs)) {
        more.push(("message", details.cause.as_str().into()));
    }
    stress::clean_json(console, &setup.target.name, search, verdict, more);
}

fn unreached(console: Console, search: &Search) -> Fields {
    const MOST_SHOWN: usize = 12;
    let Some((traces, lines)) = &search.unreached else { return Vec::new() };
    if !lines.is_empty() {
        let shown: Vec<String> = lines.iter().take(MOST_SHOWN).map(usize::to_string).collect();
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        let more = if lines.len() > MOST_SHOWN { ", and more" } else { "" };
        let inputs = count(*traces, "compared input");
        console.say(&format!(
            "  Of {inputs} that were traced, none ran {noun} {}{more}.",
            shown.join(", ")
        ));
    }
    vec![("unreached", Json::List(lines.iter().map(|&line| (line as u64).into()).collect()))]
}

/// How near the largest inputs came to the limits.
fn headroom(console: Console, search: &Search, limits: Limits) -> Fields {
    let Some((name, slowest)) = search.largest.iter().max_by_key(|(_, usage)| usage.cpu) else {
        return Vec::new();
    };
    let peak = search.largest.iter().map(|(_, usage)| usage.peak_bytes).max().unwrap_or(0);
    let time = 100.0 * slowest.cpu.div_duration_f64(limits.time);
    let memory = 100.0 * peak as f64 / limits.memory as f64;
    console.say(&format!("  The slowest is {name}, with {time:.0}% of the time limit. The most memory is {memory:.0}% of its limit."));
    vec![
        ("slowest", name.as_str().into()),
        ("cpu_ms", super::json_cpu(slowest.cpu)),
        ("memory_kib", super::json_kib(peak)),
    ]
}

fn show_reach(console: Console, search: &Search, programs: &Programs) {
    let say = |text: String| console.line(&[(Ink::Dim, &format!("  {text}"))]);
    let Some(shape) = programs.source.generating_shape() else {
        if search.largest.is_empty() && programs.source.arguments.is_empty() {
            let next = "If it takes arguments for large ones, add --largest -- ARGS.";
            say(format!("Only the generator's usual inputs were tried. {next}"));
        }
        let tried = search.evidence.counted();
        if search.lack.is_none()
            && tried.count > 1
            && tried.distinct <= (tried.count.min(200) / 20).max(1)
        {
            let distinct = tried.distinct;
            console::warn(&format!(
                "the inputs repeat: only {distinct} distinct in {}. Does the generator use its seed, the first argument?",
                tried.count
            ));
        }
        return;
    };
    let evidence = &search.evidence;
    let Evidence { compared, alone, rejected, .. } = evidence;
    if compared.count > 0 {
        let reach = reach(shape, &compared.reached.slots);
        say(format!("Outputs were compared on {}{reach}.", count(compared.count, "input")));
    }
    let checks = if shape.output.is_some() { "crashes and the output's range" } else { "crashes" };
    let reach = reach(shape, &alone.reached.slots);
    if programs.brute().is_some() && alone.count + evidence.passed_over > 0 {
        let too_large = alone.count + evidence.passed_over;
        let mut text = format!("Not compared, as too large for the brute: {too_large}.");
        if alone.count > 0 {
            text += &format!(" The solution was checked for {checks} on {}{reach}.", alone.count);
        }
        say(text);
    } else if alone.count > 0 {
        say(format!("Only {checks} were checked on {}{reach}.", count(alone.count, "input")));
    }
    if programs.source.validator.is_some() {
        say(format!("The validator rejected {}.", count(rejected, "input")));
    }
    if let Some(Error::Failed(details)) = &search.corpus.unsound {
        say(format!("The brute's reach ends where it cannot be believed: {}.", details.cause));
    }
}

/// Every size, and each value that fell far short of its bound.
fn reach(shape: &Shape, reached: &[u64]) -> String {
    let mut parts: Vec<String> = Vec::new();
    for (id, slot) in (0..).zip(&shape.slots) {
        let most = reached.get(usize::from(id)).copied().unwrap_or(0);
        let allowed = shape.allowed(id).max(most);
        let is_short =
            slot.kind == Kind::Integer && slot.high.slots().is_empty() && most < allowed / 4;
        if !slot.is_size && !is_short {
            continue;
        }
        parts.push(match slot.name.as_str() {
            "" if allowed == MAX_CELLS as u64 => count(most, "round"),
            name => format!("{name} = {most} of {allowed}"),
        });
    }
    if parts.is_empty() { String::new() } else { format!(", up to {}", parts.join(", ")) }
}
