//! A pass needs enough different inputs, outputs that say something, and an independent program.

use crate::support::Sandbox;

const ECHO: &str = r#"println!("{}", numbers()[0]);"#;

fn with_both(body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.rust("a.rs", body);
    sandbox.rust("brute.rs", &format!("black_box(0); {body}"));
    sandbox
}

#[test]
fn two_programs_that_print_nothing_or_crash_or_never_vary_earn_no_ac() {
    let rows = [
        ("", "print nothing"),
        ("panic!()", "the brute failed"),
        (r#"println!("NO");"#, "the same answer"),
    ];
    for (body, cause) in rows {
        let ran = with_both(body).judge("stress a.rs --shape n:1..1e9 --json").expect(2, &[cause]);
        assert!(!ran.stdout.contains("\"AC\""));
    }
}

#[test]
fn a_copy_of_the_solution_is_no_brute() {
    let sandbox = with_both(ECHO);
    sandbox.rust("brute.rs", &format!("// slow\n{ECHO}"));
    sandbox.judge("stress a.rs --shape n:1..1e9 --runs 60").expect(2, &["the same code"]);
}

#[test]
fn a_few_inputs_are_enough_only_if_they_were_counted_or_are_all_there_are() {
    let sandbox = with_both(&format!("thread::sleep(Duration::from_millis(60)); {ECHO}"));
    let ran = sandbox
        .judge("stress a.rs --shape n:1..1e9 --for 400ms -j 1 --json")
        .expect(2, &["too few"]);
    assert_eq!([ran.field("verdict"), ran.field("too_few")], [["RAN"], ["true"]]);
    sandbox.judge("stress a.rs --shape n:1..1e9 --runs 2").expect(0, &["AC"]);
    sandbox.judge("stress a.rs --shape n:1..3").expect(0, &["AC"]);
}

#[test]
fn the_inputs_of_the_templates_problem_earn_no_ac() {
    let sandbox = Sandbox::new();
    sandbox.judge("new p").expect(0, &[]);
    sandbox.rust("problems/p/main.rs", ECHO);
    sandbox.rust("problems/p/brute.rs", &format!("black_box(0); {ECHO}"));
    sandbox.judge("stress p").expect(2, &["shape.txt: it is still the template's"]);
}

#[test]
fn list_says_passing_only_where_outputs_were_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("problems/p/main.rs", "// Compare: any\nfn main() {}");
    sandbox.case("judge-data/p/sample/1", "1\n", "2\n");
    sandbox.judge("test p").expect(0, &[]);
    assert_eq!(sandbox.judge("list --json").field("status"), ["ran"]);
}

#[test]
fn an_edit_in_a_module_of_the_template_starts_a_problem() {
    let sandbox = Sandbox::new();
    sandbox.write("template/main.rs", "mod solve;\nfn main() { solve::solve() }");
    sandbox.write("template/solve.rs", "pub fn solve() {}");
    sandbox.judge("new p").expect(0, &[]);
    assert_eq!(sandbox.judge("list --json").field("status"), ["unstarted"]);
    sandbox.write("problems/p/solve.rs", "pub fn solve() { println!(); }");
    assert_eq!(sandbox.judge("list --json").field("status"), ["untested"]);
}
