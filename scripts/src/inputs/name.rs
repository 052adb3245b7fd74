//! The name of one of a search's inputs, from which it can be made again.

use std::fmt::{self, Display};

use crate::shape::{Family, SeedScale};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InputName {
    pub family: Family,
    pub seed: u64,
}

impl InputName {
    /// Any brute must manage these.
    pub fn is_tiny(self) -> bool {
        self.family == Family::Seed && self.seed <= SeedScale::LAST_TINY_SEED
    }
}

/// Reads a family's name alone, or that of one of its inputs.
pub fn parse(text: &str) -> Result<(Family, Option<u64>), String> {
    let (word, number) =
        text.split_once(['-', ' ']).map_or((text, None), |(word, number)| (word, Some(number)));
    let family = Family::ALL.into_iter().find(|family| family.to_string() == word);
    family.zip(number.map(str::parse).transpose().ok()).ok_or_else(|| {
        let kinds = Family::ALL.map(|family| family.to_string()).join(", ");
        format!("{text:?} is neither an input such as ladder-12, nor one of {kinds}")
    })
}

impl Display for InputName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joint = if self.family == Family::Seed { " " } else { "-" };
        write!(out, "{}{joint}{}", self.family, self.seed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_as_it_is_printed() {
        for number in 0..200 {
            let mut rng = testkit::Rng::from_seed(number);
            let name = InputName { family: rng.pick(&Family::ALL), seed: rng.range(0..=u64::MAX) };
            assert_eq!(parse(&name.to_string()), Ok((name.family, Some(name.seed))));
            assert_eq!(parse(&name.family.to_string()), Ok((name.family, None)));
            assert!(parse(&format!("{name}{}", rng.pick(&["x", "-", " 1"]))).is_err());
        }
    }
}
