//! Odd but legal programs get one verdict from `test`, `run` and `stress`.

use crate::support::{SEED, SUM, Sandbox, installed};

/// Each is a verdict, then the whole of a program that should print 3 for `1 2`.
const PROGRAMS: &str = r#"
AC thread_local!(static O: RefCell<BufWriter<Stdout>> = RefCell::new(BufWriter::new(stdout()))); fn main() { O.with(|o| write!(o.borrow_mut(), "3")).unwrap() }
WA thread_local!(static O: RefCell<BufWriter<Stdout>> = RefCell::new(BufWriter::new(stdout()))); fn main() { print!("3"); O.with(|o| write!(o.borrow_mut(), "4")).unwrap() }
AC struct D; impl Drop for D { fn drop(&mut self) { print!("3") } } thread_local!(static L: D = D); fn main() { thread::spawn(|| L.with(|_| ())).join().unwrap() }
AC fn main() { thread::Builder::new().stack_size(200 << 20).spawn(|| print!("3")).unwrap().join().unwrap() }
AC fn main() { thread::spawn(|| loop { thread::park() }); print!("3") }
AC fn main() { let (s, r) = sync::mpsc::channel(); thread::scope(|t| for n in [1, 2] { let s = s.clone(); t.spawn(move || s.send(n)); }); print!("{}", r.try_iter().sum::<u8>()) }
AC fn main() { _ = thread::spawn(|| panic!()).join(); print!("3") }
AC fn main() { print!("3"); process::exit(0) }
RE fn main() { print!("3"); process::exit(5) }
AC fn main() { print!("3"); process::exit(256) }
WA fn main() { let mut o = BufWriter::new(stdout()); write!(o, "3").unwrap(); process::exit(0) }
WA fn main() { let mut o = BufWriter::new(stdout()); write!(o, "3").unwrap(); mem::forget(o) }
AC fn main() { thread::spawn(|| { print!("3"); process::exit(0) }); loop { thread::park() } }
AC fn main() -> Result<()> { write!(stdout(), "3") }
RE fn main() -> Result<()> { print!("3"); Err(Error::other("no")) }
RE fn main() -> process::ExitCode { print!("3"); 7.into() }
AC fn main() { _ = panic::catch_unwind(|| panic!()); print!("3") }
RE fn main() { print!("3"); process::abort() }
AC static mut A: [u8; 900 << 20] = [0; 900 << 20]; fn main() { unsafe { A[black_box(9)] += 3; print!("{}", A[black_box(9)]) } }
MLE static mut A: [u8; 90 << 20] = [0; 90 << 20]; fn main() { unsafe { black_box(&mut *&raw mut A).fill(3); print!("{}", A[9]) } }
AC fn main() { let mut a = [3u8; 20 << 20]; print!("{}", black_box(&mut a)[9]) }
RE fn main() { let mut a = [3u8; 80 << 20]; print!("{}", black_box(&mut a)[9]) }
AC fn f(n: u32) -> u32 { if n == 0 { 3 } else { black_box(f(black_box(n - 1))) } } fn main() { print!("{}", f(400_000)) }
RE fn f(n: u64) -> u64 { if n == 0 { 3 } else { black_box(f(black_box(n - 1))) } } fn main() { print!("{}", f(1 << 40)) }
MLE fn main() { black_box(vec![1u8; 1 << 46]); print!("3") }
MLE fn main() { black_box(vec![1u8; 63 << 20]); print!("3") }
AC fn main() { let mut f = unsafe { fs::File::from_raw_fd(0) }; f.seek(SeekFrom::End(-2)).unwrap(); print!("{}", read_to_string(f).unwrap().len() + 1) }
AC fn main() { print!("{}", fs::read("/dev/stdin").unwrap().len() - 1) }
AC fn main() { unsafe { fs::File::from_raw_fd(1) }.write_all(b"3").unwrap() }
AC fn main() { eprint!("noise"); print!("{}", 2 + env::args().count()) }
AC fn main() { print!("{}", 3 + fs::read_dir(".").unwrap().count()); fs::write("litter", "").unwrap() }
AC fn main() { print!("{}", 3 + env::vars().filter(|v| v.0.contains("JUDGE")).count()) }
AC fn main() { print!("{}", thread::available_parallelism().unwrap().get() + 3 - CORES) }
WA fn main() { print!("{}", thread::available_parallelism().unwrap().get() + 2) }
AC fn main() { print!("{}", if thread::current().name() == Some("main") { 3 } else { 4 }) }
WA fn main() { print!("{}", if thread::current().name() == Some("main") { 4 } else { 3 }) }
AC fn main() { process::Command::new("echo").arg("3").status().unwrap(); }
AC fn main() { let (r, mut w) = pipe().unwrap(); drop(r); _ = w.write(b"x"); print!("3") }
AC fn main() { if !black_box(true) { main() } print!("3") }
TLE fn main() { print!("3"); loop {} }
OLE fn main() { loop { _ = stdout().write(&[b'\n'; 9999]); } }
"#;

const PYTHON: &str = r#"
AC import atexit; atexit.register(print, 3)
WA import atexit; atexit.register(print, 4); print(3)
AC import sys; print(3); sys.exit()
RE import sys; print(3); sys.exit(5)
RE import sys; print(3); sys.exit("0")
AC print(3); exit(0)
WA import os; print(3, end=""); os._exit(0)
AC import threading, time; threading.Thread(target=lambda: (time.sleep(0.01), print(3))).start()
WA import threading, time; print(3); threading.Thread(target=lambda: (time.sleep(0.01), print(4))).start()
AC import sys, threading; sys.setrecursionlimit(99999); threading.stack_size(32 << 20); f = lambda n: n and f(n - 1); threading.Thread(target=lambda: print(3 + f(20000))).start()
RE f = lambda n: f(n + 1); f(0)
AC out = open(1, "w"); out.write("3")
AC import io, os, sys, atexit; sys.stdout = io.StringIO(); print(3); atexit.register(lambda: os.write(1, sys.stdout.getvalue().encode()))
AC import sys; print(3); sys.stdout.close()
WA last = type("D", (), {"__del__": lambda self: print(4)})(); print(3)
AC print(sum(map(int, open(0).read().split())))
AC import os, sys; print(len(os.read(0, os.fstat(0).st_size)) - len(sys.argv))
AC import sys; print(3 if __name__ == "__main__" and sys.argv[0] == __file__ and "ctypes" not in globals() else 4)
AC import math; print(getattr(math, "left", 3)); math.left = 4
AC import math; print(4 if hasattr(math, "left") else 3); math.left = 4
AC from collections import *; print(3 + hasattr(Counter, "left")); Counter.left = 4
AC from sys import *; print(2 + len(argv)); argv.append("")
AC import sys; f = lambda n: n and f(n - 1); print(3 + f(500)); sys.setrecursionlimit(99)
AC import builtins; print(3); builtins.print = id
AC import sys; print(2 + len(sys.stdin.read(1)))
AC print(3 + ("left" in dir())); left = 4
RE print(3); assert False
AC import os; print(3 + sum("JUDGE" in name or "PRELOAD" in name for name in os.environ))
AC import pickle; A = type("A", (), {"n": 3}); print(pickle.loads(pickle.dumps(A())).n)
WA exec("def g():\n try: yield\n finally: print(last)"); last = 4; it = g(); next(it); print(3)
MLE big = b"x" * (80 << 20); print(3)
TLE print(3); any(iter(int, 1))
"#;

const CPP: &str = r#"
AC struct S { S() { int a, b; cin >> a >> b; cout << a + b; } } s; int main() {}
WA struct S { ~S() { cout << 4; } } s; int main() { cout << 3; }
AC int main() { atexit([] { puts("3"); }); }
AC int main() { ios::sync_with_stdio(false); cout << 3; exit(0); }
WA int main() { printf("3"); _Exit(0); }
AC int runs; int main() { cout << 3 + runs++; }
AC int main() { thread([] { cout << 3; }).join(); }
RE int main() { cout << 3 << endl; throw 1; }
AC int main(int count, char **) { cout << 2 + count + !!getenv("LD_PRELOAD"); }
AC int main() { return system("echo 3"); }
AC int main() { cout << (rand() == 1804289383 && clock() < CLOCKS_PER_SEC / 5 ? 3 : 4); }
AC int main() { cout << 3 + errno; }
MLE char big[90 << 20]; int main() { memset(big, 3, sizeof big); cout << int(big[rand() % 9]); }
"#;

/// Each is the rest of a class, after the start of its `main`.
const JAVA: &str = r#"
AC System.out.print(3 + runs++); } static int runs;
AC System.out.print(3); System.exit(0); System.out.print(4); }
RE System.out.print(3); System.exit(5); }
WA PrintWriter out = new PrintWriter(System.out); try { out.print(3); System.exit(0); } finally { out.flush(); } }
AC System.out.print(3); System.out.close(); }
WA System.out.write('3'); }
AC new Thread(null, () -> System.out.print(3 + f(900000)), "", 1 << 26).start(); } static int f(int n) { return n == 0 ? 0 : f(n - 1); }
WA System.out.print(3); new Thread(() -> { java.util.concurrent.locks.LockSupport.parkNanos(20000000); System.out.print(4); }).start(); }
AC Thread t = new Thread(() -> { while (true) Thread.yield(); }); t.setDaemon(true); t.start(); System.out.print(3); }
AC new FileOutputStream(FileDescriptor.out).write(47 + new FileInputStream(FileDescriptor.in).readAllBytes().length); }
AC System.out.print(String.format("%.1f", 3.0).replace(".0", "")); Locale.setDefault(Locale.GERMANY); }
AC System.out.print(System.getProperty("left", "3")); System.setProperty("left", "4"); }
AC System.out.print(new File("litter").createNewFile() ? 3 : 4); }
AC Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(3))); }
RE System.out.print(3); throw new IOException(); }
MLE System.out.print(new long[40 << 20].length); }
TLE System.out.print(3); while (true) {} }
"#;

fn assert_one_verdict(chosen: impl Fn(&str) -> bool, search: &str) {
    let cores = std::thread::available_parallelism().unwrap().get();
    let uses = "#![allow(warnings)] use std::{cell::*, env, fs, hint::*, io::*, mem, os::fd::*, panic, process, sync, thread};";
    let opening = format!("{uses}\nconst CORES: usize = {cores};");
    let mut lines: Vec<&str> = PROGRAMS.trim().lines().collect();
    lines.retain(|line| cores > 1 || !line.contains("available_parallelism"));
    assert_alike("a.rs", &opening, lines.into_iter().filter(|it| chosen(it)).collect(), search);
}

fn assert_alike(file: &str, opening: &str, lines: Vec<&str>, search: &str) {
    assert_alike_with(file, [opening, ""], lines, search, None);
}

/// `around` is the text before each program and after it. `tools` is a folder to put first on PATH.
fn assert_alike_with(
    file: &str,
    [opening, closing]: [&str; 2],
    lines: Vec<&str>,
    search: &str,
    tools: Option<&str>,
) {
    assert!(lines.len() >= 5);
    for line in lines {
        let (verdict, program) = line.split_once(' ').unwrap();
        let mut sandbox = Sandbox::with_programs("println!(\"1 2\");", SUM, "");
        sandbox.tools = tools.map(Into::into);
        sandbox.case("tests/1", "1 2\n", "3\n");
        sandbox.write(file, format!("{opening}\n{program}\n{closing}"));
        // Unless time is the point, a busy machine must not decide the verdict.
        let time = if verdict == "TLE" { "300ms" } else { "20s" };
        let memory = if opening.contains("pypy") { "256M" } else { "64M" };
        let limits = format!("{file} --memory {memory} --time {time}");
        let tested = sandbox.judge(&format!("test {limits} --json")).field("verdict");
        let stressed = sandbox
            .judge(&format!("stress {limits} {search} --data none --shrink 0 --no-save --json"));
        let ran = sandbox.judge_with_stdin(&format!("run {limits}"), "1 2\n");
        let by_run = match ran.code {
            Some(0) if ran.stdout.trim() == "3" => "AC",
            Some(0) => "WA",
            _ => ["MLE", "TLE", "OLE", "RE"]
                .into_iter()
                .find(|it| ran.stderr.contains(&format!("  {it} ")))
                .unwrap(),
        };
        // One input earns no AC in a timed search, but it shows that nothing failed.
        let by_stress = stressed.field("verdict").concat().replace("RAN", "AC");
        assert_eq!([&tested.concat(), &by_stress, by_run], [verdict; 3], "{line}");
        // Only these two can tell that they were forked.
        let can_tell = line.contains(".name()") || line.contains("pipe()");
        assert!(can_tell || !stressed.stderr.contains("fast build"), "{line}");
    }
}

#[test]
#[ignore = "is slow: ten builds"]
fn the_oddest_programs_get_one_verdict() {
    let marks = ["WA thread_local", "WA fn main() { print!", "80 << 20", "1 << 46"];
    assert_one_verdict(|line| marks.iter().any(|mark| line.contains(mark)), "--runs 20");
}

#[test]
#[ignore = "needs a minute, to build each program three ways"]
fn every_odd_program_gets_one_verdict() {
    // A search that lasts goes on to the builds with the server linked in.
    assert_one_verdict(|_| true, "--for 1500ms --runs 99999");
}

#[test]
#[ignore = "needs python3 and g++"]
fn odd_programs_in_other_languages_get_one_verdict() {
    assert_alike("a.py", "", PYTHON.trim().lines().collect(), "--runs 40");
    let opening = "#include <bits/stdc++.h>\nusing namespace std;";
    assert_alike("a.cpp", opening, CPP.trim().lines().collect(), "--runs 40");
    // A search that lasts goes on to static builds.
    assert_alike("a.cpp", opening, CPP.trim().lines().collect(), "--for 4s --runs 99999");
}

#[test]
#[ignore = "needs a JDK, and the newest one in JUDGE_NEWEST_JDK"]
fn odd_programs_in_java_get_one_verdict() {
    let opening = "import java.io.*; import java.util.*; class Main { public static void main(String[] a) throws Exception {";
    let lines: Vec<&str> = JAVA.trim().lines().collect();
    assert_alike_with("a.java", [opening, "}"], lines.clone(), "--runs 16 -j1", None);
    let newest = installed("JUDGE_NEWEST_JDK");
    let some = [1, 3, 5, 7, 9].map(|place| lines[place]).into();
    assert_alike_with("a.java", [opening, "}"], some, "--runs 16 -j1", Some(&newest));
}

#[test]
#[ignore = "needs pypy3"]
fn odd_programs_under_pypy_get_one_verdict() {
    // PyPy itself treats these in another way.
    let is_shared = |line: &&str| {
        !["__del__", "finally", "20000", "MLE", "\"0\""].iter().any(|it| line.contains(it))
    };
    let lines = PYTHON.trim().lines().filter(is_shared).collect();
    assert_alike("a.py", "#!/usr/bin/env pypy3", lines, "--runs 16");
}

#[test]
#[ignore = "needs a JDK and pypy3"]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn java_is_hosted_and_pypy_is_forked_with_new_luck() {
    let sandbox = Sandbox::with_programs("println!(\"1 2\");", SUM, "");
    let is_hosted = "Main.class.getClassLoader() != ClassLoader.getSystemClassLoader()";
    let main =
        format!("public static void main(String[] a) {{ System.out.print({is_hosted} ? 4 : 3); }}");
    sandbox.write("a.java", format!("class Main {{ {main} }}"));
    let first =
        "#!/usr/bin/env pypy3\nimport random, sys\nassert sys.implementation.name == 'pypy'";
    sandbox.write(
        "a.py",
        format!("{first}\nprint(3 + ('fork_entry' in open('/proc/self/maps').read()))"),
    );
    for file in ["a.java", "a.py"] {
        sandbox.judge(&format!("stress {file} --runs 3")).expect(0, &["only the ordinary builds"]);
    }
    sandbox.rust("gen.rs", SEED);
    let lucky = "n > 20 and n % 197 > 5 and random.randrange(20) == 0";
    sandbox.write(
        "a.py",
        format!("{first}\nn = sum(map(int, input().split()))\nprint(n + ({lucky}))"),
    );
    sandbox.judge("stress a.py --runs 600 --shrink 0").expect(1, &["WA"]);
}

#[test]
#[ignore = "needs python3"]
fn pypy_is_suggested_only_for_a_large_input() {
    let sandbox = Sandbox::with_case();
    sandbox.write("a.py", "while True: pass");
    assert!(!sandbox.judge("test a.py --time 200ms").expect(1, &["TLE"]).stdout.contains("PyPy"));
    sandbox.case("tests/1", "5000000\n", "3\n");
    sandbox.judge("test a.py --time 200ms").expect(1, &["TLE", "#!/usr/bin/env pypy3"]);
}

#[test]
#[ignore = "needs python3 and g++"]
fn each_forked_run_has_its_own_luck_and_its_own_arguments() {
    let sandbox = Sandbox::with_programs(SEED, SUM, "");
    let sum = "n = sum(map(int, input().split()))";
    // None fails on the first seeds or on every 197th, which the ordinary builds repeat.
    for luck in ["random.randrange(40) == 0", "hash('a') % 40 == 0", "n == 77"] {
        sandbox.write(
            "a.py",
            format!("import random\n{sum}\nprint(n + (n > 20 and n % 197 > 5 and {luck}))"),
        );
        sandbox.judge("stress a.py --runs 1500 --shrink 0 --no-save").expect(1, &["WA"]);
    }
    sandbox.write("g.py", "import sys\nprint(sys.argv[1], len(sys.argv[2]))");
    sandbox.write(
        "g.c",
        "#include <stdio.h>\nint main(int n, char **a) { printf(\"%s %d\", a[1], n - 2); }",
    );
    for generator in ["g.py", "g.c"] {
        let line = format!("stress a.py --gen {generator} --runs 99 --shrink 0 --no-save -- é");
        sandbox.judge(&line).expect(1, &["on seed 76"]);
    }
}

#[test]
#[ignore = "needs python3 and g++"]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn other_languages_do_fork() {
    let sandbox = Sandbox::with_programs("println!(\"1 2\");", SUM, "");
    sandbox.write("a.py", "import sys\nprint(3 + ('_ctypes' in sys.modules and 'fork_entry' in open('/proc/self/maps').read()))");
    sandbox.write("a.c", "#include <stdlib.h>\nint main(void) { return system(\"echo $((3 + !!$(grep -c fork_entry /proc/$PPID/maps)))\"); }");
    for file in ["a.py", "a.c"] {
        sandbox.judge(&format!("stress {file} --runs 20")).expect(0, &["only the ordinary builds"]);
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[ignore = "is slow: a long search"]
fn a_helper_that_differs_when_forked_is_used_as_it_is() {
    let is_forked = r#"std::fs::read_to_string("/proc/self/maps").unwrap().contains("fork_entry")"#;
    let brute = format!("if {is_forked} {{ println!(\"0\"); return; }} {SUM}");
    let sandbox = Sandbox::with_programs(SEED, &brute, SUM);
    sandbox.judge("stress a.rs --runs 30").expect(0, &["30 runs", "only the ordinary builds"]);
    sandbox.rust("a.rs", "println!(\"0\");");
    sandbox.judge("stress a.rs --runs 30 --shrink 0").expect(1, &["expected 2, got 0"]);

    // These show only on later seeds: under the first fast build, and under the second.
    for is_forked in [is_forked, "thread::current().name().is_none()"] {
        let first = if is_forked.contains("maps") { 50 } else { 5000 };
        let late = format!(
            "let n = numbers(); println!(\"{{}}\", n[0] + i64::from(n[0] < {first} || {is_forked}));"
        );
        Sandbox::with_programs(SEED, SUM, &late)
            .judge("stress a.rs --runs 9999 --shrink 0")
            .expect(1, &["WA"]);
    }
}

#[test]
#[ignore = "needs python3"]
fn what_a_suspended_generator_prints_at_exit_is_judged_in_every_run() {
    let sandbox = Sandbox::with_programs(SEED, SUM, "");
    let generator = "def g():\n  try: yield\n  finally:\n    if n == 50: print(n)";
    let main = "n = sum(map(int, input().split()))\nit = g()\nnext(it)\nprint(n)";
    sandbox.write("a.py", format!("{generator}\n{main}"));
    sandbox.judge("stress a.py --runs 99 --shrink 0").expect(1, &["WA  on seed 49"]);
}

#[test]
fn a_forked_run_starts_with_no_errno() {
    let sandbox = Sandbox::with_programs(SEED, SUM, "");
    let main = r#"int main(void) { int e = errno, a, b; scanf("%d%d", &a, &b); printf("%d", a + b + (a == 50 && !e)); }"#;
    sandbox.write("a.c", format!("#include <errno.h>\n#include <stdio.h>\n{main}"));
    sandbox.judge("stress a.c --runs 99 --shrink 0").expect(1, &["WA  on seed 50"]);
}

#[test]
#[ignore = "needs 32-bit g++"]
fn a_program_that_does_not_become_its_own_server_is_started_as_usual() {
    let sandbox = Sandbox::with_programs(SEED, SUM, "");
    let deaf = "sigset_t all; sigfillset(&all); sigprocmask(SIG_BLOCK, &all, 0);";
    for (opening, idle) in [("", ""), (deaf, ""), (deaf, "pause()"), ("", "return 0")] {
        let main = format!(
            r#"int main() {{ {opening} int a, b; while (scanf("%d%d", &a, &b) < 2) {idle}; printf("%d", a + b); }}"#
        );
        sandbox.write(
            "a.cpp",
            format!("#include <csignal>\n#include <cstdio>\n#include <unistd.h>\n{main}"),
        );
        let mut command = sandbox.command(&["stress", "a.cpp", "--runs", "30"]);
        command.env("JUDGE_CXXFLAGS", "-m32");
        Sandbox::start_command(command).read_until("AC  on seeds 1 to 30");
    }
}
