//! The directives with which a C++ program opens, up to `#include <bits/stdc++.h>`.
//!
//! Compiled ahead, they must mean the same as in their place, and then change nothing when the
//! program repeats them. That holds for pragmas, conditions and standard headers, and not for macros or code.

use std::path::Path;

use crate::source::gather::tidied;
use crate::source::scan::pieces::{Piece, pieces};

pub const STANDARD_HEADER: &str = "<bits/stdc++.h>";
const PRAGMAS: [&str; 5] = ["GCCoptimize", "GCCtarget", "GCCdiagnostic", "comment", "warning"];
const MOST_HEADERS: usize = 20;

/// `files` has each text by its name, the program's first. Its own headers are followed.
pub fn opening(files: &[(String, Vec<u8>)]) -> Option<String> {
    let mut opening = String::new();
    let mut open_conditions: usize = 0;
    let mut headers = 0;
    // The next line is the last.
    let mut pending = lines_of(&files[0]);
    while let Some((file, line)) = pending.pop() {
        let directive = line.strip_prefix('#')?.replace([' ', '\t'], "");
        if let Some(name) = directive.strip_prefix("include\"") {
            let path = tidied(&file.with_file_name(name.strip_suffix('"')?));
            let header = files.iter().find(|(name, _)| tidied(Path::new(name)) == path)?;
            headers += 1;
            if headers > MOST_HEADERS {
                return None;
            }
            pending.extend(without_guard(lines_of(header)));
            continue;
        } else if directive == "pragmaonce" {
            continue;
        }
        opening += &format!("{line}\n");
        if let Some(name) = directive.strip_prefix("include") {
            if name == STANDARD_HEADER {
                return (open_conditions == 0).then_some(opening);
            } else if !name.starts_with('<') || name.contains(['.', '/']) {
                return None;
            }
        } else if directive.starts_with("if") {
            open_conditions += 1;
        } else if directive == "endif" {
            open_conditions = open_conditions.checked_sub(1)?;
        } else if !directive.starts_with("el") {
            let pragma = directive.strip_prefix("pragma")?;
            PRAGMAS.iter().find(|known| pragma.starts_with(**known))?;
        }
    }
    None
}

/// The lines that hold more than comments, from the last to the first, each with the file's name.
fn lines_of((name, text): &(String, Vec<u8>)) -> Vec<(&Path, String)> {
    let mut joined = String::new();
    for line in String::from_utf8_lossy(text).lines().map(str::trim_end) {
        joined += &line.strip_suffix('\\').map_or(format!("{line}\n"), str::to_owned);
    }
    let mut code = String::new();
    for piece in pieces(&joined, "//") {
        match piece {
            Piece::Comment(_) => code.push(' '),
            Piece::Literal(literal) => code += literal,
            Piece::Other(c) => code.push(c),
        }
    }
    let lines = code.lines().rev().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| (Path::new(name), line.to_owned())).collect()
}

/// What looks like a guard may be a switch of the standard library's.
fn without_guard(mut lines: Vec<(&Path, String)>) -> Vec<(&Path, String)> {
    if let [(_, last), .., (_, second), (_, first)] = &lines[..]
        && let Some(name) = first.strip_prefix("#ifndef ")
        && !name.starts_with("_GLIBCXX")
        && name != "NDEBUG"
        && second.strip_prefix("#define ") == Some(name)
        && last == "#endif"
    {
        lines.truncate(lines.len() - 2);
        lines.remove(0);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_may_be_repeated_is_taken() {
        const PRAGMA: &str = "#pragma GCC optimize(\"O3\")\n";
        const CONDITION: &str = "#ifndef LOCAL\n#pragma GCC target(\"avx2\")\n#endif\n";
        let samples = [
            ("// a comment \\\n#define A\n", Some("")),
            ("/* #define A\n*/\n", Some("")),
            (PRAGMA, Some(PRAGMA)),
            (CONDITION, Some(CONDITION)),
            ("#include <map>\n", Some("#include <map>\n")),
            ("#include \"lib/pragmas.h\"\n", Some(PRAGMA)),
            ("#include \"macros.h\"\n", None),
            ("#include \"missing.h\"\n", None),
            ("#include \"endless.h\"\n", None),
            ("#define _GLIBCXX_DEBUG\n", None),
            ("#pragma pack(1)\n", None),
            ("#if 0\n", None),
            ("int y1;\n", None),
        ];
        for seed in 0..1000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let chosen = [(); 2].map(|()| rng.pick(&samples));
            let last = rng.pick(&["#include <bits/stdc++.h>", "#include \"lib/all.h\""]);
            let files = [
                ("a.cpp", format!("{}{}{last}\nint main() {{}}", chosen[0].0, chosen[1].0)),
                ("lib/pragmas.h", format!("#pragma once\n{PRAGMA}")),
                (
                    "lib/all.h",
                    "#ifndef A\n#define A\n#include <bits/stdc++.h>\nint a;\n#endif".into(),
                ),
                ("macros.h", "#define int long long\n".into()),
                ("endless.h", "#include \"endless.h\"\n".into()),
            ];
            let wanted = chosen[0].1.zip(chosen[1].1);
            let wanted = wanted
                .map(|(first, second)| format!("{first}{second}#include {STANDARD_HEADER}\n"));
            assert_eq!(opening(&files.map(|(name, text)| (name.into(), text.into()))), wanted);
        }
    }
}
