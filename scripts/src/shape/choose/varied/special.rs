//! Numbers at which arithmetic tends to go wrong.

use testkit::Rng;

use super::any_length;

/// It is at most one past `most`.
pub fn special_number(rng: &mut Rng, most: i64, constants: &[i64]) -> i64 {
    let most = most.max(4);
    let scale = if rng.chance(0.4) { rng.range(1..=most) } else { any_length(rng, most) };
    let scale = scale.max(4);
    let mut known = constants.to_vec();
    known.retain(|constant| (3..=most).contains(constant));
    let value = match rng.range(0..16) {
        0..=2 if !known.is_empty() => {
            let constant = rng.pick(&known);
            let multiple = constant * any_length(rng, most / constant);
            rng.pick(&[constant, constant, multiple])
        }
        0 | 3 | 4 => 1 << scale.ilog2(),
        1 | 5 => 10i64.pow(scale.ilog10()),
        2 | 6 => root(scale, 2).pow(2),
        7 => root(scale, 3).pow(3),
        8 => {
            let base = rng.range(3..=12);
            i64::pow(base, scale.ilog(base))
        }
        9 => prime_up_to(scale),
        10 | 14 => {
            let power = rng.pick(&[1, 1, 2, 3]);
            let greatest = root(scale, power + 1);
            let lesser = any_length(rng, greatest);
            let prime = prime_up_to(rng.pick(&[greatest, lesser]));
            let other = prime_up_to(scale / prime.pow(power));
            prime.pow(power) * rng.pick(&[prime, other])
        }
        11 => product(scale, |_| rng.pick(&[2, 2, 3, 3, 5, 7])),
        12 if rng.chance(0.5) => product(scale, |place| place + 2),
        12 => root(scale, 2) * (root(scale, 2) + 1) / rng.range(1..=2),
        13 => {
            let unit = 10i64.pow(scale.ilog10().saturating_sub(rng.range(0..=1)));
            scale / unit * unit
        }
        _ => patterned_digits(rng, scale),
    };
    value.saturating_add(rng.pick(&[0, 0, 0, -1, -1, 1]))
}

fn root(value: i64, degree: u32) -> i64 {
    let mut found: i64 = 0;
    for bit in (0..32).rev() {
        if (found | (1 << bit)).checked_pow(degree).is_some_and(|power| power <= value) {
            found |= 1 << bit;
        }
    }
    found
}

/// Multiplies by each next factor, while that stays within `most`.
fn product(most: i64, mut factor: impl FnMut(i64) -> i64) -> i64 {
    let mut total: i64 = 1;
    for place in 0.. {
        match total.checked_mul(factor(place)) {
            Some(next) if next <= most => total = next,
            _ => break,
        }
    }
    total
}

/// As many digits as `scale` has, of one or two kinds, or reading the same from both ends.
fn patterned_digits(rng: &mut Rng, scale: i64) -> i64 {
    let mut digits = scale.to_string().into_bytes();
    let length = digits.len();
    let other = rng.range(b'0'..=b'9');
    let kinds = [digits[0], rng.pick(&[digits[0], b'0', b'9', other])];
    let is_mirrored = rng.chance(0.4);
    for place in 1..length {
        digits[place] =
            if is_mirrored { digits[place.min(length - 1 - place)] } else { rng.pick(&kinds) };
    }
    String::from_utf8_lossy(&digits).parse().unwrap_or(scale)
}

/// By Fermat's test. The rare number that it lets through is special enough.
fn prime_up_to(most: i64) -> i64 {
    let passes = |number: u128, base: u128| {
        let mut power = 1;
        for bit in (0..=number.ilog2()).rev() {
            power = power * power % number;
            if ((number - 1) >> bit) & 1 == 1 {
                power = power * base % number;
            }
        }
        power == 1 || number == base
    };
    (2..=most)
        .rev()
        .find(|&number| passes(number as u128, 2) && passes(number as u128, 3))
        .unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roots_and_primes_are_exact() {
        assert_eq!([root(343, 3), root(342, 3), root(i64::MAX, 2)], [7, 6, 3_037_000_499]);
        let primes = [2, 4, 100, 1_000_000_000, 1 << 61].map(prime_up_to);
        assert_eq!(primes, [2, 3, 97, 999_999_937, (1 << 61) - 1]);
    }
}
