//! What each ecosystem adds to the checks. Its folder's `checks.rs` fills this in.

use super::{Need, Reading, Run, Site, Work};
use crate::command::Command;
use crate::scope::Scope;

pub(crate) struct Rules {
    /// Variables that keep a manager from installing on the side, each with its value.
    pub switches: &'static [(&'static str, &'static str)],
    /// The command with the flags that keep it from writing the lock file or leaving files behind.
    pub contained: fn(&Site<'_>) -> Command,
    /// What must be installed for the command to give a true answer.
    pub needs: fn(&Site<'_>) -> Vec<Need>,
    /// Whether the command uses a build folder or a lock that the whole workspace shares.
    pub takes_turns: fn(&Site<'_>) -> bool,
    /// Whether a line that runs a task in every member does no more than each would alone.
    pub splits: fn(&Site<'_>) -> bool,
    /// Programs, each with the line that installs it outside any project.
    pub installers: &'static [(&'static str, &'static str)],
    /// Rows of `tools.toml`, each with the statuses by which it reports an error of its own.
    pub error_statuses: &'static [(&'static str, &'static [i32])],
    /// Phrases by which the managers report that they never got to the tool, each with its meaning.
    pub errors: &'static [(&'static str, &'static str)],
    /// Asks whether a package's lock file agrees with its manifests, if the manager can be asked.
    pub drift: fn(Scope<'_>) -> Vec<Work>,
    pub docs: fn(Scope<'_>) -> Option<Command>,
    pub dead_code: fn(Scope<'_>) -> Option<Command>,
}

impl Rules {
    /// What is safe to assume of any ecosystem, for `..Rules::USUAL`.
    pub(crate) const USUAL: Self = Self {
        switches: &[],
        contained: |site| site.command.clone(),
        needs: |_| Vec::new(),
        takes_turns: |_| true,
        splits: |_| false,
        installers: &[],
        error_statuses: &[],
        errors: &[],
        drift: |_| Vec::new(),
        docs: |_| None,
        dead_code: |_| None,
    };
}

/// A way to ask a manager about its lock file.
pub(crate) struct Drift {
    /// The command that asks, and changes nothing.
    pub ask: &'static str,
    /// What it says of drift. A failure without one of these is an error, such as a lost network.
    pub says: &'static [&'static str],
    /// The command that brings the lock file up to date.
    pub mend: &'static str,
}

impl Drift {
    pub(crate) fn run(&self, dir: &str) -> Run {
        Run {
            reading: Reading { findings: self.says, ..Reading::default() },
            remedy: Some(self.remedy(dir)),
            ..Run::of(Command::new(dir, self.ask.split(' ')))
        }
    }

    pub(crate) fn remedy(&self, dir: &str) -> String {
        Command::new(dir, self.mend.split(' ')).to_string()
    }

    /// The work for a workspace, which is none unless it has a lock file.
    pub(crate) fn if_locked(&self, scope: Scope<'_>) -> Vec<Work> {
        let lock_file = scope.package.manager.lock_file.iter();
        lock_file.map(|_| Work::Run(self.run(scope.dir()).into())).collect()
    }
}
