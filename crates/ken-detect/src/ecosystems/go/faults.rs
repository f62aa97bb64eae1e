//! Why a task that runs the right tools may still not serve its role.

use std::collections::HashSet;

use super::{conventions, coverage};
use crate::analysis::ToolUse;
use crate::ecosystems::Offer;
use crate::role::Role;
use crate::scope::Scope;

pub(super) fn of(scope: Scope<'_>, role: Role, offer: &Offer<'_>) -> Option<String> {
    let tools = offer.tools;
    let serving: Vec<&ToolUse> = tools.iter().copied().filter(|it| it.serves(role)).collect();
    let is_all_seen = scope.project.behaviour(offer.task).unseen.is_empty();
    match role {
        Role::Test => coverage::missed_test(scope, tools).map(|file| format!("leaves out {file}")),
        Role::Build if builds_a_release(&serving) => {
            Some("builds for several systems, as a release does".to_owned())
        }
        Role::Lint if stops_at_vet(scope, &serving) && is_all_seen => {
            Some("leaves out golangci-lint, which the project has configured".to_owned())
        }
        Role::Lint | Role::Format | Role::FormatCheck => {
            let run = uninstalled(scope, tools).filter(|_| is_all_seen)?;
            Some(format!("runs `{}` without `go tool`, and nothing installs it", run.program))
        }
        _ => None,
    }
}

fn builds_a_release(serving: &[&ToolUse]) -> bool {
    // A browser's half of an application is no second system.
    let systems = serving.iter().filter_map(|it| it.variable("GOOS"));
    let systems: HashSet<&str> = systems.filter(|it| !matches!(*it, "js" | "wasip1")).collect();
    systems.len() > 1 || serving.iter().any(|it| it.tool.key == "goreleaser build")
}

fn stops_at_vet(scope: Scope<'_>, serving: &[&ToolUse]) -> bool {
    !serving.is_empty()
        && serving.iter().all(|it| it.tool.key == "go vet")
        && scope.files().find_upwards(scope.dir(), conventions::GOLANGCI_CONFIGS).is_some()
}

/// A tool of `go.mod` that a task expects on `PATH`.
fn uninstalled<'a>(scope: Scope<'_>, tools: &[&'a ToolUse]) -> Option<&'a ToolUse> {
    let mut before_install = tools.iter().copied().take_while(|it| it.tool.key != "go install");
    before_install
        .find(|run| run.wrappers.is_empty() && conventions::declares_tool(scope, &run.program))
}
