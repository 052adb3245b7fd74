//! Why a run failed, and what may help, as data. `report` puts these into words.

use std::mem::discriminant;
use std::path::PathBuf;
use std::time::Duration;

use crate::base::os::Ending;
use crate::judging::compare::output_range::Stray;
use crate::judging::compare::{Comparison, Difference};
use crate::judging::verdict::Verdict;
use crate::programs::helper::Objection;
use crate::source::header::terms::{Channels, Protocol};

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    FloodedStdout,
    FloodedStderrOrFile,
    /// It was stopped for time while printing far more than the answer.
    Runaway,
    StackOverflow,
    OverMemory {
        limit: u64,
    },
    AllocationRefused {
        limit: u64,
    },
    OverTime {
        limit: Duration,
    },
    /// It reached the wall-clock backstop.
    Stalled {
        waited: Duration,
    },
    /// The same, while it was waiting for a core.
    Starved {
        waited: Duration,
        cpu: Duration,
    },
    Panicked(Panic),
    /// What a check caught in C or C++, in its own words, and in which of the user's lines.
    Caught {
        what: String,
        place: Option<String>,
    },
    /// Its output changes with what lies in memory that it has not set.
    UnsetMemory,
    Crashed {
        ending: Ending,
        last_stderr_line: Option<String>,
        /// The line of the source, or the exception, that its last words name.
        place: Option<String>,
    },
    Differs(Box<Difference>),
    Rejected(Objection),
    OutOfRange(Stray),
    /// The same, for a range that was learnt from the brute's answers.
    UnlikeAnswers(Stray),
}

impl Cause {
    /// Whether the two may be one bug: for a crash, it is the same signal or the same line.
    pub fn is_like(&self, other: &Cause) -> bool {
        match (self, other) {
            (Cause::Panicked(own), Cause::Panicked(other)) => own.line() == other.line(),
            (Cause::Caught { place: own, .. }, Cause::Caught { place: other, .. }) => own == other,
            (
                Cause::Crashed { ending, place, .. },
                Cause::Crashed { ending: other, place: there, .. },
            ) => ending == other && place == there,
            _ if self.verdict() == Verdict::RuntimeError => {
                discriminant(self) == discriminant(other)
            }
            _ => self.verdict() == other.verdict(),
        }
    }

    /// Whether a check of the program's own, or of a checked build, has stopped it.
    pub fn is_failed_check(&self) -> bool {
        matches!(self, Cause::Panicked(_) | Cause::Caught { .. })
    }

    /// Whether it would be no failure if the answer were another.
    pub fn rests_on_the_answer(&self) -> bool {
        matches!(self, Cause::Differs(_) | Cause::Rejected(_) | Cause::Runaway)
    }

    /// Whether only a build with checks shows it.
    pub fn needs_checks(&self) -> bool {
        match self {
            Cause::Panicked(panic) => panic.is_overflow(),
            other => matches!(other, Cause::Caught { .. } | Cause::UnsetMemory),
        }
    }

    /// The operator, if this is an overflow that a program may mean, as a hash does.
    pub fn wrapped_operator(&self) -> Option<char> {
        match self {
            Cause::Panicked(panic) if panic.is_overflow() => {
                let verbs =
                    [(" add ", '+'), (" subtract ", '-'), (" multiply ", '*'), (" negate ", '-')];
                verbs.into_iter().find(|(verb, _)| panic.message.contains(verb)).map(|it| it.1)
            }
            Cause::Caught { what, .. } if what.starts_with("negation of ") => Some('-'),
            Cause::Caught { what, .. } => {
                what.strip_prefix("signed integer overflow: ")?.split(' ').nth(1)?.parse().ok()
            }
            _ => None,
        }
    }

    /// Where a check has stopped it.
    pub fn place(&self) -> Option<Place> {
        match self {
            Cause::Panicked(panic) => Place::parse(panic.line()),
            Cause::Caught { place, .. } => Place::parse(place.as_ref()?),
            _ => None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Cause::FloodedStdout | Cause::FloodedStderrOrFile | Cause::Runaway => {
                Verdict::OutputLimit
            }
            Cause::OverMemory { .. } | Cause::AllocationRefused { .. } => Verdict::MemoryLimit,
            Cause::OverTime { .. } | Cause::Stalled { .. } | Cause::Starved { .. } => {
                Verdict::TimeLimit
            }
            Cause::StackOverflow
            | Cause::Panicked(_)
            | Cause::Caught { .. }
            | Cause::UnsetMemory
            | Cause::Crashed { .. } => Verdict::RuntimeError,
            Cause::Differs(it) if it.is_layout_only() => Verdict::Presentation,
            Cause::Rejected(it) if it.layout_only => Verdict::Presentation,
            Cause::Differs(_)
            | Cause::Rejected(_)
            | Cause::OutOfRange(_)
            | Cause::UnlikeAnswers(_) => Verdict::WrongAnswer,
        }
    }
}

pub const SANITISER: &str = "ERROR: AddressSanitizer: ";

/// A place in a source, as compilers write it.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: String,
    pub line: usize,
    /// It is 0 if it is not known.
    pub column: usize,
}

impl Place {
    fn parse(text: &str) -> Option<Place> {
        let (rest, last) = text.trim_end_matches(':').rsplit_once(':')?;
        let last: usize = last.parse().ok()?;
        if let Some((file, line)) = rest.rsplit_once(':')
            && let Ok(line) = line.parse()
        {
            return Some(Place { file: file.into(), line, column: last });
        }
        Some(Place { file: rest.into(), line: last, column: 0 })
    }
}

/// Reads each report of the undefined-behaviour sanitiser, and then that of the address sanitiser.
pub fn caught_in(stderr: &str) -> Vec<Cause> {
    let mut causes = Vec::new();
    let mut lines = stderr.lines();
    while let Some(line) = lines.next() {
        let Some((place, what)) = line.split_once(": runtime error: ") else { continue };
        let frames = lines.clone().take_while(|line| line.trim_start().starts_with('#'));
        let own = if is_users(place) { None } else { users_frame(frames) };
        causes.push(Cause::Caught { what: what.into(), place: own.or(Some(place.into())) });
    }
    if let Some((before, report)) = stderr.split_once(SANITISER) {
        let assertion =
            before.rsplit_once(": Assertion ").and_then(|(_, rest)| rest.lines().next());
        let what = match assertion {
            Some(assertion) => format!("assertion {assertion}"),
            None => report.split([' ', '\n']).next().unwrap_or_default().to_owned(),
        };
        causes.push(Cause::Caught { what, place: users_frame(report.lines()) });
    }
    causes
}

fn users_frame<'a>(lines: impl Iterator<Item = &'a str>) -> Option<String> {
    let frames = lines.filter(|line| line.trim_start().starts_with('#'));
    let mut places =
        frames.filter_map(|frame| Some(frame.rsplit(' ').next()?.trim_start_matches("./")));
    places.find(|place| is_users(place)).map(str::to_owned)
}

/// Where Python, Java or C says that it stopped, or what C++ threw.
pub fn place_in(stderr: &str) -> Option<String> {
    let lines = || stderr.lines().map(str::trim);
    let in_python = lines().rfind(|line| line.starts_with("File \""));
    let in_java = lines().find(|line| line.starts_with("at ") && !line.starts_with("at java."));
    let assertion = lines().find_map(|line| line.split_once(": Assertion")).map(|parts| parts.0);
    let thrown = lines().find(|line| line.starts_with("terminate called"));
    in_python.or(in_java).or(assertion).or(thrown).map(str::to_owned)
}

/// The user's files are named from the build's folder. So are the C library's, from its own, but
/// those are sources in a subfolder, where the user has only headers.
fn is_users(place: &str) -> bool {
    let Some((file, _)) = place.split_once(':') else { return false };
    let is_source = file.ends_with(".c") || file.ends_with(".S");
    !(file.starts_with('/') || file.starts_with("../") || (file.contains('/') && is_source))
}

/// A Rust program's panic, in the program's own words.
#[derive(Clone, Debug, PartialEq)]
pub struct Panic {
    /// Such as `main.rs:7:5:`. Old compilers put the message here too.
    pub place: String,
    pub message: String,
}

impl Panic {
    pub fn find_in(stderr: &str) -> Option<Panic> {
        let mut lines = stderr.split_once("panicked at ")?.1.lines();
        let place = lines.next()?;
        let message = if place.ends_with(':') { lines.next().unwrap_or_default() } else { "" };
        Some(Panic { place: place.into(), message: message.into() })
    }

    /// Its place alone, whichever compiler it came from.
    fn line(&self) -> &str {
        self.place.rsplit("', ").next().unwrap_or_default()
    }

    pub fn is_overflow(&self) -> bool {
        self.message.ends_with("with overflow")
    }
}

/// A piece of a case, or of what happened on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Input,
    Answer,
    Output,
    Stderr,
    Exchange,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    Empty(Part),
    /// A character that only looks like ASCII.
    Lookalike {
        part: Part,
        line: u64,
        found: char,
    },
    Deadlock,
    NoOutputFile(Channels),
    /// The program names these files, and its header does not.
    UnnamedFiles(Channels),
    /// The cases lie in a package whose settings were not read.
    Package {
        settings: PathBuf,
        protocol: Protocol,
    },
    /// The output would pass under the second comparison, which differs least from the first.
    Looser(Comparison, Comparison),
    /// It passes this very input at other times.
    Flaky {
        failures: u64,
        runs: u64,
    },
    /// The system allows less stack than the memory limit does.
    SmallStack {
        bytes: u64,
    },
    /// What the same run does with overflow checks on.
    Overflow(Panic),
    /// What a checked build says of the same run.
    Checked(Box<Cause>),
    /// Many cases, each as large as the shape allows, were too much.
    SumOfSizes,
    /// CPython is too slow on a large input.
    TryPyPy,
    /// Only these of an input's test cases are shown. They count from 1.
    PartOfMany {
        first: usize,
        last: usize,
        count: usize,
    },
    ExportHeap,
    ExportStack,
    ExportSpeed,
    ExportDiffers,
}
