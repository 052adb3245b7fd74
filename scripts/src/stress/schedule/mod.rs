//! Who is asked about each input of a search, and for how long.
//!
//! 1. Inputs come in a fixed order: the tiny seeds, and then one of each family for each seed.
//! 2. Each goes to the oracles with a short time limit, then with a long one, and then to the
//!    solution alone, until one of these finishes.
//! 3. A step that has run out of time on a smaller input is passed over, but for a rare retry.
//! 4. The long limit and the solution alone each get a fixed share of the quick runs' time.
//! 5. Tiny seeds, a generator's inputs and those that the user asked for are never passed over.

pub mod clock;
mod frontier;
pub mod order;
pub mod sequence;
mod shares;
#[cfg(test)]
mod tests;
pub mod tuning;

use std::sync::Arc;
use std::time::Duration;

use testkit::Rng;

use self::clock::Clock;
use self::frontier::Frontier;
use self::order::Order;
use self::shares::{Share, Shares};
use self::tuning::{
    EARLY_RUNGS, HIGH_RUNGS, LARGE_SIZE, LONG_REACH, MOST_HANGS, QUICK_RETRY, QUICK_TIME,
    REPEAT_INTERVAL, SLOW_RETRY, SLOW_RUN,
};
use super::corpus::Corpus;
use super::decide::Meaning;
use super::engine::Strategy;
use super::evidence::Evidence;
use super::run::tester::{Stage, Subject};
use crate::base::error::Result;
use crate::inputs::candidate::{Candidate, Request};
use crate::inputs::name::InputName;
use crate::shape::{Extent, Family};

/// What the user has asked of a search.
#[derive(Clone)]
pub struct Plan {
    pub order: Order,
    pub time: Option<Duration>,
    /// It goes on up to this time, while it has had too few inputs.
    pub most_time: Option<Duration>,
    /// The long time limit of an oracle, and the solution's short allowance, beyond their starts.
    pub short_time: Duration,
    /// The user has asked for these very inputs, however slow they are.
    pub runs_every_input: bool,
}

/// One of the steps that an input goes through.
struct Step {
    share: Share,
    oracle: Option<usize>,
    frontier: Frontier,
}

/// An input that a worker has in hand.
struct Turn {
    index: u64,
    name: InputName,
    began: Duration,
    /// Which share its time counts against.
    share: Share,
    /// How many steps it has been through, or has been passed over for.
    steps_done: usize,
    /// An oracle that more time would not help.
    crashed: Option<usize>,
}

pub struct Schedule<'a> {
    plan: &'a Plan,
    /// The plan's, until the programs turn out to be slow.
    order: Order,
    /// The first place in it that has not been asked for.
    next_index: u64,
    clock: &'a dyn Clock,
    /// How long the brute takes on a tiny input.
    start_up: Duration,
    from_shape: bool,
    has_oracle: bool,
    steps: Vec<Step>,
    /// How far the solution is quick. Past that, its runs count as slow ones.
    quick_solution: Frontier,
    /// What the solution took on the first input that it passed, and the least on any.
    first_cpu: Option<Duration>,
    least_cpu: Duration,
    hangs: u32,
    /// An oracle is not asked about an input that is as large as one of its ceilings.
    ceilings: Vec<(Option<usize>, Extent)>,
    /// The time that went to finding those, which the search gets back.
    doubting_time: Duration,
    shares: Shares,
    turns: Vec<Turn>,
    retries: Rng,
    /// How many seeds have had an input tried.
    pub seeds: u64,
    pub corpus: Corpus,
    pub evidence: Evidence,
}

impl<'a> Schedule<'a> {
    pub fn new(
        plan: &'a Plan,
        subject: &dyn Subject,
        start_up: Duration,
        clock: &'a dyn Clock,
    ) -> Self {
        let shape = subject.source().generating_shape();
        let step = |share: Share, oracle: Option<usize>| {
            let retry = if share == Share::Quick { QUICK_RETRY } else { SLOW_RETRY };
            Step { share, oracle, frontier: Frontier::new(shape, retry) }
        };
        let oracles = subject.oracles();
        let mut steps = Vec::new();
        if shape.is_some() && !plan.runs_every_input {
            steps.extend((0..oracles).map(|oracle| step(Share::Quick, Some(oracle))));
        }
        // A checker or an interactor may judge with no oracle.
        steps.extend((0..oracles.max(1)).map(|oracle| step(Share::Long, Some(oracle))));
        steps.push(step(Share::Alone, None));
        Schedule {
            plan,
            order: plan.order.clone(),
            next_index: 0,
            clock,
            start_up,
            from_shape: shape.is_some(),
            has_oracle: oracles > 0,
            steps,
            quick_solution: Frontier::new(shape, QUICK_RETRY),
            first_cpu: None,
            least_cpu: Duration::MAX,
            hangs: 0,
            ceilings: Vec::new(),
            doubting_time: Duration::ZERO,
            shares: Shares::new(plan.time.is_some()),
            turns: Vec::new(),
            retries: Rng::from_seed(0),
            seeds: 0,
            corpus: Corpus::default(),
            evidence: Evidence::about(subject),
        }
    }

    fn place_of(&self, index: u64) -> usize {
        self.turns.iter().position(|turn| turn.index == index).unwrap_or_default()
    }

    /// Whether the brute must answer this input, and the solution gets its real limits on it.
    fn is_required(&self, name: InputName) -> bool {
        !self.from_shape || name.is_tiny()
    }

    /// Whether `--runs` counts this input, so that it is not passed over on a guess.
    fn is_counted(&self, name: InputName) -> bool {
        self.plan.time.is_none() && name.family == Family::Seed
    }

    fn has_room(&self, share: Share) -> bool {
        let now = self.clock.now();
        let own = self.turns.iter().filter(|turn| turn.share == share);
        let running = own.map(|turn| now - turn.began).sum();
        self.plan.runs_every_input || (!self.is_late() && self.shares.has_room(share, running))
    }

    /// It then goes on only to have enough inputs, so it begins no slow run.
    fn is_late(&self) -> bool {
        self.plan.time.is_some_and(|time| self.clock.now() >= time + self.doubting_time.min(time))
    }

    fn oracle_time(&self, share: Share) -> Duration {
        2 * self.start_up + if share == Share::Quick { QUICK_TIME } else { self.plan.short_time }
    }

    fn stage(&self, step: &Step, name: InputName, extent: &Extent) -> Stage {
        let is_seed = step.oracle.is_some() && (self.is_required(name) || self.is_counted(name));
        let may_hang = self.hangs >= MOST_HANGS && !self.is_new_to_the_solution(extent);
        let mut stage = Stage { oracle: step.oracle, ..Stage::FULL };
        if self.from_shape {
            stage.oracle_time = Some(self.oracle_time(step.share));
        }
        if !(is_seed || may_hang || self.is_late() || self.plan.runs_every_input) {
            stage.solution_time = self.first_cpu.map(|cpu| self.plan.short_time + 2 * cpu);
        }
        stage
    }

    fn is_new_to_the_solution(&self, extent: &Extent) -> bool {
        self.quick_solution.is_exceeded_by(extent)
    }

    /// The share that the input's time then counts against. Nothing, if the step is passed over.
    fn admit(&mut self, step: usize, turn: usize, extent: &Extent) -> Option<Share> {
        let Step { share, oracle, .. } = self.steps[step];
        let Turn { name, share: current, crashed, .. } = self.turns[turn];
        if self.is_required(name) || (name.family == Family::Seed && !self.has_oracle) {
            return (share == Share::Long && oracle == Some(0)).then_some(current);
        }
        let chance = self.chance_for(&self.steps[step], extent, self.is_counted(name));
        let is_past =
            |(own, ceiling): &(Option<usize>, Extent)| *own == oracle && extent.includes(ceiling);
        if (oracle.is_some() && oracle == crashed)
            || self.ceilings.iter().any(is_past)
            || !self.retries.chance(chance)
        {
            return None;
        }
        let is_large = extent.size > LARGE_SIZE;
        match share {
            Share::Quick if is_large => Some(Share::Long),
            Share::Quick => Some(current),
            _ if !is_large && !self.has_oracle => Some(current),
            Share::Long if self.is_counted(name) => Some(current),
            // An input that has had the long time limit is finished.
            Share::Alone if current == Share::Long && !is_large => Some(current),
            _ => self.has_room(share).then_some(share),
        }
    }

    fn chance_for(&self, step: &Step, extent: &Extent, is_counted: bool) -> f64 {
        let chance = step.frontier.chance_for(extent);
        let is_its_quick_step =
            |other: &&Step| other.share == Share::Quick && other.oracle == step.oracle;
        match (step.share, self.steps.iter().find(is_its_quick_step)) {
            (Share::Quick, _) => chance.min(self.quick_solution.chance_for(extent)),
            (Share::Long, Some(quick)) if !is_counted => {
                let scaled = extent.divided_by(LONG_REACH);
                match step.frontier.is_exceeded_by(&scaled) {
                    true => chance.min(quick.frontier.chance_for(&scaled)),
                    false => chance,
                }
            }
            _ => chance,
        }
    }

    /// What the oracle has answered past it agreed only by chance, and is forgotten.
    fn note_ceiling(&mut self, oracle: Option<usize>, extent: &Extent, slow_at: Option<&Extent>) {
        let ceiling = slow_at.unwrap_or(extent);
        for step in self.steps.iter_mut().filter(|step| step.oracle == oracle) {
            if let Some(slow_at) = slow_at {
                step.frontier.draw_back_from(slow_at);
            }
            step.frontier.note_too_much(ceiling);
        }
        if let Some(reach) = self.corpus.forget_answers(oracle, ceiling) {
            self.evidence.compared.reached = reach;
        }
        self.ceilings.push((oracle, ceiling.clone()));
    }

    fn note_pass(&mut self, stage: Stage, extent: &Extent, cpu: Duration, oracle_time: Duration) {
        // With a count of seeds, the order must not depend on the machine.
        if self.plan.time.is_some() && self.first_cpu.is_none() && self.start_up + cpu > SLOW_RUN {
            self.order.hurry_from(self.next_index);
        }
        self.first_cpu.get_or_insert(cpu);
        self.least_cpu = self.least_cpu.min(cpu);
        if cpu > 2 * (self.least_cpu + QUICK_TIME) {
            self.quick_solution.note_too_much(extent);
        } else {
            self.quick_solution.note_answer(extent);
        }
        let quick_time = self.oracle_time(Share::Quick);
        let was_quick = stage.oracle_time == Some(quick_time) || oracle_time <= quick_time;
        for step in &mut self.steps {
            let is_own = step.oracle.is_none() || step.oracle == stage.oracle;
            if is_own && (was_quick || step.share != Share::Quick) {
                step.frontier.note_answer(extent);
            }
        }
    }
}

impl Strategy for Schedule<'_> {
    fn ends_at(&mut self, index: u64) -> bool {
        let most = if self.evidence.has_enough() { None } else { self.plan.most_time };
        let is_late = most
            .or(self.plan.time)
            .is_some_and(|time| self.clock.now() >= time + self.doubting_time.min(time));
        index >= self.order.end() || (is_late && index > 0)
    }

    fn request(&mut self, index: u64) -> Option<Request> {
        self.next_index = index + 1;
        let name = self.order.name_at(index)?;
        let is_early = name.family == Family::Ladder
            && self.order.climbs_early
            && self.seeds < EARLY_RUNGS.len() as u64;
        if !is_early {
            self.seeds = self.seeds.max(name.seed - self.order.first_seed + 1);
        }
        if name.family == Family::Ladder && name.seed.is_multiple_of(HIGH_RUNGS) && !is_early {
            let may_run_alone = self.evidence.alone.count > 0 && self.has_room(Share::Alone);
            if !may_run_alone && !self.has_room(Share::Long) {
                return None;
            }
        }
        let began = self.clock.now();
        self.turns.push(Turn {
            index,
            name,
            began,
            share: Share::Quick,
            steps_done: 0,
            crashed: None,
        });
        Some(Request::Named(name))
    }

    fn next_stage(
        &mut self,
        index: u64,
        candidate: &Arc<Candidate>,
        asked: usize,
    ) -> Option<Stage> {
        let turn = self.place_of(index);
        let name = self.turns[turn].name;
        let extent = &candidate.extent;
        let is_run_again =
            !self.from_shape || self.is_counted(name) || name.seed.is_multiple_of(REPEAT_INTERVAL);
        if asked == 0 && self.evidence.note_input(candidate) && !is_run_again {
            return None;
        }
        for step in self.turns[turn].steps_done..self.steps.len() {
            if let Some(share) = self.admit(step, turn, extent) {
                self.turns[turn].share = share;
                self.turns[turn].steps_done = step + 1;
                return Some(self.stage(&self.steps[step], name, extent));
            }
        }
        if extent.size > LARGE_SIZE {
            self.turns[turn].share = Share::Long;
        }
        self.evidence.passed_over += 1;
        self.corpus.unanswered.keep(candidate, None);
        None
    }

    fn learn(
        &mut self,
        index: u64,
        candidate: &Arc<Candidate>,
        stage: Stage,
        meaning: &Meaning,
    ) -> Result<()> {
        let turn = self.place_of(index);
        let Turn { name, steps_done, .. } = self.turns[turn];
        let extent = &candidate.extent;
        match meaning {
            Meaning::Passed(judged) => {
                self.note_pass(stage, extent, judged.outcome.usage.cpu, judged.oracle_time);
                self.evidence.note_pass(candidate, judged);
                self.corpus.keep_pass(candidate, judged, stage.oracle);
            }
            Meaning::Failed(_) => {}
            Meaning::Unfinished => {
                self.hangs += u32::from(!self.is_new_to_the_solution(extent));
                self.steps.iter_mut().for_each(|step| step.frontier.note_too_much(extent));
                self.quick_solution.note_too_much(extent);
                self.corpus.keep_unfinished(candidate, stage);
            }
            Meaning::BeyondOracle(error)
            | Meaning::OracleCrashed(error)
            | Meaning::OracleUnsound(error, _)
                if self.is_required(name) =>
            {
                return Err(error.clone());
            }
            Meaning::BeyondOracle(_) => self.steps[steps_done - 1].frontier.note_too_much(extent),
            Meaning::OracleCrashed(error) => {
                self.turns[turn].crashed = stage.oracle;
                self.corpus.keep_crash(candidate, stage.oracle, error);
            }
            Meaning::OracleUnsound(error, slow_at) => {
                self.turns[turn].crashed = stage.oracle;
                self.doubting_time += self.clock.now() - self.turns[turn].began;
                self.turns[turn].began = self.clock.now();
                self.note_ceiling(stage.oracle, extent, slow_at.as_ref());
                self.corpus.unsound.get_or_insert(error.clone().during(&format!("on {name}")));
            }
            Meaning::BothCrashed(error) => self.corpus.keep_shared_crash(candidate, error),
        }
        Ok(())
    }

    fn finish(&mut self, index: u64, rejected: u64) {
        let turn = self.turns.swap_remove(self.place_of(index));
        self.shares.spend(turn.share, self.clock.now() - turn.began);
        self.evidence.rejected += rejected;
    }
}
