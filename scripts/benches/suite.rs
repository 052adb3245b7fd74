//! The suite of bugs that `stress` is measured on.
//!
//! A bug starts with `=== NAME | EXTENSION | CAUSE | SHAPE`, and the body of its solution follows.
//! There, `«right¦wrong»` marks the bug. `--- brute`, `--- validator` and `--- sample` start the
//! other parts. With no brute, the right solution is the brute, as when an author has corrected it.

use crate::support::Sandbox;

pub const SETS: [(&str, &str); 4] = [
    ("first", include_str!("bugs/first.txt")),
    ("second", include_str!("bugs/second.txt")),
    ("third", include_str!("bugs/third.txt")),
    ("java", include_str!("bugs/java.txt")),
];
/// At the full bounds, CPython needs more than the default time on a slow machine.
const PYTHON: &str = "# Time limit: 10 s
import bisect, collections, heapq, itertools, math, sys
def ints():
    return list(map(int, input().split()))\n";
const CPP: &str = "#include <bits/stdc++.h>\nusing namespace std;\nusing ll = long long;\n";
/// The body is that of the class, and has a method `solve`.
const JAVA: &str = "import java.util.*;\npublic class Main {
static java.io.StreamTokenizer in = new java.io.StreamTokenizer(new java.io.BufferedInputStream(System.in));
static int next() throws Exception { in.nextToken(); return (int) in.nval; }
public static void main(String[] args) throws Exception { System.out.println(solve()); }\n";
/// Right solutions, with brutes of the usual kinds.
pub const BRUTES: &str = include_str!("bugs/brutes.txt");

pub struct Bug {
    pub name: &'static str,
    pub cause: &'static str,
    extension: &'static str,
    shape: &'static str,
    text: &'static str,
}

pub fn bugs_in(set: &'static str) -> Vec<Bug> {
    let mut bugs = Vec::new();
    for entry in set.split("\n=== ").skip(1) {
        let (heading, text) = entry.split_once('\n').unwrap();
        let [name, extension, cause, shape] = heading.splitn(4, " | ").collect::<Vec<_>>()[..]
        else {
            panic!("{heading}")
        };
        bugs.push(Bug { name, extension, cause, shape, text });
    }
    bugs
}

impl Bug {
    /// A folder with one problem, `p`.
    pub fn set_up(&self, is_wrong: bool) -> Sandbox {
        let sandbox = Sandbox::new();
        let mut parts = self.text.split("\n--- ");
        let solution = parts.next().unwrap();
        self.write(&sandbox, "main", &version(solution, is_wrong));
        // The unused name keeps it from being a copy of a right solution.
        let unused = match self.extension {
            "rs" => "let _unused = 0;",
            "py" => "unused = 0",
            "java" => "static int unused;",
            _ => "(void)0;",
        };
        self.write(&sandbox, "brute", &format!("{unused}\n{}", version(solution, false)));
        for part in parts {
            match part.split_once('\n').unwrap() {
                ("sample", text) => {
                    sandbox.write("judge-data/p/sample/1.in", text.trim_end().to_owned() + "\n");
                    sandbox.write("judge-data/p/sample/1.limits", "");
                }
                (stem, body) => self.write(&sandbox, stem, body),
            }
        }
        sandbox.write("problems/p/shape.txt", self.shape);
        sandbox
    }

    fn write(&self, sandbox: &Sandbox, stem: &str, body: &str) {
        let path = format!("problems/p/{stem}.{}", self.extension);
        match self.extension {
            "rs" => sandbox.rust(&path, body),
            "py" => sandbox.write(&path, format!("{PYTHON}{body}\n")),
            "java" => sandbox.write(&path, format!("{JAVA}{body}\n}}\n")),
            _ => sandbox.write(&path, format!("{CPP}int main() {{\n{body}\n}}\n")),
        }
    }
}

fn version(marked: &str, is_wrong: bool) -> String {
    let mut text = String::new();
    for (place, piece) in marked.split(['«', '»']).enumerate() {
        text += match piece.split_once('¦').filter(|_| place % 2 == 1) {
            Some((_, wrong)) if is_wrong => wrong,
            Some((right, _)) => right,
            None => piece,
        };
    }
    text
}
