//! POJ 2411: Mondriaan's Dream, row by row
//!
//! Source: http://poj.org/problem?id=2411
//! Time limit: 3000 ms
//! Memory limit: 65536 KB
//!
//! Choose the columns in which an upright domino starts in each row. The rest of the row must
//! fall into gaps of even length, which flat dominoes fill in just one way. O(h 4^w) a case.

use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    for case in numbers.chunks(2).take_while(|case| case[0] > 0) {
        println!("{}", tilings(case[0], case[1]));
    }
}

/// `ways[down]` counts the tilings so far in which just the columns of `down` reach into the next row.
fn tilings(height: usize, width: usize) -> u64 {
    let fits: Vec<bool> = (0..1 << width).map(|taken| has_even_gaps(taken, width)).collect();
    let mut ways = vec![0; 1 << width];
    ways[0] = 1;
    for _ in 0..height {
        let mut next = vec![0; ways.len()];
        for (above, &count) in ways.iter().enumerate().filter(|entry| *entry.1 > 0) {
            for down in 0..ways.len() {
                if (above & down) == 0 && fits[above | down] {
                    next[down] += count;
                }
            }
        }
        ways = next;
    }
    ways[0]
}

/// Whether flat dominoes can fill the rest of a row.
fn has_even_gaps(taken: usize, width: usize) -> bool {
    let mut is_odd = false;
    for column in 0..width {
        if (taken >> column & 1) == 0 {
            is_odd = !is_odd;
        } else if is_odd {
            return false;
        }
    }
    !is_odd
}
