//! The commands that a project's CI, hooks and contributor docs run.

mod docs;
mod github;
mod pipelines;
mod pre_commit;

pub use self::docs::{SECTION_END, SECTION_START};
use std::cmp::Reverse;

pub(crate) use self::github::{VARIABLES, is_written_yaml};
pub(crate) use self::pre_commit::{Hook, hooks};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::path;
use crate::tasks::Script;
use crate::tree::Node;

/// Who runs a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Witness {
    Ci,
    PreCommit,
    Docs,
}

impl Witness {
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Self::Ci => "CI runs",
            Self::PreCommit => "a hook runs",
            Self::Docs => "the docs name",
        }
    }
}

pub(crate) struct Step {
    pub file: String,
    /// The folder that it runs in. A `$` in it means one that cannot be told.
    pub dir: String,
    pub script: Script,
    pub witness: Witness,
}

impl Step {
    fn new(witness: Witness, file: &str, text: impl Into<String>, line: u32) -> Self {
        Self {
            file: file.to_owned(),
            dir: path::ROOT.to_owned(),
            script: Script::new(text, line).strict(),
            witness,
        }
    }

    /// A CI step from a scalar, if the node is one.
    fn of_node(file: &str, node: &Node) -> Option<Self> {
        Some(Self::new(Witness::Ci, file, node.text()?, node.text_line()))
    }
}

/// Each reads one provider's files. The more telling come first.
const PROVIDERS: [fn(&Files) -> Vec<Step>; 6] = [
    github::steps,
    pipelines::gitlab,
    pipelines::circleci,
    pipelines::travis,
    pre_commit::steps,
    docs::steps,
];

pub(crate) fn steps(files: &Files) -> &[Step] {
    files.steps.get_or_init(|| PROVIDERS.iter().flat_map(|provider| provider(files)).collect())
}

pub(crate) fn has_workflows(files: &Files) -> bool {
    files.is_dir(github::WORKFLOWS)
}

/// Where a command starts with one of `lines`, such as `mvn` or `uv sync`, and with which.
/// This goes by the text alone, so it can decide on a manager before any task is known.
fn uses(files: &Files, lines: &[&'static str]) -> Vec<(&'static str, Evidence)> {
    let mut found = Vec::new();
    for step in steps(files) {
        for command in step.script.commands() {
            let program = crate::analysis::program_name(&command.words[0]);
            let words =
                || [&*program].into_iter().chain(command.words[1..].iter().map(String::as_str));
            let starts = |line: &&&str| {
                line.starts_with(&*program)
                    && line.split(' ').eq(words().take(line.split(' ').count()))
            };
            let evidence = |line: &&'static str| {
                (
                    *line,
                    Evidence::at(
                        &step.file,
                        step.script.line + command.line,
                        format!("{} {line}", step.witness.verb()),
                    ),
                )
            };
            found.extend(lines.iter().find(starts).map(evidence));
        }
    }
    found
}

/// How many commands start with one of `lines`.
pub(crate) fn mentions(files: &Files, lines: &[&'static str]) -> usize {
    uses(files, lines).len()
}

/// The one of `lines` that the most commands start with, and its first use.
pub(crate) fn most_used(files: &Files, lines: &[&'static str]) -> Option<(&'static str, Evidence)> {
    let uses = uses(files, lines);
    let count = |line: &str| uses.iter().filter(|(it, _)| *it == line).count();
    let best = lines.iter().min_by_key(|line| Reverse(count(line)))?;
    uses.into_iter().find(|(line, _)| line == best)
}

#[cfg(test)]
mod tests;
