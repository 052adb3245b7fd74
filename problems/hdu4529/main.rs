//! HDU 4529: N Knights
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

use std::io::{self, Read, Write};
use std::process;

const MAX_KNIGHTS: usize = 10;
const SQUARES_OF_A_COLOUR: usize = 32;

/// A row and a column.
type Square = (i32, i32);

/// `choose[n][k]` is C(n, k).
type Binomials = [[u64; MAX_KNIGHTS + 1]; SQUARES_OF_A_COLOUR + 1];

struct Case {
    knights: usize,
    /// The empty squares of each colour.
    light: Vec<Square>,
    dark: Vec<Square>,
}

fn main() {
    match read_cases() {
        Ok(cases) => print_counts(&cases),
        Err(expected) => {
            let _ = writeln!(io::stderr(), "bad input: expected {}", expected);
            process::exit(1);
        }
    }
}

/// Either light holds at most half of the knights, or dark holds less than half.
fn count_placements(case: &Case) -> u64 {
    if case.knights == 0 {
        return 1;
    }
    let few_on_light = count_with_few(&case.light, &case.dark, case.knights / 2, case.knights);
    let few_on_dark = count_with_few(&case.dark, &case.light, (case.knights - 1) / 2, case.knights);
    few_on_light + few_on_dark
}

/// The placements that have at most `most` knights on `own`, and the rest on `other`.
fn count_with_few(own: &[Square], other: &[Square], most: usize, knights: usize) -> u64 {
    let mut attacks = Vec::new();
    for &square in own {
        attacks.push(attacked_from(square, other));
    }
    let every_square = (1 << other.len()) - 1;
    list(&attacks, every_square, most, knights, &binomials())
}

/// The ways to place the `rest` of the knights. Up to `most` go on the squares that `attacks`
/// describes, and the others on `safe` squares of the other colour.
fn list(attacks: &[u64], safe: u64, most: usize, rest: usize, choose: &Binomials) -> u64 {
    let mut ways = choose[safe.count_ones() as usize][rest];
    if most > 0 {
        for (index, &attacked) in attacks.iter().enumerate() {
            ways += list(&attacks[index + 1..], safe & !attacked, most - 1, rest - 1, choose);
        }
    }
    ways
}

/// The squares of `other` that a knight on `square` attacks, one bit each.
fn attacked_from(square: Square, other: &[Square]) -> u64 {
    let mut attacked = 0;
    for (index, target) in other.iter().enumerate() {
        let rows = (target.0 - square.0).abs();
        let columns = (target.1 - square.1).abs();
        if rows * columns == 2 {
            attacked |= 1 << index;
        }
    }
    attacked
}

/// Pascal's triangle.
fn binomials() -> Binomials {
    let mut choose = [[0; MAX_KNIGHTS + 1]; SQUARES_OF_A_COLOUR + 1];
    choose[0][0] = 1;
    for n in 1..SQUARES_OF_A_COLOUR + 1 {
        choose[n][0] = 1;
        for k in 1..MAX_KNIGHTS + 1 {
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
        }
    }
    choose
}

fn print_counts(cases: &[Case]) {
    let mut out = io::BufWriter::new(io::stdout());
    for case in cases {
        writeln!(out, "{}", count_placements(case)).unwrap();
    }
}

fn read_cases() -> Result<Vec<Case>, &'static str> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).or(Err("text"))?;
    let mut words = input.split_whitespace();
    let count: usize = words.next().unwrap_or("").parse().or(Err("the number of cases"))?;
    let mut cases = Vec::new();
    for _ in 0..count {
        let knights: usize = words.next().unwrap_or("").parse().or(Err("N from 0 to 10"))?;
        if knights > MAX_KNIGHTS {
            return Err("N from 0 to 10");
        }
        let mut case = Case { knights, light: Vec::new(), dark: Vec::new() };
        for row in 0..8 {
            read_row(words.next().unwrap_or(""), row, &mut case)?;
        }
        cases.push(case);
    }
    if words.next().is_some() {
        return Err("nothing after the last case");
    }
    Ok(cases)
}

fn read_row(text: &str, row: i32, case: &mut Case) -> Result<(), &'static str> {
    let expected = "8 rows of 8 squares, each . or *";
    if text.len() != 8 {
        return Err(expected);
    }
    for (column, square) in (0..8).zip(text.bytes()) {
        match square {
            b'.' if (row + column) % 2 == 0 => case.light.push((row, column)),
            b'.' => case.dark.push((row, column)),
            b'*' => {}
            _ => return Err(expected),
        }
    }
    Ok(())
}
