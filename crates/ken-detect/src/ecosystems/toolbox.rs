//! Picks a role's tool where an ecosystem has several, and the project installs one as a dependency.

use std::cmp::Reverse;

use crate::analysis::{Tool, ToolUse};
use crate::evidence::Evidence;
use crate::glob;
use crate::package::Dependency;
use crate::role::Role;
use crate::scope::Scope;

/// One tool, and the signs that a project uses it.
pub(super) struct Offer {
    /// Its row in `tools.toml`, which gives its roles.
    pub key: &'static str,
    /// Globs for the dependencies that bring it along.
    pub packages: &'static [&'static str],
    pub configs: &'static [&'static str],
}

pub(super) struct Toolbox {
    /// Among tools with equal evidence, the earlier wins.
    pub offers: &'static [Offer],
    /// Whether a run takes the tool from the project's dependencies, and so proves it is among them.
    pub is_from_project: fn(&ToolUse) -> bool,
}

/// The tool that a project uses for a role.
pub(super) struct Pick {
    pub tool: &'static Tool,
    pub is_configured: bool,
    pub evidence: Evidence,
    config: Option<Evidence>,
}

impl Toolbox {
    /// The installed tool that CI or a task runs, else one that is configured, else the first.
    /// One that is made for the role comes before a formatter that can also check.
    pub(super) fn pick(&self, scope: Scope<'_>, role: Role) -> Option<Pick> {
        let picks = self.offers.iter().filter_map(|offer| {
            let tool = Tool::with_key(offer.key).filter(|tool| serves(tool, role))?;
            let seen = || scope.seen(offer.key);
            let evidence = dependency(scope, offer.packages).or_else(|| {
                let run = seen().find(|run| (self.is_from_project)(run))?;
                Some(run.evidence.because(format!("runs {}", offer.key)))
            })?;
            let config = scope.config(offer.configs);
            let is_configured = config.is_some();
            let is_made_for_it = tool.roles.first() == Some(&made_for(role));
            let rank = (seen().next().is_some(), is_configured, is_made_for_it);
            Some((rank, Pick { tool, is_configured, evidence, config }))
        });
        picks.min_by_key(|&(rank, _)| Reverse(rank)).map(|(_, pick)| pick)
    }
}

impl Pick {
    /// The program and its arguments, with the evidence for them. A configured tool knows what to
    /// look at; any other gets the arguments that the project gives it, or else `paths`.
    pub(super) fn words(
        &self,
        scope: Scope<'_>,
        role: Role,
        paths: &[&str],
    ) -> (Vec<String>, Option<Evidence>) {
        let tool = self.tool;
        // CI's arguments for a test runner mostly pick a shard or ask for coverage.
        if !self.is_configured && role != Role::Test && !paths.is_empty() {
            return scope.fitted(tool.key, role, paths);
        }
        let paths = paths.iter().filter(|_| !self.is_configured).map(|&it| it.to_owned()).collect();
        let words = tool.key.split(' ').map(str::to_owned).chain(tool.args_for(role, paths, scope));
        (words.collect(), self.config.clone())
    }
}

fn made_for(role: Role) -> Role {
    if role == Role::FormatCheck { Role::Format } else { role }
}

fn serves(tool: &Tool, role: Role) -> bool {
    let can_check = !tool.writes || !tool.check.is_empty();
    tool.roles.contains(&role) || can_check && tool.roles.contains(&made_for(role))
}

fn dependency(scope: Scope<'_>, patterns: &[&str]) -> Option<Evidence> {
    let packages = scope.packages().chain([&scope.workspace.root]);
    let mut all = packages.flat_map(|package| &package.dependencies);
    all.find(|it| patterns.iter().any(|pattern| glob::matches(pattern, &it.name)))
        .map(Dependency::evidence)
}
