//! Starting a problem or an attempt in one's own language.

use crate::support::{ROOT, Sandbox};

fn names_in(sandbox: &Sandbox, id: &str) -> String {
    let entries = std::fs::read_dir(sandbox.path(&format!("problems/{id}"))).unwrap();
    let mut names: Vec<String> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names.join(" ")
}

#[test]
#[ignore = "needs g++, Python and Java"]
fn each_template_solves_its_own_problem() {
    for ending in ["c", "cpp", "py", "java"] {
        let sandbox = Sandbox::new();
        sandbox.judge(&format!("new p --lang {ending} --time 9s")).expect(0, &[]);
        assert_eq!(names_in(&sandbox, "p"), format!("brute.{ending} main.{ending} shape.txt"));
        sandbox.case("judge-data/p/sample/1", "2\n2000000000 2000000000\n", "4000000000\n");
        sandbox.judge("test p").expect(0, &["9000 ms"]);
        sandbox.case("judge-data/p/sample/1", "2\n1 2\n", "3\n");
        sandbox.judge("stress p --runs 3 --only seed").expect(0, &[]);

        sandbox
            .judge(&format!("new f --lang {ending} --input-file f.in --output-file f.out"))
            .expect(0, &[]);
        sandbox.case("judge-data/f/sample/1", "2\n1 2\n", "3\n");
        sandbox.judge("test f").expect(0, &["reads f.in"]);

        sandbox.judge(&format!("new i --lang {ending} --interactive")).expect(0, &[]);
        sandbox.write("judge-data/i/sample/1.in", "1000000000 999999998\n");
        sandbox.judge("test i").expect(0, &[&format!("judged by interactor.{ending}")]);
        assert!(!sandbox.path("Cargo.toml").exists());
    }
}

#[test]
fn the_flag_wins_over_the_variable_and_the_repositorys_template_over_ours() {
    let sandbox = Sandbox::new();
    let python = [("JUDGE_LANG", "Python")];
    sandbox.judge_with_env("new a", &python).expect(0, &["main.py"]);
    sandbox.judge_with_env("new b --lang c++", &python).expect(0, &["main.cpp"]);
    sandbox
        .judge_with_env("new c", &[("JUDGE_LANG", "go")])
        .expect(2, &["JUDGE_LANG", "rs, c, cpp"]);
    sandbox
        .write("p.json", r#"{"name":"d","url":"","timeLimit":1500,"memoryLimit":64,"tests":[]}"#);
    sandbox.judge_with_env("import p.json", &python).expect(0, &["problems/d/main.py"]);
    assert!(sandbox.read("problems/d/main.py").contains("# Time limit: 1500 ms\n"));

    sandbox.write("template/main.cpp", "int main() { /* own */ }\n");
    sandbox.write("template/brute.py", "print(0)\n");
    for (line, names) in [("e", "brute.py main.cpp"), ("f --lang c", "brute.c main.c")] {
        sandbox.judge(&format!("new {line}")).expect(0, &[]);
        assert_eq!(names_in(&sandbox, &line[..1]), names);
    }
    sandbox.write("template/main.rs", "fn main() {}\n");
    for (line, names) in [("g", "brute.rs main.rs"), ("h --lang cpp", "brute.cpp main.cpp")] {
        sandbox.judge(&format!("new {line}")).expect(0, &[]);
        assert_eq!(names_in(&sandbox, &line[..1]), names);
    }
    assert!(sandbox.read("problems/h/main.cpp").contains("own"));
}

#[test]
fn a_main_in_another_language_takes_over_and_keeps_the_header() {
    let sandbox = Sandbox::new();
    sandbox.judge("new p --time 7s --input-file p.in").expect(0, &[]);
    sandbox.case("judge-data/p/sample/1", "", "3\n");
    sandbox.write("problems/p/main.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }\n");
    sandbox.judge("test p").expect(0, &["p  7000 ms", "reads p.in"]);
    sandbox.write("problems/p/main.rs", "fn main() {}");
    sandbox.judge("test p").expect(2, &["it has both main.c and main.rs"]);
}

#[test]
fn attempts_that_share_a_name_are_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.judge("new p").expect(0, &[]);
    sandbox.case("judge-data/p/sample/1", "1\n3\n", "3\n");
    sandbox.judge("attempt p").expect(0, &["judge test p/mine\n"]);
    sandbox.judge("attempt p --lang c").expect(0, &["judge test p/mine.c\n"]);
    sandbox.judge("attempt p --lang c").expect(2, &["already exists"]);
    sandbox.judge("test p/mine").expect(2, &["p/mine.c or p/mine.rs"]);
    sandbox.judge("test p/mine.c").expect(0, &["problems/p/mine.c"]);
}

#[test]
#[ignore = "needs 32-bit g++, and Java"]
fn an_attempt_for_an_old_judge_compiles_there_as_it_is_made() {
    for id in ["poj1321", "hdu4529"] {
        let sandbox = Sandbox::new();
        sandbox.copy_problem(id);
        sandbox.copy(format!("{ROOT}/template").as_ref(), "template");
        for ending in ["c", "cpp", "java"] {
            sandbox.judge(&format!("attempt {id} --lang {ending}")).expect(0, &[]);
            let ran = sandbox.judge(&format!("export {id}/mine.{ending} --no-test")).expect(0, &[]);
            assert!(!ran.stdout.contains("bits/") && !ran.stdout.contains("Time limit"));
        }
        sandbox.judge(&format!("attempt {id} --lang py")).expect(0, &["does not offer Python"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn variables_name_the_compilers_and_a_missing_standard_header_is_explained() {
    let sandbox = Sandbox::with_case();
    sandbox.write("a.c", "#include <stdio.h>\nint main(void) { printf(\"%d\", N); }\n");
    sandbox.script("own-cc", "exec cc -DN=3 \"$@\"");
    sandbox.judge_with_env("test a.c", &[("JUDGE_CC", "./own-cc")]).expect(0, &[]);
    sandbox.judge_with_env("test a.c", &[("JUDGE_CC", "nowhere")]).expect(2, &["Set JUDGE_CC"]);

    sandbox.write("a.cpp", "#include <bits/stdc++.h>\nint main() {}\n");
    let complaint = "a.cpp:1:10: fatal error: 'bits/stdc++.h' file not found";
    sandbox
        .script("clang", &format!("[ $1 = --version ] && exit; echo \"{complaint}\" >&2; exit 1"));
    sandbox
        .judge_with_env("test a.cpp", &[("JUDGE_CXX", "./clang")])
        .expect(1, &["brew install gcc"]);
}
