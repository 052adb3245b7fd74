//! Problems that belong together: by their folder, by their ids, or by having been imported at once.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::Repository;
use super::programs::named_for;
use super::role::Role;
use crate::base::error::Result;
use crate::base::files;
use crate::source::language::Language;

/// In `judge-data/`: the latest import's own name, and then the id of each of its problems.
const LATEST: &str = ".latest";

/// The contest and the problem's letter: `abc300` and `a`, of `abc300/a` or `abc300_a`.
pub fn split(id: &str) -> Option<(&str, &str)> {
    if let Some(parts) = id.rsplit_once('/') {
        return Some(parts);
    }
    let letter = id.rfind(|c: char| c.is_ascii_alphabetic())?;
    let contest = id[..letter].trim_end_matches(['_', '-']);
    let is_short = id.len() - letter <= 2;
    (is_short && contest.ends_with(|c: char| c.is_ascii_digit())).then(|| (contest, &id[letter..]))
}

fn holds(contest: &str, id: &str) -> bool {
    Path::new(id).starts_with(contest) || split(id).is_some_and(|(own, _)| own == contest)
}

impl Repository {
    pub fn ids_in(&self, contest: &str) -> Result<Vec<String>> {
        let mut ids = self.ids()?;
        ids.retain(|id| !contest.is_empty() && holds(contest, id));
        Ok(ids)
    }

    /// The way from `problems/` to `path`, if it lies there.
    pub fn place_of(&self, path: &Path) -> Option<String> {
        Some(files::with_slashes(path.strip_prefix(self.problem("")).ok()?))
    }

    /// The problems of the contest whose folder the caller stands in.
    pub fn contest_here(&self) -> Result<Vec<String>> {
        let here = files::current_folder()?;
        let contest = match Repository::around(&here) {
            Some((_, id)) => split(&id).map(|(contest, _)| contest.to_owned()),
            None => self.place_of(&here),
        };
        self.ids_in(&contest.unwrap_or_default())
    }

    /// The contest of the problem that was imported last. If its id names none, those that came with it.
    pub fn latest_contest(&self) -> Result<Vec<String>> {
        let record = fs::read_to_string(self.data(LATEST)).unwrap_or_default();
        let imported: Vec<&str> = record.lines().skip(1).collect();
        let contest = imported.last().and_then(|id| split(id));
        let mut ids = self.ids()?;
        ids.retain(|id| {
            contest.map_or(imported.contains(&id.as_str()), |(contest, _)| holds(contest, id))
        });
        Ok(ids)
    }

    /// Problems with the same `batch` have come together.
    pub fn note_latest(&self, batch: &str, id: &str) -> Result<()> {
        let path = self.data(LATEST);
        let opening = format!("{batch:?}\n");
        let earlier = fs::read_to_string(&path).ok().filter(|text| text.starts_with(&opening));
        let text = format!("{}{id}\n", earlier.unwrap_or(opening));
        files::write(&path, text.as_bytes())
    }

    /// A source file from each folder below `folder` that is in none of the problems `ids`, or is a second `main` in one.
    pub fn strays(&self, folder: &Path, ids: &[String]) -> Result<Vec<PathBuf>> {
        let mut strays: Vec<PathBuf> = Vec::new();
        let paths = if folder.is_dir() { files::walk(folder)? } else { vec![folder.to_owned()] };
        for path in paths.into_iter().filter(|path| Language::of(path).is_some()) {
            let parent = path.parent().unwrap_or(folder);
            let is_problem =
                |folder: &Path| self.place_of(folder).is_some_and(|id| ids.contains(&id));
            let is_usual = match parent.ancestors().position(is_problem) {
                None => false,
                Some(0) => true,
                Some(_) if parent.ends_with("alt") || parent.ends_with("wrong") => true,
                Some(_) => !named_for(parent, Role::Solution)?.contains(&path),
            };
            if !is_usual && !strays.iter().any(|other| other.parent() == Some(parent)) {
                strays.push(path);
            }
        }
        Ok(strays)
    }
}

/// The strays of the contests that `words` name. With no words, those of the folder that the caller stands in.
pub fn strays_among(words: &[OsString]) -> Result<Vec<PathBuf>> {
    let repository = Repository::nearest()?;
    let mut folders: Vec<PathBuf> =
        words.iter().map(|word| repository.problem("").join(word)).collect();
    if words.is_empty() {
        let here = repository.place_of(&files::current_folder()?);
        folders.push(repository.problem(&here.unwrap_or_default()));
    }
    let mut strays = Vec::new();
    for folder in folders.iter().filter(|it| it.is_dir() && Repository::around(it).is_none()) {
        strays.extend(repository.strays(folder, &repository.ids()?)?);
    }
    Ok(strays)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_split_only_before_a_problems_letter() {
        let split_ones = [
            ("abc300_a", "abc300", "a"),
            ("cf1850b2", "cf1850", "b2"),
            ("x/y/long", "x/y", "long"),
        ];
        for (id, contest, letter) in split_ones {
            assert_eq!(split(id), Some((contest, letter)));
        }
        for id in ["poj1321", "twostones", "a", "luogub2001", "7", "棋1棋"] {
            assert_eq!(split(id), None);
        }
    }
}
