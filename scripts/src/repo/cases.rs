//! Finding stored cases in the layouts that people have, and adding to them.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::checks::{self, Checks};
use super::group::Group;
use super::swap;
use super::target::Target;
use crate::base::error::{Error, Result};
use crate::base::scratch::Spool;
use crate::base::{files, hash, text};
use crate::source::language::Language;

#[derive(Clone)]
pub struct Case {
    /// Its path below the data folder, without the extension.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// It has no answer, and is marked to be judged on limits alone.
    pub limits_only: bool,
    pub checks: Checks,
}

/// The extension of the file that stands in for the answer of such a case, and its text.
pub const LIMITS_ONLY: (&str, &[u8]) =
    ("limits", b"No answer is known, so only the limits are judged.\n");

pub fn count_unanswered(cases: &[Case]) -> usize {
    cases.iter().filter(|case| case.limits_only).count()
}
const FOUND_BY_STRESS: &str = "stress-";

impl Case {
    /// Among a loose file's cases, which have no groups: whether it may be from the statement.
    pub fn is_statements(&self) -> bool {
        !self.is_found_by_stress() && self.group().is_none()
    }

    pub fn is_found_by_stress(&self) -> bool {
        files::name(&self.input).starts_with(FOUND_BY_STRESS)
    }

    /// The stem of the loose file that it was saved for.
    fn owner(&self) -> Option<String> {
        let name = files::name(&self.input.with_extension(""));
        let (_, owner) = name.strip_prefix(FOUND_BY_STRESS)?.split_once('.')?;
        Some(owner.to_owned())
    }

    pub fn group(&self) -> Option<Group> {
        Group::of(&self.name)
    }

    /// The input and the answer, normalised unless `raw`.
    pub fn open(&self, raw: bool) -> Result<(Spool, Spool)> {
        let answer = self.answer.as_ref().map(|path| Spool::stored(path, raw));
        Ok((Spool::stored(&self.input, raw)?, answer.unwrap_or_else(Spool::new)?))
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Side {
    Input,
    Answer,
    /// A name with no extension: Polygon's input, if it is a number or has an answer.
    Bare,
}

/// The case and the side that a file's name stands for. Anything else is a stray file.
fn classify(relative: &str) -> Option<(String, Side)> {
    let (folder, file) = relative.split_at(relative.rfind('/').map_or(0, |slash| slash + 1));
    let lower = file.to_ascii_lowercase();
    if folder.contains("__MACOSX") || file.starts_with('#') || file.ends_with('~') {
        return None;
    }
    // Notepad adds .txt to whatever name it is given.
    let lower = lower.strip_suffix(".txt").unwrap_or(&lower);
    let side_of = |word: &str| match word {
        "in" | "input" => Some(Side::Input),
        "out" | "output" | "ans" | "answer" | "a" | "ok" | "sol" | "expected" => Some(Side::Answer),
        _ => None,
    };
    if let Some((stem, extension)) = lower.rsplit_once('.') {
        return Some((format!("{folder}{}", &file[..stem.len()]), side_of(extension)?));
    }
    // input1.txt and output1.txt, perhaps in folders called input and output.
    let word = lower.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_' || c == '-');
    if let Some(side) = side_of(word)
        && word != "a"
        && word != "sol"
    {
        let folders = folder.split_inclusive('/');
        let folder: String =
            folders.filter(|name| side_of(name.trim_end_matches('/')).is_none()).collect();
        let number = Some(lower[word.len()..].trim_matches(['_', '-'])).filter(|n| !n.is_empty());
        return Some((format!("{folder}{}", number.unwrap_or("input")), side));
    }
    (lower.len() == file.len()).then(|| (relative.to_owned(), Side::Bare))
}

/// As [`classify`], but in a pair of folders such as `in/` and `out/` the folder gives the side.
fn classify_within(data: &Path, relative: &str) -> Option<(String, Side)> {
    const PAIRS: [(&[&str], Side); 2] = [
        (&["in", "input", "inputs"], Side::Input),
        (&["out", "output", "outputs", "ans", "answers"], Side::Answer),
    ];
    let (folder, file) = relative.rsplit_once('/').unwrap_or(("", relative));
    let (above, last) = folder.split_at(folder.rfind('/').map_or(0, |slash| slash + 1));
    for (own, other) in [(PAIRS[0], PAIRS[1]), (PAIRS[1], PAIRS[0])] {
        let is_there = |name: &&str| {
            let spellings = [name.to_string(), name.to_uppercase()];
            spellings.iter().any(|it| data.join(above).join(it).is_dir())
        };
        if own.0.contains(&last.to_ascii_lowercase().as_str()) && other.0.iter().any(is_there) {
            return match classify(&format!("{above}{file}")) {
                Some((name, Side::Bare)) => Some((name, own.1)),
                None => Some((format!("{above}{}", file.strip_suffix(".txt")?), own.1)),
                named => named,
            };
        }
    }
    classify(relative)
}

/// Every case below `data`, in the order they run. Half a case is an error.
pub fn discover(data: &Path, need_answers: bool) -> Result<Vec<Case>> {
    swap::finish(&data.join(Group::Stress.folder()));
    let mut named: BTreeMap<String, Vec<(String, Side, PathBuf)>> = BTreeMap::new();
    for path in files::walk(data)? {
        let relative = files::with_slashes(path.strip_prefix(data).unwrap_or(&path));
        if let Some((name, side)) = classify_within(data, &relative) {
            named.entry(name.to_lowercase()).or_default().push((name, side, path));
        }
    }
    let mut cases = Vec::new();
    for mut group in named.into_values() {
        // Names match in any letter case, unless that would merge two inputs.
        let distinct = group.iter().filter(|file| file.1 == Side::Input).count() > 1;
        group.sort_by(|a, b| a.0.cmp(&b.0));
        for files in group.chunk_by(|a, b| !distinct || a.0 == b.0) {
            cases.extend(pair(files, need_answers)?);
        }
    }
    let rank = |case: &Case| case.group().unwrap_or(Group::Stress);
    cases.sort_by(|a, b| rank(a).cmp(&rank(b)).then_with(|| text::natural_order(&a.name, &b.name)));
    Ok(cases)
}

fn pair(files: &[(String, Side, PathBuf)], need_answers: bool) -> Result<Option<Case>> {
    let only = |side: Side| -> Result<Option<&(String, Side, PathBuf)>> {
        let mut found = files.iter().filter(|file| file.1 == side);
        let Some(first) = found.next() else { return Ok(None) };
        for other in found {
            if files::read_text(&first.2)? != files::read_text(&other.2)? {
                let cause = format!("it and {} differ, but name one case", files::name(&other.2));
                return Err(Error::new(cause, "Remove the one that is wrong.").at(&first.2));
            }
        }
        Ok(Some(first))
    };
    let answer = only(Side::Answer)?.map(|file| file.2.clone());
    let is_number = |path: &Path| files::name(path).bytes().all(|byte| byte.is_ascii_digit());
    let bare = only(Side::Bare)?.filter(|file| answer.is_some() || is_number(&file.2));
    match (only(Side::Input)?.or(bare), answer) {
        (None, None) => Ok(None),
        (None, Some(answer)) if answer.ends_with("a.out") => Ok(None), // A C compiler's leftover.
        (None, Some(answer)) => {
            Err(Error::new("this answer has no input", "Add its .in file, or remove it.")
                .at(&answer))
        }
        (Some((name, _, input)), answer) => {
            let limits_only = answer.is_none() && input.with_extension(LIMITS_ONLY.0).exists();
            if answer.is_none() && !limits_only && need_answers {
                let next = "Add its .out file, or remove it.";
                return Err(Error::new("this input has no answer", next).at(input));
            }
            let checks = Checks::default();
            let mut case =
                Case { name: name.clone(), input: input.clone(), answer, limits_only, checks };
            let path = input.with_extension(checks::EXTENSION);
            if case.is_found_by_stress() && path.exists() {
                case.checks = Checks::read(&path)?;
            }
            Ok(Some(case))
        }
    }
}

/// The target's cases. Loose files share a folder, and those that were saved for another are left out.
pub fn of(target: &Target, need_answers: bool) -> Result<Vec<Case>> {
    let mut cases = discover(&target.data, need_answers)?;
    if let Some(own) = &target.owner {
        cases.retain(|case| case.owner().is_none_or(|owner| owner == *own));
        cases.splice(..0, beside(&target.folder, own, need_answers)?);
    }
    Ok(cases)
}

/// The cases that an editor has saved beside the loose file `stem`, such as `A_input0.txt` and `A_1.in`.
fn beside(folder: &Path, stem: &str, need_answers: bool) -> Result<Vec<Case>> {
    let paths = files::list(folder)?;
    let mut named: BTreeMap<u64, Vec<(String, Side, PathBuf)>> = BTreeMap::new();
    for path in &paths {
        let name = files::name(path);
        let rest = name.strip_prefix(stem).and_then(|rest| rest.strip_prefix(['_', '-', '.']));
        let Some((number, side @ (Side::Input | Side::Answer))) = rest.and_then(classify) else {
            continue;
        };
        // A_1.in may be for A_1.cpp.
        let is_its_source = |other: &PathBuf| {
            other.file_stem() == path.file_stem() && Language::of(other).is_some()
        };
        if let Ok(place) = number.parse()
            && !paths.iter().any(is_its_source)
        {
            named.entry(place).or_default().push((format!("{stem}_{number}"), side, path.clone()));
        }
    }
    let mut cases = Vec::new();
    for files in named.into_values() {
        cases.extend(pair(&files, need_answers)?);
    }
    Ok(cases)
}

/// Keeps the cases that `wanted` names: in full, by group, or by the last part of the name.
pub fn select(cases: Vec<Case>, wanted: &[String]) -> Result<Vec<Case>> {
    let mut keep = vec![wanted.is_empty(); cases.len()];
    for name in wanted {
        let name = files::with_slashes(name.as_ref());
        let name = name.trim_end_matches('/');
        let group = format!("{name}/");
        let last = format!("/{name}");
        let exact = |case: &Case| case.name == name || case.input.ends_with(name);
        let loose = |case: &Case| case.name.starts_with(&group) || case.name.ends_with(&last);
        let matches: &dyn Fn(&Case) -> bool = if cases.iter().any(exact) { &exact } else { &loose };
        if !cases.iter().any(matches) {
            let known = cases.iter().map(|case| &case.name);
            let next = text::suggest(name, known, "Leave out --case to see them all.");
            return Err(Error::new(format!("there is no case called {name}"), next));
        }
        for (index, case) in cases.iter().enumerate() {
            keep[index] |= matches(case);
        }
    }
    let mut kept = Vec::new();
    for (case, keep) in cases.into_iter().zip(keep) {
        if keep {
            kept.push(case);
        }
    }
    Ok(kept)
}

/// The case that `--case` names, for a command that takes no more than one.
pub fn only_one(target: &Target, wanted: &[String]) -> Result<Option<Case>> {
    if wanted.is_empty() {
        return Ok(None);
    }
    let mut found = select(of(target, false)?, wanted)?;
    if let [first, _, ..] = &found[..] {
        let cause = format!("this command takes one case, and --case names {}", found.len());
        return Err(Error::new(cause, format!("Name one, such as {}.", first.name)));
    }
    Ok(found.pop())
}

/// The stored case whose input, once normalised, is `input`.
pub fn find_input(cases: Vec<Case>, input: &[u8]) -> Result<Option<Case>> {
    for case in cases {
        let stored = Spool::stored(&case.input, false)?;
        if stored.size()? == input.len() as u64 && stored.bytes()? == input {
            return Ok(Some(case));
        }
    }
    Ok(None)
}

/// Each input below `data` with its answer, normalised. For small cases only.
pub fn contents(data: &Path) -> Result<Vec<(Vec<u8>, Vec<u8>)>> {
    let mut found = Vec::new();
    for case in discover(data, false)? {
        let (input, answer) = case.open(false)?;
        found.push((input.bytes()?, answer.bytes()?));
    }
    Ok(found)
}

/// The name of the case whose input is at `path`.
pub fn name_of(data: &Path, path: &Path) -> String {
    let relative = files::with_slashes(path.strip_prefix(data).unwrap_or(path));
    classify_within(data, &relative).map_or(relative.to_string(), |(name, _)| name)
}

/// 1, 2, 3 and so on, as names for [`save`].
pub fn numbers() -> impl Iterator<Item = String> {
    (1..).map(|number: u64| number.to_string())
}

/// Stores a failure under a name made from its input, unless a case already has that input.
/// Returns the input's path, and whether it is new.
pub fn save_failure(
    target: &Target,
    input: &[u8],
    answer: Option<&[u8]>,
    checks: &Checks,
) -> Result<(PathBuf, bool)> {
    let has_checks = *checks != Checks::default();
    let mut stored = of(target, false)?;
    stored.retain(|case| !has_checks || case.is_found_by_stress());
    let (path, is_new) = match find_input(stored, input)? {
        Some(case) => {
            // Without the answer, the stored case would go on passing.
            let learnt = if case.limits_only { answer } else { None };
            if let Some(answer) = learnt {
                files::create(&case.input.with_extension("out"), answer)?;
                _ = fs::remove_file(case.input.with_extension(LIMITS_ONLY.0));
            }
            (case.input, learnt.is_some())
        }
        None => {
            let name = format!("{FOUND_BY_STRESS}{}", hash::short(input));
            let owner = target.owner.as_ref().map(|stem| format!(".{stem}")).unwrap_or_default();
            let later = (2..).map(|number| format!("{name}-{number}{owner}"));
            let names = [format!("{name}{owner}")].into_iter().chain(later);
            (save(&target.data, &target.group(Group::Regress), names, input, answer)?, true)
        }
    };
    let adds_checks = checks.add_to(&path.with_extension(checks::EXTENSION))?;
    Ok((path, is_new || adds_checks))
}

/// Writes a new case under the first of `names` that no case in `data` has taken.
/// `folder` is `data` or lies below it. Returns the input's path.
pub fn save(
    data: &Path,
    folder: &Path,
    mut names: impl Iterator<Item = String>,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<PathBuf> {
    // A case's name need not show its folders: input/input1.txt is called 1.
    let key = |path: &Path| name_of(data, path).to_lowercase();
    let taken: HashSet<String> = files::walk(data)?.iter().map(|path| key(path)).collect();
    let Some(name) = names.find(|name| !taken.contains(&key(&folder.join(format!("{name}.in")))))
    else {
        return Err(Error::new("it has a case of that name", "Choose another name.").at(folder));
    };
    let (extension, answer) = answer.map_or(LIMITS_ONLY, |answer| ("out", answer));
    let [input_path, answer_path] =
        ["in", extension].map(|end| folder.join(format!("{name}.{end}")));
    files::create(&input_path, input)?;
    files::create(&answer_path, answer).inspect_err(|_| _ = fs::remove_file(&input_path))?;
    Ok(input_path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_every_layout_meet_their_partners() {
        let pairs = [
            ("1.in", "1.out", "1"),
            ("secret/a.b.IN", "secret/a.b.Ans", "secret/a.b"),
            ("1.in.txt", "1.out.txt", "1"),
            ("input/input07.txt", "output/output07.txt", "07"),
            ("input.txt", "output.txt", "input"),
        ];
        for (input, answer, name) in pairs {
            assert_eq!(classify(input), Some((name.into(), Side::Input)));
            assert_eq!(classify(answer), Some((name.into(), Side::Answer)));
        }
        for stray in ["1.in~", "#1.in#", "Thumbs.db", "1.in.bak", "notes.txt", "__MACOSX/1.in"] {
            assert_eq!(classify(stray), None, "{stray}");
        }
        for seed in 0..2000 {
            let stem = format!("x{}", testkit::Rng::from_seed(seed).string("aİ.棋 -1", 5));
            assert_eq!(classify(&format!("{stem}.In")), Some((stem, Side::Input)));
        }
    }
}
