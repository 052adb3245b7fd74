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
use crate::repo::{Repository, cases};
use crate::report::console::{self, Console};
use crate::report::list::{self as report, Row};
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
        for (id, target) in batch.iter().filter_map(|it| Target::of_problem(&repository, it)) {
            let status = ProblemStatus::Untested;
            let mut row = Row { title: id.clone(), id, language: None, cases: 0, status };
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
    Ok(())
}
