//! `ken.lock`: a record of what was detected, and what has changed since.

mod facts;

use serde::{Deserialize, Serialize};

pub(crate) use self::facts::Facts;
use crate::project::Project;
use crate::{config, path};

/// The record's name in the project's root.
pub const FILE: &str = "ken.lock";
const FORMAT_VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    format_version: u64,
    fingerprint: String,
    facts: Facts,
}

/// Why the project has no record to compare with.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// None has been made.
    #[error("there is no {FILE}")]
    Missing,
    /// It is damaged, for the reason given.
    #[error("{FILE} cannot be read: {0}")]
    Broken(String),
    /// A newer ken has written it, in the format given.
    #[error("{FILE} has format version {0}, which needs a newer ken")]
    Newer(u64),
}

/// How a project differs from its record.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Drift {
    /// Whether there is any change.
    pub drifted: bool,
    /// The fingerprint of the record.
    pub before: String,
    /// The project's fingerprint now.
    pub after: String,
    /// What has changed, by subject.
    pub changes: Vec<Change>,
}

/// One subject that has changed. Values that it had and still has are in neither list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Such as `frameworks` or `test commands`.
    pub subject: String,
    /// The values that are gone.
    pub before: Vec<String>,
    /// The values that are new.
    pub after: Vec<String>,
}

impl Project {
    /// The files that record what is detected now, as paths from the root with their text.
    ///
    /// A `ken.yaml` is among them only if the project has none, and it sets nothing, so that
    /// detected values never harden into overrides. A newer ken's record is not replaced.
    pub fn record(&self) -> Result<Vec<(&'static str, String)>, RecordError> {
        if let Err(newer @ RecordError::Newer(_)) = self.recorded() {
            return Err(newer);
        }
        let (report, facts) = self.report_with_facts();
        let record =
            Record { format_version: FORMAT_VERSION, fingerprint: report.fingerprint, facts };
        let mut files =
            vec![(FILE, serde_json::to_string_pretty(&record).unwrap_or_default() + "\n")];
        if self.options().config.is_none()
            && self.files().find(path::ROOT, &config::FILES).is_none()
        {
            files.push((config::FILES[0], config::TEMPLATE.to_owned()));
        }
        Ok(files)
    }

    /// Compares the project with its record.
    pub fn drift(&self) -> Result<Drift, RecordError> {
        let before = self.recorded()?.facts;
        let (report, after) = self.report_with_facts();
        let changes = before.changes_to(&after);
        let drifted = !changes.is_empty();
        Ok(Drift { drifted, before: before.fingerprint(), after: report.fingerprint, changes })
    }

    fn recorded(&self) -> Result<Record, RecordError> {
        if !self.files().is_file(FILE) {
            return Err(RecordError::Missing);
        }
        let unreadable = || RecordError::Broken("it is no regular file of the project".to_owned());
        let text = self.files().text(FILE).ok_or_else(unreadable)?;
        let broken = |error: serde_json::Error| RecordError::Broken(error.to_string());
        let json: serde_json::Value = serde_json::from_str(text).map_err(broken)?;
        match json["format_version"].as_u64() {
            Some(newer) if newer > FORMAT_VERSION => Err(RecordError::Newer(newer)),
            _ => serde_json::from_value(json).map_err(broken),
        }
    }
}

#[cfg(test)]
mod tests;
