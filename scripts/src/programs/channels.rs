//! Giving a run its input, and taking its output, through the files that a problem names.

use std::ffi::OsStr;

use std::path::Path;

use crate::base::error::Result;
use crate::base::os::{Run, Runner};
use crate::base::scratch::Spool;
use crate::repo::role::Role;
use crate::source::header::terms::Channels;

/// Leaves the output in `runner.stdout`, wherever it was written. A solution must use the files,
/// as on its judge. Any other program may use stdin and stdout instead.
pub fn run(
    runner: &mut Runner,
    role: Role,
    channels: &Channels,
    mut input: Option<&Path>,
    arguments: &[&OsStr],
) -> Result<Run> {
    let must_use_files = role == Role::Solution;
    if let (Some(name), Some(source)) = (channels.input.file(), input) {
        runner.stage(source, name);
        if must_use_files {
            input = None;
        }
    }
    let mut run = runner.run(input, arguments)?;
    if channels.output.file().is_some() && (must_use_files || has_output_file(runner, channels)) {
        // A judge ignores what was printed, so it is shown with the rest of the noise.
        runner.stderr.append(&runner.stdout)?;
        runner.stdout.set(&[])?;
        if let Some(name) = channels.output.file()
            && has_output_file(runner, channels)
        {
            runner.stdout.append(&Spool::stored(&runner.folder().join(name), true)?)?;
            runner.stdout.undo_crlf()?;
        }
        run.stdout_bytes = runner.stdout.size()?;
        run.flooded |= run.stdout_bytes >= runner.caps().file_bytes;
    }
    Ok(run)
}

/// Whether the last run left one. A link or a pipe of that name does not count.
pub fn has_output_file(runner: &Runner, channels: &Channels) -> bool {
    let is_there =
        |name: &str| runner.folder().join(name).symlink_metadata().is_ok_and(|it| it.is_file());
    channels.output.file().is_some_and(is_there)
}
