//! Exported C as a 32-bit Windows program, built by MinGW and run by Wine.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;

use super::{Ran, Sandbox, installed};

fn wine(program: &str) -> Command {
    let mut wine = Command::new(program);
    wine.env("WINEPREFIX", Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine"));
    wine.envs([("WINEARCH", "win32"), ("WINEDEBUG", "-all")]).env_remove("DISPLAY");
    // With no debugger, a crash ends the program.
    wine.env("WINEDLLOVERRIDES", "mscoree,mshtml,winedbg.exe=d");
    wine
}

/// Its input closes when the tests end, however they end.
const KEEP_SERVER: &str = r#"
    mkdir -p "$WINEPREFIX"
    wineserver --wait
    wineserver --persistent > /dev/null
    trap 'wineserver --kill' EXIT
    trap 'exit 1' HUP INT TERM
    wine wineboot -i > /dev/null
    echo ready
    cat > /dev/null
"#;

/// Keeps one Wine server for all the tests. Left alone, it ends whenever no program runs, and a
/// program that starts at that moment fails. The harness would end a server that a run started.
fn set_up_wine() {
    static KEEPER: OnceLock<Child> = OnceLock::new();
    KEEPER.get_or_init(|| {
        let mut shell = wine("sh");
        shell.args(["-ec", KEEP_SERVER]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut keeper = shell.spawn().unwrap();
        let mut said = String::new();
        BufReader::new(keeper.stdout.take().unwrap()).read_line(&mut said).unwrap();
        assert_eq!(said, "ready\n", "Wine did not start");
        keeper
    });
}

impl Sandbox {
    /// `judge export`, with the compiler that has the WebAssembly target.
    pub fn export(&self, line: &str) -> Ran {
        self.judge(&format!("export --rustc {} {line}", installed("JUDGE_WASM_RUSTC")))
    }

    /// Builds `source` as `windows.exe`. `compiler` is `gcc` or `g++`, and any flags.
    pub fn build_for_windows(&self, source: &str, compiler: &str) {
        let line = format!("i686-w64-mingw32-{compiler} {source} -static -o windows.exe");
        let words: Vec<&str> = line.split(' ').collect();
        Ran::of(Command::new(words[0]).args(&words[1..]).current_dir(&self.folder), "")
            .expect(0, &[]);
    }

    /// Judges it by an interactor, whose lines reach it with LF and then with CRLF.
    pub fn assert_converses_on_windows(&self, terms: &str) {
        set_up_wine();
        let mut run = "env".to_owned();
        for (name, value) in wine("wine").get_envs() {
            run += &format!(" {}={:?}", name.display(), value.unwrap_or_default());
        }
        run += &format!(" wine {:?}", self.path("windows.exe"));
        for line in
            [format!("exec {run}"), format!("exec bash -c '{run} < <(sed -u \"s/$/\\r/\")'")]
        {
            self.script("windows", &line);
            // The stack is as large as the memory limit, and 32-bit Wine must fit beside it.
            self.judge(&format!("test windows {terms} --memory 256M -j1")).expect(0, &[]);
        }
    }

    /// What it prints, with LF. It must print the same if the input has CRLF.
    pub fn output_on_windows(&self, input: &str) -> String {
        set_up_wine();
        let run = |input: String| {
            self.write("windows.in", input);
            // Wine's own processes would hold a pipe open for some seconds more.
            let line = "wine windows.exe < windows.in > windows.out 2> windows.err";
            let status = wine("sh").args(["-c", line]).current_dir(&self.folder).status().unwrap();
            assert!(status.success(), "{status}: {}", self.read("windows.err"));
            self.read("windows.out").replace("\r\n", "\n")
        };
        let output = run(input.into());
        assert!(run(input.replace('\n', "\r\n")) == output, "CRLF changes the output");
        output
    }
}
