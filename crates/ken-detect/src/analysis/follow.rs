//! Follows a task through its chain to the tools that it ends in.

use std::collections::HashSet;

use super::behaviour::{Behaviour, Called, Unseen, id_of};
use super::call::{self, Call, IfMissing, Place};
use super::context::Context;
use super::shell::Simple;
use super::status::Status;
use super::tool::Tool;
use super::tool_use::{Roles, ToolUse};
use super::variables::{Variables, assignment};
use super::words::{flag_values, is_builtin, positionals, program_name};
use crate::evidence::Evidence;
use crate::project::Project;
use crate::tasks::{Script, Task};
use crate::{limits, path};

pub(crate) fn analyse(project: &Project, task: &Task) -> Behaviour {
    let mut follower = Follower::new(project);
    let context = Context { takes_arguments: true, ..Context::at(&task.command.dir, "") };
    follower.task(task, &[], &context);
    follower.found
}

pub(super) struct Follower<'a> {
    project: &'a Project,
    /// Tasks and script files already followed. This ends cycles, and keeps the cost linear.
    visited: HashSet<(usize, Vec<String>)>,
    pub found: Behaviour,
}

impl<'a> Follower<'a> {
    pub(super) fn new(project: &'a Project) -> Self {
        Self { project, visited: HashSet::new(), found: Behaviour::default() }
    }

    fn task(&mut self, task: &Task, args: &[String], outer: &Context<'_>) {
        if outer.depth > limits::CHAIN || !self.project.may_follow() {
            return self.unseen(outer);
        }
        if !self.visited.insert((id_of(task), args.to_vec())) {
            return;
        }
        let context = |takes_arguments| Context {
            file: &task.evidence.file,
            dir: task.workdir.as_ref().unwrap_or(&task.command.dir).as_str().into(),
            takes_arguments,
            task: Some(id_of(task)),
            ..outer.deeper()
        };
        let siblings = self.project.tasks_in(&task.command.dir);
        for name in &task.needs {
            let Some(needed) = call::find(self.project, siblings, task.family, name) else {
                return self.unseen(outer);
            };
            needed.into_iter().for_each(|it| self.task(it, &[], &context(false)));
        }
        if task.watches {
            self.heed_flags(&[task.source.to_owned(), "--watch".to_owned()], &context(false));
        }
        if task.opaque {
            self.unseen(&context(false));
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

    /// `args` are appended to the script's last command.
    pub(super) fn script(&mut self, script: &Script, args: &[String], outer: &Context<'_>) {
        if !self.project.may_take(script.text.len()) {
            return self.unseen(outer);
        }
        let commands = script.commands();
        let status = Status::of(script);
        let mut variables = Variables::default();
        // One context for each open subshell.
        let mut shells = vec![outer.clone()];
        for (index, command) in commands.iter().enumerate() {
            if command.dormant {
                continue;
            }
            if !self.project.may_take(outer.cost(&[])) {
                return self.unseen(outer);
            }
            let written = words_to_run(command);
            variables.assign(written);
            if shells.len() != command.depth + 1 {
                shells.resize(command.depth + 1, shells[shells.len() - 1].clone());
            }
            let shell = &mut shells[command.depth];
            if written.first().is_none_or(|program| is_builtin(program)) {
                continue;
            }
            let mut words = variables.fill(written);
            match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                ["cd", "-"] | ["popd", ..] => shell.dir.clone_from(&outer.dir),
                ["cd" | "pushd", .., dir] => shell.change_dir(dir),
                _ => {}
            }
            let is_last = index + 1 == commands.len();
            let context = Context {
                line: script.line + command.line,
                takes_arguments: is_last && outer.takes_arguments,
                counts: outer.counts && status.counts(index),
                output_is_tested: status.deliberate,
                ..shell.clone()
            };
            words.extend_from_slice(if is_last { args } else { &[] });
            self.command(words, &context);
        }
        if commands.iter().any(|command| command.dormant) {
            self.unseen(outer);
        }
    }

    fn command(&mut self, mut words: Vec<String>, context: &Context<'_>) {
        let assignments = words.iter().take_while(|word| assignment(word).is_some()).count();
        if assignments > 0 {
            let mut context = context.clone();
            context.variables.extend(words.drain(..assignments));
            return self.command(words, &context);
        }
        if context.depth > limits::CHAIN || !self.project.may_take(context.cost(&words)) {
            return self.unseen(context);
        }
        let Some(first) = words.first_mut() else { return };
        let program = std::mem::take(first);
        words[0] = program_name(&program).into_owned();
        let moves = matches!(program.as_str(), "cd" | "pushd" | "popd");
        if moves || is_builtin(&program) {
            return;
        }
        if self.script_file(&program, context) {
            return self.heed_flags(&words, context);
        }
        if let Some(call) = Call::read(&words)
            && self.call(&call, context)
        {
            if call.only_changed {
                self.found.tools.extend(self.run(&Tool::WHERE_CHANGED, &words, context));
            }
            for implied in (call.implied)(self.project.files(), &context.dir, &call) {
                self.call(&implied, context);
            }
            return;
        }
        let rows = Tool::matching(&words[0], &words[1..]);
        if rows.is_empty() && program.starts_with('$') && words.len() > 1 {
            // A variable in front is most often a wrapper: `$(RUN) pytest`.
            return self.command(words.split_off(1), &context.deeper());
        }
        if rows.is_empty() {
            self.unseen(context);
            self.heed_flags(&words, context);
        }
        for (tool, args_start) in rows {
            let args = &words[args_start..];
            if (tool.wraps || tool.shells) && self.look_inside(tool, args, context) {
                continue;
            }
            if tool.opaque || tool.roles.is_empty() && (tool.wraps || tool.shells || tool.goals) {
                self.unseen(context);
                if tool.roles.is_empty() {
                    self.heed_flags(&words, context);
                }
            }
            let Some(run) = self.run(tool, &words, context) else { return self.unseen(context) };
            self.found.tools.push(ToolUse { args_start, program: program.clone(), ..run });
            self.command_after_flag(tool, args, context);
        }
    }

    /// A run of `tool`, unless the project's limit of work is reached.
    fn run(&self, tool: &'static Tool, words: &[String], context: &Context<'_>) -> Option<ToolUse> {
        if !self.project.may_take(context.cost(words)) {
            return None;
        }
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
            configured_to_fix: tool.is_configured_to_fix(self.project.files(), &context.dir),
            configured_to_end: tool.is_configured_to_end(self.project.files(), &context.dir),
            witness: None,
            evidence: Evidence::at(context.file, context.line, String::new()),
        };
        Some(run.with_roles())
    }

    /// Notes a program whose inside is unknown, if its flags or wrappers say that it watches or fixes.
    fn heed_flags(&mut self, words: &[String], context: &Context<'_>) {
        let run = self.run(&Tool::UNKNOWN, words, context);
        self.found.tools.extend(run.filter(|it| it.watches() || it.rewrites()));
    }

    /// Follows the command in `find -exec COMMAND {} +`.
    fn command_after_flag(&mut self, tool: &'static Tool, args: &[String], outer: &Context<'_>) {
        let Some(flag) = args.iter().position(|it| tool.command_flags.contains(&it.as_str()))
        else {
            return;
        };
        let words = &args[flag + 1..];
        let end = words.iter().position(|it| it == ";" || it == "+").unwrap_or(words.len());
        // Run once for each file, its status only filters the files.
        let counts = outer.counts && words.get(end).is_some_and(|it| it == "+");
        let mut context = Context { counts, takes_arguments: false, ..outer.deeper() };
        context.wrappers.push((tool, Vec::new()));
        self.command(words[..end].to_vec(), &context);
    }

    /// Follows what a wrapper or a shell is given to run, if it is given anything.
    fn look_inside(&mut self, tool: &'static Tool, args: &[String], outer: &Context<'_>) -> bool {
        let mut context = outer.deeper();
        // A number is the wrapper's own, as in `timeout 60`.
        let is_program = |(_, word): &(usize, &str)| {
            word.trim_end_matches(['s', 'm', 'h']).parse::<f32>().is_err()
        };
        let first = positionals(args, tool.valued).find(is_program).map(|(index, _)| index);
        let separator = args.iter().position(|arg| arg == "--").map(|index| index + 1);
        let start = first.or(separator).unwrap_or(args.len());
        context.wrappers.push((tool, args[..start].to_vec()));

        let texts = match tool.shell_flags {
            [] if tool.shells => positionals(args, tool.valued).map(|(_, text)| text).collect(),
            flags => flag_values(&args[..start], flags),
        };
        if texts.is_empty() {
            let wraps = tool.wraps && start < args.len();
            if wraps {
                self.command(args[start..].to_vec(), &context);
            }
            return wraps;
        }
        context.takes_arguments = false;
        for text in texts {
            self.script(&Script::new(text, context.line), &[], &context);
        }
        true
    }

    /// Follows a committed shell script.
    fn script_file(&mut self, program: &str, outer: &Context<'_>) -> bool {
        let may_be_file = program.contains('/') || program.ends_with(".sh");
        let Some(file) = path::resolve(&outer.dir, program).filter(|_| may_be_file) else {
            return false;
        };
        // A committed wrapper such as `./gradlew` is the tool that it wraps.
        if Tool::with_key(&program_name(&file)).is_some_and(|tool| tool.goals) {
            return false;
        }
        let Some(script) = self.project.shell_script(&file) else { return false };
        if !self.project.may_follow() {
            self.unseen(outer);
        } else if self.visited.insert((std::ptr::from_ref(script).addr(), Vec::new())) {
            let context = Context { file: &file, takes_arguments: false, ..outer.deeper() };
            self.script(script, &[], &context);
        }
        true
    }

    /// Follows a call of other tasks. False means that the line is a plain tool after all.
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
                self.found.calls.push(Called {
                    id: id_of(task),
                    directly: outer.task.is_none(),
                    wrong_manager: call.manager.is_some_and(|manager| manager != task.source),
                    file: outer.file.to_owned(),
                    line: outer.line,
                });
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
            IfMissing::Run(words) => {
                let mut context = outer.deeper();
                match folders.as_slice() {
                    [dir] => context.dir = dir.as_str().into(),
                    _ => context.roams = true,
                }
                context.wrappers.extend(
                    Tool::with_key(call.manager.unwrap_or(call.family)).map(|it| (it, Vec::new())),
                );
                self.command(words.clone(), &context);
            }
            // Across members, a task that none of them has is simply not run.
            IfMissing::Fail if matches!(call.place, Place::Members(_)) && has_family => {}
            IfMissing::Fail if has_family && !missing.iter().any(|it| it.contains(['$', '*'])) => {
                let name = missing.first().map_or("", |name| name.as_str());
                let reason = format!("calls `{name}`, which does not exist");
                self.found.stale.get_or_insert(Evidence::at(outer.file, outer.line, reason));
            }
            IfMissing::Fail | IfMissing::Unseen => {
                self.unseen(&context);
                self.heed_flags(&[&[call.names.join(" ")], &call.args[..]].concat(), &context);
            }
        }
        true
    }

    fn unseen(&mut self, context: &Context<'_>) {
        let dir = context.dir.to_string();
        let (takes_arguments, after) = (context.takes_arguments, self.found.tools.len());
        self.found.unseen.push(Unseen { dir, takes_arguments, counts: context.counts, after });
    }
}

/// A command's words without the keywords that may stand before its program.
fn words_to_run(command: &Simple) -> &[String] {
    let is_keyword =
        |word: &&String| matches!(word.as_str(), "if" | "elif" | "while" | "until" | "!");
    &command.words[command.words.iter().take_while(is_keyword).count()..]
}
