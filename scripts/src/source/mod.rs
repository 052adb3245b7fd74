//! One program's text: its language, its header, and the other files that it names.

pub mod gather;
pub mod header;
pub mod language;
pub mod scan;
pub mod submission;
