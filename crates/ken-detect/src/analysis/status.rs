//! Whether a command's failure becomes its script's.

use super::shell::{Operator, Simple};
use crate::tasks::Script;

/// How a script treats the status of its commands.
pub(super) struct Status<'a> {
    commands: &'a [Simple],
    ignored: bool,
    /// For each command, whether the shell stops if it fails.
    strict: Vec<bool>,
    pipefail: bool,
    /// Whether the script decides its own status, in ways that are taken on trust.
    pub deliberate: bool,
}

impl<'a> Status<'a> {
    /// `is_strict` says whether the script starts in a shell that already stops at a failure.
    pub(super) fn of(script: &'a Script, is_strict: bool) -> Self {
        let commands = script.commands();
        let strict = commands.iter().scan(script.strict || is_strict, |strict, command| {
            *strict = options(command).filter_map(errexit).last().unwrap_or(*strict);
            Some(*strict)
        });
        Self {
            commands,
            ignored: script.ignores_failure,
            strict: strict.collect(),
            pipefail: commands.iter().flat_map(options).any(|word| word == "pipefail"),
            deliberate: commands.iter().any(|it| it.function.is_some() || decides(it)),
        }
    }

    /// Whether the shell stops if the command at `index` fails.
    pub(super) fn is_strict(&self, index: usize) -> bool {
        self.strict[index]
    }

    /// Whether the script fails when the command at `index` does.
    pub(super) fn counts(&self, index: usize) -> bool {
        if self.ignored {
            return false;
        }
        if self.deliberate {
            let (command, next) = (&self.commands[index], self.commands.get(index + 1));
            let is_waved_on = next.is_some_and(|it| matches!(it.words[0].as_str(), "true" | ":"));
            return command.substituted || command.then != Operator::Or || !is_waved_on;
        }
        let is_condition = matches!(&*self.commands[index].words[0], "if" | "elif" | "while");
        if is_condition || self.commands[index].substituted {
            return false;
        }
        let last = self.commands.len() - 1;
        // A longer chain than this is no task's, and following it would cost its square.
        for (index, command) in self.commands.iter().enumerate().skip(index).take(64) {
            match command.then {
                Operator::And => {}
                Operator::Pipe
                    if self.pipefail || self.commands.get(index + 1).is_some_and(may_judge) => {}
                Operator::Otherwise | Operator::Again if self.strict[index] => return true,
                // `a || b` fails if `b` can, as when it tries another way.
                Operator::Or | Operator::Otherwise => {
                    return self.commands.get(index + 1).is_some_and(can_fail);
                }
                Operator::Pipe | Operator::Background | Operator::Again => return false,
                Operator::Next => return self.strict[index] || index == last,
            }
        }
        true
    }
}

/// The words of a `set` command.
fn options(command: &Simple) -> impl Iterator<Item = &str> {
    let words = if command.words[0] == "set" { &command.words[1..] } else { &[] };
    words.iter().map(String::as_str)
}

/// Whether an option turns stopping at a failure on or off, if it does either.
fn errexit(option: &str) -> Option<bool> {
    let is_about_it = option == "errexit" || option.starts_with(['-', '+']) && option.contains('e');
    is_about_it.then(|| !option.starts_with('+'))
}

/// Whether a program that output is piped into may be a reporter, which fails on what it reads.
fn may_judge(command: &Simple) -> bool {
    #[rustfmt::skip]
    let filters = [
        "tee", "cat", "grep", "sed", "awk", "head", "tail", "sort", "less", "wc", "true", "column",
        "cut", "tr", "uniq", "go-junit-report",
    ];
    !filters.contains(&command.words[0].as_str())
        || command.words.iter().any(|word| word.ends_with("-exit-code"))
}

fn can_fail(command: &Simple) -> bool {
    match command.words[0].as_str() {
        // Without a number it passes the last status on.
        "exit" => command.words.len() == 1,
        "true" | ":" | "echo" | "printf" | "rm" | "cat" | "touch" | "kill" | "continue" => false,
        _ => true,
    }
}

/// Whether a command sets the status by itself: an `exit` that may fail, or a test of output.
fn decides(command: &Simple) -> bool {
    let mut words = command.words.iter().map(String::as_str);
    match words.next() {
        Some("exit") => words.next().is_some_and(|status| status != "0"),
        Some("test" | "[" | "[[") => words.any(|word| word.contains("${_}")),
        // Without a job to wait for, it succeeds whatever became of them.
        Some("wait") => words.next().is_some(),
        Some("!" | "false") => true,
        _ => false,
    }
}
