//! Named lists of steps.

use std::collections::HashMap;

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
    /// A role or a built-in workflow that the user has named. It fails if it can check nothing.
    Required(String, Vec<Kind>),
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

/// The steps of a built-in workflow, or of a single check.
fn built_in(name: &str) -> Option<Vec<Kind>> {
    // The questions to git come first, before a build can add files.
    let gated = |gate| [Kind::CleanTree, gate].into_iter().chain(Kind::HEALTH).chain([Kind::BUILD]);
    let is_quick = |kind: &Kind| !matches!(kind, Kind::Role(Role::Test) | Kind::DeadCode);
    Some(match name {
        "health" => Kind::HEALTH.into(),
        "commit" => Kind::HEALTH.into_iter().filter(is_quick).collect(),
        "push" => gated(Kind::UpToDate).collect(),
        "release" => gated(Kind::Untagged).collect(),
        _ => vec![Kind::named(name)?],
    })
}

/// How far the steps of one of the project's workflows have been gathered.
#[derive(Clone, Copy)]
enum Gathered {
    Partly,
    Wholly,
}

impl Project {
    /// The names of the built-in workflows and the project's own, then those of the single checks.
    pub fn workflow_names(&self) -> Vec<&str> {
        let own = self.config().workflows.iter().map(|workflow| workflow.name.text.as_str());
        let is_new = |name: &&str| built_in(name).is_none();
        BUILT_IN.into_iter().chain(own.filter(is_new)).chain(Kind::names()).collect()
    }

    /// The project's own workflow of this name, or else the built-in one. A check's name gives a
    /// workflow of that check alone.
    pub fn workflow(&self, name: &str) -> Result<Workflow, UnknownWorkflow> {
        let steps = if let Some(own) = self.own_workflow(name) {
            self.steps_of(own, &mut HashMap::new()).map_err(UnknownWorkflow::Step)?
        } else {
            let unknown = || config::unknown("workflow", name, &self.workflow_names());
            let kinds = built_in(name).ok_or_else(|| UnknownWorkflow::Name(unknown()))?;
            kinds.into_iter().map(Step::Check).collect()
        };
        Ok(Workflow { name: name.to_owned(), steps })
    }

    fn own_workflow(&self, name: &str) -> Option<&config::Workflow> {
        self.config().workflows.iter().find(|it| it.name.text == name)
    }

    /// A replaced built-in workflow is replaced as a step too, except among its own steps.
    fn steps_of<'a>(
        &'a self,
        own: &'a config::Workflow,
        gathered: &mut HashMap<&'a str, Gathered>,
    ) -> Result<Vec<Step>, Warning> {
        gathered.insert(&own.name.text, Gathered::Partly);
        let mut steps = Vec::new();
        for Word { text: name, evidence } in &own.steps {
            let replacement = BUILT_IN.contains(&name.as_str()).then(|| self.own_workflow(name));
            match (replacement.flatten(), gathered.get(name.as_str())) {
                (Some(inner), None) => steps.extend(self.steps_of(inner, gathered)?),
                (Some(_), Some(Gathered::Wholly)) => {}
                _ => steps.push(self.step_named(name).map_err(|it| evidence.because(it))?),
            }
        }
        gathered.insert(&own.name.text, Gathered::Wholly);
        Ok(steps)
    }

    /// A built-in name comes first: a task called `release` publishes, and the workflow does not.
    fn step_named(&self, name: &str) -> Result<Step, String> {
        if let Some(kinds) = built_in(name) {
            let is_skipped = self.config().skip.iter().any(|it| it.text == name);
            return Ok(match kinds[..] {
                [kind] if is_skipped || !matches!(kind, Kind::Role(_)) => Step::Check(kind),
                _ => Step::Required(name.to_owned(), kinds),
            });
        }
        match self.resolve(name) {
            Ok(Runnable {
                role: Some(role @ (Role::Dev | Role::Install | Role::Format)), ..
            }) => Err(format!("`{role}` checks nothing, so it cannot be a step")),
            Ok(runnable) => Ok(Step::Task(name.to_owned(), runnable)),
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
