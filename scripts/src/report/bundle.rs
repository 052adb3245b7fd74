//! What `export` says of a bundle.

use super::console::{self, Console};
use super::outcome;
use crate::base::files;
use crate::base::os::habits::shell_quote;
use crate::base::text::{clip, count};
use crate::export::standalone::Refusal;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::packages::Package;
use crate::sites::Site;

const ERR: Console = Console::Stderr;

pub fn bundle_passes(borrowed: &[String], cases: usize, best: Verdict) {
    let how = match (cases, best) {
        (0, _) => "compiles alone".to_owned(),
        (_, Verdict::Ran) => format!("compiles alone, and runs on {}", count(cases, "case")),
        _ => format!("compiles alone, and passes {}", count(cases, "case")),
    };
    ERR.say(&format!("  The bundle with {} {how}.", clip(&borrowed.join(", "), 100)));
}

pub fn adapted(note: &str) {
    ERR.say(&format!("  {note}"));
}

pub fn bundle_fails(case: &str, outcome: &Outcome) {
    ERR.say("  As one file, with nothing else from this computer, it fails:");
    outcome::failure(ERR, case, outcome);
}

/// `site` is the judge that would compile the Rust. With none, it was to become C.
pub fn not_alone(refusal: &Refusal, site: Option<&Site>) {
    match refusal {
        Refusal::DoesNotCompile(complaint) => {
            outcome::compile_error(ERR, "as one file, it", complaint);
        }
        Refusal::Changes(change) => {
            let [own, used] = [change.own_edition, change.edition];
            let place = format!("{}:{}", files::shown(&change.file), change.line);
            ERR.say(&format!("  {place} is written in edition {own}, and may mean something else in edition {used}."));
            ERR.say(&format!("  If the judge has edition {own}, add --edition {own}. If not, give the library edition {used} and test it again."));
        }
        Refusal::Imports(file, line, module) => {
            let judge = site.map_or("the judge", |site| site.name);
            ERR.say(&format!(
                "  {}:{line} imports {module}, which {judge} is not known to have.",
                files::shown(file)
            ));
            ERR.say("  To have it bundled, put it or a link to it beside the solution. If it is optional, import it under `try`.");
        }
        Refusal::Lacks(packages) => {
            for package in packages {
                let why = site.map_or("cannot go into C".into(), |it| {
                    format!("{} is not known to supply", it.name)
                });
                ERR.say(&format!("  It uses the crate {}, which {why}.", package.name));
                if package.obstacle.is_none() {
                    let folder = shell_quote(&package.folder().to_string_lossy());
                    ERR.say(&format!("  To bundle it, depend on a copy of {folder} by its path."));
                }
            }
        }
    }
}

pub fn left_to_the_judge(packages: &[&Package], site: Option<&Site>) {
    for Package { name, version, .. } in packages {
        let Some(site) = site else {
            console::warn(&format!(
                "the judge must supply {name} {version}; no known Source says whether it does"
            ));
            continue;
        };
        if let Some(theirs) = site.crates.other_version(name, version) {
            console::warn(&format!(
                "{} has {name} {theirs}, and this was tested with {version}; to match it: cargo add {name}@={theirs}",
                site.name
            ));
        }
    }
}
