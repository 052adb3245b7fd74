//! One file a command. They share `options` and `session`, and never import each other.

pub mod add;
pub mod attempt;
pub mod bench;
pub mod build;
pub mod check;
pub mod export;
pub mod generate;
pub mod import;
pub mod list;
pub mod new;
pub mod options;
pub mod run;
mod session;
pub mod shape;
pub mod shrink;
pub mod start;
pub mod stress;
pub mod test;

use crate::report::summary::TargetResult;

/// The exit codes. Over several targets, the highest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    NotJudged = 2,
}

impl Status {
    fn of(result: &TargetResult) -> Status {
        match result {
            TargetResult::Passed(_) => Status::Passed,
            TargetResult::Failed(..) | TargetResult::Broken => Status::Failed,
            TargetResult::NotJudged => Status::NotJudged,
        }
    }

    fn passed_if(condition: bool) -> Status {
        if condition { Status::Passed } else { Status::Failed }
    }
}
