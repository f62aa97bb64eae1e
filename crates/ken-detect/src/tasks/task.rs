//! The one type for scripts, targets, recipes and conventional commands.

use std::sync::OnceLock;

use crate::analysis::{Behaviour, Simple, parse_shell};
use crate::command::{Command, quote};
use crate::evidence::Evidence;
use crate::tree::Node;

/// Something that can be run by name.
pub struct Task {
    /// Its name in its own file.
    pub name: String,
    /// The program that runs it, as in `SOURCE:NAME`: `pnpm`, `make`, `just`.
    pub source: &'static str,
    /// The command that runs it verbatim.
    pub command: Command,
    /// Where it is declared.
    pub evidence: Evidence,
    /// How the project wants it shown.
    pub settings: Settings,
    /// Whether lists leave it out, as they do lifecycle hooks and private recipes.
    pub hidden: bool,
    pub(crate) origin: Origin,
    /// The ecosystem of the package that provides it, unless a runner does.
    pub(crate) ecosystem: Option<&'static str>,
    /// The namespace in which [`crate::analysis::Call`]s find it. Every Node manager shares one.
    pub(crate) family: &'static str,
    /// What it runs, as shell text.
    pub(crate) scripts: Vec<Script>,
    /// The folder that its scripts run in, where that is not the command's.
    pub(crate) workdir: Option<String>,
    /// The tasks of its family and folder that run with it. Names that match none are files.
    pub(crate) needs: Vec<String>,
    /// Like `needs`, but with arguments, and so as the lines that would run them.
    pub(crate) calls: Vec<Script>,
    /// Whether forwarded arguments are appended to its last script.
    pub(crate) takes_arguments: bool,
    /// Whether it cannot run without arguments.
    pub(crate) requires_arguments: bool,
    /// Whether part of it is code that cannot be read as shell, such as a Python function.
    pub(crate) opaque: bool,
    /// Whether its runner starts it again whenever a file changes.
    pub(crate) watches: bool,
    /// Whether its runner skips it once what it makes exists.
    pub(crate) runs_only_if_needed: bool,
    /// A file that its runner cannot start without, and that a fresh clone lacks.
    pub(crate) lacks: Option<Lack>,
    /// Whether it outranks other ways to serve a role only if CI or the docs call it.
    pub(crate) needs_witness: bool,
    /// Its name, word by word.
    pub(crate) words: OnceLock<Vec<String>>,
    pub(crate) behaviour: OnceLock<Behaviour>,
}

/// A file that is not committed, and the line that asks for it.
#[derive(Clone, Debug)]
pub(crate) struct Lack {
    pub file: String,
    pub evidence: Evidence,
}

/// Who provides a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A runner that belongs to no ecosystem, such as Make, or a committed script.
    Runner,
    /// A package's manifest, or the configuration of one of its tools.
    Manifest,
    /// The ecosystem's tool itself, such as `cargo doc`. A declared task of that name hides it.
    Convention,
}

/// How a task is shown and started.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// One line about it.
    pub description: Option<String>,
    /// The group to list it in, instead of the one that its name implies.
    pub group: Option<String>,
    /// Whether it is listed at the top.
    pub favorite: Option<bool>,
    /// Whether to ask before running it.
    pub confirm: Option<bool>,
}

/// Text that one shell runs.
#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub text: String,
    /// The line of the task's file on which the text starts.
    pub line: u32,
    /// Whether the shell stops at the first failing command, as under `set -e`.
    pub strict: bool,
    /// Whether the runner carries on if it fails, as Make does after `-`.
    pub ignores_failure: bool,
    commands: OnceLock<Vec<Simple>>,
}

impl Task {
    pub(crate) fn new(
        origin: Origin,
        source: &'static str,
        name: &str,
        command: Command,
        evidence: Evidence,
    ) -> Self {
        Self {
            name: name.to_owned(),
            source,
            command,
            evidence,
            settings: Settings::default(),
            hidden: false,
            origin,
            ecosystem: None,
            family: source,
            scripts: Vec::new(),
            workdir: None,
            needs: Vec::new(),
            calls: Vec::new(),
            takes_arguments: false,
            requires_arguments: false,
            opaque: false,
            watches: false,
            runs_only_if_needed: false,
            lacks: None,
            needs_witness: false,
            words: OnceLock::new(),
            behaviour: OnceLock::new(),
        }
    }

    /// A command that the ecosystem's tool always offers.
    pub(crate) fn conventional(
        source: &'static str,
        name: &str,
        command: Command,
        description: &str,
        manifest: &str,
    ) -> Self {
        let evidence = Evidence::of(manifest, format!("{source} offers it"));
        Self::new(Origin::Convention, source, name, command, evidence).described(Some(description))
    }

    /// Sets the description to the first line of `text`, if it has one.
    pub(crate) fn described(mut self, text: Option<&str>) -> Self {
        let line = text.and_then(|text| text.lines().map(str::trim).find(|line| !line.is_empty()));
        self.settings.description = line.map(str::to_owned).or(self.settings.description);
        self
    }

    /// Adds a script.
    pub(crate) fn running(mut self, text: impl Into<String>, line: u32) -> Self {
        self.scripts.push(Script::new(text, line));
        self
    }

    /// Adds a task that runs with it, and that one's arguments as a shell takes them.
    pub(crate) fn need(&mut self, (name, args): (&str, &str), line: u32) {
        if args.is_empty() {
            self.needs.push(name.to_owned());
        } else {
            self.calls.push(Script::new(format!("{} {} {args}", self.source, quote(name)), line));
        }
    }

    pub(crate) fn is_declared(&self) -> bool {
        self.origin != Origin::Convention
    }

    /// The task's own text, on one line.
    pub fn body(&self) -> String {
        let lines = self.scripts.iter().flat_map(|script| script.text.lines()).map(str::trim);
        let lines: Vec<&str> = lines.filter(|it| !it.is_empty() && !it.starts_with('#')).collect();
        lines.join("; ")
    }
}

impl Settings {
    /// Reads `description`, `group`, `favorite` and `confirm` from a map.
    pub(crate) fn read(node: &Node) -> Self {
        let text = |key| node[key].text().map(str::to_owned);
        let flag = |key| node[key].text().and_then(|text| text.parse().ok());
        Self {
            description: text("description"),
            group: text("group"),
            favorite: flag("favorite"),
            confirm: flag("confirm"),
        }
    }

    /// These settings, with `fallback`'s wherever they are silent.
    pub(crate) fn or(self, fallback: &Self) -> Self {
        Self {
            description: self.description.or_else(|| fallback.description.clone()),
            group: self.group.or_else(|| fallback.group.clone()),
            favorite: self.favorite.or(fallback.favorite),
            confirm: self.confirm.or(fallback.confirm),
        }
    }
}

impl Script {
    pub(crate) fn new(text: impl Into<String>, line: u32) -> Self {
        let (strict, ignores_failure) = (false, false);
        Self { text: text.into(), line, strict, ignores_failure, commands: OnceLock::new() }
    }

    pub(crate) fn strict(self) -> Self {
        Self { strict: true, ..self }
    }

    pub(crate) fn ignoring_failure(self, ignores_failure: bool) -> Self {
        Self { ignores_failure, ..self }
    }

    pub(crate) fn commands(&self) -> &[Simple] {
        self.commands.get_or_init(|| parse_shell(&self.text))
    }

    /// Whether it has commands of which it cannot be told if they run.
    pub(crate) fn has_dormant_commands(&self) -> bool {
        self.commands().iter().any(|command| command.dormant)
    }
}
