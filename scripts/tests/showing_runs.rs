//! Seeing what a run did: `--verbose`, warnings, `run` and `build`.

use std::process::Command;

use crate::support::{Ran, SUM, Sandbox};

#[test]
fn verbose_shows_all_of_a_case_that_passes() {
    let sandbox = Sandbox::new();
    let long = "1 ".repeat(9999) + "7";
    sandbox.case("tests/1", &long, "10006\n");
    sandbox.rust("a.rs", &format!("for n in 0..99 {{ eprintln!(\"step {{n}}\\x1b\"); }} {SUM}"));
    sandbox
        .judge("test a.rs -v")
        .expect(0, &[&long, "| 10006", "step 0", r"step 98\x1B", "unused import"]);
    assert_eq!(sandbox.judge("test a.rs -v --json").field("output"), ["10006\n"]);
    assert!(!sandbox.judge("test a.rs").stdout.contains("step"));
}

#[test]
fn a_warning_that_matters_is_shown_with_a_failure() {
    let sandbox = Sandbox::with_case();
    sandbox
        .rust("a.rs", r#"let mut sum = 0; numbers().iter().map(|n| sum += n); println!("{sum}");"#);
    for _cached in [false, true] {
        let ran = sandbox.judge("test a.rs").expect(1, &["iterators are lazy", "a.rs:3"]);
        assert!(!ran.stdout.contains("unused import"));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn run_takes_one_stored_case() {
    let sandbox = Sandbox::with_case();
    sandbox.case("tests/g/2", "2 2\r\n", "4\n");
    sandbox.case("tests/g/3", "", "");
    sandbox.script("a", "cat");
    assert_eq!(sandbox.judge("run a --case 2").expect(0, &[]).stdout, "2 2\n");
    sandbox.judge("run a --case g").expect(2, &["one case", "g/2"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn an_exchange_is_shown_while_it_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.script("a", "echo first; read reply; sleep 600");
    sandbox.script("partner", "read word; echo heard $word; sleep 600");
    sandbox.start("run a --interactor partner --time 1h").read_until("interactor: heard first");
}

#[test]
fn build_prints_only_a_path() {
    let sandbox = Sandbox::new();
    sandbox.rust("a.rs", SUM);
    let path = sandbox.judge("build a.rs").expect(0, &[]).stdout;
    assert_eq!(Ran::of(&mut Command::new(path.trim_end()), "4 5").stdout, "9\n");
    sandbox.rust("a.rs", "nonsense");
    assert_eq!(sandbox.judge("build a.rs").expect(1, &["CE"]).stdout, "");
}

#[test]
#[ignore = "needs gdb and g++"]
fn a_debug_build_opens_on_the_users_own_lines() {
    let sandbox = Sandbox::new();
    sandbox.rust("my dir/a.rs", SUM);
    sandbox.write("my dir/b.cc", "int main() {\n\n  int numbers = 1;\n  return numbers;\n}");
    for name in ["a.rs", "b.cc"] {
        let path = sandbox
            .judge_words(&["build", &format!("my dir/{name}"), "--debug"])
            .expect(0, &[])
            .stdout;
        let steps =
            ["-batch", "-ex", &format!("list {name}:3,3"), "-ex", "info source", path.trim_end()];
        Ran::of(Command::new("gdb").args(steps), "")
            .expect(0, &["numbers", &sandbox.full(&format!("my dir/{name}"))]);
    }
}

#[test]
#[ignore = "needs g++ with its sanitisers"]
fn debug_catches_an_overrun_and_names_its_line() {
    let sandbox = Sandbox::with_case();
    let overruns = [
        ("int *a = new int[n]; a[n] = 1; delete[] a;", "heap-buffer-overflow"),
        ("std::vector<int> a(n); a[n + 1] = 1;", "assertion"),
        ("static int a[9]; a[n + 9] = 1;", "out of bounds"),
    ];
    for (overrun, what) in overruns {
        sandbox.write("a.cpp", format!("#include <cstdio>\n#include <vector>\nint main(int n, char **) {{\n{overrun}\nputs(\"3\"); }}"));
        let ran = sandbox.judge("test a.cpp --debug --json --memory 10M").expect(1, &["RE"]);
        let message = ran.field("message").concat();
        assert!(message.starts_with("a.cpp:4") && message.contains(what), "{message}");
    }
    sandbox.write("a.c", "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { void *volatile leak = malloc(9); leak = 0; puts(\"3\"); }");
    sandbox.judge("test a.c --debug --memory 10M").expect(0, &["AC"]);
}
