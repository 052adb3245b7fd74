//! HDU 1281: Board Game
//!
//! Source: https://acm.hdu.edu.cn/showproblem.php?pid=1281
//! Time limit: 1000 ms
//! Memory limit: 32 MB
//!
//! Find the most rooks that fit on the allowed squares, and how many squares hold a rook
//! in every such placement.
//!
//! A placement is a matching of rows to columns. Take one largest matching, and say that
//! row a reaches row b if a's rook could take the column of b's. A rook can leave its
//! square just when a chain of such moves comes back to it, ends in an empty column, or
//! is started by an empty row. One transitive closure shows all three. O(N K + N^3).

use std::io::{self, Read, Write};
use std::process;

const MAX_SIDE: usize = 100;
/// Stands for the row that holds an empty column.
const NOBODY: usize = MAX_SIDE;

/// Each row's allowed columns.
type Board = Vec<Vec<usize>>;

/// `reaches[a][b]` says whether row a reaches row b, which may be NOBODY.
type Reach = Vec<Vec<bool>>;

fn main() {
    match read_boards() {
        Ok(boards) => print_answers(&boards.iter().map(solve).collect::<Vec<_>>()),
        Err(expected) => {
            let _ = writeln!(io::stderr(), "bad input: expected {}", expected);
            process::exit(1);
        }
    }
}

/// The important squares, and the rooks.
fn solve(board: &Board) -> (usize, usize) {
    let mut holder = [NOBODY; MAX_SIDE];
    let mut full = Vec::new();
    let mut empty = Vec::new();
    for row in 0..board.len() {
        if seat(row, board, &mut holder, &mut [false; MAX_SIDE]) {
            full.push(row);
        } else {
            empty.push(row);
        }
    }
    let reaches = reach_of(board, &holder);
    let mut important = 0;
    for &row in &full {
        let is_pushed_out = empty.iter().any(|&other| reaches[other][row]);
        if !reaches[row][row] && !reaches[row][NOBODY] && !is_pushed_out {
            important += 1;
        }
    }
    (important, full.len())
}

/// Gives `row` a column, moving other rooks if it must. It tries no column twice.
fn seat(row: usize, board: &Board, holder: &mut [usize], tried: &mut [bool]) -> bool {
    if let Some(&column) = board[row].iter().find(|&&column| holder[column] == NOBODY) {
        holder[column] = row;
        return true;
    }
    for &column in &board[row] {
        if !tried[column] {
            tried[column] = true;
            if seat(holder[column], board, holder, tried) {
                holder[column] = row;
                return true;
            }
        }
    }
    false
}

/// Whom each row can displace, directly or through others.
fn reach_of(board: &Board, holder: &[usize]) -> Reach {
    let mut reaches = vec![vec![false; NOBODY + 1]; board.len()];
    for (row, columns) in board.iter().enumerate() {
        for &column in columns {
            if holder[column] != row {
                reaches[row][holder[column]] = true;
            }
        }
    }
    // Warshall's algorithm: a row that reaches `middle` reaches all that `middle` does.
    for middle in 0..board.len() {
        let further = reaches[middle].clone();
        for reached in &mut reaches {
            if reached[middle] {
                for to in 0..NOBODY + 1 {
                    reached[to] |= further[to];
                }
            }
        }
    }
    reaches
}

fn print_answers(answers: &[(usize, usize)]) {
    for (number, answer) in (1..).zip(answers) {
        println!("Board {} have {} important blanks for {} chessmen.", number, answer.0, answer.1);
    }
}

fn read_boards() -> Result<Vec<Board>, &'static str> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).or(Err("text"))?;
    let mut tokens = input.split_whitespace();
    let mut boards = Vec::new();
    while let Some(first) = tokens.next() {
        let rows = number_up_to(Some(first), MAX_SIDE).ok_or("N from 1 to 100")?;
        let columns = number_up_to(tokens.next(), MAX_SIDE).ok_or("M from 1 to 100")?;
        let mut board = vec![Vec::new(); rows];
        for _ in 0..tokens.next().unwrap_or("").parse::<usize>().or(Err("K of 0 or more"))? {
            let row = number_up_to(tokens.next(), rows).ok_or("X from 1 to N")?;
            let column = number_up_to(tokens.next(), columns).ok_or("Y from 1 to M")?;
            board[row - 1].push(column - 1);
        }
        boards.push(board);
    }
    Ok(boards)
}

fn number_up_to(token: Option<&str>, most: usize) -> Option<usize> {
    match token.map(str::parse) {
        Some(Ok(number)) if 0 < number && number <= most => Some(number),
        _ => None,
    }
}
