//! What the translator looks for by name: smaller versions of std's largest functions.
//!
//! Each `original_X` and `substitute_X` returns a function's address. Taking it also keeps the
//! optimiser from changing how that function is called.

use core::fmt::{self, Display};
use core::num::ParseFloatError;
use core::str::FromStr;

use crate::decimal::{self, DOUBLE, Format, SINGLE};

macro_rules! pairs {
    ($($type:ty: $original:ident = $std:expr, $substitute:ident = $own:expr;)*) => {$(
        #[unsafe(no_mangle)]
        fn $original() -> $type {
            $std
        }

        #[unsafe(no_mangle)]
        fn $substitute() -> $type {
            $own
        }
    )*};
}

pairs! {
    fn(&str) -> Result<f64, ParseFloatError>: original_parse_f64 = f64::from_str,
        substitute_parse_f64 = |text| parse(text, DOUBLE).map(f64::from_bits);
    fn(&str) -> Result<f32, ParseFloatError>: original_parse_f32 = f32::from_str,
        substitute_parse_f32 = |text| parse(text, SINGLE).map(|bits| f32::from_bits(bits as u32));
    fn(&f64, &mut fmt::Formatter<'_>) -> fmt::Result: original_display_f64 = <f64 as Display>::fmt,
        substitute_display_f64 = decimal::display;
}

fn parse(text: &str, format: Format) -> Result<u64, ParseFloatError> {
    // SAFETY: std offers no way to make one. It is an enum of two, "empty" and then "invalid".
    let error = || unsafe { core::mem::transmute::<bool, ParseFloatError>(!text.is_empty()) };
    decimal::parse(text, format).ok_or_else(error)
}
