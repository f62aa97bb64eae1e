//! What to run where no script fits: the tools that the package depends on.

use super::scripts::FAMILY;
use super::{manager, monorepo, typescript};
use crate::command::Command;
use crate::ecosystems::{Convention, each_file};
use crate::evidence::Evidence;
use crate::layout::is_test_file;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

/// A tool that serves a role without a script.
struct Usual {
    /// The dependency that provides it.
    package: &'static str,
    /// Its row in `tools.toml`.
    key: &'static str,
    args: &'static [&'static str],
    /// Files of which it needs one; none if it works without.
    needs: &'static [&'static str],
}

const fn usual(package: &'static str, key: &'static str, args: &'static [&'static str]) -> Usual {
    Usual { package, key, args, needs: &[] }
}

const ESLINT_CONFIGS: &[&str] = &["eslint.config.*", ".eslintrc*"];

const TESTERS: &[Usual] = &[
    usual("vitest", "vitest run", &[]),
    usual("jest", "jest", &[]),
    usual("mocha", "mocha", &[]),
    usual("ava", "ava", &[]),
    usual("jasmine", "jasmine", &[]),
    usual("tap", "tap", &[]),
];
const BROWSER_TESTERS: &[Usual] = &[Usual {
    needs: &["playwright.config.*"],
    ..usual("@playwright/test", "playwright test", &[])
}];
const LINTERS: &[Usual] = &[
    usual("oxlint", "oxlint", &[]),
    usual("@biomejs/biome", "biome lint", &["."]),
    Usual { needs: ESLINT_CONFIGS, ..usual("eslint", "eslint", &["."]) },
    usual("xo", "xo", &[]),
    usual("standard", "standard", &[]),
];
const FORMATTERS: &[Usual] = &[
    usual("prettier", "prettier", &["."]),
    usual("oxfmt", "oxfmt", &[]),
    usual("@biomejs/biome", "biome format", &["."]),
];
const BUILDERS: &[Usual] = &[
    usual("next", "next build", &[]),
    Usual { needs: &["nuxt.config.*"], ..usual("nuxt", "nuxt build", &[]) },
    Usual { needs: &["astro.config.*"], ..usual("astro", "astro build", &[]) },
    Usual { needs: &["nest-cli.json"], ..usual("@nestjs/cli", "nest build", &[]) },
    Usual { needs: &["angular.json"], ..usual("@angular/cli", "ng build", &[]) },
    Usual { needs: &["index.html", "svelte.config.*"], ..usual("vite", "vite build", &[]) },
];

pub(super) fn of(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let by_role = || match role {
        Role::Install => Some(install(scope)),
        Role::Build => first(scope, role, BUILDERS).filter(|_| is_application(scope)),
        Role::Test => tests(scope),
        Role::Lint => first(scope, role, LINTERS),
        Role::Typecheck => typescript::convention(scope),
        Role::Format | Role::FormatCheck => first(scope, role, FORMATTERS),
        Role::Syntax => syntax(scope),
        Role::Dev | Role::Bench => None,
    };
    let has_work = |_: &Convention| role != Role::Test || scope.find_file(is_test).is_some();
    monorepo::nx_target(scope, role).filter(has_work).or_else(by_role)
}

fn install(scope: Scope<'_>) -> Convention {
    let root = &scope.workspace.root;
    let mut convention = Convention::new(manager::install(root), root.manager.evidence.clone());
    let flags = ["--legacy-peer-deps", "--ignore-engines"];
    let runs = || {
        ["npm ci", "npm install", "yarn", "yarn install"]
            .into_iter()
            .flat_map(|key| scope.seen(key))
    };
    for flag in flags {
        if let Some(run) = runs().find(|it| it.words[0] == root.manager.name && it.has(&[flag])) {
            convention.command = convention.command.args([flag]);
            convention.evidence.push(run.evidence.because(format!("installs with {flag}")));
        }
    }
    convention
}

/// A library may depend on a framework without being built by it.
fn is_application(scope: Scope<'_>) -> bool {
    let manifest = scope.files().json(&scope.package.manifest);
    !scope.with_members && !manifest["exports"].exists() && !manifest["peerDependencies"].exists()
}

fn first(scope: Scope<'_>, role: Role, tools: &[Usual]) -> Option<Convention> {
    let is_configured = |tool: &Usual| {
        let in_manifest = scope.files().json(&scope.package.manifest)["eslintConfig"].exists();
        tool.needs.is_empty()
            || scope.config(tool.needs).is_some()
            || tool.key == "eslint" && in_manifest
    };
    let available = tools.iter().filter_map(|tool| {
        let inherited =
            || scope.workspace.root.dependency(tool.package).filter(|_| role != Role::Build);
        Some((tool, scope.package.dependency(tool.package).or_else(inherited)?))
    });
    let available: Vec<_> = available.filter(|(tool, _)| is_configured(tool)).collect();
    let in_use = available.iter().find(|(tool, _)| scope.seen(tool.key).next().is_some());
    let (tool, dependency) = in_use.or(available.first())?;
    let (words, seen) = match role {
        // A test script's arguments usually pick a part of the suite.
        Role::Test | Role::Build => (tool.key.split(' ').map(str::to_owned).collect(), None),
        _ => scope.fitted(tool.key, role, tool.args),
    };
    Some(
        Convention::new(manager::run_tool(scope, tool.package, words), dependency.evidence())
            .citing(seen),
    )
}

fn is_test(file: &str) -> bool {
    let is_script =
        matches!(path::extension(file), Some("js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts"));
    let in_tests = path::segments(file).any(|it| matches!(it, "test" | "__tests__" | "spec"));
    is_script && (in_tests || is_test_file(path::name(file)))
}

fn tests(scope: Scope<'_>) -> Option<Convention> {
    let declared = first(scope, Role::Test, TESTERS);
    // A member inherits the root's runner, which fails where it finds no test.
    if declared.is_some() {
        return declared.filter(|_| scope.is_root() || scope.find_file(is_test).is_some());
    }
    let built_in = || {
        let file = scope.find_file(is_test)?;
        let text = scope.files().head(&file, 2048)?;
        let runners = [("bun:test", ["bun", "test"]), ("node:test", ["node", "--test"])];
        let (module, words) = runners.into_iter().find(|(module, _)| text.contains(module))?;
        Some(Convention::new(
            Command::new(scope.dir(), words),
            Evidence::of(file, format!("imports {module}")),
        ))
    };
    built_in().or_else(|| first(scope, Role::Test, BROWSER_TESTERS).filter(|_| scope.is_root()))
}

fn syntax(scope: Scope<'_>) -> Option<Convention> {
    if let Some(checker) = typescript::convention(scope) {
        return Some(checker);
    }
    // Node cannot parse what only a compiler understands.
    let compiled = ["react", "preact", "solid-js", "vue", "svelte", "@babel/core", "flow-bin"];
    if scope.with_members || compiled.iter().any(|name| scope.dependency(name).is_some()) {
        return None;
    }
    let step = each_file::check(scope, "javascript", "*.js", "node --check")?;
    Some(Convention::new(Command::of(scope.dir(), step), scope.manifest("Node parses its source")))
}

/// The script of the role's name, or else a tool that is declared or merely configured.
pub(super) fn plain(scope: Scope<'_>, role: Role) -> Option<(String, Evidence)> {
    let package = scope.package;
    let mut scripts = scope.project.tasks_in(scope.dir()).iter().filter(|it| it.family == FAMILY);
    if let Some(script) = scripts.find(|it| it.name == role.name()) {
        let line = script.command.to_string().replacen("yarn run ", "yarn ", 1);
        return Some((line, script.evidence.clone()));
    }
    let tools: &[(&str, &str, &[&str])] = match role {
        Role::Test => &[("vitest run", "vitest", &[]), ("jest", "jest", &[])],
        Role::Lint => &[
            ("oxlint", "oxlint", &["oxlint.config.*", ".oxlintrc.json*"]),
            ("biome lint .", "@biomejs/biome", &["biome.json*"]),
            ("eslint .", "eslint", ESLINT_CONFIGS),
        ],
        _ => &[],
    };
    tools.iter().find_map(|&(line, name, configs)| {
        let evidence =
            package.dependency(name).map(|it| it.evidence()).or_else(|| scope.config(configs))?;
        Some((line.to_owned(), evidence))
    })
}
