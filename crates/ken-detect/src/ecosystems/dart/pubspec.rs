//! `pubspec.yaml`, and the members of a pub or Melos workspace.

use std::collections::HashSet;

use super::melos;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::{Class, Dependency, Manager, Package};
use crate::{glob, path};

pub(super) const NAME: &str = "pubspec.yaml";

pub(super) fn root(files: &Files, dir: &str) -> Package {
    let file = files.find(dir, &[NAME, melos::NAME]).unwrap_or_else(|| path::join(dir, NAME));
    let lock_file = files.find(dir, &["pubspec.lock"]).filter(|it| files.is_committed(it));
    let mut root = package(files, &file, Manager::of("pub", &file).locked_by(lock_file));
    root.other_manifests.extend(files.find(dir, &[melos::NAME]).filter(|it| *it != file));
    root
}

pub(super) fn is_workspace(files: &Files, root: &Package) -> bool {
    files.yaml(&root.manifest)["workspace"].exists()
}

/// A member of a pub workspace may list members of its own.
pub(super) fn members(files: &Files, root: &Package) -> Vec<Package> {
    let listed = |file: &str| glob::folders(files, file, files.yaml(file)["workspace"].texts());
    let mut pending = if is_workspace(files, root) {
        listed(&root.manifest)
    } else {
        melos::folders(files, root)
    };
    let mut seen = HashSet::from([root.dir.clone()]);
    let mut members = Vec::new();
    while let Some(dir) = pending.pop() {
        let file = path::join(&dir, NAME);
        if files.is_file(&file) && seen.insert(dir) {
            pending.extend(listed(&file));
            members.push(package(files, &file, root.manager.clone()));
        }
    }
    members
}

fn package(files: &Files, file: &str, manager: Manager) -> Package {
    let manifest = files.yaml(file);
    if manifest.text().is_some() || manifest.is_list() {
        files.warn(Evidence::at(file, manifest.line, "invalid pubspec: it is not a map"));
    }
    let mut package = Package::new(file, manifest["name"].text(), manager);
    package.version = manifest["version"].text().map(str::to_owned);
    for (key, class) in
        [("dependencies", Class::Production), ("dev_dependencies", Class::Development)]
    {
        package.dependencies.extend(manifest[key].entries().map(|(name, source)| {
            let version = source["version"].text().or(source.text()).filter(|it| *it != "any");
            Dependency {
                group: source["sdk"].text().map(str::to_owned),
                dir: source["path"].text().and_then(|it| path::resolve(path::parent(file), it)),
                ..Dependency::new(name, class, file, source.line).version(version)
            }
        }));
    }
    package
}

/// Whether any dependency comes with the Flutter SDK, which the `dart` command cannot resolve.
pub(super) fn needs_flutter(package: &Package) -> bool {
    package.dependencies.iter().any(|it| it.group.as_deref() == Some("flutter"))
}
