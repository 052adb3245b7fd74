//! How a program ended, in terms that do not depend on the system.

use std::fmt::{self, Display};
use std::process::ExitStatus;

/// Each text is the system's name for it, with what that means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(i32),
    /// A bad memory access. On Unix a full stack causes one too.
    MemoryFault(&'static str),
    /// Only Windows tells it from a memory fault.
    StackOverflow,
    Crashed(&'static str),
    /// It was ended from outside.
    Killed(&'static str),
    /// Windows failed to set it up, which can happen by chance, and none of it ran.
    NotStarted,
    Other(ExitStatus),
}

impl Ending {
    pub const SUCCESS: Ending = Ending::Exited(0);

    pub fn is_memory_fault(self) -> bool {
        matches!(self, Ending::MemoryFault(_))
    }
}

impl Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Ending::Exited(code) => write!(out, "exit code {code}"),
            Ending::StackOverflow => out.write_str("stack overflow"),
            Ending::MemoryFault(words) | Ending::Crashed(words) | Ending::Killed(words) => {
                out.write_str(words)
            }
            Ending::NotStarted => {
                out.write_str("Windows could not start it (0xC0000142): a DLL failed to load")
            }
            Ending::Other(status) => write!(out, "ended by {status}"),
        }
    }
}

/// Whether a compiler that failed was let down by the machine, and not by its source.
pub fn blames_the_machine(ending: Ending, complaint: &str) -> bool {
    const SHORTAGES: [&str; 14] = [
        "No space left on device",
        "not enough space on the disk",
        "Disk quota exceeded",
        "File too large",
        "File size limit exceeded",
        "Too many open files",
        "Cannot allocate memory",
        "Resource temporarily unavailable",
        "Input/output error",
        "Read-only file system",
        "Killed signal terminated program",
        "terminated with signal",
        "failed: signal: ",
        "failed: exit code: 0xc0000142",
    ];
    // A line that quotes the source may hold any words.
    let mut own_lines = complaint.lines().filter(|line| !line.contains(" | "));
    matches!(ending, Ending::Killed(_))
        || own_lines.any(|line| SHORTAGES.iter().any(|words| line.contains(words)))
}

impl Default for Ending {
    fn default() -> Ending {
        Ending::SUCCESS
    }
}
