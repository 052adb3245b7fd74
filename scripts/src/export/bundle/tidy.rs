//! Taking out of a library what a judge has no use for, and settling its features.

use std::ops::Range;

use crate::syntax::{Attribute, Code, Edits, Features, Item, Kind, Path, Usage};

/// With the docs gone, a lint could turn against the code.
const DROPPED: [&str; 4] = ["doc", "deny", "forbid", "warn"];
const NOTICE_MARKS: [&str; 6] = ["Copyright", "copyright", "©", "Licen", "licen", "LICEN"];

pub fn library(code: &Code, features: Features, edits: &mut Edits) {
    for comment in code.comments.iter().filter(|comment| comment.kind == Kind::DocComment) {
        let start = comment.bytes.start;
        match is_notice(&code.text[comment.bytes.clone()]) {
            true => edits.replace(start + 2..start + 3, ""),
            false => remove(code, comment.bytes.clone(), edits),
        }
    }
    // Most of these mean nothing, or something else, on a module.
    for attribute in code.attributes_from(0, true).into_iter().filter(|it| it.name != "allow") {
        remove(code, code.bytes(attribute.places), edits);
    }
    let mut end_of_macro = 0;
    for place in code.all() {
        if code.at(place) == "macro_rules" {
            end_of_macro = end_of_macro.max(code.after(place + 3));
        }
        let attribute = code.attribute(place).filter(|it| DROPPED.contains(&it.name));
        if let Some(attribute) = attribute
            && place >= end_of_macro
        {
            remove(code, code.bytes(attribute.places), edits);
        } else if matches!(code.at(place), "cfg" | "cfg_attr") {
            let bracket = place + 1 + usize::from(code.at(place + 1) == "!");
            for (bytes, value) in settled_features(code, code.inside(bracket), features) {
                edits.replace(bytes, value);
            }
        }
    }
}

/// What was private to the library stays so, now that it is the module `name`.
pub fn keep_private(code: &Code, name: &str, edits: &mut Edits) {
    let mut end_of_macro = 0;
    for place in code.all() {
        // An exported macro is expanded outside that module.
        if code.at(place) == "macro_export" {
            let start = (place..code.all().end).find(|&it| code.at(it) == "macro_rules");
            end_of_macro = start.map_or(0, |start| code.after(start + 3));
        }
        let words = [0, 1, 2, 3].map(|offset| code.at(place + offset));
        if words == ["pub", "(", "crate", ")"] && place >= end_of_macro {
            edits.replace(code.bytes(place + 2..place + 3), format!("in crate::{name}"));
        }
    }
}

/// The bundle has no features, so each test of one becomes its answer.
fn settled_features(
    code: &Code,
    places: Range<usize>,
    features: Features,
) -> Vec<(Range<usize>, &'static str)> {
    let mut found = Vec::new();
    for place in places.filter(|&place| code.at(place) == "feature") {
        let answer = code.holds(place, features).map(|is_on| if is_on { "all()" } else { "any()" });
        found.extend(answer.map(|answer| (code.bytes(place..place + 3), answer)));
    }
    found
}

pub fn without_features(code: &Code, attribute: &Attribute, features: Features) -> String {
    let whole = code.bytes(attribute.places.clone());
    let mut text = code.text[whole.clone()].to_owned();
    for (bytes, value) in
        settled_features(code, attribute.places.clone(), features).into_iter().rev()
    {
        text.replace_range(bytes.start - whole.start..bytes.end - whole.start, value);
    }
    text + " "
}

/// One leaf of a `use`, whose first segment may get a `new_start`.
pub fn spell(code: &Code, path: &Path, item: &Item, new_start: Option<String>) -> String {
    let mut segments = Vec::from_iter(path.segments.iter().map(|it| as_written(code, it, item)));
    match new_start {
        Some(start) => segments[0] = start,
        None if path.is_global => segments[0].insert_str(0, "::"),
        None => {}
    }
    let spelt = segments.join("::");
    match path.usage {
        Usage::Imported(name) if spelt.rsplit("::").next() == Some(name) => spelt,
        Usage::Imported(name) => format!("{spelt} as {}", as_written(code, name, item)),
        _ => spelt + "::*",
    }
}

/// With its `r#`, if it has one.
pub fn as_written(code: &Code, name: &str, item: &Item) -> String {
    let place = item.places.clone().find(|&place| code.word(place) == Some(name));
    place.map_or(name, |place| code.at(place)).to_owned()
}

pub fn replace_leaves(code: &Code, import: &Item, leaves: &[String], edits: &mut Edits) {
    let list = leaves.join(", ");
    let tree = if leaves.len() == 1 { list } else { format!("{{{list}}}") };
    edits.replace(code.bytes(import.visibility.end..import.places.end), format!("use {tree};"));
}

/// With the comments before it, unless they hold a notice.
pub fn remove_item(code: &Code, item: &Item, edits: &mut Edits) {
    let bytes = code.bytes(item.places.clone());
    let earlier = code.end_before(item.places.start);
    let gap = &code.text[earlier..bytes.start];
    let own_lines = if earlier > 0 && !is_notice(gap) { gap.find('\n') } else { None };
    remove(code, own_lines.map_or(bytes.start, |length| earlier + length + 1)..bytes.end, edits);
}

pub fn is_notice(comment: &str) -> bool {
    NOTICE_MARKS.iter().any(|mark| comment.contains(mark))
}

/// With its line, if it has that to itself.
fn remove(code: &Code, bytes: Range<usize>, edits: &mut Edits) {
    let before = code.text[..bytes.start].trim_end_matches([' ', '\t']);
    let after = code.text[bytes.end..].trim_start_matches([' ', '\t']);
    if (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n') {
        edits.replace(before.len()..code.text.len() - after.len() + 1, "");
    } else {
        edits.replace(bytes, " ");
    }
}
