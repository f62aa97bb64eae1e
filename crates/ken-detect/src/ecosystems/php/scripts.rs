//! Composer's scripts, the lines that call them, and a framework's console.

use std::collections::HashMap;

use crate::analysis::{Call, IfMissing, flag_values, positionals};
use crate::command::{Command, Separator};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::limits;
use crate::package::Package;
use crate::tasks::{Origin, Task};
use crate::tree::Node;

const SOURCE: &str = "composer";
const VALUED: &[&str] = &["-d", "--working-dir", "--timeout"];

/// Composer's own commands, which win over a script of the same name.
#[rustfmt::skip]
const BUILT_IN: &[&str] = &[
    "archive", "audit", "bump", "config", "dump-autoload", "exec", "global", "i", "init", "install",
    "outdated", "remove", "require", "show", "status", "u", "update", "upgrade", "validate",
];

/// What follows `pre-` or `post-` in the name of an event, on which Composer runs a script itself.
#[rustfmt::skip]
const EVENTS: &[&str] = &[
    "install-cmd", "update-cmd", "status-cmd", "archive-cmd", "autoload-dump", "create-project-cmd",
    "root-package-install", "operations-exec", "package-install", "package-update",
    "package-uninstall", "file-download", "command-run", "pool-create",
];

pub(super) fn of(files: &Files, package: &Package) -> Vec<Task> {
    let manifest = files.json(&package.manifest);
    let descriptions: HashMap<_, _> = manifest["scripts-descriptions"].entries().collect();
    let scripts = manifest["scripts"]
        .entries()
        .take(limits::TASKS + 1)
        .filter(|(name, _)| !name.starts_with('-'));
    let scripts = scripts.map(|(name, node)| {
        script(package, name, node).described(descriptions.get(name).and_then(|it| it.text()))
    });
    scripts.chain(console(files, package)).collect()
}

fn script(package: &Package, name: &str, node: &Node) -> Task {
    let command =
        Command::new(&package.dir, [SOURCE, "run-script", name]).separated(Separator::Always);
    let evidence =
        Evidence::at(&package.manifest, node.line, format!("declares the script `{name}`"));
    let event = name.strip_prefix("pre-").or_else(|| name.strip_prefix("post-"));
    let mut task = Task {
        // Symfony Flex keeps its own steps in a map.
        hidden: event.is_some_and(|it| EVENTS.contains(&it)) || node.is_map(),
        takes_arguments: true,
        ..Task::new(Origin::Manifest, SOURCE, name, command, evidence)
    };
    for step in node.items() {
        match step.text().map(str::trim) {
            None | Some("Composer\\Config::disableProcessTimeout") => {}
            Some(text) if is_php_code(text) => task.opaque = true,
            Some(text) => task = task.running(as_shell(text), step.line),
        }
    }
    task
}

/// Whether a step names a static method or a command's class.
fn is_php_code(step: &str) -> bool {
    !step.contains(' ') && (step.contains("::") || step.contains('\\') && step.ends_with("Command"))
}

/// The shell line that does what a step does.
fn as_shell(step: &str) -> String {
    let step = step.replace(" @no_additional_args", "").replace(" @additional_args", "");
    let Some(reference) = step.strip_prefix('@') else { return step };
    match reference.split_once(' ').unwrap_or((reference, "")) {
        ("php" | SOURCE, _) => reference.to_owned(),
        ("putenv", setting) => format!("export {setting}"),
        (name, "") => format!("composer run-script {name}"),
        (name, args) => format!("composer run-script {name} -- {args}"),
    }
}

fn console(files: &Files, package: &Package) -> Option<Task> {
    let (name, program) = [("artisan", "artisan"), ("console", "bin/console")]
        .into_iter()
        .find(|(_, program)| files.is_file(&package.file(program)))?;
    let command = Command::new(&package.dir, ["php", program]);
    let about = "Run a command of the application's console";
    Some(Task::conventional("php", name, command, about, &package.file(program)))
}

pub(super) fn call(words: &[String]) -> Option<Call> {
    let args = words.split_first().filter(|(program, _)| *program == SOURCE)?.1;
    let mut found = positionals(args, VALUED);
    let ((index, name), if_missing) = match found.next()? {
        (_, "run" | "run-script") => (found.next()?, IfMissing::Fail),
        (_, name) if BUILT_IN.contains(&name) => return None,
        // Plugins add commands too.
        named => (named, IfMissing::Tool),
    };
    let call = Call {
        args: args[index + 1..].iter().filter(|arg| *arg != "--").cloned().collect(),
        forwards: true,
        if_missing,
        ..Call::new(SOURCE, vec![name.to_owned()])
    };
    Some(call.in_dir(flag_values(args, &["-d", "--working-dir"]).first().copied()))
}
