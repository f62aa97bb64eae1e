//! A check's result.

use std::fmt::Display;
use std::time::Duration;

use serde::Serialize;

/// The four ways in which a check can end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// The tool ran and found nothing.
    #[default]
    Passed,
    /// The tool ran and found something.
    Findings,
    /// The tool is missing or broke, so nothing is known.
    CouldNotRun,
    /// There is nothing to check, or no way to.
    NotApplicable,
}

/// An outcome, with all that explains it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Verdict {
    /// How it ended.
    pub outcome: Outcome,
    /// Why, where the tool's output does not say.
    pub reason: Option<String>,
    /// The line that installs what is missing, or mends what was found.
    pub remedy: Option<String>,
    /// The command's exit status, if it ran.
    pub status: Option<i32>,
    /// Both ends of what a failed command printed, escape sequences and all.
    pub output: String,
    /// The tracked files that changed while it ran.
    pub changed_files: Vec<String>,
    /// How long it took.
    pub time: Duration,
}

impl Outcome {
    /// Whether it fails the run.
    pub fn fails(self) -> bool {
        matches!(self, Self::Findings | Self::CouldNotRun)
    }
}

impl Verdict {
    fn because(outcome: Outcome, reason: impl Display) -> Self {
        Self { outcome, reason: Some(reason.to_string()), ..Self::default() }
    }

    pub(super) fn findings(reason: impl Display) -> Self {
        Self::because(Outcome::Findings, reason)
    }

    pub(super) fn could_not_run(reason: impl Display) -> Self {
        Self::because(Outcome::CouldNotRun, reason)
    }

    pub(super) fn not_applicable(reason: impl Display) -> Self {
        Self::because(Outcome::NotApplicable, reason)
    }

    pub(super) fn mended_by(self, line: Option<impl Display>) -> Self {
        Self { remedy: line.map(|line| line.to_string()), ..self }
    }

    /// Fails a check during which tracked files changed. Any that ran `beside` it may be to blame.
    pub(super) fn blaming_changes(self, beside: &[String]) -> Self {
        let reason = match beside {
            _ if self.changed_files.is_empty() => return self,
            [] => "it changed tracked files".to_owned(),
            [other] => format!("it or {other} changed tracked files"),
            _ => "it or a check beside it changed tracked files".to_owned(),
        };
        Self { outcome: Outcome::Findings, reason: Some(reason), ..self }
    }
}
