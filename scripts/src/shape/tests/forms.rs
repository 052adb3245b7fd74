//! What each form means, checked on its inputs without the shape's own reader.

use super::lines::{LINES, RELEASED_LINES};
use super::numbers;
use super::{shape, shape_of_lines};
use crate::base::hash;
use crate::shape::{Family, Guidance};

/// Small, varied and extreme ones. Every extreme must be made.
fn inputs(text: &str) -> Vec<String> {
    let shape = shape(text);
    let mut inputs: Vec<Vec<u8>> = Vec::new();
    for seed in (1..100).step_by(6) {
        for family in &Family::ALL[..5] {
            inputs.extend(shape.varied(*family, seed, 0, &Guidance::default()).map(|it| it.text));
        }
    }
    assert!(inputs.len() >= 80, "{} for {text}", inputs.len());
    for extreme in shape.extremes() {
        inputs.push(shape.extreme(extreme).unwrap_or_else(|| panic!("{extreme:?} {text}")).text);
    }
    inputs.into_iter().map(|it| String::from_utf8(it).unwrap()).collect()
}

#[test]
fn each_line_makes_every_kind_of_input() {
    for line in LINES {
        inputs(&format!("n:1..30 m:1..20; {line}"));
    }
}

#[test]
fn numbers_keep_their_rules_and_sizes_reach_their_bounds() {
    type Rule = fn(&[i64]) -> bool;
    let rules: [(&str, Rule); 8] = [
        ("repeat n { u:1..n+1 v:1..n+1 where u != v }", |a| a.chunks(2).all(|it| it[0] != it[1])),
        ("a[n]:-1e9..1e9 where sum(a) == 0", |a| a.iter().sum::<i64>() == 0),
        ("a[n]:1..1e9 where sum(a) % 1000 == 7", |a| a.iter().sum::<i64>() % 1000 == 7),
        ("a[n]:1..1e9 where sum(a) <= 5000", |a| a.iter().sum::<i64>() <= 5000),
        ("a[n]:50..1e6 step 100", |a| a.iter().all(|it| it % 100 == 50)),
        ("repeat n { x:1..400 sorted distinct }", |a| a.is_sorted_by(|x, y| x < y)),
        ("p[n]:1..n distinct where p[n] == 1", |a| a.ends_with(&[1])),
        ("tree n from 0 { u v where u > v }", |a| {
            a.chunks(2).all(|it| it[0] > it[1]) && (a.is_empty() || a.contains(&0))
        }),
    ];
    for (line, holds) in rules {
        let inputs = inputs(&format!("n:1..300; {line}"));
        assert!(inputs.iter().all(|it| holds(&numbers(it.as_bytes())[1..])), "{line}");
        assert!(inputs.iter().rev().take(7).all(|it| it.starts_with("300\n")), "{line}");
    }
}

#[test]
fn a_sum_is_shared_among_its_elements_and_small_inputs_take_several_steps() {
    let shared = shape("a[100]:1..1e9 where sum(a) == 1e5");
    let values = numbers(&shared.extreme(shared.extremes()[0]).unwrap().text);
    assert!(values.iter().filter(|&&it| (100..3000).contains(&it)).count() > 80, "{values:?}");
    let stepped = shape("c:100..1e6 step 100");
    assert!((1..60).any(|seed| stepped.small(seed, 0).unwrap().text == b"300\n"));
}

#[test]
fn letters_keep_their_rules() {
    for maze in inputs("h:1..30 w:1..30; grid h w g:'.#o' once 'SG' where count(g, 'o') <= 3") {
        let [starts, goals, coins] = ['S', 'G', 'o'].map(|it| maze.matches(it).count());
        assert!(starts == 1 && goals == 1 && coins <= 3, "{maze}");
        let sizes = numbers(maze.lines().next().unwrap().as_bytes());
        let widths: Vec<i64> = maze.lines().skip(1).map(|row| row.len() as i64).collect();
        assert_eq!(widths, vec![sizes[1]; sizes[0] as usize]);
    }
    let words = inputs("s[2..99]:'()[]' balanced");
    assert!(words.iter().any(|it| it.contains("([")) && words.iter().any(|it| it.contains(")[")));
    for mut word in words {
        while word.contains("()") || word.contains("[]") {
            word = word.replace("()", "").replace("[]", "");
        }
        assert_eq!(word, "\n");
    }
    for text in inputs("n:1..30; w[n][1..10]:'a-z'; blank") {
        let [count, words, ""] = text.lines().collect::<Vec<_>>()[..] else { panic!("{text}") };
        assert_eq!(words.split(' ').count().to_string(), count);
    }
}

#[test]
fn operators_mean_what_they_usually_do() {
    type Meaning = fn(i64, i64) -> bool;
    let conditions: [(&str, Meaning); 8] = [
        ("a == b", |a, b| a == b),
        ("a!=b", |a, b| a != b),
        ("a < b <= 2", |a, b| a < b && b <= 2),
        ("a >= b", |a, b| a >= b),
        ("a > b or a == 1 and b == 2", |a, b| a > b || (a == 1 && b == 2)),
        ("(a > b or a == 1) and b == 2", |a, b| (a > b || a == 1) && b == 2),
        ("(a + 1) * 2 > b # a comment", |a, b| (a + 1) * 2 > b),
        ("a % 3 == b", |a, b| a.rem_euclid(3) == b),
    ];
    for (condition, meaning) in conditions {
        let shape = shape(&format!("a:-3..3 b:-3..3 where {condition}"));
        for (a, b) in (0..49).map(|it| (it / 7 - 3, it % 7 - 3)) {
            let is_accepted = shape.read(format!("{a} {b}\n").as_bytes()).is_ok();
            assert_eq!(is_accepted, meaning(a, b), "{condition} with {a} {b}");
        }
    }
}

/// The hash is that of the same inputs from cff72ea.
#[test]
fn released_shapes_keep_their_bytes_with_the_new_words_as_names_too() {
    let named = [
        "where:1..9 step:1..where once[step]:'ab' blank:0..1; grid:1..2 len:1..3 sum:1..len",
        "tree n { w:2..8 step 2 where }; tree n { x:1..9 sorted from }",
        "tree n { s[2]:'()' once balanced }; graph n m { grid blank }",
    ];
    let mut all: Vec<u8> = Vec::new();
    for seed in 0..150 {
        let mut rng = testkit::Rng::from_seed(seed);
        let shape = shape(&shape_of_lines(&mut rng, &[&RELEASED_LINES[..], &named].concat()));
        for seed in [1, 20, 77, 500, 1234] {
            all.extend(shape.small(seed, 0).unwrap().text);
        }
        all.extend(shape.extreme(rng.pick(&shape.extremes()[..7])).unwrap().text);
    }
    assert_eq!(hash::short(&all), "1e25cf6b");
}

#[test]
fn elements_keep_their_own_rules_and_words_may_stand_before_other_items() {
    for text in [
        "n:2..3000; a[n]:1..n where a[index] != index",
        "n:2..3000; a[n]:1..n distinct where a[index] != index",
    ] {
        let all = inputs(text);
        assert!(all.iter().any(|input| input.starts_with("3000\n")));
        for input in all {
            assert!(
                (1..).zip(&numbers(input.as_bytes())[1..]).all(|(place, value)| place != *value)
            );
        }
        assert!(shape(text).validate(b"3\n3 2 1\n").is_err());
    }
    for text in ["a[5]:1..9 odd", "a[5]:1..9 odd distinct"] {
        assert!(inputs(text).iter().flat_map(|it| numbers(it.as_bytes())).all(|it| it % 2 == 1));
    }
    let rules = inputs(r#"w[1..5][1..5]:"A-Z" "->" c:"A-Z""#);
    assert!(rules.iter().any(|rule| rule.split(' ').count() == 7));
}
