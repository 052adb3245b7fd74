//! Every tuned number of a search, with its reason.

use std::time::Duration;

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

// How long a search lasts.

/// The time of a search with no flags. It is short enough to run before every submission.
pub const DEFAULT_TIME: Duration = millis(3000);
/// How many seeds' own inputs come before any other. They are tiny, and find most bugs.
pub const LEADING_SEEDS: u64 = 48;
/// The order of the ladder's first seeds for slow programs. Seed 16 has the largest size.
pub const EARLY_RUNGS: [u64; 16] = [1, 16, 2, 4, 3, 8, 5, 6, 7, 9, 10, 11, 12, 13, 14, 15];
/// The fewest different inputs that a pass needs. With fewer, only tiny ones have been tried.
pub const ENOUGH_INPUTS: u64 = 50;
/// A search with no flags goes on up to this time, while it has had too few inputs.
pub const MOST_TIME: Duration = millis(45_000);
/// After so many repeats with no new input between them, there is hardly another to be had.
pub const REPEATS_IN_A_ROW: u64 = 200;
/// That is enough, if at least so many were compared. A brute that takes 10^n steps gets this far.
pub const FEWEST_INPUTS: u64 = 5;

// How long one run may last.

/// An oracle's short time limit, beyond its start. An input that is too large then costs little.
pub const QUICK_TIME: Duration = millis(10);
/// A brute that takes this long on a tiny input gains nothing from forking.
pub const SLOW_START: Duration = millis(150);
/// If the brute and the solution take this long on one, there is no time for the leading seeds.
pub const SLOW_RUN: Duration = millis(100);
/// What starting an interpreter may add to a brute's time, where it was measured forked.
pub const INTERPRETER_START: Duration = millis(100);
/// After the solution was slow this often on inputs like those that it had passed, it gets its
/// real time limit at once. It is probably in an endless loop, which ends the search.
pub const MOST_HANGS: u32 = 3;

// How the time is shared.

/// An input with more numbers and letters than this is slow to make and to run.
pub const LARGE_SIZE: u64 = 3000;
/// The seconds that runs with the long time limit may take, for each second of quick runs.
pub const LONG_SHARE: f64 = 0.6;
/// The same, for runs of the solution alone.
pub const ALONE_SHARE: f64 = 0.4;
/// A timed search begins with this much of quick runs only, since they find bugs soonest.
pub const QUICK_START: Duration = millis(250);
/// What the solution alone may take before any quick run, so that a large input comes early.
pub const ALONE_HEAD_START: Duration = millis(200);
/// What slow runs of either kind may take at once in a search that has no time limit.
pub const UNTIMED_HEAD_START: Duration = millis(2000);
/// The ladder's seeds that are multiples of this are large, so making one takes time too.
pub const HIGH_RUNGS: u64 = 8;

// Which inputs are passed over.

/// The largest size tried with the long time limit, as a multiple of the largest answered within
/// the short one. A brute seldom gets further than that.
pub const LONG_REACH: u64 = 100;
/// The share of the inputs like one that ran out of the short time that are still tried. Measured
/// times vary, and a retry is cheap.
pub const QUICK_RETRY: f64 = 1.0 / 4.0;
/// The same for the long time limit, where a retry is dear.
pub const SLOW_RETRY: f64 = 1.0 / 32.0;
/// A chance below this is taken as none, so that further failures need not be looked at.
pub const NO_CHANCE: f64 = 1e-6;
/// The largest size that a program manages is known well enough within this factor.
pub const CLOSE_SIZES: f64 = 1.3;
/// The same for a value, which matters by its digits.
pub const CLOSE_VALUES: f64 = 30.0;
/// A value up to this may bound a loop, so it is treated as a size.
pub const SMALL_VALUE: u64 = 1000;
/// A value within this factor of one that was answered is seldom why a program was too slow.
pub const HARMLESS_VALUES: u64 = 4;
/// One seed in this many is run even if its input repeats, for a solution that fails at random.
pub const REPEAT_INTERVAL: u64 = 16;

// What is remembered.

/// How many inputs are remembered by their digests. They take 16 bytes each.
pub const MOST_DIGESTS: usize = 500_000;
/// How many of the heaviest inputs are kept. No later pass has time for more.
pub const MOST_KEPT: usize = 60;
/// How many of an oracle's crashes are kept. The smallest are the hardest to put down to size.
pub const MOST_CRASHES: usize = 20;
/// Up to this many values, a crash that the brute shares is not put down to the size.
pub const SMALL_INPUT: u64 = 300;

// The fast builds.

/// Most bugs show sooner than this. A search that lasts longer gets static builds, if each worker
/// makes this many runs in such a time, since starting them is then what counts.
pub const FIRST_TRY: Duration = millis(250);
pub const SHORT_RUNS_A_WORKER: u64 = 30;
/// A search of this length can wait for a program that is slow to build.
pub const LONG_SEARCH: Duration = millis(10_000);
/// How many runs of new fast builds the ordinary builds repeat. Most differences show at once.
pub const FIRST_CHECKED: u64 = 8;
/// Later they repeat one in this many. It is a prime, so that it does not keep to the seeds of
/// one residue that a generator may switch on.
pub const CHECK_INTERVAL: u64 = 197;
/// An interpreter starts slowly. With a shape, repeats get this long, and one part in
/// `CHECK_SHARE` of the search.
pub const FREE_CHECKS: Duration = millis(60);
pub const CHECK_SHARE: u32 = 10;
/// Room for what an ordinary start adds to a forked run's memory, beyond what was measured.
pub const START_UP_BYTES: u64 = 4 << 20;
/// A failure of the fast builds alone is put down to them if it recurs this often.
pub const RECURRENCES: usize = 3;

// After the search.

/// So many of the largest inputs are always tried, and the others for this long.
pub const LARGEST: (usize, Duration) = (2, millis(1800));
/// Up to this much of the solution's own time is added to that. A slow one most needs them all.
pub const LARGEST_SOLUTION_TIME: Duration = millis(8000);
/// An oracle is asked about them if it has answered an input of this part of the largest size.
pub const ORACLE_REACH: u64 = 10;
/// How many seeds a generator is given for its largest inputs.
pub const LARGEST_SEEDS: u64 = 5;
/// The checked build runs so many of the inputs with a right output, and then more for this long.
pub const CHECKED_RIGHT: (usize, Duration) = (24, millis(600));
/// The same, for the inputs that nothing could answer. An overflow shows on the first few, if at all.
pub const CHECKED_UNANSWERED: (usize, Duration) = (6, millis(900));
/// On a slow or busy machine, those two passes take up to this many times as long again, until
/// they have had this many values. That is about twenty inputs of the usual largest size.
pub const GRACE_FACTOR: u32 = 6;
pub const ASSURED_SIZE: u64 = 2_500_000;
/// A checked run gets this many times the solution's short allowance.
pub const CHECKED_SLOWNESS: u32 = 3;
/// One compared input is kept for the checked build each time that their count grows by this part.
pub const SAMPLE_GROWTH: u64 = 6;
/// The time for making a doubtful failure so small that an oracle can say whether it is one.
pub const SECOND_OPINION: Duration = millis(1500);
/// A negative output that is nearer to zero may be an answer that falls as the input grows.
pub const WRAPPED_NEGATIVE: i64 = -1_000_000;
/// An oracle that has failed to answer this many of a list's inputs is not asked again. Each
/// failure costs its whole time limit.
pub const ORACLE_TRIES: usize = 2;

// Learning.

/// Learning gets one part in this many of the search's time.
pub const LEARNING_SHARE: u32 = 4;
/// It goes on up to this many times as long, while a comparison has values that are still untried.
pub const LEARNING_OVERTIME: u32 = 4;
/// After a search that had time for fewer inputs, it would get too few to learn from.
pub const FEWEST_TO_LEARN: u64 = 100;
/// A traced run is tens of times slower than the usual one. One that is longer gives no trace.
pub const TRACE_TIME: Duration = millis(150);
/// An oracle's time limit, beyond its start. The input is like one that it has answered.
pub const LEARNING_ORACLE_TIME: Duration = millis(30);
/// A block or a comparison that runs up to this often is new code for each count, and past that for
/// each power of two. A loop that matches a word runs once more for each right letter.
pub const EXACT_COUNTS: i64 = 8;
/// One comparison is given so many pairs of values, and each pair is tried at so many places.
pub const PAIRS_A_COMPARISON: u32 = 24;
pub const EDITS_A_PAIR: usize = 12;
/// If neither value of a pair is in the input, so many of its numbers are moved by their difference.
pub const SHIFTS_A_PAIR: usize = 2;
/// A run is worth making slower if it has taken this much longer than the quickest.
pub const SLOWER_RUN: Duration = millis(3);
/// An input that reached new code is picked from among so many of the latest.
pub const LATEST_PARENTS: [usize; 3] = [2, 8, usize::MAX];
/// The share of the changes that touch only one or two values. A larger one mostly loses what was gained.
pub const NUDGE_SHARE: f64 = 0.8;
