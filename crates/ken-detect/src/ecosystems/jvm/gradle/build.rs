//! A Gradle build's packages, and what all its scripts share.

use std::collections::HashMap;

use super::catalog::Catalogs;
use super::script::{self, SYNTAX};
use super::settings::{Settings, script_in};
use crate::ecosystems::program;
use crate::ecosystems::variables::Variables;
use crate::files::Files;
use crate::package::{Manager, Package};
use crate::path;

pub(super) struct Build<'a> {
    files: &'a Files,
    settings: Settings<'a>,
    pub catalogs: Catalogs,
    /// From `gradle.properties` and the root's script.
    variables: Variables<'a>,
    /// Each project's name, by [`comparable`] path.
    names: HashMap<String, String>,
}

pub(super) fn root(files: &Files, manifest: &str) -> Package {
    let build = Build::read(files, path::parent(manifest));
    let mut package = build.package(manifest, build.settings.root_name);
    package.other_manifests.extend(build.settings.file.filter(|it| it != manifest));
    package
}

pub(super) fn members(files: &Files, root: &Package) -> Vec<Package> {
    let build = Build::read(files, &root.dir);
    let plugin_versions: HashMap<_, _> =
        root.dependencies.iter().map(|it| (&it.name, &it.version)).collect();
    let members = build.settings.projects.iter().map(|(name, dir)| {
        // A project needs no script; then the settings are all that declares it.
        let manifest = script_in(files, dir).or(build.settings.file.clone()).unwrap_or_default();
        let mut member = build.package(&manifest, Some(name));
        member.dir.clone_from(dir);
        for it in member.dependencies.iter_mut().filter(|it| it.version.is_none()) {
            it.version = plugin_versions.get(&it.name).and_then(|&version| version.clone());
        }
        member
    });
    members.collect()
}

impl<'a> Build<'a> {
    fn read(files: &'a Files, dir: &str) -> Self {
        let mut variables = Variables::default();
        let properties = files.text(&path::join(dir, "gradle.properties")).unwrap_or_default();
        let properties = properties.lines().filter_map(|line| line.split_once('='));
        variables.extend(properties.map(|(name, value)| (name.trim(), value.trim())));
        let script = script_in(files, dir).and_then(|file| files.text(&file));
        variables.extend(program::assignments(&SYNTAX.tokens(script.unwrap_or_default())));
        let settings = Settings::read(files, dir);
        let names = settings.projects.keys().map(|it| (comparable(it), it.clone())).collect();
        Self { files, settings, catalogs: Catalogs::read(files, dir), variables, names }
    }

    /// The project that `:core:my-lib` or the accessor `core.myLib` means.
    pub(super) fn project(&self, written: &str) -> Option<&String> {
        self.names.get(&comparable(written))
    }

    fn package(&self, manifest: &str, name: Option<&str>) -> Package {
        let mut package = Package::new(manifest, name, Manager::of("gradle", manifest));
        if self.settings.file.as_deref() != Some(manifest) {
            let tokens = program::read(self.files, manifest, &SYNTAX);
            let mut variables = self.variables.clone();
            variables.extend(program::assignments(&tokens));
            package.version = variables.expand("$version");
            package.dependencies = script::dependencies(self, &variables, manifest, &tokens);
        }
        package
    }
}

fn comparable(project: &str) -> String {
    project.trim_start_matches(':').replace(':', ".").replace(['-', '_'], "").to_lowercase()
}
