//! Comparing an output with its answer, as streams, in constant memory.

pub mod excerpt;
pub mod output_range;

use std::io::{self, BufRead};

/// How much of a token is kept for messages and for reading it as a number.
const KEPT_BYTES: usize = 1024;
pub const SHOWN_BYTES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    pub spacing: Spacing,
    /// For ASCII letters.
    pub ignore_case: bool,
    /// Real numbers may differ by this absolute or relative error.
    pub tolerance: Option<f64>,
    /// Two integers may differ by it too.
    pub tolerates_integers: bool,
    /// The output may have no blank at the end of a line, unless it is the answer itself.
    pub bans_trailing_blanks: bool,
}

/// Which of the blanks between tokens must match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    Exact,
    /// All but those at line ends, and empty lines at the end.
    Lines,
    /// None.
    Tokens,
}

impl Comparison {
    pub const LINES: Comparison = Comparison {
        spacing: Spacing::Lines,
        ignore_case: false,
        tolerance: None,
        tolerates_integers: false,
        bans_trailing_blanks: false,
    };
    pub const EXACT: Comparison = Comparison { spacing: Spacing::Exact, ..Comparison::LINES };
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub offset: u64,
    /// How many line breaks come before it.
    pub breaks: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// From 1.
    pub line: u64,
    pub mismatch: Mismatch,
    pub in_answer: Position,
    pub in_output: Position,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    /// Each is the expected one, then the printed one. There is no byte at the end of a text.
    Bytes([Option<u8>; 2]),
    Gaps([Gap; 2]),
    Tokens([Vec<u8>; 2]),
    /// They differ only after this many bytes.
    LongTokens(usize),
    NoOutput(Vec<u8>),
    Missing(Vec<u8>),
    Extra(Vec<u8>),
}

impl Difference {
    /// The tokens are right, and only the blanks between them are not.
    pub fn is_layout_only(&self) -> bool {
        matches!(self.mismatch, Mismatch::Bytes(_) | Mismatch::Gaps(_))
    }
}

/// The first difference, if any. Each function opens its text anew.
pub fn compare<A: BufRead, O: BufRead>(
    answer: impl Fn() -> A,
    output: impl Fn() -> O,
    comparison: Comparison,
) -> io::Result<Option<Difference>> {
    let mut expected = Stream::new(answer());
    let mut got = Stream::new(output());
    if expected.skip_common(&mut got)? {
        return Ok(None);
    }
    let by_tokens = compare_tokens(Stream::new(answer()), Stream::new(output()), comparison)?;
    if comparison.bans_trailing_blanks && by_tokens.is_none() {
        return first_trailing_blank(Stream::new(output()), expected.at);
    }
    if comparison.spacing != Spacing::Exact || by_tokens.is_some() {
        return Ok(by_tokens);
    }
    let mismatch = Mismatch::Bytes([expected.peek()?, got.peek()?]);
    let line = got.at.breaks + 1;
    Ok(Some(Difference { line, mismatch, in_answer: expected.at, in_output: got.at }))
}

fn first_trailing_blank(
    mut output: Stream<impl BufRead>,
    in_answer: Position,
) -> io::Result<Option<Difference>> {
    while let Some(byte) = output.peek()? {
        let in_output = output.at;
        output.advance(byte);
        if matches!(byte, b' ' | b'\t') && matches!(output.peek()?, None | Some(b'\r' | b'\n')) {
            let mismatch = Mismatch::Bytes([Some(b'\n'), Some(byte)]);
            return Ok(Some(Difference {
                line: in_output.breaks + 1,
                mismatch,
                in_answer,
                in_output,
            }));
        }
    }
    Ok(None)
}

/// For an output that fails `strict`: the nearest comparison that it would pass, if there is one.
pub fn nearest_passing<A: BufRead, O: BufRead>(
    answer: impl Fn() -> A,
    output: impl Fn() -> O,
    strict: Comparison,
) -> io::Result<Option<Comparison>> {
    const USUAL_TOLERANCE: f64 = 1e-6;
    const LOOSEST_TOLERANCE: f64 = 1e-4;
    let passes =
        |comparison: Comparison| compare(&answer, &output, comparison).map(|it| it.is_none());
    // A tolerance that was stated is the problem's own, so it is never loosened.
    let tolerance = strict.tolerance.or(Some(LOOSEST_TOLERANCE));
    let mut loose = Comparison { spacing: Spacing::Tokens, ignore_case: true, tolerance, ..strict };
    if !passes(loose)? {
        return Ok(None);
    }
    let spacing = if strict.spacing == Spacing::Exact { Spacing::Lines } else { strict.spacing };
    let tightenings: [&dyn Fn(Comparison) -> Comparison; 4] = [
        &|it| Comparison { tolerance: strict.tolerance.or(Some(USUAL_TOLERANCE)), ..it },
        &|it| Comparison { tolerance: strict.tolerance, ..it },
        &|it| Comparison { ignore_case: strict.ignore_case, ..it },
        &|it| Comparison { spacing, ..it },
    ];
    for tighten in tightenings {
        if passes(tighten(loose))? {
            loose = tighten(loose);
        }
    }
    Ok(Some(loose))
}

fn compare_tokens(
    mut answer: Stream<impl BufRead>,
    mut output: Stream<impl BufRead>,
    comparison: Comparison,
) -> io::Result<Option<Difference>> {
    let mut layout: Option<Difference> = None;
    let mut expected: Vec<u8> = Vec::new();
    let mut got: Vec<u8> = Vec::new();
    loop {
        let gap_starts = (answer.at, output.at);
        let gaps = (answer.gap()?, output.gap()?);
        let answer_ended = answer.peek()?.is_none();
        let output_ended = output.peek()?.is_none();
        if answer_ended && output_ended {
            return Ok(layout);
        }
        if gaps.0 != gaps.1 && layout.is_none() && comparison.spacing != Spacing::Tokens {
            let (in_answer, in_output) =
                if gaps.0.breaks == gaps.1.breaks { (answer.at, output.at) } else { gap_starts };
            let mismatch = Mismatch::Gaps(gaps.into());
            layout =
                Some(Difference { line: in_output.breaks + 1, mismatch, in_answer, in_output });
        }
        expected.clear();
        got.clear();
        let mut common = 0;
        while let Some(byte) = answer.peek()?.filter(|&byte| !is_blank(byte)) {
            let is_match = |other: &u8| {
                *other == byte || (comparison.ignore_case && other.eq_ignore_ascii_case(&byte))
            };
            let Some(printed) = output.peek()?.filter(is_match) else { break };
            keep(&mut expected, byte);
            keep(&mut got, printed);
            answer.advance(byte);
            output.advance(byte);
            common += 1;
        }
        let in_answer = if answer_ended { gap_starts.0 } else { answer.at };
        let in_output = if output_ended { gap_starts.1 } else { output.at };
        let same = answer.finish_token(&mut expected)? & output.finish_token(&mut got)?;
        if same || is_close(&expected, &got, comparison) {
            continue;
        }
        let line = 1 + if output_ended { in_answer.breaks } else { in_output.breaks };
        let mismatch = match (answer_ended, output_ended) {
            (_, true) if gap_starts.1.offset == 0 => Mismatch::NoOutput(expected),
            (_, true) => Mismatch::Missing(expected),
            (true, _) => Mismatch::Extra(got),
            _ if common >= SHOWN_BYTES => Mismatch::LongTokens(common),
            _ => Mismatch::Tokens([expected, got]),
        };
        return Ok(Some(Difference { line, mismatch, in_answer, in_output }));
    }
}

fn is_close(expected: &[u8], got: &[u8], comparison: Comparison) -> bool {
    fn parse<T: std::str::FromStr>(token: &[u8]) -> Option<T> {
        // Digits that were cut from the end of a fraction are far below any tolerance.
        let is_fraction = token.contains(&b'.') && !token.iter().any(u8::is_ascii_alphabetic);
        let is_whole = token.len() < KEPT_BYTES || (token.len() == KEPT_BYTES && is_fraction);
        if is_whole { str::from_utf8(token).ok()?.parse().ok() } else { None }
    }
    let Some(error) = comparison.tolerance else { return false };
    // Counts and indices in the same output as real numbers must still be exact.
    let is_integer = |token: &[u8]| token.iter().all(|byte| b"+-0123456789".contains(byte));
    if is_integer(expected) && is_integer(got) && !comparison.tolerates_integers {
        return parse::<i128>(expected).is_some_and(|value| Some(value) == parse(got));
    }
    let real = |token: &[u8]| parse::<f64>(token).filter(|value| value.is_finite());
    let Some((expected, got)) = real(expected).zip(real(got)) else { return false };
    // The slack keeps an error of exactly the tolerance from failing by a rounding.
    (expected - got).abs() <= (error + 2.0 * f64::EPSILON) * expected.abs().max(1.0)
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// One byte more is kept if what is cut holds anything but digits.
fn keep(token: &mut Vec<u8>, byte: u8) {
    if token.len() < KEPT_BYTES || (token.len() == KEPT_BYTES && !byte.is_ascii_digit()) {
        token.push(byte);
    }
}

/// The blanks before a token, without those that end a line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gap {
    pub breaks: u64,
    pub blanks: u64,
    /// A running hash, which tells spaces from tabs without storing them.
    pattern: u64,
}

struct Stream<R> {
    source: R,
    at: Position,
}

impl<R: BufRead> Stream<R> {
    fn new(source: R) -> Stream<R> {
        Stream { source, at: Position::default() }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.source.fill_buf()?.first().copied())
    }

    fn advance(&mut self, byte: u8) {
        self.source.consume(1);
        self.at.offset += 1;
        self.at.breaks += u64::from(byte == b'\n');
    }

    /// Moves both streams to their first unequal byte. Returns whether there is none.
    fn skip_common(&mut self, other: &mut Stream<impl BufRead>) -> io::Result<bool> {
        loop {
            let ours = self.source.fill_buf()?;
            let theirs = other.source.fill_buf()?;
            let mut length = ours.len().min(theirs.len());
            if ours[..length] != theirs[..length] {
                length = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
            }
            if length == 0 {
                return Ok(ours.is_empty() && theirs.is_empty());
            }
            self.at.breaks += ours[..length].iter().filter(|&&byte| byte == b'\n').count() as u64;
            self.at.offset += length as u64;
            other.at = self.at;
            self.source.consume(length);
            other.source.consume(length);
        }
    }

    fn gap(&mut self) -> io::Result<Gap> {
        let mut gap = Gap::default();
        while let Some(byte) = self.peek()?.filter(|&byte| is_blank(byte)) {
            self.advance(byte);
            gap.blanks += 1;
            gap.pattern =
                gap.pattern.wrapping_mul(0x100_0000_01b3).rotate_left(5) ^ u64::from(byte);
            if byte == b'\n' {
                gap = Gap { breaks: gap.breaks + 1, ..Gap::default() };
            }
        }
        Ok(gap)
    }

    /// Reads the rest of a token. Returns whether nothing was left of it.
    fn finish_token(&mut self, token: &mut Vec<u8>) -> io::Result<bool> {
        let start = self.at.offset;
        while let Some(byte) = self.peek()?.filter(|&byte| !is_blank(byte)) {
            self.advance(byte);
            keep(token, byte);
        }
        Ok(self.at.offset == start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tolerating(error: f64) -> Comparison {
        Comparison { tolerance: Some(error), ..Comparison::LINES }
    }

    fn verdict(answer: &str, output: &str, comparison: Comparison) -> &'static str {
        // Odd buffer sizes put chunk ends inside tokens and gaps.
        let answer = || io::BufReader::with_capacity(3, answer.as_bytes());
        let output = || io::BufReader::with_capacity(2, output.as_bytes());
        let difference = compare(answer, output, comparison).unwrap();
        difference.map_or("AC", |found| if found.is_layout_only() { "PE" } else { "WA" })
    }

    #[test]
    fn streaming_agrees_with_the_plain_definition() {
        let lines = |text: &str| -> Vec<String> {
            text.trim_end().split('\n').map(|line| line.trim_end().into()).collect()
        };
        let mut seen = std::collections::HashSet::new();
        for seed in 0..30_000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let answer = rng.string("12  \n\n\t\r", seed as usize % 10);
            let mut output = answer.clone();
            for _ in 0..rng.range(0..3) {
                let at = rng.range(0..=output.len());
                let end = rng.range(at..=output.len().min(at + 1));
                let length = rng.range(0..2);
                output.replace_range(at..end, &rng.string("1 \n\t", length));
            }
            let same_tokens = answer.split_whitespace().eq(output.split_whitespace());
            let failure = if same_tokens { "PE" } else { "WA" };
            let expect = |equal| if equal { "AC" } else { failure };
            let by_lines = verdict(&answer, &output, Comparison::LINES);
            assert_eq!(by_lines, expect(lines(&answer) == lines(&output)), "{answer:?} {output:?}");
            assert_eq!(verdict(&answer, &output, Comparison::EXACT), expect(answer == output));
            let tokens = Comparison { spacing: Spacing::Tokens, ..Comparison::LINES };
            assert_eq!(verdict(&answer, &output, tokens), if same_tokens { "AC" } else { "WA" });
            let lower = answer.replace('1', "y");
            let upper = output.replace('1', rng.pick(&["y", "Y"]));
            let any_case = Comparison { ignore_case: true, ..Comparison::LINES };
            assert_eq!(verdict(&lower, &upper, any_case), by_lines);
            seen.insert(by_lines);
        }
        assert_eq!(seen.len(), 3);
    }

    #[test]
    fn tolerance_is_absolute_or_relative_and_only_for_real_numbers() {
        let within = |answer: &str, output: &str| verdict(answer, output, tolerating(1e-6));
        for seed in 0..2000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let value = f64::from(rng.range(-999..=999)) * 10f64.powi(rng.range(-9..=9));
            let step = value.abs().max(1.0) * rng.pick(&[1e-6, -1e-6]);
            assert_eq!(within(&format!("{value:.12}"), &format!("{:e}", value + 0.9 * step)), "AC");
            assert_eq!(within(&format!("{value:.12}"), &format!("{:e}", value + 1.1 * step)), "WA");
        }
        assert_eq!(within("0.250000 0", "0.250001 -0"), "AC");
        assert_eq!(within("1000000000", "1000000001"), "WA");
        for not_a_number in ["NaN", "inf", "1e999", "0.25x", ""] {
            assert_eq!(within("0.25", not_a_number), "WA");
        }
    }

    #[test]
    fn a_difference_has_its_line_and_its_kind() {
        let found = |answer: &str, output: &str, comparison| {
            let difference = compare(|| answer.as_bytes(), || output.as_bytes(), comparison);
            difference.unwrap().map(|it| (it.line, it.mismatch)).unwrap()
        };
        let lines = Comparison::LINES;
        assert!(matches!(found("1\n2\n3", "1\n2\n4", lines), (3, Mismatch::Tokens(_))));
        assert!(matches!(found("1\n2\n", "\n", lines), (1, Mismatch::NoOutput(_))));
        assert!(matches!(found("1\n2\n", "1\n", lines), (2, Mismatch::Missing(_))));
        assert!(matches!(found("1\n", "1\n\n2", lines), (3, Mismatch::Extra(_))));
        assert!(matches!(found("1\n2 3", "1\n2\n3", lines), (2, Mismatch::Gaps(_))));
        assert!(matches!(found("1\n2\n", "1\n2", Comparison::EXACT), (2, Mismatch::Bytes(_))));
        let long = "7".repeat(500);
        assert!(matches!(found(&long, &format!("{long}1"), lines), (1, Mismatch::LongTokens(500))));
    }

    #[test]
    fn the_nearest_passing_comparison_is_looser_only_where_it_must_be() {
        let nearest = |answer: &str, output: &str, strict| {
            let found =
                nearest_passing(|| answer.as_bytes(), || output.as_bytes(), strict).unwrap();
            found.map(|it| (it.tolerance, it.ignore_case, it.spacing == Spacing::Tokens))
        };
        let lines = Comparison::LINES;
        assert_eq!(nearest("Yes", "YES", lines), Some((None, true, false)));
        assert_eq!(nearest("1 2", "1\n2", lines), Some((None, false, true)));
        assert_eq!(nearest("1", "1 ", Comparison::EXACT), Some((None, false, false)));
        assert_eq!(nearest("0.5", "0.5000001", lines), Some((Some(1e-6), false, false)));
        assert_eq!(nearest("0.5", "0.50001", lines), Some((Some(1e-4), false, false)));
        assert_eq!(nearest("0.5", "0.50001", tolerating(1e-6)), None);
    }

    #[test]
    fn tokens_longer_than_what_is_kept_are_still_compared_whole() {
        let long = format!("0.{}", "1".repeat(5000));
        assert_eq!(verdict(&format!("{long}1"), &format!("{long}x"), tolerating(0.1)), "WA");
        assert_eq!(verdict(&format!("{long}\n"), &long, Comparison::LINES), "AC");
        let within = |answer: &str, output: &str| verdict(answer, output, tolerating(1e-6));
        assert_eq!([within("0.1111111", &long), within(&long, "0.1111111")], ["AC"; 2]);
        let zeros = "0".repeat(2000);
        for other in [format!("{long}e5"), format!("{long}.1"), format!("0.1111111e{zeros}9")] {
            assert_eq!(within("0.1111111", &other), "WA");
        }
        assert_eq!(within("0.0", &format!("{zeros}7")), "WA");
    }
}
