//! Handing over Rust, and translating it to C.

use std::path::Path;
use std::process::Command;

use crate::support::{ROOT, Ran, SUM, Sandbox, files_below, problem_ids, rust_files};

const COMPILERS: [&str; 5] = [
    "gcc -std=c89 -pedantic-errors -m32 -O0",
    "gcc -std=c89 -pedantic-errors -m32 -O2",
    "g++ -std=c++98 -m32 -O1 -xc++",
    "g++ -std=c++98 -pedantic-errors -O2 -xc++",
    "tcc",
];

/// Exports `source`, and has every compiler's build pass the cases in `data`. `judged` is the flag
/// that says how.
fn assert_exports(sandbox: &Sandbox, source: &Path, data: &str, judged: &str) -> String {
    let terms = format!("--data {data} {judged} --time 20s");
    let text = sandbox
        .export(&format!("{} --to c {terms}", source.display()))
        .expect(0, &["usize has 64 bits"])
        .stdout;
    assert!(text.is_ascii() && text.starts_with("/* Generated from") && !text.contains("??"));
    sandbox.write("out.c", &text);
    for compiler in COMPILERS {
        let words: Vec<&str> =
            compiler.split(' ').chain(["out.c", "-o", "exported", "-lm"]).collect();
        Ran::of(Command::new(words[0]).args(&words[1..]).current_dir(&sandbox.folder), "")
            .expect(0, &[]);
        let ran = sandbox.judge(&format!("test exported {terms}"));
        assert_eq!(ran.code, Some(0), "{source:?} under {compiler}:\n{}", ran.stdout);
    }
    sandbox.build_for_windows("out.c", "gcc -O2");
    if judged.starts_with("--interactor") {
        sandbox.assert_converses_on_windows(&terms);
        return text;
    }
    // A start under Wine is slow, so this takes the smallest, the largest and two between.
    let mut inputs = files_below(&sandbox.folder.join(data), "in");
    inputs.sort_by_key(|(_, input)| std::cmp::Reverse(input.len()));
    let step = (inputs.len() - 1).div_ceil(3).max(1);
    let smallest = inputs.pop();
    for (_, input) in inputs.into_iter().step_by(step).chain(smallest) {
        let line = format!("run {} --time 20s", source.display());
        let native = sandbox.judge_with_stdin(&line, &input).expect(0, &[]).stdout;
        assert!(sandbox.output_on_windows(&input) == native, "{source:?} on Windows:\n{input:.99}");
    }
    text
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn rust_goes_out_as_it_is_and_replaces_nothing() {
    let sandbox = Sandbox::with_case();
    sandbox.rust("a.rs", SUM);
    sandbox.judge("export a.rs -o copy.rs").expect(0, &["in copy.rs"]);
    assert_eq!(sandbox.read("copy.rs"), sandbox.read("a.rs"));
    sandbox.judge("export a.rs -o tests/1.in").expect(2, &["tests/1.in: it exists"]);

    sandbox.judge("export a.rs -o ./a.rs --force").expect(2, &["the solution itself"]);
    sandbox.write("copy.rs", "old");
    sandbox.judge("export a.rs -o copy.rs --force").expect(0, &[]);
    assert_eq!(sandbox.read("copy.rs"), sandbox.read("a.rs"));

    sandbox.script("bin/pbcopy", &format!("cat > {:?}", sandbox.path("clipboard")));
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    let ran = Ran::of(sandbox.command(&["export", "a.rs", "--copy"]).env("PATH", path), "");
    assert_eq!(ran.expect(0, &["clipboard"]).stdout, "");
    assert_eq!(sandbox.read("clipboard"), sandbox.read("a.rs"));
}

#[test]
fn the_sites_edition_and_size_limit_hold_even_without_tests() {
    let sandbox = Sandbox::new();
    let source = "//! Source: https://cses.fi/problemset/task/1\nfn main() { u32::try_from(1u64).unwrap(); }\n";
    sandbox.write("a.rs", source);
    sandbox.judge("export a.rs").expect(2, &["no cases", "--no-test"]);
    sandbox.judge("export a.rs --no-test").expect(0, &["choose Rust (edition 2021)"]);
    let refused = ["CE", "try_from", "Nothing was exported"];
    sandbox.judge("export a.rs --no-test --edition 2018").expect(1, &refused);
    sandbox.write("a.rs", format!("{source}//{}\n", "x".repeat(128 << 10)));
    sandbox.judge("export a.rs --no-test").expect(1, &["CSES accepts 131072"]);
}

#[test]
fn a_shape_that_is_malformed_or_rejects_the_sample_stops_the_export() {
    let sandbox = Sandbox::with_case();
    sandbox.rust("a.rs", SUM);
    for flags in ["--to c", "--to c --no-test", "--to rust"] {
        for (shape, cause) in [("n:1..", "--shape"), ("n:1..9", "rejects tests/1.in")] {
            sandbox.judge(&format!("export a.rs {flags} -o b --shape {shape}")).expect(2, &[cause]);
            assert!(!sandbox.path("b").exists());
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn windows_gets_other_alphabets_as_utf16() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", "int main(void) {} // 棋\n");
    sandbox.script("bin/clip.exe", &format!("cat > {:?}", sandbox.path("clipboard")));
    for tool in ["pbcopy", "wl-copy", "xclip", "xsel"] {
        sandbox.script(&format!("bin/{tool}"), "exit 1");
    }
    sandbox.judge_after("PATH=$PWD/bin:$PATH", "export a.c --no-test --copy").expect(0, &[]);
    let copied = std::fs::read(sandbox.path("clipboard")).unwrap();
    assert!(copied.starts_with(b"\xff\xfei\0") && copied.ends_with(b"\xcb\x68\n\0"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_missing_target_gets_the_rustup_command() {
    let sandbox = Sandbox::new();
    sandbox.copy_problem("poj1321");
    sandbox.script("rustc", r#"[ "$1" = --print ] && exec echo /nowhere; exec rustc "$@""#);
    sandbox.judge("export poj1321 --rustc ./rustc").expect(2, &["rustup component add rust-src"]);
}

#[test]
#[ignore = "needs JUDGE_WASM_RUSTC, 32-bit gcc and g++, tcc, MinGW and Wine"]
fn every_solution_exports() {
    for id in problem_ids() {
        let sandbox = Sandbox::new();
        let data = format!("{ROOT}/judge-data/{id}");
        let folder = format!("{ROOT}/problems/{id}");
        let helper = ["checker", "interactor"]
            .into_iter()
            .find(|it| Path::new(&format!("{folder}/{it}.rs")).exists());
        let judged = helper.map_or("--exact".into(), |it| format!("--{it} {folder}/{it}.rs"));
        let text = assert_exports(&sandbox, &Path::new(&folder).join("main.rs"), &data, &judged);
        assert!(text.len() <= 40_000, "{id} takes {}", text.len());
        for alternative in rust_files(&format!("problems/{id}/alt")) {
            // The export itself runs the C on every case. Other compilers have had the same std.
            let terms = format!("--data {data} {judged} --time 20s");
            sandbox.export(&format!("{} --to c {terms}", alternative.display())).expect(0, &[]);
        }
    }
}

#[test]
#[ignore = "needs JUDGE_WASM_RUSTC, 32-bit gcc and g++, tcc, MinGW and Wine"]
fn varied_programs_print_what_they_print_natively() {
    let programs = rust_files("scripts/tests/programs");
    assert!(programs.len() >= 8);
    for program in programs {
        let sandbox = Sandbox::new();
        for seed in 1..=2 {
            let input = format!("{seed}\n3 -1.5 x\n棋 盘\n\n9 8 7\n6e-3 5\nlast\n");
            let native = sandbox
                .judge_with_stdin(&format!("run {}", program.display()), &input)
                .expect(0, &[]);
            sandbox.case(&format!("tests/{seed}"), input, native.stdout);
        }
        assert_exports(&sandbox, &program, "tests", "--exact");
    }
}

#[test]
#[ignore = "needs JUDGE_WASM_RUSTC and 32-bit gcc"]
fn every_edition_exports_and_failures_exit_non_zero() {
    let sandbox = Sandbox::new();
    sandbox.case("tests/1", "0\n", "1\n");
    let source = "//! Source: http://poj.org/problem?id=1\nfn main() { let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap(); eprintln!(\"x\");
        match line.trim().parse().unwrap() { 9 => std::process::exit(9), i => println!(\"{}\", [1][i as usize]) } }";
    sandbox.write("a.rs", source);
    for edition in ["2015", "2018", "2021", "2024"] {
        sandbox
            .export(&format!("a.rs --edition {edition} -o a.c"))
            .expect(0, &["On POJ, choose GCC"]);
    }
    for (input, ending) in [("9", "exit code 9"), ("1", "exit code 101"), ("x", "exit code 101")] {
        sandbox.judge_with_stdin("run a.c", input).expect(1, &[ending]);
    }
}

#[test]
#[ignore = "needs JUDGE_WASM_RUSTC and 32-bit gcc"]
fn an_interactive_export_flushes_before_it_waits() {
    let sandbox = Sandbox::with_case();
    sandbox.rust(
        "a.rs",
        r#"println!("7"); println!("{}", stdin().lines().next().unwrap().unwrap());"#,
    );
    sandbox.script("talk", r#"read a; echo 1$a; read b; [ "$b" = 17 ]"#);
    sandbox.export("a.rs --to c --interactor talk").expect(0, &[]);
}

#[test]
#[ignore = "needs JUDGE_WASM_RUSTC and 32-bit gcc"]
fn c_that_would_fail_is_never_handed_over() {
    let sorts: String =
        (1..20).map(|n| format!("black_box(vec![[1u16; {n}]; 99]).sort();")).collect();
    let foreign = r#"#[link(wasm_import_module = "env")] extern "C" { fn getpid() -> i32; } unsafe { getpid(); }"#;
    let refusals = [
        (format!("black_box(vec![0u8; 1 << 29]); {SUM}"), 1, "heap must fit"),
        (format!("{sorts} {SUM}"), 1, "sorting"),
        (format!("{foreign} {SUM}"), 2, "env.getpid"),
    ];
    for (body, code, cause) in refusals {
        let sandbox = Sandbox::with_case();
        sandbox.rust("a.rs", &body);
        sandbox.export("a.rs --to c -o a.c").expect(code, &[cause]);
        assert!(!sandbox.path("a.c").exists());
    }
}
