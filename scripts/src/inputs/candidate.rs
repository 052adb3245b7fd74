//! An input as a value, which can be kept, changed and run again.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::name::InputName;
use super::plan::Planned;
use crate::base::hash;
use crate::shape::{Draft, Extent, Shape, Tape};

/// An input with more bytes than this is kept by its name, and made again when it is needed.
const MOST_KEPT_BYTES: usize = 100_000;
/// A tape takes 16 bytes for each value, and every worker holds an input.
const MOST_TAPED_VALUES: u64 = 10_000;

/// Where an input came from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Named(InputName),
    /// An extreme input, or a line of a generator's recipe.
    Planned(Planned),
    /// A stored case, by its name.
    Stored(String),
    /// The user's own input, or a part of it.
    Given,
    /// A change to an input that was kept for this reason.
    Learnt(Signal),
}

/// What a run can teach a search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    ComparedValue,
    NewCode,
    LargerNumber,
    SlowerRun,
}

pub struct Candidate {
    pub origin: Origin,
    pub text: Vec<u8>,
    /// It is empty if the text was not made from a shape, or is too large to be changed.
    pub tape: Tape,
    pub extent: Extent,
    /// Of the text, for telling that an input repeats.
    pub digest: u128,
}

/// How to get a candidate.
#[derive(Clone)]
pub enum Request {
    Named(InputName),
    Planned(Planned),
    Kept(Arc<Candidate>),
}

impl Candidate {
    pub fn drafted(origin: Origin, shape: &Shape, draft: Draft) -> Candidate {
        let extent = shape.extent(&draft.tape);
        let tape = if extent.size <= MOST_TAPED_VALUES { draft.tape } else { Tape::new() };
        Candidate { extent, tape, ..Candidate::of_text(origin, draft.text) }
    }

    pub fn of_text(origin: Origin, text: Vec<u8>) -> Candidate {
        let digest = hash::digest([&text]);
        Candidate { origin, text, tape: Tape::new(), extent: Extent::default(), digest }
    }

    /// What gives this input again, at a small cost in memory.
    pub fn request(self: &Arc<Candidate>) -> Request {
        match &self.origin {
            _ if self.text.len() <= MOST_KEPT_BYTES => Request::Kept(self.clone()),
            Origin::Named(name) => Request::Named(*name),
            Origin::Planned(planned) => Request::Planned(planned.clone()),
            Origin::Stored(_) | Origin::Given | Origin::Learnt(_) => Request::Kept(self.clone()),
        }
    }
}

impl Request {
    pub fn origin(&self) -> Origin {
        match self {
            Request::Named(name) => Origin::Named(*name),
            Request::Planned(planned) => Origin::Planned(planned.clone()),
            Request::Kept(candidate) => candidate.origin.clone(),
        }
    }
}

impl Origin {
    pub fn name(&self) -> Option<InputName> {
        if let Origin::Named(name) = self { Some(*name) } else { None }
    }

    pub fn is_extreme(&self) -> bool {
        matches!(self, Origin::Planned(planned) if planned.extreme.is_some())
    }
}

impl Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Origin::Named(name) => name.fmt(out),
            Origin::Planned(planned) if self.is_extreme() => {
                write!(out, "the {} input", planned.name)
            }
            Origin::Planned(planned) => planned.name.fmt(out),
            Origin::Stored(case) => case.fmt(out),
            Origin::Given => out.write_str("this input, or a part of it"),
            Origin::Learnt(signal) => out.write_str(match signal {
                Signal::ComparedValue => "an input with a value that the solution compares with",
                Signal::NewCode => "an input like one that reached new code",
                Signal::LargerNumber => "an input like the one with the largest answer",
                Signal::SlowerRun => "an input like the slowest one",
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shape::tests::shape;

    #[test]
    fn only_a_small_input_keeps_its_tape() {
        for (length, cells) in [(3000, 3001), (200_000, 0)] {
            let shape = shape(&format!("n:1..{length}; a[n]:1..9"));
            let draft = shape.extreme(shape.extremes()[0]).unwrap();
            let candidate = Candidate::drafted(Origin::Given, &shape, draft);
            assert_eq!((candidate.extent.size, candidate.tape.len()), (length + 1, cells));
        }
    }
}
