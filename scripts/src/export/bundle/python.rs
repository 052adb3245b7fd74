//! One Python file from a solution and its modules, which keep their own names and variables.

use super::MARK;
use crate::source::gather::python::statements;
use crate::source::submission::Submission;

const IMPORTER: &str = include_str!("importer.py");

pub fn join(submission: &Submission) -> String {
    let text = String::from_utf8_lossy(&submission.text);
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    // The header stays at the top, and Python lets nothing come before these imports.
    let comments = lines.iter().take_while(|line| line.starts_with('#')).count();
    let all = statements(&text);
    let future = all.iter().rfind(|it| it.words.split_whitespace().nth(1) == Some("__future__"));
    let (before, after) =
        lines.split_at(future.map_or(comments, |it| it.line + 1).min(lines.len()));
    let mut bundle = before.concat() + IMPORTER + "\n\n_bundle({\n";
    for file in &submission.source_files.found {
        let parts: Vec<_> = file.path.iter().map(|part| part.to_string_lossy()).collect();
        let source = String::from_utf8_lossy(&file.bytes);
        let escaped = source.replace('\\', r"\\").replace("'''", r"\'\'\'");
        bundle += &format!("'{}': '''\\\n{}\n''',\n", parts.join("/"), escaped.trim_end());
    }
    format!("{bundle}}})\n\n{}\n# {MARK}\n", after.concat().trim_end())
}
