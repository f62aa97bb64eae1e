//! Zig, with its own build system.

mod manifest;

use super::{Convention, Ecosystem, Info, each_file};
use crate::clean::Artefact;
use crate::command::Command;
use crate::files::Files;
use crate::language::Language;
use crate::package::Package;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::Task;

pub(super) struct Zig;

static INFO: Info = Info {
    name: "zig",
    managers: &["zig"],
    languages: &[Language::new("zig", &["zig"])],
    manifests: &[manifest::SCRIPT],
    artefacts: &[Artefact::output(&[".zig-cache", "zig-cache", "zig-out"]).reserved()],
    ..Info::USUAL
};

impl Ecosystem for Zig {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        Some(manifest::package(files, dir))
    }

    fn tasks(&self, files: &Files, package: &Package) -> Vec<Task> {
        let tasks = manifest::steps(files, package).into_iter().map(|step| {
            let command = Command::new(&package.dir, ["zig", "build", step.name]);
            let task =
                Task::conventional("zig", step.name, command, step.description, &package.manifest);
            Task { evidence: step.evidence, ..task }
        });
        tasks.collect()
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        let zig = |words: &[&str], evidence| {
            Convention::new(
                Command::new(scope.dir(), ["zig"]).args(words.iter().copied()),
                evidence,
            )
        };
        let step = |names: &[&str]| {
            let tasks = scope.project.tasks_in(scope.dir());
            let task = names
                .iter()
                .find_map(|name| tasks.iter().find(|it| it.source == "zig" && it.name == *name))?;
            Some(Convention::new(task.command.clone(), task.evidence.clone()))
        };
        let convention = match role {
            Role::Install => scope
                .package
                .dependencies
                .first()
                .map(|it| zig(&["build", "--fetch"], it.evidence())),
            Role::Build => Some(zig(&["build"], scope.manifest("is a Zig build"))),
            Role::Dev => step(&["run"]),
            Role::Test => step(&["test", "tests", "unit-test"]),
            Role::Lint => step(&["lint"]),
            Role::Typecheck => step(&["check"]),
            Role::Bench => step(&["bench", "benchmark"]),
            Role::Format => Some(format(scope, None)),
            Role::FormatCheck => Some(format(scope, Some("--check"))),
            Role::Syntax => each_file::check(scope, "zig", "*.zig", "zig ast-check").map(|step| {
                Convention::new(
                    Command::of(scope.dir(), step),
                    scope.manifest("zig parses its source"),
                )
            }),
        };
        convention.into_iter().collect()
    }
}

/// `zig fmt`, kept away from the packages that Zig fetches into the project.
fn format(scope: Scope<'_>, flag: Option<&str>) -> Convention {
    let folders = scope.files().folder(scope.dir()).folders();
    let foreign = folders.filter(|it| matches!(*it, "zig-pkg" | "vendor" | "deps" | "third_party"));
    let command = Command::new(scope.dir(), ["zig", "fmt"]).args(flag).args([path::ROOT]);
    let command = command.args(foreign.flat_map(|it| ["--exclude", it]));
    Convention::new(command, scope.manifest("zig fmt ships with the toolchain"))
}

#[cfg(test)]
mod tests;
