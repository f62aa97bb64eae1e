//! What following a task finds.

use std::collections::HashSet;

use super::tool_use::ToolUse;
use crate::evidence::Evidence;
use crate::tasks::{Lack, Task};

/// What a task does.
#[derive(Debug, Default)]
pub(crate) struct Behaviour {
    pub tools: Vec<ToolUse>,
    /// What it runs that ken knows nothing about.
    pub unseen: Vec<Unseen>,
    /// The first call of a task that does not exist.
    pub stale: Option<Stale>,
    /// The first file that a task of its chain cannot start without, and that a fresh clone lacks.
    pub lacks: Option<Lack>,
    /// The tasks that it runs.
    pub calls: Vec<Called>,
}

/// A call that is out of date.
#[derive(Debug)]
pub(crate) struct Stale {
    /// The task that it names.
    pub name: String,
    pub evidence: Evidence,
}

#[derive(Debug)]
pub(crate) struct Unseen {
    pub dir: String,
    pub takes_arguments: bool,
    /// Whether its failure fails the task.
    pub counts: bool,
    /// How many of the known tools run before it.
    pub after: usize,
}

#[derive(Debug)]
pub(crate) struct Called {
    pub id: TaskId,
    /// Whether the text that was analysed names it itself.
    pub directly: bool,
    /// The task's name, if the line names another manager than the project's.
    pub wrong_manager: Option<String>,
    pub file: String,
    pub line: u32,
}

/// A task's address in memory, which is stable because a project keeps its tasks.
pub(crate) type TaskId = usize;

pub(super) fn id_of(task: &Task) -> TaskId {
    std::ptr::from_ref(task).addr()
}

/// The tasks that a [`Behaviour`] runs, for looking up.
pub(crate) struct Calls(HashSet<TaskId>);

impl Behaviour {
    pub(crate) fn called(&self) -> Calls {
        Calls(self.calls.iter().map(|it| it.id).collect())
    }
}

impl Calls {
    pub(crate) fn includes(&self, task: &Task) -> bool {
        self.0.contains(&id_of(task))
    }
}
