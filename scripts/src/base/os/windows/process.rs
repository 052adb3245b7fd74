//! The runs of one program, each in a job of its own.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, BorrowedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::endings::{self, STOPPED};
use super::files;
use super::gauge::Gauge;
use super::job::Job;
use super::threads::{self, Snapshot, Thread};
use crate::base::os::files::patiently;
use crate::base::os::launch::{Caps, Exit, Launch, Start, Usage};

/// What a program may need in order to start at all, and Python to find its packages.
const ESSENTIAL_VARIABLES: [&str; 8] = [
    "PATH",
    "PATHEXT",
    "SystemRoot",
    "SystemDrive",
    "ComSpec",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
];
/// CPU time is counted in ticks of about 16 ms, so work may go unseen for this long.
const UNSEEN_WORK: Duration = Duration::from_millis(40);
const TIME_TO_DIE: Duration = Duration::from_secs(5);

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn WaitForSingleObject(object: BorrowedHandle, milliseconds: u32) -> u32;
}

pub struct Process {
    launch: Launch,
    pub caps: Caps,
    prepared: Option<Command>,
    running: Option<Running>,
}

/// Dropping it ends the whole tree, and waits until that has let go of its files.
struct Running {
    child: Child,
    job: Job,
    first_thread: Thread,
    started: Instant,
    gauge: Gauge,
    out_of_cpu: bool,
}

impl Process {
    pub fn new(launch: &Launch, caps: Caps) -> Process {
        Process { launch: launch.clone(), caps, prepared: None, running: None }
    }

    pub fn prepare(&mut self, start: Start) -> io::Result<()> {
        const SUSPENDED: u32 = 0x4;
        /// That keeps Ctrl-C away, and still lets it read the console.
        const NEW_GROUP: u32 = 0x200;
        let scratch = files::in_ascii(start.scratch);
        let mut command = Command::new(&self.launch.command[0]);
        self.launch.set_environment(&mut command, &ESSENTIAL_VARIABLES, &["TMP", "TEMP"], &scratch);
        let streams = start.streams.unwrap_or_default();
        command
            .args(&self.launch.command[1..])
            .args(start.arguments)
            .env("PYTHONUTF8", "1")
            .current_dir(start.folder)
            .creation_flags(SUSPENDED | NEW_GROUP)
            .stdin(streams.stdin.unwrap_or_else(Stdio::null))
            .stdout(streams.stdout.unwrap_or(start.stdout.try_clone()?.into()))
            .stderr(streams.stderr.unwrap_or(start.stderr.try_clone()?.into()));
        self.prepared = Some(command);
        Ok(())
    }

    /// Lets the run that has been prepared go. It has its arguments already.
    pub fn release(&mut self, stdin: Option<&Path>, _arguments: &[&OsStr]) -> io::Result<()> {
        let mut command = self.prepared.take().expect("a run has been prepared");
        if let Some(path) = stdin {
            command.stdin(patiently(|| File::open(path))?);
        }
        let mut child = patiently(|| command.spawn())?;
        let held =
            Job::around(child.as_handle()).and_then(|job| Ok((job, Thread::first_of(child.id())?)));
        let (job, first_thread) = held.inspect_err(|_| _ = child.kill())?;
        let mut gauge = Gauge::default();
        gauge.follow(child.id());
        let running =
            Running { child, job, first_thread, started: Instant::now(), gauge, out_of_cpu: false };
        self.running.insert(running).first_thread.resume()
    }

    /// Waits up to `patience` for the run to end, and keeps its cap on CPU time.
    pub fn wait(&mut self, patience: Duration) -> io::Result<Option<Exit>> {
        let running = self.running.as_mut().expect("a run has begun");
        WaitForSingleObject(running.child.as_handle(), patience.as_millis() as u32);
        let status = running.child.try_wait()?;
        let wall = running.started.elapsed();
        running.gauge.look(&running.job);
        let cpu = running.gauge.cpu.max(running.first_thread.cpu_time());
        let Some(status) = status else {
            if cpu > self.caps.cpu {
                running.out_of_cpu = true;
                running.job.kill(STOPPED);
            }
            return Ok(None);
        };
        let usage = Usage { cpu, wall, peak_bytes: running.gauge.peak_bytes };
        let exit = Exit {
            ending: endings::of(status),
            usage,
            out_of_cpu: running.out_of_cpu,
            file_was_cut: false,
        };
        self.running = None;
        Ok(Some(exit))
    }

    /// Of the run under way.
    pub fn peak_bytes(&self) -> u64 {
        self.running.as_ref().map_or(0, |running| running.gauge.peak_bytes)
    }

    /// Ends the run under way, which is still to be waited for.
    pub fn kill(&mut self) {
        if let Some(running) = &self.running {
            running.job.kill(STOPPED);
        }
    }

    /// Ends it, and waits until it has gone.
    pub fn abandon(&mut self) {
        self.running = None;
    }

    pub fn pin_to_core(&self, _index: usize) {}

    pub fn is_busy(&self) -> bool {
        let worked = self.running.as_ref().map(|it| it.gauge.worked.unwrap_or(it.started));
        worked.is_some_and(|moment| moment.elapsed() < UNSEEN_WORK)
            || self.snapshots().iter().any(|it| it.is_ready || it.is_sleeping)
    }

    pub fn is_ready(&self) -> bool {
        self.snapshots().iter().any(|it| it.is_ready)
    }

    fn snapshots(&self) -> Vec<Snapshot> {
        self.running.as_ref().map_or(Vec::new(), |it| threads::snapshots_of(&it.job.members()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        for process in self.job.members() {
            self.gauge.follow(process);
        }
        self.job.kill(STOPPED);
        for process in self.gauge.processes() {
            WaitForSingleObject(process, TIME_TO_DIE.as_millis() as u32);
        }
    }
}
