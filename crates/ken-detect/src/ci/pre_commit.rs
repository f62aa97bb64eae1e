//! pre-commit's hooks, as evidence of the tools that a project uses.

use super::{Step, Witness};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::limits;
use crate::tree::Node;

const FILE: &str = ".pre-commit-config.yaml";

pub(crate) struct Hook<'a> {
    /// The command that it runs.
    pub line: &'a str,
    repository: &'a Node,
    node: &'a Node,
}

impl<'a> Hook<'a> {
    /// The tag of a published hook's repository, which is usually its program's version.
    pub(crate) fn revision(&self, files: &'a Files) -> Option<&'a str> {
        let written = self.repository["rev"].text()?;
        Some(files.text(FILE).and_then(|text| frozen_tag(text, written)).unwrap_or(written))
    }

    /// The packages that are installed beside its program.
    pub(crate) fn dependencies(&self) -> impl Iterator<Item = &'a str> {
        self.node["additional_dependencies"].texts()
    }

    /// The options that its program gets before the files.
    pub(crate) fn args(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.node["args"].texts()
    }

    pub(crate) fn evidence(&self, reason: String) -> Evidence {
        Evidence::at(FILE, self.node.line, reason)
    }
}

pub(crate) fn hooks(files: &Files) -> impl Iterator<Item = Hook<'_>> {
    files.yaml(FILE)["repos"].items().iter().take(limits::INCLUDED_FILES).flat_map(|repository| {
        let is_automatic = |hook: &&Node| !hook["stages"].texts().eq(["manual"]);
        repository["hooks"].items().iter().filter(is_automatic).filter_map(move |node| {
            // A published hook is usually named after its program.
            let line = match node["entry"].text().or(node["id"].text())? {
                "ruff" | "ruff-check" => "ruff check",
                "ruff-format" => "ruff format",
                "golangci-lint" | "golangci-lint-full" => "golangci-lint run",
                "clippy" => "cargo clippy",
                other => other,
            };
            Some(Hook { line, repository, node })
        })
    })
}

/// The tag that `pre-commit autoupdate --freeze` notes beside a commit.
fn frozen_tag<'a>(text: &'a str, commit: &str) -> Option<&'a str> {
    let line = text.split_once(commit)?.1.lines().next()?;
    line.split_once("# frozen:")?.1.split_whitespace().next()
}

pub(super) fn steps(files: &Files) -> Vec<Step> {
    hooks(files)
        .map(|hook| Step::new(Witness::PreCommit, FILE, hook.line, hook.node.line))
        .collect()
}
