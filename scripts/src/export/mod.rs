//! The one file that a judge is given: bundling it, translating it to C, trying it, and handing it over.

mod adapt;
pub mod browser;
pub mod bundle;
pub mod clipboard;
pub mod destination;
mod editions;
pub mod equivalence;
pub mod standalone;
pub mod to_c;
