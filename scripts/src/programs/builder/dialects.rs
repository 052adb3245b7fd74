//! Choosing among a judge's ways to build a language.
//!
//! `export` may use only those. Other commands try the usual build first, since the same code can
//! mean something else in another edition, and turn to the judge's only if that does not compile.

use std::ffi::OsString;

use super::{BuildOptions, Builder, Built, Profile, Sources, rust};
use crate::base::error::Result;
use crate::programs::Program;
use crate::programs::tool::Tool;
use crate::repo::role::Role;
use crate::sites;
use crate::sites::dialect::{Dialect, Width};
use crate::sites::refusals::{self, Refusals};
use crate::sites::system::{self, System};
use crate::source::language::Language;
use crate::source::submission::Submission;

impl Builder {
    /// The first of the ways that compiles, or else the complaint with the fewest errors.
    pub(super) fn build_in_any_dialect(
        &self,
        language: &Language,
        tool: &Tool,
        options: BuildOptions,
        build: impl Fn(BuildOptions) -> Result<Built<Program>>,
    ) -> Result<Built<Program>> {
        if options.dialect.is_some() {
            return build(options);
        }
        let mut complaints: Vec<String> = Vec::new();
        if !options.follows_the_judge() {
            match build(options)? {
                Ok(program) => return Ok(Ok(program)),
                Err(complaint) => complaints.push(complaint),
            }
        }
        for offered in options.dialects(language) {
            if !options.follows_the_judge() && is_usual(&offered, tool, options)? {
                continue;
            }
            let Some(dialect) = self.as_available(offered, tool, options)? else { continue };
            match build(BuildOptions { dialect: Some(dialect), ..options })? {
                Ok(program) => return Ok(Ok(program)),
                Err(complaint) => complaints.push(complaint),
            }
        }
        let errors =
            |text: &String| text.matches("error:").count() + text.matches("error[").count();
        match complaints.into_iter().min_by_key(errors) {
            Some(complaint) => Ok(Err(complaint)),
            None => build(options),
        }
    }

    /// The dialect as far as this machine can follow it. Only `export` needs its width.
    fn as_available(
        &self,
        mut dialect: Dialect,
        tool: &Tool,
        options: BuildOptions,
    ) -> Result<Option<Dialect>> {
        if let Some(edition) = dialect.edition {
            return Ok(rust::has_edition(tool, edition).then_some(dialect));
        }
        if !options.follows_the_judge() {
            dialect.width = Width::Native;
        }
        if self.offers(&dialect, tool)? {
            return Ok(Some(dialect));
        }
        if dialect.width != Width::Bits32 {
            return Ok(None);
        }
        dialect.width = Width::Bits32Missing;
        Ok(self.offers(&dialect, tool)?.then_some(dialect))
    }

    fn offers(&self, dialect: &Dialect, tool: &Tool) -> Result<bool> {
        let flags = dialect.arguments();
        Ok(flags.is_empty() || self.can_run(dialect.language, tool, &flags)?)
    }

    /// What the judge's compiler would say against a solution that has had the usual build.
    /// It is asked only where there is reason to doubt, and it makes no code.
    pub fn objection(
        &self,
        submission: &Submission,
        options: BuildOptions,
    ) -> Result<Option<String>> {
        let Some(language) = submission.language else { return Ok(None) };
        let is_doubtful = |dialect: Option<Dialect>| {
            let refusals = refusals_of(BuildOptions { dialect, ..options });
            dialect.is_some_and(|it| it.is_strict)
                || (language.has_headers()
                    && submission.texts().any(|it| refusals.marked(it) != *it))
        };
        let mut dialects = options.dialects(language).into_iter().map(Some).chain([None]);
        if options.follows_the_judge() || !dialects.any(is_doubtful) {
            return Ok(None);
        }
        let options = BuildOptions {
            by_judges_rules: true,
            only_checks: true,
            profile: Profile::Release,
            ..options
        };
        Ok(self.build(submission, Role::Solution, options)?.err())
    }
}

/// Whether the usual build is the same as a build in this dialect.
fn is_usual(dialect: &Dialect, tool: &Tool, options: BuildOptions) -> Result<bool> {
    let has_usual_edition = match dialect.edition {
        Some(edition) => edition == rust::edition(tool, options)?,
        None => true,
    };
    Ok(has_usual_edition && dialect.flags.is_empty())
}

fn refusals_of(options: BuildOptions) -> Refusals<'static> {
    let site = options.site.unwrap_or(&sites::UNKNOWN);
    Refusals { site, dialect: options.dialect, is_alone: options.as_on_judge }
}

/// Adds the judge's way with C or C++ to a build.
pub(super) fn apply(options: BuildOptions, sources: &mut Sources, arguments: &mut Vec<OsString>) {
    arguments.extend(options.dialect.iter().flat_map(Dialect::arguments));
    let refusals = refusals_of(options);
    for (_, text) in sources {
        if options.follows_the_judge() {
            *text = refusals.marked(text);
        }
        if refusals.site.system == System::Windows
            && let Some(plain) = system::without_microsofts_names(text)
        {
            *text = plain;
        }
    }
}

/// A complaint about a text that `apply` has marked, as if it were about the user's own.
pub(super) fn tidied(complaint: String, options: BuildOptions) -> String {
    if options.follows_the_judge() { refusals::without_marks(&complaint) } else { complaint }
}

/// A compile error, if the judge's compiler would stop where this one only warned.
pub(super) fn heed_warnings(program: Program, options: BuildOptions) -> Built<Program> {
    let dialect = match options.dialect {
        Some(dialect) if options.follows_the_judge() => dialect,
        _ => return Ok(program),
    };
    match dialect.fatal_among(&program.warnings()) {
        Some(line) => Err(line.replacen(": warning: ", ": error: ", 1)),
        None => Ok(program),
    }
}
