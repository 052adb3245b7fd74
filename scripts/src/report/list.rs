//! The lines of `list`.

use super::console::{self, Console, Ink};
use crate::base::json::Json;
use crate::base::text::{clip, count};
use crate::judging::suite::last_results::ProblemStatus;
use crate::source::language::Language;

const STATUSES: [(ProblemStatus, &str, Ink); 6] = [
    (ProblemStatus::Passing, "passing", Ink::Green),
    (ProblemStatus::Ran, "ran", Ink::Yellow),
    (ProblemStatus::Failing, "failing", Ink::Red),
    (ProblemStatus::Changed, "changed", Ink::Yellow),
    (ProblemStatus::Untested, "untested", Ink::Yellow),
    (ProblemStatus::Unstarted, "unstarted", Ink::Dim),
];

pub struct Row {
    pub id: String,
    pub title: String,
    pub language: Option<&'static Language>,
    pub cases: usize,
    pub status: ProblemStatus,
    /// Each by its file's name.
    pub attempts: Vec<(String, ProblemStatus)>,
}

pub fn show(console: Console, rows: &[Row]) {
    // One write is much faster than one for each line.
    let ((), text) = console::holding_back(|| lines(console, rows));
    console.write(&text);
}

fn look_of(status: ProblemStatus) -> (&'static str, Ink) {
    STATUSES.iter().find(|it| it.0 == status).map_or(("", Ink::Plain), |it| (it.1, it.2))
}

fn lines(console: Console, rows: &[Row]) {
    let width = rows.iter().map(|row| row.id.chars().count()).max().unwrap_or(0).min(40);
    for Row { id, title, language, cases, status, attempts } in rows {
        let (word, ink) = look_of(*status);
        let language = language.map(|it| it.extensions[0]);
        let facts = format!("{:<5}{:>9}  ", language.unwrap_or("-"), count(cases, "case"));
        console.line(&[
            (Ink::Bold, &format!("{id:width$}  ")),
            (ink, &format!("{word:<11}")),
            (Ink::Dim, &facts),
            (Ink::Plain, &clip(title, 60)),
        ]);
        let mut listed = Vec::new();
        for (file, status) in attempts {
            let (word, ink) = look_of(*status);
            let name = format!("your attempt, {file}");
            console.line(&[
                (Ink::Plain, &" ".repeat(width + 2)),
                (ink, &format!("{word:<11}")),
                (Ink::Plain, &name),
            ]);
            listed.push(Json::object([("file", file.as_str().into()), ("status", word.into())]));
        }
        console.json([
            ("problem", id.as_str().into()),
            ("title", title.as_str().into()),
            ("language", language.map_or(Json::Null, Json::from)),
            ("cases", (*cases as u64).into()),
            ("status", word.into()),
            ("attempts", Json::List(listed)),
        ]);
    }
    let mut counts = Vec::new();
    for (status, word, _) in STATUSES {
        if let some @ 1.. = rows.iter().filter(|row| row.status == status).count() {
            counts.push(format!("{some} {word}"));
        }
    }
    console.say(&format!("{}: {}.", count(rows.len(), "problem"), counts.join(", ")));
}
