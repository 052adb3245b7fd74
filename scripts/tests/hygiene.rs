//! Rules about the repository itself.

use std::fs;
use std::path::Path;

use crate::support::{ROOT, Sandbox, files_below, problem_ids};

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn only_one_folder_knows_the_operating_system() {
    let words = [
        "std::os",
        "(unix",
        "(windows",
        "canonicalize",
        "target_os",
        "extern \"C\"",
        "unsafe",
        "Fd",
        "_fd(",
        "/proc",
        "SIG",
    ];
    for (path, text) in files_below(&Path::new(ROOT).join("scripts/src"), "rs") {
        let folder = path.parent().unwrap();
        // The stand-in for std is part of the exported program.
        if folder.ancestors().any(|it| it.ends_with("base/os")) || folder.ends_with("stand_in") {
            continue;
        }
        // The reader of Rust's syntax must spell its keywords.
        let text = if folder.ends_with("syntax") {
            text.replace("\"unsafe\"", "").replace(" unsafe use", "")
        } else {
            text
        };
        for word in words {
            assert!(!text.contains(word), "{path:?} names {word}");
        }
    }
}

#[test]
fn every_program_is_listed_for_cargo() {
    let manifest = fs::read_to_string(Path::new(ROOT).join("Cargo.toml")).unwrap();
    for (path, _) in files_below(&Path::new(ROOT).join("problems"), "rs") {
        let name = path.strip_prefix(ROOT).unwrap().to_str().unwrap().replace('\\', "/");
        assert!(manifest.contains(&name), "{name}");
    }
}

#[test]
fn there_is_one_package_and_each_solution_is_one_file() {
    let lock = fs::read_to_string(Path::new(ROOT).join("Cargo.lock")).unwrap();
    assert_eq!(lock.matches("[[package]]").count(), 1);
    let mut manifests = files_below(Path::new(ROOT), "toml");
    manifests.retain(|(path, _)| path.ends_with("Cargo.toml"));
    assert!(manifests.len() == 1 && !manifests[0].1.contains("[workspace"));
    for id in problem_ids() {
        let main = format!("{ROOT}/problems/{id}/main.rs");
        let exported = Sandbox::new().judge(&format!("export {main} --to rust --no-test"));
        assert_eq!(exported.expect(0, &[]).stdout, fs::read_to_string(main).unwrap());
    }
}

/// What a link calls a heading.
fn anchor_of(heading: &str) -> String {
    let mut anchor = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    anchor.retain(|c| c.is_alphanumeric() || c == '-');
    anchor
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    for (path, text) in files_below(Path::new(ROOT), "md") {
        for link in text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            if link.starts_with("http") {
                continue;
            }
            let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
            let page = if name.is_empty() { path.clone() } else { path.with_file_name(name) };
            assert!(page.exists(), "{path:?}: {link}");
            if !anchor.is_empty() {
                let text = fs::read_to_string(page).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|line| anchor_of(line) == anchor), "{path:?}: {link}");
            }
        }
    }
}

#[test]
fn the_manual_names_every_flag() {
    let sandbox = Sandbox::new();
    let manual = fs::read_to_string(Path::new(ROOT).join("docs/commands.md")).unwrap();
    let is_in_flag = |c: char| c.is_ascii_alphabetic() || c == '-';
    let documented: Vec<&str> = manual.split(|c| !is_in_flag(c)).collect();
    let overview = sandbox.judge("help").stdout;
    let listed = overview
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .map_while(|line| line.split_whitespace().next());
    for command in listed {
        let help = sandbox.judge(&format!("help {command}")).expect(0, &[]).stdout;
        for flag in help.split(|c| !is_in_flag(c)).filter(|word| word.starts_with("--")) {
            assert!(documented.contains(&flag), "{command} {flag}");
        }
    }
}
