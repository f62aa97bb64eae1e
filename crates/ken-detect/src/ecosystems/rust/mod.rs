//! Rust, with Cargo.

mod artefacts;
mod audit;
mod checks;
mod conventions;
mod manifest;
mod narrowing;
mod outdated;
mod tasks;

use super::{Convention, Ecosystem, Info, Offer};
use crate::analysis::{Call, IfMissing, ToolUse, positionals};
use crate::checks::Rules;
use crate::command::Command;
use crate::config::Word;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::language::Language;
use crate::narrowing::{Selector, Target};
use crate::package::{Dependency, Package};
use crate::path;
use crate::profile::Profile;
use crate::query::Asked;
use crate::role::Role;
use crate::scope::Scope;
use crate::security::{Advisory, Supply};
use crate::tasks::Task;
use crate::updates::{Edit, Move, Update};

pub(super) struct Rust;

static INFO: Info = Info {
    name: "rust",
    managers: &["cargo"],
    languages: &[Language::new("rust", &["rs"])],
    manifests: &["Cargo.toml"],
    profiles: &[Profile {
        name: "rust-crate",
        order: 6,
        marker: |project| project.marker(&["Cargo.toml"]),
        supporting: &["src/lib.rs", "src/main.rs", "tests/"],
        aliases: &["cargo"],
    }],
    artefacts: artefacts::ALL,
    audited_files: &["Cargo.lock"],
    ..Info::USUAL
};

impl Ecosystem for Rust {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        Some(manifest::root(files, dir))
    }

    fn members(&self, files: &Files, root: &Package) -> Vec<Package> {
        manifest::members(files, root)
    }

    fn tasks(&self, files: &Files, package: &Package) -> Vec<Task> {
        tasks::of(files, package)
    }

    fn call(&self, words: &[String]) -> Option<Call> {
        let args = words.split_first().filter(|(program, _)| *program == "cargo")?.1;
        let (index, name) = positionals(args, &["--config", "-Z", "--color"]).next()?;
        let call = Call::new("cargo", vec![name.to_owned()]);
        Some(Call {
            args: args[index + 1..].to_vec(),
            forwards: true,
            if_missing: IfMissing::Tool,
            ..call
        })
    }

    fn audit<'a>(&self, scope: Scope<'a>) -> Asked<'a, Advisory> {
        audit::query(scope)
    }

    fn supply<'a>(&self, scope: Scope<'a>) -> Supply<'a> {
        audit::supply(scope)
    }

    fn outdated<'a>(&self, scope: Scope<'a>) -> Asked<'a, Update> {
        outdated::query(scope)
    }

    fn update(&self, scope: Scope<'_>, to: Move<'_>) -> Vec<Edit> {
        outdated::edits(scope, to)
    }

    fn output_folders(&self, files: &Files, package: &Package) -> Vec<Word> {
        artefacts::output_folders(files, package)
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        conventions::of(scope, role)
    }

    fn reaches(&self, scope: Scope<'_>, tool: &ToolUse, package: &Package) -> bool {
        let chosen = tool.values(&["-p", "--package"]);
        if !chosen.is_empty() {
            return chosen.iter().any(|name| *name == package.name || name.contains('$'));
        }
        let manifest =
            tool.values(&["--manifest-path"]).first().and_then(|it| path::resolve(&tool.dir, it));
        let member = manifest
            .filter(|it| scope.workspace.members.iter().any(|member| member.manifest == *it));
        if let Some(manifest) = member.filter(|_| !tool.has(&["--workspace", "--all"])) {
            return manifest == package.manifest;
        }
        let root = scope.files().toml(&scope.workspace.root.manifest);
        let defaults_to_all =
            !root["package"].exists() && !root.at("workspace.default-members").exists();
        defaults_to_all || tool.has(&["--workspace", "--all"]) || package.dir == tool.dir
    }

    fn fit(&self, scope: Scope<'_>, role: Role, offer: Offer<'_>) -> Result<Command, String> {
        let Offer { command, tools, .. } = offer;
        let clippy = || tools.iter().filter(|it| it.tool.key == "cargo clippy");
        let is_lenient =
            clippy().next().is_some() && !clippy().any(|it| conventions::denies(scope, it));
        if role == Role::Lint
            && is_lenient
            && conventions::lenient_ci(scope, "cargo clippy").is_none()
        {
            return Err("lets clippy's warnings pass".into());
        }
        if role == Role::Test && conventions::skips_tests(scope, tools) {
            return Err("runs only some of the test targets".into());
        }
        Ok(command)
    }

    fn check_rules(&self) -> &'static Rules {
        &checks::RULES
    }

    fn links_by_name(&self, files: &Files, root: &Package, dependency: &Dependency) -> bool {
        narrowing::links_by_name(files, root, dependency)
    }

    fn embedded_files(&self, scope: Scope<'_>) -> Vec<String> {
        narrowing::embedded_files(scope)
    }

    fn restrict(
        &self,
        _scope: Scope<'_>,
        command: &Command,
        packages: &[&Package],
    ) -> Option<Vec<Command>> {
        narrowing::restrict(command, packages)
    }

    fn select(&self, target: Target<'_>, run: &ToolUse) -> Option<Selector> {
        narrowing::select(target, run)
    }

    fn plain_command(&self, scope: Scope<'_>, role: Role) -> Option<(String, Evidence)> {
        let (line, evidence) = match role {
            Role::Test => ("cargo test", scope.manifest("Cargo runs the tests")),
            Role::Lint => (
                "cargo clippy --all-targets --all-features",
                scope.manifest("clippy is ALWAYS chosen, since it ships with the toolchain"),
            ),
            Role::Bench => ("cargo bench", conventions::benchmarks(scope)?),
            _ => return None,
        };
        Some((line.to_owned(), evidence))
    }
}

#[cfg(test)]
mod tests;
