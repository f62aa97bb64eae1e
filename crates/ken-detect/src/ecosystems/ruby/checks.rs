//! Bundler's part in the health checks.

use crate::checks::{Drift, Need, Proof, Rules, Site, Work};
use crate::command::Command;
use crate::scope::Scope;

pub(super) static RULES: Rules = Rules {
    contained: |site| frozen(site.scope, site.command.clone()),
    needs: gems,
    installers: &[("bundle", "gem install bundler")],
    error_statuses: &[("rubocop", &[2])],
    drift,
    ..Rules::USUAL
};

/// `bundle check` misses drift, and `bundle lock` writes. This is the test that a frozen install makes.
const DRIFT: Drift = Drift {
    ask: "ruby -rbundler -e Bundler.definition.ensure_equivalent_gemfile_and_lockfile",
    says: &["ProductionError"],
    mend: "bundle lock",
};

/// Even `bundle exec` rewrites a lock file that is out of date.
fn frozen(scope: Scope<'_>, command: Command) -> Command {
    let is_locked = scope.workspace.root.manager.lock_file.is_some();
    if is_locked { command.env("BUNDLE_FROZEN", "true") } else { command }
}

fn gems(site: &Site<'_>) -> Vec<Need> {
    let probe = Command::new(site.scope.dir(), ["bundle", "check", "--dry-run"]);
    let need = Need::dependencies([Proof::Succeeds(probe)]);
    Vec::from_iter(site.mentions("bundle exec").then_some(need))
}

fn drift(scope: Scope<'_>) -> Vec<Work> {
    let mut run = DRIFT.run(scope.dir());
    run.command = frozen(scope, run.command);
    Vec::from_iter(scope.package.manager.lock_file.as_ref().map(|_| Work::Run(run.into())))
}
