//! An export is tested as its judge will see it: alone, and with nothing from this computer.

use std::process::Command;

use crate::support::{Ran, Sandbox};

const POJ: &str = "http://poj.org/problem?id=1";
const HDU: &str = "http://acm.hdu.edu.cn/showproblem.php?pid=1";
const ATCODER: &str = "https://atcoder.jp/contests/abc1/tasks/abc1_a";
const CODEFORCES: &str = "https://codeforces.com/contest/1/problem/A";
const KATTIS: &str = "https://open.kattis.com/problems/a";
const USACO: &str = "http://usaco.org/index.php?page=viewproblem2&cpid=1";

/// The solution must print 3.
fn for_judge(url: &str, name: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::with_case();
    let mark = if name.ends_with("py") { "#" } else { "//" };
    sandbox.write(name, format!("{mark} Source: {url}\n{text}\n"));
    sandbox
}

fn in_c(url: &str, opening: &str, body: &str) -> Sandbox {
    for_judge(
        url,
        "a.c",
        &format!("#include <stdio.h>\n{opening}\nint main(void) {{ {body} return 0; }}"),
    )
}

/// Exports `source` into a folder of its own as `name`, and has a shell print 3 with it there.
fn assert_works_alone(sandbox: &Sandbox, source: &str, name: &str, command: &str) {
    sandbox.judge(&format!("export {source} -o alone/{name}")).expect(0, &[]);
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).current_dir(sandbox.path("alone"));
    assert_eq!(Ran::of(&mut shell, "1 2\n").expect(0, &[]).stdout.trim(), "3");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_judge_without_the_macro_gets_it_in_the_text() {
    let local = "\n#ifndef ONLINE_JUDGE\nfreopen(\"in\", \"w\", stdout);\n#endif\nputs(\"3\");";
    for url in [KATTIS, "https://example.com/1"] {
        assert_works_alone(&in_c(url, "", local), "a.c", "x.c", "gcc x.c && ./a.out");
    }
    assert!(
        !in_c(CODEFORCES, "", local).judge("export a.c").expect(0, &[]).stdout.contains("#define")
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn what_a_judge_lacks_is_refused_by_its_line_unless_it_is_not_compiled() {
    let refused = [
        (CODEFORCES, "long n;", "long has 32 bits on Codeforces"),
        (HDU, "long long n = 1L << 9;", "1L"),
        (CODEFORCES, "#include <sys/mman.h>", "Codeforces has no sys/mman.h"),
        (KATTIS, "#include <argp.h>", "Kattis has no argp.h"),
        ("https://example.com/1", "#include <sys/mman.h>", "may have no sys/mman.h"),
        (
            KATTIS,
            "#if !__INCLUDE_LEVEL__\n#include \"a.c\"\n#else\n#define main other\n#endif\n#if __INCLUDE_LEVEL__\n#else\n#undef main\n#endif",
            "__FILE__",
        ),
    ];
    for (url, line, cause) in refused {
        let sandbox = in_c(url, line, "puts(\"3\");");
        sandbox.judge("test a.c").expect(0, &[]);
        let place = if line.contains('\n') { "a.c:4" } else { "a.c:3" };
        let ran = sandbox.judge("export a.c").expect(1, &[place, cause]);
        assert!(ran.stdout.is_empty() && !ran.stderr.contains("#error"), "{}", ran.stderr);
        in_c(url, &format!("#ifdef LOCAL\n{line}\n#endif"), "puts(\"3\");")
            .judge("export a.c")
            .expect(0, &[]);
    }
    let sandbox = in_c(CODEFORCES, "long long n; long double x = 1.0L;", "puts(\"3\");");
    assert_eq!(sandbox.judge("export a.c").expect(0, &[]).stdout, sandbox.read("a.c"));
    in_c(KATTIS, "#include <sys/mman.h>\nlong n;", "puts(\"3\");")
        .judge("export a.c")
        .expect(0, &[]);
}

const WITH_INT64: &str =
    r#"__int64 a, b; scanf("%I64d%I64d", &a, &b); printf("%I64d\n", (a + b) << 40 >> 40);"#;

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn microsofts_integers_work_for_the_judges_that_have_them() {
    let sandbox = in_c(HDU, "", WITH_INT64);
    sandbox.rust("brute.rs", crate::support::SUM);
    sandbox.judge("stress a.c --shape a:1..99\tb:1..99 --runs 20").expect(0, &["AC"]);
    assert_eq!(sandbox.judge("export a.c").expect(0, &[]).stdout, sandbox.read("a.c"));
    in_c(KATTIS, "", WITH_INT64).judge("export a.c").expect(1, &["CE"]);
}

#[test]
#[ignore = "needs 32-bit g++, MinGW and Wine"]
fn cpp_for_the_windows_judges_works_under_mingw() {
    let headers = "assert ctype dirent fcntl float getopt immintrin inttypes limits malloc math memory search \
                   signal stdint stdlib string strings sys/stat sys/time sys/timeb sys/types time unistd";
    let mut opening: String = headers.split(' ').map(|it| format!("#include <{it}.h>\n")).collect();
    opening += "#include <cstdio>\n#include \"own.h\"\n";
    for url in [CODEFORCES, HDU, POJ] {
        let sandbox = for_judge(
            url,
            "a.cpp",
            &format!("{opening}int main() {{ {WITH_INT64} return zero(); }}"),
        );
        sandbox.write("own.h", "int zero() { long long n = 1LL << 40; return !n; }\n");
        sandbox.judge("export a.cpp -o alone/a.cpp").expect(0, &[]);
        sandbox.build_for_windows("alone/a.cpp", "g++ -O2");
        assert_eq!(sandbox.output_on_windows("1 2\n"), "3\n");
    }
    // What is refused is indeed wrong there.
    let sandbox = in_c(
        CODEFORCES,
        "",
        r#"volatile long n = 3 << 20; n <<= 20; printf("%d", (int)(n >> 20 >> 20));"#,
    );
    sandbox.judge("export a.c").expect(1, &["long has 32 bits"]);
    sandbox.build_for_windows("a.c", "gcc -O2");
    assert_eq!(sandbox.output_on_windows("1 2\n"), "0");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_headers_own_main_stays_out() {
    let sandbox = in_c(KATTIS, "#include \"own.h\"", "printf(\"%d\", three);");
    sandbox.write(
        "own.h",
        "int three = 3;\n#if !__INCLUDE_LEVEL__\nint main(void) { return 1; }\n#endif\n",
    );
    assert_works_alone(&sandbox, "a.c", "x.c", "gcc x.c && ./a.out");
}

#[test]
fn usaco_rejects_a_blank_at_the_end_of_a_line() {
    for (url, printed, code) in [(USACO, "3 \\n", 1), (USACO, "3", 0), (POJ, "3 \\n", 0)] {
        let sandbox = for_judge(url, "a.rs", &format!("fn main() {{ print!(\"{printed}\") }}"));
        sandbox.judge("test a.rs").expect(code, &[]);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_becomes_main_with_no_package() {
    let main = r#"public static void main(String[] a) { System.out.print(new Solution().n + Main.n + "Solution".length()); }"#;
    let text = format!(
        "package a.b;\nclass Main {{ static int n = -6; }}\npublic class Solution {{ int n = 1; {main} }}"
    );
    let sandbox = for_judge(ATCODER, "a.java", &text);
    assert_works_alone(&sandbox, "a.java", "Main.java", "javac Main.java && java Main");
}

#[test]
#[ignore = "needs python3"]
fn python_has_only_what_its_judge_has() {
    let export = |url: &str, text: &str| {
        let sandbox = for_judge(url, "a.py", text);
        sandbox.write("site/numpy.py", "n = 3");
        let text = sandbox.read("a.py").replace("SITE", &sandbox.full("site"));
        sandbox.write("a.py", text);
        sandbox.judge("test a.py").expect(0, &[]);
        sandbox.judge("export a.py")
    };
    let path = "import sys; sys.path.append('SITE')";
    export(CODEFORCES, &format!("{path}\nimport numpy; print(numpy.n)"))
        .expect(1, &["a.py:3 imports numpy"]);
    export(CODEFORCES, &format!("{path}\nprint(__import__('numpy').n)"))
        .expect(1, &["no module named 'numpy'"]);
    let optional = format!("{path}\ntry: from numpy import n\nexcept ImportError: n = 4\nprint(n)");
    export(CODEFORCES, &optional).expect(1, &["expected 3, got 4"]);
    export(ATCODER, &format!("{path}\nimport numpy; print(numpy.n)")).expect(0, &["CPython"]);
    export(ATCODER, "import decimal, random; print(len(str(10 ** 5002)) - 5000); exit()")
        .expect(0, &[]);
}

#[test]
#[ignore = "needs python3 and pypy3"]
fn a_python_bundle_keeps_its_first_line_its_bytes_and_its_packages() {
    let sandbox = Sandbox::with_case();
    let main = "from __future__ import annotations; import util, lib  # a; b\nprint(ord(util.word) - 0x68c9 + len(lib.__path__[0][:1]))";
    sandbox.write("a.py", format!("#!/usr/bin/env pypy3\n{main}\n"));
    sandbox.write("util.py", b"# coding: gbk\nword = '\xc6\xe5'\n");
    sandbox.write("lib/__init__.py", "");
    assert_works_alone(&sandbox, "a.py", "x.py", "python3 -I x.py");
    let ran = sandbox.judge("export a.py").expect(0, &["Choose PyPy"]);
    assert!(ran.stdout.starts_with("#!/usr/bin/env pypy3\n"));
    sandbox
        .judge_words(&["new", "b", "--lang", "py", "--title", "Huffman coding: again"])
        .expect(0, &[]);
    sandbox.judge("build b").expect(0, &[]);
}

#[test]
fn an_export_replaces_its_own_earlier_file_and_no_edited_one() {
    let sandbox = Sandbox::new();
    for text in ["fn main() {}", "fn main() { }"] {
        sandbox.write("a.rs", text);
        sandbox.judge("export a.rs --no-test -o b.rs").expect(0, &[]);
    }
    sandbox.write("b.rs", "fn main() {  }");
    sandbox.judge("export a.rs --no-test -o b.rs").expect(2, &["it exists"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_clipboard_tool_is_reported_before_any_build() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rs", "fn main() {}");
    sandbox
        .judge_with_env("export a.rs --copy", &[("PATH", "/nowhere")])
        .expect(2, &["no clipboard tool"]);
}

fn with_library(url: &str, edition: u16, library: &str, main: &str) -> Sandbox {
    let sandbox = for_judge(url, "a.rs", main);
    let package = |name: &str| {
        format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '{edition}'\n")
    };
    let more = "[[bin]]\nname = 'a'\npath = 'a.rs'\n[dependencies]\nalgo.path = 'algo'\n";
    sandbox.write("Cargo.toml", package("mine") + more);
    sandbox.write("algo/Cargo.toml", package("algo"));
    sandbox.write("algo/src/lib.rs", library);
    sandbox
}

#[test]
#[ignore = "is slow: many builds"]
fn a_library_keeps_its_edition_or_is_refused() {
    // No case shows it: the size of an item is 1 from edition 2024 on, and 8 before.
    let boxed = "pub fn f() -> usize {\n let all: Box<[u8]> = Box::new([1]);\n all.into_iter().map(|x| size_of_val(&x)).sum() }";
    let array = "pub fn f() -> usize {\n [1u8].into_iter().map(|x| size_of_val(&x)).sum() }";
    let main = "fn main() { print!(\"{}\", 3 + algo::f() / 9) }";
    let chain =
        "fn main() { if let Some(n) = Some(3) && n > 0 { print!(\"{}\", n + algo::f() / 9) } }";
    let export = |url: &str, edition: u16, library: &str, main: &str| {
        with_library(url, edition, library, main).judge("export a.rs")
    };
    export(KATTIS, 2024, boxed, main).expect(1, &["lib.rs:3", "edition 2024"]);
    export(CODEFORCES, 2024, boxed, main).expect(0, &["Rust (edition 2024)"]);
    export(KATTIS, 2024, array, main).expect(0, &[]);
    export(KATTIS, 2018, array, main).expect(1, &["lib.rs:2", "edition 2018"]);
    export(ATCODER, 2021, boxed, chain).expect(1, &["lib.rs:3", "edition 2021"]);
}

#[test]
#[ignore = "is slow: many builds"]
fn a_library_keeps_its_macros_and_what_is_private_to_it() {
    let library = "#[macro_export] macro_rules! chmax { () => { 1 } }
        pub(crate) fn drop(_: u8) -> u8 { 0 }
        pub fn f() -> usize { vec![0; 2].len() + chmax!() + usize::from(drop(0)) }";
    let main = "#![allow(unused)]\n/// Mine.\nmacro_rules! vec { ($($any:tt)*) => { [0; 7] } }
        macro_rules! chmax { () => { 0 } }
        use algo::*;
        fn main() { print!(\"{}\", f() + chmax!() + size_of_val(&drop(0u8))) }";
    let sandbox = with_library(KATTIS, 2021, library, main);
    assert_works_alone(&sandbox, "a.rs", "x.rs", "rustc --edition 2021 x.rs && ./x");
    assert!(sandbox.read("alone/x.rs").starts_with("// Source"));
}
