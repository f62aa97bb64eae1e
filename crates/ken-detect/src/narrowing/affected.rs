//! Which packages a list of changed files selects, and why.

use std::collections::{HashMap, HashSet, VecDeque};

use serde::Serialize;

use super::Key;
use super::graph::Graph;
use crate::layout::is_incidental_file;
use crate::path;
use crate::project::Project;
use crate::scope::Scope;

/// What a change affects.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Affected {
    /// The packages that it touches and those that depend on them, each after its dependencies.
    pub packages: Vec<Selected>,
    /// Whether any file that bears on the project changed, in a package or not.
    #[serde(skip)]
    pub(super) is_any: bool,
}

/// A package that a change affects.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Selected {
    /// Its name.
    pub name: String,
    /// Its folder.
    pub path: String,
    /// Its ecosystem.
    pub ecosystem: &'static str,
    /// The first reason that was found to select it.
    pub reason: String,
    /// Whether it is a workspace's root in which nothing but prose changed.
    #[serde(skip)]
    pub(super) is_only_prose: bool,
}

impl Project {
    /// The packages that these files bear on. Paths are from the root, start with `../` outside
    /// it, and need not exist any more. A renamed file counts under both its names.
    pub fn affected(&self, changed: &[String]) -> Affected {
        let graph = Graph::of(self);
        let mut selection = Selection::new(self, &graph);
        for file in changed {
            match file.strip_prefix("../") {
                Some(_) => selection.outside(file),
                None => selection.inside(file),
            }
        }
        selection.add_dependents();
        let selected = graph.build_order().into_iter().filter_map(|index| {
            let scope = graph.packages[index];
            let cause = selection.reasons.remove(&index);
            Some(Selected {
                name: scope.package.name.clone(),
                path: scope.dir().to_owned(),
                ecosystem: scope.workspace.ecosystem(),
                is_only_prose: cause.is_none(),
                reason: cause.or_else(|| selection.prose.remove(&index))?,
            })
        });
        Affected { packages: selected.collect(), is_any: selection.is_any }
    }
}

struct Selection<'a> {
    project: &'a Project,
    graph: &'a Graph<'a>,
    places: HashMap<Key<'a>, usize>,
    reasons: HashMap<usize, String>,
    prose: HashMap<usize, String>,
    /// The folders whose packages are all selected, with the ecosystem if only one's are.
    swept: HashSet<(&'a str, Option<&'static str>)>,
    has_looked_outside: bool,
    is_any: bool,
}

impl<'a> Selection<'a> {
    fn new(project: &'a Project, graph: &'a Graph<'a>) -> Self {
        Self {
            project,
            graph,
            places: graph.packages.iter().enumerate().map(|(at, it)| (it.key(), at)).collect(),
            reasons: HashMap::new(),
            prose: HashMap::new(),
            swept: HashSet::new(),
            has_looked_outside: false,
            is_any: false,
        }
    }

    fn inside(&mut self, file: &str) {
        self.is_any = true;
        let owners = self.project.packages_around(file);
        let home = owners.first().map_or(path::ROOT, |it| it.dir());
        let below_home = path::ancestors(file).take_while(|dir| *dir != home);
        for &dependent in below_home.flat_map(|dir| self.graph.dependents(dir)) {
            self.select(dependent, || format!("depends on {file}, which changed"));
        }
        for builder in self.project.packages_building(file) {
            if builder.dir() != home {
                self.touch(builder, file);
            }
        }
        let is_tied = owners.iter().any(|&it| describes(it, file) || is_own_code(it, file));
        for &owner in &owners {
            if owner.is_root() && describes(owner, file) {
                self.select_workspace(owner, file);
            } else if owner.is_root() && !is_tied && !is_prose(file) {
                self.select_below(home, file);
                self.select_workspace(owner, file);
            } else {
                self.touch(owner, file);
            }
        }
        if owners.is_empty() && !is_prose(file) {
            self.select_below(path::ROOT, file);
        }
    }

    /// A file of the same repository. Tools look for their configuration in the folders above,
    /// and a manifest may point anywhere.
    fn outside(&mut self, file: &str) {
        if is_prose(file) {
            return;
        }
        if !file.trim_start_matches("../").contains('/') {
            self.is_any = true;
            self.select_below(path::ROOT, file);
        } else if !std::mem::replace(&mut self.has_looked_outside, true) {
            for &scope in self.graph.packages.iter().filter(|&&it| points_outside(it)) {
                self.is_any = true;
                let reason = || format!("points outside the project, where {file} changed");
                self.select(self.places[&scope.key()], reason);
                if scope.is_root() {
                    self.select_workspace(scope, file);
                }
            }
        }
    }

    fn touch(&mut self, scope: Scope<'a>, file: &str) {
        let (place, reason) = (self.places[&scope.key()], || format!("{file} changed"));
        if !scope.is_hub() {
            self.select(place, reason);
        } else if scope.builds(file) {
            self.select_workspace(scope, file);
        } else {
            self.prose.entry(place).or_insert_with(reason);
        }
    }

    fn select(&mut self, place: usize, reason: impl FnOnce() -> String) {
        self.reasons.entry(place).or_insert_with(reason);
    }

    fn select_workspace(&mut self, root: Scope<'a>, file: &str) {
        if self.swept.insert((root.dir(), Some(root.workspace.ecosystem()))) {
            for package in root.workspace.packages() {
                self.select_sharing(root.only(package), file);
            }
        }
    }

    fn select_below(&mut self, dir: &'a str, file: &str) {
        if self.swept.insert((dir, None)) {
            for &scope in self.graph.packages.iter().filter(|it| path::contains(dir, it.dir())) {
                self.select_sharing(scope, file);
            }
        }
    }

    fn select_sharing(&mut self, scope: Scope<'a>, file: &str) {
        let is_own = scope.workspace.members.is_empty() && path::contains(scope.dir(), file);
        let is_own = is_own && !file.starts_with("../");
        let shared = if is_own { "" } else { ", and is shared" };
        self.select(self.places[&scope.key()], || format!("{file} changed{shared}"));
    }

    fn add_dependents(&mut self) {
        let all = 0..self.graph.packages.len();
        let mut pending: VecDeque<usize> = all.filter(|it| self.reasons.contains_key(it)).collect();
        while let Some(place) = pending.pop_front() {
            let package = self.graph.packages[place].package;
            for &dependent in self.graph.dependents(&package.dir) {
                if !self.reasons.contains_key(&dependent) {
                    self.select(dependent, || format!("depends on {}", package.name));
                    pending.push_back(dependent);
                }
            }
        }
    }
}

/// Whether a file is the package's manifest or its lock file, which bear on its workspace alone.
fn describes(scope: Scope<'_>, file: &str) -> bool {
    let package = scope.package;
    let mut own = package.other_manifests.iter().chain(&package.manager.lock_file);
    package.manifest == file || own.any(|it| it == file)
}

/// Whether a file is among the package's own source or tests, rather than what others may share.
fn is_own_code(scope: Scope<'_>, file: &str) -> bool {
    let Some(tally) = scope.project.census().get(scope.dir()).filter(|_| !scope.is_hub()) else {
        return false;
    };
    // A package that has been deleted leaves its manifest among the changes.
    if scope.workspace.ecosystem.info().manifests.contains(&path::name(file)) {
        return false;
    }
    let sources = tally.source_dirs.iter();
    let sources = sources.filter(|(_, language)| scope.workspace.language_rank(language).is_some());
    sources.map(|(dir, _)| dir).chain(&tally.test_dirs).any(|dir| {
        if dir == scope.dir() {
            path::parent(file) == dir && scope.builds(file) && !is_incidental_file(path::name(file))
        } else {
            path::contains(dir, file)
        }
    })
}

/// Whether a file is written for people. Among tests or fixtures, such a file may be input.
fn is_prose(file: &str) -> bool {
    let name = path::name(file).to_ascii_uppercase();
    let notices = ["LICENSE", "LICENCE", "COPYING", "NOTICE", "AUTHORS", "CODEOWNERS"];
    let is_text = match path::extension(&name) {
        Some("MD" | "RST" | "ADOC") => true,
        Some("TXT") | None => notices.iter().any(|it| name.starts_with(it)),
        Some(_) => false,
    };
    let mut folders = path::segments(path::parent(file));
    is_text && !folders.any(|it| it.contains("test") || it.contains("fixture"))
}

fn points_outside(scope: Scope<'_>) -> bool {
    let package = scope.package;
    let manifests = package.other_manifests.iter().chain([&package.manifest]);
    let texts = manifests.filter_map(|file| scope.files().text(file));
    let mut words =
        texts.flat_map(|it| it.split(|c: char| c.is_whitespace() || "\"':=>".contains(c)));
    words.any(|word| word.starts_with("..") && path::resolve(scope.dir(), word).is_none())
}
