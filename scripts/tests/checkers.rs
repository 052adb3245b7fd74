//! Checkers, interactors and the other languages.

use crate::support::{Ran, Sandbox};

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_checker_rules_by_its_exit_code() {
    let sandbox = Sandbox::with_case();
    sandbox.script("a", "echo 9");
    let rulings = [
        (r#"test "$(cat "$1" "$2" "$3" | tr -d ' \n')" = 1293"#, 0, "AC"),
        ("echo too big >&2; exit 1", 1, "MB   too big"),
        ("exit 2", 1, "PE"),
        ("echo 'partially correct (0) close' >&2", 1, "partially correct (0)"),
        ("echo 'partially correct (50)' >&2; exit 50", 1, "WA"),
        ("echo 'points 0.5' >&2; exit 7", 1, "points 0.5"),
        ("exit 7", 2, "exit code 7"),
        ("echo broken >&2; exit 3", 2, "broken"),
        ("kill -SEGV $$", 2, "segmentation fault"),
        ("sleep 600", 2, "did not finish"),
    ];
    for (body, code, phrase) in rulings {
        sandbox.script("check", body);
        let ran =
            sandbox.judge("test a --checker check --helper-time 300ms").expect(code, &[phrase]);
        assert!(
            code < 2 || ran.stderr.contains("check: the checker") && !ran.stdout.contains("WA")
        );
    }
    sandbox.write("bad.rs", "nonsense");
    sandbox.judge("test a --checker bad.rs").expect(2, &["bad.rs: it does not compile"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn testkit_blames_the_right_side() {
    let sandbox = Sandbox::with_case();
    let body = "let (_, mut output, mut answer) = testkit::checker();
        if output.read::<i64>() != answer.read::<i64>() { testkit::wrong(\"no\") } output.end();";
    sandbox.rust("checker.rs", body);
    for (printed, code, phrase) in
        [("+3", 0, "AC"), ("x", 1, "has \"x\""), ("3 3", 1, "extra"), ("", 1, "ends")]
    {
        sandbox.script("a", &format!("echo {printed}"));
        sandbox.judge("test a --checker checker.rs").expect(code, &[phrase]);
    }
    sandbox.script("a", "echo 3");
    sandbox.write("tests/1.out", "three\n");
    sandbox.judge("test a --checker checker.rs").expect(2, &["the answer has"]);
    sandbox.judge("test checker.rs").expect(1, &["CE", "testkit"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_missing_compiler_is_named() {
    let sandbox = Sandbox::with_case();
    for (file, tool) in [("a.rs", "rustc"), ("a.c", "gcc"), ("a.cpp", "g++"), ("a.py", "python3")] {
        sandbox.write(file, "");
        Ran::of(sandbox.command(&["test", file]).env("PATH", "/nowhere"), "")
            .expect(2, &[file, tool]);
    }
    sandbox.judge("test a.rs --rustc /nowhere/rustc").expect(2, &["/nowhere/rustc"]);
    sandbox.write("notes.txt", "");
    sandbox.judge("test notes.txt").expect(2, &["neither a source file nor an executable"]);
    sandbox.script("lost", "");
    sandbox.write("lost.draft", "#!/nowhere/sh\n");
    sandbox.copy(&sandbox.path("lost.draft"), "lost");
    sandbox.judge("test lost").expect(2, &["lost: cannot run it"]);
}

#[test]
#[ignore = "needs g++ and python3"]
fn cpp_and_python_serve_as_solutions_and_helpers() {
    let sandbox = Sandbox::with_case();
    sandbox.write(
        "a.cpp",
        "#include <iostream>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b; }",
    );
    sandbox.write("brute.py", "# Time limit: 7 s\nprint(sum(map(int, input().split())))");
    sandbox.write("gen.py", "import sys, shared\nprint(sys.argv[1], shared.SECOND)");
    sandbox.write("shared.py", "SECOND = 5");
    sandbox.judge("test a.cpp brute.py").expect(0, &["7000 ms"]);
    sandbox.judge("stress a.cpp --runs 5").expect(0, &["5 runs"]);

    sandbox.write("check.cpp", "#include \"ruling.h\"\nint main() { return RULING; }");
    for ruling in [0, 1] {
        sandbox.write("ruling.h", format!("#define RULING {ruling}"));
        sandbox.judge("test a.cpp --checker check.cpp").expect(ruling, &[]);
    }
    sandbox.write("validator.py", "a, b = input().split()\nassert b != '5', 'no fives'");
    let reason = "`assert b != '5', 'no fives'` on its line 2 failed: no fives";
    sandbox.judge("stress a.cpp --runs 5").expect(2, &[reason]);
    sandbox.write("warns.py", "import sys\nsys.exit('wrong, says ' + __file__)");
    sandbox.judge("test a.cpp --checker warns.py").expect(1, &["wrong, says warns.py"]);
    sandbox.write("bytes.py", "import os\nos.write(2, b'board \\xff')\nos._exit(3)");
    sandbox.judge("test bytes.py").expect(1, &["RE", "board \\xFF"]);
    sandbox.write("crash.py", "1 / 0");
    sandbox.judge("test crash.py").expect(1, &["RE", "ZeroDivisionError"]);
    sandbox.judge("test a.cpp --checker crash.py").expect(2, &["ZeroDivisionError"]);
    sandbox.write("typo.py", "def (");
    sandbox.judge("test typo.py").expect(1, &["CE", "SyntaxError"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_broken_script_is_no_ruling_whatever_its_exit_code() {
    let sandbox = Sandbox::with_case();
    sandbox.script("a", "echo 3");
    sandbox.script("gen", "echo 1 2");
    sandbox.script("brute", "echo 3 # other");
    let broken = [
        "if true; then exit 0",
        "if dif $2 $3; then exit 1; fi",
        "set -u; echo $nothing",
        "[ 1 -eq x ]",
        "cmp $2 nowhere",
    ];
    for body in broken {
        sandbox.script("check", body);
        sandbox.judge("test a --checker check").expect(2, &["check: the checker failed"]);
    }
    sandbox.script("check", broken[0]);
    sandbox.judge("test a --interactor check").expect(2, &["check: the interactor failed"]);
    sandbox.judge("stress a --validator check").expect(2, &["check: the validator failed"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_long_message_keeps_the_reason_at_either_end() {
    let sandbox = Sandbox::with_case();
    sandbox.script("a", "echo 3");
    let log = "echo first; seq 9999; echo 'too many queries'";
    sandbox.script("kattis", &format!("({log}) > $3/judgemessage.txt; exit 43"));
    sandbox.script("testlib", &format!("({log}) >&2; exit 1"));
    for flags in ["--interactor kattis --protocol kattis", "--checker testlib"] {
        sandbox
            .judge(&format!("test a {flags}"))
            .expect(1, &["first 1 ... 9998 9999 too many queries"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_helper_for_kattis_that_is_called_as_for_testlib_names_the_protocol() {
    let sandbox = Sandbox::with_case();
    sandbox.script("a", "echo 3");
    sandbox.script("check", "[ -d $3 ] || exit 9; cmp -s - $2 && exit 42; exit 43");
    sandbox.script("partner", "echo start > $3/judgemessage.txt || exit 9; exit 42");
    for flags in ["--checker check", "--interactor partner"] {
        sandbox.judge(&format!("test a {flags}")).expect(2, &["use --protocol kattis"]);
        sandbox.judge(&format!("test a {flags} --protocol kattis")).expect(0, &["AC"]);
    }
    sandbox.script("check", "exit 9");
    sandbox.judge("test a --checker check").expect(2, &["Fix the checker"]);
}
