//! The install, and the code generation that a fresh clone needs after it.

use super::manager;
use crate::ecosystems::Convention;
use crate::evidence::Evidence;
use crate::package::Package;
use crate::scope::Scope;

const GENERATE: &str = "prisma generate";

pub(super) fn conventions(scope: Scope<'_>) -> Vec<Convention> {
    let clients = scope.packages().filter_map(|package| prisma_client(scope.only(package)));
    [dependencies(scope)].into_iter().chain(clients).collect()
}

fn dependencies(scope: Scope<'_>) -> Convention {
    let root = &scope.workspace.root;
    let outdated = outdated_lock(scope, root);
    let command = manager::install(root, outdated.is_none());
    let mut convention = Convention::new(command, root.manager.evidence.clone()).citing(outdated);
    let keys = ["npm ci", "npm install", "yarn", "yarn install"];
    let runs = || keys.into_iter().flat_map(|key| scope.seen(key));
    for flag in ["--legacy-peer-deps", "--ignore-engines"] {
        if let Some(run) = runs().find(|it| it.words[0] == root.manager.name && it.has(&[flag])) {
            convention.command = convention.command.args([flag]);
            convention.evidence.push(run.evidence.because(format!("installs with {flag}")));
        }
    }
    convention
}

/// A lock file that pnpm 10 and later refuse to freeze, in a project that pins no older pnpm.
/// Without the flag an old pnpm still follows it, and a new one writes it anew.
fn outdated_lock(scope: Scope<'_>, root: &Package) -> Option<Evidence> {
    let manager = Some(&root.manager).filter(|it| it.name == "pnpm" && it.major.is_none())?;
    let file = manager.lock_file.as_ref()?;
    let start = scope.files().head(file, 64)?;
    let format = manager::version_numbers(start.strip_prefix("lockfileVersion:")?).next()?;
    (format < 9).then(|| Evidence::at(file, 1, "is too old for a frozen install by today's pnpm"))
}

/// The client that the project generates, unless installing does so.
fn prisma_client(scope: Scope<'_>) -> Option<Convention> {
    scope.package.dependency("prisma")?;
    let is_automatic = |package: &Package| {
        let tasks = scope.project.tasks_in(&package.dir).iter();
        let hooks = tasks.filter(|it| matches!(it.name.as_str(), "postinstall" | "prepare"));
        hooks.flat_map(|it| &scope.project.behaviour(it).tools).any(|it| it.tool.key == GENERATE)
    };
    if is_automatic(scope.package) || is_automatic(&scope.workspace.root) {
        return None;
    }
    let run = scope.seen(GENERATE).find(|it| it.dir == scope.dir() && it.args().is_empty())?;
    let command = manager::run_tool(scope, "prisma", run.words.clone());
    Some(Convention::new(command.preparing(), run.evidence.because("generates the Prisma client")))
}
