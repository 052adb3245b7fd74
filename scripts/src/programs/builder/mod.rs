//! From a source file to a program, through the cache.

mod abilities;
pub mod arguments;
mod cargo;
mod crates;
mod dialects;
mod forking;
mod options;
mod own_setup;
mod precompiled;
mod rust;
mod staging;
mod std_for_target;
mod tracing;

pub use crates::Crates;
pub use options::{BuildOptions, Fill, Profile};
pub use own_setup::flags_left_out;
pub use precompiled::{PRECOMPILE_ARGUMENT, is_slow_to_build, precompile};
pub use rust::{EDITIONS, edition, rules_flags};

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use self::staging::Staging;
use super::cache::Cache;
use super::reads::Reads;
use super::tool::{self, Tool};
use super::{Program, WARNINGS};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::os::files::Stamp;
use crate::base::os::{self, Launch};
use crate::base::watch::Followed;
use crate::base::{files, hash};
use crate::repo::role::Role;
use crate::source::language::{ADDRESS_CHECKS, Bundling, Forking, Language, Neighbours};
use crate::source::scan::java;
use crate::source::submission::Submission;

const COMPILE_TIME: Duration = Duration::from_secs(120);
/// Leaks are no fault, a failed assertion gets a trace, and freed memory is soon reused.
const SANITISER_OPTIONS: &str =
    "detect_leaks=0:handle_abort=1:quarantine_size_mb=16:print_legend=0";
/// New and freed memory is filled, so that reading it shows. A wrong kind of `delete` does no harm.
const CHECKED_OPTIONS: &str = "max_malloc_fill_size=67108864:max_free_fill_size=256:\
    alloc_dealloc_mismatch=0:new_delete_type_mismatch=0";
/// The variable with which a fault in a standard header names the user's line too.
pub const STACK_TRACES: (&str, &str) = ("UBSAN_OPTIONS", "print_stacktrace=1");
/// Python runs a module of this name as it starts.
const ISOLATION: (&str, &str) = ("sitecustomize.py", include_str!("isolation.py"));
/// Files by name. The first is the one to compile.
pub type Sources = Vec<(String, Vec<u8>)>;
/// What was built, or the compiler's complaint.
pub type Built<T> = Result<T, String>;

#[derive(Clone)]
pub struct Builder {
    cache: Arc<Cache>,
    pub cancel: Cancel,
    rustc: Option<PathBuf>,
    tools: Arc<Mutex<HashMap<(&'static str, bool), Tool>>>,
    /// Held while a library is built, so that parallel builds wait for one copy.
    library_turn: Arc<Mutex<()>>,
    /// Told of work that may take minutes.
    pub on_long_wait: fn(&str),
}

impl Builder {
    pub fn new(rustc: Option<PathBuf>, cancel: &Cancel, followed: &Followed) -> Result<Builder> {
        Ok(Builder {
            cache: Arc::new(Cache::open(followed.clone())?),
            cancel: cancel.clone(),
            rustc,
            tools: Arc::default(),
            library_turn: Arc::default(),
            on_long_wait: |_| {},
        })
    }

    /// For builds that may be given up.
    pub fn stopped_by(&self, cancel: &Cancel) -> Builder {
        Builder { cancel: cancel.clone(), ..self.clone() }
    }

    /// One that keeps its own list of the files that its builds depend on.
    pub fn for_one_target(&self) -> Builder {
        let mut cache = Cache::clone(&self.cache);
        cache.followed = cache.followed.child();
        Builder { cache: Arc::new(cache), ..self.clone() }
    }

    /// Each file that a build has read or looked for, outside the cache.
    pub fn dependencies(&self) -> Vec<PathBuf> {
        let mut paths = self.cache.followed.paths();
        paths.retain(|path| !path.starts_with(self.cache.folder()));
        paths
    }

    /// Builds a program whose compile error means that nothing can be judged.
    pub fn require(
        &self,
        submission: &Submission,
        role: Role,
        options: BuildOptions,
    ) -> Result<Program> {
        self.build(submission, role, options)?.map_err(|complaint| {
            let is_missing =
                ["No such file", "file not found"].iter().any(|it| complaint.contains(it));
            let next = match submission.language.and_then(|language| language.flags_variable) {
                Some(variable) if is_missing => {
                    format!("Put what is missing beside it, or name its folder: {variable}=-IDIR.")
                }
                _ => "Fix it, then run this again.".to_owned(),
            };
            Error::new("it does not compile", next).at(&submission.source).quoting(complaint)
        })
    }

    pub fn build(
        &self,
        submission: &Submission,
        role: Role,
        options: BuildOptions,
    ) -> Result<Built<Program>> {
        let program = Program::executable(&submission.source, role);
        let Some(language) = submission.language else { return Ok(Ok(program)) };
        let tool = self.tool(language, role).map_err(|error| error.at(&submission.source))?;
        self.cache.followed.add(submission.source_files.sought.iter().cloned());
        self.cache.followed.add([(tool.path.clone(), Stamp::of(&tool.path))]);
        if let Some(fault) = &submission.source_files.fault {
            return Ok(Err(fault.clone()));
        }
        let build_with = |crates: Crates| {
            self.build_in_any_dialect(language, &tool, options, |options| {
                let crates = crates.clone();
                let program = Program { crates, dialect: options.dialect, ..program.clone() };
                let built = self.build_from(submission, language, &tool, program, options)?;
                let built = built.map_err(|complaint| dialects::tidied(complaint, options));
                Ok(built.and_then(|program| dialects::heed_warnings(program, options)))
            })
        };
        match self.crates_of(submission, &tool, options) {
            Ok(crates) => Ok(build_with(crates)?.map_err(|complaint| match options.as_on_judge {
                _ if language.precompiles_header => precompiled::with_advice(complaint),
                true => complaint,
                false if language.names_in.is_some() => {
                    java::with_advice(complaint, &submission.source)
                }
                false => crates::with_advice(complaint, submission, options.judge_crates),
            })),
            // A manifest that cargo rejects does not matter to a program that needs nothing of it.
            Err(error) => build_with(Crates::default())?.map(Ok).map_err(|_| error),
        }
    }

    /// Fills in how to run `program`.
    fn build_from(
        &self,
        submission: &Submission,
        language: &Language,
        tool: &Tool,
        mut program: Program,
        options: BuildOptions,
    ) -> Result<Built<Program>> {
        let role = program.role;
        let (name, entry) = arguments::names(submission, language);
        let beside = submission.folder();
        let mut staging = Staging::of(submission, &name);
        if language.needs_utf8 {
            staging.sources[0].1 = String::from_utf8_lossy(&submission.text).into_owned().into();
        }
        let mut arguments = arguments::to_build(language, &staging.sources[0].0);
        if options.only_checks {
            arguments.truncate(language.build.len());
            arguments.extend(language.only_check.iter().map(OsString::from));
        }
        program.overhead = language.overhead;
        program.has_faster_tool = language.alternative.is_some() && !tool.version.contains("PyPy");
        arguments::apply_profile(&mut arguments, language, options.profile, &staging.base);
        let has_sanitiser = |words: &[OsString]| words.iter().any(|it| it == ADDRESS_CHECKS);
        let wants_sanitiser = has_sanitiser(&arguments);
        let mut arguments = self.as_supported(language, tool, arguments)?;
        program.lacks_sanitiser = wants_sanitiser && !has_sanitiser(&arguments);
        if matches!(options.profile, Profile::Debug | Profile::Debugger) {
            program.overhead = language.debug_overhead;
            program.launch.environment.push(("ASAN_OPTIONS", SANITISER_OPTIONS.into()));
            program.launch.environment.push((STACK_TRACES.0, STACK_TRACES.1.into()));
            program.launch.environment.push(("RUST_BACKTRACE", "1".into()));
        } else if let Profile::Checked(fill) = options.profile {
            program.overhead = language.debug_overhead;
            let byte = if fill == Fill::Pattern { 0xbe } else { 0 };
            let all = format!("{SANITISER_OPTIONS}:{CHECKED_OPTIONS}:malloc_fill_byte={byte}");
            program.launch.environment.push(("ASAN_OPTIONS", all.into()));
        }
        if language.has_crates() {
            arguments.extend(rust::arguments(tool, role, options)?);
            arguments.extend(options.more_flags.iter().map(OsString::from));
            match self.link(&program.crates, tool, options)? {
                Ok(linking) => arguments.extend(linking),
                Err(complaint) => return Ok(Err(complaint)),
            }
        }
        if role.duties().gets_testkit {
            match language.neighbours {
                Neighbours::Testkit => arguments.extend(self.testkit(tool)?),
                Neighbours::Headers(extensions) => {
                    for (name, text) in headers_in(beside, extensions)? {
                        staging.add(Path::new(&name), &text);
                    }
                    arguments.extend(["-I".into(), staging.home.join(".").into()]);
                    // Polygon keeps testlib.h in files/.
                    for folder in [beside.join("files"), beside.with_file_name("files")] {
                        if folder.is_dir() {
                            arguments.extend(["-I".into(), folder.into()]);
                        }
                    }
                }
                Neighbours::None => {}
                Neighbours::SearchPath(variable) => {
                    // It reads its modules where they are.
                    staging.sources.truncate(1);
                    program.launch.environment.push((variable, beside.into()));
                }
            }
        }
        arguments.extend(arguments::to_link(
            language,
            &self.host_of(language, tool)?,
            role,
            options,
        ));
        arguments.extend(own_setup::flags(language, options));
        if options.profile == Profile::Traced
            && let Err(reason) = self.add_tracing(language, &mut staging.sources, &mut arguments)?
        {
            return Ok(Err(reason));
        }
        let is_isolated = options.as_on_judge && language.bundling == Bundling::Imports;
        if is_isolated {
            staging.add(Path::new(ISOLATION.0), ISOLATION.1.as_bytes());
        }
        let mut tool = tool.clone();
        if language.has_headers() {
            dialects::apply(options, &mut staging.sources, &mut arguments);
            if options.as_on_judge {
                tool = own_setup::without_folders(&tool);
                arguments.extend(own_setup::supplied_headers(language, options));
            }
        }
        let tool = &tool;
        program.forking = forking::way_for(submission, language, &arguments);
        // Whatever stops a forking build, the ordinary one still serves.
        let mut built: Option<PathBuf> = None;
        if options.forking && matches!(program.forking, Forking::Linked(_)) {
            built = self.compile_forking(language, tool, &staging.sources, &arguments)?;
            program.launch.forks = built.is_some();
        }
        let folder = match built {
            Some(folder) => Ok(folder),
            None if precompiled::suits(language, options) => {
                self.compile_in(language, options.profile, tool, &staging.sources, &arguments)?
            }
            None => self.compile(tool, &staging.sources, &arguments)?,
        };
        Ok(folder.map(|folder| {
            program.launch.command =
                arguments::to_run(language, tool, &folder, (&name, &entry), options);
            if language.bundling == Bundling::Imports {
                let modules = submission.source_files.found.iter();
                program.source_files = modules.map(|file| file.path.clone()).collect();
            } else if !submission.source_files.found.is_empty() {
                program.source_files =
                    staging.files_among(submission, &Reads::listed_in(&folder).files);
            }
            if language.has_headers() {
                program.source_files =
                    own_setup::headers_read(&folder, language, options, program.source_files);
            }
            if is_isolated {
                let packages = options.site.map_or("", |site| site.packages);
                program.launch.environment.push(("PYTHONPATH", folder.clone().into()));
                program.launch.environment.push(("JUDGE_PACKAGES", packages.into()));
            }
            program.launch.built_in = Some(folder);
            program
        }))
    }

    /// Runs `tool` in a folder that holds only `sources`, and returns that folder.
    pub fn compile(
        &self,
        tool: &Tool,
        sources: &Sources,
        arguments: &[OsString],
    ) -> Result<Built<PathBuf>> {
        self.cache.entry(key_of(tool, sources, arguments), |folder| {
            for (name, text) in sources {
                files::create(&folder.join(name), text)?;
            }
            let arguments: Vec<OsString> =
                arguments.iter().map(|word| arguments::in_folder(word, folder)).collect();
            let mut environment = tool.environment.clone();
            // Microsoft's linkers would share one server, which dies with the job that started it.
            environment.push(("_MSPDBSRV_ENDPOINT_", files::name(folder).into()));
            let launch = Launch { environment, ..Launch::executable(&tool.path) };
            let (run, compiler) =
                tool::launch_in(folder, launch, &arguments, COMPILE_TIME, &self.cancel)?;
            let complaint = compiler.stderr.slice(0, 32 << 10)?;
            Ok(match String::from_utf8_lossy(&complaint).trim_end() {
                _ if run.succeeded() => Ok(files::create(&folder.join(WARNINGS), &complaint)?),
                _ if run.timed_out => Err(format!("compiling took more than {COMPILE_TIME:?}")),
                words if words.is_empty() || os::blames_the_machine(run.ending, words) => {
                    let cause = format!("it could not do its work: {}", run.ending);
                    let next = "Check the memory, and the room for TMPDIR and JUDGE_CACHE. \
                                This says nothing about the source.";
                    return Err(Error::new(cause, next).at(&tool.path).quoting(words));
                }
                words if words.contains("error: linker `cc` not found") => {
                    let next = "Install a C compiler such as gcc, which rustc links with.";
                    return Err(Error::new("rustc needs cc, which was not found", next));
                }
                words => Err(words.to_owned()),
            })
        })
    }

    /// What rustc says of its target, where the flags for linking depend on that.
    fn host_of(&self, language: &Language, tool: &Tool) -> Result<String> {
        if !language.has_crates() || !os::habits::HAS_TWO_LINKERS {
            return Ok(String::new());
        }
        let key = hash::digest(["host", &tool.identity]);
        self.cache.text(key, || tool::ask(&tool.path, &["-vV"], &self.cancel))
    }

    /// Whether a build outlasts this run of the harness.
    pub fn keeps_builds(&self) -> bool {
        self.cache.is_lasting()
    }

    /// `--rustc` is for solutions. Helpers need a compiler that is new enough for `testkit`.
    pub fn tool(&self, language: &'static Language, role: Role) -> Result<Tool> {
        let may_be_named = language.has_editions && !role.duties().gets_testkit;
        let named = if may_be_named { self.rustc.as_deref() } else { None };
        let mut tools = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (language.tools[0], named.is_some());
        if let Some(tool) = tools.get(&key) {
            return Ok(tool.clone());
        }
        let tool = Tool::find(language, named, &self.cache, &self.cancel)?;
        tools.insert(key, tool.clone());
        Ok(tool)
    }
}

fn key_of(tool: &Tool, sources: &Sources, arguments: &[OsString]) -> u128 {
    let texts = sources.iter().flat_map(|(name, text)| [name.as_bytes(), text]);
    let words = arguments.iter().map(|word| word.as_encoded_bytes());
    hash::digest(texts.chain(words).chain([tool.identity.as_bytes()]))
}

/// C and C++ headers such as `testlib.h`. They are copied in, and so normalised like the source.
fn headers_in(folder: &Path, extensions: &[&str]) -> Result<Sources> {
    let is_header =
        |path: &PathBuf| path.extension().is_some_and(|end| extensions.iter().any(|it| end == *it));
    let headers = files::list(folder)?.into_iter().filter(is_header);
    headers.map(|path| Ok((files::name(&path), files::read_text(&path)?))).collect()
}
