//! Packages, their dependencies, and the workspaces that hold them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ecosystems::Ecosystem;
use crate::evidence::Evidence;
use crate::path;

/// One folder with a manifest.
#[derive(Clone, Debug)]
pub struct Package {
    /// The name that the manifest gives, or else the folder's.
    pub name: String,
    /// The folder, relative to the project root.
    pub dir: String,
    /// The manifest's path.
    pub manifest: String,
    /// The version that the manifest gives.
    pub version: Option<String>,
    /// The tool that installs and builds it.
    pub manager: Manager,
    /// Its direct dependencies.
    pub dependencies: Vec<Dependency>,
    /// Further manifests that describe it, such as requirements files.
    pub(crate) other_manifests: Vec<String>,
}

/// A package manager, and why it is the project's.
#[derive(Clone, Debug)]
pub struct Manager {
    /// Its name in the report: `pnpm`, `cargo`, `uv`.
    pub name: &'static str,
    /// Why it was chosen.
    pub evidence: Evidence,
    /// Its lock file, if one is committed.
    pub lock_file: Option<String>,
    /// The version or range that the project asks for.
    pub version: Option<String>,
    /// Its major version, where the project shows one and the commands depend on it.
    pub(crate) major: Option<u64>,
}

/// A direct dependency.
#[derive(Clone, Debug)]
pub struct Dependency {
    /// Its real name, whatever alias the manifest gives it.
    pub name: String,
    /// The version or range that the project asks for.
    pub version: Option<String>,
    /// When it is needed.
    pub class: Class,
    /// The features or extras that the project turns on.
    pub(crate) features: Vec<String>,
    /// The group, extra or configuration that lists it, where the ecosystem has those.
    pub(crate) group: Option<String>,
    /// Its folder, if the manifest points at a package of this project by path.
    pub(crate) dir: Option<String>,
    pub(crate) file: String,
    pub(crate) line: u32,
}

/// When a dependency is needed.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    /// At run time.
    Production,
    /// To build, test or check.
    Development,
    /// From the package's host.
    Peer,
    /// For a feature that can be left off.
    Optional,
}

/// What one package manager installs and builds as a whole: a package alone, or with members.
#[derive(Clone)]
pub struct Workspace {
    /// The package in the workspace's own folder. Its manifest may do nothing but list the members.
    pub root: Package,
    /// The other packages that the manager resolves, sorted by folder.
    pub members: Vec<Package>,
    pub(crate) ecosystem: &'static dyn Ecosystem,
}

impl Package {
    /// A package with no dependencies yet. Without a name it takes its folder's.
    pub(crate) fn new(manifest: &str, name: Option<&str>, manager: Manager) -> Self {
        let dir = path::parent(manifest);
        Self {
            name: name.filter(|name| !name.is_empty()).unwrap_or(path::name(dir)).to_owned(),
            dir: dir.to_owned(),
            manifest: manifest.to_owned(),
            version: None,
            manager,
            dependencies: Vec::new(),
            other_manifests: Vec::new(),
        }
    }

    pub(crate) fn dependency(&self, name: &str) -> Option<&Dependency> {
        self.dependencies.iter().find(|dependency| dependency.name == name)
    }

    /// The path of a file in the package's folder.
    pub(crate) fn file(&self, name: &str) -> String {
        path::join(&self.dir, name)
    }
}

impl Manager {
    pub(crate) fn new(name: &'static str, evidence: Evidence) -> Self {
        Self { name, evidence, lock_file: None, version: None, major: None }
    }

    /// The manager that a manifest implies, since no other reads it.
    pub(crate) fn of(name: &'static str, manifest: &str) -> Self {
        Self::new(name, Evidence::of(manifest, format!("is a {name} manifest")))
    }

    pub(crate) fn locked_by(self, lock_file: Option<String>) -> Self {
        Self { lock_file, ..self }
    }
}

impl Dependency {
    pub(crate) fn new(name: impl Into<String>, class: Class, file: &str, line: u32) -> Self {
        Self {
            name: name.into(),
            version: None,
            class,
            features: Vec::new(),
            group: None,
            dir: None,
            file: file.to_owned(),
            line,
        }
    }

    /// Sets the version, unless it is one that says nothing.
    pub(crate) fn version(self, version: Option<&str>) -> Self {
        let version = version.map(str::trim).filter(|version| !matches!(*version, "" | "*"));
        Self { version: version.map(str::to_owned), ..self }
    }

    /// Where it is declared.
    pub fn evidence(&self) -> Evidence {
        Evidence::at(&self.file, self.line, format!("depends on {}", self.name))
    }
}

impl Workspace {
    /// The ecosystem's name in the report: `node`, `rust`, `jvm`.
    pub fn ecosystem(&self) -> &'static str {
        self.ecosystem.info().name
    }

    /// A language's place among the ecosystem's, if the ecosystem builds it.
    pub(crate) fn language_rank(&self, language: &str) -> Option<usize> {
        self.ecosystem.info().languages.iter().position(|it| it.name == language)
    }

    /// The root package, then the members.
    pub fn packages(&self) -> impl Iterator<Item = &Package> {
        std::iter::once(&self.root).chain(&self.members)
    }

    /// The package whose folder is `dir`.
    pub fn package_at(&self, dir: &str) -> Option<&Package> {
        if self.root.dir == dir {
            return Some(&self.root);
        }
        let index = self.members.binary_search_by(|member| member.dir.as_str().cmp(dir)).ok()?;
        Some(&self.members[index])
    }
}
