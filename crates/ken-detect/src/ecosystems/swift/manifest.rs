//! `Package.swift`.

use std::collections::HashSet;

use crate::ecosystems::program::{self, Call, repository_name};
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::path;
use crate::tokens::Syntax;

pub(super) const FILE: &str = "Package.swift";

const SYNTAX: Syntax = Syntax { quotes: &["\"\"\"", "\""], ..Syntax::SLASHES };

pub(super) fn package(files: &Files, dir: &str) -> Option<Package> {
    let file = files.find(dir, &[FILE])?;
    let tokens = program::read(files, &file, &SYNTAX);
    let name = program::calls(&tokens, |it| it == "Package").find_map(|it| it.text_of("name"));
    let lock_file = files.find(dir, &["Package.resolved"]).filter(|it| files.is_committed(it));
    let mut package = Package::new(&file, name, Manager::of("swiftpm", &file).locked_by(lock_file));

    // A package is for development if only the tests name it.
    let named_by = |kinds: &[&str]| -> HashSet<String> {
        let targets = program::calls(&tokens, |it| kinds.contains(&it));
        targets
            .flat_map(|it| it.args)
            .filter_map(|(it, _)| it.text())
            .map(str::to_lowercase)
            .collect()
    };
    let (in_tests, in_product) =
        (named_by(&["testTarget"]), named_by(&["target", "executableTarget", "macro"]));
    for call in program::calls(&tokens, |it| it == "package") {
        let Some(mut dependency) = dependency(call, &file) else { continue };
        let name = &dependency.name;
        if (in_tests.contains(name) || name.ends_with("-plugin")) && !in_product.contains(name) {
            dependency.class = Class::Development;
        }
        package.dependencies.push(dependency);
    }
    Some(package)
}

fn dependency(call: Call<'_, '_>, file: &str) -> Option<Dependency> {
    let source = ["url", "path", "id"].iter().find_map(|key| call.text_of(key))?;
    let mut after_source =
        call.args.iter().filter_map(|(it, _)| it.text()).skip_while(|it| *it != source);
    let version = after_source.nth(1).filter(|it| it.starts_with(|it: char| it.is_ascii_digit()));
    let dir = call.text_of("path").and_then(|it| path::resolve(path::parent(file), it));
    let name = repository_name(dir.as_deref().unwrap_or(source));
    Some(Dependency {
        dir,
        ..Dependency::new(name, Class::Production, file, call.line).version(version)
    })
}

/// Where the manifest declares targets by the function `kind`.
pub(super) fn targets(files: &Files, file: &str, kind: &str) -> Vec<Evidence> {
    let tokens = SYNTAX.tokens(files.text(file).unwrap_or_default());
    let calls = program::calls(&tokens, |it| it == kind);
    calls.map(|it| Evidence::at(file, it.line, format!("has a `{kind}`"))).collect()
}
