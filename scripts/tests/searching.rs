//! What a search from a shape finds beside the seeds' own inputs, and what it says.

use crate::support::Sandbox;

const LIST: &str = "n:1..3000; a[n]:1..1e9";
/// It stands for a slow brute. Crashing costs a test no time.
const UP_TO_20: &str = "read n; [ $n -le 20 ] && echo $n";

fn problem(shape: &str, solution: &str, brute: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("problems/p/shape.txt", shape);
    sandbox.script("problems/p/main", solution);
    sandbox.script("problems/p/brute", brute);
    sandbox
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_failure_that_needs_size_is_named_replayed_and_shrunk_to_that_size() {
    let sandbox = problem(LIST, "read n; echo $((n % 256))", "head -1");
    sandbox.judge("stress p --runs 9 --only seed").expect(0, &["up to n = 3 of 3000"]);
    let ran = sandbox.judge("stress p --runs 9 --shrink 0 --json").expect(1, &[]);
    let name = ran.field("input").concat();
    sandbox
        .judge(&format!("stress p --only {name} --shrink 0"))
        .expect(1, &[&format!("WA  on {name}"), "Already stored"]);
    sandbox
        .judge(&format!("stress p --only {name} --shrink 3s"))
        .expect(1, &["expected 256, got 0"]);
    sandbox.judge("stress p --only lader").expect(2, &["ladder-12"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_size_is_compared_when_it_is_asked_for() {
    let sandbox = problem(LIST, "read n; echo $n", "head -1");
    for (size, numbers) in [(777, 778.0), (99_999, 3001.0)] {
        let ran = sandbox.judge(&format!("stress p --size {size} --runs 1 --json")).expect(0, &[]);
        assert_eq!([ran.number("compared_size"), ran.number("rejected")], [numbers, 0.0]);
    }
    sandbox.script("problems/p/brute", UP_TO_20);
    sandbox.judge("stress p --size 777 --runs 1").expect(2, &["no input of this size"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn past_the_brute_a_crash_fails_and_an_alternative_answers() {
    let sandbox = problem(LIST, "read n; [ $n -lt 300 ] || exit 3; echo $n", UP_TO_20);
    let line = "stress p --runs 9 --shrink 0 --no-save";
    sandbox.judge(line).expect(1, &["RE  on ladder"]);
    sandbox.script("problems/p/main", "read n; echo $((n % 256))");
    sandbox.judge(line).expect(0, &["too large for the brute"]);
    sandbox.script("problems/p/alt/quick", "head -1");
    sandbox.judge(line).expect(1, &["WA  on ladder"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn past_the_brute_an_overflow_fails_unless_it_is_harmless_on_compared_inputs() {
    let sandbox = Sandbox::new();
    sandbox.write("problems/p/shape.txt", LIST);
    sandbox.script("problems/p/brute", UP_TO_20);
    let line = "stress p --runs 9 --shrink 0 --no-save";
    sandbox.rust(
        "problems/p/main.rs",
        r#"let mut n = 0u8; for _ in 1..numbers().len() { n += black_box(1); } println!("{n}");"#,
    );
    sandbox.judge(line).expect(1, &["RE  on ladder", "with overflow"]);
    sandbox.rust(
        "problems/p/main.rs",
        r#"let n = numbers()[0]; black_box(n + black_box(i64::MAX)); println!("{n}");"#,
    );
    sandbox.judge(line).expect(0, &[]);
}

#[test]
#[ignore = "is slow: it waits for the brute"]
fn a_brute_that_starts_slowly_is_no_error_and_a_few_runs_are_no_pass() {
    let sandbox = problem(LIST, "head -1", "sleep 1.6; head -1");
    let ran = sandbox.judge("stress p --for 1s").expect(2, &["too few"]);
    assert!(!ran.stdout.contains("AC"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn inputs_are_grown_from_a_sample_that_a_strict_validator_accepts() {
    let sandbox = problem("n:1..9; a[n]:1..1e9", "read n; echo $((n < 4 ? n : 0))", "head -1");
    sandbox.script("problems/p/validator", "read n; read first rest; [ $first = 123456 ]");
    sandbox.judge("stress p --for 200ms").expect(2, &["the validator rejects", "Add a sample"]);
    sandbox.case("judge-data/p/sample/1", "2\n123456 1\n", "2\n");
    sandbox.judge("stress p --runs 40 --shrink 0 --no-save").expect(1, &["WA"]);
    sandbox.script("problems/p/main", "read n; echo $n");
    sandbox.judge("stress p --runs 2").expect(0, &["The validator rejected"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_brutes_odd_crash_is_its_failure() {
    let odd = "read n; [ $n = 77777 ] && echo oops >&2 && exit 1; echo 0";
    let sandbox = Sandbox::new();
    sandbox.write("problems/p/shape.txt", "n:1..1e9");
    sandbox.rust("problems/p/main.rs", r#"println!("{}", 77777 / 99999);"#);
    sandbox.script("problems/p/brute", odd);
    sandbox.judge("stress p --only special --runs 900").expect(2, &["the brute failed", "oops"]);
}
