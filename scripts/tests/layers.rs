//! Which of the harness's files may use which.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::support::{ROOT, files_below};

/// A module's path below the crate's root.
type Module = Vec<String>;

/// As the table in docs/architecture.md lists them: each may use only those after it.
fn layers() -> Vec<String> {
    let manual = std::fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let rows = manual.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("/` |"));
    rows.map(|(folder, _)| folder.to_owned()).collect()
}

/// Words, `::` and single marks, outside line comments.
fn tokens(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
        for c in line.replace("::", "\0").chars().chain([' ']) {
            if c.is_alphanumeric() || c == '_' {
                spaced.push(c);
            } else {
                spaced.extend([' ', c, ' ']);
            }
        }
    }
    spaced.split_whitespace().map(|token| token.replace('\0', "::")).collect()
}

/// Adds every path that the tree at the start of `rest` spells out, and returns what follows it.
fn read_tree<'a>(
    mut rest: &'a [String],
    mut path: Module,
    found: &mut Vec<Module>,
) -> &'a [String] {
    loop {
        match rest[0].as_str() {
            "{" => {
                while rest[0] != "}" && rest[1] != "}" {
                    rest = read_tree(&rest[1..], path.clone(), found);
                    rest = &rest[if rest[0] == "as" { 2 } else { 0 }..];
                }
                return &rest[if rest[0] == "}" { 1 } else { 2 }..];
            }
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" => {}
            name => path.push(name.into()),
        }
        if rest[1] != "::" {
            found.push(path);
            return &rest[1..];
        }
        rest = &rest[2..];
    }
}

fn paths_in(text: &str, module: &Module) -> Vec<Module> {
    let tokens = tokens(text);
    let mut rest = &tokens[..];
    let mut found = Vec::new();
    let mut scope = module.clone();
    while let [first, second, ..] = rest {
        if first == "mod" && second == "tests" && rest[2] == "{" {
            scope.push("tests".into());
        }
        let starts_path = ["crate", "super", "self"].contains(&first.as_str()) && second == "::";
        rest = if starts_path { read_tree(rest, scope.clone(), &mut found) } else { &rest[1..] };
    }
    found
}

/// For each file: whether it is a folder's `mod.rs`, and the files that it uses.
fn graph() -> BTreeMap<Module, (bool, BTreeSet<Module>)> {
    let root = Path::new(ROOT).join("scripts/src");
    let mut texts = BTreeMap::new();
    for (path, text) in files_below(&root, "rs") {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let name = name.to_str().unwrap();
        // These are crates of their own, or the root, which may use anything.
        if !["stand_in", "fork_entry"].iter().any(|it| name.contains(it)) && name != "main" {
            let module: Module = name.trim_end_matches("/mod").split('/').map(Into::into).collect();
            texts.insert(module, (name.ends_with("/mod"), text));
        }
    }
    let mut graph = BTreeMap::new();
    for (module, (is_folder, text)) in &texts {
        let mut used = BTreeSet::new();
        for mut path in paths_in(text, module) {
            while !texts.contains_key(&path) && path.pop().is_some() {}
            used.extend(Some(path).filter(|path| !path.is_empty() && path != module));
        }
        graph.insert(module.clone(), (*is_folder, used));
    }
    graph
}

#[test]
fn every_spelling_of_an_import_is_read() {
    let text =
        "use crate::{a::{self, B as C, d::*,}, e}; fn f() { super::super::g::h(); }\n// crate::i";
    let found = paths_in(text, &vec!["x".into(), "y".into()]);
    let found: Vec<String> = found.iter().map(|path| path.join(" ")).collect();
    assert_eq!(found, ["a", "a B", "a d *", "e", "g h"]);
}

#[test]
fn imports_point_down() {
    let layers = layers();
    let level = |module: &Module| layers.iter().position(|it| *it == module[0]).expect(&module[0]);
    for (module, (_, used)) in graph() {
        for other in used {
            assert!(level(&other) >= level(&module), "{module:?} uses {other:?}");
            if let ([layer, own, ..], [same, name, ..]) = (&module[..], &other[..]) {
                let is_shared = ["options", "session", own].contains(&name.as_str());
                assert!(layer != "commands" || same != layer || is_shared, "{own} uses {name}");
            }
            let may_export = ["export", "report"].contains(&module[0].as_str())
                || module.contains(&"export".into());
            assert!(other[0] != "export" || may_export, "{module:?} uses export");
        }
    }
}

/// A `mod.rs` holds what its folder's files share, so it may use them and be used by them.
#[test]
fn no_files_use_each_other_in_a_circle() {
    let mut left = graph();
    left.retain(|_, (is_folder, _)| !*is_folder);
    loop {
        let before = left.clone();
        let is_used = |module: &Module| before.values().any(|(_, used)| used.contains(module));
        left.retain(|module, (_, used)| {
            is_used(module) && used.iter().any(|it| before.contains_key(it))
        });
        if left.len() == before.len() {
            break;
        }
    }
    let circles: Vec<String> = left.keys().map(|module| module.join("/")).collect();
    assert!(circles.is_empty(), "{circles:?}");
}
