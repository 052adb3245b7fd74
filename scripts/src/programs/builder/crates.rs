//! Linking the crates that a Rust program names.
//!
//! The user's own are compiled here and not by cargo, which would take an older file for an
//! unchanged one. They also get the solution's checks.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cargo::LINKABLE;
use super::{BuildOptions, Builder, Built, arguments};
use crate::base::error::{Error, Result};
use crate::base::os::files::Stamp;
use crate::base::{files, hash};
use crate::programs::packages::{Graph, Package, PackageId, Provenance};
use crate::programs::tool::Tool;
use crate::repo::manifest;
use crate::sites::crates::JudgeCrates;
use crate::source::gather::modules;
use crate::source::language::RUST;
use crate::source::submission::Submission;
use crate::syntax::{Code, Features};

/// The crates of one program.
#[derive(Clone, Default)]
pub struct Crates {
    pub graph: Arc<Graph>,
    /// Each comes after its dependencies.
    pub used: Vec<PackageId>,
}

impl Crates {
    pub fn from(&self, provenance: Provenance) -> Vec<&Package> {
        let used = self.used.iter().map(|&id| &self.graph.packages[id]);
        used.filter(|package| package.provenance == provenance).collect()
    }
}

impl Builder {
    /// Cargo is asked only if the code names something unknown, and the manifest may offer it.
    pub(super) fn crates_of(
        &self,
        submission: &Submission,
        rustc: &Tool,
        options: BuildOptions,
    ) -> Result<Crates> {
        let (roots, foreign) = Code::of(submission.flat.text()).roots();
        if foreign.iter().all(|&name| name == "testkit") {
            return Ok(Crates::default());
        }
        let manifest = manifest::nearest(submission.folder());
        let watched = manifest.clone().unwrap_or(submission.folder().join(manifest::NAME));
        self.cache.followed.add([(watched.clone(), Stamp::of(&watched))]);
        let Some(manifest) = manifest.filter(|it| manifest::may_offer_crates(it)) else {
            return Ok(Crates::default());
        };
        let _turn = self.library_turn.lock();
        let graph = self.graph_of(&manifest, rustc)?;
        let used = if options.as_on_judge {
            let mut used = graph.registry();
            used.retain(|&id| {
                let package = &graph.packages[id];
                roots.contains(package.crate_name.as_str())
                    && options.judge_crates.may_have(&package.name)
            });
            used
        } else {
            graph.reached_from(&graph.named(|name| roots.contains(name)))
        };
        Ok(Crates { graph: Arc::new(graph), used })
    }

    /// Builds them, and returns the arguments that link them.
    pub(super) fn link(
        &self,
        crates: &Crates,
        rustc: &Tool,
        options: BuildOptions,
    ) -> Result<Built<Vec<OsString>>> {
        if crates.used.is_empty() {
            return Ok(Ok(Vec::new()));
        }
        let graph = &crates.graph;
        let _turn = self.library_turn.lock();
        let mut built = Libraries::default();
        for &id in &crates.used {
            let package = &graph.packages[id];
            let folder = match package.provenance {
                Provenance::Registry => {
                    refuse_two_versions(package, crates)?;
                    self.registry_crates(graph, rustc)?
                }
                Provenance::Own => match self.own_library(package, &built, rustc, options)? {
                    Ok(folder) => folder,
                    Err(complaint) => return Ok(Err(complaint)),
                },
            };
            built.add(id, package, folder);
        }
        // A judge knows nothing of the names that a manifest gives.
        let true_name = |&id: &PackageId| (graph.packages[id].crate_name.clone(), id);
        let true_names: Vec<(String, PackageId)> = crates.used.iter().map(true_name).collect();
        Ok(Ok(built.arguments(if options.as_on_judge { &true_names } else { &graph.direct })))
    }

    fn own_library(
        &self,
        package: &Package,
        built: &Libraries,
        rustc: &Tool,
        options: BuildOptions,
    ) -> Result<Built<PathBuf>> {
        if let Some(obstacle) = package.obstacle {
            let cause =
                format!("{} {obstacle}, so it cannot be bundled into one file", package.name);
            let next = "Do without it, or take it from the registry if the judge supplies it.";
            return Err(Error::new(cause, next).at(&package.manifest));
        }
        let mut words = vec![
            "-O".to_owned(),
            "--crate-type=rlib".into(),
            "--cap-lints=allow".into(),
            format!("--crate-name={}", package.crate_name),
            format!("--edition={}", package.edition),
            format!("-Cmetadata={}", hash::short(package.spec.as_bytes())),
        ];
        words.extend(package.features.iter().map(|name| format!("--cfg=feature={name:?}")));
        words.extend(RUST.list_reads.iter().map(|word| word.to_string()));
        let mut arguments: Vec<OsString> = words.into_iter().map(OsString::from).collect();
        arguments.push(package.root.clone().into());
        arguments::apply_profile(&mut arguments, RUST, options.profile, package.folder());
        arguments.extend(built.arguments(&package.dependencies));
        arguments.extend(RUST.own_flags());
        let root_stamp = Stamp::of(&package.root);
        let built = self.compile(rustc, &Vec::new(), &arguments)?;
        if built.is_err() {
            // After a syntax error, rustc does not say what it read.
            let text = files::read_text(&package.root).unwrap_or_default();
            let source_files = modules::flatten(&package.root, &text, Features::Unknown).1;
            self.cache.followed.add(source_files.sought);
            self.cache.followed.add([(package.root.clone(), root_stamp)]);
        }
        Ok(built)
    }
}

#[derive(Default)]
struct Libraries {
    files: HashMap<PackageId, PathBuf>,
    folders: Vec<PathBuf>,
}

impl Libraries {
    fn add(&mut self, id: PackageId, package: &Package, folder: PathBuf) {
        let names = LINKABLE.map(|end| folder.join(format!("lib{}.{end}", package.crate_name)));
        self.files.extend(names.into_iter().find(|file| file.exists()).map(|file| (id, file)));
        if !self.folders.contains(&folder) {
            self.folders.push(folder);
        }
    }

    fn arguments(&self, names: &[(String, PackageId)]) -> Vec<OsString> {
        let joined =
            |opening: &str, path: &Path| OsString::from_iter([opening.as_ref(), path.as_os_str()]);
        let mut arguments = Vec::new();
        for (name, id) in names {
            if let Some(file) = self.files.get(id) {
                arguments.extend(["--extern".into(), joined(&format!("{name}="), file)]);
            }
        }
        if !arguments.is_empty() {
            arguments.extend(self.folders.iter().map(|folder| joined("-Ldependency=", folder)));
        }
        arguments
    }
}

fn refuse_two_versions(package: &Package, Crates { graph, .. }: &Crates) -> Result<()> {
    let mut others = graph.registry().into_iter().map(|id| &graph.packages[id]);
    match others.find(|other| other.crate_name == package.crate_name && other.spec != package.spec)
    {
        None => Ok(()),
        Some(other) => {
            let Package { name, version, .. } = package;
            let cause = format!("it leads to both {name} {version} and {}", other.version);
            Err(Error::new(cause, "Ask for one version everywhere, since a judge has only one.")
                .at(&graph.manifest))
        }
    }
}

/// The complaint, after the line to type if it is about a crate that is missing.
pub(super) fn with_advice(
    complaint: String,
    submission: &Submission,
    crates: JudgeCrates,
) -> String {
    let mut packages = Vec::new();
    for name in Code::of(submission.flat.text()).roots().1 {
        let signs = ["crate", "crate for", "crate or module", "unresolved import"];
        let is_missing = signs.iter().any(|sign| complaint.contains(&format!("{sign} `{name}`")));
        // rustc offers an import where the name is a module of std, or of the program.
        let is_module = complaint.contains(&format!("::{name};"));
        if is_missing && !is_module && name != "testkit" {
            packages.push(crates.package_for(name));
        }
    }
    if packages.is_empty() {
        return complaint;
    }
    let start =
        if manifest::nearest(submission.folder()).is_some() { "" } else { "cargo init && " };
    let packages = packages.join(" ");
    let own = "cargo add --path DIR";
    let for_crates = format!("for a missing crate, run `{start}cargo add {packages}`");
    format!("help: {for_crates}, or for your own `{own}`\n{complaint}")
}
