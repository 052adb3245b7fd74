//! Decides whether an output is right. It is called as: checker INPUT OUTPUT ANSWER
//!
//! Exit with 0 for AC, 1 for WA or 2 for PE. What you print to stderr is shown as the reason.

use std::{env, fs, process};

fn wrong(reason: &str) -> ! {
    eprintln!("{reason}");
    process::exit(1)
}

fn main() {
    let read = |place: usize| fs::read(env::args().nth(place).unwrap()).unwrap();
    let [_input, output, answer] =
        [1, 2, 3].map(|it| String::from_utf8_lossy(&read(it)).into_owned());

    // Replace this with the problem's own rule.
    if !output.split_whitespace().eq(answer.split_whitespace()) {
        wrong("the output is not the answer");
    }
}
