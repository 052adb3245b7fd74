//! The limits, and the fault that a finished run shows before its output is read.

use std::time::Duration;

use crate::base::os::{Caps, Ending, Run};
use crate::judging::verdict::cause::{self, Cause, Panic};
use crate::programs::Program;
use crate::source::language::Overhead;

pub const OUTPUT_LIMIT: u64 = 64 << 20;
/// Room above the memory limit, so that endless recursion ends as a stack overflow every time.
const MEMORY_SLACK: u64 = 16 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    pub stack: u64,
}

impl Limits {
    pub const DEFAULT: Limits = Limits::new(Duration::from_secs(2), 256 << 20);

    /// The stack may take all of the memory.
    pub const fn new(time: Duration, memory: u64) -> Limits {
        Limits { time, memory, stack: memory }
    }

    /// With room for what a virtual machine or a sanitiser takes for itself.
    pub fn for_program(self, program: &Program) -> Limits {
        let Overhead { time, memory_factor, memory } = program.overhead;
        Limits { time: self.time + time, memory: self.memory * memory_factor + memory, ..self }
    }

    /// The backstop for a program that sleeps or blocks.
    pub fn wall(self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }

    /// A run may go on past its limit, which shows by how much it is too slow.
    pub fn caps(self) -> Caps {
        Caps {
            cpu: self.time * 3 / 2 + Duration::from_millis(10),
            wall: Some(self.wall()),
            resident_bytes: self.memory + MEMORY_SLACK,
            stack_bytes: self.stack,
            file_bytes: OUTPUT_LIMIT + 1,
        }
    }

    /// The broken limit or the crash, if any. `answer_bytes` is the size of the one right output.
    pub fn fault_in(self, run: &Run, stderr: &str, answer_bytes: Option<u64>) -> Option<Cause> {
        let usage = run.usage;
        let crashed = !run.succeeded();
        let too_slow = usage.cpu > self.time;
        let said = |phrases: &[&str]| crashed && phrases.iter().any(|words| stderr.contains(words));
        let overflowed = run.ending == Ending::StackOverflow
            || said(&["has overflowed its stack", "java.lang.StackOverflowError"]);
        // Short unbuffered writes run out of time long before they reach the output limit.
        let runaway = answer_bytes.is_some_and(|bytes| run.stdout_bytes > 2 * bytes + (128 << 10));
        Some(if run.flooded && run.stdout_bytes > OUTPUT_LIMIT {
            Cause::FloodedStdout
        } else if run.flooded {
            Cause::FloodedStderrOrFile
        } else if run.timed_out && too_slow && runaway {
            Cause::Runaway
        } else if !too_slow && overflowed {
            Cause::StackOverflow
        } else if usage.peak_bytes > self.memory {
            Cause::OverMemory { limit: self.memory }
        } else if too_slow {
            Cause::OverTime { limit: self.time }
        } else if run.starved {
            Cause::Starved { waited: usage.wall, cpu: usage.cpu }
        } else if run.timed_out {
            Cause::Stalled { waited: usage.wall }
        } else if said(&[
            "memory allocation of ",
            "std::bad_alloc",
            "\nMemoryError",
            "java.lang.OutOfMemoryError",
        ]) {
            Cause::AllocationRefused { limit: self.memory }
        } else if crashed {
            crash(run.ending, stderr)
        } else {
            return None;
        })
    }

    /// Whether other work on the machine might be what pushed the run over its time.
    pub fn is_near_miss(self, run: &Run) -> bool {
        let starved = run.usage.cpu > run.usage.wall / 100 && run.usage.cpu < self.caps().cpu;
        let by_wall_clock = run.usage.wall >= self.wall();
        let only_just = self.time..self.caps().cpu * 9 / 10;
        match run.timed_out {
            true => run.starved || by_wall_clock && starved || only_just.contains(&run.usage.cpu),
            false => run.usage.cpu > self.time,
        }
    }
}

fn crash(ending: Ending, stderr: &str) -> Cause {
    if let Some(panic) = Panic::find_in(stderr) {
        return Cause::Panicked(panic);
    }
    if let Some(caught) = cause::caught_in(stderr).into_iter().next() {
        return caught;
    }
    // A program that the system ended had no chance to explain itself. Java ends with its frames.
    let last_line = stderr.lines().rfind(|line| !line.starts_with('\t'));
    let last_line = if matches!(ending, Ending::Exited(_)) { last_line } else { None };
    let last_stderr_line = last_line.map(|line| line.trim().to_owned());
    Cause::Crashed { ending, last_stderr_line, place: cause::place_in(stderr) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::os::Usage;

    #[test]
    fn limits_are_inclusive_and_outrank_a_crash() {
        let limits = Limits::new(Duration::from_secs(1), 64 << 20);
        let verdict = |millis, peak_bytes, status| {
            let usage =
                Usage { cpu: Duration::from_millis(millis), peak_bytes, ..Usage::default() };
            let run = Run { ending: Ending::Exited(status), usage, ..Run::default() };
            let code = limits.fault_in(&run, "", None).map(|cause| cause.verdict().code());
            (code, limits.is_near_miss(&run))
        };
        assert_eq!(verdict(1000, 64 << 20, 0), (None, false));
        assert_eq!(verdict(1001, 0, 1), (Some("TLE"), true));
        assert_eq!(verdict(0, (64 << 20) + 1, 1), (Some("MLE"), false));
        assert_eq!(verdict(0, 0, 1), (Some("RE"), false));
    }

    const LIMITS: Limits = Limits::new(Duration::from_secs(1), 64 << 20);

    fn stopped_after(cpu: u64, wall: u64) -> Run {
        let [cpu, wall] = [cpu, wall].map(Duration::from_millis);
        Run { timed_out: true, usage: Usage { cpu, wall, ..Usage::default() }, ..Run::default() }
    }

    #[test]
    fn a_run_is_stopped_only_well_past_its_limits() {
        let caps = LIMITS.caps();
        assert_eq!((caps.cpu.as_millis(), caps.wall), (1510, Some(Duration::from_secs(3))));
        assert_eq!((caps.resident_bytes, caps.file_bytes), (80 << 20, 67_108_865));
    }

    #[test]
    fn a_stopped_run_is_a_near_miss_only_if_other_work_could_explain_it() {
        let runs = [
            (1200, 1200, true),
            (1510, 1510, false),
            (1510, 3000, false),
            (31, 3000, true),
            (30, 3000, false),
        ];
        for (cpu, wall, is_near) in runs {
            assert_eq!(LIMITS.is_near_miss(&stopped_after(cpu, wall)), is_near, "{cpu} {wall}");
        }
    }

    #[test]
    fn endless_printing_is_told_from_slowness_and_from_a_long_output() {
        let verdict = |run: Run, stdout_bytes| {
            let cause = LIMITS.fault_in(&Run { stdout_bytes, ..run }, "", Some(1000));
            cause.map(|cause| cause.verdict().code())
        };
        assert_eq!(verdict(stopped_after(1510, 1510), 133_072), Some("TLE"));
        assert_eq!(verdict(stopped_after(1510, 1510), 133_073), Some("OLE"));
        assert_eq!(verdict(stopped_after(0, 3000), 133_073), Some("TLE"));
        assert_eq!(verdict(Run::default(), 133_073), None);
    }
}
