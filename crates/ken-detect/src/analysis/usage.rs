//! What CI and the contributor docs run. It is evidence only: ken never runs a step of theirs.

use std::collections::HashMap;

use super::behaviour::{Stale, TaskId, id_of};
use super::context::Context;
use super::follow::Follower;
use super::tool_use::ToolUse;
use crate::ci::Witness;
use crate::command::Command;
use crate::evidence::Evidence;
use crate::project::Project;
use crate::tasks::Task;
use crate::{ci, limits, path};

pub(crate) struct Usage {
    /// The tools that they end in, CI's first.
    tools: Vec<ToolUse>,
    /// The places in `tools` by folder. Those that roam are under the root.
    by_dir: HashMap<String, Vec<usize>>,
    calls: HashMap<TaskId, (Witness, Evidence)>,
    /// The steps that name a missing task or the wrong manager, each as the line that it has.
    pub stale: Vec<(Command, Stale)>,
}

impl Usage {
    pub(crate) fn of(project: &Project) -> Self {
        let mut follower = Follower::new(project);
        let mut calls = HashMap::new();
        let mut stale = Vec::new();
        for step in ci::steps(project.files()) {
            let tools_before = follower.found.tools.len();
            follower.script(&step.script, &[], &Context::at(&step.dir, &step.file));
            let called = std::mem::take(&mut follower.found.calls);
            // A step that names a missing task is out of date, and so is all that it says.
            if let Some(missing) = follower.found.stale.take().filter(|_| called.is_empty()) {
                follower.found.tools.truncate(tools_before);
                stale.extend(line_of(step, missing));
            }
            for tool in &mut follower.found.tools[tools_before..] {
                tool.witness = Some(step.witness);
            }
            for call in called.into_iter().filter(|call| call.directly) {
                let evidence =
                    Evidence::at(call.file, call.line, format!("{} it", step.witness.verb()));
                if let Some(name) = call.wrong_manager {
                    let evidence = evidence.because("names another manager than the project's");
                    stale.extend(line_of(step, Stale { name, evidence }));
                } else {
                    calls.entry(call.id).or_insert((step.witness, evidence));
                }
            }
        }
        let tools = follower.found.tools;
        let mut by_dir: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, tool) in tools.iter().enumerate() {
            by_dir
                .entry(if tool.roams { path::ROOT } else { &tool.dir }.to_owned())
                .or_default()
                .push(index);
        }
        Self { tools, by_dir, calls, stale }
    }

    /// The tools that they run in one folder.
    pub(crate) fn tools_in(&self, dir: &str) -> impl Iterator<Item = &ToolUse> + use<'_> {
        self.by_dir.get(dir).into_iter().flatten().map(|&index| &self.tools[index])
    }

    /// Where CI or the docs call `task` by name.
    pub(crate) fn call_of(&self, task: &Task) -> Option<&Evidence> {
        self.calls.get(&id_of(task)).map(|(_, evidence)| evidence)
    }

    pub(crate) fn is_run_by_ci(&self, task: &Task) -> bool {
        matches!(self.calls.get(&id_of(task)), Some((Witness::Ci, _)))
    }
}

fn line_of(step: &ci::Step, stale: Stale) -> Option<(Command, Stale)> {
    let mut commands = step.script.commands().iter().take(limits::CHAIN);
    let command = commands.find(|it| it.words.contains(&stale.name))?;
    Some((Command::new(&step.dir, command.words.clone()), stale))
}
