//! pre-commit's hooks, as evidence of the tools that a project uses.

use super::{Step, Witness};
use crate::files::Files;

const FILE: &str = ".pre-commit-config.yaml";

pub(super) fn steps(files: &Files) -> Vec<Step> {
    let hooks =
        files.yaml(FILE)["repos"].items().iter().flat_map(|repository| repository["hooks"].items());
    let steps = hooks.filter_map(|hook| {
        // A published hook is usually named after its program.
        let line = match hook["entry"].text().or(hook["id"].text())? {
            "ruff" | "ruff-check" => "ruff check",
            "ruff-format" => "ruff format",
            "golangci-lint" | "golangci-lint-full" => "golangci-lint run",
            "clippy" => "cargo clippy",
            other => other,
        };
        Some(Step::new(Witness::PreCommit, FILE, line, hook.line))
    });
    steps.collect()
}
