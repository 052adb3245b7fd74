//! The comment that credits a bundled library.

use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::base::files;
use crate::base::text::visible;
use crate::programs::packages::Package;

/// Its text is long, and asks for no notice.
const WAIVER: &str = "CC0 1.0 Universal";

pub fn notice(package: &Package) -> Result<String> {
    let mut lines = vec![format!("{} {}", package.name, package.version)];
    lines.extend(package.repository.clone());
    lines.extend(package.licence.as_ref().map(|name| format!("Licence: {name}")));
    for path in texts_of(package)? {
        let text = String::from_utf8_lossy(&files::read_text(&path)?).replace('\t', " ");
        let is_waiver = text.lines().take(5).any(|line| line.trim() == WAIVER);
        lines.extend(if is_waiver { WAIVER } else { text.trim() }.lines().map(str::to_owned));
    }
    let comment = |line: &String| format!("// {}", visible(line)).trim_end().to_owned() + "\n";
    Ok(lines.iter().map(comment).collect())
}

/// Where there is a choice of licences, the shortest serves.
fn texts_of(package: &Package) -> Result<Vec<PathBuf>> {
    let named = |folder: &Path, starts: &[&str]| -> Result<Vec<PathBuf>> {
        let mut found = files::list(folder)?;
        found.retain(|path| {
            path.is_file()
                && starts.iter().any(|it| files::name(path).to_uppercase().starts_with(it))
        });
        Ok(found)
    };
    let starts = ["LICENSE", "LICENCE", "COPYING"];
    let mut licences = match &package.licence_file {
        Some(path) => vec![path.clone()],
        None => named(package.folder(), &starts)?,
    };
    // One of several crates in a repository has the repository's.
    let repository = package.folder().ancestors().find(|folder| folder.join(".git").exists());
    if let Some(root) = repository
        && licences.is_empty()
        && package.licence.is_some()
    {
        licences = named(root, &starts)?;
    }
    if package.licence.as_ref().is_some_and(|name| name.contains(" OR ") || name.contains('/')) {
        licences.sort_by_key(|path| path.metadata().map_or(0, |it| it.len()));
        licences.truncate(1);
    }
    Ok([licences, named(package.folder(), &["NOTICE"])?].concat())
}
