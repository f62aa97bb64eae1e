//! The report: the public contract that the command line, MCP and the npm package all serve.

mod build;
mod domains;
mod packages;
mod technologies;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::build::members;
pub use self::build::now;
pub use self::technologies::{Framework, Stack, Technology, Usage};
use crate::evidence::{Evidence, Warning};
use crate::package::Class;
use crate::role::Role;

/// The version of the report's format.
pub const SCHEMA_VERSION: u32 = 1;

/// What a project is, and how to work on it. Paths are relative to its root, with forward slashes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Report {
    /// The version of this format.
    pub schema_version: u32,
    /// The root folder's absolute path.
    pub project_root: String,
    /// When the report was made, or else `SOURCE_DATE_EPOCH`. All else is the same on every run.
    #[schemars(extend("format" = "date-time"))]
    pub scanned_at: String,
    /// The root package's name, or else the root folder's.
    pub name: String,
    /// The languages of the project's own source, the main one first.
    pub languages: Vec<String>,
    /// Every ecosystem found, the primary one first.
    pub ecosystems: Vec<String>,
    /// The ecosystem that the project's own source is mostly written in.
    pub primary: Option<String>,
    /// The primary ecosystem's package manager.
    pub package_manager: Option<String>,
    /// The language profile, unless there is none or only the user can tell.
    pub profile: Option<String>,
    /// The kind of monorepo, if the project is one.
    pub monorepo: Option<Monorepo>,
    /// The members of the primary ecosystem's workspace, by path, without its root.
    pub members: Vec<Member>,
    /// Every package of every ecosystem.
    pub packages: Vec<PackageReport>,
    /// Everything recognised, by name: frameworks, libraries, tools, databases, services and CI.
    pub technologies: Vec<Technology>,
    /// What each language of the product is built on.
    pub stack: BTreeMap<String, Stack>,
    /// The application frameworks and ORMs among the technologies.
    pub frameworks: Vec<Framework>,
    /// The test frameworks and runners among the technologies.
    pub test_frameworks: Vec<Requirement>,
    /// The package managers, build systems, bundlers and container tools among the technologies.
    pub build_tools: Vec<String>,
    /// The databases and search engines among the technologies.
    pub databases: Vec<String>,
    /// The clouds and hosts among the technologies.
    pub cloud_providers: Vec<String>,
    /// The CI systems among the technologies.
    pub ci_cd: Vec<String>,
    /// The manifests that were read.
    pub manifests_found: Vec<String>,
    /// For each role, the commands that together cover the project, the primary ecosystem's first.
    pub commands: Commands,
    /// The members, or without any, the folders inside the source folders.
    pub domains: Vec<Member>,
    /// What could not be read, and signals that contradict each other.
    pub warnings: Vec<Warning>,
    /// One line for each decision.
    pub notes: Vec<String>,
    /// SHA-256 over the languages, packages, managers, frameworks, source folders and commands.
    pub fingerprint: String,
}

/// Commands by role. A role with none has an empty list in the project's map, and is absent from a
/// package's.
pub type Commands = BTreeMap<Role, Vec<RoleCommand>>;

/// How a repository holds several packages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Monorepo {
    /// The outermost tool, a package manager, or `generic` for projects that nothing declares.
    pub kind: String,
    /// The kinds inside it, outermost first.
    pub nested: Vec<String>,
}

/// A workspace's member, or a domain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Member {
    /// Its manifest's name for it, or else its folder's.
    pub name: String,
    /// Its folder.
    pub path: String,
}

/// One package.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PackageReport {
    /// Its manifest's name for it, or else its folder's.
    pub name: String,
    /// Its folder; `.` for the root.
    pub path: String,
    /// Its manifest.
    pub manifest: String,
    /// The version that its manifest gives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// Its ecosystem.
    pub ecosystem: String,
    /// Its main language.
    pub language: String,
    /// Its package manager.
    pub manager: String,
    /// Why that is its manager.
    pub manager_evidence: Evidence,
    /// Its direct dependencies, by class.
    pub dependencies: BTreeMap<Class, Vec<Requirement>>,
    /// The folders of the project's packages that it depends on.
    pub depends_on: Vec<String>,
    /// The folders that hold its source.
    pub source_dirs: Vec<String>,
    /// The folders that hold its tests.
    pub test_dirs: Vec<String>,
    /// Its own commands. A workspace root's cover the members too.
    pub commands: Commands,
}

/// A name, with the version that the project asks for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Requirement {
    /// The real name, whatever alias the manifest uses.
    pub name: String,
    /// The version or range, as the project writes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
}

/// A command that serves a role.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RoleCommand {
    /// The line to type in a shell at the project root.
    pub run: String,
    /// The folder that it ends up running in.
    pub cwd: String,
    /// The language of the code that it is for.
    pub language: Option<String>,
    /// The name of the package or workspace that it is for.
    pub package: Option<String>,
    /// Why it was chosen.
    pub evidence: Vec<Evidence>,
}
