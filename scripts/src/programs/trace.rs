//! What a *traced build* says of one run: which blocks of code ran, and which values it compared.
//!
//! It prints this to stderr as it ends, after a line `#trace`. Each line is one of:
//!
//! - `b PLACE RUNS`, for a block;
//! - `c PLACE RUNS EQUAL LEFT RIGHT...`, for a comparison, with a few of its unequal pairs;
//! - `u LINE`, for a line that did not run. Only a script prints these, and its places are lines.

const MARK: &str = "\n#trace\n";

/// An address in the program, or a number that stands for one.
pub type Place = i64;

#[derive(Debug, Default, PartialEq)]
pub struct Trace {
    /// Each with how often it ran.
    pub blocks: Vec<(Place, i64)>,
    pub comparisons: Vec<Comparison>,
    pub idle_lines: Vec<i64>,
}

#[derive(Debug, PartialEq)]
pub struct Comparison {
    pub place: Place,
    pub runs: i64,
    /// How often its two values were equal.
    pub equal: i64,
    pub unequal: Vec<(i64, i64)>,
}

impl Trace {
    /// Nothing, if the run did not get as far as printing one.
    pub fn in_stderr(stderr: &str) -> Option<Trace> {
        let mut trace = Trace::default();
        for line in stderr.rsplit_once(MARK)?.1.lines() {
            let Some((kind, rest)) = line.split_once(' ') else { continue };
            let numbers: Vec<i64> = rest.split(' ').map_while(|word| word.parse().ok()).collect();
            match (kind, &numbers[..]) {
                ("b", &[place, runs]) => trace.blocks.push((place, runs)),
                ("c", &[place, runs, equal, ref values @ ..]) => {
                    let unequal = values.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect();
                    trace.comparisons.push(Comparison { place, runs, equal, unequal });
                }
                ("u", &[line]) => trace.idle_lines.push(line),
                _ => {}
            }
        }
        Some(trace)
    }
}

#[cfg(test)]
mod tests {
    use testkit::Rng;

    use super::*;

    #[test]
    fn a_trace_is_read_back_whatever_the_program_printed_before_it() {
        assert_eq!(Trace::in_stderr("b 1 2\n"), None);
        for seed in 0..200 {
            let mut rng = Rng::from_seed(seed);
            let mut text = String::new();
            for _ in 0..rng.range(0..9) {
                text += rng.pick(&[MARK, "b 1 2", "c", " ", "\n", "u 7", "é"]);
            }
            let [place, runs, left, right] = [0; 4].map(|_| rng.range(i64::MIN..=i64::MAX));
            text += &format!("{MARK}b {place} {runs}\nc {place} {runs} 0 {left} {right}\nu 3\nb 9");
            let comparisons =
                vec![Comparison { place, runs, equal: 0, unequal: vec![(left, right)] }];
            let expected = Trace { blocks: vec![(place, runs)], comparisons, idle_lines: vec![3] };
            assert_eq!(Trace::in_stderr(&text), Some(expected));
        }
    }
}
