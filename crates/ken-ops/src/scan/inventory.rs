//! What many repositories add up to.

use std::collections::BTreeMap;
use std::rc::Rc;

use ken_detect::{Report, Role};
use serde::Serialize;

/// The sum of a scan. It keeps names, never reports.
#[derive(Debug, Default, Serialize)]
pub struct Inventory {
    /// How many repositories there are, the failed ones included.
    pub repositories: usize,
    /// The repositories by main language.
    pub languages: BTreeMap<String, Vec<Rc<str>>>,
    /// The repositories by technology and version. An unknown version is empty.
    pub technologies: BTreeMap<String, BTreeMap<String, Vec<Rc<str>>>>,
    /// The repositories that have no test command.
    pub without_tests: Vec<Rc<str>>,
    /// The repositories in which something could not be read, or signals conflict.
    pub with_warnings: Vec<Rc<str>>,
    /// The repositories that gave no report.
    pub failed: Vec<Failed>,
}

/// A repository that gave no report.
#[derive(Debug, Serialize)]
pub struct Failed {
    /// Its folder.
    pub project_root: String,
    /// The cause.
    pub error: String,
}

impl Inventory {
    /// Counts one repository's report under `name`.
    pub fn add(&mut self, name: &str, report: Report) {
        let name: Rc<str> = name.into();
        self.repositories += 1;
        if let Some(language) = report.languages.into_iter().next() {
            self.languages.entry(language).or_default().push(name.clone());
        }
        for technology in report.technologies {
            let versions = self.technologies.entry(technology.name).or_default();
            versions.entry(technology.version.unwrap_or_default()).or_default().push(name.clone());
        }
        if report.commands.get(&Role::Test).is_none_or(Vec::is_empty) {
            self.without_tests.push(name.clone());
        }
        self.with_warnings.extend((!report.warnings.is_empty()).then_some(name));
    }

    /// Counts a repository that gave no report.
    pub fn add_failed(&mut self, failed: Failed) {
        self.repositories += 1;
        self.failed.push(failed);
    }
}
