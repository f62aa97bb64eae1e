//! The command line. This one definition feeds the help, the man page and completion.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use ken_detect::Options;

const EXAMPLES: &str = "\
Roles: install, dev, build, test, lint, typecheck, format, format-check, bench, syntax

Examples:
  ken                   Choose a task
  ken test              Run the tests, once, for the whole project
  ken web/build         Run one member's task
  ken --detect --json   Report what the project is";

/// The actions that `--changed` means nothing to.
const UNNARROWED: &[&str] = &[
    "list",
    "detect",
    "why",
    "security",
    "updates",
    "clean",
    "profile",
    "init",
    "drift",
    "scan",
    "agents_md",
    "mcp",
    "hooks",
    "completions",
    "man",
];

/// Tells what a repository is, and runs the right command to install, build, test and check it.
#[derive(Debug, Parser)]
#[command(name = "ken", version, after_help = EXAMPLES)]
#[command(override_usage = "ken [OPTIONS] [NAME [ARGS]...]\n       ken [OPTIONS] <ACTION>")]
pub(crate) struct Args {
    /// A role, a task, MEMBER/NAME or SOURCE:NAME. All that follows is passed on to it
    #[arg(value_name = "NAME", trailing_var_arg = true)]
    pub words: Vec<OsString>,

    #[command(flatten, next_help_heading = "Actions")]
    pub action: Action,

    /// Start in this folder
    #[arg(short = 'C', value_name = "DIR", help_heading = "Modifiers")]
    pub directory: Option<PathBuf>,

    /// Read this file in place of ken.yaml
    #[arg(long, value_name = "FILE", help_heading = "Modifiers")]
    config: Option<PathBuf>,

    /// How to print results
    #[arg(long, value_enum, default_value_t, help_heading = "Modifiers")]
    format: Format,

    /// Short for --format json
    #[arg(long, conflicts_with = "format", help_heading = "Modifiers")]
    json: bool,

    /// Print what would run, be written or be removed, and do none of it
    #[arg(long, help_heading = "Modifiers")]
    pub dry_run: bool,

    /// Cover only the packages that changed since REV, or the default branch, and their dependents
    #[arg(long, value_name = "REV", require_equals = true, help_heading = "Modifiers")]
    #[arg(conflicts_with_all = UNNARROWED)]
    pub changed: Option<Option<String>>,

    /// Run the narrowest command for this file or folder
    #[arg(long = "for", value_name = "PATH", help_heading = "Modifiers")]
    #[arg(conflicts_with_all = ["changed", "Action"])]
    pub path: Option<PathBuf>,

    /// Answer yes instead of asking
    #[arg(long, short, help_heading = "Modifiers")]
    pub yes: bool,

    /// With --profile: take the Profile field of this file, or else fill it in
    #[arg(long, value_name = "FILE", help_heading = "Modifiers")]
    pub context: Option<PathBuf>,

    /// With --profile: set the Active Profile field of this file
    #[arg(long, value_name = "FILE", help_heading = "Modifiers")]
    pub status: Option<PathBuf>,

    #[command(flatten, next_help_heading = "Detection")]
    detection: Detection,
}

/// ken's own features are flags, so that every bare word stays the project's.
#[derive(Debug, clap::Args)]
#[group(multiple = false)]
pub(crate) struct Action {
    /// List the roles and tasks
    #[arg(long, conflicts_with = "words")]
    pub list: bool,

    /// Report what the project is. PATH is taken as its root
    #[arg(long, value_name = "PATH")]
    pub detect: Option<Option<PathBuf>>,

    /// Show the evidence for a role, task or technology, and why other candidates lost
    #[arg(long, value_name = "NAME", conflicts_with = "words")]
    pub why: Option<String>,

    /// Audit the dependencies, scan for secrets, and sum up signatures, release age and licences
    #[arg(long, conflicts_with = "words")]
    pub security: bool,

    /// List outdated dependencies and offer to update them. --yes takes what the ranges allow
    #[arg(long, conflicts_with = "words")]
    pub updates: bool,

    /// List artefact folders and offer to remove them. --yes removes proven build output
    #[arg(long, conflicts_with = "words")]
    pub clean: bool,

    /// Name the language profile
    #[arg(long, conflicts_with = "words")]
    pub profile: bool,

    /// Record what is detected in ken.lock, and start a ken.yaml if there is none
    #[arg(long, conflicts_with = "words")]
    pub init: bool,

    /// Name each change since --init
    #[arg(long, conflicts_with = "words")]
    pub drift: bool,

    /// Detect every repository under the folders: a summary, or with --json a report a line
    #[arg(long, value_name = "DIR", num_args = 0..)]
    pub scan: Option<Vec<PathBuf>>,

    /// Write or refresh ken's section of AGENTS.md
    #[arg(long, conflicts_with = "words")]
    pub agents_md: bool,

    /// Serve read-only tools to a coding agent, by the Model Context Protocol on stdio
    #[arg(long, conflicts_with = "words")]
    pub mcp: bool,

    /// Run every check: lint, types, format, tests, docs, dead code, secrets and the lock file
    #[arg(long, conflicts_with = "words")]
    pub health: bool,

    /// Run a workflow: commit, push, release, one from ken.yaml, or a single check
    #[arg(long, value_name = "WORKFLOW", conflicts_with = "words")]
    pub check: Option<String>,

    /// Make git run `ken --check push` before each push, or stop it
    #[arg(long, value_name = "ACTION", conflicts_with_all = ["words", "config"])]
    #[arg(num_args = 0..=1, default_missing_value = "install")]
    pub hooks: Option<HookAction>,

    /// Print the script that completes options and task names in a shell
    #[arg(long, value_name = "SHELL", conflicts_with = "words")]
    pub completions: Option<Shell>,

    /// What that script calls, with the words typed so far
    #[arg(long, value_name = "SHELL", hide = true)]
    pub complete: Option<Shell>,

    /// Print the man page
    #[arg(long, conflicts_with = "words")]
    pub man: bool,
}

#[derive(Debug, clap::Args)]
struct Detection {
    /// How many folders deep to look for manifests that no workspace declares
    #[arg(long, value_name = "N", default_value_t = Options::default().depth)]
    depth: usize,

    /// Leave development dependencies out of the report
    #[arg(long)]
    no_dev: bool,

    /// Leave frameworks out of the report
    #[arg(long)]
    no_frameworks: bool,

    /// Leave test tools out of the report
    #[arg(long)]
    no_test_tools: bool,

    /// Read the source, and mark each technology as imported or only declared
    #[arg(long)]
    verify_usage: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    Markdown,
    Toon,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum HookAction {
    Install,
    Remove,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Shell {
    Bash,
    Zsh,
    Fish,
}

impl Action {
    /// Whether the action only describes the project, and so can bear a mistake in `ken.yaml`.
    pub(crate) fn only_looks(&self) -> bool {
        self.list || self.detect.is_some() || self.why.is_some() || self.profile
    }
}

impl Args {
    pub(crate) fn format(&self) -> Format {
        if self.json { Format::Json } else { self.format }
    }

    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        options.depth = self.detection.depth;
        options.dev_dependencies = !self.detection.no_dev;
        options.frameworks = !self.detection.no_frameworks;
        options.test_tools = !self.detection.no_test_tools;
        options.verify_usage = self.detection.verify_usage;
        options.config.clone_from(&self.config);
        options
    }

    /// The task's name, and its arguments less one leading `--`.
    pub(crate) fn task(&self) -> Option<(&OsString, &[OsString])> {
        let (name, rest) = self.words.split_first()?;
        Some((name, rest.strip_prefix(&["--".into()]).unwrap_or(rest)))
    }
}
