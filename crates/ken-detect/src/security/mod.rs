//! What to ask of a project's tools about advisories, secrets, signatures, release age and licences.

mod advisory;
mod licence;
pub(crate) mod osv;
mod secrets;

use serde::Serialize;

pub(crate) use self::advisory::Advisory;
pub use self::advisory::{Severity, Vulnerable};
pub(crate) use self::licence::Licensed;
pub use self::licence::{Licence, Terms};
pub use self::secrets::{Secret, SecretScan};
use crate::path;
use crate::project::Project;
use crate::query::{Asked, Gap, Outcome, Query};
use crate::scope::Scope;

/// One question about one workspace, or about the whole project.
pub struct Section<'a> {
    /// What it is about.
    pub subject: Subject,
    /// How it is answered.
    pub query: Query<'a, Finding>,
}

/// What a [`Section`] is about.
#[derive(Clone, Debug, Serialize)]
pub struct Subject {
    /// The question.
    pub topic: Topic,
    /// The workspace's ecosystem, unless the section covers the project.
    pub ecosystem: Option<&'static str>,
    /// The folder that it covers.
    pub path: String,
}

/// The questions, in the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    /// Known vulnerabilities in the dependencies.
    Dependencies,
    /// Credentials in the project's files.
    Secrets,
    /// Whether the registry's signatures of the dependencies hold.
    Signatures,
    /// Whether the manager holds back versions that have only just been published.
    ReleaseAge,
    /// The licences of the production dependencies.
    Licences,
}

/// What a tool found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Finding {
    /// A package with advisories.
    Vulnerable(Vulnerable),
    /// The place of a credential.
    Secret(Secret),
    /// A package without a valid signature.
    Signature {
        /// Its name and version.
        package: String,
        /// `invalid` or `missing`.
        signature: &'static str,
    },
    /// No minimum age is set.
    NoReleaseAge {
        /// The setting that would turn it on, and its file.
        setting: &'static str,
    },
    /// A licence, and the packages under it.
    Licence(Licence),
}

/// What an ecosystem's tools can tell about a workspace, beyond its advisories.
#[derive(Default)]
pub(crate) struct Supply<'a> {
    pub signatures: Option<Asked<'a, Finding>>,
    pub release_age: Option<Asked<'a, Finding>>,
    pub licences: Option<Asked<'a, Licensed>>,
}

impl Topic {
    /// Whether it leaves the project's status alone, even without an answer.
    pub fn only_informs(self) -> bool {
        matches!(self, Self::ReleaseAge | Self::Licences)
    }

    /// Whether this outcome leaves the project's status alone.
    pub fn passes(self, outcome: &Outcome<Finding>) -> bool {
        self.only_informs()
            || !outcome.is_unchecked() && !outcome.findings().iter().any(Finding::fails)
    }
}

impl Finding {
    /// Whether it fails the project.
    pub fn fails(&self) -> bool {
        match self {
            Self::Vulnerable(it) => it.severity.is_none_or(|it| it <= Severity::High),
            Self::Secret(_) | Self::Signature { .. } => true,
            Self::NoReleaseAge { .. } | Self::Licence(_) => false,
        }
    }
}

impl Project {
    /// Every security question about the project, by topic.
    pub fn security(&self) -> Vec<Section<'_>> {
        let subject = Subject { topic: Topic::Secrets, ecosystem: None, path: path::ROOT.into() };
        let query = match self.secret_scan() {
            Some(scan) => scan.query().map(|all| all.into_iter().map(Finding::Secret).collect()),
            None => Gap::unsupported("the project uses no secret scanner").into(),
        };
        let mut sections = vec![Section { subject, query }];
        for workspace in self.workspaces() {
            sections.extend(sections_of(Scope::whole(self, workspace)));
        }
        sections.sort_by_key(|section| section.subject.topic);
        sections
    }
}

fn sections_of(scope: Scope<'_>) -> impl Iterator<Item = Section<'_>> {
    let ecosystem = scope.workspace.ecosystem;
    let supply = ecosystem.supply(scope);
    let audit = ecosystem.audit(scope).map(|query| query.map(advisory::condense));
    let licences = supply.licences.map(|asked| Ok(asked?.map(licence::summarise)));
    let asked = [
        (Topic::Dependencies, Some(audit)),
        (Topic::Signatures, supply.signatures),
        (Topic::ReleaseAge, supply.release_age),
        (Topic::Licences, licences),
    ];
    asked.into_iter().filter_map(move |(topic, asked)| {
        let ecosystem = Some(scope.workspace.ecosystem());
        let subject = Subject { topic, ecosystem, path: scope.dir().to_owned() };
        Some(Section { subject, query: asked?.unwrap_or_else(Query::from) })
    })
}

#[cfg(test)]
mod tests;
