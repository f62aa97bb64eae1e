//! Runs Cargo for one test or benchmark file, or for some members.

use crate::analysis::{ToolUse, has_flag};
use crate::command::Command;
use crate::files::Files;
use crate::narrowing::{Selector, Target};
use crate::package::{Dependency, Package};
use crate::path;
use crate::scope::Scope;

/// Flags that would bring other targets or members back in.
const WIDENING: &[&str] =
    &["--workspace", "--all", "--all-targets", "--lib", "--bins", "--tests", "--benches"];

/// What the crate's root includes. That is often the workspace's README, whose examples are tests.
pub(super) fn embedded_files(scope: Scope<'_>) -> Vec<String> {
    let dir = &scope.package.file("src");
    let roots = ["lib.rs", "main.rs"].map(|name| scope.files().text(&path::join(dir, name)));
    let calls = roots.into_iter().flatten().flat_map(|text| text.split("include_").skip(1));
    let written = calls.filter_map(|call| {
        let argument = call.strip_prefix("str!(").or_else(|| call.strip_prefix("bytes!("))?;
        argument.trim_start().strip_prefix('"')?.split('"').next()
    });
    written.filter_map(|file| path::resolve(dir, file)).collect()
}

pub(super) fn select(target: Target<'_>, run: &ToolUse) -> Option<Selector> {
    let (kind, folder) = match run.tool.key {
        _ if run.has(&["--doc", "--test", "--bench", "--exclude"]) => return None,
        "cargo test" | "cargo nextest run" => ("test", "tests"),
        "cargo bench" => ("bench", "benches"),
        _ => return None,
    };
    let package = target.scope.package;
    let (name, module) = crate_of(target, kind, folder)?;
    let member = (run.dir != package.dir).then(|| format!("--package={}", package.name));
    let args = member.into_iter().chain([format!("--{kind}"), name]).chain(module);
    Some(Selector {
        drops: WIDENING.iter().map(|&it| it.to_owned()).collect(),
        ..Selector::flags(args)
    })
}

/// The name of the test or benchmark crate that holds the target, and the filter for its module
/// if it is one of the crate's files with tests of its own.
fn crate_of(target: Target<'_>, kind: &str, folder: &str) -> Option<(String, Option<String>)> {
    let (files, package) = (target.scope.files(), target.scope.package);
    let manifest = files.toml(&package.manifest);
    let declared = |file: &str| {
        let is_it = |written| path::resolve(&package.dir, written).as_deref() == Some(file);
        let table = manifest[kind].items().iter().find(|it| it["path"].text().is_some_and(is_it));
        table?["name"].text().map(str::to_owned)
    };
    if let Some(name) = declared(target.path) {
        return Some((name, None));
    }
    let holds = |file: &str, text: &str| files.text(file).is_some_and(|it| it.contains(text));
    let stem = path::name(target.path).strip_suffix(".rs");
    let is_module_of = |root: &str| {
        path::parent(root) == path::parent(target.path)
            && stem.is_some_and(|stem| holds(root, &format!("mod {stem};")))
    };
    let filter = stem.filter(|_| holds(target.path, "#[test]")).map(|stem| format!("{stem}::"));
    let mut roots = manifest[kind]
        .items()
        .iter()
        .filter_map(|it| path::resolve(&package.dir, it["path"].text()?));
    if let Some(root) = roots.find(|root| is_module_of(root)) {
        return Some((declared(&root)?, filter));
    }
    let base = package.file(folder);
    let first = path::segments(path::strip(&base, target.path)?).next()?;
    let (name, root) = match first.strip_suffix(".rs") {
        Some(stem) => (stem, path::join(&base, first)),
        None => (first, path::join(&base, &format!("{first}/main.rs"))),
    };
    let is_found = !manifest["package"][format!("auto{folder}").as_str()].is_false()
        || manifest[kind].items().iter().any(|it| it["name"].text() == Some(name));
    let name = declared(&root).or_else(|| is_found.then(|| name.to_owned()))?;
    files.is_file(&root).then(|| (name, filter.filter(|_| is_module_of(&root))))
}

/// A list of features may name some that these members lack, so it is not carried over.
pub(super) fn restrict(command: &Command, packages: &[&Package]) -> Option<Vec<Command>> {
    let args = &command.main.args;
    let place = args.iter().position(|it| it == "--workspace" || it == "--all")?;
    let is_excluded = |it: &Package| args.contains(&format!("--exclude={}", it.name));
    if command.main.program != "cargo" || has_flag(args, &["--features", "--doc"]) {
        return None;
    }
    let chosen = packages.iter().filter(|it| !is_excluded(it));
    let chosen: Vec<String> = chosen.map(|it| format!("--package={}", it.name)).collect();
    let mut command = command.clone();
    let is_any = !chosen.is_empty();
    command.main.args.splice(place..=place, chosen);
    command.main.args.retain(|it| !it.starts_with("--exclude="));
    Some(is_any.then_some(command).into_iter().collect())
}

/// Without a path, Cargo takes a member's name from the registry unless the root patches it.
pub(super) fn links_by_name(files: &Files, root: &Package, dependency: &Dependency) -> bool {
    let mut patches = files.toml(&root.manifest)["patch"].entries();
    patches.any(|(_, it)| it[dependency.name.as_str()].exists())
}
