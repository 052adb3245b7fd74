//! Whether a problem has a helper, and whose work it is. Every command decides that here.

use std::path::{Path, PathBuf};

use super::programs::find_program;
use super::role::{Exit, Role};
use super::target::Target;
use super::template::is_untouched;
use crate::base::error::Result;

#[derive(Clone)]
pub enum HelperFile {
    Missing,
    /// It has the template's text, and so is about the template's toy problem.
    Template {
        path: PathBuf,
        /// The solution has moved on from that problem.
        is_leftover: bool,
        is_named: bool,
    },
    Own(PathBuf),
    /// The user's work, which a flag has named.
    Named(PathBuf),
}

impl HelperFile {
    /// The file that a flag `named`, else the one beside the solution.
    pub fn find(target: &Target, role: Role, named: Option<&PathBuf>) -> Result<HelperFile> {
        if let Some(path) = named {
            return Ok(HelperFile::of(target, path, true));
        }
        // Loose files often share a folder, so a checker beside one need not be meant for it.
        if target.problem.is_none() && role.duties().exit == Exit::RulesOnOutput {
            return Ok(HelperFile::Missing);
        }
        let beside = find_program(&target.folder, role)?;
        Ok(beside.map_or(HelperFile::Missing, |path| HelperFile::at(target, &path)))
    }

    pub fn at(target: &Target, path: &Path) -> HelperFile {
        HelperFile::of(target, path, false)
    }

    fn of(target: &Target, path: &Path, is_named: bool) -> HelperFile {
        let path = path.to_owned();
        if is_untouched(&path) {
            HelperFile::Template { path, is_leftover: !is_untouched(&target.solution), is_named }
        } else if is_named {
            HelperFile::Named(path)
        } else {
            HelperFile::Own(path)
        }
    }

    /// Whatever it holds.
    pub fn path(&self) -> Option<&Path> {
        match self {
            HelperFile::Missing => None,
            HelperFile::Template { path, .. } => Some(path),
            HelperFile::Own(path) | HelperFile::Named(path) => Some(path),
        }
    }

    /// Unless it is only left over from the template.
    pub fn usable(&self) -> Option<&Path> {
        if self.is_leftover() && !self.is_named() { None } else { self.path() }
    }

    /// Only if the user wrote it.
    pub fn own(&self) -> Option<&Path> {
        if matches!(self, HelperFile::Template { .. }) { None } else { self.path() }
    }

    pub fn is_leftover(&self) -> bool {
        matches!(self, HelperFile::Template { is_leftover: true, .. })
    }

    pub fn is_named(&self) -> bool {
        matches!(self, HelperFile::Named(_) | HelperFile::Template { is_named: true, .. })
    }
}
