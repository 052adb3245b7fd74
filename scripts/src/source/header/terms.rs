//! How a problem says that it is to be judged, as headers, flags and sites spell it.

use crate::base::os::files::is_reserved;
use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    /// Line by line, ignoring blanks at line ends and empty lines at the end.
    #[default]
    Lines,
    /// Any blanks separate tokens.
    Tokens,
    Exact,
    /// Many answers are right, and there is no checker.
    Any,
}

const MODES: [(&str, Mode); 4] =
    [("lines", Mode::Lines), ("tokens", Mode::Tokens), ("exact", Mode::Exact), ("any", Mode::Any)];

/// The value of `Compare`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Compare {
    pub mode: Option<Mode>,
    pub ignore_case: bool,
}

impl Compare {
    pub const fn by(mode: Mode) -> Compare {
        Compare { mode: Some(mode), ignore_case: false }
    }

    pub fn parse(text: &str) -> Result<Compare, String> {
        let plain = text.to_ascii_lowercase().replace([',', ';', '-', '_', '.'], " ");
        let mut words: Vec<&str> = plain.split_whitespace().collect();
        let phrase =
            words.windows(2).position(|pair| matches!(pair, ["ignore" | "ignoring", "case"]));
        if let Some(at) = phrase {
            words.drain(at..at + 2);
        }
        let mode = MODES.iter().find(|(name, _)| words == [*name]).map(|&(_, mode)| mode);
        match (mode, phrase.is_some()) {
            (Some(Mode::Exact | Mode::Any), true) => {
                Err("`ignore case` goes only with lines or tokens".into())
            }
            (None, ignore_case) if !ignore_case || !words.is_empty() => Err(format!(
                "{text:?} is not lines, tokens, exact or any, with or without `ignore case`"
            )),
            (mode, ignore_case) => Ok(Compare { mode, ignore_case }),
        }
    }

    /// One that names a mode replaces `weaker` whole. One that does not only adds to it.
    pub fn or(self, weaker: Compare) -> Compare {
        match self.mode {
            Some(_) => self,
            None => {
                Compare { mode: weaker.mode, ignore_case: self.ignore_case || weaker.ignore_case }
            }
        }
    }
}

impl Display for Compare {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mode = MODES.iter().find(|(_, mode)| Some(*mode) == self.mode).map(|&(name, _)| name);
        let words: Vec<&str> =
            mode.into_iter().chain(self.ignore_case.then_some("ignore case")).collect();
        out.write_str(&words.join(", "))
    }
}

/// How checkers, interactors and validators are called.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

impl Protocol {
    pub fn parse(text: &str) -> Result<Protocol, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "testlib" => Ok(Protocol::Testlib),
            "kattis" => Ok(Protocol::Kattis),
            _ => Err(format!("{text:?} is not testlib or kattis")),
        }
    }
}

/// Where a solution's input comes from, or where its output goes.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Channel {
    #[default]
    Standard,
    /// A plain name in the run's own folder. It needs no quoting in Rust or in C.
    File(String),
}

impl Channel {
    pub fn parse(text: &str) -> Result<Channel, String> {
        const STANDARD: [&str; 8] = [
            "stdin",
            "stdout",
            "standard input",
            "standard output",
            "стандартный ввод",
            "стандартный вывод",
            "none",
            "-",
        ];
        let name = text.trim();
        let is_plain = name.len() <= 100
            && !is_reserved(name)
            && name.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-+".contains(c));
        if STANDARD.contains(&name.to_lowercase().as_str()) {
            Ok(Channel::Standard)
        } else if is_plain {
            Ok(Channel::File(name.to_owned()))
        } else {
            Err(format!(
                "{text:?} is neither a plain file name, such as kite.in, nor stdin or stdout"
            ))
        }
    }

    pub fn file(&self) -> Option<&str> {
        if let Channel::File(name) = self { Some(name) } else { None }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Channels {
    pub input: Channel,
    pub output: Channel,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comparison_reads_back_and_noise_is_refused() {
        let tokens = Compare { mode: Some(Mode::Tokens), ignore_case: true };
        for text in ["tokens, ignore case", "Ignore-Case tokens.", " TOKENS;ignoring case"] {
            assert_eq!(Compare::parse(text), Ok(tokens));
        }
        let words = ["lines", "tokens", "exact", "any", "ignore", "case", ",", "the"];
        for seed in 0..3000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let text = (0..seed % 5).map(|_| rng.pick(&words)).collect::<Vec<_>>().join(" ");
            if let Ok(compare) = Compare::parse(&text) {
                assert_eq!(Compare::parse(&compare.to_string()), Ok(compare));
                let mut said: Vec<_> =
                    text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
                let shown = compare.to_string();
                said.retain(|word| !shown.contains(word));
                assert!(said.is_empty() && compare != Compare::default(), "{text}");
            }
        }
    }

    #[test]
    fn no_file_name_leaves_its_folder_or_its_quotes() {
        for seed in 0..3000 {
            let text = testkit::Rng::from_seed(seed).string("a1../\\\"? \0", seed as usize % 5);
            if let Ok(Channel::File(name)) = Channel::parse(&text) {
                assert_eq!(std::path::Path::new(&name).file_name().unwrap(), name.as_str());
                assert_eq!(format!("{name:?}"), format!("\"{name}\""));
            }
        }
    }
}
