//! What a change affects, as the part of a project that health checks and workflows cover.

use std::collections::HashSet;

use super::{Affected, Key};
use crate::checks::Extent;
use crate::package::Workspace;
use crate::path;
use crate::project::Project;
use crate::ranking::Ranking;
use crate::role::Role;
use crate::tasks::Runnable;

/// The affected packages of a project, for [`Project::plan`].
pub struct AffectedExtent<'a> {
    project: &'a Project,
    affected: &'a Affected,
    /// The packages in which more than prose is affected.
    packages: HashSet<Key<'a>>,
}

impl<'a> AffectedExtent<'a> {
    /// The part of `project` that a change affects.
    pub fn new(project: &'a Project, affected: &'a Affected) -> Self {
        let packages = affected.packages.iter().filter(|it| !it.is_only_prose);
        Self { project, affected, packages: packages.map(|it| (it.ecosystem, &*it.path)).collect() }
    }
}

impl Extent for AffectedExtent<'_> {
    fn ranking(&self, role: Role) -> Ranking {
        let whole = self.project.rank(path::ROOT, role);
        let chosen = self.project.rank_affected(path::ROOT, role, self.affected).chosen;
        Ranking { chosen, ..whole }
    }

    fn includes(&self, workspace: &Workspace) -> bool {
        workspace.packages().any(|it| self.packages.contains(&(workspace.ecosystem(), &it.dir)))
    }

    fn part_of(&self, name: &str) -> Option<Runnable> {
        self.project.resolve_affected(name, self.affected).ok().map(|(runnable, _)| runnable)
    }
}
