//! The progress and the result of a stress run.

use std::path::Path;
use std::time::Duration;

use super::console::{self, Console, Ink};
use super::outcome::{self, verdict_line};
use super::{Fields, words};
use crate::base::error::Error;
use crate::base::files;
use crate::base::invocation::command_line;
use crate::base::json::Json;
use crate::base::text::count;
use crate::inputs::candidate::Origin;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::outcome::Outcome;
use crate::repo::cases::Case;
use crate::shape::Family;
use crate::stress::{Counterexample, Effort, Lack, Method, Search, Stop};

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
    verdict_line(console, verdict, &[(Ink::Plain, &seeds), (Ink::Dim, &format!("   {pace}"))]);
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
}

pub fn stored_failure(
    console: Console,
    problem: &str,
    case: &Case,
    outcome: &Outcome,
    rerun: &str,
) {
    let text = format!("on {}: {}", case.name, words::reason(outcome));
    verdict_line(console, outcome.verdict(), &[(Ink::Plain, &text)]);
    outcome::explanation(console, outcome);
    saved(console, &case.input, false, rerun);
    let mut fields = fields(problem, &Search::default(), outcome.verdict(), Some(&case.input));
    fields.push(("case", case.name.as_str().into()));
    console.json(fields.into_iter().chain(outcome::json_reasons(outcome)));
}

/// `has_other` says that a larger failure is known to be legal.
pub fn doubtful(console: Console, problem: &str, has_other: bool) {
    let instead = if has_other {
        "so the input is kept as it was before shrinking"
    } else {
        "so it is not saved"
    };
    let add = command_line(&["add", problem]);
    console.line(&[(Ink::Yellow, &format!("  This input fits the shape, but it may break a rule that only the generator knows, {instead}."))]);
    console.say(&format!(
        "  If it is legal, run `{add}` and paste it. With a validator, that is not needed."
    ));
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

pub fn clean_json(
    console: Console,
    problem: &str,
    search: &Search,
    verdict: Verdict,
    more: Fields,
) {
    let mut fields = fields(problem, search, verdict, None);
    fields.extend(more);
    fields.push(("too_few", Json::Bool(search.lack == Some(Lack::TooFew))));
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
    is_doubtful: bool,
) {
    let mut fields = fields(problem, search, small.outcome.verdict(), saved);
    if is_doubtful {
        fields.push(("smallest", String::from_utf8_lossy(&small.input).as_ref().into()));
    }
    console.json(fields.into_iter().chain(outcome::json_reasons(&small.outcome)));
}

fn fields(problem: &str, search: &Search, verdict: Verdict, saved: Option<&Path>) -> Fields {
    let origin = search.failure.as_ref().map(|failure| &failure.origin);
    let name = origin.and_then(Origin::name);
    vec![
        ("problem", problem.into()),
        ("verdict", verdict.code().into()),
        ("runs", search.runs.into()),
        ("seconds", Json::rounded(search.elapsed.as_secs_f64(), 3)),
        ("inputs", search.inputs.max(search.runs.min(1)).into()),
        ("seed", name.map(|name| name.seed).into()),
        ("input", name.map(|name| name.to_string()).as_deref().into()),
        ("found_on", origin.map(Origin::to_string).as_deref().into()),
        ("saved", saved.map(files::shown).as_deref().into()),
    ]
}
