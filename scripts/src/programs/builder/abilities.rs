//! Which of our own flags a C or C++ compiler takes. It is learnt once for each compiler.

use std::ffi::OsString;
use std::time::Duration;

use super::Builder;
use crate::base::error::{Error, Result};
use crate::base::hash;
use crate::base::os::Launch;
use crate::programs::tool::{self, Tool};
use crate::source::language::{Language, PROGRAM};

/// Flags that a compiler may lack, by how they start. Each has what to try in its place, best first.
const FALLBACKS: [(&str, &[&str]); 10] = [
    ("-std=gnu++2a", &["-std=gnu++1z", "-std=gnu++1y", "-std=gnu++0x"]),
    ("-ffp-contract", &[]),
    ("-Og", &["-O1"]),
    ("-fdebug-prefix-map", &[]),
    ("-fsanitize=address,undefined", &["-fsanitize=undefined", TRAPS]),
    ("-fsanitize=address,", &["-fsanitize=signed-integer-overflow,shift-exponent,bounds,return"]),
    ("-fsanitize=undefined", &[]),
    ("-fsanitize-undefined", &[]),
    ("-fno-sanitize-recover", &[]),
    ("-ftrivial-auto-var-init", &[]),
];
/// These checks need no library.
const TRAPS: &str = "-fsanitize=undefined -fsanitize-undefined-trap-on-error";
const LEAST_PROGRAM: &str = "#include <errno.h>
int main(int count, char **words) { return count * count - 1 + !words; }
";

fn fallbacks_of(word: &OsString) -> Option<&'static [&'static str]> {
    let word = word.to_str()?.replace("-fsanitize-recover", "-fno-sanitize-recover");
    FALLBACKS.iter().find(|(start, _)| word.starts_with(start)).map(|(_, others)| *others)
}

impl Builder {
    /// Our `arguments`, with the best that the compiler has for each flag that it lacks.
    pub fn as_supported(
        &self,
        language: &Language,
        tool: &Tool,
        arguments: Vec<OsString>,
    ) -> Result<Vec<OsString>> {
        let doubtful: Vec<&OsString> =
            arguments.iter().filter(|it| fallbacks_of(it).is_some()).collect();
        if !language.has_headers() || doubtful.is_empty() {
            return Ok(arguments);
        }
        // The folder in a flag does not change whether it is known.
        let names = doubtful.iter().filter_map(|it| it.to_str()?.split("{folder}").next());
        let key = hash::digest(names.chain([language.name, &tool.identity]));
        let learnt = self.cache.text(key, || self.learn(language, tool, &doubtful))?;
        let mut choices = learnt.lines();
        let mut supported = Vec::new();
        for word in arguments {
            match fallbacks_of(&word).and_then(|_| choices.next()) {
                Some("=") | None => supported.push(word),
                Some(others) => supported.extend(others.split_whitespace().map(OsString::from)),
            }
        }
        Ok(supported)
    }

    /// A line for each flag: `=` if it works, or else the words that take its place.
    fn learn(&self, language: &Language, tool: &Tool, flags: &[&OsString]) -> Result<String> {
        let all: Vec<OsString> = flags.iter().map(|&flag| flag.clone()).collect();
        // A compiler that can build nothing here is left to say why.
        if self.can_run(language, tool, &all)? || !self.can_run(language, tool, &[])? {
            return Ok(String::new());
        }
        let mut taken: Vec<OsString> = Vec::new();
        let mut lines = String::new();
        for flag in all {
            let mut choices = vec![("=", vec![flag.clone()])];
            for other in fallbacks_of(&flag).unwrap_or_default() {
                choices.push((other, other.split(' ').map(OsString::from).collect()));
            }
            for (line, words) in choices {
                if self.can_run(language, tool, &[&taken[..], &words].concat())? {
                    taken.extend(words);
                    lines += line;
                    break;
                }
            }
            lines.push('\n');
        }
        Ok(lines)
    }

    /// Whether the least program builds and runs with these flags.
    pub(super) fn can_run(
        &self,
        language: &Language,
        tool: &Tool,
        flags: &[OsString],
    ) -> Result<bool> {
        let name = format!("least.{}", language.extensions[0]);
        let words = [&name, "-o", PROGRAM].map(OsString::from);
        let sources = vec![(name, LEAST_PROGRAM.into())];
        let Ok(folder) = self.compile(tool, &sources, &[flags, &words].concat())? else {
            return Ok(false);
        };
        let mut launch = Launch::executable(&folder.join(PROGRAM));
        launch.environment.push(("ASAN_OPTIONS", "detect_leaks=0".into()));
        match tool::launch_in(&folder, launch, &[""; 0], Duration::from_secs(10), &self.cancel) {
            Err(Error::Failed(_)) => Ok(false),
            ran => Ok(ran?.0.succeeded()),
        }
    }
}
