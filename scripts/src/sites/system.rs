//! The system that a judge runs on, and what that means for C and C++.

use crate::source::scan::pieces::{Piece, pieces};

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Linux,
    /// `long` has 32 bits, and Microsoft's names for a 64-bit integer work.
    Windows,
    /// Only what both have is taken to be there.
    Unknown,
}

/// Standard C, and what glibc and MinGW both add to it.
const HEADERS: &str = "assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp \
    signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath time \
    uchar wchar wctype cpuid cxxabi dirent fcntl getopt malloc memory omp pthread sched search semaphore \
    strings unistd sys/stat sys/time sys/timeb sys/types";
/// The folders of GCC's own library.
const FOLDERS: &str = "backward bits debug decimal experimental ext parallel tr1 tr2";
const ON_LINUX: &str = "alloca byteswap dlfcn endian execinfo poll quadmath regex termios threads \
    ucontext values";
const FOLDERS_ON_LINUX: &str = "arpa asm linux netinet sys";
const ON_WINDOWS: &str = "conio direct intrin io process windows";

impl System {
    /// A name with no folder and no extension is taken to be one of standard C++'s.
    pub fn has_header(self, name: &str) -> bool {
        let is_among = |list: &str, word: Option<&str>| list.split(' ').any(|it| Some(it) == word);
        let stem = name.strip_suffix(".h");
        let folder = name.split_once('/').map(|parts| parts.0);
        let is_own = match self {
            System::Linux => is_among(ON_LINUX, stem) || is_among(FOLDERS_ON_LINUX, folder),
            System::Windows => is_among(ON_WINDOWS, stem),
            System::Unknown => false,
        };
        let is_for_vectors = name.ends_with("mmintrin.h") || name == "x86intrin.h";
        is_own
            || is_for_vectors
            || !name.contains(['/', '.'])
            || is_among(HEADERS, stem)
            || is_among(FOLDERS, folder)
    }
}

/// The source with `long long` for `__int64` and `%lld` for `%I64d`, so that it works on any system.
/// Nothing, if it has neither.
pub fn without_microsofts_names(source: &[u8]) -> Option<Vec<u8>> {
    let text = String::from_utf8_lossy(source);
    if !text.contains("I64") && !text.contains("__int64") {
        return None;
    }
    // Each byte stands as one character, so that those of any encoding come back as they were.
    let text: String = source.iter().map(|&byte| char::from(byte)).collect();
    let is_defined = |line: &str| {
        let words: Vec<&str> = line.split([' ', '\t', ';']).filter(|it| !it.is_empty()).collect();
        matches!(words[..], ["#define" | "using", "__int64", ..] | ["typedef", .., "__int64"])
    };
    let name = if text.lines().any(is_defined) { "__int64" } else { "long long" };
    let mut plain = String::new();
    let mut word = String::new();
    for piece in pieces(&text, "//").into_iter().chain([Piece::Comment("")]) {
        if let Piece::Other(c) = piece
            && (c.is_alphanumeric() || c == '_')
        {
            word.push(c);
            continue;
        }
        plain += if word == "__int64" { name } else { &word };
        word.clear();
        match piece {
            Piece::Literal(literal) => plain += &with_standard_formats(literal),
            Piece::Comment(comment) => plain += comment,
            Piece::Other(c) => plain.push(c),
        }
    }
    Some(plain.chars().map(|c| c as u8).collect())
}

fn with_standard_formats(literal: &str) -> String {
    let mut done = String::new();
    let mut rest = literal;
    while let Some(percent) = rest.find('%') {
        let after =
            rest[percent + 1..].trim_start_matches(|c: char| "-+ #*.0123456789".contains(c));
        done += &rest[..rest.len() - after.len()];
        rest = after;
        for (theirs, ours) in [("I64", "ll"), ("%", "%")] {
            if let Some(after) = after.strip_prefix(theirs) {
                done += ours;
                rest = after;
            }
        }
    }
    done + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_type_and_its_formats_change() {
        let parts: [(&[u8], &[u8]); 6] = [
            (b"unsigned __int64 n;", b"unsigned long long n;"),
            (b"f(\"%I64d %-5I64u\");", b"f(\"%lld %-5llu\");"),
            (b"f(\"I64 %%I64d __int64\");", b"f(\"I64 %%I64d __int64\");"),
            (b"my__int64 = a %I64;", b"my__int64 = a %I64;"),
            (b"/* \xc6\xe5 __int64 */", b"/* \xc6\xe5 __int64 */"),
            (b"(__int64)1\n", b"(long long)1\n"),
        ];
        for seed in 0..300 {
            let mut rng = testkit::Rng::from_seed(seed);
            let chosen = [(); 4].map(|()| rng.pick(&parts));
            let source = chosen.map(|it| it.0).concat();
            assert_eq!(without_microsofts_names(&source), Some(chosen.map(|it| it.1).concat()));
        }
        let own = b"typedef long long __int64;\n__int64 n;";
        assert_eq!(without_microsofts_names(own).unwrap(), own);
    }
}
