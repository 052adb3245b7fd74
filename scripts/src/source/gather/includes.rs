//! The directives of C and C++, and the user's own headers that they name.

use std::env;
use std::path::{Path, PathBuf};

use crate::base::files;
use crate::source::gather::{Gatherer, SourceFiles, tidied};
use crate::source::language::Language;
use crate::source::scan::pieces::{Piece, pieces};

/// These add to the folders in which the compiler looks for headers.
pub const FOLDER_FLAGS: [&str; 4] = ["-I", "-iquote", "-isystem", "-idirafter"];
pub const FOLDER_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

pub struct Line<'a> {
    pub bytes: &'a [u8],
    /// The word after the `#` and what follows it. Both are empty if it is no directive.
    pub directive: (String, String),
    /// It does not start within a comment or a raw string.
    pub starts_in_code: bool,
}

impl Line<'_> {
    /// The name in `#include "name"`. With a whole path, angle brackets mean the same.
    pub fn included(&self) -> Option<&str> {
        self.name_between('"', '"').or(self.angled().filter(|name| Path::new(name).is_absolute()))
    }

    /// The name in `#include <name>`.
    pub fn angled(&self) -> Option<&str> {
        self.name_between('<', '>')
    }

    /// 1 if it opens a condition, and -1 if it closes one.
    pub fn nesting(&self) -> i32 {
        i32::from(self.directive.0.starts_with("if")) - i32::from(self.directive.0 == "endif")
    }

    fn name_between(&self, opening: char, closing: char) -> Option<&str> {
        let (word, rest) = &self.directive;
        if word != "include" {
            return None;
        }
        Some(rest.strip_prefix(opening)?.split_once(closing)?.0)
    }
}

/// A line that starts within a comment or a raw string is no directive.
pub fn lines(text: &[u8]) -> Vec<Line<'_>> {
    let mut starts_in_code = vec![true];
    for piece in pieces(&String::from_utf8_lossy(text), "//") {
        match piece {
            Piece::Other('\n') => starts_in_code.push(true),
            Piece::Other(_) => {}
            Piece::Comment(inner) | Piece::Literal(inner) => {
                starts_in_code.extend(inner.matches('\n').map(|_| false));
            }
        }
    }
    let mut found = Vec::new();
    for (bytes, starts_in_code) in text.split_inclusive(|&byte| byte == b'\n').zip(starts_in_code) {
        let line = String::from_utf8_lossy(bytes);
        let rest = match line.trim().strip_prefix('#') {
            Some(rest) if starts_in_code => rest.trim_start(),
            _ => "",
        };
        let (word, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_lowercase).count());
        found.push(Line { bytes, directive: (word.into(), rest.trim().into()), starts_in_code });
    }
    found
}

/// Whether a folder or a header belongs to the compiler, though a flag or a variable may name it.
pub fn is_the_compilers(path: &Path) -> bool {
    let signs = ["/include/c++/", "/lib/gcc/", "/lib/clang/", "-linux-gnu/", ".sdk/"];
    let text = files::with_slashes(path) + "/";
    path == Path::new("/usr/include") || signs.iter().any(|sign| text.contains(sign))
}

/// The user's own folders of headers, in the compiler's order.
pub struct IncludePath {
    pub quoted: Vec<PathBuf>,
    pub angled: Vec<PathBuf>,
}

impl IncludePath {
    pub fn of(language: &Language) -> IncludePath {
        let flags = language.parsed_flags();
        let by_flag = |name: &str| -> Vec<PathBuf> {
            flags.iter().filter(|flag| flag.name == name).map(|it| (&it.value).into()).collect()
        };
        let by_variable = |name: &str| -> Vec<PathBuf> {
            env::split_paths(&env::var_os(name).unwrap_or_default()).collect()
        };
        let mut angled = [
            by_flag("-I"),
            by_variable("CPATH"),
            by_flag("-isystem"),
            by_variable("C_INCLUDE_PATH"),
            by_variable("CPLUS_INCLUDE_PATH"),
            // The compiler looks here unasked, and only the user puts libraries here.
            vec!["/usr/local/include".into()],
            by_flag("-idirafter"),
        ]
        .concat();
        let mut quoted = [by_flag("-iquote"), angled.clone()].concat();
        for folders in [&mut angled, &mut quoted] {
            folders.retain(|folder| folder.is_absolute() && !is_the_compilers(folder));
        }
        IncludePath { quoted, angled }
    }

    /// Where this line of `file` may lead, if it is an `#include`.
    pub fn candidates(&self, line: &Line, file: &Path) -> Vec<PathBuf> {
        let mut found = Vec::new();
        if let Some(name) = line.included() {
            found.push(file.parent().unwrap_or(file).join(name));
            found.extend(self.quoted.iter().map(|folder| folder.join(name)));
        } else if let Some(name) = line.angled() {
            found.extend(self.angled.iter().map(|folder| folder.join(name)));
        }
        found
    }
}

/// Every header that may be reached by quotes. Conditions and guards are left to the compiler.
/// Angle brackets may lead to a huge library, and the compiler finds those files where they are.
pub fn gather(source: &Path, text: &[u8], language: &Language) -> SourceFiles {
    let mut gatherer = Gatherer::new(source);
    let include_path = IncludePath::of(language);
    let mut seen = vec![PathBuf::from(files::name(source))];
    let mut pending = vec![(seen[0].clone(), text.to_vec())];
    while let Some((file, text)) = pending.pop() {
        for line in lines(&text).iter().filter(|line| line.included().is_some()) {
            for path in include_path.candidates(line, &file) {
                if seen.contains(&tidied(&path)) {
                    break;
                }
                if let Some(header) = gatherer.read(&path, files::read_text) {
                    seen.push(tidied(&path));
                    pending.push((path, header));
                    break;
                }
            }
        }
    }
    gatherer.source_files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_directives_name_a_header() {
        let pieces = [
            ("#include \"a.h\"\n", 1),
            ("  # include\"a.h\" // \"b.h\" /*\n", 1),
            ("#include <b.h>\n", 0),
            ("/* ' \n#include \"b.h\"\n*/\n", 0),
            ("// #include \"b.h\"\n", 0),
            ("auto s = R\"x(\n)\"\n#include \"b.h\"\n)x\";\n", 0),
            ("puts(\"\\\"/*棋\"); char c = '\"';\n", 0),
            ("int n = 1'000;\n", 0),
        ];
        for seed in 0..1000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let (text, counts): (String, Vec<usize>) = (0..5).map(|_| rng.pick(&pieces)).unzip();
            let found = lines(text.as_bytes());
            let names: Vec<_> = found.iter().filter_map(Line::included).collect();
            assert_eq!(names, vec!["a.h"; counts.iter().sum()], "{text}");
            let noise = rng.string("R\"'\\(/*#\n棋", 12);
            let pieces = Vec::from_iter(lines(noise.as_bytes()).iter().map(|it| it.bytes));
            assert_eq!(pieces.concat(), noise.as_bytes());
        }
    }
}
