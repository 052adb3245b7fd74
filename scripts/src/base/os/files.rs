//! What std offers for files only on some systems, or in different ways.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};
use std::{io, thread};

use super::interrupt;
use super::system::files as system;
pub use super::system::files::{
    create_private_folder, current_folder, is_executable, is_from_shell, is_reserved, memory_file,
    outputs_are_merged, read_at, real_path, runnable, stdin, touch, write_at,
};

/// It differs whenever a file has been changed or replaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    /// The file's number on its disk.
    index: u64,
    size: u64,
    /// Since 1970.
    changed: Duration,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Stamp> {
        let (index, size, changed) = system::state_of(path)?;
        Some(Stamp { index, size, changed })
    }

    /// A file's clock ticks coarsely, so a change just before `moment` may hide one after it.
    pub fn may_have_changed_since(self, moment: SystemTime) -> bool {
        self.is_later_than(moment - self.tick())
    }

    /// A date in the future says nothing.
    pub fn is_later_than(self, moment: SystemTime) -> bool {
        let changed = SystemTime::UNIX_EPOCH + self.changed;
        (moment..SystemTime::now() + self.tick()).contains(&changed)
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let numbers = [self.index, self.size, self.changed.as_nanos() as u64];
        numbers.map(u64::to_le_bytes).concat()
    }

    fn tick(self) -> Duration {
        if self.changed.subsec_nanos() == 0 { Duration::from_secs(2) } else { system::CLOCK_TICK }
    }
}

/// Waits until no other harness holds `folder`, and holds it until the result is dropped.
pub fn lock_folder(folder: &Path) -> Option<File> {
    const PATIENCE: Duration = Duration::from_secs(180);
    let started = Instant::now();
    while !interrupt::is_pending() && started.elapsed() < PATIENCE {
        match system::try_to_lock(folder) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                thread::sleep(Duration::from_millis(2))
            }
            locked => return locked.ok(),
        }
    }
    None
}

/// Tries again for a moment after a temporary error, such as a virus scanner holding the file open.
pub fn patiently<T>(mut work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const PATIENCE: Duration = Duration::from_secs(2);
    let started = Instant::now();
    loop {
        match work() {
            Err(error) if system::is_temporary(&error) && started.elapsed() < PATIENCE => {
                thread::sleep(Duration::from_millis(10))
            }
            done => return done,
        }
    }
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

/// What comes before and after the first `separator`, which is ASCII, in a word that may hold any file's name.
pub fn split_once(word: &OsStr, separator: u8) -> Option<(&OsStr, &OsStr)> {
    let bytes = word.as_encoded_bytes();
    let at = bytes.iter().position(|&byte| byte == separator && byte.is_ascii())?;
    // SAFETY: such bytes may be split just before and just after an ASCII character.
    Some(unsafe {
        (
            OsStr::from_encoded_bytes_unchecked(&bytes[..at]),
            OsStr::from_encoded_bytes_unchecked(&bytes[at + 1..]),
        )
    })
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn only_a_temporary_error_is_tried_again() {
        for (code, is_temporary) in [(32, true), (145, true), (2, false)] {
            let mut results = vec![Ok(()), Err(io::Error::from_raw_os_error(code))];
            assert_eq!(patiently(|| results.pop().unwrap()).is_ok(), is_temporary, "{code}");
        }
    }
}
