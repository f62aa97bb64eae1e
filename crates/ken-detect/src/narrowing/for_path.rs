//! The narrowest command for one file or folder.

use super::work::behaviour;
use super::{Narrowed, Target, focus};
use crate::layout::is_test_file;
use crate::path;
use crate::project::Project;
use crate::ranking::{Choice, Ranking};
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::{Runnable, Unresolved};

impl Project {
    /// Whether the project has a file or folder at `path`. No link is followed.
    pub fn holds(&self, path: &str) -> bool {
        self.files().is_dir(path) || self.files().is_file(path)
    }

    /// The narrowest commands that serve `role` for `path`: for the path alone where the tool can
    /// be told so, else for its package, else for its workspace.
    pub fn rank_for(&self, path: &str, role: Role) -> Narrowed {
        let mut narrowed = Narrowed::default();
        for scope in self.packages_for(path) {
            let mut wide = self.choices_for(scope, role);
            let is_package = path == scope.dir();
            match focused(&wide, Target { scope, role, path }) {
                Some(narrow) => narrowed.chosen.extend(narrow),
                None => {
                    if role == Role::Test && is_test_file(path::name(path)) {
                        wide.extend(left_to_root(&wide, scope));
                    }
                    let is_exact = |it: &Choice| is_package && it.package_dir == path;
                    let wider = wide.iter().filter(|it| !is_exact(it));
                    let note = |it: &Choice| format!("`{}` covers more than {path}", it.command);
                    narrowed.notes.extend(wider.map(note));
                    narrowed.chosen.extend(wide);
                }
            }
        }
        if narrowed.chosen.is_empty() && self.packages_around(path).is_empty() || path == path::ROOT
        {
            return Narrowed { chosen: self.rank(path::ROOT, role).chosen, notes: Vec::new() };
        }
        Narrowed::new(narrowed.chosen, narrowed.notes)
    }

    /// What a role or a task's name runs for `path`, with the reasons why any command covers more.
    /// A task is the one of the nearest package that has it.
    pub fn resolve_for(
        &self,
        path: &str,
        name: &str,
    ) -> Result<(Runnable, Vec<String>), Unresolved> {
        let Some(role) = Role::named(name) else {
            let mut folders = path::ancestors(path).filter(|dir| !self.packages_at(dir).is_empty());
            let nearest = folders.find_map(|dir| self.resolve_in(dir, name));
            let found = nearest.map(|it| it.map(|runnable| self.configured(name, runnable)));
            return Ok((found.unwrap_or_else(|| self.resolve(name))?, Vec::new()));
        };
        let narrowed = self.rank_for(path, role);
        if narrowed.chosen.is_empty() {
            return Err(Unresolved::EmptyRole { role, ranking: Ranking::default() });
        }
        let dir = self.packages_around(path).first().map_or(path::ROOT, |it| it.dir());
        Ok((self.configured(name, narrowed.runnable(dir, Some(role))), narrowed.notes))
    }

    /// The packages that a path belongs to, and for a folder those inside it too.
    fn packages_for(&self, path: &str) -> Vec<Scope<'_>> {
        if !self.files().is_dir(path) {
            let builders = self.packages_building(path);
            return if builders.is_empty() { self.packages_around(path) } else { builders };
        }
        let all = self.workspaces().iter().flat_map(|workspace| {
            workspace.packages().map(|package| Scope::whole(self, workspace).only(package))
        });
        let is_below = |it: &Scope<'_>| it.dir() != path && path::contains(path, it.dir());
        let below: Vec<Scope<'_>> = all.filter(is_below).collect();
        let mut around = self.packages_around(path);
        if !below.is_empty() {
            let has_source = |scope: &Scope<'_>| {
                let mut dirs =
                    self.census().get(scope.dir()).into_iter().flat_map(|it| &it.source_dirs);
                dirs.any(|(dir, _)| dir != scope.dir() && path::contains(dir, path))
            };
            around.retain(|it| it.dir() == path || has_source(it));
        }
        // A workspace's command covers its members.
        let is_covered =
            |it: &Scope<'_>| !it.is_root() && path::contains(path, &it.workspace.root.dir);
        let whole = |it: Scope<'_>| path::contains(path, it.dir()) && it.is_root();
        let all = around.into_iter().chain(below).filter(|it| !is_covered(it));
        all.map(|it| if whole(it) { Scope::whole(self, it.workspace) } else { it }).collect()
    }

    /// The user's override, or the package's own commands, or else its workspace's.
    fn choices_for(&self, scope: Scope<'_>, role: Role) -> Vec<Choice> {
        let ecosystem = Some(scope.workspace.ecosystem());
        let of_project = |wanted: &dyn Fn(&Choice) -> bool| -> Vec<Choice> {
            self.rank(path::ROOT, role).chosen.into_iter().filter(wanted).collect()
        };
        let is_overridden = self.config().overrides.iter().any(|it| it.role == role);
        let overrides = || of_project(&|it| it.language.is_some() && it.ecosystem == ecosystem);
        let own = || match role {
            _ if scope.is_hub() || role == Role::Install => Vec::new(),
            _ => scope.own_choices(role),
        };
        let of_workspace = || {
            let mut chosen = Scope::whole(self, scope.workspace).rank(role).chosen;
            let dirs = [scope.dir(), &scope.workspace.root.dir];
            chosen.retain(|it| scope.is_hub() || dirs.contains(&it.package_dir.as_str()));
            chosen.retain(|it| scope.is_root() || reaches(scope, it));
            chosen
        };
        let driving = || of_project(&|it| it.command.dir == path::ROOT && drives(scope, it));
        let sources: [&dyn Fn() -> Vec<Choice>; 4] = [
            &|| if is_overridden { overrides() } else { Vec::new() },
            &own,
            &of_workspace,
            &driving,
        ];
        sources.iter().map(|source| source()).find(|it| !it.is_empty()).unwrap_or_default()
    }
}

/// Whether a command does anything in or above a package's folder.
fn reaches(scope: Scope<'_>, choice: &Choice) -> bool {
    let found = behaviour(scope.project, &choice.command);
    let tools = found.tools.iter().map(|it| &it.dir);
    let mut dirs = tools.chain(found.unseen.iter().map(|it| &it.dir));
    dirs.any(|dir| path::contains(dir, scope.dir()))
}

/// Whether another workspace's command runs this ecosystem's tools for a package.
fn drives(scope: Scope<'_>, choice: &Choice) -> bool {
    let tools = behaviour(scope.project, &choice.command).tools;
    let mut own = tools.iter().filter(|it| it.tool.ecosystem == scope.workspace.ecosystem());
    own.any(|it| path::contains(&it.dir, scope.dir()))
}

fn focused(wide: &[Choice], target: Target<'_>) -> Option<Vec<Choice>> {
    let Target { scope, role, path } = target;
    if wide.iter().all(|it| it.package_dir == path) {
        return None;
    }
    let narrow = |choice: &Choice| -> Option<Vec<Choice>> {
        let commands = focus::on_one(&choice.command, target)?.into_iter();
        Some(commands.map(|command| Choice { command, ..choice.clone() }).collect())
    };
    if role != Role::Test {
        // Every linter has something to say of a source file, while one suite holds a test.
        return wide.iter().map(narrow).collect::<Option<Vec<_>>>().map(|it| it.concat());
    }
    let is_overridden = wide.iter().any(|it| it.language.is_some());
    let apart = || suite_apart(target).filter(|_| !is_overridden).and_then(|it| narrow(&it));
    let found = apart().or_else(|| wide.iter().find_map(narrow));
    found.or_else(|| other_ways(wide, scope).iter().filter(|_| !is_overridden).find_map(narrow))
}

/// The task of a suite that the role leaves out, such as `test:e2e`, if the path has its name.
fn suite_apart(target: Target<'_>) -> Option<Choice> {
    let (scope, project) = (target.scope, target.scope.project);
    let mut words = path::strip(scope.dir(), target.path)?.split(['/', '.', '-', '_']);
    let suite = words.find(|it| matches!(*it, "e2e" | "integration"))?;
    let is_named = |name: &str| matches!(name.strip_suffix(suite), Some("" | "test:" | "test-"));
    let task = project.tasks_in(scope.dir()).iter().find(|it| is_named(&it.name))?;
    let tools = &project.behaviour(task).tools;
    let is_safe = !tools.iter().any(|it| it.watches() || it.rewrites() || it.hazard().is_some());
    is_safe.then(|| Choice::of_task(task, scope.dir()))
}

/// What else could run one of a package's test files, where its test commands cannot be told one.
fn other_ways(wide: &[Choice], scope: Scope<'_>) -> Vec<Choice> {
    let ecosystem = scope.workspace.ecosystem;
    if !ecosystem.info().members_run_alone {
        // A runner's target seldom takes a path, but the tool behind it does.
        let conventions = ecosystem.conventions(scope, Role::Test).into_iter();
        return conventions.map(|it| Choice::new(it.command, it.evidence, Some(scope))).collect();
    }
    left_to_root(wide, scope)
}

/// The workspace's test commands, for a member whose own script runs no known test tool. Such a
/// script may check something else, and leave the member's test files to the root's runner.
fn left_to_root(wide: &[Choice], scope: Scope<'_>) -> Vec<Choice> {
    if scope.is_root() || wide.iter().any(|it| !it.tools.is_empty() || it.language.is_some()) {
        return Vec::new();
    }
    let mut chosen = Scope::whole(scope.project, scope.workspace).rank(Role::Test).chosen;
    chosen.retain(|it| {
        let tools = behaviour(scope.project, &it.command).tools;
        tools.iter().any(|run| run.serves(Role::Test) && run.dir == scope.workspace.root.dir)
    });
    chosen
}
