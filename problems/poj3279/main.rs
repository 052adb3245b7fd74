//! POJ 3279: Fliptile
//!
//! Source: http://poj.org/problem?id=3279
//! Time limit: 2000 ms
//! Memory limit: 65536 KB
//!
//! A flip turns a tile and its four neighbours over. Make every tile white in the fewest flips.
//!
//! Once a row's flips are chosen, a black tile in it can be cleared only by the flip below it.
//! So the first row's flips force all the others. Try each first row, and keep the best that
//! also clears the last row. A row is a bit mask, with its first tile as the highest bit, so
//! counting upward tries the rows in reading order. O(M 2^N).

use std::io::{self, Read, Write};
use std::process;

const MAX_SIDE: usize = 15;
const NO_SOLUTION: u32 = !0;

struct Board {
    width: usize,
    /// Each row's black tiles.
    black: Vec<u32>,
}

fn main() {
    match read_board() {
        Ok(board) => print_flips(fewest_flips(&board), board.width),
        Err(expected) => {
            let _ = writeln!(io::stderr(), "bad input: expected {}", expected);
            process::exit(1);
        }
    }
}

/// Of several that are equally few, it keeps the first.
fn fewest_flips(board: &Board) -> Option<Vec<u32>> {
    let mut best = None;
    let mut fewest = NO_SOLUTION;
    for first in 0..1 << board.width {
        if let Some(flips) = forced_flips(board, first) {
            let total = count(&flips);
            if total < fewest {
                fewest = total;
                best = Some(flips);
            }
        }
    }
    best
}

/// Each row's flips, if the ones that `first` forces clear the board.
fn forced_flips(board: &Board, first: u32) -> Option<Vec<u32>> {
    let whole_row = (1 << board.width) - 1;
    let mut flips = Vec::with_capacity(board.black.len());
    let mut above = 0;
    let mut here = first;
    for black in &board.black {
        flips.push(here);
        let still_black = (black ^ above ^ here ^ here << 1 ^ here >> 1) & whole_row;
        above = here;
        here = still_black;
    }
    if here == 0 { Some(flips) } else { None }
}

fn count(flips: &[u32]) -> u32 {
    flips.iter().map(|row| row.count_ones()).sum()
}

fn print_flips(flips: Option<Vec<u32>>, width: usize) {
    match flips {
        None => println!("IMPOSSIBLE"),
        Some(rows) => {
            for row in rows {
                let digits: Vec<String> =
                    (0..width).rev().map(|bit| (row >> bit & 1).to_string()).collect();
                println!("{}", digits.join(" "));
            }
        }
    }
}

fn read_board() -> Result<Board, &'static str> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).or(Err("text"))?;
    let mut words = input.split_whitespace();
    let height = side_of(words.next())?;
    let width = side_of(words.next())?;
    let mut black = vec![0; height];
    for row in &mut black {
        for _ in 0..width {
            *row = match words.next() {
                Some("0") => 2 * *row,
                Some("1") => 2 * *row + 1,
                _ => return Err("M rows of N tiles, each 0 or 1"),
            };
        }
    }
    Ok(Board { width, black })
}

fn side_of(word: Option<&str>) -> Result<usize, &'static str> {
    match word.map(str::parse) {
        Some(Ok(side)) if 0 < side && side <= MAX_SIDE => Ok(side),
        _ => Err("M and N, each from 1 to 15"),
    }
}
