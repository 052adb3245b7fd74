//! The compilers on either side of the translator: rustc to WebAssembly, and gcc for the C.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{Host, Translation, from_wasm};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::programs::Program;
use crate::programs::builder::{BuildOptions, Builder, arguments, rules_flags};
use crate::programs::tool::Tool;
use crate::repo::role::Role;
use crate::source::language::{C, PROGRAM, RUST};
use crate::source::submission::Submission;

const TARGET: &str = "wasm64-unknown-unknown";
/// What the source is called in the compiler's messages.
const SOURCE_NAME: &str = "main.rs";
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
    folder: PathBuf,
}

/// It is quick, so it can come before any build.
pub fn refuse_without_std(builder: &Builder) -> Result<()> {
    let rustc = builder.tool(RUST, Role::Solution)?;
    if builder.cached_std(&rustc, TARGET).is_none() {
        builder.sysroot_with_source(&rustc)?;
    }
    Ok(())
}

pub fn find_std(builder: &Builder) -> Result<Std> {
    let rustc = builder.tool(RUST, Role::Solution)?;
    Ok(Std { folder: builder.std_from_source(&rustc, TARGET)?, rustc })
}

/// Fills the cache with the first step of [`translate`], if that needs no long wait for a std.
pub fn prebuild(
    builder: &Builder,
    submission: &Submission,
    options: BuildOptions,
    host: &Host,
) -> Result<()> {
    let rustc = builder.tool(RUST, Role::Solution)?;
    if let Some(folder) = builder.cached_std(&rustc, TARGET) {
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
    if translation.fits() { Ok(translation) } else { at_level("z") }
}

/// Builds the C for 32 bits where the machine can, as the old judges do. Returns the bits used.
pub fn compile_c(builder: &Builder, text: &str) -> Result<(Program, u32)> {
    let compiler = builder.tool(C, Role::Solution)?;
    let mut complaint = String::new();
    for (bits, flags) in [(32, &["-m32", "-w"][..]), (64, &["-w"])] {
        let mut arguments =
            builder.as_supported(C, &compiler, arguments::to_build(C, "export.c"))?;
        arguments.extend(flags.iter().map(OsString::from));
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
    let search = format!("-L{}", folder.display());
    let shared = ["--target", TARGET, &level, "-Cpanic=abort", "-Ccodegen-units=1", &search];
    let mut flags = [&shared[..], &["--crate-name=stand_in"]].concat();
    flags.extend(host.channels.input.file().map(|_| "--cfg=input_file"));
    flags.extend(host.channels.output.file().map(|_| "--cfg=output_file"));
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
    let naming = ["--crate-name=main", SOURCE_NAME, "-o", "main.wasm"];
    let words = [&shared[..], &linking, &["-Awarnings"], &naming, RUST.list_reads].concat();
    let mut arguments: Vec<OsString> = words.iter().map(Into::into).collect();
    arguments.extend(rules_flags(rustc, options)?.into_iter().chain(stand_in));
    let sources = vec![(SOURCE_NAME.into(), submission.text.clone())];
    let folder = builder.compile(rustc, &sources, &arguments)?.map_err(|complaint| {
        let next =
            "Keep to the parts of std that need no operating system and no particular processor.";
        let error = Error::new(format!("it does not compile for {TARGET}"), next);
        error.at(&submission.source).quoting(submission.flat.relocate(&complaint, SOURCE_NAME))
    })?;
    files::read(&folder.join("main.wasm"))
}
