//! Evidence that is out of date, which `--why` shows among the losers.

use super::{Loser, names};
use crate::project::Project;
use crate::role::Role;

impl Project {
    /// What CI or the docs would run for the role, were they not out of date.
    pub(crate) fn stale_candidates(&self, role: Role) -> impl Iterator<Item = Loser> {
        let fits =
            move |name: &str| names::fit(role, &names::split(name), &[], &|_| false).is_some();
        let stale = self.usage().stale.iter().filter(move |(_, it)| fits(&it.name));
        stale.map(|(command, it)| Loser { command: command.clone(), evidence: it.evidence.clone() })
    }
}
