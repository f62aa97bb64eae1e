//! All that ken knows of each ecosystem, a folder each.
//!
//! Adding one takes its folder and a line in [`ALL`]. The folder holds the [`Ecosystem`], its
//! `technologies.toml` and `tools.toml`, and its tests.

mod bazel;
mod c;
mod dart;
mod deno;
mod dotnet;
mod each_file;
mod elixir;
mod go;
mod haskell;
mod julia;
mod jvm;
mod keywords;
mod node;
mod php;
mod program;
mod python;
mod r;
mod ruby;
mod rust;
mod stata;
mod swift;
mod toolbox;
mod variables;
mod zig;

pub(crate) use self::ruby::rake_tasks;
use crate::analysis::{Call, ToolUse};
use crate::checks::Rules;
use crate::clean::Artefact;
use crate::command::Command;
use crate::config::Word;
use crate::evidence::Evidence;
use crate::files::{Files, Folder};
use crate::language::{Dialect, Language};
use crate::narrowing::{Selector, Target};
use crate::package::{Dependency, Package};
use crate::profile::Profile;
use crate::query::{Asked, Gap};
use crate::role::Role;
use crate::scope::Scope;
use crate::security::{Advisory, Supply, osv};
use crate::tasks::Task;
use crate::updates::{Edit, Move, Update};

/// Every ecosystem. Where two have as much source, the earlier one is primary.
#[rustfmt::skip]
pub(crate) static ALL: &[&dyn Ecosystem] = &[
    &rust::Rust,
    &go::Go,
    &python::Python,
    &node::Node,
    &deno::Deno,
    &ruby::Ruby,
    &php::Php,
    &dart::Dart,
    &elixir::Elixir,
    &r::R,
    &julia::Julia,
    &stata::Stata,
    &jvm::Jvm,
    &dotnet::Dotnet,
    &swift::Swift,
    &c::C,
    &zig::Zig,
    &haskell::Haskell,
    &bazel::Bazel,
];

/// The plain facts of an ecosystem.
pub(crate) struct Info {
    /// Its name in the report, which is also its folder's.
    pub name: &'static str,
    pub managers: &'static [&'static str],
    /// The programs of managers that go by another name on a command line, as Maven does.
    pub programs: &'static [&'static str],
    /// The first is assumed while a project has no source.
    pub languages: &'static [Language],
    pub dialects: &'static [Dialect],
    /// The names that may mark a package. Each may start or end with `*`.
    pub manifests: &'static [&'static str],
    /// The profiles that have markers of their own. The first that matches is the ecosystem's.
    pub profiles: &'static [Profile],
    /// Whether each member brings its own tasks and tools, so that the root's don't stand for it.
    pub members_run_alone: bool,
    /// Whether manifests below a package are parts of its build rather than projects of their own.
    pub absorbs_nested: bool,
    /// The folders that its tools write.
    pub artefacts: &'static [Artefact],
    /// The files of a package in which osv-scanner finds the versions of its dependencies.
    pub audited_files: &'static [&'static str],
}

impl Info {
    /// The values that most ecosystems have, for `..Info::USUAL`.
    pub(crate) const USUAL: Self = Self {
        name: "",
        managers: &[],
        programs: &[],
        languages: &[],
        dialects: &[],
        manifests: &[],
        profiles: &[],
        members_run_alone: false,
        absorbs_nested: false,
        artefacts: &[],
        audited_files: &[],
    };

    pub(crate) fn marks(&self, folder: &Folder) -> bool {
        self.manifests.iter().any(|name| folder.has_file(name))
    }
}

/// A command that an ecosystem's tools offer without the project declaring it.
pub(crate) struct Convention {
    pub command: Command,
    pub evidence: Vec<Evidence>,
}

impl Convention {
    pub(crate) fn new(command: Command, evidence: Evidence) -> Self {
        Self { command, evidence: vec![evidence] }
    }

    /// Adds the evidence for a flag or a choice of tool.
    pub(crate) fn citing(mut self, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        self.evidence.extend(evidence);
        self
    }
}

/// A declared task that keeps a role's rules, for its ecosystem to accept or refuse.
pub(crate) struct Offer<'a> {
    pub task: &'a Task,
    /// The task's command, with any flag that ranking has added.
    pub command: Command,
    /// The ecosystem's own tools among those that it ends in.
    pub tools: &'a [&'a ToolUse],
}

/// An ecosystem describes; it never runs anything.
pub(crate) trait Ecosystem: Sync {
    fn info(&self) -> &'static Info;

    /// The package in a folder that has one of [`Info::manifests`], unless the name misleads.
    /// A broken manifest still gives a package.
    fn open(&self, files: &Files, dir: &str) -> Option<Package>;

    /// The members that the manager would resolve for `root`, in any order.
    fn members(&self, _files: &Files, _root: &Package) -> Vec<Package> {
        Vec::new()
    }

    /// A package's name as its dependents' manifests are read to spell it.
    fn comparable_name(&self, name: &str) -> String {
        name.to_owned()
    }

    /// The ecosystem whose rows of the catalogue may list a dependency, and the names that they may
    /// list it under.
    fn catalogue_names<'a>(&self, dependency: &'a str) -> (&'static str, Vec<&'a str>) {
        (self.info().name, vec![dependency])
    }

    /// Runs a program that the dependency `provider` installs.
    fn run_tool(
        &self,
        _scope: Scope<'_>,
        _provider: &Dependency,
        _words: Vec<String>,
    ) -> Option<Command> {
        None
    }

    /// Asks for the advisories against a workspace's dependencies.
    fn audit<'a>(&self, scope: Scope<'a>) -> Asked<'a, Advisory> {
        osv::audit(scope)
    }

    /// Asks about the signatures, release age and licences of a workspace's dependencies.
    fn supply<'a>(&self, _scope: Scope<'a>) -> Supply<'a> {
        Supply::default()
    }

    /// Asks for a workspace's outdated direct dependencies.
    fn outdated<'a>(&self, scope: Scope<'a>) -> Asked<'a, Update> {
        Err(Gap::cannot_list_updates(scope))
    }

    /// How the manager takes one of the [outdated](Self::outdated) dependencies to a new version.
    fn update(&self, _scope: Scope<'_>, _to: Move<'_>) -> Vec<Edit> {
        Vec::new()
    }

    /// The folders that a package's configuration has its tools write, beyond [`Info::artefacts`].
    fn output_folders(&self, _files: &Files, _package: &Package) -> Vec<Word> {
        Vec::new()
    }

    /// The paths that a package's manifest asks ken to clean.
    fn listed_for_cleaning(&self, _files: &Files, _package: &Package) -> Vec<Word> {
        Vec::new()
    }

    /// Whether a dependency that has a member's name, and no path, means that member.
    fn links_by_name(&self, _files: &Files, _root: &Package, _dependency: &Dependency) -> bool {
        true
    }

    /// The folders of the members that a package uses although its manifest does not say so.
    /// Only a change's selection asks, so this may read source.
    fn unlisted_dependencies<'a>(&self, _scope: Scope<'a>) -> Vec<&'a str> {
        Vec::new()
    }

    /// The files that a package compiles in, which may lie anywhere.
    fn embedded_files(&self, _scope: Scope<'_>) -> Vec<String> {
        Vec::new()
    }

    /// The monorepo kinds of a workspace with members, outermost first.
    fn monorepo_kinds(&self, _files: &Files, root: &Package) -> Vec<&'static str> {
        vec![root.manager.name]
    }

    /// Folders of a package that its tools generate as shells for other platforms, such as an
    /// app's `android/`. They add no ecosystem and no source.
    fn platform_folders(&self, _package: &Package) -> &'static [&'static str] {
        &[]
    }

    /// The tasks that a package's own files declare, and those that its tools always offer.
    fn tasks(&self, _files: &Files, _package: &Package) -> Vec<Task> {
        Vec::new()
    }

    /// Reads a command line as a call of this ecosystem's [tasks](Self::tasks).
    /// `words[0]` is the program's bare name.
    fn call(&self, _words: &[String]) -> Option<Call> {
        None
    }

    /// The commands that together serve `role` for everything in the scope.
    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention>;

    /// One command that runs the task `name` in every member that has it.
    fn across_members(&self, _scope: Scope<'_>, _name: &str) -> Option<Command> {
        None
    }

    /// What does a whole workspace's command's work for `packages` alone, where its tool can be
    /// told them. That may be nothing.
    fn restrict(
        &self,
        _scope: Scope<'_>,
        _command: &Command,
        _packages: &[&Package],
    ) -> Option<Vec<Command>> {
        None
    }

    /// How a run of one of this ecosystem's tools is told to work on one file or folder.
    fn select(&self, _target: Target<'_>, _run: &ToolUse) -> Option<Selector> {
        None
    }

    /// Whether one of this ecosystem's tools, run at or above the workspace's root, covers
    /// `package`, which lies below the folder that it runs in or is named by its arguments.
    fn reaches(&self, _scope: Scope<'_>, tool: &ToolUse, package: &Package) -> bool {
        crate::path::contains(&tool.dir, &package.dir)
    }

    /// Adapts a task's command to the environment that holds the tools it ends in, or says why it
    /// would not serve `role` here.
    fn fit(&self, _scope: Scope<'_>, _role: Role, offer: Offer<'_>) -> Result<Command, String> {
        Ok(offer.command)
    }

    /// What it adds to the health checks.
    fn check_rules(&self) -> &'static Rules {
        &Rules::USUAL
    }

    /// The textbook command for a role, free of manager and environment. See [`crate::Capabilities`].
    fn plain_command(&self, scope: Scope<'_>, role: Role) -> Option<(String, Evidence)> {
        let choice = scope.rank(role).chosen.into_iter().next()?;
        Some((choice.command.to_string(), choice.evidence.into_iter().next()?))
    }
}
