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
}

pub fn show(console: Console, rows: &[Row]) {
    // One write is much faster than one for each line.
    let ((), text) = console::holding_back(|| lines(console, rows));
    console.write(&text);
}

fn lines(console: Console, rows: &[Row]) {
    let width = rows.iter().map(|row| row.id.chars().count()).max().unwrap_or(0).min(40);
    for Row { id, title, language, cases, status } in rows {
        let Some(&(_, word, ink)) = STATUSES.iter().find(|it| it.0 == *status) else { continue };
        let language = language.map(|it| it.extensions[0]);
        let facts = format!("{:<5}{:>9}  ", language.unwrap_or("-"), count(cases, "case"));
        console.line(&[
            (Ink::Bold, &format!("{id:width$}  ")),
            (ink, &format!("{word:<11}")),
            (Ink::Dim, &facts),
            (Ink::Plain, &clip(title, 60)),
        ]);
        console.json([
            ("problem", id.as_str().into()),
            ("title", title.as_str().into()),
            ("language", language.map_or(Json::Null, Json::from)),
            ("cases", (*cases as u64).into()),
            ("status", word.into()),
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
