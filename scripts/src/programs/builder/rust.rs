//! What only Rust builds need: editions, and the crates that the harness embeds.

use std::ffi::OsString;

use super::{BuildOptions, Builder, Built, Profile, Role, Sources};
use crate::base::error::{Error, Result};
use crate::programs::editor::TESTKIT;
use crate::programs::tool::Tool;

/// Each edition with the first release of Rust that has it.
pub const EDITIONS: [(u16, u32); 4] = [(2015, 0), (2018, 31), (2021, 56), (2024, 85)];
const DEFAULT_EDITION: u16 = 2021;

impl Builder {
    /// Builds an embedded crate, and returns the arguments that link it as `name`.
    pub fn library(
        &self,
        rustc: &Tool,
        name: &str,
        texts: &[(&str, &str)],
        extra: &[&str],
    ) -> Result<Built<[OsString; 2]>> {
        let _turn = self.library_turn.lock();
        let sources: Sources =
            texts.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        let fixed =
            ["--edition=2021", "--crate-type=rlib", "--cap-lints=allow", "-o", "libembedded.rlib"];
        let arguments = [&fixed, extra, &[texts[0].0]].concat();
        let arguments: Vec<OsString> = arguments.iter().map(OsString::from).collect();
        Ok(self.compile(rustc, &sources, &arguments)?.map(|folder| {
            let mut link = OsString::from(format!("{name}="));
            link.push(folder.join("libembedded.rlib"));
            ["--extern".into(), link]
        }))
    }

    pub(super) fn testkit(&self, rustc: &Tool) -> Result<[OsString; 2]> {
        self.library(rustc, "testkit", &TESTKIT, &["-O"])?.map_err(|complaint| {
            Error::new("this rustc cannot build testkit", "Update Rust.").quoting(complaint)
        })
    }
}

pub(super) fn arguments(rustc: &Tool, role: Role, options: BuildOptions) -> Result<Vec<OsString>> {
    const FIRST_RELEASE_THAT_STRIPS: u32 = 59;
    let mut options = options;
    if role.duties().gets_testkit {
        options.edition = options.edition.map(|edition| edition.max(DEFAULT_EDITION));
    }
    let mut arguments = rules_flags(rustc, options)?;
    if matches!(options.profile, Profile::Release | Profile::Overflow | Profile::Checked(_))
        && rustc.rust_release() >= FIRST_RELEASE_THAT_STRIPS
    {
        // This makes a cached build a tenth of the size.
        arguments.push("-Cstrip=debuginfo".into());
    }
    Ok(arguments)
}

/// The edition, and any `--cfg` that the judge's dialect has.
pub fn rules_flags(rustc: &Tool, options: BuildOptions) -> Result<Vec<OsString>> {
    let mut flags = options.dialect.map_or(Vec::new(), |dialect| dialect.arguments());
    // No flag stands for 2015, since the compilers of that time had none.
    let edition = edition(rustc, options)?;
    if edition != 2015 {
        flags.push(format!("--edition={edition}").into());
    }
    Ok(flags)
}

pub fn edition(rustc: &Tool, options: BuildOptions) -> Result<u16> {
    let of_dialect = options.dialect.and_then(|dialect| dialect.edition);
    let wanted = [of_dialect, options.site_edition, Some(DEFAULT_EDITION), Some(2018)];
    let newest = wanted.into_iter().flatten().find(|&edition| has_edition(rustc, edition));
    let edition = options.edition.or(newest).unwrap_or(2015);
    if !has_edition(rustc, edition) {
        let cause = format!("{} has no edition {edition}", rustc.version);
        return Err(Error::new(cause, "Choose an older --edition, or a newer --rustc."));
    }
    Ok(edition)
}

pub(super) fn has_edition(rustc: &Tool, edition: u16) -> bool {
    EDITIONS.iter().any(|&(year, release)| year == edition && release <= rustc.rust_release())
}
