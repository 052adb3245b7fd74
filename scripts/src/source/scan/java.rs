//! The names in a Java source: its file must be called after its public class, whatever the user
//! called it, and it is run by the class that has `main`.

use std::path::Path;

use crate::source::scan::pieces::{Piece, pieces};

pub struct Names {
    pub stem: String,
    pub entry: String,
}

pub fn names_in(text: &str) -> Names {
    let spaced = spaced(text);
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let mut public = None;
    let mut current = None;
    let mut entry = None;
    let mut package = String::new();
    let mut depth = 0;
    let mut is_public = false;
    for pair in words.windows(2) {
        match (pair[0], pair[1]) {
            ("{", _) => depth += 1,
            ("}", _) => depth -= 1,
            ("package", name) if depth == 0 => package = format!("{name}."),
            ("public", _) if depth == 0 => is_public = true,
            ("class" | "interface" | "enum" | "record", name) if depth == 0 && is_name(name) => {
                current = Some(name);
                if std::mem::take(&mut is_public) {
                    public = current;
                }
            }
            ("void", "main") if depth == 1 && (entry.is_none() || current == public) => {
                entry = current
            }
            _ => {}
        }
    }
    let entry = entry.or(public).unwrap_or("Main");
    Names { stem: public.unwrap_or(entry).to_owned(), entry: package + entry }
}

fn is_name(word: &str) -> bool {
    word.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '$')
}

/// The text outside comments and literals, with blanks around each brace and dotted name.
fn spaced(text: &str) -> String {
    let mut spaced = String::new();
    for piece in pieces(text, "//") {
        match piece {
            Piece::Other(c) if c.is_alphanumeric() || "_$.".contains(c) => spaced.push(c),
            Piece::Other(brace @ ('{' | '}')) => spaced.extend([' ', brace, ' ']),
            _ => spaced.push(' '),
        }
    }
    spaced
}

/// Says so, if javac missed a class that lies in a file beside the source.
pub fn with_advice(complaint: String, source: &Path) -> String {
    for line in complaint.lines().filter(|line| line.trim_start().starts_with("symbol:")) {
        let name = format!("{}.java", line.split_whitespace().last().unwrap_or_default());
        if source.with_file_name(&name).is_file() {
            return format!(
                "help: {name} is not compiled with it, since a judge takes one file. Paste that \
                 class in, without `public`.\n{complaint}"
            );
        }
    }
    complaint
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_literals_and_other_classes_do_not_mislead() {
        let decoys = [
            "// public class X {\n",
            "/* class Y { */",
            "class R { char c = '}', d = '\\''; }",
            "class S { String s = \"\\\" public class Z {\"; public static class T {} }",
            "import a.b.*;",
            "棋",
        ];
        for seed in 0..1000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let [before, after] =
                [(); 2].map(|()| (0..3).map(|_| rng.pick(&decoys)).collect::<Vec<_>>().join(" "));
            let main = "class Sol { public static void main(String[] a) {} }";
            let modifiers = rng.pick(&["", "public final"]);
            let names = names_in(&format!("package p.q; {before} {modifiers} {main} {after}"));
            assert_eq!([names.stem, names.entry], ["Sol", "p.q.Sol"]);
            let noise = rng.string("a./\\\"'{棋 *", 6);
            assert!(is_name(&names_in(&format!("public class {noise}")).stem));
        }
    }
}
