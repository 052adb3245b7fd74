//! Which inputs are run, by a clock that moves only when a fake program does.

use std::time::Duration;

use super::Plan;
use super::clock::Clock;
use super::order::Order;
use super::tuning::{DEFAULT_TIME, LEADING_SEEDS, MOST_TIME};
use crate::base::error::Result;
use crate::base::os::Usage;
use crate::judging::verdict::Verdict;
use crate::judging::verdict::cause::Cause;
use crate::judging::verdict::outcome::Outcome;
use crate::shape::Family;
use crate::stress::fake::{Behaviour, Fake, Run, ending_with, no_answer, numbers, wrong_if};
use crate::stress::tests::{plan, searched_by};
use crate::stress::{Lack, Search, Stage};

const LIST: &str = "n:1..3e4; a[n]:1..1e9";

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn searched(fake: &Fake) -> Result<Search> {
    let order =
        Order { families: Family::ALL.into(), lead: LEADING_SEEDS, ..Order::of_seeds(1, u64::MAX) };
    searched_by(plan(order, Some(DEFAULT_TIME)), fake, None, 1)
}

fn runs_with(shape: &str, brute_time: fn(&[i64]) -> Duration) -> (Fake, Vec<Run>) {
    let mut fake = Fake::new(shape, |_| wrong_if(false));
    fake.brute_time = brute_time;
    assert!(searched(&fake).unwrap().failure.is_none());
    let runs = fake.log.lock().unwrap().clone();
    (fake, runs)
}

/// The greatest first number of an input on which the solution was judged.
fn reach(runs: &[Run], is_compared: bool) -> i64 {
    let judged =
        runs.iter().filter(|(_, stage, judged)| *judged && stage.oracle.is_some() == is_compared);
    judged.map(|(input, ..)| input[0]).max().unwrap_or(0)
}

fn seed(number: u64) -> Vec<i64> {
    numbers(&crate::shape::tests::shape(LIST).small(number, 0).unwrap().text)
}

#[test]
fn a_fast_brute_answers_the_tiny_seeds_and_then_every_size() {
    let (fake, runs) = runs_with(LIST, |_| Duration::ZERO);
    let mut leading: Vec<Vec<i64>> = Vec::new();
    for number in 1..=LEADING_SEEDS {
        if number % 16 == 0 || !leading.contains(&seed(number)) {
            leading.push(seed(number));
        }
    }
    assert!(runs.iter().map(|run| &run.0).take(leading.len()).eq(&leading));
    assert!(runs.iter().all(|(_, stage, judged)| *judged && stage.oracle.is_some()));
    assert_eq!((runs.len(), reach(&runs, true)), (1500, 30_000));
    assert_eq!(fake.clock.now(), DEFAULT_TIME);
}

#[test]
fn a_slow_brute_is_asked_as_far_as_it_reaches_and_the_solution_runs_alone_past_that() {
    // It takes 10 ms at n = 16, and half a second at n = 22.
    let (fake, runs) = runs_with(LIST, |input| Duration::from_nanos(150 << input[0].min(50)));
    assert!((15..=21).contains(&reach(&runs, true)), "{}", reach(&runs, true));
    assert_eq!(reach(&runs, false), 30_000);
    let wasted = runs.iter().filter(|(.., judged)| !judged).map(|run| run.1.oracle_time.unwrap());
    assert!(wasted.sum::<Duration>() < DEFAULT_TIME / 2);
    assert!(
        runs.iter().filter(|(_, stage, judged)| *judged && stage.oracle.is_some()).count() > 500
    );
    assert!(fake.clock.now() < DEFAULT_TIME + millis(600));
}

#[test]
fn a_brute_that_is_slow_only_to_start_gets_that_time_and_large_inputs_early() {
    let (_, runs) = runs_with(LIST, |_| millis(200));
    assert!(
        runs.iter().all(|(_, stage, judged)| *judged && stage.oracle_time >= Some(millis(410)))
    );
    assert!(runs[..14].iter().any(|(input, ..)| input[0] == 30_000));
}

#[test]
fn a_brute_that_slows_down_gently_gets_the_long_limit_near_what_it_has_answered() {
    let (_, runs) = runs_with("n:1..1e18", |input| Duration::from_nanos((input[0] as u64).isqrt()));
    // The short limit is enough up to 1e14.
    assert!(reach(&runs, true) > 10i64.pow(15), "{}", reach(&runs, true));
}

/// It takes `time` where `is_slow`, and is stopped at its limit.
fn solution_taking(time: Duration, is_slow: bool, stage: Stage) -> Behaviour {
    let limit = stage.solution_time.unwrap_or(millis(2000));
    let cpu = if is_slow { time.min(limit) } else { Duration::ZERO };
    let cause = (is_slow && time > limit).then_some(Cause::OverTime { limit });
    Ok(Outcome { usage: Usage { cpu, ..Usage::default() }, ..ending_with(cause) })
}

fn verdict(fake: &Fake) -> Option<Verdict> {
    let search = searched(fake).unwrap();
    search.failure.or(search.too_slow).map(|found| found.outcome.verdict())
}

#[test]
fn a_run_that_outlasts_its_short_allowance_is_judged_by_the_real_limit() {
    for (time, expected) in [(millis(1900), None), (millis(2100), Some(Verdict::TimeLimit))] {
        let fake =
            Fake::staged(LIST, move |input, stage| solution_taking(time, input[0] > 1000, stage));
        assert_eq!(verdict(&fake), expected);
        assert_eq!(fake.log.lock().unwrap().last().unwrap().1.solution_time, None);
    }
}

#[test]
fn a_wrong_answer_is_reported_before_a_slow_run_that_came_sooner() {
    let fake = Fake::staged(LIST, |input, stage| match input == seed(60) {
        true => wrong_if(true),
        false => solution_taking(millis(9000), input[0] > 100, stage),
    });
    assert_eq!(verdict(&fake), Some(Verdict::WrongAnswer));
    assert!(fake.log.lock().unwrap().iter().any(|(input, ..)| input[0] > 100));
}

#[test]
fn a_brutes_crash_is_its_failure_unless_it_answers_nothing_as_large() {
    let is_excused = |crashes: fn(&[i64]) -> bool| {
        let fake = Fake::staged(LIST, move |input, stage| match stage.oracle {
            Some(_) if crashes(input) => no_answer(false),
            _ => wrong_if(false),
        });
        searched(&fake).is_ok()
    };
    assert!(is_excused(|input| input[0] > 20));
    assert!(is_excused(|input| input.iter().any(|&value| value > 1000)));
    assert!(is_excused(|input| input.iter().sum::<i64>() > 1_000_000));
    assert!(!is_excused(|input| input[0] > 20 && input[0] % 2 == 0));
    assert!(!is_excused(|input| input[0] > 8 && input[1] == input[2]));
}

#[test]
fn a_slow_solution_meets_the_largest_size_within_twenty_runs() {
    let fake = Fake::staged(LIST, |_, stage| solution_taking(millis(120), true, stage));
    searched(&fake).unwrap();
    assert!(fake.log.lock().unwrap()[..20].iter().any(|(input, ..)| input[0] == 30_000));
}

#[test]
fn a_search_with_too_few_inputs_goes_on_until_it_has_enough() {
    for (time, is_enough) in [(millis(300), true), (millis(1000), false)] {
        let fake = Fake::staged(LIST, move |_, stage| solution_taking(time, true, stage));
        let order = Order {
            families: Family::ALL.into(),
            lead: LEADING_SEEDS,
            ..Order::of_seeds(1, u64::MAX)
        };
        let plan = Plan { most_time: Some(MOST_TIME), ..plan(order, Some(DEFAULT_TIME)) };
        let lack = searched_by(plan, &fake, None, 1).unwrap().evidence.lack(false);
        assert_eq!(lack, (!is_enough).then_some(Lack::TooFew));
        assert!(fake.clock.now() < MOST_TIME + 2 * time);
    }
}
