//! Holding the integers of an output to the shape's `output` range.

use std::io::{self, BufRead};

/// An integer outside the range.
#[derive(Clone, Debug, PartialEq)]
pub struct Stray {
    pub line: u64,
    pub token: String,
    pub range: (i64, i64),
}

pub fn first_stray(output: impl BufRead, (low, high): (i64, i64)) -> io::Result<Option<Stray>> {
    for (line, text) in (1..).zip(output.split(b'\n')) {
        for token in text?.split(u8::is_ascii_whitespace) {
            if integer(token).is_some_and(|value| !(low..=high).contains(&value)) {
                let token = String::from_utf8_lossy(token).into_owned();
                return Ok(Some(Stray { line, token, range: (low, high) }));
            }
        }
    }
    Ok(None)
}

/// The least and the greatest integer of an output.
pub fn integer_range(output: &[u8]) -> Option<(i64, i64)> {
    let mut range: Option<(i64, i64)> = None;
    for value in output.split(u8::is_ascii_whitespace).filter_map(integer) {
        let (least, most) = range.unwrap_or((value, value));
        range = Some((least.min(value), most.max(value)));
    }
    range
}

/// One that does not fit counts as the nearest that does.
fn integer(token: &[u8]) -> Option<i64> {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    let sign = if digits.len() < token.len() { -1 } else { 1 };
    let mut value: i64 = 0;
    for digit in digits {
        let digit = char::from(*digit).to_digit(10)?;
        value = value.saturating_mul(10).saturating_add(sign * i64::from(digit));
    }
    (!digits.is_empty()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_tokens_of_digits_are_held_to_the_range() {
        let inside = ["-1", "0", "9", "007", "10.5", "#12:", "-", "Yes"];
        let outside = ["-2", "10", "99999999999999999999999"];
        for seed in 0..300 {
            let mut rng = testkit::Rng::from_seed(seed);
            let mut text = String::new();
            for _ in 0..rng.range(0..6) {
                text += rng.pick(&inside);
                text += rng.pick(&[" ", "\n", "\r\n", "\t"]);
            }
            assert_eq!(first_stray(text.as_bytes(), (-1, 9)).unwrap(), None);
            let line = 1 + text.matches('\n').count() as u64;
            let token = rng.pick(&outside).to_owned();
            let found = first_stray((text + &token).as_bytes(), (-1, 9)).unwrap();
            assert_eq!(found, Some(Stray { line, token, range: (-1, 9) }));
        }
    }
}
