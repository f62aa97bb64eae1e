//! Bazel, which may build source of any language.

mod manifest;

use super::{Convention, Ecosystem, Info};
use crate::analysis::ToolUse;
use crate::ci;
use crate::command::Command;
use crate::files::Files;
use crate::language::Language;
use crate::layout::Purpose;
use crate::package::Package;
use crate::role::Role;
use crate::scope::Scope;

pub(super) struct Bazel;

static INFO: Info = Info {
    name: "bazel",
    managers: &["bazel"],
    // The other languages' files are known by their own ecosystems.
    languages: &[
        Language::new("starlark", &["bzl"]),
        Language::new("cpp", &[]),
        Language::new("c", &[]),
        Language::new("java", &[]),
        Language::new("kotlin", &[]),
        Language::new("scala", &[]),
        Language::new("go", &[]),
        Language::new("rust", &[]),
        Language::new("python", &[]),
        Language::new("swift", &[]),
    ],
    manifests: manifest::FILES,
    absorbs_nested: true,
    ..Info::USUAL
};

impl Ecosystem for Bazel {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        manifest::module(files, dir)
    }

    fn members(&self, files: &Files, root: &Package) -> Vec<Package> {
        manifest::local_modules(files, root)
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        let convention = match role {
            _ if is_second_build(scope) => None,
            Role::Install => Some(on_all_targets(scope, "fetch")),
            Role::Build => Some(on_all_targets(scope, "build")),
            Role::Test => Some(on_all_targets(scope, "test")),
            Role::Lint | Role::Format | Role::FormatCheck => buildifier(scope, role),
            _ => None,
        };
        convention.into_iter().collect()
    }

    /// `//...` stops at the edge of a module.
    fn reaches(&self, _scope: Scope<'_>, tool: &ToolUse, package: &Package) -> bool {
        let pattern = format!("@{}//", package.name);
        package.dir == tool.dir
            || tool.tool.key == "buildifier"
            || tool.args().iter().any(|it| it.starts_with(&pattern))
    }
}

/// Whether another build system in the same folder has the source, leaving Bazel only its rules
/// or no part in CI.
fn is_second_build(scope: Scope<'_>) -> bool {
    let here = || {
        let products = scope.project.standings().filter(|(_, it)| it.purpose == Purpose::Product);
        products.filter(|(it, _)| it.root.dir == scope.workspace.root.dir)
    };
    let mut own = here().filter(|(workspace, _)| workspace.ecosystem() == INFO.name);
    let has_only_rules = own.all(|(_, it)| it.languages.iter().all(|(it, _)| *it == "starlark"));
    let is_passed_over =
        || ci::has_workflows(scope.files()) && ci::mentions(scope.files(), INFO.managers) == 0;
    here().next().is_some_and(|(it, _)| it.ecosystem() != INFO.name)
        && (has_only_rules || is_passed_over())
}

fn on_all_targets(scope: Scope<'_>, verb: &str) -> Convention {
    let root = &scope.workspace.root;
    let patterns = scope.packages().map(|it| {
        if it.dir == root.dir { "//...".to_owned() } else { format!("@{}//...", it.name) }
    });
    let command = Command::new(&root.dir, ["bazel", verb]).args(patterns);
    Convention::new(command, scope.manifest("is a Bazel workspace"))
}

fn buildifier(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let evidence = scope.adopts("buildifier", &[".buildifier.json"])?;
    let flags: &[&str] = match role {
        Role::Lint => &["-mode=check", "-lint=warn"],
        Role::FormatCheck => &["-mode=check"],
        _ => &[],
    };
    let command = Command::new(scope.dir(), ["buildifier"]).args(flags.iter().copied());
    Some(Convention::new(command.args(["-r", "."]), evidence))
}

#[cfg(test)]
mod tests;
