//! `MODULE.bazel`, and the older `WORKSPACE`.

use std::collections::HashMap;

use crate::ecosystems::program::{self, Call};
use crate::files::Files;
use crate::layout::FolderKind;
use crate::package::{Class, Dependency, Manager, Package};
use crate::path;
use crate::tokens::{Syntax, bracketed};

pub(super) const FILES: &[&str] = &["MODULE.bazel", "WORKSPACE.bazel", "WORKSPACE"];

pub(super) fn module(files: &Files, dir: &str) -> Option<Package> {
    let file = files.find(dir, FILES)?;
    let lock_file = files.find(dir, &["MODULE.bazel.lock"]).filter(|it| files.is_committed(it));
    let mut package = Package::new(&file, None, Manager::of("bazel", &file).locked_by(lock_file));
    let tokens = program::read(files, &file, &Syntax::HASH);
    for call in program::calls(&tokens, |_| true) {
        match (call.name, call.text_of("name")) {
            ("module" | "workspace", Some(name)) => {
                name.clone_into(&mut package.name);
                package.version = call.text_of("version").map(str::to_owned);
            }
            (
                "bazel_dep" | "http_archive" | "git_repository" | "new_git_repository" | "maybe",
                Some(name),
            ) => {
                let version = call.text_of("version").or_else(|| call.text_of("tag"));
                package
                    .dependencies
                    .push(Dependency::new(name, class(call), &file, call.line).version(version));
            }
            ("install" | "maven_install", _) => package.dependencies.extend(artifacts(call, &file)),
            _ => {}
        }
    }
    Some(package)
}

fn class(call: Call<'_, '_>) -> Class {
    if call.sets("dev_dependency", "True") { Class::Development } else { Class::Production }
}

/// The Maven artifacts that rules_jvm_external fetches.
fn artifacts(call: Call<'_, '_>, file: &str) -> Vec<Dependency> {
    let listed =
        bracketed(program::value_of(call.args, "artifacts")).filter_map(|(_, text, line)| {
            let (name, version) = text.rsplit_once(':').filter(|(name, _)| name.contains(':'))?;
            Some(Dependency::new(name, Class::Production, file, line).version(Some(version)))
        });
    listed.collect()
}

/// The modules that the root takes from its own folders, each under the name that the root sees.
pub(super) fn local_modules(files: &Files, root: &Package) -> Vec<Package> {
    let tokens = Syntax::HASH.tokens(files.text(&root.manifest).unwrap_or_default());
    let renamed = program::calls(&tokens, |it| it == "bazel_dep");
    let renamed: HashMap<_, _> =
        renamed.filter_map(|it| it.text_of("name").zip(it.text_of("repo_name"))).collect();
    let overrides =
        program::calls(&tokens, |it| matches!(it, "local_path_override" | "local_repository"));
    let modules = overrides.filter_map(|call| {
        let name = call.text_of("module_name").or_else(|| call.text_of("name"))?;
        let dir = path::resolve(&root.dir, call.text_of("path")?)?;
        let is_own = FolderKind::along(path::strip(&root.dir, &dir)?) == FolderKind::Product;
        let name = (*renamed.get(name).unwrap_or(&name)).to_owned();
        Some(Package { name, ..is_own.then(|| module(files, &dir))?? })
    });
    modules.collect()
}
