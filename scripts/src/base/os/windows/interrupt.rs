//! Ctrl-C, Ctrl-Break and a console that closes, as the signals that they are elsewhere.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::windows::io::{AsHandle, BorrowedHandle};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::Duration;
use std::{process, thread};

use super::console;

pub const CTRL_C: i32 = 1;
pub const CLOSED_PIPE: i32 = 2;
const OTHER_REQUEST: i32 = 3;

type Handler = extern "C" fn(i32);

/// For a signal, and for an alarm.
static HANDLERS: OnceLock<[Handler; 2]> = OnceLock::new();
static ALARMS_SET: AtomicU32 = AtomicU32::new(0);

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    safe fn PeekNamedPipe(
        pipe: BorrowedHandle,
        buffer: Option<&mut u8>,
        size: u32,
        read: Option<&mut u32>,
        available: &mut u32,
        left: Option<&mut u32>,
    ) -> i32;
}

pub fn catch_signals(note: Handler, on_alarm: Handler) {
    /// It runs on a thread of its own.
    extern "system" fn handle(event: u32) -> i32 {
        const CTRL_C_EVENT: u32 = 0;
        const CLOSE_EVENT: u32 = 2;
        if let Some([note, _]) = HANDLERS.get() {
            note(if event == CTRL_C_EVENT { CTRL_C } else { OTHER_REQUEST });
        }
        // The process is ended as soon as this returns, so it waits for the clean-up.
        if event >= CLOSE_EVENT {
            thread::sleep(Duration::from_secs(5));
        }
        1
    }
    HANDLERS.get_or_init(|| [note, on_alarm]);
    SetConsoleCtrlHandler(handle, 1);
}

/// It replaces any earlier one.
pub fn set_alarm(seconds: u32) {
    let number = ALARMS_SET.fetch_add(1, SeqCst) + 1;
    thread::spawn(move || {
        thread::sleep(Duration::from_secs(seconds.into()));
        if let Some([_, on_alarm]) = HANDLERS.get()
            && ALARMS_SET.load(SeqCst) == number
        {
            on_alarm(0);
        }
    });
}

pub fn end_by(_signal: i32) {
    const CONTROL_C_EXIT: u32 = 0xC000_013A;
    process::exit(CONTROL_C_EXIT as i32);
}

/// Nothing, if no input has come within `patience`.
pub fn read_within(
    mut file: &File,
    buffer: &mut [u8],
    patience: Duration,
) -> Option<io::Result<usize>> {
    let mut available = 0;
    let is_open_pipe = PeekNamedPipe(file.as_handle(), None, 0, None, &mut available, None) != 0;
    let read = match (is_open_pipe, available) {
        (true, 0) => None,
        (false, _) if file.is_terminal() => console::read_typed(file, buffer),
        _ => Some(file.read(buffer)),
    };
    if read.is_none() {
        thread::sleep(patience / 10);
    }
    read
}
