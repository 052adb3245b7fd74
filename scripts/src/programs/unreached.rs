//! The lines of a solution that none of its traced runs has reached.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;
use std::time::Duration;

use super::builder::arguments;
use super::trace::{Place, Trace};
use super::{Program, tool};
use crate::base::cancel::Cancel;
use crate::source::language::Tracing;
use crate::source::submission::Submission;

const CALLBACK: &str = "__sanitizer_cov_trace_pc";
/// A block is known by the address after its call, which is at most this many bytes long.
const LONGEST_CALL: Place = 8;
/// How far the last function is taken to go on, after its last block that ran.
const TAIL_BYTES: Place = 16 << 10;
const LISTING_TIME: Duration = Duration::from_secs(5);

/// What many traces say together.
#[derive(Default)]
pub struct Coverage {
    pub traces: u64,
    blocks: BTreeSet<Place>,
    idle_lines: BTreeSet<i64>,
}

impl Coverage {
    pub fn add(&mut self, trace: &Trace) {
        self.traces += 1;
        self.blocks.extend(trace.blocks.iter().map(|(place, _)| place));
        self.idle_lines.extend(&trace.idle_lines);
    }

    /// Functions that were never called are left out. Nothing, if the lines cannot be found.
    pub fn unreached(
        &self,
        traced: &Program,
        submission: &Submission,
        cancel: &Cancel,
    ) -> Option<Vec<usize>> {
        let language = submission.language?;
        let mut lines = match language.tracing {
            Tracing::Rewritten if self.traces > 0 => {
                self.idle_lines.difference(&self.blocks).map(|&line| line as usize).collect()
            }
            _ => {
                let (file, _) = arguments::names(submission, language);
                self.idle_in(&self.listing_of(traced, cancel)?, &file)?
            }
        };
        // A closing brace may have code that runs only for an exception.
        let text = String::from_utf8_lossy(&submission.text);
        let texts: Vec<&str> = text.lines().collect();
        let says_something = |text: &&str| text.replace("else", "").contains(char::is_alphanumeric);
        lines.retain(|line| texts.get(line.wrapping_sub(1)).is_some_and(says_something));
        Some(lines)
    }

    /// The program's instructions, each with its line, as objdump prints them.
    fn listing_of(&self, traced: &Program, cancel: &Cancel) -> Option<String> {
        let objdump = tool::on_path(Path::new("objdump"))?;
        let start = format!("--start-address={}", self.blocks.first()?);
        let stop = format!("--stop-address={}", self.blocks.last()? + TAIL_BYTES);
        let program = traced.launch.command[0].to_str()?;
        let words = ["-d", "-l", "--inlines", "--no-show-raw-insn", &start, &stop, program];
        let folder = traced.launch.built_in.as_ref()?;
        let (_, runner) = tool::run_in(folder, &objdump, &words, LISTING_TIME, cancel).ok()?;
        Some(String::from_utf8_lossy(&runner.stdout.bytes().ok()?).into_owned())
    }

    /// An instruction has run if the nearest call of the callback before it has.
    fn idle_in(&self, listing: &str, file: &str) -> Option<Vec<usize>> {
        // By line and function: whether any of its instructions has run.
        let mut lines: BTreeMap<(usize, &str), bool> = BTreeMap::new();
        let mut function = "";
        let mut own_line: Option<usize> = None;
        let mut callers: Vec<(usize, &str)> = Vec::new();
        // The listing begins in a block that has run.
        let mut has_run = Some(true);
        for text in listing.lines() {
            let instruction = text.trim_start().split_once(":\t");
            if let Some((address, instruction)) = instruction {
                if instruction.contains(CALLBACK) {
                    let call = Place::from_str_radix(address, 16).ok()?;
                    has_run = Some(self.blocks.range(call + 1..=call + LONGEST_CALL).count() > 0);
                }
                for key in callers.drain(..).chain(own_line.map(|line| (line, function))) {
                    if let Some(has_run) = has_run {
                        *lines.entry(key).or_default() |= has_run;
                    }
                }
            } else if let Some(caller) = text.strip_prefix("inlined by ") {
                let (place, name) = caller.rsplit_once(" (")?;
                callers.extend(line_in(place, file).map(|line| (line, name.trim_end_matches(')'))));
            } else if let Some(name) = text.strip_suffix("():") {
                function = name;
            } else if text.ends_with(">:") {
                has_run = lines.is_empty().then_some(true);
                own_line = None;
            } else if !text.is_empty() {
                own_line = line_in(text, file);
            }
        }
        let mut reached: HashSet<usize> = HashSet::new();
        let mut called: HashSet<&str> = HashSet::new();
        for ((line, function), _) in lines.iter().filter(|(_, has_run)| **has_run) {
            reached.insert(*line);
            called.insert(function);
        }
        let mut idle = Vec::new();
        for (line, function) in lines.into_keys() {
            if called.contains(function) && !reached.contains(&line) && idle.last() != Some(&line) {
                idle.push(line);
            }
        }
        (!called.is_empty()).then_some(idle)
    }
}

/// The 7 of `folder/file:7 (discriminator 2)`.
fn line_in(place: &str, file: &str) -> Option<usize> {
    let (path, line) = place.rsplit_once(':')?;
    Path::new(path).ends_with(file).then(|| line.split(' ').next()?.parse().ok())?
}
