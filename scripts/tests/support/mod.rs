//! A scratch folder in which tests and benchmarks use the harness as a user would.

pub mod companion;
mod corpus;
#[allow(dead_code)]
#[path = "../../src/base/json.rs"]
pub mod json;
mod library;
#[allow(dead_code)]
#[path = "../../src/base/text.rs"]
mod text;
mod windows;

use std::io::{BufRead, BufReader, Write};

use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

pub use json::Json;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Only a guard against hanging for ever; no test measures time.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Sandbox {
    base: PathBuf,
    pub folder: PathBuf,
    /// A folder to put first on PATH.
    pub tools: Option<PathBuf>,
}

impl Sandbox {
    /// Outside the checkout, so that its `problems/` is not found.
    pub fn new() -> Sandbox {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let name = format!("judge-test-{}-{}", process::id(), MADE.fetch_add(1, Ordering::SeqCst));
        let temporary = env::temp_dir().canonicalize().unwrap().display().to_string();
        let base = Path::new(temporary.trim_start_matches(r"\\?\")).join(name);
        for part in ["work", "tmp"] {
            fs::create_dir_all(base.join(part)).unwrap();
        }
        Sandbox { folder: base.join("work"), base, tools: None }
    }

    /// With one case, 1 + 2 = 3, in `tests/`.
    pub fn with_case() -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.case("tests/1", "1 2\n", "3\n");
        sandbox
    }

    /// With `gen.rs`, `brute.rs` and `a.rs`, each from the body of its `main`.
    pub fn with_programs(generator: &str, brute: &str, solution: &str) -> Sandbox {
        let sandbox = Sandbox::new();
        // A brute must not be a copy of the solution.
        let brute = &*format!("black_box(0); {brute}");
        for (name, body) in [("gen.rs", generator), ("brute.rs", brute), ("a.rs", solution)] {
            sandbox.rust(name, body);
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// The same, as text.
    pub fn full(&self, name: &str) -> String {
        self.path(name).display().to_string()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn case(&self, stem: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(&format!("{stem}.in"), input);
        self.write(&format!("{stem}.out"), answer);
    }

    /// A Rust program whose `main` holds `body`, on line 3. `numbers()` reads all of stdin.
    pub fn rust(&self, name: &str, body: &str) {
        // A plain loop builds a fifth sooner than a chain of iterators.
        let numbers = "fn numbers() -> Vec<i64> { let mut text = String::new(); \
                       stdin().read_to_string(&mut text).unwrap(); let mut all = vec![]; \
                       for word in text.split_ascii_whitespace() { all.push(word.parse().unwrap()) } all }";
        let uses = "use std::{hint::black_box, io::*, process::*, thread, time::*};";
        self.write(name, format!("{uses} {numbers}\nfn main() {{\n{body}\n}}\n"));
    }

    /// A shell script. A copy is run, since another test's fork may still hold the original open.
    pub fn script(&self, name: &str, body: &str) {
        self.write(".draft", format!("#!/bin/sh\n{body}\n"));
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        let mut install = Command::new("install");
        assert!(install.arg(self.path(".draft")).arg(self.path(name)).status().unwrap().success());
    }

    pub fn copy(&self, from: &Path, to: &str) {
        if !from.is_dir() {
            return self.write(to, fs::read(from).unwrap());
        }
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            self.copy(&entry.path(), &format!("{to}/{}", entry.file_name().display()));
        }
    }

    /// Copies one of the repository's problems, with its data.
    pub fn copy_problem(&self, id: &str) {
        for part in [format!("problems/{id}"), format!("judge-data/{id}")] {
            self.copy(&Path::new(ROOT).join(&part), &part);
        }
    }

    pub fn command(&self, words: &[&str]) -> Command {
        self.command_of(None, words)
    }

    /// `program` is another build of `judge`.
    pub fn command_of(&self, program: Option<&str>, words: &[&str]) -> Command {
        let mut command = Command::new(program.unwrap_or(env!("CARGO_BIN_EXE_judge")));
        command.args(words).current_dir(&self.folder).stdin(Stdio::null());
        command.env("JUDGE_CACHE", env!("CARGO_TARGET_TMPDIR")).env("JUDGE_COMMAND", "judge");
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.base.join("tmp"))));
        command.env_remove("JUDGE_RUSTC").env_remove("JUDGE_LANG");
        let path = path_with_real_rustc();
        let folders = self.tools.iter().cloned().chain(env::split_paths(&path));
        command.env_remove("LD_LIBRARY_PATH").env("PATH", env::join_paths(folders).unwrap());
        command
    }

    /// Runs `judge` with the words of `line`.
    pub fn judge(&self, line: &str) -> Ran {
        self.judge_words(&line.split(' ').collect::<Vec<_>>())
    }

    pub fn judge_words(&self, words: &[&str]) -> Ran {
        let ran = Ran::of(&mut self.command(words), "");
        self.assert_tidy();
        ran
    }

    pub fn judge_with_env(&self, line: &str, variables: &[(&str, &str)]) -> Ran {
        let mut command = self.command(&line.split(' ').collect::<Vec<_>>());
        Ran::of(command.envs(variables.iter().copied()), "")
    }

    /// Runs `judge` from a shell, after a command such as `ulimit -n 99`.
    pub fn judge_after(&self, prelude: &str, line: &str) -> Ran {
        let judge = self.command(&[]);
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("{prelude}; exec \"$0\" {line}")).arg(judge.get_program());
        for (name, value) in judge.get_envs() {
            shell.env(name, value.unwrap_or_default());
        }
        let ran = Ran::of(shell.current_dir(&self.folder), "");
        self.assert_tidy();
        ran
    }

    pub fn judge_with_stdin(&self, line: &str, stdin: impl AsRef<[u8]>) -> Ran {
        Ran::of(&mut self.command(&line.split(' ').collect::<Vec<_>>()), stdin)
    }

    pub fn start(&self, line: &str) -> Running {
        Sandbox::start_command(self.command(&line.split(' ').collect::<Vec<_>>()))
    }

    pub fn start_command(mut command: Command) -> Running {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().try_for_each(|l| sender.send(l.unwrap()))
        });
        Running { child, lines }
    }

    pub fn assert_tidy(&self) {
        let left: Vec<_> = fs::read_dir(self.base.join("tmp")).unwrap().collect();
        assert!(left.is_empty(), "temporary files stayed: {left:?}");
    }

    /// Waits until a program under test has written a whole line to `name`.
    pub fn await_file(&self, name: &str) -> String {
        let started = Instant::now();
        while !fs::read(self.path(name)).is_ok_and(|text| text.ends_with(b"\n")) {
            assert!(started.elapsed() < PATIENCE, "{name} never appeared");
            thread::sleep(Duration::from_millis(5));
        }
        self.read(name).trim().to_owned()
    }
}

/// Going through rustup's proxy would cost more than most commands do.
fn path_with_real_rustc() -> std::ffi::OsString {
    // Under Wine, the tests were built by another system's cargo.
    if cfg!(windows) {
        return env::var_os("PATH").unwrap();
    }
    let toolchain = Path::new(env!("CARGO")).parent().unwrap().to_owned();
    let usual = env::var_os("PATH").unwrap();
    env::join_paths([toolchain].into_iter().chain(env::split_paths(&usual))).unwrap()
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.base);
    }
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command, stdin: impl AsRef<[u8]>) -> Ran {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let mut pipe = child.stdin.take().unwrap();
        let stdin = stdin.as_ref().to_vec();
        thread::spawn(move || pipe.write_all(&stdin));
        let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: status.code(), stdout, stderr }
    }

    /// Asserts the exit code, and that the output holds each of `phrases`.
    #[track_caller]
    pub fn expect(self, code: i32, phrases: &[&str]) -> Ran {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, Some(code), "{all}");
        assert!(!all.contains('\x1b'), "a terminal escape got through: {all:?}");
        for phrase in phrases {
            assert!(all.contains(phrase), "no {phrase:?} in:\n{all}");
        }
        self
    }

    pub fn json(&self) -> Vec<Json> {
        self.stdout.lines().map(|line| Json::parse_all(line).unwrap().remove(0)).collect()
    }

    /// One field of every JSON line, as text.
    pub fn field(&self, key: &str) -> Vec<String> {
        let text = |value: &Json| value.as_str().map_or(value.to_string(), str::to_owned);
        self.json().iter().map(|line| text(line.get(key))).collect()
    }

    pub fn number(&self, key: &str) -> f64 {
        self.json().last().unwrap().get(key).as_f64().unwrap()
    }
}

/// A path as a compiler prints it: with backslashes on Windows.
pub fn native(path: &str) -> String {
    path.replace('/', std::path::MAIN_SEPARATOR_STR)
}

pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
}

impl Running {
    /// The output up to and including the next line that holds `phrase`.
    #[track_caller]
    pub fn read_until(&self, phrase: &str) -> String {
        let mut seen = String::new();
        while !seen.contains(phrase) {
            let line = self.lines.recv_timeout(PATIENCE);
            seen += &(line.unwrap_or_else(|_| panic!("no {phrase:?} in:\n{seen}")) + "\n");
        }
        seen
    }

    pub fn signal(&mut self, name: &str) -> ExitStatus {
        assert!(kill(name, &self.child.id().to_string()));
        await_exit(&mut self.child)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            if cfg!(windows) {
                _ = self.child.kill();
            } else {
                self.signal("TERM");
            }
        }
    }
}

/// A child that hangs is killed, and fails the test.
pub fn await_exit(child: &mut Child) -> ExitStatus {
    let started = Instant::now();
    while child.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(5));
    }
    let status = child.try_wait().unwrap();
    _ = child.kill();
    status.expect("it did not end")
}

/// Signal 0 only asks whether the process exists.
pub fn kill(signal: &str, process: &str) -> bool {
    Ran::of(Command::new("sh").args(["-c", "kill -\"$0\" \"$1\"", signal, process]), "").code
        == Some(0)
}

/// A program that `.ci/run` installs, and names in `variable`.
pub fn installed(variable: &str) -> String {
    env::var(variable).unwrap_or_else(|_| panic!("set {variable}, as .ci/run does"))
}

/// The Rust files in a folder of the repository, sorted.
pub fn rust_files(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).into_iter().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|end| end == "rs"));
    files.sort();
    files
}

/// Each one's path and text.
pub fn files_below(folder: &Path, extension: &str) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("target") && !path.ends_with(".git") {
            found.extend(files_below(&path, extension));
        } else if path.extension().is_some_and(|end| end == extension) {
            found.push((path.clone(), fs::read_to_string(path).unwrap()));
        }
    }
    found
}

pub fn problem_ids() -> Vec<String> {
    let folders =
        fs::read_dir(Path::new(ROOT).join("problems")).unwrap().map(|it| it.unwrap().path());
    let folders = folders.filter(|folder| folder.join("main.rs").exists());
    let mut ids: Vec<String> =
        folders.map(|it| it.file_name().unwrap().to_str().unwrap().into()).collect();
    ids.sort();
    ids
}

/// The body of a `main` that prints the sum of its input.
pub const SUM: &str = r#"println!("{}", numbers().iter().sum::<i64>());"#;
/// The body of a generator that prints its seed and 1.
pub const SEED: &str = r#"print!("{} 1", std::env::args().nth(1).unwrap());"#;
