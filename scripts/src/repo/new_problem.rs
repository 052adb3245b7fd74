//! Starting a problem from the template.

use std::fs;
use std::path::{Path, PathBuf};

use super::role::Role;
use super::{Repository, template};
use crate::base::error::{Context, Error, Result};
use crate::base::os::files::rename;
use crate::base::scratch::TempDir;
use crate::base::{files, text};
use crate::source::header::facts::{Facts, with_header};

/// Makes the problem's folders, and returns the path of its solution.
pub fn create_problem(repository: &Repository, id: &str, facts: &Facts) -> Result<PathBuf> {
    if !id.split('/').all(text::is_plain_name) {
        let next = "Use up to 64 ASCII letters, digits, - and _, as in poj1321 or abc300/a.";
        return Err(Error::new(format!("{id:?} is not a plain name"), next));
    }
    files::refuse_if_reserved(id.as_ref())?;
    let folder = repository.problem(id);
    if folder.symlink_metadata().is_ok() {
        return Err(Error::new("this problem already exists", "Choose another id.").at(&folder));
    }
    if let Some((_, outer)) = Repository::around(&folder) {
        let cause = format!("{outer} is a problem, so it cannot hold another");
        return Err(Error::new(cause, "Choose another id."));
    }
    // It is drafted aside and renamed, so that a failure leaves no half of a problem.
    let draft = TempDir::inside(&repository.root).cannot("write in", &repository.root)?;
    let drafted = draft.path().join(id);
    let mut solution: Option<PathBuf> = None;
    for (name, mut contents) in
        template::files_for(&repository.root, facts.is_interactive, facts.language)?
    {
        if is_solution(&name) {
            contents = with_header(&name, &contents, facts)?;
            solution = Some(folder.join(&name));
        }
        files::create(&drafted.join(name), &contents)?;
    }
    let solution = solution.ok_or_else(|| no_solution(repository))?;
    for needed in [folder.with_file_name(""), repository.samples(id)] {
        fs::create_dir_all(&needed).cannot("create", &needed)?;
    }
    rename(&drafted, &folder).cannot("create", &folder)?;

    Ok(solution)
}

/// The template's solution alone: its name, and its text with the header filled in.
pub(super) fn solution_for(repository: &Repository, facts: &Facts) -> Result<(PathBuf, Vec<u8>)> {
    let files = template::files_for(&repository.root, facts.is_interactive, facts.language)?;
    let found = files.into_iter().find(|(name, _)| is_solution(name));
    let (name, text) = found.ok_or_else(|| no_solution(repository))?;
    with_header(&name, &text, facts).map(|text| (name, text))
}

fn is_solution(name: &Path) -> bool {
    template::language_of(name, Role::Solution).is_some()
}

fn no_solution(repository: &Repository) -> Error {
    Error::new("it has no main.rs", "Add one.").at(&repository.root.join("template"))
}
