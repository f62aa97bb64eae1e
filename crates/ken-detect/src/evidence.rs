//! Where a fact comes from.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The file, line and reason behind a claim.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Evidence {
    /// The file or folder, relative to the project root.
    pub file: String,
    /// The line, counted from 1. Absent where it is enough that the file exists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// What the file shows.
    pub reason: String,
}

impl Evidence {
    /// Evidence that a whole file or folder gives.
    pub fn of(file: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { file: file.into(), line: None, reason: reason.into() }
    }

    /// Evidence on one line of a file.
    pub fn at(file: impl Into<String>, line: u32, reason: impl Into<String>) -> Self {
        Self { line: Some(line).filter(|&line| line > 0), ..Self::of(file, reason) }
    }

    /// The same place, cited for another reason.
    pub fn because(&self, reason: impl Into<String>) -> Self {
        Self { file: self.file.clone(), line: self.line, reason: reason.into() }
    }

    /// `file:line`, or the file alone.
    pub fn place(&self) -> String {
        self.line.map_or_else(|| self.file.clone(), |line| format!("{}:{line}", self.file))
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place(), self.reason)
    }
}

/// Something in the project that could not be read, or that contradicts something else.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Warning {
    /// The file or folder, relative to the project root.
    pub path: String,
    /// The line, counted from 1, where one is to blame.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The cause.
    pub reason: String,
}

impl From<Evidence> for Warning {
    fn from(evidence: Evidence) -> Self {
        Self { path: evidence.file, line: evidence.line, reason: evidence.reason }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.path, self.reason),
            None => write!(f, "{}: {}", self.path, self.reason),
        }
    }
}
