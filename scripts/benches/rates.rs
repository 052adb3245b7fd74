//! Stress runs a second, against a bash loop and online-judge-tools.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::harness::{oj_command, seconds, trivial_programs};
use crate::support::{Ran, Sandbox};
use crate::{medians, optional, waits};

/// `$1` seeds, with the generator, the solution and the brute in `$2`, `$3` and `$4`.
const BASH_LOOP: &str = "for ((seed = 1; seed <= $1; seed++)); do
    $2 $seed > in; $3 < in > out; $4 < in > answer; diff out answer || exit 1
done";

const STEMS: [&str; 3] = ["gen", "solution", "brute"];
const AFTER_AN_EDIT: &str = "judge, for 3 s after an edit";

pub fn in_rust() {
    let lines = [
        ("judge, Rust sources", "sum.rs --gen pairs.rs --runs 8000"),
        (
            "judge, from a shape",
            "sum.rs --shape a:0..999\tb:0..1e9 --brute brute.rs --only seed --runs 12000",
        ),
        ("judge, executables", "sum.bin --gen pairs.bin --brute brute.bin --runs 1500"),
    ];
    compare(&trivial_programs(), ["./pairs.bin", "./sum.bin", "./brute.bin"], 300, &lines);
}

pub fn in_cpp() {
    let sandbox = waits::with_programs();
    let build = "for it in gen solution brute; do g++ -O2 $it.cpp -o $it.bin; done";
    seconds(Command::new("sh").args(["-c", build]), &sandbox);
    let lines = [
        ("judge", "solution.cpp --gen gen.cpp --brute brute.cpp --runs 5000"),
        (AFTER_AN_EDIT, "solution.cpp --gen gen.cpp --brute brute.cpp --runs 99999 --for 3s"),
    ];
    compare(&sandbox, ["./gen.bin", "./solution.bin", "./brute.bin"], 300, &lines);
}

/// Everyone gets the real interpreter, and not a version manager's slow shim.
pub fn in_python() {
    let asked =
        Ran::of(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]), "");
    let commands = STEMS.map(|it| format!("{} {it}.py", asked.stdout.trim()));
    let lines = [("judge", "solution.py --gen gen.py --brute brute.py --runs 800")];
    compare(&waits::with_programs(), commands.each_ref().map(String::as_str), 30, &lines);
}

pub fn in_pypy() {
    let sandbox = waits::with_programs();
    for file in STEMS.map(|it| format!("{it}.py")) {
        sandbox.write(&file, format!("#!/usr/bin/env pypy3\n{}", sandbox.read(&file)));
    }
    let lines = [("judge", "solution.py --gen gen.py --brute brute.py --runs 800")];
    compare(&sandbox, ["pypy3 gen.py", "pypy3 solution.py", "pypy3 brute.py"], 15, &lines);
}

pub fn in_java() {
    let sandbox = waits::with_programs();
    let mut javac = Command::new("javac");
    javac.args(STEMS.map(|it| format!("{it}.java")));
    seconds(&mut javac, &sandbox);
    let lines = [("judge", "solution.java --gen gen.java --brute brute.java --runs 2000")];
    compare(&sandbox, ["java Gen", "java Solution", "java Brute"], 8, &lines);
}

/// Each of `lines` is a name, and the words after `judge stress`.
fn compare(sandbox: &Sandbox, commands: [&str; 3], loops: u32, lines: &[(&str, &str)]) {
    let bash = || {
        let mut bash = Command::new("bash");
        bash.args(["-c", BASH_LOOP, "bash", &loops.to_string()]).args(commands);
        f64::from(loops) / seconds(&mut bash, sandbox)
    };
    let mut names = vec!["bash loop"];
    let mut contenders: Vec<Box<dyn Fn() -> f64>> = vec![Box::new(bash)];
    for &(name, line) in lines {
        let judge = move || {
            if name == AFTER_AN_EDIT {
                let file = line.split(' ').next().unwrap();
                sandbox.write(file, format!("{}// {:?}\n", sandbox.read(file), Instant::now()));
            }
            let mut command = sandbox.command(&["stress", "-j", "2", "--json"]);
            command.args(line.split(' ').map(|it| it.replace('\t', " ")));
            let ran = Ran::of(&mut command, "").expect(0, &[]);
            ran.number("runs") / ran.number("seconds")
        };
        judge(); // Builds are not timed.
        names.push(name);
        contenders.push(Box::new(judge));
    }
    if let Some(oj) = optional("OJ") {
        names.push("oj, two jobs");
        contenders.push(Box::new(move || oj_rate(&oj, sandbox, commands, 3 * loops as usize)));
    }
    let rates = medians(&contenders.iter().map(Box::as_ref).collect::<Vec<_>>());
    for (name, rate) in names.iter().zip(&rates) {
        println!("  {name}: {rate:.1} runs a second; {:.1}x", rate / rates[0]);
    }
}

/// oj's stress mode ends only on a failure, so this times the attempts in its log, after the first ten.
fn oj_rate(
    oj: &str,
    sandbox: &Sandbox,
    [generator, solution, brute]: [&str; 3],
    runs: usize,
) -> f64 {
    let mut command = oj_command(oj, sandbox, "generate-input -j 2");
    command.args([generator, "--hack-actual", solution, "--hack-expected", brute]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let log = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut attempts = log.filter(|line| line.contains("-th attempt")).map(|_| Instant::now());
    let first = attempts.nth(9).unwrap();
    let last = attempts.nth(runs - 1).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    runs as f64 / (last - first).as_secs_f64()
}
