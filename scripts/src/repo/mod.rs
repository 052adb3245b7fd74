//! What is on disk: problems, their programs, the template and the manifest.

pub mod attempt;
pub mod cases;
pub mod checks;

pub mod group;
pub mod helper_file;
pub mod import;
pub mod listing;
pub mod manifest;
pub mod new_problem;
pub mod programs;
pub mod role;
pub mod swap;
pub mod target;
pub mod template;

use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::base::files;
use group::Group;
use role::Role;

/// A folder that holds `problems/`, or is about to.
#[derive(Clone)]
pub struct Repository {
    pub root: PathBuf,
}

impl Repository {
    /// The nearest one at or above the current folder, else the current folder.
    pub fn nearest() -> Result<Repository> {
        let here = files::current_folder()?;
        let root = here.ancestors().find(|folder| folder.join("problems").is_dir());
        Ok(Repository { root: root.unwrap_or(&here).to_owned() })
    }

    /// The repository and the id of the problem that `path` lies in.
    pub fn around(path: &Path) -> Option<(Repository, String)> {
        path.ancestors().find_map(|folder| {
            let group = folder.parent()?;
            let repository = Repository { root: group.parent()?.into() };
            let id = files::name(folder);
            let grouped = group.ends_with("problems") || group.ends_with("judge-data");
            (grouped && repository.has(&id)).then_some((repository, id))
        })
    }

    pub fn problem(&self, id: &str) -> PathBuf {
        self.root.join("problems").join(id)
    }

    pub fn data(&self, id: &str) -> PathBuf {
        self.root.join("judge-data").join(id)
    }

    pub fn samples(&self, id: &str) -> PathBuf {
        self.data(id).join(Group::Sample.folder())
    }

    pub fn folders(&self) -> Result<Vec<PathBuf>> {
        files::list(&self.root.join("problems"))
    }

    /// Every folder in `problems/` that holds a solution.
    pub fn ids(&self) -> Result<Vec<String>> {
        Ok(self
            .folders()?
            .iter()
            .map(|folder| files::name(folder))
            .filter(|id| self.has(id))
            .collect())
    }

    fn has(&self, id: &str) -> bool {
        let folder = self.problem(id);
        folder.is_dir() && !matches!(programs::find_program(&folder, Role::Solution), Ok(None))
    }
}
