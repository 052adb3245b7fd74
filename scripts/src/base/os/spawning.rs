//! Making pipes and starting children, so that no child inherits another's pipe.

use std::io::{self, PipeReader, PipeWriter};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// macOS makes a pipe and marks it close-on-exec in two steps. No child may start between them.
fn turn() -> Option<MutexGuard<'static, ()>> {
    static TURN: Mutex<()> = Mutex::new(());
    cfg!(target_os = "macos").then(|| TURN.lock().unwrap_or_else(PoisonError::into_inner))
}

pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let _turn = turn();
    io::pipe()
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let _turn = turn();
    command.spawn()
}
