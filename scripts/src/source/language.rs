//! The one table of languages.

use std::env;
use std::ffi::OsString;
use std::path::{self, Path};
use std::time::Duration;

use crate::base::os::habits;
use crate::source::scan::java::Names;

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub header_comment: &'static str,
    /// The compiler or interpreter: the first of these that is on PATH.
    pub tools: &'static [&'static str],
    /// The row with a faster tool, and the word that chooses it in a first line that starts with `#!`.
    pub alternative: Option<(&'static str, &'static Language)>,
    /// The variable that names another tool, if there is one.
    pub tool_variable: Option<&'static str>,
    /// The variable that holds the user's own flags, which come after ours.
    pub flags_variable: Option<&'static str>,
    /// The stem that the source must have and the name that it is run by, if its text decides them.
    pub names_in: Option<fn(&str) -> Names>,
    pub overhead: Overhead,
    pub debug_overhead: Overhead,
    /// With the folder that is to stand for BUILD_FOLDER in what a debugger reads, this is a flag.
    pub path_map: Option<&'static str>,
    /// Arguments that make the tool print where it really is, and what to append to that.
    /// Version managers put slow shims on PATH, whose time would be charged to the solution.
    pub locate: Option<(&'static [&'static str], &'static str)>,
    /// The argument that makes the tool print its version.
    pub version: &'static str,
    /// Arguments after the tool. It runs in a folder that holds only SOURCE.
    pub build: &'static [&'static str],
    pub debug: &'static [&'static str],
    /// Arguments that make the build list every file that it reads in READS, as a rule for make.
    pub list_reads: &'static [&'static str],
    /// What takes the place of `list_reads` in a build that only looks for errors.
    pub only_check: &'static [&'static str],
    /// The variables that change what the tool builds. Each may be a list of folders.
    pub steered_by: &'static [&'static str],
    /// The command that runs what was built.
    pub run: &'static [&'static str],
    pub neighbours: Neighbours,
    pub forking: Forking,
    pub bundling: Bundling,
    /// What comes before a flag that is for the linker, if it is linked.
    pub link_prefix: Option<&'static str>,
    /// Its compiler refuses any other bytes, even in a comment.
    pub needs_utf8: bool,
    /// `--edition` chooses among its dialects, and `--rustc` names its compiler.
    pub has_editions: bool,
    /// The flag that stops it at an overflow, if it would wrap around in silence.
    pub overflow_checks: Option<&'static str>,
    pub checks: Checks,
    pub tracing: Tracing,
    /// Its integers have a fixed width, so a large result wraps around.
    pub wraps_integers: bool,
    pub indents_blocks: bool,
    pub precompiles_header: bool,
    pub translates_to_c: bool,
    /// What makes the template use a problem's files, where plain statements can do that.
    pub redirection: Option<Redirection>,
}

/// The flags of a *checked build*, which reports the faults that the usual build passes over.
#[derive(Clone, Copy)]
pub struct Checks {
    pub flags: &'static [&'static str],
    /// The flag that fills unset variables with a pattern, and the one that fills them with zeros.
    pub fills: Option<[&'static str; 2]>,
    /// It goes on after an overflow. If not, a line that may wrap must be rewritten.
    pub survives_overflow: bool,
}

impl Checks {
    const NONE: Checks = Checks { flags: &[], fills: None, survives_overflow: false };
}

/// How a program is made to say which code ran, and which values it compared.
#[derive(Clone, Copy, PartialEq)]
pub enum Tracing {
    /// The `flags` make the compiler add calls. `link` comes before the file that has those functions.
    Callbacks {
        flags: &'static [&'static str],
        link: &'static str,
    },
    /// The calls are added to its source.
    Rewritten,
    Never,
}

/// Statements that turn stdin and stdout to a file called NAME, and the line that they follow.
#[derive(Clone, Copy)]
pub struct Redirection {
    pub after: &'static str,
    pub input: &'static str,
    pub output: &'static str,
}

/// How a program is made to fork under stress.
#[derive(Clone, Copy, PartialEq)]
pub enum Forking {
    /// By a library that is loaded before it starts, and in a long search by a build that has it linked in.
    Linked(Linking),
    /// By a driver that its interpreter runs.
    Interpreter,
    /// Not at all, but one virtual machine serves many runs.
    Hosted,
    Never,
}

/// The form in which that library is linked in.
#[derive(Clone, Copy, PartialEq)]
pub enum Linking {
    Crate,
    Archive,
}

/// What a solution may consist of beside its own file, and `export` must join.
#[derive(Clone, Copy, PartialEq)]
pub enum Bundling {
    /// Modules, and crates as cargo knows them.
    Crates,
    /// Files that `#include` names.
    Headers,
    /// Files that are imported at run time.
    Imports,
    OneFile,
}

/// What is added to the limits, so that a runtime's own needs are not the solution's.
#[derive(Clone, Copy)]
pub struct Overhead {
    pub time: Duration,
    pub memory_factor: u64,
    pub memory: u64,
}

impl Overhead {
    pub const NONE: Overhead = Overhead { time: Duration::ZERO, memory_factor: 1, memory: 0 };
}

/// How a helper gets at code that is not in its own file.
#[derive(Clone, Copy, PartialEq)]
pub enum Neighbours {
    Testkit,
    /// Files with these extensions are copied into the build.
    Headers(&'static [&'static str]),
    /// At run time, this variable names the helper's folder.
    SearchPath(&'static str),
    None,
}

// In a row, these words stand for the tool and for files in the build's folder.
pub const TOOL: &str = "TOOL";
pub const SOURCE: &str = "SOURCE";
pub const PROGRAM: &str = habits::PROGRAM;
pub const READS: &str = "program.d";
pub const BUILD_FOLDER: &str = "{folder}";
pub const ENTRY: &str = "{entry}";
/// Stands for the judge's own flags, which may be none.
pub const JUDGES_FLAGS: &str = "{flags}";
/// At the start of a word: the folder that the tool really lies in.
pub const BESIDE_TOOL: &str = "{beside the tool}";
/// At the end of a word: the memory limit in bytes.
pub const MEMORY: &str = "{memory}";

pub const ONLINE_JUDGE_PROPERTY: &str = "-DONLINE_JUDGE=true";

/// What a row leaves unsaid.
const PLAIN: Language = Language {
    name: "",
    extensions: &[],
    header_comment: "//",
    tools: &[],
    alternative: None,
    tool_variable: None,
    flags_variable: None,
    names_in: None,
    overhead: Overhead::NONE,
    debug_overhead: Overhead::NONE,
    path_map: None,
    locate: None,
    version: "--version",
    build: &[],
    debug: &[],
    list_reads: &[],
    only_check: &[],
    steered_by: &[],
    run: &[PROGRAM],
    neighbours: Neighbours::None,
    forking: Forking::Never,
    bundling: Bundling::OneFile,
    link_prefix: None,
    needs_utf8: false,
    has_editions: false,
    overflow_checks: None,
    checks: Checks::NONE,
    tracing: Tracing::Never,
    wraps_integers: true,
    indents_blocks: false,
    precompiles_header: false,
    translates_to_c: false,
    redirection: None,
};

/// The judges have x86 processors. On Arm, `char` may be unsigned, and `a * b + c` is rounded only once.
const CHAR_AS_ON_X86: &str = "-fsigned-char";
const NO_FUSING: &str = "-ffp-contract=off";
pub const ADDRESS_CHECKS: &str = "-fsanitize=address,undefined";
/// The checks then need no library, which MinGW lacks.
const TRAP_WITHOUT_A_REPORT: &str = "-fsanitize-undefined-trap-on-error";

/// The checks of `undefined` that are left out stop many programs that work on every judge.
const SANITISERS: Checks = Checks {
    flags: &[
        "-g1",
        "-Og",
        "-fsanitize=address,signed-integer-overflow,shift-exponent,bounds,integer-divide-by-zero,return",
        "-fno-sanitize-recover=all",
        "-fsanitize-recover=signed-integer-overflow",
        "-D_GLIBCXX_ASSERTIONS",
        "-D_GLIBCXX_SANITIZE_VECTOR",
    ],
    fills: Some(["-ftrivial-auto-var-init=pattern", "-ftrivial-auto-var-init=zero"]),
    survives_overflow: true,
};

/// Neither is optimised much, so that each branch of the source stays a branch, on its own line.
const GCC_TRACING: Tracing = Tracing::Callbacks {
    flags: &["-Og", "-g1", "-fsanitize-coverage=trace-pc,trace-cmp"],
    link: "",
};
const RUSTC_TRACING: Tracing = Tracing::Callbacks {
    flags: &[
        "-Cdebuginfo=1",
        "-Cdebug-assertions=off",
        "-Cpanic=abort",
        "-Cpasses=sancov-module",
        "-Cllvm-args=-sanitizer-coverage-level=3",
        "-Cllvm-args=-sanitizer-coverage-prune-blocks=0",
        "-Cllvm-args=-sanitizer-coverage-trace-pc",
        "-Cllvm-args=-sanitizer-coverage-trace-compares",
    ],
    link: "-Clink-arg=",
};

const GCC: Language = Language {
    name: "C",
    extensions: &["c"],
    tools: &["gcc", "cc", "clang"],
    tool_variable: Some("JUDGE_CC"),
    flags_variable: Some("JUDGE_CFLAGS"),
    debug_overhead: Overhead {
        time: Duration::from_millis(100),
        memory_factor: 3,
        memory: 64 << 20,
    },
    path_map: Some("-fdebug-prefix-map={folder}="),
    build: &[
        "-O2",
        "-Wall",
        "-Wno-sign-compare",
        CHAR_AS_ON_X86,
        NO_FUSING,
        "-DONLINE_JUDGE",
        SOURCE,
        "-o",
        PROGRAM,
        "-lm",
    ],
    // Full optimisation would remove some of the stores that are to be caught.
    debug: match habits::HAS_SANITISERS {
        true => {
            &["-g", "-Og", ADDRESS_CHECKS, "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"]
        }
        false => &["-g", "-Og", "-fsanitize=undefined", TRAP_WITHOUT_A_REPORT, "-D_GLIBCXX_DEBUG"],
    },
    list_reads: &["-MD", "-MF", READS],
    only_check: &["-fsyntax-only", "-MD", "-MF", READS],
    steered_by: &[
        "CPATH",
        "C_INCLUDE_PATH",
        "CPLUS_INCLUDE_PATH",
        "LIBRARY_PATH",
        "COMPILER_PATH",
        "GCC_EXEC_PREFIX",
        "LD_RUN_PATH",
        "SOURCE_DATE_EPOCH",
        "SDKROOT",
        "CCC_OVERRIDE_OPTIONS",
    ],
    neighbours: Neighbours::Headers(&["h", "hpp", "hh", "hxx", "h++", "inc", "inl", "ipp", "tcc"]),
    forking: Forking::Linked(Linking::Archive),
    bundling: Bundling::Headers,
    link_prefix: Some(""),
    checks: if habits::HAS_SANITISERS { SANITISERS } else { Checks::NONE },
    tracing: if habits::HAS_SANITISERS { GCC_TRACING } else { Tracing::Never },
    redirection: Some(Redirection {
        after: "int main(",
        input: r#"    freopen("NAME", "r", stdin);"#,
        output: r#"    freopen("NAME", "w", stdout);"#,
    }),
    ..PLAIN
};

const CPYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    header_comment: "#",
    tools: habits::PYTHONS,
    tool_variable: Some("JUDGE_PYTHON"),
    locate: Some((&["-I", "-Xutf8", "-c", "import sys; print(sys.executable)"], "")),
    build: &["-I", "-m", "py_compile", SOURCE],
    run: &[TOOL, "-B", JUDGES_FLAGS, SOURCE],
    neighbours: Neighbours::SearchPath("PYTHONPATH"),
    forking: Forking::Interpreter,
    bundling: Bundling::Imports,
    tracing: Tracing::Rewritten,
    wraps_integers: false,
    indents_blocks: true,
    redirection: Some(Redirection {
        after: "def main(",
        input: r#"    sys.stdin = open("NAME")"#,
        output: r#"    sys.stdout = open("NAME", "w")"#,
    }),
    ..PLAIN
};

static PYPY: Language =
    Language { tools: &["pypy3", "pypy"], tool_variable: Some("JUDGE_PYPY"), ..CPYTHON };

const JVM: Overhead =
    Overhead { time: Duration::from_millis(400), memory_factor: 1, memory: 128 << 20 };

pub static LANGUAGES: [Language; 5] = [
    Language {
        name: "Rust",
        extensions: &["rs"],
        header_comment: "//!",
        tools: &["rustc"],
        flags_variable: Some("JUDGE_RUSTFLAGS"),
        path_map: Some("--remap-path-prefix={folder}="),
        locate: Some((&["--print", "sysroot"], "/bin/rustc")),
        build: &["-O", "--crate-name", "main", SOURCE, "-o", PROGRAM],
        debug: &["-g", "-Cdebug-assertions=on"],
        list_reads: &["--emit=link,dep-info=program.d"],
        only_check: &["--emit=metadata,dep-info=program.d"],
        steered_by: &["RUSTC_BOOTSTRAP", "LIBRARY_PATH", "COMPILER_PATH", "LD_RUN_PATH", "SDKROOT"],
        neighbours: Neighbours::Testkit,
        forking: Forking::Linked(Linking::Crate),
        bundling: Bundling::Crates,
        link_prefix: Some("-Clink-arg="),
        has_editions: true,
        overflow_checks: Some("-Cdebug-assertions=on"),
        checks: Checks { flags: &["-Coverflow-checks=on"], ..Checks::NONE },
        tracing: if habits::HAS_SANITISERS { RUSTC_TRACING } else { Tracing::Never },
        translates_to_c: true,
        ..PLAIN
    },
    GCC,
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        tools: &["g++", "c++", "clang++"],
        tool_variable: Some("JUDGE_CXX"),
        flags_variable: Some("JUDGE_CXXFLAGS"),
        build: &[
            "-O2",
            "-std=gnu++2a",
            "-Wall",
            "-Wno-sign-compare",
            CHAR_AS_ON_X86,
            NO_FUSING,
            "-DONLINE_JUDGE",
            SOURCE,
            "-o",
            PROGRAM,
        ],
        precompiles_header: true,
        ..GCC
    },
    Language { alternative: Some(("pypy", &PYPY)), ..CPYTHON },
    Language {
        name: "Java",
        extensions: &["java"],
        tools: &["javac"],
        names_in: Some(crate::source::scan::java::names_in),
        overhead: JVM,
        debug_overhead: JVM,
        version: "-version",
        build: &["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-cp", ".", "-d", ".", SOURCE],
        debug: &["-g"],
        steered_by: &["JDK_JAVAC_OPTIONS"],
        run: &[
            "{beside the tool}java",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xss64m",
            "-XX:MaxJavaStackTraceDepth=10",
            "-Xmx{memory}",
            // Otherwise the system decides how numbers and letters are printed.
            "-Duser.language=en",
            "-Duser.country=US",
            "-Dfile.encoding=UTF-8",
            ONLINE_JUDGE_PROPERTY,
            JUDGES_FLAGS,
            "-cp",
            BUILD_FOLDER,
            ENTRY,
        ],
        forking: Forking::Hosted,
        needs_utf8: true,
        redirection: Some(Redirection {
            after: "public static void main(String[] args) throws IOException",
            input: r#"        System.setIn(new FileInputStream("NAME"));"#,
            output: r#"        System.setOut(new PrintStream("NAME"));"#,
        }),
        ..PLAIN
    },
];

pub static RUST: &Language = &LANGUAGES[0];
pub static C: &Language = &LANGUAGES[1];
pub static PYTHON: &Language = &LANGUAGES[3];
pub static CPP: &Language = &LANGUAGES[2];
pub static JAVA: &Language = &LANGUAGES[4];

/// One of the user's flags, with its value.
pub struct OwnFlag {
    /// Such as `-I`. It is empty if the harness need not understand the flag.
    pub name: &'static str,
    pub value: String,
    pub words: Vec<OsString>,
}

impl PartialEq for Language {
    fn eq(&self, other: &Language) -> bool {
        self.name == other.name
    }
}

impl Language {
    pub fn own_flags(&self) -> Vec<OsString> {
        self.parsed_flags().into_iter().flat_map(|flag| flag.words).collect()
    }

    /// The user's. The build runs elsewhere, so a folder or a file that they name is made absolute.
    pub fn parsed_flags(&self) -> Vec<OwnFlag> {
        const TAKE_A_PATH: [&str; 7] =
            ["-I", "-L", "-isystem", "-iquote", "-idirafter", "-include", "-imacros"];
        const TAKE_A_WORD: [&str; 4] = ["-D", "-U", "--cfg", "-std="];
        let text = self.flags_variable.and_then(env::var_os).unwrap_or_default();
        let text = text.to_string_lossy();
        let mut words = text.split_whitespace();
        let mut flags = Vec::new();
        while let Some(word) = words.next() {
            let mut names = TAKE_A_PATH.into_iter().chain(TAKE_A_WORD);
            let name = names.find(|name| word.starts_with(name)).unwrap_or_default();
            let separate = if word == name { words.next() } else { None };
            let mut value = OsString::from(separate.unwrap_or(&word[name.len()..]));
            if TAKE_A_PATH.contains(&name) && Path::new(&value).exists() {
                value = path::absolute(&value).map_or(value, OsString::from);
            }
            let words = match separate {
                Some(_) => vec![name.into(), value.clone()],
                None => vec![OsString::from_iter([name.as_ref(), value.as_os_str()])],
            };
            flags.push(OwnFlag { name, value: value.to_string_lossy().into_owned(), words });
        }
        flags
    }

    /// The row that a source's first line asks for.
    pub fn chosen_by(&'static self, text: &[u8]) -> &'static Language {
        let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let line = String::from_utf8_lossy(line);
        let mut programs = line.split_whitespace().filter_map(|word| word.rsplit('/').next());
        match self.alternative {
            Some((word, row))
                if line.starts_with("#!") && programs.any(|it| it.starts_with(word)) =>
            {
                row
            }
            _ => self,
        }
    }

    pub fn has_headers(&self) -> bool {
        self.bundling == Bundling::Headers
    }

    pub fn has_crates(&self) -> bool {
        self.bundling == Bundling::Crates
    }

    /// By its extension or its name, as people type it.
    pub fn parse(word: &str) -> Result<&'static Language, String> {
        let lower = word.trim().trim_start_matches('.').to_ascii_lowercase();
        let is_it = |it: &&Language| {
            it.extensions.contains(&&*lower) || it.name.eq_ignore_ascii_case(&lower)
        };
        LANGUAGES
            .iter()
            .find(is_it)
            .ok_or_else(|| format!("{word:?} is not rs, c, cpp, py or java"))
    }

    pub fn of(path: &Path) -> Option<&'static Language> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }
}
