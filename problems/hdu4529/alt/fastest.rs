//! HDU 4529: N Knights, by pairing two halves of a colour
//!
//! Source: https://acm.hdu.edu.cn/showproblem.php?pid=4529
//! Time limit: 3000 ms
//! Memory limit: 32768 KB
//!
//! Count the ways to put N peaceful knights on the `.` squares of a chessboard.
//!
//! A knight attacks only the other colour, and one colour holds at most
//! N/2 <= 5 knights. List the placements on that colour. If one leaves `safe`
//! squares of the other colour, the other knights may take any of those:
//! C(safe, rest) ways. O(C(32, N/2)) a case.
//!
//! main.rs is that idea alone. Here the colour's squares are cut into two
//! halves, each with a short list of placements. Pairing the lists visits every
//! placement in one flat loop, which vectorises where a recursion cannot.

use std::io::{self, Read, Write};
use std::process;

const MAX_KNIGHTS: usize = 10;

/// A row and a column.
type Square = (i32, i32);

struct Case {
    knights: usize,
    /// The empty squares of each colour.
    colours: [Vec<Square>; 2],
}

fn main() {
    match read_cases() {
        Ok(cases) => print_counts(&cases.iter().map(count_placements).collect::<Vec<u64>>()),
        Err(expected) => {
            let _ = writeln!(io::stderr(), "bad input: expected {}", expected);
            process::exit(1);
        }
    }
}

fn count_placements(case: &Case) -> u64 {
    // Either light holds at most half of the knights, or dark holds less than half.
    let light = &case.colours[0];
    let dark = &case.colours[1];
    let knights = case.knights;
    count_by_listing(light, dark, knights, knights / 2 + 1)
        + count_by_listing(dark, light, knights, knights - knights / 2)
}

/// Placements with fewer than `cap` knights on `own` and the rest on `other`.
fn count_by_listing(own: &[Square], other: &[Square], knights: usize, cap: usize) -> u64 {
    let (top, bottom) = own.split_at(own.len() / 2);
    let top = safe_sets(top, other, cap);
    let bottom = safe_sets(bottom, other, cap);
    let mut safe_counts = Vec::new();
    let mut total = 0;
    for placed in 0..cap {
        let ways = ways_to_choose(knights - placed);
        for on_top in 0..placed + 1 {
            let mut lists = [&top[on_top], &bottom[placed - on_top]];
            lists.sort_by_key(|list| list.len());
            for &first in lists[0] {
                // A long loop that only counts bits is one the compiler vectorises.
                safe_counts.clear();
                safe_counts.extend(lists[1].iter().map(|second| (first & second).count_ones()));
                total += safe_counts.iter().map(|&safe| ways[safe as u8 as usize]).sum::<u64>();
            }
        }
    }
    total
}

/// Entry i has a mask for each way to put i knights on `own`: what stays safe in `other`.
fn safe_sets(own: &[Square], other: &[Square], cap: usize) -> Vec<Vec<u32>> {
    let mut sets = vec![vec![((1u64 << other.len()) - 1) as u32]];
    sets.resize(cap, Vec::new());
    for &square in own {
        let spared = spared_by(square, other);
        for size in (1..cap).rev() {
            let (smaller, larger) = sets.split_at_mut(size);
            larger[0].extend(smaller[size - 1].iter().map(|safe| safe & spared));
        }
    }
    sets
}

/// The squares of `other` that a knight on `square` does not attack, one bit each.
fn spared_by(square: Square, other: &[Square]) -> u32 {
    let mut spared = 0;
    for target in other {
        let attacked = ((target.0 - square.0) * (target.1 - square.1)).abs() == 2;
        spared = spared << 1 | !attacked as u32;
    }
    spared
}

/// Entry n is C(n, k), up to n = 32. Any byte is a valid index, so a look-up needs no check.
fn ways_to_choose(k: usize) -> [u64; 256] {
    let mut table = [0; 256];
    for (n, ways) in table[..33].iter_mut().enumerate() {
        *ways = binomial(n, k);
    }
    table
}

fn binomial(n: usize, k: usize) -> u64 {
    let mut ways = 1;
    for chosen in 0..k {
        ways = ways * n.saturating_sub(chosen) as u64 / (chosen as u64 + 1);
    }
    ways
}

fn print_counts(counts: &[u64]) {
    let mut out = io::BufWriter::new(io::stdout());
    for count in counts {
        writeln!(out, "{}", count).unwrap();
    }
}

fn read_cases() -> Result<Vec<Case>, &'static str> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).or(Err("text"))?;
    let mut tokens = input.split_whitespace();
    let mut next = || tokens.next().unwrap_or("");
    let mut cases = Vec::new();
    for _ in 0..next().parse::<usize>().or(Err("the number of cases"))? {
        let mut case = Case {
            knights: next().parse().or(Err("N from 0 to 10"))?,
            colours: [Vec::new(), Vec::new()],
        };
        if case.knights > MAX_KNIGHTS {
            return Err("N from 0 to 10");
        }
        for row in 0..8 {
            let text = next();
            if text.len() != 8 || text.bytes().any(|b| b != b'.' && b != b'*') {
                return Err("8 rows of 8 squares, each . or *");
            }
            for (column, _) in (0..8).zip(text.bytes()).filter(|&(_, b)| b == b'.') {
                case.colours[(row + column) as usize % 2].push((row, column));
            }
        }
        cases.push(case);
    }
    if next().is_empty() { Ok(cases) } else { Err("nothing after the last case") }
}
