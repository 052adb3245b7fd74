//! An export is built the way that its judge builds it.

use crate::support::Sandbox;

const POJ: &str = "http://poj.org/problem?id=1";
const ATCODER: &str = "https://atcoder.jp/contests/abc1/tasks/abc1_a";
const CODEFORCES: &str = "https://codeforces.com/contest/1/problem/A";
const LUOGU: &str = "https://www.luogu.com.cn/problem/P1";
const KATTIS: &str = "https://open.kattis.com/problems/a";

/// The solution must print 3.
fn for_judge(url: &str, name: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::with_case();
    sandbox.write(name, format!("// Source: {url}\n{text}\n"));
    sandbox
}

#[test]
fn atcoders_edition_binds_export_and_test_accepts_both() {
    let old = for_judge(ATCODER, "a.rs", "fn main() { let gen = 3; print!(\"{gen}\") }");
    old.judge("test a.rs").expect(0, &["warning: AtCoder would not accept this code"]);
    assert_eq!(old.judge("export a.rs").expect(1, &["CE", "edition 2024"]).stdout, "");

    let chain = "fn main() { if let Some(n) = Some(3) && n > 0 { print!(\"{n}\") } }";
    let new = for_judge(ATCODER, "a.rs", chain);
    assert_eq!(new.judge("test a.rs").expect(0, &[]).stderr, "");
    new.judge("export a.rs").expect(0, &["On AtCoder, choose Rust"]);
}

#[test]
fn codeforces_sets_online_judge_for_rust_and_counts_two_bytes_a_line_end() {
    let text = "fn main() { print!(\"{}\", if cfg!(ONLINE_JUDGE) { 4 } else { 3 }) }";
    let sandbox = for_judge(CODEFORCES, "a.rs", text);
    sandbox.judge("test a.rs").expect(0, &[]);
    sandbox.judge("export a.rs").expect(1, &["WA", "--cfg=ONLINE_JUDGE"]);

    let long = format!("fn main() {{ print!(\"3\") }}{}", "\n".repeat(33_000));
    for_judge(CODEFORCES, "a.rs", &long).judge("export a.rs").expect(1, &["accepts 65535"]);
}

#[test]
fn a_tolerance_is_for_integers_only_on_kattis() {
    for (url, code) in [(KATTIS, 0), (ATCODER, 1)] {
        let sandbox = for_judge(url, "a.rs", "fn main() { print!(\"1000001\") }");
        sandbox.case("tests/1", "", "1000000\n");
        sandbox.judge("test a.rs --float 1e-4").expect(code, &[]);
    }
}

#[test]
#[ignore = "needs 32-bit g++"]
fn poj_gets_cpp98_with_a_32_bit_long() {
    let of = |body: &str| for_judge(POJ, "a.cpp", &format!("#include <cstdio>\n{body}"));
    let lambda = of("int main() { int n = [] { return 3; }(); printf(\"%d\", n); }");
    lambda.judge("test a.cpp").expect(0, &["warning: POJ would not accept this code"]);
    lambda.judge("export a.cpp").expect(1, &["CE", "lambda", "C++98"]);

    let wide = of(
        "int main() { volatile long n = 3; n = n << 20; n = n << 20; printf(\"%ld\", n >> 20 >> 20); }",
    );
    wide.judge("test a.cpp").expect(0, &[]);
    wide.judge("export a.cpp").expect(1, &["CE", "a.cpp:3", "long has 32 bits on POJ"]);

    of("int main() { long long n = 3; printf(\"%lld\", n); }")
        .judge("export a.cpp")
        .expect(0, &["On POJ, choose G++"]);
}

#[test]
#[ignore = "needs g++ with C++23"]
fn cpp23_is_accepted_where_it_is_offered() {
    let text = "#include <cstdio>\n#include <string>
        int main() { printf(\"%d\", std::string(\"ab\").contains('a') + 2); }";
    let sandbox = for_judge(ATCODER, "a.cpp", text);
    sandbox.judge("test a.cpp").expect(0, &[]);
    sandbox.judge("export a.cpp").expect(0, &["choose C++23"]);
}

#[test]
fn luogu_refuses_the_pragma_that_optimises() {
    let main = "#include <stdio.h>\nint main(void) { puts(\"3\"); }";
    let sandbox = for_judge(LUOGU, "a.c", &format!("#  pragma GCC  optimize(2)\n{main}"));
    sandbox.judge("test a.c").expect(0, &["warning: Luogu would not accept"]);
    sandbox.judge("export a.c").expect(1, &["does not accept #pragma GCC optimize"]);
    let unused = format!("#if 0\n#pragma GCC optimize(2)\n#endif\n{main}");
    for_judge(LUOGU, "a.c", &unused).judge("export a.c").expect(0, &[]);
}

#[test]
fn a_header_is_bundled_however_it_is_found_unless_the_judge_has_it() {
    let text = "#include <stdio.h>\n#include <atcoder/dsu>\nint main(void) { printf(\"%d\", N); }";
    let ways = [("JUDGE_CFLAGS", "-Ilib"), ("JUDGE_CFLAGS", "-isystem lib"), ("CPATH", "FULL")];
    for (variable, value) in ways {
        for (url, is_bundled) in [(CODEFORCES, true), (ATCODER, false)] {
            let sandbox = for_judge(url, "a.c", text);
            sandbox.write("lib/atcoder/dsu", "#include \"atcoder/dsu.hpp\"\n");
            sandbox.write("lib/atcoder/dsu.hpp", "#define N 3\n");
            let value = value.replace("FULL", &sandbox.full("lib"));
            let ran = sandbox.judge_with_env("export a.c", &[(variable, &value)]).expect(0, &[]);
            assert_eq!(ran.stdout.contains("#define N 3"), is_bundled, "{value}");
            assert_eq!(ran.stdout.contains("<atcoder/dsu>"), !is_bundled, "{value}");
            assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
        }
    }
}

#[test]
fn the_users_own_macros_do_not_reach_the_judge() {
    let text = "#include <stdio.h>\nint main(void) { printf(\"%d\", N); }";
    let sandbox = for_judge(CODEFORCES, "a.c", text);
    let flags = [("JUDGE_CFLAGS", "-DN=3")];
    sandbox.judge_with_env("test a.c", &flags).expect(0, &[]);
    sandbox.judge_with_env("export a.c", &flags).expect(1, &["CE", "without your -DN=3"]);
}

#[test]
fn a_header_with_pragma_once_goes_in_once_in_either_order() {
    for order in [["mint.h", "comb.h"], ["comb.h", "mint.h"]] {
        let includes = order.map(|name| format!("#include \"{name}\"\n")).concat();
        let main = "#include <stdio.h>\nint main(void) { printf(\"%d\", three()); }";
        let sandbox = for_judge(CODEFORCES, "a.c", &(includes + main));
        sandbox.write("mint.h", "#pragma once\nint three(void) { return 3; }\n");
        for guard in ["!defined(COMB_H)", "!defined(COMB_H) && 1"] {
            let comb = format!("#if {guard}\n#define COMB_H\n#include \"mint.h\"\n#endif\n");
            sandbox.write("comb.h", comb);
            sandbox.judge("export a.c").expect(0, &["compiles alone"]);
        }
    }
}
