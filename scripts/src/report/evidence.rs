//! What a clean search has shown, and what it has not.

use super::console::{Console, Ink};
use crate::base::error::{Error, Result};
use crate::base::text::count;
use crate::shape::{Kind, MAX_CELLS, Shape};
use crate::source::scan::constants;
use crate::source::submission::Submission;
use crate::stress::{Evidence, Programs, Search};

pub fn refuse_if_empty(search: &Search, programs: &Programs, is_sized: bool) -> Result<()> {
    let evidence = &search.evidence;
    if !search.from_shape
        || evidence.compared.count > 0
        || (evidence.alone.count > 0 && programs.brute.is_none())
    {
        return Ok(());
    }
    let was_run = evidence.alone.count + evidence.passed_over > 0;
    Err(match &programs.brute {
        _ if !was_run => {
            let cause =
                format!("no input could be made; the validator rejected {}", evidence.rejected);
            Error::new(cause, "Add a sample, try other flags, or write a generator.")
                .at(&programs.source.source())
        }
        Some(brute) if is_sized => {
            let next = "Lower --size, or give it longer with --helper-time.";
            Error::new("the brute answered no input of this size", next).at(&brute.source)
        }
        _ => Error::new(
            "the brute answered none of these seeds",
            "Start from --seed 1, where inputs are tiny.",
        ),
    })
}

pub fn show(console: Console, search: &Search, programs: &Programs, solution: &Submission) {
    let Some(shape) = programs.source.generating_shape() else { return };
    let evidence = &search.evidence;
    let Evidence { compared, alone, rejected, .. } = evidence;
    let say = |text: String| console.line(&[(Ink::Dim, &format!("  {text}"))]);
    if compared.count > 0 {
        let reach = reach(shape, &compared.reached.slots);
        say(format!("Outputs were compared on {}{reach}.", count(compared.count, "input")));
    }
    let checks = if shape.output.is_some() { "crashes and the output's range" } else { "crashes" };
    let reach = reach(shape, &alone.reached.slots);
    if programs.brute.is_some() && alone.count + evidence.passed_over > 0 {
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
    let modulus = constants::modulus_in(&String::from_utf8_lossy(&solution.text));
    if let Some(modulus) = modulus
        && shape.output.is_none()
    {
        let line = format!("output 0..{}", modulus - 1);
        console.say(&format!("  If every answer is modulo {modulus}, add `{line}` to the shape."));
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
