//! Lists of keys that make a hash table take quadratic time.

/// The numbers of buckets that libstdc++'s tables pass through, as they grow by insertion.
const BUCKETS: [i64; 10] =
    [1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061, 712_697];

/// It hashes an integer to itself. The first keys make the table grow to a known number of buckets,
/// and the rest are multiples of that number.
pub fn same_bucket(index: i64, count: i64, high: i64) -> i64 {
    let multiples = |pair: &[i64]| (high / pair[1]).min(pair[1] - pair[0] - 1).max(1);
    let steps = |pair: &&[i64]| (count - pair[0]) * multiples(pair).min(count - pair[0]).max(0);
    let pair = BUCKETS.windows(2).max_by_key(steps).unwrap_or(&BUCKETS);
    if index <= pair[0] { index + 1 } else { pair[1] * (1 + (index - pair[0]) % multiples(pair)) }
}

/// From slot x, a dict goes on to slot 5x + 1. The first keys fill the slots that the key 1 must
/// pass, and the rest are 1.
pub fn same_probes(index: i64, count: i64, high: i64) -> i64 {
    let slots: i64 = 1 << count.min(high.saturating_sub(1)).max(1).ilog2();
    if index == 0 {
        return slots + 1;
    } else if index > slots / 2 {
        return 1;
    }
    // After i steps from 1, it is at (5^(i + 1) - 1) / 4.
    (5u64.wrapping_pow(index as u32 + 1) / 4) as i64 % slots
}
