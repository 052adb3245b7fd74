//! Java virtual machines that are started once, and serve many runs of one program.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::helper;
use crate::base::cancel::Cancel;
use crate::base::error::{Context, Result};
use crate::base::files;
use crate::base::os::{self, Caps, Ending, Exit, Guest, Host, Launch, Runner, Streams, Usage};
use crate::base::scratch::Spool;

/// The class that serves the runs, and its source. That describes the requests and the replies.
pub const DRIVER: (&str, &str) = ("JudgeHost", include_str!("JudgeHost.java"));
/// What is added to a run's time limit. Its classes are new, so they are interpreted at first.
pub const OVERHEAD: Duration = Duration::from_millis(40);
/// A machine's first run also loads the library's classes, and is not charged this much.
const WARMING_UP: Duration = Duration::from_millis(400);
const TIME_TO_START: Duration = Duration::from_secs(10);
const WATCH_INTERVAL: Duration = Duration::from_millis(10);
const OUT_OF_TIME: i64 = -1;
const LIFETIME: Duration = Duration::from_secs(24 * 3600);

/// There are as many machines as runs at one time.
pub struct Machines {
    /// The folder of the compiled driver.
    driver: PathBuf,
    idle: Mutex<Vec<Machine>>,
    is_refused: AtomicBool,
}

struct Machine {
    /// The program's own. It holds the memory limit.
    command: Vec<OsString>,
    requests: PipeWriter,
    replies: Receiver<String>,
    runner: Runner,
    no_input: Spool,
    is_warm: bool,
}

impl Machines {
    pub fn new(driver: PathBuf) -> Machines {
        Machines { driver, idle: Mutex::default(), is_refused: AtomicBool::new(false) }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Machine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_idle(&self, launch: &Launch) -> Option<Machine> {
        let mut idle = self.idle();
        let place = idle.iter().rposition(|machine| machine.command == launch.command)?;
        Some(idle.remove(place))
    }

    /// Nothing, if the driver refuses the program.
    fn start(&self, launch: &Launch, cancel: &Cancel) -> Result<Option<Machine>> {
        let mut hosting = Launch { host: None, ..launch.clone() };
        // The command ends with the class path and the class.
        let class_path = hosting.command.len() - 2;
        let driver = [self.driver.clone().into(), DRIVER.0.into()];
        hosting.command.splice(class_path..class_path, driver);
        let (their_requests, requests) = os::pipe().needed("a pipe")?;
        let (lines, their_replies) = os::pipe().needed("a pipe")?;
        let streams = Streams {
            stdin: Some(their_requests.into()),
            stdout: Some(their_replies.into()),
            stderr: None,
        };
        let caps = Caps { wall: None, ..helper::caps(LIFETIME) };
        // It outlives the work that it was started for.
        let mut runner = Runner::new(&hosting, caps, &Cancel::default())?.connected_to(streams);
        runner.begin(None, &[])?;
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            for line in BufReader::new(lines).lines().map_while(io::Result::ok) {
                // The machine's own warnings go to its stdout too.
                if line.starts_with('#') && sender.send(line).is_err() {
                    break;
                }
            }
        });
        let command = launch.command.clone();
        let no_input = Spool::new()?;
        let mut machine = Machine { command, requests, replies, runner, no_input, is_warm: false };
        let started = Instant::now();
        let greeting = machine.reply(cancel, || started.elapsed() > TIME_TO_START)?;
        Ok((greeting.as_deref() == Some("#ready")).then_some(machine))
    }
}

impl Host for Machines {
    fn run(&self, guest: &Guest) -> Result<Option<Exit>> {
        if self.is_refused.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let machine = match self.take_idle(guest.launch) {
            Some(machine) => Some(machine),
            None => self.start(guest.launch, guest.cancel)?,
        };
        let Some(mut machine) = machine else {
            self.is_refused.store(true, Ordering::Relaxed);
            return Ok(None);
        };
        let Some((exit, stays)) = machine.run(guest)? else { return Ok(None) };
        // A new process would not find what this run has left in its folder.
        if stays && files::list(machine.runner.folder())?.is_empty() {
            self.idle().push(machine);
        }
        Ok(Some(exit))
    }
}

impl Machine {
    /// Also returns whether it can serve another. Nothing, if the machine died.
    fn run(&mut self, guest: &Guest) -> Result<Option<(Exit, bool)>> {
        let free = if self.is_warm { Duration::ZERO } else { WARMING_UP };
        self.is_warm = true;
        let limit = (guest.caps.cpu + free).as_micros().to_string();
        let stdin = guest.stdin.unwrap_or(self.no_input.path());
        let paths = [stdin, guest.stdout.path(), guest.stderr.path()].map(|path| path.as_os_str());
        let words = [&[OsStr::new(&limit)], &paths[..], guest.arguments].concat();
        let mut request = Vec::from((words.len() as u32).to_be_bytes());
        for word in words {
            request.extend((word.len() as u32).to_be_bytes());
            request.extend(word.as_encoded_bytes());
        }
        let started = Instant::now();
        if self.requests.write_all(&request).is_err() {
            return Ok(None);
        }
        let is_full = |spool: &Spool| spool.size().is_ok_and(|size| size >= guest.caps.file_bytes);
        let must_stop = || {
            let is_late = guest.caps.wall.is_some_and(|cap| started.elapsed() > cap + free);
            is_late || is_full(guest.stdout) || is_full(guest.stderr)
        };
        let reply = self.reply(guest.cancel, must_stop)?.unwrap_or_default();
        let numbers: Vec<i64> = reply.split(' ').filter_map(|word| word.parse().ok()).collect();
        let (code, micros, stays) = match numbers[..] {
            [code, micros, stays] => (Some(code), micros as u64, stays == 1),
            _ if must_stop() => (None, 0, false),
            _ => return Ok(None),
        };
        let ending = match code {
            Some(OUT_OF_TIME) | None => Ending::Killed("stopped"),
            Some(code) => Ending::Exited(code as i32),
        };
        let cpu = Duration::from_micros(micros).saturating_sub(free);
        let usage = Usage { cpu, wall: started.elapsed().saturating_sub(free), peak_bytes: 0 };
        let out_of_cpu = code == Some(OUT_OF_TIME);
        Ok(Some((Exit { ending, usage, out_of_cpu, file_was_cut: false }, stays)))
    }

    fn reply(&mut self, cancel: &Cancel, must_stop: impl Fn() -> bool) -> Result<Option<String>> {
        loop {
            match self.replies.recv_timeout(WATCH_INTERVAL) {
                Err(RecvTimeoutError::Timeout) if !must_stop() => cancel.check()?,
                reply => return Ok(reply.ok()),
            }
        }
    }
}
