//! Processes' threads as they are now: their ids, their CPU time, and whether they are at work.

use std::io;
use std::os::windows::io::{AsHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

// Places in `SYSTEM_PROCESS_INFORMATION`, and in each `SYSTEM_THREAD_INFORMATION` after it.
const NEXT_PROCESS: usize = 0;
const THREAD_COUNT: usize = 4;
const USER_TIME: usize = 40;
const KERNEL_TIME: usize = 48;
const PROCESS_ID: usize = 80;
const PROCESS_BYTES: usize = 256;
const THREAD_ID: usize = 48;
const THREAD_STATE: usize = 68;
const WAIT_REASON: usize = 72;
const THREAD_BYTES: usize = 80;

#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtQuerySystemInformation(class: i32, buffer: *mut u8, bytes: u32, needed: &mut u32) -> i32;
}

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn OpenThread(access: u32, is_inherited: i32, id: u32) -> HandleOrNull;
    safe fn ResumeThread(thread: BorrowedHandle) -> u32;
    safe fn GetThreadTimes(
        thread: BorrowedHandle,
        created: &mut u64,
        ended: &mut u64,
        kernel: &mut u64,
        user: &mut u64,
    ) -> i32;
}

#[derive(Default)]
pub struct Snapshot {
    pub process: u32,
    pub cpu: Duration,
    pub threads: Vec<u32>,
    /// A thread is running, or would be if it had a core.
    pub is_ready: bool,
    /// A thread is sleeping for a set time.
    pub is_sleeping: bool,
}

pub fn snapshots_of(processes: &[u32]) -> Vec<Snapshot> {
    const READY_OR_RUNNING: [u32; 5] = [1, 2, 3, 6, 7];
    const WAITING: u32 = 5;
    const DELAY: u32 = 4;
    let bytes = all_processes();
    let mut found = Vec::new();
    let mut rest = &bytes[..];
    while let Some((head, threads)) = rest.split_at_checked(PROCESS_BYTES) {
        let process = number_at(head, PROCESS_ID) as u32;
        if processes.contains(&process) {
            let cpu = Duration::from_nanos(
                100 * (number_at(head, USER_TIME) + number_at(head, KERNEL_TIME)),
            );
            let mut snapshot = Snapshot { process, cpu, ..Snapshot::default() };
            let count = number_at(head, THREAD_COUNT) as u32;
            for thread in threads.chunks_exact(THREAD_BYTES).take(count as usize) {
                let state = number_at(thread, THREAD_STATE) as u32;
                snapshot.threads.push(number_at(thread, THREAD_ID) as u32);
                snapshot.is_ready |= READY_OR_RUNNING.contains(&state);
                snapshot.is_sleeping |=
                    state == WAITING && number_at(thread, WAIT_REASON) as u32 == DELAY;
            }
            found.push(snapshot);
        }
        let step = number_at(head, NEXT_PROCESS) as u32 as usize;
        rest = if step > 0 { rest.get(step..).unwrap_or_default() } else { &[] };
    }
    found
}

/// A field of 32 bits is its low half.
fn number_at(bytes: &[u8], place: usize) -> u64 {
    bytes[place..].first_chunk().map_or(0, |eight| u64::from_le_bytes(*eight))
}

fn all_processes() -> Vec<u8> {
    const PROCESS_INFORMATION: i32 = 5;
    const TOO_SHORT: i32 = 0xC000_0004_u32 as i32;
    static BYTES: AtomicUsize = AtomicUsize::new(64 << 10);
    loop {
        let mut buffer: Vec<u8> = vec![0; BYTES.load(Relaxed)];
        let bytes = buffer.len() as u32;
        // SAFETY: it writes at most that many bytes. The heap aligns them for any structure.
        match unsafe {
            NtQuerySystemInformation(PROCESS_INFORMATION, buffer.as_mut_ptr(), bytes, &mut 0)
        } {
            0 => return buffer,
            TOO_SHORT => BYTES.store(2 * buffer.len(), Relaxed),
            _ => return Vec::new(),
        }
    }
}

pub struct Thread(OwnedHandle);

impl Thread {
    /// The one thread of a process that was started suspended.
    pub fn first_of(process: u32) -> io::Result<Thread> {
        const SUSPEND_RESUME: u32 = 0x02;
        const QUERY_INFORMATION: u32 = 0x40;
        let id = snapshots_of(&[process]).pop().and_then(|it| it.threads.first().copied());
        let id = id.ok_or_else(|| io::Error::other("it ended before it began"))?;
        let handle = OwnedHandle::try_from(OpenThread(SUSPEND_RESUME | QUERY_INFORMATION, 0, id));
        handle.map(Thread).map_err(|_| io::Error::last_os_error())
    }

    pub fn resume(&self) -> io::Result<()> {
        match ResumeThread(self.0.as_handle()) {
            u32::MAX => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }

    pub fn cpu_time(&self) -> Duration {
        let mut kernel = 0;
        let mut user = 0;
        GetThreadTimes(self.0.as_handle(), &mut 0, &mut 0, &mut kernel, &mut user);
        Duration::from_nanos(100 * (kernel + user))
    }
}
