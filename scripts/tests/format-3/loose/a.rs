fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", input.trim().parse::<u32>().unwrap().min(2));
}
