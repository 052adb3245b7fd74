//! The one clock that a search reads, so that a test can replace it.

use std::time::{Duration, Instant};

pub trait Clock: Sync {
    /// The time since the search began.
    fn now(&self) -> Duration;
}

pub struct WallClock(Instant);

impl WallClock {
    pub fn start() -> WallClock {
        WallClock(Instant::now())
    }
}

impl Clock for WallClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}
