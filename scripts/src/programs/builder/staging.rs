//! A program's files, laid out in a build's folder as they lie in the user's.

use std::path::{Path, PathBuf};

use super::Sources;
use super::arguments::fit_for_compilers;
use crate::base::files;
use crate::source::gather::tidied;
use crate::source::submission::Submission;

pub struct Staging {
    /// The user's folder that the build's stands for.
    pub base: PathBuf,
    /// The source's folder within it. It is empty unless a module or header lies above the source.
    pub home: PathBuf,
    pub sources: Sources,
}

impl Staging {
    /// A file with an absolute path is not copied: the compiler reads it where it is.
    pub fn of(submission: &Submission, name: &str) -> Staging {
        let mut base = submission.folder().to_owned();
        let mut home = PathBuf::new();
        for _ in 0..submission.source_files.ascent() {
            let folder =
                fit_for_compilers(&base.file_name().unwrap_or("_".as_ref()).to_string_lossy());
            // No compiler may take it for a flag.
            let guard = if folder.starts_with(['-', '@']) { "./" } else { "" };
            home = Path::new(&format!("{guard}{folder}")).join(home);
            base.pop();
        }
        let mut staging = Staging { base, home, sources: Vec::new() };
        staging.add(Path::new(name), &submission.text);
        for file in submission.source_files.found.iter().filter(|file| file.path.is_relative()) {
            staging.add(&file.path, &file.bytes);
        }
        staging
    }

    /// `path` is from the source's folder. A file that is there already stays.
    pub fn add(&mut self, path: &Path, bytes: &[u8]) {
        let name = self.home.join(path);
        if !self.sources.iter().any(|(other, _)| tidied(Path::new(other)) == tidied(&name)) {
            self.sources.push((files::with_slashes(&name), bytes.to_vec()));
        }
    }

    /// The source files among those that the compiler `listed`.
    pub fn files_among(&self, submission: &Submission, listed: &[PathBuf]) -> Vec<PathBuf> {
        let listed: Vec<PathBuf> = listed.iter().map(|file| tidied(file)).collect();
        let mut read = Vec::new();
        for file in &submission.source_files.found {
            if listed.contains(&tidied(&self.home.join(&file.path))) && !read.contains(&file.path) {
                read.push(file.path.clone());
            }
        }
        read
    }
}
