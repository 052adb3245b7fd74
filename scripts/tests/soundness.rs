//! `generate`, `check` and `bench`.

use std::fs;
use std::path::Path;

use crate::support::{ROOT, SUM, Sandbox};

const RIGHT: &str = r#"println!("{}", numbers()[1..].iter().sum::<i64>());"#;

/// The template's problem, with everything that a sound one has.
fn sound_problem() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.judge("new p").expect(0, &[]);
    // A generator and a validator, as the first release's template had them.
    fs::remove_file(sandbox.path("problems/p/shape.txt")).unwrap();
    for name in ["gen.rs", "validator.rs"] {
        sandbox.copy(
            &Path::new(ROOT).join("scripts/tests/format-1/template").join(name),
            &format!("problems/p/{name}"),
        );
    }
    sandbox.case("judge-data/p/sample/1", "2\n1 2\n", "3\n");
    sandbox.rust("problems/p/alt/other.rs", RIGHT);
    mistake(&sandbox, "WA", SUM);
    sandbox.judge("generate p").expect(0, &["5 cases"]);
    sandbox
}

fn mistake(sandbox: &Sandbox, expect: &str, body: &str) {
    let name = "problems/p/wrong/bad.rs";
    sandbox.rust(name, body);
    sandbox.write(name, format!("//! Expect: {expect}\n{}", sandbox.read(name)));
}

#[test]
fn check_names_each_kind_of_fault() {
    sound_problem().judge("check").expect(0, &["is sound"]);
    type Damage = fn(&Sandbox);
    let faults: [(Damage, &str); 10] = [
        (|it| it.case("judge-data/p/edge/x", "1\n 5\n", "5\n"), "edge/x.in: the validator rejects"),
        (|it| it.case("judge-data/p/edge/x", "1\n5\n", "6\n"), "main.rs: WA on edge/x"),
        (|it| it.rust("problems/p/alt/other.rs", SUM), "other.rs: WA on sample/1"),
        (|it| it.rust("problems/p/brute.rs", "panic!()"), "brute.rs: RE"),
        (|it| mistake(it, "WA", RIGHT), "declares WA, but passes every case"),
        (|it| mistake(it, "TLE", SUM), "declares TLE, but gets WA"),
        (|it| mistake(it, "WA", "nonsense"), "bad.rs: it does not compile"),
        (|it| mistake(it, "maybe", SUM), "needs `Expect:`"),
        (
            |it| it.case("judge-data/p/stress/small-1", "1\n5\n", "5\n"),
            "small-1.in: it is not what",
        ),
        (
            |it| it.case("judge-data/p/stress/extra", "1\n5\n", "5\n"),
            "extra.in: it is not in the recipe",
        ),
    ];
    for (damage, phrase) in faults {
        let sandbox = sound_problem();
        damage(&sandbox);
        sandbox.judge("check p").expect(1, &[phrase, "is broken"]);
    }
}

#[test]
fn a_program_that_does_not_compile_hides_no_other_fault() {
    let sandbox = sound_problem();
    mistake(&sandbox, "WA", RIGHT);
    sandbox.rust("problems/p/alt/other.rs", SUM);
    for broken in ["wrong/a.rs", "alt/a.rs"] {
        sandbox.rust(&format!("problems/p/{broken}"), "nonsense");
    }
    let faults =
        ["wrong/a.rs: it does not", "alt/a.rs: it does not", "passes every case", "other.rs: WA"];
    sandbox.judge("check p").expect(1, &faults);
}

#[test]
fn bench_holds_the_solution_to_its_own_limits() {
    let sandbox = Sandbox::with_case();
    // It works on for a moment, because Wine shows memory only while a program runs.
    let hold = "let _held = black_box(vec![1u8; 40 << 20]); let start = Instant::now(); \
                while start.elapsed().as_millis() < 150 {}";
    sandbox.rust("a.rs", &format!("{hold} {SUM}"));
    let ran = sandbox.judge("bench a.rs --runs 1 --memory 32M --json").expect(1, &[]);
    assert!(ran.field("verdict") == ["MLE"] && ran.number("cpu_ms") > 0.0);
}

#[test]
#[ignore = "is slow: it waits for the brute"]
fn a_slow_brute_is_fine_while_another_program_confirms() {
    let sandbox = sound_problem();
    sandbox.rust("problems/p/brute.rs", "loop {}");
    sandbox.judge("check p").expect(0, &[]);
    fs::remove_dir_all(sandbox.path("problems/p/alt")).unwrap();
    sandbox.judge("check p --helper-time 200ms").expect(1, &["no independent program passes it"]);
}

#[test]
fn a_solution_with_only_samples_is_incomplete() {
    let sandbox = Sandbox::new();
    sandbox.judge("new p").expect(0, &[]);
    sandbox.rust("problems/p/main.rs", SUM);
    sandbox.case("judge-data/p/sample/1", "5 2\n", "7\n");
    assert_eq!(
        sandbox.judge("check --json").expect(0, &["brute.rs"]).field("status"),
        ["incomplete"]
    );
    sandbox.judge("stress p").expect(2, &["shape.txt: it is still the template's, and rejects"]);
    sandbox.write("problems/p/shape.txt", "a:1..9 b:1..9");
    sandbox
        .judge("stress p")
        .expect(2, &["still the template's", "the brute is still the template's"]);
}

#[test]
fn generate_repeats_itself_and_loses_nothing() {
    let sandbox = sound_problem();
    let original = sandbox.read("judge-data/p/stress/small-1.in");
    sandbox.judge("generate p").expect(0, &["0 files written"]);
    sandbox.write("judge-data/p/stress/small-1.in", "edited");
    sandbox.write("judge-data/p/stress/mine.in", "mine");
    sandbox.judge("generate p").expect(0, &["2 old files moved"]);
    assert_eq!(sandbox.read("judge-data/p/stress/small-1.in"), original);
    assert_eq!(sandbox.read("judge-data/p/.replaced/1/small-1.in"), "edited");
    assert_eq!(sandbox.read("judge-data/p/.replaced/1/mine.in"), "mine");
    sandbox.judge("check p").expect(0, &[]);
}

#[test]
fn generate_writes_no_answer_without_agreement() {
    let sandbox = sound_problem();
    fs::remove_dir_all(sandbox.path("judge-data/p/stress")).unwrap();
    sandbox.rust("problems/p/alt/other.rs", SUM);
    sandbox.judge("generate p").expect(1, &["disagree"]);
    fs::remove_dir_all(sandbox.path("problems/p/alt")).unwrap();
    fs::remove_file(sandbox.path("problems/p/brute.rs")).unwrap();
    sandbox.judge("generate p").expect(2, &["brute.rs"]);
    assert!(!sandbox.path("judge-data/p/stress").exists());
}

#[test]
fn bench_lists_each_approach_and_checks_that_they_agree() {
    let sandbox = sound_problem();
    let ran = sandbox.judge("bench p --runs 3 --json").expect(0, &[]);
    assert_eq!(ran.field("program"), ["main.rs", "alt/other.rs", "brute.rs"]);
    let table = sandbox.judge("bench p --runs 1 -- 50").expect(0, &["1 input", "brute.rs"]);
    // These programs end within one step of Windows' clock.
    if cfg!(unix) {
        assert_eq!(ran.field("ratio")[0], "1.00");
        table.expect(0, &["█", "An empty program takes"]);
    }
    sandbox.rust("problems/p/alt/other.rs", SUM);
    sandbox.judge("bench p --runs 1 --seed 4").expect(1, &["alt/other.rs  WA on seed 4"]);
}
