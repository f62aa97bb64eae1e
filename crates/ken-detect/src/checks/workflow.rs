//! Named lists of steps.

use super::Kind;
use crate::config::{self, Word};
use crate::evidence::Warning;
use crate::project::Project;
use crate::role::Role;
use crate::tasks::{Runnable, Unresolved};

const BUILT_IN: [&str; 4] = ["commit", "push", "release", "health"];

/// A named list of steps.
#[derive(Clone, Debug)]
pub struct Workflow {
    /// Its name.
    pub name: String,
    pub(super) steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Check(Kind),
    Task(String, Runnable),
}

/// Why a name gives no workflow.
#[derive(Debug, thiserror::Error)]
pub enum UnknownWorkflow {
    /// None has the name.
    #[error("{0}")]
    Name(String),
    /// One of its steps in `ken.yaml` means nothing.
    #[error("{0}")]
    Step(Warning),
}

impl Workflow {
    /// Every check, without the build and the questions to git.
    pub fn health() -> Self {
        Self::of("health", Kind::HEALTH)
    }

    fn of(name: &str, kinds: impl IntoIterator<Item = Kind>) -> Self {
        Self { name: name.to_owned(), steps: kinds.into_iter().map(Step::Check).collect() }
    }

    /// The questions to git come first, before a build can add files.
    fn built_in(name: &str) -> Option<Self> {
        let gated =
            |gate| [Kind::CleanTree, gate].into_iter().chain(Kind::HEALTH).chain([Kind::BUILD]);
        let is_quick = |kind: &Kind| !matches!(kind, Kind::Role(Role::Test) | Kind::DeadCode);
        Some(match name {
            "health" => Self::health(),
            "commit" => Self::of(name, Kind::HEALTH.into_iter().filter(is_quick)),
            "push" => Self::of(name, gated(Kind::UpToDate)),
            "release" => Self::of(name, gated(Kind::Untagged)),
            _ => Self::of(name, [Kind::named(name)?]),
        })
    }
}

impl Project {
    /// The names of the built-in workflows and the project's own, then those of the single checks.
    pub fn workflow_names(&self) -> Vec<&str> {
        let own = self.config().workflows.iter().map(|workflow| workflow.name.text.as_str());
        let is_new = |name: &&str| Workflow::built_in(name).is_none();
        BUILT_IN.into_iter().chain(own.filter(is_new)).chain(Kind::names()).collect()
    }

    /// The project's own workflow of this name, or else the built-in one. A check's name gives a
    /// workflow of that check alone.
    pub fn workflow(&self, name: &str) -> Result<Workflow, UnknownWorkflow> {
        let Some(own) = self.config().workflows.iter().find(|it| it.name.text == name) else {
            let unknown = || config::unknown("workflow", name, &self.workflow_names());
            return Workflow::built_in(name).ok_or_else(|| UnknownWorkflow::Name(unknown()));
        };
        let mut steps = Vec::new();
        for word in &own.steps {
            let mistake = |reason| UnknownWorkflow::Step(word.evidence.because(reason).into());
            steps.extend(self.steps_named(word).map_err(mistake)?);
        }
        Ok(Workflow { name: name.to_owned(), steps })
    }

    /// A built-in name comes first: a task called `release` publishes, and the workflow does not.
    fn steps_named(&self, word: &Word) -> Result<Vec<Step>, String> {
        let name = word.text.as_str();
        if let Some(workflow) = Workflow::built_in(name) {
            return Ok(workflow.steps);
        }
        match self.resolve(name) {
            Ok(Runnable {
                role: Some(role @ (Role::Dev | Role::Install | Role::Format)), ..
            }) => Err(format!("`{role}` checks nothing, so it cannot be a step")),
            Ok(runnable) => Ok(vec![Step::Task(name.to_owned(), runnable)]),
            Err(Unresolved::Unknown { .. }) => {
                let tasks = self.listing().entries;
                let tasks = tasks.iter().map(|entry| entry.name.as_str());
                let valid: Vec<&str> =
                    Kind::names().into_iter().chain(BUILT_IN).chain(tasks).collect();
                Err(config::unknown("step", name, &valid))
            }
            Err(other) => Err(other.to_string()),
        }
    }
}
