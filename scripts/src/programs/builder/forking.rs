//! Making a program serve its own runs, so that each pays for a fork and not for a start.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{Builder, Profile, Sources, arguments};
use crate::base::error::Result;
use crate::base::files;
use crate::base::os::{Runner, forking};
use crate::programs::tool::Tool;
use crate::programs::{Program, helper, jvm};
use crate::repo::role::Role;
use crate::source::language::{Forking, JAVA, Language, Linking, RUST};
use crate::source::submission::Submission;

/// Forked runs share their addresses, so a solution is loaded anew after this many.
const RUNS_A_LOAD: u32 = 128;
/// They also share Python's seed for hashes, which decides the order of a set of strings.
const RUNS_AN_INTERPRETER: u32 = 32;

/// The language's way, unless something about this program rules it out.
pub(super) fn way_for(
    submission: &Submission,
    language: &Language,
    arguments: &[OsString],
) -> Forking {
    let flags = arguments.iter().filter_map(|word| word.to_str()).filter(|it| !it.contains('/'));
    let has_flag = |part: &str| flags.clone().any(|flag| flag.contains(part));
    let is_ruled_out = match language.forking {
        // The first loads no library, and the second must be the first that is loaded.
        Forking::Linked(_) => ["static", "sanitize=", "sanitizer="].into_iter().any(has_flag),
        Forking::Interpreter => {
            submission.texts().any(|text| String::from_utf8_lossy(text).contains("hash("))
        }
        Forking::Hosted => return Forking::Hosted,
        Forking::Never => true,
    };
    if is_ruled_out || !forking::IS_POSSIBLE { Forking::Never } else { language.forking }
}

impl Builder {
    /// The same build, started through the fork server if that is possible.
    pub fn forked(&self, program: &Program) -> Result<Program> {
        if program.forking == Forking::Hosted {
            return self.hosted(program);
        }
        let mut forked = program.clone();
        let folder = (program.forking != Forking::Never)
            .then(|| self.fork_library(&forking::LIBRARY_FLAGS))
            .flatten();
        self.cancel.check()?;
        match (program.forking, folder) {
            (Forking::Linked(_), Some(folder)) => forking::preload(&mut forked.launch, &folder),
            (Forking::Interpreter, Some(folder)) => {
                forking::through_interpreter(&mut forked.launch, &folder);
            }
            _ => {}
        }
        if !self.takes_hold(&forked)? {
            return Ok(program.clone());
        }
        if program.role == Role::Solution {
            let text = String::from_utf8_lossy(&files::read(&program.source)?).into_owned();
            let may_have_sets =
                ["set", "{", "keys"].iter().any(|it| text.replace("setrec", "").contains(it));
            forked.launch.runs_a_load = match program.forking {
                Forking::Interpreter if may_have_sets || !program.source_files.is_empty() => {
                    RUNS_AN_INTERPRETER
                }
                Forking::Interpreter => u32::MAX,
                _ => RUNS_A_LOAD,
            };
        }
        Ok(forked)
    }

    fn hosted(&self, program: &Program) -> Result<Program> {
        let mut hosted = program.clone();
        let (class, text) = jvm::DRIVER;
        let file = format!("{class}.java");
        let javac = self.tool(JAVA, program.role)?;
        let _turn = self.library_turn.lock();
        let words = arguments::to_build(JAVA, &file);
        if let Ok(folder) = self.compile(&javac, &vec![(file, text.into())], &words)? {
            hosted.launch.host = Some(Arc::new(jvm::Machines::new(folder)));
            hosted.overhead.time = jvm::OVERHEAD;
        }
        Ok(hosted)
    }

    /// A flag such as `-m32`, or an interpreter without ctypes, keeps the server out.
    pub fn takes_hold(&self, program: &Program) -> Result<bool> {
        let caps = helper::caps(Duration::ZERO);
        Ok(program.launch.forks && Runner::new(&program.launch, caps, &self.cancel)?.takes_hold())
    }

    /// Without rustc there is none, and programs are started as usual.
    fn fork_library(&self, flags: &[&str]) -> Option<PathBuf> {
        let rustc = self.tool(RUST, Role::Generator).ok()?;
        let _turn = self.library_turn.lock();
        let texts = forking::CRATE_FILES.iter().chain([&forking::DRIVER]);
        let sources: Sources = texts.map(|&(name, text)| (name.into(), text.into())).collect();
        self.compile(&rustc, &sources, &Vec::from_iter(flags.iter().map(OsString::from))).ok()?.ok()
    }

    /// A program with the server and its libraries linked in, which forks faster still.
    pub(super) fn compile_forking(
        &self,
        language: &Language,
        tool: &Tool,
        sources: &Sources,
        arguments: &[OsString],
    ) -> Result<Option<PathBuf>> {
        if language.forking == Forking::Linked(Linking::Archive) {
            let Some(folder) = self.fork_library(&forking::ARCHIVE_FLAGS) else { return Ok(None) };
            let archive = [folder.join(forking::ARCHIVE).into()];
            let arguments =
                [arguments, &archive, &forking::FLAGS_WITH_ARCHIVE.map(OsString::from)].concat();
            return Ok(self
                .compile_in(language, Profile::Release, tool, sources, &arguments)?
                .ok());
        }
        let Ok(link) = self.library(tool, forking::CRATE_NAME, &forking::CRATE_FILES, &["-O"])?
        else {
            return Ok(None);
        };
        let mut sources = sources.clone();
        sources[0].1 = forking::with_entry_point(&sources[0].1);
        let arguments = [arguments, &link, &forking::LINKED_FLAGS.map(OsString::from)].concat();
        Ok(self.compile(tool, &sources, &arguments)?.ok())
    }
}
