//! What traces teach: which inputs reach new code, and which values are worth trying.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use testkit::Rng;

use crate::inputs::candidate::Candidate;
use crate::programs::trace::{Comparison, Place, Trace};
use crate::shape::{Edit, Shape};
use crate::stress::schedule::tuning::{
    EDITS_A_PAIR, EXACT_COUNTS, PAIRS_A_COMPARISON, SHIFTS_A_PAIR,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Event {
    Ran,
    Compared,
    WasEqual,
}

/// An edit that may make the two values of a comparison equal.
pub struct Lead {
    pub parent: Arc<Candidate>,
    pub edit: Edit,
    place: Place,
}

#[derive(Default)]
pub struct Feedback {
    /// Each with the class of its count in one run.
    seen: HashSet<(Event, Place, i64)>,
    /// The comparisons whose values have been equal at some time.
    met: HashSet<Place>,
    /// The pairs that each comparison has been given.
    pairs: HashMap<Place, u32>,
    /// Those for a comparison that has not been met, the latest last. They come first.
    urgent: Vec<Lead>,
    others: VecDeque<Lead>,
}

impl Feedback {
    /// Returns whether the run did something that no other has.
    pub fn take_in(&mut self, trace: &Trace) -> bool {
        let known = self.seen.len();
        for &(place, runs) in &trace.blocks {
            self.seen.insert((Event::Ran, place, class_of(runs)));
        }
        for &Comparison { place, runs, equal, .. } in &trace.comparisons {
            self.seen.insert((Event::Compared, place, class_of(runs)));
            self.seen.insert((Event::WasEqual, place, class_of(equal)));
            self.met.extend((equal > 0).then_some(place));
        }
        self.seen.len() > known
    }

    pub fn add_leads(
        &mut self,
        shape: &Shape,
        parent: &Arc<Candidate>,
        trace: &Trace,
        rng: &mut Rng,
    ) {
        for &Comparison { place, ref unequal, .. } in &trace.comparisons {
            for &(left, right) in unequal.iter().rev() {
                let pairs = self.pairs.entry(place).or_default();
                if *pairs >= PAIRS_A_COMPARISON {
                    break;
                }
                let mut edits = shape.substitutions(&parent.tape, left, right);
                edits.extend(shape.substitutions(&parent.tape, right, left));
                let is_direct = !edits.is_empty();
                if !is_direct {
                    edits = shape.shifts(&parent.tape, right.saturating_sub(left));
                }
                rng.shuffle(&mut edits);
                edits.truncate(if is_direct { EDITS_A_PAIR } else { SHIFTS_A_PAIR });
                *pairs += u32::from(!edits.is_empty());
                for edit in edits {
                    let lead = Lead { parent: parent.clone(), edit, place };
                    if is_direct && !self.met.contains(&place) {
                        self.urgent.push(lead);
                    } else {
                        self.others.push_back(lead);
                    }
                }
            }
        }
    }

    pub fn has_urgent_lead(&mut self) -> bool {
        while self.urgent.pop_if(|lead| self.met.contains(&lead.place)).is_some() {}
        !self.urgent.is_empty()
    }

    /// The others are taken by turns from the earliest and the latest.
    pub fn next_lead(&mut self, rng: &mut Rng) -> Option<Lead> {
        if self.has_urgent_lead() {
            self.urgent.pop()
        } else if rng.chance(0.5) {
            self.others.pop_front()
        } else {
            self.others.pop_back()
        }
    }
}

fn class_of(count: i64) -> i64 {
    if count <= EXACT_COUNTS { count } else { EXACT_COUNTS + i64::from(count.ilog2()) }
}
