//! Building side by side what a command is about to ask for one at a time.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::base::error::Result;
use crate::judging::setup::Setup;
use crate::programs::builder::{BuildOptions, Fill, Profile};
use crate::repo::helper_file::HelperFile;
use crate::repo::role::Role;
use crate::source::language::Language;
use crate::source::submission::Submission;
use crate::syntax::Code;

/// A solution that is ready sooner came from the cache, and so has not been edited.
const LOOKUP_TIME: Duration = Duration::from_millis(15);

/// Fills the cache. A failure is left to be reported when its build is asked for.
pub fn build(setup: &Setup, helpers: &[Role]) -> Result<()> {
    if setup.workers.count == 1 {
        return Ok(());
    }
    let spare = setup.builder.stopped_by(&setup.workers.cancel.child());
    let needed = setup.builder.stopped_by(&setup.workers.cancel.child());
    let (unfinished, finished) = mpsc::channel::<()>();
    // Finding the compiler must not count towards `LOOKUP_TIME`.
    _ = setup.submission.language.map(|language| setup.builder.tool(language, Role::Solution));
    thread::scope(|scope| {
        for &role in helpers {
            if role == Role::Brute && !setup.settings.rules.judging.needs_answers() {
                continue;
            }
            let file = setup.helper(role).unwrap_or(HelperFile::Missing);
            let Some(source) = file.usable().map(PathBuf::from) else { continue };
            let builder = &needed;
            let options = setup.helper_build();
            let mut profiles = vec![Profile::Release];
            // A difference counts only once the brute's checked build has run.
            if role == Role::Brute
                && Language::of(&source).is_some_and(|it| !it.checks.flags.is_empty())
            {
                profiles.push(Profile::Checked(Fill::Pattern));
            }
            for profile in profiles {
                let source = source.clone();
                let options = BuildOptions { profile, ..options };
                scope.spawn(move || builder.build(&Submission::of(&source)?, role, options));
            }
        }
        // An optimising rustc leaves a core idle for longer than this build takes.
        if may_need_overflow_checks(setup) {
            let builder = &spare;
            let options = BuildOptions { profile: Profile::Overflow, ..setup.settings.build };
            scope.spawn(move || {
                if finished.recv_timeout(LOOKUP_TIME) == Err(RecvTimeoutError::Timeout) {
                    _ = builder.build(&setup.submission, Role::Solution, options);
                }
            });
        }
        let built = setup.solution();
        drop(unfinished);
        spare.cancel.request();
        if !matches!(built, Ok(Ok(_))) {
            needed.cancel.request();
        }
    });
    setup.workers.cancel.check()
}

/// With crates it is not worth the guess, since they would be built twice too.
fn may_need_overflow_checks(setup: &Setup) -> bool {
    setup.submission.language.is_some_and(|it| it.overflow_checks.is_some())
        && setup.settings.build.profile == Profile::Release
        && Code::of(setup.submission.flat.text()).roots().1.is_empty()
}
