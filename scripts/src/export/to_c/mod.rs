//! From Rust to one C file, by way of WebAssembly.
//!
//! The stages, in order: [`build`] compiles, [`decode`] reads the result, [`lift`] builds
//! expressions, [`substitute`] swaps in smaller functions, [`prune`] drops what is
//! unreachable, and [`print`] writes C.

mod build;
mod decode;
mod ir;
mod lift;
mod operators;
mod print;
mod prune;
mod substitute;

pub use build::{compile_c, find_std, prebuild, refuse_without_std, translate};
pub use print::Translation;
pub use print::{EXIT_OUT_OF_MEMORY, EXIT_STACK_OVERFLOW, Host, MAX_BYTES, OPENING};

/// Why a module cannot be translated.
pub type Untranslatable = String;

fn from_wasm(wasm: &[u8], host: &Host) -> Result<Translation, Untranslatable> {
    let module = decode::module(wasm, "main")?;
    let functions = module.functions.iter().map(|function| lift::function(&module, function));
    let mut bodies = functions.collect::<Result<Vec<_>, _>>()?;
    substitute::apply(&module, &mut bodies);
    prune::silence_panics(&module, &mut bodies);
    let program = prune::prune(&module, bodies);
    print::translation(&module, &program, host)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A module whose `main` returns an `i32` and has the given instructions.
    fn module(code: &[u8]) -> Vec<u8> {
        let head =
            b"\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7f\x03\x02\x01\0\x07\x08\x01\x04main\0\0";
        [&head[..], &[10, code.len() as u8 + 4, 1, code.len() as u8 + 2, 0], code, &[0x0b]].concat()
    }

    fn translated(wasm: &[u8]) -> Result<String, Untranslatable> {
        let host = Host::new("a*/.rs".into(), 4 << 20, false, Default::default());
        from_wasm(wasm, &host).map(|translation| translation.text)
    }

    #[test]
    fn what_is_unknown_is_refused_by_name() {
        assert!(translated(&module(&[0xfd, 0x0c])).unwrap_err().contains("0xfd"));
        let import = b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x02\x0c\x01\x03env\x04puts\0\0\x07\x08\x01\x04main\0\0";
        assert!(translated(import).unwrap_err().contains("puts"));
    }

    #[test]
    fn if_and_else_keep_both_values_and_damage_never_panics() {
        let wasm = module(&[0x41, 1, 0x04, 0x7f, 0x41, 57, 0x05, 0x41, 58, 0x0b, 0x41, 2, 0x6a]);
        let text = translated(&wasm).unwrap();
        assert!(text.contains("if(!1)goto a;a=57;goto b;a:a=58;b:return a+2;"), "{text}");
        assert_eq!(text.lines().next().unwrap().matches("*/").count(), 0);
        for seed in 0..3000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let mut damaged = wasm.clone();
            damaged[rng.range(0..wasm.len())] = rng.range(0..=255);
            assert!(translated(&damaged).map_or(true, |text| text.is_ascii()));
        }
    }
}
