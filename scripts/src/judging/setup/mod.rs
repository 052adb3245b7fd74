//! A target with its settings: where commands get its programs, built.

pub mod prebuild;
pub mod settings;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::invocation::command_line;
use crate::base::parallel::Workers;
use crate::judging::rules::{Judging, Rules};
use crate::judging::setup::settings::{Overrides, Settings};
use crate::programs::Program;
use crate::programs::builder::{BuildOptions, Builder, Built, Profile};
use crate::repo::helper_file::HelperFile;
use crate::repo::programs::{find_program, programs_in};
use crate::repo::role::Role;
use crate::repo::target::Target;
use crate::repo::template::SHAPE_FILE;
use crate::shape::Shape;
use crate::source::scan::bare::have_same_code;
use crate::source::submission::Submission;

pub struct Setup<'a> {
    pub target: Target,
    /// The part that the target's file plays.
    pub role: Role,
    /// Read once, so that the header, every build and the export come from one text.
    pub submission: Submission,
    pub settings: Settings,
    pub builder: &'a Builder,
    pub workers: &'a Workers,
    /// Just before its first file was read.
    pub started: SystemTime,
    built: OnceLock<Built<Program>>,
}

impl<'a> Setup<'a> {
    pub fn new(
        target: Target,
        role: Role,
        flags: &Overrides,
        builder: &'a Builder,
        workers: &'a Workers,
    ) -> Result<Setup<'a>> {
        let started = SystemTime::now();
        let submission = Submission::of(&target.solution)?;
        let header = target.header(&submission, &flags.overridden_keys())?;
        let settings = Settings::resolve(flags, &header, &target, role)?;
        Ok(Setup {
            target,
            role,
            submission,
            settings,
            builder,
            workers,
            started,
            built: OnceLock::new(),
        })
    }

    pub fn solution(&self) -> Result<Built<Program>> {
        if let Some(built) = self.built.get() {
            return Ok(built.clone());
        }
        let built = self.builder.build(&self.submission, self.role, self.options_for(self.role))?;
        Ok(self.built.get_or_init(|| built).clone())
    }

    /// From here on, the solution is built and run by its judge's rules.
    pub fn follow_the_judge(&mut self) {
        let Settings { build, rules, site, .. } = &mut self.settings;
        build.by_judges_rules = true;
        if let Some(bytes) = site.and_then(|site| site.max_stack_bytes) {
            rules.limits.stack = rules.limits.stack.min(bytes);
            build.stack_bytes = rules.limits.stack;
        }
        self.built = OnceLock::new();
    }

    /// `--debug` and the site's rules are not for these.
    pub fn helper_build(&self) -> BuildOptions {
        BuildOptions { profile: Profile::Release, ..self.options_for(Role::Brute) }
    }

    /// What a program was built from, for building it in another way.
    pub fn source_and_options(&self, program: &Program) -> Result<(Submission, BuildOptions)> {
        Ok(match program.role {
            Role::Solution => (self.submission.clone(), self.settings.build),
            _ => (Submission::of(&program.source)?, self.helper_build()),
        })
    }

    pub fn build_helper(&self, source: &Path, role: Role) -> Result<Program> {
        self.builder.require(&Submission::of(source)?, role, self.helper_build())
    }

    /// The settings' rules, with the checker and the interactor built.
    pub fn rules(&self) -> Result<Rules> {
        let checker = |source: &PathBuf| self.build_helper(source, Role::Checker);
        let judging = match &self.settings.rules.judging {
            Judging::Unchecked => Judging::Unchecked,
            Judging::Interactive { interactor, .. }
                if self.helper(Role::Interactor)?.is_leftover() =>
            {
                let cause = "the interactor is still the template's";
                return Err(Error::new(cause, "Make it play this problem's judge.").at(interactor));
            }
            Judging::Compared(comparison) => Judging::Compared(*comparison),
            Judging::Checked(source) => Judging::Checked(checker(source)?),
            Judging::Interactive { interactor, checker: source } => Judging::Interactive {
                interactor: self.build_helper(interactor, Role::Interactor)?,
                checker: source.as_ref().map(checker).transpose()?,
            },
        };
        Ok(Rules { output_range: self.output_range()?, ..self.settings.rules.judged_by(judging) })
    }

    /// A mistake in a shape that says nothing of the output does not keep cases from being judged.
    fn output_range(&self) -> Result<Option<(i64, i64)>> {
        let file = self.shape_file();
        let Some(origin) = file.own() else { return Ok(None) };
        let text = self.shape_text(origin).unwrap_or_default();
        if !text.split(['\n', ';']).any(|line| line.split_whitespace().next() == Some("output")) {
            return Ok(None);
        }
        Ok(Shape::parse(&text, origin)?.output)
    }

    pub fn helper(&self, role: Role) -> Result<HelperFile> {
        HelperFile::find(&self.target, role, self.settings.named.get(&role))
    }

    /// The flag, else the file in the problem's folder. Loose files share folders, so they have none.
    pub fn shape_file(&self) -> HelperFile {
        let path = self.target.folder.join(SHAPE_FILE);
        if self.settings.shape.is_some() {
            HelperFile::Named("--shape".into())
        } else if self.target.problem.is_some() && path.exists() {
            HelperFile::at(&self.target, &path)
        } else {
            HelperFile::Missing
        }
    }

    /// `origin` comes from [`Setup::shape_file`].
    pub fn shape_in(&self, origin: Option<&Path>) -> Result<Option<Shape>> {
        let Some(origin) = origin else { return Ok(None) };
        Shape::parse(&self.shape_text(origin)?, origin).map(Some)
    }

    fn shape_text(&self, origin: &Path) -> Result<String> {
        match &self.settings.shape {
            Some(text) => Ok(text.clone()),
            None => Ok(String::from_utf8_lossy(&files::read_text(origin)?).into_owned()),
        }
    }

    pub fn missing(&self, role: Role) -> Error {
        let file = role.file_for(&self.target.solution);
        let flag = role.duties().flag;
        let start = command_line(&["start", role.duties().stem, &self.target.name]);
        let next = format!(
            "Write {file} beside the solution, or name one with {flag} FILE. To begin it, run `{start}`."
        );
        Error::new(format!("it has no {file} of its own yet"), next)
            .at(self.target.owner_of_helpers())
    }

    /// The programs in `alt/`, then the brute.
    pub fn other_approaches(&self) -> Result<Vec<(PathBuf, Role)>> {
        let mut found = Vec::new();
        for source in programs_in(&self.target.folder.join(Role::Alternative.duties().stem))? {
            found.push((source, Role::Alternative));
        }
        found.extend(self.helper(Role::Brute)?.usable().map(|path| (path.into(), Role::Brute)));
        Ok(found)
    }

    /// The other approaches, less any that is the solution or `main`, or a copy of either.
    pub fn independent_approaches(&self) -> Result<Vec<(PathBuf, Role)>> {
        let mut originals = vec![self.target.solution.clone()];
        if self.target.problem.is_some() {
            originals.extend(find_program(&self.target.folder, Role::Solution).unwrap_or(None));
        }
        let mut sources = self.other_approaches()?;
        sources.retain(|(source, _)| !originals.iter().any(|it| have_same_code(source, it)));
        Ok(sources)
    }

    /// A brute is never submitted, so it keeps the usual edition.
    pub fn options_for(&self, role: Role) -> BuildOptions {
        let build = self.settings.build;
        match role {
            Role::Solution | Role::Alternative => build,
            _ => {
                BuildOptions { site_edition: None, dialect: None, by_judges_rules: false, ..build }
            }
        }
    }

    /// Builds them like the solution.
    pub fn build_approaches(&self, sources: &[(PathBuf, Role)]) -> Result<Vec<Program>> {
        self.workers.map(sources, |(source, role), _| {
            self.builder.require(&Submission::of(source)?, *role, self.options_for(*role))
        })
    }
}
