//! Prints one input, and exits with 0. It is called as: gen SEED
//!
//! The same seed must always give the same input. Small inputs find most bugs.

fn main() {
    // testkit comes with judge. With its Rng, a failing input can be made smaller.
    let mut rng = testkit::Rng::from_args();
    let n: usize = rng.range(1..=8);
    println!("{n}");
    testkit::print_list((0..n).map(|_| rng.range(1..=20)));
}
