//! The user's own flags and include folders, and how much of them a build for a judge may see.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::BuildOptions;
use crate::base::os::files::real_path;
use crate::programs::reads::Reads;
use crate::programs::tool::Tool;
use crate::source::gather::includes::{self, FOLDER_FLAGS, FOLDER_VARIABLES};
use crate::source::language::{Language, OwnFlag};

/// The user's flags that a judge's build goes without, because they change what the source means.
pub fn flags_left_out(language: &Language) -> Vec<OsString> {
    let flags = language.parsed_flags().into_iter().filter(changes_the_source);
    flags.flat_map(|flag| flag.words).collect()
}

fn changes_the_source(flag: &OwnFlag) -> bool {
    let adds_to_it = ["-D", "-U", "-include", "-imacros", "--cfg"].contains(&flag.name);
    adds_to_it && !flag.value.contains("ONLINE_JUDGE")
}

/// The user's flags that this build gets.
pub(super) fn flags(language: &Language, options: BuildOptions) -> Vec<OsString> {
    let has_standard = options.dialect.is_some_and(|dialect| !dialect.name.is_empty());
    let mut words = Vec::new();
    for flag in language.parsed_flags() {
        // Some warnings stand for the judge's errors, so none may be turned off.
        let overrules_the_judge = flag.name == "-std=" || flag.words == ["-w"];
        let names_own_folder =
            FOLDER_FLAGS.contains(&flag.name) && !includes::is_the_compilers(flag.value.as_ref());
        let is_left_out = (options.follows_the_judge() && changes_the_source(&flag))
            || (has_standard && overrules_the_judge)
            || (options.as_on_judge && names_own_folder);
        if !is_left_out {
            words.extend(flag.words);
        }
    }
    words
}

pub(super) fn is_empty(language: &Language) -> bool {
    language.own_flags().is_empty() && FOLDER_VARIABLES.iter().all(|it| env::var_os(it).is_none())
}

/// The compiler, blind to the user's folders that variables name.
pub(super) fn without_folders(tool: &Tool) -> Tool {
    let mut blind = tool.clone();
    for variable in FOLDER_VARIABLES {
        let Some(value) = env::var_os(variable) else { continue };
        let kept = env::split_paths(&value).filter(|folder| includes::is_the_compilers(folder));
        blind.environment.push((variable, env::join_paths(kept).unwrap_or_default()));
        blind.identity += &format!(" without {variable}");
    }
    blind
}

/// The user's copies of the libraries that the judge supplies, such as `lib/atcoder`.
fn supplied_folders(language: &Language, options: BuildOptions) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for name in options.site.map_or(&[][..], |site| site.headers) {
        let folders = includes::IncludePath::of(language).angled;
        found.extend(folders.iter().map(|folder| folder.join(name)).find(|it| it.is_dir()));
    }
    found
}

/// The user's headers that the build in `folder` read: those `gathered` from the source, and those
/// in the user's folders, but none that the judge supplies.
pub(super) fn headers_read(
    folder: &Path,
    language: &Language,
    options: BuildOptions,
    gathered: Vec<PathBuf>,
) -> Vec<PathBuf> {
    let own = with_real_paths(includes::IncludePath::of(language).quoted);
    let supplied = with_real_paths(supplied_folders(language, options));
    let mut headers = gathered;
    for file in Reads::listed_in(folder).files {
        let is_own =
            own.iter().any(|it| file.starts_with(it)) && !includes::is_the_compilers(&file);
        // The cache may lie within one of the user's folders.
        let is_cached = folder.parent().is_some_and(|cache| file.starts_with(cache));
        if is_own && !is_cached && !headers.contains(&file) {
            headers.push(file);
        }
    }
    headers.retain(|file| !supplied.iter().any(|it| file.starts_with(it)));
    headers
}

/// A compiler may list a header by its path without links.
fn with_real_paths(mut folders: Vec<PathBuf>) -> Vec<PathBuf> {
    let real = Vec::from_iter(folders.iter().filter_map(|folder| real_path(folder).ok()));
    folders.extend(real);
    folders
}

/// Flags that show the compiler the libraries that the judge supplies. Any other header that it then
/// reads from those folders is listed by [`headers_read`].
pub(super) fn supplied_headers(language: &Language, options: BuildOptions) -> Vec<OsString> {
    let mut flags = Vec::new();
    for library in supplied_folders(language, options) {
        flags.extend(["-isystem".into(), library.with_file_name("").into()]);
    }
    flags
}
