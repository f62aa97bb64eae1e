//! Julia, with Pkg.

mod conventions;

use std::collections::HashMap;

use super::{Convention, Ecosystem, Info};
use crate::clean::Artefact;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::language::Language;
use crate::package::{Class, Dependency, Manager, Package};
use crate::path;
use crate::profile::Profile;
use crate::project::Project;
use crate::role::Role;
use crate::scope::Scope;
use crate::tree::Node;

pub(super) struct Julia;

static INFO: Info = Info {
    name: "julia",
    managers: &["julia"],
    languages: &[Language::new("julia", &["jl"])],
    manifests: &["JuliaProject.toml", "Project.toml"],
    profiles: &[Profile {
        name: "julia-package",
        order: 5,
        marker: package_marker,
        supporting: &["src/", "test/"],
        aliases: &[],
    }],
    artefacts: &[
        Artefact::output(&["docs/build"]).marked_by(&[".documenter-siteinfo.json"]),
        Artefact::dependencies(&[".CondaPkg"]).reserved(),
    ],
    ..Info::USUAL
};

impl Ecosystem for Julia {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        let file = files.find(dir, INFO.manifests)?;
        let project = files.toml(&file);
        let lock_file = files.find(dir, &["JuliaManifest.toml", "Manifest.toml"]);
        let manager =
            Manager::of("julia", &file).locked_by(lock_file.filter(|it| files.is_committed(it)));
        let mut package = Package::new(&file, project["name"].text(), manager);
        package.version = project["version"].text().map(str::to_owned);
        package.dependencies = [
            dependencies(files, &file, "deps", Class::Production),
            dependencies(files, &file, "weakdeps", Class::Optional),
            dependencies(files, &file, "extras", Class::Development),
        ]
        .concat();
        if let Some(tests) = files.find(&package.file("test"), INFO.manifests) {
            let mut needed = dependencies(files, &tests, "deps", Class::Development);
            needed.retain(|it| it.name != package.name);
            package.dependencies.append(&mut needed);
            package.other_manifests.push(tests);
        }
        Some(package)
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        conventions::of(scope, role).into_iter().collect()
    }
}

/// Without a name and a UUID, the manifest describes only an environment.
fn package_marker(project: &Project) -> Option<Evidence> {
    let is_package = |manifest: &Node| manifest["name"].exists() && manifest["uuid"].exists();
    project.marker(INFO.manifests).filter(|it| is_package(project.files().toml(&it.file)))
}

/// A table maps names to UUIDs. Versions are in `compat`, and folders in `sources`.
fn dependencies(files: &Files, file: &str, table: &str, class: Class) -> Vec<Dependency> {
    let project = files.toml(file);
    let by_name = |table: &str| project[table].entries().collect::<HashMap<_, _>>();
    let (versions, sources) = (by_name("compat"), by_name("sources"));
    let declared = project[table].entries().map(|(name, uuid)| {
        let folder = sources.get(name).and_then(|it| it["path"].text());
        Dependency {
            dir: folder.and_then(|written| path::resolve(path::parent(file), written)),
            ..Dependency::new(name, class, file, uuid.line)
                .version(versions.get(name).and_then(|it| it.text()))
        }
    });
    declared.collect()
}

#[cfg(test)]
mod tests;
