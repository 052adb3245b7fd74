//! The solutions against the textbook in C++, and their exports against themselves.

use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use crate::harness::seconds;
use crate::support::{ROOT, Ran, Sandbox, rust_files};
use crate::{medians, optional};

const PROBLEMS: [&str; 2] = ["poj1321", "hdu4529"];

/// A copy of the problem, with its heaviest input as the only case in `heavy/`.
fn with_heavy_case(id: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_problem(id);
    sandbox.copy(&Path::new(ROOT).join(format!("problems/{id}/alt/textbook.cpp")), "textbook.cpp");
    let input = match id {
        "poj1321" => random_boards(),
        _ => sandbox.read("judge-data/hdu4529/stress/largest-9.in"),
    };
    let answer = sandbox.judge_with_stdin("run textbook.cpp --time 60s", &input).expect(0, &[]);
    sandbox.case("heavy/1", input, answer.stdout);
    sandbox
}

/// 3,000 boards of 8 x 8, with k uniform and each board 30, 50, 70 or 90% full.
fn random_boards() -> String {
    let mut rng = testkit::Rng::from_seed(1);
    let mut input = String::new();
    for _ in 0..3000 {
        input += &format!("8 {}\n", rng.range(1..=8));
        let squares = rng.pick(&["###.......", "#.", "#######...", "#########."]);
        input.extend((0..8).map(|_| rng.string(squares, 8) + "\n"));
    }
    input + "-1 -1\n"
}

fn measure(sandbox: &Sandbox, target: &str, field: &str) -> f64 {
    let line = format!("test {target} --data heavy --time 60s --memory 1G --json");
    sandbox.judge(&line).expect(0, &[]).number(field)
}

/// A short run is noisy, so it is the median of several.
fn cpu_ms(sandbox: &Sandbox, target: &str) -> f64 {
    medians(&[&|| measure(sandbox, target, "cpu_ms")])[0]
}

pub fn against_the_textbook() {
    for id in PROBLEMS {
        let sandbox = with_heavy_case(id);
        for program in ["main.rs", "alt/fastest.rs"] {
            compare_with_the_textbook(&sandbox, &format!("{id}/{program}"));
        }
    }
}

fn compare_with_the_textbook(sandbox: &Sandbox, target: &str) {
    let own = || cpu_ms(sandbox, target);
    let textbook = || measure(sandbox, "textbook.cpp", "cpu_ms");
    let megabytes = || measure(sandbox, target, "memory_kib") / 1024.0;
    // The two times are so far apart that only back-to-back pairs see the same machine.
    let found = medians(&[&own, &textbook, &megabytes, &|| textbook() / own()]);
    let own = found[0];
    let textbook = found[1];
    let megabytes = found[2];
    let ratio = found[3];
    println!("  {target}: {own:.1} ms, {megabytes:.1} MB; textbook {textbook:.0} ms; {ratio:.0}x");
}

pub fn exported_against_native() {
    if optional("JUDGE_WASM_RUSTC").is_none() {
        return;
    }
    for id in PROBLEMS {
        exported_ratio(id, id, &with_heavy_case(id));
    }
    let mut ratios: Vec<f64> = Vec::new();
    for source in rust_files("scripts/tests/corpus") {
        let name = source.file_stem().unwrap().to_str().unwrap();
        ratios.push(exported_ratio(name, "p", &Sandbox::of_corpus(&source)));
    }
    ratios.sort_by(f64::total_cmp);
    let [median, worst] = [ratios[ratios.len() / 2], ratios[ratios.len() - 1]];
    println!("  the corpus: a median of {median:.2}x, and at worst {worst:.1}x");
}

/// The C's time against the Rust's, on the heavy case.
fn exported_ratio(name: &str, id: &str, sandbox: &Sandbox) -> f64 {
    sandbox.export(&format!("{id} --to c --no-test -o p.c")).expect(0, &[]);
    let mut gcc = Command::new("gcc");
    gcc.args("-m32 -O2 -w p.c -o exported -lm".split(' ')).current_dir(&sandbox.folder);
    Ran::of(&mut gcc, "").expect(0, &[]);
    sandbox.judge("test exported --data heavy --time 60s --memory 1G").expect(0, &[]);
    let time_of = |target: &str| measure(sandbox, target, "cpu_ms");
    let found = medians(&[&|| time_of(id), &|| time_of("exported")]);
    let ratio = found[1] / found[0];
    println!("  {name:24} {:6} bytes {ratio:5.2}x", sandbox.read("p.c").len());
    ratio
}

/// From an edit of a solution to its exported C.
pub fn export_after_an_edit() {
    let Some((rustc, release)) = optional("JUDGE_WASM_RUSTC").zip(optional("JUDGE_RELEASE")) else {
        return;
    };
    for id in PROBLEMS {
        let sandbox = Sandbox::new();
        sandbox.copy_problem(id);
        let file = format!("problems/{id}/main.rs");
        let text = sandbox.read(&file);
        let export = |program: Option<&str>| {
            // The edit must change the C too, or gcc's build would be found in the cache.
            let stamp = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_nanos() as u32;
            sandbox.write(
                &file,
                text.replace(
                    "fn main() {",
                    &format!("fn main() {{ std::hint::black_box({stamp}u32);"),
                ),
            );
            seconds(&mut sandbox.command_of(program, &["export", id, "--rustc", &rustc]), &sandbox)
        };
        let found = medians(&[&|| export(None), &|| export(Some(&release))]);
        println!(
            "  {id}: {:.2} s, against the release's {:.2} s; {:.2}x",
            found[0],
            found[1],
            found[0] / found[1]
        );
    }
}
