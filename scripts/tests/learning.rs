//! What `stress` learns from the runs of a solution: the values that it compares, and the lines that ran.

use crate::support::Sandbox;

const LIST: &str = "n:1..50; a[n]:1..1e9";
/// A longer search gives learning its time on a busy machine too.
const STRESS: &str = "stress p --json --shrink 0 --for 8s";

/// Problem `p`, whose answer is the sum of the list.
fn problem(file: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("problems/p/shape.txt", LIST);
    sandbox.rust("problems/p/brute.rs", r#"println!("{}", numbers()[1..].iter().sum::<i64>());"#);
    sandbox.write(&format!("problems/p/{file}"), text);
    sandbox
}

/// Line 6 runs for a value that is nowhere in the text, and line 9 never. Nothing calls line 1.
fn assert_learns(file: &str, text: &str) {
    let wrong = problem(file, &text.replace("FACTOR", "2"));
    wrong.judge(STRESS).expect(1, &["WA", "a value that the solution compares with"]);
    let ran = problem(file, &text.replace("FACTOR", "1")).judge(STRESS).expect(0, &[]);
    assert!(ran.stdout.contains(r#""unreached":[9]"#), "{}", ran.stdout);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn a_compared_value_is_tried_and_unreached_lines_are_named_in_rust() {
    let text = r#"fn rare(x: i64) -> i64 { x * 7 }
fn main() {
    let mut sum = 0;
    for x in std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace().skip(1).map(|word| word.parse::<i64>().unwrap()) {
        if x == (4001 ^ 987_000_123) {
            sum += x * (FACTOR - 1);
        }
        if x < 0 {
            sum += rare(x);
        }
        sum += x;
    }
    println!("{sum}");
}"#;
    assert_learns("main.rs", text);
}

#[test]
#[ignore = "needs gcc and objdump"]
fn the_same_in_c() {
    let text = r#"long long rare(long long x) { return x * 7; }
int scanf(const char *, ...), printf(const char *, ...);
int main(void) { long long sum = 0, x; scanf("%lld", &x);
    while (scanf("%lld", &x) == 1) {
        if (x == (4001 ^ 987000123)) {
            sum += x * (FACTOR - 1) + printf("%s", "");
        }
        if (x < 0) {
            sum += rare(x);
        }
        sum += x;
    }
    printf("%lld\n", sum);
}"#;
    assert_learns("main.c", text);
}

#[test]
#[ignore = "needs Python"]
fn the_same_in_python() {
    let text = "def rare(x): return x * 7
input()
total = 0
for x in map(int, input().split()):
    if x == 4001 ^ 987000123:
        total += x * (FACTOR - 1)
    total += x
    if x < 0:
        total += rare(x)
print(total)
";
    assert_learns("main.py", text);
}

#[test]
#[ignore = "needs gcc"]
fn a_compiler_that_cannot_trace_gets_the_plain_search() {
    let text = "#include <stdio.h>\nint main(void) { long long sum = 0, x; scanf(\"%lld\", &x);
        while (scanf(\"%lld\", &x) == 1) sum += x; printf(\"%lld\\n\", sum); }";
    let sandbox = problem("main.c", text);
    sandbox.script("old", r#"case "$*" in *coverage*) echo no >&2; exit 1; esac; exec gcc "$@""#);
    let ran = sandbox.judge_with_env("stress p --json", &[("JUDGE_CC", &sandbox.full("old"))]);
    assert!(!ran.expect(0, &["AC"]).stdout.contains("unreached"));
}
