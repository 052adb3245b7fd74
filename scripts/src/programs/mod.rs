//! Building programs, and running them under limits.

pub mod builder;
pub mod cache;
pub mod channels;
pub mod editor;
pub mod helper;
mod jvm;
pub mod packages;
mod reads;
mod remarks;
pub mod tool;
pub mod trace;
pub mod unreached;

use std::path::{Path, PathBuf};

use self::builder::Crates;
use self::packages::Provenance;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::os::Launch;
use crate::repo::role::Role;
use crate::sites::dialect::Dialect;
use crate::source::language::{Forking, MEMORY, Overhead};

/// The file in a build's folder that holds the compiler's warnings.
const WARNINGS: &str = "warnings.log";

/// What the compiler said while it filled this folder of the cache.
pub fn warnings_in(folder: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(folder.join(WARNINGS)).unwrap_or_default()).into_owned()
}

/// Something that is ready to run.
#[derive(Clone)]
pub struct Program {
    pub role: Role,
    /// The user's file, for messages.
    pub source: PathBuf,
    pub launch: Launch,
    pub overhead: Overhead,
    /// Those of its source's other files that the compiler read.
    pub source_files: Vec<PathBuf>,
    pub crates: Crates,
    pub forking: Forking,
    /// It runs under CPython, and PyPy could be chosen.
    pub has_faster_tool: bool,
    /// It was built for `--debug`, by a compiler that cannot check addresses.
    pub lacks_sanitiser: bool,
    /// The judge's way in which it was built, if it did not have the usual build.
    pub dialect: Option<Dialect>,
}

impl Program {
    pub fn executable(path: &Path, role: Role) -> Program {
        let launch = Launch {
            inherits_environment: role.duties().sees_environment,
            ..Launch::executable(path)
        };
        Program {
            role,
            source: path.into(),
            launch,
            overhead: Overhead::NONE,
            source_files: Vec::new(),
            crates: Crates::default(),
            forking: Forking::Never,
            has_faster_tool: false,
            lacks_sanitiser: false,
            dialect: None,
        }
    }

    /// For a program that must be told how much `memory` it has.
    pub fn launch_within(&self, memory: u64) -> Launch {
        let mut launch = self.launch.clone();
        for word in &mut launch.command {
            if let Some(flag) = word.to_str().and_then(|word| word.strip_suffix(MEMORY)) {
                *word = format!("{flag}{memory}").into();
            }
        }
        launch
    }

    /// What the compiler said while it built this.
    pub fn warnings(&self) -> String {
        self.launch.built_in.as_deref().map(warnings_in).unwrap_or_default()
    }

    /// The names of the user's other files and libraries that went into it.
    pub fn borrowings(&self) -> Vec<String> {
        let libraries = self.crates.from(Provenance::Own).into_iter().map(|it| it.name.clone());
        libraries.chain(self.source_files.iter().map(|path| files::with_slashes(path))).collect()
    }

    /// What the compiler read besides the program's own text.
    pub fn outside_files(&self) -> Vec<PathBuf> {
        self.launch
            .built_in
            .as_ref()
            .map(|folder| reads::Reads::of_build(folder).files)
            .unwrap_or_default()
    }

    /// An interpreter whose script has gone fails much as a wrong program does.
    pub fn check_still_built(&self) -> Result<()> {
        let mut paths = self.launch.command.iter().map(Path::new);
        if paths.any(|path| path.is_absolute() && !path.exists()) {
            return Err(Error::new("its build was removed while it ran", "Run this again.")
                .at(&self.source));
        }
        Ok(())
    }
}
