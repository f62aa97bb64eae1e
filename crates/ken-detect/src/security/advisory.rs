//! Advisories, condensed to one finding for each package and severity.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Finding;

/// How grave a tool says that an advisory is, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names are the meaning")]
pub enum Severity {
    Critical,
    High,
    Moderate,
    Low,
    Info,
}

/// One advisory against one package, as a tool reports it.
#[derive(Clone, Default)]
pub(crate) struct Advisory {
    pub package: String,
    pub versions: Vec<String>,
    pub severity: Option<Severity>,
    pub id: String,
    pub title: Option<String>,
    pub remedy: Option<String>,
}

/// A package, with all its advisories of one severity.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Vulnerable {
    /// Its name.
    pub package: String,
    /// The affected versions that the project has, where the tool names them.
    pub versions: BTreeSet<String>,
    /// Absent where the tool gives none.
    pub severity: Option<Severity>,
    /// The advisories' titles, by their identifiers.
    pub advisories: BTreeMap<String, Option<String>>,
    /// The fixes that the tool names.
    pub remedies: BTreeSet<String>,
}

impl Severity {
    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Critical => "critical",
            Self::High => "high",
            Self::Moderate => "moderate",
            Self::Low => "low",
            Self::Info => "info",
        }
    }

    pub(crate) fn named(name: Option<&str>) -> Option<Self> {
        let name = name?.to_ascii_lowercase().replace("medium", "moderate");
        let all = [Self::Critical, Self::High, Self::Moderate, Self::Low, Self::Info];
        all.into_iter().find(|it| it.name() == name)
    }
}

impl Advisory {
    /// The remedy for the versions that a tool names as fixed.
    pub(crate) fn fixed_in(versions: impl IntoIterator<Item = String>) -> Option<String> {
        let versions: Vec<String> = versions.into_iter().collect();
        (!versions.is_empty()).then(|| format!("update to {}", versions.join(" or ")))
    }
}

pub(super) fn condense(advisories: Vec<Advisory>) -> Vec<Finding> {
    let mut found = BTreeMap::new();
    for Advisory { package, versions, severity, id, title, remedy } in advisories {
        let new = Vulnerable { package: package.clone(), severity, ..Vulnerable::default() };
        let entry = found.entry((severity, package)).or_insert(new);
        entry.versions.extend(versions);
        entry.advisories.insert(id, title);
        entry.remedies.extend(remedy);
    }
    found.into_values().map(Finding::Vulnerable).collect()
}
