//! Follows shell text, and the script files that it runs.

use super::Follower;
use crate::analysis::context::Context;
use crate::analysis::shell::Simple;
use crate::analysis::status::Status;
use crate::analysis::tool::Tool;
use crate::analysis::tool_use::is_own_settings;
use crate::analysis::variables::Variables;
use crate::analysis::words::{is_builtin, program_name};
use crate::path;
use crate::tasks::Script;

impl<'a> Follower<'a> {
    /// `args` are appended to the script's last command.
    pub(in crate::analysis) fn script(
        &mut self,
        script: &Script,
        args: &[String],
        outer: &Context<'_>,
    ) {
        self.commands(script, args, Variables::inheriting(&outer.variables), outer);
        if script.has_dormant_commands() {
            self.unseen(outer);
        }
    }

    fn commands<'s>(
        &mut self,
        script: &'s Script,
        appended: &[String],
        mut variables: Variables<'s>,
        outer: &Context<'_>,
    ) where
        'a: 's,
    {
        if !self.project.may_take(script.text.len()) {
            return self.unseen(outer);
        }
        let commands = script.commands();
        let status = Status::of(script, outer.is_strict);
        let mut is_guarded = outer.is_guarded;
        let asks_about_ci = ["$CI", "${CI"].iter().any(|it| script.text.contains(it));
        // One context for each open subshell.
        let mut shells = vec![outer.clone()];
        for (index, command) in commands.iter().enumerate().filter(|(_, it)| !it.dormant) {
            if !self.project.may_take(outer.cost(&[])) {
                return self.unseen(outer);
            }
            let written = words_to_run(command);
            variables.assign(written, asks_about_ci);
            is_guarded |= tests_for_settings(written);
            if let Some(file) = command.replaces.as_ref().filter(|it| is_own_settings(it)) {
                let context =
                    Context { line: script.line + command.line, is_guarded, ..outer.clone() };
                let words = [">".to_owned(), file.clone()];
                self.found.tools.extend(self.run(&Tool::REDIRECTION, &words, &context));
            }
            if shells.len() != command.depth + 1 {
                shells.resize(command.depth + 1, shells[shells.len() - 1].clone());
            }
            let shell = &mut shells[command.depth];
            if written.first().is_none_or(|program| is_builtin(program) && program != "export") {
                continue;
            }
            let mut words = variables.fill(written);
            match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                ["cd", "-"] | ["popd", ..] => shell.dir.clone_from(&outer.dir),
                ["cd" | "pushd", .., dir] => shell.change_dir(dir),
                ["export", ..] => shell.export(&words[1..]),
                _ => {}
            }
            let is_last = index + 1 == commands.len();
            let is_sourced = matches!(words.first().map(String::as_str), Some("source" | "."));
            let context = Context {
                line: script.line + command.line,
                takes_arguments: is_last && outer.takes_arguments,
                counts: outer.counts && status.counts(index),
                output_is_tested: status.deliberate,
                is_strict: is_sourced && status.is_strict(index),
                is_guarded,
                ..shell.clone()
            };
            words.extend_from_slice(if is_last { appended } else { &[] });
            match words.as_slice() {
                [_, file, args @ ..] if is_sourced => {
                    let commands = self.source(file, args, &context).iter();
                    commands
                        .filter(|it| !it.dormant)
                        .for_each(|it| variables.assign(&it.words, false));
                }
                _ => self.command(words, &context),
            }
        }
    }

    /// Follows a file that runs in the same shell, and returns its commands. It is no loss if that
    /// cannot be read, since most such files only set variables.
    fn source(&mut self, file: &str, args: &[String], context: &Context<'_>) -> &'a [Simple] {
        if let Some(script) = self.file(file, args, context) {
            let is_affordable = self.project.may_take(script.text.len());
            return if is_affordable { script.commands() } else { &[] };
        }
        if Tool::with_key(&program_name(file)).is_some() {
            self.command(vec![file.to_owned()], context);
        }
        &[]
    }

    /// Follows `program`, if it is a committed shell script.
    pub(super) fn script_file(
        &mut self,
        program: &str,
        args: &[String],
        outer: &Context<'_>,
    ) -> bool {
        let may_be_file = program.contains('/') || program.ends_with(".sh");
        // A committed wrapper such as `./gradlew` is the tool that it wraps.
        if !may_be_file || Tool::with_key(&program_name(program)).is_some_and(|tool| tool.goals) {
            return false;
        }
        let script = self.file(program, args, outer);
        if script.is_some_and(Script::has_dormant_commands) {
            self.unseen(outer);
        }
        script.is_some()
    }

    /// Follows the shell script at a path, if there is one.
    fn file(&mut self, written: &str, args: &[String], outer: &Context<'_>) -> Option<&'a Script> {
        let project = self.project;
        let (file, script) = places(written, outer)
            .find_map(|file| project.shell_script(&file).map(|script| (file, script)))?;
        if outer.task.is_none() && args.is_empty() {
            // An entry script is a task of the folder above its own, or else of its own.
            let homes = [path::parent(path::parent(&file)), path::parent(&file)];
            let mut tasks = homes.into_iter().flat_map(|dir| project.tasks_in(dir));
            let entry = tasks.find(|task| task.evidence.file == file);
            self.found.calls.extend(entry.map(|task| outer.calling(task, false)));
        }
        if self.enters(std::ptr::from_ref(script).addr(), args, outer) {
            let context = Context { file: &file, takes_arguments: false, ..outer.deeper() };
            let variables = Variables::inheriting(&outer.variables).with_arguments(args);
            self.commands(script, &[], variables, &context);
        }
        Some(script)
    }
}

/// The files that a path may mean. A variable at its start holds the script's own folder, or the root.
fn places(written: &str, context: &Context<'_>) -> impl Iterator<Item = String> {
    let places = match written.split_once('/').filter(|(start, _)| start.starts_with('$')) {
        Some((_, rest)) => {
            [path::resolve(path::parent(context.file), rest), path::resolve(path::ROOT, rest)]
        }
        None => [path::resolve(&context.dir, written), None],
    };
    places.into_iter().flatten()
}

/// A command's words without the keywords that may stand before its program.
fn words_to_run(command: &Simple) -> &[String] {
    let is_keyword =
        |word: &&String| matches!(word.as_str(), "if" | "elif" | "while" | "until" | "!");
    match &command.words[command.words.iter().take_while(is_keyword).count()..] {
        // With a flag, `command` only looks the program up.
        words @ [first, second, ..] if first == "command" && !second.starts_with('-') => {
            &words[1..]
        }
        words => words,
    }
}

fn tests_for_settings(words: &[String]) -> bool {
    matches!(words, [test, options @ ..] if matches!(test.as_str(), "test" | "[" | "[[")
        && options.iter().any(|it| is_own_settings(it)))
}
