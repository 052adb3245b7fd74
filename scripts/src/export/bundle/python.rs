//! One Python file from a solution and its modules, which keep their own names and variables.

use super::MARK;
use crate::source::gather::python::statements;
use crate::source::submission::Submission;

const IMPORTER: &str = include_str!("importer.py");

pub fn join(submission: &Submission) -> Vec<u8> {
    let (before, after) = submission.text.split_at(end_of_opening(&submission.text));
    let mut modules = format!("\n{IMPORTER}\n\n_bundle({{\n");
    for file in &submission.source_files.found {
        let parts: Vec<_> = file.path.iter().map(|part| part.to_string_lossy()).collect();
        let literal = literal_of(&file.bytes, is_utf8(&submission.text));
        modules += &format!("'{}': {literal},\n", parts.join("/"));
    }
    modules += "})\n\n";
    let after = after.strip_prefix(b";").map_or(after, <[u8]>::trim_ascii_start).trim_ascii_end();
    [before, modules.as_bytes(), after, format!("\n# {MARK}\n").as_bytes()].concat()
}

/// The header stays at the top, and Python lets nothing come before an import from `__future__`.
fn end_of_opening(source: &[u8]) -> usize {
    let lines: Vec<&[u8]> = source.split_inclusive(|&byte| byte == b'\n').collect();
    let length_of = |count: usize| lines.iter().take(count).map(|line| line.len()).sum();
    let all = statements(&String::from_utf8_lossy(source));
    let is_future = |words: &str| words.split_whitespace().nth(1) == Some("__future__");
    let Some(last) = all.iter().rposition(|it| is_future(&it.words)) else {
        return length_of(lines.iter().take_while(|line| line.starts_with(b"#")).count());
    };
    let line = all[last].line;
    // Other statements may share its line.
    let earlier = all[..last].iter().filter(|it| it.line == line).count();
    let code = lines[line].split(|&byte| byte == b'#').next().unwrap_or_default();
    let mut semicolons = (0..code.len()).filter(|&place| code[place] == b';');
    semicolons.nth(earlier).map_or(length_of(line + 1), |place| length_of(line) + place)
}

/// Whether Python reads it so: its first two lines may name another encoding.
fn is_utf8(source: &[u8]) -> bool {
    let names_another =
        |line: &str| line.contains("coding") && !line.to_lowercase().contains("utf");
    str::from_utf8(source).is_ok_and(|text| !text.lines().take(2).any(names_another))
}

/// Text where that is safe, since it is shorter. Python reads bytes as it reads a file.
fn literal_of(source: &[u8], takes_utf8: bool) -> String {
    let is_text = source.is_ascii() || (takes_utf8 && is_utf8(source));
    let mut escaped = Vec::new();
    for &byte in source.trim_ascii_end() {
        match byte {
            b'\\' => escaped.extend(br"\\"),
            0x80.. if !is_text => escaped.extend(format!("\\x{byte:02x}").bytes()),
            _ => escaped.push(byte),
        }
    }
    let escaped = String::from_utf8_lossy(&escaped).replace("'''", r"\'\'\'");
    format!("{}'''\\\n{escaped}\n'''", if is_text { "" } else { "b" })
}
