//! CSES 1689: Knight's Tour, from one closed tour
//!
//! Source: https://cses.fi/problemset/task/1689
//! Time limit: 1000 ms
//! Memory limit: 512 MB
//!
//! A tour that ends a move away from its start is a ring, and serves every start. Find
//! one by backtracking, and give up a path as soon as some square that is yet to be
//! visited lacks a way in and a way out.

use std::io::{self, Read};

fn main() {
    print_tour(&find_tour(read_start()));
}

/// The squares in the order of their visits, each by its place in reading order.
fn find_tour(start: usize) -> Vec<usize> {
    let mut moves = [0u64; 64];
    for (from, targets) in moves.iter_mut().enumerate() {
        for to in (0..64).filter(|&to| is_move(from, to)) {
            *targets |= 1 << to;
        }
    }
    let mut ring = vec![0];
    extend(&mut ring, !1, &moves);
    let place = ring.iter().position(|&square| square == start).unwrap();
    [&ring[place..], &ring[..place]].concat()
}

/// Whether `ring` could be closed at square 0. `unvisited` and `moves` have one bit a square.
fn extend(ring: &mut Vec<usize>, unvisited: u64, moves: &[u64]) -> bool {
    let here = ring[ring.len() - 1];
    let passable = unvisited | 1 << here | 1;
    let is_cut = |at: usize| (unvisited >> at & 1) == 1 && (moves[at] & passable).count_ones() < 2;
    if (moves[0] & passable) == 0 || (0..64).any(is_cut) {
        return false;
    }
    for to in (0..64).filter(|&to| ((moves[here] & unvisited) >> to & 1) == 1) {
        ring.push(to);
        if extend(ring, unvisited ^ 1 << to, moves) {
            return true;
        }
        ring.pop();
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

fn read_start() -> usize {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    8 * (numbers[1] - 1) + numbers[0] - 1
}
