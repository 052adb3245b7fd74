//! What generators, validators, checkers and interactors need. `judge` passes this crate to
//! those programs, and never to solutions. The harness embeds it as text.
//!
//! ```
//! let mut rng = testkit::Rng::from_seed(7); // In a generator: Rng::from_args()
//! let n: usize = rng.range(1..=50);
//! assert_eq!(rng.string("ab", n).len(), n);
//! ```

mod structures;

pub use structures::{Form, Graph, print_list};

use std::any::type_name;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::ops::{Bound, RangeBounds};
use std::str::FromStr;
use std::{env, process};

/// The exit code of a helper that could not do its own job.
const HELPER_FAILED: i32 = 3;

fn quit(code: i32, message: impl Display) -> ! {
    eprintln!("{message}");
    process::exit(code)
}

/// A primitive integer type of at most 64 bits.
pub trait Integer: Copy + TryInto<i128> + TryFrom<i128> {}
impl<T: Copy + TryInto<i128> + TryFrom<i128>> Integer for T {}

/// The lowest and highest value in `range`.
#[track_caller]
fn ends<T: Integer>(range: &impl RangeBounds<T>) -> (i128, i128) {
    let widen = |bound: Bound<&T>, inward: i128| -> Option<i128> {
        match bound {
            Bound::Included(&end) => end.try_into().ok(),
            Bound::Excluded(&end) => end.try_into().ok()?.checked_add(inward),
            Bound::Unbounded => None,
        }
    };
    match (widen(range.start_bound(), 1), widen(range.end_bound(), -1)) {
        (Some(low), Some(high)) => (low, high),
        _ => panic!("a range needs both ends, as in 1..=10"),
    }
}

/// A generator's argument after the seed, counted from 0, or `default` if it was not given.
pub fn arg<T: FromStr>(index: usize, default: T) -> T {
    let Some(text) = env::args().nth(index + 2) else { return default };
    text.parse().unwrap_or_else(|_| {
        quit(HELPER_FAILED, format!("argument {text:?} is not a {}", type_name::<T>()))
    })
}

/// A random source that gives the same values on every machine.
///
/// Every choice is one draw, and draw 0 is the simplest choice. The harness shrinks a failing
/// input by replaying fewer and lower draws.
pub struct Rng {
    state: u64,
    replayed: Option<Vec<u64>>,
    drawn: Vec<u64>,
    record: Option<File>,
}

impl Rng {
    /// Seeds from the program's first argument.
    pub fn from_args() -> Rng {
        let seed = env::args().nth(1).and_then(|text| text.parse().ok());
        let mut rng = Rng::from_seed(seed.unwrap_or_else(|| {
            quit(HELPER_FAILED, "usage: gen SEED [ARGS...], where SEED is a whole number")
        }));
        if let Some((replay, record)) = env::var_os(REPLAY).zip(env::var_os(RECORD)) {
            rng.replayed = decode_draws(&fs::read(replay).expect("the draws to replay"));
            rng.record = Some(File::create(record).expect("a file to record draws in"));
        }
        rng
    }

    pub fn from_seed(seed: u64) -> Rng {
        Rng { state: seed, replayed: None, drawn: Vec::new(), record: None }
    }

    /// Makes the given draws, each cut down to what its choice allows, and then zeros.
    pub fn replay(draws: &[u64]) -> Rng {
        Rng { replayed: Some(draws.to_vec()), ..Rng::from_seed(0) }
    }

    /// The draws made so far.
    pub fn draws(&self) -> &[u64] {
        &self.drawn
    }

    /// A uniform integer. It shrinks toward the value nearest to zero.
    #[track_caller]
    pub fn range<T: Integer>(&mut self, range: impl RangeBounds<T>) -> T {
        let (low, high) = ends(&range);
        assert!(low <= high, "the range from {low} to {high} is empty");
        let span = high.checked_sub(low).and_then(|span| u64::try_from(span).ok());
        let span = span.expect("a range holds at most 2^64 values");
        let fresh = ((u128::from(self.next_word()) * (u128::from(span) + 1)) >> 64) as u64;
        let rank = i128::from(self.draw(fresh, span));
        // Ranks alternate around the origin while both sides last: 0, 1, -1, 2, -2, 3, 4...
        let origin = 0.clamp(low, high);
        let paired = (origin - low).min(high - origin);
        let offset = match rank {
            _ if rank <= 2 * paired && rank % 2 == 1 => (rank + 1) / 2,
            _ if rank <= 2 * paired => -rank / 2,
            _ if high - origin > paired => rank - paired,
            _ => paired - rank,
        };
        T::try_from(origin + offset).ok().expect("the value lies within its range")
    }

    /// True with the given probability. It shrinks toward false.
    pub fn chance(&mut self, probability: f64) -> bool {
        let fresh = ((self.next_word() >> 11) as f64) < probability * (1u64 << 53) as f64;
        self.draw(u64::from(fresh), u64::from(probability > 0.0)) == 1 || probability >= 1.0
    }

    /// One of `items`. It shrinks toward the first.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.range(0..items.len())].clone()
    }

    /// Puts `items` in a uniform order. It shrinks toward the order given.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for place in 1..items.len() {
            items.swap(place - 1, self.range(place - 1..items.len()));
        }
    }

    /// `length` characters from `alphabet`.
    pub fn string(&mut self, alphabet: &str, length: usize) -> String {
        let letters: Vec<char> = alphabet.chars().collect();
        (0..length).map(|_| self.pick(&letters)).collect()
    }

    /// The one primitive: `fresh`, or the replayed draw in its place.
    fn draw(&mut self, fresh: u64, most: u64) -> u64 {
        let mut value = fresh;
        if let Some(replayed) = &self.replayed {
            // Fed only zeros, a loop that redraws until values differ would never end.
            assert!(self.drawn.len() < 2 * replayed.len() + 256, "the replayed draws ran out");
            value = replayed.get(self.drawn.len()).map_or(0, |&draw| draw.min(most));
        }
        if let Some(record) = &mut self.record {
            // Unbuffered, because a generator may end without dropping its Rng.
            record.write_all(&value.to_le_bytes()).expect("room to record a draw");
        }
        self.drawn.push(value);
        value
    }

    /// SplitMix64, whose streams are unrelated even for consecutive seeds.
    #[inline]
    fn next_word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut word = self.state;
        word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ (word >> 31)
    }
}

/// The variable that names a file of draws to replay. If that file is empty, the seed is used.
#[doc(hidden)]
pub const REPLAY: &str = "TESTKIT_REPLAY";
/// The variable that names the file to record draws in.
#[doc(hidden)]
pub const RECORD: &str = "TESTKIT_RECORD";

#[doc(hidden)]
pub fn decode_draws(bytes: &[u8]) -> Option<Vec<u64>> {
    let words = bytes.chunks(8).filter_map(|word| word.try_into().ok());
    (!bytes.is_empty()).then(|| words.map(u64::from_le_bytes).collect())
}

/// A validator's reader: every space and line break must be asked for.
/// On any departure it names the line and exits 1.
pub struct Strict {
    text: Vec<u8>,
    at: usize,
}

impl Strict {
    pub fn stdin() -> Strict {
        let mut text = Vec::new();
        io::stdin().read_to_end(&mut text).unwrap_or_else(|error| quit(HELPER_FAILED, error));
        Strict { text, at: 0 }
    }

    /// An integer in `range`, written with no plus sign and no leading zero.
    pub fn int<T: Integer>(&mut self, range: impl RangeBounds<T>) -> T {
        let (low, high) = ends(&range);
        let token = self.token();
        let value = token.parse::<i128>().ok().filter(|value| value.to_string() == token);
        let value = value.filter(|value| (low..=high).contains(value));
        value.and_then(|value| T::try_from(value).ok()).unwrap_or_else(|| {
            self.reject(format!("expected an integer from {low} to {high}, found {token:?}"))
        })
    }

    /// A word whose characters are in `alphabet` and whose length is in `lengths`.
    pub fn word(&mut self, alphabet: &str, lengths: impl RangeBounds<usize>) -> String {
        let (low, high) = ends(&lengths);
        let word = self.token();
        if !lengths.contains(&word.chars().count()) || word.chars().any(|c| !alphabet.contains(c)) {
            self.reject(format!("expected {low} to {high} of {alphabet:?}, found {word:?}"));
        }
        word
    }

    /// `rows` lines of exactly `columns` characters from `alphabet`.
    pub fn grid(&mut self, alphabet: &str, rows: usize, columns: usize) -> Vec<String> {
        let read_row = |_| {
            let row = self.word(alphabet, columns..=columns);
            self.newline();
            row
        };
        (0..rows).map(read_row).collect()
    }

    /// Consumes `text` if it comes next.
    pub fn accept(&mut self, text: &str) -> bool {
        let found = self.text[self.at..].starts_with(text.as_bytes());
        self.at += if found { text.len() } else { 0 };
        found
    }

    pub fn space(&mut self) {
        let found = self.accept(" ");
        self.require(found, "expected a space");
    }

    pub fn newline(&mut self) {
        let found = self.accept("\n");
        self.require(found, "expected the end of the line");
    }

    pub fn end(self) {
        self.require(self.at == self.text.len(), "expected the end of the input");
    }

    /// Rejects the input with `message` unless `condition` holds.
    pub fn require(&self, condition: bool, message: impl Display) {
        if !condition {
            self.reject(message);
        }
    }

    fn token(&mut self) -> String {
        let start = self.at;
        self.at += self.text[start..].iter().take_while(|b| !b.is_ascii_whitespace()).count();
        String::from_utf8_lossy(&self.text[start..self.at]).into_owned()
    }

    fn reject(&self, message: impl Display) -> ! {
        let line = 1 + self.text[..self.at].iter().filter(|&&byte| byte == b'\n').count();
        quit(1, format!("line {line}: {message}"))
    }
}

/// Whitespace-separated tokens. A bad one from the solution is a wrong answer; a bad one in the
/// input or the answer is the helper's own failure.
pub struct Tokens {
    source: Box<dyn BufRead>,
    name: &'static str,
    exit_code: i32,
}

impl Tokens {
    fn from_arg(index: usize, name: &'static str, exit_code: i32) -> Tokens {
        let path = env::args_os().nth(index);
        let path = path.unwrap_or_else(|| quit(HELPER_FAILED, "arguments: INPUT OUTPUT ANSWER"));
        let file = File::open(path).unwrap_or_else(|e| quit(HELPER_FAILED, format!("{name}: {e}")));
        Tokens { source: Box::new(BufReader::new(file)), name, exit_code }
    }

    pub fn read<T: FromStr>(&mut self) -> T {
        self.read_as(&format!("a {}", type_name::<T>().rsplit(':').next().unwrap_or_default()))
    }

    fn read_as<T: FromStr>(&mut self, wanted: &str) -> T {
        let Some(token) = self.token() else { self.reject(format!("ends before {wanted}")) };
        token.parse().unwrap_or_else(|_| self.reject(format!("has {token:?} for {wanted}")))
    }

    /// An integer that must lie in `range`.
    pub fn int<T: Integer>(&mut self, range: impl RangeBounds<T>) -> T {
        let (low, high) = ends(&range);
        let value: i128 = self.read_as("an integer");
        let fitting = T::try_from(value).ok().filter(|_| (low..=high).contains(&value));
        fitting.unwrap_or_else(|| self.reject(format!("has {value}, outside {low} to {high}")))
    }

    /// Requires that nothing is left.
    pub fn end(&mut self) {
        if let Some(token) = self.token() {
            self.reject(format!("has an extra {token:?}"));
        }
    }

    fn token(&mut self) -> Option<String> {
        let bytes = self.source.by_ref().bytes().map_while(Result::ok);
        let token = bytes.skip_while(u8::is_ascii_whitespace);
        let token: Vec<u8> = token.take_while(|byte| !byte.is_ascii_whitespace()).collect();
        (!token.is_empty()).then(|| String::from_utf8_lossy(&token).into_owned())
    }

    fn reject(&self, message: String) -> ! {
        quit(self.exit_code, format!("the {} {message}", self.name))
    }
}

/// A checker's three files: the input, the solution's output and the stored answer.
pub fn checker() -> (Tokens, Tokens, Tokens) {
    (
        Tokens::from_arg(1, "input", HELPER_FAILED),
        Tokens::from_arg(2, "output", 1),
        Tokens::from_arg(3, "answer", HELPER_FAILED),
    )
}

/// An interactor's input, and what the solution says. Reply with `println!`, which flushes.
pub fn interactor() -> (Tokens, Tokens) {
    let solution = Tokens { source: Box::new(io::stdin().lock()), name: "output", exit_code: 1 };
    (Tokens::from_arg(1, "input", HELPER_FAILED), solution)
}

/// Ends a checker or an interactor with WA. Returning from `main` gives AC.
pub fn wrong(message: impl Display) -> ! {
    quit(1, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        // The reference values of the algorithm for this seed.
        let mut rng = Rng::from_seed(1234567);
        let published = [6457827717110365317, 3203168211198807973, 9817491932198370423];
        assert_eq!([(); 3].map(|()| rng.range(0..=u64::MAX)), published);
    }
}
