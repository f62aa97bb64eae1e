//! Folders that a project's tools may have written. These are only candidates: whoever removes one
//! must first ask git about it, and look inside.

mod artefact;

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

pub(crate) use self::artefact::Artefact;
use crate::config::Word;
use crate::evidence::{Evidence, Warning};
use crate::files::Files;
use crate::layout::{FolderKind, Walk};
use crate::package::Package;
use crate::path;
use crate::project::Project;
use crate::scope::Scope;

/// What builds of any kind tend to write.
const USUAL: Artefact = Artefact::output(&["bin", "build", "coverage", "dist", "out"]);

/// A folder that may be removable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Candidate {
    /// Its path from the project's root.
    pub path: String,
    /// What it holds.
    pub kind: Kind,
    /// What shows that it can be made again.
    pub proof: Proof,
    /// Where that shows. For [`Proof::Marker`], the marker.
    pub evidence: Evidence,
}

/// What a folder holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// What the next build or check writes again.
    Output,
    /// What takes an install to get back.
    Dependencies,
}

/// What shows that a folder can be made again, the weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Proof {
    /// Only its name.
    Name,
    /// One of the project's tools writes there by default.
    Convention,
    /// A tool's configuration or ken's names it.
    Configuration,
    /// A tool has left its mark in it.
    Marker,
}

/// The result of [`Project::clean_candidates`].
#[derive(Debug, Default)]
pub struct Candidates {
    /// The folders, sorted by path.
    pub folders: Vec<Candidate>,
    /// The configured paths that are refused.
    pub refused: Vec<Warning>,
}

impl Candidate {
    /// Whether it may go without anyone having chosen it.
    pub fn is_proven_output(&self) -> bool {
        self.kind == Kind::Output && self.proof > Proof::Name
    }
}

impl Project {
    /// The artefact folders of every package, and those that the user has listed.
    pub fn clean_candidates(&self) -> Candidates {
        let files = self.files();
        let mut found = Vec::new();
        let mut listed: Vec<(&str, Word)> =
            self.config().clean.iter().map(|word| (path::ROOT, word.clone())).collect();
        for workspace in self.workspaces() {
            let scope = Scope::whole(self, workspace);
            found.extend(of_workspace(scope));
            for package in workspace.packages() {
                let words = workspace.ecosystem.listed_for_cleaning(files, package);
                listed.extend(words.into_iter().map(|word| (&*package.dir, word)));
            }
        }
        let mut refused = Vec::new();
        for (dir, word) in listed {
            match resolve(files, dir, &word.text) {
                Ok(paths) => {
                    found.extend(paths.into_iter().map(|it| configured(it, &word.evidence)));
                }
                Err(why) => {
                    let reason = format!("`{}` is not cleaned: {why}", word.text);
                    refused.push(word.evidence.because(reason).into());
                }
            }
        }
        let packages = self.workspaces().iter().flat_map(|workspace| workspace.packages());
        let sources: HashSet<&str> = packages.flat_map(|it| path::ancestors(&it.dir)).collect();
        found.retain(|it| !sources.contains(&*it.path));
        Candidates { folders: merge(found), refused }
    }
}

fn of_workspace(scope: Scope<'_>) -> Vec<Candidate> {
    let (files, ecosystem) = (scope.files(), scope.workspace.ecosystem);
    let artefacts = || ecosystem.info().artefacts.iter().chain([&USUAL]);
    let mut found = Vec::new();
    for package in scope.packages() {
        found.extend(artefacts().flat_map(|it| it.find(scope.only(package), &package.dir)));
        found.extend(tools_own(scope, package));
    }
    if artefacts().any(|it| it.is_anywhere) {
        let enter = |dir: &str| FolderKind::of(path::name(dir)) != FolderKind::Foreign;
        for visit in Walk::new(files, scope.dir(), enter) {
            found.extend(
                artefacts().filter(|it| it.is_anywhere).flat_map(|it| it.find(scope, &visit.dir)),
            );
        }
    }
    found
}

/// The folders that a package's configuration has its tools write.
fn tools_own(scope: Scope<'_>, package: &Package) -> impl Iterator<Item = Candidate> {
    let words = scope.workspace.ecosystem.output_folders(scope.files(), package);
    words.into_iter().filter_map(move |word| {
        let folder =
            path::resolve(&package.dir, &word.text).filter(|it| scope.files().is_dir(it))?;
        Some(configured(folder, &word.evidence))
    })
}

fn configured(path: String, evidence: &Evidence) -> Candidate {
    let evidence = evidence.because(format!("{} names it", evidence.place()));
    Candidate { path, kind: Kind::Output, proof: Proof::Configuration, evidence }
}

/// The folders that a path or pattern from the user means.
fn resolve(files: &Files, dir: &str, written: &str) -> Result<Vec<String>, &'static str> {
    let path = path::resolve(dir, written).ok_or("it lies outside the project")?;
    if path::contains(&path, dir) {
        Err("it is the project's own folder")
    } else if path::ancestors(&path).any(|it| files.is_file(it)) {
        Err("it is a file or a link, or lies behind a link")
    } else {
        Ok(artefact::folders(files, path::ROOT, &path))
    }
}

/// One candidate for each folder, with its best proof. Dependencies stay so whatever else says.
fn merge(mut found: Vec<Candidate>) -> Vec<Candidate> {
    found.sort_by_key(|it| it.proof);
    let mut by_path: BTreeMap<String, Candidate> = BTreeMap::new();
    for candidate in found {
        let kind =
            by_path.get(&candidate.path).map_or(candidate.kind, |it| it.kind.max(candidate.kind));
        by_path.insert(candidate.path.clone(), Candidate { kind, ..candidate });
    }
    by_path.into_values().collect()
}

#[cfg(test)]
mod tests;
