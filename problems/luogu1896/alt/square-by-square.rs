//! Luogu P1896: Non-attacking Kings, one square at a time
//!
//! Source: https://www.luogu.com.cn/problem/P1896
//! Time limit: 1000 ms
//! Memory limit: 125 MB
//!
//! A square's earlier neighbours all lie among the N + 1 squares before it in
//! reading order. `ways[recent][placed]` counts placements by the kings on those
//! squares, newest in bit 0, and by their size. O(N^2 K 2^N).

use std::io::{self, Read};

fn main() {
    let (side, kings) = read_case();
    print_count(count(side, kings));
}

fn count(side: usize, kings: usize) -> u64 {
    let states = 2 << side;
    let mut ways = vec![vec![0u64; kings + 1]; states];
    ways[0][0] = 1;
    for square in 0..side * side {
        let mut neighbours = 1 << (side - 1);
        if square % side > 0 {
            neighbours |= 1 | 1 << side;
        }
        if square % side < side - 1 {
            neighbours |= 1 << (side - 2);
        }
        let mut next = vec![vec![0; kings + 1]; states];
        for (recent, counts) in ways.iter().enumerate() {
            let shifted = recent * 2 % states;
            for (placed, &count) in counts.iter().enumerate() {
                next[shifted][placed] += count;
                if (recent & neighbours) == 0 && placed < kings {
                    next[shifted | 1][placed + 1] += count;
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

fn read_case() -> (usize, usize) {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    (numbers[0], numbers[1])
}
