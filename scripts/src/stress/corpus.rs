//! The inputs of a search that are worth running again.

use std::sync::Arc;
use std::time::Duration;

use super::run::tester::{Doubting, Judged, Stage, Subject, Tested};
use super::schedule::tuning::{LARGE_SIZE, MOST_CRASHES, MOST_KEPT, SAMPLE_GROWTH, SMALL_INPUT};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::inputs::candidate::{Candidate, Origin, Request};
use crate::inputs::maker::Maker;
use crate::shape::{Extent, Guidance, Tape};

const IF_ILLEGAL: &str = "If the input is not legal, narrow the shape or write a validator.";

#[derive(Default)]
pub struct Corpus {
    /// Those on which the solution's output was right.
    pub compared: Heaviest,
    /// Those that no oracle answered.
    pub unanswered: Heaviest,
    /// Some of those on which it was right, from all through the search.
    pub sample: Vec<Request>,
    /// How many of those it has been offered, and when it takes the next.
    offered: u64,
    next_taken: u64,
    /// The size of the largest of those.
    sampled_size: u64,
    /// Those that reached new code while it learnt, the latest first.
    pub novel: Vec<Request>,
    /// Of the inputs that are quick to make and to change, the one that took longest.
    pub slowest: Option<(Duration, Arc<Candidate>)>,
    /// The largest inputs, each with whether its output was right.
    pub extremes: Vec<(Request, bool)>,
    /// The unanswered inputs with the least and with the greatest integer in their output.
    pub lowest: Option<(i64, Request)>,
    pub highest: Option<(i64, Request)>,
    /// Why an oracle's answer was first not believed.
    pub unsound: Option<Error>,
    /// Those that the solution did not finish in its short allowance, the heaviest first.
    pub unfinished: Vec<(Kept, Stage)>,
    /// Those on which an oracle crashed, the lightest first.
    crashes: Vec<(Kept, Error)>,
    /// The first crash that the solution shared.
    shared_crash: Option<Error>,
}

pub struct Kept {
    pub request: Request,
    extent: Extent,
    weight: u32,
    /// The oracle that answered it, or crashed on it.
    oracle: Option<usize>,
}

/// The inputs with the most and the largest values, in that order.
#[derive(Default)]
pub struct Heaviest(Vec<Kept>);

impl Kept {
    fn new(candidate: &Arc<Candidate>, oracle: Option<usize>) -> Kept {
        let extent = candidate.extent.clone();
        Kept { request: candidate.request(), weight: weight(candidate), extent, oracle }
    }
}

/// A generator's input has only its length.
fn weight(candidate: &Candidate) -> u32 {
    let Candidate { text, extent, .. } = candidate;
    if extent.slots.is_empty() { text.len() as u32 } else { extent.weight() }
}

impl Heaviest {
    pub fn keep(&mut self, candidate: &Arc<Candidate>, oracle: Option<usize>) {
        let weight = weight(candidate);
        let place = self.0.partition_point(|other| other.weight >= weight);
        if place < MOST_KEPT {
            self.0.insert(place, Kept::new(candidate, oracle));
            self.0.truncate(MOST_KEPT);
        }
    }

    /// The one that answered the heaviest, or else the brute.
    pub fn best_oracle(&self) -> Option<usize> {
        self.0.first().and_then(|kept| kept.oracle).or(Some(0))
    }

    pub fn requests(&self) -> Vec<Request> {
        self.0.iter().map(|kept| kept.request.clone()).collect()
    }
}

impl Corpus {
    pub fn keep_pass(
        &mut self,
        candidate: &Arc<Candidate>,
        judged: &Judged,
        oracle: Option<usize>,
    ) {
        let is_right = !judged.outcome.unchecked;
        if let Origin::Planned(_) = candidate.origin {
            self.extremes.push((candidate.request(), is_right));
        } else if is_right {
            self.compared.keep(candidate, oracle);
        } else {
            self.unanswered.keep(candidate, None);
        }
        let size = candidate.extent.size;
        let cpu = judged.outcome.usage.cpu;
        if size <= LARGE_SIZE && self.slowest.as_ref().is_none_or(|(other, _)| cpu > *other) {
            self.slowest = Some((cpu, candidate.clone()));
        }
        if is_right {
            self.offered += 1;
            let is_due = self.offered > self.next_taken && size <= SMALL_INPUT;
            if is_due || (2 * self.sampled_size + 1..=LARGE_SIZE).contains(&size) {
                self.next_taken = self.offered + self.offered / SAMPLE_GROWTH;
                self.sampled_size = self.sampled_size.max(size);
                self.sample.push(candidate.request());
            }
        } else if let Some((least, most)) = judged.printed {
            if self.lowest.as_ref().is_none_or(|(other, _)| least < *other) {
                self.lowest = Some((least, candidate.request()));
            }
            if self.highest.as_ref().is_none_or(|(other, _)| most > *other) {
                self.highest = Some((most, candidate.request()));
            }
        }
    }

    /// Drops that oracle's answers from a ceiling up. If there were any, it returns how far the rest reach.
    pub fn forget_answers(&mut self, oracle: Option<usize>, ceiling: &Extent) -> Option<Extent> {
        let kept = &mut self.compared.0;
        let before = kept.len();
        kept.retain(|it| it.oracle != oracle || !it.extent.includes(ceiling));
        let mut reach = Extent::default();
        kept.iter().for_each(|it| reach.widen_to(&it.extent));
        (kept.len() < before).then_some(reach)
    }

    pub fn keep_unfinished(&mut self, candidate: &Arc<Candidate>, stage: Stage) {
        let kept = Kept::new(candidate, stage.oracle);
        let place = self.unfinished.partition_point(|(other, _)| other.weight >= kept.weight);
        self.unfinished.insert(place, (kept, stage));
    }

    pub fn keep_crash(&mut self, candidate: &Arc<Candidate>, oracle: Option<usize>, error: &Error) {
        let kept = Kept::new(candidate, oracle);
        let place = self.crashes.partition_point(|(other, _)| other.weight <= kept.weight);
        let error = error.clone().during(&format!("on {}", candidate.origin));
        self.crashes.insert(place, (kept, error));
        self.crashes.truncate(MOST_CRASHES);
    }

    pub fn keep_shared_crash(&mut self, candidate: &Candidate, error: &Error) {
        let occasion = format!("on {}, and so did the solution", candidate.origin);
        self.shared_crash.get_or_insert(error.clone().during(&occasion).or_try(IF_ILLEGAL));
    }

    /// An oracle's crash is put down to size only if it has answered no input that is as large.
    pub fn unexplained_crash(
        &self,
        subject: &dyn Subject,
        guidance: &Guidance,
        cancel: &Cancel,
    ) -> Result<Option<Error>> {
        let Some(shape) = subject.source().generating_shape() else { return Ok(None) };
        if self.shared_crash.is_some() || self.crashes.is_empty() {
            return Ok(self.shared_crash.clone());
        }
        let mut maker = Maker::new(subject.source(), cancel)?;
        let mut tester = subject.start(false, cancel)?;
        for answered in &self.compared.0 {
            let is_within = |crash: &Kept| {
                answered.oracle == crash.oracle && answered.extent.includes(&crash.extent)
            };
            for (crash, error) in self.crashes.iter().filter(|(crash, _)| is_within(crash)) {
                let mut tape_of = |kept: &Kept| -> Result<Option<Tape>> {
                    let made = maker.make(&kept.request, guidance)?;
                    Ok(made.and_then(|candidate| shape.read(&candidate.text).ok()))
                };
                let tapes = tape_of(crash)?.zip(tape_of(answered)?);
                if !tapes.is_some_and(|(small, large)| shape.covers(&large, &small)) {
                    continue;
                }
                // Past the end of its arrays, a program crashes on some inputs and not on others.
                let stage =
                    Stage { oracle: crash.oracle, doubting: Doubting::Always, ..Stage::FULL };
                if let Tested::Unanswered(_) = tester.test_at(maker.last(), stage)? {
                    break;
                }
                return Ok(Some(
                    error.clone().during("though it answers larger inputs").or_try(IF_ILLEGAL),
                ));
            }
        }
        Ok(None)
    }
}
