//! The judge is doubted before the solution, and nothing doubtful is stored.

use std::fs;

use crate::support::Sandbox;

const BEST_SUBSET: &str =
    r#"println!("{}", numbers()[1..].iter().filter(|&&it| it > 0).sum::<i64>());"#;
const ALL_SUBSETS: &str = r#"let a = &numbers()[1..];
let mut best = 0;
for set in 0..1i32 << a.len() {
    best = best.max((0..a.len()).filter(|i| set >> i & 1 == 1).map(|i| a[i]).sum::<i64>());
}
println!("{best}");"#;

fn subsets() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("problems/p/shape.txt", "n:1..100; a[n]:-100..100");
    sandbox.rust("problems/p/main.rs", BEST_SUBSET);
    sandbox.rust("problems/p/brute.rs", ALL_SUBSETS);
    sandbox
}

#[test]
fn a_brute_whose_shift_wraps_blames_nobody() {
    let sandbox = subsets();
    sandbox.judge("stress p --runs 30").expect(0, &["AC"]);
    sandbox.judge("stress p --largest").expect(0, &[]);
    assert!(!sandbox.path("judge-data").exists());
    let large = format!("33\n{}\n", ["7"; 33].join(" "));
    sandbox.judge_with_stdin("add p", &large).expect(2, &["the brute answers this input at once"]);
    sandbox.case("judge-data/p/sample/1", large, "231\n");
    sandbox.judge("generate p").expect(0, &[]);
    sandbox.judge("export p").expect(0, &[]);
    sandbox.rust("problems/p/main.rs", &BEST_SUBSET.replace("> 0", "> 1"));
    fs::remove_dir_all(sandbox.path("judge-data/p/stress")).unwrap();
    sandbox.judge("stress p").expect(1, &["expected 1, got 0"]);
}

#[test]
fn a_brute_that_overflows_is_believed_only_if_it_is_a_hash() {
    let sandbox = subsets();
    sandbox.write("problems/p/shape.txt", "n:1..100; a[n]:1..1e9");
    let narrow =
        r#"let mut sum = 0; for it in &numbers()[1..] { sum += *it as i32; } println!("{sum}");"#;
    sandbox.rust("problems/p/brute.rs", narrow);
    sandbox.judge("stress p --runs 60").expect(0, &["brute.rs:3: attempt to add with overflow"]);
    let hashing = format!("black_box(black_box(u64::MAX) * 3);\n{BEST_SUBSET}");
    sandbox.rust("problems/p/brute.rs", &hashing);
    sandbox.rust("problems/p/main.rs", &BEST_SUBSET.replace("> 0", "> 1"));
    sandbox.judge("stress p --no-save").expect(1, &["WA"]);
    sandbox.rust("problems/p/brute.rs", &hashing.replace("* 3", "+ 3"));
    sandbox.judge("stress p --no-save").expect(2, &["the brute fails a check at brute.rs:3"]);
}

/// The pauses let the second job excuse the hash between the first job's two looks at it.
#[test]
fn a_hash_that_one_job_excuses_is_believed_by_the_others() {
    let sandbox = subsets();
    sandbox.write("problems/p/shape.txt", "n:1..9; a[n]:1..1e9");
    sandbox
        .rust("problems/p/gen.rs", r#"println!("1\n77700{}", std::env::args().nth(1).unwrap());"#);
    let brute = r#"let value = numbers()[1];
let pause = match value { 777001 => 900, 777002 => 0, _ => 600 };
let usual = std::panic::take_hook();
std::panic::set_hook(Box::new(move |info| { thread::sleep(Duration::from_millis(pause)); usual(info) }));
black_box(black_box(u64::MAX) * 3);
println!("{value}");"#;
    sandbox.rust("problems/p/brute.rs", brute);
    sandbox.rust("problems/p/main.rs", r#"println!("0");"#);
    sandbox
        .judge("stress p --runs 2 -j2 --shrink 0 --no-save")
        .expect(1, &["expected 777001, got 0"]);
}

#[test]
fn an_input_that_was_shrunk_past_its_generator_is_shown_and_not_stored() {
    let sandbox = subsets();
    sandbox.rust(
        "problems/p/gen.rs",
        r#"println!("3\n1 {} 5", testkit::Rng::from_args().range(2..=99));"#,
    );
    sandbox.rust("problems/p/main.rs", &BEST_SUBSET.replace("> 0", "> 1"));
    sandbox.judge("stress p --no-save").expect(1, &["only the generator knows", "judge add p"]);
    let ran = sandbox.judge("stress p --json").expect(1, &[]);
    assert_eq!(ran.field("smallest"), ["1\n1\n"]);
    assert!(sandbox.read(&ran.field("saved")[0]).starts_with("3\n1 "));
}

#[test]
fn a_loose_files_saved_cases_are_its_own() {
    let sandbox = Sandbox::with_case();
    sandbox.rust("a.rs", r#"println!("3");"#);
    sandbox.rust("b.rs", r#"println!("3");"#);
    sandbox.rust("brute.rs", r#"println!("{}", numbers().iter().sum::<i64>());"#);
    sandbox.judge_words(&["stress", "a.rs", "--shape", "a:1..9 b:1..9"]).expect(1, &["Saved"]);
    sandbox.judge("test a.rs").expect(1, &["1 of 2 passed"]);
    sandbox.judge("test b.rs").expect(0, &["1 of 1 passed"]);
}

const READ: &str = "let [output, answer] = [2, 3].map(|n| std::fs::read_to_string(std::env::args().nth(n).unwrap()).unwrap());";

#[test]
fn a_checkers_assertion_about_the_output_is_wa() {
    let sandbox = Sandbox::with_case();
    sandbox.rust("a.rs", r#"println!("4");"#);
    sandbox.rust("check.rs", &format!("{READ}\nassert!(output == answer, \"not the sum\");"));
    sandbox.judge("test a.rs --checker check.rs").expect(1, &["WA", "not the sum"]);
    sandbox.rust("check.rs", &format!("{READ}\nassert!(output.is_empty() && answer.is_empty());"));
    sandbox.judge("test a.rs --checker check.rs").expect(2, &["the checker failed"]);
}

#[test]
fn a_checker_that_needs_an_answer_is_not_given_an_empty_one() {
    let sandbox = Sandbox::new();
    sandbox.judge("new p").expect(0, &[]);
    sandbox.write("problems/p/shape.txt", "n:1..100; a[n]:-100..100");
    sandbox.rust("problems/p/main.rs", BEST_SUBSET);
    for ruling in ["output != answer", "!output.starts_with(&answer)"] {
        sandbox.rust("problems/p/checker.rs", &format!("{READ} exit(({ruling}) as i32);"));
        sandbox.judge("stress p").expect(2, &["the checker uses the ANSWER"]);
    }
    sandbox.rust("problems/p/checker.rs", &format!("{READ} exit(output.is_empty() as i32);"));
    sandbox.judge("stress p --runs 9").expect(0, &["AC"]);
}

#[test]
fn a_generator_that_ignores_its_seed_is_named() {
    let sandbox = subsets();
    let generator = "// Stress: small 1-3\nuse std::time::*;\nfn main() {\n\
                     println!(\"9\\n{}\", format!(\"{:09}\", UNIX_EPOCH.elapsed().unwrap().subsec_nanos()).chars().map(String::from).collect::<Vec<_>>().join(\" \"));\n}";
    sandbox.write("problems/p/gen.rs", generator);
    sandbox.case("judge-data/p/sample/1", "1\n1\n", "1\n");
    sandbox.judge("generate p").expect(2, &["the generator ignores its seed"]);
    sandbox.judge("check p").expect(1, &["the generator ignores its seed"]);
}

#[test]
fn a_generate_that_was_killed_leaves_the_old_cases_or_the_new() {
    let sandbox = subsets();
    sandbox.case("judge-data/p/stress/old", "1\n1\n", "1\n");
    sandbox.write("judge-data/p/.stress.new/new.in", "1\n2\n");
    sandbox.judge("test p").expect(0, &["stress/old", "1 of 1"]);
    sandbox.write("judge-data/p/.stress.new/new.out", "2\n");
    fs::rename(sandbox.path("judge-data/p/stress"), sandbox.path("judge-data/p/.stress.old"))
        .unwrap();
    sandbox.judge("test p").expect(0, &["stress/new", "1 of 1"]);
    sandbox.judge("generate p").expect(0, &[]);
    assert_eq!(sandbox.read("judge-data/p/.replaced/1/old.in"), "1\n1\n");
}
