//! Mix's aliases, and the lines that call them.

use super::manifest::MixFile;
use crate::analysis::{Call, IfMissing};
use crate::command::Command;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::limits;
use crate::package::Package;
use crate::tasks::{Origin, Task};

const SOURCE: &str = "mix";

pub(super) fn of(files: &Files, package: &Package) -> Vec<Task> {
    let aliases = MixFile::read(files, &package.manifest).list("aliases").unwrap_or_default();
    let named = aliases.keywords.iter().filter(|it| it.key.starts_with(char::is_alphanumeric));
    let tasks = named.take(limits::TASKS + 1).map(|alias| {
        let (name, line) = (alias.key, alias.line);
        let evidence =
            Evidence::at(&package.manifest, line, format!("declares the alias `{name}`"));
        let command = Command::new(&package.dir, [SOURCE, name]);
        let task = Task {
            opaque: alias.has_code,
            takes_arguments: true,
            // A dotted name, such as `assets.build`, is mostly one step of another alias.
            needs_witness: name.contains('.'),
            ..Task::new(Origin::Manifest, SOURCE, name, command, evidence)
        };
        alias.values.iter().fold(task, |task, step| task.running(as_shell(step), line))
    });
    tasks.collect()
}

/// The shell line that does what a step does.
fn as_shell(step: &str) -> String {
    let step = step.replace("#{", "${").replace("\\\"", "\"");
    let Some(line) = step.strip_prefix("cmd ") else { return format!("mix {step}") };
    match line.strip_prefix("--cd ").and_then(|rest| rest.split_once(' ')) {
        Some((dir, line)) => format!("cd {dir} && {line}"),
        None => line.to_owned(),
    }
}

pub(super) fn call(words: &[String]) -> Option<Call> {
    let [program, name, args @ ..] = words else { return None };
    (program == SOURCE).then(|| Call {
        args: args.to_vec(),
        forwards: true,
        if_missing: IfMissing::Tool,
        ..Call::new(SOURCE, vec![name.clone()])
    })
}
