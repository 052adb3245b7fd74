//! The ways in which judges build a language: one for each entry of a judge's menu.

use std::ffi::OsString;

use crate::source::language::{C, CPP, Language, RUST};

#[derive(Clone, Copy)]
pub struct Dialect {
    pub language: &'static Language,
    /// Such as "C++98". It is empty where the judge's standard is not known.
    pub name: &'static str,
    /// What to pick in the judge's menu.
    pub choice: &'static str,
    pub edition: Option<u16>,
    /// They come after the language's own, and after the user's.
    pub flags: &'static [&'static str],
    pub width: Width,
    /// Much that the usual build accepts is an error in it, so every command checks for that.
    pub is_strict: bool,
    /// Parts of warnings by which today's compilers let pass what the judge's would not.
    pub fatal_warnings: &'static [&'static str],
    /// Pieces of code that it does not accept, however they are spaced.
    pub refused: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Width {
    Native,
    Bits32,
    /// The judge has 32 bits, and this machine cannot build or run such a program.
    Bits32Missing,
}

const fn usual(language: &'static Language, name: &'static str, choice: &'static str) -> Dialect {
    Dialect {
        language,
        name,
        choice,
        edition: None,
        flags: &[],
        width: Width::Native,
        is_strict: false,
        fatal_warnings: &[],
        refused: &[],
    }
}

const RUST_2018: Dialect =
    Dialect { edition: Some(2018), ..usual(RUST, "edition 2018", "Rust (edition 2018)") };
const RUST_2021: Dialect =
    Dialect { edition: Some(2021), ..usual(RUST, "edition 2021", "Rust (edition 2021)") };
const RUST_2024: Dialect =
    Dialect { edition: Some(2024), ..usual(RUST, "edition 2024", "Rust (edition 2024)") };
const CPP_20: Dialect = usual(CPP, "C++20", "C++20");
/// More compilers know it as 2b than as 23.
const CPP_23: Dialect = Dialect { flags: &["-std=gnu++2b"], ..usual(CPP, "C++23", "C++23") };

const LONG_IS_CUT: &str = "to 'long int' changes value";

/// GCC 4.4, with its default standards. It has lists in braces and variadic templates already.
pub static POJ: [Dialect; 2] = [
    Dialect {
        flags: &["-std=gnu89"],
        width: Width::Bits32,
        is_strict: true,
        fatal_warnings: &[LONG_IS_CUT],
        ..usual(C, "C89", "GCC")
    },
    Dialect {
        flags: &["-std=gnu++98"],
        width: Width::Bits32,
        is_strict: true,
        fatal_warnings: &[
            LONG_IS_CUT,
            "lambda expressions",
            "range-based",
            "data member initializer",
            "default member initializer",
            "delegating constructors",
            "inheriting constructors",
            "override controls",
            "explicit conversion operators",
            "[-Wc++14-extensions]",
            "[-Wc++17-extensions]",
            "[-Wc++20-extensions]",
        ],
        refused: &["#include <bits/stdc++.h>"],
        ..usual(CPP, "C++98", "G++")
    },
];

pub static HDU: [Dialect; 2] = [usual(C, "", "GCC"), usual(CPP, "", "G++")];

pub static CSES: [Dialect; 4] = [RUST_2018, RUST_2021, CPP_23, CPP_20];

const ONLINE_JUDGE: &[&str] = &["--cfg=ONLINE_JUDGE"];

pub static CODEFORCES: [Dialect; 4] = [
    Dialect { flags: ONLINE_JUDGE, ..RUST_2021 },
    Dialect { flags: ONLINE_JUDGE, ..RUST_2024 },
    CPP_23,
    CPP_20,
];

pub static ATCODER: [Dialect; 2] =
    [Dialect { choice: "Rust", flags: &["--cfg=atcoder"], is_strict: true, ..RUST_2024 }, CPP_23];

const OPTIMIZE: &[&str] = &["#pragma GCC optimize", "__attribute__((optimize", "gnu::optimize"];

pub static LUOGU: [Dialect; 4] = [
    Dialect { choice: "Rust", ..RUST_2024 },
    Dialect { refused: OPTIMIZE, flags: &["-std=c99", "-fno-asm"], ..usual(C, "C99", "C") },
    Dialect { refused: OPTIMIZE, ..CPP_23 },
    Dialect { refused: OPTIMIZE, ..CPP_20 },
];

pub static KATTIS: [Dialect; 2] =
    [Dialect { choice: "Rust", ..RUST_2021 }, Dialect { choice: "C++", ..CPP_23 }];

impl Dialect {
    pub fn arguments(&self) -> Vec<OsString> {
        let mut flags: Vec<OsString> = self.flags.iter().map(OsString::from).collect();
        if self.width == Width::Bits32 {
            flags.push("-m32".into());
        }
        flags
    }

    /// The first line of the compiler's `warnings` that would be an error on the judge.
    pub fn fatal_among<'a>(&self, warnings: &'a str) -> Option<&'a str> {
        let is_fatal = |line: &&str| self.fatal_warnings.iter().any(|words| line.contains(words));
        warnings.lines().filter(|line| line.contains(": warning: ")).find(is_fatal)
    }
}
