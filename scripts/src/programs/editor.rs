//! Listing each Rust program as a Cargo example, so that `cargo check` and editors see it.
//!
//! An edit is kept only if cargo finds in the manifest just what was meant.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::tool;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::os::files::real_path;
use crate::base::{files, hash, os};
use crate::repo::listing::{Example, Listing, Placement};
use crate::repo::{Repository, manifest};

pub const TESTKIT: [(&str, &str); 2] = [
    ("testkit.rs", include_str!("../../testkit/lib.rs")),
    ("structures.rs", include_str!("../../testkit/structures.rs")),
];
const TESTKIT_FOLDER: &str = ".judge/testkit";
/// A workspace may hold several copies, and each needs a name of its own.
const TESTKIT_PREFIX: &str = "testkit-copy-";
const FRESH: &str =
    "[package]\nname = \"contest\"\nversion = \"0.1.0\"\nedition = \"2021\"\n\n[dependencies]\n";
/// Cargo keeps these for its own folders.
const RESERVED: [&str; 4] = ["build", "deps", "examples", "incremental"];
const CARGO_TIME: Duration = Duration::from_secs(30);

/// Lists every problem, in a manifest that is written if there is none.
pub fn set_up(repository: &Repository) -> Result<()> {
    let _turn = os::files::lock_folder(&repository.root);
    let path = repository.root.join(manifest::NAME);
    if path.symlink_metadata().is_err() && tool::on_path(Path::new("cargo")).is_some() {
        let above = manifest::nearest(&repository.root);
        // A new one would hide that one's crates from the solutions.
        if above.as_deref().is_some_and(manifest::may_offer_crates) {
            return Ok(());
        }
        let loaded = above.as_deref().filter(|it| metadata(it).is_ok());
        let own_workspace = if above.is_some() { "\n[workspace]\n" } else { "" };
        files::create(&path, format!("{FRESH}{own_workspace}").as_bytes())?;
        if loaded.is_some_and(|it| metadata(it).is_err()) {
            _ = fs::remove_file(&path);
        }
    }
    let Some(listing) = Listing::open(&path) else { return Ok(()) };
    update(repository, &listing, &repository.ids()?)
}

/// Brings a list that is there up to date: for these problems' new files, and for any that have gone.
pub fn refresh(repository: &Repository, ids: &[String]) -> Result<()> {
    let _turn = os::files::lock_folder(&repository.root);
    let Some(listing) = Listing::open(&repository.root.join(manifest::NAME)) else { return Ok(()) };
    let is_kept = listing.text.contains(TESTKIT_FOLDER) || !listing.own_entries().is_empty();
    if is_kept { update(repository, &listing, ids) } else { Ok(()) }
}

fn update(repository: &Repository, original: &Listing, ids: &[String]) -> Result<()> {
    let root = &repository.root;
    let path = root.join(manifest::NAME);
    copy_testkit(root, original)?;
    let mut pruned = original.clone();
    let dropped = pruned.drop_missing(root);
    let mut new: Vec<Example> = ids.iter().flat_map(|id| Example::all_of(repository, id)).collect();
    new.retain(|example| !original.text.contains(&example.path) && example.has_main(root));
    if dropped.is_empty() && new.is_empty() {
        return Ok(());
    }
    let before = match metadata(&path) {
        Ok(metadata) => Package::within(&metadata, &path),
        Err(Refusal::NoCargo) => None,
        Err(Refusal::NoTargets) => Some(Package::default()),
        Err(Refusal::Broken) => return add_to_broken(&path, pruned, new),
    };
    let Some(before) = before else { return Ok(()) };
    let mut wanted = before.targets.clone();
    wanted.retain(|(_, source)| !dropped.iter().any(|path| source.ends_with(path)));
    for example in &mut new {
        while RESERVED.contains(&&*example.name) || wanted.iter().any(|it| it.0 == example.name) {
            example.name += "_";
        }
        wanted.push((example.name.clone(), example.path.clone().into()));
    }
    if wanted.is_empty() {
        return Ok(());
    }
    if !before.has_testkit && !original.text.contains(TESTKIT_FOLDER) && !new.is_empty() {
        pruned.append(&dependency_on_testkit(root));
        copy_testkit(root, &pruned)?;
    }
    for placement in pruned.placements() {
        let mut edited = pruned.clone();
        edited.add(&new, placement);
        files::replace(&path, edited.text.as_bytes())?;
        let after = metadata(&path).ok().and_then(|it| Package::within(&it, &path));
        let is_as_meant = after.is_some_and(|after| after.has_just(&wanted));
        // If the user has saved it meanwhile, it is theirs.
        if is_as_meant || Listing::open(&path).is_some_and(|now| now != edited) {
            return Ok(());
        }
        files::replace(&path, original.text.as_bytes())?;
    }
    let cause = "it is unchanged, since cargo did not accept it with the programs listed";
    let next = "To let an editor see them, list each by hand, like this one.";
    let sample = new.first().map(Example::as_table).unwrap_or_default();
    Err(Error::new(cause, next).at(&path).quoting(sample.trim()))
}

/// Cargo cannot confirm anything here, so only a list that is there grows, and only by unused names.
fn add_to_broken(path: &Path, mut listing: Listing, mut new: Vec<Example>) -> Result<()> {
    let placement @ Placement::InList(_) = listing.placements()[0] else { return Ok(()) };
    let is_taken = |name: &str| listing.text.split(['"', '\'']).any(|it| it == name);
    new.retain(|it| !is_taken(&it.name) && !RESERVED.contains(&&*it.name));
    listing.add(&new, placement);
    files::replace(path, listing.text.as_bytes())
}

fn dependency_on_testkit(root: &Path) -> String {
    let mut table = format!("\n[dev-dependencies.testkit]\npath = \"{TESTKIT_FOLDER}\"\n");
    if root.parent().and_then(manifest::nearest).is_some() {
        let unique = hash::short(root.as_os_str().as_encoded_bytes());
        table += &format!("package = \"{TESTKIT_PREFIX}{unique}\"\n");
    }
    table
}

fn copy_testkit(root: &Path, listing: &Listing) -> Result<()> {
    if !listing.text.contains(TESTKIT_FOLDER) {
        return Ok(());
    }
    let own_name = listing.text.split(['"', '\'']).find(|it| it.starts_with(TESTKIT_PREFIX));
    let name = own_name.unwrap_or("testkit");
    let own_manifest = format!(
        "# A copy for editors. judge rewrites this folder.\n[package]\nname = \"{name}\"\n\
         version = \"0.1.0\"\nedition = \"2021\"\n\n[lib]\npath = \"testkit.rs\"\n"
    );
    for (name, text) in TESTKIT.into_iter().chain([(manifest::NAME, own_manifest.as_str())]) {
        let path = root.join(TESTKIT_FOLDER).join(name);
        if !fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            files::write(&path, text.as_bytes())?;
        }
    }
    Ok(())
}

/// What cargo finds in a manifest.
#[derive(Default)]
struct Package {
    /// Each one's name and source.
    targets: Vec<(String, PathBuf)>,
    has_testkit: bool,
}

impl Package {
    fn within(metadata: &Json, manifest: &Path) -> Option<Package> {
        let text = |value: &Json, key: &str| value.get(key).as_str().unwrap_or_default().to_owned();
        let real = real_path(manifest).ok()?;
        let is_own = |it: &&Json| real_path(text(it, "manifest_path")).is_ok_and(|it| it == real);
        let package = metadata.get("packages").items().iter().find(is_own)?;
        let mut targets = Vec::new();
        for target in package.get("targets").items() {
            targets.push((text(target, "name"), text(target, "src_path").into()));
        }
        let is_testkit =
            |it: &Json| text(it, "name") == "testkit" || text(it, "rename") == "testkit";
        let has_testkit = ["dependencies", "targets"]
            .iter()
            .any(|key| package.get(key).items().iter().any(is_testkit));
        Some(Package { targets, has_testkit })
    }

    fn has_just(&self, wanted: &[(String, PathBuf)]) -> bool {
        let has = |(name, path): &(String, PathBuf)| {
            self.targets.iter().any(|it| it.0 == *name && it.1.ends_with(path))
        };
        self.targets.len() == wanted.len() && wanted.iter().all(has)
    }
}

enum Refusal {
    NoCargo,
    /// It will load once it lists a program.
    NoTargets,
    Broken,
}

/// Cargo loads the manifest's whole workspace to answer.
fn metadata(manifest: &Path) -> Result<Json, Refusal> {
    let cargo = tool::on_path(Path::new("cargo")).ok_or(Refusal::NoCargo)?;
    let words = ["metadata", "--format-version=1", "--no-deps", "--offline"];
    let folder = manifest.parent().unwrap_or(manifest);
    let ran = tool::run_in(folder, &cargo, &words, CARGO_TIME, &Cancel::default());
    let (run, runner) = ran.map_err(|_| Refusal::NoCargo)?;
    let complaint = runner.stderr_tail().unwrap_or_default();
    if complaint.contains("no targets specified") {
        return Err(Refusal::NoTargets);
    } else if !run.succeeded() && complaint.contains(manifest::NAME) {
        return Err(Refusal::Broken);
    }
    let printed = runner.stdout.bytes().unwrap_or_default();
    let values = Json::parse_long(&String::from_utf8_lossy(&printed)).unwrap_or_default();
    values.into_iter().next().ok_or(Refusal::NoCargo)
}
