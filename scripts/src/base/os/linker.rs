//! What each system's linker must be told, so that a program gets its stack.

#[derive(Clone, Copy)]
#[cfg_attr(windows, allow(dead_code, reason = "each system has its own"))]
pub enum Linker {
    /// A program gets its stack when it starts.
    Linux,
    /// One that is given its stack at the start gets at most 64 MB.
    Apple,
    MinGw,
    Microsoft,
}

/// Apple's takes whole pages, and no more than this on Arm.
const APPLE_PAGE: u64 = 16 << 10;
pub const MOST_ON_APPLE: u64 = 512 << 20;
/// A 32-bit program may have no larger stretch of addresses free.
const MOST_ON_WINDOWS: u64 = 1 << 30;

impl Linker {
    /// `host` is what `rustc -vV` prints. On Windows it may use either linker, whichever built `judge`.
    pub fn for_rustc(self, host: &str) -> Linker {
        match host {
            _ if host.contains("-windows-msvc") => Linker::Microsoft,
            _ if host.contains("-windows-gnu") => Linker::MinGw,
            _ => self,
        }
    }

    /// Linked statically, a C or C++ program cannot pick up another MinGW's DLLs from `PATH`.
    pub fn flags(self, stack_bytes: u64, is_c: bool) -> Vec<String> {
        let on_windows = stack_bytes.min(MOST_ON_WINDOWS);
        let on_apple = stack_bytes.clamp(1, MOST_ON_APPLE).next_multiple_of(APPLE_PAGE);
        match self {
            Linker::Linux => Vec::new(),
            Linker::Apple => vec![format!("-Wl,-stack_size,{on_apple:#x}")],
            Linker::MinGw if is_c => vec![format!("-Wl,--stack,{on_windows}"), "-static".into()],
            Linker::MinGw => vec![format!("-Wl,--stack,{on_windows}")],
            Linker::Microsoft => vec![format!("/STACK:{on_windows}")],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_gets_a_size_that_it_accepts_in_its_own_form() {
        assert_eq!(Linker::Apple.flags(1 << 30, true), ["-Wl,-stack_size,0x20000000"]);
        assert_eq!(Linker::Apple.flags(1_000_000, false), ["-Wl,-stack_size,0xf8000"]);
        assert_eq!(
            Linker::MinGw.for_rustc("host: x86_64-pc-windows-msvc").flags(4 << 30, false),
            ["/STACK:1073741824"]
        );
        assert_eq!(Linker::MinGw.flags(1 << 20, false), ["-Wl,--stack,1048576"]);
        assert!(Linker::Linux.flags(1 << 20, true).is_empty());
    }
}
