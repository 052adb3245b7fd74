//! The width of `usize` in the C, and where a source depends on it.

use super::operators::Type;
use crate::base::files;
use crate::source::submission::Submission;
use crate::syntax::Code;

/// What the source is called in the messages of the compiler, and of a panic.
pub const SOURCE_NAME: &str = "main.rs";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum WordSize {
    Bits64,
    /// Its C is smaller and faster, but may compute other results than the Rust does.
    #[default]
    Bits32,
}

impl WordSize {
    pub fn target(self) -> &'static str {
        match self {
            WordSize::Bits64 => "wasm64-unknown-unknown",
            WordSize::Bits32 => "wasm32-unknown-unknown",
        }
    }

    pub(super) fn in_wasm(self) -> Type {
        match self {
            WordSize::Bits64 => Type::I64,
            WordSize::Bits32 => Type::I32,
        }
    }
}

/// The methods that overflow inside std, each with the file that the panic then names.
const OVERFLOWING: [(&str, &str); 5] = [
    ("sum", "accum"),
    ("product", "accum"),
    ("pow", "num/"),
    ("abs", "num/"),
    ("next_power_of_two", "num/"),
];

/// A panic of the probe's, in terms of the user's own files.
pub fn trace(place: &str, message: &str, source: &Submission) -> String {
    if place.starts_with(SOURCE_NAME) {
        return format!("{} {message}", source.flat.relocate(place, SOURCE_NAME));
    }
    let code = Code::of(source.flat.text());
    let mut calls = Vec::new();
    for at in code.all().filter(|&at| code.before(at) == ".") {
        let is_suspect =
            OVERFLOWING.iter().any(|(method, file)| code.at(at) == *method && place.contains(file));
        if let Some(origin) = source.flat.origin(code.start(at))
            && is_suspect
        {
            let file = files::shown(&origin.file);
            calls.push(format!("{} at {file}:{}", code.at(at), origin.line));
        }
    }
    calls.truncate(5);
    match calls.is_empty() {
        true => format!("{message}, within std"),
        false => format!("{message}, in {}", calls.join(" or ")),
    }
}
