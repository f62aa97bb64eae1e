//! Recognises technologies. Each kind of signal gives [`Sighting`]s, and `summary` adds them up.

mod dependencies;
mod images;
mod imports;
mod providers;
mod settings;
mod summary;
mod table;

use std::collections::{BTreeMap, HashSet};

pub(crate) use self::summary::Summary;
use self::table::Signal;
pub(crate) use self::table::{Entry, Slot};
use crate::evidence::Evidence;
use crate::package::{Dependency, Package, Workspace};
use crate::path;
use crate::project::Project;
use crate::tokens::Syntax;

/// A package, with the workspace that it belongs to.
type Owner<'a> = (&'a Workspace, &'a Package);

/// One place where the project shows a technology.
#[derive(Clone)]
struct Sighting<'a> {
    name: &'a str,
    source: Source<'a>,
    /// The package whose code uses it, where that can be told.
    owner: Option<Owner<'a>>,
    version: Option<&'a str>,
    evidence: Evidence,
    /// The priority of the user's rule that it comes from.
    user_priority: Option<i64>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Dependency(&'a Dependency),
    /// A file or section of the technology's own.
    Settings,
    /// Something else names it: an image, an action, a provider, another technology.
    Mention,
}

impl<'a> Sighting<'a> {
    fn new(name: &'a str, source: Source<'a>, evidence: Evidence) -> Self {
        Self { name, source, owner: None, version: None, evidence, user_priority: None }
    }

    fn of(signal: &Signal, source: Source<'a>, evidence: Evidence) -> Self {
        Self::new(signal.entry().name(), source, evidence)
    }

    fn owned_by(self, owner: Owner<'a>) -> Self {
        Self { owner: Some(owner), ..self }
    }

    /// Takes the version that came with a signal, if it is the technology's and says anything.
    fn versioned(self, signal: &Signal, version: Option<&'a str>) -> Self {
        let is_number = |it: &&str| {
            it.contains(|it: char| it.is_ascii_digit()) && !it.contains([':', '/', '$'])
        };
        Self { version: version.filter(|_| signal.is_main).filter(is_number), ..self }
    }
}

/// Everything that the project shows, before any option leaves some of it out.
pub(crate) struct Sightings<'a> {
    project: &'a Project,
    all: Vec<Sighting<'a>>,
}

impl<'a> Sightings<'a> {
    pub(crate) fn of(project: &'a Project) -> Self {
        let mut all = Vec::new();
        let mut owners: BTreeMap<&str, Vec<Owner<'a>>> = BTreeMap::from([(path::ROOT, Vec::new())]);
        let builtin = !project.config().disable_builtin;
        for (workspace, _) in project.standings() {
            all.extend(dependencies::by_user_rules(project.config(), workspace));
            if builtin {
                all.extend(dependencies::by_catalogue(workspace));
            }
            for package in workspace.packages() {
                owners.entry(&package.dir).or_default().push((workspace, package));
            }
        }
        if builtin {
            all.extend(settings::sightings(project, &owners));
            let mut asked = HashSet::new();
            let users = all.iter().filter_map(|it| Some((it.name, it.owner?.1.dir.as_str())));
            let databases: Vec<_> = users
                .filter(|&user| providers::are_set_by(user.0) && asked.insert(user))
                .flat_map(|(name, dir)| providers::databases(project.files(), name, dir))
                .collect();
            all.extend(databases);
        }
        Self { project, all }
    }
}

/// How a file writes comments and strings, by its name.
fn syntax_of(file: &str) -> Syntax {
    const HASH_TOO: Syntax = Syntax { line_comments: &["#", "//"], ..Syntax::SLASHES };
    const DASHES: Syntax =
        Syntax { line_comments: &["--"], block_comments: &[("{-", "-}")], ..Syntax::HASH };
    match path::extension(file).unwrap_or_default() {
        "py" | "pyi" | "rb" | "ex" | "exs" | "r" | "R" | "jl" | "bzl" | "yml" | "yaml"
        | "properties" => Syntax::HASH,
        "tf" | "tofu" | "php" => HASH_TOO,
        "hs" => DASHES,
        _ => Syntax::SLASHES,
    }
}

#[cfg(test)]
mod tests;
