//! The progress and the result of a stress run.

use std::path::Path;
use std::time::Duration;

use super::console::{self, Console, Ink};
use super::outcome::{self, verdict_line};
use super::{Fields, words};
use crate::base::error::Error;
use crate::base::files;
use crate::base::json::Json;
use crate::base::os::Usage;
use crate::base::text::count;
use crate::inputs::candidate::Origin;
use crate::judging::limits::Limits;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::outcome::Outcome;
use crate::shape::Family;
use crate::stress::{Counterexample, Effort, Method, Search, Stop};

pub fn pace(runs: u64, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs_f64();
    format!("{} in {seconds:.2} s, {:.0} a second", count(runs, "run"), runs as f64 / seconds)
}

pub fn shrinking(console: Console, bytes: usize) {
    console.progress(&format!("shrinking: {bytes} bytes. Ctrl-C keeps this one"));
}

pub fn searched(console: Console, search: &Search, verdict: Verdict) {
    let first = search.first_seed;
    let origin = search.failure.as_ref().map(|failure| &failure.origin);
    let seeds = match origin {
        Some(Origin::Named(name)) => format!("on {name}"),
        Some(origin) => {
            return verdict_line(console, verdict, &[(Ink::Plain, &format!("on {origin}"))]);
        }
        None if search.runs == 0 => return,
        None => format!("on seeds {first} to {}", first + (search.runs - 1)),
    };
    let mut pace = pace(search.inputs, search.elapsed);
    if search.from_shape {
        pace = pace.replacen("run", "input", 1);
    }
    if search.is_too_short && origin.is_none() {
        let text =
            format!("  Too few to trust: only {pace}. None failed. --for 60s gives it longer.");
        console.line(&[(Ink::Yellow, &text)]);
    } else {
        verdict_line(console, verdict, &[(Ink::Plain, &seeds), (Ink::Dim, &format!("   {pace}"))]);
    }
    if let Some(Origin::Named(name)) = origin
        && name.family != Family::Seed
    {
        console.line(&[(Ink::Dim, &format!("  To try that input alone, add: --only {name}"))]);
    }
    if let Some(name) = &search.diverged_on {
        console::warn(&format!(
            "on {name}, a program's fast build and its ordinary one differed, so only the \
             ordinary builds were used. Is the generator or the brute random?"
        ));
    }
    let distinct = search.evidence.distinct();
    let sampled = search.inputs;
    let is_clean = origin.is_none() && !search.from_shape;
    if is_clean && sampled > 1 && (distinct == 1 || distinct * 20 <= sampled.min(200)) {
        console::warn(&format!(
            "the inputs repeat: only {distinct} distinct in the first {sampled}. \
             Does the generator use its seed, the first argument?"
        ));
    }
}

pub fn left_out(error: &Error) {
    console::warn("a program gives no answers here, because of this:");
    console::complain(error);
}

pub fn nothing_to_shrink(console: Console, verdict: Verdict) {
    verdict_line(console, verdict, &[(Ink::Plain, "on this input, so there is nothing to shrink")]);
}

pub fn extreme(console: Console, name: &str, outcome: &Outcome) {
    if console != Console::Json {
        outcome::case(console, "", name, 20, outcome);
    }
}

/// How near the extreme inputs came to the limits.
pub fn headroom(
    console: Console,
    problem: &str,
    search: &Search,
    tried: &[(String, Usage)],
    answered: usize,
    limits: Limits,
) {
    let Some((name, slowest)) = tried.iter().max_by_key(|(_, usage)| usage.cpu) else { return };
    let peak = tried.iter().map(|(_, usage)| usage.peak_bytes).max().unwrap_or(0);
    let time = 100.0 * slowest.cpu.div_duration_f64(limits.time);
    let memory = 100.0 * peak as f64 / limits.memory as f64;
    console.say(&format!("  The slowest is {name}, with {time:.0}% of the time limit. The most memory is {memory:.0}% of its limit."));
    let verdict = if answered == tried.len() { Verdict::Accepted } else { Verdict::Ran };
    console
        .say(&format!("  Outputs were checked on {answered} of {}.", count(tried.len(), "input")));
    let more = [
        ("slowest", name.as_str().into()),
        ("cpu_ms", super::json_cpu(slowest.cpu)),
        ("memory_kib", super::json_kib(peak)),
    ];
    console.json(fields(problem, search, verdict, None).into_iter().chain(more));
}

pub fn leftover(helper: &Path) {
    console::warn(&format!("{} is still the template's", files::shown(helper)));
}

pub fn not_saved() {
    console::warn("the case was not saved, since the brute had yet to pass the stored ones");
}

pub fn saved(console: Console, input: &Path, is_new: bool, rerun: &str) {
    let verb = if is_new { "Saved as" } else { "Already stored as" };
    console.say(&format!("  {verb} {}", files::shown(input)));
    console.say(&format!("  Rerun: {rerun}"));
}

pub fn shrunk(console: Console, before: usize, small: &Counterexample, effort: Option<&Effort>) {
    let method = effort.map(|effort| effort.method);
    let after = count(small.input.len(), "byte");
    let story = match method {
        Some(Method::EditedDraws | Method::EditedStructure) if small.input.len() >= before => {
            format!("Shrunk to {after}")
        }
        Some(Method::EditedDraws | Method::EditedStructure) => {
            format!("Shrunk from {before} to {after}")
        }
        Some(Method::FurtherSeeds) => format!("Shortest failure on further seeds, {after}"),
        None => format!("As generated, {after}"),
    };
    console.say(&format!("  {story}: {}", words::reason(&small.outcome)));
    outcome::explanation(console, &small.outcome);
    if method == Some(Method::FurtherSeeds) {
        console.line(&[(Ink::Dim, "  With a --shape, it would shrink further.")]);
    } else if effort.is_some_and(|effort| effort.stop == Stop::OutOfTime) {
        console::warn("shrinking ran out of time; --shrink gives it longer");
    }
    if let Some(Effort { stop, trouble: Some(error @ Error::Failed(_)), .. }) = effort {
        let what = if *stop == Stop::Failed { "stopped" } else { "passed over some inputs" };
        console::warn(&format!("shrinking {what}, because of this:"));
        console::complain(error);
    }
}

pub fn clean_json(console: Console, problem: &str, search: &Search, verdict: Verdict) {
    let mut fields = fields(problem, search, verdict, None);
    fields.push(("too_few", Json::Bool(search.is_too_short)));
    if search.from_shape {
        fields.push(("compared_size", search.evidence.compared.reached.size.into()));
        fields.push(("rejected", search.evidence.rejected.into()));
    }
    console.json(fields);
}

pub fn failure_json(
    console: Console,
    problem: &str,
    search: &Search,
    small: &Counterexample,
    saved: Option<&Path>,
) {
    let fields = fields(problem, search, small.outcome.verdict(), saved);
    console.json(fields.into_iter().chain(outcome::json_reasons(&small.outcome)));
}

fn fields(problem: &str, search: &Search, verdict: Verdict, saved: Option<&Path>) -> Fields {
    let name = search.failure.as_ref().and_then(|failure| failure.origin.name());
    vec![
        ("problem", problem.into()),
        ("verdict", verdict.code().into()),
        ("runs", search.runs.into()),
        ("seconds", Json::rounded(search.elapsed.as_secs_f64(), 3)),
        ("inputs", search.inputs.max(search.runs.min(1)).into()),
        ("seed", name.map(|name| name.seed).into()),
        ("input", name.map(|name| name.to_string()).as_deref().into()),
        ("saved", saved.map(files::shown).as_deref().into()),
    ]
}
