//! What must be the same on every system. CI also runs these on Windows, under Wine.

use std::thread;
use std::time::Duration;

use crate::support::{Ran, Sandbox};

const FOLDER: &str = "my 棋盘";

fn with_fixture(modes: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.rs", include_str!("fixture.rs"));
    for (index, mode) in modes.iter().enumerate() {
        sandbox.case(&format!("tests/{index}"), mode, "3\n");
    }
    sandbox
}

/// Runs `judge` in a folder whose name has a space and Chinese, with its cache and scratch files there too.
fn judge_within(sandbox: &Sandbox, words: &[&str]) -> Ran {
    let mut command = sandbox.command(words);
    command
        .current_dir(sandbox.path(FOLDER))
        .env("JUDGE_CACHE", sandbox.path(FOLDER).join(".cache"));
    command.env("TMP", sandbox.path(FOLDER));
    let ran = Ran::of(&mut command, "");
    assert!(!format!("{}{}", ran.stdout, ran.stderr).contains(r"\\?\"));
    ran
}

#[test]
fn each_verdict_is_given() {
    let modes =
        ["right", "wrong", "indented", "exit", "panic", "abort", "hog", "untouched", "flood"];
    let ran = with_fixture(&modes).judge("test a.rs --time 20s --memory 64M --json");
    assert_eq!(ran.field("verdict").join(" "), "AC WA PE RE RE RE MLE AC OLE");
    ran.expect(1, &["exit code 7", "on purpose", "aborted"]);

    let ran = with_fixture(&["spin", "spin-aside", "sleep"])
        .judge("test a.rs --time 200ms --memory 64M --json");
    assert_eq!(ran.field("verdict").join(" "), "TLE TLE TLE");
    assert!(
        ran.json()[..2].iter().all(|line| line.get("cpu_ms").as_f64().is_some_and(|it| it > 0.0))
    );
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    let sandbox = with_fixture(&["deep"]);
    sandbox.judge("test a.rs --time 20s --memory 64M").expect(0, &[]);
    sandbox.judge("test a.rs --time 20s --memory 16M").expect(1, &[]);
}

#[test]
fn a_programs_children_end_with_it() {
    let sandbox = with_fixture(&[]);
    sandbox.case("tests/1", format!("parent {}", sandbox.full("count")), "3\n");
    let has_ended = || {
        let before = sandbox.read("count");
        thread::sleep(Duration::from_millis(500));
        sandbox.read("count") == before
    };
    sandbox.judge("test a.rs --time 500ms --memory 64M").expect(1, &["TLE"]);
    assert!(has_ended());

    // On Unix the program's own timer ends it, once the harness has been killed.
    let time = if cfg!(windows) { "99s" } else { "1s" };
    std::fs::remove_file(sandbox.path("count")).unwrap();
    let mut running = sandbox.start(&format!("test a.rs --time {time} --memory 64M"));
    sandbox.await_file("count");
    running.child.kill().unwrap();
    assert!((0..20).any(|_| has_ended()));
}

#[test]
fn a_problem_is_solved_in_a_folder_with_a_space_and_chinese() {
    let sandbox = Sandbox::new();
    sandbox.write(&format!("{FOLDER}/in.txt"), "2\r\n1 2\r\n");
    sandbox.write(&format!("{FOLDER}/out.txt"), "3\r\n");
    let judge = |line: &str| judge_within(&sandbox, &Vec::from_iter(line.split(' ')));
    judge("new p --time 20s").expect(0, &["problems/p/main.rs"]);
    judge("add p --input in.txt --answer out.txt").expect(0, &["judge-data/p/sample/1.in"]);
    let main = format!("{FOLDER}/problems/p/main.rs");
    sandbox.write(
        &main,
        sandbox
            .read(&main)
            .replace("sum::<i64>()", "map(|it| it.abs()).sum::<i64>()")
            .replace('\n', "\r\n"),
    );
    let native = |path: &str| path.replace('/', std::path::MAIN_SEPARATOR_STR);
    judge(&native("test problems/p/main.rs --case sample/1 --exact")).expect(0, &["sample/1"]);
    judge("export p -o 答案.rs").expect(0, &["passes 1 case"]);
    let brute = format!("{FOLDER}/problems/p/brute.rs");
    sandbox.write(&brute, sandbox.read(&brute).replace("total", "sum"));
    sandbox.write(&format!("{FOLDER}/problems/p/shape.txt"), "n:1..99\r\na[n]:-9..9\r\n");
    let found = judge("stress p --runs 50 --shrink 60s").expect(1, &["| -1\n"]);
    assert!(found.stdout.contains("--case regress/stress-"));
    judge("test").expect(1, &["1 of 2 passed"]);
    judge("list").expect(0, &["failing"]);
}

#[test]
#[ignore = "needs g++ and Python"]
fn stress_shrinks_a_failure_in_cpp_and_python() {
    let sandbox = Sandbox::new();
    let cpp = "#include <cstdio>\n#include \"../most.h\"
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n < MOST ? n : 0); }";
    let python = "n = int(input())\nprint(n if n < 7 else '零')\n";
    sandbox.write("most.h", "#define MOST 7\n");
    for (name, text) in [("解 答.cpp", cpp), ("解 答.py", python), ("brute.py", "print(input())\n")]
    {
        sandbox.write(&format!("{FOLDER}/{name}"), text);
    }
    for (name, got) in [("解 答.cpp", "expected 7, got 0"), ("解 答.py", "expected 7, got 零")]
    {
        let words = [
            "stress", name, "--shape", "n:1..99", "--runs", "99", "--shrink", "60s", "--time",
            "20s", "--exact",
        ];
        judge_within(&sandbox, &[&words[..], &["--no-save"]].concat()).expect(1, &[got]);
    }
}

#[test]
#[ignore = "needs g++"]
fn a_crash_is_named_and_debug_catches_an_overflow() {
    let sandbox = Sandbox::new();
    let text = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); volatile int *p = 0;
        printf(\"%d\\n\", n == 1 ? *p : n > 1 ? n + n : 7 / n); }";
    sandbox.write("a.cpp", text);
    for (name, input) in [("zero", "0"), ("null", "1"), ("large", "2147483647")] {
        sandbox.case(&format!("tests/{name}"), input, "-2\n");
    }
    sandbox.judge("test a.cpp").expect(1, &["division by zero", "a bad memory access", "1 of 3"]);
    let caught = if cfg!(windows) { "MinGW has no sanitisers" } else { "signed integer overflow" };
    sandbox.judge("test a.cpp --debug --case large").expect(1, &["RE", "overflow", caught]);
}

#[test]
fn an_exchange_is_judged() {
    let sandbox = Sandbox::new();
    sandbox.judge("new p --interactive --time 20s").expect(0, &[]);
    sandbox.write("judge-data/p/sample/1.in", "9 7\n");
    sandbox.judge("run p --case 1").expect(0, &["solution:   ! 7\n", "AC"]);
    let interactor = sandbox.read("problems/p/interactor.rs");
    sandbox.write("problems/p/interactor.rs", interactor.replace("= 30", "= 31"));
    sandbox.write("problems/p/mine.rs", include_str!("fixture.rs"));
    sandbox.judge("test problems/p/mine.rs").expect(1, &["RE", "unreachable"]);
}

#[test]
#[cfg(windows)]
fn a_program_that_windows_fails_to_start_is_started_again() {
    let sandbox = with_fixture(&["never-started"]);
    sandbox.case("tests/1", format!("unstarted {}", sandbox.full("tried")), "3\n");
    let ran = sandbox.judge("test a.rs --time 20s --json").expect(1, &["could not start it"]);
    assert_eq!(ran.field("verdict").join(" "), "RE AC");
    sandbox.judge("run a.rs --case 0").expect(1, &["could not start it"]);
}

#[test]
#[cfg(windows)]
fn the_names_of_devices_are_refused() {
    let sandbox = Sandbox::new();
    for id in ["con", "NUL", "com1"] {
        sandbox.judge(&format!("new {id}")).expect(2, &["for a device"]);
    }
    sandbox.judge("new p --input-file aux.in").expect(2, &["aux.in"]);
    sandbox.judge("new console").expect(0, &[]);
}

#[test]
#[cfg(windows)]
fn a_file_that_is_held_open_for_a_moment_is_still_replaced() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;
    let sandbox = Sandbox::new();
    sandbox.write("a.rs", "fn main() {}\n");
    sandbox.write("b.rs", "");
    let held =
        std::fs::File::options().read(true).share_mode(SHARE_READ).open(sandbox.path("b.rs"));
    let mut running = sandbox.start("export a.rs --no-test -o b.rs");
    running.read_until("compiles");
    thread::sleep(Duration::from_millis(300));
    drop(held.unwrap());
    assert!(running.child.wait().unwrap().success());
    assert_eq!(sandbox.read("b.rs"), sandbox.read("a.rs"));
}
