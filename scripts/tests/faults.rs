//! A fault that was seen is never excused, and one that was saved keeps failing.

use crate::support::Sandbox;

const ARRAY: &str = "n:1..2e5; a[n]:1..1e9";
const TOTAL: &str = r#"println!("{}", numbers()[1..].iter().sum::<i64>());"#;

/// Problem `p`, whose brute cannot answer more than 20 values.
fn problem(shape: &str, solution: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("problems/p/shape.txt", shape);
    sandbox.rust("problems/p/main.rs", solution);
    let brute =
        r#"let a = numbers(); assert!(a[0] <= 20); println!("{}", a[1..].iter().sum::<i64>());"#;
    sandbox.rust("problems/p/brute.rs", brute);
    sandbox
}

#[test]
fn an_endless_loop_past_the_brutes_reach_is_tle() {
    let sandbox = Sandbox::new();
    sandbox.rust(
        "a.rs",
        r#"let n = numbers()[0]; while black_box(n > 100_000 && n % 2 == 0) {} println!("{n}");"#,
    );
    sandbox
        .rust("brute.rs", r#"let n = numbers()[0]; while black_box(n > 1000) {} println!("{n}");"#);
    let ran =
        sandbox.judge("stress a.rs --shape n:1..1e9 --time 700ms --json --shrink 0").expect(1, &[]);
    assert_eq!(ran.field("verdict"), ["TLE"]);
}

#[test]
fn a_checkers_crash_on_a_large_input_is_its_failure() {
    let sandbox = problem(ARRAY, TOTAL);
    sandbox.rust("problems/p/brute.rs", &format!("black_box(0); {TOTAL}"));
    let checker = "let path = std::env::args().nth(1).unwrap(); let text = std::fs::read_to_string(path).unwrap(); \
                   black_box([0; 300][text.split_whitespace().count()]);";
    sandbox.rust("problems/p/checker.rs", checker);
    sandbox.judge("stress p --runs 20").expect(2, &["the checker failed"]);
}

const HASHED_SUM: &str = r#"let a = numbers();
let mut hash: u64 = 1 << 63;
for value in &a { hash = hash * 1_000_000_007 + *value as u64; }
let mut sum: WORD = 0;
for value in &a[1..] { sum += *value as WORD; }
black_box(hash);
println!("{sum}");"#;

#[test]
fn a_line_that_may_wrap_hides_no_other_and_the_saved_case_fails_until_it_is_mended() {
    let sandbox = problem("n:1..2e5; a[n]:1..1e6", &HASHED_SUM.replace("WORD", "i32"));
    sandbox.judge("stress p --shrink 1s").expect(1, &["main.rs:7", "overflow"]);
    sandbox.judge("test p").expect(1, &["main.rs:7"]);
    sandbox.judge("export p").expect(1, &["main.rs:7"]);
    sandbox.rust("problems/p/main.rs", &HASHED_SUM.replace("WORD", "i64"));
    sandbox.judge("test p").expect(0, &[]);
    sandbox.judge("stress p --runs 20").expect(0, &["AC"]);
}

#[test]
fn a_hash_with_no_brute_is_told_how_to_wrap() {
    let sandbox = problem(ARRAY, &HASHED_SUM.replace("WORD", "i64"));
    for flags in ["--no-brute", "--largest --no-brute"] {
        sandbox
            .judge(&format!("stress p {flags} --no-save --shrink 0"))
            .expect(1, &["wrapping_mul"]);
    }
}

#[test]
fn a_stored_case_that_fails_comes_first() {
    let sandbox = problem(ARRAY, TOTAL);
    sandbox.case("judge-data/p/sample/1", "1\n5\n", "5\n");
    sandbox.rust("problems/p/main.rs", r#"let a = numbers(); println!("{}", a[1..].iter().sum::<i64>() + (a == [2, 7_654 + a[0], 13 * 971]) as i64);"#);
    sandbox.case("judge-data/p/sample/2", "2\n7656 12623\n", "20279\n");
    sandbox.judge("stress p --only seed --runs 9").expect(1, &["WA  on sample/2"]);
    let ran = sandbox.judge("stress p --largest --json").expect(1, &[]);
    assert_eq!([ran.field("verdict"), ran.field("case")], [["WA"], ["sample/2"]]);
}

#[test]
fn a_checker_with_no_brute_is_asked_about_the_largest_inputs() {
    let sandbox = Sandbox::new();
    sandbox.write("problems/p/shape.txt", "n:1..9");
    sandbox.rust("problems/p/main.rs", TOTAL);
    sandbox.rust("problems/p/checker.rs", r#"eprintln!("never"); exit(1);"#);
    sandbox.judge("stress p --largest --no-save").expect(1, &["WA", "never"]);
}

#[test]
fn a_saved_output_outside_a_range_from_the_command_line_keeps_failing() {
    let sandbox = Sandbox::new();
    sandbox.rust("a.rs", r#"println!("{}", numbers()[0]);"#);
    let words = ["stress", "a.rs", "--no-brute", "--shape", "n:1..99; output 0..50"];
    sandbox.judge_words(&words).expect(1, &["51 is outside"]);
    sandbox.judge("test a.rs").expect(1, &["51 is outside"]);
}

#[test]
fn a_setting_in_a_header_is_honoured_or_is_an_error() {
    let sandbox = Sandbox::with_case();
    sandbox.rust("a.rs", "// Time limit: 1234 ms\nprintln!(\"3\");");
    sandbox.judge("test a.rs").expect(0, &["1234 ms"]);
    sandbox.write("a.rs", "// Compare: tokns\nfn main() {}");
    sandbox.judge("test a.rs").expect(2, &["line 1", "tokns"]);
}
