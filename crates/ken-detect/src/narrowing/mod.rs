//! Runs less: for what a change affects, or for one path.
//!
//! A narrower command is taken only where it does all that the wider one would do for the same
//! code. In doubt the wider one stays, and a note says why.

mod affected;
mod extent;
mod focus;
mod for_changes;
mod for_path;
mod graph;
mod imports;
mod work;

use std::collections::HashSet;

pub use self::affected::{Affected, Selected};
pub use self::extent::AffectedExtent;
pub(crate) use self::focus::{Selector, Target, files_in};
use crate::package::{Class, Package, Workspace};
use crate::path;
use crate::project::Project;
use crate::ranking::Choice;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::{Runnable, Settings, Task};

/// The commands that are left of a role or a task.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Narrowed {
    /// The commands. There are none where nothing that they cover is affected.
    pub chosen: Vec<Choice>,
    /// Why a command covers more than was asked for.
    pub notes: Vec<String>,
}

impl Narrowed {
    fn new(mut chosen: Vec<Choice>, notes: Vec<String>) -> Self {
        let mut lines = HashSet::new();
        chosen.retain(|choice| lines.insert(choice.command.to_string()));
        Self { chosen, notes }
    }

    /// The commands, ready to run as the role or task of `dir`.
    fn runnable(&self, dir: &str, role: Option<Role>) -> Runnable {
        let confirm = self.chosen.iter().find_map(|it| it.settings.confirm.filter(|&it| it));
        Runnable {
            role,
            dir: dir.to_owned(),
            commands: self.chosen.iter().map(|it| it.command.clone()).collect(),
            evidence: self.chosen.iter().flat_map(|it| it.evidence.clone()).collect(),
            settings: Settings { confirm, ..Settings::default() },
        }
    }
}

impl Choice {
    fn of_task(task: &Task, dir: &str) -> Self {
        Self {
            package_dir: dir.to_owned(),
            ecosystem: task.ecosystem,
            settings: task.settings.clone(),
            ..Self::new(task.command.clone(), vec![task.evidence.clone()], None)
        }
    }
}

impl Project {
    /// Each package in `dir`, alone.
    fn packages_at(&self, dir: &str) -> Vec<Scope<'_>> {
        let alone = |it| Some(Scope::whole(self, it).only(Workspace::package_at(it, dir)?));
        self.workspaces_at(dir).filter_map(alone).collect()
    }

    /// The packages in the nearest folder at or above `path` that has any.
    fn packages_around(&self, path: &str) -> Vec<Scope<'_>> {
        let mut each = path::ancestors(path).map(|dir| self.packages_at(dir));
        each.find(|packages| !packages.is_empty()).unwrap_or_default()
    }

    /// The packages in the nearest folder above `file` that has any that builds its language.
    fn packages_building(&self, file: &str) -> Vec<Scope<'_>> {
        let builders = path::ancestors(file).map(|dir| {
            let packages = self.packages_at(dir).into_iter();
            packages.filter(|it| it.builds(file)).collect::<Vec<_>>()
        });
        builders.into_iter().find(|packages| !packages.is_empty()).unwrap_or_default()
    }
}

/// What tells a package from every other: its ecosystem and its folder.
type Key<'a> = (&'static str, &'a str);

impl<'a> Scope<'a> {
    fn key(self) -> Key<'a> {
        (self.workspace.ecosystem(), self.dir())
    }

    /// Whether a file is written in one of the ecosystem's languages.
    fn builds(self, file: &str) -> bool {
        let info = self.workspace.ecosystem.info();
        let mut languages = info.languages.iter().chain(info.dialects.iter().map(|it| &it.files));
        path::extension(file).is_some_and(|it| languages.any(|all| all.extensions.contains(&it)))
    }

    /// Whether the package is a workspace's root that only holds the members together.
    fn is_hub(self) -> bool {
        let Package { version, dependencies, .. } = self.package;
        let tally = self.project.census().get(self.dir());
        let mut sources = tally.into_iter().flat_map(|it| &it.source_dirs);
        let has_source = sources.any(|(_, it)| self.workspace.language_rank(it).is_some());
        let is_declared =
            version.is_some() || dependencies.iter().any(|it| it.class == Class::Production);
        self.is_root() && !self.workspace.members.is_empty() && !(has_source && is_declared)
    }

    /// A member's commands for a role. Where members bring their own tools, only a task counts,
    /// since the root's tool may not find its configuration from the member's folder.
    fn own_choices(self, role: Role) -> Vec<Choice> {
        let mut chosen = self.rank(role).chosen;
        if self.workspace.ecosystem.info().members_run_alone && !self.is_root() {
            let tasks = self.project.tasks_in(self.dir());
            chosen
                .retain(|it| tasks.iter().any(|task| it.evidence.first() == Some(&task.evidence)));
        }
        chosen
    }
}

#[cfg(test)]
mod tests;
