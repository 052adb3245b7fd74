//! POJ 2411: Mondriaan's Dream
//!
//! Source: http://poj.org/problem?id=2411
//! Time limit: 3000 ms
//! Memory limit: 65536 KB
//!
//! Count the ways to tile an h x w rectangle with dominoes.
//!
//! Use dynamic programming over a broken profile. Go through the squares in reading order, and
//! keep as a bit mask which of the next w squares are covered already. A square that is covered
//! is passed over. Any other starts a domino, downward or to the right. A row that ends with
//! the mask 0 ends a tiling, so one pass for each width answers every height. O(h w 2^w).

use std::io::{self, Read, Write};
use std::process;

const MAX_SIDE: usize = 11;

/// A height and a width.
type Case = (usize, usize);

fn main() {
    match read_cases() {
        Ok(cases) => print_counts(&cases),
        Err(expected) => {
            let _ = writeln!(io::stderr(), "bad input: expected {}", expected);
            process::exit(1);
        }
    }
}

/// Entry h counts the tilings of h rows of this width.
fn tilings_by_height(width: usize) -> Vec<u64> {
    let mut ways = vec![0; 1 << width];
    ways[0] = 1;
    let mut tilings = vec![1];
    for _ in 0..MAX_SIDE {
        for column in 0..width {
            ways = cover_square(&ways, column, width);
        }
        tilings.push(ways[0]);
    }
    tilings
}

/// A mask has one bit a column: whether that column's next square is covered.
fn cover_square(ways: &[u64], column: usize, width: usize) -> Vec<u64> {
    let here = 1 << column;
    let right = here << 1;
    let mut next = vec![0; ways.len()];
    for (mask, &count) in ways.iter().enumerate() {
        // A covered square frees its bit. An open one sets it, with a domino that points down.
        next[mask ^ here] += count;
        if column + 1 < width && (mask & (here | right)) == 0 {
            next[mask | right] += count;
        }
    }
    next
}

fn print_counts(cases: &[Case]) {
    let table: Vec<Vec<u64>> = (0..MAX_SIDE + 1).map(tilings_by_height).collect();
    let mut out = io::BufWriter::new(io::stdout());
    for &(height, width) in cases {
        writeln!(out, "{}", table[width][height]).unwrap();
    }
}

fn read_cases() -> Result<Vec<Case>, &'static str> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).or(Err("text"))?;
    let mut words = input.split_whitespace();
    let mut cases = Vec::new();
    while let Some(first) = words.next() {
        let case = (side_of(Some(first))?, side_of(words.next())?);
        if case == (0, 0) {
            break;
        }
        cases.push(case);
    }
    Ok(cases)
}

fn side_of(word: Option<&str>) -> Result<usize, &'static str> {
    match word.map(str::parse) {
        Some(Ok(side)) if side <= MAX_SIDE => Ok(side),
        _ => Err("h and w, each from 0 to 11"),
    }
}
