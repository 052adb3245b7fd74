//! Which program is asked to answer each of a shape's inputs, and how much time the slow ones get.

use std::collections::HashSet;
use std::time::Duration;

use testkit::Rng;

use super::coverage::Coverage;
use super::frontier::Frontier;
use super::tester::{NoAnswer, QUICK_TIME, Stage, Subject};
use crate::base::error::{Error, Result};
use crate::inputs::name::InputName;
use crate::judging::verdict::Verdict;
use crate::shape::{Extent, Family, SeedScale, Shape};

/// An input with more numbers and letters than this is slow to make and to run.
const LARGE: u64 = 3000;
/// Slow runs may take this many seconds for each second of quick ones.
const SLOW_SHARE: f64 = 0.6;
/// The same, for runs of the solution alone.
const ALONE_SHARE: f64 = 0.4;
/// A search with a time limit starts with quick runs alone. One without can afford slow ones at once.
const TIMED_CREDIT: f64 = -0.15;
const UNTIMED_CREDIT: f64 = 2.0;
/// What a slow run is taken to cost until it has ended.
const DEPOSIT: f64 = 0.2;
/// With all its time, an oracle seldom gets more than this many times as far as it does quickly.
const PATIENT_REACH: u64 = 100;
/// How often a failure is put to the test again, where that costs little and where it costs much.
const QUICK_RETRY: f64 = 1.0 / 4.0;
const SLOW_RETRY: f64 = 1.0 / 32.0;
const MOST_REMEMBERED: usize = 500_000;
const MOST_CRASHES: usize = 20;

/// What one input has cost so far.
#[derive(Default)]
pub struct Bill {
    account: Account,
    deposit: f64,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Account {
    #[default]
    Quick,
    Alone,
    Slow,
}

pub struct Triage {
    stages: Vec<(Stage, Frontier)>,
    /// How far the solution is quick. Past that, a run is paid for as a slow one.
    quick_solution: Frontier,
    /// The seed of the next draw for a retry.
    draws: u64,
    has_oracle: bool,
    judges_outputs: bool,
    is_timed: bool,
    /// The user has asked for these very inputs, so none waits for its share of the time.
    is_insisted_on: bool,
    /// The seconds that slow runs may still take.
    credit: f64,
    alone_credit: f64,
    /// What the solution takes to start.
    least_cpu: Duration,

    /// A digest of each input that has passed.
    passed: HashSet<u64>,
    /// The smallest inputs on which a helper crashed.
    crashes: Vec<(Extent, Error)>,
    pub coverage: Coverage,
}

impl Triage {
    pub fn new(
        subject: &dyn Subject,
        shape: &Shape,
        is_timed: bool,
        is_insisted_on: bool,
    ) -> Triage {
        let oracles = subject.oracles();
        let mut stages = Vec::from_iter((0..oracles).map(Stage::Quick).filter(|_| !is_insisted_on));
        stages.extend((0..oracles.max(1)).map(Stage::Patient));
        stages.push(Stage::Alone);
        let frontier_of = |stage: Stage| match stage {
            Stage::Quick(_) => Frontier::new(shape, QUICK_RETRY),
            _ => Frontier::new(shape, SLOW_RETRY),
        };
        Triage {
            stages: stages.into_iter().map(|stage| (stage, frontier_of(stage))).collect(),
            quick_solution: Frontier::new(shape, QUICK_RETRY),
            draws: 0,
            has_oracle: oracles > 0,
            judges_outputs: subject.rules().judging.best_verdict() == Verdict::Accepted,
            is_timed,
            is_insisted_on,
            credit: if is_timed { TIMED_CREDIT } else { UNTIMED_CREDIT },
            alone_credit: if is_timed { DEPOSIT } else { UNTIMED_CREDIT },
            least_cpu: Duration::MAX,
            passed: HashSet::new(),
            crashes: Vec::new(),
            coverage: Coverage::new(shape),
        }
    }

    pub fn stages(&self) -> Vec<Stage> {
        self.stages.iter().map(|(stage, _)| *stage).collect()
    }

    /// The ladder's high rungs take time even to make.
    pub fn is_worth_making(&self, name: InputName) -> bool {
        let is_all_answered = self.coverage.alone.count == 0;
        let has_credit = self.has_credit() || (self.alone_credit > 0.0 && !is_all_answered);
        name.family != Family::Ladder || !name.seed.is_multiple_of(8) || has_credit
    }

    /// A few repeats are run all the same, for a solution that fails at random.
    pub fn is_repeat(&self, name: InputName, digest: u64) -> bool {
        let may_skip = self.is_timed || name.family != Family::Seed;
        may_skip && !name.seed.is_multiple_of(16) && self.passed.contains(&digest)
    }

    pub fn admits(
        &mut self,
        stage: Stage,
        name: InputName,
        extent: &Extent,
        bill: &mut Bill,
    ) -> bool {
        let is_seed = name.family == Family::Seed;
        if is_tiny(name) || (is_seed && !self.has_oracle) {
            return stage.oracle() == Some(0);
        }
        let is_counted = is_seed && !self.is_timed;
        let chance = self.chance_for(stage, extent, is_counted);
        self.draws += 1;
        let is_drawn = chance == 1.0 || Rng::from_seed(self.draws).chance(chance);
        if !is_drawn || (stage != Stage::Alone && !self.judges_outputs) {
            return false;
        }
        let is_small = extent.size <= LARGE;
        match stage {
            Stage::Quick(_) => true,
            _ if is_small && !self.has_oracle => true,
            Stage::Patient(_) if is_counted => true,
            // An input that has been begun is finished.
            _ if bill.account == Account::Slow => true,
            Stage::Alone if self.is_insisted_on || self.alone_credit > 0.0 => {
                bill.account = Account::Alone;
                true
            }
            Stage::Alone => false,
            _ if self.has_credit() => {
                *bill = Bill { account: Account::Slow, deposit: DEPOSIT };
                self.credit -= DEPOSIT;
                true
            }
            _ => false,
        }
    }

    /// A seed that `--runs` counts is not passed over on a guess.
    fn chance_for(&self, stage: Stage, extent: &Extent, is_counted: bool) -> f64 {
        let Some(own) = self.frontier(stage) else { return 0.0 };
        let chance = own.chance_for(extent);
        match stage {
            Stage::Quick(_) => chance.min(self.quick_solution.chance_for(extent)),
            Stage::Patient(oracle) if !is_counted => {
                let scaled = extent.divided_by(PATIENT_REACH);
                match self.frontier(Stage::Quick(oracle)) {
                    Some(quick) if own.is_exceeded_by(&scaled) => {
                        chance.min(quick.chance_for(&scaled))
                    }
                    _ => chance,
                }
            }
            _ => chance,
        }
    }

    fn frontier(&self, stage: Stage) -> Option<&Frontier> {
        self.stages.iter().find(|(own, _)| *own == stage).map(|(_, frontier)| frontier)
    }

    /// `cpu` is the solution's, and `time` that of the whole test.
    pub fn note_reach(&mut self, stage: Stage, extent: &Extent, cpu: Duration, time: Duration) {
        self.least_cpu = self.least_cpu.min(cpu);
        if cpu > 2 * (self.least_cpu + QUICK_TIME) {
            self.quick_solution.note_too_much(extent);
        } else {
            self.quick_solution.note_answer(extent);
        }
        for (own, frontier) in &mut self.stages {
            match *own {
                Stage::Quick(_) if *own != stage && time > 2 * QUICK_TIME => {}
                _ if *own == Stage::Alone || own.oracle() == stage.oracle() => {
                    frontier.note_answer(extent)
                }
                _ => {}
            }
        }
    }

    pub fn note_pass(&mut self, stage: Stage, name: InputName, extent: &Extent, digest: u64) {
        if self.passed.len() < MOST_REMEMBERED {
            self.passed.insert(digest);
        }
        self.coverage.note_pass(name, extent, stage != Stage::Alone && self.judges_outputs);
    }

    /// Returns the error if no size could explain it.
    pub fn note_no_answer(
        &mut self,
        stage: Stage,
        name: InputName,
        extent: &Extent,
        no_answer: NoAnswer,
    ) -> Result<()> {
        let reach = SeedScale::of(name.seed);
        let is_modest = name.family == Family::Seed
            && reach.size <= SeedScale::USUAL_SIZE
            && !reach.large_values;
        let NoAnswer { error, was_too_much } = no_answer;
        if (is_tiny(name) && stage == Stage::Patient(0))
            || (is_modest && !was_too_much && stage.oracle() == Some(0))
        {
            return Err(error);
        }
        if !was_too_much {
            self.crashes.push((extent.clone(), error.during(&format!("on {name}"))));
            self.crashes.sort_by_key(|(extent, _)| extent.weight());
            self.crashes.truncate(MOST_CRASHES);
            return Ok(());
        }
        for (_, frontier) in
            self.stages.iter_mut().filter(|(own, _)| *own == stage && !is_tiny(name))
        {
            frontier.note_too_much(extent);
        }
        Ok(())
    }

    pub fn note_slow_solution(&mut self, name: InputName, extent: &Extent) {
        self.stages.iter_mut().for_each(|(_, frontier)| frontier.note_too_much(extent));
        self.quick_solution.note_too_much(extent);
        self.coverage.too_slow.get_or_insert(name);
    }

    pub fn settle(&mut self, bill: Bill, extent: Option<&Extent>, time: Duration) {
        let is_large = extent.map_or(time > 10 * QUICK_TIME, |it| it.size > LARGE);
        let seconds = time.as_secs_f64();
        match bill.account {
            Account::Quick if is_large => self.credit -= seconds,
            Account::Quick => {
                self.credit += SLOW_SHARE * seconds;
                self.alone_credit += ALONE_SHARE * seconds;
            }
            Account::Alone => self.alone_credit -= seconds,
            Account::Slow => self.credit += bill.deposit - seconds,
        }
    }

    pub fn finish(&mut self) -> Coverage {
        let mut crashes = std::mem::take(&mut self.crashes);
        let reach = self.frontier(Stage::Patient(0));
        // A crash is put down to size only if nothing as large was answered.
        crashes.retain(|(extent, _)| reach.is_some_and(|it| !it.is_exceeded_by(extent)));
        self.coverage.crash = crashes.into_iter().next().map(|(_, error)| error);
        std::mem::take(&mut self.coverage)
    }

    fn has_credit(&self) -> bool {
        self.is_insisted_on || self.credit > 0.0
    }
}

/// Any brute must manage these.
fn is_tiny(name: InputName) -> bool {
    name.family == Family::Seed && name.seed <= SeedScale::LAST_TINY_SEED
}
