//! Crates from the registry: those that a judge supplies, and ac-library-rs as a user's own.

use std::path::Path;

use crate::support::{Json, Sandbox};

const ATCODER: &str = "//! Source: https://atcoder.jp/contests/abc1/tasks/abc1_a\n";
const CODEFORCES: &str = "//! Source: https://codeforces.com/contest/1/problem/A\n";
const PROCONIO: &str = "use proconio::{fastout, input};
    #[fastout] fn main() { input! { a: i64, b: i64 } println!(\"{}\", a + b); }";

#[test]
fn an_unknown_crate_gets_the_line_to_type() {
    let sandbox = Sandbox::with_case();
    sandbox.write("a.rs", format!("{ATCODER}{PROCONIO}"));
    sandbox.judge("test a.rs").expect(1, &["CE", "`cargo init && cargo add proconio@=0.5.0`"]);
    sandbox.depend_on("");
    sandbox.write("a.rs", "fn main() { ac_library::Dsu::new(1); io::stdin(); }");
    sandbox.judge("test a.rs").expect(1, &["CE", "`cargo add ac-library-rs`"]);
}

#[test]
#[ignore = "needs the registry, and JUDGE_WASM_RUSTC"]
fn a_judges_crate_is_built_once_and_left_only_to_a_judge_that_has_it() {
    let sandbox = Sandbox::with_case();
    sandbox.depend_on(
        "proconio = { version = \"=0.5.0\", features = [\"derive\"] }\nitoa = \"1\"
        itertools = \"=0.13.0\"\nown.path = \"own\"\n[profile.release]\nlto = true\npanic = \"abort\"",
    );
    sandbox.package("own", "edition = \"2021\"\n[dependencies]\nmaplit = \"1\"");
    let own = "#[macro_use] extern crate maplit; pub mod plain { pub const N: usize = 3; }
        pub mod sets { pub fn n() -> usize { hashset! {1, 2, 3}.len() } }";
    sandbox.write("own/src/lib.rs", own);
    sandbox.write("a.rs", PROCONIO);
    sandbox.tools_started_by("export a.rs").0.expect(0, &["the judge must supply proconio"]);

    let solution = format!("{ATCODER}{PROCONIO}\n");
    sandbox.write("a.rs", &solution);
    let (ran, started) = sandbox.tools_started_by("export a.rs");
    assert_eq!((ran.expect(0, &[]).stdout, started), (solution, vec!["rustc".into()]));

    let export = |site: &str, body: &str, flags: &str| {
        sandbox.write("a.rs", format!("{site}fn main() {{ print!(\"{{}}\", {body}) }}"));
        sandbox.tools_started_by(&format!("export a.rs {flags}")).0
    };
    let joined = "itertools::join([3], \"\")";
    export(ATCODER, joined, "").expect(0, &["cargo add itertools@=0.14.0"]);
    sandbox.export("a.rs --to c").expect(1, &["crate itertools, which cannot go into C"]);
    export(CODEFORCES, joined, "").expect(1, &["crate itertools, which Codeforces is not"]);
    export(ATCODER, "itoa::Buffer::new().format(3)", "").expect(1, &["crate itoa, which AtCoder"]);
    export(ATCODER, "own::sets::n()", "").expect(0, &["extern crate maplit"]);
    export(CODEFORCES, "own::sets::n()", "").expect(1, &["crate maplit, which Codeforces"]);
    export(CODEFORCES, "own::plain::N", "").expect(0, &[]);
}

/// Each is a module, the imports that use it, and a value to print.
#[rustfmt::skip]
const ACL: [(&str, &str, &str); 12] = [
    ("convolution", "{convolution, convolution_i64, ModInt998244353 as M}", "(convolution(&[M::new(-7); 70], &[M::new(9); 80]), convolution_i64(&[1 << 30; 70], &[-3; 80]))"),
    ("dsu", "Dsu", "{ let mut d = Dsu::new(5); d.merge(0, 3); d.merge(3, 4); (d.same(0, 4), d.groups()) }"),
    ("fenwicktree", "fenwicktree::*", "{ let mut t = FenwickTree::new(9, 0i64); t.add(2, 5); t.add(7, -1); t.sum(2..8) }"),
    ("lazysegtree", "{LazySegtree, MapMonoid, Max}", "{ struct A; impl MapMonoid for A { type M = Max<i32>; type F = i32; fn identity_map() -> i32 { 0 } fn mapping(f: &i32, x: &i32) -> i32 { f + x } fn composition(f: &i32, g: &i32) -> i32 { f + g } } let mut t = LazySegtree::<A>::from(vec![3, 1, 4, 1]); t.apply_range(1..2, 7); t.prod(..3) }"),
    ("math", "*", "(crt(&[2, 3], &[3, 5]), floor_sum(6, 5, 4, 3), inv_mod(3, 7), pow_mod(2, 99, 1009))"),
    ("maxflow", "MfGraph", "{ let mut g = MfGraph::new(3); g.add_edge(0, 1, 4); g.add_edge(1, 2, 3); (g.flow(0, 2), g.min_cut(0)) }"),
    ("mincostflow", "MinCostFlowGraph", "{ let mut g = MinCostFlowGraph::new(3); g.add_edge(0, 1, 4, 2); g.add_edge(1, 2, 3, 5); g.slope(0, 2, 9) }"),
    ("modint", "{Dsu, ModInt, ModInt1000000007 as M}", "{ ModInt::set_modulus(11); (M::new(2).pow(99) / 3, ModInt::new(7).inv(), Dsu::new(2).size(1)) }"),
    ("scc", "scc::SccGraph", "{ let mut g = SccGraph::new(3); g.add_edge(0, 1); g.add_edge(1, 0); g.add_edge(2, 0); g.scc() }"),
    ("segtree", "{Additive, Segtree}", "{ let t = Segtree::<Additive<u64>>::from(vec![3, 1, 4]); (t.prod(1..), t.max_right(0, |&s| s < 5)) }"),
    ("string", "{lcp_array, string, suffix_array}", "(lcp_array(\"mississippi\", &suffix_array(\"mississippi\")), string::z_algorithm(\"abacaba\"))"),
    ("twosat", "TwoSat", "{ let mut t = TwoSat::new(2); t.add_clause(0, true, 1, true); t.add_clause(0, false, 0, false); (t.satisfiable(), t.answer().to_vec()) }"),
];

#[test]
#[ignore = "needs the registry"]
fn each_module_of_ac_library_prints_the_same_bundled_as_under_cargo() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rs", "fn main() {}");
    sandbox.depend_on("ac-library-rs = \"=0.2.0\"");
    let metadata = sandbox.cargo("metadata --format-version=1", "").expect(0, &[]).json().remove(0);
    let is_it = |package: &&Json| package.get("name").as_str() == Some("ac-library-rs");
    let package = metadata.get("packages").items().iter().find(is_it).unwrap();
    sandbox
        .copy(Path::new(package.get("manifest_path").as_str().unwrap()).parent().unwrap(), "acl");
    sandbox.depend_on("ac-library-rs.path = \"acl\"");
    let root = sandbox.read("acl/src/lib.rs");
    let modules = root.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';'));
    assert!(modules.eq(ACL.map(|row| row.0)));

    for (module, imports, value) in ACL {
        let main = format!("fn main() {{ println!(\"{{:?}}\", {value}); }}");
        let source = format!("{CODEFORCES}use ac_library::{imports};\n{main}\n");
        sandbox.write("a.rs", &source);
        sandbox.case("tests/1", "\n", sandbox.cargo("run -q", "").expect(0, &[]).stdout);
        let bundle = sandbox.judge("export a.rs --exact").expect(0, &["alone, and passes"]).stdout;
        assert!(bundle.starts_with(&source) && bundle.contains("Licence: CC0-1.0"));
        assert!(!bundle.contains("///") && !bundle.contains("#[test]"));
        assert_eq!(bundle.contains("mod twosat"), module == "twosat");
        assert!(module != "modint" || bundle.len() < 40_000, "{}", bundle.len());
    }
}
