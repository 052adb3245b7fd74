//! Each problem's last whole test, kept in the cache with the state of all that it read.
//!
//! It only chooses what to run and what to show. It never stands in for a verdict, and so any
//! trouble with it counts as having no result.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use crate::base::hash::Hasher;
use crate::base::os::files::Stamp;
use crate::base::{files, hash};
use crate::judging::setup::Setup;
use crate::programs::{cache, tool};
use crate::repo::cases::{self, Case};
use crate::repo::checks;
use crate::repo::listing::Listing;
use crate::repo::manifest;
use crate::repo::role::Role;
use crate::repo::target::Target;
use crate::repo::template::{SHAPE_FILE, Template};
use crate::source::gather::includes::is_the_compilers;
use crate::source::language::{LANGUAGES, Language};

/// Outside the problem, a larger file is a tool or a built library, and is known by its stamp alone.
const MOST_HASHED_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ProblemStatus {
    /// Its solution is still the template's.
    Unstarted,
    #[default]
    Untested,
    Passing,
    /// It kept within its limits, and no output was checked.
    Ran,
    Failing,
    /// Something that its last whole test read has changed since.
    Changed,
}

const RESULTS: [ProblemStatus; 3] =
    [ProblemStatus::Passing, ProblemStatus::Ran, ProblemStatus::Failing];

pub struct LastResults {
    /// Tests with different flags have separate results.
    flags: Vec<String>,
    folder: Option<PathBuf>,
    /// For each language, what chooses and steers its tool.
    surroundings: Vec<String>,
    /// Files' hashes by path and stamp, since many problems may share a library.
    hashes: Mutex<HashMap<u128, Option<u128>>>,
}

#[derive(Default)]
struct Record {
    status: ProblemStatus,
    surroundings: u128,
    files: BTreeMap<String, State>,
}

/// A file is unchanged if either hash is. Zero stands for one that is not known.
#[derive(Clone, Copy, Default)]
struct State {
    stamp: u128,
    contents: u128,
}

impl LastResults {
    pub fn under(flags: Vec<String>) -> LastResults {
        let folder = cache::location().map(|folder| folder.join("results"));
        let surroundings = LANGUAGES.iter().map(tool::surroundings).collect();
        LastResults { flags, folder, surroundings, hashes: Mutex::default() }
    }

    /// `text` is the solution's.
    pub fn status(
        &self,
        target: &Target,
        text: &str,
        cases: &[Case],
        template: &Template,
    ) -> ProblemStatus {
        if template.holds_program(&target.solution, text) {
            return ProblemStatus::Unstarted;
        }
        let Some(mut record) = self.read(target) else { return ProblemStatus::Untested };
        let own = own_files(target, cases);
        let is_known = |path: &PathBuf| record.files.contains_key(&*path.to_string_lossy());
        if record.surroundings != self.surroundings_of(&own) || !own.iter().all(is_known) {
            return ProblemStatus::Changed;
        }
        let mut has_new_stamps = false;
        for (path, state) in &mut record.files {
            let stamp = hash_of(Stamp::of(Path::new(path)));
            if stamp == state.stamp {
                continue;
            }
            let was_hashed = state.contents != 0;
            if !was_hashed || self.contents_of(Path::new(path), stamp) != Some(state.contents) {
                return ProblemStatus::Changed;
            }
            state.stamp = stamp;
            has_new_stamps = true;
        }
        if has_new_stamps {
            self.write(target, &record);
        }
        record.status
    }

    pub fn remember(&self, setup: &Setup, cases: &[Case], status: ProblemStatus) {
        let target = &setup.target;
        if self.path_for(target).is_none() {
            return;
        }
        let earlier = self.read(target).unwrap_or_default().files;
        let own = own_files(target, cases);
        let mut others = setup.builder.dependencies();
        others.retain(|path| !is_the_compilers(path) && !path.starts_with("/usr/include"));
        others.extend(setup.settings.named.values().cloned());
        let mut record =
            Record { status, surroundings: self.surroundings_of(&own), files: BTreeMap::new() };
        for (paths, most_bytes) in [(others, MOST_HASHED_BYTES), (own, files::MAX_TEXT_BYTES)] {
            for path in paths {
                let name = path.to_string_lossy().into_owned();
                let state = self.state_of(&path, earlier.get(&name), most_bytes, setup.started);
                record.files.insert(name, state);
            }
        }
        self.write(target, &record);
    }

    pub fn forget(&self, target: &Target) {
        _ = self.path_for(target).map(fs::remove_file);
    }

    fn state_of(
        &self,
        path: &Path,
        earlier: Option<&State>,
        most_bytes: u64,
        started: SystemTime,
    ) -> State {
        let stamp = hash_of(Stamp::of(path));
        if let Some(earlier) = earlier.filter(|it| it.stamp == stamp) {
            return *earlier;
        }
        let is_small = path.metadata().is_ok_and(|file| file.len() <= most_bytes);
        let contents = is_small.then(|| self.contents_of(path, stamp)).flatten().unwrap_or(0);
        // There is no telling which text the test saw of a file that was saved meanwhile.
        match Stamp::of(path).is_some_and(|now| now.is_later_than(started)) {
            true => State::default(),
            false => State { stamp, contents },
        }
    }

    fn contents_of(&self, path: &Path, stamp: u128) -> Option<u128> {
        let mut hashes = self.hashes.lock().unwrap_or_else(PoisonError::into_inner);
        let key = hash::digest([path.as_os_str().as_encoded_bytes(), &stamp.to_le_bytes()]);
        *hashes.entry(key).or_insert_with(|| hash_of_contents(path))
    }

    fn surroundings_of(&self, own: &[PathBuf]) -> u128 {
        let used: Vec<&Language> = own.iter().filter_map(|path| Language::of(path)).collect();
        let all = LANGUAGES.iter().zip(&self.surroundings);
        hash::digest(all.filter(|(language, _)| used.contains(language)).map(|it| it.1))
    }

    /// Loose files have none.
    fn path_for(&self, target: &Target) -> Option<PathBuf> {
        target.problem.as_ref()?;
        let places = [&target.solution, &target.data].map(|it| it.as_os_str().as_encoded_bytes());
        let key = hash::digest(places.into_iter().chain(self.flags.iter().map(String::as_bytes)));
        Some(self.folder.as_ref()?.join(format!("{key:032x}")))
    }

    fn read(&self, target: &Target) -> Option<Record> {
        Record::parse(&fs::read_to_string(self.path_for(target)?).ok()?)
    }

    fn write(&self, target: &Target, record: &Record) {
        let Some(path) = self.path_for(target) else { return };
        _ = files::write(&path, record.to_text().as_bytes());
    }
}

impl Record {
    /// The count shows whether the text is whole.
    fn to_text(&self) -> String {
        let mut text = format!("{:?} {:x} {}\n", self.status, self.surroundings, self.files.len());
        for (path, State { stamp, contents }) in &self.files {
            text += &format!("{stamp:x} {contents:x} {path}\n");
        }
        text
    }

    fn parse(text: &str) -> Option<Record> {
        let number = |word: Option<&str>| u128::from_str_radix(word?, 16).ok();
        let mut lines = text.strip_suffix('\n')?.split('\n');
        let mut head = lines.next()?.split(' ');
        let word = head.next()?;
        let status = RESULTS.into_iter().find(|status| format!("{status:?}") == word)?;
        let surroundings = number(head.next())?;
        let mut files = BTreeMap::new();
        for line in lines {
            let mut words = line.splitn(3, ' ');
            let state = State { stamp: number(words.next())?, contents: number(words.next())? };
            files.insert(words.next()?.to_owned(), state);
        }
        (head.next()?.parse() == Ok(files.len())).then_some(Record { status, surroundings, files })
    }
}

/// What a test reads of the problem itself, as far as that is known with no build.
fn own_files(target: &Target, cases: &[Case]) -> Vec<PathBuf> {
    let stems = [Role::Solution, Role::Checker, Role::Interactor].map(|role| role.duties().stem);
    let mut paths = files::list(&target.folder).unwrap_or_default();
    paths.retain(|path| {
        let stem = path.file_stem().unwrap_or_default();
        path.ends_with(SHAPE_FILE) || stems.iter().any(|it| stem.eq_ignore_ascii_case(it))
    });
    paths.push(target.solution.clone());
    for case in cases {
        paths.push(case.input.clone());
        paths.extend(case.answer.clone());
        paths.extend(
            case.is_found_by_stress()
                .then(|| case.input.with_extension(checks::EXTENSION))
                .filter(|it| it.exists()),
        );
        paths.extend(case.limits_only.then(|| case.input.with_extension(cases::LIMITS_ONLY.0)));
    }
    paths
}

fn hash_of(stamp: Option<Stamp>) -> u128 {
    hash::digest([stamp.map(Stamp::to_bytes).unwrap_or_default()])
}

fn hash_of_contents(path: &Path) -> Option<u128> {
    // The harness lists each new problem there, which changes no other.
    if path.ends_with(manifest::NAME) {
        return Listing::open(path).map(|listing| hash::digest([listing.without_own_entries()]));
    }
    let file = files::open(path).ok()?;
    // One byte more than any file that was hashed tells a larger one from it.
    let hasher = files::take_from(file, files::MAX_TEXT_BYTES + 1, Hasher::EMPTY, path).ok()?;
    Some(hasher.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::scratch::TempDir;

    #[test]
    fn every_piece_of_a_file_counts_in_its_hash() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("1.in");
        let mut bytes = vec![b'0'; 200_000];
        let mut seen = vec![0];
        for place in [0, 100_000, bytes.len() - 1, 1] {
            bytes[place] = b'1';
            fs::write(&path, &bytes).unwrap();
            let hash = hash_of_contents(&path).unwrap();
            assert!(!seen.contains(&hash), "{place}");
            seen.push(hash);
        }
    }

    #[test]
    fn a_record_reads_back_and_no_part_of_one_does() {
        for seed in 0..500 {
            let mut rng = testkit::Rng::from_seed(seed);
            let mut record = Record { status: rng.pick(&RESULTS), ..Record::default() };
            for _ in 0..rng.range(0..4) {
                let state = State { stamp: rng.range(0..u64::MAX).into(), contents: 0 };
                record.files.insert(rng.string("a/ 1\r", 4), state);
            }
            let text = record.to_text();
            assert_eq!(Record::parse(&text).unwrap().to_text(), text);
            assert!(Record::parse(&text[..rng.range(0..text.len())]).is_none(), "{text}");
        }
    }
}
