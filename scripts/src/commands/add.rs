//! `judge add`: store a case that is pasted or named, answered by the user or by the brute.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::Status;
use super::options::Options;
use super::session::Session;
use crate::base::error::{Context, Error, Result};
use crate::base::invocation::command_line;
use crate::base::os::habits::END_OF_INPUT;
use crate::base::scratch::Spool;
use crate::base::{encoding, files, hash, text};
use crate::judging::doubt::Doubt;
use crate::judging::rules::Judging;
use crate::judging::setup::Setup;
use crate::judging::suite::oracle::Oracle;
use crate::programs::helper::Helper;
use crate::repo::cases;
use crate::repo::group::Group;
use crate::repo::role::Role;
use crate::report::{notices, words};

pub fn run(options: &Options) -> Result<Status> {
    let session = Session::new(options)?;
    let setup = session.set_up(session.only_target()?, Role::Solution)?;
    let target = &setup.target;
    let needs_answer = setup.settings.rules.judging.needs_answers();
    let name = options.name.as_deref();
    if name.is_some_and(|name| !name.split('/').all(text::is_plain_name)) {
        let next = "Use letters, digits, - and _, with a group if you like: sample/2.";
        return Err(Error::new("the name is not a plain one", next));
    }
    let is_typed = io::stdin().is_terminal();
    let brute_file = setup.helper(Role::Brute)?;
    let asks = is_typed && needs_answer && !brute_file.is_named();
    let mut brute = brute_file.own().map(PathBuf::from);
    if brute.is_none() {
        let mut others = setup.independent_approaches()?.into_iter();
        brute = others.find(|(_, role)| *role == Role::Alternative).map(|(source, _)| source);
    }
    if needs_answer && !asks && options.answer.is_none() && brute.is_none() {
        return Err(no_brute(&setup));
    }
    let input = text_of(
        &options.input,
        &format!("Paste the input, then press {END_OF_INPUT} on an empty line."),
    )?;
    if input.trim_ascii().is_empty() && options.input.is_none() {
        return Err(Error::new("no input was given", "Paste it, pipe it in, or use --input FILE."));
    }
    if let Some(case) = cases::find_input(cases::of(target, false)?, &input)? {
        let next = "Edit that case instead.";
        return Err(Error::new("it already holds this input", next).at(&case.input));
    }
    let added = fits_the_shape(&setup, &input)
        .and_then(|()| answer_and_save(&session, &setup, &input, asks, brute.as_deref()));
    if added.is_err() && options.input.is_none() {
        let kept = target.data.join(format!(".pasted-{}.txt", hash::short(&input)));
        if kept.exists() || files::create(&kept, &input).is_ok() {
            notices::paste_kept(&kept);
        }
    }
    added.map(|()| Status::Passed)
}

fn fits_the_shape(setup: &Setup, input: &[u8]) -> Result<()> {
    let Some(shape) = setup.shape_in(setup.shape_file().own())? else { return Ok(()) };
    shape.validate(input).map_err(|violation| {
        let cause = format!("it rejects this input, at {violation}");
        let next =
            violation.advice.unwrap_or("Correct the input, or the shape if the input is legal.");
        Error::new(cause, next).at(&shape.origin)
    })
}

fn answer_and_save(
    session: &Session,
    setup: &Setup,
    input: &[u8],
    asks: bool,
    brute: Option<&Path>,
) -> Result<()> {
    let options = session.options;
    let target = &setup.target;
    let mut answer = Vec::new();
    if asks || options.answer.is_some() {
        let fallback = if brute.is_some() { " With none, the brute answers." } else { "" };
        answer = text_of(
            &options.answer,
            &format!("Paste the answer, then press {END_OF_INPUT}.{fallback}"),
        )?;
    }
    let by_brute = answer.trim_ascii().is_empty()
        && options.answer.is_none()
        && setup.settings.rules.judging.needs_answers();
    if by_brute {
        answer = brute_answer(setup, brute.ok_or_else(|| no_brute(setup))?, input)?;
    }

    // A problem's first cases come from its statement, and later ones from its solver.
    let is_first = files::list(&target.data.join(Group::Sample.folder()))?.is_empty() && !by_brute;
    let name = options.name.as_deref();
    let (folder, name) = match name.and_then(|name| name.rsplit_once('/')) {
        Some((group, name)) => (target.data.join(group), Some(name)),
        None => (target.group(if is_first { Group::Sample } else { Group::Edge }), name),
    };
    let is_unchecked = matches!(setup.settings.rules.judging, Judging::Unchecked);
    let stored = Some(&answer[..]).filter(|answer| !(is_unchecked && answer.is_empty()));
    let path = match name {
        Some(name) => {
            cases::save(&target.data, &folder, [name.to_owned()].into_iter(), input, stored)?
        }
        None => cases::save(&target.data, &folder, cases::numbers(), input, stored)?,
    };
    let rerun = session.rerun(target, &cases::name_of(&target.data, &path));
    notices::added(&path, by_brute.then_some(&answer), &rerun);
    Ok(())
}

/// The named file, else what is pasted or piped in.
fn text_of(named: &Option<PathBuf>, prompt: &str) -> Result<Vec<u8>> {
    if let Some(path) = named {
        return files::read_text(path);
    }
    if io::stdin().is_terminal() {
        notices::prompt(prompt);
    }
    encoding::normalised(&files::read_stdin()?).cannot("decode", Path::new("stdin"))
}

fn no_brute(setup: &Setup) -> Error {
    let file = Role::Brute.file_for(&setup.target.solution);
    let start = command_line(&["start", "brute", &setup.target.name]);
    let next =
        format!("Give the answer with --answer FILE, or write {file}. To begin it, run `{start}`.");
    Error::new("it has no brute of its own to answer with", next).at(&setup.target.folder)
}

fn brute_answer(setup: &Setup, source: &Path, input: &[u8]) -> Result<Vec<u8>> {
    let rules = setup.rules()?;
    let program = setup.build_helper(source, Role::Brute)?;
    let mut brute = Helper::new(&program, rules.helper_options(), &setup.workers.cancel)?;
    let input = Spool::holding(input)?;
    brute.produce(Some(input.path()), &[])?;
    let doubt = Doubt::of(setup, &rules, &program)?;
    if let Some(unsound) = doubt.examine(&input, brute.usage.cpu, &setup.workers.cancel)? {
        return Err(unsound.error.or_try("Or give the answer with --answer FILE."));
    }
    let case = (input, brute.output().copy()?);
    match Oracle::new(setup, &rules, &program)?.vouch_for(Some(&case), true)? {
        Some(distrust) => Err(words::distrust(&distrust)),
        None => case.1.bytes(),
    }
}
