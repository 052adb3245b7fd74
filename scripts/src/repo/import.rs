//! Turning a posting from Competitive Companion into a problem, or adding it to the one it is.

use std::fs;
use std::path::{Path, PathBuf};

use super::programs::find_program;
use super::role::Role;
use super::{Repository, cases, contests, new_problem};
use crate::base::error::Result;
use crate::base::{files, hash, os};
use crate::sites;
use crate::sites::companion::Posting;
use crate::source::header::Header;
use crate::source::header::facts;
use crate::source::submission::Submission;

/// Among a problem's data: where it was imported from. Its header may be pasted over.
const SOURCE_RECORD: &str = ".source";
/// In an interactive problem's folder: the statement's samples, which are no cases.
pub const EXCHANGES: &str = "exchanges.txt";

pub struct Imported {
    pub id: String,
    pub solution: PathBuf,
    pub is_new: bool,
    pub new_samples: usize,
    /// Stored samples whose answers the site has changed. They are kept.
    pub changed_samples: usize,
    /// The header of a solution that was kept does not name the problem's files.
    pub lacks_files: bool,
}

/// With `in_folder`, a new problem goes into its contest's folder.
pub fn import_problem(
    repository: &Repository,
    posting: &Posting,
    in_folder: bool,
) -> Result<Imported> {
    let mut id = choose_id(repository, posting)?;
    let nested = match contests::split(&id) {
        Some((contest, letter)) => format!("{contest}/{letter}"),
        None => format!("{}/{id}", sites::id_from_title(&posting.group)),
    };
    let is_nested =
        find_program(&repository.problem(&nested), Role::Solution).is_ok_and(|it| it.is_some());
    if !repository.problem(&id).exists() && (in_folder || is_nested) {
        id = nested;
    }
    let facts = &posting.facts;
    let kept = find_program(&repository.problem(&id), Role::Solution)?;
    let is_new = kept.is_none();
    let solution = kept.map_or_else(|| new_problem::create_problem(repository, &id, facts), Ok)?;
    repository.note_latest(&format!("{} {}", posting.batch.0, posting.group), &id)?;
    let record = repository.data(&id).join(SOURCE_RECORD);
    if !facts.url.is_empty() && !record.exists() {
        files::create(&record, (facts::comment_safe(&facts.url) + "\n").as_bytes())?;
    }
    let header = header_of(&solution).unwrap_or_default();
    let lacks_files = header.input.unwrap_or_default() != facts.channels.input
        || header.output.unwrap_or_default() != facts.channels.output;
    let lacks_files = lacks_files && facts.channels != Default::default();
    let mut imported =
        Imported { id, solution, is_new, new_samples: 0, changed_samples: 0, lacks_files };
    if facts.is_interactive {
        keep_exchanges(&repository.problem(&imported.id).join(EXCHANGES), posting)?;
        return Ok(imported);
    }
    let folder = repository.samples(&imported.id);
    let mut stored = cases::contents(&folder)?;
    for sample in &posting.samples {
        match stored.iter().find(|(input, _)| *input == sample.0) {
            Some(same) => imported.changed_samples += usize::from(same != sample),
            None => {
                cases::save(&folder, &folder, cases::numbers(), &sample.0, Some(&sample.1))?;
                stored.push(sample.clone());
                imported.new_samples += 1;
            }
        }
    }
    Ok(imported)
}

fn keep_exchanges(path: &Path, posting: &Posting) -> Result<()> {
    let mut text = Vec::new();
    for (heard, said) in &posting.samples {
        text.extend([b"The judge says:\n", &heard[..], b"\n"].concat());
        text.extend([b"The solution says:\n", &said[..], b"\n"].concat());
    }
    if text.is_empty() || path.exists() { Ok(()) } else { files::create(path, &text) }
}

/// An id that people know, if the address gives one, and else one from the title. Titles are not
/// unique, so a second problem with a taken one gets a suffix.
fn choose_id(repository: &Repository, posting: &Posting) -> Result<String> {
    let url = &posting.facts.url;
    let title = &posting.facts.title;
    let usable = |id: String| if os::files::is_reserved(&id) { id + "_" } else { id };
    let known = sites::id_from_page(url, title).map(usable);
    let plain = usable(sites::id_from_title(title));
    let mark = if url.is_empty() { format!("{:?}", posting.samples) } else { url.clone() };
    let suffixed = format!("{plain}-{}", hash::short(mark.as_bytes()));
    let exists = |id: &String| repository.problem(id).exists();
    if let Some(known) = known.clone().filter(exists) {
        return Ok(known);
    }
    if exists(&suffixed) {
        return Ok(suffixed);
    }
    // Before its site was known, it may have been imported under its title.
    Ok(match (is_same_problem(repository, &plain, posting)?, known) {
        (Some(true), _) | (None, None) => plain,
        (_, Some(known)) => known,
        (Some(false), None) => suffixed,
    })
}

/// It goes by the address that was recorded, else by the header's, else by the samples.
fn is_same_problem(repository: &Repository, id: &str, posting: &Posting) -> Result<Option<bool>> {
    let recorded = fs::read_to_string(repository.data(id).join(SOURCE_RECORD)).ok();
    let main = find_program(&repository.problem(id), Role::Solution)?;
    if let Some(source) = recorded.or_else(|| header_of(&main?)?.source) {
        return Ok(Some(source.trim() == facts::comment_safe(&posting.facts.url)));
    }
    let stored = cases::contents(&repository.samples(id))?;
    Ok((!stored.is_empty()).then(|| stored.iter().any(|sample| posting.samples.contains(sample))))
}

fn header_of(solution: &Path) -> Option<Header> {
    Submission::of(solution).ok()?.header().ok()
}
