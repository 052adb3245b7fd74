//! The user's own crates: linked for a test, and bundled for a judge.

use crate::support::{SEED, SUM, Sandbox};

fn edit(sandbox: &Sandbox, name: &str, from: &str, to: &str) {
    assert!(sandbox.read(name).contains(from));
    sandbox.write(name, sandbox.read(name).replace(from, to));
}

#[test]
fn a_bundle_has_what_is_needed_and_nothing_else() {
    let sandbox = Sandbox::with_library();
    sandbox.judge("test a.rs").expect(0, &["It uses base and 1 more, so submit it through"]);
    sandbox.judge("export a.rs -o alone/b.rs").expect(0, &["compiles alone, and passes 1 case"]);
    let bundle = sandbox.read("alone/b.rs");
    let own = sandbox.read("a.rs");
    assert!(bundle.starts_with("//! Uses a library"));
    assert!(bundle.contains(&own[own.find("fn main").unwrap()..]));
    for absent in ["DOC", "Unused", "unused_test", "never_invoked", "feature", "cfg(test)"] {
        assert!(!bundle.contains(absent), "{absent} in:\n{bundle}");
    }
    for notice in ["// Licence: MIT\n// Keep this notice.\n", "// Copyright in a doc comment."] {
        assert!(bundle.contains(notice), "{bundle}");
    }
    std::fs::remove_file(sandbox.path("Cargo.toml")).unwrap();
    for edition in ["2018", "2024"] {
        sandbox.judge(&format!("test alone/b.rs --data tests --edition {edition}")).expect(0, &[]);
    }
}

#[test]
#[ignore = "is slow: eighteen builds"]
fn an_edit_costs_one_rustc_and_the_library_is_never_stale() {
    let sandbox = Sandbox::with_library();
    sandbox.tools_started_by("test a.rs").0.expect(0, &[]);
    edit(&sandbox, "a.rs", "many ways", "other ways");
    let (ran, started) = sandbox.tools_started_by("test a.rs");
    assert_eq!((ran.code, started), (Some(0), vec!["rustc".into()]));

    // An older file takes a newer one's place, which cargo would not notice.
    sandbox.write("old.rs", "pub const ZERO: i64 = 5;");
    let restore = "touch -t 200001010000 old.rs; mv old.rs base/src/lib.rs";
    sandbox.judge_after(restore, "test a.rs --rustc bin/rustc").expect(1, &["got 8"]);
    edit(&sandbox, "mine/Cargo.toml", "on = []", "on = [\"off\"]");
    sandbox.judge("test a.rs").expect(1, &["got 103"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix")]
fn cargo_is_not_started_for_a_program_that_needs_no_crate() {
    let sandbox = Sandbox::with_library();
    sandbox.rust("plain.rs", &format!("use std::io; io::empty(); {SUM}"));
    let (ran, started) = sandbox.tools_started_by("test plain.rs");
    assert!(ran.code == Some(0) && !started.contains(&"cargo".into()));
    sandbox.depend_on("# none");
    let (ran, started) = sandbox.tools_started_by("test a.rs");
    ran.expect(1, &["CE", "`cargo add mine`"]);
    assert!(!started.contains(&"cargo".into()));

    sandbox.write("Cargo.toml", "[dependencies]\rmine.path = \"mine\"\r");
    sandbox.judge("test a.rs").expect(2, &["Cargo.toml: `cargo metadata` fails"]);
    sandbox.depend_on("mine = { path = \"nowhere\" }");
    sandbox.judge("test a.rs").expect(2, &["Cargo.toml: `cargo metadata` fails", "nowhere"]);
    sandbox.rust("plain.rs", &format!("use std::*; iter::empty::<u8>(); {SUM}"));
    sandbox.judge("test plain.rs").expect(0, &[]);
}

#[test]
#[ignore = "is slow: sixteen builds"]
fn faults_in_the_library_name_its_file_and_line() {
    let sandbox = Sandbox::with_library();
    sandbox.case("tests/2", "9223372036854775807 1\n", "0.5\n");
    sandbox.judge("test a.rs").expect(1, &["overflows", "mine/src/ds/fenwick.rs:16"]);
    sandbox.judge("test a.rs --debug").expect(1, &["RE", "mine/src/ds/fenwick.rs:16"]);

    // It compiles as the crate that it is, and not in the judge's edition.
    edit(&sandbox, "mine/src/num/gcd.rs", "    if b", "    let gen = b;\n    if gen");
    let refused = ["CE", "mine/src/num/gcd.rs:3", "Nothing was exported"];
    sandbox.judge("export a.rs --no-test --edition 2024").expect(1, &refused);

    edit(&sandbox, "mine/src/num/gcd.rs", "pub fn", "pub pub fn");
    let running = sandbox.start("test a.rs --watch --case 1");
    running.read_until("Watching");
    edit(&sandbox, "mine/src/num/gcd.rs", "pub pub fn", "pub fn");
    running.read_until("1 of 1 passed");
    edit(&sandbox, "mine/src/num/gcd.rs", "{ a }", "{ oops }");
    running.read_until("mine/src/num/gcd.rs:4");
    edit(&sandbox, "mine/src/num/gcd.rs", "{ oops }", "{ 2 }");
    running.read_until("got 4");
}

#[test]
fn helpers_may_use_the_library_under_stress() {
    let sandbox = Sandbox::with_library();
    sandbox.rust("gen.rs", &format!("mine::bonus(); {SEED}"));
    sandbox.rust("brute.rs", SUM);
    assert_eq!(sandbox.judge("stress a.rs --runs 30").expect(0, &["30 runs"]).stderr, "");
}

#[test]
fn a_bundle_that_behaves_otherwise_is_not_handed_over() {
    let sandbox = Sandbox::with_library();
    sandbox.write("base/src/lib.rs", "pub const ZERO: i64 = module_path!().len() as i64 - 4;");
    let ran = sandbox
        .judge("export a.rs")
        .expect(1, &["As one file, with nothing else from this computer, it fails", "WA"]);
    assert_eq!(ran.stdout, "");
}

#[test]
fn what_only_a_macro_names_is_bundled_all_the_same() {
    let sandbox = Sandbox::with_case();
    sandbox.package("own", "edition = \"2021\"");
    let library = "pub mod a { pub const N: u8 = 3; }
        #[macro_export] macro_rules! of { ($($m:tt)*) => { $($m)* N } }";
    sandbox.write("own/src/lib.rs", library);
    sandbox.write("a.rs", "use own; fn main() { print!(\"{}\", own::of!(own::a::)) }");
    sandbox.depend_on("own.path = \"own\"");
    sandbox.judge("export a.rs").expect(0, &["pub const N"]);
}

/// `a.rs` may use the crate `algo`, and must print 3.
pub fn with_algo(library: &str, solution: &str) -> Sandbox {
    let sandbox = Sandbox::with_case();
    sandbox.package("algo", "edition = \"2021\"");
    sandbox.write("algo/src/lib.rs", library);
    sandbox.write("a.rs", solution);
    sandbox.depend_on("algo.path = \"algo\"");
    sandbox
}

#[test]
fn colons_before_the_braces_of_an_import_are_understood() {
    let solution = "use ::{algo::five};
        fn main() {
            use::{std::cmp::min, {algo::{one, one as uno}}};
            print!(\"{}\", min(five(), 9) - one() - uno() * ::algo::one())
        }";
    let sandbox = with_algo("pub fn five() -> u8 { 5 } pub fn one() -> u8 { 1 }", solution);
    sandbox.judge("export a.rs").expect(0, &["compiles alone, and passes 1 case"]);
}

#[test]
fn an_impl_for_another_modules_type_is_kept_wherever_it_hides() {
    let library = r#"
        pub mod types { pub struct A; pub struct B; pub struct C; pub struct D; }
        pub mod other { pub struct Unused; }
        macro_rules! loud { ($t:ty) => { impl Drop for $t { fn drop(&mut self) { print!("3") } } } }
        mod beside_a_struct {
            macro_rules! make { () => { struct Own; loud!(crate::types::A); } }
            make!();
        }
        mod with_an_argument {
            macro_rules! make { ($name:ident, $field:ty) => {
                struct $name($field);
                impl Drop for crate::types::B { fn drop(&mut self) { print!("3") } }
            } }
            make!(Own, crate::other::Unused);
        }
        mod in_a_function { fn never_called() { loud!(crate::types::C); } }
        mod in_a_constant { const _: () = { loud!(crate::types::D); }; }
        mod for_its_own_type {
            macro_rules! make { ($name:ident) => { struct $name; impl crate::Mark for $name {} } }
            make!(Absent);
        }
        pub trait Mark {}"#;
    let solution = "use algo::{Mark, types::*}; fn main() { let _all = (A, B, C, D); }";
    let sandbox = with_algo(library, solution);
    sandbox.case("tests/1", "", "3333");
    let ran = sandbox.judge("export a.rs").expect(0, &["compiles alone, and passes 1 case"]);
    assert!(!ran.stdout.contains("Absent"), "{}", ran.stdout);
}

#[test]
fn a_build_script_or_a_procedural_macro_is_refused_by_name() {
    let sandbox = Sandbox::with_library();
    sandbox.write("base/build.rs", "fn main() {}");
    sandbox.judge("export a.rs").expect(2, &["base has a build script"]);
    sandbox.package("base", "[lib]\nproc-macro = true");
    sandbox.judge("export a.rs").expect(2, &["base is a procedural macro"]);
}

#[test]
fn the_packages_own_library_counts_too() {
    let sandbox = Sandbox::with_library();
    sandbox.write("a.rs", "fn main() { print!(\"{}\", contest::N) }");
    sandbox.judge("test a.rs").expect(1, &["CE"]);
    sandbox.write("src/lib.rs", "pub const N: u8 = 3;");
    sandbox.judge("export a.rs").expect(0, &["mod contest"]);
}

#[test]
#[ignore = "needs JUDGE_WASM_RUSTC and 32-bit gcc"]
fn a_bundle_becomes_c() {
    let sandbox = Sandbox::with_library();
    sandbox.export("a.rs --to c -o a.c").expect(0, &["The C passes 1 case"]);
    sandbox.judge("test a.c").expect(0, &[]);
}
