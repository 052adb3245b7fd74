//! The paths that code names, with each `use` spelt out leaf by leaf.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Code;

/// Those that cannot start a path.
const KEYWORDS: &str = "as async await break const continue dyn else enum extern false fn for if \
    impl in let loop match mod move mut pub ref return static struct trait true type unsafe use \
    where while";
const BUILT_IN: &str = "std core alloc crate $crate self super clippy rustfmt bool char str f32 \
    f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usage<'a> {
    Plain,
    Invoked,
    /// A macro's variable continues it.
    Open,
    /// Under this name.
    Imported(&'a str),
    /// All that it holds is imported.
    Glob,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path<'a> {
    /// The place of its first segment.
    pub first: usize,
    /// It starts with `::`.
    pub is_global: bool,
    /// The place of that `::`. In `use ::{a, b}` several paths share it.
    pub colons: Option<usize>,
    /// Never empty.
    pub segments: Vec<&'a str>,
    pub usage: Usage<'a>,
}

impl<'a> Path<'a> {
    pub fn last(&self) -> &'a str {
        self.segments[self.segments.len() - 1]
    }

    pub fn is_import(&self) -> bool {
        matches!(self.usage, Usage::Imported(_) | Usage::Glob)
    }
}

/// Whether the language itself gives this name its meaning.
pub fn is_built_in(name: &str) -> bool {
    BUILT_IN.split(' ').any(|word| word == name) || is_keyword(name)
}

fn is_keyword(name: &str) -> bool {
    KEYWORDS.split(' ').any(|word| word == name)
}

impl<'a> Code<'a> {
    /// Every name that is not a field's or a method's is taken for a path.
    pub fn paths(&self, places: Range<usize>) -> Vec<Path<'a>> {
        let mut found = Vec::new();
        let mut at = places.start;
        while at < places.end {
            let segments = Vec::new();
            let start =
                Path { first: at, is_global: false, colons: None, segments, usage: Usage::Plain };
            at = match (self.at(at), self.at(at + 1)) {
                ("use", _) => self.use_tree(at + 1, start, &mut found),
                ("extern", "crate") => {
                    self.use_tree(at + 2, Path { is_global: true, ..start }, &mut found)
                }
                _ if self.starts_path(at) => self.path(start, &mut found),
                _ => at + 1,
            };
        }
        found
    }

    /// The names that paths start with, and those of them that nothing in the code accounts for.
    pub fn roots(&self) -> (BTreeSet<&'a str>, BTreeSet<&'a str>) {
        let mut roots = BTreeSet::new();
        let mut local = BTreeSet::new();
        for path in self.paths(self.all()) {
            let root = path.segments[0];
            match path.usage {
                Usage::Imported(name) if name != root => _ = local.insert(name),
                _ if matches!(self.before(path.first), "mod" | "enum") => _ = local.insert(root),
                _ => {}
            }
            let is_qualified = path.segments.len() > 1 || path.is_import();
            if is_qualified && !is_built_in(root) && !root.starts_with(char::is_uppercase) {
                roots.insert(root);
            }
        }
        let foreign = &roots - &local;
        (roots, foreign)
    }

    fn starts_path(&self, place: usize) -> bool {
        let earlier = self.before(place.saturating_sub(1));
        let is_member = match self.before(place) {
            "$" => true,
            "." => earlier != ".",
            "::" => earlier == ">" || self.before(place.saturating_sub(2)) == "$",
            _ => false,
        };
        self.word(place).is_some() && !is_keyword(self.at(place)) && !is_member
    }

    /// Returns the place after it, as does the next.
    fn path(&self, mut path: Path<'a>, found: &mut Vec<Path<'a>>) -> usize {
        let mut at = path.first;
        path.is_global = self.before(at) == "::";
        path.colons = path.is_global.then(|| at - 1);
        path.segments.extend(self.word(at));
        while let ("::", Some(word)) = (self.at(at + 1), self.word(at + 2)) {
            path.segments.push(word);
            at += 2;
        }
        path.usage = match (self.at(at + 1), self.at(at + 2)) {
            ("!", "(" | "[" | "{") => Usage::Invoked,
            ("::", "$") => Usage::Open,
            _ => Usage::Plain,
        };
        found.push(path);
        at + 1
    }

    fn use_tree(&self, mut at: usize, mut path: Path<'a>, found: &mut Vec<Path<'a>>) -> usize {
        if self.at(at) == "::" {
            path.is_global = true;
            path.colons = Some(at);
            at += 1;
        }
        path.usage = Usage::Open;
        while let Some(word) = self.word(at) {
            if path.segments.is_empty() {
                path.first = at;
            }
            if word != "self" || path.segments.is_empty() {
                path.segments.push(word);
            }
            if self.at(at + 1) != "::" {
                let renamed = if self.at(at + 1) == "as" { self.word(at + 2) } else { None };
                path.usage = Usage::Imported(renamed.unwrap_or(path.last()));
                found.push(path);
                return at + if renamed.is_some() { 3 } else { 1 };
            }
            at += 2;
        }
        if self.at(at) == "{" {
            let mut branch = at + 1;
            while branch < self.inside(at).end {
                if branch == at + 1 || self.before(branch) == "," {
                    self.use_tree(branch, path.clone(), found);
                }
                branch = self.after(branch);
            }
            return self.after(at);
        }
        if self.at(at) == "*" {
            path.usage = Usage::Glob;
        }
        if !path.segments.is_empty() {
            found.push(path);
        }
        at
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A tree for `use`, whose leaves are added to `leaves`.
    fn random(rng: &mut testkit::Rng, above: &str, leaves: &mut Vec<String>) -> String {
        let name = rng.pick(&["a", "b", "c"]);
        let path = format!("{above}{name}");
        let (ending, leaf) = match rng.range(0..if path.len() > 8 { 4 } else { 6 }) {
            0 => ("", format!("{path} Imported({name:?})")),
            1 => (" as x", format!("{path} Imported(\"x\")")),
            2 => ("::*", format!("{path} Glob")),
            3 => ("::{self,}", format!("{path} Imported({name:?})")),
            _ => {
                let branches: Vec<_> = (0..rng.range(0..4))
                    .map(|_| random(rng, &format!("{path}::"), leaves))
                    .collect();
                return format!("{name}::{{{}}}", branches.join(", "));
            }
        };
        leaves.push(leaf);
        format!("{name}{ending}")
    }

    #[test]
    fn a_use_gives_its_leaves() {
        for seed in 0..2000 {
            let mut leaves = Vec::new();
            let text =
                format!("use {};", random(&mut testkit::Rng::from_seed(seed), "", &mut leaves));
            let code = Code::of(&text);
            let spell = |path: &Path| format!("{} {:?}", path.segments.join("::"), path.usage);
            assert_eq!(Vec::from_iter(code.paths(code.all()).iter().map(spell)), leaves, "{text}");
        }
    }

    #[test]
    fn only_names_from_outside_are_foreign() {
        let text = "extern crate a; use std::io::{self, Read}; use b::b; mod own; use own::x;
            fn f() -> ::c::T { io::stdin(); u8::MAX; Vec::<u8>::new(); x.sum::<u8>(); 0..d::N }
            // e::f
            const S: &str = \"use g;\";";
        assert_eq!(Vec::from_iter(Code::of(text).roots().1), ["a", "b", "c", "d"]);
    }
}
