//! C#, F# and Visual Basic, with the `dotnet` command.

mod conventions;
mod project;
mod solution;

use super::{Convention, Ecosystem, Info};
use crate::analysis::ToolUse;
use crate::clean::Artefact;
use crate::files::Files;
use crate::language::Language;
use crate::package::{Manager, Package};
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

pub(super) struct Dotnet;

static INFO: Info = Info {
    name: "dotnet",
    managers: &["dotnet"],
    languages: &[
        Language::new("csharp", &["cs", "razor"]),
        Language::new("fsharp", &["fs"]),
        Language::new("vb", &["vb"]),
    ],
    manifests: &["*.slnx", "*.sln", "*.csproj", "*.fsproj", "*.vbproj"],
    absorbs_nested: true,
    artefacts: &[
        Artefact::output(&["obj"]).reserved().marked_by(&["project.assets.json"]),
        Artefact::output(&[
            "bin/Debug",
            "bin/Release",
            "TestResults",
            "artifacts/bin",
            "artifacts/obj",
        ])
        .reserved(),
    ],
    audited_files: &["packages.lock.json", "packages.config"],
    ..Info::USUAL
};

impl Ecosystem for Dotnet {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        let mut projects: Vec<_> = project::files_in(files, dir).collect();
        projects.sort_by_key(String::len);
        let manifest = solution::main_one(files, dir).or_else(|| projects.first().cloned())?;
        let mut package = Package::new(
            &manifest,
            Some(project::stem(&manifest)),
            Manager::of("dotnet", &manifest),
        );
        for project in projects.iter().map(|file| project::package(files, file)) {
            package.version = package.version.or(project.version);
            package.manager.lock_file = package.manager.lock_file.or(project.manager.lock_file);
            package.dependencies.extend(project.dependencies);
            package.other_manifests.extend(Some(project.manifest).filter(|it| *it != manifest));
        }
        package.dependencies.extend(project::local_tools(files, dir));
        Some(package)
    }

    fn members(&self, files: &Files, root: &Package) -> Vec<Package> {
        let projects = solution::projects(files, &root.manifest);
        projects.iter().map(|file| project::package(files, file)).collect()
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        conventions::of(scope, role)
    }

    /// A run that names a project covers that one, and only those with tests have any to miss.
    fn reaches(&self, _scope: Scope<'_>, tool: &ToolUse, package: &Package) -> bool {
        let paths = tool.args().iter().filter(|it| it.contains('/') || project::is_project(it));
        let mut named = paths.filter(|it| !it.starts_with('-') && !it.contains(".sln")).peekable();
        let is_it = |arg: &String| {
            path::resolve(&tool.dir, arg)
                .is_some_and(|it| it == package.dir || it == package.manifest)
        };
        tool.serves(Role::Test) && conventions::test_framework(package).is_none()
            || named.peek().is_none()
            || named.any(is_it)
    }
}

#[cfg(test)]
mod tests;
