//! Python's imports, and the user's own modules that they name.

use std::path::{Path, PathBuf};

use crate::base::files;
use crate::source::gather::{Gatherer, SourceFile, SourceFiles};
use crate::source::scan::pieces::{Piece, pieces};

/// These are never the user's, since a folder of solutions may well hold a `queue.py`.
const STANDARD_MODULES: &str = include_str!("python_std.txt");

/// One statement, or the head of a block.
#[derive(Default)]
pub struct Statement {
    indent: usize,
    /// Without comments and literals.
    pub words: String,
    /// How many lines of the text lie before its end.
    pub line: usize,
}

pub fn statements(text: &str) -> Vec<Statement> {
    let mut found = Vec::new();
    let mut current = Statement::default();
    let mut depth = 0;
    for piece in pieces(text, "#").into_iter().chain([Piece::Other('\n')]) {
        let c = match piece {
            Piece::Comment(_) => continue,
            Piece::Literal(literal) => {
                current.line += literal.matches('\n').count();
                '"'
            }
            Piece::Other(c) => c,
        };
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        let line = current.line + usize::from(c == '\n');
        if c == '\n' && current.words.ends_with('\\') {
            current.words.pop();
            current.words.push(' ');
        } else if depth <= 0 && "\n;:".contains(c) {
            // What follows on the same line lies within the block that a colon opens.
            let indent = if c == '\n' { 0 } else { current.indent + usize::from(c == ':') };
            let ended = std::mem::replace(&mut current, Statement { indent, ..Default::default() });
            found.extend((!ended.words.is_empty()).then_some(ended));
        } else if c.is_whitespace() && current.words.is_empty() {
            current.indent += 1;
        } else {
            current.words.push(c);
        }
        current.line = line;
    }
    found
}

/// The modules that a statement in `folder` may import, each as a path without `.py`.
fn imported_by(statement: &str, folder: &Path) -> Vec<PathBuf> {
    let spaced = statement.replace(['(', ')'], " ").replace('*', " * ").replace(',', " , ");
    let spaced = spaced.replacen("from.", "from .", 1).replacen(".import ", ". import ", 1);
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let Some(keyword) = words.iter().position(|&word| word == "import") else { return Vec::new() };
    let origin = match words[0] {
        "import" => String::new(),
        "from" => words[1..keyword].concat(),
        _ => return Vec::new(),
    };
    let name = origin.trim_start_matches('.');
    let mut base = match origin.len() - name.len() {
        0 => PathBuf::new(),
        dots => match folder.ancestors().nth(dots - 1) {
            Some(package) => package.to_owned(),
            None => return Vec::new(),
        },
    };
    base.extend(name.split('.').filter(|part| is_name(part)));
    let mut found = vec![base.clone()];
    for leaf in words[keyword + 1..].split(|&word| word == ",").filter_map(<[&str]>::first) {
        found.push(base.join(PathBuf::from_iter(leaf.split('.').filter(|part| is_name(part)))));
    }
    found
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// An import under a `try` in the solution's own file is left to fail, as it does on a judge.
fn outside_tries(all: Vec<Statement>) -> Vec<Statement> {
    let mut outside = Vec::new();
    let mut open_try: Option<usize> = None;
    for statement in all {
        open_try = open_try.filter(|&indent| statement.indent > indent);
        if open_try.is_none() {
            open_try = (statement.words.trim_end() == "try").then_some(statement.indent);
            outside.push(statement);
        }
    }
    outside
}

/// Every module and package beside the source that its imports may reach.
pub fn gather(source: &Path, text: &[u8]) -> SourceFiles {
    let mut gatherer = Gatherer::new(source);
    let mut seen = vec![PathBuf::new(), PathBuf::from(source.file_stem().unwrap_or_default())];
    let own = outside_tries(statements(&String::from_utf8_lossy(text)));
    let mut pending = vec![(PathBuf::new(), own)];
    while let Some((folder, all)) = pending.pop() {
        let mut modules = Vec::new();
        for statement in &all {
            modules.extend(imported_by(&statement.words, &folder));
        }
        // `from package import *` also imports the modules that the package lists.
        if all.iter().any(|it| it.words.starts_with("__all__")) && folder != Path::new("") {
            let names = files::list(&source.with_file_name(&folder)).unwrap_or_default();
            modules.extend(names.iter().filter_map(|it| Some(folder.join(it.file_stem()?))));
        }
        for module in modules.iter().filter(|it| !is_standard(it)).flat_map(|it| it.ancestors()) {
            if seen.iter().any(|other| other == module) {
                continue;
            }
            seen.push(module.to_owned());
            for path in [module.join("__init__.py"), module.with_extension("py")] {
                if let Some(bytes) = gatherer.read(&path, files::read_text) {
                    let folder = path.parent().unwrap_or(&path).to_owned();
                    pending.push((folder, statements(&String::from_utf8_lossy(&bytes))));
                    break;
                }
            }
        }
    }
    gatherer.source_files
}

/// The first import, outside a `try`, of a module that is neither standard, nor the user's, nor one of
/// the `packages`. Returns its line, from 1, and the module.
pub fn foreign_import(text: &[u8], own: &SourceFiles, packages: &str) -> Option<(usize, String)> {
    for statement in outside_tries(statements(&String::from_utf8_lossy(text))) {
        let is_relative = statement.words.trim_start_matches("from").trim_start().starts_with('.');
        for module in imported_by(&statement.words, Path::new("")) {
            let Some(root) = module.iter().next().and_then(|root| root.to_str()) else { continue };
            let is_own = |file: &SourceFile| file.path.with_extension("").starts_with(root);
            let is_known = is_relative
                || is_standard(&module)
                || own.found.iter().any(is_own)
                || packages.split(' ').any(|package| package == root);
            // The interpreter has many private modules of its own.
            if !is_known && !root.starts_with('_') && root != "pypyjit" {
                return Some((statement.line + 1, root.to_owned()));
            }
        }
    }
    None
}

fn is_standard(module: &Path) -> bool {
    STANDARD_MODULES.split_whitespace().any(|name| module.starts_with(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_are_found_among_any_other_statements() {
        let samples: [(&str, &[&str]); 9] = [
            ("import a, b.c as d", &["a", "b/c"]),
            ("from a import(b,\n  c as d) # import e", &["a", "a/b", "a/c"]),
            ("from . import a", &["p/q", "p/q/a"]),
            ("from..a import*", &["p/a", "p/a"]),
            ("if x[1:]: import a; import\\\n b", &["a", "b"]),
            ("from .... import a", &[]),
            ("s = \"\"\"\nimport a\n\"\"\"", &[]),
            ("important = {1: 'import a'}", &[]),
            ("try:\n    import a\nexcept E:\n    import b", &["b"]),
        ];
        for seed in 0..500 {
            let mut rng = testkit::Rng::from_seed(seed);
            let chosen = [(); 4].map(|()| rng.pick(&samples));
            let text = chosen.map(|it| it.0).join("\n");
            let mut found = Vec::new();
            for statement in outside_tries(statements(&text)) {
                found.extend(imported_by(&statement.words, Path::new("p/q")));
            }
            found.retain(|path| path != Path::new(""));
            let wanted: Vec<&Path> = chosen.iter().flat_map(|it| it.1).map(Path::new).collect();
            assert_eq!(found, wanted, "{text}");
        }
    }

    #[test]
    fn no_text_names_a_file_outside_the_folder() {
        let parts = ["from ", "import ", ".", "..", "/", "a", " ", "(", "\n", "'", "\\"];
        for seed in 0..5000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let text = [(); 7].map(|()| rng.pick(&parts)).concat();
            for statement in statements(&text) {
                for path in imported_by(&statement.words, Path::new("p")) {
                    assert!(path.iter().all(|part| is_name(part.to_str().unwrap())), "{text}");
                }
            }
        }
    }
}
