//! What `export` says of the C.

use super::console::{self, Console};
use super::outcome;
use crate::base::text::count;
use crate::export::equivalence::{Agreement, Difference};
use crate::judging::verdict::Verdict;

const ERR: Console = Console::Stderr;

pub fn passes(cases: usize, best: Verdict, bits: u32, agreement: &Agreement) {
    let how = match (cases, best) {
        (0, _) => "compiles".to_owned(),
        (_, Verdict::Ran) => format!("prints the same on {}", count(cases, "case")),
        _ => format!("passes {}", count(cases, "case")),
    };
    ERR.say(&format!("  The C {how}, built for {bits} bits. Its usize has 64 bits."));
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

pub fn stack_is_asked_for(bytes: u64) {
    ERR.say(&format!(
        "  The C asks for a stack of {} MB, on Windows and under GCC on x86. Elsewhere it gets the judge's own.",
        bytes >> 20
    ));
}

pub fn differs(Difference { input_name, outcome }: &Difference) {
    ERR.say("  The C fails where the Rust passed:");
    outcome::failure(ERR, input_name, outcome);
}

pub fn is_too_large(bytes: usize, limit: usize, parts: &[(&str, usize)]) {
    ERR.say(&format!("  The C takes {bytes} bytes, and judges accept {limit}. Roughly:"));
    for (part, bytes) in parts {
        ERR.say(&format!("  {bytes:>9}  {part}"));
    }
}
