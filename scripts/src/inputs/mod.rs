//! Making inputs, from a generator or a shape.

pub mod candidate;
pub mod guidance;
pub mod input_source;
pub mod maker;
pub mod name;
pub mod plan;
