//! Finding, shrinking and saving failures.

use std::fs;
use std::path::Path;

use crate::support::{ROOT, SEED, SUM, Sandbox, problem_ids, rust_files};

const LIST: &str = r#"let mut rng = testkit::Rng::from_args(); let n = rng.range(1..=60);
    let values: Vec<String> = (0..n).map(|_| rng.range(0..=1000).to_string()).collect();
    println!("{n}\n{}", values.join(" "));"#;

fn twins_bug() -> Sandbox {
    let distinct =
        r#"println!("{}", std::collections::HashSet::<&i64>::from_iter(&numbers()[1..]).len());"#;
    Sandbox::with_programs(LIST, distinct, r#"println!("{}", numbers()[0]);"#)
}

#[test]
fn a_clean_run_reports_its_count() {
    let ran = Sandbox::with_programs(SEED, SUM, SUM)
        .judge("stress a.rs --runs 300 --json")
        .expect(0, &[]);
    assert_eq!(
        ["verdict", "runs", "seed", "saved"].map(|key| ran.field(key).concat()),
        ["AC", "300", "null", "null"]
    );
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_failure_is_shrunk_and_saved_once_where_test_finds_it() {
    let sandbox = twins_bug();
    let saved =
        sandbox.judge("stress a.rs --json --shrink 60s").expect(1, &[]).field("saved").concat();
    assert_eq!(sandbox.read(&saved), "2\n0 0\n");
    assert_eq!(sandbox.read(&saved.replace(".in", ".out")), "1\n");
    sandbox.judge("test a.rs").expect(1, &["expected 1, got 2"]);
    sandbox.judge("stress a.rs --seed 500 --shrink 60s").expect(1, &["Already stored", "| 0 0"]);
    assert_eq!(fs::read_dir(sandbox.path("test")).unwrap().count(), 2);

    sandbox.write(&saved, "1\n7\n");
    let second =
        sandbox.judge("stress a.rs --json --shrink 60s").expect(1, &[]).field("saved").concat();
    assert_eq!([sandbox.read(&saved), sandbox.read(&second)], ["1\n7\n", "2\n0 0\n"]);
}

#[test]
fn a_self_loop_comes_back_as_one_edge_with_the_same_verdict() {
    let graph = r#"let mut rng = testkit::Rng::from_args();
        let n = rng.range(1..=30);
        let m = rng.range(0..=40);
        println!("{n} {m}");
        for _ in 0..m { println!("{} {}", rng.range(1..=n), rng.range(1..=n)); }"#;
    // The graph with no edge is smaller, but it fails in another way.
    let solution = r#"let all = numbers(); assert!(all[..2] != [1, 0]);
        println!("{}", all[2..].chunks(2).any(|edge| edge[0] == edge[1]));"#;
    let sandbox = Sandbox::with_programs(graph, r#"println!("false");"#, solution);
    let ran = sandbox.judge("stress a.rs --json --shrink 60s").expect(1, &["WA"]);
    assert_eq!(sandbox.read(&ran.field("saved")[0]), "1 1\n1 1\n");
}

#[test]
fn the_lowest_seed_wins_whatever_the_jobs() {
    let slow_first = r#"let n = numbers(); if n[0] == 40 { thread::sleep(Duration::from_millis(200)); }
        println!("{}", n[0].min(39) + n[1]);"#;
    let sandbox = Sandbox::with_programs(SEED, SUM, slow_first);
    for jobs in [1, 2, 7] {
        let ran = sandbox.judge(&format!(
            "stress a.rs --seed 11 --runs 99 -j{jobs} --shrink 0 --no-save --json"
        ));
        assert_eq!([ran.number("seed"), ran.number("runs")], [40.0, 30.0]);
    }
    assert!(!sandbox.path("test").exists());
}

#[test]
fn any_other_generator_gives_its_shortest_failure() {
    let sized = r#"let seed: usize = std::env::args().nth(1).unwrap().parse().unwrap();
        println!("{}", "1 ".repeat(50 - seed % 50).trim());"#;
    let sandbox = Sandbox::with_programs(sized, SUM, r#"println!("{}", numbers().len().min(2));"#);
    // With an explicit budget, only the count of further seeds ends the search.
    let ran = sandbox.judge("stress a.rs --json --seed 40 --shrink 600s").expect(1, &[]);
    assert_eq!(sandbox.read(&ran.field("saved")[0]), "1 1 1\n");
}

#[test]
fn every_run_starts_fresh_and_sees_its_arguments() {
    let counting = r#"use std::sync::atomic::*; static RUNS: AtomicI64 = AtomicI64::new(0);
        println!("{}", numbers()[0] + 7 + RUNS.fetch_add(1, Ordering::SeqCst));"#;
    let generator = r#"println!("{}", std::env::args().skip(1).collect::<Vec<_>>().join(" "));"#;
    Sandbox::with_programs(generator, SUM, counting)
        .judge("stress a.rs --runs 200 -- 10 -3")
        .expect(0, &["200 runs"]);
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[ignore = "is slow: builds in four editions"]
fn rust_programs_fork_under_every_edition() {
    let sandbox = Sandbox::with_programs(SEED, SUM, SUM);
    // It leaves a mark if it is its parent's own program.
    let brute = r#"#![forbid(unsafe_code)]
        fn main() {
            let exe = |pid: u32| std::fs::read_link(format!("/proc/{}/exe", pid)).unwrap();
            if exe(std::process::id()) == exe(std::os::unix::process::parent_id()) {
                std::fs::write("MARK", "").unwrap();
            }
            println!("1");
        }"#;
    sandbox.write("brute.rs", brute.replace("MARK", &sandbox.full("forked")));
    sandbox.write("a.rs", "fn main() { println!(\"1\"); }");
    for edition in [2015, 2018, 2021, 2024] {
        let ran =
            sandbox.judge(&format!("stress a.rs --runs 9 --edition {edition}")).expect(0, &[]);
        assert_eq!(ran.stderr, "");
        fs::remove_file(sandbox.path("forked")).unwrap();
    }
}

#[test]
#[ignore = "is slow: a long search"]
fn a_failure_that_comes_at_random_is_a_failure_with_its_rate() {
    let sandbox = Sandbox::with_programs(SEED, SUM, SUM);
    sandbox
        .script("flaky", &format!("read a b; mkdir {:?} || echo $((a + b))", sandbox.path("once")));
    sandbox
        .judge("stress flaky --runs 5 --jobs 1 --no-save")
        .expect(1, &["WA", "| 1 1", "failed 1 of"]);
    let random = "use std::hash::*; let wrong = RandomState::new().hash_one(0) % 100 == 0;";
    sandbox.rust("a.rs", &format!("{random} if wrong {{ return; }} {SUM}"));
    let ran =
        sandbox.judge("stress a.rs --runs 9999 --json").expect(1, &["WA", "runs on this input"]);
    assert_eq!(sandbox.read(&ran.field("saved")[0]), format!("{} 1\n", ran.number("seed")));
}

#[test]
#[ignore = "is slow: five searches"]
fn limits_tolerance_and_checkers_apply() {
    let sandbox = Sandbox::with_programs(SEED, r#"println!("1.0");"#, r#"println!("1.001");"#);
    sandbox.judge("stress a.rs --runs 20 --float 0.01").expect(0, &[]);
    sandbox.rust("check.rs", "testkit::checker().1.read::<f64>();");
    sandbox.judge("stress a.rs --runs 20 --checker check.rs").expect(0, &[]);
    for (body, verdict) in
        [("loop {}", "TLE"), ("panic!()", "a.rs:3"), ("black_box(vec![1u8; 1 << 26]);", "MLE")]
    {
        sandbox.rust("a.rs", body);
        sandbox
            .judge("stress a.rs --time 400ms --memory 32M --shrink 0 --no-save")
            .expect(1, &[verdict]);
    }
}

#[test]
#[ignore = "is slow: it waits for six helpers to fail"]
fn a_broken_helper_is_named_with_its_seed() {
    let on_seven = |read: &str, fault: &str| {
        format!("let n = {read}; if n == 7 {{ {fault} }} println!(\"{{n}}\");")
    };
    for fault in ["panic!()", "loop {}", "thread::sleep(Duration::MAX)"] {
        let generator = on_seven("std::env::args().nth(1).unwrap().parse::<i64>().unwrap()", fault);
        let line = "stress a.rs --helper-time 300ms --runs 99";
        Sandbox::with_programs(&generator, SUM, SUM)
            .judge(line)
            .expect(2, &["gen.rs: the generator", "seed 7"]);
        let brute = on_seven("numbers()[0]", fault);
        Sandbox::with_programs(SEED, &brute, r#"println!("{}", numbers()[0]);"#)
            .judge(line)
            .expect(2, &["brute.rs: the brute", "seed 7"]);
    }
}

#[test]
fn a_bad_generator_is_blamed() {
    let sandbox = Sandbox::with_programs(r#"println!("1 2");"#, SUM, SUM);
    sandbox.judge("stress a.rs --runs 50").expect(0, &["the inputs repeat"]);
    sandbox.judge("stress a.rs --for 1s").expect(2, &["gen.rs: the generator made the same input"]);
    sandbox.rust("validator.rs", "testkit::Strict::stdin().int(5..=9);");
    sandbox.judge("stress a.rs").expect(2, &["gen.rs: the generator", "from 5 to 9", "seed 1"]);
    sandbox.rust("validator.rs", "assert!(numbers()[0] > 4);");
    sandbox.judge("stress a.rs").expect(2, &["gen.rs: the generator", "assertion failed"]);
    sandbox.rust("validator.rs", "black_box(numbers()[7]);");
    sandbox
        .judge("stress a.rs")
        .expect(2, &["validator.rs: the validator failed", "out of bounds"]);
    fs::remove_file(sandbox.path("gen.rs")).unwrap();
    sandbox.judge("stress a.rs").expect(2, &["no gen.rs", "--gen"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn ctrl_c_while_shrinking_keeps_the_best_so_far() {
    let sandbox = twins_bug();
    // It stalls on the first input that starts with 1, which only shrinking reaches here.
    let stall =
        format!("read n; [ $n = 1 ] && echo > {:?} && sleep 600; echo $n", sandbox.path("stalled"));
    sandbox.script("slow", &stall);
    let mut running = sandbox.start("stress slow --time 60s --shrink 600s --jobs 1");
    running.read_until("on seed");
    sandbox.await_file("stalled");
    assert_eq!(running.signal("INT").code(), Some(1));
    running.read_until("Saved as");
    sandbox.judge("test a.rs --data test").expect(1, &["WA"]);
}

#[test]
#[ignore = "needs half a minute, to shrink each one to the end"]
fn every_stored_mistake_is_found_and_shrunk() {
    for id in problem_ids() {
        let sandbox = Sandbox::new();
        // Too many questions take a large board.
        let size = if id == "abc269_e" { " --largest" } else { "" };
        // A shape starts small, so what it finds may be minimal already.
        let must_shrink = Path::new(&format!("{ROOT}/problems/{id}/gen.rs")).exists();
        for mistake in rust_files(&format!("problems/{id}/wrong")) {
            if fs::read_to_string(&mistake).unwrap().contains("Expect: WA") {
                let [found, shrunk] = ["0", "60s"].map(|time| {
                    let flags = format!("--runs 5000 --shrink {time} --data {time} --json{size}");
                    let ran = sandbox.judge(&format!("stress {} {flags}", mistake.display()));
                    let ran = ran.expect(1, &["WA"]);
                    let smallest = ran.field("smallest").concat();
                    let input = if smallest == "null" {
                        sandbox.read(&ran.field("saved")[0])
                    } else {
                        smallest
                    };
                    _ = fs::remove_dir_all(sandbox.path(time));
                    input
                });
                assert!(shrunk.len() <= found.len(), "{mistake:?}:\n{shrunk}");
                assert!(shrunk != found || !must_shrink, "{mistake:?}:\n{shrunk}");
            }
        }
    }
}
