//! What a release stored still opens, whole.

use std::path::Path;

use crate::support::{ROOT, Sandbox};

#[test]
fn a_folder_of_format_1_is_judged_and_regenerated_unchanged() {
    let sandbox = Sandbox::new();
    for part in ["problems", "judge-data", "template"] {
        sandbox.copy(&Path::new(ROOT).join("scripts/tests/format-1").join(part), part);
    }
    let ran = sandbox.judge("test --json").expect(0, &[]);
    assert_eq!((ran.field("case").len(), ran.stderr.as_str()), (6, ""));
    sandbox.judge("test").expect(0, &["1500 ms, 64 MB", "tolerance 1e-6"]);
    sandbox.judge("generate").expect(0, &["0 files written"]);
    sandbox.judge("import judge-data/posting.json").expect(0, &["kept problems/take-two-stones/"]);
    sandbox.judge("new other --interactive").expect(0, &[]);
    assert!(sandbox.path("problems/other/interactor.rs").exists());
}

/// Its manifests are stored under another name, since this repository is one package.
fn folder_of_format(version: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&Path::new(ROOT).join(format!("scripts/tests/format-{version}/.")), ".");
    for manifest in ["Cargo.toml", ".judge/testkit/Cargo.toml"] {
        sandbox.write(manifest, sandbox.read(&format!("{manifest}.stored")));
    }
    sandbox
}

#[test]
fn a_folder_of_format_2_is_judged_and_regenerated_unchanged() {
    let sandbox = folder_of_format(2);
    let ran = sandbox.judge("test --json").expect(0, &[]);
    assert_eq!((ran.field("case").len(), ran.stderr.as_str()), (16, ""));
    let heading = "1500 ms, 64 MB, by tokens, ignore case, reads kite.in, writes kite.out";
    sandbox.judge("test usaco1").expect(0, &[heading, "7 of them on limits alone"]);
    sandbox.judge("test usaco1/mine --case regress").expect(1, &[heading, "WA"]);
    sandbox.judge("generate usaco1").expect(0, &["0 files written"]);
    sandbox.judge("check usaco1").expect(0, &["stress/ matches its recipe"]);
    sandbox.judge("import judge-data/posting.json").expect(0, &["kept problems/usaco1/"]);
    assert_eq!(sandbox.read("Cargo.toml"), sandbox.read("Cargo.toml.stored"));
    std::fs::remove_dir_all(sandbox.path("problems/halves")).unwrap();
    sandbox.judge("new other").expect(0, &[]);
    sandbox.judge_with_stdin("add other", "1\n1\n").expect(2, &["no brute of its own"]);
    sandbox.cargo("check --all-targets --offline", "").expect(0, &[]);
}

#[test]
fn a_folder_of_format_3_is_judged_and_regenerated_unchanged() {
    let sandbox = folder_of_format(3);
    let statuses = sandbox.judge("list --json").expect(0, &[]).field("status");
    assert_eq!(statuses, ["unstarted", "unstarted", "unstarted", "unstarted", "untested"]);
    sandbox.judge("test maze").expect(0, &["1500 ms, 64 MB", "16 of 16 passed"]);
    sandbox.judge("test maze/mine --case regress").expect(1, &["WA"]);
    sandbox.judge("test loose/a.rs").expect(1, &["expected 3, got 2"]);
    sandbox.judge("generate maze").expect(0, &["0 files written"]);
    sandbox.judge("check maze").expect(0, &["stress/ matches its recipe"]);
    assert_eq!(sandbox.read("Cargo.toml"), sandbox.read("Cargo.toml.stored"));
    sandbox.judge("new other").expect(0, &["problems/other/main.py"]);
    assert!(sandbox.read("problems/other/main.py").contains("setrecursionlimit"));
}

#[test]
#[ignore = "needs g++, python3 and a JDK"]
#[cfg(unix)]
fn the_templates_of_format_3_pass_in_every_language() {
    folder_of_format(3).judge("test").expect(0, &["5 problems: 5 passed"]);
}
