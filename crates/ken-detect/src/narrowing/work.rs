//! What a command does, sorted by the package that it does it in.

use std::collections::HashMap;

use crate::analysis::{self, Behaviour, ToolUse};
use crate::command::Command;
use crate::evidence::Evidence;
use crate::path;
use crate::project::Project;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::{Origin, Task};

/// What a command does, followed through every task that it calls.
pub(super) fn behaviour(project: &Project, command: &Command) -> Behaviour {
    let evidence = Evidence::of(&command.dir, "");
    let task = Task::new(Origin::Convention, "", "", command.clone(), evidence);
    analysis::analyse(project, &task.running(command.line_from(&command.dir), 0))
}

/// The part of a command's work that happens in one package's folder.
#[derive(Default)]
pub(super) struct Share {
    pub tools: Vec<ToolUse>,
    /// How many things run there that ken knows nothing about.
    pub unseen: usize,
}

pub(super) struct Work {
    shares: HashMap<String, Share>,
    /// The tasks that it calls.
    called: analysis::Calls,
}

impl Work {
    pub(super) fn of(project: &Project, command: &Command, role: Option<Role>) -> Self {
        let behaviour = behaviour(project, command);
        let called = behaviour.called();
        let owner = |dir: &str| {
            let mut dirs = path::ancestors(dir);
            let found = dirs.find(|dir| project.workspaces_at(dir).next().is_some());
            found.unwrap_or(path::ROOT).to_owned()
        };
        // Copying and removing files can be the point of a build, but not of a check.
        let counts = |tool: &ToolUse| {
            !role.is_some_and(Role::is_check) || tool.roles().any(|it| it != Role::Install)
        };
        let mut shares: HashMap<String, Share> = HashMap::new();
        for tool in behaviour.tools.into_iter().filter(counts) {
            let dir = if tool.roams { &command.dir } else { &tool.dir };
            shares.entry(owner(dir)).or_default().tools.push(tool);
        }
        for unseen in behaviour.unseen {
            shares.entry(owner(&unseen.dir)).or_default().unseen += 1;
        }
        Self { shares, called }
    }

    pub(super) fn share(&self, dir: &str) -> Option<&Share> {
        self.shares.get(dir)
    }

    pub(super) fn shares(&self) -> impl Iterator<Item = &Share> {
        self.shares.values()
    }

    pub(super) fn calls_task_of(&self, scope: Scope<'_>) -> bool {
        scope.project.tasks_in(scope.dir()).iter().any(|task| self.called.includes(task))
    }
}
