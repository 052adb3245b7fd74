//! `<bits/stdc++.h>`, compiled once. It is most of the wait for a C++ solution.

use std::ffi::OsString;
use std::path::PathBuf;

use super::staging::Staging;
use super::{BuildOptions, Builder, Built, Fill, Profile, Sources, arguments, key_of, own_setup};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::watch::Followed;
use crate::base::{files, os};
use crate::programs::cache::PRECOMPILED;
use crate::programs::tool::Tool;
use crate::repo::role::Role;
use crate::source::language::{CPP, Language, PROGRAM, SOURCE, Tracing};
use crate::source::scan::opening::{STANDARD_HEADER, opening};
use crate::source::submission::Submission;

/// The first argument that has the harness do only this. The second is the text to compile.
pub const PRECOMPILE_ARGUMENT: &str = "--internal-precompile";
/// It comes before that text, if the header is for checked builds.
const CHECKED_MARK: &str = "checked:";
const HEADER: &str = "standard.h";

impl Builder {
    /// Compiles with the source's opening ahead of it, once that has been precompiled.
    pub(super) fn compile_in(
        &self,
        language: &Language,
        profile: Profile,
        tool: &Tool,
        sources: &Sources,
        arguments: &[OsString],
    ) -> Result<Built<PathBuf>> {
        // clang's would name the folder that it was made in, which is renamed afterwards.
        let may_precompile =
            language.precompiles_header && self.keeps_builds() && !tool.version.contains("clang");
        let Some(opening) = may_precompile.then(|| opening(sources)).flatten() else {
            return self.compile(tool, sources, arguments);
        };
        if let Some(folder) = self.cache.find(key_of(tool, sources, arguments)) {
            return Ok(Ok(folder));
        }
        let is_checked = matches!(profile, Profile::Checked(_));
        let (header, flags) = job(&opening, is_checked);
        let flags = [self.as_supported(CPP, tool, flags)?, CPP.own_flags()].concat();
        if let Some(folder) = self.cache.find(key_of(tool, &header, &flags)) {
            // The build's folder lies beside it, and the whole path might be in any alphabet.
            let ahead = ["-include".into(), format!("../{}/{HEADER}", files::name(&folder)).into()];
            let size = folder.join(PRECOMPILED).metadata().map_or(0, |file| file.len());
            if os::habits::MOST_PRECOMPILED_BYTES.is_none_or(|most| size <= most) {
                match self.compile(tool, sources, &[arguments, &ahead].concat()) {
                    Ok(Err(complaint)) if !is_about(&complaint, sources) => {}
                    Err(Error::Failed(_)) => {}
                    built => return built,
                }
            }
            return self.compile(tool, sources, arguments);
        }
        let built = self.compile(tool, sources, arguments)?;
        if built.is_ok() {
            let mark = if is_checked { CHECKED_MARK } else { "" };
            let text = format!("{mark}{opening}");
            os::start_detached(&[PRECOMPILE_ARGUMENT, &text], self.cache.folder());
        }
        Ok(built)
    }
}

/// Whether every error is in one of the user's own lines. If not, the plain build must decide.
fn is_about(complaint: &str, sources: &Sources) -> bool {
    let is_own = |line: &str| {
        let is_placed = sources.iter().any(|(name, _)| line.starts_with(&format!("{name}:")));
        is_placed && line.contains(": error: ")
    };
    let mut errors = complaint.lines().filter(|line| line.contains("error: ")).peekable();
    errors.peek().is_some() && errors.all(is_own)
}

/// Whether a build has the flags and the folders that the header is compiled with.
pub(super) fn suits(language: &Language, options: BuildOptions) -> bool {
    matches!(options.profile, Profile::Release | Profile::Traced | Profile::Checked(Fill::Pattern))
        && options.dialect.is_none_or(|dialect| dialect.flags.is_empty())
        && (!options.follows_the_judge() || own_setup::is_empty(language))
}

/// With a solution's flags, since the compiler ignores a header that was made with others.
fn job(opening: &str, is_checked: bool) -> (Sources, Vec<OsString>) {
    let mut flags: Vec<OsString> = vec!["-xc++-header".into()];
    for &word in CPP.build.iter().chain(CPP.list_reads) {
        flags.push(match word {
            SOURCE => HEADER.into(),
            PROGRAM => PRECOMPILED.into(),
            other => other.into(),
        });
    }
    if is_checked {
        flags.extend(arguments::checks(CPP, Fill::Pattern));
    } else if CPP.tracing != Tracing::Never {
        // It then serves traced builds too.
        flags.push("-g1".into());
    }
    (vec![(HEADER.into(), opening.into())], flags)
}

/// The work of the detached process. A second one waits, and then finds it done.
pub fn precompile(text: &str) -> Result<()> {
    let builder = Builder::new(None, &Cancel::default(), &Followed::default())?;
    let _turn = builder.cache.folder().parent().map(os::files::lock_folder);
    let checked = text.strip_prefix(CHECKED_MARK);
    let (header, flags) = job(checked.unwrap_or(text), checked.is_some());
    let tool = builder.tool(CPP, Role::Solution)?;
    let flags = [builder.as_supported(CPP, &tool, flags)?, CPP.own_flags()].concat();
    builder.compile(&tool, &header, &flags).map(drop)
}

/// It includes the header where the compiled one cannot stand in.
pub fn is_slow_to_build(submission: &Submission) -> bool {
    String::from_utf8_lossy(&submission.text).contains(STANDARD_HEADER)
        && opening(&Staging::of(submission, HEADER).sources).is_none()
}

/// Says what to do, if the compiler has no such header.
pub(super) fn with_advice(complaint: String) -> String {
    let is_missing = |line: &str| line.contains("fatal error") && line.contains("bits/stdc++.h");
    if !complaint.lines().any(is_missing) {
        return complaint;
    }
    format!(
        "help: only GCC has {STANDARD_HEADER}. Include the standard headers that you use, or name \
         GCC in JUDGE_CXX.\nhelp: on a Mac, run `brew install gcc`, and set JUDGE_CXX to its g++, \
         such as g++-15.\n{complaint}"
    )
}
