//! Where one slot's values come from.

use testkit::Rng;

use super::special::special_number;
use super::{Family, Guidance, any_length, weighted};
use crate::shape::syntax::{Kind, Shape};
use crate::shape::values::SlotId;

#[derive(Clone)]
pub enum Pool {
    /// Within a distance of a centre, which is first moved into the range.
    Near(i64, i64),
    Uniform,
    AnyLength,
    /// The chance of the greatest end, and how far from its end a value may be.
    Ends(f64, i64),
    Special,
    /// Multiples of a step, up to this many of them.
    Multiples(i64, i64),
    /// A value that stands here twice is twice as likely.
    Among(Vec<i64>),
    Mixed,
    /// Another pool's values, rounded to a multiple.
    Rounded(Box<Pool>, i64),
}

#[derive(Clone, Copy)]
enum Sort {
    Small,
    Middling,
    Uniform,
    AnyLength,
    Greatest,
    Least,
    Ends,
    NearTop,
    Special,
    Multiples,
    Few,
    Mixed,
}

/// How likely each sort of pool is: for related inputs, special ones, corners, the ladder, and any
/// input that is so large that few like it are run.
const WEIGHTS: [(Sort, [u32; 5]); 12] = [
    (Sort::Small, [34, 8, 8, 12, 6]),
    (Sort::Middling, [26, 8, 14, 14, 6]),
    (Sort::Uniform, [10, 2, 4, 24, 24]),
    (Sort::AnyLength, [6, 14, 2, 4, 0]),
    (Sort::Greatest, [0, 0, 20, 18, 40]),
    (Sort::Least, [0, 0, 8, 4, 8]),
    (Sort::Ends, [2, 0, 26, 12, 8]),
    (Sort::NearTop, [4, 0, 10, 6, 6]),
    (Sort::Special, [2, 56, 0, 0, 0]),
    (Sort::Multiples, [8, 4, 2, 2, 0]),
    (Sort::Few, [8, 4, 0, 6, 2]),
    (Sort::Mixed, [0, 8, 6, 0, 0]),
];
const LARGE_SIZE: i64 = 5000;

pub struct Setting<'a> {
    pub shape: &'a Shape,
    pub family: Family,
    pub guidance: &'a Guidance,
    /// The input's largest size.
    pub size: i64,
}

impl Setting<'_> {
    /// What is drawn from `theme` may be shared with other slots.
    pub fn choose(&self, theme: &mut Rng, rng: &mut Rng, id: SlotId, bounds: (i64, i64)) -> Pool {
        let column = match self.family {
            _ if self.size > LARGE_SIZE => 4,
            Family::Ladder => 3,
            Family::Corner => 2,
            Family::Special => 1,
            _ => 0,
        };
        let sort = weighted(theme, &WEIGHTS.map(|(sort, weights)| (weights[column], sort)));
        let slot = self.shape.slot(id);
        let is_at_an_end = matches!(sort, Sort::Greatest | Sort::Least | Sort::Ends);
        let is_index = !slot.high.slots().is_empty() || !slot.low.slots().is_empty();
        let bounds_indices = self.shape.slots.iter().any(|other| other.high.mentions(id));
        match &slot.kind {
            Kind::Letter { .. } | Kind::Choice if is_at_an_end && rng.chance(0.5) => {
                self.numbers(sort, theme, rng, bounds)
            }
            Kind::Letter { alphabet } => self.letters(theme, alphabet),
            Kind::Choice => some_of(rng, bounds.1),
            _ if is_index && rng.chance(if is_at_an_end { 0.3 } else { 0.7 }) => Pool::Uniform,
            _ if bounds_indices && rng.chance(0.4) => Pool::Near(0, self.size.max(5)),
            Kind::Real { .. } if self.family != Family::Corner && rng.chance(0.5) => Pool::Uniform,
            Kind::Real { decimals } if rng.chance(0.6) => {
                let step = 10i64.pow(rng.range(0..u32::from(*decimals))) * rng.pick(&[5, 10]);
                let mut pool = self.numbers(sort, theme, rng, bounds);
                if let Pool::Near(0, distance) = pool {
                    pool = Pool::Near(0, distance.saturating_mul(step));
                }
                Pool::Rounded(Box::new(pool), step)
            }
            _ => self.numbers(sort, theme, rng, bounds),
        }
    }

    fn numbers(&self, sort: Sort, theme: &mut Rng, rng: &mut Rng, (low, high): (i64, i64)) -> Pool {
        let size = self.size.max(2);
        let near_zero = |rng: &mut Rng, distance: i64| match rng.range(0..8) {
            0 => Pool::Near(-distance, distance),
            1 if low < 0 => Pool::Near(distance, distance),
            _ => Pool::Near(0, distance),
        };
        match sort {
            Sort::Small => {
                let distance = theme.pick(&[1, 2, 3, 4, 5, 7, 10]);
                // A total or a budget must be several times what it is about.
                let factor = rng.pick(&[1, 1, 1, 1, 2, size.min(30)]);
                near_zero(rng, distance * factor)
            }
            Sort::Middling => {
                let distance = theme.pick(&[
                    size,
                    2 * size,
                    15,
                    20,
                    30,
                    50,
                    100,
                    100,
                    300,
                    1000,
                    10_000,
                    1_000_000,
                ]);
                near_zero(rng, distance)
            }
            Sort::Uniform => Pool::Uniform,
            Sort::AnyLength => Pool::AnyLength,
            Sort::Greatest => Pool::Ends(theme.pick(&[1.0, 1.0, 1.0, 0.9]), 0),
            Sort::Least => Pool::Ends(theme.pick(&[0.0, 0.0, 0.1]), 0),
            Sort::Ends => Pool::Ends(theme.pick(&[0.5, 0.7]), theme.pick(&[0, 0, 1, 2])),
            Sort::NearTop => Pool::Near(high, theme.pick(&[1, 3, 10, 100, high / 10]).max(1)),
            Sort::Special => Pool::Special,
            Sort::Multiples => {
                let count = theme.pick(&[2, 4, 10, 30]);
                let most = high.max(low.saturating_abs()) / count;
                let any = any_length(theme, most);
                let round = 10i64.pow(any.ilog10());
                Pool::Multiples(theme.pick(&[any, round, most]).max(1), count)
            }
            Sort::Few => {
                let values = (0..theme.range(1..=4))
                    .map(|_| Pool::Mixed.draw(theme, (low, high), self.guidance));
                Pool::Among(values.collect())
            }
            Sort::Mixed => Pool::Mixed,
        }
    }

    fn letters(&self, theme: &mut Rng, alphabet: &[u8]) -> Pool {
        let last = alphabet.len() as i64 - 1;
        let mut named: Vec<i64> = Vec::new();
        for letter in self.guidance.words.iter().flatten() {
            named.extend(alphabet.iter().position(|it| it == letter).map(|it| it as i64));
        }
        match theme.range(0..10) {
            0..=2 => Pool::Uniform,
            3 | 4 => Pool::Near(0, theme.range(1..=2)),
            5 if !named.is_empty() => Pool::Among(named),
            // The ends of each range of the alphabet, such as a, z, A and Z.
            5 | 6 if last > 3 => {
                let is_inner = |&place: &i64| {
                    let around = alphabet.get((place as usize).wrapping_sub(1)..place as usize + 2);
                    around.is_some_and(|it| it[0] + 1 == it[1] && it[1] + 1 == it[2])
                };
                Pool::Among((0..=last).filter(|place| !is_inner(place)).collect())
            }
            _ => some_of(theme, last),
        }
    }
}

/// A few of the values from 0 to `last`, of which one may be far likelier than the others.
fn some_of(rng: &mut Rng, last: i64) -> Pool {
    let count = if last < 5 { last + 1 } else { rng.range(2..=5) };
    let mut values = rng.distinct(count as usize, 0..=last);
    let favourite = rng.pick(&values);
    values.resize(values.len() + rng.pick(&[0, 1, 3, 8, 20]), favourite);
    Pool::Among(values)
}

impl Pool {
    /// The value may be outside the bounds.
    pub fn draw(&self, rng: &mut Rng, (low, high): (i64, i64), guidance: &Guidance) -> i64 {
        let signed = |rng: &mut Rng, value: i64| {
            if high <= 0 || (low < 0 && rng.chance(0.5)) { -value } else { value }
        };
        let within = |rng: &mut Rng, value: i64| {
            if (low..=high).contains(&value) { value } else { rng.range(low..=high) }
        };
        match self {
            Pool::Near(centre, distance) => {
                let centre = (*centre).clamp(low, high);
                rng.range(
                    centre.saturating_sub(*distance).max(low)
                        ..=centre.saturating_add(*distance).min(high),
                )
            }
            Pool::Uniform => rng.range(low..=high),
            Pool::AnyLength => {
                let value = any_length(rng, high.max(low.saturating_abs()));
                let value = signed(rng, value);
                within(rng, value)
            }
            Pool::Ends(chance, slack) if rng.chance(*chance) => {
                high.saturating_sub(rng.range(0..=*slack))
            }
            Pool::Ends(chance, _) if *chance > 0.0 && low < 0 && rng.chance(0.2) => 0,
            Pool::Ends(_, slack) => low.saturating_add(rng.range(0..=*slack)),
            Pool::Special => {
                let value = special_number(rng, high.max(low.saturating_abs()), &guidance.numbers);
                let value = signed(rng, value);
                within(rng, value)
            }
            Pool::Multiples(step, count) => {
                let value = step.saturating_mul(rng.range(i64::from(low > 0)..=*count));
                signed(rng, value)
            }
            Pool::Among(values) => rng.pick(values),
            Pool::Mixed => {
                let pools = [
                    Pool::Near(0, 5),
                    Pool::Uniform,
                    Pool::AnyLength,
                    Pool::Ends(0.6, 0),
                    Pool::Special,
                ];
                rng.pick(&pools).draw(rng, (low, high), guidance)
            }
            Pool::Rounded(pool, step) => pool.draw(rng, (low, high), guidance) / step * step,
        }
    }
}
