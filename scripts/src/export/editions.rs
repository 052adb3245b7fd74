//! Whether a library means the same in the bundle's edition as in its own.
//!
//! rustc knows: its lints for moving to the next edition name the code that would change.

use std::path::PathBuf;

use crate::base::error::Result;
use crate::programs::Program;
use crate::programs::builder::{BuildOptions, Builder};
use crate::programs::packages::{Package, Provenance};
use crate::repo::role::Role;
use crate::source::submission::Submission;
use crate::syntax::Code;

/// For each edition, the flags that show the code that compiles before it too, with another meaning.
const CHANGES: [(u16, &[&str]); 2] = [
    (
        2021,
        &[
            "-Awarnings",
            "--error-format=short",
            "--force-warn=array_into_iter",
            "--force-warn=rust_2021_incompatible_closure_captures",
            "--force-warn=rust_2021_incompatible_or_patterns",
            "--force-warn=rust_2021_prelude_collisions",
        ],
    ),
    (
        2024,
        &[
            "-Awarnings",
            "--error-format=short",
            "--force-warn=boxed_slice_into_iter",
            "--force-warn=if_let_rescope",
            "--force-warn=tail_expr_drop_order",
            "--force-warn=rust_2024_prelude_collisions",
        ],
    ),
];

/// A line of a library that the bundle's edition reads in another way.
pub struct Change {
    pub file: PathBuf,
    pub line: usize,
    pub own_edition: u16,
    pub edition: u16,
}

/// `options` built the `bundle` in `edition`, from the libraries of `native`.
pub fn first_change(
    builder: &Builder,
    bundle: &Submission,
    native: &Program,
    options: BuildOptions,
    edition: u16,
) -> Result<Option<Change>> {
    for (since, more_flags) in CHANGES {
        let edition_of = |package: &Package| package.edition.parse().unwrap_or(edition);
        let mut crossing = native.crates.from(Provenance::Own);
        crossing.retain(|package| (edition_of(package) < since) != (edition < since));
        if crossing.is_empty() {
            continue;
        }
        let edition_before = Some(since - 3);
        let linting = BuildOptions {
            edition: edition_before,
            site: None,
            only_checks: true,
            more_flags,
            ..options
        };
        let mut built = builder.build(bundle, Role::Solution, linting)?;
        if built.is_err() {
            built = builder.build(&without_solution(bundle), Role::Solution, linting)?;
        }
        let warnings = built.map_or_else(|complaint| complaint, |program| program.warnings());
        for warning in warnings.lines().filter(|line| line.contains(": warning: ")) {
            let number = warning.split(':').nth(1).and_then(|number| number.parse().ok());
            if let Some((package, file, line)) =
                library_line(bundle, number.unwrap_or(0), &crossing)
            {
                return Ok(Some(Change { file, line, own_edition: edition_of(package), edition }));
            }
        }
    }
    Ok(None)
}

/// Where the bundle's line `number` came from, if that is one of the `packages`.
fn library_line<'a>(
    bundle: &Submission,
    number: usize,
    packages: &[&'a Package],
) -> Option<(&'a Package, PathBuf, usize)> {
    let earlier = bundle.flat.text().split_inclusive('\n').take(number.checked_sub(1)?);
    let origin = bundle.flat.origin(earlier.map(str::len).sum())?;
    let holds_it =
        |package: &&&Package| package.root.parent().is_some_and(|it| origin.file.starts_with(it));
    let package = packages.iter().find(holds_it)?;
    (*origin.file != *bundle.source).then(|| (*package, origin.file.to_path_buf(), origin.line))
}

/// The solution may need the later edition. Every line keeps its number.
fn without_solution(bundle: &Submission) -> Submission {
    let code = Code::of(bundle.flat.text());
    let mut text = bundle.flat.text().as_bytes().to_vec();
    for item in code.items(code.all()) {
        let bytes = code.bytes(item.places.clone());
        let is_own = bundle.flat.origin(bytes.end - 1).is_some_and(|it| *it.file == *bundle.source);
        if is_own {
            text[bytes].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
    }
    text.extend(b"fn main() {}\n");
    Submission::alone(&bundle.source, bundle.language, text)
}
