//! Outdated direct dependencies, and the commands with which their manager updates them.

mod jump;

use serde::Serialize;

pub use self::jump::Jump;
use crate::command::Command;
use crate::package::Workspace;
use crate::project::Project;
use crate::query::{self, Gap, Query};
use crate::scope::Scope;

/// A direct dependency that has a newer version.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Update {
    /// How far `latest` is from `current`.
    pub jump: Jump,
    /// Its name.
    pub name: String,
    /// The version that the project has.
    pub current: String,
    /// The newest version that the declared range allows, if that is newer than `current`.
    pub wanted: Option<String>,
    /// The newest version.
    pub latest: String,
}

/// How far an update goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// To [`Update::wanted`], inside the declared range.
    InRange,
    /// To [`Update::latest`], raising the range where that takes it.
    Latest,
}

impl Update {
    /// `None` unless `latest` or `wanted` is newer than `current`.
    pub(crate) fn new(
        name: &str,
        current: &str,
        wanted: Option<&str>,
        latest: &str,
    ) -> Option<Self> {
        let wanted = wanted.filter(|it| Jump::between(current, it).is_some());
        // A registry's `latest` tag may lag behind the range, or behind the project.
        let latest = wanted.filter(|it| Jump::between(latest, it).is_some()).unwrap_or(latest);
        let jump = Jump::between(current, latest).filter(|_| !name.starts_with('-'))?;
        Some(Self {
            jump,
            name: name.to_owned(),
            current: current.to_owned(),
            wanted: wanted.map(str::to_owned),
            latest: latest.to_owned(),
        })
    }

    /// The version that an update of this reach arrives at, if it moves at all.
    pub fn target(&self, reach: Reach) -> Option<&str> {
        match reach {
            Reach::InRange => self.wanted.as_deref(),
            Reach::Latest => Some(&self.latest),
        }
    }

    /// Whether it has gone as far as `reach`, given what is outdated afterwards.
    pub fn has_moved(&self, reach: Reach, afterwards: &[Self]) -> bool {
        let mut same = afterwards.iter().filter(|it| it.name == self.name);
        match reach {
            Reach::InRange => !same.any(|it| it.current == self.current && it.wanted.is_some()),
            Reach::Latest => !same
                .any(|it| it.current == self.current || Some(&it.current) == self.wanted.as_ref()),
        }
    }

    /// Whether the declared range keeps the latest version out.
    pub fn is_held_back(&self) -> bool {
        self.wanted.as_ref() != Some(&self.latest)
    }
}

impl Project {
    /// Asks for a workspace's outdated direct dependencies, the smallest jumps first.
    pub fn outdated<'a>(&'a self, workspace: &'a Workspace) -> Query<'a, Update> {
        let scope = Scope::whole(self, workspace);
        let asked =
            query::require_dependencies(scope).and_then(|()| workspace.ecosystem.outdated(scope));
        asked.unwrap_or_else(Query::from).map(|mut updates| {
            updates.sort();
            updates.dedup();
            updates
        })
    }

    /// The manager's commands that take these updates. One that it has no command for is left out.
    pub fn update_commands(
        &self,
        workspace: &Workspace,
        chosen: &[(&Update, Reach)],
    ) -> Vec<Command> {
        let scope = Scope::whole(self, workspace);
        let mut commands: Vec<(Command, Vec<String>)> = Vec::new();
        for &(update, reach) in chosen {
            let reach = if update.is_held_back() { reach } else { Reach::InRange };
            let Some(version) = update.target(reach) else { continue };
            for Edit { command, args } in
                workspace.ecosystem.update(scope, Move { update, reach, version })
            {
                match commands.iter_mut().find(|(it, _)| *it == command) {
                    Some((_, all)) if all.ends_with(&args) => {}
                    Some((_, all)) => all.extend(args),
                    None => commands.push((command, args)),
                }
            }
        }
        commands.into_iter().map(|(command, args)| command.args(args)).collect()
    }
}

impl Gap {
    pub(crate) fn cannot_list_updates(scope: Scope<'_>) -> Self {
        Self::unsupported(format!(
            "ken cannot ask {} for outdated packages",
            scope.package.manager.name
        ))
    }
}

/// One dependency on its way to `version`.
#[derive(Clone, Copy)]
pub(crate) struct Move<'a> {
    pub update: &'a Update,
    pub reach: Reach,
    pub version: &'a str,
}

/// A manager's command, and the arguments that name one dependency to it. Edits with the same
/// command run as one.
pub(crate) struct Edit {
    pub command: Command,
    pub args: Vec<String>,
}

impl Edit {
    pub(crate) fn new(command: Command, dependency: impl Into<String>) -> Self {
        Self { command, args: vec![dependency.into()] }
    }
}

#[cfg(test)]
mod tests;
