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
    /// What a check of `--debug` caught in C or C++, in its own words, and in which of the user's lines.
    Caught {
        what: String,
        place: Option<String>,
    },
    Crashed {
        ending: Ending,
        last_stderr_line: Option<String>,
        /// The line of the source, or the exception, that its last words name.
        place: Option<String>,
    },
    Differs(Box<Difference>),
    Rejected(Objection),
    OutOfRange(Stray),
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
            | Cause::Crashed { .. } => Verdict::RuntimeError,
            Cause::Differs(it) if it.is_layout_only() => Verdict::Presentation,
            Cause::Rejected(it) if it.layout_only => Verdict::Presentation,
            Cause::Differs(_) | Cause::Rejected(_) | Cause::OutOfRange(_) => Verdict::WrongAnswer,
        }
    }
}

pub const SANITISER: &str = "ERROR: AddressSanitizer: ";

/// Reads the report of the address or the undefined-behaviour sanitiser.
pub fn caught_in(stderr: &str) -> Option<Cause> {
    if let Some((place, what)) =
        stderr.lines().find_map(|line| line.split_once(": runtime error: "))
    {
        return Some(Cause::Caught { what: what.into(), place: Some(place.into()) });
    }
    let (before, report) = stderr.split_once(SANITISER)?;
    let assertion = before.rsplit_once(": Assertion ").and_then(|(_, rest)| rest.lines().next());
    let what = match assertion {
        Some(assertion) => format!("assertion {assertion}"),
        None => report.split([' ', '\n']).next()?.to_owned(),
    };
    let frames = report.lines().filter(|line| line.trim_start().starts_with('#'));
    let mut places =
        frames.filter_map(|frame| Some(frame.rsplit(' ').next()?.trim_start_matches("./")));
    let place = places.find(|place| is_users(place));
    Some(Cause::Caught { what, place: place.map(str::to_owned) })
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
    ExportHeap,
    ExportStack,
    ExportSpeed,
    ExportWordSize,
    ExportDiffers,
}
