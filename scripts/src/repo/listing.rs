//! The text of a manifest's list of examples. These edits are guesses, which cargo must confirm.

use std::fs;
use std::path::Path;

use super::Repository;
use crate::base::{files, text};
use crate::source::language::Language;

const EMPTY_LIST: &str = "# Editors see the programs in this list.\nexample = [\n]\n\n";
/// What follows each entry that may be taken out again.
const MARK: &str = " # listed by judge";
/// A manifest of format 2 says this once, in place of the marks.
const KEPT_WHOLE: &str = "judge keeps this list";

pub struct Example {
    pub name: String,
    pub path: String,
}

/// TOML allows a list or tables of one name, and not both.
#[derive(Clone, Copy)]
pub enum Placement {
    /// After the bracket at this offset.
    InList(usize),
    NewList,
    Tables,
}

#[derive(Clone, PartialEq)]
pub struct Listing {
    pub text: String,
}

impl Example {
    /// A program of a problem, such as `problems/a/alt/b.rs`, under its usual name.
    fn at(path: &str) -> Option<Example> {
        let stem = path.strip_prefix("problems/")?.strip_suffix(".rs")?;
        let name = match stem.split_once('/')? {
            (id, "main") => id.to_owned(),
            _ => stem.replace('/', "-"),
        };
        stem.split('/').all(text::is_plain_name).then(|| Example { name, path: path.into() })
    }

    pub fn all_of(repository: &Repository, id: &str) -> Vec<Example> {
        let mut found = Vec::new();
        for within in ["", "alt/", "wrong/"] {
            for source in files::list(&repository.problem(id).join(within)).unwrap_or_default() {
                if Language::of(&source).is_some_and(Language::has_crates) {
                    found.extend(Example::at(&format!(
                        "problems/{id}/{within}{}",
                        files::name(&source)
                    )));
                }
            }
        }
        found
    }

    pub fn has_main(&self, root: &Path) -> bool {
        let text = fs::read(root.join(&self.path)).unwrap_or_default();
        String::from_utf8_lossy(&text).contains("fn main")
    }

    pub fn as_table(&self) -> String {
        format!("\n[[example]]\nname = \"{}\"\npath = \"{}\"", self.name, self.path)
    }

    fn as_item(&self) -> String {
        format!("\n    {{ name = \"{}\", path = \"{}\" }},", self.name, self.path)
    }
}

impl Listing {
    pub fn open(path: &Path) -> Option<Listing> {
        Some(Listing { text: String::from_utf8(files::read(path).ok()?).ok()? })
    }

    /// Where new entries might go, the likeliest first.
    pub fn placements(&self) -> Vec<Placement> {
        let mut found = Vec::new();
        let mut start = 0;
        for line in self.text.split_inclusive('\n') {
            if line.replace([' ', '\t', '"', '\'', '\u{feff}'], "").starts_with("example=[") {
                found.extend(line.find('[').map(|it| Placement::InList(start + it + 1)));
            }
            start += line.len();
        }
        found.extend([Placement::NewList, Placement::Tables]);
        found
    }

    pub fn add(&mut self, examples: &[Example], placement: Placement) {
        match placement {
            _ if examples.is_empty() => {}
            Placement::InList(start) => {
                // The mark would hide the rest of the line.
                if !self.text[start..].starts_with(['\r', '\n']) {
                    self.insert(start, "\n");
                }
                for example in examples.iter().rev() {
                    self.insert(start, &(example.as_item() + MARK));
                }
            }
            Placement::NewList => {
                let start = self.text.len() - self.text.trim_start_matches('\u{feff}').len();
                self.insert(start, EMPTY_LIST);
                let bracket = self.text.find('[').unwrap_or_default();
                self.add(examples, Placement::InList(bracket + 1));
            }
            Placement::Tables => {
                for example in examples {
                    self.append(&format!("{}{MARK}\n", example.as_table()));
                }
            }
        }
    }

    pub fn append(&mut self, table: &str) {
        if !self.text.ends_with('\n') {
            self.insert(self.text.len(), "\n");
        }
        self.insert(self.text.len(), table);
    }

    /// Takes out the harness's own entries whose files have gone, and returns their paths.
    pub fn drop_missing(&mut self, root: &Path) -> Vec<String> {
        let mut dropped = Vec::new();
        for (entry, path) in self.own_entries() {
            if !root.join(&path).exists() {
                self.text = self.text.replacen(&entry, "", 1);
                dropped.push(path);
            }
        }
        dropped
    }

    pub fn without_own_entries(&self) -> String {
        let mut text = self.text.clone();
        for (entry, _) in self.own_entries() {
            text = text.replacen(&entry, "", 1);
        }
        text
    }

    /// The text and the path of each entry that is just as the harness wrote it.
    pub fn own_entries(&self) -> Vec<(String, String)> {
        let mut found = Vec::new();
        let is_kept_whole = self.text.contains(KEPT_WHOLE);
        for (start, _) in self.text.match_indices("name = \"") {
            let pieces: Vec<&str> = self.text[start..].splitn(5, '"').collect();
            let [_, name, _, path, _] = pieces[..] else { continue };
            let Some(usual) = Example::at(path) else { continue };
            let example = Example { name: name.into(), path: path.into() };
            let mut forms = vec![example.as_item() + MARK, example.as_table() + MARK + "\n"];
            if is_kept_whole && name.trim_end_matches('_') == usual.name.trim_end_matches('_') {
                forms.push(example.as_item());
            }
            for form in forms.iter().map(|form| self.with_own_line_ends(form)) {
                // An entry starts within a line or two of its name.
                let before = self.text[..start].rmatch_indices('\n').nth(2).map_or(0, |it| it.0);
                let Some((_, rest)) = self.text[before..].split_once(&form) else { continue };
                // A key that the user added to a table would fall to the table above.
                let ends_there = match form.contains("[[") {
                    true => rest.trim().is_empty() || rest.trim_start().starts_with('['),
                    false => rest.starts_with(['\r', '\n']),
                };
                if ends_there {
                    found.push((form, path.to_owned()));
                }
            }
        }
        found
    }

    fn with_own_line_ends(&self, text: &str) -> String {
        if self.text.contains("\r\n") { text.replace('\n', "\r\n") } else { text.into() }
    }

    fn insert(&mut self, offset: usize, text: &str) {
        self.text.insert_str(offset, &self.with_own_line_ends(text));
    }
}
