//! Follows a command that runs other tasks.

use super::Follower;
use crate::analysis::behaviour::{Stale, id_of};
use crate::analysis::call::{self, Call, IfMissing, Place};
use crate::analysis::context::Context;
use crate::analysis::tool::Tool;
use crate::evidence::Evidence;
use crate::tasks::Task;

impl Follower<'_> {
    /// Follows the call that `words` make, and those that it implies. False means that the line is
    /// a plain tool after all.
    pub(super) fn line_of_calls(
        &mut self,
        call: &Call,
        words: &[String],
        outer: &Context<'_>,
    ) -> bool {
        let mut context = Context {
            counts: outer.counts && !call.ignores_failure,
            is_strict: false,
            ..outer.clone()
        };
        context.export(&call.variables);
        if !self.call(call, &context) {
            return false;
        }
        if call.only_changed {
            self.found.tools.extend(self.run(&Tool::WHERE_CHANGED, words, &context));
        }
        if !call.variables.is_empty() {
            // They may replace a default that was filled in when the tasks were read.
            self.heed_flags(words, &Context { takes_arguments: false, ..context.clone() });
        }
        for implied in (call.implied)(self.project.files(), &context.dir, call) {
            self.call(&implied, &context);
        }
        true
    }

    fn call(&mut self, call: &Call, outer: &Context<'_>) -> bool {
        let folders = call.folders(self.project, &outer.dir);
        let context =
            Context { takes_arguments: outer.takes_arguments && call.forwards, ..outer.deeper() };
        let mut has_family = false;
        let mut is_found = vec![false; call.names.len()];
        let mut found_any = false;
        for dir in &folders {
            let tasks = self.project.tasks_in(dir);
            let first = tasks.iter().find(|task| task.family == call.family && !task.hidden);
            has_family |= first.is_some();
            let mut called: Vec<&Task> =
                first.filter(|_| call.names.is_empty()).into_iter().collect();
            for (name, is_found) in call.names.iter().zip(&mut is_found) {
                let Some(mut found) = call::find(self.project, tasks, call.family, name) else {
                    self.unseen(&context);
                    return true;
                };
                // An alias that names itself means the tool's own command of that name.
                found.retain(|it| {
                    !matches!(call.if_missing, IfMissing::Tool) || outer.task != Some(id_of(it))
                });
                *is_found |= !found.is_empty();
                called.extend(found);
            }
            for task in called {
                found_any = true;
                let wrong_manager = call.manager.is_some_and(|manager| manager != task.source);
                self.found.calls.push(outer.calling(task, wrong_manager));
                self.task(task, &call.args, &context);
            }
        }
        let missing = call.names.iter().zip(is_found).filter(|(_, is_found)| !is_found);
        let missing: Vec<&String> = missing.map(|(name, _)| name).collect();
        if found_any && missing.is_empty() {
            return true;
        }
        match &call.if_missing {
            IfMissing::Tool => return found_any,
            IfMissing::Skip => {}
            IfMissing::Run(words) => self.program_instead(call, words, &folders, outer),
            // Across members, a task that none of them has is simply not run.
            IfMissing::Fail if matches!(call.place, Place::Members(_)) && has_family => {}
            IfMissing::Fail if has_family && !missing.iter().any(|it| it.contains(['$', '*'])) => {
                let name = missing.first().map_or("", |name| name.as_str());
                let reason = format!("calls `{name}`, which does not exist");
                let evidence = Evidence::at(outer.file, outer.line, reason);
                self.found.stale.get_or_insert(Stale { name: name.to_owned(), evidence });
            }
            IfMissing::Fail | IfMissing::Unseen => {
                self.unseen(&context);
                self.heed_flags(&[&[call.names.join(" ")], &call.args[..]].concat(), &context);
            }
        }
        true
    }

    /// Follows the program that a manager runs where it has no task of the name.
    fn program_instead(
        &mut self,
        call: &Call,
        words: &[String],
        folders: &[String],
        outer: &Context<'_>,
    ) {
        let mut context = outer.deeper();
        match folders {
            [dir] => context.dir = dir.as_str().into(),
            _ => context.roams = true,
        }
        let manager = Tool::with_key(call.manager.unwrap_or(call.family));
        context.wrappers.extend(manager.map(|it| (it, Vec::new())));
        self.command(words.to_vec(), &context);
    }
}
