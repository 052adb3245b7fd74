//! The editorials, and practising beside them.

use std::fs;
use std::path::Path;

use crate::support::{ROOT, Sandbox, problem_ids};

/// Each one's folder and text.
fn editorials() -> Vec<(String, String)> {
    let mut found = Vec::new();
    for id in problem_ids() {
        for name in ["README.md", "README.zh.md"] {
            let text = fs::read_to_string(format!("{ROOT}/problems/{id}/{name}"));
            found.extend(text.map(|text| (format!("{ROOT}/problems/{id}"), text)));
        }
    }
    assert!(found.len() >= 13);
    found
}

fn trimmed(code: &str) -> String {
    code.lines().map(|line| format!("{}\n", line.trim())).collect()
}

#[test]
fn each_step_has_a_listing_from_the_file_that_it_cites() {
    for (folder, text) in editorials() {
        let steps: Vec<&str> =
            text.split("\n## ").filter(|it| it.starts_with(char::is_numeric)).collect();
        assert!(steps.len() >= 3, "{folder}");
        let mut listings = 0;
        for step in steps {
            let (code, rest) = step.split_once("```rust\n").unwrap().1.split_once("```").unwrap();
            let cited = rest.split("](").skip(1).map(|it| it.split(')').next().unwrap());
            let file = Path::new(&folder).join(cited.last().unwrap());
            let source = format!("\n{}", trimmed(&fs::read_to_string(&file).unwrap()));
            assert!(source.contains(&format!("\n{}", trimmed(code))), "{file:?} lacks:\n{code}");
            listings += 1;
        }
        assert_eq!(text.matches("```rust").count(), listings, "{folder}");
    }
}

#[test]
fn each_editorial_shows_the_stored_sample() {
    for (folder, text) in editorials() {
        // An interactive problem's case is not what the solution reads.
        if Path::new(&folder).join("interactor.rs").exists() {
            continue;
        }
        let id = folder.rsplit('/').next().unwrap();
        for file in ["1.in", "1.out"] {
            let stored = fs::read_to_string(format!("{ROOT}/judge-data/{id}/sample/{file}"));
            assert!(text.contains(&format!("```text\n{}\n```", stored.unwrap().trim())), "{id}");
        }
    }
}

#[test]
fn hints_come_before_any_solution_and_further_problems_last() {
    for (folder, text) in editorials() {
        let (opening, _) = text.split_once("\n## 1.").unwrap();
        // Two or three hints, and the technique.
        assert!((3..=4).contains(&opening.matches("<details>").count()), "{folder}");
        assert!(!opening.contains("```rust") && !opening.contains(".rs)"), "{folder}");
        let exercise = text.rsplit("\n## ").nth(1).unwrap();
        assert!(exercise.trim_end().ends_with("</details>"), "{folder}");
        let further =
            text.rsplit_once("\n## ").unwrap().1.lines().filter(|it| it.starts_with("- ["));
        assert!((2..=3).contains(&further.filter(|it| it.contains("](http")).count()), "{folder}");
    }
}

/// Whether the text before a comparison ends in bits that are joined outside any brackets.
fn ends_with_bare_bits(before: &str) -> bool {
    let mut depth = 0;
    for word in before.rsplit(' ') {
        if depth == 0 && ["&", "|", "^"].contains(&word) {
            return true;
        }
        depth += word.matches([')', ']']).count() as i32 - word.matches(['(', '[']).count() as i32;
        if depth < 0 || word.contains('`') || (depth == 0 && ["&&", "||", "="].contains(&word)) {
            break;
        }
    }
    false
}

#[test]
fn a_test_of_bits_means_the_same_when_it_is_copied_into_cpp() {
    for (folder, text) in editorials() {
        for line in text.lines() {
            for (place, _) in line.match_indices(" == ").chain(line.match_indices(" != ")) {
                assert!(!ends_with_bare_bits(&line[..place]), "{folder}: {line}");
            }
        }
    }
    assert!(ends_with_bare_bits("| `row & queens") && ends_with_bare_bits("if a & (b | c)"));
}

#[test]
fn an_attempt_inherits_the_limits_the_data_the_shape_and_the_brute() {
    let sandbox = Sandbox::new();
    sandbox.copy_problem("hdu1281");
    sandbox.judge("attempt 1281").expect(0, &["problems/hdu1281/mine.rs", "test hdu1281/mine"]);
    let ran = sandbox.judge("test hdu1281/mine --case sample").expect(1, &["1000 ms, 32 MB"]);
    assert_eq!(ran.stderr, "");
    sandbox.rust("problems/hdu1281/mine.rs", "println!(\"Board 1\");");
    sandbox.judge("stress hdu1281/mine --no-save").expect(1, &["WA  on sample/1"]);
    sandbox
        .judge("stress hdu1281/mine --no-save --only seed-1")
        .expect(1, &["Shrunk", "important blanks"]);

    let mine = sandbox.read("problems/hdu1281/mine.rs");
    sandbox.judge("attempt hdu1281").expect(2, &["mine.rs: this attempt already exists"]);
    assert_eq!(sandbox.read("problems/hdu1281/mine.rs"), mine);
    for name in ["../x", "brute", "checker", "gen2"] {
        sandbox.judge(&format!("attempt hdu1281 --name {name}")).expect(2, &["cannot name"]);
    }
}

#[test]
fn an_attempt_follows_the_template_and_the_kind_of_problem() {
    let sandbox = Sandbox::new();
    sandbox.copy_problem("abc269_e");
    sandbox.write("template/main.py", "# Mine\n#\n# Time limit: 9 s\nprint(3)\n");
    sandbox.judge("attempt abc269_e").expect(0, &[]);
    assert!(sandbox.read("problems/abc269_e/mine.rs").contains("fn read_line"));
    sandbox.judge("new p --time 700ms").expect(0, &[]);
    sandbox.judge("attempt p --name second").expect(0, &["problems/p/second.py"]);
    let text = sandbox.read("problems/p/second.py");
    assert!(text.ends_with("print(3)\n") && !text.contains("limit:"), "{text}");
}

#[test]
fn without_a_brute_another_approach_answers_and_no_extreme_is_stored_twice() {
    let sandbox = Sandbox::new();
    sandbox.copy_problem("cses1689");
    sandbox.judge_with_stdin("add cses1689", "5 7").expect(0, &["Saved"]);
    let stress = fs::read_dir(sandbox.path("judge-data/cses1689/stress")).unwrap().count();
    fs::remove_dir_all(sandbox.path("judge-data/cses1689/stress")).unwrap();
    sandbox
        .judge("generate cses1689")
        .expect(0, &[&format!("9 cases in judge-data/cses1689/stress; {stress} files")]);
}

#[test]
fn an_attempt_is_listed_timed_and_told_from_the_reference() {
    let sandbox = Sandbox::new();
    sandbox.copy_problem("cses1624");
    sandbox.judge("attempt cses1624 --name second").expect(0, &[]);
    sandbox.judge("list").expect(0, &["unstarted  your attempt, second.rs"]);
    sandbox.write("problems/cses1624/mine.rs", sandbox.read("problems/cses1624/main.rs"));
    sandbox.judge("test cses1624/mine").expect(0, &[]);
    sandbox.judge("list").expect(0, &["passing    your attempt, mine.rs"]);
    sandbox.judge("bench cses1624/mine --runs 1 --case sample").expect(0, &["mine.rs", "main.rs"]);
    sandbox.judge("export cses1624 --no-test").expect(0, &["not your attempt", "cses1624/mine.rs"]);
    assert!(
        !sandbox.judge("export cses1624/mine --no-test").expect(0, &[]).stderr.contains("not your")
    );
}
