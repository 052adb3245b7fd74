//! Copying text with the system's own clipboard tool.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use crate::base::error::{Context, Error, Result};
use crate::base::os::{self, interrupt};
use crate::base::scratch::Spool;
use crate::programs::tool::on_path;

/// Each tool's command, and the variable that shows that its display is there.
const TOOLS: [(&[&str], &str); 5] = [
    (&["pbcopy"], "PATH"),
    (&["wl-copy"], "WAYLAND_DISPLAY"),
    (&["xclip", "-selection", "clipboard"], "DISPLAY"),
    (&["xsel", "--clipboard", "--input"], "DISPLAY"),
    (&["clip.exe"], "PATH"),
];

const NEXT: &str =
    "Install wl-clipboard, xclip or xsel and run in a desktop session, or use -o FILE.";

pub fn refuse_if_missing() -> Result<()> {
    if os::habits::HAS_CLIPBOARD
        || TOOLS.iter().any(|(words, _)| on_path(Path::new(words[0])).is_some())
    {
        return Ok(());
    }
    Err(Error::new("no clipboard tool was found", NEXT))
}

pub fn copy(text: &[u8]) -> Result<()> {
    if let Some(copied) = os::copy_to_clipboard(&String::from_utf8_lossy(text)) {
        return copied.map_err(|error| {
            Error::new(format!("cannot reach the clipboard: {error}"), "Try again, or use -o FILE.")
        });
    }
    refuse_if_missing()?;
    let mut failure = Error::new("it could not reach the clipboard", NEXT);
    let mut tools = TOOLS;
    tools.sort_by_key(|(_, display)| env::var_os(display).is_none());
    for (words, _) in tools {
        let Some(path) = on_path(Path::new(words[0])) else { continue };
        let bytes = if words[0] == "clip.exe" { &for_windows(text) } else { text };
        let contents = Spool::holding(bytes)?;
        // It is not run under a server: on X and Wayland it must stay behind to own the selection.
        let mut command = Command::new(&path);
        command.args(&words[1..]).stdin(File::open(contents.path()).needed("a file")?);
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let mut tool = os::spawn(&mut command).cannot("run", &path)?;
        let deadline = Instant::now() + Duration::from_secs(5);
        while matches!(tool.try_wait(), Ok(None))
            && Instant::now() < deadline
            && !interrupt::is_pending()
        {
            thread::sleep(Duration::from_millis(5));
        }
        _ = tool.kill();
        if tool.wait().is_ok_and(|status| status.success()) {
            return Ok(());
        }
        failure = Error::new("it could not reach the clipboard", NEXT).at(&path);
    }
    Err(failure)
}

/// Under WSL, Windows reads plain bytes in the console's code page, so anything but ASCII goes as UTF-16.
fn for_windows(text: &[u8]) -> Vec<u8> {
    if text.is_ascii() {
        return text.to_vec();
    }
    let marked = format!("\u{feff}{}", String::from_utf8_lossy(text));
    marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
}
