//! A package's `.cabal` file, or the `package.yaml` that it is generated from.

use super::cabal;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::tree::Node;

/// The kinds of component, by Cabal's name and by hpack's.
const COMPONENTS: [(&str, &str); 4] = [
    ("library", "internal-libraries"),
    ("executable", "executables"),
    ("test-suite", "tests"),
    ("benchmark", "benchmarks"),
];

pub(super) fn package(files: &Files, dir: &str, manager: &Manager) -> Option<Package> {
    let file = files.find(dir, &["package.yaml", "*.cabal"])?;
    let mut package = Package::new(&file, None, manager.clone());
    if is_hpack(&file) {
        read_hpack(files.yaml(&file), &mut package);
    } else {
        read_cabal(files, &mut package);
    }
    let Package { name, dependencies, .. } = &mut package;
    dependencies.retain(|it| it.name != *name);
    Some(package)
}

fn is_hpack(file: &str) -> bool {
    file.ends_with(".yaml")
}

/// Where a package declares components of a kind, given by Cabal's name for it.
pub(super) fn components(files: &Files, package: &Package, kind: &str) -> Vec<Evidence> {
    let file = &package.manifest;
    let lines: Vec<u32> = if is_hpack(file) {
        let keys = COMPONENTS.iter().filter(|(it, _)| *it == kind);
        keys.flat_map(|(_, key)| files.yaml(file)[key].entries()).map(|(_, it)| it.line).collect()
    } else {
        let starts =
            |text: &str| text.split(' ').next().is_some_and(|it| it.eq_ignore_ascii_case(kind));
        let lines = files.text(file).unwrap_or_default().lines().zip(1..);
        lines.filter(|(text, _)| starts(text)).map(|(_, line)| line).collect()
    };
    lines
        .into_iter()
        .map(|line| Evidence::at(file, line, format!("declares a component: {kind}")))
        .collect()
}

/// `name >= 1.2 && < 2`, for a component of some kind.
fn dependency(text: &str, kind: &str, file: &str, line: u32) -> Option<Dependency> {
    let text = text.trim();
    let end = text.find(|it: char| !it.is_alphanumeric() && it != '-').unwrap_or(text.len());
    let (name, range) = text.split_at(end);
    let is_aside = ["test-suite", "benchmark"].iter().any(|it| it.eq_ignore_ascii_case(kind));
    let class = if is_aside { Class::Development } else { Class::Production };
    // The items of `name:{a, b}` and `== {1, 2}` are no packages.
    let is_name = name.contains(char::is_alphabetic) && !range.trim_end().ends_with('}')
        || range.contains('{');
    let range = Some(range).filter(|it| !it.contains([':', '{']));
    (is_name && !name.is_empty()).then(|| Dependency::new(name, class, file, line).version(range))
}

fn read_cabal(files: &Files, package: &mut Package) {
    let file = package.manifest.clone();
    let Some(text) = files.text(&file) else { return };
    let mut is_named = false;
    for value in cabal::values(text).filter(|it| !it.text.is_empty()) {
        if value.is("build-depends") {
            let listed = value
                .text
                .split(',')
                .filter_map(|it| dependency(it, value.stanza, &file, value.line));
            package.dependencies.extend(listed);
        } else if value.is("name") && value.stanza.is_empty() {
            value.text.clone_into(&mut package.name);
            is_named = true;
        } else if value.is("version") && value.stanza.is_empty() {
            package.version = Some(value.text.to_owned());
        }
    }
    if !is_named {
        files.warn(Evidence::at(file, 1, "invalid Cabal file: it has no `name` field"));
    }
}

fn read_hpack(manifest: &Node, package: &mut Package) {
    let file = package.manifest.clone();
    if let Some(name) = manifest["name"].text() {
        name.clone_into(&mut package.name);
    }
    package.version = manifest["version"].text().map(str::to_owned);
    let named = COMPONENTS
        .iter()
        .flat_map(|&(kind, key)| manifest[key].entries().map(move |(_, it)| (kind, it)));
    for (kind, section) in [("", manifest), ("", &manifest["library"])].into_iter().chain(named) {
        let list = &section["dependencies"];
        let mapped = list
            .entries()
            .map(|(name, it)| (format!("{name} {}", it.text().unwrap_or_default()), it));
        let listed = list
            .items()
            .iter()
            .filter_map(|it| Some((it.text().or(it["name"].text())?.to_owned(), it)));
        package.dependencies.extend(
            mapped.chain(listed).filter_map(|(text, it)| dependency(&text, kind, &file, it.line)),
        );
    }
}
