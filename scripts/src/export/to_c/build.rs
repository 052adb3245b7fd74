//! The compilers on either side of the translator: rustc to WebAssembly, and gcc for the C.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::word_size::{SOURCE_NAME, WordSize};
use super::{Host, Purpose, Translation, from_wasm};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::programs::builder::{BuildOptions, Builder, arguments, rules_flags};
use crate::programs::tool::{self, Tool};
use crate::programs::{Program, warnings_in};
use crate::repo::role::Role;
use crate::source::language::{C, PROGRAM, RUST};
use crate::source::submission::Submission;

const STAND_IN: [(&str, &str); 6] = [
    ("lib.rs", include_str!("../stand_in/lib.rs")),
    ("decimal.rs", include_str!("../stand_in/decimal.rs")),
    ("io.rs", include_str!("../stand_in/io.rs")),
    ("heap.rs", include_str!("../stand_in/heap.rs")),
    ("substitutes.rs", include_str!("../stand_in/substitutes.rs")),
    ("thread.rs", include_str!("../stand_in/thread.rs")),
];

/// A std for WebAssembly, with the compiler that it is for.
pub struct Std {
    rustc: Tool,
    /// It is none if the compiler has it itself.
    folder: Option<PathBuf>,
}

/// Nothing, if the compiler has neither that target nor std's source.
pub fn find_std(builder: &Builder, word_size: WordSize) -> Result<Option<Std>> {
    let rustc = builder.tool(RUST, Role::Solution)?;
    if builder.cached_std(&rustc, word_size.target()).is_none()
        && let Some(std) = installed_std(builder, word_size)?
    {
        return Ok(Some(std));
    }
    let folder = builder.std_from_source(&rustc, word_size.target())?;
    Ok(folder.is_some().then_some(Std { rustc, folder }))
}

pub fn installed_std(builder: &Builder, word_size: WordSize) -> Result<Option<Std>> {
    let rustc = builder.tool(RUST, Role::Solution)?;
    let question = ["--print", "target-libdir", "--target", word_size.target()];
    let answer = tool::ask(&rustc.path, &question, &builder.cancel);
    builder.cancel.check()?;
    Ok(answer
        .is_ok_and(|folder| Path::new(&folder).is_dir())
        .then_some(Std { rustc, folder: None }))
}

/// Fills the cache with the first step of [`translate`], if that needs no long wait for a std.
pub fn prebuild(
    builder: &Builder,
    submission: &Submission,
    options: BuildOptions,
    host: &Host,
) -> Result<()> {
    let rustc = builder.tool(RUST, Role::Solution)?;
    let folder = builder.cached_std(&rustc, host.word_size.target());
    if folder.is_some() {
        to_wasm(builder, &Std { rustc, folder }, submission, options, host, "s")?;
    }
    Ok(())
}

/// Translates the unchanged submission.
pub fn translate(
    builder: &Builder,
    std: &Std,
    submission: &Submission,
    options: BuildOptions,
    host: &Host,
) -> Result<Translation> {
    let at_level = |level: &str| {
        from_wasm(&to_wasm(builder, std, submission, options, host, level)?, host).map_err(
            |cause| {
                let next = "Keep to portable std, within the memory limit.";
                Error::new(format!("it cannot be translated: {cause}"), next).at(&submission.source)
            },
        )
    };
    let translation = at_level("s")?;
    // The smallest level is also much slower, so it is the last resort.
    if translation.fits() || host.purpose == Purpose::Probe {
        Ok(translation)
    } else {
        at_level("z")
    }
}

/// Builds the C for 32 bits where the machine can, as the old judges do. Returns the bits used.
pub fn compile_c(builder: &Builder, text: &str, purpose: Purpose) -> Result<(Program, u32)> {
    let compiler = builder.tool(C, Role::Solution)?;
    let mut complaint = String::new();
    for (bits, flags) in [(32, &["-m32", "-w"][..]), (64, &["-w"])] {
        let mut arguments = arguments::to_build(C, "export.c");
        arguments.extend(flags.iter().map(OsString::from));
        arguments.extend((purpose == Purpose::Probe).then(|| "-Og".into()));
        match builder.compile(&compiler, &vec![("export.c".into(), text.into())], &arguments)? {
            Ok(folder) => {
                return Ok((Program::executable(&folder.join(PROGRAM), Role::Solution), bits));
            }
            Err(words) => complaint = words,
        }
    }
    Err(Error::new("the generated C does not compile", "Check the C compiler.").quoting(complaint))
}

fn to_wasm(
    builder: &Builder,
    Std { rustc, folder }: &Std,
    submission: &Submission,
    options: BuildOptions,
    host: &Host,
    level: &str,
) -> Result<Vec<u8>> {
    let level = format!("-Copt-level={level}");
    let is_probe = host.purpose == Purpose::Probe;
    let search = folder.as_ref().map(|it| format!("-L{}", it.display()));
    let mut shared =
        vec!["--target", host.word_size.target(), &level, "-Cpanic=abort", "-Ccodegen-units=1"];
    shared.extend(search.as_deref());
    let mut flags = [&shared[..], &["--crate-name=stand_in"]].concat();
    flags.extend(host.channels.input.file().map(|_| "--cfg=input_file"));
    flags.extend(host.channels.output.file().map(|_| "--cfg=output_file"));
    flags.extend(is_probe.then_some("--cfg=explains_panics"));
    let stand_in = builder.library(rustc, "std", &STAND_IN, &flags)?;
    let stand_in = stand_in.map_err(|complaint| {
        Error::new("this rustc cannot build the stand-in for std", "Update Rust.")
            .quoting(complaint)
    })?;
    // Relocations say which functions and constants each instruction refers to. The C keeps the
    // stack elsewhere, and this little only keeps data away from address 0.
    let linking = [
        "-Clto=fat",
        "-Cstrip=debuginfo",
        "-Clink-arg=--emit-relocs",
        "-Clink-arg=-zstack-size=128",
    ];
    // No `allow` in the source can hide a literal that is cut short.
    let lints = ["-Awarnings", "--force-warn=overflowing_literals"];
    let naming = ["--crate-name=main", SOURCE_NAME, "-o", "main.wasm"];
    let words = [&shared[..], &linking, &lints, &naming, RUST.list_reads].concat();
    let mut arguments: Vec<OsString> = words.iter().map(Into::into).collect();
    arguments.extend(is_probe.then(|| "-Coverflow-checks=on".into()));
    arguments.extend(rules_flags(rustc, options)?.into_iter().chain(stand_in));
    let is_narrow = host.word_size == WordSize::Bits32;
    let refusal = |cause: &str, complaint: &str| {
        let next = match is_narrow {
            true => {
                "usize and isize have 32 bits in this C: use u64 or i64 there. Keep to portable std."
            }
            false => {
                "Keep to the parts of std that need no operating system and no particular processor."
            }
        };
        let quoted = submission.flat.relocate(complaint, SOURCE_NAME);
        Error::new(cause, next).at(&submission.source).quoting(quoted)
    };
    let sources = vec![(SOURCE_NAME.into(), submission.text.clone())];
    let folder = builder.compile(rustc, &sources, &arguments)?;
    let folder = folder.map_err(|complaint| {
        refusal(&format!("it does not compile for {}", host.word_size.target()), &complaint)
    })?;
    let warnings = warnings_in(&folder);
    let is_cut = |warning: &&str| warning.lines().next().is_some_and(|it| it.ends_with("size`"));
    if let Some(warning) = warnings.split("\n\n").find(is_cut)
        && is_narrow
    {
        return Err(refusal("a literal does not fit 32 bits", warning));
    }
    files::read(&folder.join("main.wasm"))
}
