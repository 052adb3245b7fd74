//! What the usual `stress` does with a problem's real programs, in order.

use std::time::Duration;

use super::engine::Engine;
use super::overflow::find_overflow;
use super::run::programs::Programs;
use super::run::tester::Subject;
use super::schedule::Plan;
use super::schedule::clock::{Clock, WallClock};
use super::schedule::order::Order;
use super::schedule::tuning::{DEFAULT_TIME, INTERPRETER_START, LEADING_SEEDS, LONG_SEARCH};
use super::search::{self, Search};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::inputs::guidance;
use crate::inputs::input_source::InputSource;
use crate::judging::setup::Setup;
use crate::judging::suite::overflow;
use crate::programs::builder::Profile;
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

/// A search, with the builds on which its failure shows.
pub struct Searched {
    pub search: Search,
    pub ordinary: Programs,
    pub fast: Option<Programs>,
}

/// `progress` hears how many inputs have passed, and in what time.
pub fn stress(
    setup: &Setup,
    mut ordinary: Programs,
    flags: SearchFlags,
    progress: &(dyn Fn(u64, Duration) + Sync),
) -> Result<Searched> {
    let cancel = &setup.workers.cancel;
    let plan = plan(flags, setup, &ordinary.source)?;
    // The schedule shortens this where the brute may be too slow.
    ordinary.brute_time = ordinary.rules.helper_time;
    let fast = ordinary.forking(setup)?;
    let primary = fast.as_ref().unwrap_or(&ordinary);
    let clock = WallClock::start();
    let mut guidance = Guidance::default();
    let mut rejected = 0;
    if let Some(shape) = ordinary.source.generating_shape() {
        let brute = ordinary.brute.as_ref().map(|brute| brute.source.as_path());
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
    let short_time = plan.short_time;
    let mut search = search::search(engine, plan)?;
    search.evidence.rejected += rejected;
    if search.failure.is_none()
        && let Some(checked) = look_for_overflow(setup, &ordinary, &guidance, &clock, &mut search)?
    {
        return Ok(Searched { search, ordinary: checked, fast: None });
    }
    let mut ordinary = ordinary.answered_by(search.oracle);
    let mut fast =
        if search.was_fast { fast.map(|it| it.answered_by(search.oracle)) } else { None };
    if search.from_shape {
        ordinary.brute_time = short_time + 2 * search.start_up + INTERPRETER_START;
        if let Some(fast) = &mut fast {
            fast.brute_time = short_time + 2 * search.start_up;
        }
    }
    Ok(Searched { search, ordinary, fast })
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
        short_time: if flags.size.is_some() {
            settings.rules.helper_time
        } else {
            settings.short_time
        },
        runs_every_input: one_seed.is_some() || flags.size.is_some(),
    })
}

/// If it finds one, that becomes the search's failure, and the builds that show it are returned.
fn look_for_overflow(
    setup: &Setup,
    programs: &Programs,
    guidance: &Guidance,
    clock: &dyn Clock,
    search: &mut Search,
) -> Result<Option<Programs>> {
    let is_checked = programs.checks_overflow || setup.settings.build.profile != Profile::Release;
    let ran_alone = search.from_shape && search.evidence.alone.count > 0;
    if is_checked || !ran_alone || setup.workers.cancel.check().is_err() {
        return Ok(None);
    }
    let Some(solution) = overflow::with_checks(setup, Profile::Trapping)? else { return Ok(None) };
    let checked = Programs { solution, checks_overflow: true, ..programs.without_brute() };
    let engine = Engine::new(&checked, guidance, setup.workers, clock);
    search.failure = find_overflow(engine, &search.corpus, setup.settings.short_time)?;
    Ok(search.failure.is_some().then_some(checked))
}
