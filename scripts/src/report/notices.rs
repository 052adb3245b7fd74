//! What the commands that write files have to say.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use super::console::{self, Console, Ink, warn};
use super::{outcome, words};
use crate::base::error::{Error, Result};
use crate::base::files::shown;
use crate::base::invocation::command_line;
use crate::base::json::Json;
use crate::base::text::count;
use crate::judging::setup::Setup;
use crate::programs::Program;
use crate::repo::import::{EXCHANGES, Imported};
use crate::repo::role::Role;
use crate::repo::target::Target;
use crate::sites::Site;
use crate::sites::companion::Posting;
use crate::soundness::generate::Generated;
use crate::source::header::terms::Channels;
use crate::source::language::Language;

const OUT: Console = Console::Stdout;

pub fn watching(console: Console) {
    console.line(&[(Ink::Dim, "Watching for changes. Ctrl-C stops.")]);
}

pub fn long_wait(work: &str) {
    Console::Stderr.line(&[(Ink::Dim, &format!("  {work}..."))]);
}

/// If the file alone would not compile on a judge.
pub fn needs_export(console: Console, target: &str, program: &Program) {
    let borrowed = program.borrowings();
    let Some(first) = borrowed.first() else { return };
    let more = if borrowed.len() > 1 {
        format!(" and {} more", borrowed.len() - 1)
    } else {
        String::new()
    };
    let export = command_line(&["export", target]);
    let text = format!("  It uses {first}{more}, so submit it through: {export}");
    console.line(&[(Ink::Yellow, &text)]);
}

pub fn if_not_offered(site: Option<&Site>, source: &Path) {
    if let Some((site, language)) = site.zip(Language::of(source))
        && site.lacks(language)
    {
        warn(&format!(
            "{} does not offer {}, so this cannot be submitted there",
            site.name, language.name
        ));
    }
}

pub fn created(id: &str, solution: &Path, is_interactive: bool) {
    OUT.say(&format!("Created {}", shown(solution)));
    if is_interactive {
        return OUT.say(&next_for_interactive(id));
    }
    OUT.say(&format!("  Next, paste the sample: {}", command_line(&["add", id])));
    OUT.say(&format!("  Then solve it, and run: {}", command_line(&["test", id])));
}

pub fn helper_started(target: &Target, role: Role, path: &Path) {
    let (exits, command) = match role {
        Role::Checker | Role::Interactor => {
            ("It exits with 0 for AC, 1 for WA, or 2 for PE", "test")
        }
        Role::Validator => ("It exits with 0 for a legal input, or 1 for any other", "stress"),
        _ => ("It must exit with 0", "stress"),
    };
    let path = shown(path);
    let mut words = vec![command, &target.name];
    if target.problem.is_none() && command == "test" {
        words.extend([role.duties().flag, &path]);
    }
    OUT.say(&format!("{path} has the starting code. {exits}."));
    OUT.say(&format!("  Fill it in, and run: {}", command_line(&words)));
}

pub fn strays(sources: &[PathBuf]) {
    for source in sources {
        let next = "A problem is a folder with a main file, outside any other problem";
        warn(&format!(
            "{} is in no problem's usual place, so it is left out. {next}",
            shown(source)
        ));
    }
}

pub fn attempt_created(source: &Path, target: &str) {
    OUT.say(&format!("Created {}", shown(source)));
    OUT.say(&format!("  Solve it, and run: {}", command_line(&["test", target])));
    let stress = command_line(&["stress", target, "--no-save"]);
    OUT.say(&format!("  To find a small failure: {stress}"));
}

/// For an interpreter or a virtual machine, that is the script or the folder that it is given.
pub fn built(program: &Program) {
    let mut words = program.launch.command.iter().map(Path::new);
    let is_built = |word: &&Path| {
        program.launch.built_in.as_ref().is_some_and(|folder| word.starts_with(folder))
    };
    OUT.say(&words.find(is_built).unwrap_or(&program.source).to_string_lossy());
}

pub fn listening(address: SocketAddr) {
    let next = "Click Competitive Companion's button; Ctrl-C stops.";
    OUT.say(&format!("Listening on {address}. {next}"));
}

fn next_for_interactive(id: &str) -> String {
    let add = command_line(&["add", id]);
    format!("  Next, fill in its interactor, and paste what that knows in one game: {add}")
}

pub fn imported(imported: &Imported, posting: &Posting) {
    let id = imported.id.as_str();
    let verb = if imported.is_new { "created" } else { "kept" };
    let (news, next) = if posting.facts.is_interactive {
        (format!("it is interactive, so its samples are in {EXCHANGES}"), next_for_interactive(id))
    } else {
        let next = format!("  Next: {}", command_line(&["test", id]));
        (format!("added {}", count(imported.new_samples, "sample")), next)
    };
    OUT.line(&[
        (Ink::Bold, id),
        (Ink::Plain, &format!("  {verb} {}, {news}", shown(&imported.solution))),
    ]);
    OUT.line(&[(Ink::Dim, &next)]);
    let mut warnings = posting.warnings.clone();
    if imported.changed_samples > 0 {
        warnings.push("a stored sample has another answer now; it was kept".into());
    }
    if imported.lacks_files {
        let Channels { input, output } = &posting.facts.channels;
        let input = input.file().unwrap_or("stdin");
        let output = output.file().unwrap_or("stdout");
        warnings
            .push(format!("its header needs `Input file: {input}` and `Output file: {output}`"));
    }
    for warning in warnings {
        warn(&format!("{id}: {warning}"));
    }
}

pub fn prompt(text: &str) {
    Console::Stderr.line(&[(Ink::Cyan, text)]);
}

pub fn added(input: &Path, brutes_answer: Option<&[u8]>, rerun: &str) {
    let remark = if brutes_answer.is_some() { ", with the brute's answer:" } else { "" };
    OUT.say(&format!("Saved {}{remark}", shown(input)));
    OUT.quote(&String::from_utf8_lossy(brutes_answer.unwrap_or_default()));
    OUT.say(&format!("  Run it: {rerun}"));
}

pub fn paste_kept(path: &Path) {
    let path = shown(path);
    warn(&format!("the input is kept in {path}; give it again with --input {path}"));
}

pub fn generated(console: Console, setup: &Setup, generated: &Generated) -> Result<()> {
    let problem = setup.target.name.as_str();
    let done = match generated {
        Generated::Rewritten(done) => done,
        Generated::Distrusted(distrust) => return Err(words::distrust(distrust)),
        Generated::Disagreement(case, outcome) => {
            outcome::case(console, problem, case, 0, outcome);
            outcome::explanation(console, outcome);
            let words =
                "  The solution and an independent program disagree, so nothing was written.";
            console.line(&[(Ink::Red, words)]);
            return Ok(());
        }
    };
    let cases = count(done.cases, "case");
    let files = count(done.written, "file");
    console
        .line(&[(Ink::Green, &format!("  {cases} in {}; {files} written.", shown(&done.folder)))]);
    if done.set_aside > 0 {
        let old = count(done.set_aside, "old file");
        console.say(&format!("  {old} moved to {}", shown(&done.attic)));
    }
    unanswered(console, done.unanswered);
    let number = |number: usize| Json::from(number as u64);
    console.json([
        ("problem", problem.into()),
        ("verdict", setup.settings.rules.judging.best_verdict().code().into()),
        ("cases", number(done.cases)),
        ("written", number(done.written)),
        ("set_aside", number(done.set_aside)),
        ("unanswered", number(done.unanswered)),
    ]);
    Ok(())
}

/// The last line, where some cases have no answer.
pub fn unanswered(console: Console, cases: usize) {
    if cases > 0 {
        console.line(&[(Ink::Yellow, &format!("  {}", words::unanswered(cases)))]);
    }
}

/// A problem can be solved without its place in the manifest.
pub fn unless_listed(listed: Result<()>) -> Result<()> {
    let Err(error @ Error::Failed(_)) = &listed else { return listed };
    console::warn("editors will not see the new programs, because of this:");
    console::complain(error);
    Ok(())
}
