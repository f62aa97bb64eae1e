//! The go command, and the linter and formatter that the project has chosen.

use super::manifest;
use crate::analysis::{Tool, ToolUse};
use crate::command::Command;
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::package::Class;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

pub(super) const GOLANGCI_CONFIGS: &[&str] = &[".golangci.*"];

pub(super) fn of(scope: Scope<'_>, role: Role) -> Vec<Convention> {
    let go = |words: &[&str]| {
        Convention::new(on_packages(scope, words), scope.manifest("is a Go module"))
    };
    let convention = match role {
        Role::Install => {
            let command = Command::new(scope.dir(), ["go", "mod", "download"]);
            Some(Convention::new(command, scope.manifest("lists the modules to download")))
        }
        Role::Dev => dev(scope),
        Role::Build => Some(tagged(scope, "go build")),
        Role::Test => Some(tagged(scope, "go test")),
        Role::Lint => Some(linter(scope).unwrap_or_else(|| go(&["go", "vet"]))),
        // Unlike `go build`, this covers the tests and writes no binary.
        Role::Typecheck => Some(go(&["go", "vet"])),
        Role::Format | Role::FormatCheck => Some(formatter(scope, role)),
        Role::Bench => {
            let is_benchmark =
                |file: &str| file.ends_with("_test.go") && path::name(file).contains("bench");
            scope.find_file(is_benchmark).map(|file| {
                let command = on_packages(scope, &["go", "test", "-run=NONE", "-bench=."]);
                Convention::new(command, Evidence::of(file, "holds benchmarks"))
            })
        }
        Role::Syntax => {
            let command =
                Command::new(scope.dir(), ["gofmt", "-e", "-l"]).args(source_paths(scope));
            Some(Convention::new(command, scope.manifest("gofmt parses its source")))
        }
    };
    convention.into_iter().collect()
}

/// A command with the patterns that cover every module of the scope.
pub(super) fn on_packages(scope: Scope<'_>, words: &[&str]) -> Command {
    let is_used =
        |dir: &str| manifest::used_folders(scope.files(), scope.dir()).iter().any(|it| it == dir);
    let modules = scope
        .packages()
        .filter(|it| !scope.with_members || it.dir != scope.dir() || is_used(&it.dir));
    let patterns = modules.map(|module| match path::relative(scope.dir(), &module.dir) {
        dir if dir == path::ROOT || dir.starts_with("..") => format!("{dir}/..."),
        dir => format!("./{dir}/..."),
    });
    Command::new(scope.dir(), words.iter().copied()).args(patterns)
}

/// `go build` or `go test`, with the build tags that every run of the project's has.
fn tagged(scope: Scope<'_>, key: &'static str) -> Convention {
    let tags = |run: &ToolUse| run.values(&["-tags", "--tags"]).join(",");
    let is_needed = |tags: &str| {
        !tags.is_empty() && !["$", "integration", "e2e"].iter().any(|it| tags.contains(it))
    };
    let first = scope.seen(key).next().filter(|first| {
        is_needed(&tags(first)) && scope.seen(key).all(|it| tags(it) == tags(first))
    });
    let flag = first.map(|run| format!("-tags={}", tags(run)));
    let words: Vec<&str> = key.split(' ').chain(flag.as_deref()).collect();
    Convention::new(on_packages(scope, &words), scope.manifest("is a Go module"))
        .citing(first.map(|run| run.evidence.because("needs these build tags")))
}

/// Whether `go.mod` has a `tool` line for the program.
pub(super) fn declares_tool(scope: Scope<'_>, program: &str) -> bool {
    let mut tools = scope.package.dependencies.iter().filter(|it| it.class == Class::Development);
    tools.any(|it| path::name(&it.name) == program)
}

/// The words that start a tool, through `go tool` if the module declares it.
fn launched<'a>(scope: Scope<'_>, key: &'a str) -> Vec<&'a str> {
    let program = key.split(' ').next().unwrap_or(key);
    let launcher = if declares_tool(scope, program) { &["go", "tool"][..] } else { &[] };
    launcher.iter().copied().chain(key.split(' ')).collect()
}

fn seen(scope: Scope<'_>, key: &'static str) -> Option<Evidence> {
    scope.seen(key).next().map(|run| run.evidence.because(format!("runs {key}")))
}

fn linter(scope: Scope<'_>) -> Option<Convention> {
    let config = scope.files().find_upwards(scope.dir(), GOLANGCI_CONFIGS);
    let golangci = config.map(|file| Evidence::of(file, "configures golangci-lint"));
    let (key, evidence) = match golangci.or_else(|| seen(scope, "golangci-lint run")) {
        Some(evidence) => ("golangci-lint run", evidence),
        None => ("staticcheck", seen(scope, "staticcheck")?),
    };
    let mut words = launched(scope, key);
    let tool = Tool::with_key(key)?;
    words.extend(tool.flags_against_fixing(scope.files(), scope.dir()));
    Some(Convention::new(on_packages(scope, &words), evidence))
}

fn formatter(scope: Scope<'_>, role: Role) -> Convention {
    let is_check = role == Role::FormatCheck;
    let config = scope.files().find_upwards(scope.dir(), &[".golangci.yml", ".golangci.yaml"]);
    if let Some(file) = config.filter(|_| !scope.with_members)
        && let Some(enabled) = scope.files().yaml(&file).at("formatters.enable").present()
    {
        let command = Command::new(scope.dir(), launched(scope, "golangci-lint fmt"));
        let evidence = Evidence::at(file, enabled.line, "chooses the formatters");
        return Convention::new(command.args(is_check.then_some("--diff")), evidence);
    }
    let (program, evidence) = match seen(scope, "gofumpt") {
        Some(evidence) => ("gofumpt", evidence),
        None => ("gofmt", scope.manifest("gofmt ships with the toolchain")),
    };
    let command = Command::new(scope.dir(), launched(scope, program));
    let command = command.args([if is_check { "-l" } else { "-w" }]).args(source_paths(scope));
    Convention::new(if is_check { command.failing_on_output() } else { command }, evidence)
}

/// What to give a formatter: `.`, unless that would take in vendored code or test data.
fn source_paths(scope: Scope<'_>) -> Vec<String> {
    let folder = scope.files().folder(scope.dir());
    let is_foreign = |name: &str| matches!(name, "vendor" | "testdata" | "third_party");
    if !folder.folders().any(is_foreign) {
        return vec![path::ROOT.to_owned()];
    }
    let folders = folder
        .folders()
        .filter(|name| !is_foreign(name) && !name.starts_with('.') && *name != "node_modules");
    let files = folder.files().filter(|name| name.ends_with(".go"));
    folders.chain(files).map(path::as_argument).collect()
}

fn dev(scope: Scope<'_>) -> Option<Convention> {
    let files = scope.files();
    let commands = files.folder(&scope.package.file("cmd"));
    let only = commands.folders().next().filter(|_| commands.folders().count() == 1);
    let candidates =
        [Some(".".to_owned()), Some("./cmd".to_owned()), only.map(|name| format!("./cmd/{name}"))];
    let (target, main) = candidates.into_iter().flatten().find_map(|target| {
        let main = files.find(&path::resolve(scope.dir(), &target)?, &["main.go"])?;
        Some((target, main))
    })?;
    Some(Convention::new(
        Command::new(scope.dir(), ["go", "run", &target]),
        Evidence::of(main, "is the program"),
    ))
}
