//! A second solution in a problem's folder. It has no settings of its own, and so inherits them all.

use std::path::{Path, PathBuf};

use super::programs::programs_in;
use super::role::Role;
use super::{Repository, new_problem};
use crate::base::error::{Error, Result};
use crate::base::{files, text};
use crate::source::header::Header;
use crate::source::header::facts::Facts;
use crate::source::language::Language;

pub const USUAL_NAME: &str = "mine";
/// How an attempt's title begins.
pub const TITLE: &str = "An attempt at";

pub fn create(repository: &Repository, id: &str, name: &str, facts: &Facts) -> Result<PathBuf> {
    if !text::is_plain_name(name) || !is_free(name) {
        let next = "Use letters, digits, - and _, and no helper's name.";
        return Err(Error::new(format!("{name:?} cannot name an attempt"), next));
    }
    let (main, text) = new_problem::solution_for(repository, facts)?;
    let is_alike = |path: &PathBuf| Language::of(path) == Language::of(&main);
    if let Some(existing) = find(repository, id, name).into_iter().find(is_alike) {
        let next = "Go on with it, or choose another --name.";
        return Err(Error::new("this attempt already exists", next).at(&existing));
    }
    let mark = Language::of(&main).map_or("//", |language| language.header_comment);
    let is_setting = |line: &str| {
        line.ends_with("Source:")
            || (line.starts_with(&mark[..mark.len().min(2)])
                && Header::parse(line).is_ok_and(|it| it != Header::default()))
    };
    let text = String::from_utf8_lossy(&text);
    let kept: Vec<&str> = text.lines().filter(|line| !is_setting(line)).collect();
    let text = kept.join("\n").replacen(&format!("\n{mark}\n\n"), "\n\n", 1) + "\n";
    let path =
        repository.problem(id).join(name).with_extension(main.extension().unwrap_or_default());
    files::create(&path, text.as_bytes()).map(|()| path)
}

/// The problem's programs with this name, which may lack its extension.
pub fn find(repository: &Repository, id: &str, name: &str) -> Vec<PathBuf> {
    let wanted = repository.problem(id).join(name);
    let mut found = programs_in(wanted.parent().unwrap_or(&wanted)).unwrap_or_default();
    found.retain(|path| *path == wanted || path.with_extension("") == wanted);
    found
}

/// The problem's attempts, which are known by their usual name or by their title.
pub fn all_in(problem: &Path) -> Vec<PathBuf> {
    let mut found = files::list(problem).unwrap_or_default();
    found.retain(|path| {
        let stem = files::name(&path.with_extension(""));
        let has_title =
            || files::read_text(path).is_ok_and(|it| String::from_utf8_lossy(&it).contains(TITLE));
        Language::of(path).is_some() && is_free(&stem) && (stem == USUAL_NAME || has_title())
    });
    found
}

/// Whether no other program of a problem has that name.
fn is_free(name: &str) -> bool {
    let taken = [Role::Solution, Role::Brute].map(|role| role.duties().stem);
    !taken.contains(&name.to_lowercase().as_str()) && Role::of_file(name.as_ref()) == Role::Solution
}
