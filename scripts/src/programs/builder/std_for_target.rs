//! Rust's std for a target that rustup has none for, built from the `rust-src` component.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use super::Builder;
use crate::base::error::{Context, Error, Result};
use crate::base::os::Launch;
use crate::base::os::files::rename;
use crate::base::os::files::{lock_folder, runnable};
use crate::base::{files, hash};
use crate::programs::tool::{self, Tool};

const BUILD_TIME: Duration = Duration::from_secs(1800);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(15);
const MANIFEST: &str = r#"
package = { name = "empty", version = "0.0.0", edition = "2021" }
lib = { path = "lib.rs" }
workspace = {}
profile.release = { opt-level = "s", panic = "abort", lto = true }
"#;

impl Builder {
    pub fn cached_std(&self, rustc: &Tool, target: &str) -> Option<PathBuf> {
        self.cache.find(key_of(rustc, target))
    }

    pub fn sysroot_with_source(&self, rustc: &Tool) -> Result<PathBuf> {
        let sysroot = PathBuf::from(tool::ask(&rustc.path, &["--print", "sysroot"], &self.cancel)?);
        if !sysroot.join("lib/rustlib/src/rust/library/std").is_dir() {
            let cause = "exporting as C needs std's source, which this rustc lacks";
            return Err(Error::new(cause, "Run: rustup component add rust-src"));
        }
        Ok(sysroot)
    }

    /// The folder that holds its libraries.
    pub fn std_from_source(&self, rustc: &Tool, target: &str) -> Result<PathBuf> {
        if let Some(folder) = self.cached_std(rustc, target) {
            return Ok(folder);
        }
        let sysroot = self.sysroot_with_source(rustc)?;
        // Only the cargo of the same release knows how its std is built.
        let own = runnable(&sysroot.join("bin/cargo"));
        let Some(cargo) = own.or_else(|| tool::on_path(Path::new("cargo"))) else {
            return Err(Error::new(
                "building std needs cargo, which was not found",
                "Put it on PATH.",
            ));
        };
        // Another export may be building it now.
        let _turn = lock_folder(&sysroot);
        let Ok(folder) = self.cache.entry(key_of(rustc, target), |folder| {
            (self.on_long_wait)(&format!(
                "cargo is building std for {target}, once: about a minute, and one small download"
            ));
            self.build_std(&cargo, rustc, target, folder).map(Ok::<(), Infallible>)
        })?;
        Ok(folder)
    }

    fn build_std(&self, cargo: &Path, rustc: &Tool, target: &str, folder: &Path) -> Result<()> {
        let project = folder.join("project");
        files::create(&project.join("Cargo.toml"), MANIFEST.as_bytes())?;
        files::create(&project.join("lib.rs"), b"")?;
        let mut launch = Launch::executable(cargo);
        launch.environment = vec![
            ("RUSTC", rustc.path.clone().into()),
            // The flag is not stable yet. Solutions themselves are never built with this variable.
            ("RUSTC_BOOTSTRAP", "1".into()),
            ("CARGO_ENCODED_RUSTFLAGS", "".into()),
            ("CARGO_TARGET_DIR", project.join("target").into()),
            ("CARGO_BUILD_BUILD_DIR", project.join("target").into()),
            ("CARGO_NET_RETRY", "1".into()),
            ("CARGO_TERM_COLOR", "never".into()),
        ];
        let words =
            ["build", "--quiet", "--release", "-Zbuild-std=std,panic_abort", "--target", target];
        let (building, done) = mpsc::channel::<()>();
        let (run, runner) = thread::scope(|scope| {
            scope.spawn(move || {
                let mut time = Duration::ZERO;
                while done.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    time += PROGRESS_INTERVAL;
                    (self.on_long_wait)(&format!("cargo has been building std for {time:?}"));
                }
            });
            let _building = building;
            tool::launch_in(&project, launch, &words, BUILD_TIME, &self.cancel)
        })?;
        if !run.succeeded() {
            let next =
                "It needs the network once, for the crates that std uses. Connect, and try again.";
            let error = Error::new(format!("cargo could not build std for {target}"), next);
            return Err(error.quoting(runner.stderr_tail()?));
        }
        keep_libraries(&project.join("target").join(target), folder)?;
        fs::remove_dir_all(&project).cannot("remove", &project)
    }
}

fn key_of(rustc: &Tool, target: &str) -> u128 {
    hash::digest([rustc.identity.as_str(), target, MANIFEST])
}

/// Releases of cargo put them at different depths.
fn keep_libraries(below: &Path, folder: &Path) -> Result<()> {
    for path in files::list(below)? {
        if path.is_dir() {
            keep_libraries(&path, folder)?;
        } else if path.extension().is_some_and(|end| end == "rlib" || end == "rmeta") {
            rename(&path, &folder.join(files::name(&path))).cannot("move", &path)?;
        }
    }
    Ok(())
}
