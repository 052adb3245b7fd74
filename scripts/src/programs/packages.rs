//! What cargo says of a manifest's dependencies.

use std::path::{Path, PathBuf};

use crate::base::json::Json;

/// A package's place in [`Graph::packages`].
pub type PackageId = usize;

/// Where a package's code is when the judge compiles a solution.
#[derive(Clone, Copy, PartialEq)]
pub enum Provenance {
    /// In the bundle. It came from a path or from git.
    Own,
    /// With the judge. It came from a registry.
    Registry,
}

#[derive(Clone)]
pub struct Package {
    /// Cargo's, which its `-p` takes.
    pub spec: String,
    pub name: String,
    pub version: String,
    pub provenance: Provenance,
    pub manifest: PathBuf,
    /// Its library's name and root. They are empty if it has none.
    pub crate_name: String,
    pub root: PathBuf,
    pub edition: String,
    pub features: Vec<String>,
    /// Each under the name that its code uses.
    pub dependencies: Vec<(String, PackageId)>,
    /// What it is or has that no single file can hold.
    pub obstacle: Option<&'static str>,
    pub licence: Option<String>,
    pub licence_file: Option<PathBuf>,
    pub repository: Option<String>,
}

#[derive(Default)]
pub struct Graph {
    pub packages: Vec<Package>,
    /// What a program of the manifest may name: its dependencies, and its own library.
    pub direct: Vec<(String, PackageId)>,
    pub manifest: PathBuf,
    pub workspace: PathBuf,
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest.parent().unwrap_or(&self.manifest)
    }

    fn parse(package: &Json, node: &Json, specs: &[&str]) -> Package {
        let text = |value: &Json| value.as_str().unwrap_or_default().to_owned();
        let optional = |key: &str| package.get(key).as_str().map(str::to_owned);
        let target_of = |kinds: &[&str]| {
            let is_wanted = |kind: &Json| kinds.contains(&kind.as_str().unwrap_or_default());
            let targets = package.get("targets").items();
            targets.iter().find(|it| it.get("kind").items().iter().any(is_wanted))
        };
        let library = target_of(&["lib", "rlib", "dylib", "proc-macro"]).unwrap_or(&Json::Null);
        let mut dependencies = Vec::new();
        for dependency in node.get("deps").items() {
            let is_normal =
                dependency.get("dep_kinds").items().iter().any(|it| *it.get("kind") == Json::Null);
            let id = specs.iter().position(|spec| dependency.get("pkg").as_str() == Some(spec));
            if let Some(id) = id
                && is_normal
            {
                dependencies.push((text(dependency.get("name")), id));
            }
        }
        let is_own = package.get("source").as_str().is_none_or(|source| source.starts_with("git+"));
        let manifest = PathBuf::from(text(package.get("manifest_path")));
        Package {
            spec: text(package.get("id")),
            name: text(package.get("name")),
            version: text(package.get("version")),
            provenance: if is_own { Provenance::Own } else { Provenance::Registry },
            crate_name: text(library.get("name")).replace('-', "_"),
            root: text(library.get("src_path")).into(),
            edition: text(library.get("edition")),
            features: node.get("features").items().iter().map(text).collect(),
            dependencies,
            obstacle: match (target_of(&["proc-macro"]), target_of(&["custom-build"])) {
                (Some(_), _) => Some("is a procedural macro"),
                (_, Some(_)) => Some("has a build script"),
                _ => None,
            },
            licence: optional("license"),
            licence_file: optional("license_file").map(|it| manifest.with_file_name(it)),
            repository: optional("repository"),
            manifest,
        }
    }
}

impl Graph {
    /// Reads the output of `cargo metadata --format-version 1`.
    pub fn parse(metadata: &Json, manifest: &Path) -> Graph {
        let listed = metadata.get("packages").items();
        let resolve = metadata.get("resolve");
        let specs: Vec<&str> =
            listed.iter().map(|it| it.get("id").as_str().unwrap_or_default()).collect();
        let workspace = metadata.get("workspace_root").as_str().unwrap_or_default().into();
        let mut graph = Graph { manifest: manifest.into(), workspace, ..Graph::default() };
        for (id, listing) in listed.iter().enumerate() {
            let node =
                resolve.get("nodes").items().iter().find(|it| it.get("id") == listing.get("id"));
            let package = Package::parse(listing, node.unwrap_or(&Json::Null), &specs);
            if listing.get("id") == resolve.get("root") {
                graph.direct = package.dependencies.clone();
                graph.direct.push((package.crate_name.clone(), id));
            }
            graph.packages.push(package);
        }
        // The harness has its own, for helpers alone.
        graph.direct.retain(|(name, _)| !name.is_empty() && name != "testkit");
        graph
    }

    /// The direct dependencies that have one of these names.
    pub fn named(&self, is_named: impl Fn(&str) -> bool) -> Vec<PackageId> {
        self.direct.iter().filter(|(name, _)| is_named(name)).map(|(_, id)| *id).collect()
    }

    /// These, and all that those of the user's own depend on. Each comes after its dependencies.
    pub fn reached_from(&self, starts: &[PackageId]) -> Vec<PackageId> {
        let mut found = Vec::new();
        starts.iter().for_each(|&id| self.reach(id, &mut found));
        found
    }

    fn reach(&self, id: PackageId, found: &mut Vec<PackageId>) {
        if found.contains(&id) {
            return;
        }
        if self.packages[id].provenance == Provenance::Own {
            self.packages[id].dependencies.iter().for_each(|(_, below)| self.reach(*below, found));
        }
        found.push(id);
    }

    /// The registry's packages that any of the user's code may name.
    pub fn registry(&self) -> Vec<PackageId> {
        let mut found = self.reached_from(&self.named(|_| true));
        found.retain(|&id| self.packages[id].provenance == Provenance::Registry);
        found
    }
}
