//! mise: tasks in its configuration, and scripts in its task folders.

use super::{Runner, interpolate, name_and_args, shell_script};
use crate::analysis::{Call, IfMissing, positionals};
use crate::command::Command;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::layout::Walk;
use crate::path;
use crate::tasks::{Origin, Script, Task};

pub(super) const RUNNER: Runner = Runner { tasks, programs: &["mise"], call };

const CONFIGS: &[&str] =
    &["mise.toml", ".mise.toml", "mise/config.toml", ".mise/config.toml", ".config/mise.toml"];
const FOLDERS: &[&str] =
    &["mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"];

fn tasks(files: &Files, dir: &str) -> Vec<Task> {
    let declare = |name: &str, file: &str, line| {
        let evidence = Evidence::at(file, line, format!("declares the task `{name}`"));
        let task = Task::new(
            Origin::Runner,
            "mise",
            name,
            Command::new(dir, ["mise", "run", name]),
            evidence,
        );
        Task { takes_arguments: true, ..task }
    };
    let mut tasks = Vec::new();
    if let Some(file) = files.find(dir, CONFIGS) {
        let config = files.toml(&file);
        for (name, node) in config["tasks"].entries() {
            let mut task = declare(name, &file, node.line).described(node["description"].text());
            task.hidden = node["hide"].is_true();
            task.workdir = node["dir"]
                .text()
                .and_then(|it| path::resolve(dir, it.trim_start_matches("{{config_root}}/")));
            for needed in node["depends"].texts().chain(node["depends_post"].texts()) {
                task.need(name_and_args(needed), node.line);
            }
            for step in if node.is_map() { &node["run"] } else { node }.items() {
                for needed in step["task"].texts().chain(step["tasks"].texts()) {
                    task.need(name_and_args(needed), step.line);
                }
                let value = |name: &str| config["vars"][name.strip_prefix("vars.")?].text();
                task.scripts.extend(
                    step.text()
                        .map(|text| Script::new(interpolate(text, value), step.line).strict()),
                );
            }
            task.opaque = node["file"].exists();
            tasks.push(task);
        }
    }
    for folder in FOLDERS.iter().map(|it| path::join(dir, it)).filter(|it| files.is_dir(it)) {
        for visit in Walk::new(files, &folder, |_: &str| true) {
            for file in visit
                .folder
                .files()
                .map(|it| path::join(&visit.dir, it))
                .filter(|it| files.is_executable(it))
            {
                let below = path::strip(&folder, &file).unwrap_or(&file);
                let name =
                    below.trim_end_matches(".sh").trim_end_matches("/_default").replace('/', ":");
                let description = files
                    .text(&file)
                    .and_then(|it| it.split_once("MISE description=\"")?.1.split('"').next());
                let scripts: Vec<Script> = shell_script(files, &file).into_iter().collect();
                let task = declare(&name, &file, 0).described(description);
                tasks.push(Task {
                    opaque: scripts.is_empty(),
                    scripts,
                    takes_arguments: false,
                    ..task
                });
            }
        }
    }
    tasks.retain(|task| !task.name.starts_with('-'));
    tasks
}

fn call(args: &[String]) -> Option<Call> {
    let mut words = positionals(args, &["-C", "--cd", "-j"]).peekable();
    let is_explicit = words.next_if(|(_, word)| matches!(*word, "run" | "r")).is_some();
    let (index, name) = words.next()?;
    Some(Call {
        args: args[index + 1..].to_vec(),
        forwards: true,
        if_missing: if is_explicit { IfMissing::Fail } else { IfMissing::Tool },
        ..Call::new("mise", vec![name.to_owned()])
    })
}
