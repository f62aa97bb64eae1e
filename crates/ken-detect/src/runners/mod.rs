//! Task runners that belong to no ecosystem. Their files are read, never run.

mod just;
mod make;
mod mise;
mod scripts;
mod taskfile;

pub(crate) use self::scripts::shell_script;
use crate::analysis::Call;
use crate::files::Files;
use crate::tasks::Task;
use crate::{limits, template};

struct Runner {
    /// The tasks that its files in a folder declare.
    tasks: fn(&Files, &str) -> Vec<Task>,
    /// The programs that run them.
    programs: &'static [&'static str],
    /// Reads the arguments of one of `programs`.
    call: fn(&[String]) -> Option<Call>,
}

/// Rake, where it serves a project in another language. Ruby's folder reads its calls.
const RAKE: Runner = Runner { tasks: crate::ecosystems::rake_tasks, programs: &[], call: |_| None };

static ALL: [Runner; 6] =
    [make::RUNNER, just::RUNNER, taskfile::RUNNER, mise::RUNNER, RAKE, scripts::RUNNER];

pub(crate) fn tasks(files: &Files, dir: &str) -> Vec<Task> {
    ALL.iter().flat_map(|runner| (runner.tasks)(files, dir)).collect()
}

pub(crate) fn call(words: &[String]) -> Option<Call> {
    let runner = ALL.iter().find(|runner| runner.programs.contains(&words[0].as_str()))?;
    (runner.call)(&words[1..])
}

/// The name and the arguments in `name ARGS`.
fn name_and_args(call: &str) -> (&str, &str) {
    call.split_once(' ').unwrap_or((call, ""))
}

/// Replaces each `{{ … }}` with what `value` gives for its content, or else with a shell variable.
fn interpolate<'a>(text: &str, value: impl Fn(&str) -> Option<&'a str>) -> String {
    template::fill(text, ("{{", "}}"), |expression, result| {
        let name = expression.trim().trim_start_matches('.');
        let has_room = result.len() < limits::EXPANSION_BYTES;
        match value(name).filter(|it| has_room && !it.contains("{{")) {
            Some(value) => result.push_str(value),
            None if name.chars().all(|it| it.is_alphanumeric() || it == '_') => {
                result.extend(["${", name, "}"]);
            }
            None => result.push_str("${expression}"),
        }
    })
}

#[cfg(test)]
mod tests;
