//! Luogu P1896: Non-attacking Kings
//!
//! Source: https://www.luogu.com.cn/problem/P1896
//! Time limit: 1000 ms
//! Memory limit: 125 MB
//!
//! Count the ways to put K peaceful kings on an N x N board.
//!
//! A king reaches only one row, so a row need only suit the one before it. List
//! the rows with no two kings side by side (89 for N = 9), and keep
//! `ways[last][placed]`, the placements so far by their last row and their size.
//! O(N K R^2) for R such rows.

use std::io::{self, Read, Write};
use std::process;

const MAX_SIDE: usize = 9;

fn main() {
    match read_case() {
        Ok((side, kings)) => print_count(count_placements(side, kings)),
        Err(expected) => {
            let _ = writeln!(io::stderr(), "bad input: expected {}", expected);
            process::exit(1);
        }
    }
}

fn count_placements(side: usize, kings: usize) -> u64 {
    if kings > side * side {
        return 0;
    }
    let rows: Vec<u32> = (0..1 << side).filter(|&row| (row & row << 1) == 0).collect();
    // Above the board lies one empty row, which is `rows[0]`.
    let mut ways = vec![vec![0; kings + 1]; rows.len()];
    ways[0][0] = 1;
    for _ in 0..side {
        let mut next = vec![vec![0; kings + 1]; rows.len()];
        for (new, &row) in rows.iter().enumerate() {
            let reach = row | row << 1 | row >> 1;
            let added = row.count_ones() as usize;
            for (last, &above) in rows.iter().enumerate() {
                if (above & reach) == 0 {
                    for placed in added..kings + 1 {
                        next[new][placed] += ways[last][placed - added];
                    }
                }
            }
        }
        ways = next;
    }
    ways.iter().map(|counts| counts[kings]).sum()
}

fn print_count(count: u64) {
    println!("{}", count);
}

fn read_case() -> Result<(usize, usize), &'static str> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).or(Err("text"))?;
    let numbers: Result<Vec<usize>, _> = input.split_whitespace().map(str::parse).collect();
    match numbers {
        Ok(ref pair) if pair.len() == 2 && pair[0] <= MAX_SIDE => Ok((pair[0], pair[1])),
        _ => Err("N from 0 to 9, then K of 0 or more"),
    }
}
