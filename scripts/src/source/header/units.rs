//! Times, sizes and tolerances, read as judges print them and people type them.

use std::time::Duration;

use crate::base::text::mimics_ascii;

const KB: f64 = 1024.0;

const TIME_UNITS: [(&str, f64); 4] = [
    ("ms msec msecs millis millisecond milliseconds 毫秒 мс", 1e-3),
    ("s sec secs second seconds 秒 초 с сек секунда секунды секунд", 1.0),
    ("m min mins minute minutes", 60.0),
    ("h hour hours", 3600.0),
];

const SIZE_UNITS: [(&str, f64); 4] = [
    ("b byte bytes", 1.0),
    ("k kb kib kbyte kbytes kilobyte kilobytes kibibyte kibibytes", KB),
    ("m mb mib mbyte mbytes megabyte megabytes mebibyte mebibytes мб мегабайт", KB * KB),
    ("g gb gib gigabyte gigabytes gibibyte gibibytes", KB * KB * KB),
];

/// A span from zero to 30 days.
pub fn duration(text: &str) -> Result<Duration, String> {
    match quantity(text, &TIME_UNITS).or((text == "0").then_some(0.0)) {
        Some(seconds @ ..=2_592_000.0) => Ok(Duration::from_micros((seconds * 1e6).round() as u64)),
        _ => Err(format!("{text:?} is not a time such as 1000 ms or 1.5 s")),
    }
}

pub fn time_limit(text: &str) -> Result<Duration, String> {
    let time = duration(text)?;
    let sensible = (Duration::from_millis(1)..=Duration::from_secs(3600)).contains(&time);
    sensible.then_some(time).ok_or_else(|| format!("{text:?} is not from 1 ms to 1 hour"))
}

/// In bytes.
pub fn memory_limit(text: &str) -> Result<u64, String> {
    let bytes = quantity(text, &SIZE_UNITS).map(|bytes| bytes.round() as u64);
    let bytes =
        bytes.ok_or_else(|| format!("{text:?} is not a size such as 256 MB or 32768 KB"))?;
    let sensible = (1 << 20..=1 << 40).contains(&bytes);
    sensible.then_some(bytes).ok_or_else(|| format!("{text:?} is not from 1 MB to 1024 GB"))
}

pub fn tolerance(text: &str) -> Result<f64, String> {
    let number = to_ascii(text).trim().replace("10^", "1e").replace(['{', '}'], "");
    let value = number.parse().ok().filter(|value| (0.0..=1.0).contains(value));
    value.ok_or_else(|| format!("{text:?} is not a tolerance from 0 to 1, such as 1e-6"))
}

/// Replaces full-width forms, typographic dashes and odd spaces with the ASCII they stand for.
pub fn to_ascii(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}'..='\u{201f}' => '\'',
        _ if c.is_whitespace() || mimics_ascii(c) => ' ',
        _ => c,
    };
    text.chars().map(plain).collect()
}

pub fn show_time_limit(time: Duration) -> String {
    format!("{} ms", time.as_micros() as f64 / 1000.0)
}

pub fn show_memory_limit(bytes: u64) -> String {
    match bytes % (1 << 20) {
        0 => format!("{} MB", bytes >> 20),
        _ => format!("{} KB", bytes >> 10),
    }
}

/// A number with its unit. A bare number is refused, since judges differ on what it would mean.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = to_ascii(text).to_lowercase();
    // Nowcoder prints "C/C++ 1秒，其他语言2秒". The first limit is that for compiled languages.
    let text = match text.trim_start().starts_with("c/c++") {
        true => text[text.find(|c: char| c.is_ascii_digit())?..].split("其他").next()?,
        false => &text,
    };
    let (text, remark) = text.split_once('(').unwrap_or((text, ""));
    let text = text.trim().trim_end_matches(['.', ',', ';', '/', '|', ' ']);
    let text = text.strip_suffix("per test").unwrap_or(text);
    let (mut number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    if remark.starts_with("java/others") {
        number = number.rsplit('/').next()?; // HDU prints "6000/3000 MS (Java/Others)".
    }
    let scale = units.iter().find(|(names, _)| names.split(' ').any(|name| name == unit.trim()))?.1;
    // "1,000 ms" is a thousand and "1,5 s" a fraction, but "1,500 s" could be either.
    let groups: Vec<&str> = number.trim().split([',', '_', ' ']).collect();
    let number = match groups[..] {
        [whole] => whole.to_owned(),
        [whole, fraction] if fraction.len() < 3 && number.contains(',') => {
            format!("{whole}.{fraction}")
        }
        _ if groups[1..].iter().all(|group| group.len() == 3) && scale != 1.0 => groups.concat(),
        _ => return None,
    };
    // Likewise "1.000 ms" is a thousand in much of Europe, and nobody means one.
    let dotted = number.split_once('.').is_some_and(|(_, fraction)| fraction.len() == 3);
    let plain = number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let ambiguous = dotted && (scale == 1e-3 || scale == KB);
    if !plain || ambiguous {
        return None;
    }
    Some(number.parse::<f64>().ok()? * scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_read_as_judges_print_them() {
        let times = [
            ("1000MS", 1000),
            ("2 seconds", 2000),
            ("1.5 s", 1500),
            ("1,5 s", 1500),
            ("3.000 seconds", 3000),
            ("1,000 ms", 1000),
            ("２\u{a0}秒", 2000),
            ("2 seconds per test", 2000),
            ("C/C++ 1秒，其他语言2秒", 1000),
            ("6000/3000 MS (Java/Others)", 3000),
        ];
        for (text, millis) in times {
            assert_eq!(time_limit(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for (text, kib) in [("32768 K", 32768), ("256 megabytes", 256 << 10), ("125.00MB", 128_000)]
        {
            assert_eq!(memory_limit(text), Ok(kib << 10), "{text}");
        }
        for bad in
            ["", "2", "-1 s", "0 s", "1e3 ms", "1,500 s", "1.000 ms", "1 2 s", "2/1 s", "9 MB"]
        {
            assert!(time_limit(bad).is_err(), "{bad}");
        }
        assert_eq!(tolerance("10^{\u{2212}6}"), Ok(1e-6));
        assert!(tolerance("NaN").is_err() && tolerance("-1e-6").is_err());
    }

    #[test]
    fn shown_limits_read_back_and_noise_never_panics() {
        for seed in 0..5000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let time = Duration::from_millis(rng.range(1..=3_600_000));
            let bytes = rng.range(1024..1u64 << 20) << rng.pick(&[10, 20]);
            assert_eq!(time_limit(&show_time_limit(time).to_uppercase()), Ok(time));
            assert_eq!(memory_limit(&show_memory_limit(bytes).replace(' ', "")), Ok(bytes));
            let noise = rng.string("0199.,/ (-emsk秒İ", seed as usize % 9);
            assert!(
                time_limit(&noise).is_err() || memory_limit(&noise).is_err() || noise.contains('m')
            );
        }
    }
}
