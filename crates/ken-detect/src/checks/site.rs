//! A command in its place, and the [`Run`] that the ecosystems' rules make of it.

use super::{Kind, Rules, Run};
use crate::analysis::{Tool, ToolUse};
use crate::command::Command;
use crate::evidence::Warning;
use crate::path;
use crate::project::Project;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::{Origin, Task};

/// What an ecosystem's [`Rules`] are asked about.
pub(crate) struct Site<'a> {
    pub scope: Scope<'a>,
    /// Absent for a task that a workflow names.
    pub kind: Option<Kind>,
    pub command: &'a Command,
    /// The declared task that the command runs.
    pub task: Option<&'a Task>,
    /// Every known tool that it runs.
    pub tools: &'a [&'static Tool],
}

impl Site<'_> {
    /// How its task runs each tool. Empty for a conventional command.
    pub(crate) fn uses(&self) -> &[ToolUse] {
        self.task.map_or(&[], |task| &self.scope.project.behaviour(task).tools)
    }

    /// The programs of the scope's own ecosystem that it runs.
    pub(crate) fn programs(&self) -> impl Iterator<Item = &'static str> {
        let own = self.tools.iter().filter(|it| it.ecosystem == self.scope.workspace.ecosystem());
        own.map(|tool| program(tool))
    }

    /// Whether the command itself starts with these words.
    pub(crate) fn runs(&self, words: &[&str]) -> bool {
        self.command.main.words().take(words.len()).eq(words.iter().copied())
    }

    /// Whether these words stand in the command or its task, or launch one of its tools.
    pub(crate) fn mentions(&self, words: &str) -> bool {
        let own: Vec<&str> = self.command.main.words().collect();
        let text = format!(" {} {} ", own.join(" "), self.task.map(Task::body).unwrap_or_default());
        text.contains(&format!(" {words} "))
            || self.uses().iter().any(|it| it.is_wrapped_by(&[words]))
    }
}

fn program(tool: &'static Tool) -> &'static str {
    tool.key.split(' ').next().unwrap_or(tool.key)
}

impl<'a> Scope<'a> {
    pub(super) fn rules(self) -> &'static Rules {
        self.workspace.ecosystem.check_rules()
    }

    /// Each manifest that could not be read or parsed, with its package.
    pub(crate) fn broken_manifests(self) -> impl Iterator<Item = (Self, Warning)> {
        self.packages().flat_map(move |package| {
            let files = [&package.manifest].into_iter().chain(&package.other_manifests);
            files.filter_map(move |file| Some((self.only(package), self.files().fault(file)?)))
        })
    }

    /// The package of this ecosystem that `dir` lies in, with its members if it has any.
    pub(super) fn around(project: &'a Project, dir: &str, ecosystem: &str) -> Option<Self> {
        path::ancestors(dir).find_map(|dir| {
            let workspace = project.workspaces_at(dir).find(|it| it.ecosystem() == ecosystem)?;
            let whole = Self::whole(project, workspace);
            Some(if whole.dir() == dir { whole } else { whole.only(workspace.package_at(dir)?) })
        })
    }
}

/// What is known of a command besides its words.
pub(super) struct Subject<'a> {
    pub project: &'a Project,
    pub kind: Option<Kind>,
    /// The package that it is for.
    pub scope: Option<Scope<'a>>,
    pub task: Option<&'a Task>,
    /// The tools by which it gives its answer.
    pub serving: Vec<&'static Tool>,
}

impl<'a> Subject<'a> {
    /// Adds to `run` what each workspace that it reaches into asks for.
    pub(super) fn equip(&self, mut run: Run) -> Run {
        let used = self.uses().iter().map(|it| it.tool);
        let tools: Vec<&'static Tool> = self.serving.iter().copied().chain(used).collect();
        let command = run.command.clone();
        for (scope, is_own) in self.scopes() {
            let site =
                Site { scope, kind: self.kind, command: &command, task: self.task, tools: &tools };
            let rules = scope.rules();
            run.installers.extend(rules.installers);
            if self.kind != Some(Kind::Lockfile) {
                if is_own {
                    run.command = (rules.contained)(&site);
                }
                run.needs.extend((rules.needs)(&site));
                run.reading.errors.extend(rules.errors);
            }
            if (rules.takes_turns)(&site) {
                run.locks.push(format!(
                    "{} {}",
                    scope.workspace.ecosystem(),
                    scope.workspace.root.dir
                ));
            }
        }
        run.needs.dedup();
        run.reading.error_statuses = self.error_statuses(&tools).unwrap_or_default();
        run
    }

    pub(super) fn splits(&self, command: &Command) -> bool {
        self.scope.is_some_and(|scope| {
            let site = Site { scope, kind: self.kind, command, task: None, tools: &self.serving };
            (scope.rules().splits)(&site)
        })
    }

    fn uses(&self) -> &'a [ToolUse] {
        self.task.map_or(&[], |task| &self.project.behaviour(task).tools)
    }

    /// Its own scope, then those of other workspaces whose tools its task runs.
    fn scopes(&self) -> Vec<(Scope<'a>, bool)> {
        let mut scopes: Vec<_> = self.scope.map(|own| (own, true)).into_iter().collect();
        for run in self.uses() {
            let scope = Scope::around(self.project, &run.dir, run.tool.ecosystem);
            let is_new = |new: &Scope<'_>| {
                !scopes.iter().any(|(old, _)| std::ptr::eq(old.workspace, new.workspace))
            };
            scopes.extend(scope.filter(is_new).map(|other| (other, false)));
        }
        scopes
    }

    /// A status is the tool's own only if it runs alone, and not under a runner such as Make.
    fn error_statuses(&self, tools: &[&'static Tool]) -> Option<&'static [i32]> {
        let is_hidden = self.task.is_some_and(|task| {
            task.origin == Origin::Runner || !self.project.behaviour(task).unseen.is_empty()
        });
        let key = tools
            .first()
            .filter(|first| !is_hidden && tools.iter().all(|it| it.key == first.key))?
            .key;
        let known = self.scope?.rules().error_statuses;
        known.iter().find(|(tool, _)| *tool == key).map(|&(_, statuses)| statuses)
    }
}

/// The tools' names, or else the command's first words.
pub(super) fn tool_name(serving: &[&'static Tool], command: &Command) -> String {
    let names: Vec<&str> = serving.iter().map(|tool| tool.key.trim_end_matches(" run")).collect();
    if !names.is_empty() {
        return names.join(", ");
    }
    let words = command.main.words().flat_map(str::split_whitespace);
    words.take_while(|word| !word.starts_with('-')).take(3).collect::<Vec<_>>().join(" ")
}

/// The row of the tool that a conventional command runs, whichever role it has.
pub(super) fn tool_of(command: &Command) -> Option<&'static Tool> {
    let words: Vec<String> = command.main.words().map(str::to_owned).collect();
    [Role::Lint, Role::Build].into_iter().find_map(|role| Tool::serving(&words, role))
}
