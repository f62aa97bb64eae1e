//! The facts that make up a project's fingerprint.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Change;
use crate::path;
use crate::project::Project;
use crate::report::{Report, Technology};

/// Lists of values by subject. They hold no version, time or absolute path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Facts(BTreeMap<String, Vec<String>>);

impl Facts {
    /// `technologies` are all of the project's, whatever the report's options leave out.
    pub(crate) fn of(project: &Project, report: &Report, technologies: &[Technology]) -> Self {
        let packages = report.packages.iter().map(|it| match it.path.as_str() {
            // A root package may be named after the checkout's folder.
            path::ROOT => format!("{} at the root", it.ecosystem),
            dir => format!("{} in {dir} ({})", it.name, it.ecosystem),
        });
        let roots = project.workspaces().iter().map(|workspace| &workspace.root);
        let managed = roots.filter(|it| !it.manager.name.is_empty());
        let managers = managed.map(|it| format!("{} in {}", it.manager.name, it.dir));
        let frameworks = technologies.iter().filter(|it| it.is_structural());
        let source_dirs = report.packages.iter().flat_map(|it| &it.source_dirs);
        let mut facts = BTreeMap::from([
            ("main language".to_owned(), sorted(report.languages.first().cloned())),
            ("languages".to_owned(), sorted(report.languages.clone())),
            ("packages".to_owned(), sorted(packages)),
            ("package managers".to_owned(), sorted(managers)),
            ("frameworks".to_owned(), sorted(frameworks.map(|it| it.name.clone()))),
            ("source folders".to_owned(), sorted(source_dirs.cloned())),
        ]);
        // Sorted, since their order follows the number of source files.
        facts.extend(report.commands.iter().map(|(role, commands)| {
            (format!("{role} commands"), sorted(commands.iter().map(|it| it.run.clone())))
        }));
        facts.retain(|_, values| !values.is_empty());
        Self(facts)
    }

    pub(super) fn changes_to(&self, now: &Self) -> Vec<Change> {
        let subjects: BTreeSet<&String> = self.0.keys().chain(now.0.keys()).collect();
        let changes = subjects.into_iter().map(|subject| {
            let [before, after] =
                [self, now].map(|it| BTreeSet::from_iter(it.0.get(subject).into_iter().flatten()));
            Change {
                subject: subject.clone(),
                before: before.difference(&after).map(|&it| it.clone()).collect(),
                after: after.difference(&before).map(|&it| it.clone()).collect(),
            }
        });
        changes.filter(|it| it.before != it.after).collect()
    }

    /// SHA-256 of the facts as compact JSON, in hexadecimal.
    pub(crate) fn fingerprint(&self) -> String {
        let digest = Sha256::digest(serde_json::to_vec(self).unwrap_or_default());
        digest.iter().fold(String::new(), |mut hex, byte| {
            let _ = write!(hex, "{byte:02x}");
            hex
        })
    }
}

fn sorted(values: impl IntoIterator<Item = String>) -> Vec<String> {
    BTreeSet::from_iter(values).into_iter().collect()
}
