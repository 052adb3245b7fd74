//! The part of `judge submit` that follows the export.

use std::env;

use crate::base::error::{Error, Result};
use crate::base::{files, hash};
use crate::commands::session::extension;
use crate::export::{browser, clipboard};
use crate::judging::setup::Setup;
use crate::programs::builder::arguments;
use crate::programs::{Program, cache};
use crate::report::export as report;
use crate::sites;
use crate::source::language::Language;
use crate::source::submission::Submission;

pub fn url_of(setup: &Setup) -> Result<String> {
    let url = setup.settings.source.as_deref().and_then(|text| text.split_whitespace().next());
    url.filter(|url| browser::is_web_address(url)).map(str::to_owned).ok_or_else(|| {
        let cause = "its header has no Source with an http or https address, so there is nowhere to submit it";
        let next = "Add the problem's address as `Source: URL`. Or use `export --copy`.";
        Error::new(cause, next).at(&setup.submission.source)
    })
}

/// Returns whether the extension has taken it. If not, the user must paste it.
pub fn hand_over(
    setup: &Setup,
    url: &str,
    text: &[u8],
    language: &'static Language,
    program: &Program,
) -> Result<bool> {
    let form = sites::form_of(url);
    report::submitting(&setup.target.name, url);
    if let (Some(name), Ok(text)) = (&form.name_for_extension, str::from_utf8(text)) {
        let is_taken =
            extension::offer(name, url, text, extension::language_id(language, program))?;
        report::offered(is_taken);
        if is_taken {
            return Ok(true);
        }
    }
    let is_copied = clipboard::copy(text).is_ok();
    let is_open = browser::open(&form.address);
    let mut file = None;
    if !is_copied || !is_open {
        // A judge may go by the file's name, as for Java's class.
        let source = setup.submission.source.with_extension(language.extensions[0]);
        let (name, _) =
            arguments::names(&Submission::alone(&source, Some(language), text.into()), language);
        let folder = cache::location().unwrap_or_else(env::temp_dir).join("submissions");
        let path = folder.join(hash::short(text)).join(name);
        files::write(&path, text)?;
        file = Some(path);
    }
    report::handed_over(text, file.as_deref(), is_copied);
    report::form(&form.address, is_open);
    Ok(false)
}
