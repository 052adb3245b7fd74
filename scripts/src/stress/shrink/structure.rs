//! Shrinking an input by its structure. Every input that is tried fits the shape.

use super::driver::{Driver, Pass, Probe, settle};
use crate::base::error::Result;
use crate::inputs::input_source::InputSource;
use crate::inputs::maker::Maker;
use crate::shape::{Cell, Cut, Family, Fate, Guidance, Kind, Shape, Slot, SlotId, Tape};

/// Passes that try every value or every pair wait until the tape is this short.
const FEW: usize = 150;
/// A smaller failure may be nothing like the one in hand, so fresh inputs are tried too.
const FRESH_SEEDS: u64 = if cfg!(test) { 30 } else { 1500 };
/// On a long tape, a pass gives way to the others after this many edits in a row have not helped.
const PATIENCE: usize = 24;
/// Before any edit, when all of the time is still needed, and after the edits.
const FIRST_FRESH: Allowance = Allowance { runs: if cfg!(test) { 0 } else { 60 }, cells: 100_000 };
const LATER_FRESH: Allowance = Allowance { runs: 300, cells: 2_000_000 };

/// What may be spent on fresh inputs. One that is too long or not legal costs only its making.
struct Allowance {
    runs: usize,
    cells: usize,
}

/// Tries smaller and smaller inputs, until none fails or the driver stops.
pub fn shrink(source: &InputSource, input: &[u8], driver: &mut Driver) -> Result<()> {
    let Some(shape) = source.shape.as_deref() else { return Ok(()) };
    let Ok(best) = shape.read(input) else { return Ok(()) };
    let maker = Maker::new(source, &driver.cancel)?;
    let mut shrinker = Shrinker { shape, best, maker, driver, too_slow_from: usize::MAX };
    shrinker.try_fresh_inputs(FEW, FIRST_FRESH)?;
    shrinker.settle()?;
    while shrinker.try_fresh_inputs(0, LATER_FRESH)? {
        shrinker.settle()?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Level {
    Greatest,
    Least,
    First,
}

struct Shrinker<'a, 'b> {
    shape: &'a Shape,
    best: Tape,
    /// It has the validator.
    maker: Maker,
    driver: &'a mut Driver<'b>,
    /// The brute is not asked about tapes of this length, or longer.
    too_slow_from: usize,
}

impl<'b> AsRef<Driver<'b>> for Shrinker<'_, 'b> {
    fn as_ref(&self) -> &Driver<'b> {
        self.driver
    }
}

/// Fewer values are smaller, then those nearer zero, and then positive ones.
fn weight(tape: &[Cell]) -> (usize, u128) {
    let each = |it: &Cell| 2 * u128::from(it.value.unsigned_abs()) + u128::from(it.value < 0);
    (tape.len(), tape.iter().map(each).sum())
}

/// The largest power of two up to `size`, then half of that and so on.
fn halvings(size: i64) -> impl Iterator<Item = i64> {
    (0..=size.max(1).ilog2()).rev().map(|power| 1 << power)
}

impl Shrinker<'_, '_> {
    fn settle(&mut self) -> Result<()> {
        let passes: [Pass<Self>; 8] = [
            |it| it.for_each_size(Shrinker::keep_a_part),
            |it| it.for_each_size(Shrinker::cut_the_end),
            |it| it.for_each_size(Shrinker::level_and_cut),
            Shrinker::lower_by_slot,
            |it| it.for_each_size(Shrinker::cut_anywhere),
            Shrinker::lower_blocks,
            |it| it.for_each_size(Shrinker::merge_pairs),
            Shrinker::lower_each,
        ];
        settle(self, &passes, Shrinker::lower_pairs)
    }

    /// While the best is longer than `long`. Returns whether one of them has taken its place.
    fn try_fresh_inputs(&mut self, long: usize, allowance: Allowance) -> Result<bool> {
        let most_runs = self.driver.runs + allowance.runs;
        let mut cells = 0;
        for seed in 1..=FRESH_SEEDS {
            for family in [Family::Seed, Family::Related, Family::Corner, Family::Ladder] {
                let is_spent = self.driver.runs >= most_runs || cells >= allowance.cells;
                if is_spent || self.best.len() <= long {
                    return Ok(false);
                }
                // A failure that is short already is as likely among the seeds' own inputs.
                let is_worth_it = match family {
                    Family::Seed => true,
                    Family::Ladder => seed % 4 != 0 && self.best.len() > FEW,
                    _ => self.best.len() > FEW / 10,
                };
                if !is_worth_it {
                    continue;
                }
                let fresh =
                    self.shape.varied(family, seed, 0, &Guidance::default()).map(|it| it.tape);
                cells += fresh.as_ref().map_or(0, Vec::len);
                if self.attempt(fresh.filter(|fresh| fresh.len() < self.best.len()))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Returns whether the best has improved.
    fn attempt(&mut self, tape: Option<Tape>) -> Result<bool> {
        self.driver.cancel.check()?;
        let is_smaller = |tape: &Tape| weight(tape) < weight(&self.best);
        let Some(tape) = tape.filter(|it| it.len() < self.too_slow_from && is_smaller(it)) else {
            return Ok(false);
        };
        let text = self.shape.print(&tape);
        if !self.driver.is_new(&text) {
            return Ok(false);
        }
        let Some(tape) = self.shape.read(&text).ok().filter(is_smaller) else { return Ok(false) };
        let input = match self.maker.offer(&text) {
            Ok(Some(input)) => input,
            rejected => {
                self.driver.trouble = self.driver.trouble.take().or(rejected.err());
                return Ok(false);
            }
        };
        let probe = self.driver.probe(input)?;
        match probe {
            Probe::Fails => self.best = tape,
            // On a short tape it is the values that are too much, not their number.
            Probe::TooSlow if tape.len() > FEW => self.too_slow_from = tape.len() / 2,
            Probe::TooSlow | Probe::Passes => {}
        }
        Ok(probe == Probe::Fails)
    }

    /// A cut changes nothing before its size but the count of edges, so places stay good.
    fn for_each_size(&mut self, pass: fn(&mut Self, usize) -> Result<()>) -> Result<()> {
        let mut cell = 0;
        while cell < self.best.len() {
            if self.shape.slot(self.best[cell].slot).is_size && self.best[cell].value > 0 {
                pass(self, cell)?;
            }
            cell += 1;
        }
        Ok(())
    }

    fn size_at(&self, cell: usize) -> i64 {
        self.best.get(cell).filter(|it| self.shape.slot(it.slot).is_size).map_or(0, |it| it.value)
    }

    fn counts_vertices(&self, cell: usize) -> bool {
        let is_end =
            |slot: &Slot| slot.kind == Kind::Vertex && slot.high.mentions(self.best[cell].slot);
        self.shape.slots.iter().any(is_end)
    }

    fn fates(&self, cell: usize) -> [Fate; 2] {
        let other =
            if self.counts_vertices(cell) { Fate::Contracted } else { Fate::DeletedInPlace };
        [Fate::Deleted, other]
    }

    fn cut(&mut self, cell: usize, start: i64, width: i64) -> Result<bool> {
        if width > self.size_at(cell) {
            return Ok(false);
        }
        for fate in self.fates(cell) {
            if self.attempt(self.shape.refit(&self.best, Some(Cut { cell, start, width, fate })))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Keeps only `width` of the things, after the first `start`.
    fn keep(&mut self, cell: usize, start: i64, width: i64) -> Result<bool> {
        let after = self.size_at(cell) - start - width;
        for fate in self.fates(cell) {
            let cut = |tape: &[Cell], start: i64, width: i64| {
                self.shape.refit(tape, (width > 0).then_some(Cut { cell, start, width, fate }))
            };
            let part = cut(&self.best, start + width, after).and_then(|tape| cut(&tape, 0, start));
            if self.attempt(part)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Small parts come first, since the brute may be too slow for the whole. If it turns out to
    /// be, the whole is gone through in parts of a size that it manages.
    fn keep_a_part(&mut self, cell: usize) -> Result<()> {
        let size = self.size_at(cell);
        let known_slow = self.too_slow_from;
        let mut width = 1;
        while width <= size / 2 && self.best.len() > FEW {
            if self.keep(cell, 0, width)? || self.keep(cell, size - width, width)? {
                return Ok(());
            }
            if self.too_slow_from != known_slow {
                let width = (width / 4).max(1);
                for start in (0..=size - width).step_by(width as usize) {
                    if self.keep(cell, start, width)? {
                        break;
                    }
                }
                return Ok(());
            }
            width = width.saturating_mul(4);
        }
        Ok(())
    }

    fn cut_the_end(&mut self, cell: usize) -> Result<()> {
        for width in halvings(self.size_at(cell)) {
            self.cut(cell, self.size_at(cell) - width, width)?;
        }
        Ok(())
    }

    /// A failure that needs some size often needs least with every value alike, or at its greatest.
    fn level_and_cut(&mut self, cell: usize) -> Result<()> {
        for level in [Level::Greatest, Level::Least, Level::First] {
            let mut firsts: Vec<Option<i64>> = vec![None; self.shape.slots.len()];
            let mut levelled = self.best.clone();
            for cell in levelled
                .iter_mut()
                .filter(|it| self.is_free(it) && self.shape.slot(it.slot).kind != Kind::Vertex)
            {
                cell.value = match level {
                    Level::Greatest => i64::MAX,
                    Level::Least => i64::MIN,
                    Level::First => *firsts[usize::from(cell.slot)].get_or_insert(cell.value),
                };
            }
            let cut =
                Cut { cell, start: self.size_at(cell) - 1, width: 1, fate: self.fates(cell)[1] };
            if self.size_at(cell) > 1 && self.attempt(self.shape.refit(&levelled, Some(cut)))? {
                self.cut_the_end(cell)?;
            }
        }
        Ok(())
    }

    fn cut_anywhere(&mut self, cell: usize) -> Result<()> {
        for width in halvings(self.size_at(cell)) {
            let mut start = 0;
            let mut misses = 0;
            // A size that counts nothing on the tape has nothing to choose among.
            while start < self.size_at(cell) && start / width < self.best.len() as i64 {
                if self.cut(cell, start, width.min(self.size_at(cell) - start))? {
                    misses = 0;
                } else if misses == PATIENCE && self.best.len() > FEW {
                    return Ok(());
                } else {
                    misses += 1;
                    start += width;
                }
            }
        }
        Ok(())
    }

    /// Contracts each edge, either way.
    fn merge_pairs(&mut self, cell: usize) -> Result<()> {
        let mut at = cell;
        while at + 1 < self.best.len() && self.best.len() <= FEW && self.counts_vertices(cell) {
            let is_end = |cell: &&Cell| self.shape.slot(cell.slot).kind == Kind::Vertex;
            let from_one =
                |end: &Cell| end.value + i64::from(self.shape.slot(end.slot).counts_from_zero());
            let ends: Vec<i64> =
                self.best[at..].iter().take_while(is_end).take(2).map(from_one).collect();
            if let [from, to] = ends[..] {
                for (gone, home) in [(to, from), (from, to)] {
                    let cut = Cut { cell, start: gone - 1, width: 1, fate: Fate::MergedInto(home) };
                    if gone != home && self.attempt(self.shape.refit(&self.best, Some(cut)))? {
                        break;
                    }
                }
            }
            at += 1;
        }
        Ok(())
    }

    fn is_free(&self, cell: &Cell) -> bool {
        let slot = self.shape.slot(cell.slot);
        !slot.is_size && slot.kind != Kind::Choice
    }

    /// `new_value` is given each free value and its place. The result is held within its bounds.
    fn change(&mut self, new_value: impl Fn(usize, &Cell) -> Option<i64>) -> Result<bool> {
        let mut tape = self.best.clone();
        for (place, cell) in tape.iter_mut().enumerate().filter(|(_, cell)| self.is_free(cell)) {
            if let Some(value) = new_value(place, cell) {
                *cell = Cell { value, decimals: 0, ..*cell };
            }
        }
        self.attempt(self.shape.refit(&tape, None))
    }

    /// All of a slot's values at once: to their least, or to their ranks, which keeps their order.
    fn lower_by_slot(&mut self) -> Result<()> {
        for slot in 0..self.shape.slots.len() as SlotId {
            let cells = self.best.iter().filter(|it| it.slot == slot && self.is_free(it));
            let mut values: Vec<i64> = cells.map(|it| it.value).collect();
            if values.is_empty() || self.change(|_, cell| (cell.slot == slot).then_some(0))? {
                continue;
            }
            values.sort_unstable();
            values.dedup();
            let negatives = values.partition_point(|&value| value < 0) as i64;
            for first in [0, 1, -negatives] {
                let rank = |cell: &Cell| {
                    values.binary_search(&{ cell.value }).ok().map(|rank| first + rank as i64)
                };
                if self.change(|_, cell| if cell.slot == slot { rank(cell) } else { None })? {
                    break;
                }
            }
        }
        Ok(())
    }

    fn lower_blocks(&mut self) -> Result<()> {
        for width in halvings(self.best.len() as i64).map(|width| width as usize) {
            let runs = self.driver.runs;
            let before = weight(&self.best);
            for start in (0..self.best.len()).step_by(width) {
                self.change(|place, _| (start..start + width).contains(&place).then_some(0))?;
                if self.best.len() > FEW
                    && self.driver.runs > runs + PATIENCE
                    && weight(&self.best) == before
                {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Each value with all that equal it, and then alone. On a long tape, only the first few.
    fn lower_each(&mut self) -> Result<()> {
        let is_short = self.best.len() <= FEW;
        for with_equals in [true, false] {
            let length = if is_short { self.best.len() } else { usize::from(with_equals) * 4 };
            for place in 0..length {
                let Some(&start) = self.best.get(place).filter(|it| self.is_free(it)) else {
                    continue;
                };
                let set = |shrinker: &mut Self, value: i64| {
                    let now = shrinker.best.get(place).map(|cell| cell.value);
                    shrinker.change(|other, cell| {
                        (other == place || with_equals && Some(cell.value) == now).then_some(value)
                    })
                };
                for value in [0, 1, -1, 2, start.value.saturating_abs()] {
                    set(self, value)?;
                }
                for step in halvings(start.value.saturating_abs()) {
                    let now = self.best.get(place).map_or(0, |cell| cell.value);
                    if step < now.saturating_abs() {
                        set(self, now - step * now.signum())?;
                    }
                }
            }
        }
        Ok(())
    }

    /// For bugs that need a sum or a difference: two values move together.
    fn lower_pairs(&mut self) -> Result<()> {
        let length = if self.best.len() <= FEW / 4 { self.best.len() } else { 0 };
        let free: Vec<usize> =
            (0..length).filter(|&place| self.is_free(&self.best[place])).collect();
        for (&first, &second) in
            free.iter().flat_map(|first| free.iter().map(move |second| (first, second)))
        {
            let a = self.best[first].value;
            let b = self.best[second].value;
            if first >= second {
                continue;
            }
            let common = a.saturating_abs().min(b.saturating_abs());
            for step in [common, common - 1, common / 2, 1] {
                let lowered = |place: usize, cell: &Cell| {
                    (place == first || place == second)
                        .then(|| cell.value - step.max(0) * cell.value.signum())
                };
                if self.change(lowered)? {
                    return Ok(());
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
    use crate::shape::tests::{assert_fits, random_shape};
    use crate::stress::Subject;
    use crate::stress::fake::{self, Behaviour, Fake, no_answer, wrong_if};
    use crate::stress::shrink::driver::Goal;

    #[test]
    fn every_input_that_is_tried_fits_and_is_smaller() {
        for seed in 0..80 {
            let mut rng = testkit::Rng::from_seed(seed);
            let fake = Fake::new(&random_shape(&mut rng), |_| wrong_if(false));
            let shape = fake.source().shape.as_ref().unwrap();
            let input = shape.small(90 + seed, 0).unwrap().text;
            let mut last = shape.read(&input).unwrap();
            let mut runs = 0;
            let cancel = Cancel::default();
            let tester = |text: &[u8]| {
                assert_fits(shape, text);
                let tape = shape.read(text).unwrap();
                assert!(tape.len() <= last.len() && tape != last);
                runs += 1;
                if runs > 40 {
                    cancel.request();
                } else if rng.chance(0.2) {
                    last = tape;
                    return wrong_if(true);
                }
                wrong_if(false)
            };
            let original = fake::wrong_answer("");
            let mut driver = Driver::new(Box::new(tester), Goal::Like(&original), &cancel);
            _ = shrink(fake.source(), &input, &mut driver);
        }
    }

    /// It must get to the `smallest` input within `most_runs`.
    #[track_caller]
    fn assert_shrinks(
        shape: &str,
        input: &str,
        program: fn(&[i64]) -> Behaviour,
        smallest: &str,
        most_runs: usize,
    ) {
        let fake = Fake::new(shape, program);
        let original = fake::wrong_answer(input);
        let cancel = Cancel::default();
        let mut runs = 0;
        let tester = |text: &[u8]| {
            runs += 1;
            if runs == most_runs {
                cancel.request();
            }
            program(&fake::numbers(text))
        };
        let mut driver = Driver::new(Box::new(tester), Goal::Like(&original), &cancel);
        _ = shrink(fake.source(), input.as_bytes(), &mut driver);
        assert_eq!(str::from_utf8(&driver.best.unwrap().input), Ok(smallest));
    }

    #[test]
    fn shrinking_keeps_each_rule_and_still_gets_to_the_least_input() {
        let is_long = |a: &[i64]| wrong_if(a[0] >= 2);
        let maze = "3 4\n.#..\n.S#.\n#..G\n";
        assert_shrinks("h:1..9 w:1..9; grid h w '.#' once 'SG'", maze, is_long, "2 1\nS\nG\n", 99);
        assert_shrinks(
            "n:1..99; s[n]:'()[]' balanced",
            "10\n([]([]))()\n",
            |a| wrong_if(a[0] > 2),
            "4\n(())\n",
            99,
        );
        let has_seven = |a: &[i64]| wrong_if(a[1..].contains(&7));
        assert_shrinks(
            "n:1..9; a[n]:-99..99 where sum(a) == 0",
            "5\n30 7 -50 4 9\n",
            has_seven,
            "2\n7 -7\n",
            99,
        );
        let is_large = |a: &[i64]| wrong_if(a[1..].iter().any(|&it| it > 333));
        assert_shrinks(
            "n:3..99 step 3; a[n]:100..1e6 step 100",
            "6\n100 900 77700 200 500 100\n",
            is_large,
            "3\n100 100 400\n",
            99,
        );
        let permutation = "n:1..9; repeat n { x:1..n distinct }";
        assert_shrinks(
            permutation,
            "5\n5\n3\n1\n2\n4\n",
            |a| wrong_if(!a[1..].is_sorted()),
            "2\n2\n1\n",
            99,
        );
        let is_heavy = |a: &[i64]| wrong_if(a.contains(&77));
        let tree = "n:1..9; tree n from 0 { u v w:1..99 where u < v }";
        assert_shrinks(tree, "4\n0 3 5\n2 3 77\n1 2 9\n", is_heavy, "2\n0 1 77\n", 99);
    }

    #[test]
    fn each_pass_has_a_case_that_needs_it() {
        const LIST: &str = "n:1..2e5; a[n]:0..1e9";
        let list = |values: &[i64]| {
            let words: Vec<String> = values.iter().map(i64::to_string).collect();
            format!("{}\n{}\n", values.len(), words.join(" "))
        };
        let rising = |count: i64| list(&Vec::from_iter(1000..1000 + count));
        let slow =
            |a: &[i64]| if a[0] > 300 { no_answer(true) } else { wrong_if(a.contains(&2500)) };
        assert_shrinks(LIST, &rising(3000), slow, "1\n2500\n", 40);
        let prefix = |a: &[i64]| wrong_if(a[1..].starts_with(&[1000, 1001, 1002]));
        assert_shrinks(LIST, &rising(130), prefix, &rising(3), 8);
        let ordered = |a: &[i64]| wrong_if(a[0] == 4 && a[1..].is_sorted_by(|x, y| x < y));
        assert_shrinks(LIST, &rising(4), ordered, "4\n0 1 2 3\n", 8);
        let both = |a: &[i64]| wrong_if(a.contains(&1001) && a.contains(&1007));
        assert_shrinks(LIST, &rising(9), both, "2\n1001 1007\n", 40);
        let path = "4\n1 2 7\n3 4 8\n2 3 0\n";
        let joined = |a: &[i64]| wrong_if(a == [3, 1, 2, 7, 2, 3, 8]);
        assert_shrinks("n:1..9; tree n { u v w:0..9 }", path, joined, "3\n1 2 7\n2 3 8\n", 99);
        let heavy = |a: &[i64]| wrong_if(a[1..].iter().sum::<i64>() > 20_000_000_000);
        assert_shrinks(LIST, &list(&[50_000_000; 500]), heavy, &list(&[1_000_000_000; 21]), 28);
        let apart = |a: &[i64]| wrong_if(a[0] == 2 && a[2] - a[1] == 500);
        assert_shrinks(LIST, "2\n1000 1500\n", apart, "2\n0 500\n", 60);
    }
}
