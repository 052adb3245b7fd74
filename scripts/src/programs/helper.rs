//! Running a generator, brute, validator or checker, whose failure is never the solution's.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::remarks::{Remarks, reason_in};
use super::{Program, channels};
use crate::base::cancel::Cancel;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::os::{Caps, Ending, Run, Runner, Usage};
use crate::base::scratch::Spool;
use crate::repo::role::{Exit, Role};
use crate::source::header::terms::{Channels, Protocol};

pub const MEMORY_BYTES: u64 = 4 << 30;
pub const STACK_BYTES: u64 = 256 << 20;
const OUTPUT_BYTES: u64 = 256 << 20;
const TESTLIB_WRONG_ANSWER: i32 = 1;
const TESTLIB_PRESENTATION: i32 = 2;
const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_REJECTED: i32 = 43;
const USE_KATTIS: &str = "It seems to follow Kattis's protocol: use --protocol kattis, or `Protocol: kattis` in the header.";
const KATTIS_MESSAGE: &str = "judgemessage.txt";

pub fn caps(time: Duration) -> Caps {
    Caps {
        cpu: time,
        wall: Some(time + Duration::from_secs(1)),
        resident_bytes: MEMORY_BYTES,
        stack_bytes: STACK_BYTES,
        file_bytes: OUTPUT_BYTES,
    }
}

/// A validator's rejection of an input, or a checker's or an interactor's of an output.
#[derive(Clone, Debug, PartialEq)]
pub struct Objection {
    /// The tokens are right, and only their layout is not.
    pub layout_only: bool,
    /// Its own words, as one line.
    pub message: Option<String>,
}

/// How a problem's helpers are run.
#[derive(Clone)]
pub struct HelperOptions {
    pub time: Duration,
    pub protocol: Protocol,
    pub channels: Channels,
    /// What it prints is used as it is, without being normalised.
    pub raw: bool,
}

pub struct Helper {
    role: Role,
    pub source: PathBuf,
    options: HelperOptions,
    pub runner: Runner,
    normalised: Option<Spool>,
    /// The last run ran out of time, memory or room for its output.
    pub was_too_much: bool,
    pub usage: Usage,
}

impl Helper {
    pub fn new(program: &Program, options: HelperOptions, cancel: &Cancel) -> Result<Helper> {
        let runner =
            Runner::new(&program.launch_within(MEMORY_BYTES / 2), caps(options.time), cancel)?;
        Ok(Helper::around(program, runner, options))
    }

    pub fn around(program: &Program, runner: Runner, mut options: HelperOptions) -> Helper {
        let role = program.role;
        let source = program.source.clone();
        if role.duties().gets_testkit {
            options.channels = Channels::default();
        }
        Helper {
            role,
            source,
            options,
            runner,
            normalised: None,
            was_too_much: false,
            usage: Usage::default(),
        }
    }

    pub fn set_time(&mut self, time: Duration) {
        self.options.time = time;
        self.runner.set_times(caps(time));
    }

    /// What a checker or an interactor is called with.
    pub fn arguments(&self, input: &Spool, output: &Spool, answer: &Spool) -> [OsString; 3] {
        match self.options.protocol {
            Protocol::Testlib => [input, output, answer].map(|file| file.path().into()),
            Protocol::Kattis => {
                [input.path().into(), answer.path().into(), self.runner.folder().join("").into()]
            }
        }
    }

    /// Runs a checker.
    pub fn check(&mut self, files: [&Spool; 3]) -> Result<Option<Objection>> {
        let mut ruling = self.check_as_told(files);
        if matches!(ruling, Err(Error::Failed(_)))
            && let Some(objection) = self.assertion_about(files)?
        {
            return Ok(Some(objection));
        }
        if let Err(Error::Failed(details)) = &mut ruling
            && self.options.protocol == Protocol::Testlib
            && !self.was_too_much
        {
            // Called in the wrong way, it fails before it can give the exit code that would tell.
            self.options.protocol = Protocol::Kattis;
            if self.check_as_told(files).is_ok() && !details.next.contains("--protocol") {
                details.next = USE_KATTIS.into();
            }
            self.options.protocol = Protocol::Testlib;
        }
        ruling
    }

    /// An assertion that has just failed is about the output, if the answer itself passes it.
    fn assertion_about(&mut self, [input, _, answer]: [&Spool; 3]) -> Result<Option<Objection>> {
        let remarks = Remarks(self.runner.stderr_tail()?);
        if !remarks.show_a_failed_assertion() && !remarks.name_an_assertion_in(&self.source) {
            return Ok(None);
        }
        let objection = Objection { layout_only: false, message: self.message()? };
        let accepts_answer =
            answer.size()? > 0 && matches!(self.check_as_told([input, answer, answer]), Ok(None));
        Ok(accepts_answer.then_some(objection))
    }

    fn check_as_told(&mut self, [input, output, answer]: [&Spool; 3]) -> Result<Option<Objection>> {
        let arguments = self.arguments(input, output, answer);
        let stdin = (self.options.protocol == Protocol::Kattis).then(|| output.path());
        self.consult(stdin, &arguments.each_ref().map(OsString::as_os_str))
    }

    /// Runs a helper that prints something, and leaves that in [`Helper::output`].
    pub fn produce(&mut self, stdin: Option<&Path>, arguments: &[&OsStr]) -> Result<()> {
        self.consult(stdin, arguments)?;
        self.normalised =
            if self.options.raw { None } else { self.runner.stdout.normalised(&self.source)? };
        Ok(())
    }

    pub fn output(&self) -> &Spool {
        self.normalised.as_ref().unwrap_or(&self.runner.stdout)
    }

    /// Runs it, and returns its objection if it has one.
    pub fn consult(
        &mut self,
        stdin: Option<&Path>,
        arguments: &[&OsStr],
    ) -> Result<Option<Objection>> {
        let run =
            channels::run(&mut self.runner, self.role, &self.options.channels, stdin, arguments)?;
        self.was_too_much = run.timed_out || run.flooded || run.usage.peak_bytes > MEMORY_BYTES;
        if !run.succeeded() && self.role.duties().exit == Exit::MustSucceed {
            self.was_too_much |= run.ending == Ending::StackOverflow
                || Remarks(self.runner.stderr_tail()?).show_a_lack_of_room();
        }
        self.usage = run.usage;
        self.read_exit(&run)
    }

    /// What a finished run means, by this helper's role.
    pub fn read_exit(&self, run: &Run) -> Result<Option<Objection>> {
        let Ending::Exited(code) = run.ending else { return Err(self.broke(run)) };
        let exit = self.role.duties().exit;
        let is_kattis = self.options.protocol == Protocol::Kattis && exit != Exit::MustSucceed;
        let remarks = Remarks(if exit == Exit::MustSucceed {
            String::new()
        } else {
            self.runner.stderr_tail()?
        });
        let crashed = remarks.show_a_crash();
        let layout_only = match (exit, code) {
            _ if run.flooded || remarks.show_a_broken_script(&self.source) => {
                return Err(self.broke(run));
            }
            (_, KATTIS_ACCEPTED) if is_kattis => return Ok(None),
            (_, KATTIS_REJECTED) if is_kattis => false,
            (Exit::RulesOnOutput, _) | (_, 0) if is_kattis => return Err(self.broke(run)),
            (Exit::RulesOnInput, KATTIS_ACCEPTED | KATTIS_REJECTED) => return Err(self.broke(run)),
            (Exit::RulesOnOutput, _) if remarks.give_part_marks(code) => false,
            (_, 0) => return Ok(None),
            (Exit::RulesOnInput, _) if !crashed || remarks.show_a_failed_assertion() => false,
            (Exit::RulesOnOutput, TESTLIB_WRONG_ANSWER) if !crashed => false,
            (Exit::RulesOnOutput, TESTLIB_PRESENTATION)
                if !crashed && !remarks.come_from_a_tool(&self.source) =>
            {
                true
            }
            _ => return Err(self.broke(run)),
        };
        Ok(Some(Objection { layout_only, message: self.message()? }))
    }

    fn message(&self) -> Result<Option<String>> {
        let feedback = self.runner.folder().join(KATTIS_MESSAGE);
        if self.options.protocol == Protocol::Kattis && feedback.is_file() {
            return reason_in(&Spool::stored(&feedback, true)?, &self.runner);
        }
        reason_in(&self.runner.stderr, &self.runner)
    }

    /// An interactor cannot be tried alone, so its text and its last words must tell.
    fn mentions_kattis(&self) -> bool {
        let mut text =
            String::from_utf8_lossy(&files::read(&self.source).unwrap_or_default()).into_owned();
        text += &self.runner.stderr_tail().unwrap_or_default();
        text.contains("judgemessage") || text.contains("\"validate.h\"")
    }

    fn broke(&self, run: &Run) -> Error {
        let noun = self.role.duties().noun;
        let mut next = format!("Fix the {noun}; this says nothing about the solution.");
        let gives_rulings = self.role.duties().exit != Exit::MustSucceed;
        match (self.options.protocol, run.ending) {
            (Protocol::Testlib, Ending::Exited(KATTIS_ACCEPTED | KATTIS_REJECTED))
                if gives_rulings =>
            {
                next = "That is a Kattis ruling: use --protocol kattis, or `Protocol: kattis` in the header.".into();
            }
            (Protocol::Testlib, _) if gives_rulings && self.mentions_kattis() => {
                next = USE_KATTIS.into()
            }
            (Protocol::Kattis, Ending::SUCCESS) => {
                next = "Under Kattis's protocol it must exit 42 to accept, or 43 to reject.".into();
            }
            _ => {}
        }
        let how = if run.timed_out {
            next = format!("Fix the {noun}, or give it longer with --helper-time.");
            let busy = if run.starved { ", since the machine was busy" } else { "" };
            format!("did not finish in {:?}{busy}", self.options.time)
        } else if run.flooded {
            format!("wrote more than {} MB", OUTPUT_BYTES >> 20)
        } else if run.usage.peak_bytes > MEMORY_BYTES {
            format!("used more than {} GB", MEMORY_BYTES >> 30)
        } else {
            format!("failed: {}", run.ending)
        };
        let words = self.runner.stderr_tail().unwrap_or_default();
        Error::new(format!("the {noun} {how}"), next).at(&self.source).quoting(words)
    }
}

impl Objection {
    /// Its words, or that it had none.
    pub fn words(&self) -> &str {
        self.message.as_deref().unwrap_or("rejected without a message")
    }
}
