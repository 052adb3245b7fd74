//! Shrinking a failure by editing the generator's draws, so that every input tried is one that
//! the generator could have made. Fewer draws are simpler, and then lower ones.

use super::driver::{Driver, Probe, settle};
use super::replay::Replay;
use crate::base::error::Result;

/// Passes that try every position, or every pair, wait until the draws are this few.
const FEW: usize = 200;

/// Offers simpler and simpler draws to the generator, until none fails or the driver stops.
pub fn shrink(draws: Vec<u64>, generator: &mut dyn Replay, driver: &mut Driver) -> Result<()> {
    let passes = [
        Shrinker::drop_counted_items,
        Shrinker::lower_blocks,
        Shrinker::lower_equal_draws,
        Shrinker::lower_each,
        Shrinker::drop_runs,
        Shrinker::shift_between_pairs,
    ];
    settle(&mut Shrinker { best: draws, generator, driver }, &passes, Shrinker::drop_uneven_item)
}

fn is_simpler(draws: &[u64], than: &[u64]) -> bool {
    (draws.len(), draws) < (than.len(), than)
}

struct Shrinker<'a, 'b> {
    best: Vec<u64>,
    generator: &'a mut dyn Replay,
    driver: &'a mut Driver<'b>,
}

impl<'b> AsRef<Driver<'b>> for Shrinker<'_, 'b> {
    fn as_ref(&self) -> &Driver<'b> {
        self.driver
    }
}

/// `size`, then half of it and so on, down to 1.
fn halvings(size: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(size), |size| Some(size / 2)).take_while(|&size| size > 0)
}

impl Shrinker<'_, '_> {
    /// Tries an edit of the best draws. Returns whether they improved.
    fn attempt(&mut self, edit: impl FnOnce(&mut Vec<u64>)) -> Result<bool> {
        // Many edits come to nothing and are never replayed, but each takes time on a long list.
        self.driver.cancel.check()?;
        let mut draws = self.best.clone();
        edit(&mut draws);
        if !is_simpler(&draws, &self.best) || !self.driver.is_new(&draws) {
            return Ok(false);
        }
        Ok(self.offer(&draws)?.0)
    }

    /// Returns whether the best improved, and how many draws the generator took.
    fn offer(&mut self, draws: &[u64]) -> Result<(bool, usize)> {
        let (taken, input) = self.generator.replay(draws)?;
        let length = taken.len();
        let input = match input {
            Some(input) if is_simpler(&taken, &self.best) => input,
            _ => return Ok((false, length)),
        };
        let fails = self.driver.probe(input)? == Probe::Fails;
        if fails {
            self.best = taken;
        }
        Ok((fails, length))
    }

    /// Lowers the draw at `count` by `items`, and deletes `width` draws from `start`.
    fn drop_items(&mut self, count: usize, items: u64, start: usize, width: usize) -> Result<bool> {
        if start + width > self.best.len() || self.best[count] < items {
            return Ok(false);
        }
        self.attempt(|draws| {
            draws[count] -= items;
            draws.drain(start..start + width);
        })
    }

    /// Sets the draws at `places` to the lowest value that a bisection finds still failing.
    fn lower(&mut self, places: &[usize]) -> Result<()> {
        let mut low = 0;
        let length = self.best.len();
        while self.best.len() == length && low < self.best[places[0]] {
            let value = if low < 2 { low } else { low + (self.best[places[0]] - low) / 2 };
            if !self.attempt(|draws| places.iter().for_each(|&place| draws[place] = value))? {
                low = value + 1;
            }
        }
        Ok(())
    }

    /// A draw is a count if lowering it by one shortens the input. That shows how wide an item
    /// is, and then items can go from anywhere, not only from the end.
    fn drop_counted_items(&mut self) -> Result<()> {
        let mut count = 0;
        while count < self.best.len().min(if self.best.len() > FEW { 8 } else { FEW }) {
            if self.best[count] > 0 {
                let mut probe = self.best.clone();
                probe[count] -= 1;
                let width = probe.len().saturating_sub(self.offer(&probe)?.1);
                if width > 0 {
                    self.lower(&[count])?;
                    self.drop_items_of(count, width)?;
                }
            }
            count += 1;
        }
        Ok(())
    }

    fn drop_items_of(&mut self, count: usize, width: usize) -> Result<()> {
        let most = self.best.get(count).map_or(0, |&draw| draw.min(self.best.len() as u64));
        for items in halvings(most as usize) {
            let mut start = count + 1;
            while start < self.best.len() {
                if !self.drop_items(count, items as u64, start, items * width)? {
                    start += if items == 1 && self.best.len() <= FEW { 1 } else { items * width };
                }
            }
        }
        // A grid's column is an item whose draws lie one row apart.
        let mut start = count + 1;
        while width > 1 && start < self.best.len() && self.best[count] > 0 {
            let row = self.best[count].min(FEW as u64) as usize + 1;
            if start > count + row + 2 {
                break;
            }
            let column = (start..self.best.len()).step_by(row).take(width).rev();
            let dropped = self.attempt(|draws| {
                draws[count] -= 1;
                for place in column {
                    draws.remove(place);
                }
            })?;
            if !dropped {
                start += 1;
            }
        }
        Ok(())
    }

    /// Items of varying width, such as whole cases: tries every run after every draw.
    fn drop_uneven_item(&mut self) -> Result<()> {
        let length = if self.best.len() <= FEW { self.best.len() } else { 0 };
        for count in 0..length {
            let farthest = if count == 0 { length } else { length.min(count + 4) };
            for start in count + 1..farthest {
                for width in 1..=length - start {
                    if self.drop_items(count, 1, start, width)? {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    fn lower_blocks(&mut self) -> Result<()> {
        for size in halvings(self.best.len() / 2).filter(|&size| size > 1) {
            for start in (1..self.best.len()).step_by(size) {
                self.attempt(|draws| {
                    let end = draws.len().min(start + size);
                    draws[start.min(end)..end].fill(0);
                })?;
            }
        }
        Ok(())
    }

    /// For bugs that need equal values, which no change to one draw keeps.
    fn lower_equal_draws(&mut self) -> Result<()> {
        let mut values = self.best.clone();
        values.sort_unstable();
        for equal in values.chunk_by(u64::eq).filter(|equal| equal.len() > 1 && equal[0] > 0) {
            let places: Vec<usize> =
                (0..self.best.len()).filter(|&i| self.best[i] == equal[0]).collect();
            // The first may be a count that only happens to match.
            for skipped in 0..2 {
                let still_there = places.last().is_some_and(|&last| last < self.best.len());
                if still_there && places.len() > skipped + 1 {
                    self.lower(&places[skipped..])?;
                }
            }
        }
        Ok(())
    }

    fn lower_each(&mut self) -> Result<()> {
        for place in 0..self.best.len() {
            if place < self.best.len() {
                self.lower(&[place])?;
                // Draws of a signed range alternate in sign, which misleads a bisection.
                for step in halvings(self.best.get(place).map_or(0, |&draw| draw as usize / 2)) {
                    let step = 2 * step as u64;
                    self.attempt(|draws| {
                        if let Some(draw) = draws.get_mut(place) {
                            *draw = draw.saturating_sub(step);
                        }
                    })?;
                }
            }
        }
        Ok(())
    }

    /// For lists that end by chance rather than by a count.
    fn drop_runs(&mut self) -> Result<()> {
        let few = self.best.len() <= FEW;
        for width in halvings(self.best.len() / 2).chain([3, 2]) {
            let mut start = 0;
            while start + width <= self.best.len() {
                if !self.attempt(|draws| _ = draws.drain(start..start + width))? {
                    start += if few && width <= 3 { 1 } else { width };
                }
            }
        }
        Ok(())
    }

    /// For bugs that need an order, a sum or a difference of two nearby values.
    fn shift_between_pairs(&mut self) -> Result<()> {
        let length = if self.best.len() <= FEW { self.best.len() } else { 0 };
        for (first, second) in (0..length).flat_map(|i| (i + 1..i + 5).map(move |j| (i, j))) {
            let Some(&[a, .., b]) = self.best.get(first..=second) else { continue };
            for pair in [(b, a), (0, a.saturating_add(b)), (a - a.min(b), b - a.min(b))] {
                if self.attempt(|draws| (draws[first], draws[second]) = pair)? {
                    break;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::cancel::Cancel;
    use crate::base::scratch::Spool;
    use crate::stress::fake;
    use crate::stress::shrink::driver::Goal;
    use testkit::Rng;

    /// Its input is the draws that it took. The number is how often it may still be run.
    struct Generator<F>(F, Spool, usize);

    impl<F: Fn(&mut Rng)> Replay for Generator<F> {
        fn replay(&mut self, offered: &[u64]) -> Result<(Vec<u64>, Option<&Spool>)> {
            let mut rng = Rng::replay(offered);
            self.0(&mut rng);
            self.1.set(&Vec::from_iter(rng.draws().iter().flat_map(|draw| draw.to_le_bytes())))?;
            self.2 = self.2.checked_sub(1).expect("too slow");
            Ok((rng.draws().into(), Some(&self.1)))
        }
    }

    fn shrunk_from<T>(
        draws: &[u64],
        generate: impl Fn(&mut Rng) -> T,
        fails: impl Fn(&T) -> bool,
        most_runs: usize,
    ) -> T {
        let decode = |input: &[u8]| {
            Vec::from_iter(input.as_chunks().0.iter().map(|it| u64::from_le_bytes(*it)))
        };
        let tester =
            |input: &[u8]| fake::wrong_if(fails(&generate(&mut Rng::replay(&decode(input)))));
        let original = fake::wrong_answer("");
        let mut driver = Driver::new(Box::new(tester), Goal::Like(&original), &Cancel::default());
        let mut generator =
            Generator(|rng: &mut Rng| _ = generate(rng), Spool::new().unwrap(), most_runs);
        shrink(draws.into(), &mut generator, &mut driver).unwrap();
        let best = driver.best.map_or(draws.into(), |it| decode(&it.input));
        let value = generate(&mut Rng::replay(&best));
        assert!(fails(&value) && !is_simpler(draws, &best));
        value
    }

    /// Shrinks the first 25 failing seeds, and returns what each came to.
    fn shrunk<T>(generate: impl Fn(&mut Rng) -> T, fails: impl Fn(&T) -> bool) -> Vec<T> {
        let failing = (0..).filter_map(|seed| {
            let mut rng = Rng::from_seed(seed);
            fails(&generate(&mut rng)).then(|| rng.draws().to_vec())
        });
        failing.take(25).map(|draws| shrunk_from(&draws, &generate, &fails, 5000)).collect()
    }

    #[test]
    fn each_pass_has_a_case_that_needs_it() {
        let some =
            |rng: &mut Rng, count: u64| Vec::from_iter((0..count).map(|_| rng.range(0..=1000)));
        let rising = Vec::from_iter(1..=400);
        let zeroed = shrunk_from(&rising, |rng| some(rng, 400), |a| a[0] == 1, 150);
        assert_eq!(zeroed.iter().sum::<i32>(), 1);
        let ends = shrunk_from(&[900; 7], |rng| some(rng, 7), |a| a[0] == a[6] && a[0] > 4, 5000);
        assert_eq!(ends, [5, 0, 0, 0, 0, 0, 5]);
        let sum = shrunk_from(&[600, 400], |rng| some(rng, 2), |a| a[0] + a[1] == 1000, 5000);
        assert_eq!(sum, [0, 1000]);
        let by_chance = |rng: &mut Rng| {
            Vec::from_iter(std::iter::from_fn(|| {
                rng.pick(&[false, true]).then(|| rng.range(0..1000))
            }))
        };
        assert_eq!(shrunk_from(&[1, 5, 1, 777, 0], by_chance, |a| a.contains(&777), 5000), [777]);
        let case = |rng: &mut Rng| Vec::from_iter((0..rng.range(0..9)).map(|_| rng.range(0..9)));
        let cases = |rng: &mut Rng| Vec::from_iter((0..rng.range(0..9)).map(|_| case(rng)));
        let is_bad = |all: &Vec<Vec<i32>>| *all == [vec![1, 2, 3, 4], vec![7]] || *all == [[7]];
        assert_eq!(shrunk_from(&[2, 4, 1, 2, 3, 4, 1, 7], cases, is_bad, 5000), [[7]]);
    }

    fn list(rng: &mut Rng, most: usize, bound: i64) -> Vec<i64> {
        (0..rng.range(1..=most)).map(|_| rng.range(-bound..=bound)).collect()
    }

    fn has_duplicates(values: &[i64]) -> bool {
        (0..values.len()).any(|i| values[..i].contains(&values[i]))
    }

    #[test]
    fn it_stops_when_cancelled_though_no_edit_is_worth_a_replay() {
        let cancel = Cancel::default();
        cancel.request();
        let mut driver =
            Driver::new(Box::new(|_: &[u8]| fake::wrong_if(false)), Goal::AnyFailure, &cancel);
        let mut generator = Generator(|_: &mut Rng| {}, Spool::new().unwrap(), 5000);
        assert!(shrink(vec![0; 9], &mut generator, &mut driver).is_err());
    }

    #[test]
    fn lists() {
        for values in shrunk(|rng| list(rng, 60, 1000), |values| has_duplicates(values)) {
            assert_eq!(values, [0, 0]);
        }
        for values in
            shrunk(|rng| list(rng, 2000, 1 << 40), |values| values.iter().any(|&v| v <= -77))
        {
            assert_eq!(values, [-77]);
        }
        for values in shrunk(|rng| list(rng, 30, 100), |values| !values.is_sorted()) {
            assert!(values == [0, -1] || values == [1, 0], "{values:?}");
        }
    }

    #[test]
    fn graphs() {
        let graph = |rng: &mut Rng| {
            let n = rng.range(1..=40);
            let edges = (0..rng.range(0..=60)).map(|_| (rng.range(1..=n), rng.range(1..=n)));
            (n, edges.collect::<Vec<_>>())
        };
        for found in shrunk(graph, |(_, edges)| edges.iter().any(|(u, v)| u == v)) {
            assert_eq!(found, (1, vec![(1, 1)]));
        }
    }

    #[test]
    fn grids() {
        let grid = |rng: &mut Rng| {
            let rows = rng.range(1..=12);
            let columns = rng.range(1..=12);
            (0..rows).map(|_| rng.string("....#", columns)).collect::<Vec<_>>()
        };
        let stacked = |rows: &Vec<String>| {
            rows.windows(2).any(|two| two[0].chars().zip(two[1].chars()).any(|p| p == ('#', '#')))
        };
        for rows in shrunk(grid, stacked) {
            assert_eq!(rows, ["#", "#"]);
        }
    }

    #[test]
    fn strings() {
        let word = |rng: &mut Rng| {
            let length = rng.range(0..=80);
            rng.string("abcd", length)
        };
        for found in shrunk(word, |word| word.contains("dbc")) {
            assert_eq!(found, "dbc");
        }
    }

    #[test]
    fn several_cases() {
        let cases =
            |rng: &mut Rng| (0..rng.range(1..=8)).map(|_| list(rng, 12, 200)).collect::<Vec<_>>();
        for found in shrunk(cases, |cases| cases.iter().any(|values| has_duplicates(values))) {
            assert_eq!(found, [[0, 0]]);
        }
    }

    #[test]
    fn a_bug_in_a_sum_ends_with_no_item_to_spare() {
        for modulus in 2..20 {
            let fails = |values: &Vec<i64>| values.iter().sum::<i64>().rem_euclid(modulus) == 1;
            for values in shrunk(|rng| list(rng, 9, 50), fails) {
                for spare in 0..values.len() {
                    let mut shorter = values.clone();
                    shorter.remove(spare);
                    assert!(!fails(&shorter), "modulo {modulus}: {values:?}");
                }
            }
        }
    }
}
