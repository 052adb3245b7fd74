//! Faults that no comparison shows: those that a checked build reports, and outputs that are unlike
//! every answer.

use std::sync::Arc;
use std::time::Duration;

use super::corpus::Corpus;
use super::engine::Engine;
use super::evidence::Evidence;
use super::run::programs::Programs;
use super::run::tester::{Builds, Counterexample, Stage, Subject, Tested};
use super::schedule::sequence::Sequence;
use super::schedule::tuning::{
    ASSURED_SIZE, CHECKED_RIGHT, CHECKED_SLOWNESS, CHECKED_UNANSWERED, FEWEST_INPUTS,
    SECOND_OPINION, WRAPPED_NEGATIVE,
};
use super::shrink;
use crate::base::error::Result;
use crate::base::files;
use crate::base::scratch::Spool;
use crate::inputs::candidate::Request;
use crate::judging::checked::CheckedBuild;
use crate::judging::rules::Judging;
use crate::judging::verdict::cause::Cause;
use crate::source::scan::modulus;

/// A failure, with the builds on which it shows.
pub type Found = (Counterexample, Programs);

pub struct Inspection<'a> {
    pub engine: Engine<'a>,
    pub programs: &'a Programs,
    pub corpus: &'a Corpus,
    pub has_searched: bool,
}

/// What the oracles make of a small input that seems to fail.
enum Opinion {
    Right,
    Wrong(Box<Found>),
    Unknown,
}

impl Inspection<'_> {
    /// Inputs with a right output come first, since they show which lines may wrap around.
    pub fn failed_check(&self, checked: &Arc<CheckedBuild>) -> Result<Option<Found>> {
        let corpus = self.corpus;
        let extremes = |wanted: bool| -> Vec<Request> {
            let own = corpus.extremes.iter().filter(|(_, is_right)| *is_right == wanted);
            own.map(|(request, _)| request.clone()).collect()
        };
        let mut unanswered = corpus.unanswered.requests();
        let heaviest = unanswered.len().min(CHECKED_UNANSWERED.0 / 2);
        unanswered.splice(heaviest..heaviest, extremes(false));
        if (unanswered.is_empty() && !checked.sees_more_than_overflow())
            || checked.program()?.is_none()
        {
            return Ok(None);
        }
        let programs = Programs {
            oracles: Vec::new(),
            checked: Some(checked.clone()),
            ..self.programs.clone()
        };
        let time = Some(CHECKED_SLOWNESS * programs.brute_time.min(programs.rules.limits.time));
        let stage = Stage { solution_time: time, ..Stage::ALONE };
        let harmless = Stage { is_right: true, ..stage };
        let right = in_turns([
            corpus.sample.clone(),
            corpus.novel.clone(),
            extremes(true),
            corpus.compared.requests(),
        ]);
        if let Some(found) = self.first_failure(&programs, harmless, right, Some(CHECKED_RIGHT))? {
            return Ok(Some((found, programs)));
        }
        while let Some(found) =
            self.first_failure(&programs, stage, unanswered.clone(), Some(CHECKED_UNANSWERED))?
        {
            if found.outcome.cause.as_ref().and_then(Cause::wrapped_operator).is_none() {
                return Ok(Some((found, programs)));
            }
            let excused = checked.excused_lines().len();
            let (small, opinion) = self.second_opinion(&programs, &found)?;
            match opinion {
                Opinion::Wrong(found) => return Ok(Some(*found)),
                Opinion::Right => {
                    let input = Spool::holding(&small.input)?;
                    programs
                        .start(false, &self.engine.workers.cancel)?
                        .test_at(&input, harmless)?;
                }
                Opinion::Unknown => {}
            }
            if checked.excused_lines().len() == excused {
                return Ok(Some((found, programs)));
            }
        }
        Ok(None)
    }

    /// An output that is negative, or not reduced, where no answer is.
    pub fn unlike_the_answers(&self, evidence: &Evidence) -> Result<Option<Found>> {
        let Some((low, high)) = self.learnt_range(evidence)? else { return Ok(None) };
        let Corpus { lowest, highest, .. } = self.corpus;
        let strays = [
            (lowest.as_ref().filter(|(least, _)| *least < low), (low, i64::MAX)),
            (highest.as_ref().filter(|(most, _)| *most > high), (i64::MIN, high)),
        ];
        for (stray, range) in strays {
            let Some((_, request)) = stray else { continue };
            let mut programs = self.programs.without_brute();
            programs.rules.learnt_range = Some(range);
            let Some(found) =
                self.first_failure(&programs, Stage::ALONE, vec![request.clone()], None)?
            else {
                continue;
            };
            let (small, opinion) = self.second_opinion(&programs, &found)?;
            let is_gentle = |token: &str| {
                token.parse().is_ok_and(|value: i64| (WRAPPED_NEGATIVE..0).contains(&value))
            };
            match (opinion, &small.outcome.cause) {
                (Opinion::Wrong(found), _) => return Ok(Some(*found)),
                (Opinion::Right, _) => {}
                (_, Some(Cause::UnlikeAnswers(stray)))
                    if high == i64::MAX && is_gentle(&stray.token) => {}
                _ => return Ok(Some((found, programs))),
            }
        }
        Ok(None)
    }

    /// -1 often stands for "impossible", however rarely.
    fn learnt_range(&self, evidence: &Evidence) -> Result<Option<(i64, i64)>> {
        let rules = &self.programs.rules;
        let may_learn = rules.output_range.is_none()
            && matches!(rules.judging, Judging::Compared(_))
            && evidence.compared.distinct >= FEWEST_INPUTS;
        let (true, Some((least, most)), Some(brute)) =
            (may_learn, evidence.printed, self.programs.brute())
        else {
            return Ok(None);
        };
        let low = if least >= -1 { -1 } else { i64::MIN };
        let high = match modulus::reduced_by(&brute.source, &files::read(&brute.source)?) {
            Some(modulus) if most < modulus => modulus - 1,
            _ => i64::MAX,
        };
        Ok(Some((low, high)))
    }

    /// Makes a failure small, and compares the usual build's output there if an oracle can answer.
    fn second_opinion(
        &self,
        failing: &Programs,
        found: &Counterexample,
    ) -> Result<(Counterexample, Opinion)> {
        let cancel = &self.engine.workers.cancel;
        if self.programs.oracles.is_empty() || self.programs.source.generator.is_some() {
            return Ok((found.clone(), Opinion::Unknown));
        }
        let small = shrink::smaller(failing, found, SECOND_OPINION, cancel)?;
        let input = Spool::holding(&small.input)?;
        let mut tester = self.programs.start(false, cancel)?;
        for oracle in (0..self.programs.oracles.len()).map(Some) {
            let Tested::Judged(judged) = tester.test_at(&input, Stage { oracle, ..Stage::FULL })?
            else {
                continue;
            };
            let opinion = match judged.failure(small.origin.clone(), &input)? {
                Some(wrong) => Opinion::Wrong(Box::new((wrong, self.programs.answered_by(oracle)))),
                None => Opinion::Right,
            };
            return Ok((small, opinion));
        }
        Ok((small, Opinion::Unknown))
    }

    fn first_failure(
        &self,
        programs: &Programs,
        stage: Stage,
        requests: Vec<Request>,
        optional: Option<(usize, Duration)>,
    ) -> Result<Option<Counterexample>> {
        let mut sequence = Sequence::at_stage(stage, requests, self.engine.clock);
        // With no search before it, every input is one that the user has asked for.
        sequence.optional = if self.has_searched { optional } else { None };
        sequence.assured_size = if stage.is_right { 0 } else { ASSURED_SIZE };
        let builds = Builds { ordinary: programs, fast: None };
        Ok(Engine { builds, ..self.engine }.run(&mut sequence)?.failure())
    }
}

/// The first of each list, then the second of each, and so on.
fn in_turns<const N: usize>(lists: [Vec<Request>; N]) -> Vec<Request> {
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    let mut all = Vec::new();
    for place in 0..longest {
        all.extend(lists.iter().filter_map(|list| list.get(place).cloned()));
    }
    all
}
