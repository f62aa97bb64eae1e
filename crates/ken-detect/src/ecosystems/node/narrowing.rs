//! Runs Node's tools for one path, and its monorepo tools for some members.

use super::manager;
use crate::analysis::{ToolUse, has_flag, parse_shell};
use crate::command::{Command, Separator};
use crate::files::Files;
use crate::narrowing::{Selector, Target, files_in};
use crate::package::{Dependency, Package};
use crate::path;
use crate::scope::Scope;

/// Folders in which every file is a test to the runners that go by folders.
const TEST_FOLDERS: &[&str] = &["test", "tests", "spec", "__tests__"];

const REGEX_SIGNS: &str = r"\.+*?()|[]{}^$";

/// Flags whose value is a folder or a pattern.
#[rustfmt::skip]
const VALUED: &[&str] = &[
    "--dir", "--root", "--rootDir", "--roots", "--projects", "--exclude", "--ignore", "--config",
    "--collectCoverageFrom", "--coverage.include", "--watch-files", "--ignore-pattern",
    "--test-coverage-include", "--test-coverage-exclude", "--resolve-plugins-relative-to",
];

/// Wrappers that a tool can do without for one file.
const NEEDLESS: &[&str] =
    &["c8", "nyc", "cross-env", "npx", "npm exec", "pnpm", "yarn", "bun", "bun x", "bunx"];

pub(super) fn select(target: Target<'_>, run: &ToolUse) -> Option<Selector> {
    let own = target.argument(run);
    let relative = |file: &String| path::as_argument(&path::relative(&run.dir, file));
    let tests = |folders| Some(target.test_files(folders)).filter(|it| !it.is_empty());
    let args = match run.tool.key {
        "vitest" | "vitest run" => tests(&["__tests__"]).map(|_| vitest(target, run))?,
        "jest" | "react-scripts test" | "craco test" | "react-app-rewired test" | "tsdx test" => {
            tests(&["__tests__"])?;
            match target.is_folder() {
                true => vec![escaped(&own, REGEX_SIGNS) + "/"],
                false => vec!["--runTestsByPath".to_owned(), own],
            }
        }
        "mocha" | "_mocha" | "ts-mocha" | "node --test" | "tsx --test" | "ava" | "tap" | "borp" => {
            tests(TEST_FOLDERS)?.iter().map(relative).collect()
        }
        "playwright test" => tests(&[]).map(|_| vec![escaped(&own, REGEX_SIGNS)])?,
        // Without the dot it would be a filter for names.
        "bun test" => tests(&[]).map(|_| vec![format!("./{}", own.trim_start_matches("./"))])?,
        "eslint" | "oxlint" | "biome lint" | "biome check" | "biome ci" | "biome format" | "xo"
        | "standard" | "prettier" | "oxfmt"
            if target.is_source() =>
        {
            vec![own]
        }
        _ => return None,
    };
    Some(Selector {
        valued: VALUED,
        launcher: launcher(target.scope, run),
        ..Selector::paths(args)
    })
}

/// Vitest runs every file whose path holds the filter, so the others are left out by name.
fn vitest(target: Target<'_>, run: &ToolUse) -> Vec<String> {
    let own = target.argument(run);
    if target.is_folder() {
        return vec![own + "/"];
    }
    let filter = path::relative(&run.dir, target.path).to_lowercase();
    let others =
        files_in(target.scope.files(), &run.dir).into_iter().filter(|it| it != target.path);
    let others = others.filter(|it| Target { path: it, ..target }.is_source());
    let others = others.map(|it| path::relative(&run.dir, &it));
    let excluded = others.filter(|it| it.to_lowercase().contains(&filter));
    let excluded = excluded.map(|it| format!("--exclude={}", escaped(&it, r"\*?()[]{}!")));
    [own].into_iter().chain(excluded).collect()
}

fn escaped(text: &str, special: &str) -> String {
    let letters =
        text.chars().flat_map(|it| special.contains(it).then_some('\\').into_iter().chain([it]));
    letters.collect()
}

fn launcher(scope: Scope<'_>, run: &ToolUse) -> Option<Command> {
    let scope = scope.only(scope.workspace.package_at(&run.dir)?);
    let words = run.words_before_args().to_vec();
    let provider = match words[0].as_str() {
        _ if !run.wrappers.iter().all(|(it, _)| NEEDLESS.contains(&it.key)) => return None,
        "node" | "bun" => return Some(Command::new(&run.dir, words)),
        "playwright" => "@playwright/test".to_owned(),
        "biome" => "@biomejs/biome".to_owned(),
        program => program.trim_start_matches('_').to_owned(),
    };
    Some(manager::run_tool(scope, &provider, words))
}

/// Turborepo and Nx build a member's dependencies first, so they are told the members themselves.
pub(super) fn restrict(
    scope: Scope<'_>,
    command: &Command,
    packages: &[&Package],
) -> Option<Command> {
    let tasks = scope.project.tasks_in(scope.dir());
    let script = tasks.iter().find(|task| task.command == *command);
    let words = match script.map(|task| (parse_shell(&task.body()), task)) {
        Some((commands, task)) if commands.len() == 1 && task.needs.is_empty() => {
            commands[0].words.clone()
        }
        Some(_) => return None,
        None => command.main.words().map(str::to_owned).collect(),
    };
    let start = words.iter().position(|it| matches!(it.as_str(), "turbo" | "nx"))?;
    let filtered = ["--", "--filter", "-F", "--affected", "--projects", "-p"];
    let is_plain = !has_flag(&words[start..], &filtered) && !packages.is_empty();
    let filters = match (words[start].as_str(), words.get(start + 1)?.as_str()) {
        ("turbo", _) if is_plain => turbo_filters(scope, packages),
        ("nx", "run-many") if is_plain => {
            let names: Vec<&str> = packages.iter().map(|it| nx_name(scope.files(), it)).collect();
            vec![format!("--projects={}", names.join(","))]
        }
        _ => return None,
    };
    Some(match script {
        Some(_) => command.clone().forward(filters),
        None => command.clone().args(filters).separated(Separator::Always),
    })
}

fn turbo_filters(scope: Scope<'_>, packages: &[&Package]) -> Vec<String> {
    let config = scope.files().find(scope.dir(), &["turbo.json", "turbo.jsonc"]);
    let text = config.and_then(|file| scope.files().text(&file)).unwrap_or_default();
    let has_root_tasks = text.contains("\"//#") || packages.iter().any(|it| it.dir == scope.dir());
    let members = packages.iter().filter(|it| it.dir != scope.dir());
    let members = members.map(|it| format!("--filter=./{}", path::relative(scope.dir(), &it.dir)));
    members.chain(has_root_tasks.then(|| "--filter=//".to_owned())).collect()
}

fn nx_name<'a>(files: &'a Files, package: &'a Package) -> &'a str {
    let own = files.jsonc(&package.file("project.json"))["name"].text();
    own.or_else(|| files.json(&package.manifest).at("nx.name").text()).unwrap_or(&package.name)
}

/// pnpm takes a member's name with a version from the registry, unless it is told otherwise.
pub(super) fn links_by_name(files: &Files, root: &Package, dependency: &Dependency) -> bool {
    if root.manager.name != "pnpm" || dependency.version.is_none() {
        return true;
    }
    let settings = files.yaml(&root.file("pnpm-workspace.yaml"));
    let overrides = [&settings["overrides"], files.json(&root.manifest).at("pnpm.overrides")];
    let linking = &settings["linkWorkspacePackages"];
    // Up to version 8 linking was on, and `.npmrc`, which may hold tokens, is never read.
    let lock = || files.head(&root.file("pnpm-lock.yaml"), 64).unwrap_or_default();
    let is_recent =
        root.manager.major.map_or_else(|| lock().contains("lockfileVersion: '9"), |it| it >= 9);
    let is_unknown = !is_recent || files.is_file(&root.file(".npmrc"));
    overrides.iter().any(|it| it[dependency.name.as_str()].exists())
        || if linking.exists() { !linking.is_false() } else { is_unknown }
}
