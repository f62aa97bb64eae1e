//! Which packages a task takes care of.

use std::collections::HashSet;

use super::judge::Candidate;
use crate::analysis::ToolUse;
use crate::package::Package;
use crate::path;
use crate::role::Role;
use crate::scope::Scope;

/// How much of one scope a task covers.
pub(super) enum Coverage<'a> {
    Nothing,
    /// The folders of the packages that it covers.
    Part(HashSet<&'a str>),
    All,
}

impl<'a> Coverage<'a> {
    /// `leads` says whether the scope is the first of those that the task could be for.
    pub(super) fn of(candidate: &Candidate<'_>, scope: Scope<'a>, role: Role, leads: bool) -> Self {
        let tools = tools_for(candidate, scope);
        // Only a check can pass falsely by leaving a member out.
        let counts_members = role.is_check() && scope.with_members;
        let mut covered =
            if counts_members { called_by_name(candidate, scope, role) } else { HashSet::new() };
        let mut unseen = candidate.behaviour.unseen.iter();
        let only_calls = !covered.is_empty() && unseen.all(|it| it.dir != scope.dir());
        if tools.is_empty() && !only_calls {
            return if is_covered_unseen(candidate, scope, leads) {
                Self::All
            } else {
                Self::Nothing
            };
        }
        if !counts_members {
            return Self::All;
        }
        let ecosystem = scope.workspace.ecosystem;
        for tool in tools {
            match scope.workspace.package_at(&tool.dir) {
                _ if tool.roams => return Self::All,
                Some(member) if member.dir != scope.dir() => drop(covered.insert(&member.dir)),
                _ => {
                    let reached = |package: &&Package| ecosystem.reaches(scope, tool, package);
                    covered.extend(scope.packages().filter(reached).map(|it| it.dir.as_str()));
                }
            }
        }
        let is_complete =
            scope.workspace.members.iter().all(|it| covered.contains(it.dir.as_str()));
        if is_complete { Self::All } else { Self::Part(covered) }
    }
}

/// The members whose task of the role's name the candidate calls, where that ends in unknown code.
fn called_by_name<'a>(candidate: &Candidate<'_>, scope: Scope<'a>, role: Role) -> HashSet<&'a str> {
    let unseen = candidate.behaviour.unseen.iter().filter(|it| it.dir != scope.dir());
    let members: Vec<_> = unseen.filter_map(|it| scope.workspace.package_at(&it.dir)).collect();
    if members.is_empty() || !scope.workspace.ecosystem.info().members_run_alone {
        return HashSet::new();
    }
    let called = candidate.behaviour.called();
    let is_called = |dir: &&str| {
        scope.project.tasks_in(dir).iter().any(|it| it.name == role.name() && called.includes(it))
    };
    members.into_iter().map(|it| it.dir.as_str()).filter(is_called).collect()
}

/// Whether a task that runs no tool of any ecosystem is taken to do what its name says for this
/// scope: the leading one, or one in whose folder it runs something.
fn is_covered_unseen(candidate: &Candidate<'_>, scope: Scope<'_>, leads: bool) -> bool {
    let (serving, unseen) = (&candidate.serving, &candidate.behaviour.unseen);
    if serving.iter().any(|it| !it.tool.partial && !it.tool.ecosystem.is_empty()) {
        return false;
    }
    if unseen.is_empty() {
        return leads && serving.iter().all(|it| !it.tool.partial);
    }
    unseen.iter().any(|it| {
        leads && path::contains(&it.dir, scope.dir())
            || scope.dir() != path::ROOT && path::contains(scope.dir(), &it.dir)
            || leads
                && scope.dir() == path::ROOT
                && scope.project.workspaces_at(&it.dir).next().is_none()
    })
}

/// The candidate's tools that work on this scope.
pub(super) fn tools_for<'c>(candidate: &Candidate<'c>, scope: Scope<'_>) -> Vec<&'c ToolUse> {
    let ecosystem = scope.workspace.ecosystem();
    let works_on_scope = |tool: &&ToolUse| {
        // The nearest workspace around the tool's folder; without one, all those below the folder.
        let mut around =
            path::ancestors(&tool.dir).flat_map(|dir| scope.project.workspaces_at(dir));
        let owner = around.find(|workspace| workspace.ecosystem() == ecosystem);
        let is_named = || {
            tool.args().iter().any(|arg| {
                path::resolve(&tool.dir, arg).is_some_and(|it| path::contains(scope.dir(), &it))
            })
        };
        match owner {
            _ if tool.roams => true,
            Some(owner) if std::ptr::eq(owner, scope.workspace) => {
                scope.with_members
                    || path::contains(&tool.dir, scope.dir())
                    || path::contains(scope.dir(), &tool.dir)
            }
            Some(_) => {
                scope.dir() != path::ROOT && path::contains(&tool.dir, scope.dir()) && is_named()
            }
            None => path::contains(&tool.dir, scope.dir()),
        }
    };
    let of_ecosystem =
        candidate.serving.iter().copied().filter(|it| it.tool.ecosystem == ecosystem);
    of_ecosystem.filter(works_on_scope).collect()
}
