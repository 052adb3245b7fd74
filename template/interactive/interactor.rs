//! Plays the judge. A case's input is what the judge knows: here a bound and a secret.
//! Returning from `main` exits with 0, for AC. `testkit::wrong` exits with 1, for WA.

const MAX_QUERIES: usize = 30;

fn main() {
    let (mut input, mut solution) = testkit::interactor();
    let (bound, secret): (i64, i64) = (input.read(), input.read());
    println!("{bound}");
    for _ in 0..=MAX_QUERIES {
        let kind: String = solution.read();
        let number = solution.int(1..=bound);
        match kind.as_str() {
            "?" => println!("{}", if secret > number { "above" } else { "not above" }),
            "!" if number == secret => return,
            "!" => testkit::wrong(format!("it is {secret}, not {number}")),
            _ => testkit::wrong(format!("{kind:?} is neither ? nor !")),
        }
    }
    testkit::wrong("too many queries");
}
