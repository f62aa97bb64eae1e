use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::{env, io};

use tempfile::NamedTempFile;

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
        Ok(self.child.wait()?.code().unwrap_or(1))
    }
}
