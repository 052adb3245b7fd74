//! The other files that a source names: its modules, headers and included texts.

pub mod includes;
pub mod modules;
pub mod python;

use std::path::{Component, Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::base::files::{self, MAX_TEXT_BYTES};
use crate::base::os::files::Stamp;
use crate::base::os::files::real_path;

const MAX_DEPTH: usize = 64;
const MAX_FILES: usize = 10_000;

#[derive(Clone)]
pub struct SourceFile {
    /// As the compiler reaches it from the source's folder. It may be absolute.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct SourceFiles {
    pub found: Vec<SourceFile>,
    /// Every place that was looked at, as it was just before.
    pub sought: Vec<(PathBuf, Option<Stamp>)>,
    /// Why they cannot be compiled. A file that is only missing is left for the compiler to report.
    pub fault: Option<String>,
}

impl SourceFiles {
    /// How many folders above the source's own they reach.
    pub fn ascent(&self) -> usize {
        let mut most = 0;
        for file in self.found.iter().filter(|file| file.path.is_relative()) {
            let mut height: isize = 0;
            for component in file.path.components() {
                height += isize::from(component == Component::ParentDir);
                height -= isize::from(matches!(component, Component::Normal(_)));
                most = most.max(height);
            }
        }
        most.unsigned_abs()
    }
}

/// Reads source files, one inside another.
pub struct Gatherer {
    folder: PathBuf,
    /// The files that are being read, outermost first, without links.
    open: Vec<PathBuf>,
    bytes: u64,
    pub source_files: SourceFiles,
}

impl Gatherer {
    pub fn new(source: &Path) -> Gatherer {
        let folder = source.parent().unwrap_or(source).to_owned();
        let open = vec![real_path(source).unwrap_or_default()];
        Gatherer { folder, open, bytes: 0, source_files: SourceFiles::default() }
    }

    /// The file's own name, for messages.
    pub fn real(&self, path: &Path) -> PathBuf {
        real_path(self.folder.join(path)).unwrap_or_default()
    }

    /// Nothing, if it is missing or there is a fault.
    pub fn read(&mut self, path: &Path, reader: fn(&Path) -> Result<Vec<u8>>) -> Option<Vec<u8>> {
        let full = self.folder.join(path);
        self.source_files.sought.push((full.clone(), Stamp::of(&full)));
        if self.source_files.fault.is_some() || !full.is_file() {
            return None;
        }
        let bytes = match reader(&full) {
            Ok(bytes) => bytes,

            Err(Error::Failed(why)) => {
                return self.fail(&full, &format!("{}. {}", why.cause, why.next));
            }
            Err(_) => return self.fail(&full, "it was not read"),
        };
        self.bytes += bytes.len() as u64;
        if self.bytes > MAX_TEXT_BYTES || self.source_files.found.len() == MAX_FILES {
            let limit = format!("{} MB or {MAX_FILES} files", MAX_TEXT_BYTES >> 20);
            return self.fail(&full, &format!("it takes the program past {limit}. Include less."));
        }
        self.source_files.found.push(SourceFile { path: path.into(), bytes: bytes.clone() });
        Some(bytes)
    }

    /// Does `work` on a file, unless that is already under way.
    pub fn within<T>(&mut self, path: &Path, work: impl FnOnce(&mut Gatherer) -> T) -> Option<T> {
        let real = self.real(path);
        if let Some(first) = self.open.iter().position(|open| *open == real) {
            let circle: Vec<String> =
                self.open[first..].iter().chain([&real]).map(|it| files::shown(it)).collect();
            let cause = format!("it includes itself: {}. Break the cycle.", circle.join(" -> "));
            return self.fail(&real, &cause);
        }
        if self.open.len() > MAX_DEPTH {
            return self.fail(&real, &format!("it lies over {MAX_DEPTH} files deep. Nest less."));
        }
        self.open.push(real);
        let done = work(self);
        self.open.pop();
        Some(done)
    }

    fn fail<T>(&mut self, path: &Path, words: &str) -> Option<T> {
        self.source_files.fault.get_or_insert(format!("error: {}: {words}", files::shown(path)));
        None
    }
}

/// The path without `.`, and without each `..` that follows a name.
pub fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            other => tidy.push(other),
        }
    }
    tidy
}
