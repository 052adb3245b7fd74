//! Solutions in contest styles, each with a sample and a large input.

use std::fmt::Write;
use std::path::Path;

use testkit::Rng;

use super::Sandbox;

impl Sandbox {
    /// With the solution as problem `p`, which has only its sample. Its large case is in `heavy/`.
    pub fn of_corpus(source: &Path) -> Sandbox {
        let name = source.file_stem().unwrap().to_str().unwrap();
        let (sample, large) = format_of(name.split('_').next().unwrap());
        let sandbox = Sandbox::new();
        sandbox.copy(source, "problems/p/main.rs");
        for (case, input) in [("judge-data/p/sample/1", sample), ("heavy/1", &large)] {
            let native = sandbox.judge_with_stdin("run p --time 9s", input).expect(0, &[]);
            sandbox.case(case, input, native.stdout);
        }
        sandbox
    }
}

/// A format's sample, and a large input.
fn format_of(name: &str) -> (&'static str, String) {
    let mut rng = Rng::from_seed(1);
    let mut large = String::new();
    let mut lines =
        |first: String, count: usize, line: &mut dyn FnMut(&mut Rng, usize) -> String| {
            large = first + "\n";
            (1..=count).for_each(|place| writeln!(large, "{}", line(&mut rng, place)).unwrap());
        };
    let sample = match name {
        "array" => {
            let value = |rng: &mut Rng| {
                if rng.chance(0.5) { 999_999_999 } else { rng.range(1..1_000_000_000) }
            };
            lines("200000".into(), 1, &mut |rng, _| {
                Vec::from_iter((0..200_000).map(|_| value(rng).to_string())).join(" ")
            });
            "3\n2 1 2\n"
        }
        "number" => {
            lines("999983".into(), 0, &mut |_, _| String::new());
            "3\n"
        }
        "huge" => {
            lines("999999999999999989".into(), 0, &mut |_, _| String::new());
            "17\n"
        }
        "tree" => {
            lines("200000".into(), 199_999, &mut |rng, v| {
                format!("{} {}", v - usize::from(v > 1 && rng.chance(0.01)), v + 1)
            });
            "3\n1 2\n1 3\n"
        }
        "graph" => {
            lines("100000 199998".into(), 199_998, &mut |rng, e| {
                format!("{} {} {}", e.div_ceil(2), e.div_ceil(2) + 1, rng.range(1..=1_000_000_000))
            });
            "3 2\n1 2 5\n2 3 4\n"
        }
        "grid" => {
            lines("500 500".into(), 500, &mut |rng, _| rng.string("...........#", 500));
            "2 2\n.#\n..\n"
        }
        "text" => {
            let text = Rng::from_seed(2).string("abc", 200_000);
            lines(text, 0, &mut |_, _| String::new());
            "abracadabra\n"
        }
        _ => {
            let mut real = |rng: &mut Rng, _| {
                format!(
                    "{:.3} {:.3}",
                    f64::from(rng.range(-99_999..99_999)) / 7.0,
                    f64::from(rng.range(1..99_999)) / 3.0
                )
            };
            lines("100000".into(), 100_000, &mut real);
            "2\n1.5 1\n-2 0.25\n"
        }
    };
    (sample, large)
}
