//! GitHub Actions: workflows, local composite actions, and actions that stand for a command.

use std::collections::HashSet;

use super::{Step, Witness};
use crate::command::quote;
use crate::files::Files;
use crate::tree::Node;
use crate::{limits, path, template};

pub(super) const WORKFLOWS: &str = ".github/workflows";

const WORKSPACE: &str = "${{ github.workspace }}";

/// The variables that mean the same on a developer's machine. Others hold CI's services and secrets.
pub(crate) const VARIABLES: &[&str] = &["PYTHONPATH", "DJANGO_SETTINGS_MODULE"];

/// An action, the command that it runs, and the inputs that it appends.
const ACTIONS: &[(&str, &str, &[&str])] = &[
    ("actions-rs/cargo", "cargo", &["command", "args"]),
    ("actions-rs/clippy-check", "cargo clippy", &["args"]),
    ("actions-rust-lang/rustfmt", "cargo fmt --all --check", &[]),
    ("astral-sh/ruff-action", "ruff", &["args", "src"]),
    ("chartboost/ruff-action", "ruff", &["args", "src"]),
    ("dominikh/staticcheck-action", "staticcheck ./...", &[]),
    ("golangci/golangci-lint-action", "golangci-lint run", &["args"]),
    ("gradle/gradle-build-action", "gradle", &["arguments"]),
    ("jakebailey/pyright-action", "pyright", &[]),
    ("nick-fields/retry", "", &["command"]),
    ("psf/black", "black --check", &["src"]),
    ("reviewdog/action-golangci-lint", "golangci-lint run", &[]),
];

/// The workflow files, those that check changes before those that release them.
pub(crate) fn workflows(files: &Files) -> Vec<String> {
    let names = files.folder(WORKFLOWS).files().filter(|it| is_written_yaml(it));
    let mut found: Vec<String> = names.map(|name| path::join(WORKFLOWS, name)).collect();
    found.sort_by_key(|file| !runs_on(files.yaml(file), &["pull_request"]));
    found
}

/// A `.lock.yml` is a prompt compiled into thousands of lines, none about the project.
pub(crate) fn is_written_yaml(name: &str) -> bool {
    matches!(path::extension(name), Some("yml" | "yaml")) && !name.ends_with(".lock.yml")
}

fn runs_on(workflow: &Node, events: &[&str]) -> bool {
    let on = &workflow["on"];
    on.texts().chain(on.entries().map(|(event, _)| event)).any(|event| events.contains(&event))
}

pub(super) fn steps(files: &Files) -> Vec<Step> {
    let mut reader = Reader { files, actions: HashSet::new(), steps: Vec::new() };
    for file in workflows(files) {
        let workflow = files.yaml(&file);
        // What runs only on a schedule or by hand says little about the everyday commands.
        if !runs_on(
            workflow,
            &["push", "pull_request", "pull_request_target", "merge_group", "workflow_call"],
        ) {
            continue;
        }
        for (_, job) in workflow["jobs"].entries() {
            let default = |node: &'_ Node| {
                node.at("defaults.run.working-directory").text().map(str::to_owned)
            };
            let dir = default(job).or_else(|| default(workflow)).unwrap_or_default();
            reader.list(&file, &job["steps"], &dir, &[job, workflow]);
        }
    }
    reader.steps
}

struct Reader<'a> {
    files: &'a Files,
    actions: HashSet<String>,
    steps: Vec<Step>,
}

impl Reader<'_> {
    /// `around` are the job and the workflow, whose variables hold for each step.
    fn list(&mut self, file: &str, steps: &Node, default_dir: &str, around: &[&Node]) {
        for step in steps.items().iter().filter(|step| !step["continue-on-error"].is_true()) {
            let (uses, with) = (step["uses"].text().unwrap_or_default(), &step["with"]);
            let action = uses.split('@').next().unwrap_or(uses);
            // From here on the job works on another repository's code.
            let repository = with["repository"].text().filter(|it| !it.contains("${{"));
            if action == "actions/checkout" && repository.is_some() && !with["path"].exists() {
                return;
            }
            if action.starts_with("./") {
                self.local_action(action);
            }
            let run = &step["run"];
            let (text, line) = match run.text() {
                Some(text) => (text.to_owned(), run.text_line()),
                None => (command_of(action, with).unwrap_or_default(), step["uses"].line),
            };
            let written = step["working-directory"]
                .text()
                .or(with["working-directory"].text())
                .unwrap_or(default_dir);
            let dir = path::resolve(path::ROOT, &as_shell(&written.replace(WORKSPACE, ".")));
            if let Some(dir) =
                dir.filter(|dir| !text.is_empty() && (dir.contains('$') || self.files.is_dir(dir)))
            {
                let text = as_shell(&(exports(step, around, &dir) + &text));
                self.steps.push(Step { dir, ..Step::new(Witness::Ci, file, text, line) });
            }
        }
    }

    fn local_action(&mut self, written: &str) {
        let file = path::resolve(path::ROOT, written)
            .and_then(|dir| self.files.find(&dir, &["action.yml", "action.yaml"]));
        if let Some(file) = file
            && self.actions.len() < limits::INCLUDED_FILES
            && self.actions.insert(file.clone())
        {
            self.list(&file, self.files.yaml(&file).at("runs.steps"), "", &[]);
        }
    }
}

/// Shell text that sets those of a step's variables which say where the project's code is.
fn exports(step: &Node, around: &[&Node], dir: &str) -> String {
    let export = |name: &&str| {
        let value = [step].iter().chain(around).find_map(|it| it["env"][name].text())?;
        Some(format!(
            "export {name}={}; ",
            quote(&value.replace(WORKSPACE, &path::relative(dir, path::ROOT)))
        ))
    };
    VARIABLES.iter().filter_map(export).collect()
}

fn command_of(action: &str, with: &Node) -> Option<String> {
    if action == "actions/checkout" {
        let wanted = &with["submodules"];
        let fetches = wanted.is_true() || matches!(wanted.text(), Some("true" | "recursive"));
        return fetches.then(|| "git submodule update --init".to_owned());
    }
    let (_, start, inputs) = ACTIONS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(action))?;
    let words = [*start].into_iter().chain(inputs.iter().filter_map(|input| with[input].text()));
    let line = words.collect::<Vec<_>>().join(" ");
    Some(if line == "ruff" { "ruff check .".to_owned() } else { line })
}

/// Turns each `${{ … }}` into a shell variable, which is as unknown.
fn as_shell(text: &str) -> String {
    template::fill(text, ("${{", "}}"), |_, result| result.push_str("${expression}"))
}
