//! The fixed order in which a search tries its inputs.

use super::tuning::EARLY_RUNGS;
use crate::inputs::name::InputName;
use crate::shape::Family;

/// Each seed gives one input of each family.
#[derive(Clone)]
pub struct Order {
    pub families: Vec<Family>,
    pub first_seed: u64,
    pub seeds: u64,
    /// How many seeds' own inputs come before any other. They are tiny, and find most bugs.
    pub lead: u64,
    /// The ladder begins with one input of each size, since there is time for few.
    pub climbs_early: bool,
}

impl Order {
    pub fn of_seeds(first_seed: u64, seeds: u64) -> Order {
        let seeds = seeds.min((u64::MAX - first_seed).saturating_add(1));
        Order { families: vec![Family::Seed], first_seed, seeds, lead: 0, climbs_early: false }
    }

    pub fn end(&self) -> u64 {
        self.seeds.saturating_mul(self.families.len() as u64).saturating_add(self.lead())
    }

    /// Some places before the end are empty.
    pub fn name_at(&self, index: u64) -> Option<InputName> {
        let count = self.families.len() as u64;
        let (family, offset) = match index.checked_sub(self.lead()) {
            None => (Family::Seed, index),
            Some(place) => match self.families[(place % count) as usize] {
                Family::Seed => (Family::Seed, place / count + self.lead()),
                Family::Ladder if self.climbs_early && self.seeds >= EARLY_RUNGS.len() as u64 => {
                    let early = EARLY_RUNGS.get((place / count) as usize);
                    (Family::Ladder, early.map_or(place / count, |seed| seed - 1))
                }
                family => (family, place / count),
            },
        };
        (offset < self.seeds).then(|| InputName { family, seed: self.first_seed + offset })
    }

    /// Ends the lead at `index`, so that slow programs meet every family and every size early.
    pub fn hurry_from(&mut self, index: u64) {
        if index <= self.lead() && self.families.len() > 1 {
            self.lead = index;
            self.climbs_early = true;
        }
    }

    fn lead(&self) -> u64 {
        if self.families.contains(&Family::Seed) { self.lead.min(self.seeds) } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_input_comes_once_and_the_first_seeds_own_comes_first() {
        for (seeds, lead) in [(1, 48), (9, 0), (100, 48)] {
            let order = Order { families: Family::ALL.into(), lead, ..Order::of_seeds(70, seeds) };
            let names: Vec<InputName> =
                (0..order.end()).filter_map(|it| order.name_at(it)).collect();
            assert_eq!(names[0], InputName { family: Family::Seed, seed: 70 });
            for family in Family::ALL {
                let own = names.iter().filter(|name| name.family == family);
                assert!(own.map(|name| name.seed).eq(70..70 + seeds));
            }
        }
    }
}
