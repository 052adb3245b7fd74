//! Walls
//!
//! Source:
//! Time limit: 1500 ms
//! Memory limit: 64 MB

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", input.matches('#').count());
}
