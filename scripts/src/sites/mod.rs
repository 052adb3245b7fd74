//! The one table of judges, and what a problem's URL says. docs/judges.md has the sources.

pub mod companion;
pub mod crates;
pub mod dialect;
pub mod refusals;
pub mod system;

use self::crates::JudgeCrates;
use self::dialect::Dialect;
use self::system::System;
use crate::base::{hash, text};
use crate::source::header::terms::{Compare, Mode};
use crate::source::language::{Language, PYTHON};

pub struct Site {
    pub name: &'static str,
    domains: &'static [&'static str],
    /// What vjudge calls it, in lower case.
    on_vjudge: &'static [&'static str],
    prefix: &'static str,
    /// The rest of the id, from the words of a URL in lower case.
    code_in: fn(&[&str]) -> Option<String>,
    /// The address of a problem's form, with `{}` for its number. It is empty if it is not confirmed.
    form: &'static str,
    /// The CPH Submit extension can submit there.
    has_extension: bool,
    pub compare: Compare,
    /// Whether a tolerance is also for two integers.
    pub tolerates_integers: bool,
    /// A blank at the end of a line makes an output wrong.
    pub bans_trailing_blanks: bool,
    pub system: System,
    /// It defines ONLINE_JUDGE for C and C++, and that property for Java.
    pub says_online_judge: bool,
    /// Java's class need not be called Main.
    pub takes_any_class: bool,
    /// What it adds to the command that runs a language, by the language's name.
    pub run_flags: &'static [(&'static str, &'static str)],
    /// The Python packages that it supplies, by the names that they are imported as.
    pub packages: &'static str,
    /// The edition that is tried first outside `export`, if it is not the usual one.
    pub edition: Option<u16>,
    /// Its ways to build each language, the preferred one first.
    pub dialects: &'static [Dialect],
    /// The folders of C++ headers that it supplies, besides the standard ones.
    pub headers: &'static [&'static str],
    /// Set where the stack may be smaller than the memory limit.
    pub max_stack_bytes: Option<u64>,
    /// It has no Python, and its C++ may have no `<bits/stdc++.h>`.
    pub is_dated: bool,
    /// For a judge without Rust, the language to pick for the exported C.
    pub c_choice: Option<&'static str>,
    pub max_source_bytes: Option<usize>,
    pub crates: JudgeCrates,
}

/// What is assumed where nothing has been confirmed.
pub const UNKNOWN: Site = Site {
    name: "",
    domains: &[],
    on_vjudge: &[],
    prefix: "",
    code_in: |_| None,
    form: "",
    has_extension: false,
    compare: Compare::by(Mode::Lines),
    tolerates_integers: false,
    bans_trailing_blanks: false,
    system: System::Unknown,
    says_online_judge: false,
    takes_any_class: false,
    run_flags: &[],
    packages: "",
    edition: None,
    dialects: &[],
    headers: &[],
    max_stack_bytes: None,
    is_dated: false,
    c_choice: None,
    max_source_bytes: None,
    crates: crates::NONE,
};

#[rustfmt::skip]
static SITES: [Site; 10] = [
    Site {
        name: "POJ", domains: &["poj.org"], on_vjudge: &["poj"], prefix: "poj",
        form: "http://poj.org/submit?problem_id={}",
        code_in: |words| after(words, "id"),
        system: System::Windows, says_online_judge: true,
        is_dated: true, dialects: &dialect::POJ, c_choice: Some("GCC"), ..UNKNOWN
    },
    Site {
        name: "HDU", domains: &["hdu.edu.cn"], on_vjudge: &["hdu"], prefix: "hdu",
        form: "http://acm.hdu.edu.cn/submit.php?pid={}",
        code_in: |words| Some(after(words, "cid").map_or(String::new(), |id| id + "-") + &after(words, "pid")?),
        system: System::Windows, says_online_judge: true,
        is_dated: true, dialects: &dialect::HDU, c_choice: Some("GCC"),
        max_source_bytes: Some(65_536), ..UNKNOWN
    },
    Site {
        name: "UVa", domains: &["onlinejudge.org"], on_vjudge: &["uva"], prefix: "uva",
        system: System::Linux, says_online_judge: true,
        c_choice: Some("C++"), ..UNKNOWN
    },
    Site {
        name: "USACO", domains: &["usaco.org"], on_vjudge: &["usaco"], prefix: "usaco",
        code_in: |words| after(words, "cpid"),
        system: System::Linux, takes_any_class: true, bans_trailing_blanks: true,
        c_choice: Some("C++"), ..UNKNOWN
    },
    Site {
        name: "CSES", domains: &["cses.fi"], on_vjudge: &["cses"], prefix: "cses",
        form: "https://cses.fi/problemset/submit/{}/", has_extension: true,
        // Its contests reuse letters: /342/task/A.
        code_in: |words| after(words, "task").filter(|code| code.parse::<u32>().is_ok()),
        system: System::Linux, takes_any_class: true,
        edition: Some(2018), dialects: &dialect::CSES, max_source_bytes: Some(128 << 10),
        crates: crates::CSES, ..UNKNOWN
    },
    Site {
        name: "Codeforces", domains: &["codeforces.com"], on_vjudge: &["codeforces", "gym"], prefix: "cf",
        has_extension: true,
        code_in: codeforces_code,
        system: System::Windows, says_online_judge: true, takes_any_class: true,
        compare: Compare::by(Mode::Tokens), max_source_bytes: Some(65_535),
        dialects: &dialect::CODEFORCES, max_stack_bytes: Some(256 << 20), ..UNKNOWN
    },
    Site {
        name: "AtCoder", domains: &["atcoder.jp"], on_vjudge: &["atcoder"],
        code_in: |words| after(words, "tasks"),
        system: System::Linux, says_online_judge: true,
        run_flags: &[("Python", "-Xint_max_str_digits=0"), ("Java", "-Xss1024m")],
        packages: "atcoder bitarray cppyy more_itertools mpmath networkx numba numpy pandas pulp scipy \
                   shapely sklearn sortedcontainers sympy z3 gmpy2 lightgbm ortools polars torch",
        compare: Compare::by(Mode::Tokens), max_source_bytes: Some(512 << 10),
        dialects: &dialect::ATCODER, headers: &["atcoder", "boost"], crates: crates::ATCODER,
        ..UNKNOWN
    },
    Site {
        name: "Luogu", domains: &["luogu.com.cn", "luogu.com", "luogu.org"], prefix: "luogu",
        on_vjudge: &["洛谷", "%e6%b4%9b%e8%b0%b7"],
        code_in: |words| after(words, "problem"),
        system: System::Linux, says_online_judge: true,
        edition: Some(2024), dialects: &dialect::LUOGU, ..UNKNOWN
    },
    Site {
        name: "Kattis", domains: &["kattis.com"], on_vjudge: &["kattis"],
        code_in: |words| after(words, "problems").map(|code| code.replace('.', "-")),
        system: System::Linux, takes_any_class: true,
        compare: Compare { mode: Some(Mode::Tokens), ignore_case: true }, tolerates_integers: true,
        dialects: &dialect::KATTIS, max_source_bytes: Some(128 << 10), ..UNKNOWN
    },
    Site {
        name: "Baekjoon", domains: &["acmicpc.net"], on_vjudge: &["baekjoon"], prefix: "boj",
        // A contest's pages number its problems from 1.
        code_in: |words| if words.contains(&"contest") { None } else { after(words, "problem") },
        system: System::Linux, says_online_judge: true,
        max_source_bytes: Some(512 << 10), ..UNKNOWN
    },
];

fn after(words: &[&str], marker: &str) -> Option<String> {
    let word = words.get(words.iter().position(|word| *word == marker)? + 1)?;
    (!word.is_empty()).then(|| (*word).to_owned())
}

fn codeforces_code(words: &[&str]) -> Option<String> {
    let first = after(words, "problem")?;
    match after(words, "contest").or_else(|| after(words, "gym")) {
        Some(contest) => Some(contest + &first),
        None => Some(format!("{first}{}", after(words, &first)?)),
    }
}

/// The site, and the problem's code there if the URL gives one.
fn locate(url: &str) -> Option<(&'static Site, Option<String>)> {
    let url = url.split(['#', ' ']).next()?.to_ascii_lowercase();
    let rest = url.split_once("://").map_or(url.as_str(), |parts| parts.1);
    let words: Vec<&str> = rest.split(['/', '?', '=', '&']).collect();
    let host = format!(".{}", words[0].split(':').next()?);
    if host.contains(".vjudge.") {
        let problem = after(&words, "problem")?;
        let (judge, code) = problem.split_once('-')?;
        let site = SITES.iter().find(|site| site.on_vjudge.contains(&judge))?;
        return Some((site, Some(code.into())));
    }
    let is_at = |site: &&Site| site.domains.iter().any(|name| host.ends_with(&format!(".{name}")));
    SITES.iter().find(is_at).map(|site| (site, (site.code_in)(&words)))
}

impl Site {
    pub fn lacks(&self, language: &Language) -> bool {
        self.is_dated && language == PYTHON
    }

    pub fn of(url: &str) -> Option<&'static Site> {
        Some(locate(url)?.0)
    }
}

/// Where a problem is submitted.
pub struct Form {
    /// Its own form if that is known, and else its page.
    pub address: String,
    /// What the CPH Submit extension calls the problem, if it can submit there.
    pub name_for_extension: Option<String>,
}

/// A problem on vjudge is submitted there, and not on its first judge.
pub fn form_of(url: &str) -> Form {
    let mut form = Form { address: url.to_owned(), name_for_extension: None };
    if let Some((site, Some(code))) = locate(url)
        && !url.to_ascii_lowercase().contains("vjudge.")
    {
        if !site.form.is_empty() && code.parse::<u32>().is_ok() {
            form.address = site.form.replace("{}", &code);
        }
        form.name_for_extension = site.has_extension.then(|| code.to_ascii_uppercase());
    }
    form
}

/// The size that a judge sees, since a browser sends each line end as two bytes.
pub fn bytes_as_sent(text: &[u8]) -> usize {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    text.len() + lines.filter(|line| line.ends_with(b"\n") && !line.ends_with(b"\r\n")).count()
}

/// `poj1000`, `cf1850a`, `abc300_a` and so on, for the judges that are known.
pub fn id_from_url(url: &str) -> Option<String> {
    let (site, code) = locate(url)?;
    let code = code.filter(|code| !code.is_empty())?;
    let code = match code.strip_prefix('p') {
        Some(number) if site.name == "Luogu" => number,
        _ => &code,
    };
    Some(format!("{}{code}", site.prefix)).filter(|id| text::is_plain_name(id))
}

/// Codeforces has a page with all of a contest's problems, where only the title has the letter.
pub fn id_from_page(url: &str, title: &str) -> Option<String> {
    id_from_url(url).or_else(|| {
        let contest =
            url.split(['?', '#']).next()?.trim_end_matches('/').strip_suffix("/problems")?;
        let letter = title.split_once(". ")?.0;
        if letter.len() > 2 {
            return None;
        }
        id_from_url(&format!("{contest}/problem/{letter}"))
    })
}

/// A plain name made from any title.
pub fn id_from_title(title: &str) -> String {
    let title_words = title.split(|c: char| !c.is_ascii_alphanumeric());
    let words: Vec<&str> = title_words.filter(|word| !word.is_empty()).collect();
    let mut id = words.join("-").to_ascii_lowercase();
    id.truncate(40);
    match id.trim_end_matches('-') {
        "" => format!("problem-{}", hash::short(title.as_bytes())),
        id => id.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_urls_give_their_ids() {
        let known = [
            ("http://poj.org/problem?id=1000&lang=zh-CN", "poj1000"),
            ("https://acm.hdu.edu.cn/showproblem.php?pid=4529", "hdu4529"),
            ("https://acm.hdu.edu.cn/contest/problem?cid=1101&pid=1002", "hdu1101-1002"),
            ("https://cses.fi/problemset/task/1068/", "cses1068"),
            ("https://codeforces.com/contest/1850/problem/A", "cf1850a"),
            ("https://m1.codeforces.com/problemset/problem/1850/B2?locale=en", "cf1850b2"),
            ("https://codeforces.com/gym/104114/problem/C", "cf104114c"),
            ("https://atcoder.jp/contests/abc300/tasks/abc300_a", "abc300_a"),
            ("https://www.luogu.com.cn/problem/P1896#submit", "luogu1896"),
            ("https://www.luogu.com.cn/problem/B2001", "luogub2001"),
            ("https://www.acmicpc.net/problem/1234", "boj1234"),
            ("https://open.kattis.com/contests/x/problems/twostones?tab=1", "twostones"),
            ("http://usaco.org/index.php?page=viewproblem2&cpid=840", "usaco840"),
            ("https://vjudge.net/problem/POJ-1000#author=0", "poj1000"),
            ("https://cn.vjudge.net/problem/Gym-100886G", "cf100886g"),
            ("https://vjudge.net/problem/AtCoder-abc300_a", "abc300_a"),
            ("https://vjudge.net/problem/%E6%B4%9B%E8%B0%B7-P1001/origin", "luogu1001"),
        ];
        for (url, id) in known {
            assert_eq!(id_from_url(url).as_deref(), Some(id));
        }
        let all = "https://codeforces.com/contest/1/problems?locale=en";
        assert_eq!(id_from_page(all, "A. Theatre Square").as_deref(), Some("cf1a"));
        for other in [
            "https://www.acmicpc.net/contest/problem/7/1",
            "https://vjudge.net/contest/7#problem/A",
            "http://notpoj.org/problem?id=1",
            "https://codeforces.com/contest/1850",
            "",
        ] {
            assert_eq!(id_from_url(other), None);
        }
    }

    #[test]
    fn any_text_gives_a_plain_name_or_none() {
        for seed in 0..2000 {
            let noise = testkit::Rng::from_seed(seed).string("aZ9/.\\ -?=\n棋", seed as usize % 80);
            assert!(text::is_plain_name(&id_from_title(&noise)), "{noise}");
            let id = id_from_url(&format!("https://atcoder.jp/tasks/{noise}"));
            assert!(id.is_none_or(|id| text::is_plain_name(&id)));
        }
    }
}
