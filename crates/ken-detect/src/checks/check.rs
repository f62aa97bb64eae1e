//! One check.

use super::Release;
use crate::command::Command;
use crate::security::SecretScan;

/// One line of a health report, before it has a result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// The step that it belongs to: `lint`, `lockfile`, or a task's name.
    pub name: String,
    /// Later steps that would run the very same command.
    pub also: Vec<String>,
    /// The folder of the package that it is for.
    pub package_dir: String,
    /// That package's name on the command line, unless it is the root.
    pub member: Option<String>,
    /// That package's ecosystem.
    pub ecosystem: Option<&'static str>,
    /// The tool that gives the answer.
    pub tool: String,
    /// What is to be done.
    pub work: Work,
}

/// What it takes to get a check's result.
#[derive(Clone, Debug)]
pub enum Work {
    /// Running a command.
    Run(Box<Run>),
    /// Running the secret scanner, of whose output only the places are shown.
    Secrets(Box<SecretScan>),
    /// Asking git whether any file is changed or untracked.
    CleanTree,
    /// Asking git whether the branch is behind its upstream.
    UpToDate,
    /// Asking git whether these versions have tags.
    Untagged(Vec<Release>),
    /// Nothing, since reading the files has already shown a fault.
    Found {
        /// The fault.
        reason: String,
        /// The line that mends it.
        remedy: String,
    },
    /// Nothing, though it had to be checked, for this reason.
    Impossible(String),
    /// Nothing, for this reason.
    NotApplicable(String),
    /// Nothing, since the project has no tool for it.
    NoTool,
}

/// A command that checks, with all that keeps it from installing, writing or passing falsely.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// The command, as the user would type it to see the result again.
    pub command: Command,
    /// Variables that keep package managers from installing on the side.
    pub switches: Vec<(&'static str, &'static str)>,
    /// What must be installed.
    pub needs: Vec<Need>,
    /// The line that installs the project's dependencies.
    pub install: Option<String>,
    /// Programs that are no dependency, such as the manager, each with the line that installs it.
    pub installers: Vec<(&'static str, &'static str)>,
    /// Names for the build folders and locks that it uses. Checks that share one take turns.
    pub locks: Vec<String>,
    /// Whether it waits for all checks before it, and all after it wait for it.
    pub runs_alone: bool,
    /// Whether it may do anything, so that it must not start once an earlier step has failed.
    pub needs_success: bool,
    /// Whether the project wants to be asked before it runs.
    pub confirm: bool,
    /// If any, the command writes, and so runs in a temporary folder with copies of these files.
    pub copies: Vec<String>,
    /// How to tell its findings from its errors.
    pub reading: Reading,
    /// The line that mends its findings.
    pub remedy: Option<String>,
}

/// How to read a failure. Unless something here says otherwise, it means findings.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// Exit statuses by which the tool reports an error of its own.
    pub error_statuses: &'static [i32],
    /// Phrases near the end of its output that mean an error, each with that meaning.
    pub errors: Vec<(&'static str, &'static str)>,
    /// If any, a failure means findings only when its output has one of these phrases.
    pub findings: &'static [&'static str],
}

/// Something that must be installed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Need {
    /// What to say where it is missing.
    pub lack: String,
    /// What shows that it is there. One of these is enough.
    pub proofs: Vec<Proof>,
    /// The line that installs it, where that is not the [`Run::install`].
    pub install: Option<String>,
    /// Whether the command must not even start without it. If not, it only explains a failure.
    pub is_strict: bool,
}

/// A sign that something is installed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// This path exists.
    Path(String),
    /// This variable is set. It names an environment elsewhere, which ken takes on trust.
    Variable(&'static str),
    /// This command succeeds.
    Succeeds(Command),
}

impl Check {
    /// The name that results show: `lint`, or `web/lint` for a member.
    pub fn label(&self) -> String {
        let names: Vec<&str> = self.names().collect();
        let member = self.member.iter().map(|member| format!("{member}/"));
        member.chain([names.join(", ")]).collect()
    }

    /// Every step that it answers for.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.also).map(String::as_str)
    }

    /// Whether it is a question to git.
    pub fn is_gate(&self) -> bool {
        matches!(self.work, Work::CleanTree | Work::UpToDate | Work::Untagged(_))
    }

    /// The command that gives its result, if one does.
    pub fn command(&self) -> Option<&Command> {
        match &self.work {
            Work::Secrets(scan) => Some(&scan.command),
            _ => self.run().map(|run| &run.command),
        }
    }

    /// Its run, if its output may be shown as it is.
    pub fn run(&self) -> Option<&Run> {
        if let Work::Run(run) = &self.work { Some(run) } else { None }
    }
}

impl Run {
    pub(crate) fn of(command: Command) -> Self {
        Self {
            command,
            switches: Vec::new(),
            needs: Vec::new(),
            install: None,
            installers: Vec::new(),
            locks: Vec::new(),
            runs_alone: false,
            needs_success: false,
            confirm: false,
            copies: Vec::new(),
            reading: Reading::default(),
            remedy: None,
        }
    }
}

impl Need {
    /// A tool without which the command would fail for the wrong reason, or find another on `PATH`.
    pub(crate) fn tool(name: &str, proofs: impl IntoIterator<Item = Proof>) -> Self {
        let lack = format!("`{name}` is not installed");
        Self { lack, proofs: proofs.into_iter().collect(), install: None, is_strict: true }
    }

    /// The project's dependencies, which a command may or may not get by without.
    pub(crate) fn dependencies(proofs: impl IntoIterator<Item = Proof>) -> Self {
        let lack = "the dependencies are not installed".to_owned();
        Self { lack, proofs: proofs.into_iter().collect(), install: None, is_strict: false }
    }

    pub(crate) fn installed_by(self, line: impl Into<String>) -> Self {
        Self { install: Some(line.into()), ..self }
    }
}
