//! Other people's helpers, solutions and flags.

use crate::support::Sandbox;

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn kattis_helpers_are_called_as_kattis_calls_them() {
    let sandbox = Sandbox::with_case();
    sandbox.script(
        "check",
        r#"[ "$(cat)" = "$(cat "$2")" ] && exit 42; cat "$1" > "$3"judgemessage.txt; exit 43"#,
    );
    sandbox.script("a", "echo 3");
    sandbox.script("b", "echo 4");
    for role in ["--checker", "--interactor"] {
        sandbox.judge(&format!("test a {role} check --protocol kattis")).expect(0, &["AC"]);
        sandbox
            .judge(&format!("test b {role} check --protocol kattis"))
            .expect(1, &["WA", "MB   1 2"]);
    }
    sandbox.script("check", "exit 42");
    sandbox.judge("test a --checker check").expect(2, &["--protocol kattis"]);
    sandbox.judge("test a --checker b --protocol kattis").expect(2, &["must exit 42"]);

    sandbox.script("validator", "read a b; [ $a = 1 ] && exit 42; exit 43");
    sandbox.judge("check a --protocol kattis").expect(0, &["the validator accepts"]);
    sandbox.case("tests/2", "2 1\n", "3\n");
    sandbox.judge("check a --protocol kattis").expect(1, &["2.in: the validator rejects"]);
    sandbox.script("gen", "echo 1");
    sandbox.judge("stress a --compare any").expect(2, &["validator: ", "--protocol kattis"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_seed_goes_where_it_is_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.script("gen", "echo \"$@\"");
    sandbox.script("a", "false");
    sandbox
        .judge("stress a --compare any --seed 7 --shrink 0 -- 10 --seed={seed}")
        .expect(1, &["| 10 --seed=7\n"]);
}

#[test]
fn a_helper_in_another_language_replaces_the_templates() {
    let sandbox = Sandbox::new();
    sandbox.judge("new p").expect(0, &[]);
    sandbox.write("template/gen.rs", include_str!("format-1/template/gen.rs"));
    sandbox.write("problems/p/gen.rs", include_str!("format-1/template/gen.rs"));
    sandbox.write("problems/p/gen.c", "#include <stdio.h>\nint main(void) { puts(\"1\\n5\"); }");
    sandbox.judge("stress p --runs 9").expect(0, &["only 1 distinct"]);
    sandbox.rust("problems/p/gen.rs", "");
    sandbox.judge("stress p").expect(2, &["has both"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn headers_and_flags_of_the_users_own_reach_the_compiler() {
    let sandbox = Sandbox::with_case();
    sandbox.script("a", "echo 3");
    sandbox.write(
        "check.c",
        "#include \"testlib.h\"\n#include \"more.hh\"\nint main(void) { return A + B; }",
    );
    sandbox.write("more.hh", "#define B 0");
    sandbox.write("lib/testlib.h", "#define A 1");
    let line = "test a --checker check.c";
    sandbox.judge(line).expect(2, &["JUDGE_CFLAGS=-IDIR"]);
    for flags in ["-Ilib", "-O1 -I lib"] {
        sandbox.judge_with_env(line, &[("JUDGE_CFLAGS", flags)]).expect(1, &["WA"]);
    }
    sandbox.write("files/testlib.h", "#define A 0");
    sandbox.judge(line).expect(0, &["AC"]);

    sandbox.write("b.rs", "fn main() { print!(\"{}\", 2 + cfg!(mine) as u8) }");
    sandbox
        .judge_with_env("test b.rs", &[("JUDGE_RUSTFLAGS", "--cfg mine -Copt-level=1")])
        .expect(0, &["AC"]);
    sandbox.judge("test b.rs").expect(1, &["WA"]);
    sandbox.write("c.py", "");
    sandbox.script("pypy", "[ $1 = -B ] && echo 3; true");
    sandbox.judge_with_env("test c.py", &[("JUDGE_PYTHON", "./pypy")]).expect(0, &["AC"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_a_solution_or_a_brute_whatever_its_file_is_called() {
    let sandbox = Sandbox::with_case();
    let java = |name: &str, body: &str| {
        let dive = "static int dive(int n) { return n == 0 ? 0 : dive(n - 1) + 0; }";
        let main = "public static void main(String[] words) { java.util.Scanner in = new java.util.Scanner(System.in);";
        sandbox.write(
            name,
            format!("class Other {{}} public class Main {{ {dive} {main} {body} }} }}"),
        );
    };
    let sum = "System.out.println(in.nextInt() + in.nextInt());";
    java("brute.java", sum);
    sandbox.judge("test brute.java --time 100ms --memory 10000K").expect(0, &["AC"]);
    sandbox.script("gen", "echo $1 1");
    sandbox.script("a", "echo 2");
    sandbox
        .judge("stress a --data none --shrink 0 --no-save")
        .expect(1, &["on seed 2", "expected 3"]);
    let verdicts = [
        ("dive(200000); for (int i = 0; i < 999; i++) new int[1 << 18].hashCode();", "AC"),
        ("dive(-1);", "stack overflow"),
        ("new long[1 << 26].hashCode();", "MLE"),
        ("words[5].length();", "exit code 1: Exception in thread"),
        ("nonsense", "CE"),
    ];
    for (body, words) in verdicts {
        java("b.java", &format!("{body} {sum}"));
        sandbox
            .judge("test b.java --memory 256M --time 20s")
            .expect(i32::from(words != "AC"), &[words]);
    }
}
