//! The lines of C or C++ that compile here, and would not work on a judge.

use super::Site;
use super::dialect::Dialect;
use super::system::System;
use crate::source::gather::includes::{self, Line};
use crate::source::scan::pieces::code_of;

/// These take or give a `long`.
const FOR_LONG: &str = "LONG_MAX LONG_MIN ULONG_MAX atol labs lrint lround stol stoul strtol strtoul \
    __builtin_clzl __builtin_ctzl __builtin_ffsl __builtin_parityl __builtin_popcountl";
const MODIFIERS: [&str; 6] = ["long", "int", "double", "unsigned", "signed", "const"];

pub struct Refusals<'a> {
    pub site: &'a Site,
    pub dialect: Option<Dialect>,
    /// The user's own headers have been put into the text, so any other must be the judge's.
    pub is_alone: bool,
}

impl Refusals<'_> {
    /// The text with an `#error` for each such line. The compiler then says where it is, and
    /// passes over one that is under a false condition.
    pub fn marked(&self, text: &[u8]) -> Vec<u8> {
        let code = code_of(&String::from_utf8_lossy(text));
        let all: Vec<Vec<&str>> = code.split('\n').map(words_of).collect();
        let defines_long = all.iter().any(|words| words.starts_with(&["#", "define", "long"]));
        let has_narrow_long = self.site.system == System::Windows && !defines_long;
        let lines = includes::lines(text);
        let mut errors: Vec<Option<String>> = vec![None; lines.len()];
        // A directive can stand only on a line that is not within a comment or another directive.
        let mut start = 0;
        for (index, (line, words)) in lines.iter().zip(&all).enumerate() {
            let is_continued =
                index > 0 && lines[index - 1].bytes.trim_ascii_end().ends_with(b"\\");
            if line.starts_in_code && !is_continued {
                start = index;
            }
            if has_narrow_long && let Some(word) = narrow_word(words, &all) {
                let judge = self.site.name;
                let cure = "Write int or long long, and LL after a number";
                errors[start] =
                    Some(format!("long has 32 bits on {judge}, and this line has {word}. {cure}"));
            } else if let Some(refusal) = self.refusal_of(line, words) {
                errors[start] = Some(refusal);
            }
        }
        let mut marked = Vec::new();
        for (line, error) in lines.iter().zip(errors) {
            match error {
                // The compiler stops there or passes over it, so the line itself is not needed.
                Some(error) if line.nesting() == 0 && !opens_more(line) => {
                    marked.extend(format!("#error {error}\n").bytes())
                }
                Some(error) => {
                    marked.extend([format!("#error {error}\n").as_bytes(), line.bytes].concat())
                }
                None => marked.extend(line.bytes),
            }
        }
        marked
    }

    fn refusal_of(&self, line: &Line, words: &[&str]) -> Option<String> {
        for refused in self.dialect.map_or(&[][..], |dialect| dialect.refused) {
            let wanted = words_of(refused);
            if words.windows(wanted.len()).any(|some| some == wanted) {
                return Some(format!("the judge does not accept {refused}"));
            }
        }
        let name = line.included().or(line.angled())?;
        let folder = name.split('/').next()?;
        if !self.is_alone
            || self.site.system.has_header(name)
            || self.site.headers.contains(&folder)
        {
            return None;
        }
        Some(match self.site.name {
            _ if [".c", ".cc", ".cpp", ".cxx"].iter().any(|end| name.ends_with(end)) => {
                format!(
                    "a judge has no file called {name}. A file includes itself by #include __FILE__"
                )
            }
            "" => format!(
                "a judge may have no {name}. Do without it, or name the judge in a Source line"
            ),
            judge => format!("{judge} has no {name}. Do without it"),
        })
    }
}

/// Leaves out the compiler's quotation of each `#error`, which is not a line that the user wrote.
pub fn without_marks(complaint: &str) -> String {
    let mut kept = String::new();
    let mut is_after_mark = false;
    for line in complaint.split_inclusive('\n') {
        let margin = line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
        if is_after_mark && margin.starts_with('|') {
            continue;
        }
        is_after_mark = line.contains(": error: #error ");
        kept += &line.replacen(": error: #error ", ": error: ", 1);
    }
    kept
}

/// Whether the next line may be part of it, or of its comment.
fn opens_more(line: &Line) -> bool {
    let text = String::from_utf8_lossy(line.bytes);
    text.trim_end().ends_with('\\') || text.contains("/*") || line.directive.0.starts_with("el")
}

/// Names, numbers and single marks. `1.0L` and `1e-9L` are each one word.
fn words_of(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        let is_number = first.is_ascii_digit() || first == '.';
        let is_letter = |c: char| c.is_alphanumeric() || c == '_';
        for c in rest[length..].chars() {
            let is_sign = "+-".contains(c) && rest[..length].ends_with(['e', 'E']);
            let goes_on = is_letter(c) || (is_number && (c == '.' || is_sign));
            if !goes_on || !(is_number || is_letter(first)) {
                break;
            }
            length += c.len_utf8();
        }
        words.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    words
}

/// The first word that means a plain `long`. `all` has the words of every line.
fn narrow_word<'a>(words: &[&'a str], all: &[Vec<&str>]) -> Option<&'a str> {
    let mut place = 0;
    for run in
        words.chunk_by(|first, second| MODIFIERS.contains(first) && MODIFIERS.contains(second))
    {
        let longs = run.iter().filter(|word| **word == "long").count();
        if longs == 1 && !run.contains(&"double") {
            // A function that prints or reads every type has one such line for each.
            let at = place + run.iter().position(|word| *word == "long")?;
            let wider = [&words[..at], &["long"], &words[at..]].concat();
            if !words[..at].contains(&"(") || !all.contains(&wider) {
                return Some("long");
            }
        }
        let name = run[0];
        if is_narrow_literal(name) || FOR_LONG.split(' ').any(|it| it == name) {
            return Some(name);
        }
        place += run.len();
    }
    None
}

/// Such as `1L`. A number that does not fit 32 bits gets a wider type on any system.
fn is_narrow_literal(word: &str) -> bool {
    let digits = word.trim_end_matches(['l', 'L', 'u', 'U']);
    let value = match digits.strip_prefix("0x") {
        Some(hexadecimal) => u32::from_str_radix(hexadecimal, 16),
        None => digits.parse(),
    };
    value.is_ok() && word[digits.len()..].matches(['l', 'L']).count() == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn just_the_lines_with_a_plain_long_are_refused_on_windows() {
        let site = Site::of("https://codeforces.com/contest/1/problem/A").unwrap();
        let refusals = Refusals { site, dialect: None, is_alone: true };
        let lines = [
            ("long n;", true),
            ("vector<unsigned long int> all;", true),
            ("void f(long long a, long b);", true),
            ("#define ll \\\n long", true),
            ("x = 1L << k;", true),
            ("y = __builtin_popcountl(x);", true),
            ("long unsigned long a = 1LL + 5000000000L + 2ull;", false),
            ("long double b = 1.0L + 1e9L + 1e-9L;", false),
            ("puts(\"long\"); // long", false),
            ("/* a\n long */ int along, long_;", false),
            ("void show(long x) {}\nvoid show(long long x) {}", false),
        ];
        for seed in 0..500 {
            let mut rng = testkit::Rng::from_seed(seed);
            let chosen = [(); 4].map(|()| rng.pick(&lines));
            let text = chosen.map(|it| it.0).join("\n");
            let marked = String::from_utf8(refusals.marked(text.as_bytes())).unwrap();
            let count = chosen.iter().filter(|it| it.1).count();
            assert_eq!(marked.matches("#error").count(), count, "{marked}");
        }
    }
}
