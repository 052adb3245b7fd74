//! All output: text for people, and JSON for programs.

pub mod bench;
pub mod bundle;
pub mod check;
pub mod console;
pub mod dialect;
pub mod evidence;
pub mod export;
pub mod list;
pub mod notices;
pub mod outcome;
pub mod stress;
pub mod suite;
pub mod summary;
pub mod translation;
pub mod words;

use std::time::Duration;

use crate::base::json::Json;

type Fields = Vec<(&'static str, Json)>;

/// Milliseconds, with a decimal while that matters.
fn millis(time: Duration) -> String {
    let millis = time.as_secs_f64() * 1e3;
    format!("{millis:.*} ms", usize::from(millis < 100.0))
}

/// A CPU time or a peak of zero is one that the system could not measure.
fn cpu_millis(time: Duration) -> String {
    if time.is_zero() { "? ms".to_owned() } else { millis(time) }
}

fn json_cpu(time: Duration) -> Json {
    if time.is_zero() { Json::Null } else { json_millis(time) }
}

fn json_kib(bytes: u64) -> Json {
    if bytes == 0 { Json::Null } else { (bytes >> 10).into() }
}

fn megabytes(bytes: u64) -> String {
    if bytes == 0 {
        return "? MB".to_owned();
    }
    format!("{:.1} MB", bytes as f64 / f64::from(1 << 20))
}

fn json_millis(time: Duration) -> Json {
    Json::rounded(time.as_secs_f64() * 1e3, 3)
}
