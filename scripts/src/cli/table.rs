//! Every command: its operands, flags and examples, and the function that does its job.

use super::flags::*;
use crate::base::error::Result;
use crate::commands::options::Options;
use crate::commands::{self, Status};

pub enum Job {
    Run(fn(&Options) -> Result<Status>),
    Help,
    Completions,
}

pub struct Command {
    pub name: &'static str,
    pub operands: &'static str,
    pub summary: &'static str,
    flag_groups: &'static [Flags],
    /// It also takes every flag that bears on a verdict.
    is_judging: bool,
    /// Each is what follows the command's name.
    pub examples: &'static [&'static str],
    pub job: Job,
}

impl Command {
    pub fn flags(&self) -> impl Iterator<Item = &'static Flag> {
        let shared: &[Flags] = if self.is_judging { &VERDICT_FLAGS } else { &[] };
        self.flag_groups.iter().chain(shared).copied().flatten()
    }
}

pub static COMMANDS: [Command; 19] = [
    Command {
        name: "test",
        operands: "[TARGET...]",
        summary: "Compile, run every stored case, and compare",
        flag_groups: &[&[CASE, PENDING, WATCH, VERBOSE, SHAPE], &[QUIET, JOBS, JSON]],
        is_judging: true,
        examples: &[
            "poj1321",
            "poj1321 --case edge --watch",
            "--pending --quiet",
            "a.cpp --data tests --float 1e-6",
        ],
        job: Job::Run(commands::test::run),
    },
    Command {
        name: "list",
        operands: "",
        summary: "Show each problem, and how its last test went",
        flag_groups: &[&[JSON]],
        is_judging: false,
        examples: &["--json"],
        job: Job::Run(commands::list::run),
    },
    Command {
        name: "run",
        operands: "[TARGET] [-- GEN_ARGS]",
        summary: "Run on stdin; time and memory go to stderr",
        flag_groups: &[&[ONE_CASE, INTERACTOR, PROTOCOL, HELPER_TIME], DATA, LIMITS, FILES, BUILD],
        is_judging: false,
        examples: &["poj1321 < judge-data/poj1321/sample/1.in", "problems/poj1321/gen.rs -- 7"],
        job: Job::Run(commands::run::run),
    },
    Command {
        name: "build",
        operands: "[TARGET]",
        summary: "Compile, and print the program's path",
        flag_groups: &[BUILD],
        is_judging: false,
        examples: &["poj1321 --debug"],
        job: Job::Run(commands::build::run),
    },
    Command {
        name: "stress",
        operands: "[TARGET...] [-- GEN_ARGS]",
        summary: "Compare with the brute on random inputs; shrink and save a failure",
        flag_groups: &[
            &[SHAPE],
            STRESS,
            FAILURES,
            &[GENERATOR, BRUTE, VALIDATOR],
            &[QUIET, JOBS, JSON],
        ],
        is_judging: true,
        examples: &[
            "poj1321 --for 10s",
            "a.rs --shape 'n:1..2e5;a[n]:1..1e9'",
            "poj1321 --largest",
            "a.rs --gen gen.py --brute slow.cpp --runs 500 -- 20",
        ],
        job: Job::Run(commands::stress::run),
    },
    Command {
        name: "shape",
        operands: "[TARGET]",
        summary: "Print one input that a shape makes",
        flag_groups: &[&[SHAPE, ONE_SEED, SIZE]],
        is_judging: false,
        examples: &["poj1321 --seed 70", "--shape 'n:1..2e5;a[n]:1..1e9' --size 10"],
        job: Job::Run(commands::shape::run),
    },
    Command {
        name: "shrink",
        operands: "[TARGET]",
        summary: "Make a failing input small, by its shape",
        flag_groups: &[&[INPUT, ONE_CASE, SHAPE, BRUTE, VALIDATOR], FAILURES, &[JSON]],
        is_judging: true,
        examples: &[
            "a.rs --input big.txt --shape 'n:1..2e5;a[n]:1..1e9'",
            "poj1321 --case many-13",
        ],
        job: Job::Run(commands::shrink::run),
    },
    Command {
        name: "generate",
        operands: "[TARGET...]",
        summary: "Rewrite stress/ from the recipe in gen.rs, or from the shape",
        flag_groups: &[&[SHAPE], &[GENERATOR, BRUTE, VALIDATOR], &[QUIET, JOBS, JSON]],
        is_judging: true,
        examples: &["hdu4529"],
        job: Job::Run(commands::generate::run),
    },
    Command {
        name: "check",
        operands: "[TARGET...]",
        summary: "Prove that a problem's data and programs are sound",
        flag_groups: &[&[SHAPE], &[QUIET, JOBS, JSON]],
        is_judging: true,
        examples: &["poj1321"],
        job: Job::Run(commands::check::run),
    },
    Command {
        name: "bench",
        operands: "[TARGET...] [-- GEN_ARGS]",
        summary: "Time main.rs beside alt/ and the brute",
        flag_groups: &[BENCH, &[CASE, GENERATOR, BRUTE], &[QUIET, JSON]],
        is_judging: true,
        examples: &["hdu4529 --case stress/largest-9", "poj1321 -- 8 300"],
        job: Job::Run(commands::bench::run),
    },
    Command {
        name: "new",
        operands: "ID|URL",
        summary: "Start a problem from the template",
        flag_groups: &[&[LANG], NEW, LIMITS, COMPARING, FILES],
        is_judging: false,
        examples: &["poj1000 --time 1s --memory 10000K", "https://cses.fi/problemset/task/1068"],
        job: Job::Run(commands::new::run),
    },
    Command {
        name: "attempt",
        operands: "[TARGET]",
        summary: "Start your own solution, with a problem's limits, data and helpers",
        flag_groups: &[&[LANG], ATTEMPT],
        is_judging: false,
        examples: &["poj1321", "poj1321 --lang cpp", "poj1321 --name faster"],
        job: Job::Run(commands::attempt::run),
    },
    Command {
        name: "start",
        operands: "ROLE [TARGET]",
        summary: "Write the starting code of a brute, checker, gen, interactor or validator",
        flag_groups: &[&[LANG]],
        is_judging: false,
        examples: &["checker b", "gen a.cpp --lang py"],
        job: Job::Run(commands::start::run),
    },
    Command {
        name: "add",
        operands: "[TARGET]",
        summary: "Store a pasted case, answered by you or by the brute",
        flag_groups: &[ADD, &[SHAPE, BRUTE, HELPER_TIME], DATA, COMPARING, FILES],
        is_judging: false,
        examples: &["poj1321", "poj1321 --name tricky < board.txt"],
        job: Job::Run(commands::add::run),
    },
    Command {
        name: "import",
        operands: "[FILE]",
        summary: "Make problems from Competitive Companion: from FILE (- is stdin), or by listening",
        flag_groups: &[&[LANG], IMPORT],
        is_judging: false,
        examples: &["--once", "problem.json"],
        job: Job::Run(commands::import::run),
    },
    Command {
        name: "export",
        operands: "[TARGET] [-- GEN_ARGS]",
        summary: "Test, then hand over the one file to paste",
        flag_groups: &[EXPORT, &[SHAPE, GENERATOR, VALIDATOR], &[JOBS]],
        is_judging: true,
        examples: &["poj1321 --copy", "hdu4529 --to c -o hdu4529.c"],
        job: Job::Run(commands::export::run),
    },
    Command {
        name: "submit",
        operands: "[TARGET] [-- GEN_ARGS]",
        summary: "Export, then hand the text to your browser",
        flag_groups: &[EXPORT, &[SHAPE, GENERATOR, VALIDATOR], &[JOBS]],
        is_judging: true,
        examples: &["a", "poj1321/mine"],
        job: Job::Run(commands::export::submit),
    },
    Command {
        name: "completions",
        operands: "bash|zsh|fish|powershell",
        summary: "Print a shell's completion script",
        flag_groups: &[],
        is_judging: false,
        examples: &["fish > ~/.config/fish/completions/judge.fish"],
        job: Job::Completions,
    },
    Command {
        name: "help",
        operands: "[COMMAND]",
        summary: "Show a command's flags and examples",
        flag_groups: &[],
        is_judging: false,
        examples: &["stress"],
        job: Job::Help,
    },
];
