//! Looking for an input on which a solution fails, and making it small.

mod corpus;
mod decide;
mod engine;
mod evidence;
#[cfg(test)]
mod fake;
mod flakiness;
mod given;
mod hidden;
mod largest;
mod learning;
mod policy;
mod run;
mod schedule;
mod search;
mod shrink;
#[cfg(test)]
mod tests;

pub use decide::Meaning;
pub use engine::Engine;
pub use evidence::{Evidence, Lack};
pub use flakiness::failure_rate;
pub use given::failure_within;
pub use policy::{SearchFlags, Searched, stress, stress_largest};
pub use run::programs::{Oracle, Programs};
pub use run::tester::{Counterexample, Judged, NoAnswer, Stage, Subject, Tested, Tester};
pub use schedule::clock::WallClock;
pub use schedule::sequence::Sequence;
pub use search::Search;
pub use shrink::{EDITING_TIME, Effort, Method, Stop, excuse_crash, minimise};
