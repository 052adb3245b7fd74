//! Writing what is known of a problem into a new solution's header.

use std::path::Path;
use std::time::Duration;

use crate::base::error::{Context, Result};
use crate::base::{encoding, text};
use crate::source::header::Header;
use crate::source::header::terms::{Channels, Compare};
use crate::source::header::units;
use crate::source::language::{Language, Redirection};
use crate::source::scan::opening::STANDARD_HEADER;

/// What goes into a new solution's header. A limit that is not given stays as in the template.
#[derive(Default)]
pub struct Facts {
    /// With none, the template decides.
    pub language: Option<&'static Language>,
    pub title: String,
    pub url: String,
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub tolerance: Option<f64>,
    pub compare: Compare,
    pub channels: Channels,
    pub is_interactive: bool,
    /// The judge's C++ may have no `<bits/stdc++.h>`.
    pub needs_standard_headers: bool,
}

/// Replaces the template's title and the fields that `facts` gives, and keeps all else.
pub fn with_header(name: &Path, template: &[u8], facts: &Facts) -> Result<Vec<u8>> {
    let template = encoding::normalised(template).cannot("decode", name)?;
    let template = adapted(name, &String::from_utf8_lossy(&template), facts);
    let mark = Language::of(name).map_or("//", |language| language.header_comment);
    let fields = [
        ("Source:", Some(comment_safe(&facts.url))),
        ("Time limit:", facts.time.map(units::show_time_limit)),
        ("Memory limit:", facts.memory.map(units::show_memory_limit)),
        ("Tolerance:", facts.tolerance.map(|tolerance| format!("{tolerance:e}"))),
        ("Compare:", Some(facts.compare.to_string()).filter(|words| !words.is_empty())),
        ("Input file:", facts.channels.input.file().map(str::to_owned)),
        ("Output file:", facts.channels.output.file().map(str::to_owned)),
    ];
    let mut lines: Vec<String> = template.lines().map(str::to_owned).collect();
    let first_line =
        lines.first().is_some_and(|line| line.starts_with("#!/")).then(|| lines.remove(0));
    let has_title = lines.len() > 1 && lines[0].starts_with(mark) && lines[1].trim() == mark;
    // A colon or a digit in the title could otherwise turn it into a field.
    // Python would take "coding:" for the name of the file's encoding.
    let mut title =
        comment_safe(&facts.title).replace("coding:", "coding -").replace("coding=", "coding =");
    if Header::parse(&format!("// {title}")) != Ok(Header::default()) {
        title = format!("Problem titled {}", title.replace([':', '='], " "));
    }
    lines.splice(..if has_title { 2 } else { 0 }, [format!("{mark} {title}"), mark.to_owned()]);
    let mut place = 2;
    for (key, value) in fields {
        let starts_with_key = |line: &String| {
            let bare = line.trim_start_matches(['/', '!', '#', ' ']);
            bare.to_lowercase().starts_with(&key.to_lowercase())
        };
        let existing = lines.iter().position(starts_with_key);
        let line = value.map(|value| format!("{mark} {key} {value}").trim_end().to_owned());
        match (existing, line) {
            (Some(index), Some(line)) => lines[index] = line,
            (None, Some(line)) => lines.insert(place, line),
            (Some(_), None) => {}
            (None, None) => continue,
        }
        place += 1;
    }
    lines.splice(..0, first_line);
    Ok((lines.join("\n") + "\n").into_bytes())
}

/// The template's code, as this problem's judge needs it.
pub fn adapted(name: &Path, template: &str, facts: &Facts) -> String {
    const HEADERS: &str =
        "algorithm cmath cstdio cstdlib cstring iostream map numeric queue set string vector";
    let mut code = template.to_owned();
    if facts.needs_standard_headers {
        let lines: Vec<String> = HEADERS.split(' ').map(|it| format!("#include <{it}>")).collect();
        code = code.replacen(&format!("#include {STANDARD_HEADER}"), &lines.join("\n"), 1);
    }
    match Language::of(name).and_then(|language| language.redirection) {
        Some(redirection) => redirected(&code, redirection, &facts.channels),
        None => with_files(code, &facts.channels),
    }
}

fn redirected(code: &str, redirection: Redirection, channels: &Channels) -> String {
    let mut text = String::new();
    for line in code.split_inclusive('\n') {
        text += line;
        if line.trim().starts_with(redirection.after) && line.trim().ends_with(['{', ':']) {
            for (statement, channel) in
                [(redirection.input, &channels.input), (redirection.output, &channels.output)]
            {
                text.extend(channel.file().map(|name| statement.replace("NAME", name) + "\n"));
            }
        }
    }
    text
}

/// Turns the usual Rust for stdin and stdout to the problem's files, where the template has it.
fn with_files(mut code: String, channels: &Channels) -> String {
    const STDOUT: &str =
        "    let stdout = io::stdout();\n    let mut out = BufWriter::new(stdout.lock());";
    if let Some(name) = channels.input.file() {
        let file = format!("std::fs::File::open({name:?}).unwrap().read_to_string(");
        code = code.replace(" io::stdin().read_to_string(", &format!(" {file}"));
    }
    if let Some(name) = channels.output.file() {
        let file = format!("std::fs::File::create({name:?}).unwrap()");
        code = code.replace(STDOUT, &format!("    let mut out = BufWriter::new({file});"));
    }
    if !code.contains(" io::") && !code.contains("(io::") && *channels != Channels::default() {
        code = code.replace("use std::io::{self, ", "use std::io::{");
    }
    code
}

/// One line of printable ASCII. In C a final backslash, or its trigraph, would swallow the next.
pub fn comment_safe(text: &str) -> String {
    let text = units::to_ascii(text).replace("??/", " ");
    let words = text.split(|c: char| !c.is_ascii_graphic() || c == '\\');
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<&str>>().join(" ");
    text::clip(&line, 300)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEMPLATE: &str = include_str!("../../../../template/main.rs");

    #[test]
    fn no_title_or_url_leaves_its_comment_or_changes_a_limit() {
        let pieces =
            ["Time limit", "Memory Limit", ": ", "9", " s", "\n", "\r", "*/", "\\", "棋", "="];
        for seed in 0..2000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let mut noise = || (0..5).map(|_| rng.pick(&pieces)).collect::<String>();
            let time = Some(Duration::from_millis(1500));
            let facts = Facts { title: noise(), url: noise(), time, ..Facts::default() };
            let filled = with_header(Path::new("main.rs"), TEMPLATE.as_bytes(), &facts).unwrap();
            let filled = String::from_utf8(filled).unwrap();
            assert!(filled.is_ascii());
            assert!(filled.lines().take(5).all(|line| line.starts_with("//!")));
            assert!(filled.lines().skip(5).eq(TEMPLATE.lines().skip(5)), "{filled}");
            let header = Header::parse(&filled).unwrap_or_else(|cause| panic!("{cause}\n{filled}"));
            assert_eq!((header.time, header.memory), (time, Some(256 << 20)), "{filled}");
        }
    }
}
