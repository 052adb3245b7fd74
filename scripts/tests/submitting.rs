//! `submit`, against a client that asks as the CPH Submit extension does, and a script for a browser.
#![cfg(target_os = "linux")]

use std::io::{Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use crate::support::{Json, Ran, SUM, Sandbox};

const AS_THE_EXTENSION: &str =
    "Host: localhost:27121\r\ncph-submit: true\r\nOrigin: chrome-extension://x";

fn for_judge(url: &str, body: &str) -> Sandbox {
    let sandbox = Sandbox::with_case();
    sandbox.rust("a.rs", body);
    sandbox.write("a.rs", format!("//! Source: {url}\n{}", sandbox.read("a.rs")));
    sandbox.script("bin/browser", &format!("echo \"$@\" > {:?}", sandbox.path("opened")));
    sandbox.script("bin/pbcopy", &format!("cat > {:?}", sandbox.path("clipboard")));
    sandbox
}

fn submit(sandbox: &Sandbox, flags: &str) -> Ran {
    let path = format!("{}:{}", sandbox.full("bin"), std::env::var("PATH").unwrap());
    sandbox
        .judge_with_env(&format!("submit a.rs{flags}"), &[("PATH", &path), ("BROWSER", "browser")])
}

/// The whole response. It is empty if nothing listens.
fn ask(headers: &str) -> String {
    let mut response = String::new();
    if let Ok(mut stream) = TcpStream::connect("localhost:27121") {
        _ = write!(stream, "GET /getSubmit HTTP/1.1\r\n{headers}\r\n\r\n");
        _ = stream.read_to_string(&mut response);
    }
    response
}

/// Every submission that the extension gets while `submit` runs.
fn submissions(sandbox: &Sandbox) -> (Ran, Vec<Json>) {
    thread::scope(|scope| {
        let running = scope.spawn(|| submit(sandbox, ""));
        let mut found = Vec::new();
        while !running.is_finished() {
            let from_pages = [
                "Host: localhost:27121\r\ncph-submit: true\r\nOrigin: https://example.com",
                "Host: example.com:27121\r\ncph-submit: true",
                "Host: localhost:27121",
            ];
            for headers in from_pages {
                assert!(!ask(headers).contains("200 OK"), "{headers}");
            }
            let response = ask(AS_THE_EXTENSION);
            if let Some((_, body)) = response.split_once("\r\n\r\n") {
                let reply = Json::parse_all(body.trim()).unwrap().remove(0);
                found.extend((*reply.get("empty") == Json::Bool(false)).then_some(reply));
            }
            thread::sleep(Duration::from_millis(50));
        }
        (running.join().unwrap(), found)
    })
}

/// There is only one port, so this is one test.
#[test]
fn the_extension_gets_a_passing_solution_once_and_otherwise_the_browser_does() {
    let url = "https://codeforces.com/contest/1850/problem/A";
    let sandbox = for_judge(url, SUM);
    for is_importing in [false, true] {
        let listener = is_importing.then(|| sandbox.start("import --port 27121"));
        listener.iter().for_each(|running| _ = running.read_until("Listening"));
        // The listener's own scratch files are still there, so the sandbox is another.
        let (ran, found) = submissions(&for_judge(url, SUM));
        ran.expect(0, &["Submitting a.rs to https://codeforces", "has taken it"]);
        let [submission] = &found[..] else { panic!("{}", found.len()) };
        let fields = ["problemName", "url", "sourceCode"].map(|key| submission.get(key).as_str());
        assert_eq!(fields, [Some("1850A"), Some(url), Some(&sandbox.read("a.rs"))]);
        assert_eq!(submission.get("languageId").as_f64(), Some(75.0));
    }
    let (ran, found) = submissions(&for_judge(url, ""));
    ran.expect(1, &["Nothing was submitted"]);
    assert!(found.is_empty());

    let sandbox = for_judge("https://cses.fi/problemset/task/1068", SUM);
    submit(&sandbox, "").expect(0, &["nothing was sent", "choose Rust"]);
    assert_eq!(sandbox.read("opened"), "https://cses.fi/problemset/submit/1068/\n");
    assert_eq!(sandbox.read("clipboard"), sandbox.read("a.rs"));
}

#[test]
fn other_judges_get_their_form_and_only_a_web_address_is_opened() {
    let vjudge = "https://vjudge.net/problem/CodeForces-1A";
    let odd = "https://example.com/a?b=$(touch${IFS}x);c";
    let rows = [
        ("http://poj.org/problem?id=1321", "http://poj.org/submit?problem_id=1321"),
        (
            "https://acm.hdu.edu.cn/showproblem.php?pid=4529",
            "http://acm.hdu.edu.cn/submit.php?pid=4529",
        ),
        (vjudge, vjudge),
        (odd, odd),
    ];
    for (url, form) in rows {
        let sandbox = for_judge(url, SUM);
        submit(&sandbox, " --to rust").expect(0, &["on the clipboard"]);
        assert_eq!(sandbox.read("opened").trim(), form);
    }
    for url in ["file:///etc/passwd", "--help", ""] {
        let sandbox = for_judge(url, SUM);
        submit(&sandbox, "").expect(2, &["http or https"]);
        assert!(!sandbox.path("opened").exists());
    }
    let sandbox = for_judge(odd, SUM);
    sandbox.script("bin/browser", "exit 3");
    let said = submit(&sandbox, "").expect(0, &["Open this page", odd]).stderr;
    let saved = said.split(" bytes in ").nth(1).unwrap().split(" and on ").next().unwrap();
    assert_eq!(sandbox.read(saved), sandbox.read("a.rs"));
}
