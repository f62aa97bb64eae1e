//! Commands for the members of a workspace whose root does not cover them.

use std::collections::HashSet;

use super::Choice;
use super::judge::Candidate;
use super::ranker::{Ranker, tool_names};
use crate::layout::FolderKind;
use crate::package::Package;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::{Origin, Settings, Task};

impl<'a> Ranker<'a> {
    /// Gives the members their own commands, and says whether any has one. Those in `covered`, and
    /// then the examples too, are left out. Conventions count if asked for or if any member has a task.
    pub(super) fn members(
        &mut self,
        scope: Scope<'a>,
        covered: Option<&HashSet<&str>>,
        conventional: bool,
    ) -> bool {
        let (ecosystem, role) = (scope.workspace.ecosystem, self.role);
        let mut tasks: Vec<(Scope<'a>, Candidate<'a>)> = Vec::new();
        let mut without_task = Vec::new();
        for member in &scope.workspace.members {
            let is_product = !is_sample(scope, member);
            if covered.is_some_and(|it| !is_product || it.contains(member.dir.as_str())) {
                continue;
            }
            let member = scope.only(member);
            match self.best_task(member, true, false) {
                Some(best) => {
                    tasks.extend(
                        [best.candidate].into_iter().chain(best.siblings).map(|it| (member, it)),
                    );
                }
                None if is_product => without_task.push(member),
                None => {}
            }
        }
        let found = !tasks.is_empty();
        tasks.sort_by_key(|(member, _)| is_sample(scope, member.package));
        let has_product =
            tasks.first().is_some_and(|(member, _)| !is_sample(scope, member.package));
        while let Some((_, first)) = tasks.first() {
            let name = first.task.name.as_str();
            let same: Vec<_> = tasks.extract_if(.., |(_, it)| it.task.name == name).collect();
            let is_wanted = |member: &Scope<'_>| !has_product || !is_sample(scope, member.package);
            match self.across_members(scope, &same).filter(|_| is_wanted(&same[0].0)) {
                Some(choice) => self.ranking.chosen.push(choice),
                None => {
                    for (member, candidate) in same.into_iter().filter(|(it, _)| is_wanted(it)) {
                        self.choose(candidate, Some(member));
                    }
                }
            }
        }
        // A member's tests must run even if it has no script for them, and so must a check whose
        // script breaks the role's rules.
        let is_missed = |member: &Scope<'_>| {
            let is_real = |task: &Task| {
                task.name == role.name() && !member.project.behaviour(task).tools.is_empty()
            };
            let mut tasks = member.project.tasks_in(member.dir()).iter();
            role == Role::Test || role.is_check() && tasks.any(is_real)
        };
        without_task.retain(|it| conventional || (found || covered.is_some()) && is_missed(it));
        for member in without_task {
            self.follow(ecosystem.conventions(member, role), member);
        }
        found
    }

    /// One line for several members' tasks of one name, if it would run just those, unchanged.
    fn across_members(
        &self,
        scope: Scope<'a>,
        same: &[(Scope<'a>, Candidate<'a>)],
    ) -> Option<Choice> {
        let (first, name) = (&same[0].1, &same[0].1.task.name);
        let declares = |dir: &str| {
            self.project
                .tasks_in(dir)
                .iter()
                .any(|it| it.name == *name && it.origin == Origin::Manifest)
        };
        let is_verbatim = |it: &Candidate<'_>| {
            it.task.origin == Origin::Manifest && it.command == it.task.command
        };
        let foldable = same.len() > 1
            && self.role != Role::Dev
            && same.iter().all(|(_, it)| is_verbatim(it))
            && scope.workspace.members.iter().filter(|it| declares(&it.dir)).count() == same.len();
        let command = scope.workspace.ecosystem.across_members(scope, name).filter(|_| foldable)?;
        let reason = format!("{} members declare `{name}`", same.len());
        let confirm = same.iter().find_map(|(_, it)| it.task.settings.confirm.filter(|&it| it));
        Some(Choice {
            tools: tool_names(first),
            members: same.iter().map(|(member, _)| member.dir().to_owned()).collect(),
            settings: Settings { confirm, ..Settings::default() },
            ..Choice::new(command, vec![first.task.evidence.because(reason)], Some(scope))
        })
    }
}

/// Whether a member lies among examples, fixtures or another package's tests. Its own name says
/// nothing, since the workspace declares it.
fn is_sample(scope: Scope<'_>, member: &Package) -> bool {
    let below = path::strip(scope.dir(), &member.dir).unwrap_or(&member.dir);
    let mut above = path::ancestors(path::parent(below));
    above.any(|dir| match FolderKind::of(dir) {
        FolderKind::Tests => dir.contains('/'),
        kind => kind == FolderKind::Foreign,
    })
}
