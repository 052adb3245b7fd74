//! The real programs of a stress run: the brute answers an input, and the solution is judged on it.

use std::time::Duration;

use super::tester::{Builds, Subject};
use crate::base::error::Result;
use crate::base::parallel::Workers;
use crate::inputs::input_source::InputSource;
use crate::judging::rules::{Judging, Rules};
use crate::judging::setup::Setup;
use crate::judging::suite::overflow;
use crate::programs::Program;
use crate::programs::builder::{self, Builder, Profile};
use crate::repo::role::Role;
use crate::source::language::Forking;
use crate::source::submission::Submission;

#[derive(Clone)]
pub struct Programs {
    pub source: InputSource,
    pub brute: Option<Program>,
    /// They answer what is too much for the brute.
    pub alternatives: Vec<Program>,
    pub brute_time: Duration,
    pub solution: Program,
    /// With no brute, an overflow would go unseen, so the solution is built to stop at one.
    pub checks_overflow: bool,
    pub rules: Rules,
}

impl Programs {
    /// A checker can do without a brute, if the problem has none.
    pub fn ordinary(
        setup: &Setup,
        source: InputSource,
        solution: Program,
        no_brute: bool,
    ) -> Result<Programs> {
        let mut rules = setup.rules()?;
        let no_brute = no_brute
            || (matches!(rules.judging, Judging::Checked(_))
                && setup.helper(Role::Brute)?.usable().is_none());
        if no_brute && let Judging::Compared(_) = rules.judging {
            rules.judging = Judging::Unchecked;
        }
        let mut brute = None;
        if !no_brute && rules.judging.needs_answers() {
            let file = setup.helper(Role::Brute)?;
            let path = file.path().ok_or_else(|| setup.missing(Role::Brute));
            let built = path.and_then(|path| setup.build_helper(path, Role::Brute));
            let way_out = "--no-brute looks only for crashes and broken limits.";
            brute = Some(built.map_err(|error| error.or_try(way_out))?);
        }
        let checked = if no_brute { overflow::with_checks(setup, Profile::Checked)? } else { None };
        let from_shape = source.generating_shape().is_some();
        let brute_time = if from_shape { setup.settings.short_time } else { rules.helper_time };
        let checks_overflow = checked.is_some();
        let solution = checked.unwrap_or(solution);
        let alternatives = Vec::new();
        Ok(Programs { source, brute, alternatives, brute_time, solution, checks_overflow, rules })
    }

    pub fn with_fast<'a>(&'a self, fast: Option<&'a Programs>) -> Builds<'a> {
        Builds { ordinary: self, fast: fast.map(|it| it as &dyn Subject) }
    }

    pub fn without_brute(&self) -> Programs {
        Programs {
            brute: None,
            alternatives: Vec::new(),
            rules: self.rules.on_limits_alone(),
            ..self.clone()
        }
    }

    pub fn oracle(&self, number: usize) -> Option<&Program> {
        self.brute.iter().chain(&self.alternatives).nth(number)
    }

    /// With that oracle in the brute's place.
    pub fn answered_by(&self, oracle: Option<usize>) -> Programs {
        Programs {
            brute: self.oracle(oracle.unwrap_or(0)).cloned(),
            alternatives: Vec::new(),
            ..self.clone()
        }
    }

    /// The same builds, started to fork. Nothing, if none of them can.
    pub fn forking(&self, setup: &Setup) -> Result<Option<Programs>> {
        self.with_each(setup.workers, |program| setup.builder.forked(program))
    }

    /// The same, with each compiled program built anew around the fork server.
    pub fn relinked(
        &self,
        setup: &Setup,
        builder: &Builder,
        is_long: bool,
    ) -> Result<Option<Programs>> {
        // One at a time, so that a short search leaves some of them finished for the next.
        let workers = Workers { count: 1, ..setup.workers.clone() };
        self.with_each(&workers, |program| {
            if !matches!(program.forking, Forking::Linked(_)) {
                return Ok(program.clone());
            }
            let (submission, mut options) = match program.role {
                Role::Solution => (setup.submission.clone(), setup.settings.build),
                _ => (Submission::of(&program.source)?, setup.helper_build()),
            };
            if !is_long && builder::is_slow_to_build(&submission) {
                return Ok(program.clone());
            }
            options.forking = true;
            if self.checks_overflow && program.role == Role::Solution {
                options.profile = Profile::Checked;
            }
            let mut linked = builder.require(&submission, program.role, options)?;
            linked.launch.environment.clear();
            Ok(if builder.takes_hold(&linked)? { linked } else { program.clone() })
        })
    }

    fn with_each(
        &self,
        workers: &Workers,
        change: impl Fn(&Program) -> Result<Program> + Sync,
    ) -> Result<Option<Programs>> {
        let mut copy = self.clone();
        let mut programs = vec![&mut copy.solution];
        let helpers = [&mut copy.source.generator, &mut copy.brute, &mut copy.source.validator];
        programs.extend(helpers.into_iter().flatten());
        programs.extend(&mut copy.alternatives);
        // An interactor is started anew for each exchange, and so is its solution.
        match &mut copy.rules.judging {
            Judging::Checked(checker) => programs.push(checker),
            Judging::Interactive { .. } => _ = programs.remove(0),
            _ => {}
        }
        let changed = workers.map(&programs, |program, _| change(program))?;
        let any_forks = changed.iter().any(|program| program.launch.forks);
        for (program, changed) in programs.into_iter().zip(changed) {
            *program = changed;
        }
        Ok(any_forks.then_some(copy))
    }
}
