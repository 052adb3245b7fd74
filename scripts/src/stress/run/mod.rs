//! Running one input: the builds, forking, and the cross-check of the one against the other.

pub mod crosscheck;
pub mod programs;
pub mod tester;
mod trial;
