//! The figures in docs/performance.md. Every ratio is of things measured in turns, in one run.
//!
//! `cargo bench --bench figures [-- NAME...]`, on Linux. It needs g++ and bash. Rows for
//! online-judge-tools need `OJ` to name it, and those for the export need `JUDGE_WASM_RUSTC`.

mod catches;
mod harness;
mod listing;
mod rates;
mod shapes;
mod solutions;
mod suite;
#[allow(dead_code, unused_imports)]
#[path = "../tests/support/mod.rs"]
mod support;
mod waits;

use std::env;

const ROUNDS: usize = 5;

fn main() {
    let benchmarks: [(&str, fn()); 22] = [
        ("solutions", solutions::against_the_textbook),
        ("export", solutions::exported_against_native),
        ("export-wait", solutions::export_after_an_edit),
        ("cases", harness::cost_of_a_case),
        ("memory", harness::memory_on_large_files),
        ("exchange", harness::cost_of_an_exchange),
        ("shapes", shapes::large_inputs),
        ("forms", shapes::grids_and_conditions),
        ("list", listing::against_git_status),
        ("crlf", harness::normalising),
        ("waits", waits::from_save_to_exit),
        ("stress", rates::in_rust),
        ("stress-cpp", rates::in_cpp),
        ("stress-python", rates::in_python),
        ("stress-pypy", rates::in_pypy),
        ("stress-java", rates::in_java),
        ("bugs", catches::against_a_release),
        ("kinds", catches::by_kind),
        ("steps", catches::by_step),
        ("right", catches::false_failures),
        ("brutes", catches::usual_brutes),
        ("million", harness::memory_over_a_million_runs),
    ];
    let wanted: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, benchmark) in benchmarks {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            benchmark();
        }
    }
}

/// Each measurement's median, over rounds in which they take turns.
fn medians(measurements: &[&dyn Fn() -> f64]) -> Vec<f64> {
    let mut samples: Vec<Vec<f64>> = vec![Vec::new(); measurements.len()];
    for _ in 0..ROUNDS {
        for (measure, samples) in measurements.iter().zip(&mut samples) {
            samples.push(measure());
        }
    }
    samples.iter_mut().for_each(|samples| samples.sort_by(f64::total_cmp));
    samples.iter().map(|samples| samples[ROUNDS / 2]).collect()
}

/// The program that `variable` names. Without it, says what is left out.
fn optional(variable: &str) -> Option<String> {
    env::var(variable).inspect_err(|_| println!("  not measured: what needs {variable}")).ok()
}
