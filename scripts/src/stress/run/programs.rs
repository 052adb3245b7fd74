//! The real programs of a stress run: the brute answers an input, and the solution is judged on it.

use std::sync::Arc;
use std::time::Duration;

use super::tester::{Builds, Subject};
use crate::base::error::Result;
use crate::base::parallel::Workers;
use crate::inputs::input_source::InputSource;
use crate::judging::checked::CheckedBuild;
use crate::judging::doubt::Doubt;
use crate::judging::rules::{Judging, Rules};
use crate::judging::setup::Setup;
use crate::judging::suite::overflow;
use crate::programs::Program;
use crate::programs::builder::{self, Builder, Profile};
use crate::repo::role::Role;
use crate::source::header::terms::Channels;
use crate::source::language::Forking;

#[derive(Clone)]
pub struct Programs {
    pub source: InputSource,
    /// The brute, and then the programs that answer what is too much for it.
    pub oracles: Vec<Oracle>,
    pub brute_time: Duration,
    pub solution: Program,
    /// With no brute, an overflow would go unseen, so the solution is built to stop at one.
    pub checks_overflow: bool,
    /// If there is one, only its faults are looked for.
    pub checked: Option<Arc<CheckedBuild>>,
    pub traced: Option<Program>,
    /// The user has asked for no brute, so a checker is trusted to need no answer.
    pub is_without_brute: bool,
    pub rules: Rules,
}

#[derive(Clone)]
pub struct Oracle {
    pub program: Program,
    /// The fast builds have none, since the ordinary ones repeat their failures.
    pub doubt: Option<Arc<Doubt>>,
}

impl Oracle {
    pub fn new(setup: &Setup, rules: &Rules, program: Program) -> Result<Oracle> {
        Ok(Oracle { doubt: Some(Arc::new(Doubt::of(setup, rules, &program)?)), program })
    }
}

impl Programs {
    /// With no oracle yet.
    pub fn new(setup: &Setup, source: InputSource, solution: Program, rules: Rules) -> Programs {
        let from_shape = source.generating_shape().is_some();
        let brute_time = if from_shape { setup.settings.short_time } else { rules.helper_time };
        Programs {
            source,
            oracles: Vec::new(),
            brute_time,
            solution,
            checks_overflow: false,
            checked: None,
            traced: None,
            is_without_brute: false,
            rules,
        }
    }

    /// A checker can do without a brute, if the problem has none.
    pub fn ordinary(
        setup: &Setup,
        source: InputSource,
        solution: Program,
        no_brute: bool,
    ) -> Result<Programs> {
        let mut programs = Programs::new(setup, source, solution, setup.rules()?);
        programs.is_without_brute = no_brute;
        let file = setup.helper(Role::Brute)?;
        match programs.rules.judging {
            Judging::Compared(_) if no_brute => programs.rules.judging = Judging::Unchecked,
            Judging::Checked(_) if no_brute || file.usable().is_none() => {}
            Judging::Compared(_) | Judging::Checked(_) => {
                let path = file.path().ok_or_else(|| setup.missing(Role::Brute));
                let built = path.and_then(|path| setup.build_helper(path, Role::Brute));
                let way_out = "--no-brute looks only for crashes and broken limits.";
                let brute = built.map_err(|error| error.or_try(way_out))?;
                programs.oracles.push(Oracle::new(setup, &programs.rules, brute)?);
            }
            Judging::Unchecked | Judging::Interactive { .. } => {}
        }
        Ok(programs)
    }

    /// If nothing would see a wrong output, a Rust solution stops at an overflow.
    pub fn stopping_at_overflow(&self, setup: &Setup) -> Result<Programs> {
        let is_unjudged = matches!(self.rules.judging, Judging::Unchecked) && self.is_without_brute;
        let checked =
            if is_unjudged { overflow::with_checks(setup, Profile::Debug)? } else { None };
        Ok(match checked {
            Some(solution) => Programs { solution, checks_overflow: true, ..self.clone() },
            None => self.clone(),
        })
    }

    pub fn brute(&self) -> Option<&Program> {
        self.oracles.first().map(|oracle| &oracle.program)
    }

    pub fn with_fast<'a>(&'a self, fast: Option<&'a Programs>) -> Builds<'a> {
        Builds { ordinary: self, fast: fast.map(|it| it as &dyn Subject) }
    }

    pub fn without_brute(&self) -> Programs {
        Programs { oracles: Vec::new(), rules: self.rules.on_limits_alone(), ..self.clone() }
    }

    /// With that oracle in the brute's place.
    pub fn answered_by(&self, oracle: Option<usize>) -> Programs {
        let oracles = Vec::from_iter(self.oracles.get(oracle.unwrap_or(0)).cloned());
        Programs { oracles, ..self.clone() }
    }

    /// The same builds, started to fork. Nothing, if none of them can.
    pub fn forking(&self, setup: &Setup) -> Result<Option<Programs>> {
        // A host has a working folder of its own.
        let uses_files = self.rules.channels != Channels::default();
        self.with_each(setup.workers, |program| match program.forking {
            Forking::Hosted if uses_files => Ok(program.clone()),
            _ => setup.builder.forked(program),
        })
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
            let (submission, mut options) = setup.source_and_options(program)?;
            if !is_long && builder::is_slow_to_build(&submission) {
                return Ok(program.clone());
            }
            options.forking = true;
            if self.checks_overflow && program.role == Role::Solution {
                options.profile = Profile::Debug;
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
        let others = [&mut copy.source.generator, &mut copy.source.validator, &mut copy.traced];
        programs.extend(others.into_iter().flatten());
        for oracle in &mut copy.oracles {
            oracle.doubt = None;
            programs.push(&mut oracle.program);
        }
        // An interactor is started anew for each exchange, and so is its solution.
        match &mut copy.rules.judging {
            Judging::Checked(checker) => programs.push(checker),
            Judging::Interactive { .. } => _ = programs.remove(0),
            _ => {}
        }
        let changed = workers.map(&programs, |program, _| change(program))?;
        let any_forks = changed.iter().any(|program| program.launch.is_fast());
        for (program, changed) in programs.into_iter().zip(changed) {
            *program = changed;
        }
        Ok(any_forks.then_some(copy))
    }
}
