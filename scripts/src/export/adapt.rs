//! The small, safe changes that make one file work on its judge as it does here.

use crate::sites::Site;
use crate::source::gather::includes;
use crate::source::language::{JAVA, Language};
use crate::source::scan::java;
use crate::source::scan::pieces::{Piece, code_of, pieces};

const MACRO: &str = "ONLINE_JUDGE";

/// The text, and what was done to it. Nothing, if it needs no change.
pub fn adapted(text: &[u8], language: &Language, site: Option<&Site>) -> Option<(Vec<u8>, String)> {
    if language.has_headers() && !site.is_some_and(|site| site.says_online_judge) {
        let note = format!("It now defines {MACRO}, since the judge may not.");
        return Some((with_online_judge(text)?, note));
    } else if language != JAVA {
        return None;
    }
    let source = String::from_utf8_lossy(text);
    let needs_main = site.is_some_and(|site| !site.takes_any_class);
    let changed = java_alone(&source, needs_main);
    let note = match needs_main {
        true => "It is now UTF-8, with no package, and its class is called Main.",
        false => "It is now UTF-8, with no package.",
    };
    (changed.as_bytes() != text).then(|| (changed.into_bytes(), note.to_owned()))
}

/// The definition comes as late as it can, so that a precompiled header still serves.
fn with_online_judge(text: &[u8]) -> Option<Vec<u8>> {
    let code = code_of(&String::from_utf8_lossy(text));
    let first_use = code.split('\n').position(|line| line.contains(MACRO))?;
    let lines = includes::lines(text);
    let mut place = 0;
    let mut depth = 0;
    for (index, line) in lines.iter().enumerate().take(first_use + 1) {
        if depth == 0 && !line.directive.0.is_empty() {
            place = index;
        }
        depth += line.nesting();
    }
    let start = lines[..place].iter().map(|line| line.bytes.len()).sum();
    let definition = format!("#ifndef {MACRO}\n#define {MACRO} 1\n#endif\n");
    Some([&text[..start], definition.as_bytes(), &text[start..]].concat())
}

fn java_alone(source: &str, needs_main: bool) -> String {
    let names = java::names_in(source);
    let entry = names.entry.rsplit('.').next().unwrap_or_default();
    let is_renamed = needs_main && (entry != "Main" || names.stem != "Main");
    let mut text = String::new();
    let mut word = String::new();
    let mut depth = 0;
    let mut is_in_package = false;
    for piece in pieces(source, "//").into_iter().chain([Piece::Comment("")]) {
        if let Piece::Other(c) = piece
            && (c.is_alphanumeric() || "_$".contains(c))
        {
            word.push(c);
            continue;
        }
        is_in_package |= word == "package";
        text += match word.as_str() {
            _ if is_in_package => "",
            // The file is named after its public class, so no other may be one.
            "public" if is_renamed && depth == 0 && names.stem != entry => "",
            name if is_renamed && name == entry => "Main",
            "Main" if is_renamed => entry,
            name => name,
        };
        word.clear();
        match piece {
            Piece::Other(c) if is_in_package => is_in_package = c != ';',
            Piece::Other(c) => {
                depth += i32::from(c == '{') - i32::from(c == '}');
                text.push(c);
            }
            Piece::Comment(inner) | Piece::Literal(inner) => text += inner,
        }
    }
    text
}
