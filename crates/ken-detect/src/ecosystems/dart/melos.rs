//! Melos: its packages, its scripts, and the lines that call them.

use std::collections::HashSet;

use super::pubspec;
use crate::analysis::{Call, IfMissing, ToolUse, flag_values, has_flag, positionals};
use crate::command::{Command, Separator, quote};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::glob;
use crate::package::Package;
use crate::tasks::{Origin, Task};
use crate::tree::Node;

pub(super) const NAME: &str = "melos.yaml";
const SOURCE: &str = "melos";

/// The configuration and its file. Since Melos 7 it is a part of the root's `pubspec.yaml`.
pub(super) fn config<'a>(files: &'a Files, root: &Package) -> Option<(&'a Node, String)> {
    match files.find(&root.dir, &[NAME]) {
        Some(file) => Some((files.yaml(&file), file)),
        None => Some((files.yaml(&root.manifest)[SOURCE].present()?, root.manifest.clone())),
    }
}

pub(super) fn folders(files: &Files, root: &Package) -> Vec<String> {
    let Some((config, file)) = config(files, root) else { return Vec::new() };
    let ignored: Vec<String> = config["ignore"].texts().map(|it| format!("!{it}")).collect();
    glob::folders(
        files,
        &file,
        config["packages"].texts().chain(ignored.iter().map(String::as_str)),
    )
}

/// The version that the project depends on, or else the one on `PATH`.
pub(super) fn command(root: &Package) -> Command {
    let launcher = if root.dependency(SOURCE).is_some() { &["dart", "run"][..] } else { &[] };
    Command::new(&root.dir, launcher.iter().copied().chain([SOURCE]))
}

pub(super) fn scripts(files: &Files, root: &Package) -> Vec<Task> {
    let Some((config, file)) = config(files, root) else { return Vec::new() };
    let entries = || config["scripts"].entries().filter(|(name, _)| !name.starts_with('-'));
    let names: HashSet<&str> = entries().map(|(name, _)| name).collect();
    let tasks = entries().map(|(name, script)| {
        // With filters, Melos would ask which of the packages is meant.
        let asks = script["packageFilters"].exists() || script["select-package"].exists();
        let command = command(root).args(["run", name]).args(asks.then_some("--no-select"));
        let evidence = Evidence::at(&file, script.line, format!("declares the script `{name}`"));
        let task = Task::new(
            Origin::Manifest,
            SOURCE,
            name,
            command.separated(Separator::Always),
            evidence,
        );
        let task = Task { hidden: script["private"].is_true(), ..task };
        let task = task.described(script["description"].text());
        steps(script, &names).fold(task, |task, (text, line)| task.running(text, line))
    });
    tasks.collect()
}

/// A script's shell lines. A step may name another script, and `exec` runs in every package.
fn steps<'a>(
    script: &'a Node,
    names: &'a HashSet<&str>,
) -> impl Iterator<Item = (String, u32)> + 'a {
    let exec = &script["exec"];
    let bodies = [script, &script["run"], exec, &exec["command"]];
    let body = bodies.into_iter().find_map(|node| {
        let launcher = if exec.exists() {
            format!("melos exec{} -- ", filters(script))
        } else {
            String::new()
        };
        Some((launcher + node.text()?, node.text_line()))
    });
    let steps = script["steps"].items().iter().filter_map(|step| {
        let text = step.text()?;
        let launcher = if names.contains(text) { "melos run " } else { "" };
        Some((format!("{launcher}{text}"), step.text_line()))
    });
    body.into_iter().chain(steps)
}

/// A script's choice of packages by kind and by name, as the flags of `melos exec`.
fn filters(script: &Node) -> String {
    let filters = &script["packageFilters"];
    let kind = filters["flutter"].present();
    let kind = kind.map(|it| if it.is_true() { " --flutter" } else { " --no-flutter" }.to_owned());
    let named = filters["scope"].texts().map(|pattern| format!(" --scope={}", quote(pattern)));
    kind.into_iter().chain(named).collect()
}

/// Whether the filters of the `melos exec` around a run, if there is one, let it reach `package`.
pub(super) fn selects(run: &ToolUse, package: &Package) -> bool {
    let matches = |pattern: &&str| glob::matches(pattern, &package.name);
    run.wrappers.iter().filter(|(wrapper, _)| wrapper.key == "melos exec").all(|(_, args)| {
        let other_kind = if pubspec::needs_flutter(package) { "--no-flutter" } else { "--flutter" };
        let scopes = flag_values(args, &["--scope"]);
        !has_flag(args, &[other_kind]) && (scopes.is_empty() || scopes.iter().any(matches))
    })
}

pub(super) fn call(words: &[String]) -> Option<Call> {
    let args = words.split_first().filter(|(program, _)| *program == SOURCE)?.1;
    let mut found = positionals(args, &[]).map(|(_, word)| word);
    let (name, if_missing) = match found.next()? {
        "run" => (found.next()?, IfMissing::Fail),
        "exec" | "bootstrap" | "bs" => return None,
        name => (name, IfMissing::Tool),
    };
    Some(Call { if_missing, ..Call::new(SOURCE, vec![name.to_owned()]) })
}
