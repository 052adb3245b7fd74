//! The signals that matter here, by name. The fork server embeds this file.

pub const SIGHUP: i32 = 1;
pub const SIGINT: i32 = 2;
pub const SIGQUIT: i32 = 3;
pub const SIGILL: i32 = 4;
pub const SIGTRAP: i32 = 5;
pub const SIGABRT: i32 = 6;
pub const SIGBUS: i32 = if cfg!(target_os = "macos") { 10 } else { 7 };
pub const SIGFPE: i32 = 8;
pub const SIGKILL: i32 = 9;
pub const SIGSEGV: i32 = 11;
pub const SIGPIPE: i32 = 13;
pub const SIGALRM: i32 = 14;
pub const SIGTERM: i32 = 15;
pub const SIGCHLD: i32 = if cfg!(target_os = "macos") { 20 } else { 17 };
pub const SIGCONT: i32 = if cfg!(target_os = "macos") { 19 } else { 18 };
pub const SIGXFSZ: i32 = 25;
pub const SIGPROF: i32 = 27;

pub const DEFAULT_ACTION: usize = 0;
pub const IGNORE: usize = 1;

unsafe extern "C" {
    pub fn signal(signal: i32, action: usize) -> usize;
    fn sigprocmask(how: i32, new: *const SignalSet, old: *mut SignalSet) -> i32;
    pub safe fn kill(process: i32, signal: i32) -> i32;
    pub safe fn raise(signal: i32) -> i32;
}

type SignalSet = [u64; 16];

/// Undoes what the caller ignored or blocked, which every program would inherit.
///
/// # Safety
/// Nothing in the process may rely on a handler of its own.
pub unsafe fn reset_all() {
    const SET_MASK: i32 = if cfg!(target_os = "macos") { 3 } else { 2 };
    // SAFETY: the caller's promise. The set is as large as any system's, and all zeros is empty.
    unsafe {
        for number in 1..32 {
            signal(number, DEFAULT_ACTION);
        }
        sigprocmask(SET_MASK, &[0; 16], std::ptr::null_mut());
    }
}
