//! What is asked of one build.

use crate::sites::Site;
use crate::sites::crates::JudgeCrates;
use crate::sites::dialect::Dialect;
use crate::source::language::Language;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Profile {
    /// As a judge builds it.
    #[default]
    Release,
    /// With the checks of `--debug`.
    Debug,
    /// With those and no optimisation, to be stepped through.
    Debugger,
    /// Rust with overflow checks, built as soon as can be.
    Overflow,
    /// Optimised, with the language's [`Checks`](crate::source::language::Checks).
    Checked(Fill),
    /// It prints a [trace](crate::programs::trace) of each run.
    Traced,
}

/// What a checked build puts in memory that the program has not set.
#[derive(Clone, Copy, PartialEq)]
pub enum Fill {
    Pattern,
    Zeros,
}

#[derive(Clone, Copy, Default)]
pub struct BuildOptions {
    pub edition: Option<u16>,
    /// Used if no edition was asked for, and the compiler has it.
    pub site_edition: Option<u16>,
    pub profile: Profile,
    pub stack_bytes: u64,
    /// Link the fork server in, where that is possible.
    pub forking: bool,
    pub judge_crates: JudgeCrates,
    pub site: Option<&'static Site>,
    /// With none, the builder chooses among the site's.
    pub dialect: Option<Dialect>,
    /// It must be in one of the site's dialects, and gets none of the user's macros.
    pub by_judges_rules: bool,
    /// Besides that, it gets none of the user's headers, and no crates but the `judge_crates`.
    pub as_on_judge: bool,
    /// Only look for errors. What comes back cannot be run.
    pub only_checks: bool,
    /// For rustc.
    pub more_flags: &'static [&'static str],
}

impl BuildOptions {
    pub fn follows_the_judge(&self) -> bool {
        self.by_judges_rules || self.as_on_judge
    }

    /// The site's dialects of `language`, less those that `--edition` rules out.
    pub fn dialects(&self, language: &Language) -> Vec<Dialect> {
        let mut dialects = self.site.map_or(Vec::new(), |site| site.dialects.to_vec());
        dialects.retain(|dialect| dialect.language == language);
        if language.has_editions && self.edition.is_some() {
            dialects.retain(|dialect| dialect.edition == self.edition);
        }
        dialects
    }
}
