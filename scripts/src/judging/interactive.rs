//! A solution talking to an interactor. The harness relays, so that it can show the exchange.
//!
//! Which side ends first is a race, so it never decides the verdict. The interactor is not told
//! that the solution has failed: if it objects all the same, to what it was sent, that is the
//! verdict, and if it is left waiting, the solution's own fault is.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::cancel::Cancel;
use crate::base::error::{Context, Result};
use crate::base::os::{self, ATTEMPTS, Caps, Launch, Run, Runner, Streams};
use crate::base::scratch::Spool;
use crate::judging::compare::excerpt::Excerpt;
use crate::judging::limits::{Limits, OUTPUT_LIMIT};
use crate::judging::rules::{Rules, Showing};
use crate::judging::verdict::cause::{Cause, Hint, Part};
use crate::judging::verdict::outcome::Outcome;
use crate::programs::Program;
use crate::programs::helper::{self, Helper};
use crate::repo::role::Role;

const KEPT_BYTES: usize = 8 << 10;
const TICK: Duration = Duration::from_millis(5);
/// A tick that took longer than this was spent suspended, and counts only this much.
const LONGEST_TICK: Duration = Duration::from_millis(100);
/// A side is taken to be waiting once this many looks in a row have found it so.
const QUIET_LOOKS: u32 = 4;
/// An exchange may last this many times as long as one silence.
const SILENCES: u32 = 10;
/// Waking another core for each message would cost the solution several times its own CPU time.
/// So an exchange that has come to this many turns moves to one core.
const CHATTY_TURNS: u64 = 200;

/// What has passed through the relays.
#[derive(Default)]
struct Transcript {
    /// The end of it, each line labelled with its speaker.
    text: VecDeque<u8>,
    /// Who is in the middle of a line.
    speaking: Option<Role>,
    messages: u64,
    /// How often the speaker has changed.
    turns: u64,
    last_speaker: Option<Role>,
    core: usize,
    showing: Showing,
    solution_bytes: u64,
    solution_closed: bool,
}

impl Transcript {
    fn add(&mut self, speaker: Role, bytes: &[u8]) {
        self.messages += 1;
        self.turns += u64::from(self.last_speaker.replace(speaker) != Some(speaker));
        if speaker == Role::Solution {
            self.solution_bytes += bytes.len() as u64;
        }
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.speaking != Some(speaker) {
                if self.speaking.is_some() {
                    self.text.push_back(b'\n');
                }
                self.text.extend(label(speaker).bytes());
            }
            self.text.extend(piece);
            self.speaking = if piece.ends_with(b"\n") { None } else { Some(speaker) };
        }
        let kept = if self.showing.everything { OUTPUT_LIMIT as usize } else { KEPT_BYTES };
        self.text.drain(..self.text.len().saturating_sub(kept));
        if let Some(listener) = self.showing.live {
            listener(speaker, bytes);
        }
    }
}

pub fn label(speaker: Role) -> &'static str {
    if speaker == Role::Solution { "solution:   " } else { "interactor: " }
}

fn lock(transcript: &Mutex<Transcript>) -> MutexGuard<'_, Transcript> {
    transcript.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The files are the input, the interactor's log and the answer.
pub fn judge(
    solution: &Program,
    interactor: &Program,
    rules: &Rules,
    [input, log, answer]: [&Spool; 3],
    cancel: &Cancel,
) -> Result<Outcome> {
    let limits = rules.limits.for_program(solution);
    let mut attempts_left = ATTEMPTS;
    loop {
        static EXCHANGES: AtomicUsize = AtomicUsize::new(0);
        let core = EXCHANGES.fetch_add(1, Ordering::Relaxed);
        let transcript =
            Mutex::new(Transcript { core, showing: rules.showing, ..Transcript::default() });
        attempts_left -= 1;
        // Leaving the scope drops the exchange, which ends both programs and so both relays.
        let outcome = thread::scope(|scope| {
            let launch = solution.launch_within(rules.limits.memory);
            let (solution, from_solution, to_solution) =
                connect(&launch, limits.caps(), rules, cancel)?;
            let launch = interactor.launch_within(helper::MEMORY_BYTES / 2);
            let caps = helper::caps(rules.helper_time);
            let (runner, from_interactor, to_interactor) = connect(&launch, caps, rules, cancel)?;
            let held_open = Some(to_interactor.try_clone().needed("a pipe")?);
            let transcript = &transcript;
            scope.spawn(move || relay(from_solution, to_interactor, Role::Solution, transcript));
            scope.spawn(move || relay(from_interactor, to_solution, Role::Interactor, transcript));
            let interactor = Helper::around(interactor, runner, rules.helper_options());
            let files = interactor.arguments(input, log, answer);
            Exchange {
                rules,
                limits,
                solution,
                interactor,
                transcript,
                held_open,
                was_starved: false,
            }
            .play(&files.each_ref().map(OsString::as_os_str), attempts_left > 0)
        })?;
        if let Some(outcome) = outcome {
            return Ok(outcome);
        }
    }
}

/// A program's runner, with what it says and what it hears.
fn connect(
    launch: &Launch,
    caps: Caps,
    rules: &Rules,
    cancel: &Cancel,
) -> Result<(Runner, PipeReader, PipeWriter)> {
    let (stdin, hears) = os::pipe().needed("a pipe")?;
    let (says, stdout) = os::pipe().needed("a pipe")?;
    // The exchange keeps its own clocks. This one is in case the harness is killed.
    let wall = Some(SILENCES * (rules.limits.wall() + rules.helper_time));
    let streams = Streams { stdin: Some(stdin.into()), stdout: Some(stdout.into()), stderr: None };
    Ok((Runner::new(launch, Caps { wall, ..caps }, cancel)?.connected_to(streams), says, hears))
}

/// Copies until the speaker's end closes or passes the output limit.
fn relay(mut from: PipeReader, mut to: PipeWriter, speaker: Role, transcript: &Mutex<Transcript>) {
    let mut buffer = [0; 16 << 10];
    let mut total = 0;
    let mut is_pinned = false;
    while let (Ok(length @ 1..), true) = (from.read(&mut buffer), total <= OUTPUT_LIMIT) {
        let mut message = buffer[..length].to_vec();
        if os::habits::PRINTS_CRLF {
            message.retain(|&byte| byte != b'\r');
        }
        total += message.len() as u64;
        let mut record = lock(transcript);
        record.add(speaker, &message);
        if record.turns >= CHATTY_TURNS && !is_pinned {
            os::pin_to_core(record.core);
            is_pinned = true;
        }
        drop(record);
        // Talking on after the listener has ended is no crash, so the rest is dropped.
        _ = to.write_all(&message);
    }
    let mut transcript = lock(transcript);
    transcript.messages += 1;
    transcript.solution_closed |= speaker == Role::Solution;
}

struct Exchange<'a> {
    rules: &'a Rules,
    limits: Limits,
    solution: Runner,
    interactor: Helper,
    transcript: &'a Mutex<Transcript>,
    /// While this is kept, the interactor does not see the end of the solution's output.
    held_open: Option<PipeWriter>,
    /// The solution ran out of time while it was waiting for a core.
    was_starved: bool,
}

#[derive(Default)]
struct Clocks {
    messages: u64,
    solution_closed: bool,
    /// Since the last message: how long the interactor has worked, and how long it has waited.
    thinking: Duration,
    waiting: Duration,
    /// All the time in which the interactor was not thinking.
    charged: Duration,
    /// Looks in a row at which neither side was at work.
    quiet_looks: u32,
    /// Since the last message: looks that found the solution ready to run, less the others.
    ready_looks: i64,
}

impl Exchange<'_> {
    /// There is no outcome if a run was disturbed and `may_repeat`.
    fn play(mut self, files: &[&OsStr], may_repeat: bool) -> Result<Option<Outcome>> {
        self.solution.begin(None, &[])?;
        self.interactor.runner.begin(None, files)?;
        let mut ours: Option<Run> = None;
        let mut theirs: Option<Run> = None;
        let mut clocks = Clocks::default();
        let mut left_waiting = false;
        let mut is_pinned = false;
        let (mut run, interactor_run) = loop {
            let tick = Instant::now();
            if ours.is_none() {
                ours = self.solution.poll(TICK)?;
            }
            if theirs.is_none() {
                let patience = if ours.is_some() { TICK } else { Duration::ZERO };
                theirs = self.interactor.runner.poll(patience)?;
            }
            if let (Some(ours), Some(theirs)) = (ours, theirs) {
                break (ours, theirs);
            }
            let Transcript { turns, core, .. } = *lock(self.transcript);
            if turns >= CHATTY_TURNS && !is_pinned {
                self.solution.pin_to_core(core);
                self.interactor.runner.pin_to_core(core);
                is_pinned = true;
            }
            self.keep_time(&mut clocks, tick.elapsed().min(LONGEST_TICK), ours.is_some());
            // All that the solution said has been passed on, and has had its effect.
            let all_wait = clocks.solution_closed && clocks.quiet_looks >= QUIET_LOOKS;
            match ours.map(|run| self.fault_in(&run)).transpose()? {
                Some(None) => self.held_open = None,
                Some(Some(fault)) if all_wait && self.held_open.is_some() => {
                    left_waiting = true;
                    self.held_open = None;
                    // After a stall it is given the chance to show that it was not the one stuck.
                    if !matches!(fault, Cause::Stalled { .. }) {
                        self.interactor.runner.expire();
                    }
                }
                // The solution closed its output on purpose, and waits for the reply.
                None if all_wait => self.held_open = None,
                _ => {}
            }
        };
        if may_repeat && (run.disturbed || interactor_run.disturbed) {
            return Ok(None);
        }
        run.stdout_bytes = lock(self.transcript).solution_bytes;
        run.flooded |= run.stdout_bytes > OUTPUT_LIMIT;
        let fault = self.fault_in(&run)?;
        let was_stuck = interactor_run.timed_out && matches!(fault, Some(Cause::Stalled { .. }));
        let cause = if run.flooded || (left_waiting && !was_stuck) {
            fault
        } else {
            self.interactor.read_exit(&interactor_run)?.map(Cause::Rejected).or(fault)
        };
        self.explained(Outcome::new(cause, &run, self.limits)).map(Some)
    }

    fn fault_in(&self, run: &Run) -> Result<Option<Cause>> {
        let stderr = if run.succeeded() { String::new() } else { self.solution.stderr_tail()? };
        let run = Run { starved: self.was_starved, ..*run };
        Ok(self.limits.fault_in(&run, &stderr, None))
    }

    /// Silence counts against the interactor while it works, and otherwise against the solution.
    fn keep_time(&mut self, clocks: &mut Clocks, tick: Duration, solution_has_ended: bool) {
        let Transcript { messages, solution_closed, .. } = *lock(self.transcript);
        if messages != clocks.messages {
            let charged = clocks.charged + tick;
            *clocks = Clocks { messages, solution_closed, charged, ..Clocks::default() };
        } else if self.interactor.runner.is_busy() {
            clocks.thinking += tick;
            clocks.quiet_looks = 0;
        } else {
            clocks.waiting += tick;
            clocks.charged += tick;
            clocks.ready_looks += if self.solution.is_ready() { 1 } else { -1 };
            clocks.quiet_looks = if self.solution.is_busy() { 0 } else { clocks.quiet_looks + 1 };
        }
        let silence = self.limits.wall();
        let patience = self.rules.helper_time + Duration::from_secs(1);
        if clocks.thinking > patience || (solution_has_ended && clocks.waiting > silence + patience)
        {
            self.interactor.runner.expire();
            self.solution.expire();
        }
        if !solution_has_ended && (clocks.waiting > silence || clocks.charged > SILENCES * silence)
        {
            self.solution.expire();
            self.was_starved |= clocks.ready_looks > 0;
        }
    }

    fn explained(&self, mut outcome: Outcome) -> Result<Outcome> {
        let mut transcript = lock(self.transcript);
        let text = transcript.text.make_contiguous();
        if self.rules.showing.everything {
            outcome.keep_whole(Part::Exchange, &Spool::holding(text)?)?;
            outcome.keep_whole(Part::Stderr, &self.solution.stderr)?;
        }
        if !outcome.passed() {
            outcome.evidence.push(Excerpt::end(Part::Exchange, text, 12));
            outcome.quote_stderr(&self.solution)?;
        }
        if let Some(Cause::Stalled { .. }) = outcome.cause {
            outcome.hints.push(Hint::Deadlock);
        }
        Ok(outcome)
    }
}
