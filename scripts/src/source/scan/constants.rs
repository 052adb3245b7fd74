//! The numbers and words that a program's text holds. A bug is often at one of them.

use super::modulus::modulus_in;

const MOST_KEPT: usize = 200;
const LONGEST_WORD: usize = 40;

/// Whether it shifts a literal, as in `1 << n`, or calls `pow`.
pub fn has_power(text: &str) -> bool {
    let shifts_a_literal = |(at, _): (usize, &str)| {
        let before = text[..at].trim_end_matches([' ', ')']);
        let word = before.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
        word.is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()))
    };
    text.contains("pow(")
        || text.contains("_shl(")
        || text.match_indices("<<").any(shifts_a_literal)
}

pub fn numbers_in(text: &str) -> Vec<i64> {
    let mut numbers = Vec::from_iter(modulus_in(text));
    let bare = text.replace('_', "");
    numbers.extend(bare.split(|c: char| !c.is_ascii_alphanumeric()).filter_map(literal));
    numbers.extend(
        bare.split(|c: char| !c.is_ascii_alphanumeric() && !"*+- ".contains(c))
            .filter_map(worked_out),
    );
    without_repeats(numbers)
}

fn literal(word: &str) -> Option<i64> {
    // What is left out is a suffix, such as LL or u64.
    let length = word.find(|c: char| !c.is_ascii_digit() && c != 'e').unwrap_or(word.len());
    let (digits, exponent) = word[..length].split_once('e').unwrap_or((&word[..length], "0"));
    10i64.checked_pow(exponent.parse().ok()?)?.checked_mul(digits.parse().ok()?)
}

/// The value of a sum of products of literals, such as `40507 * 9001 + 3`.
fn worked_out(text: &str) -> Option<i64> {
    let mut total: i64 = 0;
    for term in text.replace('-', "+-").split('+') {
        let (mut product, factors) =
            term.strip_prefix('-').map_or((1_i64, term), |rest| (-1, rest));
        for factor in factors.split('*') {
            product = product.checked_mul(literal(factor.trim())?)?;
        }
        total = total.checked_add(product)?;
    }
    Some(total)
}

/// Those between quotes.
pub fn words_in(text: &str) -> Vec<Vec<u8>> {
    let mut words: Vec<Vec<u8>> = Vec::new();
    for line in text.lines() {
        for quote in ['"', '\''] {
            let quoted = line.split(quote).skip(1).step_by(2).flat_map(str::split_whitespace);
            words.extend(quoted.filter(|word| word.len() <= LONGEST_WORD).map(Vec::from));
        }
    }
    without_repeats(words)
}

fn without_repeats<T: PartialEq>(items: Vec<T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if kept.len() < MOST_KEPT && !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_are_found_as_people_write_them() {
        let text = "x2 = 1_000u64 + 2e5 * 7LL % (10 ** 9 + 7); s = \"ab c\" + 'z'; 9e99 e5";
        assert_eq!(numbers_in(text), [1_000_000_007, 1000, 200_000, 7, 10, 9, 1_401_000]);
        assert!(numbers_in("if (a == 40507 * 9001LL - 3)").contains(&364_603_504));
        assert_eq!(words_in(text), [&b"ab"[..], b"c", b"z"]);
        for seed in 0..500 {
            let mut rng = testkit::Rng::from_seed(seed);
            let number = rng.range(0..=i64::MAX);
            let text = format!("{} {number};\n\"w\"", rng.string("9e_'\"é ", 12));
            assert!(numbers_in(&text).contains(&number) && words_in(&text).contains(&b"w".into()));
        }
    }
}
