//! HDU 4529: N Knights, by a table over two row masks
//!
//! Source: https://acm.hdu.edu.cn/showproblem.php?pid=4529
//! Time limit: 3000 ms
//! Memory limit: 32768 KB
//!
//! A knight reaches at most two rows, so the next row depends only on the last
//! two. `ways[placed][last][older]` counts the placements so far by their size
//! and those two rows' bit masks. O(8 N 256^3) a case, before pruning.

use std::io::{self, Read};

type Table = Vec<Vec<Vec<u32>>>;

fn main() {
    let counts: Vec<_> = read_cases().iter().map(|case| count(case.0, &case.1)).collect();
    print_counts(&counts);
}

fn count(knights: usize, rows: &[String]) -> u64 {
    let mut ways = vec![vec![vec![0; 256]; 256]; knights + 1];
    ways[0][0][0] = 1;
    for row in rows {
        let queens = row.bytes().fold(0, |mask, square| mask << 1 | (square == b'*') as usize);
        ways = add_row(&ways, queens);
    }
    let finished = ways[knights].iter().flat_map(|counts| counts.iter());
    finished.map(|&count| count as u64).sum()
}

fn add_row(ways: &Table, queens: usize) -> Table {
    let mut next = vec![vec![vec![0; 256]; 256]; ways.len()];
    for row in (0..256usize).filter(|row| (row & queens) == 0) {
        let added = row.count_ones() as usize;
        // Two rows up, a knight attacks from one column away; one row up, from two.
        let olders: Vec<usize> =
            (0..256).filter(|older| (older & (row << 1 | row >> 1)) == 0).collect();
        for placed in added..ways.len() {
            for last in (0..256).filter(|last| (last & (row << 2 | row >> 2)) == 0) {
                let counts = &ways[placed - added][last];
                next[placed][row][last] = olders.iter().map(|&older| counts[older]).sum();
            }
        }
    }
    next
}

fn print_counts(counts: &[u64]) {
    for count in counts {
        println!("{}", count);
    }
}

/// Each case's number of knights, and its rows.
fn read_cases() -> Vec<(usize, Vec<String>)> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let tokens: Vec<String> = input.split_whitespace().skip(1).map(String::from).collect();
    tokens.chunks(9).map(|case| (case[0].parse().unwrap(), case[1..].to_vec())).collect()
}
