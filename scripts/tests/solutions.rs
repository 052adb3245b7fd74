//! The solutions themselves: what they build under, and what they do with unusual input.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{ROOT, Ran, Sandbox, installed, problem_ids, rust_files};

const QUEENS: &str = "*....... ....*... .......* .....*.. ..*..... ......*. .*...... ...*....";

fn pasteable_files() -> Vec<PathBuf> {
    let mut files = vec![Path::new(ROOT).join("template/main.rs")];
    for id in problem_ids() {
        files.push(Path::new(ROOT).join(format!("problems/{id}/main.rs")));
        files.extend(rust_files(&format!("problems/{id}/alt")));
    }
    files
}

fn assert_all_build(rustc: &str, flags: &[&str]) {
    let sandbox = Sandbox::new();
    for file in pasteable_files() {
        let text = fs::read_to_string(&file).unwrap();
        assert!(text.is_ascii() && !text.contains("unsafe"), "{file:?}");
        sandbox.write("main.rs", text);
        let mut command = Command::new(rustc);
        Ran::of(
            command.args(["-Dwarnings", "main.rs"]).args(flags).current_dir(&sandbox.folder),
            "",
        )
        .expect(0, &[]);
    }
}

fn run(program: &str, input: &str) -> Ran {
    Sandbox::new()
        .judge_with_stdin(&format!("run {ROOT}/problems/{program} --time 600s --memory 1G"), input)
}

#[track_caller]
fn assert_answers(id: &str, input: &str, answers: &str) {
    assert_eq!(run(id, input).expect(0, &[]).stdout.replace('\n', " ").trim(), answers);
}

#[track_caller]
fn assert_refuses(id: &str, inputs: &[&str]) {
    for input in inputs {
        let ran = run(id, input).expect(1, &["bad input: expected "]);
        // The second line is the harness's.
        assert!(ran.stdout.is_empty() && ran.stderr.lines().count() == 2, "{input}");
    }
}

#[test]
fn every_solution_passes_its_data() {
    // A problem that was only just started has no sample yet.
    let mut ids = problem_ids();
    ids.retain(|id| Path::new(ROOT).join(format!("judge-data/{id}/sample/1.in")).exists());
    let sandbox = Sandbox::new();
    Ran::of(sandbox.command(&["test"]).args(ids).current_dir(ROOT), "")
        .expect(0, &["poj1321", "hdu4529"]);
}

#[test]
#[ignore = "is slow: builds in four editions"]
fn pasteable_files_build_alone_under_every_edition() {
    for edition in ["2015", "2018", "2021", "2024"] {
        assert_all_build("rustc", &["--edition", edition, "--emit=metadata"]);
    }
}

#[test]
#[ignore = "needs rustc 1.18, named by JUDGE_OLD_RUSTC"]
fn pasteable_files_build_and_pass_on_the_oldest_compiler() {
    let rustc = installed("JUDGE_OLD_RUSTC");
    assert_all_build(&rustc, &[]);
    let sandbox = Sandbox::new();
    Ran::of(
        sandbox
            .command(&["test", "--edition", "2015"])
            .current_dir(ROOT)
            .env("JUDGE_RUSTC", &rustc),
        "",
    )
    .expect(0, &[]);
    sandbox
        .judge(&format!("stress {ROOT}/problems/poj1321 --runs 20 --rustc {rustc}"))
        .expect(0, &[]);
}

#[test]
fn rooks_take_harmless_departures_and_refuse_the_rest() {
    assert_answers("poj1321", "2 1 #. .# 4 4 ...# ..#. .#.. #... -1 -1", "2 1");
    assert_answers(
        "poj1321",
        "\r\n2 0\r\n\r\n##\r\n##\r\n2 3 ## ## 2 999999999999 ## ## 2 2 ## ##",
        "1 0 0 2",
    );
    let nine = format!("9 1 {}", "######### ".repeat(9));
    assert_refuses(
        "poj1321",
        &["1 1 # 2 1 ##", "2 1 ## #", "1 1 ##", "2 1 #x ..", "2", "2 -1 ## ##", "x 1", &nine],
    );
}

#[test]
fn knights_take_harmless_departures_and_refuse_the_rest() {
    assert_answers("hdu4529", &format!("2\r\n\r\n1 {QUEENS} 2 {QUEENS}"), "56 1409");
    // With no queens: OEIS A201540 and its neighbours. The last count is past 2^31.
    let empty: String = (0..=10).map(|n| format!("{n} {}", "........ ".repeat(8))).collect();
    let published =
        "1 64 1848 32084 376560 3184708 20202298 98796304 379978716 1167053680 2897726604";
    assert_answers("hdu4529", &format!("11 {empty}"), published);
    assert_answers("hdu4529", &format!("1 2 {} ******..", "******** ".repeat(7)), "1");
    let case = format!("1 1 {QUEENS}");
    let bad = [
        case.replace("1 1", "2 1"),
        case.replace("1 1", "1 11"),
        case.replace('*', "Q"),
        format!("{case} 1"),
    ];
    assert_refuses("hdu4529", &[&bad[0], &bad[1], &bad[2], &bad[3], &case[..case.len() - 1], ""]);
}

#[test]
fn queens_kings_and_bishops_take_harmless_departures_and_refuse_the_rest() {
    let board = "........ ".repeat(8);
    assert_answers("cses1624", &board, "92");
    assert_refuses(
        "cses1624",
        &[&board[1..], &board[9..], &board.replace('.', "#"), &board.repeat(2)],
    );
    assert_answers("luogu1896", "2\r\n999999999999", "0");
    assert_refuses("luogu1896", &["10 1", "3", "3 -1", "3 2 1", ""]);
    assert_answers("hdu1820", "8 6 4 4 2 999999999999", "5599888 260 0");
    assert_refuses("hdu1820", &["4 4 9 1", "4 4 8", "4 x"]);
}

#[test]
fn part_two_takes_harmless_departures_and_refuses_the_rest() {
    let boards = "Board 1 have 0 important blanks for 0 chessmen. Board 2 have 1 important blanks for 1 chessmen.";
    assert_answers("hdu1281", "2 2 0\r\n\r\n1 1 2 1 1 1 1", boards);
    assert_refuses("hdu1281", &["2 2 1 3 1", "2 2 1 1 0", "2 2 2 1 1", "101 2 0", "2 2", "x"]);
    // OEIS A030978.
    for (side, knights) in [1, 4, 5, 8, 13, 18, 25, 32].iter().enumerate() {
        assert_answers("luogu3355", &format!("{} 0", side + 1), &knights.to_string());
    }
    assert_answers("luogu3355", "3 3 1 1 3 3 1 1", "5");
    assert_refuses("luogu3355", &["201 0", "3 1 1", "3 1 0 1", "3 1 1 4", "3 0 1 1", "3", "x 0"]);
    assert_refuses("cses1689", &["0 1", "1 9", "1", "1 1 1", "x y"]);
    assert_refuses("abc269_e", &["x", ""]);
}

#[test]
fn searches_and_tables_take_harmless_departures_and_refuse_the_rest() {
    assert_answers("hdu1372", "\r\na1\r\nh8", "To get from a1 to h8 takes 6 knight moves.");
    assert_refuses("hdu1372", &["a1", "a1 i1", "a0 a1", "a1 a11"]);
    assert_answers("poj2251", "2 1 2\r\nS. #E", "Escaped in 2 minute(s).");
    assert_refuses("poj2251", &["1 1 2 SS", "1 1 2 S", "1 1 3 SxE", "31 1 1", "1 1"]);
    assert_answers("poj3279", "1 2\r\n1 0", "IMPOSSIBLE");
    assert_refuses("poj3279", &["1 2 1", "1 1 2", "16 1", "x", ""]);
    assert_answers("poj1185", "5 4\r\nPHPP PPHH PPPP PHPP PHHP", "6");
    assert_refuses("poj1185", &["1 2 P", "1 1 X", "1 11 PPPPPPPPPPP", "2 1 P", ""]);
    // OEIS A099390.
    assert_answers("poj2411", "2 11\r\n4 11 8 8 3 3", "144 51205 12988816 0");
    assert_refuses("poj2411", &["12 2", "2", "2 x"]);
}

#[test]
#[ignore = "needs g++"]
fn each_problem_has_its_textbook_approach_in_cpp() {
    for id in problem_ids() {
        let folder = format!("{ROOT}/problems/{id}");
        let editorial = fs::read_to_string(format!("{folder}/README.md")).unwrap();
        assert!(editorial.contains("(alt/textbook.cpp)"), "{id}");
        let exported = Sandbox::new().judge(&format!("export {folder}/alt/textbook.cpp"));
        let is_old = id.starts_with("poj") || id.starts_with("hdu");
        exported.expect(0, &["The C++ passes", if is_old { "choose G++" } else { "choose C++" }]);
    }
}

#[test]
fn there_is_a_tour_from_every_square() {
    let sandbox = Sandbox::new();
    for square in 0..64 {
        sandbox.case(
            &format!("all/{square}"),
            format!("{} {}", square % 8 + 1, square / 8 + 1),
            "",
        );
    }
    for program in ["main.rs", "alt/closed-tour.rs"] {
        sandbox
            .judge(&format!("test {ROOT}/problems/cses1689/{program} --data all"))
            .expect(0, &["64 of 64"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn the_checker_of_tours_rejects_each_kind_of_fault() {
    let tour = fs::read_to_string(format!("{ROOT}/judge-data/cses1689/sample/1.out")).unwrap();
    let swapped = |a: &str, b: &str| tour.replace(a, "x").replace(b, a).replace('x', b);
    let sandbox = Sandbox::new();
    for (output, complaint) in [
        (tour.replace("64", "63"), "63 stands twice"),
        (tour.replace("64", "65"), "outside 1 to 64"),
        (swapped("63", "64"), "is not a knight's move"),
        (swapped(" 1 ", " 3 "), "1 is not in column 2"),
        (tour.replace("64", ""), "ends before an integer"),
        (format!("{tour} 1"), "WA"),
    ] {
        sandbox.script("print", &format!("echo '{output}'"));
        let line = format!(
            "test print --checker {ROOT}/problems/cses1689/checker.rs --data {ROOT}/judge-data/cses1689/sample"
        );
        sandbox.judge(&line).expect(1, &[complaint]);
    }
}

#[test]
#[ignore = "is slow: an exhaustive comparison"]
fn kings_agree_with_the_other_table_wherever_they_fit() {
    let sandbox = Sandbox::new();
    let pairs = "(1..=9u32).flat_map(|n| (0..=n.div_ceil(2).pow(2) + 1).map(move |k| (n, k)))";
    let seed = "std::env::args().nth(1).unwrap().parse().unwrap()";
    sandbox.rust(
        "gen.rs",
        &format!(r#"let (n, k) = {pairs}.nth({seed}).unwrap(); println!("{{n}} {{k}}");"#),
    );
    for (name, source) in [("main.rs", "main.rs"), ("brute.rs", "alt/square-by-square.rs")] {
        sandbox.copy(&Path::new(ROOT).join("problems/luogu1896").join(source), name);
    }
    sandbox.judge("stress main.rs --seed 0 --runs 103").expect(0, &["103 runs"]);
}

/// A board is the column of each row's queen.
fn least_symmetry(board: &[usize]) -> Vec<usize> {
    let mut images = vec![board.to_vec()];
    for step in 0..7 {
        let mut image = images[step].clone();
        if step % 2 == 0 {
            image.reverse();
        } else {
            for (row, &column) in images[step].iter().enumerate() {
                image[column] = row;
            }
        }
        images.push(image);
    }
    images.into_iter().min().unwrap()
}

#[test]
#[ignore = "is slow: an exhaustive comparison"]
fn knights_agree_with_the_row_table_on_all_920_legal_cases() {
    let mut boards: Vec<Vec<usize>> = vec![vec![]];
    for _ in 0..8 {
        let fits = |board: &[usize], new: usize| {
            board.iter().rev().zip(1..).all(|(&old, up)| old != new && old.abs_diff(new) != up)
        };
        let longer = boards.iter().flat_map(|board| (0..8).map(move |new| (board, new)));
        let longer = longer.filter(|&(board, new)| fits(board, new));
        boards = longer.map(|(board, new)| [&board[..], &[new]].concat()).collect();
    }
    let counts_of = |program: &str, boards: &[Vec<usize>]| -> Vec<u64> {
        let mut input = format!("{}\n", 10 * boards.len());
        for (board, knights) in boards.iter().flat_map(|board| (1..=10).map(move |n| (board, n))) {
            input += &format!("{knights}\n");
            for &at in board {
                input += &format!("{}*{}\n", ".".repeat(at), ".".repeat(7 - at));
            }
        }
        let printed = run(program, &input).expect(0, &[]).stdout;
        printed.lines().map(|line| line.parse().unwrap()).collect()
    };
    // The table is slow, and turning or mirroring a board changes no count.
    let mut distinct = boards.clone();
    distinct.retain(|board| *board == least_symmetry(board));
    let table = counts_of("hdu4529/alt/row-table.rs", &distinct);
    let counts = counts_of("hdu4529", &boards);
    assert_eq!(counts_of("hdu4529/alt/fastest.rs", &boards), counts);
    for (board, counts) in boards.iter().zip(counts.chunks(10)) {
        let twin = distinct.iter().position(|other| *other == least_symmetry(board)).unwrap();
        assert_eq!(counts, &table[10 * twin..][..10], "{board:?}");
    }
    assert_eq!((counts.len(), counts.iter().max()), (920, Some(&645_454_790)));
}
