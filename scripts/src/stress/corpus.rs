//! The inputs of a search that are worth running again.

use std::sync::Arc;

use super::run::tester::Stage;
use super::schedule::tuning::{MOST_CRASHES, MOST_KEPT};
use crate::base::error::{Error, Result};
use crate::inputs::candidate::{Candidate, Request};
use crate::inputs::maker::Maker;
use crate::shape::{Extent, Guidance, Shape};

#[derive(Default)]
pub struct Corpus {
    /// Those on which the solution's output was right.
    pub compared: Heaviest,
    /// Those that no oracle answered.
    pub unanswered: Heaviest,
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
        Kept { request: candidate.request(), weight: extent.weight(), extent, oracle }
    }
}

impl Heaviest {
    pub fn keep(&mut self, candidate: &Arc<Candidate>, oracle: Option<usize>) {
        let weight = candidate.extent.weight();
        let place = self.0.partition_point(|other| other.weight >= weight);
        if place < MOST_KEPT {
            self.0.insert(place, Kept::new(candidate, oracle));
            self.0.truncate(MOST_KEPT);
        }
    }

    pub fn requests(&self) -> Vec<Request> {
        self.0.iter().map(|kept| kept.request.clone()).collect()
    }
}

impl Corpus {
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
        let advice = "If the input is not legal, narrow the shape or write a validator.";
        self.shared_crash.get_or_insert(error.clone().during(&occasion).or_try(advice));
    }

    /// An oracle's crash is put down to size only if it has answered no input that is as large.
    pub fn unexplained_crash(
        &self,
        shape: &Shape,
        maker: &mut Maker,
        guidance: &Guidance,
    ) -> Result<Option<Error>> {
        if self.shared_crash.is_some() {
            return Ok(self.shared_crash.clone());
        }
        for (crash, error) in &self.crashes {
            for answered in &self.compared.0 {
                if answered.oracle != crash.oracle || !answered.extent.includes(&crash.extent) {
                    continue;
                }
                let crashing = maker.make(&crash.request, guidance)?;
                let larger = maker.make(&answered.request, guidance)?;
                if let (Some(crashing), Some(larger)) = (crashing, larger)
                    && shape.covers(&larger.tape, &crashing.tape)
                {
                    let advice =
                        "If the input is not legal, narrow the shape or write a validator.";
                    return Ok(Some(
                        error.clone().during("though it answers larger inputs").or_try(advice),
                    ));
                }
            }
        }
        Ok(None)
    }
}
