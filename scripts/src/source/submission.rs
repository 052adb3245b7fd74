//! From a user's file to the text that is built, judged and handed over.

use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::os::files::is_executable;
use crate::source::gather::SourceFiles;
use crate::source::gather::includes;
use crate::source::gather::modules;
use crate::source::gather::python;
use crate::source::header::{Header, Key};
use crate::source::language::Bundling;
use crate::source::language::Language;
use crate::syntax::{Code, Features, Traced};

/// A program's text as it was at one moment. Later saves do not change it.
#[derive(Clone)]
pub struct Submission {
    pub source: PathBuf,
    /// A ready executable has no language, and no text.
    pub language: Option<&'static Language>,
    pub text: Vec<u8>,
    pub source_files: SourceFiles,
    /// For Rust: the text with its modules in place.
    pub flat: Traced,
}

impl Submission {
    pub fn of(source: &Path) -> Result<Submission> {
        let language = Language::of(source);
        let mut text = Vec::new();
        if language.is_some() {
            text = files::read_text(source)?;
        } else if files::open(source).map(|_| !is_executable(source))? {
            let cause = "it is neither a source file nor an executable";
            let next =
                "Name a .rs, .c, .cpp, .py or .java file, or an executable. On Unix, use chmod +x.";
            return Err(Error::new(cause, next).at(source));
        }
        let mut submission = Submission::alone(source, language, text);
        let text = &submission.text;
        let Some(language) = language else { return Ok(submission) };
        match language.bundling {
            Bundling::Crates => {
                (submission.flat, submission.source_files) =
                    modules::flatten(source, text, Features::Unknown);
            }
            Bundling::Headers => submission.source_files = includes::gather(source, text, language),
            Bundling::Imports => submission.source_files = python::gather(source, text),
            Bundling::OneFile => {}
        }
        Ok(submission)
    }

    /// A text that is built with no other file, as on a judge.
    pub fn alone(source: &Path, language: Option<&'static Language>, text: Vec<u8>) -> Submission {
        let language = language.map(|language| language.chosen_by(&text));
        let has_crates = language.is_some_and(Language::has_crates);
        let flat = Traced::of_file(source, if has_crates { &text } else { &[] });
        let source_files = SourceFiles::default();
        Submission { source: source.into(), language, text, source_files, flat }
    }

    /// Its own text, and that of each other file.
    pub fn texts(&self) -> impl Iterator<Item = &Vec<u8>> {
        [&self.text].into_iter().chain(self.source_files.found.iter().map(|file| &file.bytes))
    }

    pub fn folder(&self) -> &Path {
        self.source.parent().unwrap_or(&self.source)
    }

    /// The first file and line that call `dbg!`, which prints even in a release build.
    pub fn place_of_dbg(&self) -> Option<(&Path, usize)> {
        let code = Code::of(self.flat.text());
        let mut mentions = code.all().filter(|&place| code.at(place) == "dbg");
        if mentions.clone().any(|place| code.before(place) == "!") {
            return None; // It has been redefined.
        }
        let call = mentions.find(|&place| code.at(place + 1) == "!")?;
        self.flat.origin(code.start(call)).map(|origin| (&*origin.file, origin.line))
    }

    pub fn header(&self) -> Result<Header> {
        self.header_without(&[])
    }

    pub fn header_without(&self, overridden: &[Key]) -> Result<Header> {
        Header::parse_without(&String::from_utf8_lossy(&self.text), overridden).map_err(|cause| {
            let next = "Correct that line. A header reads like `Time limit: 1000 ms`.";
            Error::new(cause, next).at(&self.source)
        })
    }
}
