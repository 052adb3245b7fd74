//! Where an export goes, when not to stdout.

use std::path::{Path, PathBuf};

use super::to_c::OPENING;
use super::{bundle, clipboard};
use crate::base::error::{Error, Result};
use crate::base::os::files::real_path;
use crate::base::{files, hash};
use crate::programs::cache;
use crate::source::gather::SourceFile;
use crate::source::submission::Submission;

#[derive(Default)]
pub struct Destination {
    pub file: Option<PathBuf>,
    /// The file may be replaced, whatever it holds.
    pub force: bool,
    pub clipboard: bool,
}

impl Destination {
    /// A file may be replaced only if that loses nothing: it is empty, the same, or an export.
    pub fn refuse_to_overwrite(&self, solution: &Submission) -> Result<()> {
        let Some(path) = self.file.as_ref().filter(|path| path.is_file()) else { return Ok(()) };
        if real_path(path).ok() == real_path(&solution.source).ok() {
            return Err(Error::new("it is the solution itself", "Choose another name.").at(path));
        }
        let is_it = |file: &SourceFile| {
            real_path(solution.folder().join(&file.path)).ok() == real_path(path).ok()
        };
        if solution.source_files.found.iter().any(is_it) {
            return Err(Error::new("it is part of the solution", "Choose another name.").at(path));
        }
        let old = files::read(path)?;
        let last_line = old.trim_ascii_end().rsplit(|&byte| byte == b'\n').next();
        let last_line = String::from_utf8_lossy(last_line.unwrap_or_default());
        if self.force
            || old.is_empty()
            || old == solution.text
            || old.starts_with(OPENING.as_bytes())
            || receipt_for(path, &old).is_some_and(|receipt| receipt.exists())
            || last_line.contains(bundle::MARK)
        {
            return Ok(());
        }
        let next = "Choose another name, or add --force.";
        Err(Error::new("it exists, and is not an export", next).at(path))
    }

    pub fn deliver(&self, text: &[u8]) -> Result<()> {
        if let Some(path) = &self.file {
            files::write(path, text)?;
            // Without it, the next export only asks for --force.
            _ = receipt_for(path, text).map(|receipt| files::create(&receipt, b""));
        }
        if self.clipboard { clipboard::copy(text) } else { Ok(()) }
    }
}

/// A file in the cache, which says that an export wrote just this text to that place.
fn receipt_for(path: &Path, text: &[u8]) -> Option<PathBuf> {
    let digest = hash::digest([real_path(path).ok()?.as_os_str().as_encoded_bytes(), text]);
    Some(cache::location()?.join("exports").join(format!("{digest:032x}")))
}
