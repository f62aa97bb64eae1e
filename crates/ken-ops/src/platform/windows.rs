use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::{env, io};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};
use tempfile::NamedTempFile;

use super::Footprint;

/// The folder of an environment that holds its programs.
pub(crate) const PROGRAMS_FOLDER: &str = "Scripts";

/// A program by its name on `PATH`, or by its path from `dir`. Many are `.cmd` shims, which
/// Windows finds only by their full name.
pub(crate) fn program(name: &str, dir: &Path) -> Command {
    Command::new(which::which_in(name, env::var_os("PATH"), dir).unwrap_or_else(|_| name.into()))
}

/// A line of shell. Arguments added to the result follow it.
pub(crate) fn shell(line: &str, _with_arguments: bool) -> Command {
    let mut command = Command::new("cmd");
    command.args(["/d", "/c"]).raw_arg(line);
    command
}

/// Windows cannot replace a process, so this waits for the command.
pub(crate) fn replace_process(command: &mut Command) -> io::Result<i32> {
    Foreground::start(command)?.wait()
}

/// A mounted volume is a link here, so no walk enters it.
pub(crate) fn footprint(metadata: &std::fs::Metadata) -> Footprint {
    Footprint { bytes: metadata.len(), device: 0, shared: None }
}

pub(crate) fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder)
}

/// A child that shares the console, and with it Ctrl-C.
pub(crate) struct Foreground {
    pub child: Child,
}

impl Foreground {
    pub(crate) fn start(command: &mut Command) -> io::Result<Self> {
        Ok(Self { child: command.spawn()? })
    }

    pub(crate) fn wait(mut self) -> io::Result<i32> {
        self.child.wait().map(status_code)
    }
}

pub(crate) fn status_code(status: ExitStatus) -> i32 {
    status.code().unwrap_or(1)
}

/// A command in a job of its own, which holds all that it starts.
pub(crate) fn detached(command: Command) -> CommandWrap {
    let mut wrapped = CommandWrap::from(command);
    wrapped.wrap(JobObject);
    wrapped
}

/// Ends what a [`detached`] child has left behind. Usually that is nothing, which is no error.
pub(crate) fn end_group(child: &mut dyn ChildWrapper) {
    let _ = child.start_kill();
}

/// The console sends Ctrl-C to every child itself.
pub(crate) fn before_fatal_signal(_wind_up: fn()) -> io::Result<()> {
    Ok(())
}

/// See [`before_fatal_signal`].
pub(crate) fn end_trees(_leaders: &[u32]) {}

pub(crate) fn interrupt() -> ! {
    std::process::exit(130)
}

/// Windows has no job control.
pub(crate) fn suspend() -> io::Result<()> {
    Ok(())
}

/// Git for Windows runs any hook.
pub(crate) fn is_executable(_metadata: &std::fs::Metadata) -> bool {
    true
}

pub(crate) fn make_executable(_file: &Path) -> io::Result<()> {
    Ok(())
}
