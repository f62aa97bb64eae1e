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
        // What cannot be read is taken to do what the task's name says, for the code around it.
        let is_trusted = candidate.behaviour.unseen.iter().any(|unseen| {
            let is_about_scope =
                leads || !tools.is_empty() || unseen.dir == scope.dir() && unseen.dir != path::ROOT;
            is_about_scope && path::contains(&unseen.dir, scope.dir())
        });
        if tools.is_empty() {
            let known = candidate
                .serving
                .iter()
                .any(|it| !it.tool.partial && !it.tool.ecosystem.is_empty());
            let by_name = !known
                && (is_trusted || leads && candidate.serving.iter().all(|it| !it.tool.partial));
            return if by_name { Self::All } else { Self::Nothing };
        }
        // Only a check can pass falsely by leaving a member out.
        if is_trusted || !role.is_check() || !scope.with_members {
            return Self::All;
        }
        let ecosystem = scope.workspace.ecosystem;
        let mut covered: HashSet<&str> = HashSet::new();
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
