//! Contests' folders, the current contest, helpers' starting code, and cases that editors save.

use crate::support::companion::posting;
use crate::support::{Ran, SUM, Sandbox};

fn import(sandbox: &Sandbox, contest: u32, flags: &str) {
    let problem = |letter: &str| {
        posting(letter, &format!("https://codeforces.com/contest/{contest}/problem/{letter}"), 2)
    };
    sandbox
        .judge_with_stdin(&format!("import -{flags}"), &(problem("A") + &problem("B")))
        .expect(0, &[]);
}

fn judge_in(sandbox: &Sandbox, folder: &str, words: &[&str]) -> Ran {
    Ran::of(sandbox.command(words).current_dir(sandbox.path(folder)), "")
}

#[test]
fn a_letter_means_the_latest_contest_or_the_one_that_you_stand_in() {
    let sandbox = Sandbox::new();
    import(&sandbox, 1, "");
    import(&sandbox, 2, " --folders");
    sandbox.rust("problems/cf2/a/main.rs", SUM);
    sandbox.judge("test a").expect(0, &["cf2/a  "]);
    assert!(sandbox.path("judge-data/cf2/a/sample/1.in").exists());
    judge_in(&sandbox, "problems/cf1b", &["test", "a"]).expect(1, &["cf1a  "]);
    import(&sandbox, 1, "");
    sandbox.judge("test A").expect(1, &["cf1a  "]);
    for folder in ["problems/cf2", "problems/cf2/b"] {
        judge_in(&sandbox, folder, &["test", "a"]).expect(0, &["cf2/a  "]);
    }
    import(&sandbox, 2, "");
    assert!(!sandbox.path("problems/cf2a").exists());

    for contest in ["cf2", "problems/cf2/"] {
        sandbox
            .judge(&format!("test {contest}"))
            .expect(1, &["2 problems: 1 passed", "test cf2/b"]);
    }
    judge_in(&sandbox, "problems/cf2", &["test"]).expect(1, &["2 problems"]);
    sandbox.judge("test cf1").expect(1, &["2 problems: 0 passed"]);
    sandbox.judge("list").expect(0, &["cf1a", "cf2/a", "4 problems"]);
    sandbox.judge("attempt cf2/a").expect(0, &["test cf2/a/mine"]);
    sandbox.judge("build cf2/a/mine").expect(0, &[]);
    sandbox.judge("new cf2/c").expect(0, &["problems/cf2/c/main.rs"]);
    sandbox.judge("new cf1a/c").expect(2, &["cf1a is a problem"]);
}

#[test]
fn nothing_under_problems_is_skipped_in_silence() {
    let sandbox = Sandbox::new();
    for (id, body) in [("p", SUM), ("site/round/a", "")] {
        sandbox.rust(&format!("problems/{id}/main.rs"), body);
        sandbox.case(&format!("judge-data/{id}/sample/1"), "1 2\n", "3\n");
    }
    assert_eq!(sandbox.judge("test").expect(1, &["site/round/a"]).stderr, "");
    let strays = ["problems/site/b.rs", "problems/p/inner/main.rs", "problems/loose.rs"];
    strays.iter().for_each(|path| sandbox.rust(path, ""));
    sandbox.judge("test").expect(1, &strays);
    sandbox.judge("list").expect(0, &strays);
}

#[test]
fn an_editors_cases_belong_to_their_own_file() {
    let sandbox = Sandbox::new();
    sandbox.rust("A.rs", SUM);
    for (name, text) in
        [("A_input0.txt", "1 2"), ("A_output0.txt", "3"), ("A_1.in", "2 2"), ("A_1.ans", "4")]
    {
        sandbox.write(name, text);
    }
    for name in
        ["B_input0.txt", "B_output0.txt", "AA_input0.txt", "A_2.in", "A_2.rs", "A_notes.txt"]
    {
        sandbox.write(name, "9 9");
    }
    sandbox.judge("test A.rs").expect(0, &["2 of 2 passed"]);
}

fn assert_helpers_start(language: &str) {
    let sandbox = Sandbox::new();
    sandbox.judge(&format!("new b --lang {language}")).expect(0, &[]);
    for role in ["checker", "gen", "validator", "brute"] {
        sandbox
            .judge(&format!("start {role} b"))
            .expect(0, &[&format!("{role}.{language}"), "with 0"]);
    }
    sandbox.case("judge-data/b/sample/1", "2\n1 2\n", "3\n");
    sandbox.judge("stress b --runs 3 --time 20s").expect(0, &["AC"]);
    sandbox.case("judge-data/b/sample/1", "2\n1 2\n", "4\n");
    sandbox.judge("test b --time 20s").expect(1, &["WA"]);
    let validator = format!("run problems/b/validator.{language}");
    sandbox.judge_with_stdin(&validator, "2\n1\n").expect(1, &["n values"]);

    sandbox.judge(&format!("new d --interactive --lang {language}")).expect(0, &[]);
    assert!(sandbox.path(&format!("problems/d/interactor.{language}")).exists());
    sandbox.judge_with_stdin("add d", "9 7").expect(0, &[]);
    sandbox.judge("test d --time 20s").expect(0, &["AC"]);
}

#[test]
#[ignore = "is slow: many builds"]
fn helpers_start_in_rust_and_replace_nothing() {
    assert_helpers_start("rs");
    let sandbox = Sandbox::new();
    sandbox.write("s.c", "int main(void) { return 0; }");
    sandbox.judge("stress s.c --shape n:1..9").expect(2, &["brute.c ", "judge start brute s.c"]);
    sandbox.judge("start checker s.c").expect(0, &["--checker checker.c"]);
    sandbox.write("checker.c", "mine");
    sandbox.judge("start checker s.c").expect(2, &["already"]);
    assert_eq!(sandbox.read("checker.c"), "mine");
    sandbox.judge("start s.c").expect(2, &["the kind of helper"]);
}

#[test]
#[ignore = "needs g++, python3 and a JDK"]
fn helpers_start_in_every_other_language() {
    ["c", "cpp", "py", "java"].into_iter().for_each(assert_helpers_start);
}
