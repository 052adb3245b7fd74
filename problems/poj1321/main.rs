//! POJ 1321: Chessboard Problem
//!
//! Source: http://poj.org/problem?id=1321
//! Time limit: 1000 ms
//! Memory limit: 10000 KB
//!
//! Count the ways to put k rooks on the `#` squares of an n x n grid.
//!
//! Later rows care which columns are taken, not by whom. So go row by row and keep
//! `ways[used]`, the placements that fill exactly the columns in the bit mask `used`.
//! O(n^2 2^n) a case.

use std::io::{self, Read, Write};
use std::process;

const MAX_SIDE: usize = 8;

struct Case {
    /// For each row, the columns that have a `#`.
    rows: Vec<Vec<usize>>,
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

fn count_placements(case: &Case) -> u32 {
    let sets: usize = 1 << case.rows.len();
    let mut ways = vec![0; sets];
    ways[0] = 1;
    for row in &case.rows {
        // `ways` keeps its counts, which are the placements that leave this row empty.
        let before = ways.clone();
        for &column in row {
            let bit = 1 << column;
            for used in 0..sets {
                if (used & bit) == 0 {
                    ways[used | bit] += before[used];
                }
            }
        }
    }
    let mut total = 0;
    for (used, &count) in ways.iter().enumerate() {
        if used.count_ones() as usize == case.rooks {
            total += count;
        }
    }
    total
}

fn print_counts(cases: &[Case]) {
    let mut out = io::BufWriter::new(io::stdout());
    for case in cases {
        writeln!(out, "{}", count_placements(case)).unwrap();
    }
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
        if side > MAX_SIDE {
            return Err("n from 0 to 8");
        }
        let mut rows = Vec::new();
        for _ in 0..side {
            rows.push(read_row(words.next().unwrap_or(""), side)?);
        }
        cases.push(Case { rows, rooks });
    }
    Ok(cases)
}

fn read_row(text: &str, side: usize) -> Result<Vec<usize>, &'static str> {
    let expected = "n rows of n squares, each # or .";
    if text.len() != side {
        return Err(expected);
    }
    let mut columns = Vec::new();
    for (column, square) in text.bytes().enumerate() {
        match square {
            b'#' => columns.push(column),
            b'.' => {}
            _ => return Err(expected),
        }
    }
    Ok(columns)
}
