//! A whole contest, from an empty folder.

use crate::support::companion::{listen, post, posting};
use crate::support::{SUM, Sandbox, installed};

const CF: &str = "https://codeforces.com/contest/9/problem";

fn problem(url: &str, input: &str, output: &str, more: &str) -> String {
    let sample = format!(r#"{{"input":{input:?},"output":{output:?}}}"#);
    format!(
        r#"{{"name":"P","url":"{url}","timeLimit":2000,"memoryLimit":64,"tests":[{sample}]{more}}}"#
    )
}

/// Keeps the header, and replaces the code.
fn solve(sandbox: &Sandbox, id: &str, body: &str) {
    let path = format!("problems/{id}/main.rs");
    let header = sandbox.read(&path).split("\nuse").next().unwrap().to_owned();
    sandbox.rust(&path, body);
    sandbox.write(&path, format!("{header}\n{}", sandbox.read(&path)));
}

fn add_to_header(sandbox: &Sandbox, id: &str, line: &str) {
    let path = format!("problems/{id}/main.rs");
    sandbox.write(&path, format!("//! {line}\n{}", sandbox.read(&path)));
}

/// Six problems, each solved and, unless its judge needs C, exported.
fn round_of_six() -> Sandbox {
    let sandbox = Sandbox::new();
    let files = r#","input":{"type":"file","fileName":"kite.in"},"output":{"type":"file","fileName":"kite.out"}"#;
    let round = [
        problem(&format!("{CF}/A"), "2\n4\n7\n", "Yes\nNo\n", ""),
        problem(&format!("{CF}/B"), "5\n", "2 3\n", ""),
        problem("https://atcoder.jp/contests/abc1/tasks/abc1_c", "1 3\n", "0.333333333333\n", ""),
        problem(&format!("{CF}/D"), "3\nabove\n", "? 2\n! 3\n", r#","interactive":true"#),
        problem(
            "http://usaco.org/index.php?page=viewproblem2&cpid=840",
            "2\n20 22\n",
            "42\n",
            files,
        ),
        problem("https://vjudge.net/problem/POJ-1000", "1 2\n", "3\n", ""),
    ];
    sandbox.judge_with_stdin("import -", round.concat()).expect(0, &[]);
    assert_eq!(sandbox.judge("--list-ids").stdout, "abc1_c\ncf9a\ncf9b\ncf9d\npoj1000\nusaco840\n");

    solve(
        &sandbox,
        "cf9a",
        r#"for n in &numbers()[1..] { print!("{} ", ["YES", "NO"][*n as usize % 2]); }"#,
    );
    sandbox
        .judge("test a")
        .expect(1, &["by tokens", "WA", "`Compare: tokens, ignore case`", "--ignore-case"]);
    add_to_header(&sandbox, "cf9a", "Compare: tokens, ignore case");
    sandbox.judge("export a").expect(0, &["ignore case", "passes 1 case"]);

    solve(&sandbox, "cf9b", r#"println!("1 {}", numbers()[0] - 1);"#);
    sandbox.judge("export b").expect(1, &["`Compare: any`", "--no-test"]);
    let untested = sandbox.judge("export b --no-test").expect(0, &["not tested"]);
    assert_eq!(untested.stdout, sandbox.read("problems/cf9b/main.rs"));
    add_to_header(&sandbox, "cf9b", "Compare: any");
    assert!(!sandbox.judge("test b").expect(0, &["RAN", "| 2 3", "| 1 4"]).stdout.contains("AC"));
    sandbox.judge("export b").expect(0, &["No output was checked"]);

    solve(
        &sandbox,
        "abc1_c",
        r#"let n = numbers(); println!("{}", dbg!(n[0] as f64 / n[1] as f64));"#,
    );
    sandbox.judge("test c").expect(1, &["WA", "`Tolerance: 1e-6`"]);
    add_to_header(&sandbox, "abc1_c", "Tolerance: 1e-6");
    sandbox.judge("export c").expect(0, &["main.rs:10 still has a dbg!"]);

    sandbox.judge("test d").expect(2, &["no cases"]);
    assert!(sandbox.read("problems/cf9d/exchanges.txt").contains("? 2"));
    sandbox.judge_with_stdin("add d", "9 7\n").expect(0, &[]);
    sandbox.judge("run d --case 1").expect(0, &["solution:   ? 5\ninteractor: above\n", "AC"]);
    for program in ["main", "interactor"] {
        let path = format!("problems/cf9d/{program}.rs");
        sandbox.write(&path, sandbox.read(&path).replace("above", "higher"));
        if program == "main" {
            sandbox.judge("export d").expect(2, &["still the template's", "--no-test"]);
        }
    }
    sandbox.judge("export d").expect(0, &["passes 1 case"]);

    sandbox.judge("test 840").expect(0, &["reads kite.in, writes kite.out", "AC"]);

    solve(&sandbox, "poj1000", r#"println!(" {}", numbers().iter().sum::<i64>());"#);
    sandbox.judge("test poj1000").expect(1, &["by lines", "PE"]);
    solve(&sandbox, "poj1000", SUM);
    sandbox
}

#[test]
#[ignore = "is slow: twenty builds"]
fn a_round_of_six_needs_no_other_tool() {
    assert_eq!(
        round_of_six().judge("test --json").expect(0, &[]).field("verdict"),
        ["AC", "AC", "RAN", "AC", "AC", "AC"]
    );
}

#[test]
#[ignore = "needs JUDGE_WASM_RUSTC and 32-bit gcc"]
fn the_round_goes_out_as_c_where_it_must() {
    let sandbox = round_of_six();
    let export = |words: &str| {
        sandbox.judge(&format!("export {words} --rustc {}", installed("JUDGE_WASM_RUSTC")))
    };
    export("poj1000").expect(0, &["The C passes", "On POJ, choose GCC"]);
    export("840").expect(0, &["The C passes", "freopen", "On USACO, choose C++"]);
    export("b --to c").expect(0, &["The C prints the same"]);
    solve(&sandbox, "cf9b", r#"println!("{}", usize::MAX);"#);
    export("b --to c").expect(0, &["usize has 64 bits"]);
    export("b --to c --no-test").expect(0, &["not tested"]);
}

#[test]
fn import_solve_fail_stress_fix_and_export() {
    let sandbox = Sandbox::new();
    let (mut listener, address) = listen(&sandbox);
    for letter in ["A", "B", "C"] {
        let problem =
            posting(letter, &format!("https://codeforces.com/contest/7/problem/{letter}"), 3);
        assert_eq!(post(&address, "Content-Type: application/json", &problem), "200");
    }
    assert!(listener.child.wait().unwrap().success());
    assert_eq!(sandbox.judge("--list-ids").stdout, "cf7a\ncf7b\ncf7c\n");

    sandbox.rust("problems/cf7a/main.rs", SUM);
    sandbox.judge("test cf7a").expect(0, &["1 of 1"]);

    // An "or" for a sum passes the sample, 1 + 2.
    sandbox.rust("problems/cf7b/main.rs", r#"let n = numbers(); println!("{}", n[0] | n[1]);"#);
    sandbox.judge("test cf7b").expect(0, &[]);
    sandbox.rust("problems/cf7b/brute.rs", &format!("black_box(0); {SUM}"));
    let pair = r#"let mut rng = testkit::Rng::from_args(); println!("{} {}", rng.range(0..99), rng.range(0..99));"#;
    sandbox.rust("problems/cf7b/gen.rs", pair);
    sandbox.judge("stress cf7b").expect(1, &["Saved as judge-data/cf7b/regress/"]);
    assert_eq!(
        sandbox.judge("export cf7b").expect(1, &["WA  regress/", "Nothing was exported"]).stdout,
        ""
    );

    sandbox.rust("problems/cf7b/main.rs", SUM);
    sandbox.judge("stress cf7b --runs 200").expect(0, &[]);
    let exported = sandbox.judge("export cf7b").expect(0, &["passes 2 cases", "Choose Rust"]);
    assert_eq!(exported.stdout, sandbox.read("problems/cf7b/main.rs"));
    assert_eq!(
        sandbox.judge("test --json").expect(1, &[]).field("verdict"),
        ["AC", "AC", "AC", "WA"]
    );
}
