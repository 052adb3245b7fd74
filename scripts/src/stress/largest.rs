//! Trying the largest inputs under the real limits, and against an oracle if one can answer.

use super::engine::Engine;
use super::run::tester::Stage;
use super::schedule::sequence::Sequence;
use super::schedule::tuning::{
    ASSURED_SIZE, LARGEST, LARGEST_SEEDS, LARGEST_SOLUTION_TIME, ORACLE_REACH,
};
use super::search::Search;
use crate::base::error::{Error, Result};
use crate::inputs::candidate::Request;
use crate::inputs::input_source::InputSource;
use crate::inputs::plan::{self, Planned};
use crate::judging::verdict::outcome::Outcome;

/// All that `--largest` asks for: a shape's extremes, or a few of a generator's seeds.
pub fn try_all(
    engine: Engine,
    search: &mut Search,
    each: &mut (dyn FnMut(&str, &Outcome) + Send),
) -> Result<()> {
    let source = engine.builds.ordinary.source();
    let mut planned = plan::all_extremes(source, engine.guidance);
    if source.generator.is_some() {
        let of_seed = |seed: u64| Planned::seed(format!("seed {seed}"), seed, &source.arguments);
        planned = (1..=LARGEST_SEEDS).map(of_seed).collect();
    }
    let sequence =
        Sequence::at_stage(Stage::FULL, planned.into_iter().map(Request::Planned), engine.clock);
    search.try_list(Engine { workers: &engine.workers.only_one(), ..engine }, sequence, each)?;
    search.runs = search.inputs;
    if search.inputs == 0 {
        engine.workers.cancel.check()?;
        let cause =
            "none of its extreme inputs could be made, or the validator accepts none in time";
        return Err(Error::new(cause, "Write a generator for large inputs.").at(&source.source()));
    }
    Ok(())
}

/// After a search: as many extremes as there is time for.
pub fn try_some(engine: Engine, search: &mut Search) -> Result<()> {
    let subject = engine.builds.ordinary;
    if !are_legal(subject.source()) {
        return Ok(());
    }
    let [compared, alone] =
        [&search.evidence.compared, &search.evidence.alone].map(|it| it.reached.size);
    let is_in_reach = subject.oracles() == 0 || compared >= alone / ORACLE_REACH;
    let stage = if is_in_reach {
        Stage { oracle: search.corpus.compared.best_oracle(), ..Stage::FULL }
    } else {
        Stage::ALONE
    };
    let extremes =
        plan::all_extremes(subject.source(), engine.guidance).into_iter().map(Request::Planned);
    let mut sequence = Sequence::at_stage(stage, extremes, engine.clock);
    sequence.optional = Some(LARGEST);
    sequence.assured_size = ASSURED_SIZE;
    sequence.free_time = LARGEST_SOLUTION_TIME;
    search.try_list(
        Engine { workers: &engine.workers.only_one(), ..engine },
        sequence,
        &mut |_, _| {},
    )
}

/// A generator may know a rule that its shape does not.
fn are_legal(source: &InputSource) -> bool {
    source.generator.is_none() || source.validator.is_some()
}
