//! Rewriting `stress/` from the recipe in the generator's header.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::base::cancel::Cancel;
use crate::base::error::{Context, Error, Result};
use crate::base::files;
use crate::base::os::files::real_path;
use crate::base::os::files::rename;
use crate::base::scratch::{Spool, TempDir};
use crate::inputs::input_source::{InputSource, missing_shape};
use crate::inputs::maker::Maker;
use crate::inputs::plan::{self, Planned};
use crate::judging::doubt::{Doubt, Unsound};
use crate::judging::referee::{Referee, retry_near_miss_alone};
use crate::judging::rules::Rules;
use crate::judging::setup::Setup;
use crate::judging::suite::oracle::{Distrust, Oracle};
use crate::judging::verdict::cause::Cause;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::programs::helper::Helper;
use crate::repo::cases::{self, LIMITS_ONLY};
use crate::repo::group::Group;
use crate::repo::helper_file::HelperFile;
use crate::repo::role::Role;
use crate::repo::swap;
use crate::stress::{self, Programs};

pub struct Rewritten {
    pub folder: PathBuf,
    /// Where the files that were in the way have gone.
    pub attic: PathBuf,
    pub cases: usize,
    pub written: usize,
    pub set_aside: usize,
    /// How many of the cases have no answer.
    pub unanswered: usize,
}

pub enum Generated {
    Rewritten(Rewritten),
    /// The solution failed on this case, so nothing was written.
    Disagreement(String, Outcome),
    Distrusted(Distrust),
}

/// `progress` hears the name of each case as it is begun.
pub fn generate(
    setup: &Setup,
    solution: &Program,
    progress: impl Fn(&str) + Sync,
) -> Result<Generated> {
    let rules = setup.rules()?;
    let source = InputSource::of(setup, &[])?;
    let from_shape = source.generating_shape().is_some();
    if from_shape && setup.shape_file().is_leftover() {
        return Err(missing_shape(setup));
    }
    let recipe = plan::recipe(&source)?;
    if recipe.is_empty() {
        let next = "Add a line such as `//! Stress: small 1-5` to its header.";
        return Err(Error::new("it has no recipe", next).at(&source.source()));
    }
    Maker::new(&source, &setup.workers.cancel)?.refuse_if_unseeded(&recipe)?;
    let mut approaches = setup.independent_approaches()?;
    approaches.retain(|(path, _)| HelperFile::at(&setup.target, path).own().is_some());
    let oracles = setup.build_approaches(&approaches)?;
    if oracles.is_empty() && rules.judging.needs_answers() {
        return Err(setup.missing(Role::Brute));
    }
    // Cases wait on the disk that they are bound for, so memory does not grow with them.
    let data = &setup.target.data;
    let nearby = data.ancestors().find(|it| it.is_dir()).unwrap_or(&setup.target.folder);
    let folder = TempDir::inside(nearby).cannot("write in", nearby)?;
    let draft = Draft { setup, solution, rules, oracles, source, folder };
    let kept = draft.write_inputs(&recipe, &progress)?;

    let mut heard: BTreeSet<usize> = BTreeSet::new();
    let mut disagreement = None;
    let answer = |planned: &&Planned, cancel: &Cancel| {
        progress(&planned.name);
        draft.answer_and_judge(planned, cancel).map_err(|error| blame(error, planned))
    };
    setup.workers.each_in_order(&kept, answer, |planned, (oracle, outcome)| {
        heard.extend(oracle);
        if outcome.passed() {
            return Ok(ControlFlow::Continue(()));
        }
        let case = format!("{}/{}", Group::Stress.folder(), planned.name);
        disagreement = Some(Generated::Disagreement(case, outcome));
        Ok(ControlFlow::Break(()))
    })?;
    if let Some(disagreement) = disagreement {
        return Ok(disagreement);
    }
    if heard.is_empty() && draft.rules.judging.needs_answers() {
        draft.answer_a_sample()?;
    }
    for index in heard {
        let oracle = Oracle::new(setup, &draft.rules, &draft.oracles[index])?;
        if let Some(distrust) = oracle.without(Group::Stress).examine()? {
            return Ok(Generated::Distrusted(distrust));
        }
    }
    rewrite(data, draft.folder.path(), kept.len()).map(Generated::Rewritten)
}

fn blame(error: Error, planned: &Planned) -> Error {
    error.during(&format!("on seed {}, for {}", planned.seed, planned.name))
}

/// The new cases, before they take the place of the old.
struct Draft<'a> {
    setup: &'a Setup<'a>,
    solution: &'a Program,
    rules: Rules,
    oracles: Vec<Program>,
    source: InputSource,
    folder: TempDir,
}

impl Draft<'_> {
    /// Returns those that were written. An input that repeats is, only if it is stored already.
    fn write_inputs<'a>(
        &self,
        recipe: &'a [Planned],
        progress: impl Fn(&str),
    ) -> Result<Vec<&'a Planned>> {
        let mut maker = Maker::new(&self.source, &self.setup.workers.cancel)?;
        let mut kept = Vec::new();
        for planned in recipe {
            progress(&planned.name);
            let made = maker.planned(planned).map_err(|error| blame(error, planned))?;
            let is_stored = self.stored(planned, "in").exists();
            if let Some(made) = made.filter(|made| is_stored || !made.is_repeat) {
                self.write(planned, "in", made.input)?;
                kept.push(planned);
            }
        }
        Ok(kept)
    }

    /// Writes the answer. Returns which oracle gave it, and how the solution did.
    fn answer_and_judge(
        &self,
        planned: &Planned,
        cancel: &Cancel,
    ) -> Result<(Option<usize>, Outcome)> {
        let input = Spool::stored(&self.path(planned, "in"), true)?;
        let mut rules = self.rules.clone();
        let (oracle, mut answer) = match self.independent_answer(&input, cancel)? {
            Ok(answered) => (answered.0, Some(answered.1)),
            // A shape's inputs may be past any brute, and then they are kept for their size alone.
            Err(_) if self.source.generating_shape().is_some() => (None, None),
            Err(too_large) => return Err(too_large),
        };
        if oracle.is_none() {
            answer = self.stored_answer(planned, &input)?.or(answer);
        }
        if let Some(answer) = &answer {
            self.write(planned, "out", answer)?;
        } else {
            rules = rules.on_limits_alone();
            self.write(planned, LIMITS_ONLY.0, &Spool::holding(LIMITS_ONLY.1)?)?;
        }
        let answer = answer.map_or_else(Spool::new, Ok)?;
        let mut referee = Referee::new(self.solution, &rules, cancel)?;
        Ok((oracle, retry_near_miss_alone(true, || referee.judge(&input, &answer))?))
    }

    /// The first oracle that can take the input, and its answer. Some problems need none.
    /// The inner error says that the input is too large for them all.
    fn independent_answer(
        &self,
        input: &Spool,
        cancel: &Cancel,
    ) -> Result<Result<(Option<usize>, Spool)>> {
        let mut options = self.rules.helper_options();
        if self.source.generating_shape().is_some() {
            options.time = self.setup.settings.short_time.max(self.rules.limits.time);
        }
        let mut too_large: Option<Error> = None;
        let asked = if self.rules.judging.needs_answers() { &self.oracles[..] } else { &[] };
        for (index, oracle) in asked.iter().enumerate() {
            let mut helper = Helper::new(oracle, options.clone(), cancel)?;
            let error = match helper.produce(Some(input.path()), &[]) {
                Ok(()) => match self.doubt(oracle, &helper, input, cancel)? {
                    None => return Ok(Ok((Some(index), helper.output().copy()?))),
                    Some(unsound) => {
                        too_large = Some(unsound.error);
                        continue;
                    }
                },
                Err(error @ Error::Failed(_)) => too_large.insert(error),
                Err(stopped) => return Err(stopped),
            };
            if !helper.was_too_much {
                stress::excuse_crash(
                    &self.programs(oracle)?,
                    &input.bytes()?,
                    error.clone(),
                    cancel,
                )?;
            }
        }
        Ok(too_large.map_or(Ok((None, Spool::new()?)), Err))
    }

    /// Examines an answer from which the solution's output differs.
    fn doubt(
        &self,
        oracle: &Program,
        run: &Helper,
        input: &Spool,
        cancel: &Cancel,
    ) -> Result<Option<Unsound>> {
        let outcome =
            Referee::new(self.solution, &self.rules, cancel)?.judge(input, run.output())?;
        if !outcome.cause.as_ref().is_some_and(Cause::rests_on_the_answer) {
            return Ok(None);
        }
        Doubt::of(self.setup, &self.rules, oracle)?.examine(input, run.usage.cpu, cancel)
    }

    fn programs(&self, oracle: &Program) -> Result<Programs> {
        Ok(Programs {
            oracles: vec![stress::Oracle::new(self.setup, &self.rules, oracle.clone())?],
            brute_time: self.setup.settings.short_time.max(self.rules.limits.time),
            ..Programs::new(
                self.setup,
                self.source.clone(),
                self.solution.clone(),
                self.rules.clone(),
            )
        })
    }

    /// Oracles that answer nothing at all are broken, and not merely slow.
    fn answer_a_sample(&self) -> Result<()> {
        let samples = cases::of(&self.setup.target, false)?;
        let sample = samples.into_iter().find(|case| case.group() == Some(Group::Sample));
        let input = match sample {
            Some(sample) => Spool::stored(&sample.input, self.rules.raw)?,
            None => Maker::new(&self.source, &self.setup.workers.cancel)?.seeded(1)?.copy()?,
        };
        let answered = self.independent_answer(&input, &self.setup.workers.cancel)?;
        answered.map(drop).map_err(|error| error.during("on any input"))
    }

    /// The answer that is stored for this very input.
    fn stored_answer(&self, planned: &Planned, input: &Spool) -> Result<Option<Spool>> {
        let [old_input, old_answer] =
            ["in", "out"].map(|extension| self.stored(planned, extension));
        let is_same =
            old_input.is_file() && Spool::stored(&old_input, self.rules.raw)?.equals(input)?;
        (is_same && old_answer.is_file())
            .then(|| Spool::stored(&old_answer, self.rules.raw))
            .transpose()
    }

    fn stored(&self, planned: &Planned, extension: &str) -> PathBuf {
        let folder = self.setup.target.data.join(Group::Stress.folder());
        folder.join(format!("{}.{extension}", planned.name))
    }

    fn path(&self, planned: &Planned, extension: &str) -> PathBuf {
        self.folder.path().join(format!("{}.{extension}", planned.name))
    }

    fn write(&self, planned: &Planned, extension: &str, text: &Spool) -> Result<()> {
        let file = File::create_new(self.path(planned, extension));
        let copied = file.and_then(|mut file| io::copy(&mut text.reader(), &mut file));
        copied.map(drop).cannot("write in", &self.setup.target.data)
    }
}

/// Makes `stress/` hold exactly what `draft` does, in one step. Anything else may be someone's work,
/// so it is set aside.
fn rewrite(data: &Path, draft: &Path, cases: usize) -> Result<Rewritten> {
    let folder = data.join(Group::Stress.folder());
    let attic = data.join(".replaced");
    let real = real_path(&folder).unwrap_or(folder.clone());
    swap::finish(&real);
    // An earlier run may have been killed.
    set_aside(&swap::outgoing(&real), &real, &attic)?;
    _ = fs::remove_dir_all(swap::incoming(&real));
    let fresh = files::list(draft)?;
    let mut written = 0;
    for path in &fresh {
        written += usize::from(!has_copy(path, &real)?);
    }
    let is_mark = |path: &&PathBuf| path.extension() == Some(LIMITS_ONLY.0.as_ref());
    let unanswered = fresh.iter().filter(is_mark).count();
    if written > 0 || files::list(&real)?.len() != fresh.len() {
        for path in &fresh {
            move_file(path, &swap::incoming(&real).join(files::name(path)))?;
        }
        swap::swap(&real)?;
    }
    let set_aside = set_aside(&swap::outgoing(&real), &real, &attic)?;
    Ok(Rewritten { folder, attic, cases, written, set_aside, unanswered })
}

fn has_copy(path: &Path, folder: &Path) -> Result<bool> {
    let other = folder.join(files::name(path));
    Ok(path.is_file()
        && other.is_file()
        && Spool::stored(path, true)?.equals(&Spool::stored(&other, true)?)?)
}

/// Empties and removes `old`. Returns how many of its files `new` lacks, which go to the `attic`.
fn set_aside(old: &Path, new: &Path, attic: &Path) -> Result<usize> {
    let Ok(entries) = fs::read_dir(old) else { return Ok(0) };
    let mut moved = 0;
    for entry in entries {
        let path = entry.cannot("list", old)?.path();
        let name = path.file_name().unwrap_or_default();
        if has_copy(&path, new)? {
            fs::remove_file(&path).cannot("remove", &path)?;
        } else if files::name(&path).starts_with('.') && !new.join(name).exists() {
            move_file(&path, &new.join(name))?;
        } else {
            let mut places = (1..).map(|n: u32| attic.join(n.to_string()).join(name));
            let free = places.find(|place| place.symlink_metadata().is_err());
            move_file(&path, &free.unwrap_or_default())?;
            moved += 1;
        }
    }
    fs::remove_dir(old).cannot("remove", old)?;
    Ok(moved)
}

fn move_file(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to)).cannot("create", to)?;
    match rename(from, to) {
        // stress/ may be a link to a larger disk.
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            fs::copy(from, to).and_then(|_| fs::remove_file(from)).cannot("create", to)
        }
        moved => moved.cannot("create", to),
    }
}
