//! Turns a described command into processes that are ready to start.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, io, process};

use ken_detect::{Command, Environment, Lookup, Step, path};

use crate::{platform, write};

/// One step, ready to start.
pub struct Prepared {
    /// The process, with its folder and variables set.
    pub process: process::Command,
    /// Whether any output means findings.
    pub fails_on_output: bool,
    program: String,
}

/// Why a program did not start.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    /// The program is not on `PATH`.
    #[error("`{0}` is not installed")]
    NotInstalled(String),
    /// The project's own environment does not exist yet, or lacks the program.
    #[error("`{0}` is not in the project's environment")]
    NotInEnvironment(String),
    /// A file could not be copied.
    #[error("cannot copy {0}: {1}")]
    NotCopied(String, io::Error),
    /// The system refused for another reason.
    #[error("cannot start `{0}`: {1}")]
    Refused(String, io::Error),
}

impl Prepared {
    /// Names the cause of a failure to start.
    pub fn explain(&self, error: io::Error) -> LaunchError {
        match error.kind() {
            io::ErrorKind::NotFound if !self.program.contains('/') => {
                LaunchError::NotInstalled(self.program.clone())
            }
            _ => LaunchError::Refused(self.program.clone(), error),
        }
    }
}

/// The steps of `command`, with `forwarded` added to the last.
///
/// Each is prepared only when its turn comes, since an earlier one may create what it needs.
/// A copy needs no process, and is made when its turn comes.
pub fn prepare<'a>(
    root: &'a Path,
    command: &Command,
    forwarded: &'a [OsString],
) -> impl Iterator<Item = Result<Prepared, LaunchError>> + use<'a> {
    // The text only places the separator. The arguments themselves go on as the bytes they are.
    let mut command = command.clone().forward(forwarded.iter().map(|arg| arg.to_string_lossy()));
    command.main.args.truncate(command.main.args.len() - forwarded.len());
    let dir = path::segments(&command.dir).fold(root.to_owned(), |dir, name| dir.join(name));
    let environment = command.environment.map(|it| Located::find(root, &it));
    let is_borrowed = environment.as_ref().is_some_and(|it| it.is_borrowed);
    let before = command
        .before
        .into_iter()
        .filter(move |it| !is_borrowed || it.lookup != Lookup::CreatesEnvironment);
    let steps = before.map(|step| (step, &[][..])).chain([(command.main, forwarded)]);
    steps.filter_map(move |(step, forwarded)| match (step.lookup, step.args.as_slice()) {
        (Lookup::CopiesIfMissing, [from, to]) => {
            let failure = write::copy_if_missing(root, &dir.join(from), &dir.join(to)).err()?;
            Some(Err(LaunchError::NotCopied(from.clone(), failure)))
        }
        _ => Some(prepare_step(&dir, step, environment.as_ref(), forwarded)),
    })
}

/// The project's own environment, or the active one where the project has none.
struct Located {
    dir: PathBuf,
    variable: Option<&'static str>,
    is_borrowed: bool,
}

impl Located {
    fn find(root: &Path, environment: &Environment) -> Self {
        let own = root.join(&environment.dir);
        let active = environment.variables.iter().filter_map(env::var_os).find(|it| !it.is_empty());
        let active = active.filter(|_| !own.is_dir()).map(PathBuf::from);
        Self {
            is_borrowed: active.is_some(),
            dir: active.unwrap_or(own),
            variable: environment.variables.first().copied(),
        }
    }
}

fn prepare_step(
    dir: &Path,
    step: Step,
    environment: Option<&Located>,
    forwarded: &[OsString],
) -> Result<Prepared, LaunchError> {
    let environment =
        environment.filter(|_| matches!(step.lookup, Lookup::InEnvironment | Lookup::Activated));
    let programs = environment.map(|it| it.dir.join(platform::PROGRAMS_FOLDER));
    let missing = || LaunchError::NotInEnvironment(step.program.clone());
    let mut process = match (step.lookup, &programs) {
        (Lookup::Shell, _) => {
            platform::shell(&step.program, !step.args.is_empty() || !forwarded.is_empty())
        }
        (Lookup::InEnvironment, Some(programs)) => {
            let file = programs.join(format!("{}{}", step.program, env::consts::EXE_SUFFIX));
            process::Command::new(Some(file).filter(|it| it.is_file()).ok_or_else(missing)?)
        }
        (_, Some(programs)) if !programs.is_dir() => return Err(missing()),
        _ => platform::program(&step.program, dir),
    };
    // A shell's `cd` would set `PWD`, and Makefiles read it.
    process.current_dir(dir).env("PWD", dir).envs(step.env).args(step.args).args(forwarded);
    if let Some((environment, programs)) = environment.zip(programs) {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let search = env::join_paths([programs].into_iter().chain(env::split_paths(&inherited)));
        process.env(
            "PATH",
            search.map_err(|error| {
                LaunchError::Refused(step.program.clone(), io::Error::other(error))
            })?,
        );
        process.envs(environment.variable.map(|name| (name, &environment.dir)));
    }
    Ok(Prepared { process, fails_on_output: step.fails_on_output, program: step.program })
}
