//! What `deno task` runs, and the lines that call it.

use std::collections::HashSet;

use super::manifest;
use crate::analysis::{Call, IfMissing, Place, flag_values, has_flag, positionals};
use crate::command::Command;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::limits;
use crate::package::Package;
use crate::scope::Scope;
use crate::tasks::{Origin, Task};
use crate::tree::Node;

const SOURCE: &str = "deno";
const VALUED: &[&str] = &["--cwd", "--config", "-c", "--filter", "-f", "--jobs", "-j"];

/// The configuration's tasks, then those scripts of `package.json` that none of them hides.
pub(super) fn of(files: &Files, package: &Package) -> Vec<Task> {
    let own =
        files.find(&package.dir, manifest::CONFIGS).map(|it| (&files.jsonc(&it)["tasks"], it));
    let scripts =
        manifest::package_json(files, &package.dir).map(|it| (&files.json(&it)["scripts"], it));
    let mut names = HashSet::new();
    let mut tasks = Vec::new();
    for (table, file) in own.into_iter().chain(scripts) {
        let entries =
            table.entries().take(limits::TASKS + 1).filter(|(it, _)| !it.starts_with(['-', '/']));
        let entries = entries.filter(|&(name, _)| names.insert(name));
        tasks.extend(entries.filter_map(|(name, node)| task(package, &file, name, node)));
    }
    tasks
}

fn task(package: &Package, file: &str, name: &str, node: &Node) -> Option<Task> {
    let command = Command::new(&package.dir, ["deno", "task", name]);
    let evidence = Evidence::at(file, node.line, format!("declares the task `{name}`"));
    let task = Task {
        needs: node["dependencies"].texts().map(str::to_owned).collect(),
        takes_arguments: true,
        ..Task::new(Origin::Manifest, SOURCE, name, command, evidence)
    };
    let task = task.described(node["description"].text());
    let body = if node.is_map() { &node["command"] } else { node };
    match body.text() {
        Some(text) => Some(task.running(text, body.line)),
        None => node.is_map().then_some(task),
    }
}

pub(super) fn is_declared(scope: Scope<'_>, package: &Package, name: &str) -> bool {
    let tasks = scope.project.tasks_in(&package.dir);
    tasks.iter().any(|task| task.source == SOURCE && task.name == name)
}

pub(super) fn call(words: &[String]) -> Option<Call> {
    let args = words.split_first().filter(|(program, _)| *program == SOURCE)?.1;
    let mut found = positionals(args, VALUED);
    let ((_, subcommand), (index, name)) = (found.next()?, found.next()?);
    let (own, forwarded) = (&args[..index], &args[index + 1..]);
    let call = Call {
        args: forwarded.to_vec(),
        forwards: true,
        ..Call::new(SOURCE, vec![name.to_owned()])
    };
    let if_missing = match (subcommand, name.strip_prefix("npm:")) {
        ("run" | "x", Some(program)) => IfMissing::Run([&[program.to_owned()], forwarded].concat()),
        // `deno run` falls back on a task where there is no such file.
        ("run", None) if !name.contains('*') => IfMissing::Tool,
        ("task", _) if has_flag(own, &["--if-present"]) => IfMissing::Skip,
        ("task", _) if has_flag(own, &["--eval"]) => IfMissing::Unseen,
        ("task", _) => IfMissing::Fail,
        _ => return None,
    };
    let filters = flag_values(own, &["--filter", "-f"]);
    let is_recursive = !filters.is_empty() || has_flag(own, &["-r", "--recursive", "--members"]);
    if subcommand == "task" && is_recursive {
        let place = Place::Members(filters.into_iter().map(str::to_owned).collect());
        return Some(Call { place, if_missing, ..call });
    }
    Some(Call { if_missing, ..call }.in_dir(flag_values(own, &["--cwd"]).first().copied()))
}
