//! `judge export` and `judge submit`: test a solution, then hand over the text to paste, as it is or as C.

mod bundling;
mod submitting;
mod translation;

use super::Status;
use super::options::{Format, Options};
use super::session::Session;
use crate::base::error::{Error, Result};
use crate::export::destination::Destination;
use crate::export::{clipboard, to_c};
use crate::inputs::input_source::check_samples;
use crate::judging::checked::CheckedBuild;
use crate::judging::rules::Judging;
use crate::judging::suite;
use crate::judging::verdict::Verdict;
use crate::repo::attempt;
use crate::repo::cases::count_unanswered;
use crate::repo::role::Role;
use crate::report::{dialect, export as report, notices, outcome};
use crate::sites::{self, crates};
use crate::source::language::{C, Language};

pub fn run(options: &Options) -> Result<Status> {
    let status = export(options, false)?;
    if status == Status::Failed {
        report::refused("exported");
    }
    Ok(status)
}

pub fn submit(options: &Options) -> Result<Status> {
    let status = export(options, true)?;
    if status == Status::Failed {
        report::refused("submitted");
    }
    Ok(status)
}

fn export(options: &Options, submits: bool) -> Result<Status> {
    let session = Session::on_stderr(options)?;
    let mut setup = session.set_up(session.only_target()?, Role::Solution)?;
    let site = setup.settings.site;
    let url = submits.then(|| submitting::url_of(&setup)).transpose()?;
    let can_export = |it: &&Language| it.translates_to_c || options.format.is_none();
    let Some(language) = setup.submission.language.filter(can_export) else {
        let next = "Name a .rs file. Other sources are handed over as they are, without --to.";
        return Err(Error::new("it is not Rust", next).at(&setup.submission.source));
    };
    let site_wants_c = site.is_some_and(|site| site.c_choice.is_some());
    let as_c =
        language.translates_to_c && options.format.map_or(site_wants_c, |it| it == Format::C);
    let destination =
        Destination { file: options.output.clone(), force: options.force, clipboard: options.copy };
    destination.refuse_to_overwrite(&setup.submission)?;
    if destination.clipboard && !submits {
        clipboard::refuse_if_missing()?;
    }
    let shape_file = setup.shape_file();
    if (as_c || shape_file.is_named())
        && let Some(shape) = setup.shape_in(shape_file.own())?
    {
        check_samples(&setup, &shape)?;
    }
    if as_c {
        to_c::refuse_without_std(setup.builder)?;
    }
    match as_c {
        // The judge will see no Rust, so its rules for Rust do not bind.
        true => {
            translation::prebuild(&setup);
            setup.settings.build.dialect = setup.solution()?.ok().and_then(|it| it.dialect);
            setup.settings.build.site = None;
        }
        false => setup.follow_the_judge(),
    }
    let build = setup.settings.build;

    let (rules, cases) = match options.no_test {
        true => (setup.settings.rules.judged_by(Judging::Unchecked), Vec::new()),
        false => {
            let both =
                suite::stored_cases(&setup, &[]).and_then(|cases| Ok((setup.rules()?, cases)));
            both.map_err(report::cannot_test)?
        }
    };
    outcome::heading(session.console, &setup);
    let Some(native) = session.solution(&setup)? else {
        dialect::differs_from_test(language, build, None);
        return Ok(Status::Failed);
    };
    session.console.progress("judging");
    let mut failure = suite::first_failure(&native, &rules, &cases, setup.workers)
        .map_err(report::cannot_test)?;
    if failure.is_none() {
        let checked = CheckedBuild::of(&setup, &native)?;
        failure = suite::checking::first_fault(&setup, checked.as_ref(), &rules, &cases)?;
    }
    if let Some((case, outcome)) = failure {
        report::fails(&native, &case.name, &outcome, &session.rerun(&setup.target, &case.name));
        dialect::differs_from_test(language, build, native.dialect);
        return Ok(Status::Failed);
    }
    let best = rules.judging.best_verdict();
    let answered = cases.len() - count_unanswered(&cases);
    match answered {
        0 => report::passes(language.name, cases.len(), Verdict::Ran),
        _ => report::passes(language.name, answered, best),
    }
    // C can link no crate.
    let crates = if as_c { crates::NONE } else { setup.settings.build.judge_crates };
    let Some(bundle) = bundling::bundle(&setup, &native, crates, &rules, &cases)? else {
        return Ok(Status::Failed);
    };
    if let Some(header) = bundle.program.source_files.first()
        && language.has_headers()
    {
        report::header_left_out(header);
        return Ok(Status::Failed);
    }
    let mut text = bundle.submission.text.clone();
    if as_c {
        let Some(c) = translation::translate(&session, &setup, &bundle, &rules, &cases)? else {
            return Ok(Status::Failed);
        };
        text = c.into_bytes();
    }
    let bytes = sites::bytes_as_sent(&text);
    if let Some((site, limit)) = site.and_then(|site| Some((site.name, site.max_source_bytes?)))
        && bytes > limit
    {
        report::is_too_large(bytes, site, limit);
        return Ok(Status::Failed);
    }
    Destination { clipboard: options.copy && !submits, ..destination }.deliver(&text)?;
    if let Some((file, line)) = setup.submission.place_of_dbg() {
        report::dbg_left_in(file, line);
    }
    notices::if_not_offered(site, &setup.submission.source);
    dialect::not_followed(language, build, bundle.program.dialect);
    if let Some((_, id)) = &setup.target.problem
        && setup.target.name == *id
    {
        report::is_not_the_attempt(id, &attempt::all_in(&setup.target.folder));
    }
    let mut is_sent = false;
    match url {
        Some(url) => {
            let language = if as_c { C } else { language };
            is_sent = submitting::hand_over(&setup, &url, &text, language, &bundle.program)?;
        }
        None => report::handed_over(&text, options.output.as_deref(), options.copy),
    }
    if !is_sent {
        report::choice(site, language, &bundle.program, as_c);
    }
    notices::unanswered(session.console, count_unanswered(&cases));
    Ok(Status::Passed)
}
