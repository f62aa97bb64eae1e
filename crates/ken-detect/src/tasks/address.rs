//! From a name on the command line to the commands that it means.

use std::collections::BTreeSet;

use super::{Settings, Task};
use crate::command::Command;
use crate::evidence::{Evidence, Warning};
use crate::package::Package;
use crate::path;
use crate::project::Project;
use crate::ranking::Ranking;
use crate::role::Role;

/// What a name runs.
#[derive(Clone, Debug)]
pub struct Runnable {
    /// The role, if the name is a role's.
    pub role: Option<Role>,
    /// The folder whose role or task it is.
    pub dir: String,
    /// One command for a task; one or more for a role.
    pub commands: Vec<Command>,
    /// Where the commands come from.
    pub evidence: Vec<Evidence>,
    /// How the project wants it shown and started.
    pub settings: Settings,
}

/// Why a name runs nothing.
#[derive(Debug, thiserror::Error)]
pub enum Unresolved {
    /// No task, role or package has the name.
    #[error("no task or role is named `{name}`")]
    Unknown {
        /// The name as given.
        name: String,
        /// The nearest names that exist, best first.
        similar: Vec<String>,
    },
    /// Several tasks or packages have the name.
    #[error("`{name}` is declared more than once")]
    Ambiguous {
        /// The name as given.
        name: String,
        /// A longer name for each of them.
        choices: Vec<String>,
    },
    /// The project has no command for the role.
    #[error("this project has no command for `{role}`")]
    EmptyRole {
        /// The role.
        role: Role,
        /// The candidates that were turned down.
        ranking: Ranking,
    },
}

impl Project {
    /// What `NAME`, `SOURCE:NAME` or `MEMBER/NAME` runs, from the package that the project stands in.
    pub fn resolve(&self, name: &str) -> Result<Runnable, Unresolved> {
        if let Some(found) = self.resolve_in(self.here(), name) {
            return found.map(|runnable| self.configured(name, runnable));
        }
        // Scoped names and folders have slashes of their own, and so may a task's name.
        for (slash, _) in name.rmatch_indices('/') {
            let (member, task) = (&name[..slash], &name[slash + 1..]);
            match self.folders_named(member).as_slice() {
                [] => {}
                [dir] => {
                    if let Some(found) = self.resolve_in(dir, task) {
                        return found.map(|runnable| self.configured(name, runnable));
                    }
                }
                dirs => {
                    let choices = dirs.iter().map(|dir| format!("./{dir}/{task}")).collect();
                    return Err(Unresolved::Ambiguous { name: name.to_owned(), choices });
                }
            }
        }
        Err(Unresolved::Unknown { name: name.to_owned(), similar: self.similar_names(name) })
    }

    /// The broken manifests among those that a check role covers. Their packages seem to have
    /// nothing to check, so the role must not pass.
    pub fn unchecked_by(&self, runnable: &Runnable) -> Vec<Warning> {
        if !runnable.role.is_some_and(Role::is_check) {
            return Vec::new();
        }
        let broken = self.scopes().into_iter().flat_map(|(scope, _)| scope.broken_manifests());
        broken
            .filter(|(it, _)| path::contains(&runnable.dir, it.dir()))
            .map(|(_, fault)| fault)
            .collect()
    }

    pub(crate) fn resolve_in(&self, dir: &str, name: &str) -> Option<Result<Runnable, Unresolved>> {
        if let Some(role) = Role::named(name) {
            let ranking = self.rank(dir, role);
            let runnable = Runnable::of_role(dir, role, &ranking);
            return Some(runnable.ok_or(Unresolved::EmptyRole { role, ranking }));
        }
        let tasks = self.tasks_in(dir);
        let mut found: Vec<&Task> = tasks.iter().filter(|task| task.name == name).collect();
        if found.iter().any(|task| task.is_declared()) {
            found.retain(|task| task.is_declared());
        }
        if found.is_empty() {
            let (source, name) = name.split_once(':')?;
            found.extend(tasks.iter().find(|task| task.source == source && task.name == name));
        }
        match found.as_slice() {
            [] => None,
            [task] => Some(Ok(Runnable::of(task, dir))),
            several => Some(Err(Unresolved::Ambiguous {
                name: name.to_owned(),
                choices: several.iter().map(|task| format!("{}:{name}", task.source)).collect(),
            })),
        }
    }

    /// Lays `ken.yaml`'s settings for `name` over those of the task's own file.
    pub(crate) fn configured(&self, name: &str, mut runnable: Runnable) -> Runnable {
        if let Some((_, settings)) = self.config().tasks.iter().find(|(it, _)| it == name) {
            runnable.settings = settings.clone().or(&runnable.settings);
        }
        runnable
    }

    /// The folders of the packages that answer to `name`, by the most exact form that any does.
    fn folders_named(&self, name: &str) -> Vec<&str> {
        let by_path = path::resolve(path::ROOT, name);
        let forms: [&dyn Fn(&Package) -> bool; 4] = [
            &|package| package.name == name,
            &|package| Some(&package.dir) == by_path.as_ref(),
            &|package| path::name(&package.name) == name,
            &|package| path::name(&package.dir) == name,
        ];
        let packages = || self.workspaces().iter().flat_map(|workspace| workspace.packages());
        let mut found = forms.iter().map(|form| {
            let matching = packages().filter(|package| form(package));
            matching.map(|package| package.dir.as_str()).collect::<BTreeSet<_>>()
        });
        found.find(|dirs| !dirs.is_empty()).into_iter().flatten().collect()
    }

    fn similar_names(&self, name: &str) -> Vec<String> {
        const LIKENESS: f64 = 0.8;
        let listed = self.listing().entries.into_iter().map(|entry| entry.name);
        let mut scored: Vec<(f64, String)> = listed
            .map(|it| {
                let likeness = |other: &str| strsim::jaro_winkler(name, other);
                (likeness(&it).max(likeness(path::name(&it)) - 0.1), it)
            })
            .filter(|(likeness, _)| *likeness >= LIKENESS)
            .collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().take(3).map(|(_, name)| name).collect()
    }
}

impl Runnable {
    pub(super) fn of_role(dir: &str, role: Role, ranking: &Ranking) -> Option<Self> {
        let mut settings = ranking.chosen.first()?.settings.clone();
        if ranking.chosen.iter().any(|choice| choice.settings.confirm == Some(true)) {
            settings.confirm = Some(true);
        }
        Some(Self {
            role: Some(role),
            dir: dir.to_owned(),
            commands: ranking.chosen.iter().map(|choice| choice.command.clone()).collect(),
            evidence: ranking.chosen.iter().flat_map(|choice| choice.evidence.clone()).collect(),
            settings,
        })
    }

    pub(super) fn of(task: &Task, dir: &str) -> Self {
        Self {
            role: None,
            dir: dir.to_owned(),
            commands: vec![task.command.clone()],
            evidence: vec![task.evidence.clone()],
            settings: task.settings.clone(),
        }
    }
}
