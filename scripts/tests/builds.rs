//! A build is never older than anything that it read, and its failure is blamed on the right party.

use std::fs;

use crate::support::{Ran, SUM, Sandbox};

/// `a.rs` prints the constant in `elsewhere/m m.rs`.
fn with_module() -> Sandbox {
    let sandbox = Sandbox::with_case();
    let module = sandbox.full("elsewhere/m m.rs");
    sandbox
        .write("a.rs", format!("#[path={module:?}] mod m; fn main() {{ print!(\"{{}}\", m::N) }}"));
    set_constant(&sandbox, "3");
    sandbox
}

fn set_constant(sandbox: &Sandbox, value: &str) {
    sandbox.write("elsewhere/m m.rs", format!("pub const N: u8 = {value};"));
}

#[test]
fn a_changed_module_or_variable_is_a_new_build() {
    let sandbox = with_module();
    for (value, code) in [("3", 0), ("4", 1), ("3", 0)] {
        set_constant(&sandbox, value);
        sandbox.judge("test a.rs").expect(code, &[]);
    }
    sandbox.judge("export a.rs").expect(0, &["pub const N: u8 = 3;"]);
    let named = format!("concat!({:?}, \"\")", sandbox.full("tests/1.out"));
    sandbox.rust("c.rs", &format!("print!(include_str!({named}));"));
    sandbox.judge("export c.rs").expect(2, &["1.out, which a judge will not have"]);
    sandbox.write("b.rs", r#"fn main() { print!("{}", option_env!("ANSWER").unwrap_or("0")) }"#);
    sandbox.judge_with_env("test b.rs", &[("ANSWER", "3")]).expect(0, &[]);
    sandbox.judge_with_env("test b.rs", &[("ANSWER", "4")]).expect(1, &["got 4"]);
    sandbox.judge("test b.rs").expect(1, &["got 0"]);
}

#[test]
fn a_changed_or_hidden_header_is_a_new_build() {
    let sandbox = Sandbox::with_case();
    sandbox.write("a.c", "#include <stdio.h>\n#include <n.h>\nint main(void) { puts(N); }");
    let test = |folders: &[&str]| {
        let path = std::env::join_paths(folders.iter().map(|it| sandbox.full(it))).unwrap();
        sandbox.judge_with_env("test a.c", &[("C_INCLUDE_PATH", path.to_str().unwrap())])
    };
    let define = |file: &str, value: u8| sandbox.write(file, format!("#define N \"{value}\""));
    define("late/n.h", 3);
    define("other/n.h", 5);
    test(&["early", "late"]).expect(0, &[]);
    test(&["other"]).expect(1, &["got 5"]);
    define("late/n.h", 4);
    test(&["early", "late"]).expect(1, &["got 4"]);
    define("early/n.h", 6);
    test(&["early", "late"]).expect(1, &["got 6"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn an_unchanged_build_is_reused_and_one_edited_meanwhile_is_not() {
    let sandbox = with_module();
    let log = sandbox.full("log");
    let module = sandbox.full("elsewhere/m m.rs");
    let once = format!("mkdir {log}.once && echo 'pub const N: u8 = 4;' > '{module}'");
    let body =
        format!("rustc \"$@\" || exit; [ $1 = --version ] && exit; echo >> {log}; {once}; :");
    sandbox.script("editing-rustc", &body);
    sandbox.judge("test a.rs -j1 --rustc ./editing-rustc").expect(0, &[]);
    for _ in 0..3 {
        sandbox.judge("test a.rs -j1 --rustc ./editing-rustc").expect(1, &["got 4"]);
    }
    assert!(sandbox.read("log").len() <= 3, "it was built every time");
}

#[test]
fn watch_follows_what_the_build_read_and_outlives_the_cache() {
    let sandbox = with_module();
    let mut command = sandbox.command(&["test", "a.rs", "--watch"]);
    command.env("JUDGE_CACHE", sandbox.path("cache"));
    let running = Sandbox::start_command(command);
    running.read_until("1 of 1 passed");
    set_constant(&sandbox, "oops");
    running.read_until("does not compile");
    _ = fs::remove_dir_all(sandbox.path("cache"));
    set_constant(&sandbox, "4");
    running.read_until("got 4");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_damaged_entry_is_rebuilt() {
    let sandbox = Sandbox::with_case();
    sandbox.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }");
    for damage in
        [":", "-delete", "-name program -delete", "-name program -exec truncate -s 99 {} +"]
    {
        let damage = format!("export JUDGE_CACHE=$PWD/cache; find cache -type f {damage} 2>&-");
        sandbox.judge_after(&damage, "test a.c").expect(0, &["AC"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_text_that_is_exported_is_the_text_that_was_judged() {
    let sandbox = Sandbox::with_case();
    sandbox.rust("right.rs", SUM);
    sandbox.rust("a.rs", "println!(\"4\");");
    // The checker's compiler stands for an editor that saves meanwhile.
    sandbox.write(
        "check.c",
        "#include <stdio.h>\nint main(int n, char **a) { return getc(fopen(a[2], \"r\")) != '3'; }",
    );
    let right = sandbox.full("right.rs");
    let solution = sandbox.full("a.rs");
    sandbox.script("bin/gcc", &format!("cp {right} {solution}; PATH=${{PATH#*:}} exec gcc \"$@\""));
    let ran = sandbox.judge_after("PATH=$PWD/bin:$PATH", "export a.rs --checker check.c");
    assert_eq!(sandbox.read("a.rs"), sandbox.read("right.rs"));
    assert_eq!(ran.expect(1, &["WA", "Nothing was exported"]).stdout, "");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_full_disk_is_no_compile_error() {
    let sandbox = Sandbox::with_case();
    sandbox.rust("a.rs", &format!("{SUM} // Never built before: {:?}", sandbox.folder));
    let ran = sandbox.judge_after("ulimit -f 100", "test a.rs").expect(2, &["error: "]);
    assert!(!ran.stdout.contains("CE"));
    let full = "[ $1 = --version ] || { echo 'error: No space left on device' >&2; exit 1; }";
    sandbox.script("rustc", full);
    sandbox.judge("test a.rs --rustc ./rustc").expect(2, &["rustc: it could not", "No space left"]);
    sandbox.rust("a.rs", "let _: u8 = \"No space left on device\";");
    sandbox.judge("test a.rs").expect(1, &["CE"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_callers_variables_reach_no_solution() {
    let sandbox = Sandbox::with_case();
    sandbox.script("a", "echo ${LOCAL:-3}");
    sandbox.script("gen", "echo $1 $LOCAL");
    let run =
        |line: &str| -> Ran { sandbox.judge_with_env(line, &[("LOCAL", "7")]).expect(0, &[]) };
    run("test a");
    assert_eq!([run("run a").stdout, run("run gen -- 1").stdout], ["3\n", "1 7\n"]);
}

#[test]
#[ignore = "needs g++"]
fn the_standard_header_is_precompiled_only_where_it_means_the_same() {
    let sandbox = Sandbox::with_case();
    let log = sandbox.full("log");
    sandbox
        .script("bin/g++", &format!("PATH=${{PATH#*:}} g++ \"$@\" || exit; echo \"$@\" >> {log}"));
    let test = |opening: &str, value: &str| {
        sandbox.write(
            "a.cpp",
            format!(
                "{opening}\n#include <bits/stdc++.h>\nint main() {{ {value}; std::cout << 3; }}"
            ),
        );
        sandbox.write("log", "");
        let ran =
            sandbox.judge_after("export PATH=$PWD/bin:$PATH JUDGE_CACHE=$PWD/cache", "test a.cpp");
        let log = sandbox.read("log");
        let mut usual = log.lines().filter(|line| !line.contains("-fsanitize"));
        (ran.code, usual.any(|line| line.contains("-include")))
    };
    assert_eq!(test("", "0"), (Some(0), false));
    // It is made in the background, and edits do not wait for it.
    assert!((1..100).any(|n| test("/* A */ // comment", &n.to_string()) == (Some(0), true)));
    let overrun = "std::vector<int> v(9); v.end() + 1";
    assert_eq!(test("", overrun), (Some(0), true));
    assert_eq!(test("#define _GLIBCXX_DEBUG", overrun), (Some(1), false));
    sandbox.write("own.h", "#pragma once\n#include <bits/stdc++.h>\nint own;\n");
    assert_eq!(test("#include \"own.h\"", "own = 1"), (Some(0), true));
    // A pragma gets a header of its own.
    let pragma = "#pragma GCC optimize(\"O3\")";
    assert_eq!(test(pragma, "0"), (Some(0), false));
    assert!((1..100).any(|n| test(pragma, &n.to_string()) == (Some(0), true)));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn old_precompiled_headers_go_when_they_take_too_much_room() {
    let sandbox = Sandbox::with_case();
    for name in ["a", "b", "c"] {
        let path = format!("cache/builds/{name}/standard.h.gch");
        sandbox.write(&path, "");
        fs::File::create(sandbox.path(&path)).unwrap().set_len(200 << 20).unwrap();
    }
    sandbox.rust("a.rs", SUM);
    sandbox
        .judge_after(
            "export JUDGE_CACHE=$PWD/cache; touch -t 202001010000 cache/builds/b",
            "test a.rs",
        )
        .expect(0, &[]);
    assert_eq!(
        ["a", "b", "c"].map(|it| sandbox.path("cache/builds").join(it).exists()),
        [true, false, true]
    );
}
