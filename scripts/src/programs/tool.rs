//! Finding a compiler or an interpreter.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use super::cache::Cache;
use super::helper;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::os::files::{Stamp, runnable};
use crate::base::os::{Launch, Run, Runner};
use crate::base::{files, hash};
use crate::source::language::Language;

/// It names the compiler for solutions, as `--rustc` does.
pub const RUSTC_VARIABLE: &str = "JUDGE_RUSTC";

#[derive(Clone)]
pub struct Tool {
    pub path: PathBuf,
    pub version: String,
    /// All about it and its environment that decides what it builds.
    pub identity: String,
    /// Variables that it gets in place of the caller's.
    pub environment: Vec<(&'static str, OsString)>,
}

impl Tool {
    /// The language's usual tool, or the one that the user `named`.
    pub fn find(
        language: &Language,
        named: Option<&Path>,
        cache: &Cache,
        cancel: &Cancel,
    ) -> Result<Tool> {
        let only = named.map(PathBuf::from).or_else(|| named_by_variable(language));
        let candidates = candidates(language, only.clone());
        let Some(mut path) = first_found(&candidates) else {
            let cause =
                format!("{} needs {}, which was not found", language.name, candidates[0].display());
            let next = match language.tool_variable {
                Some(variable) if only.is_some() => {
                    format!("Set {variable} to one program's name or path, with no flags.")
                }
                Some(variable) => format!("Install it, or name another one in {variable}."),
                None => "Install it, or put it on PATH.".to_owned(),
            };
            return Err(Error::new(cause, next));
        };
        let mut is_real = false;
        if let (None, Some((arguments, suffix))) = (named, language.locate) {
            let real = PathBuf::from(ask(&path, arguments, cancel)? + suffix);
            if let Some(real) = runnable(&real) {
                path = real;
                is_real = true;
            }
        }
        let ask_version = || ask(&path, &[language.version], cancel);
        // Anything else may be a wrapper, which stays the same while its tool changes.
        let key = hash::digest([format!("{path:?} {:?}", Stamp::of(&path))]);
        let version = if is_real { cache.text(key, ask_version)? } else { ask_version()? };
        let mut identity = format!("{path:?} {version} {:?}", Stamp::of(&path));
        for variable in language.steered_by {
            let Some(value) = env::var_os(variable) else { continue };
            identity += &format!(" {variable}={value:?}");
            // A new file in one of these may hide a file that an earlier build read.
            for folder in env::split_paths(&value).filter(|folder| folder.is_absolute()) {
                identity += &format!("{:?}", files::list(&folder).unwrap_or_default());
            }
        }
        Ok(Tool { path, version, identity, environment: Vec::new() })
    }

    /// The 95 of "rustc 1.95.0". An unknown version counts as new.
    pub fn rust_release(&self) -> u32 {
        self.version.split('.').nth(1).and_then(|minor| minor.parse().ok()).unwrap_or(u32::MAX)
    }
}

fn named_by_variable(language: &Language) -> Option<PathBuf> {
    language.tool_variable.and_then(env::var_os).filter(|name| !name.is_empty()).map(PathBuf::from)
}

fn candidates(language: &Language, only: Option<PathBuf>) -> Vec<PathBuf> {
    only.map_or_else(|| language.tools.iter().map(PathBuf::from).collect(), |path| vec![path])
}

/// What chooses and steers the language's tool, as far as that is known without running it.
pub fn surroundings(language: &Language) -> String {
    let path = first_found(&candidates(language, named_by_variable(language)));
    let own = [language.flags_variable, language.has_editions.then_some(RUSTC_VARIABLE)];
    let variables = own.iter().flatten().chain(language.steered_by);
    let alternative = language.alternative.map(|(_, row)| surroundings(row));
    format!("{path:?} {:?} {alternative:?}", Vec::from_iter(variables.map(env::var_os)))
}

/// Windows has a `python` there that may only open its Store, so any other comes first.
fn first_found(names: &[PathBuf]) -> Option<PathBuf> {
    let all = || names.iter().flat_map(|name| all_on_path(name));
    all()
        .find(|path| !path.parent().is_some_and(|it| it.ends_with("WindowsApps")))
        .or_else(|| all().next())
}

/// The executable that a shell would run for `name`.
pub fn on_path(name: &Path) -> Option<PathBuf> {
    all_on_path(name).next()
}

fn all_on_path(name: &Path) -> impl Iterator<Item = PathBuf> {
    let folders = match name.components().count() {
        1 => env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect(),
        _ => vec![PathBuf::new()],
    };
    folders.into_iter().filter_map(move |folder| path::absolute(runnable(&folder.join(name))?).ok())
}

/// Runs a tool once. The runner that comes back holds what it printed.
pub fn run_in(
    folder: &Path,
    tool: &Path,
    arguments: &[impl AsRef<OsStr>],
    time: Duration,
    cancel: &Cancel,
) -> Result<(Run, Runner)> {
    launch_in(folder, Launch::executable(tool), arguments, time, cancel)
}

pub fn launch_in(
    folder: &Path,
    mut launch: Launch,
    arguments: &[impl AsRef<OsStr>],
    time: Duration,
    cancel: &Cancel,
) -> Result<(Run, Runner)> {
    // Its complaints are read for signs of a full disk, so they must be in English.
    launch.environment.push(("LC_ALL", "C".into()));
    let runner = Runner::new(&launch, helper::caps(time), cancel)?;
    let mut runner = runner.working_in(folder);
    let arguments: Vec<&OsStr> = arguments.iter().map(AsRef::as_ref).collect();
    Ok((runner.run(None, &arguments)?, runner))
}

/// Asks in the caller's folder, where a version manager looks for its settings.
pub fn ask(tool: &Path, arguments: &[&str], cancel: &Cancel) -> Result<String> {
    let (run, runner) =
        run_in(&files::current_folder()?, tool, arguments, Duration::from_secs(30), cancel)?;
    if !run.succeeded() {
        let error =
            Error::new(format!("it does not work: {}", run.ending), "Check its installation.");
        return Err(error.at(tool).quoting(runner.stderr_tail()?));
    }
    Ok(String::from_utf8_lossy(&runner.stdout.slice(0, 4096)?).trim().to_owned())
}
