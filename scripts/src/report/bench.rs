//! The table of a problem's approaches.

use std::time::Duration;

use super::console::{Console, Ink};
use super::{cpu_millis, json_cpu, json_kib, json_millis, megabytes, words};
use crate::base::json::Json;
use crate::base::text::count;
use crate::judging::verdict::Verdict;
use crate::soundness::bench::Timing;

const BAR_CELLS: f64 = 20.0;

pub fn heading(console: Console, problem: &str, inputs: usize, rounds: u64) {
    let terms = format!("  {}, median of {}", count(inputs, "input"), count(rounds, "round"));
    console.line(&[(Ink::Bold, problem), (Ink::Dim, &terms)]);
}

/// The first timing is the one that the others are compared with. `start_up` is what an empty
/// program takes on the same inputs.
pub fn table(
    console: Console,
    problem: &str,
    timings: &[(String, Timing)],
    start_up: Duration,
    best: Verdict,
) {
    let width = timings.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).max(7);
    let slowest =
        timings.iter().filter_map(|(_, timing)| timing.median()).max().unwrap_or_default();
    let reference = timings.first().and_then(|(_, timing)| timing.median());
    let titles =
        format!("  {:width$}{:>11}{:>8}{:>10}{:>9}", "program", "CPU", "spread", "memory", "ratio");
    console.line(&[(Ink::Dim, &titles)]);
    for (name, timing) in timings {
        let median = timing.median();
        let measured = median.filter(|median| !median.is_zero());
        let ratio = measured
            .zip(reference.filter(|reference| !reference.is_zero()))
            .map(|(own, reference)| own.div_duration_f64(reference));
        let mostly_start_up = median.is_some_and(|median| median < 2 * start_up);
        if let Some(median) = median {
            let row = format!(
                "  {name:width$}{:>11}{:>8}{:>10}{:>9}  ",
                cpu_millis(median),
                percent_of(median, timing.spread()),
                megabytes(timing.peak_bytes),
                ratio.map(|ratio| format!("{ratio:.1}x")).unwrap_or_default(),
            );
            let bar = bar(median.div_duration_f64(slowest));
            let remark = if mostly_start_up { " mostly process start-up" } else { "" };
            console.line(&[(Ink::Plain, &row), (Ink::Cyan, &bar), (Ink::Dim, remark)]);
        }
        let failure = timing.failure.as_ref();
        let message =
            failure.map(|(case, outcome)| format!("on {case}: {}", words::reason(outcome)));
        let verdict = failure.map_or(best.code(), |(_, outcome)| outcome.verdict().code());
        if let Some(message) = &message {
            let ink = if timing.disagrees() { Ink::Red } else { Ink::Yellow };
            let name = format!("  {name:width$}  ");
            console.line(&[
                (Ink::Plain, &name),
                (ink, verdict),
                (Ink::Plain, " "),
                (Ink::Plain, message),
            ]);
        }
        console.json([
            ("problem", problem.into()),
            ("program", name.as_str().into()),
            ("verdict", verdict.into()),
            ("cpu_ms", median.map(json_cpu).into()),
            ("spread_ms", measured.map(|_| json_millis(timing.spread())).into()),
            ("memory_kib", median.map(|_| json_kib(timing.peak_bytes)).into()),
            ("ratio", ratio.map(|ratio| Json::rounded(ratio, 2)).into()),
            ("mostly_start_up", Json::Bool(mostly_start_up)),
            ("message", message.as_deref().into()),
        ]);
    }
    if !start_up.is_zero() {
        console.line(&[(Ink::Dim, &format!("  An empty program takes {}.", cpu_millis(start_up)))]);
    }
}

/// A median of zero was too short for the system's clock.
fn percent_of(median: Duration, spread: Duration) -> String {
    if median.is_zero() {
        return "?".to_owned();
    }
    format!("{:.0}%", 100.0 * spread.div_duration_f64(median))
}

fn bar(fraction: f64) -> String {
    let eighths = ((fraction * BAR_CELLS * 8.0).round() as usize).max(1);
    let partial = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    "█".repeat(eighths / 8) + partial
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_that_is_not_known_has_no_spread() {
        let millis = Duration::from_millis;
        assert_eq!(percent_of(millis(40), millis(10)), "25%");
        assert_eq!(percent_of(millis(0), millis(0)), "?");
        assert_eq!(percent_of(millis(0), millis(16)), "?");
    }
}
