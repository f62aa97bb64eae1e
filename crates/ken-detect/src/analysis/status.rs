//! Whether a command's failure becomes its script's.

use super::shell::{Operator, Simple};
use crate::tasks::Script;

/// How a script treats the status of its commands.
pub(super) struct Status<'a> {
    commands: &'a [Simple],
    ignored: bool,
    strict: bool,
    pipefail: bool,
    /// Whether the script decides its own status, in ways that are taken on trust.
    pub deliberate: bool,
}

impl<'a> Status<'a> {
    pub(super) fn of(script: &'a Script) -> Self {
        let commands = script.commands();
        let sets = |wanted: fn(&str) -> bool| {
            let sets = commands.iter().filter(|command| command.words[0] == "set");
            sets.flat_map(|command| &command.words).any(|word| wanted(word))
        };
        let stops = |word: &str| word == "errexit" || word.starts_with('-') && word.contains('e');
        Self {
            commands,
            ignored: script.ignores_failure,
            strict: script.strict || sets(stops),
            pipefail: sets(|word| word == "pipefail"),
            deliberate: commands.iter().any(|it| it.function.is_some() || decides(it)),
        }
    }

    /// Whether the script fails when the command at `index` does.
    pub(super) fn counts(&self, index: usize) -> bool {
        if self.ignored {
            return false;
        }
        if self.deliberate {
            return true;
        }
        if self.commands[index].substituted {
            return false;
        }
        let last = self.commands.len() - 1;
        // A longer chain than this is no task's, and following it would cost its square.
        for (index, command) in self.commands.iter().enumerate().skip(index).take(64) {
            match command.then {
                Operator::And => {}
                Operator::Pipe
                    if self.pipefail || self.commands.get(index + 1).is_some_and(may_judge) => {}
                // `a || b` fails if `b` can, as when it tries another way.
                Operator::Or => return self.commands.get(index + 1).is_some_and(can_fail),
                Operator::Pipe | Operator::Background => return false,
                Operator::Next => return self.strict || index == last,
            }
        }
        true
    }
}

/// Whether a program that output is piped into may be a reporter, which fails on what it reads.
fn may_judge(command: &Simple) -> bool {
    let filters =
        ["tee", "cat", "grep", "sed", "awk", "head", "tail", "sort", "less", "wc", "true"];
    !filters.contains(&command.words[0].as_str())
}

fn can_fail(command: &Simple) -> bool {
    !matches!(command.words[0].as_str(), "true" | ":" | "echo" | "printf" | "exit")
}

/// Whether a command sets the status by itself: an `exit` that may fail, or a test of output.
fn decides(command: &Simple) -> bool {
    let mut words = command.words.iter().map(String::as_str);
    match words.next() {
        Some("exit") => words.next().is_some_and(|status| status != "0"),
        Some("test" | "[" | "[[") => words.any(|word| word.contains("${_}")),
        Some("!" | "false" | "wait") => true,
        _ => false,
    }
}
