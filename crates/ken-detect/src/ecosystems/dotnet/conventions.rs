//! The `dotnet` command, always given the solution or project that it is to work on.

use std::collections::BTreeSet;

use super::{project, solution};
use crate::command::Command;
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::layout::FolderKind;
use crate::package::{Dependency, Package};
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

pub(super) fn of(scope: Scope<'_>, role: Role) -> Vec<Convention> {
    let dotnet = |verb| {
        let command = on(scope, &[verb], &scope.package.manifest);
        Convention::new(command, scope.manifest("is built by the .NET SDK"))
    };
    match role {
        Role::Install => install(scope, dotnet("restore")),
        Role::Build | Role::Typecheck => vec![dotnet("build")],
        Role::Test => test(scope),
        Role::Dev => dev(scope).into_iter().collect(),
        Role::Format | Role::FormatCheck => formatter(scope, role).into_iter().collect(),
        Role::Bench => scope.packages().filter_map(|it| bench(scope, it)).collect(),
        Role::Lint | Role::Syntax => Vec::new(),
    }
}

/// `dotnet WORDS FILE`. Without the file it would refuse a folder that has several.
fn on(scope: Scope<'_>, words: &[&str], file: &str) -> Command {
    let dir = &scope.workspace.root.dir;
    let file = path::as_argument(&path::relative(dir, file));
    Command::new(dir, ["dotnet"]).args(words.iter().copied()).args([file])
}

fn install(scope: Scope<'_>, mut restore: Convention) -> Vec<Convention> {
    if let Some(file) = scope.packages().find_map(|it| it.manager.lock_file.as_ref()) {
        restore.command = restore.command.args(["--locked-mode"]);
        restore.evidence.push(Evidence::of(file, "is the lock file"));
    }
    let root = &scope.workspace.root;
    let tools = root.dependencies.iter().find(|it| it.group.is_some()).map(|tool| {
        Convention::new(Command::new(&root.dir, ["dotnet", "tool", "restore"]), tool.evidence())
    });
    [restore].into_iter().chain(tools).collect()
}

/// The dependency that makes a project one of tests.
pub(super) fn test_framework(package: &Package) -> Option<&Dependency> {
    package.dependencies.iter().find(|it| {
        matches!(
            it.name.as_str(),
            "microsoft.net.test.sdk"
                | "xunit"
                | "xunit.v3"
                | "nunit"
                | "mstest"
                | "mstest.testframework"
                | "sdk:mstest.sdk"
                | "tunit"
        ) || it.name.starts_with("xunit.v3.mtp")
    })
}

fn test(scope: Scope<'_>) -> Vec<Convention> {
    let files = scope.files();
    let settings = files.find_upwards(scope.dir(), &["global.json"]);
    let runner = settings.and_then(|it| files.jsonc(&it).at("test.runner").text());
    let run = |file: &str, evidence| {
        // Microsoft.Testing.Platform takes the file only behind an option.
        let words: &[&str] = match runner {
            Some("Microsoft.Testing.Platform") if solution::is_solution(file) => {
                &["test", "--solution"]
            }
            Some("Microsoft.Testing.Platform") => &["test", "--project"],
            _ => &["test"],
        };
        Convention::new(on(scope, words, file), evidence)
    };
    let manifest = &scope.package.manifest;
    if solution::is_solution(&scope.workspace.root.manifest) {
        let by_name = || {
            let project = scope.packages().find(|it| it.name.ends_with("Tests"))?;
            Some(Evidence::of(&project.manifest, "is a project of tests"))
        };
        let evidence = scope.packages().find_map(test_framework).map(Dependency::evidence);
        return evidence.or_else(by_name).map(|it| run(manifest, it)).into_iter().collect();
    }
    let tests = projects_around(scope).into_iter().filter_map(|package| {
        let refers = package.dependencies.iter().any(|it| it.dir.as_deref() == Some(scope.dir()));
        let framework =
            test_framework(&package).filter(|_| refers || package.dir == scope.dir())?;
        Some(run(&package.manifest, framework.evidence()))
    });
    tests.collect()
}

/// Where no solution lists the tests: the projects of the scope's folder, and those in the folders
/// that would by custom hold its tests.
fn projects_around(scope: Scope<'_>) -> Vec<Package> {
    let files = scope.files();
    let names = ["Tests", "Test"].map(|ending| format!("{}.{ending}", scope.package.name));
    let homes = path::ancestors(scope.dir())
        .flat_map(|dir| [path::ROOT, "test", "tests"].map(|name| path::join(dir, name)));
    let dirs = homes.flat_map(|home| {
        let [plural, singular] = names.each_ref().map(|name| path::join(&home, name));
        [home, plural, singular]
    });
    let dirs: BTreeSet<_> = dirs.filter(|dir| files.is_dir(dir)).collect();
    let projects = dirs.iter().flat_map(|dir| project::files_in(files, dir));
    projects.map(|file| project::package(files, &file)).collect()
}

/// A package's project file, which at the root may stand beside the solution.
fn project_file(package: &Package) -> Option<&String> {
    [&package.manifest]
        .into_iter()
        .chain(&package.other_manifests)
        .find(|it| project::is_project(it))
}

/// The one Aspire host, or else the one web application, or else the one program.
fn dev(scope: Scope<'_>) -> Option<Convention> {
    let rank = |package: &Package| {
        let has = |name| package.dependency(name).is_some();
        let output = project::property(scope.files(), project_file(package)?, "OutputType");
        let is_program = output.and_then(|it| it.text()).is_some_and(|it| it.ends_with("Exe"));
        let is_aside = test_framework(package).is_some()
            || FolderKind::along(&package.dir) != FolderKind::Product
                && package.dir != scope.workspace.root.dir
            || has("benchmarkdotnet");
        let kinds = [
            has("sdk:aspire.apphost.sdk") || has("aspire.hosting.apphost"),
            has("sdk:microsoft.net.sdk.web"),
            is_program
                || has("sdk:microsoft.net.sdk.worker")
                || has("sdk:microsoft.net.sdk.blazorwebassembly"),
        ];
        kinds.iter().position(|&it| it && !is_aside)
    };
    let ranked: Vec<_> = scope.packages().filter_map(|it| Some((rank(it)?, it))).collect();
    let best = ranked.iter().map(|(rank, _)| *rank).min()?;
    let mut programs = ranked.iter().filter(|(rank, _)| *rank == best);
    let file = project_file(programs.next().filter(|_| programs.next().is_none())?.1)?;
    Some(Convention::new(
        on(scope, &["run", "--project"], file),
        Evidence::of(file, "is the program"),
    ))
}

fn bench(scope: Scope<'_>, package: &Package) -> Option<Convention> {
    let library =
        package.dependency("benchmarkdotnet").filter(|_| test_framework(package).is_none())?;
    let command = on(scope, &["run", "-c", "Release", "--project"], project_file(package)?);
    // Without a filter, it asks which benchmarks to run.
    Some(Convention::new(command.args(["--", "--filter", "*"]), library.evidence()))
}

fn formatter(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let is_check = role == Role::FormatCheck;
    let local = |words: &[&str], tool: &Dependency| {
        let command = Command::new(scope.dir(), ["dotnet"]).args(words.iter().copied()).args(["."]);
        Some(Convention::new(command, tool.evidence()))
    };
    let root = &scope.workspace.root;
    if let Some(tool) = root.dependency("csharpier") {
        let has_verbs = !tool.version.as_deref().is_some_and(|it| it.starts_with("0."));
        return match (has_verbs, is_check) {
            (true, true) => local(&["csharpier", "check"], tool),
            (true, false) => local(&["csharpier", "format"], tool),
            (false, true) => local(&["csharpier", "--check"], tool),
            (false, false) => local(&["csharpier"], tool),
        };
    }
    if let Some(tool) = root.dependency("fantomas") {
        return local(if is_check { &["fantomas", "--check"] } else { &["fantomas"] }, tool);
    }
    // `dotnet format` passes over F# without a word.
    let is_supported = scope.project.language_of(scope.workspace, scope.package) != "fsharp";
    let evidence = scope.adopts("dotnet format", &[".editorconfig"]).filter(|_| is_supported)?;
    let command = on(scope, &["format"], &scope.package.manifest);
    Some(Convention::new(command.args(is_check.then_some("--verify-no-changes")), evidence))
}
