//! Holds one task against the rules of one role.

use std::collections::HashSet;

use super::names::{self, NameFit};
use super::samples;
use crate::analysis::{Behaviour, Hazard, ToolUse};
use crate::command::Command;
use crate::evidence::Evidence;
use crate::path;
use crate::project::Project;
use crate::role::Role;
use crate::tasks::{Origin, Task};

/// The score of a task that does nothing but serve the role, under a name that doesn't say so.
const UNNAMED: i32 = 42;
const CALLED_BY_CI: i32 = 10;
const UNWITNESSED: i32 = 35;
const UNREADABLE: i32 = 75;

/// A task that keeps a role's rules.
pub(super) struct Candidate<'a> {
    pub task: &'a Task,
    pub command: Command,
    pub score: i32,
    /// Whether CI runs it, under a name for the role that marks no special occasion.
    pub is_everyday: bool,
    pub evidence: Vec<Evidence>,
    pub behaviour: &'a Behaviour,
    /// The tools by which it serves the role. None means that it is trusted by its name.
    pub serving: Vec<&'a ToolUse>,
}

impl Candidate<'_> {
    /// Whether it ranks before the ecosystem's convention, rather than only in the absence of one.
    pub(super) fn beats_convention(&self, role: Role) -> bool {
        self.score >= self.bar(role)
    }

    fn bar(&self, role: Role) -> i32 {
        // A runner's file has many targets for special cases; a manifest's scripts have few.
        let is_crowded = self.task.origin == Origin::Runner && role != Role::Bench;
        if is_crowded { 70 } else { 40 }
    }

    /// The roles of its tools that don't serve `role`.
    fn other_roles(&self, role: Role) -> Vec<Role> {
        other_roles(self.behaviour.tools.iter().filter(|tool| !tool.serves(role)), role)
    }

    /// Whether it serves the role by known tools, and all of those are of one kind.
    pub(super) fn serves_only_by(&self, is_of_kind: impl Fn(&ToolUse) -> bool) -> bool {
        !self.serving.is_empty() && self.serving.iter().all(|run| is_of_kind(run))
    }

    /// Why it does not rank before the convention.
    pub(super) fn shortcoming(&self, role: Role) -> String {
        let others = self.other_roles(role);
        if self.task.needs_witness && self.score + UNWITNESSED >= self.bar(role) {
            "neither CI nor the docs call it".to_owned()
        } else if let Some(other) = others.first().filter(|_| impurity(self, role) > 20) {
            format!("does the work of `{other}` too")
        } else if self.serves_only_by(|run| run.tool.partial) {
            format!("covers only a side of `{role}`")
        } else if self.task.opaque && self.serving.is_empty() {
            "is code that cannot be read, unlike the convention".to_owned()
        } else {
            format!("its name does not mark it as the project's `{role}`")
        }
    }
}

/// `None` if the task has nothing to do with the role; else the candidate, or why it is none.
pub(super) fn judge<'a>(
    project: &'a Project,
    task: &'a Task,
    role: Role,
) -> Option<Result<Candidate<'a>, String>> {
    // A manifest's scripts cannot run before its manager has installed.
    let too_early = role == Role::Install && task.origin != Origin::Runner;
    if task.hidden || !task.is_declared() || too_early {
        return None;
    }
    let behaviour = project.behaviour(task);
    let serving: Vec<&ToolUse> = behaviour.tools.iter().filter(|tool| tool.serves(role)).collect();
    let tools: Vec<&str> = serving.iter().map(|it| it.tool.key).collect();
    let is_folder = |word: &str| serving.iter().any(|it| path::name(&it.dir) == word);
    let name =
        names::fit(role, task.words.get_or_init(|| names::split(&task.name)), &tools, &is_folder);
    let does_nothing_else =
        || behaviour.unseen.is_empty() && other_roles(behaviour.tools.iter(), role).is_empty();
    let name = match name {
        // `build:docs` is not the project's build, even where nothing else is.
        Some(name) if name.score < UNNAMED && matches!(role, Role::Build | Role::Dev) => {
            return None;
        }
        Some(name) if name.is_plain || !serving.is_empty() || task.name == role.name() => name,
        // A formatter that rewrites is worth a word under `format-check`.
        Some(name) if role == Role::FormatCheck && name.score >= 90 => name,
        None if !serving.is_empty() && role.is_check() && does_nothing_else() => {
            NameFit { score: UNNAMED, is_plain: false, is_special: false }
        }
        _ => return None,
    };
    let command = task.command.clone();
    let evidence = vec![task.evidence.clone()];
    let is_everyday = !name.is_special && project.usage().is_run_by_ci(task);
    let mut candidate =
        Candidate { task, command, score: name.score, is_everyday, evidence, behaviour, serving };
    // The install copies a sample, but only after its first command.
    if let Some(lack) = &behaviour.lacks
        && (role == Role::Install || samples::sample_of(project.files(), &lack.file).is_none())
    {
        return Some(Err(format!("cannot start without {}, which a fresh clone lacks", lack.file)));
    }
    let call = project.usage().call_of(task);
    // Nothing is known of a task that is all code, so its name alone is too little.
    let is_trusted = name.is_plain && (!task.opaque || call.is_some() || role == Role::Dev);
    Some(examine(&mut candidate, role, is_trusted, call.is_some()).map(|()| {
        candidate.score -=
            impurity(&candidate, role) + if task.needs_witness { UNWITNESSED } else { 0 };
        // Code that lints or formats may well fix too, so a tool that can be read comes first.
        if task.opaque
            && candidate.serving.is_empty()
            && matches!(role, Role::Lint | Role::FormatCheck)
        {
            candidate.score -= UNREADABLE;
        }
        if let Some(call) = call {
            candidate.score += CALLED_BY_CI;
            candidate.evidence.push(call.clone());
        }
        candidate
    }))
}

fn examine(
    candidate: &mut Candidate<'_>,
    role: Role,
    is_trusted: bool,
    is_called: bool,
) -> Result<(), String> {
    let behaviour = candidate.behaviour;
    if let Some(stale) = &behaviour.stale {
        return Err(stale.evidence.reason.clone());
    }
    if candidate.task.requires_arguments {
        return Err("needs arguments".into());
    }
    if behaviour.tools.is_empty() && behaviour.unseen.is_empty() {
        return Err("is a placeholder".into());
    }
    let is_native = !candidate.serving.is_empty();
    for tool in &behaviour.tools {
        // A check that CI runs may fetch its own pinned tool through the ecosystem's installer.
        let fetches_its_tool = is_called && role.is_check() && !tool.tool.ecosystem.is_empty();
        // Where a server or a build picks its settings this way, `.env` is no one's own.
        let picks_settings = matches!(role, Role::Dev | Role::Build)
            && !tool.args().iter().any(|it| samples::is_sample(it));
        let is_tolerated = |hazard| match hazard {
            Hazard::System => fetches_its_tool,
            Hazard::Overwrites => picks_settings,
            _ => tolerates(role, hazard, is_native),
        };
        if let Some(hazard) = tool.hazard().filter(|&it| !is_tolerated(it)) {
            return Err(format!("{} (`{}`)", hazard.describe(), tool.line()));
        }
        if tool.rewrites_source() && (role.is_check() || role == Role::Install) {
            return Err(format!("rewrites files (`{}`)", tool.line()));
        }
    }
    match candidate.serving.first() {
        None if is_trusted && may_serve_unseen(behaviour, role) => {}
        None => return Err(format!("runs no {role} tool")),
        Some(_) if role == Role::Install && !behaviour.unseen.is_empty() => {
            return Err("does more than install dependencies".into());
        }
        Some(_) if let Some(run) = toothless(&candidate.serving, role) => {
            return Err(format!("cannot fail on findings (`{}`)", run.line()));
        }
        Some(first) if role.is_check() && candidate.serving.iter().all(|it| it.is_narrowed()) => {
            return Err(format!("checks only a part (`{}`)", first.line()));
        }
        Some(first) => {
            candidate.evidence.push(first.evidence.because(format!("runs `{}`", first.line())));
        }
    }
    if role == Role::Dev { Ok(()) } else { make_it_end(candidate) }
}

/// The run whose findings a check would miss. An advisory second linter is the project's choice,
/// but no test may fail unnoticed, and no folder may be left with advice alone.
fn toothless<'a>(serving: &[&'a ToolUse], role: Role) -> Option<&'a ToolUse> {
    if !role.is_check() {
        return None;
    }
    let has_main = serving.iter().any(|it| !it.tool.partial);
    let leading = || serving.iter().copied().filter(|it| !has_main || !it.tool.partial);
    let guarded: HashSet<&str> =
        leading().filter(|it| it.can_fail()).map(|it| it.dir.as_str()).collect();
    leading().find(|it| !guarded.contains(it.dir.as_str()) || role == Role::Test && !it.counts)
}

/// Whether a task that names no known tool of the role may still serve it.
fn may_serve_unseen(behaviour: &Behaviour, role: Role) -> bool {
    match role {
        Role::Install => false,
        Role::Dev => true,
        // Copying files is a build of a kind.
        Role::Build => {
            !behaviour.unseen.is_empty() || other_roles(behaviour.tools.iter(), role).is_empty()
        }
        _ => behaviour.unseen.iter().any(|it| it.counts || !role.is_check()),
    }
}

fn tolerates(role: Role, hazard: Hazard, is_native: bool) -> bool {
    match hazard {
        // Tests and servers prepare their own database, and start the services that they need.
        Hazard::Database => matches!(role, Role::Test | Role::Dev | Role::Bench),
        Hazard::Containers => role == Role::Dev || role == Role::Test && is_native,
        Hazard::Interactive => role == Role::Dev,
        _ => false,
    }
}

/// Forwards the flag that turns watch mode off, where it reaches every watcher and nothing else.
fn make_it_end(candidate: &mut Candidate<'_>) -> Result<(), String> {
    let Behaviour { tools, unseen, .. } = candidate.behaviour;
    let Some(watcher) = tools.iter().find(|tool| tool.watches()) else { return Ok(()) };
    let flag = watcher.flag_to_end().filter(|&flag| {
        let mut affected = tools.iter().filter(|tool| tool.watches() || tool.takes_arguments);
        affected.all(|tool| tool.watches() && tool.flag_to_end() == Some(flag))
            && !unseen.iter().any(|it| it.takes_arguments)
    });
    let flag = flag.ok_or_else(|| format!("never ends (`{}`)", watcher.line()))?;
    candidate.command = candidate.command.clone().forward(flag.split(' '));
    candidate.evidence.push(watcher.evidence.because(format!("would watch without `{flag}`")));
    // A sibling that runs once by itself is the project's own answer.
    candidate.score -= 8;
    Ok(())
}

fn other_roles<'a>(tools: impl Iterator<Item = &'a ToolUse>, role: Role) -> Vec<Role> {
    let mut roles: Vec<Role> = tools.flat_map(ToolUse::roles).filter(|&it| it != role).collect();
    roles.sort();
    roles.dedup();
    roles
}

/// What it costs a candidate to do more than the role asks, or only a side of it.
fn impurity(candidate: &Candidate<'_>, role: Role) -> i32 {
    let cost = |other: Role| match (role, other) {
        (Role::Test | Role::Dev | Role::Bench, _) => 1,
        (Role::Build, Role::Test) => 25,
        (_, Role::Test) => 45,
        // A manifest has one build, whatever else that does.
        (Role::Build, Role::Format) if candidate.task.origin == Origin::Manifest => 2,
        (Role::Build | Role::Install, Role::Format) => 35,
        (Role::Typecheck | Role::FormatCheck, Role::Lint) => 46,
        _ => 2,
    };
    let has_other_name = candidate.task.name != role.name();
    let only_a_side = has_other_name && candidate.serves_only_by(|run| run.tool.partial);
    // A package's script for another ecosystem's code comes after one for its own.
    let is_foreign = |run: &ToolUse| {
        candidate.task.ecosystem.is_some_and(|own| !["", own].contains(&run.tool.ecosystem))
    };
    let is_for_others = has_other_name && candidate.serves_only_by(is_foreign);
    candidate.other_roles(role).into_iter().map(cost).sum::<i32>()
        + if only_a_side { 50 } else { 0 }
        + if is_for_others { 20 } else { 0 }
}
