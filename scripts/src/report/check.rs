//! What `check` found.

use std::path::{Path, PathBuf};

use super::console::{Console, Ink};
use super::words;
use crate::base::files;
use crate::base::json::Json;
use crate::base::text::count;
use crate::judging::verdict::Verdict;
use crate::repo::cases::{Case, count_unanswered};
use crate::repo::target::Target;
use crate::soundness::check::{Claim, Fault, Lack, MISTAKES_FOLDER, Proof};

pub fn proof(console: Console, claim: Claim, cases: &[Case], best: Verdict, proof: &Proof) {
    let answers = cases.len() - count_unanswered(cases);
    let cases = cases.len();
    let claim = match claim {
        Claim::InputsAreValid if proof.programs == 0 => {
            format!("the shape accepts {}", count(cases, "input"))
        }
        Claim::InputsAreValid => format!("the validator accepts {}", count(cases, "input")),
        Claim::SolutionPasses if best == Verdict::Ran => "the solution keeps to its limits".into(),
        Claim::SolutionPasses => "the solution passes every case".into(),
        Claim::AnswersAreConfirmed if answers < cases => {
            format!("an independent program confirms the answers of {answers} of {cases} cases")
        }
        Claim::AnswersAreConfirmed => {
            "an independent program confirms each answer, and none is wrong".into()
        }
        Claim::MistakesAreCaught => {
            format!("the data catches {}", count(proof.programs, "mistake"))
        }
        Claim::StressMatchesRecipe => "stress/ matches its recipe".into(),
    };
    if proof.faults.is_empty() {
        console.line(&[(Ink::Green, "  ok     "), (Ink::Plain, &claim)]);
    }
    for (path, fault) in &proof.faults {
        let place = files::shown(path) + ": ";
        console.line(&[
            (Ink::Red, "  fault  "),
            (Ink::Bold, &place),
            (Ink::Plain, &describe(fault)),
        ]);
    }
}

pub fn conclusion(
    console: Console,
    target: &Target,
    faults: &[(PathBuf, Fault)],
    lacks: &[Lack],
    unanswered: usize,
) {
    let missing: Vec<String> = lacks.iter().map(|lack| name_of(lack, &target.solution)).collect();
    let (status, ink, summary) = match (faults.len(), missing.join(", ")) {
        (0, missing) if missing.is_empty() => ("sound", Ink::Green, String::new()),
        (0, missing) => ("incomplete", Ink::Yellow, format!(": it still needs its own {missing}")),
        (faults, _) => ("broken", Ink::Red, format!(": {}", count(faults, "fault"))),
    };
    let caveat =
        if unanswered > 0 { format!(" {}", words::unanswered(unanswered)) } else { String::new() };
    console.line(&[(ink, &format!("  The problem is {status}{summary}.")), (Ink::Yellow, &caveat)]);
    let faults = faults.iter().map(|(path, fault)| {
        Json::object([
            ("path", files::shown(path).as_str().into()),
            ("message", describe(fault).as_str().into()),
        ])
    });
    console.json([
        ("problem", target.name.as_str().into()),
        ("status", status.into()),
        ("unanswered", (unanswered as u64).into()),
        ("faults", Json::List(faults.collect())),
        ("missing", Json::List(missing.iter().map(|name| name.as_str().into()).collect())),
    ]);
}

fn name_of(lack: &Lack, solution: &Path) -> String {
    match lack {
        Lack::Program(role) => role.file_for(solution),
        Lack::Mistakes => format!("{MISTAKES_FOLDER}/"),
        Lack::Cases(group) => format!("{}/", group.folder()),
    }
}

fn describe(fault: &Fault) -> String {
    match fault {
        Fault::DoesNotCompile { complaint } => {
            let first = complaint.lines().find(|line| line.contains("error")).unwrap_or("");
            format!("it does not compile: {first}")
        }
        Fault::Broke(details) => details.cause.clone(),
        Fault::Invalid(objection) => format!("the validator rejects it: {}", objection.words()),
        Fault::Misshapen(violation) => {
            format!("the shape rejects it: {violation}")
        }
        Fault::Fails { case, outcome } => words::verdict_on(case, outcome),
        Fault::Unconfirmed => "no independent program passes it in time; add one to alt/".into(),
        Fault::Undeclared => {
            let codes = Verdict::DECLARABLE.map(Verdict::code).join(", ");
            format!("its header needs `Expect:` and one of {codes}")
        }
        Fault::Uncaught { declared, instead } => {
            let instead = match instead {
                Some((case, outcome)) => format!("gets {}", words::verdict_on(case, outcome)),
                None => "passes every case".into(),
            };
            format!("it declares {}, but {instead}", declared.code())
        }
        Fault::NotGenerated => "the recipe makes it, but it is missing; run generate".into(),
        Fault::NotAsGenerated => "it is not what the recipe makes; run generate".into(),
        Fault::NotInRecipe { generator } => {
            format!("it is not in the recipe in {}; move it to edge/", files::name(generator))
        }
    }
}
