//! The purposes that commands serve.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a command is for, whatever the project calls it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Fetches what is needed to develop and test.
    Install,
    /// Runs the project for development. It need not end.
    Dev,
    /// Compiles or packages.
    Build,
    /// Runs the test suite once.
    Test,
    /// Reports likely mistakes.
    Lint,
    /// Checks types.
    Typecheck,
    /// Rewrites source into its format.
    Format,
    /// Fails on source that is not formatted.
    FormatCheck,
    /// Runs the benchmarks.
    Bench,
    /// Parses the source without running or writing it.
    Syntax,
}

impl Role {
    /// Every role, in the order of a day's work.
    pub const ALL: [Self; 10] = [
        Self::Install,
        Self::Dev,
        Self::Build,
        Self::Test,
        Self::Lint,
        Self::Typecheck,
        Self::Format,
        Self::FormatCheck,
        Self::Bench,
        Self::Syntax,
    ];

    /// The role's name on the command line and in the report.
    pub fn name(self) -> &'static str {
        match self {
            Self::Install => "install",
            Self::Dev => "dev",
            Self::Build => "build",
            Self::Test => "test",
            Self::Lint => "lint",
            Self::Typecheck => "typecheck",
            Self::Format => "format",
            Self::FormatCheck => "format-check",
            Self::Bench => "bench",
            Self::Syntax => "syntax",
        }
    }

    /// The role with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.name() == name)
    }

    /// Whether the role's commands must rewrite no source and fail on findings.
    pub fn is_check(self) -> bool {
        matches!(self, Self::Test | Self::Lint | Self::Typecheck | Self::FormatCheck | Self::Syntax)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
