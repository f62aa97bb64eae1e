//! The report's technologies, and the shorter views of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Requirement;
use crate::catalogue::Slot;
use crate::evidence::Evidence;

/// A framework, library, tool, database or service that the project uses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Technology {
    /// Its name in the catalogue, or in the user's rule.
    pub name: String,
    /// What it is, such as `frontend`, `testing` or `datastore`.
    pub category: String,
    /// The version or range, as the project writes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// Whether the source imports it. Present only when usage was verified.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    /// The first few places that show it.
    pub evidence: Vec<Evidence>,
}

/// What the source says about a technology.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Usage {
    /// A source or test file imports it.
    Imported,
    /// No file imports it, as is usual for tools and services.
    Declared,
}

/// What one language's code is built on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Stack {
    /// The leading application framework.
    pub framework: Option<String>,
    /// The leading test framework.
    pub test_framework: Option<String>,
    /// The leading ORM or query builder.
    pub orm: Option<String>,
    /// The leading router.
    pub router: Option<String>,
}

/// An application framework or ORM.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Framework {
    /// Its name among the technologies.
    pub name: String,
    /// The version or range, as the project writes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// `frontend`, `backend` or `database`; `custom` for one that only a user's rule knows.
    pub category: String,
}

impl Technology {
    /// Whether it shapes the code enough to be part of the fingerprint.
    pub(crate) fn is_structural(&self) -> bool {
        let slot = self.slot();
        slot.is_some()
            || self.category == "testing"
            || Self::framework_category(&self.category, slot).is_some()
    }

    /// The coarser category that a technology has as a framework, if it is one.
    pub(crate) fn framework_category(category: &str, slot: Option<Slot>) -> Option<&str> {
        match (category, slot) {
            ("frontend" | "backend" | "custom", _) | ("database", Some(Slot::Orm)) => {
                Some(category)
            }
            ("mobile", _) | (_, Some(Slot::Framework)) => Some("frontend"),
            _ => None,
        }
    }
}

pub(super) fn frameworks(technologies: &[Technology]) -> Vec<Framework> {
    let framework = |it: &Technology| {
        let category = Technology::framework_category(&it.category, it.slot())?.to_owned();
        Some(Framework { name: it.name.clone(), version: it.version.clone(), category })
    };
    technologies.iter().filter_map(framework).collect()
}

pub(super) fn test_frameworks(technologies: &[Technology]) -> Vec<Requirement> {
    let testing = technologies.iter().filter(|it| it.category == "testing");
    testing.map(|it| Requirement { name: it.name.clone(), version: it.version.clone() }).collect()
}

pub(super) fn names(technologies: &[Technology], categories: &[&str]) -> Vec<String> {
    let wanted = technologies.iter().filter(|it| categories.contains(&it.category.as_str()));
    wanted.map(|it| it.name.clone()).collect()
}
