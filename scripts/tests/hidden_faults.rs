//! What one `stress` finds past the brute's reach, and in outputs that are right.

use crate::support::Sandbox;

const ARRAY: &str = "n:1..2e5; a[n]:1..1e9";

/// Problem `p`, whose brute refuses inputs of over 100 bytes.
fn problem(shape: &str, brute: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("problems/p/shape.txt", shape);
    let guard = "let text = read_to_string(stdin()).unwrap(); assert!(text.len() <= 100); \
                 let a: Vec<i64> = text.split_whitespace().flat_map(str::parse).collect(); black_box(&a);";
    sandbox.rust("problems/p/brute.rs", &format!("{guard}\n{brute}"));
    sandbox
}

fn write_cpp(sandbox: &Sandbox, body: &str) {
    let start = "#include <iostream>\n#include <numeric>\n#include <set>\n#include <vector>\nusing namespace std;";
    let read = "int n; cin >> n; vector<int> a(n); for (int &x : a) cin >> x;";
    sandbox.write("problems/p/main.cpp", format!("{start}\nint main() {{ {read}\n{body}\n}}\n"));
}

const LAST: &str = r#"println!("{}", a[a.len() - 1]);"#;

#[test]
#[ignore = "needs g++ with its sanitisers"]
fn undefined_behaviour_fails_though_the_output_is_right() {
    let rows = [
        (ARRAY, "volatile int x = a[n];", "main.cpp:7"),
        (
            "n:1..100; a[n]:1..1e9",
            "static volatile int g[100]; for (int i = 1; i <= n; i++) g[i] = 1;",
            "index 100",
        ),
        (ARRAY, "auto it = a.begin(); a.reserve(9 * n); volatile int x = *it;", "use-after-free"),
        (ARRAY, "volatile int x = 1 << n;", "shift exponent"),
        (
            "n:1..2e5; a[n]:1..1e6",
            "volatile int x = accumulate(a.begin(), a.end(), 0);",
            "main.cpp:7",
        ),
        ("n:1..50; a[n]:1..9", "int c[40000]; a[n - 1] += ((volatile int *)c)[a[0]];", "never set"),
    ];
    for (shape, fault, words) in rows {
        let sandbox = problem(shape, LAST);
        write_cpp(&sandbox, &format!("{fault}\ncout << a[n - 1] << endl;"));
        sandbox.judge("stress p --shrink 1s").expect(1, &["RE", words]);
        sandbox.judge("test p").expect(1, &[words]);
    }
}

#[test]
#[ignore = "needs g++ with its sanitisers"]
fn test_checks_its_small_cases_and_excuses_a_hash() {
    let sandbox = problem(ARRAY, LAST);
    sandbox.case("judge-data/p/sample/1", "4\n1 2 3 4\n", "4\n");
    write_cpp(
        &sandbox,
        "volatile int h = 7; for (int x : a) h = h * 1000003 + x;\ncout << a[n - 1] << endl;",
    );
    sandbox.judge("stress p").expect(0, &["AC"]);
    write_cpp(&sandbox, "int b[4] = {}; volatile int x = b[n];\ncout << a[n - 1] << endl;");
    sandbox
        .judge("test p")
        .expect(1, &["AC  sample/1", "RE  sample/1", "main.cpp:7", "0 of 1 passed"]);
    assert_eq!(sandbox.judge("test p --json").field("verdict"), ["RE"]);
    write_cpp(&sandbox, "int *volatile none = 0;\ncout << none[n];");
    sandbox.judge("test p").expect(1, &["a checked build says: main.cpp:8"]);
}

#[test]
fn a_quadratic_solution_is_too_slow_with_no_flag() {
    let sandbox = problem(ARRAY, LAST);
    let slow =
        format!("let a = numbers(); for x in &a {{ for y in &a {{ black_box(x ^ y); }} }} {LAST}");
    sandbox.rust("problems/p/main.rs", &slow);
    sandbox.judge("stress p --time 600ms").expect(1, &["TLE"]);
}

#[test]
fn an_output_that_is_unlike_every_answer_is_wrong_unless_a_range_says_otherwise() {
    let shape = "n:1..2e5; a[n]:1..1e5";
    let sandbox = problem(shape, r#"println!("{}", a.iter().sum::<i64>() % 998244353);"#);
    let rows = [
        ("numbers().iter().sum::<i64>()", "not below 998244353"),
        ("numbers().iter().sum::<i64>() as i32 % 998244353", "is negative"),
    ];
    for (value, rule) in rows {
        sandbox.rust("problems/p/main.rs", &format!(r#"println!("{{}}", {value});"#));
        _ = std::fs::remove_dir_all(sandbox.path("judge-data"));
        sandbox.judge("stress p --shrink 0").expect(1, &["WA", rule, "`output` range"]);
        sandbox.judge("test p").expect(1, &[rule]);
    }
    sandbox.write("problems/p/shape.txt", format!("{shape}; output -1e9..1e9"));
    sandbox.judge("test p").expect(0, &[]);
}

#[test]
fn an_answer_that_falls_below_zero_past_the_brute_is_not_blamed() {
    let falling = r#"println!("{}", 500 - a[0]);"#;
    let sandbox = problem("n:1..2e4; a[n]:1..9", falling);
    sandbox.rust("problems/p/main.rs", &format!("let a = numbers(); {falling}"));
    let ran = sandbox.judge("stress p --json").expect(0, &[]);
    assert!(ran.number("cpu_ms") >= 0.0 && ran.field("slowest") != ["null"]);
}

#[test]
fn an_overflow_that_needs_two_long_runs_is_found() {
    let count = |word: &str| {
        format!(
            "let (mut b, mut pairs): ({word}, {word}) = (0, 0); for c in text.bytes() {{ if c == 66 {{ b += 1 }} else if c == 68 {{ pairs += b }} }} println!(\"{{pairs}}\");"
        )
    };
    let sandbox = problem(r#"s[2..1e5]:"ABCD""#, &count("i64"));
    sandbox.rust(
        "problems/p/main.rs",
        &format!("let text = read_to_string(stdin()).unwrap(); {}", count("i32")),
    );
    sandbox.judge("stress p --shrink 0").expect(1, &["runs-2-4"]);
}

#[test]
fn largest_runs_a_generator_with_its_arguments() {
    let sandbox = Sandbox::new();
    sandbox.rust("gen.rs", r#"println!("{}", testkit::arg(0, 1));"#);
    sandbox.rust("a.rs", "assert!(numbers()[0] < 1000);");
    sandbox.judge("stress a.rs --no-brute --runs 1").expect(0, &["add --largest -- ARGS"]);
    sandbox.judge("stress a.rs --largest -- 999").expect(0, &["RAN seed 5"]);
    sandbox.judge("stress a.rs --largest -- 1000").expect(1, &["RE  seed 1"]);
}

#[test]
fn the_wrong_one_of_many_test_cases_is_shown_and_cut_out_with_no_brute() {
    let sandbox = Sandbox::new();
    let input: String = (1..=3000).map(|case| format!("1\n{case}\n")).collect();
    let answer: String = (1..=3000).map(|case| format!("{}\n", 7 * case)).collect();
    sandbox.case("test/many", format!("3000\n{input}"), answer);
    let body = r#"for case in numbers()[1..].chunks(2) { println!("{}", 7 * case[1] + (case[1] == 2346) as i64); }"#;
    sandbox.rust("a.rs", body);
    sandbox.judge("test a.rs").expect(1, &["test case 2346 of 3000", "| 2346\n"]);
    let shape = "t:1..1e4; repeat t { n:1..9; a[n]:1..1e4 }";
    for more in [&["--shape", shape][..], &[]] {
        let words = [&["shrink", "a.rs", "--case", "many", "--json"], more].concat();
        let saved = sandbox.judge_words(&words).expect(1, &[]).field("saved").concat();
        assert_eq!(
            [sandbox.read(&saved), sandbox.read(&saved.replace(".in", ".out"))],
            ["1\n1\n2346\n", "16422\n"]
        );
    }
}

#[test]
fn an_interactors_wa_in_a_search_shows_the_exchange() {
    let sandbox = Sandbox::new();
    sandbox.rust("a.rs", r#"println!("my guess");"#);
    sandbox.rust("host.rs", "stdin().read_line(&mut String::new()).unwrap(); exit(1);");
    sandbox
        .judge("stress a.rs --interactor host.rs --shape n:1..9")
        .expect(1, &["exchange", "my guess"]);
}
