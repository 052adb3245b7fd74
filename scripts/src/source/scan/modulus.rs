//! The modulus that a program's answers are reduced by.

use std::path::Path;

use super::pieces::{Piece, pieces};
use crate::source::language::Language;

/// Each modulus that problems often use, with the ways in which people write it.
const MODULI: [(i64, &[&str]); 3] = [
    (998_244_353, &["998244353"]),
    (1_000_000_007, &["1000000007", "1e9+7", "10**9+7", "1e9)+7"]),
    (1_000_000_009, &["1000000009", "1e9+9", "10**9+9", "1e9)+9"]),
];
const REDUCTIONS: [&str; 4] = ["%", "rem_euclid(", "floorMod(", ".mod("];
/// The word after one of these is the name of what is defined.
const DEFINERS: [&str; 7] = ["struct", "class", "impl", "define", "def", "fn", "macro_rules"];

/// One that the text mentions.
pub fn modulus_in(text: &str) -> Option<i64> {
    let bare = text.replace([' ', '_', '\''], "");
    let found = MODULI.iter().find(|(_, spellings)| spellings.iter().any(|it| bare.contains(it)));
    found.map(|(modulus, _)| *modulus)
}

/// The one modulus by which code that may run takes a remainder. A template's unused functions do not count.
pub fn reduced_by(source: &Path, text: &[u8]) -> Option<i64> {
    let mark = if Language::of(source)?.indents_blocks { "#" } else { "//" };
    let mut code = String::new();
    for piece in pieces(&String::from_utf8_lossy(text).replace('\'', ""), mark) {
        code.extend(if let Piece::Other(c) = piece { Some(c) } else { None });
    }
    let mut names: Vec<(&str, i64)> = Vec::new();
    for part in code.split([';', ',', '\n']) {
        let target = part.split(['=', ':']).next().unwrap_or_default();
        let mut name = words(target).filter(|word| !word.starts_with(|c: char| c.is_ascii_digit()));
        let name = if part.contains("#define") { name.nth(1) } else { name.last() };
        if !part.contains('%') {
            names.extend(name.zip(modulus_in(part)));
        }
    }
    let mut found: Vec<i64> = Vec::new();
    for definition in live_definitions(&code) {
        for operand in REDUCTIONS.iter().flat_map(|sign| definition.split(sign).skip(1)) {
            let operand = operand.split([';', '\n', '%']).next().unwrap_or_default();
            let named =
                names.iter().find(|(name, _)| words(operand).take(2).any(|word| word == *name));
            found.extend(modulus_in(operand).or(named.map(|it| it.1)));
        }
    }
    found.dedup();
    if let [modulus] = found[..] { Some(modulus) } else { None }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The outermost definitions and statements that `main` can reach, as far as names tell.
fn live_definitions(code: &str) -> Vec<String> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let main = code.lines().find(|line| line.contains(" main("));
    let outermost = main.map_or(0, indent);
    let mut all: Vec<String> = Vec::new();
    for line in code.lines().filter(|line| !line.trim().is_empty()) {
        match all.last_mut() {
            Some(last) if indent(line) > outermost || line.trim().starts_with(['{', '}']) => {
                *last += &format!("\n{line}")
            }
            _ => all.push(line.to_owned()),
        }
    }
    let (mut live, mut unused): (Vec<String>, Vec<String>) =
        all.into_iter().partition(|it| name_of(it).is_none());
    let mut looked_at = 0;
    while let Some(user) = live.get(looked_at).cloned() {
        live.extend(unused.extract_if(.., |it| words(&user).any(|word| Some(word) == name_of(it))));
        looked_at += 1;
    }
    live
}

/// Nothing, for `main` and for a statement.
fn name_of(definition: &str) -> Option<&str> {
    let head = definition.split(['(', '{']).next()?;
    let name = match words(head).skip_while(|word| !DEFINERS.contains(word)).nth(1) {
        Some(_) if head.contains("template") || head.contains("impl") => words(head).last()?,
        Some(name) => name,
        None if definition.contains('{') && words(head).count() > 1 && !head.contains('=') => {
            words(head).last()?
        }
        None => return None,
    };
    Some(name).filter(|name| *name != "main")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_modulus_counts_only_where_live_code_reduces_by_it() {
        let power = "const ll M = 1e9 + 7;\nll power(ll a) {\n  return a * a % M;\n}\nll inverse(ll a) { return power(a); }\n";
        let rows = [
            ("a.cpp", format!("{power}int main() {{\n  cout << inverse(2);\n}}"), true),
            ("a.cpp", format!("{power}int main() {{\n  cout << min(M, x % 2); // % M\n}}"), false),
            ("a.c", "#define P 1000000007\nint main() {\n  s %= P;\n}".into(), true),
            ("a.py", "INF = 10**9 + 7\nprint(min(INF, n % 10))".into(), false),
            ("a.py", "print(n % (10 ** 9 + 7))".into(), true),
            ("a.rs", "const M: u64 = 1_000_000_007;\nfn main() {\n    f(x % M);\n}".into(), true),
            ("a.java", "class A {\n  static int M = 1000000007;\n  static int f() {\n    return 2 % M;\n  }\n  public static void main() {\n  }\n}".into(), false),
        ];
        for (name, text, is_reduced) in rows {
            assert_eq!(
                reduced_by(name.as_ref(), text.as_bytes()),
                is_reduced.then_some(1_000_000_007),
                "{text}"
            );
        }
        for seed in 0..1000 {
            let noise = testkit::Rng::from_seed(seed).string("%M=({}\n é#;", 30);
            assert_eq!(reduced_by("a.c".as_ref(), noise.as_bytes()), None);
        }
    }
}
