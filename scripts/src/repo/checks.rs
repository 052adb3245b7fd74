//! `NAME.checks`: what a saved failure must pass besides its answer, so that it keeps failing.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::files;

pub const EXTENSION: &str = "checks";
const HEADING: &str = "# This case must also pass the checks that found it.";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checks {
    /// A checked build must find no fault on it.
    pub build: bool,
    /// The text of each line whose overflow is no fault.
    pub may_wrap: Vec<String>,
    pub output_range: Option<(i64, i64)>,
    pub learnt_range: Option<(i64, i64)>,
}

impl Checks {
    pub fn read(path: &Path) -> Result<Checks> {
        Checks::parse(&String::from_utf8_lossy(&files::read_text(path)?)).map_err(|line| {
            let next = "Correct that line, or remove the file.";
            Error::new(format!("line {line} is not a check"), next).at(path)
        })
    }

    /// The error is the number of a line.
    fn parse(text: &str) -> Result<Checks, usize> {
        let mut checks = Checks::default();
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            match key {
                _ if line.is_empty() || line.starts_with('#') => {}
                "build" => checks.build = true,
                "wraps" => checks.may_wrap.push(value.trim().into()),
                "output" => checks.output_range = Some(range_in(value).ok_or(number)?),
                "learnt" => checks.learnt_range = Some(range_in(value).ok_or(number)?),
                _ => return Err(number),
            }
        }
        Ok(checks)
    }

    pub fn to_text(&self) -> String {
        let mut text = format!("{HEADING}\n");
        if self.build {
            text += "build\n";
        }
        for line in &self.may_wrap {
            text += &format!("wraps {line}\n");
        }
        for (key, range) in [("output", self.output_range), ("learnt", self.learnt_range)] {
            text.extend(range.map(|(low, high)| format!("{key} {low}..{high}\n")));
        }
        text
    }
}

fn range_in(text: &str) -> Option<(i64, i64)> {
    let (low, high) = text.split_once("..")?;
    Some((low.trim().parse().ok()?, high.trim().parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checks_read_back_and_a_strange_line_is_named() {
        for seed in 0..300 {
            let mut rng = testkit::Rng::from_seed(seed);
            let may_wrap =
                (0..rng.range(0..3)).map(|_| format!("h{};", rng.string("# *=é.", 6))).collect();
            let range = (rng.range(i64::MIN..=0), rng.range(0..=i64::MAX));
            let [output_range, learnt_range] = [0, 1].map(|_| rng.chance(0.5).then_some(range));
            let checks = Checks { build: rng.chance(0.5), may_wrap, output_range, learnt_range };
            let text = checks.to_text();
            assert_eq!(Checks::parse(&text), Ok(checks));
            let lines = text.lines().count();
            assert_eq!(
                Checks::parse(&(text + rng.pick(&["x", "output 1", "learnt a..2"]))),
                Err(lines + 1)
            );
        }
    }
}
