//! Runs commands in the foreground, with the terminal, as if they had been typed.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::thread;

use ken_detect::Command;

use crate::launch::{self, LaunchError, Prepared};
use crate::platform;

/// Runs a command and waits for it. Returns its exit status.
///
/// If a signal such as Ctrl-C arrives meanwhile, this process ends by it once the command has.
pub fn wait(root: &Path, command: &Command) -> Result<i32, LaunchError> {
    run(root, command, &[], false)
}

/// Replaces this process with the command, so that it has the terminal, the signals and the exit
/// status to itself. Returns only where that cannot be done, with the command's exit status.
pub fn hand_over(
    root: &Path,
    command: &Command,
    forwarded: &[OsString],
) -> Result<i32, LaunchError> {
    run(root, command, forwarded, true)
}

fn run(
    root: &Path,
    command: &Command,
    forwarded: &[OsString],
    replace: bool,
) -> Result<i32, LaunchError> {
    let mut steps = launch::prepare(root, command, forwarded);
    while let Some(step) = steps.next() {
        let mut step = step?;
        let is_last = steps.size_hint().1 == Some(0);
        let status = if replace && is_last && !step.fails_on_output {
            platform::replace_process(&mut step.process)
        } else {
            foreground(&mut step)
        };
        match status.map_err(|error| step.explain(error))? {
            0 => {}
            failure => return Ok(failure),
        }
    }
    Ok(0)
}

fn foreground(step: &mut Prepared) -> io::Result<i32> {
    if step.fails_on_output {
        step.process.stdout(Stdio::piped());
    }
    let mut running = platform::Foreground::start(&mut step.process)?;
    let relay = running
        .child
        .stdout
        .take()
        .map(|mut pipe| thread::spawn(move || io::copy(&mut pipe, &mut io::stdout())));
    let status = running.wait()?;
    let printed = relay.is_some_and(|relay| !matches!(relay.join(), Ok(Ok(0))));
    Ok(if status == 0 { i32::from(printed) } else { status })
}
