//! The system's limits on a process's resources.

use crate::base::os::linker::MOST_ON_APPLE;

#[derive(Clone, Copy)]
pub(super) enum Resource {
    FileSize = 1,
    Stack = 3,
    CoreDump = 4,
    OpenFiles = if cfg!(target_os = "macos") { 8 } else { 7 },
}

unsafe extern "C" {
    safe fn getrlimit(resource: i32, soft_and_hard: &mut [u64; 2]) -> i32;
    safe fn setrlimit(resource: i32, soft_and_hard: &[u64; 2]) -> i32;
}

impl Resource {
    /// The most that may be asked for.
    pub(super) fn ceiling(self) -> u64 {
        self.limits()[1]
    }

    /// Sets it to `wanted`, or as near as is allowed. It allocates nothing.
    pub(super) fn set(self, wanted: u64) {
        setrlimit(self as i32, &[wanted.min(self.ceiling()), self.ceiling()]);
    }

    fn limits(self) -> [u64; 2] {
        let mut soft_and_hard = [0; 2];
        getrlimit(self as i32, &mut soft_and_hard);
        soft_and_hard
    }
}

/// The largest stack that a program can be given.
pub fn largest_stack() -> u64 {
    if cfg!(target_os = "macos") { MOST_ON_APPLE } else { Resource::Stack.ceiling() }
}

/// How many of the `wanted` jobs there are open files for.
pub fn affordable_jobs(wanted: usize) -> usize {
    // A stress job keeps two sets of five programs, each with two pipes and three spools.
    const FILES_A_JOB: u64 = 64;
    let needed = FILES_A_JOB * (wanted as u64 + 1);
    let allowed = || Resource::OpenFiles.limits()[0];
    if allowed() < needed {
        Resource::OpenFiles.set(needed);
    }
    wanted.min((allowed() / FILES_A_JOB) as usize).max(1)
}

/// The largest file that a program can be allowed to write.
pub fn largest_file() -> u64 {
    Resource::FileSize.ceiling()
}
