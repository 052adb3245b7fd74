//! Reading code without compiling it.

pub mod bare;
pub mod constants;
pub mod java;
pub mod modulus;
pub mod opening;
pub mod pieces;
