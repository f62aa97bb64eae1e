//! Python, with uv, poetry, pdm, pipenv, hatch, pixi, conda or pip.

mod artefacts;
mod audit;
mod automation;
mod checks;
mod conventions;
mod ini;
mod install;
mod launch;
mod manager;
mod manifest;
mod narrowing;
mod outdated;
mod packaging;
mod provision;
mod pyproject;
mod requirement;
mod scripts;
mod setuptools;
mod suite;

use super::{Convention, Ecosystem, Info, Offer};
use crate::analysis::{Call, ToolUse};
use crate::checks::Rules;
use crate::command::Command;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::language::Language;
use crate::narrowing::{Selector, Target};
use crate::package::{Dependency, Package};
use crate::profile::Profile;
use crate::query::Asked;
use crate::role::Role;
use crate::scope::Scope;
use crate::security::{Advisory, Supply};
use crate::tasks::Task;
use crate::updates::{Edit, Move, Update};

pub(super) struct Python;

static INFO: Info = Info {
    name: "python",
    managers: &["uv", "poetry", "pdm", "pipenv", "hatch", "pixi", "conda", "pip"],
    languages: &[Language::new("python", &["py", "pyx"])],
    manifests: &[
        "pyproject.toml",
        "setup.py",
        "setup.cfg",
        "requirements*",
        "Pipfile",
        "pixi.toml",
        "environment.yml",
        "environment.yaml",
        "manage.py",
    ],
    profiles: &[Profile {
        name: "python-package",
        order: 2,
        marker: |project| project.marker(&["pyproject.toml", "setup.py", "setup.cfg"]),
        supporting: &["src/", "tests/"],
        aliases: &["pip", "pypi"],
    }],
    artefacts: artefacts::ALL,
    audited_files: &["uv.lock", "poetry.lock", "pdm.lock", "Pipfile.lock"],
    ..Info::USUAL
};

impl Ecosystem for Python {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        manifest::root(files, dir)
    }

    fn members(&self, files: &Files, root: &Package) -> Vec<Package> {
        manifest::members(files, root)
    }

    fn comparable_name(&self, name: &str) -> String {
        requirement::normalise(name)
    }

    fn tasks(&self, files: &Files, package: &Package) -> Vec<Task> {
        let mut tasks = scripts::of(files, package);
        tasks.extend(automation::tox(files, package));
        tasks.extend(automation::nox(files, package));
        tasks
    }

    fn call(&self, words: &[String]) -> Option<Call> {
        scripts::call(words).or_else(|| automation::call(words))
    }

    fn run_tool(
        &self,
        scope: Scope<'_>,
        provider: &Dependency,
        words: Vec<String>,
    ) -> Option<Command> {
        Some(launch::run(scope.files(), scope.package, Some(provider), words))
    }

    fn audit<'a>(&self, scope: Scope<'a>) -> Asked<'a, Advisory> {
        audit::query(scope)
    }

    fn supply<'a>(&self, scope: Scope<'a>) -> Supply<'a> {
        audit::supply(scope)
    }

    fn outdated<'a>(&self, scope: Scope<'a>) -> Asked<'a, Update> {
        outdated::query(scope)
    }

    fn update(&self, scope: Scope<'_>, to: Move<'_>) -> Vec<Edit> {
        outdated::edits(scope, to)
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        conventions::of(scope, role)
    }

    fn fit(&self, scope: Scope<'_>, role: Role, offer: Offer<'_>) -> Result<Command, String> {
        launch::fit(scope, role, offer)
    }

    fn check_rules(&self) -> &'static Rules {
        &checks::RULES
    }

    fn select(&self, target: Target<'_>, run: &ToolUse) -> Option<Selector> {
        narrowing::select(target, run)
    }

    fn plain_command(&self, scope: Scope<'_>, role: Role) -> Option<(String, Evidence)> {
        conventions::plain(scope, role)
    }
}

#[cfg(test)]
mod tests;
