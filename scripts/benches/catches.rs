//! How many of the suite's bugs `stress` finds, and how soon.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::optional;
use crate::suite::{BRUTES, Bug, SETS, bugs_in};
use crate::support::{Ran, Sandbox, problem_ids};

const KINDS: [&str; 6] = ["seed", "related", "special", "corner", "ladder", "changed"];

fn stress(sandbox: &Sandbox, program: Option<&str>, flags: &str) -> Ran {
    let line = format!("stress p --json --no-save --shrink 0 {flags}");
    Ran::of(&mut sandbox.command_of(program, &line.split_whitespace().collect::<Vec<&str>>()), "")
}

/// The seconds of searching, if it was found.
fn time_to_find(sandbox: &Sandbox, program: Option<&str>, flags: &str) -> Option<f64> {
    let ran = stress(sandbox, program, flags);
    (ran.code == Some(1) && ran.field("verdict") != ["CE"]).then(|| ran.number("seconds"))
}

pub fn against_a_release() {
    let release = optional("JUDGE_RELEASE");
    let contenders = [Some(None), release.as_deref().map(Some)];
    for (set, text) in SETS {
        let bugs = bugs_in(text);
        let mut times: [Vec<f64>; 2] = Default::default();
        for bug in &bugs {
            let sandbox = bug.set_up(true);
            print!("  {:32}{:28}", bug.name, bug.cause);
            for (program, times) in contenders.iter().flatten().zip(&mut times) {
                let time = time_to_find(&sandbox, *program, "");
                print!("{:>10}", time.map_or("missed".into(), |it| format!("{it:.2} s")));
                times.extend(time);
            }
            println!();
        }
        for (name, times) in ["now", "the release"].iter().zip(&mut times) {
            times.sort_by(f64::total_cmp);
            if let Some(median) = times.get(times.len() / 2) {
                println!(
                    "  {set} set, {name}: {} of {} found, in a median of {median:.2} s",
                    times.len(),
                    bugs.len()
                );
            }
        }
    }
}

/// A step of `stress` is reached only if those before it have found nothing.
pub fn by_step() {
    let mut finds: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for bug in all_bugs() {
        let sandbox = bug.set_up(true);
        let mut ran = stress(&sandbox, None, "");
        let mut time = "";
        if ran.code != Some(1) {
            time = " --for 20s";
            ran = stress(&sandbox, None, time);
        }
        let found_on = ran.field("found_on").concat();
        let message = ran.field("message").concat();
        let step = match ran.field("verdict").concat().as_str() {
            _ if ran.code != Some(1) => "nothing",
            "RE" if message.contains("overflow") => "the checked build",
            _ if message.contains("the brute's") => "the form of the answers",
            _ if found_on.starts_with("an input") => &found_on,
            _ if found_on.starts_with("the ") => "the largest inputs",
            _ => "the search",
        };
        finds.entry(format!("{step}{time}")).or_default().push(bug.name);
    }
    for (step, names) in finds {
        println!("  {step}: {} {names:?}", names.len());
    }
}

fn all_bugs() -> Vec<Bug> {
    SETS.into_iter().flat_map(|(_, text)| bugs_in(text)).collect()
}

/// Each kind searches alone, for about its share of the default time.
pub fn by_kind() {
    let mut finders: Vec<(&str, Vec<&str>)> = Vec::new();
    for bug in all_bugs() {
        let sandbox = bug.set_up(true);
        let finds = |kind: &&str| {
            time_to_find(&sandbox, None, &format!("--only {kind} --for 600ms")).is_some()
        };
        finders.push((bug.name, KINDS.into_iter().filter(finds).collect()));
    }
    for kind in KINDS {
        let found = finders.iter().filter(|(_, kinds)| kinds.contains(&kind)).count();
        let alone: Vec<&str> =
            finders.iter().filter(|(_, kinds)| *kinds == [kind]).map(|it| it.0).collect();
        println!("  {kind}: {found} found, {} by no other kind {alone:?}", alone.len());
    }
}

pub fn false_failures() {
    let mut sandboxes: Vec<(String, Sandbox)> = Vec::new();
    for bug in all_bugs() {
        sandboxes.push((bug.name.into(), bug.set_up(false)));
    }
    let mut failures = 0;
    let mut note = |name: &str, ran: Ran| {
        failures += usize::from(ran.code != Some(0));
        println!("  {name}: {}{}", ran.stdout.trim(), ran.stderr);
    };
    for (name, sandbox) in &sandboxes {
        note(name, stress(sandbox, None, ""));
    }
    for id in problem_ids() {
        let sandbox = Sandbox::new();
        sandbox.copy_problem(&id);
        note(&id, sandbox.judge(&format!("stress {id} --json")));
    }
    println!("  {failures} of {} right solutions failed", sandboxes.len() + problem_ids().len());
}

/// Each must give AC and store nothing: twice, and once more while every core is busy.
pub fn usual_brutes() {
    let mut failures = 0;
    for bug in bugs_in(BRUTES) {
        let sandbox = bug.set_up(false);
        for is_busy in [false, false, true] {
            let spins = AtomicBool::new(is_busy);
            let ran = thread::scope(|scope| {
                for _ in 0..thread::available_parallelism().map_or(2, usize::from) {
                    scope.spawn(|| {
                        while spins.load(Ordering::Relaxed) {
                            std::hint::spin_loop()
                        }
                    });
                }
                let ran = Ran::of(&mut sandbox.command(&["stress", "p", "--json"]), "");
                spins.store(false, Ordering::Relaxed);
                ran
            });
            let has_passed = ran.field("verdict") == ["AC"] && !sandbox.path("judge-data").exists();
            failures += usize::from(!has_passed);
            println!("  {}: {}{}", bug.name, ran.stdout.trim(), ran.stderr);
        }
    }
    println!("  {failures} runs failed");
}
