//! Telling comments and literals from code, in C, C++, Java and Python.

/// A piece of a text, as its language reads it.
#[derive(Clone, Copy, PartialEq)]
pub enum Piece<'a> {
    /// With its marks.
    Comment(&'a str),
    /// With its quotes.
    Literal(&'a str),
    Other(char),
}

/// For the languages whose literals are as in C, Java or Python. `mark` starts a line's comment.
pub fn pieces<'a>(mut rest: &'a str, mark: &str) -> Vec<Piece<'a>> {
    const QUOTES: [&str; 4] = ["\"\"\"", "'''", "\"", "'"];
    let mut found = Vec::new();
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if let Some(raw) = raw_string(rest)
            && mark == "//"
        {
            length = raw.len();
            found.push(Piece::Literal(raw));
        } else if !matches!(first, '/' | '#' | '"' | '\'') {
            found.push(Piece::Other(first));
        } else if rest.starts_with(mark) {
            length = rest.find('\n').unwrap_or(rest.len());
            found.push(Piece::Comment(&rest[..length]));
        } else if mark == "//" && rest.starts_with("/*") {
            length = rest[2..].find("*/").map_or(rest.len(), |end| end + 4);
            found.push(Piece::Comment(&rest[..length]));
        } else if let Some(quote) = QUOTES.into_iter().find(|quote| rest.starts_with(quote)) {
            length = quote.len() + length_through(&rest[quote.len()..], quote);
            found.push(Piece::Literal(&rest[..length]));
        } else {
            found.push(Piece::Other(first));
        }
        rest = &rest[length..];
    }
    found
}

/// The raw string of C++, such as `R"x(...)x"`, with which `text` starts.
fn raw_string(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("R\"")?;
    let delimiter = &rest[..rest.find(['(', '"', ' ', '\n'])?];
    if !rest[delimiter.len()..].starts_with('(') {
        return None;
    }
    let closing = format!("){delimiter}\"");
    Some(&text[..text.find(&closing).map_or(text.len(), |at| at + closing.len())])
}

/// A lone quote ends with its line, since it may have been a digit separator.
fn length_through(text: &str, quote: &str) -> usize {
    let mut characters = text.char_indices();
    while let Some((at, c)) = characters.next() {
        if text[at..].starts_with(quote) {
            return at + quote.len();
        } else if c == '\n' && quote.len() == 1 {
            return at;
        } else if c == '\\' {
            characters.next();
        }
    }
    text.len()
}

/// C, C++ or Java without its comments and the insides of its literals. Every line keeps its number.
pub fn code_of(text: &str) -> String {
    let mut code = String::new();
    for piece in pieces(text, "//") {
        match piece {
            Piece::Other(c) => code.push(c),
            Piece::Comment(inner) | Piece::Literal(inner) => {
                code.push(' ');
                code.extend(inner.matches('\n'));
            }
        }
    }
    code
}
