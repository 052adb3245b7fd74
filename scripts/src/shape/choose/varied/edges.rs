//! The edges of a varied input's graph.

use std::collections::HashSet;

use testkit::{Form, Graph, Rng};

use super::Family;
use crate::shape::choose::Pairs;
use crate::shape::graphs;

const FORMS: [Form; 8] = [
    Form::Random,
    Form::Random,
    Form::Random,
    Form::Path,
    Form::Path,
    Form::Star,
    Form::Caterpillar,
    Form::Binary,
];

pub fn varied(rng: &mut Rng, family: Family, kind: Graph, n: usize, m: usize) -> Pairs {
    let form =
        if family == Family::Ladder && rng.chance(0.3) { Form::Path } else { rng.pick(&FORMS) };
    let mut pairs = rng.graph_around(form, n, m, kind);
    if !kind.acyclic && (3..=100).contains(&n) && rng.chance(0.4) {
        pairs = clusters(rng, n, pairs, kind);
    }
    if rng.chance(0.5) {
        let names = rng.permutation(n);
        pairs.iter_mut().for_each(|pair| *pair = (names[pair.0 - 1], names[pair.1 - 1]));
    }
    if rng.chance(0.6) {
        rng.shuffle(&mut pairs);
    }
    let turning = if kind.directed { 0.0 } else { rng.pick(&[0.0, 0.0, 0.5]) };
    for pair in pairs.iter_mut() {
        if rng.chance(turning) {
            *pair = (pair.1, pair.0);
        }
    }
    pairs
}

/// Small cycles and cliques, joined by bridges. It has as many edges as `spare`, which fill it up.
fn clusters(rng: &mut Rng, n: usize, spare: Pairs, kind: Graph) -> Pairs {
    let mut spanning: Pairs = Vec::new();
    let mut closing: Pairs = Vec::new();
    let mut chords: Pairs = Vec::new();
    let is_joined = kind.connected || rng.chance(0.5);
    let mut first = 1;
    while first <= n {
        let last = n.min(first + rng.pick(&[0, 1, 2, 2, 2, 3, 4]));
        if first > 1 && is_joined {
            spanning.push((rng.range(1..first), first));
        }
        for to in first + 1..=last {
            spanning.push((to - 1, to));
            chords.extend((first..to - 1).map(|from| (from, to)));
        }
        if last > first + 1 || (last > first && kind.directed) {
            closing.push((last, first));
        }
        first = last + 1;
    }
    let count = spare.len();
    let mut seen: HashSet<graphs::Edge> = HashSet::new();
    let mut pairs = [spanning, closing, chords, spare].concat();
    pairs.retain(|&(from, to)| {
        !kind.simple || seen.insert(graphs::key((from as i64, to as i64), kind))
    });
    pairs.truncate(count);
    pairs
}
