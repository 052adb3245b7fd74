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

    /// Returns whether the file lacked any. What is there stays, and a later line overrides an earlier one.
    pub fn add_to(&self, path: &Path) -> Result<bool> {
        let mut text = format!("{HEADING}\n").into_bytes();
        let mut stored = Checks::default();
        if path.exists() {
            text = files::read_text(path)?;
            stored = Checks::read(path)?;
        }
        let lines = self.lines_beyond(&stored);
        if !lines.is_empty() {
            text.extend(lines.as_bytes());
            files::write(path, &text)?;
        }
        Ok(!lines.is_empty())
    }

    fn lines_beyond(&self, stored: &Checks) -> String {
        let mut text = String::new();
        if self.build && !stored.build {
            text += "build\n";
        }
        for line in self.may_wrap.iter().filter(|line| !stored.may_wrap.contains(line)) {
            text += &format!("wraps {line}\n");
        }
        for (key, range, stored) in [
            ("output", self.output_range, stored.output_range),
            ("learnt", self.learnt_range, stored.learnt_range),
        ] {
            if let Some((low, high)) = range
                && range != stored
            {
                text += &format!("{key} {low}..{high}\n");
            }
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
    use crate::base::scratch::TempDir;

    #[test]
    fn a_file_gains_only_the_checks_that_it_lacks() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("a.checks");
        assert!(!Checks::default().add_to(&path).unwrap() && !path.exists());
        files::create(&path, b"# mine\r\nbuild\r\nwraps h *= 3;\r\nlearnt 0..5").unwrap();
        let checks = Checks::parse("build\nwraps h *= 3;\nwraps g += x;\nlearnt 0..9").unwrap();
        assert_eq!([(); 2].map(|()| checks.add_to(&path).unwrap()), [true, false]);
        let expected = "# mine\nbuild\nwraps h *= 3;\nlearnt 0..5\nwraps g += x;\nlearnt 0..9\n";
        assert_eq!(files::read(&path).unwrap(), expected.as_bytes());
    }

    #[test]
    fn checks_read_back_and_a_strange_line_is_named() {
        for seed in 0..300 {
            let mut rng = testkit::Rng::from_seed(seed);
            let may_wrap =
                (0..rng.range(0..3)).map(|_| format!("h{};", rng.string("# *=é.", 6))).collect();
            let range = (rng.range(i64::MIN..=0), rng.range(0..=i64::MAX));
            let [output_range, learnt_range] = [0, 1].map(|_| rng.chance(0.5).then_some(range));
            let checks = Checks { build: rng.chance(0.5), may_wrap, output_range, learnt_range };
            let text = checks.lines_beyond(&Checks::default());
            assert_eq!(Checks::parse(&text), Ok(checks));
            let lines = text.lines().count();
            assert_eq!(
                Checks::parse(&(text + rng.pick(&["x", "output 1", "learnt a..2"]))),
                Err(lines + 1)
            );
        }
    }
}
