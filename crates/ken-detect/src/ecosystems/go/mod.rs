//! Go, with modules and `go.work`.

mod audit;
mod checks;
mod conventions;
mod coverage;
mod faults;
mod manifest;
mod narrowing;
mod outdated;

use super::{Convention, Ecosystem, Info, Offer};
use crate::analysis::ToolUse;
use crate::checks::Rules;
use crate::clean::Artefact;
use crate::command::Command;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::language::Language;
use crate::narrowing::{Selector, Target};
use crate::package::Package;
use crate::profile::Profile;
use crate::query::Asked;
use crate::role::Role;
use crate::scope::Scope;
use crate::security::Advisory;
use crate::updates::{Edit, Move, Update};
use crate::{limits, path};

pub(super) struct Go;

static INFO: Info = Info {
    name: "go",
    managers: &["go"],
    languages: &[Language::new("go", &["go"])],
    manifests: &["go.mod", "go.work"],
    profiles: &[Profile {
        name: "go-module",
        order: 4,
        marker: |project| project.marker(&["go.mod"]),
        supporting: &["*.go", "cmd/", "internal/"],
        aliases: &["golang"],
    }],
    artefacts: &[Artefact::dependencies(&["vendor"]).marked_by(&["modules.txt"])],
    audited_files: &["go.mod"],
    ..Info::USUAL
};

impl Ecosystem for Go {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        Some(manifest::module(files, dir))
    }

    fn members(&self, files: &Files, root: &Package) -> Vec<Package> {
        manifest::used_folders(files, &root.dir)
            .iter()
            .map(|dir| manifest::module(files, dir))
            .collect()
    }

    /// A major version and a tool's own folder both lie below the path that names the project.
    fn catalogue_names<'a>(&self, dependency: &'a str) -> (&'static str, Vec<&'a str>) {
        (INFO.name, path::ancestors(dependency).take(limits::MODULE_DEPTH).collect())
    }

    fn audit<'a>(&self, scope: Scope<'a>) -> Asked<'a, Advisory> {
        Ok(audit::query(scope))
    }

    fn outdated<'a>(&self, scope: Scope<'a>) -> Asked<'a, Update> {
        outdated::query(scope)
    }

    fn update(&self, scope: Scope<'_>, to: Move<'_>) -> Vec<Edit> {
        outdated::edits(scope, to)
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        conventions::of(scope, role)
    }

    /// `./...` stops at the edge of a module, while formatters go by folders.
    fn reaches(&self, _scope: Scope<'_>, tool: &ToolUse, package: &Package) -> bool {
        let names_it = |arg: &String| {
            let folder = path::resolve(&tool.dir, arg.trim_end_matches("..."));
            arg == "work"
                || arg.contains('$')
                || arg.starts_with(&package.name)
                || folder.is_some_and(|it| path::contains(&package.dir, &it))
        };
        tool.tool.roles.contains(&Role::Format)
            || package.dir == tool.dir
            || tool.args().iter().any(names_it)
    }

    fn fit(&self, scope: Scope<'_>, role: Role, offer: Offer<'_>) -> Result<Command, String> {
        faults::of(scope, role, &offer).map_or(Ok(offer.command), Err)
    }

    fn check_rules(&self) -> &'static Rules {
        &checks::RULES
    }

    /// `go.work` links its modules without a `require`.
    fn unlisted_dependencies<'a>(&self, scope: Scope<'a>) -> Vec<&'a str> {
        scope.imported_members(narrowing::may_import)
    }

    fn select(&self, target: Target<'_>, run: &ToolUse) -> Option<Selector> {
        narrowing::select(target, run)
    }

    fn plain_command(&self, scope: Scope<'_>, role: Role) -> Option<(String, Evidence)> {
        let subcommand = match role {
            Role::Test => "test",
            Role::Lint => "vet",
            _ => return None,
        };
        let line = conventions::on_packages(scope, &["go", subcommand]).to_string();
        Some((line, scope.manifest(format!("go {subcommand} ships with the toolchain"))))
    }
}

#[cfg(test)]
mod tests;
