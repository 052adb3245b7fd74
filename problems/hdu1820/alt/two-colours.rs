//! HDU 1820: Little Bishops, by backtracking on each colour
//!
//! Source: https://acm.hdu.edu.cn/showproblem.php?pid=1820
//! Time limit: 1000 ms
//! Memory limit: 32 MB
//!
//! Bishops on different colours never meet, so list each colour's placements apart
//! and multiply. A colour of the 8 x 8 board has 9,089 of them.

use std::io::{self, Read};

fn main() {
    let counts: Vec<_> = read_cases().iter().map(|case| count(case.0, case.1)).collect();
    print_counts(&counts);
}

fn count(side: usize, bishops: usize) -> u64 {
    let mut tallies = vec![vec![0; side * side + 1]; 2];
    for (colour, tally) in tallies.iter_mut().enumerate() {
        list(side, colour, 0, tally);
    }
    (0..bishops + 1).map(|first| tallies[0][first] * tallies[1][bishops - first]).sum()
}

/// Tallies by size the placements on every second diagonal, from the one where row + column is
/// `diagonal`. `taken` has a bit for each crossing diagonal that holds a bishop.
fn list(side: usize, diagonal: usize, taken: u32, tally: &mut [u64]) {
    if diagonal > 2 * side - 2 {
        tally[taken.count_ones() as usize] += 1;
        return;
    }
    list(side, diagonal + 2, taken, tally);
    for row in (0..side).filter(|&row| row <= diagonal && diagonal - row < side) {
        let crossing = 1 << (side + row - (diagonal - row));
        if (taken & crossing) == 0 {
            list(side, diagonal + 2, taken | crossing, tally);
        }
    }
}

fn print_counts(counts: &[u64]) {
    for count in counts {
        println!("{}", count);
    }
}

/// Each case's side, and its number of bishops.
fn read_cases() -> Vec<(usize, usize)> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    numbers.chunks(2).map(|case| (case[0], case[1])).take_while(|case| case.0 > 0).collect()
}
