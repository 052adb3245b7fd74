//! The words of a build's command and of a run's, filled in from a language's row.

use std::ffi::OsString;
use std::path::Path;

use super::{BuildOptions, Fill, Profile};
use crate::base::os::files::real_path;
use crate::base::os::habits;
use crate::programs::helper;
use crate::programs::tool::Tool;
use crate::repo::role::Role;
use crate::sites;
use crate::source::language::{
    BESIDE_TOOL, BUILD_FOLDER, ENTRY, JUDGES_FLAGS, Language, ONLINE_JUDGE_PROPERTY, PROGRAM,
    SOURCE, TOOL,
};
use crate::source::scan::java::Names;
use crate::source::submission::Submission;

/// The file that a source is compiled as, and the name that it is run by.
/// No compiler can take either for a flag.
pub fn names(submission: &Submission, language: &Language) -> (String, String) {
    let Names { stem, entry } = match language.names_in {
        Some(names_in) => names_in(&String::from_utf8_lossy(&submission.text)),
        None => {
            let stem = submission.source.file_stem().unwrap_or_default().to_string_lossy();
            Names {
                stem: fit_for_compilers(stem.trim_start_matches(['-', '@'])),
                entry: String::new(),
            }
        }
    };
    let extension = submission.source.extension().unwrap_or_default();
    let own = language.extensions.iter().find(|&it| extension == *it);
    (format!("{stem}.{}", own.unwrap_or(&language.extensions[0])), entry)
}

/// The name of a file or a folder in a build.
pub fn fit_for_compilers(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii() && !habits::GCC_TAKES_ANY_NAME, "_")
}

/// On some systems the linker decides how large the stack is.
pub fn to_link(
    language: &Language,
    host: &str,
    role: Role,
    options: BuildOptions,
) -> Vec<OsString> {
    let stack_bytes = match role {
        Role::Solution => options.stack_bytes,
        _ => options.stack_bytes.max(helper::STACK_BYTES),
    };
    let Some(prefix) = language.link_prefix else { return Vec::new() };
    let flags = habits::LINKER.for_rustc(host).flags(stack_bytes, language.has_headers());
    flags.iter().map(|flag| format!("{prefix}{flag}").into()).collect()
}

pub fn to_build(language: &Language, source_name: &str) -> Vec<OsString> {
    let words = language.build.iter().chain(language.list_reads);
    words.map(|&word| if word == SOURCE { source_name } else { word }.into()).collect()
}

/// Adds the profile's checks. For a debugger it also points to `beside`, the user's folder.
pub fn apply_profile(
    arguments: &mut Vec<OsString>,
    language: &Language,
    profile: Profile,
    beside: &Path,
) {
    match profile {
        Profile::Release => return,
        Profile::Traced => {}
        Profile::Checked(fill) => arguments.extend(checks(language, fill)),
        Profile::Overflow => arguments.extend(language.overflow_checks.map(OsString::from)),
        Profile::Debug | Profile::Debugger => {
            arguments.extend(language.debug.iter().map(OsString::from))
        }
    }
    if matches!(profile, Profile::Overflow | Profile::Debugger | Profile::Traced) {
        arguments.retain(|word| !word.as_encoded_bytes().starts_with(b"-O"));
    }
    // A sanitiser names files by their debug information. Old releases of rustc have no such flag.
    let needs_map = profile == Profile::Debugger || language.has_headers();
    if let Some(flag) = language.path_map
        && needs_map
    {
        let mut flag = OsString::from(flag);
        flag.push(if profile == Profile::Debugger { beside } else { Path::new(".") });
        arguments.push(flag);
    }
}

pub fn checks(language: &Language, fill: Fill) -> Vec<OsString> {
    let mut flags = language.checks.flags.to_vec();
    if let Some([pattern, zeros]) = language.checks.fills {
        flags.push(if fill == Fill::Pattern { pattern } else { zeros });
    }
    flags.into_iter().map(OsString::from).collect()
}

/// Fills in the build's folder, which is known only once the key is.
pub fn in_folder(word: &OsString, folder: &Path) -> OsString {
    let Some((before, after)) = word.to_str().and_then(|word| word.split_once(BUILD_FOLDER)) else {
        return word.clone();
    };
    let mut filled = OsString::from(before);
    filled.push(real_path(folder).unwrap_or(folder.into()));
    filled.push(after);
    filled
}

pub fn to_run(
    language: &Language,
    tool: &Tool,
    folder: &Path,
    (source_name, entry): (&str, &str),
    options: BuildOptions,
) -> Vec<OsString> {
    let filled = |word: &&str| -> OsString {
        match (*word, word.strip_prefix(BESIDE_TOOL)) {
            (_, Some(name)) => {
                real_path(&tool.path).unwrap_or_default().with_file_name(name).into()
            }
            (TOOL, _) => tool.path.clone().into(),
            (SOURCE, _) => folder.join(source_name).into(),
            (PROGRAM, _) => folder.join(PROGRAM).into(),
            (BUILD_FOLDER, _) => folder.into(),
            (ENTRY, _) => entry.into(),
            (other, _) => other.into(),
        }
    };
    let site = options.site.unwrap_or(&sites::UNKNOWN);
    let mut command = Vec::new();
    for word in language.run {
        match *word {
            JUDGES_FLAGS => {
                let own = site.run_flags.iter().filter(|(name, _)| *name == language.name);
                command.extend(own.map(|(_, flag)| OsString::from(flag)));
            }
            ONLINE_JUDGE_PROPERTY if options.follows_the_judge() && !site.says_online_judge => {}
            _ => command.push(filled(word)),
        }
    }
    command
}
