//! What the command line asked for. A field that is empty leaves the default.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::judging::setup::settings::Overrides;
use crate::shape::Family;
use crate::source::language::Language;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Rust,
    C,
}

#[derive(Default)]
pub struct Options {
    pub command: &'static str,
    pub operands: Vec<OsString>,
    /// What follows `--`.
    pub generator_arguments: Vec<OsString>,
    /// The flags that bear on a verdict, as typed, for the command that reruns a case.
    pub judging_words: Vec<String>,
    /// The words that repeat the command's work on one target.
    pub flag_words: Vec<String>,

    pub overrides: Overrides,
    pub rustc: Option<PathBuf>,
    pub data: Option<PathBuf>,
    pub cases: Vec<String>,
    pub jobs: Option<usize>,
    pub json: bool,
    pub watch: bool,
    pub verbose: bool,
    pub quiet: bool,
    pub pending: bool,

    pub runs: Option<u64>,
    pub duration: Option<Duration>,
    pub seed: Option<u64>,
    pub shrink_time: Option<Duration>,
    pub no_save: bool,
    pub no_brute: bool,
    pub largest: bool,
    pub size: Option<i64>,
    /// One family of a shape's inputs, and perhaps one seed of it.
    pub only: Option<(Family, Option<u64>)>,

    pub url: Option<String>,
    pub title: Option<String>,
    pub name: Option<String>,
    pub input: Option<PathBuf>,
    pub answer: Option<PathBuf>,
    pub port: Option<u16>,
    pub once: bool,
    pub folders: bool,
    pub interactive: bool,
    pub language: Option<&'static Language>,

    pub format: Option<Format>,
    pub output: Option<PathBuf>,
    pub copy: bool,
    pub force: bool,
    pub no_test: bool,
}

impl Options {
    /// The language for new programs, if the flag or the variable names one.
    pub fn language(&self) -> Result<Option<&'static Language>> {
        const VARIABLE: &str = "JUDGE_LANG";
        let Some(word) =
            env::var_os(VARIABLE).filter(|it| !it.is_empty() && self.language.is_none())
        else {
            return Ok(self.language);
        };
        Language::parse(&word.to_string_lossy()).map(Some).map_err(|cause| {
            Error::new(format!("{VARIABLE}: {cause}"), "Correct that variable, or unset it.")
        })
    }
}
