//! Properties of random shapes.

mod families;
mod forms;
mod lines;
mod messages;

use std::path::Path;

use testkit::Rng;

use self::lines::{LINES, RELEASED_LINES};
use super::{Family, Guidance, Shape};

pub fn shape(text: &str) -> Shape {
    Shape::parse(text, Path::new("shape")).unwrap_or_else(|error| panic!("{text}\n{error:?}"))
}

pub fn random_shape(rng: &mut Rng) -> String {
    shape_of_lines(rng, &[&RELEASED_LINES[..], &LINES].concat())
}

fn shape_of_lines(rng: &mut Rng, choices: &[&str]) -> String {
    let lines: Vec<&str> = (0..rng.range(1..=3)).map(|_| rng.pick(choices)).collect();
    let case = format!("n:1..{} m:1..20\n{}", rng.pick(&["4", "30"]), lines.join("\n"));
    match rng.range(0..4) {
        // Within another block, the extreme inputs of an `until` have millions of rounds.
        _ if case.contains("until") => case,
        0 => format!("t:1..50; repeat t {{ {case} }}; sum {} <= 40", rng.pick(&["n", "n*m"])),
        1 => format!("until end {{\n{case} # a comment\n}}"),
        _ => case,
    }
}

/// Words are left out.
pub fn numbers(input: &[u8]) -> Vec<i64> {
    str::from_utf8(input).unwrap().split_whitespace().filter_map(|it| it.parse().ok()).collect()
}

#[track_caller]
pub fn assert_fits(shape: &Shape, text: &[u8]) {
    let shown = format!("{}\n{}", shape.text, String::from_utf8_lossy(text));
    let tape = shape.read(text).unwrap_or_else(|violation| panic!("{violation:?}\n{shown}"));
    assert_eq!(shape.print(&tape), text, "{shown}");
}

#[test]
fn every_small_and_extreme_input_fits_and_prints_as_it_was_read() {
    for seed in 0..80 {
        let mut rng = Rng::from_seed(seed);
        let shape = shape(&random_shape(&mut rng));
        for seed in [1, 20, 77, 500, 1234, u64::MAX] {
            assert_fits(&shape, &shape.small(seed, 0).unwrap().text);
        }
        let extreme = rng.pick(&[shape.extremes(), shape.further_extremes(&[])].concat());
        let text =
            shape.extreme(extreme).unwrap_or_else(|| panic!("{extreme:?} {}", shape.text)).text;
        assert_fits(&shape, &text);
    }
}

#[test]
fn every_varied_input_fits_and_few_cannot_be_made() {
    let mut missing = 0;
    for seed in 0..200 {
        let mut rng = Rng::from_seed(seed);
        let shape = shape(&random_shape(&mut rng));
        let parents = vec![shape.read(&shape.small(99, 0).unwrap().text).unwrap()];
        let guidance = Guidance {
            numbers: vec![0, 7, i64::MAX],
            words: vec![b"ab".into()],
            parents,
            ..Guidance::default()
        };
        for family in &Family::ALL[1..] {
            let seed = 2 * seed + 1;
            let Some(draft) = shape.varied(*family, seed, 0, &guidance) else {
                missing += 1;
                continue;
            };
            assert_fits(&shape, &draft.text);
            assert_eq!(draft.text, shape.varied(*family, seed, 0, &guidance).unwrap().text);
        }
    }
    assert!(missing < 20, "{missing}");
}

#[test]
fn the_ladder_reaches_each_bound_and_the_powers_of_two() {
    let reached = |text: &str, slot: usize, seeds: u64| -> Vec<u64> {
        let shape = shape(text);
        let made = (1..=seeds)
            .filter_map(|seed| shape.varied(Family::Ladder, seed, 0, &Guidance::default()));
        made.map(|draft| shape.extent(&draft.tape).slots[slot]).collect()
    };
    let lengths = reached("n:1..3000; a[n]:1..9", 0, 128);
    assert!(lengths.contains(&3000) && lengths.iter().any(|it| (255..=257).contains(it)));
    assert!(reached("n:1..900; repeat n { s[1..3]:'a' }", 0, 64).contains(&900));
    assert!(reached("until '0' { x:1..9 }", 0, 3).iter().any(|&rounds| rounds > 5));
}

#[test]
fn a_comment_runs_to_the_end_of_its_line() {
    for seed in 0..200 {
        let mut rng = Rng::from_seed(seed);
        let plain = random_shape(&mut rng).replace("; ", "\n") + "\n";
        let comment = format!("{}#{}\n", rng.pick(&["", " "]), rng.string(";2 {}|\"'#n:", 6));
        let commented = shape(&plain.replace('\n', &comment));
        assert_eq!(
            commented.small(seed, 0).unwrap().text,
            shape(&plain).small(seed, 0).unwrap().text
        );
    }
}

#[test]
fn damage_to_a_shape_or_an_input_is_never_a_panic() {
    for seed in 0..800 {
        let mut rng = Rng::from_seed(seed);
        let mut text = random_shape(&mut rng);
        let at = rng.range(0..text.len());
        text.replace_range(at..at + rng.range(0..=1), &rng.string("{}|;.:[] \n\"-09nm(é%=<", 1));
        let Ok(shape) = Shape::parse(&text, Path::new("shape")) else { continue };
        let Ok(mut input) = shape.small(seed % 99, 0).map(|it| it.text) else { continue };
        let at = rng.range(0..input.len());
        input[at] = rng.pick(b"0 \n-.a");
        assert_eq!(shape.validate(&input).is_ok(), shape.read(&input).is_ok(), "{text}");
        if shape.read(&input).is_ok() {
            assert_fits(&shape, &input);
        }
    }
}

#[test]
fn a_seed_gives_the_same_bytes_in_every_release() {
    let shape = shape("n:2..1e5 m:1..2e5; a[n]:-1e9..1e9; graph n m connected simple { u v }");
    let all: Vec<Vec<u8>> = (0..1500).map(|seed| shape.small(seed, 0).unwrap().text).collect();
    assert_eq!(crate::base::hash::short(&all.concat()), "da8fb6c8");
}

#[test]
fn the_extremes_reach_the_bounds() {
    let shape = shape("t:1..9; repeat t { n:1..5; a[n]:1..9; tree n { u v } }; sum n <= 9");
    let made = |name: &str| {
        let extreme = shape.extremes().into_iter().find(|it| it.name == name).unwrap();
        String::from_utf8(shape.extreme(extreme).unwrap().text).unwrap().replace('\n', "/")
    };
    assert_eq!(made("rising"), "1/5/1 3 5 7 9/1 2/2 3/3 4/4 5/");
    assert_eq!(made("all-least"), "1/5/1 1 1 1 1/1 2/1 3/1 4/1 5/");
    assert!(made("many-tiny").starts_with("9/1/"));
}

#[test]
fn grids_that_share_a_bound_are_tried_tall_wide_and_square_and_patterns_at_many_rounds() {
    let first_line = |text: &str, name: &str| {
        let shape = shape(text);
        let extreme = shape.further_extremes(&[]).into_iter().find(|it| it.full_name() == name);
        String::from_utf8(shape.extreme(extreme?)?.text).ok()?.lines().next().map(String::from)
    };
    let grid = "n:1..400 m:1..400; repeat n { r[m]:'.#' }; sum n*m <= 400";
    for (name, sizes) in
        [("tall-random", "400 1"), ("wide-all-least", "1 400"), ("square-random", "20 20")]
    {
        assert_eq!(first_line(grid, name).unwrap(), sizes);
    }
    assert_eq!(first_line("n:1..9 m:1..9; repeat n { r[m]:'.#' }", "wide-random"), None);
    assert_eq!(first_line("n:1..99; repeat n { s[8..32]:'a-z' }", "many-all-equal").unwrap(), "99");
}
