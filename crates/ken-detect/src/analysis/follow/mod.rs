//! Follows a task through its chain to the tools that it ends in.

mod calls;
mod programs;
mod scripts;

use std::collections::HashSet;

use super::behaviour::{Behaviour, Unseen, id_of};
use super::call;
use super::context::Context;
use super::tool::Tool;
use super::tool_use::{Roles, ToolUse};
use crate::evidence::Evidence;
use crate::limits;
use crate::project::Project;
use crate::tasks::Task;

pub(crate) fn analyse(project: &Project, task: &Task) -> Behaviour {
    let mut follower = Follower::new(project);
    let context = Context { takes_arguments: true, ..Context::at(&task.command.dir, "") };
    follower.task(task, &[], &context);
    follower.found
}

pub(super) struct Follower<'a> {
    project: &'a Project,
    /// The tasks and script files already followed, each with its arguments and variables.
    visited: HashSet<(usize, Vec<String>)>,
    pub found: Behaviour,
}

impl<'a> Follower<'a> {
    pub(super) fn new(project: &'a Project) -> Self {
        Self { project, visited: HashSet::new(), found: Behaviour::default() }
    }

    fn task(&mut self, task: &Task, args: &[String], outer: &Context<'_>) {
        if !self.enters(id_of(task), args, outer) {
            return;
        }
        let context = |takes_arguments| Context {
            file: &task.evidence.file,
            dir: task.workdir.as_ref().unwrap_or(&task.command.dir).as_str().into(),
            takes_arguments,
            task: Some(id_of(task)),
            is_guarded: task.runs_only_if_needed,
            ..outer.deeper()
        };
        self.found.lacks = self.found.lacks.take().or_else(|| task.lacks.clone());
        let siblings = self.project.tasks_in(&task.command.dir);
        for name in &task.needs {
            let Some(needed) = call::find(self.project, siblings, task.family, name) else {
                return self.unseen(outer);
            };
            needed.into_iter().for_each(|it| self.task(it, &[], &context(false)));
        }
        for line in &task.calls {
            self.script(
                line,
                &[],
                &Context { dir: task.command.dir.as_str().into(), ..context(false) },
            );
        }
        if task.watches {
            self.heed_flags(&[task.source.to_owned(), "--watch".to_owned()], &context(false));
        }
        if task.opaque {
            self.unseen(&context(false));
        }
        if !task.takes_arguments && !args.is_empty() {
            let words = [std::slice::from_ref(&task.name), args].concat();
            self.heed_flags(&words, &context(false));
        }
        for (index, script) in task.scripts.iter().enumerate() {
            if !self.project.may_take(outer.cost(&[])) {
                return self.unseen(outer);
            }
            let is_last = task.takes_arguments && index + 1 == task.scripts.len();
            let args = if is_last { args } else { &[] };
            self.script(script, args, &context(is_last && outer.takes_arguments));
        }
    }

    /// Whether a task or a script file is yet to be followed with these arguments. This ends
    /// cycles, and keeps the cost linear.
    fn enters(&mut self, id: usize, args: &[String], context: &Context<'_>) -> bool {
        if context.depth > limits::CHAIN || !self.project.may_follow() {
            self.unseen(context);
            return false;
        }
        self.visited.insert((id, [args, &context.variables].concat()))
    }

    /// A run of `tool`, unless the project's limit of work is reached.
    fn run(&self, tool: &'static Tool, words: &[String], context: &Context<'_>) -> Option<ToolUse> {
        if !self.project.may_take(context.cost(words)) {
            return None;
        }
        let files = self.project.files();
        let run = ToolUse {
            roles: Roles::default(),
            tool,
            words: words.to_vec(),
            args_start: 1,
            program: String::new(),
            wrappers: context.wrappers.clone(),
            variables: context.variables.clone(),
            dir: context.dir.to_string(),
            roams: context.roams,
            takes_arguments: context.takes_arguments,
            counts: context.counts,
            output_is_tested: context.output_is_tested,
            is_guarded: context.is_guarded,
            flags_against_fixing: tool.flags_against_fixing(files, &context.dir),
            configured_to_end: tool.is_configured_to_end(files, &context.dir),
            witness: None,
            evidence: Evidence::at(context.file, context.line, String::new()),
        };
        Some(run.with_roles())
    }

    /// Notes a program whose inside is unknown, if its flags, variables or wrappers say that it
    /// watches or fixes.
    fn heed_flags(&mut self, words: &[String], context: &Context<'_>) {
        let run = self.run(&Tool::UNKNOWN, words, context);
        self.found.tools.extend(run.filter(|it| it.watches() || it.rewrites()));
    }

    fn unseen(&mut self, context: &Context<'_>) {
        let dir = context.dir.to_string();
        let (takes_arguments, after) = (context.takes_arguments, self.found.tools.len());
        self.found.unseen.push(Unseen { dir, takes_arguments, counts: context.counts, after });
    }
}
