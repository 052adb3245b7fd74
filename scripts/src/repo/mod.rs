//! What is on disk: problems, their programs, the template and the manifest.

pub mod attempt;
pub mod cases;
pub mod checks;
pub mod contests;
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
        let is_top =
            |folder: &&Path| folder.ends_with("problems") || folder.ends_with("judge-data");
        for top in path.ancestors().filter(is_top) {
            let repository = Repository { root: top.parent()?.into() };
            let mut within = PathBuf::new();
            for name in path.strip_prefix(top).ok()? {
                within.push(name);
                let id = files::with_slashes(&within);
                if repository.has(&id) {
                    return Some((repository, id));
                }
            }
        }
        None
    }

    pub fn problem(&self, id: &str) -> PathBuf {
        self.below("problems", id)
    }

    pub fn data(&self, id: &str) -> PathBuf {
        self.below("judge-data", id)
    }

    fn below(&self, top: &str, id: &str) -> PathBuf {
        let mut path = self.root.join(top);
        path.extend(id.split('/').filter(|name| !name.is_empty()));
        path
    }

    pub fn samples(&self, id: &str) -> PathBuf {
        self.data(id).join(Group::Sample.folder())
    }

    pub fn folders(&self) -> Result<Vec<PathBuf>> {
        files::list(&self.root.join("problems"))
    }

    /// Every folder in `problems/` that holds a solution, also within contests' folders.
    pub fn ids(&self) -> Result<Vec<String>> {
        let mut ids = Vec::new();
        for folder in self.folders()? {
            self.collect_ids(files::name(&folder), &mut ids)?;
        }
        Ok(ids)
    }

    /// Adds this one, or else those below it.
    pub fn collect_ids(&self, id: String, ids: &mut Vec<String>) -> Result<()> {
        // A link may lead in a circle.
        const MOST_LEVELS: usize = 6;
        if self.has(&id) {
            ids.push(id);
        } else if self.problem(&id).is_dir() && id.split('/').count() < MOST_LEVELS {
            for folder in files::list(&self.problem(&id))? {
                self.collect_ids(format!("{id}/{}", files::name(&folder)), ids)?;
            }
        }
        Ok(())
    }

    fn has(&self, id: &str) -> bool {
        let folder = self.problem(id);
        folder.is_dir() && !matches!(programs::find_program(&folder, Role::Solution), Ok(None))
    }
}
