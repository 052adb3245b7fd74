//! One target's settings: a flag outranks the header, and the header outranks the site.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use crate::base::error::Result;
use crate::judging::compare::{Comparison, Spacing};
use crate::judging::limits::Limits;
use crate::judging::rules::{Judging, Rules, Showing};
use crate::judging::verdict::clues;
use crate::programs::builder::{BuildOptions, Profile};
use crate::programs::helper;
use crate::repo::helper_file::HelperFile;
use crate::repo::role::{Role, Room};
use crate::repo::target::Target;
use crate::sites::Site;
use crate::source::header::terms::{Channel, Channels, Compare, Mode, Protocol};
use crate::source::header::{Header, Key};

const LEAST_HELPER_TIME: Duration = Duration::from_secs(5);
const SHORT_TIME: Duration = Duration::from_millis(500);

/// What the flags said. A field that is empty leaves the choice to the header.
#[derive(Default)]
pub struct Overrides {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub compare: Compare,
    pub tolerance: Option<f64>,
    pub input: Option<Channel>,
    pub output: Option<Channel>,
    pub protocol: Option<Protocol>,
    pub raw: bool,
    pub debug: bool,
    pub edition: Option<u16>,
    pub helper_time: Option<Duration>,
    pub helpers: BTreeMap<Role, PathBuf>,
    pub shape: Option<String>,
}

impl Overrides {
    pub fn overridden_keys(&self) -> Vec<Key> {
        let given = [
            (Key::Time, self.time.is_some()),
            (Key::Memory, self.memory.is_some()),
            (Key::Tolerance, self.tolerance.is_some()),
        ];
        given.into_iter().filter_map(|(key, is_given)| is_given.then_some(key)).collect()
    }
}

pub struct Settings {
    pub rules: Rules<PathBuf>,
    /// For the solution.
    pub build: BuildOptions,
    pub site: Option<&'static Site>,
    /// The problem's address.
    pub source: Option<String>,
    /// The helpers that flags named.
    pub named: BTreeMap<Role, PathBuf>,
    /// The text of `--shape`.
    pub shape: Option<String>,
    /// The time for a brute on an input that may be too much for it.
    pub short_time: Duration,
}

impl Settings {
    /// `role` is the part that the target's file plays.
    pub fn resolve(
        flags: &Overrides,
        header: &Header,
        target: &Target,
        role: Role,
    ) -> Result<Self> {
        let time = flags.time.or(header.time).unwrap_or(Limits::DEFAULT.time);
        let memory = flags.memory.or(header.memory).unwrap_or(Limits::DEFAULT.memory);
        let helper_time = flags.helper_time.unwrap_or(LEAST_HELPER_TIME.max(2 * time));
        let limits = match role.duties().room {
            Room::Problem => Limits::new(time, memory),
            Room::Helper => Limits {
                time: flags.time.unwrap_or(helper_time),
                memory: flags.memory.unwrap_or(helper::MEMORY_BYTES),
                stack: helper::STACK_BYTES,
            },
        };
        let site = header.source.as_deref().and_then(Site::of);
        let judging = judging(flags, header, site, target)?;
        let mut channels = Channels::default();
        // A conversation cannot go through files, and a generator keeps to stdout.
        if !judging.is_interactive() && role.duties().room == Room::Problem {
            channels.input = flags.input.clone().or(header.input.clone()).unwrap_or_default();
            channels.output = flags.output.clone().or(header.output.clone()).unwrap_or_default();
        }
        let protocol = flags.protocol.or(header.protocol).unwrap_or_default();
        let raw = flags.raw;
        let showing = Showing::default();
        let package = clues::package_around(&target.data);
        let rules = Rules {
            limits,
            judging,
            raw,
            helper_time,
            channels,
            protocol,
            showing,
            package,
            output_range: None,
            learnt_range: None,
        };
        let site_edition = site.and_then(|site| site.edition);
        Ok(Settings {
            rules,
            build: BuildOptions {
                edition: flags.edition,
                site_edition,
                site,
                stack_bytes: limits.stack,
                judge_crates: site.map(|site| site.crates).unwrap_or_default(),
                profile: if flags.debug { Profile::Debug } else { Profile::Release },
                ..BuildOptions::default()
            },
            site,
            source: header.source.clone(),
            named: flags.helpers.clone(),
            shape: flags.shape.clone(),
            short_time: flags.helper_time.unwrap_or(SHORT_TIME),
        })
    }
}

fn judging(
    flags: &Overrides,
    header: &Header,
    site: Option<&Site>,
    target: &Target,
) -> Result<Judging<PathBuf>> {
    let source_of = |role: Role| -> Result<Option<PathBuf>> {
        Ok(HelperFile::find(target, role, flags.helpers.get(&role))?.path().map(PathBuf::from))
    };
    Ok(match (source_of(Role::Interactor)?, source_of(Role::Checker)?) {
        (Some(interactor), checker) => Judging::Interactive { interactor, checker },
        (None, Some(checker)) => Judging::Checked(checker),
        (None, None) => comparing(flags, header, site),
    })
}

fn comparing(flags: &Overrides, header: &Header, site: Option<&Site>) -> Judging<PathBuf> {
    let mut stated = header.compare.unwrap_or_default();
    // These flags mean nothing under `exact` or `any`, and a flag outranks the header.
    if flags.tolerance.is_some() || flags.compare.ignore_case {
        stated.mode.take_if(|mode| matches!(mode, Mode::Exact | Mode::Any));
    }
    let usual = site.map(|site| site.compare).unwrap_or_default();
    let Compare { mode, ignore_case } = flags.compare.or(stated).or(usual);
    let spacing = match mode.unwrap_or_default() {
        Mode::Any => return Judging::Unchecked,
        Mode::Exact => return Judging::Compared(Comparison::EXACT),
        Mode::Lines => Spacing::Lines,
        Mode::Tokens => Spacing::Tokens,
    };
    let tolerance = flags.tolerance.or(header.tolerance);
    let tolerates_integers = tolerance.is_some() && site.is_some_and(|it| it.tolerates_integers);
    let is_sites = flags.compare.or(stated).mode.is_none();
    let bans_trailing_blanks = is_sites && site.is_some_and(|it| it.bans_trailing_blanks);
    Judging::Compared(Comparison {
        spacing,
        ignore_case,
        tolerance,
        tolerates_integers,
        bans_trailing_blanks,
    })
}
