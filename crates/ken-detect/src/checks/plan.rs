//! From a workflow's steps to the checks that they mean for this project.

use std::collections::{BTreeMap, HashMap};

use super::site::{Subject, tool_name, tool_of};
use super::workflow::Step;
use super::{Check, Kind, Run, Work, Workflow};
use crate::analysis::Tool;
use crate::command::Command;
use crate::evidence::{Evidence, Warning};
use crate::layout::Purpose;
use crate::package::Workspace;
use crate::path;
use crate::project::Project;
use crate::ranking::{Choice, Ranking};
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::{Runnable, Task};

/// The checks of one workflow, in the order in which they may start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The workflow's name.
    pub name: String,
    /// Its checks. Each step has at least one, if only to say that it does not apply.
    pub checks: Vec<Check>,
    /// Whether it is meant to check the code, and has no way to. That must not count as a pass.
    pub checks_nothing: bool,
}

/// The part of a project that is to be checked.
pub trait Extent {
    /// The commands that cover it for a role.
    fn ranking(&self, role: Role) -> Ranking;

    /// Whether the checks that go by workspace, such as that of the lock file, apply to this one.
    fn includes(&self, workspace: &Workspace) -> bool;

    /// What a workflow's task runs on it, if that is less than the task as a whole.
    fn part_of(&self, _name: &str) -> Option<Runnable> {
        None
    }
}

impl Extent for Project {
    fn ranking(&self, role: Role) -> Ranking {
        self.rank(path::ROOT, role)
    }

    fn includes(&self, _workspace: &Workspace) -> bool {
        true
    }
}

impl Project {
    /// The checks that a workflow runs on `extent`. The project itself is the whole extent.
    pub fn plan(&self, workflow: &Workflow, extent: &dyn Extent) -> Plan {
        let planner = Planner::new(self, extent);
        let is_about_code = |step: &Step| !matches!(step, Step::Check(kind) if kind.is_gate());
        let found: Vec<Found> = workflow.steps.iter().map(|step| planner.find(step)).collect();
        let checks_nothing =
            workflow.steps.iter().any(is_about_code) && !found.iter().any(|it| it.can_check);
        let needs_manifests = workflow.steps.iter().any(|step| {
            matches!(step, Step::Required(..) | Step::Check(Kind::Role(_) | Kind::Lockfile))
        });
        let broken = if needs_manifests { planner.broken_manifests() } else { Vec::new() };
        let checks = broken.into_iter().chain(found.into_iter().flat_map(|it| it.checks));
        Plan { name: workflow.name.clone(), checks: without_repeats(checks), checks_nothing }
    }
}

/// The checks of one step.
struct Found {
    checks: Vec<Check>,
    /// Whether the project has a way to check its code in this step, if not on this extent.
    can_check: bool,
}

fn has_work(checks: &[Check]) -> bool {
    checks.iter().any(|it| matches!(it.work, Work::Run(_) | Work::Secrets(_) | Work::Found { .. }))
}

/// One command may serve two steps, as `go vet` does. Between builds and tasks it runs once.
fn without_repeats(checks: impl Iterator<Item = Check>) -> Vec<Check> {
    let mut kept: Vec<Check> = Vec::new();
    let mut places: HashMap<String, usize> = HashMap::new();
    for check in checks {
        match check.run() {
            Some(run) if run.runs_alone => places.clear(),
            Some(run) => {
                let place = *places.entry(run.command.to_string()).or_insert(kept.len());
                if let Some(first) = kept.get_mut(place) {
                    if !first.names().any(|name| name == check.name) {
                        first.also.push(check.name);
                    }
                    continue;
                }
            }
            None => {}
        }
        kept.push(check);
    }
    kept
}

struct Planner<'a> {
    project: &'a Project,
    extent: &'a dyn Extent,
    /// Standing anywhere, results name members as the root would.
    addresses: BTreeMap<&'a str, String>,
    /// Any task may call any manager, so each gets the switches of all.
    switches: Vec<(&'static str, &'static str)>,
    installs: Vec<Choice>,
}

impl<'a> Planner<'a> {
    fn new(project: &'a Project, extent: &'a dyn Extent) -> Self {
        let rules = project.workspaces().iter().map(|it| it.ecosystem.check_rules());
        let switches: BTreeMap<_, _> = rules.flat_map(|it| it.switches).copied().collect();
        Self {
            project,
            extent,
            addresses: project.addresses_below(path::ROOT),
            switches: switches.into_iter().collect(),
            installs: project.rank(path::ROOT, Role::Install).chosen,
        }
    }

    fn find(&self, step: &Step) -> Found {
        let checks = match step {
            Step::Check(kind) => self.step(*kind),
            Step::Required(name, kinds) => return self.required(name, kinds),
            Step::Task(name, whole) => {
                self.task(name, self.extent.part_of(name).as_ref().unwrap_or(whole))
            }
        };
        let can_check = has_work(&checks);
        // A step that the project can do, but need not do on this extent, is no gap.
        if !can_check && !std::ptr::addr_eq(self.extent, self.project) {
            let whole = Planner::new(self.project, self.project).find(step);
            if let Some(first) = whole.checks.first().filter(|_| whole.can_check) {
                let work = Work::NotApplicable("no change affects it".to_owned());
                let checks = vec![self.check(&first.name, None, String::new(), work)];
                return Found { checks, ..whole };
            }
        }
        Found { checks, can_check }
    }

    fn required(&self, name: &str, kinds: &[Kind]) -> Found {
        let parts: Vec<Found> = kinds.iter().map(|&kind| self.find(&Step::Check(kind))).collect();
        let can_check = parts.iter().any(|it| it.can_check);
        let mut checks: Vec<Check> = parts.into_iter().flat_map(|it| it.checks).collect();
        if !can_check {
            let reason = match checks.pop_if(|it| it.name == name).map(|it| it.work) {
                Some(Work::NotApplicable(reason)) => reason,
                _ => "the project has no command for it".to_owned(),
            };
            checks.push(self.check(name, None, String::new(), Work::Impossible(reason)));
        }
        Found { checks, can_check }
    }

    /// A package whose manifest cannot be read seems to have no checks, and must not pass for that.
    fn broken_manifests(&self) -> Vec<Check> {
        let check = |scope: Scope<'a>, fault: Warning| {
            self.check("manifest", Some(scope), String::new(), Work::Impossible(fault.to_string()))
        };
        let broken = self.scopes().flat_map(|(scope, _)| scope.broken_manifests());
        broken.map(|(scope, fault)| check(scope, fault)).collect()
    }

    fn step(&self, kind: Kind) -> Vec<Check> {
        let one = |tool: &str, work| vec![self.check(kind.name(), None, tool.to_owned(), work)];
        if let Some(word) = self.project.config().skip.iter().find(|it| it.text == kind.name()) {
            return one("", Work::NotApplicable(format!("{} skips it", word.evidence.place())));
        }
        let checks = match kind {
            Kind::CleanTree => one("git", Work::CleanTree),
            Kind::UpToDate => one("git", Work::UpToDate),
            Kind::Untagged => one("git", Work::Untagged(self.project.releases())),
            Kind::Role(role) => self.role(role),
            Kind::Lockfile => self.scopes().flat_map(|(scope, _)| self.lockfile(scope)).collect(),
            Kind::Docs => self.own(kind, |scope| (scope.rules().docs)(scope)),
            Kind::DeadCode => self.own(kind, |scope| (scope.rules().dead_code)(scope)),
            Kind::Secrets => (self.project.secret_scan())
                .map_or_else(Vec::new, |scan| one(scan.tool(), Work::Secrets(Box::new(scan)))),
        };
        if checks.is_empty() { one("", Work::NoTool) } else { checks }
    }

    fn scopes(&self) -> impl Iterator<Item = (Scope<'a>, Purpose)> {
        self.project.scopes().into_iter().filter(|(it, _)| self.extent.includes(it.workspace))
    }

    fn role(&self, role: Role) -> Vec<Check> {
        let Ranking { chosen, losers } = self.extent.ranking(role);
        if let Some(loser) = losers.first().filter(|_| chosen.is_empty()) {
            let reason = format!("`{}` {}", loser.command, loser.evidence.reason);
            return vec![self.check(role.name(), None, String::new(), Work::NotApplicable(reason))];
        }
        let choices = chosen.into_iter().flat_map(|choice| self.by_member(role, choice));
        let configured = self.project.config().tasks.iter().find(|(name, _)| name == role.name());
        let confirm = configured.and_then(|(_, settings)| settings.confirm);
        let check = |choice: Choice| {
            let run = Run {
                runs_alone: role == Role::Build,
                confirm: confirm.or(choice.settings.confirm) == Some(true),
                ..Run::of(choice.command.clone())
            };
            self.running(role.name(), &self.subject(role, &choice), run)
        };
        choices.map(check).collect()
    }

    /// Splits a line that runs a task in every member, so that each has a result of its own.
    /// A build stays whole, since the manager knows the order.
    fn by_member(&self, role: Role, choice: Choice) -> Vec<Choice> {
        let may_split = role != Role::Build && !choice.members.is_empty();
        if !may_split || !self.subject(role, &choice).splits(&choice.command) {
            return vec![choice];
        }
        let own = choice.members.iter().flat_map(|dir| self.project.rank(dir, role).chosen);
        own.filter(|it| it.ecosystem == choice.ecosystem).collect()
    }

    fn subject(&self, role: Role, choice: &Choice) -> Subject<'a> {
        let around = |ecosystem| Scope::around(self.project, &choice.package_dir, ecosystem);
        Subject {
            project: self.project,
            kind: Some(Kind::Role(role)),
            scope: choice.ecosystem.and_then(around),
            task: self.task_behind(&choice.command, &choice.evidence),
            serving: choice.tools.iter().filter_map(|key| Tool::with_key(key)).collect(),
        }
    }

    fn task_behind(&self, command: &Command, evidence: &[Evidence]) -> Option<&'a Task> {
        self.project.tasks_in(&command.dir).iter().find(|task| evidence.contains(&task.evidence))
    }

    fn task(&self, name: &str, runnable: &Runnable) -> Vec<Check> {
        let check = |command: &Command| {
            let task = self.task_behind(command, &runnable.evidence);
            let ecosystem = task.and_then(|task| task.ecosystem);
            let scope = ecosystem.and_then(|it| Scope::around(self.project, &command.dir, it));
            let subject =
                Subject { project: self.project, kind: None, scope, task, serving: Vec::new() };
            let run = Run {
                runs_alone: true,
                needs_success: true,
                confirm: runnable.settings.confirm == Some(true),
                ..Run::of(command.clone())
            };
            // The name already says which member it is.
            Check { member: None, ..self.running(name, &subject, run) }
        };
        runnable.commands.iter().map(check).collect()
    }

    /// A check that no role describes.
    fn own(&self, kind: Kind, command_for: fn(Scope<'_>) -> Option<Command>) -> Vec<Check> {
        let check = |(scope, purpose)| {
            let command = command_for(scope).filter(|_| purpose == Purpose::Product)?;
            let subject = self.conventional(kind, scope, tool_of(&command));
            Some(self.running(kind.name(), &subject, Run::of(command)))
        };
        self.scopes().filter_map(check).collect()
    }

    fn lockfile(&self, scope: Scope<'a>) -> Vec<Check> {
        let (name, manager) = (Kind::Lockfile.name(), &scope.package.manager);
        let mut works = (scope.rules().drift)(scope);
        if works.is_empty() && manager.lock_file.is_some() {
            works
                .push(Work::NotApplicable(format!("{} has no read-only way to ask", manager.name)));
        }
        let check = |work| match work {
            Work::Run(run) => {
                let around =
                    Scope::around(self.project, &run.command.dir, scope.workspace.ecosystem());
                let subject = self.conventional(Kind::Lockfile, around.unwrap_or(scope), None);
                Check { tool: manager.name.to_owned(), ..self.running(name, &subject, *run) }
            }
            settled => self.check(name, Some(scope), manager.name.to_owned(), settled),
        };
        works.into_iter().map(check).collect()
    }

    fn conventional(
        &self,
        kind: Kind,
        scope: Scope<'a>,
        tool: Option<&'static Tool>,
    ) -> Subject<'a> {
        let serving = tool.into_iter().collect();
        Subject { project: self.project, kind: Some(kind), scope: Some(scope), task: None, serving }
    }

    fn running(&self, name: &str, subject: &Subject<'a>, run: Run) -> Check {
        let tool = tool_name(&subject.serving, &run.command);
        let install = subject.scope.and_then(|scope| self.install(scope));
        let run = subject.equip(Run { switches: self.switches.clone(), install, ..run });
        self.check(name, subject.scope, tool, Work::Run(run.into()))
    }

    fn install(&self, scope: Scope<'_>) -> Option<String> {
        let own = self.installs.iter().find(|it| {
            it.ecosystem == Some(scope.workspace.ecosystem())
                && it.package_dir == scope.workspace.root.dir
        });
        own.or(self.installs.first()).map(|choice| choice.command.to_string())
    }

    fn check(&self, name: &str, scope: Option<Scope<'_>>, tool: String, work: Work) -> Check {
        let dir = scope.map_or(path::ROOT, Scope::dir);
        Check {
            name: name.to_owned(),
            also: Vec::new(),
            package_dir: dir.to_owned(),
            member: self.addresses.get(dir).cloned(),
            ecosystem: scope.map(|it| it.workspace.ecosystem()),
            tool,
            work,
        }
    }
}
