//! What each family of inputs must contain. A weaker family breaks nothing else: it only finds less.

use super::{numbers, shape};
use crate::shape::{Family, Guidance};

const ARRAY: &str = "n:1..2e5; a[n]:1..1e9";

/// The numbers of the family's first 400 inputs.
fn inputs(text: &str, family: Family, guidance: &Guidance) -> Vec<Vec<i64>> {
    let shape = shape(text);
    let drafts = (1..=400).filter_map(|seed| shape.varied(family, seed, 0, guidance));
    drafts.map(|draft| numbers(&draft.text)).collect()
}

#[track_caller]
fn assert_some(inputs: &[Vec<i64>], least: usize, has_it: impl Fn(&[i64]) -> bool) {
    let count = inputs.iter().filter(|input| has_it(input)).count();
    assert!(count >= least, "only {count} such inputs");
}

#[test]
fn related_values_are_equal_sums_and_products() {
    let text = "a:1..1e9 b:1..1e9 c:1..1e9";
    let found = inputs(text, Family::Related, &Guidance::default());
    let is_plain = |value: i64| value > 100_000 && value < 800_000_000 && value % 1000 != 0;
    assert_some(&found, 5, |it| is_plain(it[0]) && it[0] == it[1] && it[1] != it[2]);
    assert_some(&found, 3, |it| is_plain(it[0]) && it[0].abs_diff(it[1]) == 1);
    let found = inputs("a:1000..2000 b:3000..4000 c:1..1e9", Family::Related, &Guidance::default());
    assert_some(&found, 2, |it| it[0] * it[1] == it[2]);
    assert_some(&found, 5, |it| it[1] == it[2]);
}

#[test]
fn a_related_list_copies_or_reverses_an_earlier_one() {
    let found = inputs("a[6]:1..1e9; b[6]:1..1e9", Family::Related, &Guidance::default());
    let is_varied = |it: &[i64]| (1..6).all(|place| !it[..place].contains(&it[place]));
    assert_some(&found, 15, |it| is_varied(it) && it[..6] == it[6..]);
    assert_some(&found, 2, |it| is_varied(it) && it[..6].iter().eq(it[6..].iter().rev()));
}

#[test]
fn special_numbers_are_powers_their_neighbours_and_the_programs_constants() {
    let guidance = Guidance { numbers: vec![123_457], ..Guidance::default() };
    let found = inputs("a[8]:1..1e9", Family::Special, &guidance);
    let is_power = |value: i64| value > 1000 && value.count_ones() == 1;
    assert_some(&found, 40, |it| it.iter().any(|&value| is_power(value)));
    assert_some(&found, 30, |it| it.iter().any(|&value| is_power(value + 1)));
    assert_some(&found, 30, |it| it.contains(&123_457));
}

#[test]
fn corners_have_the_least_sizes_and_both_ends_of_a_range() {
    let found = inputs(ARRAY, Family::Corner, &Guidance::default());
    assert_some(&found, 150, |it| it[0] == 1);
    assert_some(&found, 10, |it| it[0] > 1 && it[1..].iter().all(|&value| value == 1_000_000_000));
    assert_some(&found, 8, |it| it[1..].contains(&1) && it.contains(&1_000_000_000));
    let found = inputs("n:1..90; a[n]:1..9", Family::Corner, &Guidance::default());
    assert_some(&found, 30, |it| it[0] == 90);
}

#[test]
fn the_ladder_has_every_scale_and_lists_in_every_order() {
    let found = inputs("n:1..3e4; a[n]:1..1e9", Family::Ladder, &Guidance::default());
    for sizes in [8..40, 40..300, 300..2100, 2100..20_000, 30_000..30_001] {
        assert_some(&found, 5, |it| sizes.contains(&it[0]));
    }
    let has_spread =
        |it: &[i64]| it.windows(2).filter(|two| two[0].abs_diff(two[1]) > 9).count() > 9;
    assert_some(&found, 2, |it| has_spread(it) && it[1..].is_sorted());
    assert_some(&found, 2, |it| has_spread(it) && it[1..].is_sorted_by(|a, b| a >= b));
}

#[test]
fn trees_are_paths_and_stars() {
    let found = inputs("n:20..30; tree n { u v }", Family::Related, &Guidance::default());
    let greatest_degree = |it: &[i64]| {
        let degree = |vertex: i64| it[1..].iter().filter(|&&end| end == vertex).count() as i64;
        (1..=it[0]).map(degree).max().unwrap()
    };
    assert_some(&found, 30, |it| greatest_degree(it) == 2);
    assert_some(&found, 15, |it| greatest_degree(it) == it[0] - 1);
}

#[test]
fn a_changed_input_keeps_most_of_its_parent() {
    let parent = [5, 7001, 7002, 7003, 7004, 7005];
    let tape = shape(ARRAY).read(b"5\n7001 7002 7003 7004 7005\n").unwrap();
    let guidance = Guidance { parents: vec![tape], ..Guidance::default() };
    let found = inputs(ARRAY, Family::Changed, &guidance);
    assert!(found.iter().all(|it| *it != parent));
    assert_some(&found, 100, |it| parent[1..].iter().filter(|old| it.contains(old)).count() >= 4);
    assert_some(&found, 40, |it| it[0] > 5);
}
