//! Reads an input from stdin, and decides whether it is legal.
//!
//! Exit with 0 if it is, or with 1 if it is not. What you print to stderr is shown as the reason.

use std::{io, process};

fn require(holds: bool, rule: &str) {
    if !holds {
        eprintln!("{rule}");
        process::exit(1);
    }
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers: Vec<i64> = input.split_whitespace().map_while(|word| word.parse().ok()).collect();
    require(numbers.first().is_some_and(|&n| n >= 1), "n must be at least 1");
    require(numbers.len() as i64 - 1 == numbers[0], "there must be n values");
}
