//! Starting a server under resource limits, and the server whose children `exec`.

use std::ffi::{CString, OsString, c_char};
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::ptr;
use std::sync::OnceLock;
use std::time::Duration;

use super::limits::Resource;
use super::{server, signals};
use crate::base::os::launch::{Caps, Launch, Start};
use crate::base::os::spawning::{pipe, spawn};

/// The first argument that turns the harness's own executable into the launcher.
const LAUNCHER_ARGUMENT: &str = "--internal-launcher";

/// What a program gets for becoming its own server. If it does not, it runs its own code instead.
const CPU_TO_TAKE_HOLD: Duration = Duration::from_secs(1);
pub(super) const WALL_TO_TAKE_HOLD: Duration = Duration::from_secs(4);

/// What a program may need in order to start at all.
const ESSENTIAL_VARIABLES: [&str; 4] = ["PATH", "HOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];

/// The command that starts a program's server.
pub(super) fn server_command(launch: &Launch, start: Start) -> io::Result<Command> {
    let mut server = if launch.forks {
        Command::new(&launch.command[0])
    } else {
        let mut launcher = Command::new(own_executable());
        launcher.arg(LAUNCHER_ARGUMENT).arg(&launch.command[0]);
        launcher
    };
    launch.set_environment(&mut server, &ESSENTIAL_VARIABLES, &["TMPDIR"], start.scratch);
    let streams = start.streams.unwrap_or_default();
    server
        .args(&launch.command[1..])
        .args(start.arguments)
        .current_dir(start.folder)
        .stdin(streams.stdin.unwrap_or_else(Stdio::null))
        .stdout(streams.stdout.unwrap_or(start.stdout.try_clone()?.into()))
        .stderr(streams.stderr.unwrap_or(start.stderr.try_clone()?.into()));
    Ok(server)
}

/// A path to this executable that still works after a rebuild has replaced the file.
fn own_executable() -> &'static Path {
    static PATH: OnceLock<PathBuf> = OnceLock::new();
    PATH.get_or_init(|| match cfg!(target_os = "linux") {
        true => PathBuf::from("/proc/self/exe"),
        false => std::env::current_exe().unwrap_or_default(),
    })
}

unsafe extern "C" {
    fn execv(program: *const c_char, argv: *const *const c_char) -> i32;
    fn fcntl(descriptor: i32, command: i32, ...) -> i32;
    safe fn setsid() -> i32;
    safe fn nice(by: i32) -> i32;
}

/// Starts the harness again, for work that may outlast this run and yields to all other work.
pub fn start_detached(arguments: &[&str], scratch: &Path) {
    const LOWEST_PRIORITY: i32 = 19;
    let mut command = Command::new(own_executable());
    command.args(arguments).env("TMPDIR", scratch);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // SAFETY: between fork and exec this makes only plain system calls.
    unsafe {
        command.pre_exec(|| {
            setsid();
            nice(LOWEST_PRIORITY);
            Ok(())
        });
    }
    if let Ok(mut child) = spawn(&mut command) {
        std::thread::spawn(move || child.wait());
    }
}

/// Starts `command`, which must call `server::serve`. Returns it with its request and reply pipes.
pub(super) fn start_server(
    mut command: Command,
    caps: Caps,
    once: bool,
    forks: bool,
) -> io::Result<(Child, PipeWriter, PipeReader)> {
    const SET_FLAGS: i32 = 2;
    let (their_requests, requests) = pipe()?;
    let (replies, their_replies) = pipe()?;
    let theirs = [their_requests.as_raw_fd(), their_replies.as_raw_fd()];
    let setup = format!("{} {} {}", theirs[0], theirs[1], u8::from(once));
    command.env(server::SETUP_VARIABLE, setup);
    // SAFETY: between fork and exec this makes only plain system calls, and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            // Its own session keeps Ctrl-C away, and still lets it read the terminal.
            setsid();
            for descriptor in theirs {
                fcntl(descriptor, SET_FLAGS, 0);
            }
            Resource::FileSize.set(caps.file_bytes);
            Resource::Stack.set(caps.stack_bytes);
            Resource::CoreDump.set(0);
            if forks {
                signals::reset_all();
                server::start_timer(server::CPU_TIMER, CPU_TO_TAKE_HOLD.as_micros() as i64);
                server::start_timer(server::WALL_CLOCK_TIMER, WALL_TO_TAKE_HOLD.as_micros() as i64);
            }
            Ok(())
        });
    }
    Ok((spawn(&mut command)?, requests, replies))
}

/// Runs the harness's own `main`, unless its arguments make it a launcher.
pub fn start_main(arguments: Vec<OsString>, main: fn(Vec<OsString>) -> u8) -> u8 {
    serve_if_launcher(&arguments);
    main(arguments)
}

/// A launcher serves requests to run the program that its arguments name, and never returns.
fn serve_if_launcher(arguments: &[OsString]) {
    const NOT_FOUND: i32 = 127;
    if arguments.first().is_none_or(|word| word != LAUNCHER_ARGUMENT) {
        return;
    }
    let words: Vec<CString> =
        arguments[1..].iter().flat_map(|w| CString::new(w.as_bytes())).collect();
    let mut argv: Vec<*const c_char> = words.iter().map(|word| word.as_ptr()).collect();
    argv.push(ptr::null());
    // SAFETY: no thread has been started yet; `argv` is C strings and then a null.
    let replies = unsafe {
        let replies = server::serve(&mut argv[..words.len()]);
        execv(argv[0], argv.as_ptr());
        replies
    };
    server::report_failure(&replies, &io::Error::last_os_error());
    process::exit(NOT_FOUND)
}
