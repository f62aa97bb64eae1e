//! The commands of a role or a task for the packages that a change affects.

use std::collections::{HashMap, HashSet};

use super::work::{Share, Work};
use super::{Affected, Key, Narrowed, Target, focus};
use crate::analysis::ToolUse;
use crate::layout::is_test_file;
use crate::path;
use crate::project::Project;
use crate::ranking::Choice;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::{Runnable, Unresolved};

impl Project {
    /// What is left of a role's commands in `dir` when only the affected packages count.
    pub fn rank_affected(&self, dir: &str, role: Role, affected: &Affected) -> Narrowed {
        let whole = self.rank(dir, role).chosen;
        Narrowing::new(self, dir, Some(role), role.name(), affected).apply(whole)
    }

    /// What [`Self::resolve`] gives for a name when only the affected packages count, with the
    /// reasons why any command covers more. A task that only members declare runs in those.
    pub fn resolve_affected(
        &self,
        name: &str,
        affected: &Affected,
    ) -> Result<(Runnable, Vec<String>), Unresolved> {
        let runnable = match self.resolve(name) {
            Ok(runnable) => runnable,
            Err(unknown @ Unresolved::Unknown { .. }) => {
                return self.in_members(name, affected).map(|it| (it, Vec::new())).ok_or(unknown);
            }
            Err(other) => return Err(other),
        };
        let narrowed = match runnable.role {
            Some(role) => self.rank_affected(&runnable.dir, role, affected),
            None => {
                let mut tasks = self.tasks_in(&runnable.dir).iter();
                let task = tasks.find(|it| runnable.commands.contains(&it.command));
                let whole = task.map(|it| Choice::of_task(it, &runnable.dir));
                let name = task.map_or(name, |it| &it.name);
                Narrowing::new(self, &runnable.dir, None, name, affected)
                    .apply(whole.into_iter().collect())
            }
        };
        let narrow = narrowed.runnable(&runnable.dir, runnable.role);
        let settings = narrow.settings.clone().or(&runnable.settings);
        Ok((Runnable { settings, ..narrow }, narrowed.notes))
    }

    fn in_members(&self, name: &str, affected: &Affected) -> Option<Runnable> {
        let narrowing = Narrowing::new(self, self.here(), None, name, affected);
        let scopes = narrowing.scopes.iter();
        let mut all = scopes.flat_map(|&scope| scope.packages().map(move |it| scope.only(it)));
        all.find(|&it| !narrowing.own(it).is_empty())?;
        let selected = narrowing.selected.iter().flat_map(|it| narrowing.own(it.scope));
        Some(Narrowed::new(selected.collect(), Vec::new()).runnable(self.here(), None))
    }
}

/// An affected package.
#[derive(Clone, Copy)]
struct Unit<'a> {
    scope: Scope<'a>,
    /// The place of its workspace among the scopes.
    home: usize,
    is_only_prose: bool,
}

struct Narrowing<'a> {
    project: &'a Project,
    dir: &'a str,
    role: Option<Role>,
    name: &'a str,
    scopes: Vec<Scope<'a>>,
    homes: HashMap<Key<'a>, usize>,
    /// The affected packages of the scopes, each after its dependencies.
    selected: Vec<Unit<'a>>,
    is_any: bool,
}

impl<'a> Narrowing<'a> {
    fn new(
        project: &'a Project,
        dir: &'a str,
        role: Option<Role>,
        name: &'a str,
        affected: &'a Affected,
    ) -> Self {
        let with_members =
            |it: Scope<'a>| if it.is_root() { Scope::whole(project, it.workspace) } else { it };
        let scopes: Vec<Scope<'a>> = match dir {
            path::ROOT => project.workspaces().iter().map(|it| Scope::whole(project, it)).collect(),
            _ => project.packages_at(dir).into_iter().map(with_members).collect(),
        };
        let mut homes = HashMap::new();
        for (home, scope) in scopes.iter().enumerate() {
            homes.extend(scope.packages().map(|it| (scope.only(it).key(), home)));
        }
        let selected = affected.packages.iter().filter_map(|it| {
            let home = *homes.get(&(it.ecosystem, it.path.as_str()))?;
            let scope = scopes[home].only(scopes[home].workspace.package_at(&it.path)?);
            Some(Unit { scope, home, is_only_prose: it.is_only_prose })
        });
        let selected: Vec<Unit<'a>> = selected.collect();
        let is_any = if dir == path::ROOT { affected.is_any } else { !selected.is_empty() };
        Self { project, dir, role, name, scopes, homes, selected, is_any }
    }

    fn apply(&self, whole: Vec<Choice>) -> Narrowed {
        let home_of = |it: &Choice| self.homes.get(&(it.ecosystem?, &it.package_dir)).copied();
        let answered: HashSet<usize> = whole.iter().filter_map(home_of).collect();
        let is_selected: HashSet<Key<'_>> = self.selected.iter().map(|it| it.scope.key()).collect();
        let (mut chosen, mut notes) = (Vec::new(), Vec::new());
        for choice in whole.into_iter().filter(|_| self.is_any) {
            let Some(home) = home_of(&choice) else {
                chosen.push(choice);
                continue;
            };
            let scope = self.scopes[home];
            if choice.package_dir != scope.dir() {
                let key = (scope.workspace.ecosystem(), choice.package_dir.as_str());
                chosen.extend(is_selected.contains(&key).then_some(choice.clone()));
                continue;
            }
            // A workspace with no command of its own may be driven by another's.
            let units = self.selected.iter().copied();
            let units: Vec<Unit<'a>> =
                units.filter(|it| it.home == home || !answered.contains(&it.home)).collect();
            match self.narrow(&choice, home, &units) {
                Ok(narrow) => chosen.extend(narrow),
                Err(reason) => {
                    notes.extend(reason.map(|it| format!("`{}` runs whole: {it}", choice.command)));
                    chosen.push(choice);
                }
            }
        }
        Narrowed::new(chosen, notes)
    }

    /// The commands that do a workspace's command's work for `units`. An error means that the
    /// command stays, with the reason if it then covers more than is affected.
    fn narrow(
        &self,
        choice: &Choice,
        home: usize,
        units: &[Unit<'a>],
    ) -> Result<Vec<Choice>, Option<String>> {
        let scope = self.scopes[home];
        let at_home = || units.iter().filter(|it| it.home == home && !it.is_only_prose);
        let is_all = at_home().count() == scope.packages().count();
        if choice.language.is_some() {
            let ecosystem = scope.workspace.ecosystem();
            let mut all = units.iter().chain(&self.selected);
            let is_needed = all.any(|it| it.scope.workspace.ecosystem() == ecosystem);
            let reason = (!is_all).then(|| "it is an override".to_owned());
            return if is_needed { Err(reason) } else { Ok(Vec::new()) };
        }
        if units.is_empty() {
            return Ok(Vec::new());
        }
        let is_own_line = choice.command.dir == scope.dir();
        if is_all && is_own_line || self.role == Some(Role::Install) && at_home().count() > 0 {
            return Err(None);
        }
        if scope.with_members && units.iter().all(|it| it.home == home) && at_home().count() > 0 {
            let packages = at_home().filter(|it| !it.scope.is_hub()).map(|it| it.scope.package);
            let mut packages: Vec<_> = packages.collect();
            let restricted = scope.workspace.ecosystem.restrict(scope, &choice.command, &packages);
            if let Some(commands) = restricted {
                packages.sort_by_key(|it| &it.dir);
                let is_kept =
                    |dir: &&String| packages.binary_search_by(|it| it.dir.cmp(dir)).is_ok();
                let members: Vec<String> = choice.members.iter().filter(is_kept).cloned().collect();
                let with = |command| Choice { command, members: members.clone(), ..choice.clone() };
                return Ok(commands.into_iter().map(with).collect());
            }
        }
        let work = Work::of(self.project, &choice.command, self.role);
        let mut narrow = Vec::new();
        for &unit in units {
            match self.replace(choice, &work, home, unit) {
                Ok(own) => narrow.extend(own),
                Err(reason) => return self.by_folders(choice, scope, units).ok_or(Some(reason)),
            }
        }
        Ok(narrow)
    }

    /// The package's own commands, if they do all that `choice` does for it.
    fn replace(
        &self,
        choice: &Choice,
        work: &Work,
        home: usize,
        unit: Unit<'a>,
    ) -> Result<Vec<Choice>, String> {
        let (scope, name) = (unit.scope, &unit.scope.package.name);
        let is_for_it = |tool: &&ToolUse| {
            let ecosystem = tool.tool.ecosystem;
            ecosystem == scope.workspace.ecosystem()
                || !self.scopes.iter().any(|it| it.workspace.ecosystem() == ecosystem)
                || unit.home == home && !self.has_package_for(tool)
        };
        let mut above = vec![scope.workspace.root.dir.as_str(), &choice.command.dir, self.dir];
        above.retain(|dir| *dir != scope.dir() && path::contains(dir, scope.dir()));
        let above: Vec<&Share> = above.into_iter().filter_map(|dir| work.share(dir)).collect();
        let inside = work.share(scope.dir());
        let from_above: Vec<_> = above.iter().flat_map(|it| &it.tools).filter(is_for_it).collect();
        let within: Vec<_> = inside.iter().flat_map(|it| &it.tools).filter(is_for_it).collect();
        let unseen = inside.map_or(0, |it| it.unseen);

        if unit.is_only_prose {
            let reads_prose = scope.workspace.ecosystem.info().members_run_alone
                && matches!(self.role, Some(Role::Lint | Role::Format | Role::FormatCheck));
            let is_needed = reads_prose && inside.is_some();
            return if is_needed { Err("it may read the prose".into()) } else { Ok(Vec::new()) };
        }
        let is_called = scope.dir() != choice.command.dir && work.calls_task_of(scope);
        let is_blank = unit.home == home && !is_called && self.is_blank(work, home);
        if is_blank || above.iter().any(|it| it.unseen > 0) {
            return Err("ken cannot tell which packages it works on".into());
        }
        if from_above.is_empty() && within.is_empty() && unseen == 0 && !is_called {
            return Ok(Vec::new());
        }
        if !from_above.is_empty() && self.has_shared_tests(self.scopes[unit.home]) {
            return Err(format!("the tests at the root may use {name}"));
        }
        let own = if scope.is_hub() { Vec::new() } else { self.own(scope) };
        if own.is_empty() || own.iter().any(|it| it.command == choice.command) {
            return Err(format!("{name} has no narrower command"));
        }
        let works: Vec<_> =
            own.iter().map(|it| Work::of(self.project, &it.command, None)).collect();
        let shares = || works.iter().flat_map(Work::shares);
        let runs = || shares().flat_map(|it| &it.tools);
        let is_alike = |a: &str, b: &str| a.starts_with(b) || b.starts_with(a);
        let is_complete = unseen <= shares().map(|it| it.unseen).sum()
            && within.iter().all(|tool| runs().any(|it| it.words.starts_with(&tool.words)))
            && from_above.iter().all(|tool| runs().any(|it| is_alike(it.tool.key, tool.tool.key)));
        // A root package shares its folder with the workspace's command, so flags differ by design.
        let is_complete = is_complete
            || scope.dir() == choice.command.dir
                && unseen == 0
                && within.iter().all(|tool| runs().any(|it| it.tool.key == tool.tool.key));
        if is_complete { Ok(own) } else { Err(format!("it does more than {name}'s own command")) }
    }

    /// Whether a tool has a package of its own ecosystem to work on.
    fn has_package_for(&self, tool: &ToolUse) -> bool {
        path::ancestors(&tool.dir).any(|dir| self.homes.contains_key(&(tool.tool.ecosystem, dir)))
    }

    /// Whether a command shows no work at all, in its own folder or in any member's.
    fn is_blank(&self, work: &Work, home: usize) -> bool {
        let scope = self.scopes[home];
        let mut members = scope.packages().skip(1);
        work.shares().next().is_none() && !members.any(|it| work.calls_task_of(scope.only(it)))
    }

    /// Whether the workspace keeps tests at a root that declares nothing about what they use.
    fn has_shared_tests(&self, scope: Scope<'_>) -> bool {
        let tally = || self.project.census().get(scope.dir());
        self.role == Some(Role::Test)
            && scope.is_hub()
            && tally().is_some_and(|it| {
                it.test_dirs.iter().any(|dir| self.project.packages_at(dir).is_empty())
            })
    }

    /// The root's test command, told to look in the affected members' folders alone.
    fn by_folders(
        &self,
        choice: &Choice,
        scope: Scope<'a>,
        units: &[Unit<'a>],
    ) -> Option<Vec<Choice>> {
        let role = self.role.filter(|&it| it == Role::Test && !self.has_shared_tests(scope))?;
        let units = units.iter().map(|it| it.scope).filter(|it| !it.is_hub());
        if units.clone().any(|it| it.is_root() || !std::ptr::eq(it.workspace, scope.workspace)) {
            return None;
        }
        let has_tests = |it: &Scope<'_>| {
            let tally = self.project.census().get(it.dir());
            tally.is_some_and(|it| !it.test_dirs.is_empty())
                || it.find_file(|file| is_test_file(path::name(file))).is_some()
        };
        let targets = units.filter(has_tests).map(|it| Target { scope, role, path: it.dir() });
        let commands = focus::on_all(&choice.command, &targets.collect::<Vec<_>>())?;
        Some(commands.into_iter().map(|command| Choice { command, ..choice.clone() }).collect())
    }

    fn own(&self, scope: Scope<'a>) -> Vec<Choice> {
        if let Some(role) = self.role {
            return scope.own_choices(role);
        }
        let mut tasks = self.project.tasks_in(scope.dir()).iter();
        let task = tasks.find(|it| it.name == self.name);
        task.map(|it| Choice::of_task(it, scope.dir())).into_iter().collect()
    }
}
