//! The user's optional `ken.yaml`.

use crate::evidence::Evidence;
use crate::role::Role;
use crate::tasks::Settings;

#[derive(Debug, Default)]
pub(crate) struct Config {
    /// Paths that detection leaves out, in `.gitignore` syntax.
    pub ignore: Vec<String>,
    pub overrides: Vec<Override>,
    /// Settings by the name that a task or role has on the command line.
    pub tasks: Vec<(String, Settings)>,
}

/// A line of shell that replaces one language's commands for a role.
#[derive(Debug)]
pub(crate) struct Override {
    pub language: String,
    pub role: Role,
    pub line: String,
    pub evidence: Evidence,
}
