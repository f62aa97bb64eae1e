//! Meson.

use std::collections::HashSet;

use super::libraries::library;
use super::{BuildSystem, build_dir};
use crate::command::{Command, Step};
use crate::ecosystems::Convention;
use crate::ecosystems::program::{self, Call};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::layout::FolderKind;
use crate::package::{Class, Package};
use crate::role::Role;
use crate::scope::Scope;
use crate::tokens::Syntax;
use crate::{limits, path};

pub(super) const SYSTEM: BuildSystem =
    BuildSystem { name: "meson", programs: &["meson"], manifest, read, convention };

const FILE: &str = "meson.build";

/// A file below the root that declares no project is a part of some other build.
fn manifest(files: &Files, dir: &str) -> Option<String> {
    let file = files.find(dir, &[FILE])?;
    let first = Syntax::HASH.tokens(files.text(&file).unwrap_or_default()).first().copied();
    (dir == path::ROOT || first?.0.name() == Some("project")).then_some(file)
}

/// Visits the calls of `names` in the project's build files, each with its file.
fn each_call(files: &Files, root: &str, names: &[&str], mut visit: impl FnMut(&str, Call<'_, '_>)) {
    let mut dirs = vec![root.to_owned()];
    let mut seen = HashSet::new();
    while let Some(dir) = dirs.pop() {
        if seen.len() >= limits::INCLUDED_FILES || !seen.insert(dir.clone()) {
            continue;
        }
        let file = path::join(&dir, FILE);
        let tokens = program::read(files, &file, &Syntax::HASH);
        for call in program::calls(&tokens, |it| it == "subdir" || names.contains(&it)) {
            if call.name == "subdir" {
                let below = call.first_text().and_then(|it| path::resolve(&dir, it));
                dirs.extend(below.filter(|it| kind(root, it) != FolderKind::Foreign));
            } else {
                visit(&file, call);
            }
        }
    }
}

fn kind(root: &str, dir: &str) -> FolderKind {
    FolderKind::along(path::strip(root, dir).unwrap_or(dir))
}

fn read(files: &Files, package: &mut Package) {
    let root = package.dir.clone();
    each_call(files, &root, &["project", "dependency", "find_library"], |file, call| {
        let Some(name) = call.first_text().filter(|it| !it.is_empty()) else { return };
        let version = call.text_of("version");
        if call.name == "project" {
            name.clone_into(&mut package.name);
            package.version = version.map(str::to_owned);
            return;
        }
        let is_required =
            program::value_of(call.args, "required").is_empty() || call.sets("required", "true");
        let class = match kind(&root, path::parent(file)) {
            FolderKind::Product if is_required => Class::Production,
            FolderKind::Product => Class::Optional,
            _ => Class::Development,
        };
        package.dependencies.push(library(name, class, file, call.line).version(version));
    });
}

fn convention(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let (verb, evidence) = match role {
        Role::Build => ("compile", scope.manifest("is a Meson project")),
        Role::Test => ("test", first_call(scope, "test")?),
        Role::Bench => ("test", first_call(scope, "benchmark")?),
        _ => return None,
    };
    let dir = build_dir(scope, "meson-private");
    let option = test_option(scope).filter(|_| role == Role::Test);
    // Without `--reconfigure`, a folder that is set up already may keep its old options.
    let setting = option.iter().flat_map(|(setting, _)| ["--reconfigure", setting]);
    let setup = Step::new(["meson", "setup", dir].into_iter().chain(setting));
    let command = Command::new(scope.dir(), ["meson", verb, "-C", dir]).after([setup]);
    let command = command.args((role == Role::Bench).then_some("--benchmark"));
    Some(Convention::new(command, evidence).citing(option.map(|(_, evidence)| evidence)))
}

fn first_call(scope: Scope<'_>, name: &str) -> Option<Evidence> {
    let mut first = None;
    each_call(scope.files(), scope.dir(), &[name], |file, call| {
        first.get_or_insert_with(|| Evidence::at(file, call.line, format!("declares a {name}")));
    });
    first
}

/// The setting that turns the tests on, where they are off by default.
fn test_option(scope: Scope<'_>) -> Option<(String, Evidence)> {
    let file = scope.files().find(scope.dir(), &["meson.options", "meson_options.txt"])?;
    let tokens = program::read(scope.files(), &file, &Syntax::HASH);
    program::calls(&tokens, |it| it == "option").find_map(|call| {
        let name = call.first_text()?;
        let mut words = name
            .split(['-', '_'])
            .filter(|it| !matches!(*it, "build" | "enable" | "with" | "unit"));
        let is_for_tests =
            matches!((words.next(), words.next()), (Some("test" | "tests" | "testing"), None));
        let value = match call.text_of("value") {
            Some("disabled") => "enabled",
            Some("false") => "true",
            _ if call.sets("value", "false") => "true",
            _ => return None,
        };
        let evidence = Evidence::at(&file, call.line, "leaves the tests off by default");
        is_for_tests.then(|| (format!("-D{name}={value}"), evidence))
    })
}
