//! One run of a judging command: it goes through the targets, and sets each one up.

mod conclusion;
pub mod extension;
mod several;

pub use conclusion::Conclusion;

use std::env;
use std::path::PathBuf;

use super::options::Options;
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::base::invocation::command_line;
use crate::base::os;
use crate::base::parallel::{self, Workers};
use crate::base::watch::Followed;
use crate::judging::setup::Setup;
use crate::judging::setup::prebuild;
use crate::programs::builder::Builder;
use crate::programs::tool::RUSTC_VARIABLE;
use crate::programs::{Program, editor};
use crate::repo::contests;
use crate::repo::role::Role;
use crate::repo::target::{Found, Target};
use crate::report::console::{self, Console};
use crate::report::{dialect, notices, outcome as report};

pub struct Session<'a> {
    pub options: &'a Options,
    pub console: Console,
    builder: Builder,
    workers: Workers,
}

impl<'a> Session<'a> {
    pub fn new(options: &'a Options) -> Result<Session<'a>> {
        Session::watched(options, &Cancel::default(), &Followed::default())
    }

    /// For a command whose stdout is its product.
    pub fn on_stderr(options: &'a Options) -> Result<Session<'a>> {
        Ok(Session { console: Console::Stderr, ..Session::new(options)? })
    }

    /// One that a save may cancel, and that tells `followed` what its builds read.
    pub fn watched(options: &'a Options, cancel: &Cancel, followed: &Followed) -> Result<Self> {
        let from_environment = env::var_os(RUSTC_VARIABLE).filter(|path| !path.is_empty());
        let rustc = options.rustc.clone().or(from_environment.map(PathBuf::from));
        let count = os::affordable_jobs(options.jobs.unwrap_or_else(parallel::cores));
        let mut builder = Builder::new(rustc, cancel, followed)?;
        builder.on_long_wait = notices::long_wait;
        let console = if options.json { Console::Json } else { Console::Stdout };
        let workers = Workers { count, cancel: cancel.clone() };
        Ok(Session { options, console, builder, workers })
    }

    pub fn targets(&self) -> Result<Vec<Found>> {
        let mut targets = Target::resolve_all(&self.options.operands)?;
        if targets.len() > 1 || self.options.operands.is_empty() {
            notices::strays(&contests::strays_among(&self.options.operands)?);
        }
        if let Some(data) = &self.options.data {
            for target in targets.iter_mut().flat_map(|(_, target)| target) {
                target.data = data.clone();
                target.owner = None;
            }
        }
        Ok(targets)
    }

    pub fn set_up(&self, target: Target, role: Role) -> Result<Setup<'_>> {
        list_for_editors(&[&target]);
        self.set_up_with(&self.builder, target, role)
    }

    fn set_up_with<'b>(
        &'b self,
        builder: &'b Builder,
        target: Target,
        role: Role,
    ) -> Result<Setup<'b>> {
        let setup = Setup::new(target, role, &self.options.overrides, builder, &self.workers)?;
        report::debug_warning(&setup);
        Ok(setup)
    }

    pub fn only_target(&self) -> Result<Target> {
        Target::only_one(self.targets()?)
    }

    /// Builds the solution and these helpers side by side.
    pub fn prebuild(&self, setup: &Setup, helpers: &[Role]) -> Result<()> {
        self.console.progress(&format!("building {}", setup.target.name));
        prebuild::build(setup, helpers)
    }

    /// The built solution, or nothing once its compile error has been reported.
    pub fn solution(&self, setup: &Setup) -> Result<Option<Program>> {
        let name = &setup.target.name;
        self.console.progress(&format!("building {name}"));
        let built = setup.solution()?;
        let objection = match built {
            Ok(_) => setup.builder.objection(&setup.submission, setup.settings.build)?,
            Err(_) => None,
        };
        console::clear_progress();
        if built.as_ref().is_ok_and(|program| program.lacks_sanitiser) {
            console::warn(
                "this compiler lacks the address sanitiser, so --debug uses only the checks that it has",
            );
        }
        if let Some((site, complaint)) = setup.settings.site.zip(objection) {
            dialect::objection(site, name, &complaint);
        }
        Ok(built.map_err(|complaint| report::compile_error(self.console, name, &complaint)).ok())
    }

    /// The command that judges one case again, just as it was judged now.
    pub fn rerun(&self, target: &Target, case: &str) -> String {
        let mut words = vec!["test", &target.name];
        words.extend(self.options.judging_words.iter().map(String::as_str));
        let shape = self.options.overrides.shape.as_deref().filter(|it| it.contains("output"));
        words.extend(shape.into_iter().flat_map(|shape| ["--shape", shape]));
        words.extend(["--case", case]);
        command_line(&words)
    }
}

/// It is a courtesy, which a read-only folder can do without.
fn list_for_editors(targets: &[&Target]) {
    let problems: Vec<_> = targets.iter().filter_map(|target| target.problem.as_ref()).collect();
    for group in problems.chunk_by(|first, second| first.0.root == second.0.root) {
        let ids: Vec<String> = group.iter().map(|(_, id)| id.clone()).collect();
        _ = editor::refresh(&group[0].0, &ids);
    }
}
