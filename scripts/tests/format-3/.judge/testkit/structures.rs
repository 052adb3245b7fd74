//! Permutations, distinct values, trees and graphs. None of them draws again after a collision,
//! so every list of draws gives a valid result, and lower draws give a simpler one.

use std::collections::{HashMap, HashSet};
use std::ops::RangeBounds;

use crate::{Integer, Rng, ends};

/// The outline of a tree, before its vertices are renamed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// Each vertex hangs from any earlier one.
    Random,
    Path,
    Star,
    /// A path that holds half of the vertices, and leaves along it.
    Caterpillar,
    Binary,
}

/// What a graph must be. With nothing set, it may have loops and repeated edges.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Graph {
    /// When directions are ignored.
    pub connected: bool,
    /// No loop, and no edge twice.
    pub simple: bool,
    pub directed: bool,
    pub acyclic: bool,
}

impl Graph {
    pub const TREE: Graph = Graph { connected: true, simple: true, directed: false, acyclic: true };
}

/// Hands out 0..size in a random order, and holds only what it has moved.
struct Deck {
    size: u64,
    dealt: u64,
    moved: HashMap<u64, u64>,
}

impl Deck {
    fn of(size: u64) -> Deck {
        Deck { size, dealt: 0, moved: HashMap::new() }
    }

    #[track_caller]
    fn deal(&mut self, rng: &mut Rng) -> u64 {
        assert!(self.dealt < self.size, "there are not that many distinct values or edges");
        let place = rng.range(self.dealt..self.size);
        let top = self.moved.remove(&self.dealt).unwrap_or(self.dealt);
        self.dealt += 1;
        if place < self.dealt { top } else { self.moved.insert(place, top).unwrap_or(place) }
    }
}

impl Rng {
    /// 1 to `n`, in any order. It shrinks toward the rising one.
    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        let mut values: Vec<usize> = (1..=n).collect();
        self.shuffle(&mut values);
        values
    }

    /// `count` different values, in any order. They shrink toward the lowest ones.
    #[track_caller]
    pub fn distinct<T: Integer>(&mut self, count: usize, range: impl RangeBounds<T>) -> Vec<T> {
        let (low, high) = ends(&range);
        let mut deck = Deck::of((high - low + 1).clamp(0, u64::MAX.into()) as u64);
        let mut values = Vec::new();
        for _ in 0..count {
            values.extend(T::try_from(low + i128::from(deck.deal(self))).ok());
        }
        values
    }

    /// The edges of a tree on the vertices 1 to `n`. It shrinks toward a star around 1.
    pub fn tree(&mut self, n: usize) -> Vec<(usize, usize)> {
        self.graph(n, n.saturating_sub(1), Graph::TREE)
    }

    /// `m` edges on the vertices 1 to `n`, of varied form, naming and order.
    /// It panics if there is no such graph.
    #[track_caller]
    pub fn graph(&mut self, n: usize, m: usize, kind: Graph) -> Vec<(usize, usize)> {
        use Form::*;
        let form = self.pick(&[Random, Random, Random, Path, Star, Caterpillar, Binary]);
        let mut edges = self.graph_around(form, n, m, kind);
        if self.chance(0.75) {
            let names = self.permutation(n);
            for edge in &mut edges {
                *edge = (names[edge.0 - 1], names[edge.1 - 1]);
                if !(kind.directed && (kind.acyclic || kind.simple)) && self.chance(0.5) {
                    *edge = (edge.1, edge.0);
                }
            }
            self.shuffle(&mut edges);
        }
        edges
    }

    /// A graph that begins with a tree of this form, rooted at 1, if it is to be connected or a
    /// forest. Nothing is renamed.
    #[track_caller]
    pub fn graph_around(
        &mut self,
        form: Form,
        n: usize,
        m: usize,
        kind: Graph,
    ) -> Vec<(usize, usize)> {
        let is_forest = kind.acyclic && !kind.directed;
        assert!(!kind.connected || m + 1 >= n, "{m} edges cannot connect {n} vertices");
        assert!(!is_forest || m < n.max(1), "{m} edges on {n} vertices make a cycle");
        let mut edges = Vec::new();
        if kind.connected || is_forest || (form != Form::Random && m + 1 >= n) {
            for child in 2..=n {
                edges.push((self.parent(form, child, n), child));
            }
        }
        if edges.len() > m {
            self.shuffle(&mut edges);
            edges.truncate(m);
        }
        let (size, is_ordered) = (n as u64, kind.directed && !kind.acyclic);
        let in_tree: HashSet<(usize, usize)> =
            edges.iter().copied().filter(|_| kind.simple && m > edges.len()).collect();
        let mut pairs = Deck::of((size * size.saturating_sub(1) / 2) << u8::from(is_ordered));
        while edges.len() < m {
            let edge = match (kind.simple, kind.acyclic) {
                (true, _) => nth_pair(pairs.deal(self), is_ordered),
                (false, true) => nth_pair(self.range(0..pairs.size), false),
                (false, false) => (self.range(1..=n), self.range(1..=n)),
            };
            if !in_tree.contains(&edge) {
                edges.push(edge);
            }
        }
        edges
    }

    fn parent(&mut self, form: Form, child: usize, n: usize) -> usize {
        match form {
            Form::Random => self.range(1..child),
            Form::Path => child - 1,
            Form::Star => 1,
            Form::Caterpillar if child > n.div_ceil(2) => child - n.div_ceil(2),
            Form::Caterpillar => child - 1,
            Form::Binary => child / 2,
        }
    }
}

/// (1, 2), (1, 3), (2, 3), (1, 4) and so on. If order matters, each is followed by its reverse.
fn nth_pair(number: u64, is_ordered: bool) -> (usize, usize) {
    let rank = number >> u8::from(is_ordered);
    let high = (8 * rank + 1).isqrt().div_ceil(2);
    let pair = ((rank - high * (high - 1) / 2) as usize + 1, high as usize + 1);
    if is_ordered && number % 2 == 1 { (pair.1, pair.0) } else { pair }
}

/// Prints the items on one line, with a space between them.
pub fn print_list<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    println!("{}", words.join(" "));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_draws_give_what_was_asked_for() {
        for seed in 0..500 {
            let mut source = Rng::from_seed(seed);
            let draws: Vec<u64> = (0..99).map(|_| source.range(0..=seed % 9)).collect();
            let (mut rng, n) = (Rng::replay(&draws), source.range(1..=7));
            let mut values = rng.distinct(n, -3..n as i32 - 3);
            values.sort();
            assert!(values.into_iter().eq(-3..n as i32 - 3));
            let mut reached = HashSet::from([1]);
            let tree = rng.tree(n);
            for &(u, v) in tree.iter().cycle().take(n * n) {
                if reached.contains(&u) || reached.contains(&v) {
                    reached.extend([u, v]);
                }
            }
            assert_eq!((tree.len(), reached), (n - 1, (1..=n).collect()));
            let full = rng.graph(
                n,
                n * (n - 1),
                Graph { simple: true, directed: true, ..Graph::default() },
            );
            assert_eq!(
                full.iter().filter(|(u, v)| u != v).collect::<HashSet<_>>().len(),
                n * (n - 1)
            );
        }
    }

    #[test]
    fn the_lowest_draws_give_the_plainest() {
        assert_eq!(Rng::replay(&[]).permutation(3), [1, 2, 3]);
        assert_eq!(Rng::replay(&[]).distinct(3, 5..=999), [5, 6, 7]);
        assert_eq!(Rng::replay(&[]).tree(3), [(1, 2), (1, 3)]);
    }
}
