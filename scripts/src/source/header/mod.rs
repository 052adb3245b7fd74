//! The `Key: value` comments at the top of a source file.

pub mod facts;
pub mod preamble;
pub mod terms;
pub mod units;

use std::time::Duration;

use crate::base::text::edit_distance;
use crate::source::header::preamble::{Comment, comments};
use crate::source::header::terms::{Channel, Compare, Protocol};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    pub source: Option<String>,
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub tolerance: Option<f64>,
    pub compare: Option<Compare>,
    pub input: Option<Channel>,
    pub output: Option<Channel>,
    pub protocol: Option<Protocol>,
    /// In `wrong/`: the verdict that the program should get.
    pub expect: Option<String>,
    /// In a generator: the lines of the recipe for `stress/`.
    pub recipe: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Compare,
    InputFile,
    OutputFile,
    Protocol,
    Source,
    Time,
    Memory,
    Tolerance,
    Expect,
    Stress,
}

/// Keys as they read in lower case with everything but letters removed.
const KEYS: [(&str, Key); 25] = [
    ("source", Key::Source),
    ("url", Key::Source),
    ("timelimit", Key::Time),
    ("timelimitpertest", Key::Time),
    ("cputimelimit", Key::Time),
    ("时间限制", Key::Time),
    ("总时间限制", Key::Time),
    ("memorylimit", Key::Memory),
    ("memorylimitpertest", Key::Memory),
    ("memlimit", Key::Memory),
    ("内存限制", Key::Memory),
    ("実行時間制限", Key::Time),
    ("時間制限", Key::Time),
    ("時間限制", Key::Time),
    ("시간제한", Key::Time),
    ("ограничениеповременинатест", Key::Time),
    ("メモリ制限", Key::Memory),
    ("空间限制", Key::Memory),
    ("記憶體限制", Key::Memory),
    ("메모리제한", Key::Memory),
    ("ограничениепопамятинатест", Key::Memory),
    ("运行内存限制", Key::Memory),
    ("tolerance", Key::Tolerance),
    ("expect", Key::Expect),
    ("stress", Key::Stress),
];

/// These may also begin a sentence about the code.
const PROSE_KEYS: [(&str, Key); 4] = [
    ("compare", Key::Compare),
    ("inputfile", Key::InputFile),
    ("outputfile", Key::OutputFile),
    ("protocol", Key::Protocol),
];

/// POJ, HDU, AtCoder and others print one of these on the line of the time limit.
const SECOND_ON_A_LINE: [&str; 5] =
    ["memory limit", "メモリ制限", "内存限制", "空间限制", "메모리 제한"];

impl Header {
    pub fn parse(text: &str) -> Result<Header, String> {
        Header::parse_without(text, &[])
    }

    /// The `overridden` keys are not read, so they may hold anything.
    pub fn parse_without(text: &str, overridden: &[Key]) -> Result<Header, String> {
        let mut header = Header::default();
        for Comment { line, text, is_before_code } in comments(text) {
            let text = units::to_ascii(text);
            let second =
                SECOND_ON_A_LINE.iter().find_map(|key| text.to_ascii_lowercase().find(key));
            let second = second.filter(|&at| {
                split_field(&text[..at]).is_some_and(|(name, _)| key_of(&name) == Some(Key::Time))
            });
            let (first, second) = text.split_at(second.unwrap_or(text.len()));
            for (name, value) in [first, second].into_iter().filter_map(split_field) {
                if key_of(&name).is_some_and(|key| overridden.contains(&key)) {
                    continue;
                }
                let result = if is_before_code {
                    header.set(&name, value)
                } else {
                    header.set_late(&name, value)
                };
                let is_prose = is_before_code
                    && PROSE_KEYS.iter().any(|(key, _)| *key == name)
                    && is_sentence(value);
                if !is_prose {
                    result.map_err(|cause| format!("line {line}: {cause}"))?;
                }
            }
        }
        Ok(header)
    }

    /// Takes a limit from below the code's beginning, if the header itself lacks it. Any other
    /// setting there may be a remark about the code, and could let a wrong output pass.
    fn set_late(&mut self, name: &str, value: &str) -> Result<(), String> {
        let mut tried = self.clone();
        match key_of(name) {
            None | Some(Key::Source | Key::Expect | Key::Stress) => {}
            _ if tried.set(name, value).is_err() || tried == *self => {}
            Some(Key::Time | Key::Memory) => *self = tried,
            _ => {
                return Err(
                    "this setting comes after the code begins. Move it to the top, or reword it"
                        .to_owned(),
                );
            }
        }
        Ok(())
    }

    /// Fills what this header leaves out from the problem's own.
    pub fn or(self, problem: Header) -> Header {
        Header {
            source: self.source.or(problem.source),
            time: self.time.or(problem.time),
            memory: self.memory.or(problem.memory),
            tolerance: self.tolerance.or(problem.tolerance),
            compare: self.compare.or(problem.compare),
            input: self.input.or(problem.input),
            output: self.output.or(problem.output),
            protocol: self.protocol.or(problem.protocol),
            ..self
        }
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let Some(key) = key_of(name) else {
            if let Some(key) = misspelt(name)
                && value.starts_with(|c: char| c.is_ascii_digit())
            {
                return Err(format!("this looks like a misspelt `{key}`"));
            }
            return Ok(());
        };
        match key {
            Key::Time => set_once(&mut self.time, units::time_limit(value)?)?,
            Key::Memory => set_once(&mut self.memory, units::memory_limit(value)?)?,
            Key::Tolerance => set_once(&mut self.tolerance, units::tolerance(value)?)?,
            Key::Compare => set_once(&mut self.compare, Compare::parse(value)?)?,
            Key::InputFile => set_once(&mut self.input, Channel::parse(value)?)?,
            Key::OutputFile => set_once(&mut self.output, Channel::parse(value)?)?,
            Key::Protocol => set_once(&mut self.protocol, Protocol::parse(value)?)?,
            Key::Expect => set_once(&mut self.expect, value.to_uppercase())?,
            Key::Stress => self.recipe.push(value.to_owned()),
            Key::Source if value.is_empty() => {}
            Key::Source => _ = self.source.get_or_insert(value.to_owned()),
        }
        Ok(())
    }
}

/// The first comment before the code, unless that is a setting.
pub fn title_in(text: &str) -> Option<String> {
    // A title comes early, and the rest need not be read.
    let start: String = text.split_inclusive('\n').take(8).collect();
    let first = comments(&start).into_iter().take_while(|it| it.is_before_code);
    let mut lines = first.map(|it| it.text.trim_start_matches(['/', '!', '#', '*']).trim());
    let line = lines.find(|line| !line.is_empty() && !line.starts_with("-*-"))?;
    let is_setting = split_field(line).is_some_and(|(name, _)| key_of(&name).is_some());
    (!is_setting).then(|| line.to_owned())
}

/// If not, it is a setting's value with a slip in it.
fn is_sentence(value: &str) -> bool {
    let words: Vec<String> = value.split_whitespace().map(letters).collect();
    let known = ["lines", "tokens", "exact", "ignore", "kattis", "testlib", "standard"];
    let is_near = |word: &String| known.iter().any(|it| edit_distance(it, word) <= 1);
    words.len() > 4 || (words.len() > 1 && !words.iter().any(is_near))
}

fn set_once<T: PartialEq>(slot: &mut Option<T>, value: T) -> Result<(), String> {
    if slot.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err("this contradicts an earlier line".to_owned());
    }
    *slot = Some(value);
    Ok(())
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// Splits at `:` or `=`. What looks like a limit needs neither, so that it is never passed over.
fn split_field(comment: &str) -> Option<(String, &str)> {
    let ends_name = |c: char| c == ':' || c == '=' || c.is_ascii_digit();
    let (name, rest) = comment.split_at(comment.find(ends_name).unwrap_or(comment.len()));
    let name = letters(name);
    let is_limit = matches!(key_of(&name), Some(Key::Time | Key::Memory))
        || misspelt(&name).is_some()
        || (key_of(&name) == Some(Key::Tolerance) && units::tolerance(rest).is_ok());
    let value = rest.strip_prefix([':', '=']).or(is_limit.then_some(rest))?;
    Some((name, value.trim_matches([' ', '*', '`', '"'])))
}

fn key_of(name: &str) -> Option<Key> {
    KEYS.iter().chain(&PROSE_KEYS).find(|(known, _)| *known == name).map(|&(_, key)| key)
}

/// The limit whose name is within two slips of `name`.
fn misspelt(name: &str) -> Option<&'static str> {
    let spelt = ["Time limit", "Memory limit", "Tolerance"];
    spelt.into_iter().find(|key| (1..=2).contains(&edit_distance(&letters(key), name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_ordinary_typing_gives_the_same_header() {
        for seed in 0..3000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let millis = rng.range(1..=9999);
            let megabytes = rng.range(1..=2048u64);
            let styles = [
                ("", "//! ", ""),
                ("", "//", ""),
                ("", "# ", ""),
                ("/*\n", " * ", "*/\n"),
                ("r\"\"\"", "", "\"\"\"\n"),
            ];
            let (open, prefix, close) = rng.pick(&styles);
            let colon = rng.pick(&[": ", ":", " : ", "：", " = ", " ", ":\t", ":\u{a0}"]);
            let time = rng.pick(&[
                "Time limit",
                "CPU TIME LIMIT",
                "time_limit",
                "time limit per test",
                "时间限制",
            ]);
            let mut lines = [
                format!("{prefix}{time}{colon}{millis}{}\n", rng.pick(&["ms", " MS ", " ms."])),
                format!("{prefix}Memory Limit{colon}{megabytes}{}\n", rng.pick(&["M", " MiB"])),
                format!("{prefix}Time: O(n), well inside the time limit of 1 s\n"),
                "\n".to_owned(),
            ];
            rng.shuffle(&mut lines);
            let before = rng.pick(&[
                "",
                "#![allow(unused)]\n",
                "use std::{\n io,\n};\n",
                "import sys\n",
                "#![allow(\n  unused, // (why\n  dead_code\n)]\n",
                "from a import (\n  b,\n)\n",
                "from a import b, \\\n  c\n",
                "#define F(x) \\\n  (x)\ntypedef long long ll;\n",
                "mod a;\npub use a::*;\n",
            ]);
            let text =
                format!("{before}{open}{}{close}fn main() {{}}\n// Time limit: x", lines.concat());
            let header = Header::parse(&text).unwrap_or_else(|cause| panic!("{cause}\n{text}"));
            assert_eq!(header.time, Some(Duration::from_millis(millis)), "{text}");
            assert_eq!(header.memory, Some(megabytes << 20), "{text}");
            let noise = rng.string("/*#!:\"'\n 1İ：Tm", 30);
            assert_eq!(Header::parse(&noise), Ok(Header::default()));
        }
    }

    #[test]
    fn every_comment_on_a_line_is_read() {
        for text in [
            "/* T */ /* Time limit: 100 ms */",
            "/* T\n*/// Time limit: 100 ms",
            "\"\"\"T\"\"\" # Time limit: 100 ms",
            "#include <a.h> /* Time limit: 100 ms */",
            "#include <a.h> /* T\nTime limit: 100 ms */",
            "use a::b;// Time limit: 100 ms",
            "import sys #Time limit: 100 ms",
            "/* T */ use a::b; /* Time limit: 100 ms */",
        ] {
            assert_eq!(
                Header::parse(text).unwrap().time,
                Some(Duration::from_millis(100)),
                "{text}"
            );
        }
    }

    #[test]
    fn both_limits_may_share_a_line() {
        let hdu =
            "// Time Limit: 6000/3000 MS (Java/Others)  Memory Limit: 65535/32768 K (Java/Others)";
        let header = Header::parse(hdu).unwrap();
        assert_eq!((header.time, header.memory), (Some(Duration::from_secs(3)), Some(32 << 20)));
    }

    #[test]
    fn limits_in_other_languages_and_a_bare_tolerance_are_used() {
        for line in [
            "実行時間制限: 3 sec / メモリ制限: 1024 MB",
            "时间限制：3秒 空间限制：1024MB",
            "시간 제한 3 초 메모리 제한 1024 MB",
        ] {
            let header = Header::parse(&format!("import sys  # {line}\n# Tolerance 1e-6")).unwrap();
            let time = Some(Duration::from_secs(3));
            let memory = Some(1 << 30);
            assert_eq!(header, Header { time, memory, tolerance: Some(1e-6), ..Header::default() });
        }
    }

    #[test]
    fn a_setting_is_honoured_or_is_an_error() {
        for text in
            ["\n// メモリ制限: たくさん", "\n// Compare: tokns", "int a;\n// Tolerance: 1e-3"]
        {
            assert!(Header::parse(text).unwrap_err().starts_with("line 2: "), "{text}");
        }
        let late = Header::parse("const N: u8 = 1;\n// Time limit: 1 s").unwrap();
        assert_eq!(late.time, Some(Duration::from_secs(1)));
        assert_eq!(Header::parse("// Compare: each pair of the values"), Ok(Header::default()));
        assert_eq!(Header::parse("fn main() {}\n// Time limit: tight"), Ok(Header::default()));
    }

    #[test]
    fn a_bad_limit_is_never_the_default() {
        let twice = "// Time limit: 1 s\n// Time limit: 2 s";
        let split = "// time limit per test\n// 2 seconds";
        for text in
            ["//! Time limit: fast", "// Time limt 1 s", "# Memroy limit: 64 MB", split, twice]
        {
            assert!(Header::parse(text).unwrap_err().starts_with("line "), "{text}");
        }
    }
}
