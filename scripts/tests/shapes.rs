//! Stress testing, validating and shrinking from a shape.

use crate::support::{Ran, Sandbox};

const LIST: &str = "n:1..2e5; a[n]:1..1e9";
const TOTAL: &str = r#"println!("{}", numbers()[1..].iter().sum::<i64>());"#;

fn with_shape(sandbox: &Sandbox, line: &str, shape: &str) -> Ran {
    sandbox.judge_words(&line.split(' ').chain(["--shape", shape]).collect::<Vec<_>>())
}

fn programs(brute: &str, solution: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.rust("brute.rs", brute);
    sandbox.rust("a.rs", solution);
    sandbox
}

/// Each bug's shape, and how many numbers and letters its smallest failing input has.
fn bugs() -> Vec<(String, usize)> {
    let signed = "n:1..2e5; a[n]:-1e9..1e9";
    let tree = "n:1..2e5; tree n { u v }";
    let word = "s[1..1e5]:\"a-z\"";
    let graph = |rest: &str| format!("n:2..1e5 m:1..2e5; graph n m {rest}");
    let queries = format!(
        "{LIST}; q:1..2e5; repeat q {{ either {{ 1 i:1..n x:1..1e9 | 2 l:1..n r:l..n }} }}"
    );
    let cases = format!("t:1..1e4; repeat t {{ {LIST} }}; sum n <= 2e5");
    let all = [
        (LIST, 4),
        (signed, 2),
        (LIST, 4),
        (LIST, 3),
        (LIST, 3),
        (LIST, 4),
        (signed, 2),
        ("n:1..20; a[n]:1..1e9", 6),
        ("s[1..1e5]:\"()\"", 2),
        (word, 2),
        (word, 5),
        (word, 2),
        (tree, 5),
        (tree, 3),
        (&graph("connected simple { u v w:1..1e9 }"), 11),
        (&graph("{ u v }"), 4),
        (&graph("directed simple { u v }"), 8),
        (&queries, 12),
        (&queries, 7),
        (&cases, 5),
        (&cases, 5),
    ];
    (0..).zip(all).map(|(number, (shape, least))| (format!("{number}; {shape}"), least)).collect()
}

/// Returns how many were found, and how many of those ended at a smallest input.
fn hunt(flags: &str) -> (usize, usize) {
    let sandbox = Sandbox::new();
    let source = include_str!("shapes/bugs.rs");
    sandbox.write("brute.rs", source);
    sandbox.write("a.rs", source.replace("BUG: bool = false", "BUG: bool = true"));
    let mut found = 0;
    let mut smallest = 0;
    for (number, (shape, least)) in bugs().into_iter().enumerate() {
        let ran =
            with_shape(&sandbox, &format!("stress a.rs --json --data {number}{flags}"), &shape);
        let input =
            if ran.code == Some(1) { sandbox.read(&ran.field("saved")[0]) } else { String::new() };
        let size = |word: &str| if word.parse::<i64>().is_ok() { 1 } else { word.len() };
        let size: usize = input.split_whitespace().skip(1).map(size).sum();
        println!(
            "{number}: seed {} after {} s, {input:?} {}",
            ran.field("seed").concat(),
            ran.field("seconds").concat(),
            ran.stderr
        );
        assert!(size == 0 || size >= least, "{number} has a smaller failure than was thought");
        found += usize::from(size > 0);
        smallest += usize::from(size == least);
    }
    (found, smallest)
}

#[test]
#[ignore = "needs half a minute"]
fn natural_bugs_are_found_and_end_at_a_smallest_input() {
    let (found, smallest) = hunt(" --runs 3000 --shrink 60s");
    assert!(found == 21 && smallest == 21, "{found} found, {smallest} smallest");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_shapes_of_real_problems_accept_their_inputs_and_make_more() {
    let lists = [
        (include_str!("shapes/problems.txt"), " | "),
        (include_str!("shapes/contests.txt"), " || "),
    ];
    let sandbox = Sandbox::new();
    sandbox.script("a", "true");
    for (list, separator) in lists {
        for line in list.lines().skip(1).filter(|line| !line.ends_with("interactive")) {
            let [_, shape, input, ..] = line.split(separator).collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            sandbox.case("tests/1", input.replace('/', "\n"), "");
            with_shape(&sandbox, "stress a --no-brute --seed 71 --runs 3", shape)
                .expect(0, &["RAN on seeds 71 to 73"]);
        }
    }
}

#[test]
fn shape_prints_the_input_that_stress_gives_a_seed() {
    let sandbox = Sandbox::new();
    sandbox.judge("shape").expect(2, &["no shape here", "--shape 'n:"]);
    sandbox.rust("loose.rs", "");
    let ran = sandbox.judge("stress loose.rs --largest").expect(2, &["loose.rs: it has no shape"]);
    assert!(!ran.stderr.contains("shape.txt"), "a loose file does not read it");
    sandbox.judge("stress loose.rs").expect(2, &["loose.rs: it has no gen.rs"]);
    sandbox.write("problems/p/shape.txt", LIST);
    sandbox.rust("problems/p/main.rs", "panic!();");
    let saved =
        sandbox.judge("stress p --no-brute --only seed-70 --shrink 0 --json").field("saved");
    let printed = sandbox.judge("shape p --seed 70").expect(0, &[]).stdout;
    assert_eq!(printed, sandbox.read(&saved[0]));
    assert_eq!(with_shape(&sandbox, "shape --seed 70", LIST).stdout, printed);
    assert!(sandbox.judge("shape p --size 500").stdout.starts_with("500\n"));
    let refused =
        with_shape(&sandbox, "shape", "x:1..9 where x > 9").expect(2, &["no values were found"]);
    assert_eq!(refused.stdout, "");
    sandbox.judge("help shape").expect(0, &["where u != v", "once \"SG\"", "--size N"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_rejected_sample_gets_a_suggestion_and_may_lack_its_last_empty_line() {
    let sandbox = Sandbox::new();
    sandbox.script("a", "true");
    sandbox.case("tests/1", "2\n\n0 1\n", "");
    let stress = |shape: &str| with_shape(&sandbox, "stress a --no-brute --runs 1", shape);
    stress("n:1..9; tree n { u v }").expect(2, &["line 2", "write `blank`"]);
    stress("n:1..9; blank; tree n { u v }").expect(2, &["line 3", "tree n from 0"]);
    stress("n:1..9; blank; tree n from 0 { u v }; blank").expect(0, &["RAN"]);
}

#[test]
fn one_line_and_a_brute_are_enough_and_jobs_change_nothing() {
    let sandbox = programs(
        TOTAL,
        r#"println!("{}", numbers()[1..].iter().fold(0i32, |s, &x| s.wrapping_add(x as i32)));"#,
    );
    let seeds = ["-j1 --no-save", "-j3"].map(|jobs| {
        with_shape(&sandbox, &format!("stress a.rs --json --runs 999 --shrink 60s {jobs}"), LIST)
            .expect(1, &[])
    });
    assert_eq!(seeds[0].field("seed"), seeds[1].field("seed"));
    assert!(sandbox.read(&seeds[1].field("saved")[0]).starts_with("3\n"));
    sandbox.judge("test a.rs").expect(1, &["WA"]);
    with_shape(&sandbox, "stress a.rs", "n:1..2e5; a[n]:1-9")
        .expect(2, &["--shape: line 1: expected `..`", "a[n]:1..1e9"]);
}

#[test]
#[ignore = "is slow: it waits for the brute"]
fn inputs_that_are_too_much_for_the_brute_are_passed_over() {
    let sandbox = programs(
        r#"println!("{}", (0..numbers()[0]).map(black_box).count());"#,
        r#"println!("{}", numbers()[0]);"#,
    );
    with_shape(&sandbox, "stress a.rs --runs 99", "n:1..1e18")
        .expect(0, &["AC", "too large for the brute"]);
    sandbox.rust("brute.rs", "panic!();");
    with_shape(&sandbox, "stress a.rs", "n:1..1e18").expect(2, &["the brute failed", "seed 1"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_shape_checks_samples_pastes_generators_and_stored_cases() {
    let sandbox = Sandbox::new();
    sandbox.script("problems/p/main", "read n; echo $n");
    sandbox.script("problems/p/brute", "head -1");
    sandbox.write("problems/p/shape.txt", "\u{feff}n:1..9 # small\r\n");
    sandbox
        .judge_with_stdin("add p", "10")
        .expect(2, &["shape.txt: it rejects this input", "n is 10, above its bound of 9"]);
    sandbox.case("judge-data/p/sample/1", "0\n", "0\n");
    sandbox.judge("stress p").expect(2, &["shape.txt: it rejects judge-data/p/sample/1.in"]);
    sandbox.judge("check p").expect(1, &["1.in: the shape rejects it: line 1"]);
    sandbox.case("judge-data/p/sample/1", "5\n", "5\n");
    sandbox.script("problems/p/gen", "echo $1");
    sandbox
        .judge("stress p")
        .expect(2, &["gen: the generator made an input that the shape rejects", "seed 10"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_validator_narrows_a_shape_and_any_generator_shrinks_by_it() {
    let sandbox = Sandbox::new();
    sandbox.script("brute", "echo 0");
    sandbox.script("a", "read n; echo $((n > 2))");
    sandbox.script("validator", "read n; [ $((n % 2)) = 0 ]");
    for _with_generator in [false, true] {
        let ran =
            with_shape(&sandbox, "stress a --runs 999 --shrink 60s --json", LIST).expect(1, &[]);
        assert_eq!(sandbox.read(&ran.field("saved")[0]), "4\n1 1 1 1\n");
        sandbox.script("gen", "echo 40; echo $(seq 61 100)");
    }
}

#[test]
#[ignore = "is slow: large inputs"]
fn the_extremes_find_slowness_and_overflow_and_are_saved_for_their_limits() {
    let shape = "n:1..5e4; a[n]:1..1e9";
    let sandbox = programs("", TOTAL);
    with_shape(&sandbox, "stress a.rs --largest", shape)
        .expect(0, &["all-equal", "falling", "The slowest is", "% of the time limit"]);
    sandbox.rust(
        "a.rs",
        r#"let a = numbers(); while a.len() > 9999 && a[1..].is_sorted() { black_box(0); }"#,
    );
    with_shape(&sandbox, "stress a.rs --largest --time 500ms", shape)
        .expect(1, &["TLE all-greatest", "Saved as"]);
    sandbox.judge("test a.rs --time 500ms").expect(1, &["TLE"]);
    sandbox.rust("a.rs", r#"println!("{}", numbers().iter().map(|&x| x as i32).sum::<i32>());"#);
    sandbox.judge("test a.rs").expect(0, &["RAN"]);
    with_shape(&sandbox, "stress a.rs --largest", shape).expect(1, &["RE", "with overflow"]);
    sandbox.judge("test a.rs").expect(1, &["with overflow"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn without_a_brute_a_generator_still_finds_overflow_and_a_checker_still_rules() {
    let sandbox = Sandbox::new();
    sandbox.script("gen", "echo $1");
    sandbox.rust("a.rs", r#"println!("{}", numbers()[0] as i8 * 20);"#);
    sandbox.judge("stress a.rs").expect(2, &["no brute.rs", "--no-brute"]);
    sandbox
        .judge("stress a.rs --no-brute --shrink 0 --no-save")
        .expect(1, &["RE  on seed 7", "a.rs:3"]);
    sandbox.script("check", "[ $(cat $2) != 60 ]");
    sandbox.judge("stress a.rs --checker check --shrink 0").expect(1, &["WA  on seed 3"]);
}

#[test]
#[ignore = "is slow: a large input"]
fn a_large_input_from_elsewhere_is_shrunk_though_the_brute_cannot_finish_it() {
    let brute =
        format!("let a = numbers(); while a[0] > 500 {{}} {}", TOTAL.replace("numbers()", "a"));
    let sandbox = programs(
        &brute,
        r#"println!("{}", numbers()[1..].iter().filter(|&&x| x != 777).sum::<i64>());"#,
    );
    let values: Vec<String> = (0..5000).map(|n| (3000 - n % 3000).to_string()).collect();
    sandbox.write("big.txt", format!("5000\r\n{} \r\n\r\n", values.join(" ")));
    let ran = with_shape(&sandbox, "shrink a.rs --input big.txt --json --shrink 60s", LIST)
        .expect(1, &[]);
    assert_eq!(
        [ran.field("seed").concat(), sandbox.read(&ran.field("saved")[0])],
        ["null", "1\n777\n"]
    );
    sandbox.write("fine.txt", "1\n5\n");
    with_shape(&sandbox, "shrink a.rs --input fine.txt", LIST).expect(0, &["nothing to shrink"]);
    with_shape(&sandbox, "shrink a.rs --input a.rs --data none", LIST)
        .expect(2, &["a.rs: the shape rejects it"]);
    sandbox.judge("shrink a.rs --input big.txt").expect(2, &["--shape"]);
}

#[test]
fn a_new_problem_generates_and_checks_from_its_shape() {
    let sandbox = Sandbox::new();
    sandbox.judge("new p").expect(0, &[]);
    sandbox.write("problems/p/shape.txt", "n:1..999; a[n]:1..1e9");
    sandbox.rust("problems/p/main.rs", TOTAL);
    sandbox.rust(
        "problems/p/brute.rs",
        &format!("let a = numbers(); assert!(a[0] < 99); {}", TOTAL.replace("numbers()", "a")),
    );
    sandbox.judge("generate p").expect(0, &["12 cases"]);
    assert!(sandbox.path("judge-data/p/stress/rising.limits").exists());
    sandbox.judge("test p").expect(0, &["12 of 12 passed, 7 of them on limits alone"]);
    sandbox.judge("check p").expect(0, &["the shape accepts 12 inputs", "stress/ matches"]);
    sandbox.write("judge-data/p/stress/rising.in", "1\n1\n");
    sandbox.judge("check p").expect(1, &["rising.in: it is not what the recipe makes"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn shrinking_keeps_to_the_same_crash() {
    let sandbox = Sandbox::new();
    sandbox.write("big.txt", "5\n9 9 9 9 9\n");
    sandbox.rust("a.rs", "let n = numbers()[0]; assert!(n > 1);\nassert!(n < 3);");
    sandbox
        .script("signals", "read n; [ $n -gt 1 ] || kill -FPE $$; [ $n -lt 3 ] || kill -SEGV $$");
    let traceback = |line: u32| format!("echo '  File \"a.py\", line {line}' >&2 && exit 1");
    sandbox.script(
        "lines",
        &format!("read n; [ $n = 1 ] && {}; [ $n -gt 2 ] && {}; :", traceback(1), traceback(2)),
    );
    for solution in ["a.rs", "signals", "lines"] {
        let line = format!("shrink {solution} --input big.txt --no-save --shrink 60s");
        with_shape(&sandbox, &line, LIST).expect(1, &["| 3\n      | 1 1 1\n"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn an_error_on_the_way_down_is_shown() {
    let sandbox = Sandbox::new();
    sandbox.write("big.txt", "5\n9 9 9 9 9\n");
    sandbox.script("a", "echo 1");
    sandbox.script("check", "[ $(head -1 $1) -lt 3 ] && echo oops >&2 && exit 9; exit 1");
    let ran = with_shape(&sandbox, "shrink a --input big.txt --checker check --shrink 60s", LIST);
    let ran = ran.expect(1, &["| 1 1 1\n", "check: the checker failed", "oops"]);
    assert!(!ran.stderr.contains("ran out of time"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn an_integer_outside_the_output_range_is_wrong_with_or_without_a_brute() {
    let sandbox = Sandbox::new();
    sandbox.script("problems/p/main", "read n; echo $((n * n))");
    sandbox.script("problems/p/brute", "read k; echo $((k * k))");
    sandbox.write("problems/p/shape.txt", "n:1..9\noutput 0..2^3 # reduced\n");
    for flags in ["", " --no-brute"] {
        let ran = sandbox.judge(&format!("stress p --runs 99 --shrink 60s{flags}"));
        ran.expect(1, &["WA", "9 is outside the shape's output range, 0..8"]);
    }
    sandbox.judge("test p").expect(1, &["WA"]);
    sandbox.script("problems/p/main", "read n; echo $((n * n % 9))");
    sandbox.judge("test p").expect(0, &["RAN"]);
    with_shape(&sandbox, "test p", "output:1..9; output 1..8").expect(1, &["--shape 'output"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_largest_inputs_are_compared_where_the_brute_can_answer() {
    let sandbox = Sandbox::new();
    sandbox.script("brute", "head -1");
    sandbox.script("a", "read n; echo $((n % 256))");
    with_shape(&sandbox, "stress a --largest --no-brute", "n:1..300")
        .expect(0, &["checked on 0 of 4"]);
    with_shape(&sandbox, "stress a --largest --shrink 0", "n:1..300; a[n]:1..9")
        .expect(1, &["expected 300, got 44"]);
}

#[test]
#[ignore = "needs python3 and g++"]
fn the_largest_inputs_make_hash_tables_quadratic() {
    let sandbox = Sandbox::new();
    sandbox.write("a.py", "input()\nseen = {}\nfor x in map(int, input().split()):\n    seen[x] = seen.get(x, 0) + 1\n");
    let body = "std::unordered_map<long long, int> seen; long long x; while (scanf(\"%lld\", &x) > 0) seen[x]++;";
    sandbox.write(
        "a.cpp",
        format!("#include <cstdio>\n#include <unordered_map>\nint main() {{ {body} }}"),
    );
    for (file, name) in [("a.cpp", "TLE collides-in-cpp"), ("a.py", "TLE collides-in-python")] {
        with_shape(
            &sandbox,
            &format!("stress {file} --largest --no-save"),
            "n:1..2e5; a[n]:1..1e12",
        )
        .expect(1, &[name]);
    }
}
