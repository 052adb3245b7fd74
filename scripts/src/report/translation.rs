//! What `export` says of the C.

use super::console::{self, Console, Ink};
use super::outcome;
use crate::base::error::Error;
use crate::base::invocation::command_line;
use crate::base::text::{clip, count};
use crate::export::equivalence::{Agreement, Difference};
use crate::judging::verdict::Verdict;

const ERR: Console = Console::Stderr;

const GET_SOURCE: &str = "rustup component add rust-src";

/// Why `usize` has 32 bits in the C.
#[derive(Clone, Copy, PartialEq)]
pub enum Narrowing {
    NoSource,
    /// There is std's source, but it could not be built.
    NotBuilt,
    /// With 64 bits it breaks a limit.
    OverLimit,
}

pub fn passes(
    cases: usize,
    best: Verdict,
    bits: u32,
    narrowing: Option<Narrowing>,
    agreement: &Agreement,
) {
    let how = match (cases, best) {
        (0, _) => "compiles".to_owned(),
        (_, Verdict::Ran) => format!("prints the same on {}", count(cases, "case")),
        _ => format!("passes {}", count(cases, "case")),
    };
    let word = if narrowing.is_some() { 32 } else { 64 };
    ERR.say(&format!("  The C {how}, built for {bits} bits. Its usize has {word} bits."));
    let Agreement { random, extreme, skipped, trouble } = agreement;
    if random + extreme > 0 {
        let extreme = count(extreme, "extreme input");
        ERR.say(&format!("  It agrees with the Rust on {random} random and {extreme}."));
    }
    if *skipped > 0 {
        let inputs = count(skipped, "made-up input");
        console::warn(&format!(
            "the Rust itself fails or varies on {inputs}, where the C was not tried; `stress` may show why"
        ));
    }
    if let Some(error) = trouble {
        console::warn("the C was tried on no further inputs, because of this:");
        console::complain(error);
    }
}

pub fn no_std() -> Error {
    let next = format!("Run: {GET_SOURCE}");
    Error::new("exporting as C needs std's source, which this rustc lacks", next)
}

pub fn cannot_build_std(error: &Error) {
    console::warn("the C gets a 32-bit usize, because of this:");
    console::complain(error);
}

pub fn trying_32_bits(excess: &str) {
    ERR.say(&format!("  With a 64-bit usize the C {excess}, so 32 bits are tried."));
}

pub fn how_to_get_64_bits() {
    ERR.say(&format!("  For C with a 64-bit usize, like the Rust, run once: {GET_SOURCE}"));
}

/// It is said whatever the source looks like, since any index or length is a `usize`.
pub fn has_32_bits(narrowing: Narrowing, target: &str, agreement: &Agreement, cases: usize) {
    let risk = "usize has 32 bits in this C, so a value past 2^32 would make it wrong on the judge";
    match (agreement.extreme, cases + agreement.random) {
        (1.., _) => ERR.say(&format!("  Note: {risk}. No input that was tried has one.")),
        (0, 0) => console::warn(&format!("{risk}, and no input was tried.")),
        (0, some) => {
            console::warn(&format!("{risk}, and only {} could be tried.", count(some, "input")))
        }
    }
    if narrowing == Narrowing::NoSource {
        how_to_get_64_bits();
    }
    if agreement.extreme == 0 {
        let export =
            command_line(&["export", target, "--to", "c", "--shape", "n:1..2e5; a[n]:1..1e9"]);
        ERR.say(&format!("  To try the largest inputs, describe them, as in: {export}"));
    }
}

pub fn stack_is_asked_for(bytes: u64) {
    ERR.say(&format!(
        "  The C asks for a stack of {} MB, on Windows and under GCC on x86. Elsewhere it gets the judge's own.",
        bytes >> 20
    ));
}

/// `fault` is the panic that only 32 bits bring, with its place.
pub fn differs(Difference { input_name, outcome, .. }: &Difference, fault: Option<String>) {
    if outcome.passed() {
        ERR.say(&format!("  On {input_name} the C overflows, and the Rust does not. Its output is right, perhaps by luck."));
    } else {
        ERR.say("  The C fails where the Rust passed:");
        outcome::failure(ERR, input_name, outcome);
    }
    if let Some(fault) = fault {
        ERR.line(&[(Ink::Yellow, "  With 32 bits: "), (Ink::Bold, &clip(&fault, 300))]);
        ERR.say("  usize and isize have 32 bits in this C. Use u64 or i64 there.");
    }
}

pub fn is_too_large(bytes: usize, limit: usize, parts: &[(&str, usize)]) {
    ERR.say(&format!("  The C takes {bytes} bytes, and judges accept {limit}. Roughly:"));
    for (part, bytes) in parts {
        ERR.say(&format!("  {bytes:>9}  {part}"));
    }
}
