//! `judge attempt`: start one's own solution beside a problem's.

use super::Status;
use super::options::Options;
use super::session::Session;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::programs::editor;
use crate::repo::attempt;
use crate::repo::role::Role;
use crate::report::notices;
use crate::source::header::facts::Facts;

pub fn run(options: &Options) -> Result<Status> {
    let session = Session::new(options)?;
    let setup = session.set_up(session.only_target()?, Role::Solution)?;
    let Some((repository, id)) = &setup.target.problem else {
        let next = "Name a problem's id, or start a problem with `judge new ID`.";
        let cause = "it is not one of a problem's files";
        return Err(Error::new(cause, next).at(&setup.target.solution));
    };
    let name = options.name.as_deref().unwrap_or(attempt::USUAL_NAME);
    let rules = &setup.settings.rules;
    let facts = Facts {
        title: format!(
            "{} {id}. Its limits are those of the problem's own solution.",
            attempt::TITLE
        ),
        channels: rules.channels.clone(),
        is_interactive: rules.judging.is_interactive(),
        language: options.language()?,
        needs_standard_headers: setup.settings.site.is_some_and(|site| site.is_dated),
        ..Facts::default()
    };
    let source = attempt::create(repository, id, name, &facts)?;
    notices::unless_listed(editor::refresh(repository, std::slice::from_ref(id)))?;
    notices::if_not_offered(setup.settings.site, &source);
    let is_unique = attempt::find(repository, id, name).len() == 1;
    let name = if is_unique { name.to_owned() } else { files::name(&source) };
    notices::attempt_created(&source, &format!("{id}/{name}"));
    Ok(Status::Passed)
}
