//! The proofs that a problem's data and programs are sound.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::base::error::{Details, Error, Result};
use crate::base::scratch::Spool;
use crate::inputs::input_source::InputSource;
use crate::inputs::maker::Maker;
use crate::inputs::plan::{self, Planned};
use crate::judging::rules::{Judging, Rules};
use crate::judging::setup::Setup;
use crate::judging::suite;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::programs::helper::{Helper, Objection};
use crate::repo::cases::Case;
use crate::repo::group::Group;
use crate::repo::programs::programs_in;
use crate::repo::role::Role;
use crate::shape::{Shape, Violation};
use crate::source::submission::Submission;

pub const MISTAKES_FOLDER: &str = "wrong";

#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    InputsAreValid,
    SolutionPasses,
    AnswersAreConfirmed,
    MistakesAreCaught,
    StressMatchesRecipe,
}

pub const CLAIMS: [Claim; 5] = [
    Claim::InputsAreValid,
    Claim::SolutionPasses,
    Claim::AnswersAreConfirmed,
    Claim::MistakesAreCaught,
    Claim::StressMatchesRecipe,
];

/// What a problem still needs before a claim can be tried.
pub enum Lack {
    Program(Role),
    Mistakes,
    Cases(Group),
}

/// What is wrong with one of a problem's files.
pub enum Fault {
    DoesNotCompile {
        complaint: String,
    },
    /// It crashed or hung as a helper.
    Broke(Box<Details>),
    Invalid(Objection),
    Misshapen(Violation),
    Fails {
        case: String,
        outcome: Outcome,
    },
    Unconfirmed,
    Undeclared,
    /// A mistake that never gets its verdict. It may fail in another way instead.
    Uncaught {
        declared: Verdict,
        instead: Option<(String, Outcome)>,
    },
    NotGenerated,
    NotAsGenerated,
    NotInRecipe {
        generator: PathBuf,
    },
}

pub struct Proof {
    /// How many programs it ran.
    pub programs: usize,
    pub faults: Vec<(PathBuf, Fault)>,
}

/// Tries one claim on the problem, unless it lacks something for that.
pub fn prove(
    setup: &Setup,
    rules: &Rules,
    cases: &[Case],
    claim: Claim,
) -> Result<Result<Proof, Lack>> {
    let mut check = Check { setup, rules, cases, faults: Vec::new() };
    let (sources, lack) = check.sources_for(claim)?;
    let mut shape = None;
    if matches!(claim, Claim::InputsAreValid | Claim::StressMatchesRecipe) {
        shape = setup.shape_in(setup.shape_file().usable())?;
    }
    match &shape {
        Some(shape) if claim == Claim::InputsAreValid => check.inputs_fit(shape)?,
        Some(_) if setup.helper(Role::Generator)?.usable().is_none() => {
            if !check.stress_folder().exists() {
                return Ok(Err(Lack::Cases(Group::Stress)));
            }
            check.stress_matches(&InputSource::of(setup, &[])?)?;
        }
        _ if sources.is_empty() => return Ok(Err(lack)),
        _ => {}
    }
    let programs = check.build(&sources)?;
    for program in &programs {
        let tried = match claim {
            Claim::InputsAreValid => check.inputs_are_valid(program),
            Claim::SolutionPasses => check.judge(program, rules, cases, |_| false).map(drop),
            Claim::AnswersAreConfirmed => continue,
            Claim::MistakesAreCaught => check.mistake_is_caught(program),
            Claim::StressMatchesRecipe => {
                let generator = Some(program.clone());
                check.stress_matches(&InputSource { generator, ..InputSource::under(rules) })
            }
        };
        match tried {
            Err(Error::Failed(details)) if details.path.as_ref() == Some(&program.source) => {
                check.fault(&program.source, Fault::Broke(details));
            }
            other => other?,
        }
    }
    if claim == Claim::AnswersAreConfirmed && !programs.is_empty() {
        check.answers_are_confirmed(&programs)?;
    }
    Ok(Ok(Proof { programs: sources.len(), faults: check.faults }))
}

struct Check<'a> {
    setup: &'a Setup<'a>,
    rules: &'a Rules,
    cases: &'a [Case],
    faults: Vec<(PathBuf, Fault)>,
}

impl Check<'_> {
    /// The programs that a claim is about, and what is lacking if there are none.
    fn sources_for(&self, claim: Claim) -> Result<(Vec<(PathBuf, Role)>, Lack)> {
        let setup = self.setup;
        let target = &self.setup.target;
        let (sources, role, lack) = match claim {
            Claim::InputsAreValid => {
                let source = setup.helper(Role::Validator)?.usable().map(PathBuf::from);
                (Vec::from_iter(source), Role::Validator, Lack::Program(Role::Validator))
            }
            Claim::SolutionPasses => {
                (vec![target.solution.clone()], Role::Solution, Lack::Program(Role::Solution))
            }
            Claim::AnswersAreConfirmed if matches!(self.rules.judging, Judging::Unchecked) => {
                (Vec::new(), Role::Checker, Lack::Program(Role::Checker))
            }
            Claim::AnswersAreConfirmed => {
                return Ok((setup.independent_approaches()?, Lack::Program(Role::Brute)));
            }
            Claim::MistakesAreCaught => {
                (programs_in(&target.folder.join(MISTAKES_FOLDER))?, Role::Solution, Lack::Mistakes)
            }
            Claim::StressMatchesRecipe => {
                let file = setup.helper(Role::Generator)?;
                let Some(source) = file.usable() else {
                    return Ok((Vec::new(), Lack::Program(Role::Generator)));
                };
                // With no recipe of its own yet, a missing folder is work to do, not a fault.
                let has_none = plan::recipe_in(source).is_ok_and(|recipe| recipe.is_empty());
                let is_due = (file.own().is_some() && !has_none) || self.stress_folder().exists();
                let sources = Vec::from_iter(is_due.then(|| source.into()));
                (sources, Role::Generator, Lack::Cases(Group::Stress))
            }
        };
        Ok((sources.into_iter().map(|source| (source, role)).collect(), lack))
    }

    /// Those that compile.
    fn build(&mut self, sources: &[(PathBuf, Role)]) -> Result<Vec<Program>> {
        let setup = self.setup;
        let built = setup.workers.map(sources, |(source, role), _| {
            setup.builder.build(&Submission::of(source)?, *role, setup.options_for(*role))
        })?;
        let mut programs = Vec::new();
        for ((source, _), program) in sources.iter().zip(built) {
            match program {
                Ok(program) => programs.push(program),
                Err(complaint) => self.fault(source, Fault::DoesNotCompile { complaint }),
            }
        }
        Ok(programs)
    }

    fn inputs_fit(&mut self, shape: &Shape) -> Result<()> {
        for case in self.cases {
            let input = Spool::stored(&case.input, self.rules.raw)?;
            if let Err(violation) = shape.validate(&input.bytes()?) {
                self.fault(&case.input, Fault::Misshapen(violation));
            }
        }
        Ok(())
    }

    fn inputs_are_valid(&mut self, validator: &Program) -> Result<()> {
        let cancel = &self.setup.workers.cancel;
        let mut validator = Helper::new(validator, self.rules.helper_options(), cancel)?;
        for case in self.cases {
            let input = Spool::stored(&case.input, self.rules.raw)?;
            if let Some(objection) = validator.consult(Some(input.path()), &[])? {
                self.fault(&case.input, Fault::Invalid(objection));
            }
        }
        Ok(())
    }

    /// No independent program is wrong, and each case is passed by one of them.
    fn answers_are_confirmed(&mut self, programs: &[Program]) -> Result<()> {
        let brief = self.rules.with_brief_time();
        let patient = self.rules.with_helper_limits();
        let answered: Vec<Case> =
            self.cases.iter().filter(|case| !case.limits_only).cloned().collect();
        let mut open = answered.clone();
        for program in programs {
            let rules = if program.role == Role::Brute { &brief } else { self.rules };
            let too_slow = self.judge(program, rules, &answered, Verdict::is_for_resources)?;
            open.retain(|case| too_slow.contains(&case.name));
        }
        for program in programs {
            let too_slow = self.judge(program, &patient, &open, Verdict::is_for_resources)?;
            open.retain(|case| too_slow.contains(&case.name));
        }
        for case in open {
            self.fault(&case.input, Fault::Unconfirmed);
        }
        Ok(())
    }

    fn mistake_is_caught(&mut self, mistake: &Program) -> Result<()> {
        let declared = Submission::of(&mistake.source)?.header()?.expect;
        let is_declared = |verdict: &Verdict| declared.as_deref() == Some(verdict.code());
        let Some(declared) = Verdict::DECLARABLE.into_iter().find(is_declared) else {
            self.fault(&mistake.source, Fault::Undeclared);
            return Ok(());
        };
        let mut instead = None;
        let caught =
            suite::find(mistake, self.rules, self.cases, self.setup.workers, |case, outcome| {
                if !outcome.passed() {
                    instead = Some((case.name.clone(), outcome.clone()));
                }
                outcome.verdict() == declared
            })?;
        if caught.is_none() {
            self.fault(&mistake.source, Fault::Uncaught { declared, instead });
        }
        Ok(())
    }

    fn stress_matches(&mut self, source: &InputSource) -> Result<()> {
        let recipe = plan::recipe(source)?;
        let folder = self.stress_folder();
        let path_of = |planned: &Planned| folder.join(format!("{}.in", planned.name));
        let mut maker = Maker::new(source, &self.setup.workers.cancel)?;
        maker.refuse_if_unseeded(&recipe)?;
        for planned in &recipe {
            let Some(made) = maker.planned(planned)? else { continue };
            let path = path_of(planned);
            if !path.exists() && !made.is_repeat {
                self.fault(&path, Fault::NotGenerated);
            } else if path.exists() && !Spool::stored(&path, self.rules.raw)?.equals(made.input)? {
                self.fault(&path, Fault::NotAsGenerated);
            }
        }
        for case in self.cases.iter().filter(|case| case.input.starts_with(&folder)) {
            if !recipe.iter().any(|planned| path_of(planned) == case.input) {
                self.fault(&case.input, Fault::NotInRecipe { generator: source.source() });
            }
        }
        Ok(())
    }

    fn stress_folder(&self) -> PathBuf {
        self.setup.target.data.join(Group::Stress.folder())
    }

    fn fault(&mut self, path: &Path, fault: Fault) {
        self.faults.push((path.to_owned(), fault));
    }

    /// Each failure is a fault, unless its verdict `is_excused`. Returns the excused cases.
    fn judge(
        &mut self,
        program: &Program,
        rules: &Rules,
        cases: &[Case],
        is_excused: fn(Verdict) -> bool,
    ) -> Result<Vec<String>> {
        let mut excused = Vec::new();
        suite::run(program, rules, cases, self.setup.workers, |case, outcome| {
            if is_excused(outcome.verdict()) {
                excused.push(case.name.clone());
            } else if !outcome.passed() {
                self.fault(&program.source, Fault::Fails { case: case.name.clone(), outcome });
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(excused)
    }
}
