//! `judge new`: start a problem from the template.

use super::Status;
use super::options::Options;
use crate::base::error::{Error, Result};
use crate::programs::editor;
use crate::repo::{Repository, contests, new_problem};
use crate::report::notices;
use crate::sites::{self, Site};
use crate::source::header::facts::Facts;
use crate::source::header::terms::Channels;

pub fn run(options: &Options) -> Result<Status> {
    let [word] = &options.operands[..] else {
        return Err(Error::new("new takes one id or URL", "For example: judge new poj1000"));
    };
    let mut id = word.to_string_lossy().into_owned();
    let mut url = options.url.clone().unwrap_or_default();
    if id.starts_with("http://") || id.starts_with("https://") {
        url = id;
        id = sites::id_from_url(&url).ok_or_else(|| {
            Error::new(format!("no id is known for {url}"), "Choose one: judge new ID --url URL")
        })?;
    }
    let flags = &options.overrides;
    let title = options.title.clone().unwrap_or(id.clone());
    let site = Site::of(&url);
    let facts = Facts {
        language: options.language()?,
        needs_standard_headers: site.is_some_and(|site| site.is_dated),
        title,
        url,
        time: flags.time,
        memory: flags.memory,
        tolerance: flags.tolerance,
        compare: flags.compare,
        is_interactive: options.interactive,
        channels: Channels {
            input: flags.input.clone().unwrap_or_default(),
            output: flags.output.clone().unwrap_or_default(),
        },
    };
    let repository = Repository::nearest()?;
    let solution = new_problem::create_problem(&repository, &id, &facts)?;
    if contests::split(&id).is_some() {
        repository.note_latest(&id, &id)?;
    }
    notices::if_not_offered(site, &solution);
    if solution.ends_with("main.rs") {
        notices::unless_listed(editor::set_up(&repository))?;
    }
    notices::created(&id, &solution, options.interactive);
    Ok(Status::Passed)
}
