#[path = "unix/process_tree.rs"]
mod process_tree;

use std::fs::{self, Metadata, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::MutexGuard;
use std::{io, thread};

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessSession};
use rustix::process::{Pid, Signal, kill_current_process_group, kill_process, kill_process_group};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;
use tempfile::NamedTempFile;

use super::Footprint;

pub(crate) use self::process_tree::end_trees;
use crate::signals::{self, Duties};

/// The folder of an environment that holds its programs.
pub(crate) const PROGRAMS_FOLDER: &str = "bin";

/// A program by its name on `PATH`, or by its path from `dir`.
pub(crate) fn program(name: &str, dir: &Path) -> Command {
    if name.contains('/') { Command::new(dir.join(name)) } else { Command::new(name) }
}

/// A line of shell. Arguments added to the result reach its last command as they are.
pub(crate) fn shell(line: &str, with_arguments: bool) -> Command {
    let line =
        if with_arguments { format!(r#"{} "$@""#, line.trim_end()) } else { line.to_owned() };
    let mut command = Command::new("sh");
    command.args(["-c", &line, "sh"]);
    command
}

pub(crate) fn replace_process(command: &mut Command) -> io::Result<i32> {
    Err(command.exec())
}

pub(crate) fn footprint(metadata: &Metadata) -> Footprint {
    let shared = (metadata.nlink() > 1 && !metadata.is_dir()).then(|| metadata.ino());
    Footprint { bytes: metadata.blocks() * 512, device: metadata.dev(), shared }
}

/// A new file with the permissions that the user's umask gives any other.
pub(crate) fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)
}

/// A child that shares the terminal, and gets to finish before a signal ends ken.
pub(crate) struct Foreground {
    pub child: Child,
    signals: Signals,
    _hold: MutexGuard<'static, Duties>,
}

impl Foreground {
    pub(crate) fn start(command: &mut Command) -> io::Result<Self> {
        let _hold = signals::hold()?;
        let signals = Signals::new(fatal_signals().chain([SIGCHLD]))?;
        Ok(Self { child: command.spawn()?, signals, _hold })
    }

    pub(crate) fn wait(mut self) -> io::Result<i32> {
        let mut ending = None;
        loop {
            let status = self.child.try_wait()?;
            let arrived =
                if status.is_some() { self.signals.pending() } else { self.signals.wait() };
            for signal in arrived.filter(|&signal| signal != SIGCHLD) {
                ending = Some(signal);
                // The terminal sends its own signals to the child as well.
                if status.is_none() && matches!(signal, SIGTERM | SIGHUP) {
                    kill_process(Pid::from_child(&self.child), Signal::TERM)?;
                }
            }
            if let Some(status) = status {
                ending.map(emulate_default_handler).transpose()?;
                return Ok(status_code(status));
            }
        }
    }
}

/// An exit status as a shell reports it.
pub(crate) fn status_code(status: ExitStatus) -> i32 {
    status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or(0))
}

/// A command in a session of its own. One that asks `/dev/tty` a question then fails, where in a
/// mere process group it would be stopped and never end.
pub(crate) fn detached(command: Command) -> CommandWrap {
    let mut wrapped = CommandWrap::from(command);
    wrapped.wrap(ProcessSession);
    wrapped
}

/// Ends what a [`detached`] child has left behind. Usually that is nothing, which is no error.
pub(crate) fn end_group(child: &mut dyn ChildWrapper) {
    let _ = Pid::from_raw(child.id().cast_signed())
        .map(|leader| kill_process_group(leader, Signal::KILL));
}

/// A handler for a hang-up would undo `nohup`. Only Linux tells of that without `unsafe`.
fn fatal_signals() -> impl Iterator<Item = i32> {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|it| u128::from_str_radix(it.trim(), 16).ok()).unwrap_or(0);
    let heeds_hang_up = ignored & (1 << (SIGHUP - 1)) == 0;
    [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(heeds_hang_up.then_some(SIGHUP))
}

/// From now on, calls `wind_up` before a signal ends this process.
pub(crate) fn before_fatal_signal(wind_up: fn()) -> io::Result<()> {
    let mut signals = Signals::new(fatal_signals())?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            wind_up();
            end_by(signal);
        }
    })?;
    Ok(())
}

pub(crate) fn interrupt() -> ! {
    end_by(SIGINT)
}

fn end_by(signal: i32) -> ! {
    let _ = emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

pub(crate) fn suspend() -> io::Result<()> {
    Ok(kill_current_process_group(Signal::TSTP)?)
}

pub(crate) fn is_executable(metadata: &Metadata) -> bool {
    metadata.permissions().mode() & 0o100 != 0
}

/// Lets whoever may read the file run it.
pub(crate) fn make_executable(file: &Path) -> io::Result<()> {
    let mode = file.metadata()?.permissions().mode();
    fs::set_permissions(file, Permissions::from_mode(mode | (mode & 0o444) >> 2))
}
