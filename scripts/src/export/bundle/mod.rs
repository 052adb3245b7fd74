//! One file from a solution, its modules and its libraries. Only the `export` command uses this,
//! and it compiles and judges the result.
//!
//! Each crate comes as one text. [`outline`] reads those, [`needs`] follows the solution's paths
//! through them, and [`rewrite`] and [`tidy`] make each library a module with what is needed.
//! Then [`trim`] takes out the items that [`reach`] does not find.

mod effects;
mod headers;
mod impls;
mod licence;
mod needs;
mod outline;
mod python;
mod reach;
mod resolve;
mod rewrite;
mod tidy;
mod trim;

pub use needs::Pruning;

use std::collections::BTreeSet;
use std::ops::Range;

use self::needs::Needs;
use self::outline::{CrateId, Outline, SOLUTION};
use self::resolve::Need;
use self::rewrite::Rewriter;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::programs::Program;
use crate::programs::builder::Crates;
use crate::programs::packages::{Package, PackageId, Provenance};
use crate::sites::{self, Site};
use crate::source::gather::modules;
use crate::source::language::Bundling;
use crate::source::submission::Submission;
use crate::syntax::{Code, Edits, Features, Item, ItemKind, Traced};

/// In a bundle's last line, by which a later export knows that it may replace it.
pub const MARK: &str = "Bundled by judge export.";

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    AsWritten,
    /// What is borrowed loses its comments and indentation.
    Compact,
}

/// One crate, as one text.
pub struct Unit {
    /// Its module's name in the bundle.
    name: String,
    flat: Traced,
    /// The solution has none.
    package: Option<Package>,
    externs: Vec<(String, CrateId)>,
}

impl Unit {
    fn features(&self) -> Features<'_> {
        self.package.as_ref().map_or(Features::Unknown, |it| Features::Enabled(&it.features))
    }

    fn has_paths_from_root(&self) -> bool {
        self.package.as_ref().is_some_and(|package| package.edition == "2015")
    }
}

/// `program` was built from `submission`. One that borrows nothing comes back as it is.
/// It is made compact only if it would not fit the `site`.
pub fn of(
    submission: &Submission,
    program: &Program,
    pruning: Pruning,
    site: Option<&Site>,
) -> Result<Submission> {
    let bundle = laid_out(submission, program, pruning, Layout::AsWritten)?;
    match site.and_then(|site| site.max_source_bytes) {
        Some(limit) if sites::bytes_as_sent(&bundle.text) > limit => {
            laid_out(submission, program, pruning, Layout::Compact)
        }
        _ => Ok(bundle),
    }
}

fn laid_out(
    submission: &Submission,
    program: &Program,
    pruning: Pruning,
    layout: Layout,
) -> Result<Submission> {
    let alone = |text: Vec<u8>| Submission::alone(&submission.source, submission.language, text);
    match submission.language {
        _ if program.borrowings().is_empty() => Ok(alone(submission.text.clone())),
        Some(language) if language.has_headers() => {
            let mut text = headers::join(submission, language, &program.source_files, layout)?;
            text.extend(format!("/* {MARK} */\n").bytes());
            Ok(alone(text))
        }
        Some(language) if language.bundling == Bundling::Imports => {
            Ok(alone(python::join(submission)))
        }
        _ => {
            let mut flat = join(&units(submission, &program.crates)?, pruning)?;
            if pruning == Pruning::Items {
                flat = trim::without_unreached_items(&flat, &submission.source);
            }
            if layout == Layout::Compact {
                flat = trim::without_layout(&flat, &submission.source);
            }
            Ok(Submission { flat: flat.clone(), ..alone(flat.text().into()) })
        }
    }
}

fn units(submission: &Submission, Crates { graph, used }: &Crates) -> Result<Vec<Unit>> {
    let mut own = used.clone();
    own.retain(|&id| graph.packages[id].provenance == Provenance::Own);
    let externs = |names: &[(String, PackageId)]| -> Vec<(String, CrateId)> {
        let unit_of = |id: &PackageId| Some(own.iter().position(|it| it == id)? + 1);
        names.iter().filter_map(|(name, id)| Some((name.clone(), unit_of(id)?))).collect()
    };
    let flat = submission.flat.clone();
    let mut units =
        vec![Unit { name: String::new(), flat, package: None, externs: externs(&graph.direct) }];
    let solution = Code::of(submission.flat.text());
    let mut modules = solution.items(solution.all());
    modules.retain(|item| item.kind == ItemKind::Module);
    for &id in &own {
        let package = &graph.packages[id];
        let text = files::read_text(&package.root)?;
        let features = Features::Enabled(&package.features);
        let (flat, source_files) = modules::flatten(&package.root, &text, features);
        if let Some(fault) = source_files.fault {
            let error = Error::new("it cannot be bundled", "Fix that.");
            return Err(error.at(&package.root).quoting(fault));
        }
        // The solution's name for it is kept. Any other stays out of the solution's way.
        let direct = graph.direct.iter().find(|it| it.1 == id).map(|it| it.0.clone());
        let mut name = direct.unwrap_or(format!("__{}", package.crate_name));
        while modules.iter().any(|it| it.name == name) || units.iter().any(|unit| unit.name == name)
        {
            name += "_";
        }
        // Its exported macros may name it as its users do.
        let mut externs = externs(&package.dependencies);
        externs.push((package.crate_name.clone(), units.len()));
        units.push(Unit { name, flat, package: Some(package.clone()), externs });
    }
    Ok(units)
}

fn join(units: &[Unit], pruning: Pruning) -> Result<Traced> {
    let outline = Outline::of(units);
    let needs = Needs::of(&outline, pruning);
    let mut libraries = Traced::default();
    let mut hoisted = BTreeSet::new();
    for (id, it) in outline.crates.iter().enumerate() {
        let package = match &it.unit.package {
            Some(package) if needs.has(Need::Shell(it.root)) => package,
            _ => continue,
        };
        let mut rewriter = Rewriter::rewrite(&outline, &needs, id);
        tidy::library(&it.code, it.unit.features(), &mut rewriter.edits);
        tidy::keep_private(&it.code, &it.unit.name, &mut rewriter.edits);
        hoisted.append(&mut rewriter.hoisted);
        let notice = licence::notice(package)?;
        libraries.push(&format!("\n{notice}#[allow(warnings)]\nmod {} {{\n", it.unit.name));
        libraries.copy_edited(&it.unit.flat, 0..it.code.text.len(), &rewriter.edits);
        libraries.push("}\n");
    }
    let mut bundle = Traced::default();
    let edits = Rewriter::rewrite(&outline, &needs, SOLUTION).edits;
    let mut start = 0;
    let comes_first = shares_a_macro(&outline, &libraries);
    if comes_first {
        let solution = &outline.crates[SOLUTION];
        start = start_of_items(&solution.code);
        // An edit that begins just there belongs to the first item.
        bundle.copy(&solution.unit.flat, 0..start);
        bundle.append(&libraries);
    }
    add_solution(&mut bundle, &outline, edits, start);
    if !comes_first {
        bundle.append(&libraries);
    }
    hoisted.iter().for_each(|line| bundle.push(&format!("{line}\n")));
    bundle.push(&format!("/* {MARK} */\n"));
    Ok(bundle)
}

/// A macro of the solution's would be seen by any library that came after it.
fn shares_a_macro(outline: &Outline, libraries: &Traced) -> bool {
    let code = Code::of(libraries.text());
    let words: BTreeSet<&str> = code.words(code.all()).into_iter().collect();
    let mut own = outline.macros.iter().filter(|it| outline.modules[it.module].owner == SOLUTION);
    own.any(|it| words.contains(it.name))
}

/// Where the header and the inner attributes end.
fn start_of_items(code: &Code) -> usize {
    let first = code.items(code.all()).first().map_or(0, |item| item.places.start);
    let gap = code.end_before(first)..code.start(first);
    let is_outer_doc = |start: &usize| {
        gap.contains(start) && ["///", "/**"].iter().any(|it| code.text[*start..].starts_with(it))
    };
    code.comments.iter().map(|comment| comment.bytes.start).find(is_outer_doc).unwrap_or(gap.end)
}

/// From `start` on, its own file comes first, and then the modules that were files.
fn add_solution(bundle: &mut Traced, outline: &Outline, edits: Edits, start: usize) {
    let solution = &outline.crates[SOLUTION];
    let code = &solution.code;
    let flat = &solution.unit.flat;
    let root = &outline.modules[solution.root];
    let mut done = start;
    let mut moved = Vec::<Range<usize>>::new();
    for item in root.children.iter().map(|child| &root.items[child.0]) {
        let file_at = |place: usize| flat.origin(code.start(place)).map(|origin| &origin.file);
        if file_at(item.places.start) != file_at(item.places.end - 1) && may_move(code, item) {
            let bytes = code.bytes(item.places.clone());
            let gap = code.end_before(item.places.start)..bytes.start;
            // A doc comment before it would fall to the next item.
            if !code.text[gap.clone()].contains("///") && !code.text[gap].contains("/**") {
                bundle.copy_edited(flat, done..bytes.start, &edits);
                bundle.push(&format!("/* mod {} is below */", item.name));
                done = bytes.end;
                moved.push(bytes);
            }
        }
    }
    bundle.copy_edited(flat, done..code.text.len(), &edits);
    for bytes in moved {
        bundle.push("\n");
        bundle.copy_edited(flat, bytes, &edits);
        bundle.push("\n");
    }
}

/// A macro is seen only by what follows it.
fn may_move(code: &Code, module: &Item) -> bool {
    let words = code.words(module.body.clone());
    let mut later = module.places.end..code.all().end;
    module.attribute("macro_use").is_none()
        && !later
            .any(|place| code.at(place) == "macro_rules" && words.contains(&code.at(place + 2)))
}
