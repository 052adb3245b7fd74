//! The usual `judge stress`: setting a search up, and what follows a clean one.

use std::time::{Duration, Instant};

use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};

use crate::commands::options::Options;
use crate::commands::session::{Conclusion, Session};
use crate::inputs::guidance;
use crate::inputs::input_source::InputSource;
use crate::judging::oracle::Oracle;
use crate::judging::overflow;
use crate::judging::setup::Setup;
use crate::programs::Program;
use crate::programs::builder::Profile;
use crate::repo::helper_file::HelperFile;
use crate::repo::role::Role;
use crate::report::summary::TargetResult;
use crate::report::{coverage, stress as report, words};
use crate::shape::{Family, Guidance};
use crate::stress::{self, Lineup, Order, Plan, Search, Subject};

const DEFAULT_TIME: Duration = Duration::from_secs(3);
const LONG_SEARCH: Duration = Duration::from_secs(10);
const LARGE_BYTES: u64 = 20_000;
const LEADING_SEEDS: u64 = 48;
/// Programs that take longer than this on a tiny input gain nothing from forking, and have no
/// time for many tiny inputs.
const SLOW_START: Duration = Duration::from_millis(150);

pub fn run(
    session: &Session,
    setup: &Setup,
    source: InputSource,
    solution: Program,
) -> Result<TargetResult> {
    let options = session.options;
    let console = session.console;
    let mut ordinary = line_up(session, setup, source, solution)?;
    let mut fast = ordinary.forking(setup)?;
    let mut order = order_for(options, &ordinary.source)?;
    let is_one_input = matches!(options.only, Some((_, Some(_))));
    let mut time =
        options.duration.or((options.runs.is_none() && !is_one_input).then_some(DEFAULT_TIME));
    let mut guidance = Guidance::default();
    let mut rejected = 0;
    let mut preparing = Duration::ZERO;
    if let Some(shape) = ordinary.source.generating_shape() {
        let primary = fast.as_ref().unwrap_or(&ordinary);
        let cancel = &setup.workers.cancel;
        guidance =
            guidance::collect(setup, shape, ordinary.brute.as_ref().map(|it| it.source.as_path()))?;
        guidance.size = options.size;
        guidance.first_seed = options.seed.or(options.only.and_then(|only| only.1));
        let started = Instant::now();
        rejected = guidance::add_accepted(&primary.source, &mut guidance, time, cancel)?;
        preparing = started.elapsed();
        time = time.map(|time| time.saturating_sub(preparing));
        let least = guidance.parents.iter().min_by_key(|tape| shape.extent(tape).weight());
        let tiny = match least.filter(|_| ordinary.source.validator.is_some()) {
            Some(tape) => shape.print(tape),
            None => shape.small(1, 0)?.text,
        };
        let start_up = primary.time_start_up(&tiny, cancel)?;
        if start_up > SLOW_START {
            fast = None;
            order.lead = 0;
        }
        // The ordinary builds may have to load an interpreter too.
        ordinary.start_up = if fast.is_some() { start_up + SLOW_START / 3 } else { start_up };
        if options.size.is_none() {
            ordinary.large_bytes = LARGE_BYTES.max(4 * tiny.len() as u64);
        }
        if let Some(fast) = &mut fast {
            fast.start_up = start_up;
            fast.large_bytes = ordinary.large_bytes;
        }
    }
    let upgrade = |cancel: &Cancel| {
        let builder = setup.builder.stopped_by(cancel);
        let relinked = fast.as_ref().unwrap_or(&ordinary).relinked(
            setup,
            &builder,
            time.is_none_or(|it| it >= LONG_SEARCH),
        )?;
        Ok(relinked.map(|lineup| Box::new(lineup) as Box<dyn Subject>))
    };
    let plan = Plan {
        builds: ordinary.with_fast(fast.as_ref()),
        upgrade: Some(&upgrade),
        order: &order,
        guidance: &guidance,
        is_insisted_on: is_one_input || options.size.is_some(),
        time,
        workers: setup.workers,
    };
    let mut search =
        stress::search(&plan, |runs, elapsed| console.progress(&report::pace(runs, elapsed)))?;
    search.elapsed += preparing;
    search.coverage.iter_mut().for_each(|coverage| coverage.rejected += rejected);
    if let Some(lineup) = look_for_overflow(session, setup, &ordinary, &guidance, &mut search)? {
        return Conclusion { session, setup, lineup: &lineup }.conclude(&search, None, None);
    }
    if search.failure.is_none() {
        setup
            .workers
            .cancel
            .check()
            .or_else(|error| if search.inputs > 0 { Ok(()) } else { Err(error) })?;
        coverage::refuse_if_empty(&search, &ordinary, options.size.is_some())?;
        report::searched(console, &search, ordinary.rules.judging.best_verdict());
        coverage::show(console, &search, &ordinary, &setup.submission);
    }
    let trusted =
        fast.filter(|_| search.diverged_on.is_none()).map(|it| it.answered_by(search.oracle));
    let lineup = &ordinary.answered_by(search.oracle);
    Conclusion { session, setup, lineup }.conclude(&search, trusted.as_ref(), None)
}

/// The ordinary builds, with the oracles that have passed a quick look.
fn line_up(
    session: &Session,
    setup: &Setup,
    source: InputSource,
    solution: Program,
) -> Result<Lineup> {
    source.refuse_arguments(&source.arguments)?;
    let mut lineup = Lineup::ordinary(setup, source, solution, session.options.no_brute)?;
    let mut helpers = Vec::from_iter(lineup.brute.as_ref().map(|brute| brute.source.clone()));
    helpers.push(lineup.source.source());
    for helper in helpers.iter().filter(|it| HelperFile::at(&setup.target, it).is_leftover()) {
        report::leftover(helper);
    }
    Conclusion { session, setup, lineup: &lineup }.vet_brute()?;
    if session.options.size.is_some() {
        lineup.brute_time = lineup.rules.helper_time;
    }
    if lineup.brute.is_none()
        || lineup.source.generating_shape().is_none()
        || setup.target.problem.is_none()
    {
        return Ok(lineup);
    }
    let mut sources = setup.independent_approaches()?;
    sources.retain(|(_, role)| *role == Role::Alternative);
    let built =
        setup.workers.map(&sources, |(source, role), _| Ok(setup.build_helper(source, *role)))?;
    for program in built {
        let vetted = program.and_then(|program| {
            let distrust = Oracle::new(setup, &lineup.rules, &program)?.glance()?;
            distrust.map_or(Ok(program), |it| Err(words::distrust(&it)))
        });
        match vetted {
            Err(error @ Error::Failed(_)) => report::left_out(&error),
            other => lineup.alternatives.push(other?),
        }
    }
    Ok(lineup)
}

fn order_for(options: &Options, source: &InputSource) -> Result<Order> {
    let mut order = match options.only {
        Some((_, Some(seed))) => Order::of_seeds(seed, 1),
        _ => Order::of_seeds(options.seed.unwrap_or(1), options.runs.unwrap_or(u64::MAX)),
    };
    let needs_shape =
        options.size.is_some() || options.only.is_some_and(|only| only.0 != Family::Seed);
    if source.generating_shape().is_some() {
        order.lead = LEADING_SEEDS;
        order.families = match (options.only, options.size) {
            (Some((family, _)), _) => vec![family],
            (None, Some(_)) => vec![Family::Ladder, Family::Related, Family::Corner],
            (None, None) => Family::ALL.into(),
        };
    } else if needs_shape {
        let cause = "the inputs come from this generator, so --size and --only do not apply";
        return Err(Error::new(cause, "Give it its own arguments after --.").at(&source.source()));
    }
    Ok(order)
}

/// If it finds one, that becomes the search's failure, and the builds that show it are returned.
fn look_for_overflow(
    session: &Session,
    setup: &Setup,
    lineup: &Lineup,
    guidance: &Guidance,
    search: &mut Search,
) -> Result<Option<Lineup>> {
    let cancel = &setup.workers.cancel;
    let is_checked = lineup.checks_overflow || setup.settings.build.profile != Profile::Release;
    let Some(coverage) = search.coverage.as_ref().filter(|it| it.alone.count > 0) else {
        return Ok(None);
    };
    if is_checked || search.failure.is_some() || cancel.check().is_err() {
        return Ok(None);
    }
    session.console.progress("looking for overflow");
    let Some(solution) = overflow::with_checks(setup, Profile::Trapping)? else { return Ok(None) };
    let checked = Lineup { solution, checks_overflow: true, ..lineup.without_brute() };
    search.failure = stress::find_overflow(&checked, coverage, guidance, cancel)?;
    Ok(search.failure.is_some().then_some(checked))
}
