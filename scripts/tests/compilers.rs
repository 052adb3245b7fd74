//! One verdict, whatever the compiler and the processor are.

use crate::support::{Ran, Sandbox, installed};

const SUM_IN_CPP: &str =
    "#include <bits/stdc++.h>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }\n";
/// It prints 3 only with a signed `char`, and with a product that is rounded before it is added to.
const AS_ON_X86: &str = r#"#include <stdio.h>
int main(void) {
    volatile char c = -1;
    volatile double x = 1 + 1.0 / (1 << 30), y = 1 - 1.0 / (1 << 30);
    printf("%d", 1 + (c < 0) + (x * y - 1 == 0));
}"#;

/// `judge` with `./cc` for C and C++, which runs `body` with the compiler's arguments.
fn through(sandbox: &Sandbox, body: &str, line: &str) -> Ran {
    sandbox.script("cc", body);
    let path = sandbox.full("cc");
    sandbox.judge_with_env(line, &[("JUDGE_CC", &path), ("JUDGE_CXX", &path)])
}

/// A compiler that fails on any argument that matches the shell's `pattern`.
fn lacking(pattern: &str, compiler: &str) -> String {
    let refusal = r#"echo "error: unrecognized option $word" >&2; exit 1"#;
    format!("for word; do case $word in {pattern}) {refusal}; esac; done; exec {compiler} \"$@\"")
}

#[test]
#[ignore = "needs clang"]
fn clang_passes_after_an_edit_and_finds_what_gcc_finds() {
    let sandbox = Sandbox::with_case();
    let with_clang = |line: &str| {
        sandbox.judge_with_env(line, &[("JUDGE_CC", "clang"), ("JUDGE_CXX", "clang++")])
    };
    for edit in 0..2 {
        sandbox.write("a.cpp", format!("{SUM_IN_CPP}// {edit} {}\n", sandbox.full("")));
        with_clang("test a.cpp").expect(0, &["AC"]);
    }
    let main = r#"int main(void) { int a[4] = {0}, n, m; scanf("%d %d", &n, &m); volatile int x = a[n + 3]; printf("%d", n + m); }"#;
    sandbox.write("a.c", format!("#include <stdio.h>\n{main}"));
    with_clang("test a.c").expect(1, &["RE", "a.c:2"]);
    with_clang("test a.c --debug").expect(1, &["RE", "a.c:2"]);
    sandbox.rust("brute.rs", crate::support::SUM);
    let wrong = r#"int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b + (a == (4001 ^ 987000123))); }"#;
    sandbox.write("b.c", format!("#include <stdio.h>\n{wrong}"));
    with_clang("stress b.c --shape a:1..1e9\tb:1..9 --for 8s --shrink 0")
        .expect(1, &["compares with"]);
}

#[test]
#[ignore = "needs g++"]
fn a_compiler_gets_the_newest_standard_that_it_has() {
    let sandbox = Sandbox::with_case();
    sandbox.write(
        "a.cpp",
        "#include <cstdio>\nint main() { printf(\"%d\", __cplusplus == 201402 ? 3 : 4); }",
    );
    let old = lacking("-std=*2?|-std=*1[7z]|-fsanitize*|-fno-san*|-ftrivial*", "g++");
    through(&sandbox, &old, "test a.cpp").expect(0, &["AC"]);
}

#[test]
#[ignore = "needs gcc"]
fn debug_has_the_checks_that_need_no_library_and_says_so() {
    let sandbox = Sandbox::with_case();
    let no_library = r#"case "$*" in *trap*) ;; *-fsanitize=*) echo "ld: cannot find -lasan" >&2; exit 1; esac; exec gcc "$@""#;
    for (value, code) in [("1", 0), ("2147483647", 1)] {
        let main = format!(
            r#"int main(void) {{ volatile int n = {value}; printf("%d", n + 2 ? 3 : 3); n += 2; }}"#
        );
        sandbox.write("a.c", format!("#include <stdio.h>\n{main}"));
        through(&sandbox, no_library, "test a.c --debug")
            .expect(code, &["lacks the address sanitiser"]);
    }
}

#[test]
#[ignore = "needs g++"]
fn the_plain_build_decides_when_the_precompiled_header_fails() {
    let sandbox = Sandbox::with_case();
    // It makes a header that is of no use, and then fails on it. Its own `<bits/stdc++.h>` is short.
    sandbox.write("include/c++/bits/stdc++.h", "#include <iostream>\n");
    let [made, used, include] = ["made", "used", "include/c++"].map(|name| sandbox.path(name));
    let body = format!(
        r#"case "$*" in *c++-header*) : > standard.h.gch; echo > {made:?}; exit 0;;
        *-include*) : > {used:?}; echo "fatal error: malformed PCH" >&2; exit 1;; esac
        exec g++ -isystem {include:?} "$@""#
    );
    sandbox.script("cc", &body);
    let [compiler, cache] = ["cc", "cache"].map(|name| sandbox.full(name));
    for edit in 0..9 {
        sandbox.write("a.cpp", format!("{SUM_IN_CPP}// {edit}\n"));
        sandbox
            .judge_with_env("build a.cpp", &[("JUDGE_CXX", &compiler), ("JUDGE_CACHE", &cache)])
            .expect(0, &[]);
        sandbox.await_file("made");
        if sandbox.path("used").exists() {
            return;
        }
    }
    panic!("the header was never tried");
}

#[test]
#[ignore = "needs gcc, and a compiler and qemu for aarch64"]
fn arm_computes_as_the_judges_do() {
    let sandbox = Sandbox::with_case();
    sandbox.write("a.c", AS_ON_X86);
    let compiler = installed("JUDGE_ARM_GCC");
    let script = r#"printf '#!/bin/sh\nexec qemu-aarch64 "$0.arm"\n' > program; chmod +x program"#;
    let body = format!(
        r#"{compiler} -static "$@" || exit; [ -f program ] || exit 0; mv program program.arm; {script}"#
    );
    through(&sandbox, &body, "test a.c --time 20s").expect(0, &["AC"]);
    // The same compiler does differ without those flags.
    let bare = format!("{compiler} -static -O2 a.c -o bare && qemu-aarch64 bare");
    let mut shell = std::process::Command::new("sh");
    assert_eq!(Ran::of(shell.args(["-c", &bare]).current_dir(&sandbox.folder), "").stdout, "1");
}

#[test]
#[ignore = "needs a JDK"]
fn java_reads_a_comment_in_any_encoding_and_prints_a_point_in_any_locale() {
    let sandbox = Sandbox::new();
    sandbox.case("tests/1", "", "1.5\n");
    let main =
        r#"class Main { public static void main(String[] a) { System.out.printf("%.1f", 1.5); } }"#;
    sandbox.write("a.java", [b"// \xc6\xe5\xc5\xcc\n", main.as_bytes()].concat());
    let german = [("JAVA_TOOL_OPTIONS", "-Duser.language=de -Duser.country=DE")];
    sandbox.judge_with_env("test a.java", &german).expect(0, &["AC"]);
}
