//! Runs one check's command, and tells findings from a tool that is missing or broken.

use std::path::Path;
use std::{env, fs, io};

use ken_detect::Command;
use ken_detect::checks::{Need, Proof, Run};

use super::{Outcome, Verdict};
use crate::capture::{self, Captured};
use crate::launch::LaunchError;
use crate::signals::OnSignal;

/// The status by which a shell says that it found no such program.
const NOT_FOUND: i32 = 127;
/// The statuses of a program that a shell could not start, and of one that the system killed.
const NEVER_ENDED: [(i32, &str); 2] =
    [(126, "a program cannot be started"), (128 + 9, "it was killed, perhaps for lack of memory")];
/// How Make, just, Task and package managers pass that on under a status of their own.
const RELAYED_NOT_FOUND: [&str; 3] = ["Error 127", "code 127", "status 127"];
/// How many of the last lines hold a launcher's words. Earlier ones may be a test's own.
const CLOSING_LINES: usize = 8;

pub(super) fn run(root: &Path, run: &Run) -> Verdict {
    if let Some(lack) = first_lack(root, run, true) {
        return lack;
    }
    let command = with_switches(&run.command, run);
    let captured = if run.copies.is_empty() {
        capture::merged(root, &command)
    } else {
        on_copy(root, &run.copies, &command)
            .unwrap_or_else(|error| Err(LaunchError::Refused(command.main.program.clone(), error)))
    };
    match captured {
        Err(error @ LaunchError::Refused(..)) => {
            first_lack(root, run, false).unwrap_or_else(|| not_started(run, &error))
        }
        Err(error) => not_started(run, &error),
        Ok(Captured { status: 0, .. }) => Verdict { status: Some(0), ..Verdict::default() },
        Ok(Captured { status, stdout, .. }) => {
            let output = stdout.text();
            let verdict =
                first_lack(root, run, false).unwrap_or_else(|| read(run, status, &output));
            Verdict { status: Some(status), output, ..verdict }
        }
    }
}

fn with_switches(command: &Command, run: &Run) -> Command {
    let mut command = command.clone();
    for step in command.before.iter_mut().chain([&mut command.main]) {
        step.env.extend(run.switches.iter().map(|&(name, value)| (name.into(), value.into())));
    }
    command
}

fn on_copy(
    root: &Path,
    files: &[String],
    command: &Command,
) -> io::Result<Result<Captured, LaunchError>> {
    let copy = tempfile::Builder::new().prefix("ken-").tempdir()?;
    let folder = copy.path().to_owned();
    let _on_signal = OnSignal::new(move || drop(fs::remove_dir_all(folder)))?;
    for file in files.iter().filter(|file| root.join(file).is_file()) {
        let target = copy.path().join(file);
        fs::create_dir_all(target.parent().unwrap_or(copy.path()))?;
        fs::copy(root.join(file), target)?;
    }
    Ok(capture::merged(copy.path(), command))
}

fn first_lack(root: &Path, run: &Run, strict: bool) -> Option<Verdict> {
    let holds = |proof: &Proof| match proof {
        Proof::Path(path) => root.join(path).exists(),
        Proof::Variable(name) => env::var_os(name).is_some_and(|value| !value.is_empty()),
        // If not even the probe's program is there, the command itself will say so.
        Proof::Succeeds(probe) => {
            !capture::merged(root, &with_switches(probe, run)).is_ok_and(|it| it.status != 0)
        }
    };
    let is_lacking = |need: &&Need| need.is_strict == strict && !need.proofs.iter().any(holds);
    let need = run.needs.iter().find(is_lacking)?;
    Some(
        Verdict::could_not_run(&need.lack)
            .mended_by(need.install.as_ref().or(run.install.as_ref())),
    )
}

fn not_started(run: &Run, error: &LaunchError) -> Verdict {
    let remedy = match error {
        LaunchError::NotInstalled(program) => installer(run, |known| known == program),
        LaunchError::NotInEnvironment(_) => run.install.as_deref(),
        LaunchError::NotCopied(..) | LaunchError::Refused(..) => None,
    };
    Verdict::could_not_run(error).mended_by(remedy)
}

fn installer(run: &Run, is_missing: impl Fn(&str) -> bool) -> Option<&'static str> {
    run.installers.iter().find(|(program, _)| is_missing(program)).map(|&(_, line)| line)
}

/// What a failure means.
fn read(run: &Run, status: i32, output: &str) -> Verdict {
    let closing = || output.lines().rev().filter(|it| !it.trim().is_empty()).take(CLOSING_LINES);
    let closes_with = |phrase: &str| closing().any(|line| line.contains(phrase));
    let reading = &run.reading;
    if status == NOT_FOUND || RELAYED_NOT_FOUND.into_iter().any(closes_with) {
        let remedy = installer(run, |program| closes_with(&format!(" {program}: ")));
        Verdict::could_not_run("a program is not installed")
            .mended_by(remedy.or(run.install.as_deref()))
    } else if let Some((_, meaning)) = NEVER_ENDED.iter().find(|&&(it, _)| it == status) {
        Verdict::could_not_run(meaning)
    } else if let Some((_, meaning)) = reading.errors.iter().find(|(phrase, _)| closes_with(phrase))
    {
        Verdict::could_not_run(meaning)
    } else if reading.error_statuses.contains(&status)
        || !reading.findings.is_empty() && !reading.findings.iter().any(|it| output.contains(it))
    {
        Verdict::could_not_run("the tool reported an error")
    } else {
        Verdict { outcome: Outcome::Findings, ..Verdict::default() }.mended_by(run.remedy.as_ref())
    }
}
