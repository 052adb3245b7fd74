//! The inputs that stand beside a seed's own. Each family aims at one kind of bug.

mod edges;
mod pools;
pub mod sequences;
pub mod sizes;
mod special;

use std::fmt::{self, Display};

use testkit::Rng;

use self::pools::Pool;
use self::sequences::Arrangement;
use self::sizes::Sizes;
use super::seeded::Distribution;
use super::{Chooser, Pairs, Question, Traits};
use crate::shape::syntax::{Edges, Kind, List, Shape, Slot};
use crate::shape::values::SlotId;
use crate::shape::{Cell, Tape};

const REMEMBERED_LISTS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    /// The small input that the seed gives in every release.
    Seed,
    /// Values and lists that echo earlier ones.
    Related,
    /// Powers, primes, their neighbours, and the constants of the programs.
    Special,
    /// Several bounds at once, and the least sizes.
    Corner,
    /// Every size up to the bound.
    Ladder,
    /// A stored case, changed a little.
    Changed,
}

impl Family {
    /// In the order in which each seed tries them.
    pub const ALL: [Family; 6] = [
        Family::Seed,
        Family::Related,
        Family::Special,
        Family::Corner,
        Family::Ladder,
        Family::Changed,
    ];
}

impl Display for Family {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// What inputs are made from, besides the shape.
#[derive(Clone, Default)]
pub struct Guidance {
    /// The numbers and the words in the programs' sources.
    pub numbers: Vec<i64>,
    pub words: Vec<Vec<u8>>,
    /// Inputs that are known to be valid.
    pub parents: Vec<Tape>,
    /// What every size is aimed at, if the user has said.
    pub size: Option<i64>,
    /// The seed that the user has named. Its own input is sought however many are rejected.
    pub first_seed: Option<u64>,
}

/// How one slot's values are drawn throughout an input, or one of its test cases.
#[derive(Clone)]
struct SlotStrategy {
    pool: Pool,
    arrangement: Arrangement,
}

#[derive(Clone, Default)]
struct Track {
    strategy: Option<SlotStrategy>,
    history: Vec<i64>,
    /// The values that are to come, the next one last.
    script: Vec<i64>,
}

/// The choices that hold throughout one input, and what it has drawn so far.
pub struct VariedChooser<'a> {
    shape: &'a Shape,
    family: Family,
    guidance: &'a Guidance,
    sizes: Sizes,
    /// If there is one, every slot draws its pool from this seed, so that they come out alike.
    theme: Option<u64>,
    /// The chances that a value, a list and a round echo an earlier one.
    relating: f64,
    copying: f64,
    echoing: f64,
    renews_each_case: bool,
    /// A changed input may get numbers that owe nothing to its parent's.
    pub(super) strays: bool,
    tracks: Vec<Track>,
    integers: Vec<i64>,
    lists: Vec<(SlotId, Vec<i64>)>,
    /// What the list that is being made is to resemble.
    template: Option<Vec<i64>>,
    /// How many rounds back the one lies that this one echoes.
    echo: Option<usize>,
}

impl<'a> VariedChooser<'a> {
    pub fn new(
        shape: &'a Shape,
        family: Family,
        sizes: Sizes,
        guidance: &'a Guidance,
        rng: &mut Rng,
    ) -> VariedChooser<'a> {
        let chances: &[f64] = match family {
            Family::Related => &[0.0, 0.2, 0.5, 0.9],
            Family::Changed => &[0.0],
            _ => &[0.0, 0.0, 0.0, 0.0, 0.3, 0.9],
        };
        VariedChooser {
            shape,
            family,
            guidance,
            sizes,
            theme: rng.chance(0.5).then(|| rng.range(0..=u64::MAX)),
            relating: rng.pick(chances) * 0.8,
            copying: rng.pick(chances).sqrt(),
            echoing: rng.pick(chances) * 0.7,
            renews_each_case: rng.chance(0.6),
            strays: rng.chance(0.6),
            tracks: vec![Track::default(); shape.slots.len()],
            integers: Vec::new(),
            lists: Vec::new(),
            template: None,
            echo: None,
        }
    }

    /// How much work its input may take.
    pub fn most_steps(&self) -> usize {
        let steps_a_cell = if self.shape.has_conditions { 40 } else { 8 };
        steps_a_cell * self.sizes.cells + 20_000
    }

    /// Half of the scattered values owe nothing to the input's other choices.
    pub(super) fn stray(&self, rng: &mut Rng, question: Question) -> Option<i64> {
        let (low, high) = question.bounds;
        if !question.scattered || rng.chance(0.5) {
            None
        } else if self.shape.slot(question.slot).is_size {
            Some(rng.range(low..=high.min(low.saturating_add(8))))
        } else {
            Some(Distribution::NearZero(4 * question.place.count).draw(rng, question.bounds, 0))
        }
    }

    pub(super) fn next(&mut self, rng: &mut Rng, question: Question) -> i64 {
        let Question { slot: id, bounds, place, .. } = question;
        let value = if self.shape.slot(id).is_size {
            self.planned_size(rng, id, bounds)
        } else {
            let scripted = self.scripted(rng, id, bounds, place);
            let wanted = scripted.or_else(|| self.echoed(rng, id, bounds));
            let fitting = wanted.filter(|value| (bounds.0..=bounds.1).contains(value));
            fitting.unwrap_or_else(|| self.fresh(rng, id, bounds))
        };
        self.remember(id, value);
        value
    }

    pub(super) fn remember(&mut self, id: SlotId, value: i64) {
        self.tracks[usize::from(id)].history.push(value);
        if !matches!(self.shape.slot(id).kind, Kind::Letter { .. } | Kind::Choice) {
            self.integers.push(value);
        }
    }

    fn planned_size(&mut self, rng: &mut Rng, id: SlotId, (low, high): (i64, i64)) -> i64 {
        if let Some(template) = self.template.as_ref()
            && self.guidance.size.is_none()
        {
            let length = template.len() as i64;
            let shorter = rng.range(length.min(1)..=length);
            return rng
                .pick(&[length, length, length + 1, shorter, length + shorter])
                .clamp(low, high);
        }
        self.sizes.draw(rng, id, self.shape.slot(id), (low, high))
    }

    fn strategy(&mut self, rng: &mut Rng, id: SlotId, bounds: (i64, i64)) -> &SlotStrategy {
        let VariedChooser { shape, family, guidance, theme, .. } = *self;
        let size = self.sizes.largest();
        self.tracks[usize::from(id)].strategy.get_or_insert_with(|| {
            let seed = theme.unwrap_or_else(|| rng.range(0..=u64::MAX));
            let setting = pools::Setting { shape, family, guidance, size };
            let pool = setting.choose(&mut Rng::from_seed(seed), rng, id, bounds);
            SlotStrategy { pool, arrangement: Arrangement::choose(rng) }
        })
    }

    pub(super) fn fresh(&mut self, rng: &mut Rng, id: SlotId, bounds: (i64, i64)) -> i64 {
        let guidance = self.guidance;
        let value = self.strategy(rng, id, bounds).pool.draw(rng, bounds, guidance);
        value.clamp(bounds.0, bounds.1)
    }

    /// The value of an earlier round, or one that is related to earlier values.
    fn echoed(&self, rng: &mut Rng, id: SlotId, (low, high): (i64, i64)) -> Option<i64> {
        let history = &self.tracks[usize::from(id)].history;
        if let Some(back) = self.echo
            && rng.chance(0.85)
        {
            return history.get(history.len().checked_sub(back)?).copied();
        }
        if !is_number(self.shape.slot(id)) || self.integers.is_empty() || !rng.chance(self.relating)
        {
            return None;
        }
        let mut tries = (0..4).map(|_| self.related(rng, high));
        tries.find(|value| (low..=high).contains(value))
    }

    fn related(&self, rng: &mut Rng, high: i64) -> i64 {
        let earlier = |rng: &mut Rng| {
            let reach = rng.pick(&[1, 2, 4, usize::MAX]).min(self.integers.len());
            rng.pick(&self.integers[self.integers.len() - reach..])
        };
        let first = earlier(rng);
        let second = earlier(rng);
        let factor = rng.pick(&[2, 2, 3, 10]);
        let last_list =
            self.lists.last().map_or(&[][..], |(_, values)| &values[..values.len().min(100)]);
        let total = |values: &[i64]| values.iter().fold(0, |sum: i64, &it| sum.saturating_add(it));
        let value = match rng.range(0..14) {
            0 => first.saturating_add(second),
            1 => first.saturating_sub(second).saturating_abs(),
            2 => first.saturating_mul(second),
            3 => first.saturating_mul(factor),
            4 => first / factor,
            5 => first.checked_div(second).unwrap_or(0),
            6 => first.saturating_neg(),
            7 => high.saturating_sub(first),
            8 => total(last_list).saturating_mul(rng.pick(&[1, 1, factor])),
            9 => total(&last_list[..rng.range(0..=last_list.len())]),
            _ => first,
        };
        value.saturating_add(rng.pick(&[0, 0, 0, 0, 1, -1]))
    }
}

impl Chooser for VariedChooser<'_> {
    fn traits(&self) -> Traits {
        Traits { copies_letters: true, ..Traits::default() }
    }

    fn size(&mut self, rng: &mut Rng, question: Question) -> i64 {
        question.eased(self.value(rng, question))
    }

    fn value(&mut self, rng: &mut Rng, question: Question) -> i64 {
        self.stray(rng, question).unwrap_or_else(|| self.next(rng, question))
    }

    fn distinct(&mut self, rng: &mut Rng, mut question: Question) -> Vec<i64> {
        let (low, high) = question.bounds;
        if question.scattered {
            return rng.distinct(question.place.count as usize, low..=high);
        }
        let mut values = Vec::new();
        for index in 0..question.place.count {
            question.place.index = index;
            values.push(self.next(rng, question));
        }
        self.arrange_distinct(rng, question, values)
    }

    fn alternative(&mut self, rng: &mut Rng, question: Question) -> i64 {
        self.value(rng, question)
    }

    fn edges(&mut self, rng: &mut Rng, edges: &Edges, n: usize, m: usize) -> Pairs {
        edges::varied(rng, self.family, edges.kind, n, m)
    }

    fn spreads_single_letters(&mut self, rng: &mut Rng) -> bool {
        rng.chance(0.4)
    }

    fn begin_round(&mut self, rng: &mut Rng, count: SlotId, index: usize) {
        let is_case = |slot: &SlotId| self.shape.slot(*slot).counts_cases;
        if self.renews_each_case && self.shape.slot(count).high.slots().iter().any(is_case) {
            for track in &mut self.tracks[usize::from(count)..] {
                track.strategy.take_if(|it| it.arrangement == Arrangement::Free || rng.chance(0.5));
            }
        }
        self.echo = (index > 0 && rng.chance(self.echoing)).then(|| rng.range(1..=index));
    }

    fn begin_list(&mut self, rng: &mut Rng, list: &List) {
        self.echo = None;
        self.pick_template(rng, list);
    }

    fn end_list(&mut self, element: SlotId, cells: &[Cell]) {
        self.template = None;
        if self.lists.len() == REMEMBERED_LISTS {
            self.lists.remove(0);
        }
        self.lists.push((element, cells.iter().map(|cell| cell.value).collect()));
    }
}

pub fn is_number(slot: &Slot) -> bool {
    matches!(slot.kind, Kind::Integer | Kind::Real { .. })
}

/// A number from 1 to `most`, with each count of binary digits as likely as any other.
fn any_length(rng: &mut Rng, most: i64) -> i64 {
    let least = 1 << rng.range(0..=most.max(1).ilog2());
    rng.range(least..=most.clamp(least, least - 1 + least))
}

fn weighted<T: Clone>(rng: &mut Rng, choices: &[(u32, T)]) -> T {
    let mut left = rng.range(0..choices.iter().map(|(weight, _)| weight).sum());
    for (weight, choice) in choices {
        if left < *weight {
            return choice.clone();
        }
        left -= weight;
    }
    choices[0].1.clone()
}
