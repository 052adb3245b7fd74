//! How an output is compared, and how the difference is shown.

use crate::support::{Ran, Sandbox};

/// Judges a solution that prints exactly `printed`.
fn judged(answer: impl AsRef<[u8]>, printed: impl AsRef<[u8]>, flags: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.case("tests/1", "x\n", answer);
    sandbox.write("printed", printed);
    sandbox.script("print", &format!("cat {:?}", sandbox.path("printed")));
    sandbox.judge(format!("test print {flags}").trim())
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn layout_and_tokens_are_told_apart() {
    judged("4 5\n", "4 5 ", "").expect(0, &["AC"]);
    judged("4 5\n", "4 5\r\n\r\n", "").expect(0, &["AC"]);
    judged("4 5\n", "4 5 ", "--exact").expect(1, &["PE", "4 5\u{b7}"]);
    judged("4 5\n", "4\n5\n", "").expect(1, &["PE", "expected 1 blank, got 1 line break"]);
    judged("4 5\n", "4 5\n6\n", "").expect(1, &["WA", "line 2: extra 6"]);
    judged("4 5\n", "4\n", "").expect(1, &["WA", "missing 5"]);
    judged("", "4\n", "").expect(1, &["WA", "the answer is empty"]);
    judged("4 5\n", "", "").expect(1, &["WA", "no output", "got (empty)"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn one_line_among_many_is_shown_with_its_neighbours() {
    let answer: String = (1..=200_000).map(|n| format!("v{n}\n")).collect();
    let ran = judged(&answer, answer.replace("v123456\n", "oops\n"), "");
    let ran = ran.expect(1, &["> 123456 | oops", "123455 | v123455", "123457 | v123457"]);
    assert!(ran.stdout.len() < 1500);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn one_number_in_a_long_line_is_shown_in_its_part() {
    let answer: String = (0..100_000).map(|n| format!("{n} ")).collect();
    let ran = judged(&answer, answer.replace(" 54321 ", " 7 "), "");
    let ran = ran.expect(1, &["expected 54321, got 7", "54320 7 54322"]);
    assert!(ran.stdout.len() < 1500);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn a_no_break_space_is_made_visible() {
    judged("4\u{a0}5\n", "4 5\n", "").expect(1, &["WA", r"4\u{00A0}5", "web page"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn tolerance_admits_only_numbers() {
    judged("0.25\n", "0.2500001\n", "--float 1e-6").expect(0, &["AC"]);
    judged("0.25\n", "0.2500001\n", "").expect(1, &["WA"]);
    for printed in ["NaN", "inf", "0.26"] {
        judged("0.25\n", printed, "--float 1e-6").expect(1, &["WA"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn another_encoding_is_compared_as_bytes() {
    judged(b"\xc6\xe5\xc5\xcc\r\n", b"\xc6\xe5\xc5\xcc\n", "").expect(0, &["AC"]);
    judged(b"\xc6\xe5\xc5\xcc\n", b"\xc6\xe5\xc5\xcd\n", "").expect(1, &["WA", r"\xCD"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn each_setting_admits_just_what_it_says_and_is_named_when_it_would() {
    judged("1 2\n", "1\n2", "--compare tokens").expect(0, &["by tokens", "AC"]);
    judged("1 2\n", "12", "--compare tokens").expect(1, &["WA"]);
    judged("Yes 1\n", "YES\n1", "--ignore-case").expect(1, &["PE", "use --compare tokens."]);
    judged("Yes 0.5\n", "YES 0.5000001", "").expect(1, &["WA", "use --ignore-case --float 1e-6."]);
    judged("Yes 0.5\n", "YES 0.5000001", "--ignore-case --float 1e-6").expect(0, &["AC"]);
    assert!(!judged("Yes\n", "No", "").stdout.contains("hint"));
    judged("1\n", "1", "--exact --ignore-case").expect(2, &["only with lines or tokens"]);
    judged("1\n", "1", "--compare words").expect(2, &["lines, tokens, exact or any"]);
}

#[test]
fn a_flag_outranks_the_header_and_the_header_the_site() {
    let sandbox = Sandbox::new();
    sandbox.case("tests/1", "x\n", "1 2\n");
    let verdict = |header: &str, flags: &str| {
        sandbox.write(
            "a.c",
            format!("{header}\n#include <stdio.h>\nint main(void) {{ puts(\"1\\n2\"); }}"),
        );
        let ran = sandbox.judge(format!("test a.c --json {flags}").trim());
        (ran.field("verdict").concat(), ran.stderr)
    };
    let atcoder = "// Source: https://atcoder.jp/x";
    let hdu = "// Source: https://vjudge.net/problem/HDU-1";
    assert_eq!([verdict(atcoder, "").0, verdict(hdu, "").0], ["AC", "PE"]);
    let strict = format!("{atcoder}\n// Compare: lines");
    assert_eq!([verdict(&strict, "").0, verdict(&strict, "--compare any").0], ["PE", "RAN"]);
    assert_eq!(verdict("//\n// Compare: the two sums", "").0, "PE");
    assert_eq!(verdict("// Time Limit: null ms", "--time 1s").0, "PE");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn any_answer_is_never_called_right_and_still_has_limits() {
    let sandbox = Sandbox::new();
    sandbox.write("tests/1.in", "1\n");
    sandbox.script("gen", "echo $1");
    sandbox.script("a", "read n; [ $n -lt 9 ] && echo $n");
    for command in ["test a", "stress a --runs 8", "bench a --runs 1"] {
        assert_eq!(
            sandbox
                .judge(&format!("{command} --compare any --json"))
                .expect(0, &[])
                .field("verdict"),
            ["RAN"]
        );
    }
    sandbox.judge("stress a --compare any --shrink 0").expect(1, &["RE  on seed 9"]);
}
