//! Mix's part in the health checks. It can check its lock file only by fetching.

use crate::checks::{Need, Proof, Rules, Site};

pub(super) static RULES: Rules = Rules {
    needs: dependencies,
    errors: &[("due to errors on dependencies", "the dependencies are not as mix.lock has them")],
    ..Rules::USUAL
};

fn dependencies(site: &Site<'_>) -> Vec<Need> {
    let folder = Proof::Path(site.scope.workspace.root.file("deps"));
    let need = Need::dependencies([folder, Proof::Variable("MIX_DEPS_PATH")]);
    Vec::from_iter(site.scope.workspace.root.manager.lock_file.as_ref().map(|_| need))
}
