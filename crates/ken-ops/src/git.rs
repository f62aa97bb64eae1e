//! Asks git about the repository that holds a folder, whatever repository started ken.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::process::Command;

use crate::capture::Captured;
use crate::platform;

/// What git sets for a hook to name its repository. A test that inherits these and runs `git init`
/// or `git commit` in a scratch folder acts on the real repository instead.
const REPOSITORY_VARIABLES: [&str; 16] = [
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_CONFIG",
    "GIT_DIR",
    "GIT_GRAFT_FILE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_INTERNAL_SUPER_PREFIX",
    "GIT_NAMESPACE",
    "GIT_NO_REPLACE_OBJECTS",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_QUARANTINE_PATH",
    "GIT_REPLACE_REF_BASE",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
];

/// Why git gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum GitError {
    /// git itself did not start.
    #[error("cannot start git: {0}")]
    NotStarted(#[from] io::Error),
    /// The folder is in no repository.
    #[error("this is not a git repository")]
    NoRepository,
    /// git exited with a failure.
    #[error("git failed: {message}")]
    Failed {
        /// Its exit status.
        status: i32,
        /// What it said.
        message: String,
    },
}

pub(crate) fn forget_repository(process: &mut Command) -> &mut Command {
    REPOSITORY_VARIABLES.iter().fold(process, Command::env_remove)
}

/// Runs git in `dir`, and returns all of its standard output.
pub fn bytes(dir: &Path, args: &[impl AsRef<OsStr>]) -> Result<Vec<u8>, GitError> {
    let mut git = platform::program("git", dir);
    // Looking must not take the index's lock from under the user, or start a configured monitor.
    git.current_dir(dir).args(["--no-optional-locks", "-c", "core.fsmonitor=false"]);
    git.args(args).env("LC_ALL", "C");
    let Captured { status, stdout, stderr } = Captured::apart().run(git, false)?;
    let message = stderr.text().trim().to_owned();
    match status {
        0 if stdout.omitted() == 0 => Ok(stdout.bytes()),
        0 => Err(GitError::Failed { status, message: "its answer is too long".to_owned() }),
        _ if message.contains("not a git repository") => Err(GitError::NoRepository),
        _ => Err(GitError::Failed { status, message }),
    }
}

/// Runs git in `dir`, and returns its output as text, without the last line break.
pub fn text(dir: &Path, args: &[impl AsRef<OsStr>]) -> Result<String, GitError> {
    Ok(String::from_utf8_lossy(&bytes(dir, args)?).trim_end_matches('\n').to_owned())
}

/// Runs git in `dir` with `args` that include `-z`, and returns the records that it prints.
pub fn records(dir: &Path, args: &[impl AsRef<OsStr>]) -> Result<Vec<String>, GitError> {
    let output = bytes(dir, args)?;
    Ok(String::from_utf8_lossy(&output).split_terminator('\0').map(str::to_owned).collect())
}
