//! Lists of inputs to make: a shape's extremes, and the recipe that defines `stress/`.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

use super::input_source::InputSource;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::shape::{Extreme, Guidance};
use crate::source::submission::Submission;

const MAX_CASES: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Planned {
    /// In a recipe, it is the stem of the case's files.
    pub name: String,
    pub seed: u64,
    pub arguments: Vec<OsString>,
    /// A shape's extreme input, in place of the seed's.
    pub extreme: Option<Extreme>,
}

impl Planned {
    fn extreme(extreme: Extreme) -> Planned {
        Planned { extreme: Some(extreme), ..Planned::seed(extreme.full_name(), 0, &[]) }
    }

    pub fn seed(name: String, seed: u64, arguments: &[OsString]) -> Planned {
        Planned { name, seed, arguments: arguments.into(), extreme: None }
    }
}

pub fn extremes(source: &InputSource) -> Vec<Planned> {
    source.shape.iter().flat_map(|shape| shape.extremes()).map(Planned::extreme).collect()
}

/// The same, and those that are never stored.
pub fn all_extremes(source: &InputSource, guidance: &Guidance) -> Vec<Planned> {
    let further = source.shape.iter().flat_map(|shape| shape.further_extremes(&guidance.words));
    extremes(source).into_iter().chain(further.map(Planned::extreme)).collect()
}

/// The generator's recipe. That of a shape is some small inputs, and then its extremes.
pub fn recipe(source: &InputSource) -> Result<Vec<Planned>> {
    if let Some(generator) = &source.generator {
        return recipe_in(&generator.source);
    }
    let small = |number: u64| Planned::seed(format!("small-{number}"), 100 * number, &[]);
    Ok((1..=5).map(small).chain(extremes(source)).collect())
}

/// The `Stress: NAME SEEDS [ARGS...]` lines of a generator's header.
pub fn recipe_in(generator: &Path) -> Result<Vec<Planned>> {
    parse(&Submission::of(generator)?.header()?.recipe).map_err(|cause| {
        Error::new(cause, "A recipe line reads like `Stress: large 1-4 ARGS`.").at(generator)
    })
}

fn parse(lines: &[String]) -> Result<Vec<Planned>, String> {
    let mut entries = Vec::new();
    let mut names: HashSet<String> = HashSet::new();
    for line in lines {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [name, seeds, ref arguments @ ..] = words[..] else {
            return Err(format!("the recipe line {line:?} needs a name and seeds"));
        };
        let (first, last) = seeds.split_once('-').unwrap_or((seeds, seeds));
        let seeds = first.parse::<u64>().ok().zip(last.parse::<u64>().ok());
        let Some((first, last)) = seeds.filter(|(a, b)| a <= b && text::is_plain_name(name)) else {
            let wanted = "a plain name, then seeds such as 1-4";
            return Err(format!("the recipe line {line:?} needs {wanted}"));
        };
        let arguments: Vec<OsString> = arguments.iter().map(Into::into).collect();
        for seed in first..=last {
            let name = format!("{name}-{seed}");
            if !names.insert(name.to_lowercase()) {
                return Err(format!("the recipe makes {name} twice"));
            } else if names.len() > MAX_CASES {
                return Err(format!("the recipe makes more than {MAX_CASES} cases"));
            }
            entries.push(Planned::seed(name, seed, &arguments));
        }
    }
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_gives_its_seeds_and_never_a_path() {
        for seed in 0..2000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let name = rng.string("ab1-./", 3);
            let first = rng.range(0..9);
            let last = rng.range(0..9);
            match parse(&[format!("{name}  {first}-{last} x")]) {
                Ok(entries) => {
                    assert!(entries.iter().map(|entry| entry.seed).eq(first..=last));
                    for entry in entries {
                        assert!(!entry.name.contains(['.', '/']) && entry.arguments == ["x"]);
                    }
                }
                Err(_) => assert!(first > last || !text::is_plain_name(&name)),
            }
        }
        assert!(parse(&["a 0-18446744073709551615".into()]).is_err());
        assert!(parse(&["a 1-2".into(), "A 2".into()]).is_err());
    }
}
