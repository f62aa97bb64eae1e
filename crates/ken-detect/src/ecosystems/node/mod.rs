//! JavaScript and TypeScript on Node or Bun, with npm, pnpm, either yarn, or bun.

mod artefacts;
mod audit;
mod calls;
mod checks;
mod conventions;
mod drift;
mod install;
mod manager;
mod manifest;
mod monorepo;
mod narrowing;
mod nx;
mod outdated;
mod pipeline;
mod scripts;
mod supply;
mod typescript;
mod update;

use std::collections::BTreeMap;

pub(super) use self::manager::names_a_manager;
pub(super) use self::manifest::standalone as package;
use super::{Convention, Ecosystem, Info, Offer};
use crate::analysis::{Call, ToolUse};
use crate::checks::Rules;
use crate::command::Command;
use crate::config::Word;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::language::{Dialect, Language};
use crate::narrowing::{Selector, Target};
use crate::package::{Dependency, Package};
use crate::profile::Profile;
use crate::query::Asked;
use crate::role::Role;
use crate::scope::Scope;
use crate::security::{Advisory, Supply};
use crate::tasks::Task;
use crate::updates::{Edit, Move, Update};

pub(super) struct Node;

pub(super) const LANGUAGES: &[Language] = &[
    Language::new("javascript", &["js", "jsx", "mjs", "cjs"]),
    Language::new("typescript", &["ts", "tsx", "mts", "cts"]),
];

static INFO: Info = Info {
    name: "node",
    managers: &["npm", "pnpm", "yarn", "bun"],
    languages: LANGUAGES,
    dialects: &[Dialect {
        files: Language::new("component", &["vue", "svelte", "astro"]),
        language: language_of_components,
    }],
    manifests: &["package.json", "pnpm-workspace.yaml"],
    members_run_alone: true,
    profiles: &[Profile {
        name: "typescript-package",
        order: 3,
        marker: |project| project.marker(&["package.json"]).and(project.marker(&["tsconfig.json"])),
        supporting: &["package.json", "src/", "*.ts"],
        aliases: &["npm"],
    }],
    artefacts: artefacts::ALL,
    ..Info::USUAL
};

fn language_of_components(
    files: &Files,
    dir: &str,
    counts: &BTreeMap<&str, usize>,
) -> &'static str {
    let count = |language| counts.get(language).copied().unwrap_or_default();
    let is_typed = match count("typescript").cmp(&count("javascript")) {
        std::cmp::Ordering::Equal => files.folder(dir).has_file("tsconfig.json"),
        order => order.is_gt(),
    };
    if is_typed { "typescript" } else { "javascript" }
}

/// Whether a line of JavaScript may name a module to load.
pub(super) fn may_import(line: &str) -> bool {
    ["import", "from ", "require("].iter().any(|it| line.contains(it))
}

impl Ecosystem for Node {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn open(&self, files: &Files, dir: &str) -> Option<Package> {
        let is_package =
            !super::deno::manages(files, dir) && !manifest::is_module_marker(files, dir);
        is_package.then(|| manifest::root(files, dir))
    }

    fn members(&self, files: &Files, root: &Package) -> Vec<Package> {
        manifest::members(files, root)
    }

    fn monorepo_kinds(&self, files: &Files, root: &Package) -> Vec<&'static str> {
        monorepo::kinds(files, root)
    }

    fn platform_folders(&self, package: &Package) -> &'static [&'static str] {
        let frameworks = ["react-native", "expo", "@capacitor/core", "@nativescript/core"];
        let is_app = frameworks.iter().any(|name| package.dependency(name).is_some());
        if is_app { &["android", "ios", "macos", "windows"] } else { &[] }
    }

    fn tasks(&self, files: &Files, package: &Package) -> Vec<Task> {
        scripts::of(files, package)
    }

    fn call(&self, words: &[String]) -> Option<Call> {
        calls::read(words)
    }

    fn run_tool(
        &self,
        scope: Scope<'_>,
        provider: &Dependency,
        words: Vec<String>,
    ) -> Option<Command> {
        Some(manager::run_tool(scope, &provider.name, words))
    }

    fn audit<'a>(&self, scope: Scope<'a>) -> Asked<'a, Advisory> {
        audit::query(scope)
    }

    fn supply<'a>(&self, scope: Scope<'a>) -> Supply<'a> {
        supply::of(scope)
    }

    fn outdated<'a>(&self, scope: Scope<'a>) -> Asked<'a, Update> {
        outdated::query(scope)
    }

    fn update(&self, scope: Scope<'_>, to: Move<'_>) -> Vec<Edit> {
        update::edits(scope, to)
    }

    fn output_folders(&self, files: &Files, package: &Package) -> Vec<Word> {
        artefacts::output_folders(files, package)
    }

    fn listed_for_cleaning(&self, files: &Files, package: &Package) -> Vec<Word> {
        artefacts::listed(files, package)
    }

    fn conventions(&self, scope: Scope<'_>, role: Role) -> Vec<Convention> {
        conventions::of(scope, role)
    }

    fn across_members(&self, scope: Scope<'_>, name: &str) -> Option<Command> {
        monorepo::across_members(scope, name)
    }

    fn reaches(&self, scope: Scope<'_>, tool: &ToolUse, package: &Package) -> bool {
        monorepo::reaches(scope, tool, package)
    }

    fn fit(&self, scope: Scope<'_>, role: Role, offer: Offer<'_>) -> Result<Command, String> {
        let Offer { task, command, tools } = offer;
        for tool in tools {
            if role == Role::Typecheck && typescript::checks_nothing(scope.files(), tool) {
                return Err(
                    "checks no file, since tsconfig.json only refers to other projects".into()
                );
            }
            if role == Role::Typecheck && typescript::writes_beside_source(scope.files(), tool) {
                return Err("writes JavaScript beside the source".into());
            }
            if conventions::is_gone(scope, tool) {
                return Err("runs `next lint`, which Next.js 16 no longer has".into());
            }
            if role == Role::Install
                && tool.serves(role)
                && !manager::installs_for_development(scope, tool)
            {
                return Err(format!("is not this project's full install (`{}`)", tool.line()));
            }
        }
        if role.is_check()
            && let Some(fault) = nx::fault_of_script(scope, task)
        {
            return Err(fault);
        }
        let build = (role == Role::Test).then(|| conventions::build_for(scope, task, tools));
        Ok(command.after(build.flatten()))
    }

    fn check_rules(&self) -> &'static Rules {
        &checks::RULES
    }

    fn links_by_name(&self, files: &Files, root: &Package, dependency: &Dependency) -> bool {
        narrowing::links_by_name(files, root, dependency)
    }

    fn restrict(
        &self,
        scope: Scope<'_>,
        command: &Command,
        packages: &[&Package],
    ) -> Option<Vec<Command>> {
        narrowing::restrict(scope, command, packages).map(|it| vec![it])
    }

    fn select(&self, target: Target<'_>, run: &ToolUse) -> Option<Selector> {
        narrowing::select(target, run)
    }

    fn plain_command(&self, scope: Scope<'_>, role: Role) -> Option<(String, Evidence)> {
        conventions::plain(scope, role)
    }

    /// Every manager but pnpm puts all members where any of them can import them.
    fn unlisted_dependencies<'a>(&self, scope: Scope<'a>) -> Vec<&'a str> {
        let is_strict = scope.package.manager.name == "pnpm";
        if is_strict { Vec::new() } else { scope.imported_members(may_import) }
    }
}

#[cfg(test)]
mod tests;
