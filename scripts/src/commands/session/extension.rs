//! Handing a submission to the CPH Submit browser extension, which asks for one every 3 s.
//!
//! It waits in a file, so that a `judge import` that holds the port can hand it over too.
//! Whoever removes that file has it, so it is sent at most once.

use std::fs;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{process, thread};

use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::base::files;
use crate::base::http::{self, Request};
use crate::base::json::Json;
use crate::base::os::interrupt;
use crate::programs::{Program, cache};
use crate::source::language::Language;

const PORT: u16 = 27121;
/// It asks twice within this time. An older file is left from a run that was killed.
const PATIENCE: Duration = Duration::from_millis(6500);
const NOTHING: &str = r#"{"empty":true}"#;

fn outbox() -> Option<PathBuf> {
    Some(cache::location()?.join("outbox"))
}

/// Codeforces' number for the language, which the extension takes for CSES too.
pub fn language_id(language: &Language, program: &Program) -> u64 {
    match (language.name, program.dialect.map(|dialect| dialect.name)) {
        ("Rust", Some("edition 2024")) => 98,
        ("Rust", _) => 75,
        ("C++", Some("C++23")) => 91,
        ("C++", _) => 89,
        ("Java", _) => 87,
        ("Python", _) if program.has_faster_tool => 31,
        ("Python", _) => 70,
        _ => 43,
    }
}

/// Returns whether the extension has taken it.
pub fn offer(problem: &str, url: &str, text: &str, language_id: u64) -> Result<bool> {
    let submission = Json::object([
        ("empty", Json::Bool(false)),
        ("problemName", problem.into()),
        ("url", url.into()),
        ("sourceCode", text.into()),
        ("languageId", language_id.into()),
    ]);
    let Some(path) = outbox().map(|it| it.join(format!("{}.json", process::id()))) else {
        return Ok(false);
    };
    _ = fs::remove_file(&path);
    if files::create(&path, format!("{submission}\n").as_bytes()).is_err() {
        return Ok(false);
    }
    let finished = AtomicBool::new(false);
    let is_taken = thread::scope(|scope| {
        // The extension asks for `localhost`, which may mean either.
        for address in [IpAddr::from(Ipv4Addr::LOCALHOST), Ipv6Addr::LOCALHOST.into()] {
            let Ok(listener) = TcpListener::bind((address, PORT)) else { continue };
            let finished = &finished;
            scope.spawn(move || {
                http::serve(&listener, finished, |request| match request? {
                    Request::AskForSubmission => Ok(take_submission()),
                    Request::Post(_) => Err((404, "nothing is imported here".to_owned())),
                })
            });
        }
        let started = Instant::now();
        while path.exists() && started.elapsed() < PATIENCE && !interrupt::is_pending() {
            thread::sleep(Duration::from_millis(20));
        }
        let is_taken = fs::remove_file(&path).is_err();
        finished.store(true, Ordering::SeqCst);
        is_taken
    });
    if !is_taken {
        Cancel::default().check()?;
    }
    Ok(is_taken)
}

/// The reply to the extension.
pub fn take_submission() -> String {
    for path in outbox().and_then(|folder| files::list(&folder).ok()).unwrap_or_default() {
        let age =
            path.metadata().and_then(|file| file.modified()).ok().and_then(|it| it.elapsed().ok());
        let text = fs::read_to_string(&path).unwrap_or_default();
        let is_whole = text.ends_with('\n');
        if is_whole && age.is_some_and(|age| age < PATIENCE) && fs::remove_file(&path).is_ok() {
            return text;
        }
    }
    NOTHING.to_owned()
}
