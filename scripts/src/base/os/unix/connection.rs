//! The harness's end of the pipes to a server. Dropping it ends the server and all below it.

use std::ffi::OsStr;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use super::gauge::MemoryGauge;
use super::launcher::{self, WALL_TO_TAKE_HOLD};
use super::server::Reply;
use super::signals::{SIGCONT, SIGKILL, kill};
use super::{poll, tree};
use crate::base::os::interrupt;
use crate::base::os::launch::Caps;

pub struct Connection {
    process: Child,
    requests: Option<PipeWriter>,
    replies: PipeReader,
}

impl Connection {
    /// With `once`, it serves one run, which then owns the server's stdin and stdout.
    /// A program that `forks` is its own server, and must show that before it is believed.
    pub fn start(server: Command, caps: Caps, once: bool, forks: bool) -> io::Result<Connection> {
        let (process, requests, replies) = launcher::start_server(server, caps, once, forks)?;
        let mut connection = Connection { process, requests: Some(requests), replies };
        let started = Instant::now();
        let mut memory = MemoryGauge::default();
        while !connection.has_reply(Duration::from_millis(10)) {
            memory.look(vec![connection.id()]);
            let is_late = forks && started.elapsed() > WALL_TO_TAKE_HOLD;
            if is_late || interrupt::is_pending() || memory.peak_bytes > caps.resident_bytes {
                connection.kill_all();
            }
        }
        connection.reply().inspect_err(|_| connection.kill_all())?;
        Ok(connection)
    }

    /// Ends the run under way. It may have stopped the server, which must go on to report it.
    pub fn kill_run(&self) {
        tree::kill_descendants(self.id());
        kill(self.id() as i32, SIGCONT);
    }

    /// The server leads a process group, which holds whatever it started without being one.
    fn kill_all(&self) {
        tree::kill_descendants(self.id());
        kill(-(self.id() as i32), SIGKILL);
    }

    /// The server's process id. The program under way is among its descendants.
    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn has_reply(&self, patience: Duration) -> bool {
        poll::is_readable(&self.replies, patience)
    }

    pub fn request(&self, caps: Caps, stdin: &OsStr, arguments: &[&OsStr]) -> io::Result<()> {
        let mut words: Vec<u8> = Vec::new();
        for word in [&stdin].into_iter().chain(arguments) {
            words.extend(word.as_bytes());
            words.push(0);
        }
        let [cpu, wall] = [caps.cpu, caps.wall.unwrap_or_default()].map(|it| it.as_micros() as i64);
        let numbers = [cpu, wall, words.len() as i64].map(i64::to_ne_bytes);
        let request = [numbers.as_flattened(), &words].concat();
        self.requests.iter().try_for_each(|mut pipe| pipe.write_all(&request))
    }

    pub fn reply(&mut self) -> io::Result<Reply> {
        let mut words = [[0; 8]; 5];
        let read = self.replies.read_exact(words.as_flattened_mut());
        read.map_err(|_| io::Error::other("the process that starts it has died"))?;
        match words.map(i64::from_ne_bytes) {
            reply @ [0, ..] => Ok(reply),
            [errno, ..] => Err(io::Error::from_raw_os_error(errno as i32)),
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // Hanging up ends the server once its child is dead. It may only now be forking one.
        self.requests = None;
        loop {
            if !self.has_reply(Duration::from_millis(10)) {
                self.kill_run();
            } else if !matches!(self.replies.read(&mut [0; 64]), Ok(1..)) {
                break;
            }
        }
        _ = self.process.wait();
    }
}
