//! Turborepo, Nx, Lerna and the managers' own ways to run a script in every member.

use super::manager;
use crate::command::{Command, Separator};
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::Package;
use crate::role::Role;
use crate::scope::Scope;

const TURBO: &[&str] = &["turbo.json", "turbo.jsonc"];

pub(super) fn kinds(files: &Files, root: &Package) -> Vec<&'static str> {
    let tools = [("turbo", TURBO), ("nx", &["nx.json"]), ("lerna", &["lerna.json"])];
    let present = tools.into_iter().filter(|(_, names)| files.find(&root.dir, names).is_some());
    present.map(|(kind, _)| kind).chain([root.manager.name]).collect()
}

pub(super) fn across_members(scope: Scope<'_>, name: &str) -> Option<Command> {
    let (files, root) = (scope.files(), &scope.workspace.root);
    let has_script = |package: &Package| files.json(&package.manifest)["scripts"][name].exists();
    let through = |words: &[&str]| {
        let words = words.iter().chain([&name]).map(|&word| word.to_owned()).collect::<Vec<_>>();
        let tool = words[0].clone();
        root.dependency(&tool)
            .map(|_| manager::run_tool(scope, &tool, words).separated(Separator::Always))
    };
    // These tools build a member's dependencies first.
    let turbo = files.find(&root.dir, TURBO).map(|file| files.jsonc(&file));
    if turbo.is_some_and(|it| it["tasks"][name].exists() || it["pipeline"][name].exists())
        && let Some(command) = through(&["turbo", "run"])
    {
        return Some(command);
    }
    if files.is_file(&root.file("nx.json"))
        && !has_script(root)
        && let Some(command) = through(&["nx", "run-many", "-t"])
    {
        return Some(command);
    }
    let command = |words: &[&str]| Command::new(&root.dir, words.iter().copied());
    let manager = &root.manager;
    match manager.name {
        "pnpm" => Some(command(&["pnpm", "-r", "run", name])),
        _ if !files.json(&root.manifest)["workspaces"].exists() => through(&["lerna", "run"]),
        "npm" => Some(
            command(&["npm", "run", name, "--workspaces", "--if-present"])
                .separated(Separator::Always),
        ),
        "bun" => Some(command(&["bun", "run", "--filter", "*", name])),
        // Classic yarn stops at a member without the script; modern yarn would run the root's too.
        _ if manager::is_yarn_classic(manager) => scope
            .workspace
            .members
            .iter()
            .all(has_script)
            .then(|| command(&["yarn", "workspaces", "run", name])),
        _ => (manager.major >= Some(4) && !has_script(root))
            .then(|| command(&["yarn", "workspaces", "foreach", "-At", "run", name])),
    }
}

/// An Nx workspace's targets come from plugins and `project.json`, with no script to read.
pub(super) fn nx_target(scope: Scope<'_>, role: Role) -> Option<Convention> {
    let file = scope.package.file("nx.json");
    let config = scope.files().jsonc(&file);
    let options = config["plugins"].items().iter().flat_map(|plugin| plugin["options"].entries());
    let from_plugin = options.map(|(_, it)| it).find(|it| it.text() == Some(role.name()));
    let target = config["targetDefaults"][role.name()].present().or(from_plugin)?;
    scope
        .package
        .dependency("nx")
        .filter(|_| matches!(role, Role::Build | Role::Test | Role::Lint | Role::Typecheck))?;
    let words = ["nx", "run-many", "-t", role.name()].map(str::to_owned).to_vec();
    let evidence = Evidence::at(file, target.line, format!("declares the target `{role}`"));
    Some(Convention::new(manager::run_tool(scope, "nx", words), evidence))
}
