//! What a run is given, and what the system tells of it.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use super::ending::Ending;
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::base::scratch::Spool;

/// How to start a program.
#[derive(Clone)]
pub struct Launch {
    /// What an error calls it.
    pub name: PathBuf,
    /// An absolute path, then any fixed arguments.
    pub command: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// Its entry in the cache, with copies of its sources. A ready executable has none.
    pub built_in: Option<PathBuf>,
    /// If not, it gets from the caller only what it needs in order to start.
    pub inherits_environment: bool,
    /// Whether it is set up as [`super::forking`] says, and so needs no launcher.
    pub forks: bool,
    /// How many runs the first server may serve. Each next one serves four times as many, up to a limit.
    pub runs_a_load: u32,
    pub host: Option<Arc<dyn Host>>,
}

/// What serves a program's runs inside a process that is running already.
pub trait Host: Send + Sync {
    /// Nothing, if it cannot. The program is then started as usual.
    fn run(&self, guest: &Guest) -> Result<Option<Exit>>;
}

/// One run, as a host is asked for it.
pub struct Guest<'a> {
    pub launch: &'a Launch,
    pub caps: Caps,
    pub arguments: &'a [&'a OsStr],
    pub stdin: Option<&'a Path>,
    pub stdout: &'a Spool,
    pub stderr: &'a Spool,
    pub cancel: &'a Cancel,
}

impl Launch {
    pub fn executable(path: &Path) -> Launch {
        Launch {
            name: path.into(),
            command: vec![path.into()],
            environment: vec![],
            built_in: None,
            inherits_environment: true,
            forks: false,
            runs_a_load: u32::MAX,
            host: None,
        }
    }

    /// Whether its runs are spared a start of their own.
    pub fn is_fast(&self) -> bool {
        self.forks || self.host.is_some()
    }

    /// Gives `command` this program's variables. `temporary` are those that name its `scratch` folder.
    pub(super) fn set_environment(
        &self,
        command: &mut Command,
        essential: &[&str],
        temporary: &[&str],
        scratch: &Path,
    ) {
        if !self.inherits_environment {
            command.env_clear().env("LANG", "C.UTF-8");
            for name in essential {
                command.envs(env::var_os(name).map(|value| (name, value)));
            }
        }
        command.env_remove("RUST_BACKTRACE");
        for name in temporary {
            command.env(name, scratch);
        }
        command.envs(self.environment.iter().cloned());
    }
}

/// What the system stops a program at. These are looser than the limits it is judged by.
#[derive(Clone, Copy)]
pub struct Caps {
    pub cpu: Duration,
    pub wall: Option<Duration>,
    pub resident_bytes: u64,
    #[cfg_attr(windows, expect(dead_code, reason = "there the linker sets it"))]
    pub stack_bytes: u64,
    pub file_bytes: u64,
}

/// What a program is connected to in place of its input file and the runner's own two spools.
/// They serve one run, and close when the program closes them.
#[derive(Default)]
pub struct Streams {
    pub stdin: Option<Stdio>,
    pub stdout: Option<Stdio>,
    pub stderr: Option<Stdio>,
}

/// One run, as the system is asked for it.
pub(super) struct Start<'a> {
    pub arguments: &'a [&'a OsStr],
    pub folder: &'a Path,
    pub scratch: &'a Path,
    pub streams: Option<Streams>,
    pub stdout: &'a File,
    pub stderr: &'a File,
}

/// A figure that the system could not measure is zero, and is shown as unknown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_bytes: u64,
}

/// The system's account of a run that has ended.
pub struct Exit {
    pub ending: Ending,
    pub usage: Usage,
    pub out_of_cpu: bool,
    pub file_was_cut: bool,
}
