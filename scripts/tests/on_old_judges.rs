//! An export is right on a 32-bit Windows judge, or it is refused.

use std::process::Command;

use crate::support::{Ran, Sandbox, installed, rust_files};

const SQUARE: &str = "let n = numbers()[0] as usize;\nprintln!(\"{}\", n * n % 1_000_000_007);";

fn with_sample(body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.rust("a.rs", body);
    sandbox.case(
        "tests/1",
        "3\n",
        sandbox.judge_with_stdin("run a.rs", "3\n").expect(0, &[]).stdout,
    );
    sandbox
}

#[test]
#[ignore = "needs JUDGE_WASM_RUSTC and 32-bit gcc"]
fn usize_has_64_bits_or_there_is_no_c() {
    let sandbox = with_sample(SQUARE);
    sandbox.export("a.rs --to c -o a.c").expect(0, &[]);
    assert_eq!(sandbox.judge_with_stdin("run a.c", "100000\n").stdout, "999999937\n");

    // This compiler has the 32-bit target, and no source of std. It is asked to build nothing.
    let rustc = installed("JUDGE_WASM_RUSTC");
    let body = format!(
        r#"[ "$2" = sysroot ] && exec echo /nowhere; [ $1 = -O ] && exit 9; exec {rustc} "$@""#
    );
    sandbox.script("bare", &body);
    let ran = sandbox.judge("export a.rs --to c --rustc ./bare");
    assert_eq!(ran.expect(2, &["rustup component add rust-src"]).stdout, "");

    let table =
        "let all = black_box(vec![1usize; 5 << 20]); println!(\"{}\", all[numbers()[0] as usize]);";
    with_sample(table).export("a.rs --to c --memory 42M").expect(1, &["Nothing was exported"]);
}

#[test]
#[ignore = "needs JUDGE_WASM_RUSTC, MinGW and Wine"]
fn recursion_that_no_case_reached_works_on_windows() {
    let deep = "fn f(n: i64) -> i64 { let a = black_box([n; 8]); if n == 0 { 0 } else { f(n - 1) + black_box(a)[3] } }
        let work = || println!(\"{}\", f(numbers()[0]) + black_box(vec![0i64; 5 << 20]).iter().sum::<i64>());";
    for start in [
        "work();",
        "thread::Builder::new().stack_size(1 << 28).spawn(work).unwrap().join().unwrap();",
    ] {
        let sandbox = with_sample(&format!("{deep} {start}"));
        sandbox.export("a.rs --to c --memory 64M -o a.c").expect(0, &[]);
        for compiler in ["gcc -O0", "gcc -O2 -std=c89", "g++ -O2 -xc++"] {
            sandbox.build_for_windows("a.c", compiler);
            assert_eq!(sandbox.output_on_windows("200000\n"), "20000100000\n", "{compiler}");
        }
    }
}

#[test]
#[ignore = "needs JUDGE_WASM_RUSTC and 32-bit gcc"]
fn geometry_leaves_room() {
    let body = "let text = read_to_string(stdin()).unwrap();
        let mut all: Vec<f64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        all.sort_by(|a, b| a.partial_cmp(b).unwrap());
        for x in &all { println!(\"{:.6} {:.6}\", x, x.sin() + x.cos() + (x / 4.0).acos() + x.atan2(2.0)); }";
    let text = with_sample(body).export("a.rs --to c").expect(0, &[]).stdout;
    assert!(text.len() + text.lines().count() <= 65_536 - 15 * 1024, "{}", text.len());
}

#[test]
#[ignore = "needs JUDGE_WASM_RUSTC, MinGW and Wine"]
fn every_solution_of_the_corpus_is_exported_from_its_sample_and_is_right() {
    let corpus = rust_files("scripts/tests/corpus");
    assert!(corpus.len() >= 24);
    for source in corpus {
        let sandbox = Sandbox::of_corpus(&source);
        let ran = sandbox.export("p --to c --time 9s -o p.c").expect(0, &["usize has 64 bits"]);
        assert!(!ran.stderr.contains("warning"), "{source:?}: {}", ran.stderr);
        sandbox.build_for_windows("p.c", "gcc -O2");
        let output = sandbox.output_on_windows(&sandbox.read("heavy/1.in"));
        assert!(output == sandbox.read("heavy/1.out"), "{source:?}");
    }
}

#[test]
#[ignore = "needs JUDGE_WASM_RUSTC and 32-bit gcc"]
fn a_block_of_more_than_4_gb_is_never_taken_for_a_small_one() {
    let huge = "let mut all: Vec<u8> = Vec::new(); drop(black_box(vec![0u8; 256]));
        let size = if numbers()[0] == 3 { 1 } else { 1 << 40 }; all.reserve_exact(black_box(size)); println!(\"{}\", black_box(all).len());";
    let sandbox = with_sample(huge);
    sandbox.export("a.rs --to c -o a.c").expect(0, &[]);
    sandbox.judge_with_stdin("run a.c", "4\n").expect(1, &["out of memory"]);
}

#[test]
#[ignore = "needs JUDGE_WASM_RUSTC, and 32-bit gcc and g++"]
fn a_threads_large_stack_is_there_on_a_linux_judge_that_gives_8_mb() {
    let deep = "fn f(n: i64) -> i64 { if n == 0 { 0 } else { black_box(f(black_box(n - 1))) + n } }
        let work = || println!(\"{}\", f(numbers()[0]));
        thread::Builder::new().stack_size(200 << 20).spawn(work).unwrap().join().unwrap();";
    let sandbox = with_sample(deep);
    sandbox.export("a.rs --to c -o a.c").expect(0, &["asks for a stack"]);
    for compiler in ["gcc -O2 -std=c89 -m32", "gcc -O0", "g++ -O2 -xc++"] {
        let line = format!("{compiler} a.c -o a -lm && ulimit -s 8192 && ./a");
        let ran = Ran::of(
            Command::new("sh").args(["-c", &line]).current_dir(&sandbox.folder),
            "1000000\n",
        );
        assert_eq!(ran.expect(0, &[]).stdout, "500000500000\n", "{compiler}");
    }
}
