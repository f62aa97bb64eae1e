//! Deno's part in the health checks.

use crate::checks::{Drift, Rules, Site};
use crate::command::Command;

pub(super) static RULES: Rules = Rules {
    contained: frozen,
    takes_turns: |_| false,
    errors: &[("--frozen=false", "deno.lock is out of date")],
    drift: |scope| DRIFT.if_locked(scope),
    ..Rules::USUAL
};

const DRIFT: Drift = Drift {
    ask: "deno install --frozen --lockfile-only",
    says: &["The lockfile is out of date"],
    mend: "deno install --frozen=false",
};

fn frozen(site: &Site<'_>) -> Command {
    let mut command = site.command.clone();
    let resolves = site.runs(&["deno", "test"]) || site.runs(&["deno", "check"]);
    let is_set = command.main.args.iter().any(|it| it.starts_with("--frozen") || it == "--no-lock");
    if resolves && !is_set && site.scope.workspace.root.manager.lock_file.is_some() {
        command.main.args.insert(1, "--frozen".to_owned());
    }
    command
}
