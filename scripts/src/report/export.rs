//! What `export` says. It all goes to stderr, since stdout may be the text.

use std::path::{Path, PathBuf};

use super::console::{self, Console, Ink};
use super::outcome;
use crate::base::error::Error;
use crate::base::files;
use crate::base::text::count;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::sites::Site;
use crate::source::language::{Language, PYTHON};

const ERR: Console = Console::Stderr;

pub fn passes(language: &str, cases: usize, best: Verdict) {
    let counted = count(cases, "case");
    let caveat = match (cases, best) {
        (0, _) => "compiles. It was not tested: no case was run".into(),
        (_, Verdict::Ran) => format!("ran within the limits on {counted}. No output was checked"),
        _ => return ERR.say(&format!("  The {language} passes {counted}.")),
    };
    ERR.line(&[(Ink::Yellow, &format!("  The {language} {caveat}."))]);
}

pub fn header_left_out(header: &Path) {
    let header = files::shown(header);
    ERR.say(&format!("  It still reads {header}, which a judge will not have."));
    ERR.say("  To have it bundled, name it in a plain #include, with no macro or __has_include.");
}

pub fn cannot_test(error: Error) -> Error {
    error.or_try("To go on without testing, add --no-test.")
}

pub fn is_too_large(bytes: usize, site: &str, limit: usize) {
    ERR.say(&format!(
        "  It takes {bytes} bytes, and {site} accepts {limit}. A line end counts as two."
    ));
}

pub fn dbg_left_in(source: &Path, line: usize) {
    let source = files::shown(source);
    console::warn(&format!("{source}:{line} still has a dbg!, which costs time on the judge"));
}

pub fn fails(solution: &Program, case: &str, outcome: &Outcome, rerun: &str) {
    outcome::failure(ERR, case, outcome);
    outcome::warnings(ERR, solution, false);
    if outcome.verdict() == Verdict::WrongAnswer {
        ERR.line(&[(Ink::Dim, "  If many answers are right, put `Compare: any` in the header.")]);
    }
    ERR.say(&format!("  Rerun: {rerun}"));
}

pub fn refused(participle: &str) {
    let way_out = " --no-test skips the cases, but it must still compile and fit.";
    ERR.line(&[(Ink::Red, &format!("  Nothing was {participle}.")), (Ink::Plain, way_out)]);
}

/// Prints the text, unless it has gone elsewhere, and says where it is.
pub fn handed_over(text: &[u8], file: Option<&Path>, copied: bool) {
    let mut places = Vec::from_iter(file.map(|path| format!("in {}", files::shown(path))));
    if copied {
        places.push("on the clipboard".to_owned());
    }
    if places.is_empty() {
        Console::Stdout.product(text);
        places.push("on stdout".to_owned());
    }
    ERR.line(&[(Ink::Green, &format!("  {} bytes {}.", text.len(), places.join(" and ")))]);
}

pub fn is_not_the_attempt(id: &str, attempts: &[PathBuf]) {
    if let Some(attempt) = attempts.first() {
        let own = format!("{id}/{}", files::name(attempt));
        let text = format!(
            "  This is the problem's main solution, not your attempt. For that, name {own}"
        );
        ERR.line(&[(Ink::Yellow, &text)]);
    }
}

pub fn submitting(target: &str, url: &str) {
    ERR.line(&[(Ink::Bold, &format!("  Submitting {target} to {url}"))]);
}

pub fn offered(is_taken: bool) {
    match is_taken {
        true => ERR.line(&[(
            Ink::Green,
            "  The CPH Submit extension has taken it. Your browser shows the verdict.",
        )]),
        false => {
            ERR.say("  The CPH Submit browser extension did not ask for it, so nothing was sent.")
        }
    }
}

pub fn form(address: &str, is_open: bool) {
    let start = if is_open {
        "Paste it into the page that has opened:"
    } else {
        "Open this page, and submit it there:"
    };
    ERR.say(&format!("  {start} {address}"));
}

/// Which language to pick on the judge's form.
pub fn choice(site: Option<&Site>, language: &Language, program: &Program, as_c: bool) {
    let without_rust = site.and_then(|site| Some((site.name, site.c_choice?)));
    let in_menu = site.zip(program.dialect).map(|(site, dialect)| (site.name, dialect.choice));
    ERR.say(&match if as_c { without_rust } else { in_menu } {
        Some((name, choice)) => format!("  On {name}, choose {choice} as the language."),
        _ if as_c => "  Choose C or C++ (GCC) as the language.".to_owned(),
        _ if program.has_faster_tool => {
            "  Choose Python (CPython) as the language. It was not tested under PyPy.".to_owned()
        }
        _ if language == PYTHON => "  Choose PyPy as the language.".to_owned(),
        _ => format!("  Choose {} as the language.", language.name),
    });
    if let Some((name, _)) = without_rust
        && language.translates_to_c
        && !as_c
    {
        console::warn(&format!("{name} lists no Rust; --to c gives what it accepts"));
    }
}
