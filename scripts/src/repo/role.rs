//! The parts that a problem's programs play, and all that follows from the part.

use std::path::Path;

use crate::source::language::{Language, RUST};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Solution,
    Brute,
    /// Another right solution, in `alt/`.
    Alternative,
    Generator,
    Validator,
    Checker,
    Interactor,
}

/// Whose limits a program runs under.
#[derive(Clone, Copy, PartialEq)]
pub enum Room {
    Problem,
    Helper,
}

/// How a program's exit code is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    /// Anything but 0 is the program's own failure.
    MustSucceed,
    /// Anything but 0 rejects the input.
    RulesOnInput,
    /// As in testlib: 0 is AC, 1 is WA, 2 is PE, and the rest are its own failure.
    RulesOnOutput,
}

pub struct Duties {
    /// What messages call it.
    pub noun: &'static str,
    /// Its file's name without the extension. For alternatives, their folder.
    pub stem: &'static str,
    /// The flag that names another file for it. Empty if there is none.
    pub flag: &'static str,
    pub room: Room,
    /// Whether it may use `testkit` and the headers or modules beside it. If not, it is built
    /// alone, as a judge would build it.
    pub gets_testkit: bool,
    pub exit: Exit,
    /// Whether the caller's variables reach it. They must never change a verdict.
    pub sees_environment: bool,
}

impl Role {
    pub const fn duties(self) -> Duties {
        use {Exit::*, Room::*};
        #[rustfmt::skip]
        let (noun, stem, flag, room, gets_testkit, exit) = match self {
            Role::Solution    => ("solution",            "main",       "",             Problem, false, MustSucceed),
            Role::Brute       => ("brute",               "brute",      "--brute",      Helper,  false, MustSucceed),
            Role::Alternative => ("independent program", "alt",        "",             Helper,  false, MustSucceed),
            Role::Generator   => ("generator",           "gen",        "--gen",        Helper,  true,  MustSucceed),
            Role::Validator   => ("validator",           "validator",  "--validator",  Helper,  true,  RulesOnInput),
            Role::Checker     => ("checker",             "checker",    "--checker",    Helper,  true,  RulesOnOutput),
            Role::Interactor  => ("interactor",          "interactor", "--interactor", Helper,  true,  RulesOnOutput),
        };
        let sees_environment = matches!(self, Role::Generator);
        Duties { noun, stem, flag, room, gets_testkit, exit, sees_environment }
    }

    /// The part that a file plays when it is run by itself: `gen_big.rs` and `tree_gen.py` are generators.
    pub fn of_file(source: &Path) -> Role {
        let stem = source.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let words: Vec<&str> = stem.split(|c: char| !c.is_ascii_alphabetic()).collect();
        for role in [Role::Generator, Role::Validator, Role::Checker, Role::Interactor] {
            let Duties { noun, stem, .. } = role.duties();
            if [stem, noun].contains(&words[0])
                || (role == Role::Generator && words.contains(&stem))
            {
                return role;
            }
        }
        Role::Solution
    }

    /// The name of its file, in the language of this `solution`.
    pub fn file_for(self, solution: &Path) -> String {
        format!("{}.{}", self.duties().stem, Language::of(solution).unwrap_or(RUST).extensions[0])
    }
}
