//! What a solution is judged by.

use std::time::Duration;

use crate::judging::compare::Comparison;
use crate::judging::limits::Limits;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::cause::Hint;
use crate::programs::Program;
use crate::programs::helper::HelperOptions;
use crate::repo::role::Role;
use crate::source::header::terms::{Channels, Protocol};

/// How an output is judged. `P` is a helper's source until it has been built.
#[derive(Clone)]
pub enum Judging<P = Program> {
    Compared(Comparison),
    /// Many answers are right and nothing can tell which, so only the limits are judged.
    Unchecked,
    Checked(P),
    /// A checker then judges what the interactor wrote.
    Interactive {
        interactor: P,
        checker: Option<P>,
    },
}

impl<P> Judging<P> {
    pub fn is_interactive(&self) -> bool {
        matches!(self, Judging::Interactive { .. })
    }

    pub fn needs_answers(&self) -> bool {
        matches!(self, Judging::Compared(_) | Judging::Checked(_))
    }

    /// What a run gets if no fault is found in it.
    pub fn best_verdict(&self) -> Verdict {
        if matches!(self, Judging::Unchecked) { Verdict::Ran } else { Verdict::Accepted }
    }

    pub fn checker(&self) -> Option<&P> {
        match self {
            Judging::Compared(_) | Judging::Unchecked => None,
            Judging::Checked(checker) => Some(checker),
            Judging::Interactive { checker, .. } => checker.as_ref(),
        }
    }
}

/// What is kept or passed on for the user to see. It has no bearing on a verdict.
#[derive(Clone, Copy, Default)]
pub struct Showing {
    /// Keep the whole input, output and stderr.
    pub everything: bool,
    /// Hears each side of an exchange as it speaks.
    pub live: Option<fn(Role, &[u8])>,
}

/// Everything that decides a verdict, apart from the solution and the case.
#[derive(Clone)]
pub struct Rules<P = Program> {
    pub limits: Limits,
    pub judging: Judging<P>,
    /// Use files as they are, without normalising them.
    pub raw: bool,
    pub helper_time: Duration,
    pub channels: Channels,
    pub protocol: Protocol,
    pub showing: Showing,
    /// The hint for an output that differs, if the cases lie in a package.
    pub package: Option<Hint>,
    /// The least and the greatest integer that a solution may print.
    pub output_range: Option<(i64, i64)>,
    /// The same, as the brute's answers suggest it. A stated range overrides it.
    pub learnt_range: Option<(i64, i64)>,
}

impl<P> Rules<P> {
    pub fn helper_options(&self) -> HelperOptions {
        let channels = self.channels.clone();
        HelperOptions { time: self.helper_time, protocol: self.protocol, channels, raw: self.raw }
    }

    pub fn judged_by(&self, judging: Judging) -> Rules {
        let Rules {
            limits, raw, helper_time, protocol, showing, output_range, learnt_range, ..
        } = *self;
        let channels = self.channels.clone();
        let package = self.package.clone();
        Rules {
            limits,
            judging,
            raw,
            helper_time,
            channels,
            protocol,
            showing,
            package,
            output_range,
            learnt_range,
        }
    }
}

impl Rules {
    /// For an input that has no answer. An interactor needs none, so it stays.
    pub fn on_limits_alone(&self) -> Rules {
        if self.judging.is_interactive() {
            self.clone()
        } else {
            self.judged_by(Judging::Unchecked)
        }
    }

    /// For a program that must be right but need not be fast.
    pub fn with_helper_limits(&self) -> Rules {
        let limits = Limits::new(self.helper_time, self.limits.memory.max(2 << 30));
        Rules { limits, ..self.clone() }
    }

    /// For a brute that is only tried on whichever cases it finishes quickly.
    pub fn with_brief_time(&self) -> Rules {
        let limits =
            Limits { time: Duration::from_millis(200), ..self.with_helper_limits().limits };
        Rules { limits, ..self.clone() }
    }
}
