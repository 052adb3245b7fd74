//! A repository of many problems: the summary, `list` and `--pending`.

use crate::support::Sandbox;

/// Each problem must print 3, and prints the `N` that its module or header gives.
fn repository(ids: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("lib/n.h", "#define N 3\n");
    for id in ids {
        let code =
            "#include <stdio.h>\n#include \"../../lib/n.h\"\nint main(void) { printf(\"%d\", N); }";
        sandbox.write(&format!("problems/{id}/main.c"), format!("// Title of {id}\n{code}\n"));
        sandbox.case(&format!("judge-data/{id}/sample/1"), "", "3\n");
    }
    sandbox
}

fn statuses(sandbox: &Sandbox) -> String {
    sandbox.judge("list --json").expect(0, &[]).field("status").join(" ")
}

#[test]
fn the_summary_ends_with_each_failure_and_its_command() {
    let sandbox = repository(&["a", "b", "c", "d", "e", "f"]);
    sandbox.case("judge-data/a/sample/2", "1", "4\n");
    sandbox.write("problems/b/main.c", "oops");
    sandbox.write("problems/c/main.py", "print(3)");
    std::fs::remove_dir_all(sandbox.path("judge-data/d")).unwrap();
    sandbox.write("judge-data/e/sample/2.in", "");
    sandbox.write("judge-data/e/sample/2.limits", "");
    let ending = "\
6 problems: 2 passed (1 with cases that have no answer), 2 failed, 2 could not be judged.
  error  c  judge test c --time 9s
  error  d  judge test d --time 9s
  WA     a  judge test a --time 9s --case sample/2
  CE     b  judge test b --time 9s\n";
    let whole = sandbox.judge("test --time 9s").expect(2, &["it has both", "\nf  9000 ms"]).stdout;
    assert!(whole.ends_with(ending), "{whole}");
    let quiet = sandbox.judge("test --quiet --time 9s").expect(2, &["expected 4, got 3"]).stdout;
    assert!(
        quiet.ends_with(ending) && !quiet.contains("AC") && !quiet.contains("f  9000"),
        "{quiet}"
    );
    assert_eq!(sandbox.judge("test a f --quiet --json").field("case"), ["sample/2"]);
    assert_eq!(sandbox.judge("test f -q").expect(0, &[]).stdout, "1 problem: 1 passed.\n");
    sandbox.judge("check a f").expect(1, &["1 passed (1 incomplete)", "broken a  judge check a\n"]);
}

#[test]
fn a_status_follows_all_that_the_test_read_and_nothing_else() {
    let sandbox = repository(&["a", "b"]);
    sandbox
        .judge("new c --lang cpp --url http://poj.org/problem?id=1 --input-file c.in")
        .expect(0, &[]);
    let line = r#"{"problem":"a","title":"Title of a","language":"c","cases":1,"status":"untested","attempts":[]}"#;
    sandbox.judge("list --json").expect(0, &[line]);
    sandbox.judge("test a --case 1").expect(0, &[]);
    sandbox.judge("test b --time 9s").expect(0, &[]);
    assert_eq!(statuses(&sandbox), "untested untested unstarted");
    sandbox.judge("test --pending").expect(0, &["2 problems: 2 passed", "1 not started"]);
    sandbox.write("problems/a/README.md", "Notes.");
    sandbox.write("problems/a/brute.py", "print(3)");
    assert_eq!(sandbox.judge("test --pending --json").expect(0, &[]).stdout, "");

    for (name, after) in [
        ("lib/n.h", "changed changed"),
        ("problems/a/main.c", "changed passing"),
        ("judge-data/b/sample/1.out", "passing changed"),
    ] {
        let text = sandbox.read(name);
        sandbox.write(name, text.replace(['3', 'N'], "4"));
        assert_eq!(statuses(&sandbox), format!("{after} unstarted"), "{name}");
        sandbox.write(name, text);
        assert_eq!(statuses(&sandbox), "passing passing unstarted", "{name}");
    }
    for name in ["problems/a/checker.py", "problems/a/shape.txt", "judge-data/a/edge/1.in"] {
        sandbox.write(name, "");
        assert_eq!(statuses(&sandbox), "changed passing unstarted", "{name}");
        std::fs::remove_file(sandbox.path(name)).unwrap();
    }
    let under =
        |variable| sandbox.judge_with_env("list --json", &[(variable, "-O0")]).field("status");
    assert_eq!(under("JUDGE_CFLAGS")[0], "changed");
    assert_eq!(under("JUDGE_RUSTFLAGS")[0], "passing");

    sandbox.write("lib/n.h", "#define N 4\n");
    for _ in 0..2 {
        sandbox.judge("test --pending").expect(1, &["2 failed"]);
    }
    sandbox.judge("list").expect(0, &["3 problems: 2 failing, 1 unstarted."]);
    let elsewhere = sandbox.full("cache");
    let forgotten = sandbox.judge_with_env("list --json", &[("JUDGE_CACHE", &elsewhere)]);
    assert_eq!(forgotten.field("status")[0], "untested");
}

#[test]
fn a_crate_is_part_of_what_a_test_read_even_when_its_build_was_cached() {
    let sandbox = crate::libraries::with_algo("pub const N: u8 = 3;", "fn main() {}");
    for id in ["a", "b"] {
        sandbox.write(&format!("problems/{id}/main.rs"), "fn main() { print!(\"{}\", algo::N) }");
        sandbox.case(&format!("judge-data/{id}/sample/1"), "", "3\n");
    }
    for _ in 0..2 {
        sandbox.judge("test").expect(0, &["2 passed"]);
    }
    assert_eq!(statuses(&sandbox), "passing passing");
    sandbox.judge("new c").expect(0, &[]);
    sandbox.judge("test --pending").expect(0, &[]);
    sandbox.judge("new d").expect(0, &[]);
    assert_eq!(statuses(&sandbox), "passing passing unstarted unstarted");
    sandbox.write("algo/src/lib.rs", "pub const N: u8 = 4;");
    assert_eq!(statuses(&sandbox), "changed changed unstarted unstarted");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_file_that_is_saved_during_the_test_is_not_taken_for_tested() {
    let sandbox = repository(&["a"]);
    let answer = sandbox.full("judge-data/a/sample/1.out");
    sandbox.script("problems/a/checker.sh", &format!("sleep 0.1; echo 4 > {answer}"));
    sandbox.judge("test").expect(0, &[]);
    assert_eq!(statuses(&sandbox), "changed");
}
