//! Haskell, with Cabal or Stack.

mod cabal;
mod conventions;
mod manifest;

use super::{Convention, Ecosystem, Info};
use crate::clean::Artefact;
use crate::files::Files;
use crate::language::Language;
use crate::package::{Manager, Package};
use crate::role::Role;
use crate::scope::Scope;
use crate::{ci, glob, path};

pub(super) struct Haskell;

static INFO: Info = Info {
    name: "haskell",
    managers: &["cabal", "stack"],
    languages: &[Language::new("haskell", &["hs", "lhs", "hsc"])],
    manifests: &["*.cabal", "cabal.project", "stack.yaml"],
    artefacts: &[Artefact::output(&["dist-newstyle", ".stack-work"]).reserved()],
    audited_files: &["cabal.project.freeze", "stack.yaml.lock"],
    ..Info::USUAL
};

impl Ecosystem for Haskell {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        let manager = manager(files, dir)?;
        let own = manifest::package(files, dir, &manager);
        own.or_else(|| Some(Package::new(&files.find(dir, INFO.manifests)?, None, manager)))
    }

    fn members(&self, files: &Files, root: &Package) -> Vec<Package> {
        let is_stack = root.manager.name == "stack";
        let file = root.file(if is_stack { "stack.yaml" } else { "cabal.project" });
        let patterns: Vec<&str> = if is_stack {
            files.yaml(&file)["packages"].texts().collect()
        } else {
            cabal::project_packages(files.text(&file).unwrap_or_default())
        };
        let folders = patterns
            .into_iter()
            .map(|it| if it.ends_with(".cabal") { path::parent(it) } else { it });
        let dirs = glob::folders(files, &file, folders);
        dirs.iter().filter_map(|dir| manifest::package(files, dir, &root.manager)).collect()
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        conventions::of(scope, role).into_iter().collect()
    }
}

/// Stack where it has its file, unless CI or the docs use Cabal more.
fn manager(files: &Files, dir: &str) -> Option<Manager> {
    let stack = files.find(dir, &["stack.yaml"]);
    let cabal = files.find(dir, &["cabal.project", "*.cabal"]);
    let used =
        stack.as_ref().and(cabal.as_ref()).and_then(|_| ci::most_used(files, &["stack", "cabal"]));
    let manager = match (used, stack) {
        (Some((name, evidence)), _) => Manager::new(name, evidence),
        (None, Some(file)) => Manager::of("stack", &file),
        (None, None) => Manager::of("cabal", &cabal?),
    };
    let lock = if manager.name == "stack" { "stack.yaml.lock" } else { "cabal.project.freeze" };
    Some(manager.locked_by(files.find(dir, &[lock]).filter(|it| files.is_committed(it))))
}

#[cfg(test)]
mod tests;
