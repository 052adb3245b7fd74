//! POJ 1321: Chessboard Problem, for 64 boards at once
//!
//! Source: http://poj.org/problem?id=1321
//! Time limit: 1000 ms
//! Memory limit: 10000 KB
//!
//! Count the ways to put k rooks on the `#` squares of an n x n grid.
//!
//! Later rows care which columns are taken, not by whom. So go row by row and keep
//! `ways[used]`, the placements that fill exactly the columns in the bit mask `used`.
//! The steps are the same for every board, so a batch of boards takes them together,
//! in vector instructions. O(n^2 2^n) a case.

use std::io::{self, Read, Write};
use std::process;

const MAX_SIDE: usize = 8;
const SETS: usize = 1 << MAX_SIDE;
const BATCH: usize = 64;

/// A number for each case of a batch. No count passes 8! = 40320.
type PerCase = [u16; BATCH];

/// The counts for each set of columns.
type Ways = [PerCase; SETS];

struct Case {
    /// Each row's `#` squares, one bit a column.
    rows: [u8; MAX_SIDE],
    rooks: usize,
}

fn main() {
    match read_cases() {
        Ok(cases) => print_counts(&cases),
        Err(expected) => {
            let _ = writeln!(io::stderr(), "bad input: expected {}", expected);
            process::exit(1);
        }
    }
}

fn print_counts(cases: &[Case]) {
    let mut out = io::BufWriter::new(io::stdout());
    for batch in cases.chunks(BATCH) {
        let totals = count_placements(batch);
        for (index, case) in batch.iter().enumerate() {
            let count = if case.rooks > MAX_SIDE { 0 } else { totals[case.rooks][index] };
            writeln!(out, "{}", count).unwrap();
        }
    }
}

/// Entry k has each case's placements of k rooks.
fn count_placements(batch: &[Case]) -> [[u32; BATCH]; MAX_SIDE + 1] {
    let mut ways = [[0; BATCH]; SETS];
    ways[0] = [1; BATCH];
    for row in 0..MAX_SIDE {
        add_row(&mut ways, &squares_in_row(batch, row), row + 1);
    }
    totals_by_size(&ways)
}

/// Entry c is all ones for the cases that have a `#` in column c, and else zero.
fn squares_in_row(batch: &[Case], row: usize) -> [PerCase; MAX_SIDE] {
    let mut squares = [[0; BATCH]; MAX_SIDE];
    for (index, case) in batch.iter().enumerate() {
        for (column, masks) in squares.iter_mut().enumerate() {
            masks[index] = (case.rows[row] >> column & 1) as u16 * !0;
        }
    }
    squares
}

/// The row stays empty, which keeps each count, or its rook takes one of the set's columns.
/// Larger masks go first, so that the smaller ones are still as they were before this row.
fn add_row(ways: &mut Ways, squares: &[PerCase; MAX_SIDE], most_rooks: usize) {
    for used in (0..SETS).rev() {
        if used.count_ones() as usize > most_rooks {
            continue;
        }
        let mut counts = ways[used];
        for (column, allowed) in squares.iter().enumerate() {
            if (used >> column & 1) == 1 {
                add_allowed(&mut counts, &ways[used - (1 << column)], allowed);
            }
        }
        ways[used] = counts;
    }
}

fn add_allowed(counts: &mut PerCase, before: &PerCase, allowed: &PerCase) {
    for index in 0..BATCH {
        counts[index] += before[index] & allowed[index];
    }
}

fn totals_by_size(ways: &Ways) -> [[u32; BATCH]; MAX_SIDE + 1] {
    let mut totals = [[0; BATCH]; MAX_SIDE + 1];
    for (used, counts) in ways.iter().enumerate() {
        let size = used.count_ones() as usize;
        for index in 0..BATCH {
            totals[size][index] += counts[index] as u32;
        }
    }
    totals
}

fn read_cases() -> Result<Vec<Case>, &'static str> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).or(Err("text"))?;
    let mut words = input.split_whitespace();
    let mut cases = Vec::new();
    while let Some(first) = words.next() {
        let second = words.next().ok_or("k after n")?;
        if first == "-1" && second == "-1" {
            break;
        }
        let side: usize = first.parse().or(Err("n from 0 to 8"))?;
        let rooks: usize = second.parse().or(Err("k of 0 or more"))?;
        let mut rows = [0; MAX_SIDE];
        for row in rows.get_mut(..side).ok_or("n from 0 to 8")? {
            *row = squares_of(words.next().unwrap_or(""), side)?;
        }
        cases.push(Case { rows, rooks });
    }
    Ok(cases)
}

fn squares_of(row: &str, side: usize) -> Result<u8, &'static str> {
    let mut squares = 0;
    let mut is_valid = row.len() == side;
    for letter in row.bytes() {
        is_valid &= (letter == b'#') | (letter == b'.');
        squares = squares << 1 | (letter == b'#') as u8;
    }
    if is_valid { Ok(squares) } else { Err("n rows of n squares, each # or .") }
}
