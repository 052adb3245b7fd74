//! What `stress` does with a problem's real programs, in order.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::engine::Engine;
use super::evidence::Evidence;
use super::hidden::Inspection;
use super::run::programs::Programs;
use super::run::tester::Subject;
use super::schedule::Plan;
use super::schedule::clock::WallClock;
use super::schedule::order::Order;
use super::schedule::tuning::{
    DEFAULT_TIME, FEWEST_TO_LEARN, INTERPRETER_START, LEADING_SEEDS, LEARNING_SHARE, LONG_SEARCH,
    MOST_TIME,
};
use super::search::{self, Search};
use super::{largest, learning};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::inputs::guidance;
use crate::inputs::input_source::InputSource;
use crate::judging::checked::CheckedBuild;
use crate::judging::setup::Setup;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::programs::builder::{BuildOptions, Profile};
use crate::repo::role::Role;
use crate::shape::{Family, Guidance};

/// The flags that steer a search.
#[derive(Clone, Copy)]
pub struct SearchFlags {
    pub seed: Option<u64>,
    pub runs: Option<u64>,
    pub duration: Option<Duration>,
    pub size: Option<i64>,
    /// One family, or one input of it.
    pub only: Option<(Family, Option<u64>)>,
}

impl SearchFlags {
    fn leaves_inputs_open(self) -> bool {
        self.runs.is_none() && self.size.is_none() && self.only.is_none()
    }
}

/// A search, with the builds on which its failure shows.
pub struct Searched {
    pub search: Search,
    pub ordinary: Programs,
    pub fast: Option<Programs>,
}

/// The search, the largest inputs, learning, and then the checked build. `progress` hears how many
/// inputs have passed, and in what time.
pub fn stress(
    setup: &Setup,
    mut plain: Programs,
    checked: Option<&Arc<CheckedBuild>>,
    flags: SearchFlags,
    progress: &(dyn Fn(u64, Duration) + Sync),
) -> Result<Searched> {
    let cancel = &setup.workers.cancel;
    let plan = plan(flags, setup, &plain.source)?;
    // The schedule shortens this where the brute may be too slow.
    let ordinary =
        Programs { brute_time: plain.rules.helper_time, ..plain.stopping_at_overflow(setup)? };
    let fast = ordinary.forking(setup)?;
    let primary = fast.as_ref().unwrap_or(&ordinary);
    let clock = WallClock::start();
    let mut guidance = Guidance::default();
    let mut rejected = 0;
    if let Some(shape) = ordinary.source.generating_shape() {
        let brute = ordinary.brute().map(|brute| brute.source.as_path());
        guidance = guidance::collect(setup, shape, brute)?;
        guidance.size = flags.size;
        guidance.first_seed = flags.seed.or(flags.only.and_then(|(_, seed)| seed));
        rejected = guidance::add_accepted(&primary.source, &mut guidance, plan.time, cancel)?;
    }
    let is_long = plan.time.is_none_or(|time| time >= LONG_SEARCH);
    let upgrade = |cancel: &Cancel| {
        let relinked = primary.relinked(setup, &setup.builder.stopped_by(cancel), is_long)?;
        Ok(relinked.map(|programs| Box::new(programs) as Box<dyn Subject>))
    };
    let engine = Engine {
        builds: ordinary.with_fast(fast.as_ref()),
        upgrade: Some(&upgrade),
        progress: Some(progress),
        ..Engine::new(&ordinary, &guidance, setup.workers, &clock)
    };
    let time = plan.time.unwrap_or(DEFAULT_TIME);
    let Plan { short_time, order: Order { seeds, .. }, .. } = plan;
    let mut search = search::search(engine, plan)?;
    search.evidence.rejected += rejected;
    search.lack = search.evidence.lack(search.runs >= seeds);
    let start_up = 2 * search.start_up;
    if search.from_shape {
        plain.brute_time = short_time + start_up + INTERPRETER_START;
    }
    if search.failure.is_none() && cancel.check().is_ok() {
        let engine = Engine::new(&plain, &guidance, setup.workers, &clock);
        let tries_largest = search.too_slow.is_none() && flags.leaves_inputs_open();
        let learns = flags.leaves_inputs_open()
            && search.inputs >= FEWEST_TO_LEARN
            && !plain.rules.judging.is_interactive();
        let mut traced = Ok(None);
        let build = || {
            build_early(checked);
            if learns {
                traced = traced_build(setup);
            }
        };
        while_building(setup, build, || {
            if tries_largest { largest::try_some(engine, &mut search) } else { Ok(()) }
        })?;
        if learns && search.failure.is_none() {
            let programs = Programs { traced: traced?, ..plain.clone() };
            learn(setup, engine, &programs, &mut search, time / LEARNING_SHARE)?;
        }
        search.lack = search.lack.and_then(|_| search.evidence.lack(search.runs >= seeds));
        return inspect(engine, &plain, checked, search);
    }
    search.failure = search.failure.or(search.too_slow.take());
    let ordinary = Programs { brute_time: plain.brute_time, ..ordinary.answered_by(search.oracle) };
    let mut fast =
        if search.was_fast { fast.map(|it| it.answered_by(search.oracle)) } else { None };
    if search.from_shape
        && let Some(fast) = &mut fast
    {
        fast.brute_time = short_time + start_up;
    }
    Ok(Searched { search, ordinary, fast })
}

/// The same with no search, and with all of the largest inputs. `each` hears their outcomes.
pub fn stress_largest(
    setup: &Setup,
    mut plain: Programs,
    checked: Option<&Arc<CheckedBuild>>,
    each: &mut (dyn FnMut(&str, &Outcome) + Send),
) -> Result<Searched> {
    plain.brute_time = setup.settings.short_time.max(plain.rules.limits.time / 2);
    let clock = WallClock::start();
    let shape = plain.source.generating_shape();
    let guidance =
        shape.map(|shape| guidance::collect(setup, shape, None)).transpose()?.unwrap_or_default();
    let engine = Engine::new(&plain, &guidance, setup.workers, &clock);
    let mut search = Search { evidence: Evidence::about(&plain), ..Search::default() };
    while_building(setup, || build_early(checked), || largest::try_all(engine, &mut search, each))?;
    inspect(engine, &plain, checked, search)
}

/// The largest inputs run one at a time, which leaves a core for the compiler.
fn while_building(
    setup: &Setup,
    build: impl FnOnce() + Send,
    work: impl FnOnce() -> Result<()>,
) -> Result<()> {
    if setup.workers.count == 1 {
        build();
        return work();
    }
    thread::scope(|scope| {
        scope.spawn(build);
        work()
    })
}

/// If it is sure to be needed. An error comes again when it is used.
fn build_early(checked: Option<&Arc<CheckedBuild>>) {
    if let Some(checked) = checked
        && checked.sees_more_than_overflow()
    {
        _ = checked.program();
    }
}

/// Nothing, if the language or its compiler cannot trace.
fn traced_build(setup: &Setup) -> Result<Option<Program>> {
    let options = BuildOptions { profile: Profile::Traced, ..setup.settings.build };
    Ok(setup.builder.build(&setup.submission, Role::Solution, options)?.ok())
}

fn learn(
    setup: &Setup,
    engine: Engine,
    programs: &Programs,
    search: &mut Search,
    time: Duration,
) -> Result<()> {
    let fast = if search.was_fast { programs.forking(setup)? } else { None };
    let builds = programs.with_fast(fast.as_ref());
    let coverage = learning::learn(Engine { builds, ..engine }, search, time)?;
    if let (Some(coverage), Some(traced), None) = (coverage, &programs.traced, &search.failure) {
        let lines = coverage.unreached(traced, &setup.submission, &setup.workers.cancel);
        search.unreached = lines.map(|lines| (coverage.traces, lines));
    }
    Ok(())
}

/// Looks for the faults that no comparison has shown. A broken limit comes last.
fn inspect(
    engine: Engine,
    plain: &Programs,
    checked: Option<&Arc<CheckedBuild>>,
    mut search: Search,
) -> Result<Searched> {
    let mut ordinary = plain.answered_by(search.oracle);
    if search.failure.is_none() {
        let has_searched = search.evidence.compared.count + search.evidence.alone.count
            > search.largest.len() as u64;
        let inspection =
            Inspection { engine, programs: plain, corpus: &search.corpus, has_searched };
        let mut found =
            checked.map(|checked| inspection.failed_check(checked)).transpose()?.flatten();
        if found.is_none() {
            found = inspection.unlike_the_answers(&search.evidence)?;
        }
        match found {
            Some((failure, programs)) => (search.failure, ordinary) = (Some(failure), programs),
            None => search.failure = search.too_slow.take(),
        }
    }
    if search.failure.is_none() {
        engine.workers.cancel.check()?;
    }
    search.elapsed = engine.clock.now();
    Ok(Searched { search, ordinary, fast: None })
}

fn plan(flags: SearchFlags, setup: &Setup, source: &InputSource) -> Result<Plan> {
    let one_seed = flags.only.and_then(|(_, seed)| seed);
    let mut order = match one_seed {
        Some(seed) => Order::of_seeds(seed, 1),
        None => Order::of_seeds(flags.seed.unwrap_or(1), flags.runs.unwrap_or(u64::MAX)),
    };
    if source.generating_shape().is_some() {
        order.lead = LEADING_SEEDS;
        order.families = match (flags.only, flags.size) {
            (Some((family, _)), _) => vec![family],
            (None, Some(_)) => vec![Family::Ladder, Family::Related, Family::Corner],
            (None, None) => Family::ALL.into(),
        };
    } else if flags.size.is_some() || flags.only.is_some_and(|(family, _)| family != Family::Seed) {
        let cause = "the inputs come from this generator, so --size and --only do not apply";
        return Err(Error::new(cause, "Give it its own arguments after --.").at(&source.source()));
    }
    let is_counted = flags.runs.is_some() || one_seed.is_some();
    let settings = &setup.settings;
    Ok(Plan {
        order,
        time: flags.duration.or((!is_counted).then_some(DEFAULT_TIME)),
        most_time: (!is_counted && flags.duration.is_none()).then_some(MOST_TIME),
        short_time: if flags.size.is_some() {
            settings.rules.helper_time
        } else {
            settings.short_time
        },
        runs_every_input: one_seed.is_some() || flags.size.is_some(),
    })
}
