//! Opening an address in the user's browser.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::os::{self, habits};
use crate::programs::tool::on_path;

/// A browser that was not running goes on, so only a failure within this time is seen.
const TIME_TO_FAIL: Duration = Duration::from_secs(2);

pub fn is_web_address(url: &str) -> bool {
    let has_scheme = url.starts_with("http://") || url.starts_with("https://");
    has_scheme && !url.contains(|c: char| c.is_whitespace() || c.is_control() || c == '"')
}

/// Returns whether it seems to have worked.
pub fn open(url: &str) -> bool {
    let (program, arguments) = match env::var_os("BROWSER").filter(|name| !name.is_empty()) {
        Some(name) => (PathBuf::from(name), &[][..]),
        None => (habits::OPENER[0].into(), &habits::OPENER[1..]),
    };
    let (Some(path), true) = (on_path(&program), is_web_address(url)) else { return false };
    let mut command = Command::new(path);
    command
        .args(arguments)
        .arg(url)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let Ok(mut browser) = os::spawn(&mut command) else { return false };
    let started = Instant::now();
    while started.elapsed() < TIME_TO_FAIL {
        if let Ok(Some(status)) = browser.try_wait() {
            return status.success();
        }
        thread::sleep(Duration::from_millis(10));
    }
    true
}
