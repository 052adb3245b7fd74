//! How a search's time is shared between quick runs and the two kinds of slow ones.

use std::time::Duration;

use super::tuning::{ALONE_HEAD_START, ALONE_SHARE, LONG_SHARE, QUICK_START, UNTIMED_HEAD_START};

#[derive(Clone, Copy, PartialEq)]
pub enum Share {
    Quick,
    Long,
    Alone,
}

pub struct Shares {
    is_timed: bool,
    /// What the finished inputs have taken, for each share.
    spent: [Duration; 3],
}

impl Shares {
    pub fn new(is_timed: bool) -> Shares {
        Shares { is_timed, spent: [Duration::ZERO; 3] }
    }

    pub fn spend(&mut self, share: Share, time: Duration) {
        self.spent[share as usize] += time;
    }

    /// `running` is what the share's unfinished inputs have taken so far.
    pub fn has_room(&self, share: Share, running: Duration) -> bool {
        let quick = self.spent[Share::Quick as usize];
        let allowed = match (share, self.is_timed) {
            (Share::Quick, _) => return true,
            (Share::Long, true) => quick.saturating_sub(QUICK_START).mul_f64(LONG_SHARE),
            (Share::Long, false) => quick.mul_f64(LONG_SHARE) + UNTIMED_HEAD_START,
            (Share::Alone, true) => quick.mul_f64(ALONE_SHARE) + ALONE_HEAD_START,
            (Share::Alone, false) => quick.mul_f64(ALONE_SHARE) + UNTIMED_HEAD_START,
        };
        self.spent[share as usize] + running < allowed
    }
}
