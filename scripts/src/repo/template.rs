//! The template's files, and whether a file is still one of them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::role::Role;
use crate::base::error::Result;
use crate::base::{encoding, files};
use crate::sites::Site;
use crate::source::header::Header;
use crate::source::header::facts::{self, Facts};
use crate::source::header::terms::Channels;
use crate::source::language::{Language, RUST};
use crate::source::scan::bare;
use crate::source::submission::Submission;

macro_rules! embedded {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../template/", $name)))),*]
    };
}

#[rustfmt::skip]
const BUILT_IN: &[(&str, &str)] = embedded![
    "main.rs", "brute.rs", "interactive/main.rs",
    "main.c", "brute.c", "interactive/main.c",
    "main.cpp", "brute.cpp", "interactive/main.cpp",
    "main.py", "brute.py", "interactive/main.py",
    "main.java", "brute.java", "interactive/main.java",
    "shape.txt", "interactive/shape.txt",
    "start/checker.rs", "start/gen.rs", "start/validator.rs", "interactive/interactor.rs",
    "start/checker.c", "start/gen.c", "start/validator.c", "interactive/interactor.c",
    "start/checker.cpp", "start/gen.cpp", "start/validator.cpp", "interactive/interactor.cpp",
    "start/checker.py", "start/gen.py", "start/validator.py", "interactive/interactor.py",
    "start/checker.java", "start/gen.java", "start/validator.java", "interactive/interactor.java"
];
pub const SHAPE_FILE: &str = "shape.txt";
/// Adapting a template leaves this much of its end as it is, which rules most files out quickly.
const SAME_ENDING: usize = 8;
const FOLDER: &str = "template";
/// The template's folder for interactive problems.
const INTERACTIVE: &str = "interactive";

/// Its folder for the helpers that only `start` writes.
const START: &str = "start";

/// Relative paths, with their contents.
type Files = Vec<(PathBuf, Vec<u8>)>;

/// The code of every file that a new problem may get.
pub struct Template(Vec<TemplateFile>);

struct TemplateFile {
    name: PathBuf,
    text: String,
    code: OnceLock<String>,
}

impl Template {
    /// The repository's own, and the built-in one.
    pub fn of(root: Option<&Path>) -> Template {
        let mut all = built_in_files();
        all.extend(root.and_then(|root| own_files(root).ok()).unwrap_or_default());
        let mut files = Vec::new();
        for (name, bytes) in all {
            let bytes = encoding::normalised(&bytes).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes).into_owned();
            files.push(TemplateFile { name, text, code: OnceLock::new() });
        }
        Template(files)
    }

    /// Whether a program is the template's, with each module and header in its own folder.
    pub fn holds_program(&self, path: &Path, text: &str) -> bool {
        if !self.holds(path, text) {
            return false;
        }
        let others = Language::of(path)
            .and_then(|_| Submission::of(path).ok())
            .map_or(Vec::new(), |it| it.source_files.found);
        let mut own =
            others.iter().filter(|file| file.path.is_relative() && !file.path.starts_with(".."));
        own.all(|file| self.holds(&file.path, &String::from_utf8_lossy(&file.bytes)))
    }

    /// Whether `text` has the code of one of its files, also as `new` adapts that to a problem.
    pub fn holds(&self, path: &Path, text: &str) -> bool {
        let language = Language::of(path);
        let bare = |text: &str| language.map_or(text.to_owned(), |it| bare::code(it, text));
        let code = bare(text);
        let alike = self.0.iter().filter(|file| Language::of(&file.name) == language);
        let mut close = Vec::new();
        for file in alike {
            let own = file.code.get_or_init(|| bare(&file.text));
            if *own == code {
                return true;
            } else if own.bytes().rev().take(SAME_ENDING).eq(code.bytes().rev().take(SAME_ENDING)) {
                close.push(file);
            }
        }
        close
            .iter()
            .any(|file| bare(&facts::adapted(&file.name, &file.text, &facts_in(text))) == code)
    }
}

/// Those that decide how a template is adapted.
fn facts_in(text: &str) -> Facts {
    let header = Header::parse(text).unwrap_or_default();
    let site = header.source.as_deref().and_then(Site::of);
    Facts {
        channels: Channels {
            input: header.input.unwrap_or_default(),
            output: header.output.unwrap_or_default(),
        },
        needs_standard_headers: site.is_some_and(|site| site.is_dated),
        ..Facts::default()
    }
}

/// Whether a file is still as the template made it, but for its comments and layout.
pub fn is_untouched(path: &Path) -> bool {
    let problems = path.ancestors().find(|folder| folder.ends_with("problems"));
    let template = Template::of(problems.and_then(Path::parent));
    files::read_text(path)
        .is_ok_and(|text| template.holds_program(path, &String::from_utf8_lossy(&text)))
}

/// What a new problem gets. The built-in template gives what the repository's own lacks.
/// With no language `wanted` it is Rust, unless the repository's has only other solutions.
pub fn files_for(
    root: &Path,
    is_interactive: bool,
    wanted: Option<&'static Language>,
) -> Result<Files> {
    let built_in = part_of(built_in_files(), is_interactive);
    let mut found = part_of(own_files(root)?, is_interactive);
    if found.is_empty() && (is_interactive || !root.join(FOLDER).is_dir()) {
        found = built_in.clone();
    }
    let usual = languages_in(&found, Role::Solution);
    let default = match usual.first() {
        Some(&first) if !usual.contains(&RUST) => first,
        _ => RUST,
    };
    let language = wanted.unwrap_or(default);
    // A template for just this language is complete, whatever brute it has or lacks.
    let is_complete = languages_in(&found, Role::Solution) == [language]
        && languages_in(&found, Role::Brute).len() < 2;
    let to_fill: &[Role] =
        if is_complete { &[] } else { &[Role::Solution, Role::Brute, Role::Interactor] };
    for &role in to_fill.iter().filter(|&&role| is_interactive || role != Role::Interactor) {
        found.retain(|(name, _)| language_of(name, role).is_none_or(|it| it == language));
        if languages_in(&found, role).is_empty() {
            found.extend(
                built_in
                    .iter()
                    .find(|(name, _)| language_of(name, role) == Some(language))
                    .cloned(),
            );
        }
    }
    Ok(found)
}

/// The starting code of a helper: the repository's own, or else the built-in one.
pub fn helper_for(root: Option<&Path>, role: Role, language: &Language) -> Result<Vec<u8>> {
    let mut all = root.map(own_files).transpose()?.unwrap_or_default();
    all.extend(built_in_files());
    let is_it = |name: &Path| language_of(files::name(name).as_ref(), role) == Some(language);
    Ok(all.into_iter().find(|(name, _)| is_it(name)).unwrap_or_default().1)
}

/// Its language, if that is the name of a problem's program with this role.
pub fn language_of(name: &Path, role: Role) -> Option<&'static Language> {
    let has_role = name.with_extension("").as_os_str().eq_ignore_ascii_case(role.duties().stem);
    if has_role { Language::of(name) } else { None }
}

fn languages_in(files: &Files, role: Role) -> Vec<&'static Language> {
    files.iter().filter_map(|(name, _)| language_of(name, role)).collect()
}

fn part_of(mut files: Files, is_interactive: bool) -> Files {
    let is_started = |name: &Path| name.starts_with(START) && Role::of_file(name) != Role::Solution;
    files.retain(|(name, _)| name.starts_with(INTERACTIVE) == is_interactive && !is_started(name));
    for (name, _) in &mut files {
        *name = name.strip_prefix(INTERACTIVE).unwrap_or(name).to_owned();
    }
    files
}

fn built_in_files() -> Files {
    BUILT_IN.iter().map(|(name, text)| (name.into(), text.as_bytes().into())).collect()
}

fn own_files(root: &Path) -> Result<Files> {
    let folder = root.join(FOLDER);
    let mut found = Vec::new();
    for path in if folder.is_dir() { files::walk(&folder)? } else { Vec::new() } {
        found.push((path.strip_prefix(&folder).unwrap_or(&path).into(), files::read(&path)?));
    }
    Ok(found)
}
