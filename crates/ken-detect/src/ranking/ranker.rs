//! Covers a list of scopes with as few commands as keep the role's rules.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::coverage::{self, Coverage};
use super::judge::{Candidate, judge};
use super::{Choice, Loser, Ranking, samples, siblings, submodules};
use crate::analysis::{Tool, ToolUse};
use crate::ci::Witness;
use crate::command::Command;
use crate::ecosystems::{Convention, Offer};
use crate::layout::Purpose;
use crate::path;
use crate::project::Project;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::{Origin, Task};

pub(super) struct Ranker<'a> {
    pub project: &'a Project,
    pub role: Role,
    scopes: Vec<(Scope<'a>, Purpose)>,
    /// Whether each scope has its commands.
    settled: Vec<bool>,
    pub ranking: Ranking,
}

/// The task that a folder has for a role.
pub(super) struct Best<'a> {
    pub candidate: Candidate<'a>,
    /// How much of the scope it covers.
    coverage: Coverage<'a>,
    /// The tasks that CI runs beside it.
    pub siblings: Vec<Candidate<'a>>,
}

impl<'a> Ranker<'a> {
    pub(super) fn new(project: &'a Project, role: Role, scopes: Vec<(Scope<'a>, Purpose)>) -> Self {
        Self {
            project,
            role,
            settled: vec![false; scopes.len()],
            scopes,
            ranking: Ranking::default(),
        }
    }

    pub(super) fn for_project(mut self) -> Ranking {
        let overrides = self.overrides();
        let leads = self.settled.first().is_none_or(|&settled| settled);
        let is_set_up_here = self.role == Role::Install && overrides.is_empty();
        let submodules = is_set_up_here.then(|| submodules::fetch(self.project)).flatten();
        let samples = if is_set_up_here { self.samples(path::ROOT) } else { Vec::new() };
        let mut ranking = self.for_folder(path::ROOT);
        let place = if leads { 0 } else { ranking.chosen.len() };
        ranking.chosen.splice(place..place, overrides);
        ranking.set_up(submodules, samples);
        ranking
    }

    pub(super) fn for_package(self, dir: &str) -> Ranking {
        let samples = self.samples(dir);
        let mut ranking = self.for_folder(dir);
        ranking.set_up(None, samples);
        ranking
    }

    fn samples(&self, dir: &str) -> Vec<Choice> {
        if self.role != Role::Install {
            return Vec::new();
        }
        let scopes: Vec<_> = self.scopes.iter().map(|&(scope, _)| scope).collect();
        samples::copies(self.project, &scopes, dir)
    }

    pub(super) fn for_folder(mut self, dir: &str) -> Ranking {
        let aside = self.runner_tasks(dir);
        let tooling = self.root_tooling(dir);
        for index in 0..self.scopes.len() {
            if !self.settled[index] {
                self.scope(index, dir);
            }
        }
        self.ranking.chosen.extend(tooling);
        if let Some(candidate) =
            aside.filter(|it| it.task.name == self.role.name() || self.ranking.chosen.is_empty())
        {
            self.choose(candidate, None);
        }
        let Ranking { chosen, losers } = &mut self.ranking;
        if chosen.len() + losers.len() > 1 {
            let mut commands = HashSet::new();
            let all =
                chosen.iter().map(|it| &it.command).chain(losers.iter().map(|it| &it.command));
            let mut is_first = all.map(|it| commands.insert(it)).collect::<Vec<_>>().into_iter();
            chosen.retain(|_| is_first.next() == Some(true));
            losers.retain(|_| is_first.next() == Some(true));
        }
        self.ranking
    }

    /// Gives a root manifest without source its turn early, since its scripts may drive the other
    /// workspaces. Returns its commands if they don't, to be put last.
    fn root_tooling(&mut self, dir: &str) -> Vec<Choice> {
        let open = |settled: &[bool]| settled.iter().filter(|&&it| !it).count();
        let mut last = Vec::new();
        for index in 0..self.scopes.len() {
            let (scope, purpose) = self.scopes[index];
            if purpose == Purpose::Tooling && scope.dir() == dir && !self.settled[index] {
                self.settled[index] = true;
                let (chosen, others) = (self.ranking.chosen.len(), open(&self.settled));
                self.scope(index, dir);
                if open(&self.settled) == others {
                    last.extend(self.ranking.chosen.drain(chosen..));
                }
            }
        }
        last
    }

    fn overrides(&mut self) -> Vec<Choice> {
        let project = self.project;
        let mut choices = Vec::new();
        for user in project.config().overrides.iter().filter(|it| it.role == self.role) {
            let language = |scope: Scope<'_>| project.language_of(scope.workspace, scope.package);
            let is_main = self.scopes.iter().any(|&(scope, _)| language(scope) == user.language);
            let mut first = None;
            for (&(scope, _), settled) in self.scopes.iter().zip(&mut self.settled) {
                let is_built = scope.workspace.language_rank(&user.language).is_some();
                if language(scope) == user.language || !is_main && is_built {
                    *settled = true;
                    first.get_or_insert(scope);
                }
            }
            let choice =
                Choice::new(Command::shell(&user.line), vec![user.evidence.clone()], first);
            choices.push(Choice { language: Some(user.language.clone()), ..choice });
        }
        choices
    }

    /// Takes the runner tasks of `dir` that cover whole scopes. Returns the best one that is about
    /// none of them, such as a check of shell scripts.
    fn runner_tasks(&mut self, dir: &str) -> Option<Candidate<'a>> {
        let mut aside = None;
        let mut taken: Vec<(usize, Candidate<'a>)> = Vec::new();
        for mut candidate in self.candidates(dir, |task| task.origin == Origin::Runner) {
            let coverage = self.scopes.iter().enumerate().map(|(index, &(scope, _))| {
                (index, Coverage::of(&candidate, scope, self.role, index == 0))
            });
            let touched: Vec<_> =
                coverage.filter(|(_, it)| !matches!(it, Coverage::Nothing)).collect();
            let Some(&(first, _)) = touched.first() else {
                let is_foreign = candidate.serving.iter().any(|it| !it.tool.ecosystem.is_empty());
                if candidate.beats_convention(self.role) && (!is_foreign || self.scopes.is_empty())
                {
                    aside.get_or_insert(candidate);
                }
                continue;
            };
            let outcome = if touched.iter().any(|&(index, _)| self.settled[index]) {
                let others = taken.iter().filter(|(it, _)| *it == first).map(|(_, it)| it);
                if siblings::adds_to(&candidate, &others.collect::<Vec<_>>(), self.role) {
                    self.fit(&mut candidate, self.scopes[first].0)
                } else {
                    Err("a better candidate covers the same code".to_owned())
                }
            } else if touched.iter().any(|(_, it)| matches!(it, Coverage::Part(_))) {
                Err(LEAVES_OUT.to_owned())
            } else if !candidate.beats_convention(self.role)
                && self.has_other_answer(self.scopes[first].0)
            {
                Err(candidate.shortcoming(self.role))
            } else {
                touched
                    .iter()
                    .try_for_each(|&(index, _)| self.fit(&mut candidate, self.scopes[index].0))
            };
            match outcome {
                Ok(()) => {
                    touched.iter().for_each(|&(index, _)| self.settled[index] = true);
                    taken.push((first, candidate));
                }
                Err(reason) => self.lose(candidate.task, reason),
            }
        }
        taken.sort_by_key(|&(first, _)| first);
        for (first, candidate) in taken {
            self.choose(candidate, Some(self.scopes[first].0));
        }
        aside
    }

    fn has_other_answer(&self, scope: Scope<'a>) -> bool {
        let mut tasks =
            self.project.tasks_in(scope.dir()).iter().filter(|it| it.origin == Origin::Manifest);
        tasks.any(|task| matches!(judge(self.project, task, self.role), Some(Ok(_))))
            || !scope.workspace.ecosystem.conventions(scope, self.role).is_empty()
    }

    /// Finds the commands of one scope. The runner tasks of `ranked_dir` have had their turn.
    fn scope(&mut self, index: usize, ranked_dir: &str) {
        let (scope, purpose) = self.scopes[index];
        let ecosystem = scope.workspace.ecosystem;
        let members_run_alone = scope.with_members && ecosystem.info().members_run_alone;
        let conventions = match purpose {
            Purpose::Product => ecosystem.conventions(scope, self.role),
            _ if self.role == Role::Install && !is_only_a_label(scope) => {
                ecosystem.conventions(scope, self.role)
            }
            _ if self.role == Role::Test => self.tests_of_tooling(scope),
            _ => Vec::new(),
        };
        let own = self.best_task(scope, scope.dir() != ranked_dir, !conventions.is_empty());
        if let Some(Best { candidate, coverage, siblings }) = own {
            // A root script may drive other workspaces too, as `cd client && npm test` does.
            let leaves = |tool: &&ToolUse| {
                tool.tool.ecosystem != scope.workspace.ecosystem()
                    || scope.workspace.package_at(&tool.dir).is_none()
            };
            let others =
                if candidate.serving.iter().any(leaves) { self.scopes.as_slice() } else { &[] };
            for (other, settled) in others.iter().zip(&mut self.settled) {
                let drives = !coverage::tools_for(&candidate, other.0).is_empty();
                *settled |= drives
                    && matches!(Coverage::of(&candidate, other.0, self.role, false), Coverage::All);
            }
            self.choose(candidate, Some(scope));
            siblings.into_iter().for_each(|it| self.choose(it, Some(scope)));
            if let Coverage::Part(covered) = coverage {
                self.members(scope, Some(&covered), false);
            }
            self.pass_over(conventions);
        } else if members_run_alone
            && self.role != Role::Install
            && self.members(scope, None, false)
        {
            self.pass_over(conventions);
        } else if conventions.is_empty() && scope.with_members && purpose == Purpose::Product {
            self.members(scope, None, true);
        } else {
            self.follow(conventions, scope);
        }
    }

    /// The conventional tests of a workspace without source of its own. At the root it may be a
    /// second build system for the same tests, unless it is for another language and CI runs them.
    fn tests_of_tooling(&self, scope: Scope<'a>) -> Vec<Convention> {
        let of = || scope.workspace.ecosystem.conventions(scope, Role::Test);
        if scope.dir() != path::ROOT {
            return of();
        }
        let primary = self.scopes[0].0;
        let language = self.project.language_of(primary.workspace, primary.package);
        let is_run_by_ci = || {
            self.project.usage().tools_in(path::ROOT).any(|it| {
                it.witness == Some(Witness::Ci)
                    && it.serves(Role::Test)
                    && it.tool.ecosystem == scope.workspace.ecosystem()
            })
        };
        let is_rival = scope.workspace.language_rank(language).is_some();
        if !is_rival && is_run_by_ci() { of() } else { Vec::new() }
    }

    /// The best task in the scope's own folder.
    pub(super) fn best_task(
        &mut self,
        scope: Scope<'a>,
        with_runners: bool,
        has_convention: bool,
    ) -> Option<Best<'a>> {
        let ecosystem = scope.workspace.ecosystem;
        let is_eligible = |task: &Task| match task.origin {
            Origin::Runner => with_runners,
            _ => task.ecosystem == Some(ecosystem.info().name),
        };
        let mut best: Option<Best<'a>> = None;
        for mut candidate in self.candidates(scope.dir(), is_eligible) {
            if let Some(best) = &mut best {
                let taken: Vec<_> = [&best.candidate].into_iter().chain(&best.siblings).collect();
                let is_wanted = siblings::adds_to(&candidate, &taken, self.role);
                if is_wanted && self.fit(&mut candidate, scope).is_ok() {
                    best.siblings.push(candidate);
                } else {
                    self.lose(candidate.task, "another task fits the role better".to_owned());
                }
                continue;
            }
            let mut coverage = Coverage::of(&candidate, scope, self.role, true);
            // A manifest's script is its package's answer, whichever ecosystem's tool it calls.
            if candidate.task.origin == Origin::Manifest && matches!(coverage, Coverage::Nothing) {
                coverage = Coverage::All;
            }
            let outcome = match coverage {
                Coverage::Nothing => Err("is about other code".to_owned()),
                Coverage::Part(_) if !ecosystem.info().members_run_alone => {
                    Err(LEAVES_OUT.to_owned())
                }
                _ if has_convention && !candidate.beats_convention(self.role) => {
                    Err(candidate.shortcoming(self.role))
                }
                _ => self.fit(&mut candidate, scope),
            };
            match outcome {
                Ok(()) => best = Some(Best { candidate, coverage, siblings: Vec::new() }),
                Err(reason) => self.lose(candidate.task, reason),
            }
        }
        best
    }

    /// The eligible tasks of `dir` that keep the role's rules, best first. The rest are recorded.
    fn candidates(&mut self, dir: &str, is_eligible: impl Fn(&Task) -> bool) -> Vec<Candidate<'a>> {
        let mut candidates = Vec::new();
        for task in self.project.tasks_in(dir).iter().filter(|task| is_eligible(task)) {
            match judge(self.project, task, self.role) {
                Some(Ok(candidate)) => candidates.push(candidate),
                Some(Err(reason)) => self.lose(task, reason),
                None => {}
            }
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.score));
        candidates
    }

    fn fit(&self, candidate: &mut Candidate<'a>, scope: Scope<'a>) -> Result<(), String> {
        let ecosystem = scope.workspace.ecosystem;
        let tools = candidate
            .behaviour
            .tools
            .iter()
            .filter(|it| it.tool.ecosystem == ecosystem.info().name);
        let tools: Vec<_> = tools.collect();
        let offer =
            Offer { task: candidate.task, command: candidate.command.clone(), tools: &tools };
        candidate.command = ecosystem.fit(scope, self.role, offer)?;
        Ok(())
    }

    pub(super) fn choose(&mut self, candidate: Candidate<'a>, scope: Option<Scope<'a>>) {
        let (tools, settings) = (tool_names(&candidate), candidate.task.settings.clone());
        let choice = Choice::new(candidate.command, candidate.evidence, scope);
        self.ranking.chosen.push(Choice { tools, settings, ..choice });
    }

    pub(super) fn follow(&mut self, conventions: Vec<Convention>, scope: Scope<'a>) {
        for Convention { command, evidence } in conventions {
            let words: Vec<String> = command.main.words().map(str::to_owned).collect();
            let tools = Tool::serving(&words, self.role).map(|tool| tool.key).into_iter().collect();
            self.ranking
                .chosen
                .push(Choice { tools, ..Choice::new(command, evidence, Some(scope)) });
        }
    }

    fn pass_over(&mut self, conventions: Vec<Convention>) {
        for Convention { command, evidence } in conventions {
            let reason = "is only the convention, and the project declares a task that fits";
            self.ranking.losers.push(Loser { command, evidence: evidence[0].because(reason) });
        }
    }

    fn lose(&mut self, task: &Task, reason: String) {
        let loser =
            Loser { command: task.command.clone(), evidence: task.evidence.because(reason) };
        self.ranking.losers.push(loser);
    }
}

/// Whether a manifest only describes the project to some registry, and has nothing to install.
fn is_only_a_label(scope: Scope<'_>) -> bool {
    let mut tasks = scope.project.tasks_in(scope.dir()).iter();
    !scope.with_members
        && scope.package.dependencies.is_empty()
        && !tasks.any(|task| task.origin == Origin::Manifest)
}

const LEAVES_OUT: &str = "leaves out some of the workspace's members";

pub(super) fn tool_names(candidate: &Candidate<'_>) -> Vec<&'static str> {
    let mut seen = HashSet::new();
    candidate.serving.iter().map(|it| it.tool.key).filter(|key| seen.insert(*key)).collect()
}
