//! Picks the commands that together serve a role: the user's override, then a declared task that
//! keeps the role's rules, then the ecosystem's convention.

mod coverage;
mod judge;
mod members;
mod names;
mod ranker;
mod samples;
mod siblings;
mod stale;
mod submodules;

use self::ranker::Ranker;
use crate::command::Command;
use crate::evidence::Evidence;
use crate::layout::Purpose;
use crate::path;
use crate::project::Project;
use crate::role::Role;
use crate::scope::Scope;
use crate::tasks::Settings;

/// The outcome for one role.
#[derive(Clone, Debug, Default)]
pub struct Ranking {
    /// The commands that together cover the project, the primary ecosystem's first.
    pub chosen: Vec<Choice>,
    /// The candidates that were turned down.
    pub losers: Vec<Loser>,
}

/// A command that serves a role.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The command.
    pub command: Command,
    /// Why it was chosen.
    pub evidence: Vec<Evidence>,
    /// The folder of the package or workspace that it is for.
    pub package_dir: String,
    /// That package's ecosystem, unless the command is a task that is for none.
    pub ecosystem: Option<&'static str>,
    /// The tools that it ends in, as far as they are known.
    pub tools: Vec<&'static str>,
    /// The folders of the members whose tasks it runs, if it is one line in place of theirs.
    pub members: Vec<String>,
    pub(crate) settings: Settings,
    /// The language that an override names.
    pub(crate) language: Option<String>,
}

/// A candidate for a role that was turned down.
#[derive(Clone, Debug)]
pub struct Loser {
    /// The command that it would have been.
    pub command: Command,
    /// Where it is declared, and why it lost.
    pub evidence: Evidence,
}

impl Choice {
    pub(crate) fn new(command: Command, evidence: Vec<Evidence>, scope: Option<Scope<'_>>) -> Self {
        Self {
            package_dir: scope.map_or(command.dir.as_str(), |it| it.dir()).to_owned(),
            ecosystem: scope.map(|it| it.workspace.ecosystem()),
            command,
            evidence,
            tools: Vec::new(),
            members: Vec::new(),
            settings: Settings::default(),
            language: None,
        }
    }
}

impl Ranking {
    /// Adds what prepares a clone. It follows the first command, which is the role's answer, and
    /// precedes the others, which may need it.
    fn set_up(&mut self, submodules: Option<Choice>, samples: Vec<Choice>) {
        let place = self.chosen.len().min(1);
        // With nothing to install, a copy alone would pass for an install.
        let samples = samples.into_iter().filter(|_| place > 0);
        self.chosen.splice(place..place, submodules.into_iter().chain(samples));
    }
}

impl Project {
    /// Ranks the candidates for `role`: for the whole project if `dir` is its root, else for the
    /// packages in `dir`.
    pub fn rank(&self, dir: &str, role: Role) -> Ranking {
        if dir == path::ROOT {
            return Ranker::new(self, role, self.scopes()).for_project();
        }
        let scopes = self.workspaces_at(dir).filter_map(|workspace| {
            let whole = Scope::whole(self, workspace);
            let package = workspace.package_at(dir)?;
            Some((if dir == whole.dir() { whole } else { whole.only(package) }, Purpose::Product))
        });
        Ranker::new(self, role, scopes.collect()).for_package(dir)
    }
}

impl Scope<'_> {
    /// Ranks the candidates for `role` for this scope alone.
    pub(crate) fn rank(self, role: Role) -> Ranking {
        Ranker::new(self.project, role, vec![(self, Purpose::Product)]).for_folder(self.dir())
    }
}

#[cfg(test)]
mod false_passes;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod witnesses;
