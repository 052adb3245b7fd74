//! One run on the caller's own stdin, stdout and stderr.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, PipeReader, Read};
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::base::cancel::Cancel;
use crate::base::error::{Context, Error, Result};
use crate::base::files;
use crate::base::os::{self, Caps, Run, Runner, Streams, interrupt};
use crate::base::scratch::Spool;
use crate::judging::referee::Referee;
use crate::judging::rules::{Judging, Rules, Showing};
use crate::judging::setup::Setup;
use crate::judging::verdict::cause::Part;
use crate::judging::verdict::outcome::Outcome;
use crate::programs::{Program, channels};
use crate::repo::cases::Case;
use crate::repo::role::{Role, Room};

const MAX_INPUT_BYTES: u64 = 1 << 30;
const KEPT_BYTES: usize = 16 << 10;

/// Hands a program's bytes on to the user, unchanged.
pub type Outlet = fn(Part, &[u8]) -> io::Result<()>;

/// Its input is the `case`, or else stdin.
pub fn run(
    setup: &Setup,
    program: &Program,
    case: Option<&Case>,
    arguments: &[OsString],
    outlet: Outlet,
) -> Result<Outcome> {
    let rules = setup.settings.rules.judged_by(Judging::Unchecked);
    let cancel = &setup.workers.cancel;
    let limits = rules.limits.for_program(program);
    // Someone may be typing, or answering through a pipe, so waiting is no fault then.
    let live = (io::stdin().is_terminal() || rules.raw || program.role == Role::Generator)
        && case.is_none()
        && rules.channels.input.file().is_none();
    let input = if live { None } else { Some(input_from(case, rules.raw)?) };
    let mut caps = limits.caps();
    if live {
        caps.wall = None;
    }
    if program.role.duties().room == Room::Helper {
        caps.file_bytes = u64::MAX;
    }
    let arguments: Vec<&OsStr> = arguments.iter().map(AsRef::as_ref).collect();
    let attempt = || run_once(program, &rules, caps, input.as_ref(), &arguments, outlet, cancel);
    let (mut run, mut stderr) = attempt()?;
    if run.disturbed && run.stdout_bytes == 0 && !live {
        (run, stderr) = attempt()?;
    }
    if run.disturbed && run.timed_out {
        let cause = "it was suspended or starved after it began to print, so there is no verdict";
        return Err(Error::new(cause, "Run it again.").at(&program.source));
    }
    let mut outcome = Outcome::new(limits.fault_in(&run, &stderr, None), &run, limits);
    if let (Some(input), false) = (&input, outcome.passed()) {
        let referee = Referee::new(program, &rules, cancel)?;
        referee.explain_failure([input, &Spool::new()?], &mut outcome)?;
    }
    Ok(outcome)
}

/// One exchange with the problem's interactor, on the `case` or else on stdin.
pub fn converse(
    setup: &Setup,
    solution: &Program,
    case: Option<&Case>,
    listener: fn(Role, &[u8]),
) -> Result<Outcome> {
    let rules =
        Rules { showing: Showing { everything: false, live: Some(listener) }, ..setup.rules()? };
    let (input, answer) = match case {
        Some(case) => case.open(rules.raw)?,
        None => (input_from(None, rules.raw)?, Spool::new()?),
    };
    let mut outcome =
        Referee::new(solution, &rules, &setup.workers.cancel)?.judge(&input, &answer)?;
    outcome.evidence.retain(|excerpt| excerpt.part == Part::Stderr);
    Ok(outcome)
}

/// Returns the end of stderr too. The output passes through the harness, which can then count and
/// read it as `test` does.
fn run_once(
    program: &Program,
    rules: &Rules,
    caps: Caps,
    input: Option<&Spool>,
    arguments: &[&OsStr],
    outlet: Outlet,
    cancel: &Cancel,
) -> Result<(Run, String)> {
    let [stdin, stdout, stderr] = [(); 3].map(|()| Some(Stdio::inherit()));
    let mut streams = Streams { stdin: if input.is_none() { stdin } else { None }, stdout, stderr };
    let mut relays: Vec<Receiver<io::Result<Relayed>>> = Vec::new();
    // A program that someone is typing to keeps the terminal, so that its prompts are not buffered.
    let is_conversation =
        input.is_none() && io::stdin().is_terminal() && io::stdout().is_terminal();
    if !is_conversation {
        let (printed, stdout) = os::pipe().needed("a pipe")?;
        relays.push(relay(printed, outlet, Part::Output, caps.file_bytes));
        // One pipe keeps the order of lines that are bound for one place.
        let stderr = if os::files::outputs_are_merged() {
            stdout.try_clone().needed("a pipe")?
        } else {
            let (complained, stderr) = os::pipe().needed("a pipe")?;
            relays.push(relay(complained, outlet, Part::Stderr, caps.file_bytes));
            stderr
        };
        streams.stdout = Some(stdout.into());
        streams.stderr = Some(stderr.into());
    }
    let launch = program.launch_within(rules.limits.memory);
    let mut runner = Runner::new(&launch, caps, cancel)?.connected_to(streams);
    let stdin = input.map(Spool::path);
    let mut run = channels::run(&mut runner, program.role, &rules.channels, stdin, arguments)?;
    let written_to_file = runner.stdout.copy()?;
    drop(runner);
    let mut tail = Vec::new();
    for (index, relay) in relays.iter().enumerate() {
        let relayed = await_relay(relay, cancel)?;
        run.flooded |= relayed.bytes >= caps.file_bytes;
        if index == 0 {
            run.stdout_bytes = relayed.bytes;
        }
        tail = relayed.tail;
    }
    copy(written_to_file.reader(), outlet, Part::Output)
        .cannot("write", Path::new("the output"))?;
    Ok((run, String::from_utf8_lossy(&tail).trim_end().to_owned()))
}

#[derive(Default)]
struct Relayed {
    bytes: u64,
    tail: Vec<u8>,
}

fn copy(mut from: impl Read, outlet: Outlet, part: Part) -> io::Result<Relayed> {
    let mut relayed = Relayed::default();
    let mut buffer = vec![0; 64 << 10];
    while let length @ 1.. = from.read(&mut buffer)? {
        outlet(part, &buffer[..length])?;
        relayed.bytes += length as u64;
        relayed.tail.extend(&buffer[length.saturating_sub(KEPT_BYTES)..length]);
        relayed.tail.drain(..relayed.tail.len().saturating_sub(KEPT_BYTES));
    }
    Ok(relayed)
}

/// The thread is not joined, since a reader that has stopped may block it past Ctrl-C.
fn relay(from: PipeReader, outlet: Outlet, part: Part, most: u64) -> Receiver<io::Result<Relayed>> {
    let (sender, result) = mpsc::channel();
    thread::spawn(move || sender.send(copy(from.take(most), outlet, part)));
    result
}

fn await_relay(relay: &Receiver<io::Result<Relayed>>, cancel: &Cancel) -> Result<Relayed> {
    loop {
        match relay.recv_timeout(Duration::from_millis(50)) {
            Ok(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                interrupt::note_closed_pipe();
                return Err(Error::Interrupted);
            }
            Ok(relayed) => return relayed.cannot("write", Path::new("the output")),
            Err(RecvTimeoutError::Timeout) => cancel.check()?,
            Err(RecvTimeoutError::Disconnected) => unreachable!("a relay always reports"),
        }
    }
}

/// All of the case's input or of stdin, normalised unless `raw`.
fn input_from(case: Option<&Case>, raw: bool) -> Result<Spool> {
    if let Some(case) = case {
        return Spool::stored(&case.input, raw);
    }
    let name = Path::new("stdin");
    let input = Spool::on_disk()?;
    let stdin = os::files::stdin().cannot("read", name)?;
    files::take_from(stdin, MAX_INPUT_BYTES + 1, input.file(), name)?;
    if input.size()? > MAX_INPUT_BYTES {
        let next = "Pass it straight through with --raw.";
        return Err(Error::new("it is larger than 1 GB", next).at(name));
    }
    let copy = if raw { None } else { input.normalised(name)? };
    Ok(copy.unwrap_or(input))
}
