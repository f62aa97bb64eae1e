//! Turborepo, Nx, Lerna and the managers' own ways to run a script in every member.

use super::pipeline::{self, TURBO};
use super::scripts::FAMILY;
use super::{manager, nx};
use crate::analysis::{Call, ToolUse, positionals};
use crate::command::{Command, Separator};
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::files::Files;
use crate::package::Package;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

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
        && adds_no_harm(scope, name, pipeline::turbo)
        && let Some(command) = through(&["turbo", "run"])
    {
        return Some(command);
    }
    if files.is_file(&root.file("nx.json"))
        && !has_script(root)
        && adds_no_harm(scope, name, pipeline::nx)
        && nx::fault(scope, &[name]).is_none()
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

/// Whether the scripts that a tool would run before `name` leave the source alone, and end.
fn adds_no_harm(
    scope: Scope<'_>,
    name: &str,
    implied: fn(&Files, &str, &Call) -> Vec<Call>,
) -> bool {
    let calls = implied(scope.files(), scope.dir(), &Call::new(FAMILY, vec![name.to_owned()]));
    let is_added = |script: &str| script != name && calls.iter().any(|it| it.names == [script]);
    let tasks = scope.workspace.members.iter().flat_map(|it| scope.project.tasks_in(&it.dir));
    let mut tools =
        tasks.filter(|it| is_added(&it.name)).flat_map(|it| &scope.project.behaviour(it).tools);
    calls.is_empty() || !tools.any(|it| it.rewrites_source() && name != "build" || it.watches())
}

/// A tool at the root reaches the members below it, unless it is given other folders or a member
/// tests with another tool.
pub(super) fn reaches(scope: Scope<'_>, tool: &ToolUse, package: &Package) -> bool {
    let args = || positionals(tool.args(), tool.tool.valued).map(|(_, it)| it);
    let folders = args().filter_map(|it| path::resolve(&tool.dir, it));
    let mut folders = folders.filter(|it| scope.files().is_dir(it)).peekable();
    let is_named = folders.peek().is_none()
        || args().any(|it| it.contains(['*', '$', '{']))
        || folders.any(|it| path::contains(&it, &package.dir) || path::contains(&package.dir, &it));
    let has_other_tester = || {
        let scripts = scope.project.tasks_in(&package.dir).iter().filter(|it| it.name == "test");
        let tools = scripts.flat_map(|it| &scope.project.behaviour(it).tools);
        let mut testers = tools.filter(|it| it.serves(Role::Test) && !it.tool.partial).peekable();
        testers.peek().is_some() && testers.all(|it| it.words[0] != tool.words[0])
    };
    path::contains(&tool.dir, &package.dir)
        && is_named
        && !(tool.serves(Role::Test) && has_other_tester())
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
    if role.is_check() && nx::fault(scope, &[role.name()]).is_some() {
        return None;
    }
    let words = ["nx", "run-many", "-t", role.name()].map(str::to_owned).to_vec();
    let evidence = Evidence::at(file, target.line, format!("declares the target `{role}`"));
    Some(Convention::new(manager::run_tool(scope, "nx", words), evidence))
}
