//! The runs of one program, each forked by a server.

use std::ffi::OsStr;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use super::connection::Connection;
use super::gauge::{self, MemoryGauge};
use super::signals::{
    SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGKILL, SIGPIPE, SIGPROF, SIGSEGV, SIGTRAP, SIGXFSZ,
};
use super::{cores, launcher, tree};
use crate::base::os::ending::Ending;
use crate::base::os::launch::{Caps, Exit, Launch, Start, Usage};

const MOST_RUNS_A_LOAD: u32 = 512;

/// Dropping it ends the server and all below it.
pub struct Process {
    launch: Launch,
    pub caps: Caps,
    server: Option<Connection>,
    runs_served: u32,
    argument_count: usize,
    memory: MemoryGauge,
}

impl Process {
    pub fn new(launch: &Launch, caps: Caps) -> Process {
        let memory = MemoryGauge::default();
        Process {
            launch: launch.clone(),
            caps,
            server: None,
            runs_served: 0,
            argument_count: 0,
            memory,
        }
    }

    /// Starts its server, if none is fit for this run. A program that forks must show that it does.
    pub fn prepare(&mut self, start: Start) -> io::Result<()> {
        let is_due = self.runs_served == self.launch.runs_a_load;
        if is_due && self.runs_served < MOST_RUNS_A_LOAD {
            self.launch.runs_a_load *= 4;
        }
        // A server has room for as many arguments as it was started with.
        if is_due || start.arguments.len() != self.argument_count {
            self.server = None;
            self.argument_count = start.arguments.len();
            self.runs_served = 0;
        }
        if self.server.is_none() {
            let once = start.streams.is_some();
            let command = launcher::server_command(&self.launch, start)?;
            self.server = Some(Connection::start(command, self.caps, once, self.launch.forks)?);
        }
        Ok(())
    }

    /// Lets the run that has been prepared go.
    pub fn release(&mut self, stdin: Option<&Path>, arguments: &[&OsStr]) -> io::Result<()> {
        self.memory = MemoryGauge::default();
        self.runs_served += 1;
        let server = self.server.as_ref().expect("a run has been prepared");
        server.request(self.caps, stdin.map_or(OsStr::new(""), Path::as_os_str), arguments)
    }

    /// Waits up to `patience` for the run to end. Timers keep the caps on time and on files.
    pub fn wait(&mut self, patience: Duration) -> io::Result<Option<Exit>> {
        let server = self.server.as_mut().expect("a run has begun");
        if !server.has_reply(patience) {
            self.memory.look(tree::descendants(server.id()));
            return Ok(None);
        }
        let [_, status, cpu, wall, peak] = server.reply()?;
        let status = ExitStatus::from_raw(status as i32);
        let [cpu, wall] = [cpu, wall].map(|micros| Duration::from_micros(micros as u64));
        Ok(Some(Exit {
            ending: ending_of(status),
            usage: Usage { cpu, wall, peak_bytes: self.memory.peak_bytes.max(peak as u64) },
            out_of_cpu: status.signal() == Some(SIGPROF),
            file_was_cut: status.signal() == Some(SIGXFSZ),
        }))
    }

    /// Of the run under way.
    pub fn peak_bytes(&self) -> u64 {
        self.memory.peak_bytes
    }

    /// Ends the run under way, which is still to be waited for.
    pub fn kill(&mut self) {
        if let Some(server) = &self.server {
            server.kill_run();
        }
    }

    /// Ends it, and waits until it has gone.
    pub fn abandon(&mut self) {
        self.server = None;
    }

    pub fn pin_to_core(&self, index: usize) {
        for process in self.members() {
            cores::pin_process(process, index);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.server.as_ref().is_some_and(|server| gauge::is_busy(server.id()))
            || self.members().into_iter().any(gauge::is_busy)
    }

    pub fn is_ready(&self) -> bool {
        self.members().into_iter().any(gauge::is_ready)
    }

    fn members(&self) -> Vec<u32> {
        self.server.as_ref().map_or(Vec::new(), |server| tree::descendants(server.id()))
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    let Some(signal) = status.signal() else {
        return Ending::Exited(status.code().unwrap_or_default());
    };
    match signal {
        SIGSEGV => Ending::MemoryFault(
            "segmentation fault (SIGSEGV): a bad memory access or a stack overflow",
        ),
        SIGBUS => {
            Ending::MemoryFault("bus error (SIGBUS): a bad memory access or a stack overflow")
        }
        SIGILL => Ending::Crashed("illegal instruction (SIGILL)"),
        SIGTRAP => Ending::Crashed("trap (SIGTRAP)"),
        SIGABRT => Ending::Crashed("aborted (SIGABRT)"),
        SIGFPE => Ending::Crashed("arithmetic error such as division by zero (SIGFPE)"),
        SIGPIPE => Ending::Crashed("wrote to a closed pipe (SIGPIPE)"),
        SIGKILL => Ending::Killed("killed (SIGKILL)"),
        SIGXFSZ => Ending::Killed("wrote too large a file (SIGXFSZ)"),
        _ => Ending::Other(ExitStatus::from_raw(signal)),
    }
}
