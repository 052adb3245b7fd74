//! From a word on the command line to a solution, its data and its helpers.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::group::Group;
use super::programs::{find_program, named_for};
use super::role::Role;
use super::{Repository, attempt, contests};
use crate::base::error::{Error, Result};
use crate::base::{files, text};
use crate::source::header::{Header, Key};
use crate::source::language::Language;
use crate::source::submission::Submission;

#[derive(Clone)]
pub struct Target {
    /// The problem's id, or the path of any other file. It works as an argument again.
    pub name: String,
    pub solution: PathBuf,
    /// Where the helper programs are.
    pub folder: PathBuf,
    /// Where the cases are. It may not exist yet.
    pub data: PathBuf,
    /// The problem that the solution belongs to, unless it is a loose file.
    pub problem: Option<(Repository, String)>,
    /// A loose file's stem, if it may share `data` with other files.
    pub owner: Option<String>,
}

/// A target's name, with the target or with what is wrong in its folder.
pub type Found = (String, Result<Target>);

pub fn no_problems() -> Error {
    let next = "Name a source file, or start a problem with `judge new ID`.";
    Error::new("there are no problems in or above this folder", next)
}

fn data_beside(solution: &Path) -> Option<PathBuf> {
    ["test", "tests"].map(|name| solution.with_file_name(name)).into_iter().find(|it| it.is_dir())
}

impl Target {
    /// With no words: the problem or the contest that the caller stands in, else every problem.
    pub fn resolve_all(words: &[OsString]) -> Result<Vec<Found>> {
        let found = |target: Target| (target.name.clone(), Ok(target));
        let repository = Repository::nearest()?;
        let all_of = |ids: Vec<String>| -> Vec<Found> {
            ids.into_iter().filter_map(|id| Target::of_problem(&repository, id)).collect()
        };
        let mut all = Vec::new();
        for word in words.iter().map(Path::new) {
            match Target::resolve(word) {
                Ok(target) => all.push(found(target)),
                Err(error) => {
                    let by_path =
                        repository.place_of(&files::absolute(word)?).filter(|_| word.is_dir());
                    let contest = by_path.unwrap_or(files::with_slashes(word));
                    match repository.ids_in(contest.trim_end_matches('/'))? {
                        ids if ids.is_empty() => return Err(error),
                        ids => all.extend(all_of(ids)),
                    }
                }
            }
        }
        if !words.is_empty() {
            return Ok(all);
        } else if let Some((repository, id)) = Repository::around(&files::current_folder()?) {
            return Ok(vec![found(Target::of_folder(&repository.problem(&id))?)]);
        }
        all = all_of(repository.contest_here()?);
        if all.is_empty() {
            all = all_of(repository.ids()?);
        }
        if all.is_empty() { Err(no_problems()) } else { Ok(all) }
    }

    pub fn only_one(mut all: Vec<Found>) -> Result<Target> {
        if all.len() > 1 {
            let cause = format!("this command takes one target, not {}", all.len());
            return Err(Error::new(cause, format!("Name one, such as {}.", all[0].0)));
        }
        all.remove(0).1
    }

    /// Nothing, if it holds no solution.
    pub fn of_problem(repository: &Repository, id: String) -> Option<Found> {
        let solution = find_program(&repository.problem(&id), Role::Solution).transpose()?;
        let target =
            solution.map(|solution| Target::within(repository.clone(), id.clone(), solution));
        Some((id, target))
    }

    fn within(repository: Repository, id: String, solution: PathBuf) -> Target {
        let folder = repository.problem(&id);
        let mut data = repository.data(&id);
        if !data.exists() {
            data = data_beside(&solution).unwrap_or(data);
        }
        Target {
            name: id.clone(),
            solution,
            folder,
            data,
            problem: Some((repository, id)),
            owner: None,
        }
    }

    fn resolve(word: &Path) -> Result<Target> {
        let path = files::absolute(word)?;
        if path.is_file() && Language::of(&path).is_some() {
            return Target::of_file(path);
        }
        let typed = files::with_slashes(word);
        let repository = Repository::nearest()?;
        let mut known = repository.ids()?;
        let has_letter = |id: &String| {
            contests::split(id).is_some_and(|(_, it)| it.eq_ignore_ascii_case(&typed))
        };
        let program =
            known.iter().find_map(|id| Some((id, typed.strip_prefix(id)?.strip_prefix('/')?)));
        if let Some(id) = repository.contest_here()?.into_iter().find(has_letter) {
            Target::of_folder(&repository.problem(&id))
        } else if known.contains(&typed) {
            Target::of_folder(&repository.problem(&typed))
        } else if path.is_dir() {
            Target::of_folder(&path)
        } else if path.exists() {
            Target::of_file(path)
        } else if let Some((id, name)) = program
            && let [source, others @ ..] = &attempt::find(&repository, id, name)[..]
        {
            let Some(other) = others.first() else { return Target::of_file(source.clone()) };
            let [first, second] =
                [source, other].map(|it| it.extension().unwrap_or_default().display());
            let next = format!("Name the one that you mean: {typed}.{first} or {typed}.{second}.");
            Err(Error::new(format!("more than one program is called {typed}"), next))
        } else {
            known.retain(|id| {
                !typed.is_empty() && id.to_lowercase().ends_with(&typed.to_lowercase())
            });
            let latest = if known.len() > 1 { repository.latest_contest()? } else { Vec::new() };
            if known.iter().any(|id| latest.contains(id)) {
                known.retain(|id| latest.contains(id));
            }
            match &known[..] {
                [] => known = repository.ids()?,
                [only] => return Target::of_folder(&repository.problem(only)),
                several => {
                    let next = format!("Name one of {}.", text::clip(&several.join(", "), 200));
                    let cause = format!("more than one problem's id ends with {typed}");
                    return Err(Error::new(cause, next));
                }
            }
            let neighbours = files::list(path.parent().unwrap_or(&path)).unwrap_or_default();
            let sources = neighbours.iter().filter(|path| Language::of(path).is_some());
            known.extend(sources.map(|path| files::shown(path)));
            let next = text::suggest(&typed, known, "Name a problem's id, or a source file.");
            Err(Error::new(format!("there is no problem or file called {typed}"), next))
        }
    }

    fn of_folder(folder: &Path) -> Result<Target> {
        let own = find_program(folder, Role::Solution)?;
        match (own, Repository::around(folder)) {
            (Some(solution), _) => Target::of_file(solution),
            (None, Some((repository, id))) if folder == repository.data(&id) => {
                Target::of_folder(&repository.problem(&id))
            }
            _ => Err(Error::new("it holds no main.rs", "Name a source file.").at(folder)),
        }
    }

    fn of_file(solution: PathBuf) -> Result<Target> {
        let beside = solution.parent().unwrap_or(&solution).to_owned();

        let mut name = files::shown(&solution);
        if name.starts_with('-') {
            name.insert_str(0, "./");
        }
        let Some((repository, id)) = Repository::around(&beside) else {
            let data = data_beside(&solution).unwrap_or_else(|| beside.join("test"));
            let owner = Some(files::name(&solution.with_extension("")));
            return Ok(Target { name, solution, folder: beside, data, problem: None, owner });
        };
        let main = find_program(&repository.problem(&id), Role::Solution);
        let is_main = main.is_ok_and(|main| main == Some(solution.clone()));
        if is_main && Repository::nearest()?.root == repository.root {
            name = id.clone();
        }
        Ok(Target { name, ..Target::within(repository, id, solution) })
    }

    /// The solution's header. Another file of a problem falls back on that of its `main`.
    pub fn header(&self, solution: &Submission, overridden: &[Key]) -> Result<Header> {
        let mut header = solution.header_without(overridden)?;
        for main in self.mains() {
            header = header.or(Submission::of(&main)?.header_without(overridden)?);
        }
        Ok(header)
    }

    /// The other files that its header may come from: the problem's `main`, and then any that the
    /// template made before the user wrote that one in another language.
    pub fn mains(&self) -> Vec<PathBuf> {
        let main =
            self.problem.as_ref().and_then(|_| find_program(&self.folder, Role::Solution).ok()?);
        let Some(main) = main else { return Vec::new() };
        let mut all = named_for(&self.folder, Role::Solution).unwrap_or_default();
        all.sort_by_key(|path| *path != main);
        all.retain(|path| *path != self.solution);
        all
    }

    /// A ready executable has none.
    pub fn solution_text(&self) -> Result<String> {
        let bytes = Language::of(&self.solution).map(|_| files::read_text(&self.solution));
        Ok(String::from_utf8_lossy(&bytes.transpose()?.unwrap_or_default()).into_owned())
    }

    /// A program's path within the problem, such as `alt/backtracking.rs`.
    pub fn name_within(&self, source: &Path) -> String {
        match source.strip_prefix(&self.folder) {
            Ok(rest) => files::with_slashes(rest),
            Err(_) => files::shown(source),
        }
    }

    /// The files and folders whose contents decide the verdicts.
    pub fn places(&self) -> Vec<PathBuf> {
        let own = if self.problem.is_some() { &self.folder } else { &self.solution };
        vec![own.clone(), self.data.clone()]
    }

    /// Where new cases of `group` go. A loose file's cases have no groups.
    /// What to name when a helper is missing: the problem's folder, or the loose file itself.
    pub fn owner_of_helpers(&self) -> &Path {
        if self.problem.is_some() { &self.folder } else { &self.solution }
    }

    pub fn group(&self, group: Group) -> PathBuf {
        if self.problem.is_some() { self.data.join(group.folder()) } else { self.data.clone() }
    }
}
