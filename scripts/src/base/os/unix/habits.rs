//! What is usual on Unix, for people and for compilers.

use std::ffi::OsString;

use crate::base::os::linker::Linker;

/// The name of a built program.
pub const PROGRAM: &str = "program";
/// Those that an executable in a problem's folder may have, besides none.
pub const PROGRAM_EXTENSIONS: &[&str] = &["sh"];
pub const PYTHONS: &[&str] = &["python3"];
/// The variable that names the user's own folder, and the way from there to the cache.
pub const CACHE_PLACE: (&str, &str) = ("HOME", ".cache/judge");
pub const END_OF_INPUT: &str = "Ctrl-D";
pub const CONSOLE_NEEDS_UTF8: bool = false;
/// The command that opens an address in the user's browser.
pub const OPENER: &[&str] = if cfg!(target_os = "macos") { &["open"] } else { &["xdg-open"] };
pub const PRINTS_CRLF: bool = false;
/// Whether it can be reached with no other program.
pub const HAS_CLIPBOARD: bool = false;
pub const HAS_SANITISERS: bool = true;
/// Whether gcc can be given a file's name in any alphabet.
pub const GCC_TAKES_ANY_NAME: bool = true;
pub const CANNOT_RUN: &str = "Check that it is built for this machine, and that any #! line is right. \
                              If so, raise the shell's ulimit, or lower --jobs.";

pub const LINKER: Linker = if cfg!(target_os = "macos") { Linker::Apple } else { Linker::Linux };
/// rustc may use another linker than the C compiler does.
pub const HAS_TWO_LINKERS: bool = false;
/// The system examines a new program before it first runs, which can take seconds.
pub const VETS_NEW_PROGRAMS: bool = cfg!(target_os = "macos");
/// The compiler crashes on a larger precompiled header.
pub const MOST_PRECOMPILED_BYTES: Option<u64> = None;

/// How the user would start this program, which was called by that name.
pub fn own_command(called: OsString) -> OsString {
    called
}

/// `word` as one shell word, for commands that are shown and never run.
pub fn shell_quote(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./:,+@".contains(c)) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
