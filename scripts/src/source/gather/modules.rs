//! Following `mod name;` and the `include` macros as rustc does, to make one text of a crate.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::base::files;
use crate::source::gather::{Gatherer, SourceFiles};
use crate::syntax::{Attribute, Code, Features, Traced};

/// Where a module's declarations look for their files.
#[derive(Clone)]
struct Folders {
    for_names: PathBuf,
    /// For those with a `#[path]`.
    for_paths: PathBuf,
}

impl Folders {
    fn both(folder: &Path) -> Folders {
        Folders { for_names: folder.into(), for_paths: folder.into() }
    }

    fn beside(file: &Path) -> Folders {
        Folders::both(file.parent().unwrap_or(file))
    }
}

/// The crate whose root is `source`, with each file in the place where it is named.
pub fn flatten(source: &Path, text: &[u8], features: Features) -> (Traced, SourceFiles) {
    let mut gatherer = Gatherer::new(source);
    let name = PathBuf::from(files::name(source));
    let root = Traced::of_file(source, text);
    let flat = File::new(&root, &name, features).flatten(Folders::beside(&name), &mut gatherer);
    (flat, gatherer.source_files)
}

struct File<'a> {
    traced: &'a Traced,
    code: Code<'a>,
    path: &'a Path,
    features: Features<'a>,
    flat: Traced,
    /// How much of the text has gone into `flat`.
    done: usize,
}

impl<'a> File<'a> {
    fn new(traced: &'a Traced, path: &'a Path, features: Features<'a>) -> File<'a> {
        let code = Code::of(traced.text());
        File { traced, code, path, features, flat: Traced::default(), done: 0 }
    }

    fn flatten(mut self, folders: Folders, gatherer: &mut Gatherer) -> Traced {
        self.scan(self.code.all(), &folders, gatherer);
        self.flat.copy(self.traced, self.done..self.traced.text().len());
        self.flat
    }

    /// It looks into functions and macros too, since they may declare modules.
    fn scan(&mut self, places: Range<usize>, folders: &Folders, gatherer: &mut Gatherer) {
        let mut at = places.start;
        while at < places.end {
            let attributes = self.code.attributes_from(at, false);
            let head = attributes.last().map_or(at, |last| last.places.end);
            let keyword = self.code.after_visibility(head);
            if self.code.at(keyword) == "mod" && self.code.word(keyword + 1).is_some() {
                if !self.code.is_compiled_out(&attributes, self.features) {
                    self.module(keyword, &attributes, folders, gatherer);
                }
                at = self.code.after(keyword + 2);
                continue;
            }
            for place in at..head.max(at + 1) {
                self.include(place, gatherer);
            }
            at = head.max(at + 1);
        }
    }

    fn module(
        &mut self,
        keyword: usize,
        attributes: &[Attribute],
        folders: &Folders,
        gatherer: &mut Gatherer,
    ) {
        let name = self.code.word(keyword + 1).unwrap_or_default();
        let end = keyword + 2;
        let attribute = attributes.iter().find(|attribute| attribute.name == "path");
        let named = attribute.and_then(|attribute| self.code.string(attribute.arguments + 1));
        let named = named.map(|path| folders.for_paths.join(path));
        let own_folder = folders.for_names.join(name);
        if self.code.at(end) == "{" {
            let folders = Folders::both(&named.unwrap_or(own_folder));
            return self.scan(self.code.inside(end), &folders, gatherer);
        }
        if self.code.at(end) != ";" {
            return;
        }
        let candidates = match named {
            Some(path) => vec![(Folders::beside(&path), path)],
            None => vec![
                (Folders::both(&own_folder), own_folder.join("mod.rs")),
                (
                    Folders { for_names: own_folder.clone(), for_paths: folders.for_names.clone() },
                    own_folder.with_extension("rs"),
                ),
            ],
        };
        let mut bodies = Vec::new();
        for (folders, path) in candidates {
            bodies.extend(self.flatten_other(&path, folders, gatherer));
        }
        // With none or two, rustc has the words for what is wrong.
        let [body] = &bodies[..] else { return };
        if let Some(attribute) = attribute {
            let Range { start, end } = attribute.places;
            self.skip(self.code.start(start)..self.code.start(end));
        }
        self.skip(self.code.bytes(end..end + 1));
        self.enclose(" {\n", body, "}");
    }

    fn include(&mut self, place: usize, gatherer: &mut Gatherer) {
        let code = &self.code;
        let kind = self.code.at(place);
        let is_call = kind.starts_with("include") && code.at(place + 1) == "!";
        let is_plain = is_call && matches!(code.at(place + 4), ")" | "]" | "}" | ",");
        let Some(name) = is_plain.then(|| code.string(place + 3)).flatten() else { return };
        let path = Folders::beside(self.path).for_paths.join(name);
        let mut start = place;
        let end = code.after(place + 2);
        while code.before(start) == "::" {
            start -= 1 + usize::from(matches!(code.before(start - 1), "std" | "core"));
        }
        let mut read = || gatherer.read(&path, files::read);
        let literal = match kind {
            "include" => return self.include_code(start..end, &path, gatherer),
            "include_str" => read().map(|it| format!("{:?}", String::from_utf8_lossy(&it))),
            "include_bytes" => read().map(|it| format!("b\"{}\"", it.escape_ascii())),
            _ => None,
        };
        if let Some(literal) = literal {
            self.skip(self.code.bytes(start..end));
            self.flat.push(&literal);
        }
    }

    fn include_code(&mut self, call: Range<usize>, path: &Path, gatherer: &mut Gatherer) {
        let Some(body) = self.flatten_other(path, Folders::beside(path), gatherer) else { return };
        let has_semicolon = self.code.at(call.end) == ";";
        let is_item = matches!(self.code.before(call.start), "" | ";" | "{" | "}" | "]")
            && (has_semicolon || self.code.before(call.end) == "}");
        self.skip(self.code.bytes(call.start..call.end + usize::from(is_item && has_semicolon)));
        if is_item { self.enclose("", &body, "") } else { self.enclose("(", &body, ")") }
    }

    fn flatten_other(
        &self,
        path: &Path,
        folders: Folders,
        gatherer: &mut Gatherer,
    ) -> Option<Traced> {
        let text = gatherer.read(path, files::read_text)?;
        let traced = Traced::of_file(&gatherer.real(path), &text);
        gatherer.within(path, |gatherer| {
            File::new(&traced, path, self.features).flatten(folders, gatherer)
        })
    }

    /// Copies all that comes before `bytes`, and leaves those out.
    fn skip(&mut self, bytes: Range<usize>) {
        self.flat.copy(self.traced, self.done..bytes.start.max(self.done));
        self.done = bytes.end.max(self.done);
    }

    /// A file's text ends with a line break, so no comment of its own swallows `closing`.
    fn enclose(&mut self, opening: &str, body: &Traced, closing: &str) {
        self.flat.push(opening);
        self.flat.append(body);
        self.flat.push(closing);
    }
}
