//! Elixir, with Mix.

mod aliases;
mod checks;
mod conventions;
mod manifest;

use super::{Convention, Ecosystem, Info};
use crate::analysis::Call;
use crate::checks::Rules;
use crate::clean::Artefact;
use crate::files::Files;
use crate::language::Language;
use crate::package::{Manager, Package};
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::Task;

pub(super) struct Elixir;

static INFO: Info = Info {
    name: "elixir",
    managers: &["mix"],
    languages: &[Language::new("elixir", &["ex"])],
    manifests: &[manifest::NAME],
    artefacts: &[
        Artefact::dependencies(&["deps"]).reserved(),
        Artefact::output(&["_build", ".elixir_ls", "cover"]).reserved(),
        Artefact::output(&["doc"]).written_by(&["ex_doc"]),
    ],
    audited_files: &["mix.lock"],
    ..Info::USUAL
};

impl Ecosystem for Elixir {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        let file = files.find(dir, &[manifest::NAME])?;
        let lock_file = files.find(dir, &["mix.lock"]).filter(|it| files.is_committed(it));
        Some(manifest::package(files, &file, Manager::of("mix", &file).locked_by(lock_file)))
    }

    fn members(&self, files: &Files, root: &Package) -> Vec<Package> {
        manifest::umbrella_apps(files, root)
    }

    fn tasks(&self, files: &Files, package: &Package) -> Vec<Task> {
        aliases::of(files, package)
    }

    fn call(&self, words: &[String]) -> Option<Call> {
        aliases::call(words)
    }

    fn check_rules(&self) -> &'static Rules {
        &checks::RULES
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        conventions::of(scope, role).into_iter().collect()
    }
}

#[cfg(test)]
mod tests;
