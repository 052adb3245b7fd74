//! A program's code without its comments and layout, for telling a copy from another program.

use std::path::Path;

use crate::base::files;
use crate::source::language::Language;
use crate::source::scan::pieces::{Piece, pieces};
use crate::syntax::Code;

/// Its words, marks and literals. Where indentation has a meaning, each line's depth too.
pub fn tokens(language: &Language, text: &[u8]) -> Vec<String> {
    let mut tokens = Vec::new();
    each_token(language, &String::from_utf8_lossy(text), |token| tokens.push(token.to_owned()));
    tokens
}

/// The same, as one text.
pub fn code(language: &Language, text: &str) -> String {
    let mut code = String::new();
    each_token(language, text, |token| code += token);
    code
}

fn each_token(language: &Language, text: &str, mut take: impl FnMut(&str)) {
    if language.has_crates() {
        let code = Code::of(text);
        return code.all().for_each(|place| take(code.at(place)));
    }
    let mut letter = [0; 4];
    let mut open_indents: Vec<usize> = Vec::new();
    // How far the line is indented, until its first token.
    let mut indent = Some(0);
    for piece in pieces(text, language.header_comment) {
        let token = match piece {
            Piece::Comment(_) => continue,
            Piece::Other(c) if c.is_whitespace() => {
                indent = if c == '\n' { Some(0) } else { indent.map(|width| width + 1) };
                continue;
            }
            Piece::Other(c) => c.encode_utf8(&mut letter),
            Piece::Literal(literal) => literal,
        };
        if let Some(width) = indent.take()
            && language.indents_blocks
        {
            open_indents.retain(|&open| open < width);
            open_indents.push(width);
            take(&"\t".repeat(open_indents.len()));
        }
        take(token);
    }
}

/// What a file holds, in a form that is equal for copies.
fn code_of(path: &Path) -> Option<Vec<u8>> {
    match Language::of(path) {
        Some(language) => Some(tokens(language, &files::read_text(path).ok()?).concat().into()),
        None => files::read(path).ok(),
    }
}

pub fn have_same_code(first: &Path, second: &Path) -> bool {
    code_of(first).is_some_and(|code| Some(code) == code_of(second))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_and_layout_are_left_out() {
        let programs = [
            ("a.py", " # '\"\n", ["if c == '#':", "x = a /", "'\\'#'", "\"\"\"#\n'\"\"\"", "y"]),
            ("a.cpp", " /* '\" */ // x\n", ["s = \"//\";", "c = '\"';", "\"/*\"", "1'000;\n", "y"]),
            ("a.rs", " /* /* */ '\" */\n", ["\"//\"", "'\"'", "&'a str", "r#\"\"//\"#", "y"]),
        ];
        for seed in 0..600 {
            let mut rng = testkit::Rng::from_seed(seed);
            let (name, comment, parts) = rng.pick(&programs);
            let bare = |text: String| tokens(Language::of(name.as_ref()).unwrap(), text.as_bytes());
            let lines = [(); 3].map(|()| rng.pick(&parts));
            let plain = lines.join("\n");
            assert_eq!(bare(lines.join(comment)), bare(plain.clone()));
            assert_ne!(bare(format!("{plain} 1")), bare(format!("{plain} 2")), "{plain}");
            assert_ne!(bare(format!("{plain} \"a b\"")), bare(format!("{plain} \"ab\"")));
        }
        let python = |text: &str| tokens(Language::of("a.py".as_ref()).unwrap(), text.as_bytes());
        assert_eq!(python("for a in b:\n  c\n  d"), python("for a in b :\n\tc\n\n\td\n"));
        assert_ne!(python("for a in b:\n  c\n  d"), python("for a in b:\n  c\nd"));
    }
}
