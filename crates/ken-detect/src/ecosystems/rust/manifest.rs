//! `Cargo.toml`: packages, inherited dependencies and workspace members.

use std::collections::{HashMap, HashSet};

use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::tree::{MISSING, Node};
use crate::{glob, path};

const MANIFEST: &str = "Cargo.toml";

/// What a workspace's root offers its packages.
struct Inheritance<'a> {
    dir: &'a str,
    version: Option<&'a str>,
    dependencies: HashMap<&'a str, &'a Node>,
}

impl<'a> Inheritance<'a> {
    fn of(files: &'a Files, dir: &'a str) -> Self {
        let workspace = &files.toml(&path::join(dir, MANIFEST))["workspace"];
        let dependencies = workspace["dependencies"].entries().collect();
        Self { dir, version: workspace.at("package.version").text(), dependencies }
    }
}

pub(super) fn root(files: &Files, dir: &str) -> Package {
    let lock_file = Some(path::join(dir, "Cargo.lock")).filter(|file| files.is_committed(file));
    let manager = Manager::of("cargo", &path::join(dir, MANIFEST)).locked_by(lock_file);
    package(files, dir, manager, &Inheritance::of(files, dir))
}

/// The folders that `members` lists, and every path dependency of a member inside the workspace.
pub(super) fn members(files: &Files, root: &Package) -> Vec<Package> {
    let Some(workspace) = files.toml(&root.manifest)["workspace"].present() else {
        return Vec::new();
    };
    let resolved = |key| -> Vec<String> {
        workspace[key].texts().filter_map(|it| path::resolve(&root.dir, it)).collect()
    };
    let (listed, excluded) = (resolved("members"), resolved("exclude"));
    // Cargo compares plain prefixes here, and a member listed by name beats an exclusion.
    let is_under =
        |prefixes: &[String], dir: &str| prefixes.iter().any(|it| path::contains(it, dir));
    let is_excluded = |dir: &str| is_under(&excluded, dir) && !is_under(&listed, dir);
    let local = |package: &Package| -> Vec<String> {
        let dirs = package.dependencies.iter().filter_map(|dependency| dependency.dir.clone());
        dirs.filter(|dir| path::contains(&root.dir, dir)).collect()
    };

    let inheritance = Inheritance::of(files, &root.dir);
    let mut pending = glob::folders(files, &root.manifest, workspace["members"].texts());
    pending.extend(local(root));
    let mut seen = HashSet::from([root.dir.clone()]);
    let mut members = Vec::new();
    while let Some(dir) = pending.pop() {
        if seen.insert(dir.clone())
            && !is_excluded(&dir)
            && files.is_file(&path::join(&dir, MANIFEST))
        {
            let member = package(files, &dir, root.manager.clone(), &inheritance);
            pending.extend(local(&member));
            members.push(member);
        }
    }
    members
}

fn package(files: &Files, dir: &str, manager: Manager, inheritance: &Inheritance<'_>) -> Package {
    let file = path::join(dir, MANIFEST);
    let manifest = files.toml(&file);
    let mut package = Package::new(&file, manifest.at("package.name").text(), manager);
    let version = manifest.at("package.version");
    let inherited = inheritance.version.filter(|_| version["workspace"].is_true());
    package.version = version.text().or(inherited).map(str::to_owned);

    let targets = manifest["target"].entries().map(|(_, table)| table);
    for (key, table) in std::iter::once(manifest).chain(targets).flat_map(Node::entries) {
        let class = match key {
            "dependencies" => Class::Production,
            "dev-dependencies" | "dev_dependencies" | "build-dependencies"
            | "build_dependencies" => Class::Development,
            _ => continue,
        };
        let declared =
            table.entries().map(|(alias, node)| dependency(&file, alias, node, class, inheritance));
        package.dependencies.extend(declared);
    }
    add_forwarded_features(&mut package, &manifest["features"]);
    package
}

fn dependency(
    file: &str,
    alias: &str,
    own: &Node,
    class: Class,
    from: &Inheritance<'_>,
) -> Dependency {
    let (source, base) = if own["workspace"].is_true() {
        (from.dependencies.get(alias).copied().unwrap_or(&MISSING), from.dir)
    } else {
        (own, path::parent(file))
    };
    let class = if own["optional"].is_true() { Class::Optional } else { class };
    let name = source["package"].text().unwrap_or(alias);
    Dependency {
        features: source["features"]
            .texts()
            .chain(own["features"].texts())
            .map(str::to_owned)
            .collect(),
        dir: source["path"].text().and_then(|written| path::resolve(base, written)),
        ..Dependency::new(name, class, file, own.line)
            .version(source.text().or(source["version"].text()))
    }
}

/// A package's own features may turn on those of its dependencies: `postgres = ["sqlx/postgres"]`.
fn add_forwarded_features(package: &mut Package, features: &Node) {
    let mut forwarded: HashMap<&str, Vec<String>> = HashMap::new();
    for (name, feature) in
        features.entries().flat_map(|(_, it)| it.texts()).filter_map(|it| it.split_once('/'))
    {
        forwarded.entry(name.trim_end_matches('?')).or_default().push(feature.to_owned());
    }
    for dependency in &mut package.dependencies {
        dependency.features.extend(forwarded.remove(dependency.name.as_str()).unwrap_or_default());
    }
}
