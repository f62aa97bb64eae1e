//! R: packages, and projects that renv or RStudio mark.

mod conventions;
mod description;

use super::{Convention, Ecosystem, Info};
use crate::clean::Artefact;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::language::Language;
use crate::package::{Manager, Package};
use crate::profile::Profile;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::Task;

pub(super) struct R;

static INFO: Info = Info {
    name: "r",
    managers: &["r"],
    languages: &[Language::new("r", &["R", "r", "Rmd"])],
    manifests: &[description::NAME, "renv.lock", "*.Rproj"],
    profiles: &[Profile {
        name: "r-package",
        order: 1,
        marker: description::package_marker,
        supporting: &["NAMESPACE", "R/", "man/"],
        aliases: &["cran"],
    }],
    artefacts: &[
        Artefact::dependencies(&["renv/library", "renv/staging"]).reserved(),
        Artefact::output(&["*.Rcheck"]).reserved().marked_by(&["00check.log"]),
    ],
    audited_files: &["renv.lock"],
    ..Info::USUAL
};

impl Ecosystem for R {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        let described =
            files.find(dir, &[description::NAME]).filter(|it| description::is_for_r(files, it));
        let file = described.clone().or_else(|| files.find(dir, &INFO.manifests[1..]))?;
        let lock_file = files.find(dir, &["renv.lock"]).filter(|it| files.is_committed(it));
        let manager =
            Manager::new("r", Evidence::of(&file, "marks an R project")).locked_by(lock_file);
        Some(match described {
            Some(file) => description::package(files, &file, manager),
            None => Package::new(&file, None, manager),
        })
    }

    fn tasks(&self, _files: &Files, package: &Package) -> Vec<Task> {
        let task = conventions::check(package).map(|command| {
            Task::conventional(
                "r",
                "check",
                command,
                "Build and check the package",
                &package.manifest,
            )
        });
        task.into_iter().collect()
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        conventions::of(scope, role).into_iter().collect()
    }
}

#[cfg(test)]
mod tests;
