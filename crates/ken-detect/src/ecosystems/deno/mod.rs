//! TypeScript and JavaScript on Deno.

mod checks;
mod conventions;
mod manifest;
mod tasks;

pub(super) use self::manifest::manages;
use super::{Convention, Ecosystem, Info, node};
use crate::analysis::Call;
use crate::checks::Rules;
use crate::clean::Artefact;
use crate::command::Command;
use crate::files::Files;
use crate::language::Language;
use crate::package::Package;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::Task;

pub(super) struct Deno;

static INFO: Info = Info {
    name: "deno",
    managers: &["deno"],
    // Node's languages, with TypeScript first.
    languages: &[
        Language::new(node::LANGUAGES[1].name, node::LANGUAGES[1].extensions),
        Language::new(node::LANGUAGES[0].name, node::LANGUAGES[0].extensions),
    ],
    manifests: manifest::CONFIGS,
    artefacts: &[
        Artefact::dependencies(&["node_modules", "vendor"]),
        Artefact::output(&["_fresh"]).reserved(),
    ],
    ..Info::USUAL
};

impl Ecosystem for Deno {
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
        if name.starts_with('@') { format!("jsr:{name}") } else { name.to_owned() }
    }

    fn catalogue_names<'a>(&self, dependency: &'a str) -> (&'static str, Vec<&'a str>) {
        let is_own = dependency.starts_with("jsr:") || dependency.starts_with("deno.land/");
        (if is_own { INFO.name } else { "node" }, vec![dependency])
    }

    fn tasks(&self, files: &Files, package: &Package) -> Vec<Task> {
        tasks::of(files, package)
    }

    fn call(&self, words: &[String]) -> Option<Call> {
        tasks::call(words)
    }

    fn check_rules(&self) -> &'static Rules {
        &checks::RULES
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        conventions::of(scope, role).into_iter().collect()
    }

    /// `--recursive` takes in the root, so it serves only where the root has no such task.
    fn across_members(&self, scope: Scope<'_>, name: &str) -> Option<Command> {
        let command = Command::new(scope.dir(), ["deno", "task", "--recursive", name]);
        (!tasks::is_declared(scope, scope.package, name)).then_some(command)
    }

    /// Members import each other by name, and declare nothing.
    fn unlisted_dependencies<'a>(&self, scope: Scope<'a>) -> Vec<&'a str> {
        scope.imported_members(super::node::may_import)
    }
}

#[cfg(test)]
mod tests;
