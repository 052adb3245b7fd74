//! `judge list`: one line for each problem, with no build and no run.

use super::Status;
use super::options::Options;
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::parallel::{self, Workers};
use crate::judging::suite::last_results::{LastResults, ProblemStatus};
use crate::repo::target::{self, Target};
use crate::repo::template::Template;
use crate::repo::{Repository, attempt, cases};
use crate::report::console::{self, Console};
use crate::report::list::{self as report, Row};
use crate::report::notices;
use crate::source::header::title_in;
use crate::source::language::Language;

/// Handing over one problem at a time would cost more than looking at it.
const BATCH: usize = 32;

pub fn run(options: &Options) -> Result<Status> {
    if !options.operands.is_empty() {
        return Err(Error::new("list takes no target", "Run it with none, to see every problem."));
    }
    let repository = Repository::nearest()?;
    let template = Template::of(Some(&repository.root));
    let results = LastResults::under(Vec::new());
    let folders = repository.folders()?;
    let workers = Workers { count: parallel::cores(), cancel: Cancel::default() };
    let batches = workers.map(&Vec::from_iter(folders.chunks(BATCH)), |batch, cancel| {
        let mut rows = Vec::new();
        let mut ids = Vec::new();
        for folder in *batch {
            let first = ids.len();
            repository.collect_ids(files::name(folder), &mut ids)?;
            notices::strays(&repository.strays(folder, &ids[first..])?);
        }
        for (id, target) in ids.into_iter().filter_map(|id| Target::of_problem(&repository, id)) {
            let status = ProblemStatus::Untested;
            let mut row = Row {
                title: id.clone(),
                id,
                language: None,
                cases: 0,
                status,
                attempts: Vec::new(),
            };
            if let Err(error) = target.and_then(|it| fill(&mut row, &it, &results, &template)) {
                console::complain(&error);
            }
            rows.push(row);
        }
        cancel.check().map(|()| rows)
    })?;
    let rows: Vec<Row> = batches.into_iter().flatten().collect();
    if rows.is_empty() {
        return Err(target::no_problems());
    }
    report::show(if options.json { Console::Json } else { Console::Stdout }, &rows);
    Ok(Status::Passed)
}

fn fill(row: &mut Row, target: &Target, results: &LastResults, template: &Template) -> Result<()> {
    row.language = Language::of(&target.solution);
    let text = target.solution_text()?;
    let inherited =
        || title_in(&String::from_utf8_lossy(&files::read_text(target.mains().first()?).ok()?));
    if let Some(title) = title_in(&text).or_else(inherited) {
        row.title = title;
    }
    let cases = cases::of(target, false)?;
    row.cases = cases.len();
    row.status = results.status(target, &text, &cases, template);
    for solution in attempt::all_in(&target.folder) {
        let attempt = Target { solution, ..target.clone() };
        let status = results.status(&attempt, &attempt.solution_text()?, &cases, template);
        row.attempts.push((files::name(&attempt.solution), status));
    }
    Ok(())
}
