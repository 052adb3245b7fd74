//! What is said where a judge's build is not the usual one.

use std::ffi::c_long;

use super::console::{self, Console};
use crate::base::invocation::command_line;
use crate::base::text::clip;
use crate::programs::builder::{BuildOptions, flags_left_out};
use crate::sites::Site;
use crate::sites::dialect::{Dialect, Width};
use crate::source::language::Language;

const ERR: Console = Console::Stderr;

/// For a solution that compiles here, and would not on its judge.
pub fn objection(site: &Site, target: &str, complaint: &str) {
    let is_error = |line: &&str| line.starts_with("error") || line.contains("error: ");
    let first = clip(complaint.lines().find(is_error).unwrap_or(complaint), 200);
    let export = command_line(&["export", target]);
    console::warn(&format!("{} would not accept this code: {first}", site.name));
    ERR.say(&format!("  For the whole message, run: {export}"));
}

/// After a failure in `export`. `used` is the dialect of the build, if one compiled.
pub fn differs_from_test(language: &Language, build: BuildOptions, used: Option<Dialect>) {
    if !build.follows_the_judge() {
        return;
    }
    if let Some(site) = build.site {
        let tried = used.map_or(build.dialects(language), |dialect| vec![dialect]);
        let mut rules = tried.iter().map(describe).collect::<Vec<_>>().join(", or ");
        if let Some(bytes) = site.max_stack_bytes
            && used.is_some()
        {
            rules += &format!(", with a stack of at most {} MB", bytes >> 20);
        }
        if tried.iter().any(|dialect| !dialect.name.is_empty()) {
            ERR.say(&format!(
                "  Unlike `test`, this command keeps to {}'s rules: {rules}.",
                site.name
            ));
        }
    }
    let flags = flags_left_out(language).join(" ".as_ref());
    if !flags.is_empty() {
        ERR.say(&format!("  It was built without your {}, as on a judge.", flags.display()));
    }
}

fn describe(dialect: &Dialect) -> String {
    let mut words = dialect.name.to_owned();
    if dialect.language.has_editions {
        words.extend(dialect.flags.iter().map(|flag| format!(" and {flag}")));
    }
    if dialect.width == Width::Bits32 {
        words += ", where `long` and pointers have 32 bits";
    }
    words
}

/// Warns if what was handed over could not be built quite as its judge builds it.
pub fn not_followed(language: &Language, build: BuildOptions, used: Option<Dialect>) {
    let Some(site) = build.site else { return };
    let judge = site.name;
    let offered = site.dialects.iter().find(|dialect| dialect.language == language);
    let edition = if language.has_editions { build.edition } else { None };
    let text = match (offered, used, edition) {
        (_, Some(Dialect { width: Width::Bits32Missing, .. }), _) if size_of::<c_long>() > 4 => {
            format!(
                "this machine cannot build for 32 bits, so it was tested with 64. On {judge}, `long` \
             has 32 bits: use `long long`. To test that on Debian or Ubuntu, install g++-multilib"
            )
        }
        (Some(_), None, Some(edition)) => format!(
            "{judge} is not known to offer edition {edition}; without --edition, its own is used"
        ),
        (Some(Dialect { name, .. }), None, None) => format!(
            "{judge} uses {name}, which your compiler lacks; update it to test in the same way"
        ),
        _ => return,
    };
    console::warn(&text);
}
