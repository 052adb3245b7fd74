//! Finding a Cargo.toml. What it says is for cargo to read.

use std::path::{Path, PathBuf};

use crate::base::files;

pub const NAME: &str = "Cargo.toml";

pub fn nearest(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().map(|folder| folder.join(NAME)).find(|path| path.is_file())
}

/// If not, cargo need not be asked.
pub fn may_offer_crates(manifest: &Path) -> bool {
    let text = files::read_text(manifest).unwrap_or_default();
    manifest.with_file_name("src/lib.rs").exists()
        || may_list_dependencies(&String::from_utf8_lossy(&text))
}

/// It errs towards yes.
fn may_list_dependencies(text: &str) -> bool {
    let mut is_in_table = false;
    for line in text.lines().map(|line| line.split('#').next().unwrap_or_default().trim()) {
        let key = match line.split_once('=') {
            Some((key, _)) if !line.starts_with('[') => key,
            _ => line,
        };
        let words: Vec<&str> =
            key.split(|c| " \t[].\"'\u{feff}".contains(c)).filter(|it| !it.is_empty()).collect();
        if line.starts_with('[') && words.last() == Some(&"dependencies") {
            is_in_table = true;
        } else if words.contains(&"dependencies") {
            return true;
        } else if line.starts_with('[') {
            is_in_table = false;
        } else if is_in_table && !line.is_empty() {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_way_to_list_a_dependency_is_noticed_and_an_empty_table_is_not() {
        let tables = [
            ("[package]\ndescription = \"no dependencies\"", false),
            ("[dependencies]\n\n# a = \"1\"", false),
            ("[dev-dependencies.testkit]\npath = \"x\"", false),
            ("[build-dependencies]\na = \"1\"", false),
            ("[ dependencies ] # mine\n\n  a = \"1\"", true),
            ("[\"dependencies\".a]\npath = \"x\"", true),
            ("[target.'cfg(a = \"b\")'.dependencies]\na = \"1\"", true),
            ("[target.x]\ndependencies.a = \"1\"", true),
        ];
        for seed in 0..500 {
            let mut rng = testkit::Rng::from_seed(seed);
            let (texts, lists): (Vec<_>, Vec<_>) = (0..3).map(|_| rng.pick(&tables)).unzip();
            let text = texts.join("\n").replace('\n', rng.pick(&["\n", "\r\n"]));
            assert_eq!(may_list_dependencies(&text), lists.contains(&true), "{text}");
        }
    }
}
