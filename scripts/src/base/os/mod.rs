//! The one door to the operating system. No other folder names a descriptor, a handle or a signal,
//! and all of the harness's `unsafe` is here.
//!
//! A [`Runner`] runs a program under [`Caps`] and tells how it ended. The files here are portable.
//! `unix/` and `windows/` each offer them the same few items, under the name `system`.
#![allow(unsafe_code)]

mod ending;
pub mod files;
pub mod forking;
pub mod interrupt;
mod launch;
mod linker;
mod runner;
mod spawning;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use ending::{Ending, blames_the_machine};
pub use launch::{Caps, Exit, Guest, Host, Launch, Streams, Usage};
pub use runner::{ATTEMPTS, Run, Runner};
pub use spawning::{pipe, spawn};
pub use system::{
    affordable_jobs, await_client, copy_to_clipboard, habits, largest_stack, pin_here, pin_to_core,
    start_detached, start_main, understands_escapes,
};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

#[cfg(not(all(
    any(target_os = "linux", target_os = "macos", windows),
    target_pointer_width = "64"
)))]
compile_error!("judge needs 64-bit Linux, macOS or Windows");
