//! `deno.json`: imports, workspace members, and who is in charge beside a `package.json`.

use crate::ecosystems::node;
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::tree::{MISSING, Node};
use crate::{glob, path};

pub(super) const CONFIGS: &[&str] = &["deno.json", "deno.jsonc"];
pub(super) const PACKAGE_JSON: &str = "package.json";

/// The configuration in `dir`. Deno allows comments under either name.
pub(super) fn config<'a>(files: &'a Files, dir: &str) -> &'a Node {
    files.find(dir, CONFIGS).map_or(&MISSING, |file| files.jsonc(&file))
}

/// Whether the `package.json` in `dir` is Deno's to install and run, rather than a Node manager's.
pub(in crate::ecosystems) fn manages(files: &Files, dir: &str) -> bool {
    let mut roots = path::ancestors(dir).filter(|root| files.find(root, CONFIGS).is_some());
    roots.any(|root| {
        let is_member = |written: &str| {
            path::resolve(root, written).is_some_and(|pattern| glob::matches(&pattern, dir))
        };
        (root == dir || member_patterns(config(files, root)).any(is_member)) && leads(files, root)
    })
}

fn leads(files: &Files, dir: &str) -> bool {
    let config = config(files, dir);
    let has_scripts = || files.json(&path::join(dir, PACKAGE_JSON))["scripts"].exists();
    !node::names_a_manager(files, dir)
        && (files.folder(dir).has_file("deno.lock")
            || config["workspace"].exists()
            || config["tasks"].exists() && !has_scripts())
}

pub(super) fn root(files: &Files, dir: &str) -> Option<Package> {
    let file = files.find(dir, CONFIGS)?;
    let config = files.jsonc(&file);
    // In a Node package, a configuration without tasks only serves to publish or to format.
    let is_nodes = files.folder(dir).has_file(PACKAGE_JSON) && !manages(files, dir);
    if is_nodes && !config["tasks"].exists() {
        return None;
    }
    let lock = &config["lock"];
    let named = lock["path"].text().or(lock.text()).filter(|_| !lock.is_true());
    let lock_file = path::resolve(dir, named.unwrap_or("deno.lock"));
    let lock_file = lock_file.filter(|it| files.is_committed(it));
    package(files, dir, Manager::of("deno", &file).locked_by(lock_file))
}

pub(super) fn members(files: &Files, root: &Package) -> Vec<Package> {
    let mut dirs = glob::folders(files, &root.manifest, member_patterns(config(files, &root.dir)));
    if let Some(file) = package_json(files, &root.dir) {
        dirs.extend(glob::folders(files, &file, files.json(&file)["workspaces"].texts()));
    }
    dirs.iter().filter_map(|dir| package(files, dir, root.manager.clone())).collect()
}

fn member_patterns(config: &Node) -> impl Iterator<Item = &str> {
    let field = &config["workspace"];
    if field.is_map() { &field["members"] } else { field }.texts()
}

/// The `package.json` of `dir`, if it is Deno's.
pub(super) fn package_json(files: &Files, dir: &str) -> Option<String> {
    files.find(dir, &[PACKAGE_JSON]).filter(|_| manages(files, dir))
}

fn package(files: &Files, dir: &str, manager: Manager) -> Option<Package> {
    let for_node = package_json(files, dir).map(|_| node::package(files, dir, manager.clone()));
    let Some(file) = files.find(dir, CONFIGS) else { return for_node };
    let config = files.jsonc(&file);
    let name = config["name"].text().or(for_node.as_ref().map(|it| it.name.as_str()));
    let mut package = Package::new(&file, name, manager);
    package.version = config["version"].text().map(str::to_owned);
    package.dependencies.extend(imports(&file, config));
    let import_map = config["importMap"].text().and_then(|it| path::resolve(dir, it));
    if let Some(map) = import_map.filter(|it| files.is_file(it) && !config["imports"].exists()) {
        package.dependencies.extend(imports(&map, files.jsonc(&map)));
        package.other_manifests.push(map);
    }
    if let Some(for_node) = for_node {
        package.version = package.version.or(for_node.version);
        package.dependencies.extend(for_node.dependencies);
        package.other_manifests.push(for_node.manifest);
    }
    Some(package)
}

fn imports<'a>(file: &'a str, map: &'a Node) -> impl Iterator<Item = Dependency> + 'a {
    map["imports"].entries().filter_map(move |(_, target)| {
        let (name, version) = identify(target.text()?)?;
        Some(Dependency::new(name, Class::Production, file, target.line).version(version))
    })
}

/// The package and version that a specifier means. npm's packages go by their bare names.
fn identify(specifier: &str) -> Option<(String, Option<&str>)> {
    let (scheme, rest) = specifier.split_once(':')?;
    let rest = rest.trim_start_matches('/');
    let (prefix, rest) = match (scheme, rest.split_once('/')) {
        ("npm", _) => ("", rest),
        ("jsr", _) => ("jsr:", rest),
        ("https", Some(("esm.sh" | "unpkg.com" | "cdn.skypack.dev", rest))) => {
            ("", rest.trim_start_matches('*'))
        }
        ("https", Some(("deno.land", rest))) => {
            rest.strip_prefix("x/").map_or(("deno.land/", rest), |rest| ("deno.land/x/", rest))
        }
        _ => return None,
    };
    let (scope, rest) = match rest.split_once('/').filter(|_| rest.starts_with('@')) {
        Some((scope, rest)) => (format!("{scope}/"), rest),
        None => (String::new(), rest),
    };
    let mut parts = rest.split(['/', '?']).next()?.splitn(2, '@');
    let name = parts.next().filter(|name| !name.is_empty())?;
    Some((format!("{prefix}{scope}{name}"), parts.next()))
}
