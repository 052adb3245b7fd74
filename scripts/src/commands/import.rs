//! `judge import`: make problems from Competitive Companion's JSON.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Status;
use super::options::Options;
use super::session::extension;
use crate::base::error::{Context, Error, Result};
use crate::base::files;
use crate::base::http::{self, Request};
use crate::programs::editor;
use crate::repo::Repository;
use crate::repo::import::import_problem;
use crate::report::{console, notices};
use crate::sites::Site;
use crate::sites::companion::{PORTS, Posting};
use crate::source::language::Language;

pub fn run(options: &Options) -> Result<Status> {
    let repository = Repository::nearest()?;
    let language = options.language()?;
    let (path, bytes) = match &options.operands[..] {
        [] => return listen(&repository, options, language),
        [dash] if dash == "-" => (Path::new("stdin"), files::read_stdin()?),
        [path] => (Path::new(path), files::read(Path::new(path))?),
        _ => return Err(Error::new("import takes one file", "Run it once for each.")),
    };
    let postings = Posting::parse_all(&bytes).map_err(|cause| {
        Error::new(cause, "It should hold the JSON that Competitive Companion sends.").at(path)
    })?;
    for posting in postings {
        import(&repository, posting, language, options.folders)?;
    }
    Ok(Status::Passed)
}

fn listen(
    repository: &Repository,
    options: &Options,
    language: Option<&'static Language>,
) -> Result<Status> {
    let port = options.port.unwrap_or(PORTS[0]);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        let others: Vec<String> =
            PORTS.iter().filter(|&&other| other != port).map(u16::to_string).collect();
        let is_busy = error.kind() == ErrorKind::AddrInUse;
        let why = if is_busy { "it is busy".into() } else { error.to_string() };
        let next =
            format!("Use --port with another that the extension posts to: {}.", others.join(", "));
        Error::new(format!("cannot listen on port {port}: {why}"), next)
    })?;
    notices::listening(listener.local_addr().needed("a socket")?);
    let mut arrived: HashMap<String, usize> = HashMap::new();
    let finished = AtomicBool::new(false);
    http::serve(&listener, &finished, |request| {
        let postings = match request {
            Ok(Request::AskForSubmission) => return Ok(extension::take_submission()),
            Ok(Request::Post(body)) => Posting::parse_all(&body).map_err(|cause| (400, cause)),
            Err(refusal) => Err(refusal),
        };
        let postings = postings
            .inspect_err(|(_, cause)| console::warn(&format!("refused a request: {cause}")))?;
        for posting in postings {
            let (batch, size) = posting.batch.clone();
            import(repository, posting, language, options.folders).map_err(|error| {
                console::complain(&error);
                (500, "the problem could not be written".to_owned())
            })?;
            let so_far = arrived.entry(batch).and_modify(|so_far| *so_far += 1).or_insert(1);
            finished.fetch_or(options.once && *so_far >= size, Ordering::SeqCst);
        }
        Ok("imported".to_owned())
    })?;
    Ok(Status::Passed)
}

fn import(
    repository: &Repository,
    mut posting: Posting,
    language: Option<&'static Language>,
    in_folder: bool,
) -> Result<()> {
    let site = Site::of(&posting.facts.url);
    posting.facts.language = language;
    posting.facts.needs_standard_headers = site.is_some_and(|site| site.is_dated);
    let imported = import_problem(repository, &posting, in_folder)?;
    if imported.is_new && imported.solution.ends_with("main.rs") {
        notices::unless_listed(editor::set_up(repository))?;
    }
    notices::imported(&imported, &posting);
    notices::if_not_offered(site, &imported.solution);
    Ok(())
}
