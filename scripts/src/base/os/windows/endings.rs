//! What an exit code means. A crash leaves its exception's code.

use std::process::ExitStatus;

use crate::base::os::ending::Ending;

/// The code that the harness ends a program with: `STATUS_PROCESS_IS_TERMINATING`.
pub const STOPPED: u32 = 0xC000_010A;

pub fn of(status: ExitStatus) -> Ending {
    let code = status.code().unwrap_or(-1);
    match code as u32 {
        STOPPED => Ending::Killed("stopped"),
        0xC000_0005 => Ending::MemoryFault("access violation (0xC0000005): a bad memory access"),
        0xC000_00FD => Ending::StackOverflow,
        0xC000_001D => Ending::Crashed(
            "illegal instruction (0xC000001D): a failed check, such as for overflow, or a missing return",
        ),
        0xC000_0094 => Ending::Crashed("division by zero (0xC0000094)"),
        0xC000_0095 => Ending::Crashed("overflow in a division (0xC0000095)"),
        0xC000_0135 | 0xC000_0139 => {
            Ending::Crashed("a DLL that it needs is missing, or is the wrong one")
        }
        0xC000_0142 => Ending::NotStarted,
        0xC000_0374 => Ending::Crashed("heap corruption (0xC0000374): a write out of bounds"),
        0xC000_0409 | 0x4000_0015 => Ending::Crashed("aborted, or a buffer was overrun"),
        0xE06D_7363 | 0x2047_4343 => Ending::Crashed("an exception that was not caught"),
        0x8000_0003 => Ending::Crashed("breakpoint (0x80000003)"),
        0xC000_0000..0xD000_0000 => Ending::Other(status),
        _ => Ending::Exited(code),
    }
}

#[cfg(test)]
mod tests {
    use std::os::windows::process::ExitStatusExt;

    use super::*;

    #[test]
    fn a_crash_is_told_from_an_exit() {
        let ending = |code| of(ExitStatus::from_raw(code));
        assert_eq!(ending(0xC000_00FD), Ending::StackOverflow);
        assert!(ending(0xC000_0005).is_memory_fault());
        assert!(ending(0xC000_0006).to_string().contains("0xc0000006"));
        assert_eq!([0, 256, u32::MAX].map(ending), [0, 256, -1].map(Ending::Exited));
    }
}
