//! CSES 1689: Knight's Tour
//!
//! Source: https://cses.fi/problemset/task/1689
//! Time limit: 1000 ms
//! Memory limit: 512 MB
//!
//! Find a path on which a knight visits each square of a chessboard once, from a given one.
//!
//! Backtrack, and try first the square with the fewest ways onward (Warnsdorff's rule).
//! A square that is hard to reach is then visited while it still can be, and the search
//! seldom has to go back.

use std::io::{self, Read, Write};
use std::process;

fn main() {
    match read_start() {
        Ok(start) => print_tour(&find_tour(start)),
        Err(expected) => {
            let _ = writeln!(io::stderr(), "bad input: expected {}", expected);
            process::exit(1);
        }
    }
}

/// The squares in the order of their visits, each by its place in reading order.
fn find_tour(start: usize) -> Vec<usize> {
    let mut moves = [0u64; 64];
    for (from, targets) in moves.iter_mut().enumerate() {
        for to in (0..64).filter(|&to| is_move(from, to)) {
            *targets |= 1 << to;
        }
    }
    let mut tour = vec![start];
    extend(&mut tour, !(1 << start), &moves);
    tour
}

/// Whether `tour` could be finished. `unvisited` and each of `moves` have one bit a square.
fn extend(tour: &mut Vec<usize>, unvisited: u64, moves: &[u64]) -> bool {
    let open = moves[tour[tour.len() - 1]] & unvisited;
    let mut choices: Vec<usize> = (0..64).filter(|&to| (open >> to & 1) == 1).collect();
    choices.sort_by_key(|&to| (moves[to] & unvisited).count_ones());
    for to in choices {
        tour.push(to);
        if extend(tour, unvisited ^ 1 << to, moves) {
            return true;
        }
        tour.pop();
    }
    unvisited == 0
}

fn is_move(from: usize, to: usize) -> bool {
    let from = from as i32;
    let to = to as i32;
    ((from / 8 - to / 8) * (from % 8 - to % 8)).abs() == 2
}

fn print_tour(tour: &[usize]) {
    let mut numbers = vec![String::new(); 64];
    for (number, &square) in tour.iter().enumerate() {
        numbers[square] = (number + 1).to_string();
    }
    for row in numbers.chunks(8) {
        println!("{}", row.join(" "));
    }
}

fn read_start() -> Result<usize, &'static str> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).or(Err("text"))?;
    let place = |word: &str| (0..8).find(|place| word.parse() == Ok(place + 1));
    let places: Option<Vec<usize>> = input.split_whitespace().map(place).collect();
    match places {
        Some(ref pair) if pair.len() == 2 => Ok(8 * pair[1] + pair[0]),
        _ => Err("a column and a row, each from 1 to 8"),
    }
}
