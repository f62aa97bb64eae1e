//! pub's part in the health checks.

use crate::checks::{Drift, Need, Proof, Rules, Site, Work};
use crate::command::Command;
use crate::path;
use crate::scope::Scope;

pub(super) static RULES: Rules =
    Rules { contained: without_pub, needs: resolution, drift, ..Rules::USUAL };

fn without_pub(site: &Site<'_>) -> Command {
    let gets = site.runs(&["flutter", "test"]) || site.runs(&["flutter", "analyze"]);
    site.command.clone().args(gets.then_some("--no-pub"))
}

/// Without one, `dart test` would install, and the analyzer would find every import wrong.
fn resolution(site: &Site<'_>) -> Vec<Need> {
    let places = path::ancestors(site.scope.dir()).map(|dir| path::join(dir, ".dart_tool"));
    let need = Need { is_strict: true, ..Need::dependencies(places.map(Proof::Path)) };
    let has_dependencies = site.scope.packages().any(|it| !it.dependencies.is_empty());
    Vec::from_iter((has_dependencies && site.programs().next().is_some()).then_some(need))
}

/// Only the Flutter SDK can resolve its own packages.
fn drift(scope: Scope<'_>) -> Vec<Work> {
    const DRIFT: Drift = Drift {
        ask: "dart pub get --enforce-lockfile --dry-run",
        says: &["Unable to satisfy"],
        mend: "dart pub get",
    };
    if scope.dependency("flutter").is_some() { Vec::new() } else { DRIFT.if_locked(scope) }
}
