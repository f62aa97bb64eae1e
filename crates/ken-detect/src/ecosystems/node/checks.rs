//! Node's part in the health checks.

use super::{drift, manager};
use crate::checks::{Need, Proof, Rules, Site};
use crate::command::Command;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

pub(super) static RULES: Rules = Rules {
    switches: &[
        ("pnpm_config_verify_deps_before_run", "false"),
        // Without a terminal, `npx` would otherwise download what it lacks.
        ("npm_config_yes", "false"),
    ],
    needs,
    takes_turns: |site| is_orchestrated(site) || builds(site),
    splits: |site| !is_orchestrated(site),
    installers: &[
        ("bun", "npm install --global bun"),
        ("pnpm", "npm install --global pnpm"),
        ("yarn", "npm install --global yarn"),
    ],
    error_statuses: &[("eslint", &[2]), ("knip", &[2])],
    errors: &[
        ("Couldn't find the node_modules state file", "the dependencies are not installed"),
        ("npx canceled due to missing packages", "a program is not installed"),
    ],
    drift: drift::of,
    dead_code,
    ..Rules::USUAL
};

/// These build a member's dependencies before its own task.
const ORCHESTRATORS: [&str; 3] = ["turbo", "nx", "lerna"];

/// Programs whose package has another name.
const PROVIDERS: [(&str, &str); 10] = [
    ("biome", "@biomejs/biome"),
    ("flow", "flow-bin"),
    ("nest", "@nestjs/cli"),
    ("ng", "@angular/cli"),
    ("nuxi", "nuxt"),
    ("playwright", "@playwright/test"),
    ("svelte-kit", "@sveltejs/kit"),
    ("tsc", "typescript"),
    ("tsgo", "@typescript/native-preview"),
    ("vue-cli-service", "@vue/cli-service"),
];

fn is_orchestrated(site: &Site<'_>) -> bool {
    ORCHESTRATORS.iter().any(|name| site.mentions(name))
}

fn builds(site: &Site<'_>) -> bool {
    site.uses().iter().any(|run| run.serves(Role::Build))
}

/// A script falls through to `PATH`, where another version of a declared tool may pass.
fn needs(site: &Site<'_>) -> Vec<Need> {
    let scope = site.scope;
    let is_declared = |program: &&str| {
        let provider = PROVIDERS.iter().find(|(it, _)| it == program).map(|&(_, name)| name);
        scope.dependency(provider.unwrap_or(program)).is_some()
    };
    // Plug'n'Play installs no folder, and runs nothing that is missing.
    let installed = |below: &str| {
        let dirs = scope.packages().map(|it| it.dir.as_str()).chain(path::ancestors(scope.dir()));
        let paths = dirs.map(|dir| path::join(dir, below));
        let pnp = [".pnp.cjs", ".pnp.js"].map(|name| scope.workspace.root.file(name));
        paths.chain(pnp).map(Proof::Path).collect::<Vec<_>>()
    };
    let orchestrators = ORCHESTRATORS.into_iter().filter(|name| site.mentions(name));
    let mut programs: Vec<&str> = site.programs().chain(orchestrators).collect();
    programs.retain(|it| !super::INFO.managers.contains(it) && *it != "node");
    programs.sort_unstable();
    programs.dedup();
    let tools = programs.into_iter().filter(is_declared);
    let tools = tools.map(|it| Need::tool(it, installed(&format!("node_modules/.bin/{it}"))));
    let has_dependencies = scope.packages().any(|it| !it.dependencies.is_empty());
    tools.chain(has_dependencies.then(|| Need::dependencies(installed("node_modules")))).collect()
}

fn dead_code(scope: Scope<'_>) -> Option<Command> {
    scope.package.dependency("knip")?;
    Some(manager::run_tool(scope, "knip", scope.fitted("knip", Role::Lint, &[]).0))
}
