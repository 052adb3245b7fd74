//! `judge start`: write the starting code of a helper, in the solution's language.

use super::Status;
use super::options::Options;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::programs::editor;
use crate::repo::programs::named_for;
use crate::repo::role::Role;
use crate::repo::target::Target;
use crate::repo::template;
use crate::report::notices;
use crate::source::language::{Language, RUST};

const ROLES: [Role; 5] =
    [Role::Brute, Role::Checker, Role::Generator, Role::Interactor, Role::Validator];

pub fn run(options: &Options) -> Result<Status> {
    let word = options.operands.first().cloned().unwrap_or_default();
    let is_it = |role: &Role| word == role.duties().stem || word == role.duties().noun;
    let Some(role) = ROLES.into_iter().find(is_it) else {
        let next =
            "Name brute, checker, gen, interactor or validator, as in: judge start checker b";
        return Err(Error::new("start needs the kind of helper first", next));
    };
    let target = Target::only_one(Target::resolve_all(&options.operands[1..])?)?;
    let language = options.language.or(Language::of(&target.solution)).unwrap_or(RUST);
    let path = target.folder.join(role.duties().stem).with_extension(language.extensions[0]);
    match named_for(&target.folder, role)?.first() {
        Some(existing) if *existing == path && template::is_untouched(existing) => {}
        Some(existing) => {
            let cause = format!("there is a {} already", role.duties().noun);
            return Err(Error::new(cause, "Edit it, or remove it first.").at(existing));
        }
        None => {
            let root = target.problem.as_ref().map(|(repository, _)| repository.root.as_path());
            files::create(&path, &template::helper_for(root, role, language)?)?;
        }
    }
    if let Some((repository, id)) = &target.problem {
        notices::unless_listed(editor::refresh(repository, std::slice::from_ref(id)))?;
    }
    notices::helper_started(&target, role, &path);
    Ok(Status::Passed)
}
