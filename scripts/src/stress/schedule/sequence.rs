//! The schedule of a fixed list of inputs, such as the largest ones.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::clock::Clock;
use super::tuning::{GRACE_FACTOR, ORACLE_TRIES};
use crate::base::error::Result;
use crate::inputs::candidate::{Candidate, Request};
use crate::stress::decide::Meaning;
use crate::stress::engine::Strategy;
use crate::stress::run::tester::Stage;

/// Hears what each run has meant.
pub type Listener<'a> = &'a mut (dyn FnMut(&Arc<Candidate>, Stage, &Meaning) + Send);

pub struct Sequence<'a> {
    requests: Vec<(Request, Stage)>,
    clock: &'a dyn Clock,
    /// From this place on, inputs are tried only for this long.
    pub optional: Option<(usize, Duration)>,
    /// How much of the time of passing runs does not count against that.
    pub free_time: Duration,
    /// Until its inputs have had this many values in all, it gets several times that long.
    pub assured_size: u64,
    /// Whether the solution runs alone on an input that the oracle does not answer.
    pub runs_unanswered: bool,
    listener: Option<Listener<'a>>,
    deadline: Option<Duration>,
    unanswered: usize,
    seen: HashSet<u128>,
}

impl<'a> Sequence<'a> {
    pub fn new(requests: Vec<(Request, Stage)>, clock: &'a dyn Clock) -> Sequence<'a> {
        Sequence {
            requests,
            clock,
            optional: None,
            free_time: Duration::ZERO,
            assured_size: 0,
            runs_unanswered: true,
            listener: None,
            deadline: None,
            unanswered: 0,
            seen: HashSet::new(),
        }
    }

    pub fn heard_by<'b>(self, listener: Listener<'b>) -> Sequence<'b>
    where
        'a: 'b,
    {
        Sequence {
            listener: Some(listener),
            optional: self.optional,
            free_time: self.free_time,
            assured_size: self.assured_size,
            runs_unanswered: self.runs_unanswered,
            ..Sequence::new(self.requests, self.clock)
        }
    }

    pub fn at_stage(
        stage: Stage,
        requests: impl IntoIterator<Item = Request>,
        clock: &'a dyn Clock,
    ) -> Sequence<'a> {
        Sequence::new(requests.into_iter().map(|request| (request, stage)).collect(), clock)
    }
}

impl Strategy for Sequence<'_> {
    fn ends_at(&mut self, index: u64) -> bool {
        let grace = match self.optional {
            Some((_, time)) if self.assured_size > 0 => GRACE_FACTOR * time,
            _ => Duration::ZERO,
        };
        let is_late = self.deadline.is_some_and(|deadline| self.clock.now() > deadline + grace);
        is_late || index as usize >= self.requests.len()
    }

    fn request(&mut self, index: u64) -> Option<Request> {
        if let Some((first, time)) = self.optional
            && index as usize + 1 >= first
        {
            self.deadline.get_or_insert(self.clock.now() + time);
        }
        Some(self.requests[index as usize].0.clone())
    }

    fn next_stage(
        &mut self,
        index: u64,
        candidate: &Arc<Candidate>,
        asked: usize,
    ) -> Option<Stage> {
        let stage = self.requests[index as usize].1;
        let alone = Stage { oracle: None, ..stage };
        match asked {
            // A shape with little room has several extremes that are one input.
            0 if candidate.origin.is_extreme() && !self.seen.insert(candidate.digest) => None,
            0 if self.runs_unanswered && self.unanswered >= ORACLE_TRIES => Some(alone),
            0 => Some(stage),
            1 if self.runs_unanswered => Some(alone),
            _ => None,
        }
    }

    fn learn(
        &mut self,
        _: u64,
        candidate: &Arc<Candidate>,
        stage: Stage,
        meaning: &Meaning,
    ) -> Result<()> {
        if let (Meaning::Passed(judged), Some(deadline)) = (meaning, &mut self.deadline) {
            let free = judged.outcome.usage.cpu.min(self.free_time);
            self.free_time -= free;
            *deadline += free;
        }
        self.assured_size = self.assured_size.saturating_sub(candidate.extent.size);
        self.unanswered += usize::from(meaning.lacks_an_answer());
        if let Some(listener) = &mut self.listener {
            listener(candidate, stage, meaning);
        }
        Ok(())
    }
}
