//! Cases, sources and headers as people have them.

use std::{fs, thread};

use crate::support::{SUM, Sandbox};

fn summing() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.rust("a.rs", SUM);
    sandbox
}

#[test]
fn every_way_of_saving_gives_the_clean_result() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let saves: [Save; 4] = [
        &|text| windows(text).into(),
        &|text| windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| text.replace('\n', "\r").into(),
        &|text| text.trim_end().into(),
    ];
    let source = "//! Time limit: 1234 ms\nfn main() {\n\
                  print!(\"{:?}\\n\", std::io::read_to_string(std::io::stdin()).unwrap());\n}\n";
    for save in saves {
        let sandbox = Sandbox::new();
        sandbox.case("tests/1", save("1\n2\n"), save("\"1\\n2\\n\"\n"));
        sandbox.write("a.rs", save(source));
        sandbox.judge("test a.rs --exact").expect(0, &["1234 ms"]);
        sandbox.judge("test a.rs --raw").expect(1, &[]);
        sandbox.judge_with_stdin("run a.rs", save("1\n2\n")).expect(0, &[r#""1\n2\n""#]);
        assert_eq!(fs::read(sandbox.path("tests/1.in")).unwrap(), save("1\n2\n"));
    }
}

#[test]
fn every_layout_is_found_in_natural_order_and_strays_are_not() {
    let sandbox = summing();
    let pairs =
        ["10.in 10.out", "2.in 2.ans", "01 01.a", "B.IN b.OUT", "secret/g/1.in secret/g/1.ans"];
    for (input, answer) in pairs.map(|pair| pair.split_once(' ').unwrap()) {
        sandbox.write(&format!("test/{input}"), "1 2\n");
        sandbox.write(&format!("test/{answer}"), "3\n");
    }
    for stray in [".DS_Store", "._2.in", ".2.in.swp", "2.in~", "Thumbs.db", "README", "a.out"] {
        sandbox.write(&format!("test/{stray}"), "junk");
    }
    std::os::unix::fs::symlink("..", sandbox.path("test/secret/loop")).unwrap();
    let names = sandbox.judge("test a.rs --json").expect(0, &[]).field("case");
    assert_eq!(names, ["01", "2", "10", "B", "secret/g/1"]);
    assert_eq!(
        sandbox.judge("test a.rs --json --case secret --case 2").field("case"),
        ["2", "secret/g/1"]
    );
    sandbox.judge("test a.rs --case secret/g/2").expect(2, &["Did you mean secret/g/1?"]);
}

#[test]
fn half_a_case_or_none_is_never_a_pass() {
    for (lone, cause) in
        [("2.in", "no answer"), ("2.out", "no input"), ("02", "no answer"), ("1.ans", "differ")]
    {
        let sandbox = summing();
        sandbox.case("tests/1", "1 2\n", "3\n");
        sandbox.write(&format!("tests/{lone}"), "4\n");
        sandbox.judge("test a.rs").expect(2, &[lone, cause]);
    }
    let sandbox = summing();
    fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.judge("test a.rs --data empty").expect(2, &["empty", "no cases"]);
    sandbox.case("broken/1", b"\xff\xfe1\x002", "3\n");
    sandbox.judge("test a.rs --data broken").expect(2, &["broken/1.in", "UTF-16"]);
    sandbox.write("endless/1.out", "3\n");
    std::os::unix::fs::symlink("/dev/zero", sandbox.path("endless/1.in")).unwrap();
    sandbox.judge("test a.rs --data endless").expect(2, &["endless/1.in", "not a regular file"]);
}

#[test]
fn awkward_paths_work_everywhere() {
    for (folder, file) in [("it's mine", "a.b.rs"), ("棋盘", "main.rs"), ("$(touch x);", "-o.rs")]
    {
        let sandbox = Sandbox::new();
        let [solution, checker, data] =
            [file, "my checker.rs", "da ta"].map(|it| format!("{folder}/{it}"));
        sandbox.rust(&solution, SUM);
        sandbox.rust(&checker, "let (_, mut output, _) = testkit::checker(); output.int(3..=3);");
        sandbox.case(&format!("{data}/one case"), "1 2\n", "\n");
        sandbox
            .judge_words(&["test", &solution, "--data", &data, "--checker", &checker])
            .expect(0, &[]);
        sandbox
            .judge_words(&["test", &solution, "--data", &data])
            .expect(1, &["--case 'one case'"]);
    }
}

#[test]
fn two_runs_at_once_are_both_right() {
    let sandbox = Sandbox::with_case();
    sandbox.rust("a.rs", &format!("{SUM} // Never built before: {:?}", sandbox.folder));
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| sandbox.judge_with_stdin("test a.rs", "").expect(0, &["1 of 1"]));
        }
    });
}

#[test]
fn the_header_sets_the_rules_and_flags_override_it() {
    let sandbox = Sandbox::new();
    sandbox.case("tests/1", "\n", "0.5\n");
    let write =
        |header: &str| sandbox.write("a.rs", format!("{header}\nfn main() {{ print!(\"0.51\") }}"));
    write("");
    sandbox.judge("test a.rs").expect(1, &["2000 ms, 256 MB"]);
    write("//! TIME LIMIT: 1.5 s\n//! memory limit: 10000K\n//! Tolerance: 0.1");
    sandbox.judge("test a.rs").expect(0, &["1500 ms, 10000 KB"]);
    sandbox
        .judge("test a.rs --exact --time=3s")
        .expect(1, &["3000 ms", "--exact --time 3s --case 1"]);
    write("//! x\n//! Time limit: 1000");
    sandbox.judge("test a.rs").expect(2, &["a.rs: line 2", "1000 ms"]);
}

#[test]
fn paired_folders_hold_cases() {
    let sandbox = summing();
    for (input, answer) in
        [("in/a.txt", "out/a.txt"), ("in/b", "out/b"), ("g/input/1.in", "g/output/1.out")]
    {
        sandbox.write(&format!("tests/{input}"), "1 2\n");
        sandbox.write(&format!("tests/{answer}"), "3\n");
    }
    assert_eq!(sandbox.judge("test a.rs --json").expect(0, &[]).field("case"), ["a", "b", "g/1"]);
    sandbox.write("tests/in/c.txt", "1 2\n");
    sandbox.judge("test a.rs").expect(2, &["c.txt", "no answer"]);
}

#[test]
fn named_files_carry_the_case_in_every_command() {
    let sandbox = Sandbox::with_case();
    let files = "--input-file k.in --output-file k.out";
    sandbox.case("tests/2", "0 0\n", "0\n");
    sandbox.script("a", "read a b < k.in; echo spoilt > k.in; echo noise; echo $((a + b)) > k.out");
    sandbox.script("brute", "read a b; echo $((a + b))");
    sandbox.script("gen", "echo $1 1");
    for command in ["test a", "stress a --runs 9", "bench a --runs 1", "check a"] {
        sandbox.judge(&format!("{command} {files}")).expect(0, &[]);
    }
    assert_eq!(sandbox.judge_with_stdin(&format!("run a {files}"), "4 5").stdout, "noise\n9\n");
    assert_eq!(sandbox.read("tests/1.in"), "1 2\n");

    // A judge gives no stdin and reads no stdout, and the last case's file is gone.
    sandbox.judge(&format!("test brute --case 1 {files}")).expect(1, &["WA", "it wrote no k.out"]);
    sandbox.case("tests/2", "2 1\n", "3\n");
    sandbox.script("once", "read a b < k.in; [ $a = 2 ] || echo 3 > k.out");
    assert_eq!(
        sandbox.judge(&format!("test once -j1 --json {files}")).field("verdict"),
        ["AC", "WA"]
    );
    sandbox.script("pipe", "mkfifo k.out");
    sandbox.judge(&format!("test pipe {files}")).expect(1, &["it wrote no k.out"]);
}

#[test]
fn a_program_that_opens_files_is_told_of_the_header() {
    let sandbox = Sandbox::with_case();
    let opens = r#"freopen("kite.in", "r", stdin); freopen("kite.out", "w", stdout);"#;
    let program =
        |opens: &str| format!("#include <stdio.h>\nint main(void) {{\n{opens}\nputs(\"4\"); }}");
    sandbox.write("a.c", program(opens));
    sandbox.judge("test a.c").expect(1, &["`Input file: kite.in` and `Output file: kite.out`"]);
    sandbox.write("a.c", program(&format!("#ifndef ONLINE_JUDGE\n{opens}\n#endif")));
    assert!(!sandbox.judge("test a.c").expect(1, &["WA"]).stdout.contains("hint"));
    sandbox.rust("a.rs", r#"std::fs::read("input.txt").unwrap();"#);
    sandbox.judge("run a.rs").expect(1, &["RE", "put `Input file: input.txt` in"]);
}

#[test]
fn a_failure_inside_a_package_names_its_settings_and_their_flags() {
    let packages = [
        ("problem.yaml", "data/secret", "--protocol kattis"),
        ("problem.xml", "tests", "check.cpp"),
    ];
    for (settings, data, flags) in packages {
        let sandbox = Sandbox::new();
        sandbox.script("a", "echo 0.51");
        sandbox.case(&format!("p/{data}/1"), "1\n", "0.5\n");
        sandbox.write(&format!("p/{settings}"), "");
        let named = format!("p/{settings} may allow");
        sandbox.judge(&format!("test a --data p/{data}")).expect(1, &[&named, "--float", flags]);
    }
}
