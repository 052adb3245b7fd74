//! POJ 1185: Artillery Positions
//!
//! Source: http://poj.org/problem?id=1185
//! Time limit: 2000 ms
//! Memory limit: 65536 KB
//!
//! Put the most guns on the `P` squares, with no two within two squares in a row or a column.
//!
//! A gun reaches two rows, so use dynamic programming over the last two rows, as bit masks.
//! Only 60 of the 1,024 masks keep their own guns apart. List, for each row, those that also
//! avoid its hills. `most[i][j]` is the most guns so far, if the last row has its i-th mask and
//! the row before has its j-th. O(N 60^3).

use std::cmp::max;
use std::io::{self, Read, Write};
use std::process;

const MAX_WIDTH: usize = 10;
/// For two rows that clash. It stays negative, whatever guns are added.
const IMPOSSIBLE: i32 = -1_000_000;

/// By the last row's mask, and then by the mask of the row before it.
type Table = Vec<Vec<i32>>;

fn main() {
    match read_plains() {
        Ok(plains) => println!("{}", most_guns(&plains)),
        Err(expected) => {
            let _ = writeln!(io::stderr(), "bad input: expected {}", expected);
            process::exit(1);
        }
    }
}

fn most_guns(plains: &[u32]) -> i32 {
    // Above the map lie two empty rows.
    let mut older = vec![0];
    let mut last = vec![0];
    let mut most = vec![vec![0]];
    for &plain in plains {
        let masks = masks_within(plain);
        most = add_row(&most, &older, &last, &masks);
        older = last;
        last = masks;
    }
    most.concat().into_iter().fold(0, max)
}

/// The ways to put guns on one row's plain squares.
fn masks_within(plain: u32) -> Vec<u32> {
    let mut masks = Vec::new();
    for mask in 0..plain + 1 {
        let avoids_hills = (mask & !plain) == 0;
        let is_spread = (mask & (mask << 1 | mask << 2)) == 0;
        if avoids_hills && is_spread {
            masks.push(mask);
        }
    }
    masks
}

fn add_row(most: &Table, older: &[u32], last: &[u32], masks: &[u32]) -> Table {
    let mut next = vec![vec![IMPOSSIBLE; last.len()]; masks.len()];
    for (i, &mask) in masks.iter().enumerate() {
        for j in 0..last.len() {
            if (mask & last[j]) == 0 {
                next[i][j] = best_under(mask, older, &most[j]) + mask.count_ones() as i32;
            }
        }
    }
    next
}

/// The best of `counts`, among the `older` rows that share no column with `mask`.
fn best_under(mask: u32, older: &[u32], counts: &[i32]) -> i32 {
    let mut best = IMPOSSIBLE;
    for (&row, &count) in older.iter().zip(counts) {
        if (row & mask) == 0 {
            best = max(best, count);
        }
    }
    best
}

/// Each row's plain squares, one bit a column.
fn read_plains() -> Result<Vec<u32>, &'static str> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).or(Err("text"))?;
    let mut words = input.split_whitespace();
    let height: usize = words.next().unwrap_or("").parse().or(Err("N"))?;
    let width: usize = words.next().unwrap_or("").parse().or(Err("M"))?;
    let mut plains = Vec::new();
    for _ in 0..height {
        let row = words.next().unwrap_or("");
        if row.len() != width || width > MAX_WIDTH || row.bytes().any(|b| b != b'P' && b != b'H') {
            return Err("N rows of up to 10 squares, each P or H");
        }
        plains.push(row.bytes().fold(0, |mask, square| 2 * mask + (square == b'P') as u32));
    }
    Ok(plains)
}
