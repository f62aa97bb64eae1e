//! The tasks that managers and Poe the Poet declare in TOML.

use super::launch;
use crate::analysis::{Call, IfMissing, positionals};
use crate::command::{Command, quote};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::Package;
use crate::tasks::{Origin, Task};
use crate::template;
use crate::tree::Node;

pub(super) fn of(files: &Files, package: &Package) -> Vec<Task> {
    let mut reader = Reader { file: String::new(), tasks: Vec::new() };
    let direct = |source: &str, name: &str| Command::new(&package.dir, [source, "run", name]);
    // A manager's own file has at its top what `pyproject.toml` has under `tool.NAME`.
    let settings = |reader: &mut Reader, own_file: &str, table: &str| {
        let own = files.find(&package.dir, &[own_file]);
        reader.file = own.clone().unwrap_or_else(|| package.file("pyproject.toml"));
        let root = files.toml(&reader.file);
        if own.is_some() { root } else { &root["tool"][table] }
    };

    for (name, node) in settings(&mut reader, "", "pdm")["scripts"].entries() {
        reader.add("pdm", name, node, direct("pdm", name));
    }
    for (name, node) in settings(&mut reader, "Pipfile", "pipenv")["scripts"].entries() {
        reader.add("pipenv", name, node, direct("pipenv", name));
    }
    let pixi = settings(&mut reader, "pixi.toml", "pixi");
    let holders = [pixi].into_iter().chain(pixi["feature"].entries().map(|(_, it)| it));
    for (name, node) in holders.flat_map(|it| it["tasks"].entries()) {
        reader.add("pixi", name, node, direct("pixi", name));
    }
    for (environment, node) in settings(&mut reader, "hatch.toml", "hatch")["envs"].entries() {
        for (name, node) in node["scripts"].entries() {
            let name = if environment == "default" {
                name.to_owned()
            } else {
                format!("{environment}:{name}")
            };
            reader.add("hatch", &name, node, direct("hatch", &name));
        }
    }
    for (name, node) in settings(&mut reader, "poe_tasks.toml", "poe")["tasks"].entries() {
        let words = vec!["poe".to_owned(), name.to_owned()];
        let command = match package.dependency("poethepoet") {
            Some(poe) => launch::run(files, package, Some(poe), words),
            None => Command::new(&package.dir, words),
        };
        reader.add("poe", name, node, command);
    }
    reader.tasks
}

struct Reader {
    file: String,
    tasks: Vec<Task>,
}

impl Reader {
    /// These formats share their shapes: a line, a list of steps, or a table with one of those.
    fn add(&mut self, source: &'static str, name: &str, node: &Node, command: Command) {
        if name == "_" || name.starts_with('-') {
            return;
        }
        let evidence = Evidence::at(&self.file, node.line, format!("declares the task `{name}`"));
        let description = node["help"].text().or(node["description"].text());
        let mut task =
            Task::new(Origin::Manifest, source, name, command, evidence).described(description);
        task.hidden =
            name.starts_with('_') || name.starts_with("pre_") || name.starts_with("post_");
        task.takes_arguments = true;
        let needs = ["deps", "depends-on", "depends_on"].iter().flat_map(|key| node[key].texts());
        task.needs = needs.map(str::to_owned).collect();

        let steps =
            ["composite", "sequence"].iter().find_map(|key| node[key].present()).unwrap_or(node);
        for step in steps.items() {
            let line = step["cmd"].present().or(step["shell"].present()).unwrap_or(step);
            let words =
                || line.texts().map(|it| quote(it).into_owned()).collect::<Vec<_>>().join(" ");
            let text = line
                .text()
                .or(step["ref"].text())
                .map(str::to_owned)
                .or_else(|| line.is_list().then(words));
            match text {
                // A step may name another task, which the manager then finds before any program.
                Some(text)
                    if steps.is_list() && line.line == step.line && !step.is_map()
                        || step["ref"].exists() =>
                {
                    let launcher =
                        if source == "poe" { "poe".to_owned() } else { format!("{source} run") };
                    task = task
                        .running(format!("{launcher} {}", without_placeholders(&text)), step.line);
                }
                Some(text) => task = task.running(without_placeholders(&text), line.line),
                None => task.opaque |= task.needs.is_empty(),
            }
        }
        self.tasks.push(task);
    }
}

/// Replaces `{args}` and `{posargs:DEFAULT}` with their defaults, and other placeholders with variables.
pub(super) fn without_placeholders(text: &str) -> String {
    template::fill(text, ("{", "}"), |placeholder, result| {
        result.push_str(match placeholder.split_once(':').unwrap_or((placeholder, "")) {
            ("args" | "posargs", default) => default,
            ("envpython" | "env_python", _) => "python",
            ("toxinidir" | "tox_root" | "root", _) => ".",
            _ => "${placeholder}",
        });
    })
}

pub(super) fn call(words: &[String]) -> Option<Call> {
    let family =
        ["pdm", "pipenv", "hatch", "pixi", "poe"].into_iter().find(|it| *it == words[0])?;
    let args = &words[1..];
    let mut positional = positionals(args, &["-e", "--environment", "-p", "--project"]).peekable();
    let is_explicit = positional.next_if(|(_, word)| *word == "run").is_some();
    let (index, name) =
        positional.next().filter(|_| is_explicit || matches!(family, "pdm" | "poe"))?;
    let mut program = args[index..].to_vec();
    if let Some((_, tool)) = name.split_once(':') {
        tool.clone_into(&mut program[0]);
    }
    Some(Call {
        args: args[index + 1..].to_vec(),
        forwards: true,
        if_missing: if is_explicit { IfMissing::Run(program) } else { IfMissing::Tool },
        ..Call::new(family, vec![name.to_owned()])
    })
}
