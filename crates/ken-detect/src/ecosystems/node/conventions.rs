//! What to run where no script fits: the tools that the package depends on.

use super::scripts::FAMILY;
use super::{install, manager, monorepo, typescript};
use crate::analysis::ToolUse;
use crate::command::{Command, Step};
use crate::ecosystems::{Convention, each_file};
use crate::evidence::Evidence;
use crate::layout::is_test_file;
use crate::package::Dependency;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::Task;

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
/// These count only where the project runs them, and then before the others.
const FRAMEWORK_LINTERS: &[Usual] = &[
    usual("next", "next lint", &[]),
    usual("@vue/cli-service", "vue-cli-service lint", &[]),
    usual("@angular/cli", "ng lint", &[]),
    usual("expo", "expo lint", &[]),
];
/// These count only beside another, with the paths that the project's `lint` gives them.
const SIDE_LINTERS: &[Usual] = &[
    usual("stylelint", "stylelint", &[]),
    usual("markdownlint-cli", "markdownlint", &[]),
    usual("markdownlint-cli2", "markdownlint-cli2", &[]),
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

pub(super) fn of(scope: Scope<'_>, role: Role) -> Vec<Convention> {
    let has_work = |_: &Convention| role != Role::Test || scope.find_file(is_test).is_some();
    if let Some(target) = monorepo::nx_target(scope, role).filter(has_work) {
        return vec![target];
    }
    let convention = match role {
        Role::Install => return install::conventions(scope),
        Role::Build => first(scope, role, BUILDERS).filter(|_| is_application(scope)),
        Role::Test => tests(scope),
        Role::Lint => return linters(scope),
        Role::Typecheck => typescript::convention(scope),
        Role::Format | Role::FormatCheck => first(scope, role, FORMATTERS),
        Role::Syntax => syntax(scope),
        Role::Dev | Role::Bench => None,
    };
    convention.into_iter().collect()
}

/// A library may depend on a framework without being built by it.
fn is_application(scope: Scope<'_>) -> bool {
    let manifest = scope.files().json(&scope.package.manifest);
    !scope.with_members && !manifest["exports"].exists() && !manifest["peerDependencies"].exists()
}

/// Those of `tools` that the package has, and has configured, each with the dependency that brings it.
fn available<'a>(
    scope: Scope<'a>,
    role: Role,
    tools: &'static [Usual],
) -> impl Iterator<Item = (&'static Usual, &'a Dependency)> {
    let is_configured = move |tool: &Usual| {
        let in_manifest = scope.files().json(&scope.package.manifest)["eslintConfig"].exists();
        tool.needs.is_empty()
            || scope.config(tool.needs).is_some()
            || tool.key == "eslint" && in_manifest
    };
    let declared = tools.iter().filter_map(move |tool| {
        let inherited =
            || scope.workspace.root.dependency(tool.package).filter(|_| role != Role::Build);
        Some((tool, scope.package.dependency(tool.package).or_else(inherited)?))
    });
    let is_usable = move |tool: &Usual| tool.key != "eslint" || legacy_eslint(scope) < Some(10);
    declared.filter(move |(tool, _)| is_configured(tool) && is_usable(tool))
}

/// ESLint's major version, if its configuration is of the old kind, which 9 reads only when told
/// to and 10 never.
fn legacy_eslint(scope: Scope<'_>) -> Option<u64> {
    let version = scope.dependency("eslint")?.version.as_deref()?;
    let is_flat = scope.files().find_upwards(scope.dir(), &ESLINT_CONFIGS[..1]).is_some();
    manager::version_numbers(version).next().filter(|_| !is_flat)
}

/// The first of `tools` that the project runs, or else the first that it has.
fn first(scope: Scope<'_>, role: Role, tools: &'static [Usual]) -> Option<Convention> {
    let in_use = available(scope, role, tools).find(|(it, _)| scope.seen(it.key).next().is_some());
    let (tool, dependency) = in_use.or_else(|| available(scope, role, tools).next())?;
    Some(fitted(scope, role, tool, dependency))
}

/// Every linter of the project's own `lint`, which would fix, or else the first.
fn linters(scope: Scope<'_>) -> Vec<Convention> {
    let run_by_lint = |tools| {
        available(scope, Role::Lint, tools).filter(|(tool, _)| {
            let mut runs = scope.in_own_task(tool.key, Role::Lint);
            runs.any(|run| run.is_portable() && !is_gone(scope, run))
        })
    };
    let convention = |(tool, dependency)| fitted(scope, Role::Lint, tool, dependency);
    let mut found: Vec<_> =
        run_by_lint(FRAMEWORK_LINTERS).chain(run_by_lint(LINTERS)).map(convention).collect();
    if found.is_empty() {
        found.extend(first(scope, Role::Lint, LINTERS));
    }
    found.extend(run_by_lint(SIDE_LINTERS).map(convention));
    found
}

/// Whether a run is of `next lint`, which Next.js 16 no longer has.
pub(super) fn is_gone(scope: Scope<'_>, run: &ToolUse) -> bool {
    let next = || manager::version_numbers(scope.dependency("next")?.version.as_deref()?).next();
    run.tool.key == "next lint" && next() >= Some(16)
}

fn fitted(scope: Scope<'_>, role: Role, tool: &Usual, dependency: &Dependency) -> Convention {
    let (words, seen) = match role {
        Role::Test | Role::Build => (tool.key.split(' ').map(str::to_owned).collect(), None),
        _ => scope.fitted(tool.key, role, tool.args),
    };
    let mut command = manager::run_tool(scope, tool.package, words);
    if tool.key == "eslint" && legacy_eslint(scope) == Some(9) {
        command = command.env("ESLINT_USE_FLAT_CONFIG", "false");
    }
    let convention = Convention::new(command, dependency.evidence()).citing(seen);
    if role == Role::Test { as_scripted(scope, tool, convention) } else { convention }
}

/// Adds the arguments and variables that the `test` script gives the runner. Those of other
/// scripts usually pick a part of the suite.
fn as_scripted(scope: Scope<'_>, tool: &Usual, convention: Convention) -> Convention {
    let program = tool.key.split(' ').next().filter(|it| *it != tool.key);
    let keys = [tool.key].into_iter().chain(program);
    let runs: Vec<&ToolUse> = keys.flat_map(|key| scope.in_own_task(key, Role::Test)).collect();
    let [run] = runs[..] else { return convention };
    if !run.is_portable() || run.is_narrowed() {
        return convention;
    }
    let mut args = run.tool.args_for(Role::Test, run.own_args(), scope);
    args.retain(|arg| !run.tool.once.contains(&arg.as_str()));
    let command =
        run.plain_variables().fold(convention.command, |it, (name, value)| it.env(name, value));
    let evidence = run.evidence.because(format!("runs {} this way", run.words[0]));
    Convention { command: command.args(args), ..convention }.citing([evidence])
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

/// The `build` script, if a task runs tests that only a build makes, and does not build them.
pub(super) fn build_for(scope: Scope<'_>, task: &Task, tools: &[&ToolUse]) -> Option<Step> {
    let is_output = |arg: &str| {
        matches!(path::segments(arg).next(), Some("dist" | "build" | "out"))
            && scope.files().is_ignored(&path::join(&scope.package.file(arg), "any"))
    };
    // After a flag, a path may as well be one to leave out or to write to.
    let names_output = |run: &ToolUse| {
        let before = [""].into_iter().chain(run.args().iter().map(String::as_str));
        before.zip(run.args()).any(|(before, arg)| !before.starts_with('-') && is_output(arg))
    };
    let mut before_build = tools.iter().take_while(|it| !it.serves(Role::Build));
    before_build.find(|it| it.serves(Role::Test) && it.dir == scope.dir() && names_output(it))?;
    let behaviour = scope.project.behaviour(task);
    let mut scripts = scope.project.tasks_in(scope.dir()).iter().filter(|it| it.family == FAMILY);
    let build = scripts.find(|it| it.name == Role::Build.name())?;
    let mut runs = scope.project.behaviour(build).tools.iter();
    let is_harmless = !runs.any(|it| it.rewrites_source() || it.watches() || it.hazard().is_some());
    (behaviour.unseen.is_empty() && is_harmless).then(|| build.command.main.clone())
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
