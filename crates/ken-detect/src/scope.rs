//! The part of a project that an ecosystem is asked about.

use crate::analysis::{Tool, ToolUse};
use crate::ci::Witness;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::layout::{self, FolderKind};
use crate::package::{Dependency, Package, Workspace};
use crate::path;
use crate::project::Project;
use crate::role::Role;

/// A whole workspace, or one package of it.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub project: &'a Project,
    pub workspace: &'a Workspace,
    /// The package asked about; the root, for a whole workspace.
    pub package: &'a Package,
    /// Whether the answer must cover the members too. Never true where there are none.
    pub with_members: bool,
}

impl<'a> Scope<'a> {
    pub(crate) fn whole(project: &'a Project, workspace: &'a Workspace) -> Self {
        let with_members = !workspace.members.is_empty();
        Self { project, workspace, package: &workspace.root, with_members }
    }

    /// One package of the same workspace, without any other.
    pub(crate) fn only(self, package: &'a Package) -> Self {
        Self { package, with_members: false, ..self }
    }

    pub(crate) fn files(self) -> &'a Files {
        self.project.files()
    }

    pub(crate) fn dir(self) -> &'a str {
        &self.package.dir
    }

    /// Whether the scope starts at the workspace's root rather than at a member.
    pub(crate) fn is_root(self) -> bool {
        self.package.dir == self.workspace.root.dir
    }

    /// The packages that an answer must cover.
    pub(crate) fn packages(self) -> impl Iterator<Item = &'a Package> {
        let members = if self.with_members { self.workspace.members.as_slice() } else { &[] };
        std::iter::once(self.package).chain(members)
    }

    /// The manifest, as evidence.
    pub(crate) fn manifest(self, reason: impl Into<String>) -> Evidence {
        Evidence::of(&self.package.manifest, reason)
    }

    /// A dependency of any package in the scope, or of the workspace's root.
    pub(crate) fn dependency(self, name: &str) -> Option<&'a Dependency> {
        self.packages().chain([&self.workspace.root]).find_map(|package| package.dependency(name))
    }

    /// The first of `names` in the package's folder or the workspace's, as evidence.
    pub(crate) fn config(self, names: &[&str]) -> Option<Evidence> {
        let find = |dir| self.files().find(dir, names);
        let file = find(self.dir()).or_else(|| find(&self.workspace.root.dir))?;
        Some(Evidence::of(file, "configures the tool"))
    }

    /// The shallowest file of the package's own, tests included, whose path `wanted` accepts.
    pub(crate) fn find_file(self, wanted: impl Fn(&str) -> bool) -> Option<String> {
        let enter = |dir: &str| {
            let is_member = self.workspace.package_at(dir).is_some();
            let below = path::strip(self.dir(), dir).unwrap_or(dir);
            if is_member { self.with_members } else { FolderKind::of(below) <= FolderKind::Tests }
        };
        layout::Walk::new(self.files(), self.dir(), enter).find_map(|visit| {
            visit.folder.files().map(|name| path::join(&visit.dir, name)).find(|file| wanted(file))
        })
    }

    /// The folders that hold the scope's source in `language`, from the scope's own folder.
    pub(crate) fn source_dirs(self, language: &str) -> Vec<String> {
        let tallies = self.packages().filter_map(|package| self.project.census().get(&package.dir));
        let dirs = tallies.flat_map(|tally| &tally.source_dirs).filter(|(_, it)| *it == language);
        dirs.map(|(dir, _)| path::as_argument(&path::relative(self.dir(), dir))).collect()
    }

    /// How the project itself runs the tool with this key: first in CI and the contributor docs,
    /// then in the tasks of the scope's folder.
    pub(crate) fn seen(self, key: &'a str) -> impl Iterator<Item = &'a ToolUse> {
        let in_tasks = self.project.tasks_in(self.dir()).iter().filter(|task| task.is_declared());
        let in_tasks = in_tasks.flat_map(move |task| &self.project.behaviour(task).tools);
        let mut dirs = vec![self.dir(), &self.workspace.root.dir, path::ROOT];
        dirs.dedup();
        let witnessed = dirs.into_iter().flat_map(move |dir| self.project.usage().tools_in(dir));
        let is_here = move |tool: &&ToolUse| tool.roams || path::contains(&tool.dir, self.dir());
        witnessed.chain(in_tasks.filter(is_here)).filter(move |tool| tool.tool.key == key)
    }

    /// The runs of a tool by the folder's task that has the role's name.
    pub(crate) fn in_own_task(self, key: &'a str, role: Role) -> impl Iterator<Item = &'a ToolUse> {
        let tasks = self.project.tasks_in(self.dir()).iter();
        let own = tasks.filter(move |task| task.is_declared() && task.name == role.name());
        let runs = own.flat_map(move |task| &self.project.behaviour(task).tools);
        runs.filter(move |run| run.tool.key == key && run.dir == self.dir())
    }

    /// Whether the project holds its code to a tool: in CI, in a hook or in the role's own task.
    pub(crate) fn enforces(self, key: &'a str, role: Role) -> bool {
        let is_gate = |run: &ToolUse| matches!(run.witness, Some(Witness::Ci | Witness::PreCommit));
        let gates = self.seen(key).filter(|run| is_gate(run) && run.dir == self.dir());
        gates.chain(self.in_own_task(key, role)).any(ToolUse::can_fail)
    }

    /// Where the project has one of `configs`, or else where it runs the tool with this key.
    pub(crate) fn adopts(self, key: &'a str, configs: &[&str]) -> Option<Evidence> {
        let run = || self.seen(key).next().map(|run| run.evidence.because(format!("runs {key}")));
        self.config(configs).or_else(run)
    }

    /// The words that make a tool serve `role` with the paths and options that the project gives it,
    /// and where it does so. `default_args` stand in where it shows none.
    pub(crate) fn fitted(
        self,
        key: &'static str,
        role: Role,
        default_args: &[&str],
    ) -> (Vec<String>, Option<Evidence>) {
        let mut runs = self.seen(key).filter(|tool| tool.dir == self.dir());
        let seen = runs.find(|tool| tool.is_portable() && !tool.tidies_one_file());
        let defaults = || default_args.iter().map(|&arg| arg.to_owned()).collect();
        let mut args = seen.map_or_else(defaults, ToolUse::own_args);
        if let Some(tool) = Tool::with_key(key) {
            args = tool.args_for(role, args, self);
        }
        let words = key.split(' ').map(str::to_owned).chain(args).collect();
        (words, seen.map(|tool| tool.evidence.because(format!("runs {key} this way"))))
    }
}
