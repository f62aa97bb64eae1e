//! Composer's part in the health checks.

use crate::checks::{Drift, Need, Proof, Rules, Site};
use crate::path;

pub(super) static RULES: Rules = Rules {
    needs: vendor,
    takes_turns: |_| false,
    drift: |it| DRIFT.if_locked(it),
    ..Rules::USUAL
};

const DRIFT: Drift = Drift {
    ask: "composer validate --check-lock --no-check-all --no-check-publish --no-plugins",
    says: &["# Lock file errors"],
    mend: "composer update --lock",
};

/// A script falls through to `PATH`, where another version of a declared tool may pass.
fn vendor(site: &Site<'_>) -> Vec<Need> {
    let package = site.scope.package;
    let config = &site.scope.files().json(&package.manifest)["config"];
    let folder = path::resolve(&package.dir, config["vendor-dir"].text().unwrap_or("vendor"));
    let is_declared =
        |program| package.dependencies.iter().any(|it| path::name(&it.name) == program);
    let need = |folder| Need {
        is_strict: site.programs().any(is_declared),
        ..Need::dependencies([Proof::Path(folder), Proof::Variable("COMPOSER_VENDOR_DIR")])
    };
    // The platform's own requirements, such as `php`, have no slash.
    let has_packages = package.dependencies.iter().any(|it| it.name.contains('/'));
    Vec::from_iter(folder.filter(|_| has_packages).map(need))
}
