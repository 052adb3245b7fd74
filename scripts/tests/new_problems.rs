//! `new`, `add` and `import`.

use std::fs;
use std::io::Write;
use std::net::TcpStream;

use crate::support::companion::{listen, post, posting, status};
use crate::support::{SUM, Sandbox};

#[test]
fn new_fills_in_the_header_and_the_manifest() {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "example = [\n]\n[package]\n");
    sandbox
        .judge("new http://poj.org/problem?id=1000 --time 1s --memory 65000K")
        .expect(0, &["judge test poj1000"]);
    let header = "//! poj1000\n//!\n//! Source: http://poj.org/problem?id=1000\n\
                  //! Time limit: 1000 ms\n//! Memory limit: 65000 KB\n\nuse";
    assert!(sandbox.read("problems/poj1000/main.rs").starts_with(header));
    assert!(sandbox.read("Cargo.toml").contains(r#"path = "problems/poj1000/main.rs""#));
    assert!(sandbox.path("judge-data/poj1000").is_dir());
    sandbox.judge("stress poj1000 --runs 50").expect(0, &[]);
    sandbox.judge("new poj1000").expect(2, &["already exists"]);
    for id in ["../x", "a/../b", "/a", "a/", "a.b", "棋", ""] {
        sandbox.judge_words(&["new", id]).expect(2, &["not a plain name"]);
    }
    sandbox.write("template/main.cpp", "int main() {}\n");
    sandbox.judge("new own --time 3s").expect(0, &[]);
    assert_eq!(
        sandbox.read("problems/own/main.cpp"),
        "// own\n//\n// Source:\n// Time limit: 3000 ms\nint main() {}\n"
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn add_takes_an_answer_or_asks_the_brute() {
    let sandbox = Sandbox::new();
    sandbox.judge("new p").expect(0, &[]);
    sandbox.rust("problems/p/main.rs", SUM);
    sandbox.write("answer", "3");
    sandbox
        .judge_with_stdin("add p --answer answer", "1 2\r\n")
        .expect(0, &["judge-data/p/sample/1.in"]);
    sandbox.judge_with_stdin("add p --answer answer", "1 2").expect(2, &["already holds"]);
    sandbox.judge_with_stdin("add p", "4 5").expect(2, &["no brute of its own"]);
    sandbox.rust("problems/p/brute.rs", SUM);
    sandbox.judge_with_stdin("add p --name big", "4 5").expect(0, &["--case edge/big"]);
    sandbox.judge_with_stdin("add p --name big", "4 6").expect(2, &["a case of that name"]);
    sandbox.judge_with_stdin("add p --name ../x", "4 6").expect(2, &["plain"]);
    assert_eq!(sandbox.read("judge-data/p/edge/big.out"), "9\n");
    sandbox
        .judge_with_stdin("add p --input answer --answer /dev/stdin", "3")
        .expect(0, &["edge/1.in"]);
    sandbox.judge("test").expect(0, &["3 of 3"]);
}

#[test]
fn importing_again_adds_samples_and_keeps_the_solution() {
    let sandbox = Sandbox::new();
    let json = posting("A + B", "https://cses.fi/problemset/task/1068", 1);
    sandbox.write("p.json", format!("\u{feff}{json}"));
    sandbox.judge("import p.json").expect(0, &["cses1068", "added 1 sample"]);
    assert!(sandbox.read("problems/cses1068/main.rs").contains("1500 ms\n//! Memory limit: 64 MB"));
    assert_eq!(sandbox.read("judge-data/cses1068/sample/1.in"), "1 2\n");
    sandbox.write("problems/cses1068/main.rs", "mine");
    let more = json.replace(r#""tests":["#, r#""tests":[{"input":"7","output":"8"},"#);
    let more = more.replace(r#""type":"stdin""#, r#""type":"file","fileName":"sum.in""#);
    sandbox
        .judge_with_stdin("import -", more)
        .expect(0, &["added 1 sample", "`Input file: sum.in`"]);
    assert_eq!(sandbox.read("problems/cses1068/main.rs"), "mine");
    assert_eq!(sandbox.read("judge-data/cses1068/sample/2.out"), "8\n");
    sandbox.judge_with_stdin("import -", &json[..50]).expect(2, &["stdin", "cut off"]);
    sandbox.judge_with_stdin("import -", json.replace("1500", "-1")).expect(2, &["timeLimit"]);
}

#[test]
fn ids_are_those_that_people_know_and_an_older_import_is_recognised() {
    let sandbox = Sandbox::new();
    let import = |title: &str, url: &str, news: &str| {
        sandbox.judge_with_stdin("import -", posting(title, url, 1)).expect(0, &[news]);
    };
    let all = "https://codeforces.com/contest/1/problems";
    import("크리스마스", "https://www.acmicpc.net/problem/1234", "created problems/boj1234/");
    import("A. Theatre Square", all, "created problems/cf1a/");
    import("B. Spreadsheets", all, "created problems/cf1b/");
    let kattis = "https://open.kattis.com/problems/twostones";
    sandbox
        .write("problems/take-two-stones/main.rs", format!("//! Source: {kattis}\nfn main() {{}}"));
    import("Take Two Stones", kattis, "kept problems/take-two-stones/");
    import("Take Two Stones", "https://open.kattis.com/problems/other", "created problems/other/");

    assert_eq!(sandbox.judge("test B --json").field("problem"), ["cf1b"]);
    import("A", "https://codeforces.com/contest/2/problem/A", "cf2a");
    assert_eq!(sandbox.judge("test a --json").field("problem"), ["cf2a"]);
    std::fs::remove_file(sandbox.path("judge-data/.latest")).unwrap();
    sandbox.judge("test a").expect(2, &["more than one", "cf1a, cf2a"]);
}

#[test]
fn no_imported_file_name_leaves_the_runs_folder() {
    let sandbox = Sandbox::new();
    let json =
        posting("A", "", 1).replace(r#""type":"stdout""#, r#""type":"file","fileName":"../x""#);
    sandbox.judge_with_stdin("import -", json).expect(0, &["(../x) has no plain name"]);
    assert!(!sandbox.read("problems/a/main.rs").contains("../x"));
    sandbox.judge("test a --input-file /etc/passwd").expect(2, &["plain file name"]);
}

#[test]
fn imported_text_stays_text() {
    let sandbox = Sandbox::new();
    let name = r"../../x\ncompile_error!(1);\u001b[2J\r//! Time limit: 9 s";
    for url in [r"https://example.org/a\nfn", "https://example.org/b"] {
        sandbox
            .judge_with_stdin("import -", posting(name, url, 1))
            .expect(0, &["created problems/x-compile"]);
    }
    assert_eq!(fs::read_dir(&sandbox.folder).unwrap().count(), 4); // With Cargo.toml and .judge.
    assert_eq!(sandbox.judge("test --json").field("verdict"), ["WA", "WA"]);
    sandbox.judge("test").expect(1, &["1500 ms"]);
}

#[test]
fn the_listener_refuses_what_it_should_and_lives_on() {
    let sandbox = Sandbox::new();
    let (mut running, address) = listen(&sandbox);
    let json = "Content-Type: application/json";
    let good = posting("A", "", 1);
    let port = address.rsplit(':').next().unwrap();
    sandbox.judge(&format!("import --port {port}")).expect(2, &["busy", "27121"]);
    let mut stalled = TcpStream::connect(&address).unwrap();
    stalled.write_all(b"POST / HT").unwrap();

    assert_eq!(post(&address, &format!("{json}\r\nOrigin: https://example.org"), &good), "403");
    assert_eq!(post(&address, "Content-Type: text/plain", &good), "415");
    assert_eq!(post(&address, json, "{\"name\":"), "400");
    assert_eq!(post(&address, json, &"[".repeat(100_000)), "400");
    assert_eq!(post(&address, &format!("X: {}", "x".repeat(20_000)), &good), "431");
    assert_eq!(status(&address, "GET / HTTP/1.1\r\n\r\n"), "405");
    let promise =
        |length: u64| format!("POST / HTTP/1.1\r\n{json}\r\nContent-Length: {length}\r\n\r\n{{");
    assert_eq!([99, 1 << 40].map(|length| status(&address, &promise(length))), ["400", "413"]);
    assert!(!sandbox.path("problems").exists());

    assert_eq!(post(&address, &format!("{json}\r\nOrigin: moz-extension://x"), &good), "200");
    assert!(running.child.wait().unwrap().success() && sandbox.path("problems/a/main.rs").exists());
}
