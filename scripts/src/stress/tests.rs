//! Search and shrinking, against fakes.

use std::sync::Mutex;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use testkit::Rng;

use super::fake::{self, Behaviour, Fake, ending_with, no_answer, wrong_if};
use super::run::tester::{Builds, Stage};
use super::schedule::Plan;
use super::schedule::order::Order;
use super::search::search;
use super::shrink::{self, excuse_crash};
use super::{Engine, Search, minimise};
use crate::base::cancel::Cancel;
use crate::base::error::Result;
use crate::base::os::Usage;
use crate::base::parallel::Workers;
use crate::judging::verdict::cause::Cause;
use crate::judging::verdict::outcome::Outcome;
use crate::shape::{Family, Guidance};

const LIST: &str = "n:1..2e5; a[n]:1..1e9";

pub fn plan(order: Order, time: Option<Duration>) -> Plan {
    Plan {
        order,
        time,
        most_time: None,
        short_time: Duration::from_millis(500),
        runs_every_input: false,
    }
}

pub fn searched_by(
    plan: Plan,
    ordinary: &Fake,
    fast: Option<&Fake>,
    jobs: usize,
) -> Result<Search> {
    let builds = Builds { ordinary, fast: fast.map(|it| it as _) };
    let workers = &Workers { count: jobs, cancel: Cancel::default() };
    let guidance = &Guidance::default();
    let clock = &fast.unwrap_or(ordinary).clock;
    search(Engine { builds, ..Engine::new(ordinary, guidance, workers, clock) }, plan)
}

fn searched(ordinary: &Fake, fast: Option<&Fake>, jobs: usize) -> Result<Search> {
    searched_by(plan(Order::of_seeds(1, 400), None), ordinary, fast, jobs)
}

fn failing_seed(ordinary: &Fake, fast: Option<&Fake>, jobs: usize) -> Option<u64> {
    Some(searched(ordinary, fast, jobs).unwrap().failure?.origin.name()?.seed)
}

fn is_quick(stage: Stage) -> bool {
    stage.oracle_time.is_some_and(|time| time < Duration::from_millis(500))
}

/// It is wrong on the input of just this seed.
fn wrong_on(seed: u64) -> Fake {
    let bad = fake::numbers(&crate::shape::tests::shape(LIST).small(seed, 0).unwrap().text);
    Fake::new(LIST, move |input| wrong_if(input == bad))
}

#[test]
fn the_lowest_failing_seed_is_found_whatever_the_jobs() {
    let solution = Fake::new(LIST, |input| wrong_if(input[0] == 7));
    let lowest = failing_seed(&solution, None, 1).unwrap();
    for jobs in [2, 5] {
        let search = searched(&solution, Some(&solution), jobs).unwrap();
        assert_eq!((search.runs, search.diverged_on), (lowest, None));
    }
}

#[test]
fn ordinary_builds_repeat_the_first_seeds_every_197th_and_no_others() {
    let right = Fake::new(LIST, |_| wrong_if(false));
    for (seed, is_repeated) in [(8, true), (198, true), (100, false), (199, false)] {
        assert_eq!(failing_seed(&wrong_on(seed), Some(&right), 1), is_repeated.then_some(seed));
    }
}

#[test]
fn a_fast_run_near_a_limit_is_repeated() {
    let cpu = |millis| Usage { cpu: Duration::from_millis(millis), ..Usage::default() };
    let memory = |megabytes: u64| Usage { peak_bytes: megabytes << 20, ..Usage::default() };
    for (usage, is_near) in
        [(cpu(1501), true), (cpu(1500), false), (memory(253), true), (memory(252), false)]
    {
        let fast = Fake::new(LIST, move |_| Ok(Outcome { usage, ..ending_with(None) }));
        assert_eq!(failing_seed(&wrong_on(100), Some(&fast), 1).is_some(), is_near, "{usage:?}");
    }
}

#[test]
fn a_fast_build_that_fails_alone_is_given_up() {
    let search = searched(&wrong_on(300), Some(&wrong_on(100)), 2).unwrap();
    assert_eq!(
        (
            search.diverged_on.map(|it| it.name().unwrap().seed),
            search.runs,
            search.failure.is_some()
        ),
        (Some(100), 300, true)
    );
}

#[test]
fn the_search_draws_back_from_what_the_brute_cannot_do_but_not_from_tiny_inputs() {
    let up_to = |most: i64| {
        Fake::new(LIST, move |a| if a[0] > most { no_answer(true) } else { wrong_if(false) })
    };
    let search = searched(&up_to(5), None, 1).unwrap();
    let evidence = search.evidence;
    assert!(
        evidence.compared.count > 100
            && evidence.compared.count + evidence.passed_over + evidence.alone.count == 400
    );
    assert!(searched(&up_to(0), None, 1).is_err());
}

#[test]
fn a_brutes_crash_is_put_down_to_size_only_with_evidence() {
    let is_excused = |crashes: fn(&[i64]) -> bool| {
        let brute =
            Fake::new(LIST, move |a| if crashes(a) { no_answer(false) } else { wrong_if(false) });
        let crash = no_answer(false).err().unwrap().error;
        let input = format!("30\n{}\n", ["5 5 999"; 10].join(" "));
        excuse_crash(&brute, input.as_bytes(), crash, &Cancel::default()).is_ok()
    };
    assert!(is_excused(|a| a[0] > 20));
    assert!(is_excused(|a| a[0] > 5));
    assert!(is_excused(|a| a.iter().any(|&it| it > 500)));
    assert!(!is_excused(|_| true));
    assert!(!is_excused(|a| a[0] > 1));
    assert!(!is_excused(|a| a[0] > 3 && a[1] == a[2]));
}

#[test]
fn a_failing_part_is_found_in_an_input_that_is_too_large_for_the_brute() {
    let solution =
        Fake::new(LIST, |a| if a[0] > 2 { no_answer(true) } else { wrong_if(a.contains(&7)) });
    let part = shrink::failing_part(&solution, b"6\n1 2 3 4 7 6\n", &Cancel::default());
    assert!(fake::numbers(&part.unwrap().unwrap().input).contains(&7));
}

fn minimised(ordinary: &Fake, fast: &Fake) -> String {
    let builds = Builds { ordinary, fast: Some(fast) };
    let found = fake::wrong_answer("3\n70 80 90\n");
    let budget = Some(Duration::from_secs(600));
    let (smallest, _) = minimise(builds, &found, budget, &Cancel::default(), &|_| {}).unwrap();
    String::from_utf8(smallest.input).unwrap()
}

#[test]
fn a_shrunk_failure_counts_only_if_the_ordinary_builds_fail_alike() {
    let always = Fake::new(LIST, |_| wrong_if(true));
    assert_eq!(minimised(&always, &always), "1\n1\n");
    for other in [None, Some(Cause::StackOverflow)] {
        let ordinary = Fake::new(LIST, move |_| Ok(ending_with(other.clone())));
        assert_eq!(minimised(&ordinary, &always), "3\n70 80 90\n");
    }
    let from_two = Fake::new(LIST, |input| wrong_if(input[0] > 1));
    let sooner = Fake::new(LIST, |input| wrong_if(input[0] > 1 || input == [1, 1]));
    assert_eq!(minimised(&from_two, &sooner), "2\n70 80\n");
}

#[test]
fn shrinking_keeps_away_from_another_verdict_and_from_a_near_miss() {
    let others: [fn() -> Behaviour; 2] = [
        || Ok(ending_with(Some(Cause::StackOverflow))),
        || Ok(Outcome { near_miss: true, ..wrong_if(true)? }),
    ];
    for other in others {
        let solution =
            Fake::new(LIST, move |input| if input[0] == 1 { other() } else { wrong_if(true) });
        assert_eq!(minimised(&solution, &solution), "2\n1 1\n");
    }
}

fn searched_widely(solution: &Fake, jobs: usize) -> Search {
    searched_for(solution, jobs, None)
}

fn searched_for(solution: &Fake, jobs: usize, time: Option<Duration>) -> Search {
    let families = vec![Family::Seed, Family::Related, Family::Special, Family::Corner];
    let order = Order { families, lead: 48, ..Order::of_seeds(1, 200) };
    searched_by(plan(order, time), solution, None, jobs).unwrap()
}

#[test]
fn a_value_that_is_too_much_for_the_brute_rules_out_no_other() {
    let solution = Fake::new("n:1..1e12 m:1..1e9", |a| {
        if a[0] > 1000 { no_answer(true) } else { wrong_if(a[1] > 1_000_000) }
    });
    let inputs = [1, 4].map(|jobs| searched_widely(&solution, jobs).failure.unwrap().input);
    assert_eq!(inputs[0], inputs[1]);
}

#[test]
fn a_brutes_reach_is_learnt_from_a_few_failures() {
    static FAILURES: AtomicU32 = AtomicU32::new(0);
    let solution = Fake::new("n:1..1e12 m:1..1e9", |a| {
        FAILURES.fetch_add((a[0] > 30).into(), SeqCst);
        if a[0] > 30 { no_answer(true) } else { wrong_if(false) }
    });
    let reached = searched_widely(&solution, 1).evidence.compared.reached.slots;
    assert!(reached[0] > 22 && reached[1] == 1_000_000_000, "{reached:?}");
    assert!(FAILURES.load(SeqCst) < 40, "{FAILURES:?}");
}

/// It adds in 32 bits, which only an oracle shows.
fn overflowing_sum(input: &[i64], stage: Stage, cpu_millis: u64) -> Behaviour {
    let overflows = input[1..].iter().sum::<i64>() > i32::MAX.into();
    let usage = Usage { cpu: Duration::from_millis(cpu_millis), ..Usage::default() };
    Ok(Outcome { usage, ..wrong_if(overflows && stage.oracle.is_some())? })
}

fn has_large_value(input: &[i64]) -> bool {
    input.iter().any(|&value| value > 1000)
}

#[test]
fn a_counted_seed_is_compared_however_the_quick_runs_went() {
    let steady = Fake::staged(LIST, |input, stage| overflowing_sum(input, stage, 0));
    let slow_solution = Fake::staged(LIST, |input, stage| {
        overflowing_sum(input, stage, if has_large_value(input) { 30 } else { 0 })
    });
    let slow_brute = Fake::staged(LIST, |input, stage| match stage {
        _ if is_quick(stage) && has_large_value(input) => no_answer(true),
        _ => overflowing_sum(input, stage, 0),
    });
    for fake in [steady, slow_solution, slow_brute] {
        assert_eq!(failing_seed(&fake, None, 1), Some(40));
    }
}

#[test]
fn a_brute_that_ran_out_of_time_once_is_asked_again() {
    let has_stalled = Mutex::new(Vec::new());
    let solution = Fake::staged(LIST, move |input, stage| {
        let mut has_stalled = has_stalled.lock().unwrap();
        if stage.oracle.is_some()
            && has_large_value(input)
            && !has_stalled.contains(&is_quick(stage))
        {
            has_stalled.push(is_quick(stage));
            return no_answer(true);
        }
        overflowing_sum(input, stage, 0)
    });
    assert!(failing_seed(&solution, None, 1).is_some());
}

#[test]
fn times_that_vary_at_random_hide_no_bug() {
    for seed in 0..60 {
        let noise = Mutex::new(Rng::from_seed(seed));
        let solution = Fake::staged(LIST, move |input, stage| {
            let mut noise = noise.lock().unwrap();
            if is_quick(stage) && noise.chance(0.2) {
                return no_answer(true);
            }
            overflowing_sum(input, stage, if noise.chance(0.3) { 30 } else { 0 })
        });
        let time = Some(Duration::from_secs(600));
        assert!(searched_for(&solution, 1, time).failure.is_some(), "seed {seed}");
    }
}
