//! The things that a workflow can check.

use crate::role::Role;

/// A built-in step of a workflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// No file is changed or untracked.
    CleanTree,
    /// The branch is not behind its upstream, as last fetched.
    UpToDate,
    /// The manifest's version has no tag yet.
    Untagged,
    /// The lock file agrees with the manifests.
    Lockfile,
    /// The commands of a role.
    Role(Role),
    /// The documentation builds without warnings.
    Docs,
    /// The project's own tool finds no unused code.
    DeadCode,
    /// The project's own scanner finds no secret.
    Secrets,
}

impl Kind {
    /// What `--health` runs. The quick ones come first, so that their results do.
    pub(super) const HEALTH: [Self; 8] = [
        Self::Lockfile,
        Self::Role(Role::FormatCheck),
        Self::Role(Role::Lint),
        Self::Role(Role::Typecheck),
        Self::Role(Role::Test),
        Self::Docs,
        Self::DeadCode,
        Self::Secrets,
    ];
    pub(crate) const BUILD: Self = Self::Role(Role::Build);

    fn all() -> impl Iterator<Item = Self> {
        let others = [
            Self::Role(Role::Syntax),
            Self::BUILD,
            Self::CleanTree,
            Self::UpToDate,
            Self::Untagged,
        ];
        Self::HEALTH.into_iter().chain(others)
    }

    /// Its name in results and in `ken.yaml`.
    pub fn name(self) -> &'static str {
        match self {
            Self::CleanTree => "clean-tree",
            Self::UpToDate => "up-to-date",
            Self::Untagged => "untagged",
            Self::Lockfile => "lockfile",
            Self::Role(role) => role.name(),
            Self::Docs => "docs",
            Self::DeadCode => "dead-code",
            Self::Secrets => "secrets",
        }
    }

    pub(crate) fn names() -> Vec<&'static str> {
        Self::all().map(Self::name).collect()
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|kind| kind.name() == name)
    }

    /// Whether it asks about the repository, and so says nothing of the code.
    pub(super) fn is_gate(self) -> bool {
        matches!(self, Self::CleanTree | Self::UpToDate | Self::Untagged)
    }
}
