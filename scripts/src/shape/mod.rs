//! One description of an input, from which come a generator, a validator, the extreme inputs and
//! the edits of a shrinker. docs/shapes.md has the language.
//!
//! All of them work on a [`Tape`]: every number of an input in order, with each letter as its place
//! in the alphabet. What the text only implies, such as a word's length or which alternative was
//! taken, is on the tape too, so it can be edited like any other number.

mod choose;
mod condition;
mod expression;
mod extremes;
mod families;
mod graphs;
mod make;
mod measure;
mod mutate;
mod narrow;
mod parse;
mod print;
mod read;
mod refit;
mod solve;
mod spelling;
mod stride;
mod syntax;
mod values;

#[cfg(test)]
pub mod tests;

pub use read::Violation;
pub use values::SlotId;

pub use choose::extreme::Extreme;
pub use choose::seeded::SeedScale;
pub use choose::varied::{Family, Guidance};
pub use make::Draft;
pub use measure::Extent;
pub use mutate::{Cap, Edit};
pub use refit::{Cut, Fate};
pub use syntax::{Kind, Shape, Slot};

/// The most numbers and letters in one input.
pub const MAX_CELLS: usize = 20_000_000;

/// It is packed, since fresh memory is most of what a large input costs.
#[repr(C, packed)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// A real number is held as a whole number of its smallest steps.
    pub value: i64,
    pub slot: SlotId,
    /// How many decimals it was written with.
    pub decimals: u8,
}

pub type Tape = Vec<Cell>;

/// What is wrong with a shape, and where in its text.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub at: usize,
    pub cause: String,
    /// The form that is expected there, or what else to do.
    pub advice: &'static str,
}

impl Mistake {
    fn new(at: usize, cause: impl Into<String>, advice: &'static str) -> Mistake {
        Mistake { at, cause: cause.into(), advice }
    }
}
