//! Task, from taskfile.dev.

use std::collections::HashSet;

use super::{Runner, interpolate};
use crate::analysis::{Call, flag_values, has_flag, positionals};
use crate::command::{Command, Separator, quote};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::tasks::{Origin, Script, Task};
use crate::tree::Node;
use crate::{limits, path};

pub(super) const RUNNER: Runner = Runner { tasks, programs: &["task", "go-task"], call };

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "Taskfile.yml", "taskfile.yml", "Taskfile.yaml", "taskfile.yaml", "Taskfile.dist.yml",
    "Taskfile.dist.yaml",
];

struct Reader<'a> {
    files: &'a Files,
    dir: &'a str,
    read: HashSet<String>,
    tasks: Vec<Task>,
}

/// One Taskfile, as it is included.
struct Source<'a> {
    file: &'a str,
    /// The namespace, with its colon.
    prefix: &'a str,
    workdir: &'a str,
    is_internal: bool,
}

fn tasks(files: &Files, dir: &str) -> Vec<Task> {
    let Some(file) = files.find(dir, NAMES) else { return Vec::new() };
    let mut reader = Reader { files, dir, read: HashSet::new(), tasks: Vec::new() };
    reader.file(&Source { file: &file, prefix: "", workdir: dir, is_internal: false });
    reader.tasks
}

impl Reader<'_> {
    fn file(&mut self, source: &Source<'_>) {
        if self.read.len() >= limits::INCLUDED_FILES || !self.read.insert(source.file.to_owned()) {
            return;
        }
        let root = self.files.yaml(source.file);
        for (name, node) in root["tasks"]
            .entries()
            .take(limits::TASKS + 1)
            .filter(|(name, _)| !name.starts_with('-'))
        {
            let task = self.task(source, &root["vars"], name, node);
            let aliases = node["aliases"].texts().map(|alias| {
                let alias = self.declare(source, alias, node);
                Task { hidden: true, needs: vec![task.name.clone()], ..alias }
            });
            let aliases: Vec<Task> = aliases.collect();
            self.tasks.extend([task].into_iter().chain(aliases));
        }
        for (namespace, include) in root["includes"].entries() {
            let resolve =
                |written: Option<&str>| path::resolve(path::parent(source.file), written?);
            let Some(place) = resolve(include.text().or(include["taskfile"].text())) else {
                continue;
            };
            let file = self.files.find(&place, NAMES).unwrap_or(place);
            let namespace =
                if include["flatten"].is_true() { String::new() } else { format!("{namespace}:") };
            self.file(&Source {
                file: &file,
                prefix: &[source.prefix, &namespace].concat(),
                workdir: &resolve(include["dir"].text())
                    .unwrap_or_else(|| source.workdir.to_owned()),
                is_internal: source.is_internal || include["internal"].is_true(),
            });
        }
    }

    fn declare(&self, source: &Source<'_>, name: &str, node: &Node) -> Task {
        let name = [source.prefix, name].concat();
        // Without `--exit-code`, every failure becomes status 201.
        let command =
            Command::new(self.dir, ["task", &name, "--exit-code"]).separated(Separator::Always);
        let evidence = Evidence::at(source.file, node.line, format!("declares the task `{name}`"));
        Task::new(Origin::Runner, "task", &name, command, evidence)
    }

    fn task(&self, source: &Source<'_>, globals: &Node, name: &str, node: &Node) -> Task {
        let mut task = self
            .declare(source, name, node)
            .described(node["desc"].text().or(node["summary"].text()));
        task.hidden = source.is_internal || node["internal"].is_true() || name.contains('*');
        task.watches = node["watch"].is_true();
        task.runs_only_if_needed = node["status"].exists();
        task.requires_arguments = node.at("requires.vars").exists();
        task.workdir = path::resolve(
            source.workdir,
            node["dir"].text().filter(|it| !it.contains("{{")).unwrap_or("."),
        );
        let qualified = |name: &str| {
            name.strip_prefix(':').map_or_else(|| [source.prefix, name].concat(), str::to_owned)
        };
        let need = |task: &mut Task, name: &str, call: &Node| {
            let variables = call["vars"].entries().filter_map(|(name, value)| {
                Some(format!(" {name}={}", quote(&interpolate(value.text()?, |_| None))))
            });
            let name = interpolate(&qualified(name), |_| None);
            task.need((&name, &variables.collect::<String>()), call.line);
        };
        for needed in node["deps"].items() {
            if let Some(name) = needed.text().or(needed["task"].text()) {
                need(&mut task, name, needed);
            }
        }

        let value = |name: &str| match name {
            "CLI_ARGS" => Some(""),
            "ROOT_DIR" | "TASKFILE_DIR" => Some("."),
            _ => node["vars"][name].text().or(globals[name].text()),
        };
        let steps =
            if node.is_map() { node["cmds"].present().unwrap_or(&node["cmd"]) } else { node };
        for step in steps.items() {
            if let Some(name) = step["task"].text() {
                need(&mut task, name, step);
            }
            let line = step["cmd"].present().unwrap_or(step);
            let Some(text) = line.text() else { continue };
            task.takes_arguments = text.contains("CLI_ARGS");
            let ignores_failure = step["ignore_error"].is_true() || node["ignore_error"].is_true();
            task.scripts.push(
                Script::new(interpolate(text, value), line.text_line())
                    .strict()
                    .ignoring_failure(ignores_failure),
            );
        }
        task
    }
}

fn call(args: &[String]) -> Option<Call> {
    let names =
        positionals(args, &["-d", "--dir", "-t", "--taskfile"]).map(|(_, it)| it.to_owned());
    let names: Vec<String> = names.filter(|it| !it.contains('=')).collect();
    let names = if args.is_empty() { vec!["default".to_owned()] } else { names };
    let call = Call {
        args: args.iter().skip_while(|it| *it != "--").skip(1).cloned().collect(),
        ignores_failure: has_flag(args, &["--dry"]),
        ..Call::new("task", names).setting(args)
    };
    Some(call.in_dir(flag_values(args, &["-d", "--dir"]).first().copied()))
        .filter(|call| !call.names.is_empty())
}
