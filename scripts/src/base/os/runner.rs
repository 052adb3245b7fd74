//! Running one program again and again under caps.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::ending::Ending;
use super::files::patiently;
use super::launch::{Caps, Exit, Guest, Launch, Start, Streams, Usage};
use super::system::{self, Process};
use crate::base::cancel::Cancel;
use crate::base::error::{Context, Error, Result};
use crate::base::scratch::{Spool, TempDir};

/// How often a long run is looked at. A shorter run is never polled.
const WATCH_INTERVAL: Duration = Duration::from_millis(10);

/// How often a run is tried while it is disturbed.
pub const ATTEMPTS: usize = 4;

/// How one run ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout_bytes: u64,
    /// It reached the CPU or the wall-clock cap.
    pub timed_out: bool,
    /// It reached the cap on the size of its output, or of another file.
    pub flooded: bool,
    /// It timed out or did not start through no fault of its own, so it should be run again.
    pub disturbed: bool,
    /// It reached the wall-clock cap while it was ready to run, so it was waiting for a core.
    pub starved: bool,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::SUCCESS
    }
}

/// What is known of the run under way.
struct Progress {
    started: Instant,
    resumptions: u32,

    /// The caller has declared its time up.
    expired: bool,
    /// In the second half of its wall-clock time: looks that found it ready to run, less the others.
    ready_looks: i64,
}

impl Progress {
    fn from_now() -> Progress {
        let started = Instant::now();
        let resumptions = system::resumptions();
        Progress { started, resumptions, expired: false, ready_looks: 0 }
    }
}

pub struct Runner {
    // Declared first, so that its processes are gone before the folder is removed.
    process: Process,
    launch: Launch,
    caps: Caps,
    cancel: Cancel,
    pub stdout: Spool,
    pub stderr: Spool,
    /// Held until a run takes them.
    streams: Option<Streams>,
    folder: TempDir,
    /// A working folder of the caller's, in place of the empty one.
    work_in: Option<PathBuf>,
    /// A file to copy into the folder before each run, and its name there.
    staged: Option<(PathBuf, String)>,
    progress: Progress,
    /// The system may hold up its next start, to examine it.
    may_be_new: bool,
}

impl Runner {
    pub fn new(launch: &Launch, caps: Caps, cancel: &Cancel) -> Result<Runner> {
        Ok(Runner {
            process: Process::new(launch, caps),
            launch: launch.clone(),
            caps,
            cancel: cancel.clone(),
            stdout: Spool::new()?,
            stderr: Spool::new()?,
            streams: None,
            folder: TempDir::new()?,
            work_in: None,
            staged: None,
            progress: Progress::from_now(),
            may_be_new: system::habits::VETS_NEW_PROGRAMS,
        })
    }

    pub fn connected_to(self, streams: Streams) -> Runner {
        Runner { streams: Some(streams), ..self }
    }

    pub fn working_in(self, folder: &Path) -> Runner {
        Runner { work_in: Some(folder.to_owned()), ..self }
    }

    pub fn caps(&self) -> Caps {
        self.caps
    }

    /// Later runs get the times of these `caps`. The others are fixed, since a server starts under them.
    pub fn set_times(&mut self, Caps { cpu, wall, .. }: Caps) {
        self.caps = Caps { cpu, wall, ..self.caps };
        self.process.caps = self.caps;
    }

    /// The empty folder that each run starts in.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// From now on, a run finds a copy of `source` in its folder, and is free to spoil it.
    pub fn stage(&mut self, source: &Path, name: &str) {
        self.staged = Some((source.into(), name.into()));
    }

    pub fn run(&mut self, stdin: Option<&Path>, arguments: &[&OsStr]) -> Result<Run> {
        if let Some(run) = self.run_in_host(stdin, arguments)? {
            return Ok(run);
        }
        let mut attempts_left = if self.streams.is_some() { 1 } else { ATTEMPTS };
        loop {
            self.begin(stdin, arguments)?;
            let run = loop {
                if let Some(run) = self.poll(WATCH_INTERVAL)? {
                    break run;
                }
            };
            attempts_left -= 1;
            if !run.disturbed || attempts_left == 0 {
                return Ok(run);
            }
        }
    }

    fn run_in_host(&mut self, stdin: Option<&Path>, arguments: &[&OsStr]) -> Result<Option<Run>> {
        let Runner { launch, stdout, stderr, cancel, .. } = &*self;
        let Some(host) = &launch.host else { return Ok(None) };
        cancel.check()?;
        stdout.set(&[])?;
        stderr.set(&[])?;
        let progress = Progress::from_now();
        let guest = Guest { launch, caps: self.caps, arguments, stdin, stdout, stderr, cancel };
        let exit = host.run(&guest)?;
        self.progress = progress;
        exit.map(|exit| self.account(exit)).transpose()
    }

    /// Starts a run, which [`Runner::poll`] must then see to its end.
    pub fn begin(&mut self, stdin: Option<&Path>, arguments: &[&OsStr]) -> Result<()> {
        self.cancel.check()?;
        self.stdout.set(&[])?;
        self.stderr.set(&[])?;
        patiently(|| system::files::empty_folder(self.folder.path()))
            .cannot("empty", self.folder.path())?;
        if let Some((source, name)) = &self.staged {
            let mut copy = File::create_new(self.folder().join(name)).needed("a scratch file")?;
            io::copy(&mut File::open(source).cannot("read", source)?, &mut copy)
                .needed("a scratch file")?;
        }
        self.prepare(arguments).map_err(|error| self.cannot_run(error))?;
        self.progress = Progress::from_now();
        let released =
            self.process.release(stdin, arguments).inspect_err(|_| self.process.abandon());
        released.map_err(|error| self.cannot_run(error))
    }

    /// Whether a program that is set up to fork really does become its own server.
    pub fn takes_hold(&mut self) -> bool {
        self.prepare(&[]).is_ok()
    }

    fn prepare(&mut self, arguments: &[&OsStr]) -> io::Result<()> {
        let scratch = self.folder.path();
        let start = Start {
            arguments,
            folder: self.work_in.as_deref().unwrap_or(scratch),
            scratch,
            streams: self.streams.take(),
            stdout: self.stdout.file(),
            stderr: self.stderr.file(),
        };
        self.process.prepare(start)
    }

    /// Waits up to `patience` for the run to end. Otherwise it enforces the caps that the system
    /// cannot, or that the program has disarmed. After an error the program is gone.
    pub fn poll(&mut self, patience: Duration) -> Result<Option<Run>> {
        let polled = match self.process.wait(patience) {
            Ok(Some(exit)) => self.account(exit).map(Some).inspect(|_| self.may_be_new = false),
            Ok(None) => self.enforce_caps().map(|()| None),
            Err(error) => Err(self.cannot_run(error)),
        };
        polled.inspect_err(|_| self.process.abandon())
    }

    fn enforce_caps(&mut self) -> Result<()> {
        self.cancel.check()?;
        let elapsed = self.progress.started.elapsed();
        if self.caps.wall.is_some_and(|cap| elapsed > cap / 2) {
            self.progress.ready_looks += if self.process.is_ready() { 1 } else { -1 };
        }
        // Half of what is printed may be CRs, which will not count.
        let most_bytes =
            self.caps.file_bytes.saturating_mul(1 + u64::from(system::habits::PRINTS_CRLF));
        if self.progress.expired
            || self.process.peak_bytes() > self.caps.resident_bytes
            || self.caps.wall.is_some_and(|cap| elapsed > cap + 20 * WATCH_INTERVAL)
            || self.stdout.size()?.max(self.stderr.size()?) >= most_bytes
        {
            self.process.kill();
        }
        Ok(())
    }

    /// Has the next poll end the run as timed out.
    pub fn expire(&mut self) {
        self.progress.expired = true;
    }

    /// Keeps the run under way on the core that [`super::pin_to_core`] chooses for `index`.
    pub fn pin_to_core(&self, index: usize) {
        self.process.pin_to_core(index);
    }

    /// Whether the run under way is at work, and not waiting for someone else. One that is only
    /// now starting or ending is at work.
    pub fn is_busy(&self) -> bool {
        self.process.is_busy()
    }

    /// Whether the run under way is running, or would be if it had a core.
    pub fn is_ready(&self) -> bool {
        self.process.is_ready()
    }

    fn account(&self, Exit { ending, usage, out_of_cpu, file_was_cut }: Exit) -> Result<Run> {
        let Usage { cpu, wall, peak_bytes } = usage;
        // One child may have served earlier runs too.
        let wall = wall.min(self.progress.started.elapsed());
        self.stdout.undo_crlf()?;
        self.stderr.undo_crlf()?;
        let stdout_bytes = self.stdout.size()?;
        let largest = stdout_bytes.max(self.stderr.size()?);

        self.check_room_for_files(largest, file_was_cut)?;

        let out_of_wall = self.caps.wall.is_some_and(|cap| wall >= cap);
        Ok(Run {
            ending,
            usage: Usage { cpu, wall, peak_bytes },
            stdout_bytes,
            timed_out: out_of_cpu || out_of_wall || self.progress.expired,
            flooded: file_was_cut || largest >= self.caps.file_bytes,
            starved: out_of_wall && cpu < wall / 2 && self.progress.ready_looks > 0,
            // The CPU timer goes by samples, which can run far ahead on a crowded machine.
            disturbed: (out_of_cpu && cpu < self.caps.cpu * 2 / 3)
                || (out_of_wall && system::resumptions() != self.progress.resumptions)
                || (out_of_wall && may_have_been_vetted(self.may_be_new, cpu, largest))
                || (ending == Ending::NotStarted && largest == 0),
        })
    }

    fn check_room_for_files(&self, largest: u64, file_was_cut: bool) -> Result<()> {
        static CEILING: LazyLock<u64> = LazyLock::new(system::largest_file);
        if *CEILING < self.caps.file_bytes && (file_was_cut || largest >= *CEILING) {
            let cause = format!("it reached this shell's limit of {} bytes a file", *CEILING);
            return Err(Error::new(cause, "Raise it with ulimit -f.").at(&self.launch.name));
        }
        Ok(())
    }

    fn cannot_run(&self, error: io::Error) -> Error {
        if let Err(stopped) = self.cancel.check() {
            return stopped;
        }
        let next = system::habits::CANNOT_RUN;
        Error::new(format!("cannot run it: {error}"), next).at(&self.launch.name)
    }

    /// The end of what the last run wrote to stderr.
    pub fn stderr_bytes(&self) -> Result<Vec<u8>> {
        Ok(self.with_users_paths(self.stderr.tail(16 << 10)?.trim_ascii_end()))
    }

    pub fn stderr_tail(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.stderr_bytes()?).into_owned())
    }

    /// A traceback names the copies in the cache. This names those files as the user does.
    pub fn with_users_paths(&self, message: &[u8]) -> Vec<u8> {
        let Some(folder) = &self.launch.built_in else { return message.to_vec() };
        let prefix = folder.join("").to_string_lossy().into_owned();
        let mut renamed: Vec<u8> = Vec::new();
        for chunk in message.utf8_chunks() {
            renamed.extend(chunk.valid().replace(&prefix, "").as_bytes());
            renamed.extend(chunk.invalid());
        }
        renamed
    }
}

/// For a run that reached its wall-clock cap. One that has hardly run may only have waited to start.
fn may_have_been_vetted(may_be_new: bool, cpu: Duration, printed_bytes: u64) -> bool {
    const HARDLY_ANY: Duration = Duration::from_millis(50);
    may_be_new && cpu < HARDLY_ANY && printed_bytes == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_first_run_that_did_nothing_is_put_down_to_the_system() {
        let [idle, busy] = [16, 900].map(Duration::from_millis);
        assert!(may_have_been_vetted(true, idle, 0));
        for (may_be_new, cpu, printed) in [(false, idle, 0), (true, busy, 0), (true, idle, 1)] {
            assert!(!may_have_been_vetted(may_be_new, cpu, printed));
        }
    }
}
