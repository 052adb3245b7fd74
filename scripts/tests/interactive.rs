//! Interactive problems.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::support::{Ran, Sandbox};

const GUESSING: &str = r#"
    let (mut input, mut solution) = testkit::interactor();
    let secret: i64 = input.read();
    for _ in 0..11 {
        let guess: i64 = solution.int(1..=1000);
        println!("{}", (secret - guess).signum());
        if guess == secret { return; }
    }
    testkit::wrong("too many guesses");"#;
const FLUSHED: &str = r#"writeln!(out, "{guess}").unwrap(); out.flush().unwrap();"#;
const UNFLUSHED: &str =
    r#"writeln!(out, "{guess}").unwrap(); if guess == 500 { out.flush().unwrap(); }"#;
const CLOSE_STDOUT: &str =
    "drop(unsafe { <std::fs::File as std::os::fd::FromRawFd>::from_raw_fd(1) });";

/// Bisects, ending each guess with `say`.
fn guesser(say: &str) -> String {
    format!(
        r#"let (mut low, mut high, mut out) = (1, 1000, BufWriter::new(stdout()));
        loop {{
            let guess = (low + high) / 2;
            {say}
            match stdin().lines().next().unwrap().unwrap().as_str() {{
                "0" => return, "1" => low = guess + 1, _ => high = guess - 1,
            }}
        }}"#
    )
}

fn problem(solution: &str, interactor: &str, cases: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    for case in 0..cases {
        sandbox.write(&format!("problems/guess/tests/{case}.in"), "777\n");
    }
    sandbox.rust("problems/guess/main.rs", solution);
    sandbox.rust("problems/guess/interactor.rs", interactor);
    sandbox
}

/// Only the limit that a test waits for is short, so that a busy machine trips no other.
fn interact(solution: &str, interactor: &str, limits: &str) -> Ran {
    problem(solution, interactor, 1).judge(&format!("test guess {limits}"))
}

/// Each solution and interactor, with their verdict and words from its reason.
fn exchanges() -> Vec<(String, String, &'static str, &'static str)> {
    let guessing =
        |solution: &str, verdict, words| (solution.into(), GUESSING.into(), verdict, words);
    let echo = r#"println!("{}", numbers()[0]);"#;
    let hears_7 = "assert_eq!(numbers(), [7]);";
    let closing = format!(r#"println!("7"); {CLOSE_STDOUT} {hears_7}"#);
    let slow = "for _ in 0..20 { thread::sleep(Duration::from_millis(100)); println!(); }";
    vec![
        guessing(&guesser(FLUSHED), "AC", ""),
        // The solution then crashes on the closed pipe, which is not the cause.
        guessing(&guesser(r#"println!("1");"#), "WA", "too many guesses"),
        guessing(r#"println!("bad"); exit(3);"#, "WA", "has \"bad\""),
        guessing(r#"println!("1"); exit(3);"#, "RE", "exit code 3"),
        guessing("panic!();", "RE", "panicked"),
        guessing("", "WA", "ends before"),
        guessing("loop {}", "TLE", "over the time limit"),
        guessing(&guesser(UNFLUSHED), "TLE", "waiting"),
        (echo.into(), closing.clone(), "AC", ""),
        (closing, echo.into(), "AC", ""),
        ("stdin().lines().count();".into(), slow.into(), "AC", ""),
    ]
}

fn assert_each_verdict(times: usize, jobs: usize) {
    for (solution, interactor, verdict, words) in exchanges() {
        let line = format!("test guess --time 100ms --helper-time 20s --json --jobs {jobs}");
        let ran = problem(&solution, &interactor, times).judge(&line);
        assert_eq!(ran.field("verdict"), vec![verdict; times], "{solution}\n{}", ran.stderr);
        assert!(
            ran.field("message").iter().all(|message| message.contains(words)),
            "{}",
            ran.stdout
        );
    }
}

#[test]
#[ignore = "is slow: twenty builds"]
fn an_objection_outranks_a_crash_unless_the_crash_caused_it() {
    assert_each_verdict(1, 1);
}

#[test]
#[ignore = "needs two minutes of every core"]
fn each_exchange_has_one_verdict_200_times_on_a_busy_machine() {
    struct Stop<'a>(&'a AtomicBool);
    impl Drop for Stop<'_> {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        let _stop = Stop(&done);
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        assert_each_verdict(200, 16);
    });
}

#[test]
fn a_broken_interactor_is_named() {
    interact(&guesser(FLUSHED), "panic!();", "--time 20s")
        .expect(2, &["interactor.rs", "the interactor failed"]);
    interact(&guesser(FLUSHED), "thread::sleep(Duration::MAX);", "--time 20s --helper-time 1s")
        .expect(2, &["did not finish"]);
}

#[test]
#[ignore = "is slow: it waits for the interactor"]
fn the_interactors_thinking_is_not_the_solutions_waiting() {
    let pause = "Duration::from_millis(1500)";
    let spin = format!("let start = Instant::now(); while start.elapsed() < {pause} {{}}");
    for think in [format!("thread::sleep({pause});"), spin] {
        let sandbox = problem(&guesser(FLUSHED), &format!("{think} {GUESSING}"), 1);
        sandbox.judge("test guess --time 50ms --helper-time 60s").expect(0, &["AC"]);
    }
}

#[test]
fn a_missing_flush_gets_a_hint_and_the_exchange() {
    interact(&guesser(UNFLUSHED), GUESSING, "--time 300ms --helper-time 20s")
        .expect(1, &["TLE", "Flush", "solution:   500", "interactor: 1"]);
}

#[test]
#[ignore = "needs python3"]
fn the_caller_cannot_flush_for_a_python_solution() {
    let sandbox = problem("", GUESSING, 1);
    sandbox.write("problems/guess/a.py", "import sys\nprint(777)\nsys.stdin.readline()");
    sandbox
        .judge_with_env("test problems/guess/a.py --time 300ms", &[("PYTHONUNBUFFERED", "1")])
        .expect(1, &["TLE"]);
}
