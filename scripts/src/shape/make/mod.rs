//! The one walk over a shape, which makes an input from a chooser's answers.

mod blocks;
mod columns;
mod lines;
mod lists;
mod values;

use std::collections::HashMap;

use testkit::Rng;

use self::columns::Column;
use super::choose::seeded::{SeedScale, SeededChooser};
use super::choose::{Chooser, Place, Traits};
use super::read::Wanted;
use super::syntax::{Kind, Shape};
use super::values::{SlotId, Values};
use super::{Cell, MAX_CELLS, Mistake, Tape};
use crate::base::error::Result;

const SMALL_ATTEMPTS: u64 = 300;
/// The work that one input may take, over all its attempts.
pub const MAX_STEPS: usize = 2 * MAX_CELLS;
/// How often values are drawn to meet a condition.
const MOST_DRAWS: i64 = 60;
const NEVER_MET: &str = "Check the condition, and the bounds of the values in it. If it is right but rare, write a generator.";
const IMPOSSIBLE: &str =
    "No input was found that fits. Loosen this, or the bounds that it depends on.";
const TOO_LARGE: &str = "Lower its count, or write a generator.";

type Made<T> = Result<T, Mistake>;

/// An input that fits.
pub struct Draft {
    pub text: Vec<u8>,
    pub tape: Tape,
}

/// How much work an input has taken, and how much it may take.
pub struct Steps {
    pub taken: usize,
    pub most: usize,
}

impl Shape {
    /// A small input. Each `variant` gives another for the same seed, and later ones are larger.
    pub fn small(&self, seed: u64, variant: u64) -> Result<Draft> {
        let mut rng = Rng::from_seed(seed.wrapping_add(variant << 48));
        let mut steps = Steps { taken: 0, most: MAX_STEPS };
        let mut attempt = 0;
        loop {
            // What cannot be had small, such as many distinct lines, may be had larger.
            let mut scale = SeedScale::of(seed);
            let eased = ((attempt + variant) / 10) as i64;
            scale.size += eased;
            scale.large_values |= eased > 8;
            attempt += 1;
            match self.walk(&mut SeededChooser::new(self, scale), &mut rng, &mut steps) {
                Ok(draft) => return Ok(draft),
                Err(mistake) if attempt == SMALL_ATTEMPTS || steps.taken > MAX_STEPS => {
                    return Err(self.error(mistake));
                }
                Err(_) => {}
            }
        }
    }

    /// The reader has the last word, so nothing that it would reject gets out.
    pub(super) fn walk(
        &self,
        chooser: &mut dyn Chooser,
        rng: &mut Rng,
        steps: &mut Steps,
    ) -> Made<Draft> {
        let mut drafter = Drafter {
            shape: self,
            traits: chooser.traits(),
            chooser,
            rng,
            values: self.values(),
            totals: vec![0; self.sums.len()],
            places: Vec::new(),
            tape: Vec::new(),
            steps,
            scattered: false,
            redraws: 0,
            ranges: vec![(0, 0); self.slots.len()],
            columns: HashMap::new(),
        };
        drafter.block(&self.body)?;
        let text = self.print(&drafter.tape);
        match self.read_over(&text, drafter.tape, Wanted::Tape) {
            Ok(tape) => Ok(Draft { text, tape }),
            Err(violation) => Err(Mistake::new(violation.at, violation.cause, IMPOSSIBLE)),
        }
    }
}

struct Drafter<'a> {
    shape: &'a Shape,
    chooser: &'a mut dyn Chooser,
    traits: Traits,
    rng: &'a mut Rng,
    values: Values,
    totals: Vec<i128>,
    /// In each repeat or array that is open.
    places: Vec<Place>,
    tape: Tape,
    steps: &'a mut Steps,
    /// A round has come out like an earlier one, so the chooser is asked to vary more.
    scattered: bool,
    /// How often the line in hand has been drawn without meeting its condition.
    redraws: i64,
    /// The range that each single value had last.
    ranges: Vec<(i64, i64)>,
    columns: HashMap<SlotId, Column>,
}

impl Drafter<'_> {
    #[inline(always)]
    fn put(&mut self, slot: SlotId, value: i64) -> Made<()> {
        let decimals =
            if let Kind::Real { decimals } = self.shape.slot(slot).kind { decimals } else { 0 };
        self.tape.push(Cell { value, slot, decimals });
        self.values.set(slot, value);
        self.shape.charge(slot, &self.values, &mut self.totals);
        self.spend(slot, 1)
    }

    #[inline]
    fn spend(&mut self, slot: SlotId, steps: usize) -> Made<()> {
        self.steps.taken += steps;
        if self.steps.taken > self.steps.most || self.tape.len() > MAX_CELLS {
            let cause = format!("the input takes more than {MAX_CELLS} values to make");
            return self.fail(slot, cause, TOO_LARGE);
        }
        Ok(())
    }

    fn fail<T>(&self, slot: SlotId, cause: impl Into<String>, advice: &'static str) -> Made<T> {
        Err(Mistake::new(self.shape.slot(slot).place.start, cause, advice))
    }
}
