//! What is usual on Windows, for people and for compilers. `unix/habits.rs` says what each item is for.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use crate::base::os::linker::Linker;

pub const PROGRAM: &str = "program.exe";
pub const PROGRAM_EXTENSIONS: &[&str] = &["exe", "bat", "cmd"];
pub const PYTHONS: &[&str] = &["python", "py", "python3"];
pub const CACHE_PLACE: (&str, &str) = ("LOCALAPPDATA", "judge");
pub const END_OF_INPUT: &str = "Ctrl-Z and Enter";
pub const CONSOLE_NEEDS_UTF8: bool = true;
pub const OPENER: &[&str] = &["rundll32", "url.dll,FileProtocolHandler"];
pub const PRINTS_CRLF: bool = true;
pub const HAS_CLIPBOARD: bool = true;
pub const HAS_SANITISERS: bool = false;
pub const GCC_TAKES_ANY_NAME: bool = false;
pub const CANNOT_RUN: &str =
    "Check that it is a Windows program, and that no virus scanner blocks it.";

pub const LINKER: Linker = Linker::MinGw;
pub const HAS_TWO_LINKERS: bool = true;
pub const VETS_NEW_PROGRAMS: bool = true;
pub const MOST_PRECOMPILED_BYTES: Option<u64> = Some(128 << 20);

/// PowerShell calls a program by its whole path, even if the user did not.
pub fn own_command(called: OsString) -> OsString {
    let path = Path::new(&called);
    let mut folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    folders.retain(|folder| Some(folder.as_path()) == path.parent());
    match path.file_stem() {
        Some(stem) if !folders.is_empty() => stem.to_owned(),
        _ => called,
    }
}

/// Double quotes suit both cmd and PowerShell. A word that they would change is quoted for PowerShell.
pub fn shell_quote(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || r"-_./\:+".contains(c)) {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '%']) || word.ends_with('\\') {
        format!("'{}'", word.replace('\'', "''"))
    } else {
        format!("\"{word}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted_for_cmd_and_powershell() {
        let words = [r"problems\a.rs", "my file.rs", "n:1..9;a,b", "it's $5"];
        assert_eq!(
            words.map(shell_quote),
            [words[0], "\"my file.rs\"", "\"n:1..9;a,b\"", "'it''s $5'"]
        );
    }
}
