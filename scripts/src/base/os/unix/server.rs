//! A small process that forks one child for each request, and reports how the child ended.
//!
//! A child is charged with its parent's peak memory, so the harness never starts programs itself.
//! The same loop runs in the launcher, whose children `exec`, and inside programs under stress
//! testing, whose children go on to their own code. It may use only std, `cores`,
//! `signals` and `tree`.

use std::ffi::{OsStr, c_char};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::ffi::OsStrExt;
use std::time::Instant;
use std::{env, process};

use super::signals::{self, SIGKILL, kill};
use super::tree;

/// Holds three numbers: the request and reply descriptors, and 1 if there will be only one run,
/// which is to own the streams.
pub const SETUP_VARIABLE: &str = "JUDGE_SERVER";
const STDIN: i32 = 0;
const STDOUT: i32 = 1;
pub const WALL_CLOCK_TIMER: i32 = 0;
pub const CPU_TIMER: i32 = 2;
const ANY_CHILD: i32 = -1;
#[cfg(target_os = "linux")]
const SET_CHILD_SUBREAPER: i32 = 36;

/// An errno if the child could not start, else 0; then its wait status, CPU microseconds,
/// wall-clock microseconds and peak bytes.
pub type Reply = [i64; 5];

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Time {
    seconds: i64,
    #[cfg(target_os = "linux")]
    micros: i64,
    #[cfg(target_os = "macos")]
    micros: i32,
}

#[repr(C)]
#[derive(Default)]
struct ResourceUsage {
    user_and_system: [Time; 2],
    peak_resident: i64,
    others: [i64; 13],
}

const _: () = assert!(size_of::<Time>() == 16 && size_of::<ResourceUsage>() == 144);
const RESIDENT_UNIT: i64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

unsafe extern "C" {
    fn fork() -> i32;
    fn close(descriptor: i32) -> i32;
    fn dup2(from: i32, to: i32) -> i32;
    safe fn setpgid(process: i32, group: i32) -> i32;
    safe fn setitimer(timer: i32, new: &[Time; 2], old: Option<&mut [Time; 2]>) -> i32;
    safe fn wait4(process: i32, status: &mut i32, options: i32, usage: &mut ResourceUsage) -> i32;
    #[cfg(target_os = "linux")]
    fn prctl(option: i32, ...) -> i32;
}

/// Serves requests until the harness hangs up, and returns only in each child, with the reply
/// pipe for [`report_failure`].
///
/// It first sends one empty reply, to show that it has taken hold.
/// A request is three numbers: the CPU and wall-clock timers in microseconds (0 for none), and the
/// length of the rest. That is C strings: a path for stdin (empty to keep it), and arguments,
/// which replace the last entries of `argv`.
///
/// # Safety
/// The process must have one thread, and have been started by `launcher::start_server`.
pub unsafe fn serve(argv: &mut [*const c_char]) -> File {
    let setup = env::var(SETUP_VARIABLE).unwrap_or_default();
    let setup: Vec<i64> = setup.split(' ').filter_map(|word| word.parse().ok()).collect();
    let [requests, replies, once] = setup[..] else { process::exit(2) };
    #[cfg(target_os = "linux")]
    let all_cores = super::cores::Cores::before_pinning();
    // SAFETY: by the contract no other thread reads the environment, and both descriptors are
    // open and unowned. A subreaper adopts orphaned descendants, so none can escape.
    let (mut requests, replies) = unsafe {
        env::remove_var(SETUP_VARIABLE);
        signals::reset_all();
        #[cfg(target_os = "linux")]
        prctl(SET_CHILD_SUBREAPER, 1usize);
        (own(requests as i32), own(replies as i32))
    };
    // These limited the program in case it ran on without ever calling this.
    start_timer(CPU_TIMER, 0);
    start_timer(WALL_CLOCK_TIMER, 0);
    send(&replies, [0; 5]);
    let mut request: Vec<u8> = Vec::new();
    while let Ok([cpu_timer, wall_timer]) = receive(&mut requests, &mut request) {
        let mut words = request.split_inclusive(|&byte| byte == 0);
        let stdin = words.next().unwrap_or_default();
        for (slot, word) in argv.iter_mut().rev().zip(words.rev()) {
            *slot = word.as_ptr().cast();
        }
        let started = Instant::now();
        match fork_reading(stdin.strip_suffix(&[0]).unwrap_or_default()) {
            Ok(0) => {
                setpgid(0, 0);
                #[cfg(target_os = "linux")]
                if let Some(cores) = &all_cores {
                    cores.apply();
                }
                start_timer(CPU_TIMER, cpu_timer);
                start_timer(WALL_CLOCK_TIMER, wall_timer);
                std::mem::forget(request); // `argv` points into it.
                #[cfg(target_os = "linux")]
                clear_errno();
                return replies;
            }
            Ok(child) => {
                if once == 1 {
                    // SAFETY: the server itself uses neither. Its copies would keep the other
                    // end of a pipe from seeing that the program has closed it.
                    unsafe { (close(STDIN), close(STDOUT)) };
                }
                send(&replies, await_child(child, started));
            }
            Err(error) => report_failure(&replies, &error),
        }
    }
    process::exit(0)
}

pub fn report_failure(replies: &File, error: &io::Error) {
    send(replies, [error.raw_os_error().unwrap_or(-1).into(), 0, 0, 0, 0]);
}

/// Takes over an inherited descriptor, as a copy that closes on `exec`.
///
/// # Safety
/// The descriptor must be open, and owned by nothing else.
unsafe fn own(descriptor: i32) -> File {
    // SAFETY: the caller's promise.
    let inherited = unsafe { File::from_raw_fd(descriptor) };
    inherited.try_clone().unwrap_or(inherited)
}

/// Returns the request's timers.
fn receive(requests: &mut File, request: &mut Vec<u8>) -> io::Result<[i64; 2]> {
    let mut numbers = [[0; 8]; 3];
    requests.read_exact(numbers.as_flattened_mut())?;
    let [cpu_timer, wall_timer, length] = numbers.map(i64::from_ne_bytes);
    request.resize(length as usize, 0);
    requests.read_exact(request)?;
    Ok([cpu_timer, wall_timer])
}

fn send(mut replies: &File, reply: Reply) {
    // If the harness has gone, the next read ends the loop.
    _ = replies.write_all(reply.map(i64::to_ne_bytes).as_flattened());
}

fn fork_reading(stdin: &[u8]) -> io::Result<i32> {
    if !stdin.is_empty() {
        let file = File::open(OsStr::from_bytes(stdin))?;
        // SAFETY: nothing in this process reads its stdin.
        unsafe { dup2(file.as_raw_fd(), STDIN) };
    }
    // SAFETY: the process has one thread, so the child inherits no lock that is held.
    match unsafe { fork() } {
        -1 => Err(io::Error::last_os_error()),
        child => Ok(child),
    }
}

/// C promises that a program starts with none.
#[cfg(target_os = "linux")]
fn clear_errno() {
    unsafe extern "C" {
        safe fn __errno_location() -> *mut i32;
    }
    // SAFETY: the pointer is to this thread's own errno.
    unsafe { *__errno_location() = 0 };
}

/// A timer kills when it runs out, and survives `exec` but not `fork`. 0 stops it.
pub fn start_timer(timer: i32, micros: i64) {
    let delay = Time { seconds: micros / 1_000_000, micros: (micros % 1_000_000) as _ };
    setitimer(timer, &[Time::default(), delay], None);
}

/// Waits for the child, then ends whatever it left running and charges it for that too.
fn await_child(child: i32, started: Instant) -> Reply {
    const NO_HANG: i32 = 1;
    let mut status = 0;
    let mut cpu = 0;
    let mut peak = 0;
    let mut reap = |process: i32, status: &mut i32, options: i32| -> i32 {
        let mut usage = ResourceUsage::default();
        let reaped = wait4(process, status, options, &mut usage);
        for time in usage.user_and_system {
            cpu += time.seconds * 1_000_000 + i64::from(time.micros as i32);
        }
        peak = peak.max(usage.peak_resident * RESIDENT_UNIT);
        reaped
    };
    reap(child, &mut status, 0);
    let wall = started.elapsed().as_micros() as i64;
    kill(-child, SIGKILL);
    while let reaped @ 0.. = reap(ANY_CHILD, &mut 0, NO_HANG) {
        if reaped == 0 {
            tree::kill_descendants(process::id());
        }
    }
    [0, status.into(), cpu, wall, peak]
}
