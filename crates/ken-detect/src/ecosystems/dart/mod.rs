//! Dart and Flutter, with pub and Melos.

mod checks;
mod conventions;
mod melos;
mod pubspec;

use super::{Convention, Ecosystem, Info};
use crate::analysis::{Call, ToolUse};
use crate::checks::Rules;
use crate::clean::Artefact;
use crate::files::Files;
use crate::language::Language;
use crate::package::Package;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::Task;

pub(super) struct Dart;

static INFO: Info = Info {
    name: "dart",
    managers: &["pub"],
    languages: &[Language::new("dart", &["dart"])],
    manifests: &[pubspec::NAME, melos::NAME],
    artefacts: &[
        Artefact::dependencies(&[".dart_tool"]).reserved().marked_by(&["package_config.json"]),
        Artefact::dependencies(&["ios/Pods", "macos/Pods"]).reserved(),
        Artefact::output(&["build"]).written_by(&["flutter"]),
    ],
    audited_files: &["pubspec.lock"],
    ..Info::USUAL
};

impl Ecosystem for Dart {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        Some(pubspec::root(files, dir))
    }

    fn members(&self, files: &Files, root: &Package) -> Vec<Package> {
        pubspec::members(files, root)
    }

    fn monorepo_kinds(&self, files: &Files, root: &Package) -> Vec<&'static str> {
        let melos = melos::config(files, root).map(|_| "melos");
        melos.into_iter().chain(pubspec::is_workspace(files, root).then_some("pub")).collect()
    }

    fn platform_folders(&self, package: &Package) -> &'static [&'static str] {
        let platforms = &["android", "ios", "darwin", "linux", "macos", "windows", "web"];
        if pubspec::needs_flutter(package) { platforms } else { &[] }
    }

    fn tasks(&self, files: &Files, package: &Package) -> Vec<Task> {
        melos::scripts(files, package).into_iter().chain(conventions::generator(package)).collect()
    }

    fn call(&self, words: &[String]) -> Option<Call> {
        melos::call(words)
    }

    fn check_rules(&self) -> &'static Rules {
        &checks::RULES
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        conventions::of(scope, role)
    }

    /// The analyzer and the formatter go by folders, while a test run keeps to its own package.
    fn reaches(&self, scope: Scope<'_>, tool: &ToolUse, package: &Package) -> bool {
        let is_recursive = !tool.serves(Role::Test)
            || tool.words[0] == "melos"
            || tool.is_wrapped_by(&["melos exec"])
            || tool.has(&["--recursive"]);
        let is_below = path::contains(&tool.dir, &package.dir);
        let is_recursive = is_recursive && melos::selects(tool, package);
        package.dir == tool.dir
            || is_recursive && is_below
            || conventions::test_file(scope.only(package)).is_none() && is_below
    }
}

#[cfg(test)]
mod tests;
