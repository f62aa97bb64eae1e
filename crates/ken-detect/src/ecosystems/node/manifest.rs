//! `package.json`: packages, aliases, catalogs and workspace members.

use std::collections::{HashMap, HashSet};

use super::manager;
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::tree::Node;
use crate::{glob, path};

const MANIFEST: &str = "package.json";
const PNPM_WORKSPACE: &str = "pnpm-workspace.yaml";

/// Versions by catalog and package. The default catalog has the empty name.
type Catalogs<'a> = HashMap<(&'a str, &'a str), &'a str>;

pub(super) fn root(files: &Files, dir: &str) -> Package {
    let manager = manager::detect(files, &path::join(dir, MANIFEST));
    let mut root = package(files, dir, manager, &catalogs(files, dir));
    if !files.is_file(&root.manifest) {
        root.manifest = path::join(dir, PNPM_WORKSPACE);
    }
    root
}

/// Whether a manifest below the root only tells Node how to load the files of its folder.
pub(super) fn is_module_marker(files: &Files, dir: &str) -> bool {
    let loading =
        ["type", "main", "module", "types", "typings", "browser", "sideEffects", "private"];
    let keys = || files.json(&path::join(dir, MANIFEST)).entries().map(|(key, _)| key);
    dir != path::ROOT
        && keys().any(|key| key != "private")
        && keys().all(|key| loading.contains(&key))
        && !manager::names_a_manager(files, dir)
}

/// The package in `dir`, for a manager that has no catalogs.
pub(in crate::ecosystems) fn standalone(files: &Files, dir: &str, manager: Manager) -> Package {
    package(files, dir, manager, &Catalogs::new())
}

pub(super) fn members(files: &Files, root: &Package) -> Vec<Package> {
    let catalogs = catalogs(files, &root.dir);
    // Only modern yarn lets a member declare members of its own.
    let nests = root.manager.name == "yarn" && !manager::is_yarn_classic(&root.manager);
    let mut pending = member_folders(files, root);
    let mut seen = HashSet::from([root.dir.clone()]);
    let mut members = Vec::new();
    while let Some(dir) = pending.pop() {
        if files.is_file(&path::join(&dir, MANIFEST)) && seen.insert(dir.clone()) {
            let member = package(files, &dir, root.manager.clone(), &catalogs);
            if nests {
                pending.extend(member_folders(files, &member));
            }
            members.push(member);
        }
    }
    members
}

fn member_folders(files: &Files, root: &Package) -> Vec<String> {
    let (pnpm, lerna) = (root.file(PNPM_WORKSPACE), root.file("lerna.json"));
    let (file, own) = if root.manager.name == "pnpm" {
        (&pnpm, &files.yaml(&pnpm)["packages"])
    } else {
        let field = &files.json(&root.manifest)["workspaces"];
        (&root.manifest, if field.is_map() { &field["packages"] } else { field })
    };
    if own.exists() || !files.is_file(&lerna) {
        return glob::folders(files, file, own.texts());
    }
    match files.jsonc(&lerna)["packages"].present() {
        Some(patterns) => glob::folders(files, &lerna, patterns.texts()),
        None => glob::folders(files, &lerna, ["packages/*"]),
    }
}

/// pnpm and yarn keep catalogs in their own files, bun in `package.json`.
fn catalogs<'a>(files: &'a Files, dir: &str) -> Catalogs<'a> {
    let manifest = files.json(&path::join(dir, MANIFEST));
    let yaml = |name| files.yaml(&path::join(dir, name));
    let holders = [manifest, &manifest["workspaces"], yaml(".yarnrc.yml"), yaml(PNPM_WORKSPACE)];
    let named =
        holders.into_iter().flat_map(|it| it["catalogs"].entries().chain([("", &it["catalog"])]));
    let versions = named.flat_map(|(catalog, entries)| {
        let catalog = if catalog == "default" { "" } else { catalog };
        entries
            .entries()
            .filter_map(move |(name, version)| Some(((catalog, name), version.text()?)))
    });
    versions.collect()
}

fn package(files: &Files, dir: &str, manager: Manager, catalogs: &Catalogs<'_>) -> Package {
    let file = path::join(dir, MANIFEST);
    let manifest = files.json(&file);
    let mut package = Package::new(&file, manifest["name"].text(), manager);
    package.version = manifest["version"].text().map(str::to_owned);
    for (key, class) in [
        ("dependencies", Class::Production),
        ("devDependencies", Class::Development),
        ("peerDependencies", Class::Peer),
        ("optionalDependencies", Class::Optional),
    ] {
        let declared = manifest[key]
            .entries()
            .map(|(alias, node)| dependency(&file, alias, node, class, catalogs));
        package.dependencies.extend(declared);
    }
    package
}

fn dependency(
    file: &str,
    alias: &str,
    node: &Node,
    class: Class,
    catalogs: &Catalogs<'_>,
) -> Dependency {
    let written = node.text().unwrap_or_default();
    let range = match written.strip_prefix("catalog:") {
        Some(catalog) => {
            let catalog = if catalog == "default" { "" } else { catalog };
            catalogs.get(&(catalog, alias)).copied().unwrap_or_default()
        }
        None => written,
    };
    let (name, range) = match range.strip_prefix("npm:").or_else(|| range.strip_prefix("jsr:")) {
        Some(target) => match target.rsplit_once('@').filter(|(name, _)| !name.is_empty()) {
            Some(aliased) => aliased,
            None if target.starts_with(|it: char| it.is_alphabetic() || it == '@') => (target, ""),
            None => (alias, target),
        },
        None => (alias, range),
    };
    // `workspace:` may be followed by a range, by `NAME@RANGE` or by a folder.
    let member = range.strip_prefix("workspace:").unwrap_or_default();
    let name = member.rsplit_once('@').map_or(name, |(name, _)| name);
    let folder = ["file:", "link:", "portal:"].iter().find_map(|scheme| range.strip_prefix(scheme));
    let folder = folder.or(Some(member).filter(|it| it.starts_with('.')));
    // A path, an address or `workspace:*` is no version, and an address may hold a token.
    let version = Some(range).filter(|range| !range.contains([':', '/']));
    Dependency {
        dir: folder.and_then(|written| path::resolve(path::parent(file), written)),
        ..Dependency::new(name, class, file, node.line).version(version)
    }
}
