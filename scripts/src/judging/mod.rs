//! From one run of a solution to its verdict. Nothing here prints.

pub mod checked;
pub mod compare;
pub mod doubt;
pub mod interactive;
pub mod limits;
pub mod part;
pub mod passthrough;
pub mod referee;
pub mod rules;
pub mod setup;
pub mod suite;
pub mod verdict;
